//! Penpa+ numbers the points of its sheet, which has a margin of two cells: first the cells' centres in reading order,
//! then a corner of each, two of its edges, its four quarters and its four sides.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    error::{Error, Result},
    formats::{import::drawing::Point, link::errors::damaged},
    grid::Digits,
};

const MARGIN: usize = 2;
/// The side of the largest sheet, which leaves room for clues around the largest board.
const MAX_SIDE: usize = 64;
/// The points of each sort that a cell has, as steps down and across from its centre.
const SORTS: [&[Point]; 6] = [
    &[[0.0, 0.0]],
    &[[0.5, 0.5]],
    &[[0.5, 0.0]],
    &[[0.0, 0.5]],
    &[[-0.25, -0.25], [-0.25, 0.25], [0.25, -0.25], [0.25, 0.25]],
    &[[-0.3, 0.0], [0.0, 0.3], [0.0, -0.3], [0.3, 0.0]],
];

/// The board is the least rectangle around the cells.
pub(super) struct Sheet {
    /// The rows and columns of the sheet, with its margin.
    whole: [usize; 2],
    origin: [usize; 2],
    pub size: [usize; 2],
    /// Rows and columns of the board, from 0.
    pub cells: BTreeSet<[usize; 2]>,
}

impl Sheet {
    /// `steps` leads from the number of each cell to that of the next.
    pub fn read(header: &[&str], steps: &Value) -> Result<Self> {
        if !["square", "sudoku", "kakuro"].contains(&header[0]) {
            return Err(Error::unsupported("this Penpa+ puzzle is not on a grid of squares"));
        }
        if header.get(4..7).is_some_and(|turns| turns != ["0", "1", "1"]) {
            return Err(Error::unsupported("this Penpa+ puzzle is turned or mirrored")
                .with_fix("turn it back in Penpa+"));
        }
        let side =
            |at: usize| header.get(at)?.parse::<usize>().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let (rows, cols) = side(2)
            .zip(side(1))
            .ok_or_else(|| damaged(format_args!("its size is not from 1 to {MAX_SIDE}")))?;
        let whole = [rows, cols].map(|side| side + 2 * MARGIN);
        let mut number = 0_i64;
        let place = |step: &Value| {
            number = number.checked_add(step.as_i64()?)?;
            usize::try_from(number)
                .ok()
                .filter(|&at| at < whole[0] * whole[1])
                .map(|at| [at / whole[1], at % whole[1]])
        };
        let places: Option<Vec<[usize; 2]>> =
            steps.as_array().and_then(|steps| steps.iter().map(place).collect());
        let places =
            places.filter(|places| !places.is_empty()).ok_or_else(|| damaged("it lists no cells"))?;
        let along = |axis: usize| places.iter().map(move |place| place[axis]);
        let origin = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1 - origin[axis]);
        if size.iter().any(|&side| side > Digits::MAX.into()) {
            return Err(Error::unsupported(format!("this board is over {} cells a side", Digits::MAX)));
        }
        let cells = places.iter().map(|place| [place[0] - origin[0], place[1] - origin[1]]).collect();
        Ok(Self { whole, origin, size, cells })
    }

    pub fn has_holes(&self) -> bool {
        self.cells.len() < self.size[0] * self.size[1]
    }

    /// The point with this number, on the board or off it.
    pub fn point(&self, number: &str) -> Option<Point> {
        let mut number: usize = number.trim_end_matches('E').parse().ok()?;
        for steps in SORTS {
            let count = steps.len() * self.whole[0] * self.whole[1];
            if number < count {
                let (cell, step) = (number / steps.len(), steps[number % steps.len()]);
                let place = [cell / self.whole[1], cell % self.whole[1]];
                return Some(
                    [0, 1].map(|axis| place[axis] as f64 - self.origin[axis] as f64 + 0.5 + step[axis]),
                );
            }
            number -= count;
        }
        None
    }

    pub fn points(&self, numbers: &Value) -> Vec<Point> {
        numbers
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|number| self.point(&number.to_string()))
            .collect()
    }

    pub fn cell_at(&self, point: Point) -> Option<[usize; 2]> {
        Some(point.map(|at| at as usize))
            .filter(|cell| point.iter().all(|&at| at > 0.0) && self.cells.contains(cell))
    }

    /// The cell whose centre has this number.
    pub fn cell(&self, number: &str) -> Option<[usize; 2]> {
        self.point(number)
            .filter(|point| point.iter().all(|at| at.fract() == 0.5))
            .and_then(|point| self.cell_at(point))
    }
}
