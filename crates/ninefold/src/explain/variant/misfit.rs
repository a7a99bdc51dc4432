//! Words for a digit that would leave the rest of a clue something that its cells cannot take.

use super::{
    labels::{FEW, MOST_LISTED, pattern, unordered},
    sums,
};
use crate::{
    explain::{StepWriter, writer::agree},
    grid::Digits,
    logic::{Candidate, Cases, Clue, ConstraintRef, Split, fewest, union},
    words::series,
};

/// "6 in r1c1 would leave 1+8 or 2+7 for r1c2 and r1c3, but r1c2 is 3 or 4", for the step's first elimination.
pub(super) fn example(writer: &StepWriter, subject: ConstraintRef, cases: &Cases) -> Option<String> {
    let lost = writer.placed();
    let (left, lacking) = match cases.split {
        Split::Combination => rest_of_the_sets(writer, subject, cases, lost)?,
        Split::Filling if cases.len() > FEW => (sums::supposing(writer, subject.single()?)?, None),
        _ => return None,
    };
    let obstacle = lacking.or_else(|| in_the_way(writer, subject, lost));
    let obstacle = obstacle.map_or("which does not fit".to_owned(), |obstacle| format!("but {obstacle}"));
    Some(format!("{} in {} would leave {left}, {obstacle}", writer.digit(lost.digit), writer.cell(lost.cell)))
}

/// What the candidate would leave of the combinations, as in "1+8 or 2+7 for r1c2 and r1c3", and what those cells are
/// [`lacking`].
fn rest_of_the_sets(
    writer: &StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    lost: Candidate,
) -> Option<(String, Option<String>)> {
    let (others, filled): (Vec<_>, Vec<_>) = cases
        .cells
        .iter()
        .filter(|&&other| other != lost.cell)
        .partition(|&&other| writer.state.value(other) == 0);
    let taken: Digits = filled.into_iter().map(|cell| writer.state.value(cell)).chain([lost.digit]).collect();
    let with_it = cases.iter().filter(|case| case.required.contains(lost.digit));
    let rests = Vec::from_iter(with_it.map(|case| case.required - taken));
    (!others.is_empty() && (1..=MOST_LISTED).contains(&rests.len())).then_some(())?;
    let is_sum = pattern(subject).is_none() && subject.single().is_some();
    let written = |&rest: &Digits| unordered(writer.digits(rest), is_sum || rest.len() <= 1);
    let sets = series(rests.iter().map(written), "or");
    Some((format!("{sets} for {}", writer.all(others.iter().copied())), lacking(writer, &rests, &others)))
}

/// "neither can be 2", if each of the sets has a digit that none of the cells can take.
fn lacking(writer: &StepWriter, sets: &[Digits], cells: &[usize]) -> Option<String> {
    let spoils_all = |digits: Digits| sets.iter().all(|&set| !(set & digits).is_empty());
    let absent = union(sets.iter().copied()) - union(cells.iter().map(|&cell| writer.state.options(cell)));
    let absent = fewest(absent, spoils_all)?;
    let subject =
        agree(cells.len(), "it cannot", if cells.len() == 2 { "neither can" } else { "none of them can" });
    Some(format!("{subject} be {}", writer.any_of(absent)))
}

/// What the one or two other empty cells hold that keep the clue from being met with this candidate.
fn in_the_way(writer: &StepWriter, subject: ConstraintRef, lost: Candidate) -> Option<String> {
    let options =
        |cell| if cell == lost.cell { Digits::only(lost.digit) } else { writer.state.options(cell) };
    let mut cells = Clue::of(writer.topology, subject).core(writer.topology, options)?;
    cells.retain(|&(cell, _)| cell != lost.cell && writer.state.value(cell) == 0);
    (cells.len() <= 2).then(|| writer.holdings_of(cells.into_iter()))?
}
