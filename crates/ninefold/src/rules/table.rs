//! `table`: an extensional constraint, which lists the allowed tuples of some cells in full.

use super::{
    Appearance, AreaStyle, Descriptor, Family, Geometry, Gesture, Parameter, Rule, Writer,
    words::{Wording, cell_list, digit_tuple, named_at},
};
use crate::{
    error::Result,
    grid::{Board, Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

pub(crate) static TABLE: Descriptor = Descriptor {
    noun: "table",
    heading: "Custom",
    sentence: "The digits of {place} are {rows}.",
    gesture: Gesture::Sequence,
    look: Appearance::Area(AreaStyle::Pastel),
    parameters: &[Parameter::json("allowed", "[]")],
    ..Descriptor::of_type("table", |fields| Table::read(fields).map(Rule::Table))
};

pub(crate) static PATTERN_TABLE: Descriptor = Descriptor {
    noun: "pattern table",
    heading: "Custom",
    sentence: "Wherever the row and column offsets {place} all land on cells, the digits are {rows}.",
    parameters: &[Parameter::json("where", "[[0, 0], [0, 1]]"), Parameter::json("allowed", "[]")],
    form: Some("where"),
    ..Descriptor::of_type("table", |fields| Table::read(fields).map(Rule::Table))
};

pub(super) static KINDS: &[&Descriptor] = &[&TABLE, &PATTERN_TABLE];

/// A longer table is written without spaces inside its rows. Set by hand: it trades ease of reading for
/// length.
const MOST_SPACED_ROWS: usize = 24;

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
    fn descriptor(&self) -> &'static Descriptor {
        match self.placement {
            Placement::Cells(_) => &TABLE,
            Placement::Sliding(_) => &PATTERN_TABLE,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        match &self.placement {
            Placement::Cells(cells) => cells.clone(),
            Placement::Sliding(_) => Vec::new(),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.put("allowed", self.allowed.as_slice());
        match &self.placement {
            Placement::Cells(cells) => out.sequence("cells", cells),
            Placement::Sliding(offsets) => out.put("where", offsets.as_slice()),
        };
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let range = model.range();
        let rows = self.allowed.iter().map(|row| row.iter().map(|&digit| range.set_of([digit])));
        let rows = model.rows(self.placement.width(), rows);
        match &self.placement {
            Placement::Cells(cells) => model.table(cells, &rows),
            Placement::Sliding(offsets) => {
                let places =
                    geometry.board.cells().filter_map(|anchor| land(offsets, anchor, geometry.board));
                places.for_each(|cells| model.table(&cells, &rows));
            }
        }
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.cells())
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let place = match &self.placement {
            Placement::Cells(cells) => cell_list(cells),
            Placement::Sliding(offsets) => {
                series(offsets.iter().map(|[down, right]| format!("({down}, {right})")), "and")
            }
        };
        let rows = self.allowed.iter().map(|row| digit_tuple(row));
        let rows = match self.allowed.len() {
            0 => "one of the 0 combinations that the puzzle lists".into(),
            1..=MOST_SPACED_ROWS => series(rows, "or"),
            _ => series(rows.map(|row| row.replace(' ', "")), "or"),
        };
        Some(self.descriptor().wording(&[("place", &place), ("rows", &rows)]))
    }
}
