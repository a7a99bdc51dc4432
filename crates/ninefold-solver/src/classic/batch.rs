//! Many candidate grids at once, for the generator and the miner.

use fearless_simd::Level;

use super::{
    Candidates,
    driver::{self, Idle, Jobs},
    lanes::{Lanes, Solved},
};

/// Searches each of `starts`, and gives each solution to `accept` with the index of its start, until `accept`
/// returns false for that start. A solution has one digit in each cell. The order of the calls depends on the
/// whole batch, but not on the processor.
pub fn search_each(starts: &[Candidates], accept: &mut dyn FnMut(usize, &Candidates) -> bool) {
    driver::run(Level::new(), &mut Batch { starts, accept }, Idle::Help);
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
