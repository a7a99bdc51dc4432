//! Words for innies and outies: how a total follows from some houses and the constraints in them.

use super::{
    phrases::{house_list, joined},
    sums,
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised, clauses},
    },
    grid::Digits,
    logic::{Constraint, Overlap, Total, pair_total},
    model::Primitive,
    rules::Rule,
    words::series,
};

/// "Row 1 adds up to 45. The cages inside it make 12 + 25 = 37, so r1c9 is 8."
pub(super) fn derivation(writer: &mut StepWriter, total: &Total) -> String {
    let (topology, count) = (writer.topology, total.houses.len());
    let pieces: Vec<_> = total.pieces.iter().map(|&piece| &topology.constraints[piece]).collect();
    pieces.iter().for_each(|piece| writer.note_rule(piece.rule));
    if let Some(overlap) = &total.overlap {
        return format!(
            "{} So {}.",
            balanced(writer, overlap, pieces.split_at(total.from_innies)),
            sums::as_it_stands(writer, &total.sum)
        );
    }
    let houses = capitalised(house_list(writer, &total.houses, Role::Pattern));
    let taken = if total.is_weighted(topology) {
        format!("{}. Putting that into the total,", values(writer, &pieces))
    } else {
        subtracted(writer, total, &pieces)
    };
    format!(
        "{houses} {} up to {}. {} {}.",
        agree(count, "adds", "add"),
        count as i64 * writer.total(topology.house_total(), [topology.digits() as i64]),
        capitalised(taken),
        sums::as_it_stands(writer, &total.sum)
    )
}

fn subtracted(writer: &mut StepWriter, total: &Total, pieces: &[&Constraint]) -> String {
    let is_inside =
        |&cell: &usize| total.houses.iter().any(|&house| writer.topology.houses[house].set.contains(cell));
    let (innies, outies): (Vec<_>, Vec<_>) = total.sum.cells.iter().copied().partition(is_inside);
    let them = agree(total.houses.len(), "it", "them");
    let (miss, stick) = agree(pieces.len(), ("misses", "sticks"), ("miss", "stick"));
    let (inner, outer) = (writer.all(innies.iter().copied()), writer.all(outies.iter().copied()));
    match (innies.is_empty(), outies.is_empty()) {
        (_, true) => format!("{}, so", made_by(writer, pieces, &format!("inside {them}"))),
        (true, _) => format!("{} and {stick} out, so", made_by(writer, pieces, &format!("covering {them}"))),
        _ => {
            format!("{}, but {miss} {inner} and {stick} out at {outer}. So", made_by(writer, pieces, "there"))
        }
    }
}

/// Why the two sides have the same total, and what the constraints make of each.
fn balanced(
    writer: &mut StepWriter,
    overlap: &Overlap,
    (first, second): (&[&Constraint], &[&Constraint]),
) -> String {
    let mut text = equivalence(writer, overlap, writer.topology.board.all_digits());
    for (name, side, pieces) in [("first", &overlap.innies, first), ("second", &overlap.outies, second)] {
        let summed = pieces.iter().filter(|piece| own_total(piece).is_some()).flat_map(|piece| &piece.cells);
        let beyond = writer.all(summed.copied().filter(|cell| !side.contains(cell)));
        let beyond = if beyond.is_empty() { beyond } else { format!(", counting {beyond} outside it") };
        if !pieces.is_empty() {
            text += &format!(" In the {name} group, {}{beyond}.", values(writer, pieces));
        }
    }
    text
}

/// What each of the constraints adds up to.
fn values(writer: &mut StepWriter, pieces: &[&Constraint]) -> String {
    let (balances, numbers): (Vec<&Constraint>, Vec<_>) =
        pieces.iter().partition(|piece| own_total(piece).is_none());
    let by_rule = |pieces: &[&Constraint]| {
        let name = writer.rule(pieces[0].rule);
        format!("by {name}, {}", series(pieces.iter().map(|piece| sums::equation(writer, piece)), "and"))
    };
    let mut known: Vec<_> = balances.chunk_by(|one, other| one.rule == other.rule).map(by_rule).collect();
    known.extend((!numbers.is_empty()).then(|| made_by(writer, &numbers, "there")));
    clauses(known)
}

/// "the cages inside it make 12 + 25 = 37".
fn made_by(writer: &mut StepWriter, pieces: &[&Constraint], place: &str) -> String {
    let total = |piece: &&Constraint| Some(writer.total(own_total(piece)?, [piece.cells.len() as i64]));
    let totals = Vec::from_iter(pieces.iter().filter_map(total));
    let sum: i64 = totals.iter().sum();
    if let [piece] = pieces {
        return format!("{} accounts for {sum}", writer.rule(piece.rule));
    }
    let subject = if pieces.iter().all(|piece| matches!(writer.document.rules[piece.rule], Rule::Cage(_))) {
        format!("the cages {place}")
    } else {
        let mut names: Vec<_> = pieces.iter().map(|piece| writer.rule(piece.rule)).collect();
        names.dedup();
        series(names, "and")
    };
    format!("{subject} make {} = {sum}", joined(totals, " + "))
}

/// The number that the indexes in a constraint's cells add up to, unless it balances some against others.
fn own_total(constraint: &Constraint) -> Option<i64> {
    match constraint.primitive {
        Primitive::Sum { total, .. } => sums::is_plain(constraint).then_some(total),
        _ => pair_total(constraint),
    }
}

/// Why the sides of an overlap match, or its one side is a house. Highlights `digits` on both.
pub(super) fn equivalence(writer: &mut StepWriter, overlap: &Overlap, digits: Digits) -> String {
    let Overlap { lines, regions, innies, outies } = overlap;
    writer.mark(innies.iter().copied(), digits, Role::Blue);
    writer.mark(outies.iter().copied(), digits, Role::Green);
    writer.note_cells(innies.iter().chain(outies).copied());
    let hold = agree(lines.len(), "holds", "hold");
    let lines = capitalised(house_list(writer, lines, Role::Pattern));
    let regions = house_list(writer, regions, Role::Cover);
    let (inner, outer) = (writer.all(innies.iter().copied()), writer.all(outies.iter().copied()));
    let is_known = writer.is_familiar(format!("{innies:?} match {outies:?}"));
    match outies.is_empty() {
        true if is_known => format!("As before, {inner} hold every digit once."),
        false if is_known => format!("As before, {inner} must match {outer}."),
        true => format!(
            "{lines} {hold} one more of each digit than {regions}. So the rest, {inner}, hold every digit once."
        ),
        false => format!(
            "{lines} {hold} the same digits as {regions}. Leaving out the shared cells, {inner} must match {outer}."
        ),
    }
}
