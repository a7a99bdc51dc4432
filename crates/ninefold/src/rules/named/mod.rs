//! The table-driven family: kinds that need no more than cells, a number, a side and a flag. Their rows are in `kinds`.

mod kinds;
mod lower;

pub(super) use self::kinds::KINDS;
pub(crate) use self::kinds::NamedKind;
use super::{
    Area, Descriptor, Family, Geometry, Gesture, Inscription, ParameterType, Rule, Side, Writer,
    shape::{self, Slant},
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::{Board, Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub kind: NamedKind,
    /// 0 for a kind that has no number.
    pub value: u64,
    pub flag: bool,
    pub side: Option<Side>,
    /// None for a rule of the whole board.
    pub cells: Vec<Cell>,
}

/// A kind's descriptor, and what only these kinds have.
pub(crate) struct NamedRow {
    /// Its first parameter, if that is a number or a digit, is the rule's `value`.
    descriptor: Descriptor,
    /// The key of the flag, and the sentence that holds in place of the descriptor's when it is set.
    flag: Option<(&'static str, &'static str)>,
    /// Its inscription, with `{value}` filled in. A kind whose `value` is a digit shows that digit instead.
    clue: &'static str,
    /// Whether the board must be one square grid.
    needs_grid: bool,
    /// Refuses what the gesture allows but the kind does not.
    check: fn(&Named, &Board) -> Result<()>,
    lower: fn(&Named, &Geometry, &mut Builder),
    /// A bound on the states of its automaton at each cell, or on what takes their place, given the digits.
    states: fn(&Named, DigitRange) -> u64,
}

impl NamedKind {
    pub fn descriptor(self) -> &'static Descriptor {
        &self.row().descriptor
    }

    pub fn of(descriptor: &Descriptor) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.descriptor() == descriptor)
    }

    /// The key of its number.
    pub fn value_key(self) -> Option<&'static str> {
        let first = self.descriptor().parameters.first()?;
        (first.value_type != ParameterType::Flag).then_some(first.key)
    }
}

impl Named {
    fn read(kind: NamedKind, fields: &mut Fields) -> Result<Rule> {
        let (row, descriptor) = (kind.row(), kind.descriptor());
        let value = match (kind.value_key(), descriptor.number()) {
            (Some(key), Some((_, least))) => fields.required(key, |value| reading::at_least(least, value))?,
            (Some(key), None) => fields.on_board(key, reading::digit)?.into(),
            (None, _) => 0,
        };
        let flag = row.flag.map_or(Ok(None), |(key, _)| fields.optional(key, reading::boolean))?;
        let (side, cells) = if descriptor.gesture == Gesture::Ray {
            shape::read_ray(fields, Slant::Straight).map(|(side, cells)| (Some(side), cells))?
        } else if descriptor.gesture == Gesture::Switch {
            (None, Vec::new())
        } else {
            (None, fields.cells()?)
        };
        let rule = Self { kind, value, flag: flag.unwrap_or(false), side, cells };
        (row.check)(&rule, fields.board).map(|()| Rule::Named(rule))
    }

    pub(super) fn model_size(&self, board: &Board) -> u64 {
        let digits = u64::from(board.digits());
        let cells = if self.cells.is_empty() { board.positions() } else { self.cells.len() };
        (self.kind.row().states)(self, board.range())
            .saturating_mul(cells as u64 * digits)
            .min(u32::MAX.into())
    }
}

impl Family for Named {
    fn descriptor(&self) -> &'static Descriptor {
        self.kind.descriptor()
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn side(&self) -> Option<Side> {
        self.side
    }

    fn area(&self) -> Option<Area> {
        self.kind.row().needs_grid.then_some(Area::Grid(Cell::new(1, 1)))
    }

    fn inscription(&self) -> Inscription {
        let (row, first) = (self.kind.row(), self.descriptor().parameters.first());
        if first.is_some_and(|first| first.value_type == ParameterType::Digit) {
            Inscription::Digits(vec![self.value as u8])
        } else if row.clue.is_empty() {
            Inscription::Blank
        } else {
            Inscription::Text(row.clue.replace("{value}", &self.value.to_string()))
        }
    }

    fn write(&self, out: &mut Writer) {
        if let Some(key) = self.kind.value_key() {
            out.put(key, self.value);
        }
        if let Some((key, _)) = self.kind.row().flag {
            out.optional(key, self.flag.then_some(true));
        }
        if self.descriptor().gesture == Gesture::Sequence {
            out.sequence("cells", &self.cells);
        } else if !self.cells.is_empty() {
            out.ray_or_set(self.side, &self.cells);
        }
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        (self.kind.row().lower)(self, geometry, model);
    }

    fn name(&self) -> String {
        let noun = self.descriptor().noun;
        let noun = self.kind.value_key().map_or(noun.into(), |_| format!("{} {noun}", self.value));
        match self.side {
            Some(side) => format!("the {noun} {} {}", side.preposition(), self.cells[0]),
            None => named_at(noun, &self.cells),
        }
    }

    fn wording(&self, digits: DigitRange) -> Option<Wording> {
        let descriptor = self.descriptor();
        let sentence = self.kind.row().flag.filter(|_| self.flag).map_or(descriptor.sentence, |flag| flag.1);
        let fillings: super::descriptor::Fillings = &[
            ("value", &self.value),
            ("smallest", &digits.lowest()),
            ("largest", &digits.highest()),
            ("middle", &digits.digit(digits.count().div_ceil(2))),
            ("low", &(digits.offset() + i64::from(digits.count() / 2))),
            ("high", &(digits.highest() + 1 - digits.count() / 2)),
        ];
        let wording = Wording::new(descriptor.heading, super::descriptor::fill(sentence, fillings));
        Some(Wording { place: self.cells.first().copied(), ..wording })
    }
}
