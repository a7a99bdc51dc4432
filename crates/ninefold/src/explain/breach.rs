//! Words for why a clue breaks under a supposition.

use super::{StepWriter, writer::agree};
use crate::logic::Breach;

/// A clause to follow "since" or "then".
pub(super) fn reason(writer: &StepWriter, breach: &Breach) -> Option<String> {
    let sum = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| writer.variable(cell))).join(" + ");
    let amount = |(cells, amount): &(Vec<usize>, i64)| writer.total(*amount, cells.iter().map(|_| 1));
    Some(match breach {
        &Breach::Lacks(digits) => {
            format!(
                "it needs {} and has no place for {}",
                writer.any_of(digits),
                agree(digits.len(), "it", "either")
            )
        }
        Breach::Total { is_least, sum } => {
            format!("it adds up to at {} {}", if *is_least { "least" } else { "most" }, amount(sum))
        }
        Breach::Sides { heavy, light } => {
            format!(
                "{} is at least {} but {} is at most {}",
                sum(&heavy.0),
                amount(heavy),
                sum(&light.0),
                amount(light)
            )
        }
        Breach::Cells(cells) => match cells[..] {
            [(cell, left)] => format!("it cannot take {} in {}", writer.any_of(left), writer.variable(cell)),
            // A semicolon parts the moves.
            _ => writer.holdings_of(cells.iter().copied())?.replace(';', ","),
        },
    })
}
