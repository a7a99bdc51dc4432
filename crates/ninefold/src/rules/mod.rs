//! The rule families of the file format, one file each: a family's fields, how it is read and written,
//! the constraints that it lowers to, and its words.
//!
//! A rule that was read is valid on its board: its cells exist and have the shape that the family demands.

mod appears;
mod area;
mod arrow;
mod cage;
mod cell_clue;
mod clones;
mod contains;
mod corner;
mod count;
mod distinct_count;
mod edge;
mod equal_sum;
mod global_entropy;
mod house;
mod isomorphic;
mod layout;
mod line;
mod negative;
mod neighbours;
mod outside;
mod pair_op;
mod predicate;
mod region;
mod relation;
pub(crate) mod shape;
mod size;
mod sum;
mod table;
mod vudoku;
pub(crate) mod words;
mod writing;

use words::Wording;

pub(crate) use self::{
    appears::Appears,
    area::Area,
    arrow::Arrow,
    cage::Cage,
    cell_clue::{CellClue, CellKind},
    clones::Clones,
    contains::Contains,
    corner::{Corner, CornerKind, Mathrax},
    count::{Count, CountKind},
    distinct_count::DistinctCount,
    edge::{Dot, Edge, EdgeKind, Letter},
    equal_sum::EqualSum,
    global_entropy::GlobalEntropy,
    house::{House, HouseGrid, house_noun},
    isomorphic::Isomorphic,
    layout::Layout,
    line::{Line, LineKind},
    negative::{Negative, NegativeOf},
    neighbours::{Neighbours, NeighboursKind, Reach, Within},
    outside::{Direction, Outside, OutsideKind},
    pair_op::PairOp,
    region::{Region, RegionKind},
    relation::Relation,
    shape::Side,
    sum::{Sum, SumKind},
    table::{Placement, Table},
    vudoku::Vudoku,
    writing::{Form, Writer},
};
use crate::{
    error::{Error, Result},
    json::reading::{Fields, quoted, unknown},
    model::{Builder, HouseKind},
};

/// One entry of a puzzle's `rules`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// `grid` and `box_grid`.
    Grid(HouseGrid),
    /// `row`, `column` and `box`.
    House(House),
    Region(Region),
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
    Table(Table),
    Negative(Negative),
}

/// What every family does once it has been read.
trait Family {
    /// Writes `type` and the family's other keys, in any order, and leaves defaults out.
    fn write(&self, out: &mut Writer);

    /// States the rule as constraints.
    fn lower(&self, layout: &Layout, model: &mut Builder);

    fn name(&self) -> String;

    fn wording(&self, digits: u8) -> Option<Wording>;
}

type Read = fn(&mut Fields) -> Result<Rule>;

const TYPES: [(&str, Read); 31] = [
    ("box_grid", |fields| HouseGrid::read_with_boxes(fields).map(Rule::Grid)),
    ("grid", |fields| HouseGrid::read(fields).map(Rule::Grid)),
    ("box", |fields| House::read(HouseKind::Box, fields).map(Rule::House)),
    ("row", |fields| House::read(HouseKind::Row, fields).map(Rule::House)),
    ("column", |fields| House::read(HouseKind::Column, fields).map(Rule::House)),
    ("region", |fields| Region::read(fields).map(Rule::Region)),
    ("cage", |fields| Cage::read(fields).map(Rule::Cage)),
    ("line", |fields| Line::read(fields).map(Rule::Line)),
    ("arrow", |fields| Arrow::read(fields).map(Rule::Arrow)),
    ("edge", |fields| Edge::read(fields).map(Rule::Edge)),
    ("corner", |fields| Corner::read(fields).map(Rule::Corner)),
    ("sum", |fields| Sum::read(fields).map(Rule::Sum)),
    ("sandwich", |fields| Outside::read_sandwich(fields).map(Rule::Outside)),
    ("xsum", |fields| Outside::read_xsum(fields).map(Rule::Outside)),
    ("skyscraper", |fields| Outside::read_skyscraper(fields).map(Rule::Outside)),
    ("rossini", |fields| Outside::read_rossini(fields).map(Rule::Outside)),
    ("first_seen", |fields| Outside::read_first_seen(fields).map(Rule::Outside)),
    ("neighbours", |fields| Neighbours::read(fields).map(Rule::Neighbours)),
    ("relation", |fields| Relation::read(fields).map(Rule::Relation)),
    ("cell", |fields| CellClue::read(fields).map(Rule::Cell)),
    ("contains", |fields| Contains::read(fields).map(Rule::Contains)),
    ("appears", |fields| Appears::read(fields).map(Rule::Appears)),
    ("clone", |fields| Clones::read(fields).map(Rule::Clones)),
    ("isomorphic", |fields| Isomorphic::read(fields).map(Rule::Isomorphic)),
    ("count", |fields| Count::read(fields).map(Rule::Count)),
    ("distinct_count", |fields| DistinctCount::read(fields).map(Rule::DistinctCount)),
    ("global_entropy", |fields| GlobalEntropy::read(fields).map(Rule::GlobalEntropy)),
    ("equal_sum", |fields| EqualSum::read(fields).map(Rule::EqualSum)),
    ("vudoku", |fields| Vudoku::read(fields).map(Rule::Vudoku)),
    ("table", |fields| Table::read(fields).map(Rule::Table)),
    ("negative", |fields| Negative::read(fields).map(Rule::Negative)),
];

impl Rule {
    /// Reads a rule's own keys and refuses any key that nobody has asked for.
    pub fn read(fields: &mut Fields) -> Result<Self> {
        let name = fields.name("type")?;
        let Some((_, read)) = TYPES.iter().find(|(known, _)| *known == name) else {
            return Err(unknown_type(name).under("type"));
        };
        let rule = read(fields).and_then(|rule| fields.finish().map(|()| rule));
        rule.map_err(|error| error.about(&format!("{name} rule")))
    }

    /// Checks what depends on the other rules, once all of them are read.
    pub fn check_among(&self, rules: &[Rule]) -> Result<()> {
        let (name, area) = if let Self::Neighbours(rule) = self {
            ("neighbours rule", &rule.area)
        } else if let Self::Negative(rule) = self {
            ("negative rule", &rule.area)
        } else {
            return Ok(());
        };
        area.iter().try_for_each(|area| area.check_among(rules)).map_err(|error| error.about(name))
    }

    pub fn write(&self, out: &mut Writer) {
        self.family().write(out);
    }

    /// A short name for use inside a sentence, such as "the 15 cage at r1c1".
    pub fn name(&self) -> String {
        self.family().name()
    }

    /// The rule as a player is told it. Houses and regions have no wording of their own, since what they
    /// are called depends on the pattern that they form together.
    pub fn wording(&self, digits: u8) -> Option<Wording> {
        self.family().wording(digits)
    }

    fn family(&self) -> &dyn Family {
        match self {
            Self::Grid(rule) => rule,
            Self::House(rule) => rule,
            Self::Region(rule) => rule,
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
            Self::Table(rule) => rule,
            Self::Negative(rule) => rule,
        }
    }
}

/// Lowers every rule of a puzzle. A house that is stated twice goes to its first statement.
pub(crate) fn lower(layout: &Layout, model: &mut Builder) {
    let mut houses = layout.distinct_houses().peekable();
    for (index, rule) in layout.rules.iter().enumerate() {
        model.start_rule(index);
        while let Some((_, house)) = houses.next_if(|&(stated_by, _)| stated_by == index) {
            model.house(house.kind, &house.cells);
        }
        rule.family().lower(layout, model);
    }
}

fn unknown_type(name: &str) -> Error {
    if name == "custom" || name.contains(':') {
        return Error::unsupported(format!("the rule type {} is another program's own", quoted(name)))
            .with_fix("state the rule with the standard types, such as \"table\" or \"relation\"");
    }
    let families: [(&str, &[&str]); 5] = [
        ("line", LineKind::NAMES),
        ("edge", EdgeKind::NAMES),
        ("sum", SumKind::NAMES),
        ("neighbours", NeighboursKind::NAMES),
        ("cell", CellKind::NAMES),
    ];
    let error = unknown("rule type", name, &TYPES.map(|(known, _)| known));
    match families.iter().find(|(_, kinds)| kinds.contains(&name)) {
        Some((family, _)) => error.with_fix(format!("write \"type\": \"{family}\", \"kind\": \"{name}\"")),
        None => error,
    }
}
