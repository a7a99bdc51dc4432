//! Where cells lie, and the borders of sets of them. A cell is 1 wide, and the board's corner is the origin.

use std::collections::BTreeSet;

use crate::{
    grid::Cell,
    render::scene::{Path, Point, point},
};

pub(crate) fn centre(cell: Cell) -> Point {
    point(f32::from(cell.col()) - 0.5, f32::from(cell.row()) - 0.5)
}

pub(super) fn centres(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(centre).collect()
}

/// Rows down and columns right.
type Offset = (i32, i32);

/// The corners of each border, `inset` inside the cells, which lie to its right. Cells that share only a corner
/// have separate borders. The first border ends at the top-left corner of the first cell in reading order.
pub(super) fn borders(cells: &[Cell], inset: f32) -> Vec<Vec<Point>> {
    const EAST: Offset = (0, 1);
    let inside: BTreeSet<Offset> = cells.iter().map(|cell| (cell.row().into(), cell.col().into())).collect();
    let add = |a: Offset, b: Offset| (a.0 + b.0, a.1 + b.1);
    let vector = |(down, right): Offset| point(right as f32, down as f32);
    let (mut followed, mut borders) = (BTreeSet::new(), Vec::new());
    for &start in inside.iter().filter(|&&cell| !inside.contains(&add(cell, (-1, 0)))) {
        let (mut cell, mut way, mut corners) = (start, EAST, Vec::new());
        while way != EAST || followed.insert(cell) {
            let (ahead, left) = (add(cell, way), (-way.1, way.0));
            let (next_cell, next_way) = match (inside.contains(&ahead), inside.contains(&add(ahead, left))) {
                (false, _) => (cell, (way.1, -way.0)),
                (true, true) => (add(ahead, left), left),
                (true, false) => (ahead, way),
            };
            if next_way != way {
                let corner = vector(cell) + (vector(add(way, left)) - point(1.0, 1.0)) * 0.5;
                corners.push(corner + vector(add(way, next_way)).right() * inset);
            }
            (cell, way) = (next_cell, next_way);
        }
        if !corners.is_empty() {
            borders.push(corners);
        }
    }
    borders
}

/// All the borders as one path, which fills the cells.
pub(crate) fn outline(cells: &[Cell], inset: f32) -> Path {
    borders(cells, inset)
        .into_iter()
        .fold(Path::default(), |path, corners| path.and_through(corners).closed())
}

/// Whether the cells lie in several pieces.
pub(super) fn is_scattered(cells: &[Cell]) -> bool {
    let is_clockwise = |corners: &&Vec<Point>| {
        let next = corners.iter().cycle().skip(1);
        corners.iter().zip(next).map(|(a, b)| a.x * b.y - b.x * a.y).sum::<f32>() > 0.0
    };
    borders(cells, 0.0).iter().filter(is_clockwise).count() > 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::shape::rectangle;

    #[test]
    fn a_ring_has_two_borders_and_one_piece() {
        let mut ring = rectangle(Cell::new(1, 1), 3, 3);
        ring.remove(4);
        let borders = borders(&ring, 0.25);
        assert_eq!(borders[0], [point(2.75, 0.25), point(2.75, 2.75), point(0.25, 2.75), point(0.25, 0.25)]);
        assert!(borders[1].contains(&point(0.75, 0.75)) && borders.len() == 2);
        assert!(!is_scattered(&ring));
        assert!(is_scattered(&[Cell::new(1, 1), Cell::new(2, 2)]));
    }
}
