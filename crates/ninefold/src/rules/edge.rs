//! `edge`: a mark on the side that two cells share.

use std::sync::Arc;

use super::{
    Appearance, Descriptor, Family, Footprint, Geometry, Gesture, Inscription, MarkStyle, NamedVariant,
    PairOp, Parameter, ParameterType, Phrases, Recipe, Rule, Site, Writer, shape, words::Wording,
};
use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange},
    json::{
        reading,
        reading::{Fields, choices},
    },
    model::{Builder, PairTable},
};

pub(crate) static KROPKI: Descriptor = Descriptor {
    noun: "dot",
    heading: "Kropki",
    sentence: "Two digits joined by a {mark} {predicate}.",
    gesture: Gesture::Edge,
    look: Appearance::Between(MarkStyle::Dot),
    parameters: &[Parameter::new("color", ParameterType::Choice(Dot::NAMES))],
    recipe: Some(Recipe::new(Footprint::Edge, 30, Edge::read_off_dot)),
    exact_heading: Some(kropki_heading),
    is_self_evident: true,
    variants: &[
        NamedVariant::some("kropki", "Kropki"),
        NamedVariant::all("negative-kropki", "Kropki, all dots shown"),
    ],
    iss: &["WhiteDot", "BlackDot"],
    ..Descriptor::of_kind("edge", "kropki", |fields| {
        Edge::read(EdgeKind::Kropki(fields.required("color", Dot::read)?), fields)
    })
};

pub(crate) static XV: Descriptor = Descriptor {
    noun: "X or V",
    heading: "XV",
    sentence: "Two digits joined by {mark} {predicate}.",
    gesture: Gesture::Edge,
    look: Appearance::Between(MarkStyle::Letter),
    parameters: &[Parameter::new("letter", ParameterType::Choice(Letter::NAMES))],
    recipe: Some(Recipe::new(Footprint::Edge, 24, Edge::read_off_letter)),
    exact_heading: Some(|rules| rules.iter().all(|rule| rule.descriptor() != &XV).then_some("Non-XV")),
    is_self_evident: true,
    variants: &[NamedVariant::some("xv", "XV"), NamedVariant::all("negative-xv", "XV, all marks shown")],
    fpuzzles: &["xv"],
    phrases: Some(Phrases {
        name: "(xv|x v) [pairs|sudoku]",
        statement: "($pair|those) $joined (x ($add|$hold $digit $adding) 10 | v ($add|$hold $digit $adding)
            5) | x (join|separate|connect) $digits $adding 10 | v (join|separate|connect)
            $digits $adding 5 | ($pair|$digit in $pair|those) $joined (x|v) [$hold $digit
            that] $add (10 and (those|$pair) $joined v $add 5) | x (join|separate|connect) 2
            cells $adding 10 | v (join|separate|connect) 2 cells $adding 5",
        cue: "(x|v|xv) & (10|5)",
        ..Phrases::NONE
    }),
    iss: &["X", "V"],
    ..Descriptor::of_kind("edge", "xv", |fields| {
        Edge::read(EdgeKind::Xv(fields.required("letter", Letter::read)?), fields)
    })
};

pub(crate) static DIFFERENCE: Descriptor = Descriptor {
    noun: "difference clue",
    heading: "Difference",
    sentence: "A difference clue between two cells is the larger digit minus the smaller.",
    gesture: Gesture::Edge,
    look: Appearance::Between(MarkStyle::Pill { sign: Some("−") }),
    parameters: &[Parameter::number("value", 0)],
    recipe: Some(Recipe::new(Footprint::Edge, 26, |site| {
        Edge::read_off_number(EdgeKind::Difference, |low, high| Some(high - low), &site)
    })),
    fpuzzles: &["difference"],
    ..Descriptor::of_kind("edge", "difference", |fields| {
        Edge::read(EdgeKind::Difference(fields.number("value")?), fields)
    })
};

pub(crate) static SUM: Descriptor = Descriptor {
    noun: "sum clue",
    heading: "Sum Pairs",
    sentence: "A sum clue between two cells is the total of their digits.",
    gesture: Gesture::Edge,
    look: Appearance::Between(MarkStyle::Pill { sign: Some("+") }),
    parameters: &[Parameter::number("sum", 0)],
    recipe: Some(Recipe::new(Footprint::Edge, 22, |site| {
        Edge::read_off_number(EdgeKind::Sum, |low, high| Some(low + high), &site)
    })),
    ..Descriptor::of_kind("edge", "sum", |fields| Edge::read(EdgeKind::Sum(fields.number("sum")?), fields))
};

pub(crate) static PRODUCT: Descriptor = Descriptor {
    noun: "product clue",
    heading: "Product",
    sentence: "A product clue between two cells is one digit times the other.",
    gesture: Gesture::Edge,
    look: Appearance::Between(MarkStyle::Pill { sign: None }),
    parameters: &[Parameter::number("value", 0)],
    recipe: Some(Recipe::new(Footprint::Edge, 16, |site| {
        Edge::read_off_number(EdgeKind::Product, |low, high| Some(low * high), &site)
    })),
    ..Descriptor::of_kind("edge", "product", |fields| {
        Edge::read(EdgeKind::Product(fields.number("value")?), fields)
    })
};

pub(crate) static RATIO: Descriptor = Descriptor {
    noun: "ratio clue",
    heading: "Ratio",
    sentence: "A ratio clue between two cells is the larger digit divided by the smaller.",
    gesture: Gesture::Edge,
    look: Appearance::Between(MarkStyle::Pill { sign: None }),
    parameters: &[Parameter::number("value", 0)],
    recipe: Some(Recipe::new(Footprint::Edge, 20, |site| {
        Edge::read_off_number(EdgeKind::Ratio, quotient, &site)
    })),
    fpuzzles: &["ratio"],
    ..Descriptor::of_kind("edge", "ratio", |fields| {
        Edge::read(EdgeKind::Ratio(fields.number("value")?), fields)
    })
};

pub(crate) static LESS: Descriptor = Descriptor {
    noun: "inequality sign",
    heading: "Greater-Than",
    sentence: "An inequality sign between two cells points at the smaller digit.",
    gesture: Gesture::Edge,
    look: Appearance::Between(MarkStyle::Chevron),
    recipe: Some(Recipe::new(Footprint::Edge, 60, Edge::read_off_sign)),
    is_self_evident: true,
    variants: &[NamedVariant::some("greater-than", "Greater-Than")],
    phrases: Some(Phrases {
        cue: "inequality | greater than (sign|symbol)",
        name: "inequality [signs] | greater than",
        statement: "[$each] (inequality|greater than) (sign|symbol) [between 2 (cells|digits)] [always]
            point (to|at|towards|toward) (smaller|lower) [of 2] [$digit|cell]",
        ..Phrases::NONE
    }),
    iss: &["GreaterThan"],
    ..Descriptor::of_kind("edge", "less", |fields| Edge::read(EdgeKind::Less, fields))
};

pub(super) static KINDS: &[&Descriptor] = &[&KROPKI, &XV, &DIFFERENCE, &SUM, &PRODUCT, &RATIO, &LESS];

choices! {
    /// The colour of a Kropki dot.
    Dot, "color" { White = "white", Black = "black" }
}

choices! {
    Letter, "letter" { X = "X", V = "V" }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub kind: EdgeKind,
    pub cells: [Cell; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeKind {
    Kropki(Dot),
    Xv(Letter),
    Difference(u64),
    Sum(u64),
    Product(u64),
    Ratio(u64),
    /// The first cell is the smaller.
    Less,
}

impl EdgeKind {
    pub fn descriptor(self) -> &'static Descriptor {
        match self {
            Self::Kropki(_) => &KROPKI,
            Self::Xv(_) => &XV,
            Self::Difference(_) => &DIFFERENCE,
            Self::Sum(_) => &SUM,
            Self::Product(_) => &PRODUCT,
            Self::Ratio(_) => &RATIO,
            Self::Less => &LESS,
        }
    }

    pub fn name(self) -> &'static str {
        self.descriptor().name()
    }

    pub(super) fn write_parameter(self, out: &mut Writer) {
        match self {
            Self::Kropki(dot) => out.put("color", dot.name()),
            Self::Xv(letter) => out.put("letter", letter.name()),
            Self::Sum(sum) => out.put("sum", sum),
            Self::Difference(value) | Self::Product(value) | Self::Ratio(value) => out.put("value", value),
            Self::Less => out,
        };
    }

    /// What the two digits do, to follow "two digits" or "never".
    pub(super) fn predicate(self) -> String {
        match self {
            Self::Kropki(Dot::White) => "differ by 1".into(),
            Self::Kropki(Dot::Black) => Self::Ratio(2).predicate(),
            Self::Xv(Letter::X) => Self::Sum(10).predicate(),
            Self::Xv(Letter::V) => Self::Sum(5).predicate(),
            Self::Difference(value) => PairOp::Difference(value).predicate(),
            Self::Sum(sum) => PairOp::Sum(sum).predicate(),
            Self::Product(value) => format!("multiply to {value}"),
            Self::Ratio(value) => PairOp::Ratio(value).predicate(),
            Self::Less => PairOp::Less.predicate(),
        }
    }

    /// The same relation as an operation of `relation`, which has none for a product.
    pub fn op(self) -> Option<PairOp> {
        Some(match self {
            Self::Kropki(Dot::White) => PairOp::Difference(1),
            Self::Kropki(Dot::Black) => PairOp::Ratio(2),
            Self::Xv(Letter::X) => PairOp::Sum(10),
            Self::Xv(Letter::V) => PairOp::Sum(5),
            Self::Difference(value) => PairOp::Difference(value),
            Self::Sum(sum) => PairOp::Sum(sum),
            Self::Ratio(value) => PairOp::Ratio(value),
            Self::Less => PairOp::Less,
            Self::Product(_) => return None,
        })
    }

    pub(super) fn table(self, model: &mut Builder) -> Arc<PairTable> {
        if let Self::Product(value) = self {
            return model.keyed_table(("product", value), |a, b| u64::from(a) * u64::from(b) == value);
        }
        self.op().expect("only a product has no operation").table(model)
    }
}

impl Edge {
    fn read(kind: EdgeKind, fields: &mut Fields) -> Result<Rule> {
        let [a, b] = fields.on_board("cells", reading::cell_tuple)?;
        if !shape::share_a_side(a, b) {
            return Err(Error::invalid(format!("{a} and {b} do not share a side"))
                .with_fix("use a \"relation\" rule for cells that are apart")
                .under("cells"));
        }
        Ok(Rule::Edge(Self { kind, cells: [a, b] }))
    }

    fn on(kind: EdgeKind, site: &Site) -> Rule {
        Rule::Edge(Self { kind, cells: [site.cells[0], site.cells[1]] })
    }

    /// A 1 beside a 2 takes either dot.
    fn read_off_dot(site: Site) -> Option<Rule> {
        let (low, high) = low_and_high(&site);
        let black = (high == 2 * low && (high > 2 || site.random.below(2) == 0)).then_some(Dot::Black);
        Some(Self::on(EdgeKind::Kropki(black.or((high == low + 1).then_some(Dot::White))?), &site))
    }

    fn read_off_letter(site: Site) -> Option<Rule> {
        let letter = match site.sum() {
            10 => Letter::X,
            5 => Letter::V,
            _ => return None,
        };
        Some(Self::on(EdgeKind::Xv(letter), &site))
    }

    fn read_off_number(
        kind: fn(u64) -> EdgeKind,
        number: fn(u64, u64) -> Option<u64>,
        site: &Site,
    ) -> Option<Rule> {
        let (low, high) = low_and_high(site);
        let found = number(low, high).filter(|&found| site.value.is_none_or(|value| value == found))?;
        Some(Self::on(kind(found), site))
    }

    fn read_off_sign(mut site: Site) -> Option<Rule> {
        if site.digits[0] > site.digits[1] {
            site.cells.reverse();
        }
        (site.digits[0] != site.digits[1]).then(|| Self::on(EdgeKind::Less, &site))
    }
}

impl Family for Edge {
    fn descriptor(&self) -> &'static Descriptor {
        self.kind.descriptor()
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.into()
    }

    fn pair_predicate(&self) -> Option<String> {
        Some(self.kind.predicate())
    }

    fn inscription(&self) -> Inscription {
        match self.kind {
            EdgeKind::Kropki(Dot::White) | EdgeKind::Less => Inscription::Blank,
            EdgeKind::Kropki(Dot::Black) => Inscription::Inverse,
            EdgeKind::Xv(letter) => Inscription::Text(letter.name().into()),
            EdgeKind::Difference(number) | EdgeKind::Sum(number) => Inscription::number(number),
            EdgeKind::Product(value) => Inscription::Text(format!("×{value}")),
            EdgeKind::Ratio(value) => Inscription::Text(format!("{value}:1")),
        }
    }

    fn write(&self, out: &mut Writer) {
        self.kind.write_parameter(out);
        if self.kind == EdgeKind::Less {
            out.sequence("cells", &self.cells);
        } else {
            out.set(&self.cells);
        }
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        let table = self.kind.table(model);
        model.pair(self.cells[0], self.cells[1], &table);
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            EdgeKind::Kropki(dot) => format!("{} {}", dot.name(), KROPKI.noun),
            EdgeKind::Xv(letter) => letter.name().into(),
            EdgeKind::Difference(number)
            | EdgeKind::Sum(number)
            | EdgeKind::Product(number)
            | EdgeKind::Ratio(number) => format!("{} {number} clue", self.kind.name()),
            EdgeKind::Less => LESS.noun.into(),
        };
        let [a, b] = self.cells;
        format!("the {noun} between {} and {}", a.min(b), a.max(b))
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let mark = match self.kind {
            EdgeKind::Kropki(dot) => format!("{} {}", dot.name(), KROPKI.noun),
            EdgeKind::Xv(Letter::X) => "an X".into(),
            EdgeKind::Xv(Letter::V) => "a V".into(),
            EdgeKind::Difference(_)
            | EdgeKind::Sum(_)
            | EdgeKind::Product(_)
            | EdgeKind::Ratio(_)
            | EdgeKind::Less => String::new(),
        };
        Some(self.descriptor().wording(&[("mark", &mark), ("predicate", &self.kind.predicate())]))
    }
}

pub(super) fn quotient(low: u64, high: u64) -> Option<u64> {
    high.checked_div(low).filter(|_| high.is_multiple_of(low))
}

fn low_and_high(Site { digits, .. }: &Site) -> (u64, u64) {
    (digits[0].min(digits[1]), digits[0].max(digits[1]))
}

fn kropki_heading(rules: &[Rule]) -> Option<&'static str> {
    let has =
        |dot| rules.iter().any(|rule| matches!(rule, Rule::Edge(edge) if edge.kind == EdgeKind::Kropki(dot)));
    (!has(Dot::Black)).then(|| if has(Dot::White) { "Consecutive" } else { "Non-Kropki" })
}
