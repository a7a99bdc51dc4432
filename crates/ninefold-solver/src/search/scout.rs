//! Rapid random restarts, beside a SIMD search for any one solution. A depth-first search can spend nearly all its time
//! below an early wrong guess, and the more so with focus, which pays in a proof.

use super::{
    Found,
    backtrack::Backtracker,
    scores::Scores,
    simd::{Program, SimdBacktracker},
};
use crate::{limits::Stopped, propagate::meter::Meter};

/// The work of one attempt: enough to fill a 9×9 several times.
const ATTEMPT: u64 = 1_000_000;
/// The main search's work for each unit of the scout's, which is lost where there is no solution.
const PATIENCE: u64 = 3;
/// It then gives up, since it runs on one thread and would hold back the others.
const MOST_ATTEMPTS: u64 = 300;

#[derive(Default)]
pub(super) struct Scout {
    /// Each attempt starts with what the ones before have learned.
    scores: Option<Scores>,
    attempts: u64,
}

impl Scout {
    /// Makes the attempts that are due once the main search has `spent` so much. Returns the outcome if one finishes.
    pub fn catch_up(
        &mut self,
        program: &Program,
        top: &Backtracker,
        spent: u64,
        meter: &mut Meter,
    ) -> Result<Option<Found>, Stopped> {
        while self.attempts < MOST_ATTEMPTS.min(spent / (PATIENCE * ATTEMPT)) {
            self.attempts += 1;
            let mut scores = self.scores.take().unwrap_or_else(|| top.scores.clone());
            scores.seed(Some(self.attempts));
            let mut lanes = SimdBacktracker::new(program, top.domains(), scores).without_focus();
            let mut found = Found::default();
            if lanes.advance(1, &mut found, meter, meter.work + ATTEMPT)? {
                return Ok(Some(found));
            }
            self.scores = Some(lanes.scores);
        }
        Ok(None)
    }
}
