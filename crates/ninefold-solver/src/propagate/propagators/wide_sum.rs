//! Bounds consistency for a sum whose weights or total are too large for [`Sum`](super::Sum), such as a very long pill.

use super::{Propagate, Scratch};
use crate::{
    model::{Position, Term},
    propagate::{
        bits::{Mask, largest, ones, smallest},
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct WideSum {
    pub cells: Vec<Position>,
    weights: Vec<i64>,
    total: i64,
}

impl WideSum {
    pub fn new(terms: &[Term], total: i64) -> Self {
        let (cells, weights) = terms.iter().map(|term| (term.cell, term.weight)).unzip();
        Self { cells, weights, total }
    }
}

impl Propagate for WideSum {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        30 * self.cells.len()
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let terms = || self.cells.iter().copied().zip(self.weights.iter().map(|&weight| i128::from(weight)));
        let extremes = |domain: Mask, weight: i128| {
            let ends = (weight * i128::from(smallest(domain)), weight * i128::from(largest(domain)));
            (ends.0.min(ends.1), ends.0.max(ends.1))
        };
        let (mut rise, mut fall) = (i128::from(self.total), -i128::from(self.total));
        for (cell, weight) in terms() {
            let (least, most) = extremes(store.get(cell), weight);
            (rise, fall) = (rise - least, fall + most);
        }
        ensure(rise >= 0 && fall >= 0)?;
        for (cell, weight) in terms() {
            let (least, most) = extremes(store.get(cell), weight);
            let fits = |&bit: &usize| (most - fall..=least + rise).contains(&(weight * (bit as i128 + 1)));
            store.keep(cell, ones(store.get(cell)).filter(fits).fold(0, |kept, bit| kept | 1 << bit))?;
        }
        Ok(0)
    }
}
