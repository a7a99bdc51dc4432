//! `isomorphic`: two regions that are the same but for a renaming of the digits.

use super::{
    Descriptor, Family, Geometry, Gesture, Rule, Writer,
    words::{Wording, cell_list},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange},
    json::{reading, reading::Fields},
    model::{Builder, Pattern},
};

pub(crate) static ISOMORPHIC: Descriptor = Descriptor {
    noun: "twin regions",
    heading: "Twin",
    sentence: "One way of renaming the digits, one to one, turns ({first}) into ({second}).",
    gesture: Gesture::Groups,
    takes: Some(2),
    ..Descriptor::of_type("isomorphic", |fields| Isomorphic::read(fields).map(Rule::Isomorphic))
};

pub(super) static KINDS: &[&Descriptor] = &[&ISOMORPHIC];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Isomorphic {
    /// Of one length.
    pub regions: [Vec<Cell>; 2],
}

impl Isomorphic {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let regions = fields.on_board("regions", |list, board| {
            reading::tuple(list, |region| reading::cells(region, board))
        })?;
        super::clones::check_lengths(&regions).map(|()| Self { regions })
    }
}

impl Family for Isomorphic {
    fn descriptor(&self) -> &'static Descriptor {
        &ISOMORPHIC
    }

    fn cells(&self) -> Vec<Cell> {
        self.regions.concat()
    }

    fn write(&self, out: &mut Writer) {
        out.sequences("regions", &self.regions);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        model.sequence(&self.regions.concat(), Pattern::Isomorphic);
    }

    fn name(&self) -> String {
        format!("the {} at {} and {}", ISOMORPHIC.noun, self.regions[0][0], self.regions[1][0])
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let [first, second] = self.regions.each_ref().map(|region| cell_list(region));
        Some(ISOMORPHIC.wording(&[("first", &first), ("second", &second)]))
    }
}
