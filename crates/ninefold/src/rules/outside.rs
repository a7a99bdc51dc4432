//! Clues that read along a row or column: `sandwich`, `xsum`, `skyscraper`, `rossini` and `first_seen`.

use super::{Family, Layout, PairOp, Side, Writer, shape, shape::Slant, words::Wording};
use crate::{
    error::Result,
    grid::{Cell, Digits},
    json::{
        reading,
        reading::{Fields, choices},
    },
    model::{Builder, Pattern},
    words::series,
};

choices! {
    /// Where a Rossini arrow points. The digits rise that way.
    Direction, "arrow" { In = "in", Out = "out" }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outside {
    pub kind: OutsideKind,
    pub side: Side,
    /// From the clue inward.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OutsideKind {
    Sandwich(u64),
    XSum(u64),
    Skyscraper(u64),
    Rossini(Direction),
    FirstSeen { value: u8, digits: Vec<u8> },
}

impl Outside {
    pub(super) fn read_sandwich(fields: &mut Fields) -> Result<Self> {
        Self::read(OutsideKind::Sandwich(fields.number("sum")?), fields)
    }

    pub(super) fn read_xsum(fields: &mut Fields) -> Result<Self> {
        Self::read(OutsideKind::XSum(fields.number("sum")?), fields)
    }

    pub(super) fn read_skyscraper(fields: &mut Fields) -> Result<Self> {
        Self::read(OutsideKind::Skyscraper(fields.number("value")?), fields)
    }

    pub(super) fn read_rossini(fields: &mut Fields) -> Result<Self> {
        let clue = Self::read(OutsideKind::Rossini(fields.required("arrow", Direction::read)?), fields)?;
        match clue.cells.len() {
            3 => Ok(clue),
            found => Err(reading::wrong_length("3", found).under("cells")),
        }
    }

    pub(super) fn read_first_seen(fields: &mut Fields) -> Result<Self> {
        let value = fields.on_board("value", reading::digit)?;
        Self::read(
            OutsideKind::FirstSeen { value, digits: fields.on_board("digits", reading::digits)? },
            fields,
        )
    }

    fn read(kind: OutsideKind, fields: &mut Fields) -> Result<Self> {
        let (side, cells) = shape::read_ray(fields, Slant::Straight)?;
        Ok(Self { kind, side, cells })
    }

    fn lower_rossini(&self, direction: Direction, model: &mut Builder) {
        let less = PairOp::Less.table(model);
        for pair in self.cells.windows(2) {
            match direction {
                Direction::In => model.pair(pair[0], pair[1], &less),
                Direction::Out => model.pair(pair[1], pair[0], &less),
            }
        }
    }

    /// One table row for each place at which `value` may be the first of `listed`.
    fn lower_first_seen(&self, value: u8, listed: Digits, model: &mut Builder) {
        let (all, width) = (model.all_digits(), self.cells.len());
        let row = |place| {
            (0..width).map(move |index| match index.cmp(&place) {
                std::cmp::Ordering::Less => all - listed,
                std::cmp::Ordering::Equal => Digits::only(value) & listed,
                std::cmp::Ordering::Greater => all,
            })
        };
        let rows = model.rows(width, (0..width).map(row));
        model.table(&self.cells, &rows);
    }
}

impl Family for Outside {
    fn write(&self, out: &mut Writer) {
        out.ray_or_set(Some(self.side), &self.cells);
        match self.kind {
            OutsideKind::Sandwich(sum) => out.put("type", "sandwich").put("sum", sum),
            OutsideKind::XSum(sum) => out.put("type", "xsum").put("sum", sum),
            OutsideKind::Skyscraper(seen) => out.put("type", "skyscraper").put("value", seen),
            OutsideKind::Rossini(direction) => out.put("type", "rossini").put("arrow", direction.name()),
            OutsideKind::FirstSeen { value, ref digits } => {
                out.put("type", "first_seen").put("value", value).put("digits", digits.as_slice())
            }
        };
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        match self.kind {
            OutsideKind::Sandwich(sum) => model.sequence(&self.cells, Pattern::Sandwich { sum }),
            OutsideKind::XSum(sum) => model.sequence(&self.cells, Pattern::PrefixSum { sum }),
            OutsideKind::Skyscraper(seen) => model.sequence(&self.cells, Pattern::Skyline { seen }),
            OutsideKind::Rossini(direction) => self.lower_rossini(direction, model),
            OutsideKind::FirstSeen { value, ref digits } => {
                self.lower_first_seen(value, digits.iter().copied().collect(), model);
            }
        }
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            OutsideKind::Sandwich(sum) => format!("{sum} sandwich clue"),
            OutsideKind::XSum(sum) => format!("{sum} X-sum clue"),
            OutsideKind::Skyscraper(seen) => format!("{seen} skyscraper clue"),
            OutsideKind::Rossini(_) => "Rossini arrow".into(),
            OutsideKind::FirstSeen { value, .. } => format!("{value} first-seen clue"),
        };
        format!("the {noun} {} {}", self.side.preposition(), self.cells[0])
    }

    fn wording(&self, digits: u8) -> Option<Wording> {
        let (heading, sentence) = match &self.kind {
            OutsideKind::Sandwich(_) => (
                "Sandwich",
                format!(
                    "A sandwich clue is the total of the digits \
                     between the 1 and the {digits} of its line."
                ),
            ),
            OutsideKind::XSum(_) => (
                "X-Sums",
                "An X-sum clue is the total of the first X digits from its side, \
                 where X is the first of them."
                    .into(),
            ),
            OutsideKind::Skyscraper(_) => (
                "Skyscrapers",
                "A skyscraper clue counts the digits that, seen from its side, \
                 are larger than all before them."
                    .into(),
            ),
            OutsideKind::Rossini(_) => {
                ("Rossini", "The three digits nearest to an outside arrow rise the way it points.".into())
            }
            OutsideKind::FirstSeen { digits: listed, .. } => {
                let listed = series(listed.iter().copied().collect::<Digits>().iter(), "and");
                ("123", format!("An outside digit tells which of {listed} comes first from its side."))
            }
        };
        let wording = Wording::new(heading, sentence).at(self.cells[0]);
        if self.cells.len() == usize::from(digits) || matches!(self.kind, OutsideKind::Rossini(_)) {
            return Some(wording);
        }
        let sentence = format!("{} It covers a line of length {}.", wording.sentence, self.cells.len());
        Some(Wording { sentence, ..wording })
    }
}
