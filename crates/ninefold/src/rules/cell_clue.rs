//! `cell`: a class of digits that each listed cell holds.

use super::{Family, Layout, Writer, shape, words::Wording};
use crate::{
    error::Result,
    grid::{Cell, Digits},
    json::{reading, reading::Fields},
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

    pub(super) fn heading(&self) -> &'static str {
        match self {
            Self::Odd | Self::Even => "Odd-Even",
            Self::Low(_) | Self::High(_) => "Low-High",
            Self::Set(_) => "Digit Class",
            Self::Exclude(_) => "Exclusion",
        }
    }

    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Odd => "odd mark",
            Self::Even => "even mark",
            Self::Low(_) => "low mark",
            Self::High(_) => "high mark",
            Self::Set(_) => "digit list",
            Self::Exclude(_) => "excluded digits",
        }
    }

    pub(super) fn mark(&self) -> &'static str {
        match self {
            Self::Odd => "a grey disc",
            Self::Even => "a grey square",
            Self::Low(_) => "a light diamond",
            Self::High(_) => "a dark diamond",
            Self::Set(_) => "small digits",
            Self::Exclude(_) => "struck-out digits",
        }
    }

    /// What a marked cell holds.
    pub(super) fn content(&self) -> String {
        match self {
            Self::Odd => "an odd digit".into(),
            Self::Even => "an even digit".into(),
            Self::Low(split) => format!("a digit up to {split}"),
            Self::High(split) => format!("a digit above {split}"),
            Self::Set(_) => "one of them".into(),
            Self::Exclude(_) => "none of them".into(),
        }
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

    fn name(&self) -> String {
        match self.cells[..] {
            [cell] => format!("the {} at {cell}", self.kind.noun()),
            _ => format!("the {} at {} and elsewhere", self.kind.noun(), shape::sorted(&self.cells)[0]),
        }
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let sentence = format!("A cell with {} holds {}.", self.kind.mark(), self.kind.content());
        Some(Wording::new(self.kind.heading(), sentence).at(self.cells[0]))
    }
}
