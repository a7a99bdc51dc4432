//! Words for the rules that read hidden values: shadings, loops, doublers and regions still to be found.

use super::statement::quoted_rule;
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised},
    },
    grid::Digits,
    logic::reason::Growth,
    model::Primitive,
    rules::Rule,
};

/// The most variables whose values a sentence spells out. By hand, for readability.
const MOST_SPELLED: usize = 6;

pub(super) fn veiled(writer: &mut StepWriter, id: usize) -> String {
    let (state, constraint) = (writer.state, &writer.topology.veiled[id]);
    let (name, conclusion) = (writer.rule(constraint.rule), writer.conclusion());
    let is_yin_yang = matches!(writer.document.rules[constraint.rule], Rule::YinYang(_));
    if let Primitive::Connected { digits, .. } = constraint.primitive {
        let whole = if is_yin_yang { "Each colour".to_owned() } else { capitalised(name) };
        let is_cut_off = writer.step.eliminations.iter().all(|lost| digits.contains(lost.digit));
        let why = if is_cut_off { "some cells are out of its reach" } else { "it has only one way through" };
        return format!("{whole} must stay in one piece, and {why}. So {conclusion}.");
    }
    writer.mark(constraint.cells.iter().copied(), Digits(u32::MAX), Role::Pattern);
    // One rule may list many circles, of which this constraint is one.
    let rule = &writer.document.rules[constraint.rule];
    let read = Vec::from_iter(constraint.cells.iter().filter(|&&cell| !writer.topology.is_hidden(cell)));
    let own_name = match (rule, &read[..]) {
        (Rule::DivisionClue(_), &[&cell]) => {
            format!("the {} at {}", rule.descriptor().noun, writer.cell(cell))
        }
        _ => name.clone(),
    };
    let demand = match constraint.cells.len() {
        4 if is_yin_yang => {
            "A 2×2 block has both colours, and is no chequerboard, which would cut one colour in two."
                .to_owned()
        }
        _ if is_yin_yang => {
            "Round the rim of the grid the colour changes at most twice, or one would be cut in two."
                .to_owned()
        }
        _ => quoted_rule(writer, constraint.rule).replacen(&name, &own_name, 1),
    };
    let is_target = |cell: usize| writer.step.eliminations.iter().any(|lost| lost.cell == cell);
    let others =
        constraint.cells.iter().copied().filter(|&cell| !is_target(cell) && state.options(cell).len() == 1);
    let known: Vec<_> = others.collect();
    match writer.values(&known).filter(|_| known.len() <= MOST_SPELLED) {
        Some(known) => format!("{demand} Here {known}, so {conclusion}."),
        None => format!("{demand} With what is known, {conclusion}."),
    }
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
