//! `region`: extra cells in which no digit repeats.

use super::{
    Family, Layout, Writer,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::Cell,
    json::reading::{Fields, choices},
    model::Builder,
};

choices! {
    /// It decides the drawing and the puzzle's name; all kinds constrain alike.
    RegionKind, "kind" {
        Diagonal = "diagonal", Window = "window", Disjoint = "disjoint", Colour = "colour", Extra = "extra",
        Region = "region",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub kind: RegionKind,
    pub cells: Vec<Cell>,
}

impl Region {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { kind: fields.required("kind", RegionKind::read)?, cells: fields.cells()? })
    }
}

impl Family for Region {
    fn write(&self, out: &mut Writer) {
        out.put("type", "region").put("kind", self.kind.name()).set(&self.cells);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        model.distinct(&self.cells);
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            RegionKind::Diagonal => "diagonal",
            RegionKind::Window => "window",
            RegionKind::Disjoint => "disjoint group",
            RegionKind::Colour => "colour group",
            RegionKind::Extra | RegionKind::Region => "extra region",
        };
        named_at(noun, &self.cells)
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        None
    }
}
