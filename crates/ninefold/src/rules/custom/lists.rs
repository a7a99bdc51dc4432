//! The `cells` of a `custom` rule: names for lists of cells.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    error::Result,
    expression::{Argument, check_list_name},
    grid::{Board, Cell},
    json::reading,
    rules::words::{cell_list, corners_of},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub name: String,
    /// Just one unless `is_nested`. Cells may repeat.
    pub lists: Vec<Vec<Cell>>,
    pub is_nested: bool,
}

impl Named {
    pub(super) fn read_all(value: &Value, board: &Board) -> Result<Vec<Self>> {
        let read_cells = |list| reading::list(list, 1, |cell| reading::cell(cell, board));
        let mut all = Vec::new();
        for (name, list) in reading::object(value)? {
            check_list_name(name)?;
            let is_nested = list[0].is_array();
            let lists = if is_nested {
                reading::list(list, 1, read_cells)
            } else {
                read_cells(list).map(|cells| vec![cells])
            };
            all.push(Self {
                name: name.clone(),
                lists: lists.map_err(|error| error.under(name))?,
                is_nested,
            });
        }
        Ok(all)
    }

    pub(super) fn write_all(all: &[Self]) -> Option<Value> {
        let entry = |named: &Self| {
            (named.name.clone(), if named.is_nested { json!(named.lists) } else { json!(named.lists[0]) })
        };
        (!all.is_empty()).then(|| all.iter().map(entry).collect())
    }

    pub(super) fn argument(&self) -> Argument {
        match self.is_nested {
            true => Argument::List(self.lists.iter().map(|cells| list_or_cell(cells)).collect()),
            false => list_or_cell(&self.lists[0]),
        }
    }

    /// Whether its lists are the whole board, or rows, columns and boxes that cover it.
    pub fn spans(&self, board: &Board) -> bool {
        let is_block =
            |cells: &Vec<Cell>| cells.len() >= board.digits().into() && corners_of(cells).is_some();
        self.lists.iter().all(is_block)
            && BTreeSet::from_iter(self.lists.concat()).len() == board.cells().count()
    }

    /// Its cells, with the inner lists in brackets.
    pub(super) fn words(&self) -> String {
        let bracketed = self.lists.iter().map(|cells| format!("({})", cell_list(cells)));
        if self.is_nested { bracketed.collect::<Vec<_>>().join(", ") } else { cell_list(&self.lists[0]) }
    }
}

/// A list of one cell is that cell.
pub(super) fn list_or_cell(cells: &[Cell]) -> Argument {
    if let [only] = *cells { Argument::Cell(only) } else { Argument::list(cells) }
}
