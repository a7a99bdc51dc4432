//! `cell`: a class of digits that each listed cell holds.

use super::{
    Family, Layout, Writer,
    reading::{self, Fields},
};
use crate::{
    error::Result,
    grid::{Cell, Digits},
    model::Builder,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellClue {
    pub kind: CellKind,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Odd,
    Even,
    /// At most the split.
    Low(u64),
    /// More than the split.
    High(u64),
    Set(Vec<u8>),
    Exclude(Vec<u8>),
}

impl CellKind {
    pub(super) const NAMES: &[&str] = &["odd", "even", "low", "high", "set", "exclude"];

    /// Reads `kind`, which must be one of `names`, and its parameter.
    pub(super) fn read(fields: &mut Fields, names: &[&str]) -> Result<Self> {
        let name = fields.name("kind")?;
        Ok(match names.iter().copied().find(|&known| known == name) {
            Some("odd") => Self::Odd,
            Some("even") => Self::Even,
            Some("low") => Self::Low(fields.required("split", reading::positive)?),
            Some("high") => Self::High(fields.required("split", reading::positive)?),
            Some("set") => Self::Set(fields.on_board("values", reading::digits)?),
            Some("exclude") => Self::Exclude(fields.on_board("values", reading::digits)?),
            _ => return Err(reading::unknown("kind", name, names).under("kind")),
        })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        match self {
            Self::Odd => out.put("kind", "odd"),
            Self::Even => out.put("kind", "even"),
            Self::Low(split) => out.put("kind", "low").put("split", *split),
            Self::High(split) => out.put("kind", "high").put("split", *split),
            Self::Set(values) => out.put("kind", "set").put("values", values.as_slice()),
            Self::Exclude(values) => out.put("kind", "exclude").put("values", values.as_slice()),
        };
    }

    pub(super) fn digits(&self, model: &Builder) -> Digits {
        model.digits_where(|digit| match self {
            Self::Odd => digit % 2 == 1,
            Self::Even => digit % 2 == 0,
            Self::Low(split) => u64::from(digit) <= *split,
            Self::High(split) => u64::from(digit) > *split,
            Self::Set(values) => values.contains(&digit),
            Self::Exclude(values) => !values.contains(&digit),
        })
    }
}

impl CellClue {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { kind: CellKind::read(fields, CellKind::NAMES)?, cells: fields.cells()? })
    }
}

impl Family for CellClue {
    fn write(&self, out: &mut Writer) {
        self.kind.write(out.put("type", "cell").set(&self.cells));
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        let digits = self.kind.digits(model);
        self.cells.iter().for_each(|&cell| model.domain(cell, digits));
    }
}
