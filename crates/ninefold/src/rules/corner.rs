//! `corner`: a mark where the four cells of a 2×2 block meet.

use std::sync::Arc;

use super::{CellKind, EdgeKind, Family, Layout, PairOp, Writer, shape, words::Wording};
use crate::{
    error::Result,
    grid::{Cell, Digits},
    json::{reading, reading::Fields},
    model::{Builder, PairTable},
};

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
    fn read(fields: &mut Fields) -> Result<Self> {
        Ok(match fields.name("op")? {
            "+" => Self::Sum(fields.number("value")?),
            "-" => Self::Difference(fields.number("value")?),
            "x" => Self::Product(fields.number("value")?),
            "/" => Self::Quotient(fields.number("value")?),
            "even" => Self::Even,
            "odd" => Self::Odd,
            other => {
                return Err(reading::unknown("op", other, &["+", "-", "x", "/", "even", "odd"]).under("op"));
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
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let kind = match fields.name("kind")? {
            "battenburg" => CornerKind::Battenburg,
            "mathrax" => CornerKind::Mathrax(Mathrax::read(fields)?),
            "exclude" => CornerKind::Exclude(fields.on_board("value", reading::digit)?),
            other => {
                return Err(
                    reading::unknown("kind", other, &["battenburg", "mathrax", "exclude"]).under("kind")
                );
            }
        };
        Ok(Self { kind, cells: fields.on_board("cells", shape::read_block)? })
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
    fn write(&self, out: &mut Writer) {
        out.put("type", "corner").sequence("cells", &self.cells);
        match self.kind {
            CornerKind::Battenburg => out.put("kind", "battenburg"),
            CornerKind::Mathrax(mathrax) => {
                let (op, value) = mathrax.spelling();
                out.put("kind", "mathrax").put("op", op).optional("value", value)
            }
            CornerKind::Exclude(digit) => out.put("kind", "exclude").put("value", digit),
        };
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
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
            CornerKind::Exclude(digit) => self.lower_domains(model.all_digits() - Digits::only(digit), model),
        }
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            CornerKind::Battenburg => "battenburg".into(),
            CornerKind::Mathrax(mathrax) => match mathrax.spelling() {
                (op, Some(value)) => format!("{value}{op} mathrax clue"),
                (parity, None) => format!("{parity} mathrax clue"),
            },
            CornerKind::Exclude(digit) => format!("no-{digit} clue"),
        };
        format!("the {noun} between {} and {}", self.cells[0], self.cells[3])
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        Some(match self.kind {
            CornerKind::Battenburg => Wording::new(
                "Battenburg",
                "Around a chequered mark, one diagonal pair of digits is odd and the other even.",
            ),
            CornerKind::Mathrax(Mathrax::Even | Mathrax::Odd) => Wording::new(
                "Mathrax",
                "The four digits around an E are all even, and those around an O are all odd.",
            ),
            CornerKind::Mathrax(
                Mathrax::Sum(_) | Mathrax::Difference(_) | Mathrax::Product(_) | Mathrax::Quotient(_),
            ) => Wording::new(
                "Mathrax",
                "Around a number with an operation, each diagonal pair of digits gives that number.",
            ),
            CornerKind::Exclude(_) => Wording::new(
                "Exclusion",
                "A digit excluded at a corner is in none of the four cells around it.",
            ),
        })
    }
}
