//! The clues about found regions and about shading. Each is defined by a formula.

mod borders;

use std::sync::Arc;

use self::borders::Tally;
use crate::{
    error::{Error, Result},
    expression::{Argument, Expression, Formula, Instance},
    grid::{Cell, DigitRange},
    json::{
        reading,
        reading::{Fields, choices},
    },
    model::Builder,
    rules::{
        Appearance, CellStyle, Descriptor, Family, Footprint, Geometry, Gesture, Inscription, Marker,
        Parameter, ParameterType, Recipe, Rule, Writer, shape,
        words::{Wording, cell_list, named_at},
    },
    words::series,
};

/// What a clue says about its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Differ,
    Same,
    Sight,
    /// Borders crossed, or shaded cells.
    Count,
    SumOfOthers,
}

impl Measure {
    fn has_rays(self) -> bool {
        matches!(self, Self::Sight | Self::Count)
    }
}

const VALUE: Parameter = Parameter::number("value", 0).optional();
const DIRECTIONS: Parameter = Parameter::new("directions", ParameterType::Choices(Way::NAMES)).optional();
const SELF: Parameter = Parameter::new("self", ParameterType::Flag).optional().usually(|_| true.into());
const TOTAL: Parameter = Parameter::new("total", ParameterType::Flag).optional();

macro_rules! clue {
    ($name:ident, $rule_type:literal, $measure:ident, $is_of_regions:literal, $noun:literal, $sentence:literal) => {
        pub(super) static $name: Descriptor = Descriptor {
            version: 2,
            noun: $noun,
            heading: if $is_of_regions { "Chaos Construction" } else { "Yin-Yang" },
            sentence: $sentence,
            gesture: match Measure::$measure {
                Measure::Differ if $is_of_regions => Gesture::Edge,
                _ => Gesture::Cells,
            },
            takes: if matches!(Measure::$measure, Measure::Differ) { Some(2) } else { None },
            needs: Some(if $is_of_regions { "chaos" } else { "yin_yang" }),
            look: Appearance::InCells(match Measure::$measure {
                Measure::Differ if $is_of_regions => CellStyle::Border,
                Measure::Differ => CellStyle::DotOrTag,
                Measure::Same => CellStyle::Tag,
                Measure::Sight => CellStyle::Ring(Marker::Circle),
                Measure::Count | Measure::SumOfOthers => CellStyle::Ring(Marker::Square),
            }),
            parameters: match Measure::$measure {
                Measure::Differ | Measure::Same => &[],
                Measure::Sight => &[VALUE, DIRECTIONS, SELF],
                Measure::Count => &[VALUE, DIRECTIONS, TOTAL],
                Measure::SumOfOthers => &[VALUE],
            },
            recipe: match Measure::$measure {
                Measure::Differ => Some(Recipe {
                    outlines: true,
                    pace: if $is_of_regions { 220 } else { 160 },
                    ..Recipe::stated(Footprint::Edge, 0)
                }),
                Measure::Sight => Some(Recipe::stated(Footprint::Single, 26)),
                Measure::Same | Measure::Count | Measure::SumOfOthers => None,
            },
            ..Descriptor::of_type($rule_type, |fields| {
                DivisionClue::read(Measure::$measure, $is_of_regions, fields)
            })
        };
    };
}

clue!(
    REGION_BORDER,
    "region_border",
    Differ,
    true,
    "region border",
    "A thick line between two cells is a border between regions."
);
clue!(SAME_REGION, "same_region", Same, true, "link within a region", "The cells {cells} are in one region.");
clue!(
    REGION_SIGHT,
    "region_sight",
    Sight,
    true,
    "region sight clue",
    "In {cells}, {clue} counts the cells of its region that it sees without a break {how}."
);
clue!(
    BORDER_COUNT,
    "border_count",
    Count,
    true,
    "border count",
    "In {cells}, {clue} counts the region borders between it and the rim {how}."
);
clue!(
    OTHER_REGION_SUM,
    "other_region_sum",
    SumOfOthers,
    true,
    "sum of other regions",
    "In {cells}, {clue} is the total of the touching cells that are in other regions."
);
clue!(
    DIFFERENT_SHADING,
    "different_shading",
    Differ,
    false,
    "pair of different colours",
    "The cells {cells} differ in colour."
);
clue!(
    SAME_SHADING,
    "same_shading",
    Same,
    false,
    "link within a colour",
    "The cells {cells} have one colour."
);
clue!(
    SHADING_SIGHT,
    "shading_sight",
    Sight,
    false,
    "shading sight clue",
    "In {cells}, {clue} counts the cells of its colour that it sees without a break {how}."
);
clue!(
    SHADED_COUNT,
    "shaded_count",
    Count,
    false,
    "shaded count",
    "In {cells}, {clue} counts the other shaded cells between it and the rim {how}."
);

choices! {
    Way, "direction" { Up = "up", Down = "down", Left = "left", Right = "right" }
}

const WAYS: [Way; 4] = [Way::Up, Way::Down, Way::Left, Way::Right];

impl Way {
    pub fn step(self) -> (i32, i32) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct DivisionClue {
    pub measure: Measure,
    /// Otherwise it is about shading.
    pub is_of_regions: bool,
    pub cells: Vec<Cell>,
    /// The result, if that is not each cell's digit.
    pub value: Option<u64>,
    /// In the order of [`WAYS`]. There are none where all four are meant.
    pub ways: Vec<Way>,
    pub leaves_itself_out: bool,
    pub is_total: bool,
    /// Its instances are not compiled for rays through regions, which are lowered directly.
    pub formula: Formula,
}

impl DivisionClue {
    fn read(measure: Measure, is_of_regions: bool, fields: &mut Fields) -> Result<Rule> {
        let (board, context, cells) = (fields.board, fields.context, fields.cells()?);
        check_cells(measure, is_of_regions, &cells, fields)?;
        let is_link = matches!(measure, Measure::Differ | Measure::Same);
        let value = if is_link { None } else { fields.optional("value", reading::natural)? };
        let listed = match measure {
            Measure::Sight | Measure::Count => {
                fields.optional("directions", |list| reading::list(list, 1, Way::read))?
            }
            Measure::Differ | Measure::Same | Measure::SumOfOthers => None,
        };
        let ways: Vec<_> = WAYS
            .into_iter()
            .filter(|way| listed.as_ref().is_none_or(|listed| listed.contains(way)))
            .collect();
        let leaves_itself_out =
            measure == Measure::Sight && fields.optional("self", reading::boolean)? == Some(false);
        let is_total = measure == Measure::Count && fields.optional("total", reading::boolean)? == Some(true);

        // The lambda takes a cell, and lists of cells that start with it: its rays, or what it touches or is linked to.
        let result = value.map_or("x".into(), |value| value.to_string());
        let part = if is_of_regions { "region" } else { "shaded" };
        let count = match is_of_regions {
            true => "count(region(L[i - 1]) != region(L[i]) for i in {2..len(L)})",
            false => "count(shaded(y) for y in L[2..len(L)])",
        };
        let condition = match measure {
            Measure::Differ => format!("{part}(x) != {part}(R[1][2])"),
            Measure::Same => format!("all({part}(y) == {part}(x) for y in R[1])"),
            Measure::Sight => {
                let own = u8::from(!leaves_itself_out);
                format!(
                    "sum(len(take_while(L[2..len(L)], y => {part}(x) == {part}(y))) for L in R) + {own} == {result}"
                )
            }
            Measure::Count if is_total => format!("sum({count} for L in R) == {result}"),
            Measure::Count => format!("all({count} == {result} for L in R)"),
            Measure::SumOfOthers => format!("sum(y for y in R[1] if region(x) != region(y)) == {result}"),
        };
        let step = |from: Cell, step| {
            board
                .step(from, step)
                .filter(|&to| !is_of_regions || context.chaos_origin(to) == context.chaos_origin(from))
        };
        let instance = |&cell: &Cell| {
            let ray = |way: &Way| std::iter::successors(Some(cell), |&from| step(from, way.step())).collect();
            let lists: Vec<Vec<Cell>> = match measure {
                Measure::Differ | Measure::Same => vec![cells.clone()],
                Measure::Sight | Measure::Count => ways.iter().map(ray).collect(),
                Measure::SumOfOthers => {
                    vec![(0..9).filter_map(|at| step(cell, (at / 3 - 1, at % 3 - 1))).collect()]
                }
            };
            let lists = Argument::List(lists.iter().map(|cells| Argument::list(cells)).collect());
            Instance { each: None, arguments: vec![Argument::Cell(cell), lists] }
        };
        let instances = cells[..if is_link { 1 } else { cells.len() }].iter().map(instance);
        let (direct, compiled): (Vec<_>, Vec<_>) =
            instances.partition(|_| measure.has_rays() && is_of_regions);
        let expression = Expression::parse(&format!("(x, R) => {condition}"))?;
        let mut formula = Formula::new(expression, Vec::new(), (2, compiled.into_iter()), board, context)?;
        formula.instances.extend(direct.into_iter().map(|instance| (instance, Default::default())));
        let ways = if ways == WAYS { Vec::new() } else { ways };
        Ok(Rule::DivisionClue(Arc::new(Self {
            measure,
            is_of_regions,
            cells,
            value,
            ways,
            leaves_itself_out,
            is_total,
            formula,
        })))
    }

    /// `place` stands for its cells.
    pub fn wording_in(&self, place: &str) -> Wording {
        let ways = series(
            if self.ways.is_empty() { &WAYS[..] } else { &self.ways }.iter().map(|way| way.name()),
            "and",
        );
        let note = match self.measure {
            Measure::Sight if self.leaves_itself_out => ", itself left out",
            Measure::Sight => ", itself included",
            _ if self.ways.len() == 1 => "",
            _ if self.is_total => ", all together",
            _ => ", each way alone",
        };
        let clue = if self.value.is_some() { "the small number" } else { "the digit" };
        let how = format!("going {ways}{note}");
        self.descriptor().wording(&[("cells", &place), ("clue", &clue), ("how", &how)])
    }

    pub(in crate::rules) fn model_size(&self, digits: u64) -> u64 {
        let is_direct = self.measure.has_rays() && self.is_of_regions;
        if is_direct { self.cells.len() as u64 * 24 * digits * digits } else { self.formula.model_size() }
    }
}

fn check_cells(measure: Measure, is_of_regions: bool, cells: &[Cell], fields: &Fields) -> Result<()> {
    let square = |cell: &Cell| fields.context.chaos_origin(*cell);
    let fault = match (measure, cells) {
        _ if !is_of_regions && fields.context.shading.is_none() => "the puzzle has no \"yin_yang\" rule",
        _ if is_of_regions
            && cells.iter().any(|cell| square(cell).is_none() || square(cell) != square(&cells[0])) =>
        {
            "the cells must lie in the square of one \"chaos\" rule"
        }
        (Measure::Differ, &[a, b]) if is_of_regions && !shape::share_a_side(a, b) => {
            "the cells must share a side"
        }
        (Measure::Differ, [_] | [_, _, _, ..]) => "there must be exactly two cells",
        (Measure::Same, [_]) => "there must be two or more cells",
        _ => return Ok(()),
    };
    Err(Error::invalid(fault))
}

impl Family for DivisionClue {
    fn descriptor(&self) -> &'static Descriptor {
        match (self.measure, self.is_of_regions) {
            (Measure::Differ, true) => &REGION_BORDER,
            (Measure::Differ, false) => &DIFFERENT_SHADING,
            (Measure::Same, true) => &SAME_REGION,
            (Measure::Same, false) => &SAME_SHADING,
            (Measure::Sight, true) => &REGION_SIGHT,
            (Measure::Sight, false) => &SHADING_SIGHT,
            (Measure::Count, true) => &BORDER_COUNT,
            (Measure::Count, false) => &SHADED_COUNT,
            (Measure::SumOfOthers, _) => &OTHER_REGION_SUM,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn inscription(&self) -> Inscription {
        self.value.map_or(Inscription::Blank, Inscription::number)
    }

    fn directions(&self) -> Vec<(i32, i32)> {
        self.ways.iter().map(|way| way.step()).collect()
    }

    fn write(&self, out: &mut Writer) {
        let ways: Vec<_> = self.ways.iter().map(|way| way.name()).collect();
        out.set(&self.cells)
            .optional("value", self.value)
            .optional("directions", Some(ways).filter(|ways| !ways.is_empty()))
            .optional("self", self.leaves_itself_out.then_some(false))
            .optional("total", self.is_total.then_some(true));
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        match self.measure {
            Measure::Sight | Measure::Count if self.is_of_regions => {
                let tally = if self.measure == Measure::Sight {
                    Tally::Seen { with_itself: !self.leaves_itself_out }
                } else if self.is_total {
                    Tally::BordersInAll
                } else {
                    Tally::BordersOnEach
                };
                borders::lower_rays(&self.formula, tally, self.value, geometry, model);
            }
            Measure::Differ | Measure::Same if self.is_of_regions && model.can_spare(self.cells.len()) => {
                borders::lower_link(
                    &self.formula,
                    &self.cells,
                    self.measure == Measure::Same,
                    geometry,
                    model,
                );
            }
            _ => self.formula.lower(geometry, model),
        }
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.cells)
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        if let (Measure::Differ, false, &[a, b]) = (self.measure, self.is_of_regions, &self.cells[..])
            && shape::touch(a, b)
        {
            return Some(Wording::new(
                self.descriptor().heading,
                "A grey dot joins two cells that differ in colour.",
            ));
        }
        Some(self.wording_in(&cell_list(&self.cells)))
    }

    fn pair_predicate(&self) -> Option<String> {
        Some("suit it".into())
    }
}
