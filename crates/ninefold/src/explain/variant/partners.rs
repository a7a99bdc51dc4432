//! Words for a clue with two empty cells: a digit goes because the other cell lacks its partner.

use super::phrases::joined;
use crate::{
    explain::{StepWriter, writer::clauses},
    grid::Digits,
    logic::{Candidate, Constraint, ConstraintRef, variant::grounds::partners},
};

/// "r1c2 is not 6, so r1c1 cannot be 5.", for each cell that loses. There is none if a digit has no partner at all.
pub(super) fn lacking(writer: &StepWriter, subject: ConstraintRef) -> Option<String> {
    let clue = subject.single()?;
    let open = Vec::from_iter(clue.cells.iter().copied().filter(|&cell| writer.state.value(cell) == 0));
    let [first, second] = open[..] else { return None };
    let sentence = |lost: &[Candidate]| {
        let reason = reason(writer, clue, lost, if lost[0].cell == first { second } else { first })?;
        Some(format!("{reason}, so {}.", writer.conclusion_of(lost)))
    };
    let losers = writer.step.eliminations.chunk_by(|one, other| one.cell == other.cell);
    Some(joined(losers.map(sentence).collect::<Option<Vec<_>>>()?, " "))
}

/// Why the `other` cell has no partner for the candidates that one cell loses.
fn reason(writer: &StepWriter, clue: &Constraint, lost: &[Candidate], other: usize) -> Option<String> {
    let (cell, options) = (lost[0].cell, writer.state.options(other));
    let (mut absent, mut repeated) = (Digits::NONE, Digits::NONE);
    for &lost in lost {
        let wanted = Some(partners(writer.state, clue, lost, other)).filter(|wanted| !wanted.is_empty())?;
        let present = wanted & options;
        let would_repeat = present == Digits::only(lost.digit) && writer.topology.sees(cell, other);
        (present.is_empty() || would_repeat).then_some(())?;
        (absent, repeated) = (absent | (wanted - options), repeated | present);
    }
    let known = (!absent.is_empty()).then(|| without(writer, other, absent));
    let differ = (!repeated.is_empty())
        .then(|| format!("{} cannot both be {}", writer.all([cell, other]), writer.any_of(repeated)));
    Some(clauses(known.into_iter().chain(differ).collect()))
}

/// That a cell lacks some digits: "r1c2 is not 6", or what it holds if that is no longer.
pub(super) fn without(writer: &StepWriter, cell: usize, absent: Digits) -> String {
    let options = writer.state.options(cell);
    match (1..options.len()).contains(&absent.len()) {
        true => format!("{} is not {}", writer.cell(cell), writer.any_of(absent)),
        false => writer.holding(cell, options),
    }
}
