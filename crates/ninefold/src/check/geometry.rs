//! Houses, boxes, grid areas and neighbours, worked out apart from the lowering so that the two test each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    document::Document,
    grid::{Board, Cell},
    model::HouseKind,
    rules::{Area, HouseGrid, Reach, Rule},
};

pub(super) fn rectangle(corner: Cell, height: u8, width: u8) -> Vec<Cell> {
    let cols = corner.col()..corner.col() + u16::from(width);
    (corner.row()..corner.row() + u16::from(height))
        .flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)))
        .collect()
}

/// The rows, columns and boxes of a grid, each with its number among its kind and its cells in reading order.
pub(super) fn houses_of_grid(grid: &HouseGrid, digits: u8) -> Vec<(HouseKind, u8, Vec<Cell>)> {
    let mut houses = Vec::new();
    let shapes = [
        (HouseKind::Row, Some((1, digits))),
        (HouseKind::Column, Some((digits, 1))),
        (HouseKind::Box, grid.box_shape),
    ];
    for (kind, shape) in shapes {
        let Some((height, width)) = shape else { continue };
        let across = digits / width;
        for index in 0..digits {
            let (down, right) = (index / across * height, index % across * width);
            let corner = Cell::new(grid.origin.row() + u16::from(down), grid.origin.col() + u16::from(right));
            houses.push((kind, index + 1, rectangle(corner, height, width)));
        }
    }
    houses
}

/// The houses of this kind, once for each rule that states them, with their cells in reading order.
pub(super) fn houses(document: &Document, kind: HouseKind) -> Vec<Vec<Cell>> {
    let mut found = Vec::new();
    for rule in &document.rules {
        if let Some(grid) = rule.house_grid() {
            let stated = houses_of_grid(grid, document.board.digits()).into_iter();
            found.extend(stated.filter(|house| house.0 == kind).map(|(_, _, cells)| cells));
        } else if let Rule::House(house) = rule
            && house.kind == kind
        {
            found.push(BTreeSet::from_iter(&house.cells).into_iter().copied().collect());
        }
    }
    found
}

/// The cell so many rows down and columns right, if the board has it.
pub(super) fn moved(board: &Board, from: Cell, down: i128, right: i128) -> Option<Cell> {
    let row = u16::try_from(i128::from(from.row()) + down).ok()?;
    let col = u16::try_from(i128::from(from.col()) + right).ok()?;
    Some(Cell::new(row, col)).filter(|&cell| board.has(cell))
}

/// The cells that a shape of offsets covers, at each place where all of it is on the board.
pub(super) fn placements<'a>(
    board: &'a Board,
    shape: &'a [[i64; 2]],
) -> impl Iterator<Item = Vec<Cell>> + 'a {
    let from_first = |offset: &[i64; 2], axis: usize| i128::from(offset[axis]) - i128::from(shape[0][axis]);
    board.cells().filter_map(move |first| {
        shape.iter().map(|offset| moved(board, first, from_first(offset, 0), from_first(offset, 1))).collect()
    })
}

pub(super) const BLOCK: [[i64; 2]; 4] = [[0, 0], [0, 1], [1, 0], [1, 1]];

/// Every pair of cells that one of the steps joins. A step leads onward in reading order.
pub(super) fn pairs(board: &Board, steps: &[[i64; 2]]) -> Vec<Vec<Cell>> {
    steps.iter().flat_map(|&step| placements(board, &[[0, 0], step]).collect::<Vec<_>>()).collect()
}

pub(super) const SIDE_STEPS: [[i64; 2]; 2] = [[0, 1], [1, 0]];

/// The steps of a move that lead onward in reading order, as the format orders them.
pub(super) fn steps(reach: Reach) -> &'static [[i64; 2]] {
    match reach {
        Reach::Orthogonal => &SIDE_STEPS,
        Reach::Diagonal => &[[1, 1], [1, -1]],
        Reach::King => &[[0, 1], [1, 0], [1, 1], [1, -1]],
        Reach::Knight => &[[1, 2], [2, 1], [1, -2], [2, -1]],
    }
}

/// Sets of cells, such as the boxes, as a map from each cell to the sets that hold it.
pub(super) struct Sets(BTreeMap<Cell, BTreeSet<usize>>);

impl Sets {
    fn new(sets: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let mut holders: BTreeMap<Cell, BTreeSet<usize>> = BTreeMap::new();
        for (number, set) in sets.into_iter().enumerate() {
            for cell in set {
                holders.entry(cell).or_default().insert(number);
            }
        }
        Self(holders)
    }

    pub fn boxes(document: &Document) -> Self {
        Self::new(houses(document, HouseKind::Box))
    }

    pub fn regions(document: &Document) -> Self {
        Self::new(document.rules.iter().filter_map(|rule| {
            if let Rule::Region(region) = rule { Some(region.cells.clone()) } else { None }
        }))
    }

    /// The squares of the grids, or the whole board if there is no grid.
    pub fn grid_areas(document: &Document) -> Self {
        let side = document.board.digits();
        let square = |rule: &Rule| rule.house_grid().map(|grid| rectangle(grid.origin, side, side));
        let squares = Self::new(document.rules.iter().filter_map(square));
        if squares.0.is_empty() { Self::area(&document.board, None) } else { squares }
    }

    /// The one set that is a rule's area, by default the whole board.
    pub fn area(board: &Board, area: Option<&Area>) -> Self {
        Self::new([match area {
            None => board.cells().collect(),
            Some(Area::Grid(origin)) => rectangle(*origin, board.digits(), board.digits()),
            Some(Area::Cells(cells)) => cells.clone(),
        }])
    }

    pub fn one_holds_all(&self, cells: &[Cell]) -> bool {
        let holds_all = |number| {
            cells.iter().all(|cell| self.0.get(cell).is_some_and(|holders| holders.contains(number)))
        };
        self.0.get(&cells[0]).is_some_and(|holders| holders.iter().any(holds_all))
    }

    pub fn are_the_same_at(&self, first: Cell, second: Cell) -> bool {
        self.0.get(&first) == self.0.get(&second)
    }
}
