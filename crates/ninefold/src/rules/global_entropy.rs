//! `global_entropy`: every 2×2 block holds a low, a middle and a high digit.

use super::{
    Descriptor, Family, Geometry, Rule, Writer, shape,
    words::{Wording, digit_tuple},
};
use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange},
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
        let runs = thirds(model.range()).map(|run| model.range().set_of(run));
        for block in shape::blocks(geometry.board) {
            runs.iter().for_each(|&run| model.count(&block, run, Tally::AtLeast(1)));
        }
    }

    fn name(&self) -> String {
        format!("the {}", GLOBAL_ENTROPY.noun)
    }

    fn wording(&self, digits: DigitRange) -> Option<Wording> {
        let runs = thirds(digits).map(|run| digit_tuple(&run));
        Some(GLOBAL_ENTROPY.wording(&[("groups", &series(runs, "and"))]))
    }
}

/// The low, the middle and the high digits. With fewer than three digits, some are numbers past the highest.
pub(super) fn thirds(range: DigitRange) -> [Vec<u8>; 3] {
    let last = range.count().max(3);
    [0, 1, 2].map(|third| {
        (1..=last).filter(|index| (index - 1) * 3 / last == third).map(|index| range.digit(index)).collect()
    })
}
