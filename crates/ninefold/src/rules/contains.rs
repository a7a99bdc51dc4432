//! `contains`: digits that must occur among some cells. On a 2×2 block it is a quadruple.

use super::{
    Family, Layout, Writer, shape,
    words::{Wording, cell_list, digit_tuple, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, Digits},
    json::{reading, reading::Fields},
    model::{Builder, Tally},
    words::series,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contains {
    /// A digit listed twice must occur twice.
    pub digits: Vec<u8>,
    pub cells: Vec<Cell>,
}

impl Contains {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { digits: fields.on_board("digits", reading::digits)?, cells: fields.cells()? })
    }
}

impl Family for Contains {
    fn write(&self, out: &mut Writer) {
        out.put("type", "contains").put("digits", self.digits.as_slice()).set(&self.cells);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        if self.digits.len() > self.cells.len() {
            return model.impossible(self.cells[0]);
        }
        let listed: Digits = self.digits.iter().copied().collect();
        for digit in listed.iter() {
            let times = self.digits.iter().filter(|&&other| other == digit).count();
            model.count(&self.cells, Digits::only(digit), Tally::AtLeast(times));
        }
        // No single count sees that the list leaves no room for another digit.
        if self.digits.len() == self.cells.len() {
            self.cells.iter().for_each(|&cell| model.domain(cell, listed));
        }
    }

    fn name(&self) -> String {
        named_at(format!("{} quadruple", digit_tuple(&self.digits)), &self.cells)
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let cells = shape::sorted(&self.cells);
        let sentence = if cells == shape::rectangle(cells[0], 2, 2) {
            "Each digit in a circle on a corner is among the four cells around it, as often as it is listed."
                .into()
        } else {
            format!("The digits of {} include {}.", cell_list(&cells), series(&self.digits, "and"))
        };
        Some(Wording::new("Quadruple", sentence))
    }
}
