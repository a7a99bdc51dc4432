//! `vudoku`: the digit at the point of a V is the sum or the difference of those at its tips.

use super::{
    Appearance, Descriptor, Family, Footprint, Geometry, Gesture, Recipe, Rule, Writer, words::named_at,
};
use crate::{
    error::Result,
    grid::Cell,
    json::{reading, reading::Fields},
    model::Builder,
};

pub(crate) static VUDOKU: Descriptor = Descriptor {
    noun: "V shape",
    heading: "Vudoku",
    sentence: "The digit at the point of a V is the sum or the difference of the digits at its two tips.",
    gesture: Gesture::Sequence,
    takes: Some(3),
    look: Appearance::Link,
    recipe: Some(Recipe::new(Footprint::Vee, 10, |site| {
        Some(Rule::Vudoku(Vudoku { cells: site.cells.try_into().ok()? }))
    })),
    ..Descriptor::of_type("vudoku", |fields| Vudoku::read(fields).map(Rule::Vudoku))
};

pub(super) static KINDS: &[&Descriptor] = &[&VUDOKU];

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
    fn descriptor(&self) -> &'static Descriptor {
        &VUDOKU
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.into()
    }

    fn strokes(&self) -> Vec<Vec<Cell>> {
        vec![vec![self.cells[1], self.cells[0], self.cells[2]]]
    }

    fn write(&self, out: &mut Writer) {
        out.sequence("cells", &self.cells);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        let (range, digits) = (model.range(), model.range().iter());
        let row = |a: u8, b: u8| [range.set_of([a + b, a.abs_diff(b)]), range.set_of([a]), range.set_of([b])];
        let rows = model.rows(3, digits.clone().flat_map(|a| digits.clone().map(move |b| row(a, b))));
        model.table(&self.cells, &rows);
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.cells[..1])
    }
}
