//! The clues of a chaos construction as ISS text.

use super::names::{label, name};
use crate::{
    formats::patterns,
    grid::{Board, Cell},
    rules::{
        DivisionClue, Measure,
        general::{ALL_DIFFERENT, SAME_VALUES},
    },
};

/// ISS has borders, links, and sight that a cell's own digit counts.
pub(super) fn clue(clue: &DivisionClue, board: &Board) -> Option<String> {
    let labels = |cells: &[Cell]| {
        cells.iter().map(|&cell| Some(format!("~{}", label(cell, board)?))).collect::<Option<String>>()
    };
    match clue.measure {
        _ if !clue.is_of_regions || clue.value.is_some() => None,
        Measure::Differ => Some(format!(".{}{}", ALL_DIFFERENT.iss[0], labels(&clue.cells)?)),
        Measure::Same => {
            Some(format!(".{}~{}{}", SAME_VALUES.iss[0], clue.cells.len(), labels(&clue.cells)?))
        }
        Measure::Sight => Some(clue.cells.iter().map(|&cell| arrow(clue, cell, board)).collect()),
        Measure::Count | Measure::SumOfOthers => None,
    }
}

/// Without arms, an arrow looks all four ways.
fn arrow(clue: &DivisionClue, cell: Cell, board: &Board) -> String {
    let arm = |step| {
        patterns::ray(board, cell, step)
            .iter()
            .map(|&cell| format!("~CC{}", board.position(cell) + 1))
            .collect()
    };
    let arms: Vec<String> = clue.ways.iter().map(|way| arm(way.step())).collect();
    format!(".ChaosArrow~{}~{}{}", name(cell), u8::from(clue.leaves_itself_out), arms.join("~-"))
}
