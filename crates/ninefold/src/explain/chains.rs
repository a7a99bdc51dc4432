//! Words for chains and loops, and for the short ones that have names of their own.

use super::{
    Role, StepWriter,
    writer::{agree, clauses},
};
use crate::{
    grid::Digits,
    logic::reason::{Chain, Link, Node, Strength},
};

pub(super) fn chain(writer: &mut StepWriter, chain: &Chain) -> String {
    draw(writer, chain);
    let argument = match (writer.step.technique.code(), &chain.links[..]) {
        ("SKY" | "KTE" | "TUR" | "ERE", [first, second]) => two_houses(writer, first, second),
        ("WWG" | "CRP", [first, bridge, last]) => w_wing(writer, first, bridge, last),
        ("ALS", [first, second]) if !chain.is_loop => two_sets(writer, first, second),
        ("RMP", _) => return remote_pairs(writer, chain),
        ("XYC", _) => two_candidate_cells(writer, chain),
        _ => walk(writer, chain),
    };
    let (first, last) = chain.ends();
    if chain.is_loop {
        return format!("{argument} {}", closing(writer, chain));
    }
    let ends = &first.cells | &last.cells;
    if first.digit != last.digit {
        writer.note_sight(writer.targets(), ends.iter());
        return format!(
            "{argument} So {} or {}. Either way, {}.",
            holds(writer, first),
            holds(writer, last),
            writer.conclusion()
        );
    }
    let all = if ends.len() == 2 { "both" } else { "them all" };
    format!(
        "{argument} So {} is {}. {}.",
        writer.any(ends.iter()),
        writer.digit(first.digit),
        writer.because_they_see(all, ends.iter())
    )
}

/// What a loop shows: one side of each joint is true.
fn closing(writer: &mut StepWriter, chain: &Chain) -> String {
    let mut shares = Vec::new();
    for (one, other) in chain.joints().filter(|(one, other)| !one.victims(other, writer.state).is_empty()) {
        shares.push(match (one.cell(), one.digit == other.digit) {
            (_, true) => {
                format!("{} is {}", writer.any((&one.cells | &other.cells).iter()), writer.digit(one.digit))
            }
            (Some(_), false) if one.cells == other.cells => {
                format!("{} or {}", holds(writer, one), writer.digit(other.digit))
            }
            (_, false) => format!("{} or {}", holds(writer, one), holds(writer, other)),
        });
    }
    if chain.links.iter().any(|link| matches!(link.strength, Strength::Set(_))) {
        shares.push("each set holds all its digits that do not link it to the loop".to_owned());
    }
    format!(
        "If instead {}, the same steps run backwards, since the two ends exclude each other. Either way, {}. So {}.",
        holds(writer, chain.ends().0),
        clauses(shares),
        writer.conclusion()
    )
}

fn draw(writer: &mut StepWriter, chain: &Chain) {
    let link = |writer: &mut StepWriter, from: &Node, to: &Node, strong| {
        writer.link((from.digit, &from.cells.to_vec()), (to.digit, &to.cells.to_vec()), strong);
    };
    let mut joints = chain.joints();
    for Link { from, to, strength } in &chain.links {
        writer.mark(from.cells.iter(), Digits::only(from.digit), Role::Off);
        writer.mark(to.cells.iter(), Digits::only(to.digit), Role::On);
        if let Strength::Set(cells) = strength {
            writer.mark(cells.iter(), writer.topology.board.all_digits(), Role::Pattern);
        }
        link(writer, from, to, true);
        if let Some((on, off)) = joints.next() {
            link(writer, on, off, false);
            if on.excludes(off) {
                writer.note_sight(on.cells.iter(), off.cells.iter());
            }
        }
    }
}

/// "r1c1 is 5" or "r1c1 or r1c2 is 5".
fn holds(writer: &StepWriter, node: &Node) -> String {
    format!("{} is {}", writer.any(node.cells.iter()), writer.digit(node.digit))
}

/// "r1c1 is not 5" or "r1c1 and r1c2 are not 5".
fn fails(writer: &StepWriter, node: &Node) -> String {
    format!(
        "{} {} not {}",
        writer.all(node.cells.iter()),
        if node.cell().is_some() { "is" } else { "are" },
        writer.digit(node.digit)
    )
}

/// Follows the chain from its first node being false.
fn walk(writer: &mut StepWriter, chain: &Chain) -> String {
    let mut text =
        format!("If {}, {}.", fails(writer, &chain.links[0].from), consequence(writer, &chain.links[0]));
    for (link, (on, off)) in chain.links[1..].iter().zip(chain.joints()) {
        let cause = match on.constraint_against(off, writer.topology).filter(|_| !on.excludes(off)) {
            Some(constraint) => format!(" (by {})", writer.constraint(constraint)),
            None => String::new(),
        };
        text += &format!(" Then {}{cause}, so {}.", fails(writer, off), consequence(writer, link));
    }
    text
}

fn two_candidate_cells(writer: &mut StepWriter, chain: &Chain) -> String {
    let forced = |link: &Link| {
        let candidates = writer.state.candidates_in(link.to.cells.iter());
        format!(
            "{} ({}) is {}",
            writer.all(link.to.cells.iter()),
            writer.any_of(candidates),
            writer.digit(link.to.digit)
        )
    };
    let (first, rest) = (&chain.links[0], chain.links[1..].iter().map(forced));
    format!(
        "If {}, it is {}. Each cell then decides the next: {}.",
        fails(writer, &first.from),
        writer.digit(first.to.digit),
        rest.collect::<Vec<_>>().join("; ")
    )
}

/// What follows from a link's first node being false.
fn consequence(writer: &mut StepWriter, link: &Link) -> String {
    match &link.strength {
        Strength::Cell(_) => format!("it is {}", writer.digit(link.to.digit)),
        Strength::House(house) => {
            format!(
                "{} has its {} in {}",
                writer.house(*house, Role::Pattern),
                writer.digit(link.to.digit),
                writer.any(link.to.cells.iter())
            )
        }
        Strength::Set(cells) => {
            let left = writer.state.candidates_in(cells.iter()) - Digits::only(link.from.digit);
            let (set, places) = (writer.all(cells.iter()), writer.any(link.to.cells.iter()));
            format!(
                "the cells {set} must hold {}, with the {} in {places}",
                writer.all_of(left),
                writer.digit(link.to.digit)
            )
        }
    }
}

/// "In row 2, 5 fits only in r2c1 and r2c6".
fn only_places(writer: &mut StepWriter, link: &Link) -> String {
    let house = match link.strength {
        Strength::House(house) => writer.house(house, Role::Pattern),
        Strength::Cell(_) | Strength::Set(_) => String::new(),
    };
    format!(
        "In {house}, {} fits only in {}",
        writer.digit(link.from.digit),
        writer.all((&link.from.cells | &link.to.cells).iter())
    )
}

fn two_houses(writer: &mut StepWriter, first: &Link, second: &Link) -> String {
    let joint = (&first.to.cells | &second.from.cells).to_vec();
    let house = writer.topology.houses_holding(&joint).last().map(|house| writer.house(house, Role::Cover));
    format!(
        "{}. {}. {} {}, so at most one of them is {}.",
        only_places(writer, first),
        only_places(writer, second),
        writer.all(joint.iter().copied()),
        house.map_or("see each other".to_owned(), |house| format!("share {house}")),
        writer.digit(first.to.digit)
    )
}

fn w_wing(writer: &mut StepWriter, first: &Link, bridge: &Link, last: &Link) -> String {
    format!(
        "{} are each {}. {}, and each of those sees one of the first two cells, so these cannot both be {}.",
        writer.all((&first.from.cells | &last.to.cells).iter()),
        writer.any_of(Digits::only(first.from.digit) | Digits::only(first.to.digit)),
        only_places(writer, bridge),
        writer.digit(bridge.to.digit)
    )
}

fn two_sets(writer: &mut StepWriter, first: &Link, second: &Link) -> String {
    let [one, other] = [first, second].map(|link| {
        let cells = if let Strength::Set(cells) = &link.strength { cells } else { &link.from.cells };
        let (has, digits) = (agree(cells.len(), "has", "have"), writer.state.candidates_in(cells.iter()));
        format!("{} {has} only {}", writer.all(cells.iter()), writer.all_of(digits))
    });
    format!(
        "{one}; {other}. Each set can spare just one digit. The {joint}s of one see the {joint}s of the other, so one set goes \
         without {joint} and holds all its other digits.",
        joint = writer.digit(first.to.digit)
    )
}

fn remote_pairs(writer: &mut StepWriter, chain: &Chain) -> String {
    let cells: Vec<_> = chain.links.iter().filter_map(|link| link.from.cell()).collect();
    let (digits, ends) = (writer.state.candidates(cells[0]), [cells[0], cells[cells.len() - 1]]);
    writer.note_sight(writer.targets(), ends);
    format!(
        "{} are each {}, and each sees the next, so the digits alternate and the ends, {}, hold one each. A cell that sees both \
         ends can hold neither: {}.",
        writer.all(cells.iter().copied()),
        writer.any_of(digits),
        writer.all(ends),
        writer.conclusion()
    )
}
