//! Words for chains and loops, and for the short ones that have names of their own.

use super::{
    Role, Sheet,
    sheet::{agree, all_of, any_of, clauses},
};
use crate::{
    grid::Digits,
    logic::chain::{Chain, Link, Node, Strength},
};

pub(super) fn chain(sheet: &mut Sheet, chain: &Chain) -> String {
    draw(sheet, chain);
    let argument = match (sheet.step.technique.code(), &chain.links[..]) {
        ("SKY" | "KTE" | "TUR" | "ERE", [first, second]) => two_houses(sheet, first, second),
        ("WWG" | "CRP", [first, bridge, last]) => w_wing(sheet, first, bridge, last),
        ("ALS", [first, second]) if !chain.is_loop => two_sets(sheet, first, second),
        ("RMP", _) => return remote_pairs(sheet, chain),
        ("XYC", _) => two_candidate_cells(sheet, chain),
        _ => walk(sheet, chain),
    };
    let (first, last) = chain.ends();
    if chain.is_loop {
        return format!("{argument} {}", closing(sheet, chain));
    }
    let ends = &first.cells | &last.cells;
    if first.digit != last.digit {
        sheet.note_sight(sheet.targets(), ends.iter());
        return format!(
            "{argument} So {} or {}. Either way, {}.",
            holds(sheet, first),
            holds(sheet, last),
            sheet.conclusion()
        );
    }
    let all = if ends.len() == 2 { "both" } else { "them all" };
    format!(
        "{argument} So {} is {}. {}.",
        sheet.any(ends.iter()),
        first.digit,
        sheet.because_they_see(all, ends.iter())
    )
}

/// What a loop shows: one side of each joint is true.
fn closing(sheet: &mut Sheet, chain: &Chain) -> String {
    let mut facts = Vec::new();
    for (one, other) in chain.joints().filter(|(one, other)| !one.victims(other, sheet.state).is_empty()) {
        facts.push(match (one.cell(), one.digit == other.digit) {
            (_, true) => format!("{} is {}", sheet.any((&one.cells | &other.cells).iter()), one.digit),
            (Some(_), false) if one.cells == other.cells => {
                format!("{} or {}", holds(sheet, one), other.digit)
            }
            (_, false) => format!("{} or {}", holds(sheet, one), holds(sheet, other)),
        });
    }
    if chain.links.iter().any(|link| matches!(link.strength, Strength::Set(_))) {
        facts.push("each set holds all its digits that do not link it to the loop".to_owned());
    }
    format!(
        "If instead {}, the same steps run backwards, since the two ends exclude each other. Either way, {}. So {}.",
        holds(sheet, chain.ends().0),
        clauses(facts),
        sheet.conclusion()
    )
}

fn draw(sheet: &mut Sheet, chain: &Chain) {
    let link = |sheet: &mut Sheet, from: &Node, to: &Node, strong| {
        sheet.link((from.digit, &from.cells.to_vec()), (to.digit, &to.cells.to_vec()), strong);
    };
    let mut joints = chain.joints();
    for Link { from, to, strength } in &chain.links {
        sheet.mark(from.cells.iter(), Digits::only(from.digit), Role::Off);
        sheet.mark(to.cells.iter(), Digits::only(to.digit), Role::On);
        if let Strength::Set(cells) = strength {
            sheet.mark(cells.iter(), sheet.layout.board.all_digits(), Role::Pattern);
        }
        link(sheet, from, to, true);
        if let Some((on, off)) = joints.next() {
            link(sheet, on, off, false);
            if on.excludes(off) {
                sheet.note_sight(on.cells.iter(), off.cells.iter());
            }
        }
    }
}

/// "r1c1 is 5" or "r1c1 or r1c2 is 5".
fn holds(sheet: &Sheet, node: &Node) -> String {
    format!("{} is {}", sheet.any(node.cells.iter()), node.digit)
}

/// "r1c1 is not 5" or "r1c1 and r1c2 are not 5".
fn fails(sheet: &Sheet, node: &Node) -> String {
    format!(
        "{} {} not {}",
        sheet.all(node.cells.iter()),
        if node.cell().is_some() { "is" } else { "are" },
        node.digit
    )
}

/// Follows the chain from its first node being false.
fn walk(sheet: &mut Sheet, chain: &Chain) -> String {
    let mut text =
        format!("If {}, {}.", fails(sheet, &chain.links[0].from), consequence(sheet, &chain.links[0]));
    for (link, (on, off)) in chain.links[1..].iter().zip(chain.joints()) {
        let cause = match on.clue_against(off, sheet.layout).filter(|_| !on.excludes(off)) {
            Some(clue) => format!(" (by {})", sheet.clue(clue)),
            None => String::new(),
        };
        text += &format!(" Then {}{cause}, so {}.", fails(sheet, off), consequence(sheet, link));
    }
    text
}

fn two_candidate_cells(sheet: &mut Sheet, chain: &Chain) -> String {
    let forced = |link: &Link| {
        let candidates = sheet.state.candidates_in(link.to.cells.iter());
        format!("{} ({}) is {}", sheet.all(link.to.cells.iter()), any_of(candidates), link.to.digit)
    };
    let (first, rest) = (&chain.links[0], chain.links[1..].iter().map(forced));
    format!(
        "If {}, it is {}. Each cell then decides the next: {}.",
        fails(sheet, &first.from),
        first.to.digit,
        rest.collect::<Vec<_>>().join("; ")
    )
}

/// What follows from a link's first node being false.
fn consequence(sheet: &mut Sheet, link: &Link) -> String {
    match &link.strength {
        Strength::Cell(_) => format!("it is {}", link.to.digit),
        Strength::House(house) => {
            format!(
                "{} has its {} in {}",
                sheet.house(*house, Role::Pattern),
                link.to.digit,
                sheet.any(link.to.cells.iter())
            )
        }
        Strength::Set(cells) => {
            let left = sheet.state.candidates_in(cells.iter()) - Digits::only(link.from.digit);
            let (set, places) = (sheet.all(cells.iter()), sheet.any(link.to.cells.iter()));
            format!("the cells {set} must hold {}, with the {} in {places}", all_of(left), link.to.digit)
        }
    }
}

/// "In row 2, 5 fits only in r2c1 and r2c6".
fn only_places(sheet: &mut Sheet, link: &Link) -> String {
    let house = match link.strength {
        Strength::House(house) => sheet.house(house, Role::Pattern),
        Strength::Cell(_) | Strength::Set(_) => String::new(),
    };
    format!(
        "In {house}, {} fits only in {}",
        link.from.digit,
        sheet.all((&link.from.cells | &link.to.cells).iter())
    )
}

fn two_houses(sheet: &mut Sheet, first: &Link, second: &Link) -> String {
    let joint = (&first.to.cells | &second.from.cells).to_vec();
    let house = sheet.layout.houses_holding(&joint).last().map(|house| sheet.house(house, Role::Cover));
    format!(
        "{}. {}. {} {}, so at most one of them is {}.",
        only_places(sheet, first),
        only_places(sheet, second),
        sheet.all(joint.iter().copied()),
        house.map_or("see each other".to_owned(), |house| format!("share {house}")),
        first.to.digit
    )
}

fn w_wing(sheet: &mut Sheet, first: &Link, bridge: &Link, last: &Link) -> String {
    format!(
        "{} are each {}. {}, and each of those sees one of the first two cells, so these cannot both be {}.",
        sheet.all((&first.from.cells | &last.to.cells).iter()),
        any_of(Digits::only(first.from.digit) | Digits::only(first.to.digit)),
        only_places(sheet, bridge),
        bridge.to.digit
    )
}

fn two_sets(sheet: &mut Sheet, first: &Link, second: &Link) -> String {
    let [one, other] = [first, second].map(|link| {
        let cells = if let Strength::Set(cells) = &link.strength { cells } else { &link.from.cells };
        let (has, digits) = (agree(cells.len(), "has", "have"), sheet.state.candidates_in(cells.iter()));
        format!("{} {has} only {}", sheet.all(cells.iter()), all_of(digits))
    });
    format!(
        "{one}; {other}. Each set can spare just one digit. The {joint}s of one see the {joint}s of the other, so one set goes \
         without {joint} and holds all its other digits.",
        joint = first.to.digit
    )
}

fn remote_pairs(sheet: &mut Sheet, chain: &Chain) -> String {
    let cells: Vec<_> = chain.links.iter().filter_map(|link| link.from.cell()).collect();
    let (digits, ends) = (sheet.state.candidates(cells[0]), [cells[0], cells[cells.len() - 1]]);
    sheet.note_sight(sheet.targets(), ends);
    format!(
        "{} are each {}, and each sees the next, so the digits alternate and the ends, {}, hold one each. A cell that sees both \
         ends can hold neither: {}.",
        sheet.all(cells.iter().copied()),
        any_of(digits),
        sheet.all(ends),
        sheet.conclusion()
    )
}
