//! Where clues can lie: a list of all sites for fixed shapes such as dots, and random growth for lines and cages.

use super::Occupancy;
use crate::{
    generate::plan::Template,
    grid::{Board, Cell},
    random::Random,
    rules::{Footprint, Side},
};

type Offset = (i32, i32);

pub(super) const SIDE_STEPS: [Offset; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
/// Clockwise, so that side steps have the even places.
const KING_STEPS: [Offset; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
/// Each side with the direction of its diagonal clues. The four are rotations of each other, so they reach every
/// diagonal of a square.
const SIDES: [(Side, Offset); 4] =
    [(Side::Top, (1, 1)), (Side::Left, (-1, 1)), (Side::Bottom, (-1, -1)), (Side::Right, (1, -1))];

/// Every place in the template's area for a rigid shape. A free shape has none.
pub(crate) fn sites(template: &Template, board: &Board) -> Vec<Vec<Cell>> {
    let mut sites = Vec::new();
    for &cell in &template.area {
        let mut add = |steps: &[Offset]| {
            sites.extend(steps.iter().map(|&step| board.step(cell, step)).collect::<Option<Vec<_>>>())
        };
        match template.recipe.footprint {
            Footprint::Single => add(&[(0, 0)]),
            Footprint::Edge => [(0, 1), (1, 0)].into_iter().for_each(|step| add(&[(0, 0), step])),
            Footprint::Block => add(&[(0, 0), (0, 1), (1, 0), (1, 1)]),
            Footprint::Vee => {
                (0..4).for_each(|turn| add(&[(0, 0), SIDE_STEPS[turn], SIDE_STEPS[(turn + 1) % 4]]))
            }
            Footprint::Ray | Footprint::Stub | Footprint::Diagonal => {
                sites.extend(rays_from(cell, template, board))
            }
            Footprint::Piece | Footprint::Blob | Footprint::Twins | Footprint::Path => {}
        }
    }
    sites.retain(|site: &Vec<Cell>| site.iter().all(|&cell| template.covers(cell)));
    sites
}

fn rays_from(first: Cell, template: &Template, board: &Board) -> Vec<Vec<Cell>> {
    let (shape, digits) = (template.recipe.footprint, usize::from(board.digits()));
    // A sandwich reads the same from both ends.
    let sides = &SIDES[..if template.recipe.is_reversible { 2 } else { 4 }];
    let ray = |&(side, diagonal): &(Side, Offset)| {
        let step = if shape == Footprint::Diagonal { diagonal } else { side.inward() };
        let length = if shape == Footprint::Stub { 3 } else { digits };
        let cells: Vec<Cell> =
            std::iter::successors(Some(first), |&cell| board.step(cell, step)).take(length).collect();
        let is_whole = cells.len() == length || shape == Footprint::Diagonal && cells.len() >= 2;
        (is_whole && is_open(first, side, board)).then_some(cells)
    };
    sides.iter().filter_map(ray).collect()
}

fn is_open(cell: Cell, side: Side, board: &Board) -> bool {
    let (down, right) = side.inward();
    board.step(cell, (-down, -right)).is_none()
}

/// The side from which a clue outside the board would look along these cells.
pub(super) fn side_of(cells: &[Cell], board: &Board) -> Option<Side> {
    let step = cells[0].step_to(*cells.get(1)?);
    let faces = |side: Side| side.inward().0 * step.0 + side.inward().1 * step.1 > 0;
    SIDES.into_iter().map(|(side, _)| side).find(|&side| faces(side) && is_open(cells[0], side, board))
}

/// A random free shape from `start`, clear of what is there.
pub(crate) fn sketch(
    template: &Template,
    start: Cell,
    board: &Board,
    occupancy: &Occupancy,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    let size = template.size.least + random.below(template.size.most - template.size.least + 1);
    let shape = template.recipe.footprint;
    let is_free = |cell| template.covers(cell) && occupancy.is_free(cell, shape);
    if !is_free(start) {
        return None;
    }
    if shape == Footprint::Path {
        let mut path = path(start, size, board, is_free, random)?;
        if random.below(2) == 0 {
            path.reverse();
        }
        return Some(path);
    }
    let mut cells = blob(start, size, board, |cell, _| is_free(cell), random);
    if shape == Footprint::Twins {
        let shift = start.step_to(*random.pick(&template.area)?);
        let copy = cells
            .iter()
            .map(|&cell| board.step(cell, shift).filter(|&to| is_free(to) && !cells.contains(&to)));
        cells.extend(copy.collect::<Option<Vec<_>>>()?);
    }
    (cells.len() >= size * if shape == Footprint::Twins { 2 } else { 1 }).then_some(cells)
}

/// A self-avoiding random walk that favours straight steps and never runs beside itself. Its weights are set by
/// hand.
fn path(
    start: Cell,
    length: usize,
    board: &Board,
    is_free: impl Fn(Cell) -> bool,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    let mut cells = vec![start];
    let mut heading = None;
    while let [before @ .., last] = &cells[..]
        && cells.len() < length
    {
        let is_clear = |cell: Cell| {
            is_free(cell)
                && before
                    .iter()
                    .map(|other| other.step_to(cell))
                    .all(|(down, right)| down.abs() + right.abs() > 1)
        };
        let option = |direction: usize| {
            let cell = board.step(*last, KING_STEPS[direction]).filter(|&cell| is_clear(cell))?;
            let turn = heading
                .map(|heading: usize| heading.abs_diff(direction).min(8 - heading.abs_diff(direction)));
            let weight = match (turn, direction.is_multiple_of(2)) {
                (None, true) => 2,
                (None, false) => 1,
                (Some(0), _) => 14,
                (Some(1), _) => 2,
                (Some(2), true) => 4,
                (Some(2), false) => 1,
                (Some(_), _) => 0,
            };
            Some(((cell, direction), weight))
        };
        let (cell, direction) = random.weighted(&(0..8).filter_map(option).collect::<Vec<_>>())?;
        heading = Some(direction);
        cells.push(cell);
    }
    Some(cells)
}

/// Up to `size` joined cells. `may_join` is asked about a cell and the cells so far.
pub(super) fn blob(
    start: Cell,
    size: usize,
    board: &Board,
    may_join: impl Fn(Cell, &[Cell]) -> bool,
    random: &mut Random,
) -> Vec<Cell> {
    let mut cells = vec![start];
    while cells.len() < size {
        // A cell is listed once for each side that it shares, which favours compact shapes.
        let beside = cells.iter().flat_map(|&cell| neighbours(cell, board));
        let options: Vec<Cell> =
            beside.filter(|&cell| !cells.contains(&cell) && may_join(cell, &cells)).collect();
        match random.pick(&options) {
            Some(&cell) => cells.push(cell),
            None => break,
        }
    }
    cells
}

pub(super) fn neighbours(cell: Cell, board: &Board) -> impl Iterator<Item = Cell> + '_ {
    SIDE_STEPS.into_iter().filter_map(move |step| board.step(cell, step))
}
