//! `cage`: different digits, usually with their total.

use super::{
    Appearance, AreaStyle, Descriptor, Family, Footprint, Geometry, Gesture, Inscription, Parameter, Phrases,
    Recipe, Rule, Site, Writer, words::named_at,
};
use crate::{
    error::Result,
    grid::Cell,
    json::{reading, reading::Fields},
    model::Builder,
};

pub(crate) static CAGE: Descriptor = Descriptor {
    noun: "cage",
    heading: "Killer",
    sentence: "The digits in a cage are all different, and add up to its number if it has one.",
    gesture: Gesture::Cells,
    look: Appearance::Area(AreaStyle::Outline { is_dotted: false, has_sample: true }),
    parameters: &[Parameter::number("sum", 0).optional()],
    is_self_evident: true,
    recipe: Some(Recipe { usual_cells: (2, 5), ..Recipe::new(Footprint::Blob, 14, Cage::read_off) }),
    fpuzzles: &["killercage"],
    phrases: Some(Phrases {
        name: "killer [cages|sudoku] | cages",
        statement: "(in $cage $digit | $digit in $cage | $cage $digit) [$norepeat and [they|[their]
            $digit]] $add [their|its|that] $clue [$corner] [if $shown] | $sum of $digit in $cage $show $clue
            [$corner] [if $shown] | $cage show (their|its) $sum | $cage $add $clue [$corner] | $clue
            [$corner] $show $sum of [all] ($digit in (that|its|$each) cage|$digit in $cage|its $digit)",
        sequel: "[$digit|they|these $digit] $norepeat | (without|with no) (repeat|repeating|repetition)
            | (if|where|when) [1 is] $shown",
        cue: "cage & ($sum|add|summing); killer & ~little",
        ..Phrases::NONE
    }),
    iss: &["Cage"],
    ..Descriptor::of_type("cage", |fields| Cage::read(fields).map(Rule::Cage))
};

pub(super) static KINDS: &[&Descriptor] = &[&CAGE];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cage {
    pub cells: Vec<Cell>,
    pub sum: Option<u64>,
}

impl Cage {
    fn read_off(site: Site) -> Option<Rule> {
        let (sum, are_distinct) = (Some(site.sum()), site.distinct_count() == site.cells.len() as u64);
        are_distinct.then_some(Rule::Cage(Self { cells: site.cells, sum }))
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { cells: fields.cells()?, sum: fields.optional("sum", reading::natural)? })
    }
}

impl Family for Cage {
    fn descriptor(&self) -> &'static Descriptor {
        &CAGE
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn inscription(&self) -> Inscription {
        self.sum.map_or(Inscription::Blank, Inscription::number)
    }

    fn write(&self, out: &mut Writer) {
        out.optional("sum", self.sum).set(&self.cells);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        model.cage(&self.cells, self.sum);
    }

    fn name(&self) -> String {
        named_at(self.sum.map_or(CAGE.noun.into(), |sum| format!("{sum} {}", CAGE.noun)), &self.cells)
    }
}
