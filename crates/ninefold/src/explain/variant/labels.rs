//! The cases of a constraint, in brief.

use std::collections::BTreeSet;

use super::{phrases::joined, sums};
use crate::{
    explain::StepWriter,
    grid::Digits,
    logic::{Case, Cases, ConstraintRef, Split, highest, lowest, union},
    model::{Pattern, Primitive},
    words::{gather, series},
};

/// The most that an aside lists. By hand, for readability.
pub(super) const FEW: usize = 4;
/// The most cases that a sentence lists. By hand, likewise.
pub(super) const MOST_LISTED: usize = 8;
/// The most digits in a list of fillings or of their sets. By hand, likewise.
pub(super) const MOST_DIGITS: usize = 18;

/// The pattern of a sequence constraint.
pub(super) fn pattern(subject: ConstraintRef) -> Option<Pattern> {
    if let Primitive::Sequence { pattern, .. } = subject.single()?.primitive { Some(pattern) } else { None }
}

pub(super) fn added(writer: &StepWriter, digits: Digits) -> String {
    joined(writer.digits(digits), "+")
}

/// "{1, 3, 5}", for digits in no order.
pub(super) fn in_braces(writer: &StepWriter, digits: Digits) -> String {
    unordered(writer.digits(digits), false)
}

/// "1+1+5" for digits that `are_added`, and otherwise "{1, 1, 5}".
pub(super) fn unordered(digits: impl IntoIterator<Item: ToString>, are_added: bool) -> String {
    if are_added { joined(digits, "+") } else { format!("{{{}}}", joined(digits, ", ")) }
}

/// One case in brief: "1+2+4", "3-6", "3+5=8" or "(1, 5, 6)".
pub(super) fn label(writer: &StepWriter, subject: ConstraintRef, cases: &Cases, case: Case) -> String {
    let spot = |digit| writer.any(cases.spots(case, digit));
    match cases.split {
        Split::Combination if pattern(subject).is_some() => {
            format!("{}-{}", writer.digit(lowest(case.required)), writer.digit(highest(case.required)))
        }
        Split::Combination if subject.single().is_none() => in_braces(writer, case.required),
        Split::Combination => added(writer, case.required),
        Split::Filling | Split::Row => {
            if let Some(left) = sums::as_equation(writer, subject) {
                return sums::filled(writer, &left, case.options);
            }
            let written = |&set: &Digits| match set == writer.topology.board.all_digits() {
                true => "any".to_owned(),
                false => writer.in_runs(set, "-").join("/"),
            };
            tuple(open_seats(writer, cases).map(|seat| written(&case.options[seat])))
        }
        Split::Crusts => {
            let largest = writer.topology.board.digits();
            format!("1 in {} with {largest} in {}", spot(1), spot(largest))
        }
        Split::Length => format!("{} in {}", writer.any_of(case.options[0]), writer.cell(cases.cells[0])),
    }
}

/// What the labels of fillings are matched with: "(r1c1, r1c2)" or "r1c1 + r1c2 = r2c2". There is none if the `statement`
/// has just said it.
pub(super) fn heading(
    writer: &StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    statement: &str,
) -> Option<String> {
    let Some(left) = sums::as_equation(writer, subject) else {
        return Some(tuple(open_cells(writer, cases).map(|cell| writer.cell(cell).to_string())));
    };
    Some(sums::remainder(writer, &left)).filter(|equation| !statement.ends_with(&format!(" {equation}.")))
}

/// "(1, 5, 6)". One alone needs no brackets.
fn tuple(parts: impl Iterator<Item = String>) -> String {
    let parts = Vec::from_iter(parts);
    if let [only] = &parts[..] { only.clone() } else { format!("({})", parts.join(", ")) }
}

pub(super) fn open_cells(writer: &StepWriter, cases: &Cases) -> impl Iterator<Item = usize> {
    open_seats(writer, cases).map(|seat| cases.cells[seat])
}

pub(super) fn open_seats(writer: &StepWriter, cases: &Cases) -> impl Iterator<Item = usize> {
    (0..cases.cells.len()).filter(|&seat| writer.state.value(cases.cells[seat]) == 0)
}

/// The cell's weight, if the clue is a sum.
pub(super) fn weight_at(subject: ConstraintRef, cell: usize) -> Option<i64> {
    let Primitive::Sum { terms, .. } = &subject.single()?.primitive else { return None };
    terms.iter().find(|term| usize::from(term.cell) == cell).map(|term| term.weight)
}

/// Some cases in words that name their cells, if there are any such for just these.
pub(super) fn in_words(
    writer: &StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    chosen: &[Case],
) -> Option<String> {
    match cases.split {
        Split::Filling => {
            of_two_cells(writer, cases, chosen).or_else(|| in_any_order(writer, subject, cases, chosen))
        }
        Split::Crusts => {
            let largest = writer.topology.board.digits();
            let mut ways = Vec::new();
            for &case in chosen {
                let spots = [1, largest].into_iter().flat_map(|digit| cases.spots(case, digit));
                gather(&mut ways, BTreeSet::from_iter(spots), case);
            }
            let written = |(cells, orders): (BTreeSet<usize>, Vec<Case>)| match orders[..] {
                [only] => label(writer, subject, cases, only),
                _ => format!("the 1 and the {largest} in {}", writer.all(cells)),
            };
            Some(series(ways.into_iter().map(written), "or"))
        }
        Split::Combination | Split::Length | Split::Row => None,
    }
}

/// "9 in r2c4 with 1, 2 or 3 in r2c3", or "1 or 2 in both r4c6 and r7c7".
fn of_two_cells(writer: &StepWriter, cases: &Cases, chosen: &[Case]) -> Option<String> {
    let seats: [usize; 2] = Vec::from_iter(open_seats(writer, cases)).try_into().ok()?;
    let mut held = seats
        .map(|seat| (union(chosen.iter().map(|case| case.options[seat])), writer.cell(cases.cells[seat])));
    held.sort_by_key(|(digits, _)| digits.len());
    let [(digits, cell), (others, other)] = held;
    if chosen.iter().all(|case| case.options[seats[0]] == case.options[seats[1]]) {
        return Some(format!("{} in both {cell} and {other}", writer.any_of(digits)));
    }
    (digits.len() == 1)
        .then(|| format!("{} in {cell} with {} in {other}", writer.any_of(digits), writer.any_of(others)))
}

/// "8 in r4c6 with 1+2+5 or 1+3+4 in r1c9, r2c8 and r3c7", if the `chosen` fillings are all that fit those words, and
/// some differ only in order.
fn in_any_order(
    writer: &StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    chosen: &[Case],
) -> Option<String> {
    let first = chosen.first()?;
    let (fixed, free): (Vec<_>, Vec<_>) = open_seats(writer, cases)
        .partition(|&seat| chosen.iter().all(|case| case.options[seat] == first.options[seat]));
    let digits = |case: &Case| {
        let mut digits = Vec::from_iter(free.iter().flat_map(|&seat| writer.digits(case.options[seat])));
        digits.sort_unstable();
        digits
    };
    let sets = BTreeSet::from_iter(chosen.iter().map(digits));
    let fits = |case: &Case| {
        fixed.iter().all(|&seat| case.options[seat] == first.options[seat]) && sets.contains(&digits(case))
    };
    (sets.len() < chosen.len() && cases.iter().filter(fits).count() == chosen.len()).then_some(())?;
    let weight = |&seat: &usize| weight_at(subject, cases.cells[seat]);
    // The two sides of an equation are not shuffled together.
    free.iter().all(|seat| weight(seat) == weight(&free[0])).then_some(())?;
    let are_added = weight(&free[0]).is_some();
    let written = |set| unordered(set, are_added);
    let cells = |seats: &[usize]| writer.all(seats.iter().map(|&seat| cases.cells[seat]));
    let order = if are_added { "" } else { ", in any order," };
    let shuffled = format!("{} in {}{order}", series(sets.iter().map(written), "or"), cells(&free));
    let mut settled = Vec::new();
    fixed.iter().for_each(|&seat| gather(&mut settled, first.options[seat], seat));
    let settled =
        settled.iter().map(|(digit, seats)| format!("{} in {}", writer.any_of(*digit), cells(seats)));
    Some(if fixed.is_empty() { shuffled } else { format!("{} with {shuffled}", series(settled, "and")) })
}
