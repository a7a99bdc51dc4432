//! `vudoku`: the digit at the point of a V is the sum or the difference of those at its tips.

use super::{
    Family, Layout, Writer,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, Digits},
    json::{reading, reading::Fields},
    model::Builder,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vudoku {
    /// The point, then the two tips.
    pub cells: [Cell; 3],
}

impl Vudoku {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { cells: fields.on_board("cells", reading::cell_tuple)? })
    }
}

impl Family for Vudoku {
    fn write(&self, out: &mut Writer) {
        out.put("type", "vudoku").sequence("cells", &self.cells);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        let digits = model.all_digits().iter();
        let row = |a: u8, b: u8| {
            let point = digits.clone().filter(|&point| point == a + b || point == a.abs_diff(b));
            [point.collect(), Digits::only(a), Digits::only(b)]
        };
        let rows = model.rows(3, digits.clone().flat_map(|a| digits.clone().map(move |b| row(a, b))));
        model.table(&self.cells, &rows);
    }

    fn name(&self) -> String {
        named_at("V shape", &self.cells[..1])
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        Some(Wording::new(
            "Vudoku",
            "The digit at the point of a V is the sum or the difference of the digits at its two tips.",
        ))
    }
}
