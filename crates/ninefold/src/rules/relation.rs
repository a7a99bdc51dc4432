//! `relation`: one binary constraint on listed pairs of cells, anywhere on the board.

use super::{
    Appearance, Descriptor, Family, Geometry, Gesture, PairOp, Parameter, ParameterType, Rule, Writer,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::{Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

pub(crate) static RELATION: Descriptor = Descriptor {
    noun: "relation",
    heading: "Relation",
    sentence: "Pair {pairs}: the two digits {predicate}.",
    gesture: Gesture::Pairs,
    look: Appearance::Link,
    parameters: &[Parameter::new("op", ParameterType::PairOp), Parameter::json("params", "[]")],
    iss: &["Pair", "PairX", "Binary", "BinaryX"],
    ..Descriptor::of_type("relation", |fields| Relation::read(fields).map(Rule::Relation))
};

pub(super) static KINDS: &[&Descriptor] = &[&RELATION];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Relation {
    pub op: PairOp,
    pub pairs: Vec<[Cell; 2]>,
}

impl Relation {
    pub(super) fn read(fields: &mut Fields) -> Result<Self> {
        let op = PairOp::read(fields)?;
        let pairs = fields.on_board("pairs", |list, board| {
            reading::list(list, 1, |pair| reading::cell_tuple(pair, board))
        })?;
        Ok(Self { op, pairs })
    }
}

impl Family for Relation {
    fn descriptor(&self) -> &'static Descriptor {
        &RELATION
    }

    fn cells(&self) -> Vec<Cell> {
        self.pairs.concat()
    }

    fn pair_predicate(&self) -> Option<String> {
        Some(self.op.predicate())
    }

    fn write(&self, out: &mut Writer) {
        self.op.write(out);
        if self.op.is_directed() {
            out.sequences("pairs", &self.pairs);
        } else {
            out.sets("pairs", &self.pairs);
        }
    }

    fn lower(&self, _: &Geometry, model: &mut Builder) {
        let table = self.op.table(model);
        // Pairs that are listed end to end, from either end, are a path.
        for pairs in [self.pairs.clone(), self.pairs.iter().rev().copied().collect()] {
            if pairs.is_sorted_by(|pair, next| pair[1] == next[0]) {
                let path: Vec<_> =
                    [pairs[0][0]].into_iter().chain(pairs.iter().map(|pair| pair[1])).collect();
                return model.pairs_along(&path, 1, &table);
            }
        }
        self.pairs.iter().for_each(|&[first, second]| model.pair(first, second, &table));
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.pairs[0][..1])
    }

    fn wording(&self, _: DigitRange) -> Option<Wording> {
        let pairs = series(self.pairs.iter().map(|[a, b]| format!("{a} with {b}")), "and");
        Some(RELATION.wording(&[("pairs", &pairs), ("predicate", &self.op.predicate())]))
    }
}
