//! `equal_sum`: segments that all have one total.

use super::{
    Appearance, AreaStyle, Descriptor, Family, Footprint, Geometry, Gesture, Phrases, Recipe, Rule, Writer,
    words::{Wording, cell_list, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

pub(crate) static EQUAL_SUM: Descriptor = Descriptor {
    noun: "equal sums",
    heading: "Equal Sums",
    sentence: "The segments {segments} have the same total.",
    gesture: Gesture::Groups,
    cell_keys: &["segments"],
    takes: Some(2),
    look: Appearance::Area(AreaStyle::DASHED),
    recipe: Some(Recipe {
        usual_cells: (2, 3),
        ..Recipe::new(Footprint::Twins, 6, |site| Some(Rule::EqualSum(EqualSum { segments: site.halves() })))
    }),
    phrases: Some(Phrases { cue: "magic square", ..Phrases::NONE }),
    iss: &["EqualSum"],
    ..Descriptor::of_type("equal_sum", |fields| EqualSum::read(fields).map(Rule::EqualSum))
};

pub(super) static KINDS: &[&Descriptor] = &[&EQUAL_SUM];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EqualSum {
    /// Two or more.
    pub segments: Vec<Vec<Cell>>,
}

impl EqualSum {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let segments = fields.on_board("segments", |list, board| {
            reading::list(list, 2, |segment| reading::cells(segment, board))
        })?;
        Ok(Self { segments })
    }
}

impl Family for EqualSum {
    fn descriptor(&self) -> &'static Descriptor {
        &EQUAL_SUM
    }

    fn cells(&self) -> Vec<Cell> {
        self.segments.concat()
    }

    fn write(&self, out: &mut Writer) {
        out.sets("segments", &self.segments);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        model.equal_totals(&self.segments);
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.segments[0])
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let segments = series(self.segments.iter().map(|cells| format!("({})", cell_list(cells))), "and");
        Some(EQUAL_SUM.wording(&[("segments", &segments)]))
    }
}
