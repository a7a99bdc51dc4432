//! Reads a clue off a solution.

use super::placement::side_of;
use crate::{
    generate::plan::Template,
    grid::{Board, Cell},
    random::Random,
    rules::{Area, Negative, Rule, Site, shape::sorted},
};

/// The template's rule on these cells, if the solution allows one there. A rule that is
/// [its shape alone](crate::rules::Recipe::is_shape_alone) comes back whether it is true or not.
pub(crate) fn rule_on(
    template: &Template,
    cells: &[Cell],
    board: &Board,
    solution: &[u8],
    random: &mut Random,
) -> Option<Rule> {
    let Some(prototype) = &template.prototype else {
        return template.setting.restated(read_off(template, cells, board, solution, random)?).ok();
    };
    prototype.on(cells, &template.setting).ok()
}

/// The same for a kind with a recipe of its own, as it would stand in a puzzle of digits alone.
pub(crate) fn read_off(
    template: &Template,
    cells: &[Cell],
    board: &Board,
    solution: &[u8],
    random: &mut Random,
) -> Option<Rule> {
    let recipe = template.recipe;
    // A clue that reads the same from both ends is written above or to the left.
    let turned = (recipe.is_reversible && cells.first() > cells.last()).then(|| sorted(cells));
    let cells = turned.as_deref().unwrap_or(cells);
    let side = side_of(cells, board).filter(|_| recipe.footprint.is_outside());
    let cells = if recipe.is_shape_alone || side.is_some() { cells.to_vec() } else { sorted(cells) };
    let digits =
        cells.iter().map(|&cell| board.range().digit(solution[board.position(cell)]).into()).collect();
    recipe.read_off?(Site { cells, digits, range: board.range(), side, value: template.value, random })
}

/// The negative rule that goes with showing all of a template's clues.
pub(crate) fn negative_of(template: &Template, board: &Board) -> Option<Rule> {
    let is_whole = template.area.len() == board.cells().count();
    Negative::of_edges(template.kind, template.value, (!is_whole).then(|| Area::Cells(template.area.clone())))
}
