//! The `area` that confines a `neighbours` or `negative` rule.

use serde_json::Value;

use super::{Rule, shape, words::cell_list};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell},
    json::{reading, reading::Fields},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    /// The grid with this origin.
    Grid(Cell),
    Cells(Vec<Cell>),
}

impl Area {
    pub(super) fn read(fields: &mut Fields) -> Result<Option<Self>> {
        let board = fields.board;
        fields.optional("area", |value| match value {
            Value::Array(_) => reading::cells(value, board).map(Self::Cells),
            _ => reading::cell(value, board).map(Self::Grid),
        })
    }

    pub(super) fn check_among(&self, rules: &[Rule]) -> Result<()> {
        let Self::Grid(origin) = *self else { return Ok(()) };
        if rules.iter().filter_map(Rule::house_grid).any(|grid| grid.origin == origin) {
            return Ok(());
        }
        Err(Error::invalid(format!("{origin} is not the origin of a grid or box_grid rule"))
            .with_fix("name a grid's top-left cell, or give a list of cells")
            .under("area"))
    }

    pub fn cells(&self, digits: u8) -> Vec<Cell> {
        match self {
            Self::Grid(origin) => shape::rectangle(*origin, digits, digits),
            Self::Cells(cells) => cells.clone(),
        }
    }

    /// The clause that confines a sentence to the area, or nothing.
    pub(super) fn clause(area: Option<&Self>) -> String {
        match area {
            None => String::new(),
            Some(Self::Grid(origin)) => format!(", within the grid at {origin}"),
            Some(Self::Cells(cells)) => format!(", among {}", cell_list(&shape::sorted(cells))),
        }
    }

    /// A test of whether some cells all lie in the area. With no area, any do.
    pub(super) fn holds(area: Option<&Self>, board: &Board) -> impl Fn(&[Cell]) -> bool {
        let mut inside = vec![area.is_none(); board.positions()];
        for cell in area.iter().flat_map(|area| area.cells(board.digits())) {
            inside[board.position(cell)] = true;
        }
        move |cells| cells.iter().all(|&cell| inside[board.position(cell)])
    }
}
