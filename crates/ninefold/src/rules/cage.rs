//! `cage`: different digits, usually with their total.

use super::{
    Family, Layout, Writer,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::Cell,
    json::{reading, reading::Fields},
    model::Builder,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cage {
    pub cells: Vec<Cell>,
    pub sum: Option<u64>,
}

impl Cage {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { cells: fields.cells()?, sum: fields.optional("sum", reading::natural)? })
    }
}

impl Family for Cage {
    fn write(&self, out: &mut Writer) {
        out.put("type", "cage").optional("sum", self.sum).set(&self.cells);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        model.distinct(&self.cells);
        if let Some(sum) = self.sum {
            model.total(&self.cells, sum);
        }
    }

    fn name(&self) -> String {
        named_at(self.sum.map_or("cage".into(), |sum| format!("{sum} cage")), &self.cells)
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        Some(Wording::new(
            "Killer",
            "The digits in a cage are all different, and add up to its number if it has one.",
        ))
    }
}
