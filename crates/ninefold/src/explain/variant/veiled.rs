//! Words for the rules that read hidden values: shadings, loops, doublers and regions still to be found.

use super::statement::own_words;
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised},
    },
    grid::Digits,
    logic::{
        Constraint, Premise,
        reason::{Claim, Growth},
    },
    model::Primitive,
    rules::{Figure, General, Rule},
    words::series,
};

/// The most variables whose values a sentence spells out. By hand, for readability.
const MOST_SPELLED: usize = 6;

pub(super) fn veiled(writer: &mut StepWriter, id: usize) -> String {
    let (state, constraint) = (writer.state, &writer.topology.veiled[id]);
    let (name, conclusion) = (writer.part_of_rule(constraint), writer.conclusion());
    let rule = &writer.document.rules[constraint.rule];
    if let Primitive::Connected { digits, .. } = constraint.primitive {
        let whole =
            if matches!(rule, Rule::YinYang(_)) { "Each colour".to_owned() } else { capitalised(name) };
        let is_cut_off = writer.step.eliminations.iter().all(|lost| digits.contains(lost.digit));
        let why = if is_cut_off { "some cells are out of its reach" } else { "it has only one way through" };
        return format!("{whole} must stay in one piece, and {why}. So {conclusion}.");
    }
    writer.mark(constraint.cells.iter().copied(), Digits(u32::MAX), Role::Pattern);
    let (name, demand) = match local_demand(rule, constraint) {
        Some((name, demand)) => (name.to_owned(), (!writer.is_familiar(demand)).then(|| demand.to_owned())),
        None => {
            let demand = own_words(writer, constraint.rule).map(|words| format!("Look at {name}. {words}"));
            (name, demand)
        }
    };
    let tally = writer.step.premises.iter().find_map(|premise| match *premise {
        Premise::Rule(other) if other != constraint.rule => Some(other),
        _ => None,
    });
    let (name, demand) = match tally.map(|tally| writer.rule(tally)) {
        Some(tally) => (format!("{name} and {tally}"), demand.map(|it| format!("{it} Mind {tally} too."))),
        None => (name, demand),
    };
    let is_target = |cell: usize| writer.step.eliminations.iter().any(|lost| lost.cell == cell);
    let others =
        constraint.cells.iter().copied().filter(|&cell| !is_target(cell) && state.options(cell).len() == 1);
    let known: Vec<_> = others.collect();
    match (demand, writer.values(&known).filter(|_| known.len() <= MOST_SPELLED)) {
        (Some(demand), Some(known)) => format!("{demand} Here {known}, so {conclusion}."),
        (Some(demand), None) => format!("{demand} With what is known, {conclusion}."),
        (None, Some(known)) => format!("{known}, so by {name}, {conclusion}."),
        (None, None) => format!("By {name}, {conclusion}."),
    }
}

pub(super) fn claimed(writer: &mut StepWriter, id: usize, claim: &Claim) -> String {
    let (clue, tally) = (&writer.topology.veiled[id], &writer.topology.veiled[claim.tally]);
    writer.mark(clue.cells.iter().copied(), Digits(u32::MAX), Role::Pattern);
    let (clue, tally, conclusion) =
        (writer.part_of_rule(clue), writer.part_of_rule(tally), writer.conclusion());
    let states = claim.places.iter().map(|&place| writer.hidden_state(place, Digits::only(claim.value)));
    let Some((subjects, states)) = states.collect::<Option<(Vec<_>, Vec<_>)>>() else {
        return format!("By {clue} and {tally}, {conclusion}.");
    };
    let (clue, subjects) = (capitalised(clue), series(subjects, "or"));
    format!("{clue} can be met only if {subjects} is {}. So by {tally}, {conclusion}.", states[0])
}

/// What a rule on the whole board asks of a few cells: a name for that, and a sentence.
fn local_demand(rule: &Rule, constraint: &Constraint) -> Option<(&'static str, &'static str)> {
    Some(match rule {
        Rule::YinYang(_) if constraint.cells.len() == 4 => (
            "the 2×2 rule",
            "A 2×2 block has both colours, and is no chequerboard, which would cut one colour in two.",
        ),
        Rule::YinYang(_) => (
            "the rule of the rim",
            "Round the rim of the grid the colour changes at most twice, or one would be cut in two.",
        ),
        Rule::General(General::Connected(rule)) => match rule.figure {
            Figure::Loop => ("the loop", "Each cell on the loop has exactly two neighbours on it."),
            Figure::Path(_) => {
                ("the path", "Each cell on the path has two neighbours on it, and each end has one.")
            }
            Figure::Area => return None,
        },
        _ => return None,
    })
}

pub(super) fn chaos(writer: &mut StepWriter, piece: &[usize], growth: Growth) -> String {
    writer.note_cells(piece.iter().copied());
    let region = format!("the region of {}", writer.cell(piece[0]));
    let of = |cell| format!("that of {}", writer.cell(cell));
    let because = match growth {
        Growth::Whole if piece.len() == 1 => {
            "regions are numbered in the order of their first cells".to_owned()
        }
        Growth::Whole => format!("{} share a region", writer.all(piece.iter().copied())),
        Growth::NoRepeat => {
            format!("{} share a region, where no digit repeats", writer.all(piece.iter().copied()))
        }
        Growth::OnlyPlace(digit) => {
            format!("{region} is complete, and has one place for {}", writer.digit(digit))
        }
        Growth::Apart(cell) => format!("{region} is not {}", of(cell)),
        Growth::TooLarge(cell) => format!("{region} and {} would be too large together", of(cell)),
        Growth::Repeat(cell, digit) => {
            format!("{region} and {} each have a {}", of(cell), writer.digit(digit))
        }
        Growth::OnlyExit => {
            let cells = agree(piece.len(), "cell", "cells");
            format!("{region} has only {} {cells} so far, and one way to grow", piece.len())
        }
    };
    format!("{}, so {}.", capitalised(because), writer.conclusion())
}
