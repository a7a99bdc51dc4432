//! `contains`: digits that must occur among some cells. On a 2×2 block it is a quadruple.

use super::{
    Appearance, Descriptor, Family, Footprint, Geometry, Gesture, Inscription, MarkStyle, NamedVariant,
    Parameter, ParameterType, Phrases, Recipe, Rule, Site, Writer, shape,
    words::{Wording, cell_list, digit_tuple, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange},
    json::{reading, reading::Fields},
    model::{Builder, Tally},
    words::series,
};

/// ISS's name for the rule on a 2×2 block.
pub(crate) const ISS_QUAD: &str = "Quad";

pub(crate) static CONTAINS: Descriptor = Descriptor {
    noun: "quadruple",
    heading: "Quadruple",
    sentence: "Each digit in a circle on a corner is among the four cells around it, as often as it is \
        listed.",
    gesture: Gesture::Corner,
    look: Appearance::Between(MarkStyle::Quadruple),
    parameters: &[Parameter::new("digits", ParameterType::Digits)],
    is_self_evident: true,
    recipe: Some(Recipe::new(Footprint::Block, 12, Contains::read_off)),
    variants: &[NamedVariant::some("quadruple", "Quadruple")],
    fpuzzles: &["quadruple"],
    phrases: Some(Phrases {
        name: "quadruples | quads",
        statement: "$digit [written] in [$each] [white|quadruple|corner] circle (appear|is present) [at
            least once|somewhere] in [1 of] [4] (surrounding [4] (cells|squares) | cells
            (surrounding|around|touching) [that] (circle|dot|it)) | $digit [$shown|written]
            in [$each] [small|large] [white] circle (appear|is placed) [at least once] in
            [at least 1 of|1 of] (4 cells (surrounding|around|touching) [that]
            (circle|it)|[4] surrounding [4] cells)",
        sequel: "in (any|some) order",
        cue: "quadruple | quad; (circle|circled) & (surrounding|surround|around|touching|4 cells)",
        ..Phrases::NONE
    }),
    iss: &["ContainAtLeast", ISS_QUAD],
    ..Descriptor::of_type("contains", |fields| Contains::read(fields).map(Rule::Contains))
};

pub(super) static KINDS: &[&Descriptor] = &[&CONTAINS];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contains {
    /// A digit listed twice must occur twice.
    pub digits: Vec<u8>,
    pub cells: Vec<Cell>,
}

impl Contains {
    fn read_off(site: Site) -> Option<Rule> {
        let mut digits: Vec<u8> = site.digits.iter().map(|&digit| digit as u8).collect();
        digits.sort_unstable();
        Some(Rule::Contains(Self { digits, cells: site.cells }))
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        Ok(Self { digits: fields.on_board("digits", reading::digits)?, cells: fields.cells()? })
    }
}

impl Family for Contains {
    fn descriptor(&self) -> &'static Descriptor {
        &CONTAINS
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn is_self_evident(&self) -> bool {
        CONTAINS.is_self_evident && shape::is_block(&self.cells)
    }

    fn inscription(&self) -> Inscription {
        Inscription::Digits(self.digits.clone())
    }

    fn write(&self, out: &mut Writer) {
        out.put("digits", self.digits.as_slice()).set(&self.cells);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        if self.digits.len() > self.cells.len() {
            return model.impossible(self.cells[0]);
        }
        let listed = model.range().set_of(self.digits.iter().copied());
        for digit in model.range().digits_of(listed) {
            let times = self.digits.iter().filter(|&&other| other == digit).count();
            model.count(&self.cells, model.only(digit), Tally::AtLeast(times));
        }
        // No single count sees that the list leaves no room for another digit.
        if self.digits.len() == self.cells.len() {
            self.cells.iter().for_each(|&cell| model.domain(cell, listed));
        }
    }

    fn name(&self) -> String {
        named_at(format!("{} {}", digit_tuple(&self.digits), CONTAINS.noun), &self.cells)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        if shape::is_block(&self.cells) {
            return Some(CONTAINS.wording(&[]));
        }
        let (cells, digits) = (cell_list(&shape::sorted(&self.cells)), series(&self.digits, "and"));
        Some(Wording::new(CONTAINS.heading, format!("The digits of {cells} include {digits}.")))
    }
}
