//! Rules on one cell, a 2×2 block or another small group.

use super::{Checker, geometry::placements, pairs::is_ratio, words::list};
use crate::{
    grid::Cell,
    rules::{CellClue, CellKind, Corner, CornerKind, Mathrax, Placement, Table, Vudoku},
};

pub(super) fn cell_holds(kind: &CellKind, digit: u64) -> bool {
    match kind {
        CellKind::Odd => digit % 2 == 1,
        CellKind::Even => digit.is_multiple_of(2),
        CellKind::Low(split) => digit <= *split,
        CellKind::High(split) => digit > *split,
        CellKind::Set(values) => values.contains(&(digit as u8)),
        CellKind::Exclude(values) => !values.contains(&(digit as u8)),
    }
}

/// What the digit is, to follow "be".
pub(super) fn cell_words(kind: &CellKind) -> String {
    match kind {
        CellKind::Odd => "odd".to_owned(),
        CellKind::Even => "even".to_owned(),
        CellKind::Low(split) => format!("{split} or less"),
        CellKind::High(split) => format!("more than {split}"),
        CellKind::Set(values) => list(values, "or"),
        CellKind::Exclude(values) => format!("other than {}", list(values, "and")),
    }
}

/// Whether odd and even make a chequerboard in a 2×2 block.
pub(super) fn is_battenburg(block: &[u64]) -> bool {
    block[0] % 2 == block[3] % 2 && block[1] % 2 == block[2] % 2 && block[0] % 2 != block[1] % 2
}

impl Checker<'_> {
    pub(super) fn cell_clue(&mut self, clue: &CellClue) {
        self.each_cell(&clue.cells, "a marked cell", &clue.kind);
    }

    fn each_cell(&mut self, cells: &[Cell], subject: &str, kind: &CellKind) {
        for &cell in cells {
            self.require(
                &[cell],
                || format!("{subject} must be {}", cell_words(kind)),
                |digit| cell_holds(kind, digit[0]),
            );
        }
    }

    pub(super) fn corner(&mut self, corner: &Corner) {
        const AROUND: &str = "each digit round this circle";
        let cells = &corner.cells;
        match corner.kind {
            CornerKind::Battenburg => self.require(
                cells,
                || "odd and even must alternate round a Battenburg mark".to_owned(),
                is_battenburg,
            ),
            CornerKind::Exclude(digit) => self.each_cell(cells, AROUND, &CellKind::Exclude(vec![digit])),
            CornerKind::Mathrax(Mathrax::Even) => self.each_cell(cells, AROUND, &CellKind::Even),
            CornerKind::Mathrax(Mathrax::Odd) => self.each_cell(cells, AROUND, &CellKind::Odd),
            CornerKind::Mathrax(Mathrax::Sum(value)) => {
                self.mathrax(cells, "sum", value, |low, high| low + high == value)
            }
            CornerKind::Mathrax(Mathrax::Difference(value)) => {
                self.mathrax(cells, "difference", value, |low, high| high - low == value)
            }
            CornerKind::Mathrax(Mathrax::Product(value)) => {
                self.mathrax(cells, "product", value, |low, high| low * high == value)
            }
            CornerKind::Mathrax(Mathrax::Quotient(value)) => {
                self.mathrax(cells, "quotient", value, |low, high| is_ratio(low, high, value));
            }
        }
    }

    fn mathrax(&mut self, block: &[Cell; 4], name: &str, value: u64, gives: impl Fn(u64, u64) -> bool) {
        for diagonal in [[block[0], block[3]], [block[1], block[2]]] {
            let demand = || format!("the digits across this circle must have the {name} {value}");
            self.require(&diagonal, demand, |pair| gives(pair[0].min(pair[1]), pair[0].max(pair[1])));
        }
    }

    pub(super) fn vudoku(&mut self, vudoku: &Vudoku) {
        let demand = || "the point of a V must be the sum or the difference of its tips".to_owned();
        self.require(&vudoku.cells, demand, |digits| {
            [digits[1] + digits[2], digits[1].abs_diff(digits[2])].contains(&digits[0])
        });
    }

    pub(super) fn table(&mut self, table: &Table) {
        let places = match &table.placement {
            Placement::Cells(cells) => vec![cells.clone()],
            Placement::Sliding(shape) => placements(&self.document.board, shape).collect(),
        };
        for cells in places {
            let filled = self.filled(&cells);
            if !table
                .allowed
                .iter()
                .any(|digits| filled.iter().all(|&(index, _, digit)| u64::from(digits[index]) == digit))
            {
                self.broken(&cells, "these cells must hold one of the listed combinations");
            }
        }
    }
}
