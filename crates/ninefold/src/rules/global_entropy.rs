//! `global_entropy`: every 2×2 block holds a low, a middle and a high digit.

use super::{
    Descriptor, Family, Geometry, Rule, Writer, shape,
    words::{Wording, digit_tuple},
};
use crate::{
    error::{Error, Result},
    grid::Cell,
    json::reading::Fields,
    model::{Builder, Tally},
    words::series,
};

pub(crate) static GLOBAL_ENTROPY: Descriptor = Descriptor {
    noun: "entropy rule",
    heading: "Entropy",
    sentence: "Every 2×2 block holds a digit from each of {groups}.",
    iss: &["GlobalEntropy"],
    ..Descriptor::of_type("global_entropy", |fields| GlobalEntropy::read(fields).map(Rule::GlobalEntropy))
};

pub(super) static KINDS: &[&Descriptor] = &[&GLOBAL_ENTROPY];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GlobalEntropy;

impl GlobalEntropy {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        match fields.board.digits() {
            digits if digits % 3 == 0 => Ok(Self),
            digits => Err(Error::invalid(format!("{digits} digits cannot be split into three equal runs"))
                .with_fix("\"digits\" must be a multiple of 3")),
        }
    }
}

impl Family for GlobalEntropy {
    fn descriptor(&self) -> &'static Descriptor {
        &GLOBAL_ENTROPY
    }

    fn cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn write(&self, _: &mut Writer) {}

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let length = model.digits() / 3;
        let runs = [0, 1, 2].map(|run| model.digits_where(|digit| (digit - 1) / length == run));
        for block in shape::blocks(geometry.board) {
            runs.iter().for_each(|&run| model.count(&block, run, Tally::AtLeast(1)));
        }
    }

    fn name(&self) -> String {
        format!("the {}", GLOBAL_ENTROPY.noun)
    }

    fn wording(&self, digits: u8) -> Option<Wording> {
        let length = digits / 3;
        let runs = (0..3).map(|run| digit_tuple(&Vec::from_iter(run * length + 1..=(run + 1) * length)));
        Some(GLOBAL_ENTROPY.wording(&[("groups", &series(runs, "and"))]))
    }
}
