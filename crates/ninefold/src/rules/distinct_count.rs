//! `distinct_count`: how many different digits some cells hold.

use super::{
    Family, Layout, Side, Writer, shape,
    shape::Slant,
    words::{Wording, cell_list, named_at},
};
use crate::{
    error::Result,
    grid::Cell,
    json::reading::Fields,
    model::{Builder, Pattern},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DistinctCount {
    pub value: u64,
    /// Present on an outside clue.
    pub side: Option<Side>,
    pub cells: Vec<Cell>,
}

impl DistinctCount {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let value = fields.number("value")?;
        if fields.has("side") {
            let (side, cells) = shape::read_ray(fields, Slant::StraightOrDiagonal)?;
            return Ok(Self { value, side: Some(side), cells });
        }
        Ok(Self { value, side: fields.optional("side", Side::read)?, cells: fields.cells()? })
    }
}

impl Family for DistinctCount {
    fn write(&self, out: &mut Writer) {
        out.put("type", "distinct_count").put("value", self.value).ray_or_set(self.side, &self.cells);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        model.sequence(&self.cells, Pattern::Variety { count: self.value });
    }

    fn name(&self) -> String {
        match self.side {
            Some(side) => format!("the {} count clue {} {}", self.value, side.preposition(), self.cells[0]),
            None => named_at(format!("{}-digit group", self.value), &self.cells),
        }
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let (heading, cells) =
            (if self.side.is_some() { "Count Different" } else { "Distinct Count" }, cell_list(&self.cells));
        Some(Wording::new(heading, format!("The number of different digits in {cells} is {}.", self.value)))
    }
}
