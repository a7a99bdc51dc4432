//! `relation`: one operation on listed pairs of cells, anywhere on the board.

use super::{
    Family, Layout, PairOp, Writer,
    words::{Wording, named_at},
};
use crate::{
    error::Result,
    grid::Cell,
    json::{reading, reading::Fields},
    model::Builder,
    words::series,
};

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
    fn write(&self, out: &mut Writer) {
        self.op.write(out.put("type", "relation"));
        if self.op.is_directed() {
            out.sequences("pairs", &self.pairs);
        } else {
            out.sets("pairs", &self.pairs);
        }
    }

    fn lower(&self, _: &Layout, model: &mut Builder) {
        let table = self.op.table(model);
        self.pairs.iter().for_each(|&[first, second]| model.pair(first, second, &table));
    }

    fn name(&self) -> String {
        named_at("relation", &self.pairs[0][..1])
    }

    fn wording(&self, _: u8) -> Option<Wording> {
        let pairs = series(self.pairs.iter().map(|[a, b]| format!("{a} with {b}")), "and");
        Some(Wording::new("Relation", format!("Pair {pairs}: the two digits {}.", self.op.predicate())))
    }
}
