//! `count`: a cardinality constraint, on how often digits occur among some cells.

use serde_json::Value;

use super::{
    Appearance, CellStyle, Descriptor, Family, Geometry, Gesture, Parameter, Phrases, Rule, Writer,
    words::{Wording, cell_list, named_at},
};
use crate::{
    error::Result,
    grid::{Board, Cell, DigitRange},
    json::{reading, reading::Fields},
    model::{Builder, Tally},
    words::{series, times},
};

pub(crate) static EACH: Descriptor = Descriptor {
    noun: "count rule",
    heading: "Double",
    sentence: "In {cells}, every digit occurs exactly {demand}.",
    gesture: Gesture::Cells,
    parameters: &[Parameter::number("each", 1)],
    form: Some("each"),
    ..Descriptor::of_type("count", |fields| {
        Count::read(CountKind::Each(fields.required("each", reading::positive)?), fields)
    })
};

pub(crate) static CIRCLES: Descriptor = Descriptor {
    noun: "counting circles",
    heading: "Counting Circles",
    sentence: "In {cells}, each digit says how many of these cells hold it.",
    gesture: Gesture::Cells,
    look: Appearance::InCells(CellStyle::Disc),
    phrases: Some(Phrases {
        cue: "counting circle; (circle|circled) & (how many|number of) [_|_ _] (circle|times|circled)",
        name: "counting circles",
        statement: "($digit in circle|circled $digit) $show [exactly] how many circles $hold that $digit",
        ..Phrases::NONE
    }),
    iss: &["CountingCircles"],
    ..Descriptor::of_kind("count", "circles", |fields| Count::read(CountKind::Circles, fields))
};

/// ISS's name for counts that are given by listing each digit that often.
pub(crate) const ISS_EXACT: &str = "ContainExact";

pub(crate) static LISTED: Descriptor = Descriptor {
    noun: "count rule",
    heading: "Count",
    sentence: "In {cells}, {demand}.",
    gesture: Gesture::Cells,
    parameters: &[Parameter::json("counts", "[]")],
    form: Some("counts"),
    iss: &["LookAndSay", ISS_EXACT],
    ..Descriptor::of_type("count", |fields| {
        Count::read(CountKind::Listed(fields.on_board("counts", read_counts)?), fields)
    })
};

pub(super) static KINDS: &[&Descriptor] = &[&EACH, &CIRCLES, &LISTED];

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
    fn read(kind: CountKind, fields: &mut Fields) -> Result<Rule> {
        Ok(Rule::Count(Self { kind, cells: fields.cells()? }))
    }

    fn lower_exactly(&self, digit: u8, times: u64, model: &mut Builder) {
        if times > self.cells.len() as u64 {
            model.impossible(self.cells[0]);
        } else {
            model.count(&self.cells, model.only(digit), Tally::Exactly(times as usize));
        }
    }
}

fn read_counts(list: &Value, board: &Board) -> Result<Vec<(u8, u64)>> {
    reading::list(list, 0, |entry| read_entry(entry, board))
}

fn read_entry(entry: &Value, board: &Board) -> Result<(u8, u64)> {
    let [digit, times] = reading::tuple(entry, Ok)?;
    let digit = reading::digit(digit, board).map_err(|error| error.under_item(0))?;
    Ok((digit, reading::natural(times).map_err(|error| error.under_item(1))?))
}

impl Family for Count {
    fn descriptor(&self) -> &'static Descriptor {
        match self.kind {
            CountKind::Each(_) => &EACH,
            CountKind::Listed(_) => &LISTED,
            CountKind::Circles => &CIRCLES,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn write(&self, out: &mut Writer) {
        out.set(&self.cells);
        match &self.kind {
            CountKind::Each(times) => out.put("each", *times),
            CountKind::Listed(counts) => out.put("counts", serde_json::json!(counts)),
            CountKind::Circles => out,
        };
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        let digits = model.range().iter();
        match &self.kind {
            CountKind::Each(times) if times * u64::from(model.digits()) != self.cells.len() as u64 => {
                model.impossible(self.cells[0]);
            }
            CountKind::Each(times) => digits.for_each(|digit| self.lower_exactly(digit, *times, model)),
            CountKind::Listed(counts) => {
                counts.iter().for_each(|&(digit, times)| self.lower_exactly(digit, times, model))
            }
            CountKind::Circles => digits.for_each(|digit| {
                let tally = if digit == 0 { Tally::Exactly(0) } else { Tally::NoneOrExactly(digit.into()) };
                model.count(&self.cells, model.only(digit), tally);
            }),
        }
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.cells)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let entry = |&(digit, count): &(u8, u64)| format!("{digit} occurs exactly {}", times(count));
        let demand = match &self.kind {
            CountKind::Each(count) => times(*count),
            CountKind::Listed(counts) if counts.is_empty() => "any digits may occur".into(),
            CountKind::Listed(counts) => series(counts.iter().map(entry), "and"),
            CountKind::Circles => String::new(),
        };
        Some(self.descriptor().wording(&[("cells", &cell_list(&self.cells)), ("demand", &demand)]))
    }
}
