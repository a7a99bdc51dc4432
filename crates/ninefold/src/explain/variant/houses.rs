//! Words for what houses have to give: the digits that constraints use up, and leftovers.

use super::{
    demands::is_one_of_many,
    phrases::{outcome, seen_by_targets},
    statement::name,
    totals::equivalence,
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, clauses, number},
    },
    grid::Digits,
    logic::Overlap,
    words::series,
};

pub(super) fn used_up(
    writer: &mut StepWriter,
    house: usize,
    digits: Digits,
    cells: &[usize],
    shares: &[(usize, usize)],
) -> String {
    let (topology, mut named) = (writer.topology, Vec::new());
    for &(subject, count) in shares {
        let subject = topology.lookup(subject);
        let inside =
            || subject.cells().iter().copied().filter(|&cell| topology.houses[house].set.contains(cell));
        writer.mark(inside(), digits, Role::Pattern);
        let is_vague = is_one_of_many(writer, subject) || inside().count() < subject.cells().len();
        let place = if is_vague { format!(" (in {})", writer.all(inside())) } else { String::new() };
        named.push((count, name(writer, subject) + &place));
    }
    named.sort_by_key(|&(count, _)| count);
    let take = |same: &[(usize, String)]| {
        let (names, count) = (series(same.iter().map(|(_, name)| name), "and"), number(same[0].0));
        format!("{names} must {}take {count} of them", agree(same.len(), "", "each "))
    };
    let mut takers: Vec<_> = named.chunk_by(|one, other| one.0 == other.0).map(take).collect();
    if !cells.is_empty() {
        writer.mark(cells.iter().copied(), digits, Role::Pattern);
        takers.push(format!("{} can be nothing else", writer.all(cells.iter().copied())));
    }
    format!(
        "Count the digits {} in {}: {}. That uses up {}, so {}.",
        writer.all_of(digits),
        writer.house(house, Role::Pattern),
        clauses(takers),
        if digits.len() == 2 { "both".to_owned() } else { format!("all {}", number(digits.len())) },
        writer.conclusion(),
    )
}

/// `places` are those of a digit that one side must hold. With none, the digits are ruled out of a side.
pub(super) fn leftovers(
    writer: &mut StepWriter,
    overlap: &Overlap,
    digits: Digits,
    places: &[usize],
) -> String {
    let Overlap { innies, outies, .. } = overlap;
    let (law, is_house) = (equivalence(writer, overlap, digits), outies.is_empty());
    let is_inner = innies.contains(places.first().unwrap_or(&writer.placed().cell));
    let source = if is_inner && !is_house { outies } else { innies };
    let holder =
        source.iter().find(|&&cell| writer.state.value(cell) != 0 && writer.state.options(cell) == digits);
    let needed = match holder {
        Some(&holder) if !is_house => {
            format!("The {} in {} can be matched only in", writer.all_of(digits), writer.cell(holder))
        }
        _ => format!("Among them, {} fits only in", writer.all_of(digits)),
    };
    let sequel = match places {
        [] if is_house => format!("They already have {}, so {}", writer.all_of(digits), outcome(writer)),
        [] => format!(
            "There is no {} to match in {}, so {}",
            writer.any_of(digits),
            writer.any(source.iter().copied()),
            outcome(writer)
        ),
        [place] => format!("{needed} {}", writer.cell(*place)),
        _ => format!("{needed} {}. {}", writer.any(places.iter().copied()), seen_by_targets(writer, places)),
    };
    format!("{law} {sequel}.")
}
