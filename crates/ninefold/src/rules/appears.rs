//! `appears`: the digit of one cell occurs again among some others.

use super::{
    Appearance, Descriptor, Family, Geometry, Gesture, Rule, Writer,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange, Digits},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

pub(crate) static APPEARS: Descriptor = Descriptor {
    noun: "Cupid arrow",
    heading: "Cupid",
    sentence: "The digit in {source} is also in {cells}.",
    gesture: Gesture::Source,
    look: Appearance::Link,
    ..Descriptor::of_type("appears", |fields| Appears::read(fields).map(Rule::Appears))
};

pub(super) static KINDS: &[&Descriptor] = &[&APPEARS];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Appears {
    pub source: Cell,
    pub cells: Vec<Cell>,
}

impl Appears {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { source: fields.on_board("source", reading::cell)?, cells: fields.cells()? })
    }
}

impl Family for Appears {
    fn descriptor(&self) -> &'static Descriptor {
        &APPEARS
    }

    fn cells(&self) -> Vec<Cell> {
        [&[self.source], self.cells.as_slice()].concat()
    }

    fn write(&self, out: &mut Writer) {
        out.cell("source", self.source).set(&self.cells);
    }

    /// One table row for each digit and each cell that may repeat it.
    fn lower(&self, _: &Geometry, model: &mut Builder) {
        if self.cells.contains(&self.source) {
            return;
        }
        let cells = self.cells();
        let (all, width) = (model.all_digits(), cells.len());
        let row = move |digit, place| {
            (0..width).map(move |index| if index == 0 || index == place { Digits::only(digit) } else { all })
        };
        let rows =
            model.rows(width, all.iter().flat_map(|digit| (1..width).map(move |place| row(digit, place))));
        model.table(&cells, &rows);
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &[self.source])
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        Some(self.descriptor().wording(&[("source", &self.source), ("cells", &series(&self.cells, "or"))]))
    }
}
