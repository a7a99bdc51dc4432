//! `distinct_count`: the NValue constraint, on how many different digits some cells hold.

use super::{
    Appearance, AreaStyle, Descriptor, Family, Footprint, Frame, Geometry, Gesture, Inscription, MarginStyle,
    Parameter, ParameterType, Recipe, Rule, Side, Site, Writer, shape,
    shape::Slant,
    words::{Wording, cell_list, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange},
    json::reading::Fields,
    model::{Builder, Pattern},
};

const HEXAGON: Frame =
    Frame::Polygon(&[(-0.34, 0.0), (-0.17, -0.29), (0.17, -0.29), (0.34, 0.0), (0.17, 0.29), (-0.17, 0.29)]);

pub(crate) static COUNT_DIFFERENT: Descriptor = Descriptor {
    noun: "count clue",
    heading: "Count Different",
    sentence: DISTINCT_COUNT.sentence,
    gesture: Gesture::Diagonal,
    look: Appearance::Outside(MarginStyle::Number(HEXAGON)),
    parameters: &[Parameter::number("value", 0), Parameter::new("side", ParameterType::Choice(Side::NAMES))],
    form: Some("side"),
    recipe: Some(Recipe::new(Footprint::Diagonal, 14, DistinctCount::read_off)),
    ..Descriptor::of_type("distinct_count", |fields| DistinctCount::read(fields).map(Rule::DistinctCount))
};

pub(crate) static DISTINCT_COUNT: Descriptor = Descriptor {
    noun: "digit group",
    heading: "Distinct Count",
    sentence: "The number of different digits in {cells} is {value}.",
    gesture: Gesture::Cells,
    look: Appearance::Area(AreaStyle::DOTTED),
    parameters: &[Parameter::number("value", 0)],
    ..Descriptor::of_type("distinct_count", |fields| DistinctCount::read(fields).map(Rule::DistinctCount))
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DistinctCount {
    pub value: u64,
    /// Present on an outside clue.
    pub side: Option<Side>,
    pub cells: Vec<Cell>,
}

impl DistinctCount {
    fn read_off(site: Site) -> Option<Rule> {
        Some(Rule::DistinctCount(Self {
            value: site.distinct_count(),
            side: Some(site.side?),
            cells: site.cells,
        }))
    }

    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let value = fields.number("value")?;
        if fields.has("side") {
            let (side, cells) = shape::read_ray(fields, Slant::StraightOrDiagonal)?;
            return Ok(Self { value, side: Some(side), cells });
        }
        Ok(Self { value, side: fields.optional("side", Side::read)?, cells: fields.cells()? })
    }
}

impl Family for DistinctCount {
    fn descriptor(&self) -> &'static Descriptor {
        if self.side.is_some() { &COUNT_DIFFERENT } else { &DISTINCT_COUNT }
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn side(&self) -> Option<Side> {
        self.side
    }

    fn inscription(&self) -> Inscription {
        Inscription::Text(format!("{}{}", if self.side.is_some() { "" } else { "#" }, self.value))
    }

    fn write(&self, out: &mut Writer) {
        out.put("value", self.value).ray_or_set(self.side, &self.cells);
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        model.sequence(&self.cells, Pattern::Variety { count: self.value });
    }

    fn name(&self) -> String {
        let (value, noun) = (self.value, self.descriptor().noun);
        match self.side {
            Some(side) => format!("the {value} {noun} {} {}", side.preposition(), self.cells[0]),
            None => named_at(format!("{value}-{noun}"), &self.cells),
        }
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        Some(self.descriptor().wording(&[("cells", &cell_list(&self.cells)), ("value", &self.value)]))
    }
}
