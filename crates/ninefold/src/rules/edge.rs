//! `edge`: a mark on the side that two cells share.

use std::sync::Arc;

use super::{Family, Layout, PairOp, Writer, shape, words::Wording};
use crate::{
    error::{Error, Result},
    grid::Cell,
    json::{
        reading,
        reading::{Fields, choices},
    },
    model::{Builder, PairTable},
};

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
    pub(super) const NAMES: &[&str] = &["kropki", "xv", "difference", "sum", "product", "ratio", "less"];

    /// Reads the parameter of the kind with this name.
    pub(super) fn read(name: &str, fields: &mut Fields) -> Result<Self> {
        Ok(match name {
            "kropki" => Self::Kropki(fields.required("color", Dot::read)?),
            "xv" => Self::Xv(fields.required("letter", Letter::read)?),
            "difference" => Self::Difference(fields.number("value")?),
            "sum" => Self::Sum(fields.number("sum")?),
            "product" => Self::Product(fields.number("value")?),
            "ratio" => Self::Ratio(fields.number("value")?),
            "less" => Self::Less,
            other => return Err(reading::unknown("kind", other, Self::NAMES).under("kind")),
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Kropki(_) => "kropki",
            Self::Xv(_) => "xv",
            Self::Difference(_) => "difference",
            Self::Sum(_) => "sum",
            Self::Product(_) => "product",
            Self::Ratio(_) => "ratio",
            Self::Less => "less",
        }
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

    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Kropki(_) => "Kropki",
            Self::Xv(_) => "XV",
            Self::Difference(_) => "Difference",
            Self::Sum(_) => "Sum Pairs",
            Self::Product(_) => "Product",
            Self::Ratio(_) => "Ratio",
            Self::Less => "Greater-Than",
        }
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

    pub(super) fn table(self, model: &mut Builder) -> Arc<PairTable> {
        let op = match self {
            Self::Kropki(Dot::White) => PairOp::Difference(1),
            Self::Kropki(Dot::Black) => PairOp::Ratio(2),
            Self::Xv(Letter::X) => PairOp::Sum(10),
            Self::Xv(Letter::V) => PairOp::Sum(5),
            Self::Difference(value) => PairOp::Difference(value),
            Self::Sum(sum) => PairOp::Sum(sum),
            Self::Ratio(value) => PairOp::Ratio(value),
            Self::Less => PairOp::Less,
            Self::Product(value) => {
                return model.keyed_table(("product", value), |a, b| u64::from(a) * u64::from(b) == value);
            }
        };
        op.table(model)
    }
}

impl Edge {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let kind = EdgeKind::read(fields.name("kind")?, fields)?;
        let [a, b] = fields.on_board("cells", reading::cell_tuple)?;
        if !shape::share_a_side(a, b) {
            return Err(Error::invalid(format!("{a} and {b} do not share a side"))
                .with_fix("use a \"relation\" rule for cells that are apart")
                .under("cells"));
        }
        Ok(Self { kind, cells: [a, b] })
    }
}

impl Family for Edge {
    fn write(&self, out: &mut Writer) {
        self.kind.write_parameter(out.put("type", "edge").put("kind", self.kind.name()));
        if self.kind == EdgeKind::Less {
            out.sequence("cells", &self.cells);
        } else {
            out.set(&self.cells);
        }
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        let table = self.kind.table(model);
        model.pair(self.cells[0], self.cells[1], &table);
    }

    fn name(&self) -> String {
        let noun = match self.kind {
            EdgeKind::Kropki(dot) => format!("{} dot", dot.name()),
            EdgeKind::Xv(letter) => letter.name().into(),
            EdgeKind::Difference(number)
            | EdgeKind::Sum(number)
            | EdgeKind::Product(number)
            | EdgeKind::Ratio(number) => format!("{} {number} clue", self.kind.name()),
            EdgeKind::Less => "inequality sign".into(),
        };
        let [a, b] = self.cells;
        format!("the {noun} between {} and {}", a.min(b), a.max(b))
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let sentence = match self.kind {
            EdgeKind::Kropki(dot) => {
                format!("Two digits joined by a {} dot {}.", dot.name(), self.kind.predicate())
            }
            EdgeKind::Xv(Letter::X) => format!("Two digits joined by an X {}.", self.kind.predicate()),
            EdgeKind::Xv(Letter::V) => format!("Two digits joined by a V {}.", self.kind.predicate()),
            EdgeKind::Difference(_) => {
                "A difference clue between two cells is the larger digit minus the smaller.".into()
            }
            EdgeKind::Sum(_) => "A sum clue between two cells is the total of their digits.".into(),
            EdgeKind::Product(_) => "A product clue between two cells is one digit times the other.".into(),
            EdgeKind::Ratio(_) => {
                "A ratio clue between two cells is the larger digit divided by the smaller.".into()
            }
            EdgeKind::Less => "An inequality sign between two cells points at the smaller digit.".into(),
        };
        Some(Wording::new(self.kind.heading(), sentence))
    }
}
