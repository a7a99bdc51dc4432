//! What a constraint, a line or a total of houses demands, in a sentence.

use super::{demands, demands::along, phrases::outcome, sums, totals};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised, clauses, number},
    },
    logic::{Constraint, ConstraintRef},
    model::{Pattern, Primitive},
    words::series,
};

/// A rule whose own wording is longer than this lists so much that quoting it would bury the step. By hand, for
/// readability.
const LONGEST_QUOTE: usize = 160;
/// The most cells whose candidates a sentence spells out. By hand, for readability.
const MOST_SPELLED: usize = 5;

/// A short name for use inside a sentence.
pub(super) fn name(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    match subject {
        ConstraintRef::Stated(constraint) => writer.rule(constraint.rule),
        ConstraintRef::Line(line) => writer.rule(line.rule),
        ConstraintRef::Total(total) => {
            format!("the total of {}", writer.all(total.sum.cells.iter().copied()))
        }
    }
}

/// One or two sentences. The digits and candidates of the constraint's cells are highlighted.
pub(super) fn statement(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    writer.mark(subject.cells().iter().copied(), writer.topology.board.all_digits(), Role::Pattern);
    let constraint = match subject {
        ConstraintRef::Stated(constraint) => constraint,
        ConstraintRef::Line(line) => return format!("{}.", along(writer, line)),
        ConstraintRef::Total(total) => return totals::derivation(writer, total),
    };
    let (name, largest) = (writer.rule(constraint.rule), writer.topology.digits());
    let size = number(constraint.cells.len());
    capitalised(match constraint.primitive {
        Primitive::Domain { cell, digits } => {
            format!("{name} allows only {} in {}.", writer.any_of(digits), writer.cell(cell.into()))
        }
        Primitive::Pair { .. } => format!("{}.", demands::of_pair(writer, constraint)),
        Primitive::Sum { .. } => sums::demand(writer, &name, constraint) + ".",
        Primitive::Count { digits, tally, .. } => demands::of_count(writer, constraint, digits, tally),
        Primitive::Sequence { pattern: Pattern::Run, .. } => {
            format!("{name} holds a run of {size} consecutive digits.")
        }
        Primitive::Sequence { pattern: Pattern::Sandwich { sum }, .. } => {
            format!("by {name}, the digits between the 1 and the {largest} add up to {sum}.")
        }
        Primitive::Sequence { pattern: Pattern::PrefixSum { sum }, .. } => {
            format!(
                "by {name}, {} says how many cells from there on make {sum}.",
                writer.cell(constraint.cells[0])
            )
        }
        Primitive::Sequence { pattern: Pattern::Skyline { seen }, .. } => {
            let seen = seen as usize;
            format!(
                "{name} sees {} {}, where a digit hides the smaller ones behind it.",
                number(seen),
                agree(seen, "digit", "digits")
            )
        }
        Primitive::Sequence { pattern: Pattern::Variety { count }, .. } => {
            format!(
                "by {name}, the cells hold exactly {} different {}.",
                number(count as usize),
                agree(count as usize, "digit", "digits")
            )
        }
        Primitive::Sequence { pattern: Pattern::Isomorphic, .. }
        | Primitive::Table { .. }
        | Primitive::Automaton { .. }
        | Primitive::Linear { .. }
        | Primitive::AnyOf { .. }
        | Primitive::Connected { .. }
        | Primitive::Regions(_)
        | Primitive::Distinct { .. } => {
            match writer.document.rules[constraint.rule].wording(writer.topology.board.range()) {
                Some(wording) if wording.sentence.len() <= LONGEST_QUOTE => {
                    format!("look at {name}. {}", wording.sentence)
                }
                _ => format!("{name} allows only certain digits together."),
            }
        }
    })
}

pub(super) fn last_cell(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    let statement = statement(writer, subject);
    let others = subject.cells().iter().copied().filter(|&cell| cell != writer.placed().cell);
    let known = match subject.single() {
        // The statement of a plain sum ends with what is left for its last cell.
        Some(constraint) if sums::is_plain(constraint) && writer.step.placement.is_some() => {
            return statement;
        }
        Some(Constraint { primitive: Primitive::Sum { .. } | Primitive::Domain { .. }, .. }) => {
            "So".to_owned()
        }
        _ => match others.collect::<Vec<_>>()[..] {
            [] => "So".to_owned(),
            [other] => format!("{} is {}, so", writer.cell(other), writer.digit(writer.state.value(other))),
            ref others => format!(
                "The other cells hold {}, so",
                series(others.iter().map(|&cell| writer.digit(writer.state.value(cell))), "and")
            ),
        },
    };
    let is_arithmetic = matches!(subject.single(), Some(Constraint { primitive: Primitive::Sum { .. }, .. }));
    let only =
        if writer.step.placement.is_some() && !is_arithmetic { ": no other candidate fits" } else { "" };
    format!("{statement} {known} {}{only}.", outcome(writer))
}

/// "r1c1 is 3, and r1c2 is 4 or 5", for those of the cells that are restricted, if they are few.
pub(super) fn candidates(writer: &StepWriter, cells: impl Iterator<Item = usize>) -> Option<String> {
    let restricted = cells.filter(|&cell| writer.state.options(cell) != writer.topology.board.all_digits());
    let known: Vec<_> = restricted
        .map(|cell| format!("{} is {}", writer.cell(cell), writer.any_of(writer.state.options(cell))))
        .collect();
    (1..=MOST_SPELLED).contains(&known.len()).then(|| clauses(known))
}
