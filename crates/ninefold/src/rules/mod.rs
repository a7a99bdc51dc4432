//! The rule families of the file format, a file or folder each: the [`Descriptor`] of each of a family's
//! kinds, how its rules are read and written, and the constraints that they lower to. [`kinds`] is the table
//! of all rows.
//!
//! A rule that was read is valid on its board: its cells exist and have the shape that the family demands.

mod appearance;
mod appears;
mod area;
pub(crate) mod arrow;
mod board_graph;
pub(crate) mod cage;
pub(crate) mod cell_clue;
pub(crate) mod clones;
pub(crate) mod contains;
mod corner;
pub(crate) mod count;
mod custom;
mod descriptor;
mod distinct_count;
mod division;
pub(crate) mod edge;
pub(crate) mod equal_sum;
mod fog;
mod formula;
pub(crate) mod general;
mod geometry;
mod global_entropy;
pub(crate) mod house;
mod isomorphic;
mod line;
mod named;
mod negative;
pub(crate) mod neighbours;
pub(crate) mod outside;
mod pair_op;
mod recipe;
pub(crate) mod region;
pub(crate) mod relation;
mod restated;
pub(crate) mod shape;
mod size;
pub(crate) mod sum;
mod surroundings;
mod table;
pub(crate) mod unroll;
mod variable;
mod vudoku;
pub(crate) mod words;
mod writing;

use std::sync::Arc;

use words::Wording;

pub(crate) use self::{
    appearance::{
        Appearance, AreaStyle, CellStyle, Frame, Inscription, LineStyle, MarginStyle, MarkStyle, Marker,
        RegionStyle, Spot, Texture,
    },
    appears::Appears,
    area::Area,
    arrow::Arrow,
    cage::Cage,
    cell_clue::{CellClue, CellKind},
    clones::Clones,
    contains::Contains,
    corner::{Corner, CornerKind, Mathrax},
    count::{Count, CountKind},
    custom::{CUSTOM, Custom, ScopePattern, Sketch, Values},
    descriptor::{Descriptor, Gesture, NamedVariant, Parameter, ParameterType, Phrases},
    distinct_count::DistinctCount,
    division::{Chaos, DivisionClue, Measure, YinYang},
    edge::{Dot, Edge, EdgeKind, Letter},
    equal_sum::EqualSum,
    fog::Fog,
    general::{Compound, Connected, Figure, General, Language, Move, Nfa, Regex, Regular, Tuple},
    geometry::{Geometry, House},
    global_entropy::GlobalEntropy,
    house::{HouseGrid, house_noun},
    isomorphic::Isomorphic,
    line::{Line, LineKind},
    named::{Named, NamedKind},
    negative::{Negative, NegativeOf},
    neighbours::{Neighbours, NeighboursKind, Reach, Within},
    outside::{Direction, Outside, OutsideKind},
    pair_op::PairOp,
    recipe::{Footprint, Recipe, Relabelling, Site},
    region::{Region, RegionKind},
    relation::Relation,
    restated::{CellValues, Reads, Restated},
    shape::Side,
    sum::{Sum, SumKind},
    surroundings::read_surroundings,
    table::{Placement, Table},
    vudoku::Vudoku,
    writing::{Form, Writer},
};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, DigitRange},
    json::reading::{Fields, quoted, unknown},
    model::Builder,
};

/// One entry of a puzzle's `rules`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// `grid` and `box_grid`.
    Grid(HouseGrid),
    /// `row`, `column` and `box`.
    House(House),
    Region(Region),
    Chaos(Chaos),
    YinYang(YinYang),
    DivisionClue(Arc<DivisionClue>),
    Fog(Fog),
    Custom(Arc<Custom>),
    Values(Arc<Values>),
    /// A clue that reads cell values or found regions.
    Restated(Arc<Restated>),
    Cage(Cage),
    Line(Line),
    Arrow(Arrow),
    Edge(Edge),
    Corner(Corner),
    Sum(Sum),
    /// `sandwich`, `xsum`, `skyscraper`, `rossini` and `first_seen`.
    Outside(Outside),
    Neighbours(Neighbours),
    Relation(Relation),
    Cell(CellClue),
    Contains(Contains),
    Appears(Appears),
    Clones(Clones),
    Isomorphic(Isomorphic),
    Count(Count),
    DistinctCount(DistinctCount),
    GlobalEntropy(GlobalEntropy),
    EqualSum(EqualSum),
    Vudoku(Vudoku),
    Named(Named),
    General(General),
    Table(Table),
    Negative(Negative),
}

/// What every family does once it has been read.
trait Family {
    fn descriptor(&self) -> &'static Descriptor;

    /// The cells that the rule lists, in the file's order and with any repeats. A rule for a whole grid lists
    /// none.
    fn cells(&self) -> Vec<Cell>;

    /// Writes the keys other than the type and the kind, in any order, and leaves defaults out.
    fn write(&self, out: &mut Writer);

    /// States the rule as constraints.
    fn lower(&self, geometry: &Geometry, model: &mut Builder);

    fn name(&self) -> String;

    fn wording(&self, _digits: DigitRange) -> Option<Wording> {
        let descriptor = self.descriptor();
        (!descriptor.heading.is_empty()).then(|| descriptor.wording(&[]))
    }

    fn pair_predicate(&self) -> Option<String> {
        self.descriptor().predicate.map(str::to_owned)
    }

    fn label(&self) -> Option<&str> {
        None
    }

    /// What confines a rule that lists no cells.
    fn area(&self) -> Option<Area> {
        None
    }

    fn side(&self) -> Option<Side> {
        None
    }

    fn strokes(&self) -> Vec<Vec<Cell>> {
        Vec::new()
    }

    fn inscription(&self) -> Inscription {
        Inscription::Blank
    }

    fn directions(&self) -> Vec<(i32, i32)> {
        Vec::new()
    }

    fn is_self_evident(&self) -> bool {
        self.descriptor().is_self_evident
    }
}

/// The order is the one that the format gives to the headings of a description.
static TABLE: &[&[&Descriptor]] = &[
    house::KINDS,
    region::KINDS,
    division::KINDS,
    fog::KINDS,
    cage::KINDS,
    sum::KINDS,
    outside::KINDS,
    &[&distinct_count::COUNT_DIFFERENT],
    arrow::KINDS,
    line::KINDS,
    edge::KINDS,
    corner::KINDS,
    contains::KINDS,
    appears::KINDS,
    clones::KINDS,
    isomorphic::KINDS,
    cell_clue::KINDS,
    count::KINDS,
    &[&distinct_count::DISTINCT_COUNT],
    equal_sum::KINDS,
    vudoku::KINDS,
    named::KINDS,
    global_entropy::KINDS,
    neighbours::KINDS,
    relation::KINDS,
    table::KINDS,
    custom::KINDS,
    general::KINDS,
    negative::KINDS,
];

/// The descriptor of every kind of rule.
pub(crate) fn kinds() -> impl Iterator<Item = &'static Descriptor> + Clone {
    TABLE.iter().flat_map(|family| family.iter().copied())
}

/// Every kind that a request to the generator may name.
pub(crate) fn requestable_kinds() -> impl Iterator<Item = &'static Descriptor> + Clone {
    kinds().chain([&cell_clue::ODD_OR_EVEN]).filter(|kind| kind.recipe.is_some() || !kind.variants.is_empty())
}

/// The first kind under a heading, with its place in the table.
pub(crate) fn first_under(heading: &str) -> Option<(usize, &'static Descriptor)> {
    kinds().enumerate().find(|(_, kind)| kind.heading == heading)
}

/// The row that reads a rule of this type. Where no row names a kind, the first reads them all.
fn reader_of(rule_type: &str, fields: &mut Fields) -> Option<Result<&'static Descriptor>> {
    let rows = TABLE.iter().find(|family| family.iter().any(|row| row.rule_type == rule_type))?;
    let first = rows.iter().copied().find(|row| row.rule_type == rule_type)?;
    Some(if rows.iter().any(|row| row.kind.is_some()) { choose(rows, fields) } else { Ok(first) })
}

/// Chooses among the rows of one type, by the name of a kind or the key of a form.
fn choose(rows: &[&'static Descriptor], fields: &mut Fields) -> Result<&'static Descriptor> {
    if rows.iter().any(|row| row.form.is_some()) {
        let mut keys: Vec<_> = rows.iter().map(|row| row.form.unwrap_or(row.kind_key)).collect();
        keys.dedup();
        let key = fields.one_of(&keys)?;
        if let Some(row) = rows.iter().find(|row| row.form == Some(key)) {
            return Ok(row);
        }
    }
    Descriptor::read_kind(rows, fields).map(|index| rows[index])
}

impl Rule {
    /// Reads a rule's own keys and refuses any key that nobody has asked for.
    pub fn read(fields: &mut Fields) -> Result<Self> {
        let name = fields.name("type")?;
        let Some(row) = reader_of(name, fields) else {
            return Err(unknown_type(name).under("type"));
        };
        let rule = row.and_then(|row| (row.read)(fields)).and_then(|rule| fields.finish().map(|()| rule));
        rule.map_err(|error| error.about(&format!("{name} rule")))
    }

    /// Checks what depends on the other rules, once all of them are read.
    pub fn check_among(&self, rules: &[Rule]) -> Result<()> {
        if let Self::General(rule) = self {
            rule.check_among(rules)?;
        }
        let area = if let Self::Grid(_) = self { None } else { self.family().area() };
        area.map_or(Ok(()), |area| area.check_among(rules))
            .and_then(|()| self.check_surroundings(rules))
            .map_err(|error| error.about(&format!("{} rule", self.descriptor().rule_type)))
    }

    pub fn descriptor(&self) -> &'static Descriptor {
        self.family().descriptor()
    }

    pub fn write(&self, out: &mut Writer) {
        let descriptor = self.descriptor();
        self.family()
            .write(out.put("type", descriptor.rule_type).optional(descriptor.kind_key, descriptor.kind));
    }

    /// The cells that the rule lists, in the file's order and with any repeats. A rule for a whole grid lists
    /// none.
    pub fn cells(&self) -> Vec<Cell> {
        self.family().cells()
    }

    /// The cells in which the rule holds: those that it lists, or else its area, or else the board.
    pub fn scope(&self, board: &Board) -> Vec<Cell> {
        match (self.cells(), self.family().area()) {
            (cells, _) if !cells.is_empty() => cells,
            (_, Some(area)) => area.cells(board.digits()),
            (_, None) => board.cells().collect(),
        }
    }

    pub fn is_house_or_region(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::House(_) | Self::Region(_))
    }

    /// The square whose rows and columns it states.
    pub fn house_grid(&self) -> Option<&HouseGrid> {
        if let Self::Grid(grid) | Self::Chaos(Chaos { grid, .. }) = self { Some(grid) } else { None }
    }

    /// The side of its first cell on which an outside clue is written.
    pub fn side(&self) -> Option<Side> {
        self.family().side()
    }

    /// The paths along which a line or an arrow is drawn.
    pub fn strokes(&self) -> Vec<Vec<Cell>> {
        self.family().strokes()
    }

    /// What is written in the figure of its kind.
    pub fn inscription(&self) -> Inscription {
        self.family().inscription()
    }

    /// The steps, down and right, along which a clue in a cell looks, if it does not look every way.
    pub fn directions(&self) -> Vec<(i32, i32)> {
        self.family().directions()
    }

    /// Whether players know the rule from its picture alone.
    pub fn is_self_evident(&self) -> bool {
        self.family().is_self_evident()
    }

    /// For a rule that lowers to pairs, what completes "the two digits …", such as "differ by 1".
    pub fn pair_predicate(&self) -> Option<String> {
        self.family().pair_predicate()
    }

    /// The setter's own words for the rule, where its [`name`](Self::name) quotes them.
    pub fn label(&self) -> Option<&str> {
        self.family().label()
    }

    /// A short name for use inside a sentence, such as "the 15 cage at r1c1".
    pub fn name(&self) -> String {
        self.family().name()
    }

    /// The rule as a player is told it. Houses and regions have no wording of their own, since what they
    /// are called depends on the pattern that they form together.
    pub fn wording(&self, digits: DigitRange) -> Option<Wording> {
        self.family().wording(digits)
    }

    fn family(&self) -> &dyn Family {
        match self {
            Self::Grid(rule) => rule,
            Self::House(rule) => rule,
            Self::Region(rule) => rule,
            Self::Chaos(rule) => rule,
            Self::Fog(rule) => rule,
            Self::YinYang(rule) => rule,
            Self::DivisionClue(rule) => &**rule,
            Self::Custom(rule) => &**rule,
            Self::Values(rule) => &**rule,
            Self::Restated(rule) => &**rule,
            Self::Cage(rule) => rule,
            Self::Line(rule) => rule,
            Self::Arrow(rule) => rule,
            Self::Edge(rule) => rule,
            Self::Corner(rule) => rule,
            Self::Sum(rule) => rule,
            Self::Outside(rule) => rule,
            Self::Neighbours(rule) => rule,
            Self::Relation(rule) => rule,
            Self::Cell(rule) => rule,
            Self::Contains(rule) => rule,
            Self::Appears(rule) => rule,
            Self::Clones(rule) => rule,
            Self::Isomorphic(rule) => rule,
            Self::Count(rule) => rule,
            Self::DistinctCount(rule) => rule,
            Self::GlobalEntropy(rule) => rule,
            Self::EqualSum(rule) => rule,
            Self::Vudoku(rule) => rule,
            Self::Named(rule) => rule,
            Self::General(rule) => rule.family(),
            Self::Table(rule) => rule,
            Self::Negative(rule) => rule,
        }
    }
}

/// Lowers every rule of a puzzle. A house that is stated twice goes to its first statement.
pub(crate) fn lower(geometry: &Geometry, model: &mut Builder) {
    let mut houses = geometry.distinct_houses().peekable();
    for (index, rule) in geometry.rules.iter().enumerate() {
        model.start_rule(index);
        while let Some((_, house)) = houses.next_if(|&(stated_by, _)| stated_by == index) {
            model.house(house.kind, &house.cells);
        }
        rule.family().lower(geometry, model);
        geometry.state_hidden_givens(model);
    }
}

fn unknown_type(name: &str) -> Error {
    if name.contains(':') {
        return Error::unsupported(format!("the rule type {} is another program's own", quoted(name)))
            .with_fix("state the rule with the standard types, such as \"table\" or \"custom\"");
    }
    let mut types: Vec<_> = kinds().map(|kind| kind.rule_type).collect();
    types.sort_unstable();
    types.dedup();
    let error = unknown("rule type", name, &types);
    match kinds().find(|kind| kind.kind == Some(name) && kind.kind_key == "kind") {
        Some(kind) => error.with_fix(format!("write \"type\": \"{}\", \"kind\": \"{name}\"", kind.rule_type)),
        None => error,
    }
}
