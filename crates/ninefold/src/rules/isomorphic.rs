//! `isomorphic`: two regions that are the same but for a renaming of the digits.

use super::{
    Family, Layout, Writer,
    reading::{self, Fields},
};
use crate::{
    error::Result,
    grid::Cell,
    model::{Builder, Pattern},
};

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
    fn write(&self, out: &mut Writer) {
        out.put("type", "isomorphic").sequences("regions", &self.regions);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        model.sequence(&self.regions.concat(), Pattern::Isomorphic);
    }
}
