//! A cheap upper bound on what a rule lowers to, so that reading can refuse a monstrous puzzle unbuilt.
//!
//! The unit is one entry: a cell of a constraint or a set of digits in a table, about four bytes.

use super::{CountKind, Line, OutsideKind, Placement, Rule};
use crate::grid::{Board, Cell, DigitRange};

/// What a constraint weighs before its cells are counted.
const CONSTRAINT: u64 = 16;

impl Rule {
    pub fn model_size(&self, board: &Board) -> u64 {
        let (digits, positions) = (u64::from(board.digits()), board.positions() as u64);
        let length = |cells: &[Cell]| cells.len() as u64;
        let one = |cells: &[Cell]| CONSTRAINT + length(cells);
        let each = |lists: &[Vec<Cell>]| lists.iter().map(|cells| one(cells)).sum::<u64>();
        match self {
            Self::Grid(_) => 3 * digits * (CONSTRAINT + digits),
            Self::House(rule) => one(&rule.cells),
            Self::Region(rule) => one(&rule.cells),
            Self::Chaos(_) => 4 * digits * digits * (CONSTRAINT + digits),
            Self::YinYang(_) => 4 * positions * CONSTRAINT,
            Self::DivisionClue(rule) => rule.model_size(digits),
            Self::Custom(rule) => rule.formula.model_size(),
            Self::Values(_) | Self::Fog(_) => 0,
            Self::Restated(rule) => rule.formula.model_size(),
            Self::Cage(rule) => 5 * one(&rule.cells),
            Self::Line(rule) => length(&rule.cells) * line_size_per_cell(rule, board.range()),
            Self::Arrow(rule) => 4 * each(&rule.shafts),
            Self::Edge(_) | Self::Corner(_) => 4 * CONSTRAINT,
            Self::Sum(rule) => 4 * one(&rule.cells),
            Self::Outside(rule) if matches!(rule.kind, OutsideKind::FirstSeen { .. }) => {
                one(&rule.cells).pow(2)
            }
            Self::Outside(rule) => {
                2 * one(&rule.cells) + length(&rule.cells) * rule.states(board.range()) * digits
            }
            Self::Neighbours(_) | Self::GlobalEntropy(_) | Self::Negative(_) => 4 * positions * CONSTRAINT,
            Self::Relation(rule) => rule.pairs.len() as u64 * CONSTRAINT,
            Self::Cell(rule) => length(&rule.cells) * CONSTRAINT,
            Self::Contains(rule) => digits * one(&rule.cells),
            Self::Appears(rule) => digits * length(&rule.cells) * one(&rule.cells),
            Self::Clones(rule) => each(&rule.regions) * CONSTRAINT,
            Self::Isomorphic(rule) => each(&rule.regions),
            Self::Count(rule) => match &rule.kind {
                CountKind::Listed(counts) => counts.len() as u64 * one(&rule.cells),
                CountKind::Each(_) | CountKind::Circles => digits * one(&rule.cells),
            },
            Self::DistinctCount(rule) => one(&rule.cells),
            Self::EqualSum(rule) => 8 * each(&rule.segments),
            Self::Named(rule) => rule.model_size(board),
            Self::General(rule) => rule.model_size(board),
            Self::Vudoku(_) => CONSTRAINT + 3 * digits * digits,
            // The placements share their rows, but a solver walks the rows once for each.
            Self::Table(rule) => {
                let size = |width: usize| CONSTRAINT + width as u64 * (rule.allowed.len() as u64 + 1);
                match &rule.placement {
                    Placement::Cells(cells) => size(cells.len()),
                    Placement::Sliding(offsets) => positions * size(offsets.len()),
                }
            }
        }
    }
}

fn line_size_per_cell(line: &Line, range: DigitRange) -> u64 {
    let (row, digits) = (line.kind.row(), u64::from(range.count()));
    CONSTRAINT * (row.constraints_per_cell)(line, range) + u64::from(row.has_table_of_ends) * digits * digits
}
