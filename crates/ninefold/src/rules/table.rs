//! `table`: the allowed digits of some cells, listed in full.

use super::{
    Family, Layout, Writer,
    words::{Wording, cell_list, digit_tuple, named_at},
};
use crate::{
    error::Result,
    grid::{Board, Cell, Digits},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

const MOST_ROWS_IN_WORDS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub placement: Placement,
    /// Each has one digit for each cell or offset.
    pub allowed: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Cells(Vec<Cell>),
    /// The file's `where`: row and column offsets, which apply wherever all of them land on cells.
    Sliding(Vec<[i64; 2]>),
}

impl Placement {
    fn width(&self) -> usize {
        match self {
            Self::Cells(cells) => cells.len(),
            Self::Sliding(offsets) => offsets.len(),
        }
    }
}

impl Table {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let placement = match fields.one_of(&["cells", "where"])? {
            "cells" => Placement::Cells(fields.cells()?),
            _ => Placement::Sliding(fields.required("where", |list| {
                reading::list(list, 1, |offset| reading::tuple(offset, reading::integer))
            })?),
        };
        let allowed = fields.on_board("allowed", |list, board| {
            reading::list(list, 0, |row| {
                reading::exactly(row, placement.width(), |digit| reading::digit(digit, board))
            })
        })?;
        Ok(Self { placement, allowed })
    }
}

/// The cells under the offsets when the first of them lands on `anchor`.
fn land(offsets: &[[i64; 2]], anchor: Cell, board: &Board) -> Option<Vec<Cell>> {
    let [top, left] = offsets[0];
    let cell = |&[down, right]: &[i64; 2]| {
        board.step(anchor, ((down - top).try_into().ok()?, (right - left).try_into().ok()?))
    };
    offsets.iter().map(cell).collect()
}

impl Family for Table {
    fn write(&self, out: &mut Writer) {
        out.put("type", "table").put("allowed", self.allowed.as_slice());
        match &self.placement {
            Placement::Cells(cells) => out.sequence("cells", cells),
            Placement::Sliding(offsets) => out.put("where", offsets.as_slice()),
        };
    }

    fn lower(&self, layout: &Layout, model: &mut Builder) {
        let rows = self.allowed.iter().map(|row| row.iter().map(|&digit| Digits::only(digit)));
        let rows = model.rows(self.placement.width(), rows);
        match &self.placement {
            Placement::Cells(cells) => model.table(cells, &rows),
            Placement::Sliding(offsets) => {
                let places = layout.board.cells().filter_map(|anchor| land(offsets, anchor, layout.board));
                places.for_each(|cells| model.table(&cells, &rows));
            }
        }
    }

    fn name(&self) -> String {
        match &self.placement {
            Placement::Cells(cells) => named_at("table", cells),
            Placement::Sliding(_) => "the pattern table".into(),
        }
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let subject = match &self.placement {
            Placement::Cells(cells) => format!("The digits of {}", cell_list(cells)),
            Placement::Sliding(offsets) => {
                let offsets = series(offsets.iter().map(|[down, right]| format!("({down}, {right})")), "and");
                format!("Wherever the row and column offsets {offsets} all land on cells, the digits")
            }
        };
        let choices = match self.allowed.len() {
            1..=MOST_ROWS_IN_WORDS => series(self.allowed.iter().map(|row| digit_tuple(row)), "or"),
            count => format!("one of the {count} combinations that the puzzle lists"),
        };
        Some(Wording::new("Custom", format!("{subject} are {choices}.")))
    }
}
