//! Words for the steps that rest on variant rules.
//!
//! Most open with what a fact demands as the grid stands (`facts`), and go on to what follows from that.

mod cases;
mod counts;
mod facts;
mod houses;
mod outside;
mod pairs;
mod sums;
#[cfg(test)]
mod tests;
mod totals;

use super::{Role, Sheet, sheet::agree};
use crate::{
    logic::{
        Premise,
        variant::{Argument, Finding},
    },
    words::series,
};

/// For each variant technique: its code, a tab, and a puzzle of ninefold's making whose solve uses it.
pub(super) const EXAMPLES: &str = include_str!("examples.tsv");

pub(super) fn argument(sheet: &mut Sheet, argument: &Argument) -> String {
    let text = match argument {
        Argument::Fact { fact, finding } => from_fact(sheet, *fact, finding),
        Argument::Cornered { house, digit, clues } => pairs::cornered(sheet, *house, *digit, clues),
        Argument::UsedUp { house, digits, cells, facts } => {
            houses::used_up(sheet, *house, *digits, cells, facts)
        }
        Argument::Leftovers { overlap, digits, places } => houses::leftovers(sheet, overlap, *digits, places),
    };
    for premise in &sheet.step.premises {
        if let Premise::Cell(cell) = *premise {
            sheet.note_cells([cell]);
        }
    }
    text
}

fn from_fact(sheet: &mut Sheet, number: usize, finding: &Finding) -> String {
    let fact = sheet.layout.fact(number);
    match finding {
        Finding::LastCell => facts::last_cell(sheet, fact),
        Finding::Bounds { others_least } => sums::bounds(sheet, fact, *others_least),
        Finding::Rise { bounds, upward } => pairs::rise(sheet, fact, bounds, *upward),
        Finding::Alternation { anchor, classes } => pairs::alternation(sheet, fact, *anchor, *classes),
        Finding::NoPartner { other } => pairs::no_partner(sheet, fact, *other),
        Finding::Squeeze { neighbours } => pairs::squeeze(sheet, fact, *neighbours),
        Finding::Cycle { anchor, period, digits } => pairs::cycle(sheet, fact, *anchor, *period, *digits),
        Finding::Echo { house, cells } => pairs::echo(sheet, fact, *house, cells),
        Finding::Together { other } => outside::together(sheet, fact, sheet.layout.fact(*other)),
        Finding::Unused(listed) => cases::unused(sheet, fact, listed),
        Finding::Unplaced(listed) => cases::unplaced(sheet, fact, listed),
        Finding::Narrowed => counts::narrowed(sheet, fact),
        Finding::Held { digit, cells } => cases::held(sheet, fact, *digit, cells),
        Finding::Clash { cases, failures } => cases::clash(sheet, fact, cases, failures),
        Finding::Crowded { digits, cells } => counts::crowded(sheet, fact, *digits, cells),
        Finding::Spread { digit, houses } => counts::spread(sheet, fact, *digit, houses),
    }
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// What the step concludes, as a clause.
fn outcome(sheet: &Sheet) -> String {
    match sheet.step.placement {
        Some(placed) => format!("{} is {}", sheet.cell(placed.cell), placed.digit),
        None => sheet.conclusion(),
    }
}

/// The closing sentence of a step whose first elimination has been shown in full, without its full stop.
fn likewise(sheet: &Sheet) -> String {
    let opening = agree(sheet.step.eliminations.len(), "So", "Trying each candidate like this shows that");
    format!("{opening} {}", sheet.conclusion())
}

/// "r1c1 sees both, so it cannot be 7".
fn seen_by_targets(sheet: &mut Sheet, places: &[usize]) -> String {
    sheet.because_they_see(if places.len() == 2 { "both" } else { "all of those" }, places.iter().copied())
}

/// Names and highlights houses: "rows 1 and 2", or "row 1 and box 3".
fn house_list(sheet: &mut Sheet, houses: &[usize], role: Role) -> String {
    let names: Vec<_> = houses.iter().map(|&house| sheet.house(house, role)).collect();
    let plurals =
        [("row ", "rows"), ("column ", "columns"), ("box ", "boxes"), ("the box at ", "the boxes at")];
    let shortened = plurals.into_iter().filter(|_| names.len() > 1).find_map(|(one, several)| {
        let rests: Option<Vec<_>> = names.iter().map(|name| name.strip_prefix(one)).collect();
        Some(format!("{several} {}", series(rests?, "and")))
    });
    shortened.unwrap_or_else(|| series(&names, "and"))
}
