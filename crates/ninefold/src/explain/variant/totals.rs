//! Words for innies and outies: how a total follows from some houses and the clues in them.

use super::{house_list, houses, joined, sums};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{agree, capitalised, clauses},
    },
    logic::{
        Clue,
        variant::{Overlap, Total, pair_total},
    },
    model::Primitive,
    rules::Rule,
    words::series,
};

/// "Row 1 adds up to 45. The cages inside it make 12 + 25 = 37, so r1c9 is 8."
pub(super) fn derivation(sheet: &mut Sheet, total: &Total) -> String {
    let (layout, count) = (sheet.layout, total.houses.len());
    let pieces: Vec<_> = total.pieces.iter().map(|&piece| &layout.clues[piece]).collect();
    pieces.iter().for_each(|piece| sheet.note_rule(piece.rule));
    if let Some(overlap) = &total.overlap {
        return format!(
            "{} So {}.",
            balanced(sheet, overlap, &pieces),
            sums::as_it_stands(sheet, &total.sum)
        );
    }
    let houses = capitalised(house_list(sheet, &total.houses, Role::Pattern));
    let taken = if total.is_weighted(layout) {
        format!("{}. Putting that into the total,", values(sheet, &pieces))
    } else {
        subtracted(sheet, total, &pieces)
    };
    format!(
        "{houses} {} up to {}. {} {}.",
        agree(count, "adds", "add"),
        count as i64 * layout.house_total(),
        capitalised(taken),
        sums::as_it_stands(sheet, &total.sum)
    )
}

fn subtracted(sheet: &mut Sheet, total: &Total, pieces: &[&Clue]) -> String {
    let is_inside =
        |&cell: &usize| total.houses.iter().any(|&house| sheet.layout.houses[house].set.contains(cell));
    let (innies, outies): (Vec<_>, Vec<_>) = total.sum.cells.iter().copied().partition(is_inside);
    let them = agree(total.houses.len(), "it", "them");
    let (miss, stick) = agree(pieces.len(), ("misses", "sticks"), ("miss", "stick"));
    let (inner, outer) = (sheet.all(innies.iter().copied()), sheet.all(outies.iter().copied()));
    match (innies.is_empty(), outies.is_empty()) {
        (_, true) => format!("{}, so", made_by(sheet, pieces, &format!("inside {them}"))),
        (true, _) => format!("{} and {stick} out, so", made_by(sheet, pieces, &format!("covering {them}"))),
        _ => {
            format!("{}, but {miss} {inner} and {stick} out at {outer}. So", made_by(sheet, pieces, "there"))
        }
    }
}

/// Why the two sides have the same total, and what the clues make of each.
fn balanced(sheet: &mut Sheet, overlap: &Overlap, pieces: &[&Clue]) -> String {
    let mut text = houses::equivalence(sheet, overlap, sheet.layout.board.all_digits());
    let share = |piece: &Clue, side: &[usize]| piece.cells.iter().filter(|cell| side.contains(cell)).count();
    let (first, second): (Vec<&Clue>, _) =
        pieces.iter().partition(|piece| share(piece, &overlap.innies) > share(piece, &overlap.outies));
    for (name, side, pieces) in [("first", &overlap.innies, first), ("second", &overlap.outies, second)] {
        let summed = pieces.iter().filter(|piece| own_total(piece).is_some()).flat_map(|piece| &piece.cells);
        let beyond = sheet.all(summed.copied().filter(|cell| !side.contains(cell)));
        let beyond = if beyond.is_empty() { beyond } else { format!(", counting {beyond} outside it") };
        if !pieces.is_empty() {
            text += &format!(" In the {name} group, {}{beyond}.", values(sheet, &pieces));
        }
    }
    text
}

/// What each of the clues adds up to.
fn values(sheet: &mut Sheet, pieces: &[&Clue]) -> String {
    let (balances, numbers): (Vec<&Clue>, Vec<_>) =
        pieces.iter().partition(|piece| own_total(piece).is_none());
    let by_rule = |piece: &Clue| format!("by {}, {}", sheet.rule(piece.rule), sums::equation(sheet, piece));
    let mut known: Vec<_> = balances.into_iter().map(by_rule).collect();
    known.extend((!numbers.is_empty()).then(|| made_by(sheet, &numbers, "there")));
    clauses(known)
}

/// "the cages inside it make 12 + 25 = 37".
fn made_by(sheet: &mut Sheet, pieces: &[&Clue], place: &str) -> String {
    let totals = pieces.iter().filter_map(|piece| own_total(piece));
    let sum: i64 = totals.clone().sum();
    if let [piece] = pieces {
        return format!("{} accounts for {sum}", sheet.rule(piece.rule));
    }
    let subject = if pieces.iter().all(|piece| matches!(sheet.document.rules[piece.rule], Rule::Cage(_))) {
        format!("the cages {place}")
    } else {
        let mut names: Vec<_> = pieces.iter().map(|piece| sheet.rule(piece.rule)).collect();
        names.dedup();
        series(names, "and")
    };
    format!("{subject} make {} = {sum}", joined(totals, " + "))
}

/// The number that a clue's cells add up to, unless it balances some against others.
fn own_total(clue: &Clue) -> Option<i64> {
    match clue.primitive {
        Primitive::Sum { total, .. } => sums::is_plain(clue).then_some(total),
        _ => pair_total(clue),
    }
}
