//! What a clue, a line or a total of houses demands, in a sentence.

use super::{house_list, outcome, pairs, sums};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{agree, any_of, capitalised, clauses, number},
    },
    logic::{
        Clue,
        variant::{Fact, Total, pair_total},
    },
    model::{Pattern, Primitive},
    rules::{Rule, words::series},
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
        Fact::Total(total) => return derivation(sheet, total),
    };
    let (name, largest) = (sheet.rule(clue.rule), sheet.layout.digits());
    let size = number(clue.cells.len());
    capitalised(match clue.primitive {
        Primitive::Domain { cell, digits } => {
            format!("{name} allows only {} in {}.", any_of(digits), sheet.cell(cell.into()))
        }
        Primitive::Pair { .. } => format!("{}.", pairs::demand(sheet, clue)),
        Primitive::Sum { .. } => format!("by {name}, {}.", sums::as_it_stands(sheet, clue)),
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
            format!(
                "{name} sees {} of its line's digits, and a digit hides those behind it that are no larger.",
                number(seen as usize)
            )
        }
        Primitive::Sequence { pattern: Pattern::Variety { count }, .. } => {
            format!(
                "{name} has exactly {} different {}.",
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
    match fact.clue().map(|clue| &clue.primitive) {
        Some(Primitive::Sum { terms, .. }) if terms.len() == 1 => statement,
        Some(Primitive::Sum { .. } | Primitive::Domain { .. }) => {
            format!("{statement} So {}.", outcome(sheet))
        }
        _ => {
            let target = sheet.placed().cell;
            let known = candidates(sheet, fact.cells().iter().copied().filter(|&cell| cell != target));
            let known = known.unwrap_or_else(|| "Its other cells are filled".to_owned());
            let own = match sheet.step.placement {
                Some(_) => {
                    format!(", and {} can be {}", sheet.cell(target), any_of(sheet.state.candidates(target)))
                }
                None => String::new(),
            };
            format!(
                "{statement} {known}{own}, so {}.",
                match sheet.step.placement {
                    Some(placed) => format!("it is {}", placed.digit),
                    None => outcome(sheet),
                }
            )
        }
    }
}

/// "r1c1 is 3, and r1c2 is 4 or 5", for those of the cells that are restricted, if they are few.
pub(super) fn candidates(sheet: &Sheet, cells: impl Iterator<Item = usize>) -> Option<String> {
    let restricted = cells.filter(|&cell| sheet.state.options(cell) != sheet.layout.board.all_digits());
    let known: Vec<_> = restricted
        .map(|cell| format!("{} is {}", sheet.cell(cell), any_of(sheet.state.options(cell))))
        .collect();
    (1..=MOST_SPELLED).contains(&known.len()).then(|| clauses(known))
}

/// "Row 1 adds up to 45. The cages inside make 12 + 25 = 37, so …".
fn derivation(sheet: &mut Sheet, total: &Total) -> String {
    let (layout, count) = (sheet.layout, total.houses.len());
    let whole = count as i64 * layout.house_total();
    let houses = capitalised(house_list(sheet, &total.houses, Role::Pattern));
    let is_inside = |&cell: &usize| total.houses.iter().any(|&house| layout.houses[house].set.contains(cell));
    let pieces: Vec<_> = total.pieces.iter().map(|&piece| &layout.clues[piece]).collect();
    pieces.iter().for_each(|piece| sheet.note_rule(piece.rule));
    let (innies, outies): (Vec<_>, Vec<_>) = total.sum.cells.iter().copied().partition(is_inside);
    let rest = if total.is_weighted(layout) {
        let (balances, numbers): (Vec<_>, Vec<_>) =
            pieces.iter().partition(|piece| own_total(piece).is_none());
        let equations: Vec<_> = balances
            .into_iter()
            .map(|piece: &Clue| format!("{} by {}", sums::equation(sheet, piece), sheet.rule(piece.rule)))
            .collect();
        let made = (!numbers.is_empty()).then(|| made_by(sheet, &numbers, "there"));
        format!("{}. Putting these in,", capitalised(clauses(equations.into_iter().chain(made).collect())))
    } else {
        let them = agree(count, "it", "them");
        let gap = format!("miss {}", sheet.all(innies.iter().copied()));
        let excess = format!("stick out at {}", sheet.all(outies.iter().copied()));
        let singular = |clause: String| match pieces.len() {
            1 => clause.replacen("miss", "misses", 1).replacen("stick", "sticks", 1),
            _ => clause,
        };
        match (innies.is_empty(), outies.is_empty()) {
            (_, true) => format!("{}, so", capitalised(made_by(sheet, &pieces, &format!("inside {them}")))),
            (true, _) => format!(
                "{} and {}, so",
                capitalised(made_by(sheet, &pieces, &format!("covering {them}"))),
                singular(excess)
            ),
            _ => format!(
                "{}, but {} and {}. So",
                capitalised(made_by(sheet, &pieces, "there")),
                singular(gap),
                singular(excess)
            ),
        }
    };
    format!(
        "{houses} {} up to {whole}. {rest} {}.",
        agree(count, "adds", "add"),
        sums::as_it_stands(sheet, &total.sum)
    )
}

/// "the cages inside it make 12 + 25 = 37".
fn made_by(sheet: &mut Sheet, pieces: &[&Clue], place: &str) -> String {
    let totals: Vec<_> = pieces.iter().filter_map(|piece| own_total(piece)).collect();
    let sum: i64 = totals.iter().sum();
    if let [piece] = pieces {
        return format!("{} makes {sum}", sheet.rule(piece.rule));
    }
    let are_cages = pieces.iter().all(|piece| matches!(sheet.document.rules[piece.rule], Rule::Cage(_)));
    let addition = totals.iter().map(i64::to_string).collect::<Vec<_>>().join(" + ");
    if are_cages {
        return format!("the cages {place} make {addition} = {sum}");
    }
    let mut names: Vec<_> = pieces.iter().map(|piece| sheet.rule(piece.rule)).collect();
    names.dedup();
    format!("{} make {addition} = {sum}", series(names, "and"))
}

/// The number that a clue's cells add up to, unless it balances some against others.
fn own_total(clue: &Clue) -> Option<i64> {
    match &clue.primitive {
        Primitive::Sum { terms, total } => terms.iter().all(|term| term.weight == 1).then_some(*total),
        _ => pair_total(clue),
    }
}

/// Whether the fact's rule has other clues too, so that its name does not say which cells are meant.
pub(super) fn is_one_of_many(sheet: &Sheet, fact: Fact) -> bool {
    let Fact::Clue(clue) = fact else { return false };
    sheet.layout.clues.iter().any(|other| other.rule == clue.rule && other.cells != clue.cells)
}
