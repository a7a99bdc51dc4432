//! One case of a constraint, in brief.

use super::phrases::joined;
use crate::{
    explain::StepWriter,
    grid::Digits,
    logic::{Case, Cases, ConstraintRef, Split, highest, lowest},
    model::{Pattern, Primitive},
};

/// The most that an aside lists. By hand, for readability.
pub(super) const FEW: usize = 4;

/// The pattern of a sequence constraint.
pub(super) fn pattern(subject: ConstraintRef) -> Option<Pattern> {
    if let Primitive::Sequence { pattern, .. } = subject.single()?.primitive { Some(pattern) } else { None }
}

pub(super) fn added(writer: &StepWriter, digits: Digits) -> String {
    joined(writer.digits(digits), "+")
}

/// One case in brief: "1+2+4", "3-6" or "(1, 5, 6)".
pub(super) fn label(writer: &StepWriter, subject: ConstraintRef, cases: &Cases, case: Case) -> String {
    let spot = |digit| writer.any(cases.spots(case, digit));
    match cases.split {
        Split::Combination if pattern(subject).is_some() => {
            format!("{}-{}", writer.digit(lowest(case.required)), writer.digit(highest(case.required)))
        }
        Split::Combination => added(writer, case.required),
        Split::Filling | Split::Row => {
            let written = |&set: &Digits| match set == writer.topology.board.all_digits() {
                true => "any".to_owned(),
                false => joined(writer.digits(set), "/"),
            };
            let open =
                cases.cells.iter().zip(case.options).filter(|(cell, _)| writer.state.value(**cell) == 0);
            format!("({})", joined(open.map(|(_, set)| written(set)), ", "))
        }
        Split::Crusts => {
            let largest = writer.topology.board.digits();
            format!("1 in {} with {largest} in {}", spot(1), spot(largest))
        }
        Split::Length => format!("{} in {}", writer.any_of(case.options[0]), writer.cell(cases.cells[0])),
    }
}
