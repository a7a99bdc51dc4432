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
        let mut path = template.symmetries.joined(path(start, size, board, is_free, random)?, board);
        if random.below(2) == 0 {
            path.reverse();
        }
        return template.size.contains(path.len()).then_some(path);
    }
    let mut cells = blob(start, size, board, |cell, _| is_free(cell), random);
    if shape == Footprint::Blob {
        cells = template.symmetries.merged(cells, board);
        return (size..=template.size.most).contains(&cells.len()).then_some(cells);
    }
    let shift = start.step_to(*random.pick(&template.area)?);
    let copy =
        cells.iter().map(|&cell| board.step(cell, shift).filter(|&to| is_free(to) && !cells.contains(&to)));
    cells.extend(copy.collect::<Option<Vec<_>>>()?);
    (cells.len() >= 2 * size).then_some(cells)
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
    while cells.len() < length {
        cells.push(next_on_path(&cells, board, &is_free, random)?);
    }
    Some(cells)
}

fn next_on_path(
    cells: &[Cell],
    board: &Board,
    is_free: impl Fn(Cell) -> bool,
    random: &mut Random,
) -> Option<Cell> {
    let (&last, before) = cells.split_last()?;
    let heading = before.last().map(|before| before.step_to(last));
    let is_clear = |cell: Cell| {
        before.iter().map(|other| other.step_to(cell)).all(|(down, right)| down.abs() + right.abs() > 1)
            && is_free(cell)
    };
    let options = KING_STEPS.map(|step| {
        let weight = match (heading.map(|heading| turn(heading, step)), SIDE_STEPS.contains(&step)) {
            (None, true) | (Some(1), _) => 2,
            (None | Some(2), false) => 1,
            (Some(0), _) => 14,
            (Some(2), true) => 6,
            (Some(_), _) => 0,
        };
        let cell = board.step(last, step).filter(|&cell| weight > 0 && is_clear(cell));
        cell.map_or((last, 0), |cell| (cell, weight))
    });
    random.weighted(&options)
}

/// The angle between two king's steps, in eighths of a circle.
fn turn(from: Offset, to: Offset) -> usize {
    let [from, to] = [from, to].map(|step| KING_STEPS.iter().position(|&known| known == step).unwrap_or(0));
    from.abs_diff(to).min(8 - from.abs_diff(to))
}

/// How far a path is from straight. A square corner counts 1, and a slanted one 2, since it looks less planned.
pub(crate) fn bends(path: &[Cell]) -> usize {
    let bend = |cells: &[Cell]| match turn(cells[0].step_to(cells[1]), cells[1].step_to(cells[2])) {
        0 => 0,
        2 => 1,
        _ => 2,
    };
    path.windows(3).map(bend).sum()
}

/// A number for the form of a path, whichever way it is turned, mirrored or read.
pub(crate) fn form(path: &[Cell]) -> u64 {
    let heading = |pair: &[Cell]| KING_STEPS.iter().position(|&step| step == pair[0].step_to(pair[1]));
    let headings = Vec::from_iter(path.windows(2).filter_map(heading));
    let append = |code: u64, heading: usize| code.wrapping_mul(9).wrapping_add(1 + heading as u64 % 8);
    let codes = [0, 2, 4, 6].into_iter().flat_map(|turn| [1, 7].map(|sense| (turn, sense))).flat_map(
        |(turn, sense)| {
            let moved = headings.iter().map(|heading| sense * heading + turn);
            [moved.clone().fold(0, append), moved.rev().fold(0, append)]
        },
    );
    codes.min().unwrap_or(0)
}

/// A path or a blob with one more cell.
pub(crate) fn grown(
    shape: &[Cell],
    footprint: Footprint,
    board: &Board,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    let mut cells = shape.to_vec();
    if footprint == Footprint::Blob {
        let beside = neighbours(*random.pick(shape)?, board).filter(|cell| !shape.contains(cell));
        cells.push(*random.pick(&beside.collect::<Vec<_>>())?);
    } else if random.below(2) == 0 {
        cells.push(next_on_path(shape, board, |_| true, random)?);
    } else {
        cells.reverse();
        cells.push(next_on_path(&cells, board, |_| true, random)?);
        cells.reverse();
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
