//! Many candidate grids at once, for the generator and the miner.

use fearless_simd::Level;

use super::{
    Candidates,
    driver::{self, Idle, Jobs},
    kernel,
    lanes::{LANES, LaneSet, Lanes, Solved, members},
};

/// Searches each of `starts`, and gives each solution to `accept` with the index of its start, until `accept`
/// returns false for that start. A solution has one digit in each cell. The order of the calls depends on the
/// whole batch, but not on the processor.
pub(crate) fn search_each(starts: &[Candidates], accept: &mut dyn FnMut(usize, &Candidates) -> bool) {
    driver::run(Level::new(), &mut Batch { starts, accept }, Idle::Help);
}

/// Removes the candidates that the kernel can rule out without branching. A grid that turns out to have no
/// solution loses them all.
pub(crate) fn narrow_each(grids: &mut [Candidates]) {
    let mut lanes = Lanes::new();
    for grids in grids.chunks_mut(LANES) {
        grids.iter().enumerate().for_each(|(lane, grid)| lanes.load(lane, grid));
        let mut busy = LaneSet::MAX >> (LANES - grids.len());
        while busy != 0 {
            let verdicts = kernel::step(Level::new(), &mut lanes, busy);
            members(verdicts.solved | verdicts.stalled).for_each(|lane| lanes.save(lane, &mut grids[lane]));
            members(verdicts.dead).for_each(|lane| grids[lane] = [0; 81]);
            busy &= !(verdicts.solved | verdicts.stalled | verdicts.dead);
        }
    }
}

struct Batch<'a> {
    starts: &'a [Candidates],
    accept: &'a mut dyn FnMut(usize, &Candidates) -> bool,
}

impl Jobs for Batch<'_> {
    fn len(&self) -> usize {
        self.starts.len()
    }

    fn load(&self, job: usize, lanes: &mut Lanes, lane: usize) {
        lanes.load(lane, &self.starts[job]);
    }

    fn accept(&mut self, job: usize, solution: Solved<'_>) -> bool {
        let mut digits = [0; 81];
        solution.lanes.save(solution.lane, &mut digits);
        (self.accept)(job, &digits)
    }
}
