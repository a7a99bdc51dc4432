//! `corner`: a mark where the four cells of a 2×2 block meet.

use std::sync::Arc;

use super::{
    Appearance, CellKind, Descriptor, EdgeKind, Family, Footprint, Geometry, Gesture, Inscription, MarkStyle,
    PairOp, Parameter, ParameterType, Recipe, Rule, Site, Writer, edge::quotient, shape, words::Wording,
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange, Digits},
    json::{reading, reading::Fields},
    model::{Builder, PairTable},
};

pub(crate) static BATTENBURG: Descriptor = Descriptor {
    noun: "battenburg",
    heading: "Battenburg",
    sentence: "Around a chequered mark, one diagonal pair of digits is odd and the other even.",
    gesture: Gesture::Corner,
    look: Appearance::Between(MarkStyle::Chequer),
    recipe: Some(Recipe::new(Footprint::Block, 10, Corner::read_off_battenburg)),
    ..Descriptor::of_kind("corner", "battenburg", |fields| Corner::read(CornerKind::Battenburg, fields))
};

pub(crate) static MATHRAX: Descriptor = Descriptor {
    noun: "mathrax clue",
    heading: "Mathrax",
    sentence: "Around a number with an operation, each diagonal pair of digits gives that number.",
    gesture: Gesture::Corner,
    look: Appearance::Between(MarkStyle::Disc { sign: None }),
    parameters: &[
        Parameter::new("op", ParameterType::Choice(Mathrax::OPS)),
        Parameter::number("value", 0).optional().starting("5"),
    ],
    recipe: Some(Recipe::new(Footprint::Block, 12, Corner::read_off_mathrax)),
    ..Descriptor::of_kind("corner", "mathrax", |fields| {
        Corner::read(CornerKind::Mathrax(Mathrax::read(fields)?), fields)
    })
};

pub(crate) static EXCLUDE: Descriptor = Descriptor {
    noun: "corner exclusion",
    heading: "Exclusion",
    sentence: "A digit excluded at a corner is in none of the four cells around it.",
    gesture: Gesture::Corner,
    look: Appearance::Between(MarkStyle::StruckDisc),
    parameters: &[Parameter::new("value", ParameterType::Digit)],
    recipe: Some(Recipe::new(Footprint::Block, 20, Corner::read_off_exclusion)),
    ..Descriptor::of_kind("corner", "exclude", |fields| {
        Corner::read(CornerKind::Exclude(fields.on_board("value", reading::digit)?), fields)
    })
};

pub(super) static KINDS: &[&Descriptor] = &[&BATTENBURG, &MATHRAX, &EXCLUDE];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Corner {
    pub kind: CornerKind,
    /// Top-left, top-right, bottom-left, bottom-right.
    pub cells: [Cell; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CornerKind {
    Battenburg,
    Mathrax(Mathrax),
    Exclude(u8),
}

/// What each diagonal of the block gives, or what all four digits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mathrax {
    Sum(u64),
    Difference(u64),
    Product(u64),
    Quotient(u64),
    Even,
    Odd,
}

impl Mathrax {
    const OPS: &[&str] = &["+", "-", "x", "/", "even", "odd"];

    fn read(fields: &mut Fields) -> Result<Self> {
        Ok(match fields.name("op")? {
            "+" => Self::Sum(fields.number("value")?),
            "-" => Self::Difference(fields.number("value")?),
            "x" => Self::Product(fields.number("value")?),
            "/" => Self::Quotient(fields.number("value")?),
            "even" => Self::Even,
            "odd" => Self::Odd,
            other => {
                return Err(reading::unknown("op", other, Self::OPS).under("op"));
            }
        })
    }

    /// The `op` and the `value`.
    pub fn spelling(self) -> (&'static str, Option<u64>) {
        match self {
            Self::Sum(value) => ("+", Some(value)),
            Self::Difference(value) => ("-", Some(value)),
            Self::Product(value) => ("x", Some(value)),
            Self::Quotient(value) => ("/", Some(value)),
            Self::Even => ("even", None),
            Self::Odd => ("odd", None),
        }
    }
}

impl Corner {
    fn read(kind: CornerKind, fields: &mut Fields) -> Result<Rule> {
        Ok(Rule::Corner(Self { kind, cells: fields.on_board("cells", shape::read_block)? }))
    }

    fn on(kind: CornerKind, site: Site) -> Option<Rule> {
        Some(Rule::Corner(Self { kind, cells: site.cells.try_into().ok()? }))
    }

    fn read_off_battenburg(site: Site) -> Option<Rule> {
        Self::on(matches!(odd_counts(&site), [0, 2] | [2, 0]).then_some(CornerKind::Battenburg)?, site)
    }

    fn read_off_exclusion(site: Site) -> Option<Rule> {
        let absent: Vec<u8> =
            site.range.iter().filter(|&digit| !site.digits.contains(&digit.into())).collect();
        Self::on(CornerKind::Exclude(*site.random.pick(&absent)?), site)
    }

    /// The operations that leave the fewest pairs of digits are tried first.
    fn read_off_mathrax(site: Site) -> Option<Rule> {
        let shared = |result: fn(u64, u64) -> Option<u64>| {
            let [first, second] = diagonals(&site).map(|(low, high)| result(low, high));
            first.filter(|_| first == second)
        };
        let clue = shared(|low, high| Some(low * high))
            .map(Mathrax::Product)
            .or(shared(quotient).map(Mathrax::Quotient))
            .or(shared(|low, high| Some(low + high)).map(Mathrax::Sum))
            .or(shared(|low, high| Some(high - low)).map(Mathrax::Difference))
            .or((odd_counts(&site) == [0, 0]).then_some(Mathrax::Even))
            .or((odd_counts(&site) == [2, 2]).then_some(Mathrax::Odd))?;
        Self::on(CornerKind::Mathrax(clue), site)
    }

    fn lower_pairs(&self, pairs: &[[usize; 2]], table: &Arc<PairTable>, model: &mut Builder) {
        pairs.iter().for_each(|&[a, b]| model.pair(self.cells[a], self.cells[b], table));
    }

    fn lower_diagonals(&self, like: EdgeKind, model: &mut Builder) {
        self.lower_pairs(&[[0, 3], [1, 2]], &like.table(model), model);
    }

    fn lower_domains(&self, digits: Digits, model: &mut Builder) {
        self.cells.iter().for_each(|&cell| model.domain(cell, digits));
    }
}

impl Family for Corner {
    fn descriptor(&self) -> &'static Descriptor {
        match self.kind {
            CornerKind::Battenburg => &BATTENBURG,
            CornerKind::Mathrax(_) => &MATHRAX,
            CornerKind::Exclude(_) => &EXCLUDE,
        }
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.into()
    }

    fn pair_predicate(&self) -> Option<String> {
        match self.kind {
            CornerKind::Battenburg => Some(PairOp::ParityDiffers.predicate()),
            CornerKind::Mathrax(Mathrax::Sum(sum)) => Some(EdgeKind::Sum(sum).predicate()),
            CornerKind::Mathrax(Mathrax::Difference(gap)) => Some(EdgeKind::Difference(gap).predicate()),
            CornerKind::Mathrax(Mathrax::Product(product)) => Some(EdgeKind::Product(product).predicate()),
            CornerKind::Mathrax(Mathrax::Quotient(ratio)) => Some(EdgeKind::Ratio(ratio).predicate()),
            CornerKind::Mathrax(Mathrax::Even | Mathrax::Odd) | CornerKind::Exclude(_) => None,
        }
    }

    fn inscription(&self) -> Inscription {
        match self.kind {
            CornerKind::Battenburg => Inscription::Blank,
            CornerKind::Mathrax(clue) => Inscription::Text(match clue {
                Mathrax::Sum(value) => format!("{value}+"),
                Mathrax::Difference(value) => format!("{value}−"),
                Mathrax::Product(value) => format!("{value}×"),
                Mathrax::Quotient(value) => format!("{value}÷"),
                Mathrax::Even => "E".into(),
                Mathrax::Odd => "O".into(),
            }),
            CornerKind::Exclude(digit) => Inscription::Digits(vec![digit]),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.sequence("cells", &self.cells);
        match self.kind {
            CornerKind::Battenburg => out,
            CornerKind::Mathrax(mathrax) => {
                let (op, value) = mathrax.spelling();
                out.put("op", op).optional("value", value)
            }
            CornerKind::Exclude(digit) => out.put("value", digit),
        };
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        match self.kind {
            CornerKind::Battenburg => {
                self.lower_pairs(
                    &[[0, 1], [0, 2], [1, 3], [2, 3]],
                    &PairOp::ParityDiffers.table(model),
                    model,
                );
            }
            CornerKind::Mathrax(mathrax) => match mathrax {
                Mathrax::Sum(value) => self.lower_diagonals(EdgeKind::Sum(value), model),
                Mathrax::Difference(value) => self.lower_diagonals(EdgeKind::Difference(value), model),
                Mathrax::Product(value) => self.lower_diagonals(EdgeKind::Product(value), model),
                Mathrax::Quotient(value) => self.lower_diagonals(EdgeKind::Ratio(value), model),
                Mathrax::Even => self.lower_domains(CellKind::Even.digits(model), model),
                Mathrax::Odd => self.lower_domains(CellKind::Odd.digits(model), model),
            },
            CornerKind::Exclude(digit) => self.lower_domains(model.all_digits() - model.only(digit), model),
        }
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            CornerKind::Battenburg => BATTENBURG.noun.into(),
            CornerKind::Mathrax(mathrax) => match mathrax.spelling() {
                (op, Some(value)) => format!("{value}{op} {}", MATHRAX.noun),
                (parity, None) => format!("{parity} {}", MATHRAX.noun),
            },
            CornerKind::Exclude(digit) => format!("no-{digit} clue"),
        };
        format!("the {noun} between {} and {}", self.cells[0], self.cells[3])
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        if let CornerKind::Mathrax(Mathrax::Even | Mathrax::Odd) = self.kind {
            let sentence = "The four digits around an E are all even, and those around an O are all odd.";
            return Some(Wording::new(MATHRAX.heading, sentence));
        }
        Some(self.descriptor().wording(&[]))
    }
}

/// The lower and the higher digit of each diagonal.
fn diagonals(Site { digits, .. }: &Site) -> [(u64, u64); 2] {
    [[digits[0], digits[3]], [digits[1], digits[2]]].map(|[a, b]| (a.min(b), a.max(b)))
}

/// How many digits of each diagonal are odd.
fn odd_counts(site: &Site) -> [u64; 2] {
    diagonals(site).map(|(low, high)| low % 2 + high % 2)
}
