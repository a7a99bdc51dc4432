//! `cell`: a class of digits that each listed cell holds.

use super::{
    Appearance, CellStyle, Descriptor, Family, Footprint, Geometry, Gesture, Inscription, Marker,
    NamedVariant, Parameter, ParameterType, Phrases, Recipe, Rule, Site, Writer, shape, words::Wording,
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange, Digits},
    json::{reading, reading::Fields},
    model::Builder,
};

const SENTENCE: &str = "A cell with {mark} holds {content}.";
const SPLIT: Parameter =
    Parameter::number("split", 1).usually(|digits| digits.digit((digits.count() / 2).max(1)).max(1).into());

pub(crate) static ODD: Descriptor = Descriptor {
    noun: "odd mark",
    heading: "Odd-Even",
    sentence: SENTENCE,
    gesture: Gesture::Cells,
    look: Appearance::InCells(CellStyle::grey(Marker::Circle)),
    recipe: Some(Recipe::new(Footprint::Single, 18, |site| CellClue::if_true(CellKind::Odd, &site))),
    is_self_evident: true,
    fpuzzles: &["odd"],
    phrases: Some(Phrases {
        name: "odd [cells|digits|[and] even]",
        statement: "($digits|cell) (in|on|with|containing|marked (with|by)) [opaque|filled] ($colour|shaded)
            circle (is odd|$hold odd $digit) | [opaque|filled] ($colour|shaded) circle
            ($hold|mark|$show) odd $digit",
        cue: "odd & (circle|circled|square|shaded|$colour cell) & ~line",
        ..Phrases::NONE
    }),
    ..Descriptor::of_kind("cell", "odd", |fields| CellClue::read(CellKind::Odd, fields))
};

pub(crate) static EVEN: Descriptor = Descriptor {
    noun: "even mark",
    heading: "Odd-Even",
    sentence: SENTENCE,
    gesture: Gesture::Cells,
    look: Appearance::InCells(CellStyle::grey(Marker::Square)),
    recipe: Some(Recipe::new(Footprint::Single, 18, |site| CellClue::if_true(CellKind::Even, &site))),
    is_self_evident: true,
    fpuzzles: &["even"],
    phrases: Some(Phrases {
        name: "even [cells|digits]",
        statement: "($digits|cell) (in|on|with|containing|marked (with|by)) [opaque|filled] ($colour|shaded)
            square (is even|$hold even $digit) | [opaque|filled] ($colour|shaded) square
            ($hold|mark|$show) even $digit",
        cue: "even & (circle|circled|square|shaded|$colour cell) & ~line",
        ..Phrases::NONE
    }),
    ..Descriptor::of_kind("cell", "even", |fields| CellClue::read(CellKind::Even, fields))
};

pub(crate) static LOW: Descriptor = Descriptor {
    noun: "low mark",
    heading: "Low-High",
    sentence: SENTENCE,
    gesture: Gesture::Cells,
    look: Appearance::InCells(CellStyle::Shape {
        marker: Marker::Diamond,
        tint: Some(0xf2f2f2),
        has_rim: true,
    }),
    parameters: &[SPLIT],
    recipe: Some(Recipe::new(Footprint::Single, 18, |site| {
        CellClue::if_true(CellKind::Low(site.value?.max(1)), &site)
    })),
    ..Descriptor::of_kind("cell", "low", |fields| CellClue::read(CellKind::Low(read_split(fields)?), fields))
};

pub(crate) static HIGH: Descriptor = Descriptor {
    noun: "high mark",
    heading: "Low-High",
    sentence: SENTENCE,
    gesture: Gesture::Cells,
    look: Appearance::InCells(CellStyle::Shape {
        marker: Marker::Diamond,
        tint: Some(0xaaaaaa),
        has_rim: false,
    }),
    parameters: &[SPLIT],
    recipe: Some(Recipe::new(Footprint::Single, 18, |site| {
        CellClue::if_true(CellKind::High(site.value?.max(1)), &site)
    })),
    ..Descriptor::of_kind("cell", "high", |fields| {
        CellClue::read(CellKind::High(read_split(fields)?), fields)
    })
};

pub(crate) static SET: Descriptor = Descriptor {
    noun: "digit list",
    heading: "Digit Class",
    sentence: SENTENCE,
    gesture: Gesture::Cells,
    look: Appearance::InCells(CellStyle::Digits { are_struck_out: false }),
    parameters: &[Parameter::new("values", ParameterType::Digits)],
    recipe: Some(Recipe::new(Footprint::Single, 18, CellClue::read_off_set)),
    ..Descriptor::of_kind("cell", "set", |fields| {
        CellClue::read(CellKind::Set(fields.on_board("values", reading::digits)?), fields)
    })
};

pub(crate) static EXCLUDE: Descriptor = Descriptor {
    noun: "excluded digits",
    heading: "Exclusion",
    sentence: SENTENCE,
    gesture: Gesture::Cells,
    look: Appearance::InCells(CellStyle::Digits { are_struck_out: true }),
    parameters: &[Parameter::new("values", ParameterType::Digits)],
    recipe: Some(Recipe::new(Footprint::Single, 24, CellClue::read_off_exclusion)),
    ..Descriptor::of_kind("cell", "exclude", |fields| {
        CellClue::read(CellKind::Exclude(fields.on_board("values", reading::digits)?), fields)
    })
};

pub(super) static KINDS: &[&Descriptor] = &[&ODD, &EVEN, &LOW, &HIGH, &SET, &EXCLUDE];

/// No kind of rule, but a kind that a template may name: it places both odd and even marks.
pub(super) static ODD_OR_EVEN: Descriptor = Descriptor {
    recipe: Some(Recipe {
        blind_to: &[super::Relabelling::TwoEvens],
        ..Recipe::new(Footprint::Single, 24, |site| {
            CellClue::if_true(CellKind::Odd, &site).or_else(|| CellClue::if_true(CellKind::Even, &site))
        })
    }),
    variants: &[NamedVariant::some("odd-even", "Odd-Even")],
    ..Descriptor::of_kind("cell", "parity", ODD.read)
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
    /// Reads one of the kinds that a negative can deny, with its parameter.
    pub(super) fn read_deniable(fields: &mut Fields) -> Result<Self> {
        let rows = [&ODD, &EVEN, &LOW, &HIGH];
        let readers: [fn(&mut Fields) -> Result<Self>; 4] = [
            |_| Ok(Self::Odd),
            |_| Ok(Self::Even),
            |fields| read_split(fields).map(Self::Low),
            |fields| read_split(fields).map(Self::High),
        ];
        readers[Descriptor::read_kind(&rows, fields)?](fields)
    }

    pub(super) fn write_parameter(&self, out: &mut Writer) {
        match self {
            Self::Odd | Self::Even => out,
            Self::Low(split) | Self::High(split) => out.put(SPLIT.key, *split),
            Self::Set(values) | Self::Exclude(values) => out.put("values", values.as_slice()),
        };
    }

    pub fn descriptor(&self) -> &'static Descriptor {
        match self {
            Self::Odd => &ODD,
            Self::Even => &EVEN,
            Self::Low(_) => &LOW,
            Self::High(_) => &HIGH,
            Self::Set(_) => &SET,
            Self::Exclude(_) => &EXCLUDE,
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
        model.digits_where(|digit| self.allows(digit))
    }

    fn allows(&self, digit: u8) -> bool {
        match self {
            Self::Odd => digit % 2 == 1,
            Self::Even => digit.is_multiple_of(2),
            Self::Low(split) => u64::from(digit) <= *split,
            Self::High(split) => u64::from(digit) > *split,
            Self::Set(values) => values.contains(&digit),
            Self::Exclude(values) => !values.contains(&digit),
        }
    }
}

impl CellClue {
    fn read(kind: CellKind, fields: &mut Fields) -> Result<Rule> {
        Ok(Rule::Cell(Self { kind, cells: fields.cells()? }))
    }

    fn if_true(kind: CellKind, site: &Site) -> Option<Rule> {
        kind.allows(site.digits[0] as u8).then(|| Rule::Cell(Self { kind, cells: site.cells.clone() }))
    }

    fn read_off_set(mut site: Site) -> Option<Rule> {
        let mut digits = other_digits(&mut site, 2);
        digits.push(site.digits[0] as u8);
        digits.sort_unstable();
        Self::if_true(CellKind::Set(digits), &site)
    }

    fn read_off_exclusion(mut site: Site) -> Option<Rule> {
        let digits = Some(other_digits(&mut site, 3)).filter(|digits| !digits.is_empty())?;
        Self::if_true(CellKind::Exclude(digits), &site)
    }
}

impl Family for CellClue {
    fn descriptor(&self) -> &'static Descriptor {
        self.kind.descriptor()
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn inscription(&self) -> Inscription {
        match &self.kind {
            CellKind::Odd | CellKind::Even | CellKind::Low(_) | CellKind::High(_) => Inscription::Blank,
            CellKind::Set(digits) | CellKind::Exclude(digits) => Inscription::Digits(digits.clone()),
        }
    }

    fn write(&self, out: &mut Writer) {
        self.kind.write_parameter(out.set(&self.cells));
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        let digits = self.kind.digits(model);
        self.cells.iter().for_each(|&cell| model.domain(cell, digits));
    }

    fn name(&self) -> String {
        match self.cells[..] {
            [cell] => format!("the {} at {cell}", self.descriptor().noun),
            _ => format!("the {} at {} and elsewhere", self.descriptor().noun, shape::sorted(&self.cells)[0]),
        }
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let wording =
            self.descriptor().wording(&[("mark", &self.kind.mark()), ("content", &self.kind.content())]);
        Some(wording.at(self.cells[0]))
    }
}

fn read_split(fields: &mut Fields) -> Result<u64> {
    fields.required(SPLIT.key, reading::positive)
}

/// Up to `count` random digits that the site's cell does not hold.
fn other_digits(site: &mut Site, count: usize) -> Vec<u8> {
    let mut others: Vec<u8> = site.range.iter().filter(|&other| u64::from(other) != site.digits[0]).collect();
    site.random.shuffle(&mut others);
    others.truncate(count);
    others.sort_unstable();
    others
}
