//! `count`: how often digits occur among some cells.

use serde_json::Value;

use super::{
    Family, Layout, Writer,
    words::{Wording, cell_list, named_at},
};
use crate::{
    error::Result,
    grid::{Board, Cell, Digits},
    json::{reading, reading::Fields},
    model::{Builder, Tally},
    words::{series, times},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub kind: CountKind,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CountKind {
    /// Every digit occurs this often.
    Each(u64),
    /// The file's `counts`: a digit, and how often it occurs.
    Listed(Vec<(u8, u64)>),
    /// The digit d occurs d times or not at all.
    Circles,
}

impl Count {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let kind = match fields.one_of(&["each", "counts", "kind"])? {
            "each" => CountKind::Each(fields.required("each", reading::positive)?),
            "counts" => CountKind::Listed(fields.on_board("counts", |list, board| {
                reading::list(list, 0, |entry| read_entry(entry, board))
            })?),
            _ => match fields.name("kind")? {
                "circles" => CountKind::Circles,
                other => return Err(reading::unknown("kind", other, &["circles"]).under("kind")),
            },
        };
        Ok(Self { kind, cells: fields.cells()? })
    }

    fn lower_exactly(&self, digit: u8, times: u64, model: &mut Builder) {
        if times > self.cells.len() as u64 {
            model.impossible(self.cells[0]);
        } else {
            model.count(&self.cells, Digits::only(digit), Tally::Exactly(times as usize));
        }
    }
}

fn read_entry(entry: &Value, board: &Board) -> Result<(u8, u64)> {
    let [digit, times] = reading::tuple(entry, Ok)?;
    let digit = reading::digit(digit, board).map_err(|error| error.under_item(0))?;
    Ok((digit, reading::natural(times).map_err(|error| error.under_item(1))?))
}

impl Family for Count {
    fn write(&self, out: &mut Writer) {
        out.put("type", "count").set(&self.cells);
        match &self.kind {
            CountKind::Each(times) => out.put("each", *times),
            CountKind::Listed(counts) => out.put("counts", serde_json::json!(counts)),
            CountKind::Circles => out.put("kind", "circles"),
        };
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        let digits = 1..=model.digits();
        match &self.kind {
            CountKind::Each(times) if times * u64::from(model.digits()) != self.cells.len() as u64 => {
                model.impossible(self.cells[0]);
            }
            CountKind::Each(times) => digits.for_each(|digit| self.lower_exactly(digit, *times, model)),
            CountKind::Listed(counts) => {
                counts.iter().for_each(|&(digit, times)| self.lower_exactly(digit, times, model))
            }
            CountKind::Circles => digits.for_each(|digit| {
                model.count(&self.cells, Digits::only(digit), Tally::NoneOrExactly(digit.into()));
            }),
        }
    }

    fn name(&self) -> String {
        named_at(if self.kind == CountKind::Circles { "counting circles" } else { "count rule" }, &self.cells)
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let (heading, demand) = match &self.kind {
            CountKind::Each(count) => ("Double", format!("every digit occurs exactly {}", times(*count))),
            CountKind::Listed(counts) if counts.is_empty() => ("Count", "any digits may occur".into()),
            CountKind::Listed(counts) => {
                let each =
                    counts.iter().map(|&(digit, count)| format!("{digit} occurs exactly {}", times(count)));
                ("Count", series(each, "and"))
            }
            CountKind::Circles => {
                ("Counting Circles", "each digit says how many of these cells hold it".into())
            }
        };
        Some(Wording::new(heading, format!("In {}, {demand}.", cell_list(&self.cells))))
    }
}
