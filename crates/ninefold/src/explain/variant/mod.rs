//! Words for the steps that rest on variant rules.
//!
//! Most open with what a constraint demands as the grid stands (`shares`), and go on to what follows from that.

mod bounds;
mod cases;
mod copies;
mod counts;
mod demands;
mod grounds;
mod headcount;
mod houses;
mod labels;
mod letters;
mod misfit;
mod motifs;
mod outside;
mod pairs;
mod partners;
mod phrases;
mod sets;
mod statement;
mod sums;
mod tally;
#[cfg(test)]
mod tests;
mod totals;
mod veiled;

pub(super) use statement::clue_name;

use super::StepWriter;
use crate::logic::{
    Premise,
    reason::{Argument, Finding},
};

/// For each variant technique: its code, a tab, and a puzzle of ninefold's making whose solve uses it.
pub(super) const EXAMPLES: &str = include_str!("examples.tsv");

pub(super) fn argument(writer: &mut StepWriter, argument: &Argument) -> String {
    let text = match argument {
        Argument::OnConstraint { id, finding } => on_constraint(writer, *id, finding),
        Argument::Cornered { house, digit, constraints } => {
            pairs::cornered(writer, *house, *digit, constraints)
        }
        Argument::UsedUp { house, digits, cells, shares } => {
            houses::used_up(writer, *house, *digits, cells, shares)
        }
        Argument::Leftovers { overlap, digits, places } => {
            houses::leftovers(writer, overlap, *digits, places)
        }
        Argument::Barred { digits, constraints } => motifs::barred(writer, *digits, constraints),
        Argument::Magic { cells } => motifs::magic(writer, cells),
        Argument::Kinds(headcount) => headcount::headcount(writer, headcount),
        Argument::Letters(lettering) => letters::letters(writer, lettering),
        Argument::Totals(tally) => tally::tally(writer, tally),
        Argument::Veiled { id } => return veiled::veiled(writer, *id),
        Argument::Claimed { id, claim } => return veiled::claimed(writer, *id, claim),
        Argument::Chaos { piece, growth } => return veiled::chaos(writer, piece, *growth),
    };
    for premise in &writer.step.premises {
        if let Premise::Cell(cell) = *premise {
            writer.note_cells([cell]);
        }
    }
    statement::run_on(text)
}

fn on_constraint(writer: &mut StepWriter, number: usize, finding: &Finding) -> String {
    let subject = writer.topology.lookup(number);
    match finding {
        Finding::LastCell => statement::last_cell(writer, subject),
        Finding::Bounds { others_least } => bounds::bounds(writer, subject, *others_least),
        Finding::Rise { bounds, upward, may_stay } => {
            pairs::rise(writer, subject, bounds, (*upward, *may_stay))
        }
        Finding::Alternation { anchor, classes } => pairs::alternation(writer, subject, *anchor, *classes),
        Finding::NoPartner { other } => pairs::no_partner(writer, subject, *other),
        Finding::Squeeze => pairs::squeeze(writer, subject),
        Finding::Cycle { anchor, period, digits } => pairs::cycle(writer, subject, *anchor, *period, *digits),
        Finding::Echo { house, cells } => pairs::echo(writer, subject, *house, cells),
        Finding::Together { other } => outside::together(writer, subject, writer.topology.lookup(*other)),
        Finding::Unused(listed) => cases::unused(writer, subject, listed),
        Finding::Unplaced(listed) => cases::unplaced(writer, subject, listed),
        Finding::Narrowed => counts::narrowed(writer, subject),
        Finding::Repeats => counts::repeats(writer, subject),
        Finding::Required { digits, cells } => cases::required(writer, subject, *digits, cells),
        Finding::Clash { cases, failures } => cases::clash(writer, subject, cases, failures),
        Finding::Crowded { digits, cells } => counts::crowded(writer, subject, *digits, cells),
        Finding::Spread { digit, houses, census } => {
            copies::spread(writer, subject, *digit, houses, census.as_deref())
        }
        Finding::Supplied { digit, houses } => copies::supplied(writer, subject, *digit, houses),
        Finding::Census(census) => copies::unused(writer, subject, census),
    }
}
