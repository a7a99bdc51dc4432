//! `sum`: a total of digits that may repeat.

use super::{
    Appearance, AreaStyle, Descriptor, Family, Footprint, Frame, Geometry, Gesture, Inscription, MarginStyle,
    MarkStyle, NamedVariant, Parameter, ParameterType, Phrases, Recipe, Rule, Side, Site, Writer, shape,
    shape::Slant,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange},
    json::reading::Fields,
    model::Builder,
};

pub(crate) static LITTLE_KILLER: Descriptor = Descriptor {
    noun: "little killer",
    heading: "Little Killer",
    sentence: "An outside number with an arrow is the total of the cells it points along; digits may \
        repeat.",
    gesture: Gesture::Diagonal,
    look: Appearance::Outside(MarginStyle::Pointer),
    parameters: &[Parameter::number("sum", 0), Parameter::new("side", ParameterType::Choice(Side::NAMES))],
    is_self_evident: true,
    recipe: Some(Recipe::new(Footprint::Diagonal, 16, |site| {
        Sum::read_off(SumKind::LittleKiller(site.side?), site)
    })),
    variants: &[NamedVariant::some("little-killer", "Little Killer")],
    fpuzzles: &["littlekillersum"],
    phrases: Some(Phrases {
        name: "little killer [clues|sudoku]",
        statement: "$outside $show $sum of $digit $on [$shown] diagonal [$shown]
            | $outside $show $sum of $shown diagonal
            | $digit $on [$shown] diagonals [$shown by arrows] [outside grid] $add $clue [outside grid]",
        sequel: "$mayrepeat [$on [these|that|such|$shown] diagonal] | $ifallowed | which (may|can)
            include (repeats|repeated $digit)",
        cue: "little killer; diagonal & (sum|total|add) & (outside|arrow|indicated)",
        ..Phrases::NONE
    }),
    iss: &["LittleKiller"],
    ..Descriptor::of_kind("sum", "little_killer", |fields| {
        Sum::read_outside(SumKind::LittleKiller, Slant::StraightOrDiagonal, fields)
    })
};

pub(crate) static FRAME: Descriptor = Descriptor {
    noun: "frame sum",
    takes: Some(3),
    heading: "Sum Frame",
    sentence: "A frame clue is the total of the {cells} nearest to it.",
    gesture: Gesture::Ray,
    look: Appearance::Outside(MarginStyle::Number(Frame::Square)),
    parameters: &[Parameter::number("sum", 0), Parameter::new("side", ParameterType::Choice(Side::NAMES))],
    recipe: Some(Recipe::new(Footprint::Stub, 28, |site| Sum::read_off(SumKind::Frame(site.side?), site))),
    ..Descriptor::of_kind("sum", "frame", |fields| Sum::read_outside(SumKind::Frame, Slant::Straight, fields))
};

pub(crate) static GROUP: Descriptor = Descriptor {
    noun: "sum group",
    heading: "Sum",
    sentence: "The digits in a dotted outline add up to its number and may repeat.",
    gesture: Gesture::Cells,
    look: Appearance::Area(AreaStyle::Outline { is_dotted: true, has_sample: true }),
    parameters: &[Parameter::number("sum", 0)],
    recipe: Some(Recipe {
        usual_cells: (2, 4),
        ..Recipe::new(Footprint::Blob, 14, |site| Sum::read_off(SumKind::Group, site))
    }),
    iss: &["Sum"],
    ..Descriptor::of_kind("sum", "group", |fields| Sum::read(SumKind::Group, fields.cells()?, fields))
};

pub(crate) static CORNER: Descriptor = Descriptor {
    noun: "corner sum",
    heading: "Sum",
    sentence: "A number on a corner is the total of the four cells around it.",
    gesture: Gesture::Corner,
    look: Appearance::Between(MarkStyle::Disc { sign: Some("Σ") }),
    parameters: &[Parameter::number("sum", 0)],
    recipe: Some(Recipe::new(Footprint::Block, 16, |site| Sum::read_off(SumKind::Corner, site))),
    ..Descriptor::of_kind("sum", "corner", |fields| {
        Sum::read(SumKind::Corner, fields.on_board("cells", shape::read_block)?.into(), fields)
    })
};

pub(super) static KINDS: &[&Descriptor] = &[&LITTLE_KILLER, &FRAME, &GROUP, &CORNER];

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

impl Sum {
    fn read(kind: SumKind, cells: Vec<Cell>, fields: &mut Fields) -> Result<Rule> {
        Ok(Rule::Sum(Self { kind, sum: fields.number("sum")?, cells }))
    }

    fn read_outside(kind: fn(Side) -> SumKind, slant: Slant, fields: &mut Fields) -> Result<Rule> {
        let (side, cells) = shape::read_ray(fields, slant)?;
        Self::read(kind(side), cells, fields)
    }

    fn read_off(kind: SumKind, site: Site) -> Option<Rule> {
        Some(Rule::Sum(Self { kind, sum: site.sum(), cells: site.cells }))
    }
}

impl Family for Sum {
    fn descriptor(&self) -> &'static Descriptor {
        match self.kind {
            SumKind::LittleKiller(_) => &LITTLE_KILLER,
            SumKind::Frame(_) => &FRAME,
            SumKind::Group => &GROUP,
            SumKind::Corner => &CORNER,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn side(&self) -> Option<Side> {
        match self.kind {
            SumKind::LittleKiller(side) | SumKind::Frame(side) => Some(side),
            SumKind::Group | SumKind::Corner => None,
        }
    }

    fn inscription(&self) -> Inscription {
        Inscription::number(self.sum)
    }

    fn write(&self, out: &mut Writer) {
        out.put("sum", self.sum).ray_or_set(self.side(), &self.cells);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        model.total(&self.cells, self.sum);
    }

    fn name(&self) -> String {
        let noun = self.descriptor().noun;
        let first = if matches!(self.kind, SumKind::Group) { &self.cells } else { &self.cells[..1] };
        named_at(format!("{} {noun}", self.sum), first)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let cells = match self.cells.len() {
            1 => "cell".into(),
            count => format!("{count} cells"),
        };
        let wording = self.descriptor().wording(&[("cells", &cells)]);
        Some(if self.descriptor() == &FRAME { wording.at(self.cells[0]) } else { wording })
    }
}
