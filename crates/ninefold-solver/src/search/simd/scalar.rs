//! The propagators that have no SIMD form. They run on one lane at a time, once the sweeps have no more to do there.

use super::{
    program::Program,
    sweep::Verdicts,
    vectors::{LaneSet, Row},
};
use crate::{
    limits::Stopped,
    propagate::{
        bits::ones,
        meter::Meter,
        propagators::{Propagator, Scratch},
        store::Store,
    },
};

pub(super) struct ScalarPass {
    store: Store,
    scratch: Scratch,
    /// The work for one lane.
    work: usize,
}

impl ScalarPass {
    /// Returns `None` if the sweeps cover the whole program.
    pub fn new(program: &Program) -> Option<Self> {
        let new = || Self {
            store: Store::new(program.cells, program.digits),
            scratch: Scratch::new(),
            work: program.cells + program.scalar.iter().map(Propagator::cost).sum::<usize>(),
        };
        (!program.scalar.is_empty()).then(new)
    }

    /// Narrows the lanes that are `due`, in a row for each cell, and amends what the sweep found of them.
    pub fn run(
        &mut self,
        propagators: &[Propagator],
        rows: &mut [Row],
        due: LaneSet,
        verdicts: &mut Verdicts,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut narrowed = 0;
        for lane in ones(due) {
            meter.add_work(self.work)?;
            (0..).zip(&*rows).for_each(|(cell, row)| self.store.overwrite(cell, row.0[lane].into()));
            let result =
                propagators.iter().try_for_each(|it| it.propagate(&mut self.store, &mut self.scratch));
            verdicts.dead |= LaneSet::from(result.is_err()) << lane;
            for change in self.store.trail() {
                rows[usize::from(change.cell)].0[lane] = change.after as u16;
                narrowed |= 1 << lane;
            }
            self.store.forget_trail();
        }
        for lanes in [&mut verdicts.solved, &mut verdicts.open, &mut verdicts.stalled] {
            *lanes &= !(verdicts.dead | narrowed);
        }
        Ok(())
    }
}
