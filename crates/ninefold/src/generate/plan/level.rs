//! What a level asks beyond its band: how long the solve takes, by the card's own `time`.

use std::ops::RangeInclusive;

use crate::{grid::Board, logic::Band};

const OPEN: f64 = f64::INFINITY;

/// The minutes of each level on a 9×9 that has only givens. Up to `Hard`, each starts at 1.4 times the end of the one
/// before.
const WITH_GIVENS: [RangeInclusive<f64>; 6] =
    [0.0..=4.3, 6.1..=7.7, 10.8..=13.0, 18.2..=26.0, 32.0..=OPEN, 48.0..=OPEN];
/// The same with cages, lines or other clues, which take longer to work through.
const WITH_CLUES: [RangeInclusive<f64>; 6] =
    [0.0..=10.0, 14.0..=19.0, 27.0..=35.0, 49.0..=80.0, 80.0..=OPEN, 87.0..=OPEN];

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub band: Band,
    pub minutes: RangeInclusive<f64>,
}

impl Level {
    /// `pace` is that of the clues, if there are any: see [`Recipe::pace`](crate::rules::Recipe::pace).
    pub(super) fn new(band: Band, pace: Option<usize>, board: &Board) -> Self {
        let usual = &if pace.is_some() { WITH_CLUES } else { WITH_GIVENS }[band.index()];
        // An easy puzzle is short whatever its kind.
        let pace = pace.map_or(100, |pace| if band <= Band::Easy { pace.min(100) } else { pace });
        // With fewer digits, each cell is filled sooner.
        let scale =
            (board.cells().count() * usize::from(board.digits()) * pace) as f64 / (81.0 * 9.0 * 100.0);
        Self { band, minutes: usual.start() * scale..=usual.end() * scale }
    }

    /// By how many per cent a time is too long (above 0) or too short (below).
    pub fn excess(&self, minutes: f64) -> isize {
        let nearest = minutes.clamp(*self.minutes.start(), *self.minutes.end());
        let percent = 100.0 * (minutes - nearest) / nearest.max(0.1);
        (if percent > 0.0 { percent.ceil() } else { percent.floor() }) as isize
    }
}
