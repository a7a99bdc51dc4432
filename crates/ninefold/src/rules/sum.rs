//! `sum`: a total of digits that may repeat.

use super::{
    Family, Layout, Side, Writer, shape,
    shape::Slant,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::Cell,
    json::{reading, reading::Fields},
    model::Builder,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sum {
    pub kind: SumKind,
    pub sum: u64,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SumKind {
    LittleKiller(Side),
    Frame(Side),
    Group,
    Corner,
}

impl SumKind {
    pub(super) const NAMES: &[&str] = &["little_killer", "frame", "group", "corner"];
}

impl Sum {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let (kind, cells) = match fields.name("kind")? {
            "little_killer" => {
                let (side, cells) = shape::read_ray(fields, Slant::StraightOrDiagonal)?;
                (SumKind::LittleKiller(side), cells)
            }
            "frame" => {
                let (side, cells) = shape::read_ray(fields, Slant::Straight)?;
                (SumKind::Frame(side), cells)
            }
            "group" => (SumKind::Group, fields.cells()?),
            "corner" => (SumKind::Corner, fields.on_board("cells", shape::read_block)?.into()),
            other => return Err(reading::unknown("kind", other, SumKind::NAMES).under("kind")),
        };
        Ok(Self { kind, sum: fields.number("sum")?, cells })
    }
}

impl Family for Sum {
    fn write(&self, out: &mut Writer) {
        let (kind, side) = match self.kind {
            SumKind::LittleKiller(side) => ("little_killer", Some(side)),
            SumKind::Frame(side) => ("frame", Some(side)),
            SumKind::Group => ("group", None),
            SumKind::Corner => ("corner", None),
        };
        out.put("type", "sum").put("kind", kind).put("sum", self.sum).ray_or_set(side, &self.cells);
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        model.total(&self.cells, self.sum);
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            SumKind::LittleKiller(_) => "little killer",
            SumKind::Frame(_) => "frame sum",
            SumKind::Group => "sum group",
            SumKind::Corner => "corner sum",
        };
        let first = if matches!(self.kind, SumKind::Group) { &self.cells } else { &self.cells[..1] };
        named_at(format!("{} {noun}", self.sum), first)
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        Some(match self.kind {
            SumKind::LittleKiller(_) => Wording::new(
                "Little Killer",
                "An outside number with an arrow is the total of the cells it points along; digits may repeat.",
            ),
            SumKind::Frame(_) => {
                let cells = match self.cells.len() {
                    1 => "cell".into(),
                    count => format!("{count} cells"),
                };
                Wording::new("Sum Frame", format!("A frame clue is the total of the {cells} nearest to it."))
                    .at(self.cells[0])
            }
            SumKind::Group => {
                Wording::new("Sum", "The digits in a dotted outline add up to its number and may repeat.")
            }
            SumKind::Corner => {
                Wording::new("Sum", "A number on a corner is the total of the four cells around it.")
            }
        })
    }
}
