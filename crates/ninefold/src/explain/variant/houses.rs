//! Words for what houses have to give: the digits that clues use up, and leftovers.

use super::{
    facts::{is_one_of_many, name},
    house_list, outcome, seen_by_targets,
};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{agree, all_of, any_of, capitalised, clauses, number},
    },
    grid::Digits,
    logic::variant::Overlap,
    words::series,
};

pub(super) fn used_up(
    sheet: &mut Sheet,
    house: usize,
    digits: Digits,
    cells: &[usize],
    facts: &[(usize, usize)],
) -> String {
    let (layout, mut named) = (sheet.layout, Vec::new());
    for &(fact, count) in facts {
        let fact = layout.fact(fact);
        let inside = || fact.cells().iter().copied().filter(|&cell| layout.houses[house].set.contains(cell));
        sheet.mark(inside(), digits, Role::Pattern);
        let is_vague = is_one_of_many(sheet, fact) || inside().count() < fact.cells().len();
        let place = if is_vague { format!(" (in {})", sheet.all(inside())) } else { String::new() };
        named.push((count, name(sheet, fact) + &place));
    }
    named.sort_by_key(|&(count, _)| count);
    let take = |same: &[(usize, String)]| {
        let (names, count) = (series(same.iter().map(|(_, name)| name), "and"), number(same[0].0));
        format!("{names} must {}take {count} of them", agree(same.len(), "", "each "))
    };
    let mut takers: Vec<_> = named.chunk_by(|one, other| one.0 == other.0).map(take).collect();
    if !cells.is_empty() {
        sheet.mark(cells.iter().copied(), digits, Role::Pattern);
        takers.push(format!("{} can be nothing else", sheet.all(cells.iter().copied())));
    }
    format!(
        "Count the digits {} in {}: {}. That uses up {}, so {}.",
        all_of(digits),
        sheet.house(house, Role::Pattern),
        clauses(takers),
        if digits.len() == 2 { "both".to_owned() } else { format!("all {}", number(digits.len())) },
        sheet.conclusion(),
    )
}

/// Why the sides of an overlap match, or its one side is a house. Highlights `digits` on both.
pub(super) fn equivalence(sheet: &mut Sheet, overlap: &Overlap, digits: Digits) -> String {
    let Overlap { lines, regions, innies, outies } = overlap;
    sheet.mark(innies.iter().copied(), digits, Role::Blue);
    sheet.mark(outies.iter().copied(), digits, Role::Green);
    sheet.note_cells(innies.iter().chain(outies).copied());
    let hold = agree(lines.len(), "holds", "hold");
    let lines = capitalised(house_list(sheet, lines, Role::Pattern));
    let regions = house_list(sheet, regions, Role::Cover);
    let (inner, outer) = (sheet.all(innies.iter().copied()), sheet.all(outies.iter().copied()));
    match outies.is_empty() {
        true => format!(
            "{lines} {hold} one more of each digit than {regions}. So the rest, {inner}, hold every digit once."
        ),
        false => format!(
            "{lines} {hold} the same digits as {regions}. Leaving out the shared cells, {inner} must match {outer}."
        ),
    }
}

/// `places` are those of a digit that one side must hold. With none, the digits are ruled out of a side.
pub(super) fn leftovers(sheet: &mut Sheet, overlap: &Overlap, digits: Digits, places: &[usize]) -> String {
    let Overlap { innies, outies, .. } = overlap;
    let (law, is_house) = (equivalence(sheet, overlap, digits), outies.is_empty());
    let is_inner = innies.contains(places.first().unwrap_or(&sheet.placed().cell));
    let source = if is_inner && !is_house { outies } else { innies };
    let holder =
        source.iter().find(|&&cell| sheet.state.value(cell) != 0 && sheet.state.options(cell) == digits);
    let needed = match holder {
        Some(&holder) if !is_house => {
            format!("The {} in {} can be matched only in", all_of(digits), sheet.cell(holder))
        }
        _ => format!("Among them, {} fits only in", all_of(digits)),
    };
    let sequel = match places {
        [] if is_house => format!("They already have {}, so {}", all_of(digits), outcome(sheet)),
        [] => format!(
            "There is no {} to match in {}, so {}",
            any_of(digits),
            sheet.any(source.iter().copied()),
            outcome(sheet)
        ),
        [place] => format!("{needed} {}", sheet.cell(*place)),
        _ => format!("{needed} {}. {}", sheet.any(places.iter().copied()), seen_by_targets(sheet, places)),
    };
    format!("{law} {sequel}.")
}
