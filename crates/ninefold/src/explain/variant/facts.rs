//! What a clue, a line or a total of houses demands, in a sentence.

use super::{outcome, pairs, sums, totals};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{agree, any_of, capitalised, clauses, number},
    },
    logic::{Clue, variant::Fact},
    model::{Pattern, Primitive},
    words::series,
};

/// A rule whose own wording is longer than this lists so much that quoting it would bury the step.
const LONGEST_QUOTE: usize = 160;
/// The most cells whose candidates a sentence spells out.
const MOST_SPELLED: usize = 5;

/// A short name for use inside a sentence.
pub(super) fn name(sheet: &mut Sheet, fact: Fact) -> String {
    match fact {
        Fact::Clue(clue) => sheet.rule(clue.rule),
        Fact::Line(line) => sheet.rule(line.rule),
        Fact::Total(total) => format!("the total of {}", sheet.all(total.sum.cells.iter().copied())),
    }
}

/// One or two sentences. The digits and candidates of the fact's cells are highlighted.
pub(super) fn statement(sheet: &mut Sheet, fact: Fact) -> String {
    sheet.mark(fact.cells().iter().copied(), sheet.layout.board.all_digits(), Role::Pattern);
    let clue = match fact {
        Fact::Clue(clue) => clue,
        Fact::Line(line) => return format!("{}.", pairs::along(sheet, line)),
        Fact::Total(total) => return totals::derivation(sheet, total),
    };
    let (name, largest) = (sheet.rule(clue.rule), sheet.layout.digits());
    let size = number(clue.cells.len());
    capitalised(match clue.primitive {
        Primitive::Domain { cell, digits } => {
            format!("{name} allows only {} in {}.", any_of(digits), sheet.cell(cell.into()))
        }
        Primitive::Pair { .. } => format!("{}.", pairs::demand(sheet, clue)),
        Primitive::Sum { .. } => sums::demand(sheet, &name, clue) + ".",
        Primitive::Count { digits, tally, .. } => super::counts::demand(sheet, clue, digits, tally),
        Primitive::Sequence { pattern: Pattern::Run, .. } => {
            format!("{name} holds a run of {size} consecutive digits.")
        }
        Primitive::Sequence { pattern: Pattern::Sandwich { sum }, .. } => {
            format!("by {name}, the digits between the 1 and the {largest} add up to {sum}.")
        }
        Primitive::Sequence { pattern: Pattern::PrefixSum { sum }, .. } => {
            format!("by {name}, {} says how many cells from there on make {sum}.", sheet.cell(clue.cells[0]))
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
        | Primitive::Distinct { .. } => match sheet.document.rules[clue.rule].wording(largest as u8) {
            Some(wording) if wording.sentence.len() <= LONGEST_QUOTE => {
                format!("look at {name}. {}", wording.sentence)
            }
            _ => format!("{name} allows only certain digits together."),
        },
    })
}

pub(super) fn last_cell(sheet: &mut Sheet, fact: Fact) -> String {
    let statement = statement(sheet, fact);
    let others = fact.cells().iter().copied().filter(|&cell| cell != sheet.placed().cell);
    let known = match fact.clue() {
        // The statement of a plain sum ends with what is left for its last cell.
        Some(clue) if sums::is_plain(clue) && sheet.step.placement.is_some() => return statement,
        Some(Clue { primitive: Primitive::Sum { .. } | Primitive::Domain { .. }, .. }) => "So".to_owned(),
        _ => match others.collect::<Vec<_>>()[..] {
            [] => "So".to_owned(),
            [other] => format!("{} is {}, so", sheet.cell(other), sheet.state.value(other)),
            ref others => format!(
                "The other cells hold {}, so",
                series(others.iter().map(|&cell| sheet.state.value(cell)), "and")
            ),
        },
    };
    let is_arithmetic = matches!(fact.clue(), Some(Clue { primitive: Primitive::Sum { .. }, .. }));
    let only =
        if sheet.step.placement.is_some() && !is_arithmetic { ": no other candidate fits" } else { "" };
    format!("{statement} {known} {}{only}.", outcome(sheet))
}

/// "r1c1 is 3, and r1c2 is 4 or 5", for those of the cells that are restricted, if they are few.
pub(super) fn candidates(sheet: &Sheet, cells: impl Iterator<Item = usize>) -> Option<String> {
    let restricted = cells.filter(|&cell| sheet.state.options(cell) != sheet.layout.board.all_digits());
    let known: Vec<_> = restricted
        .map(|cell| format!("{} is {}", sheet.cell(cell), any_of(sheet.state.options(cell))))
        .collect();
    (1..=MOST_SPELLED).contains(&known.len()).then(|| clauses(known))
}

/// Whether the fact's rule has other clues too, so that its name does not say which cells are meant.
pub(super) fn is_one_of_many(sheet: &Sheet, fact: Fact) -> bool {
    let Fact::Clue(clue) = fact else { return false };
    sheet.layout.clues.iter().any(|other| {
        other.rule == clue.rule && other.cells.len() == clue.cells.len() && other.cells != clue.cells
    })
}
