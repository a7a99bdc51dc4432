//! A regression model of a person's solving time, on two measures: the search for singles, and the harder steps.
//! `docs/grading.md` gives the data and the accuracy.

use super::Solved;
use crate::logic::{Band, Route, Technique, cells_scanned};

/// The work of a step other than a single, by band. These are estimates: few of the timed puzzles need such steps.
const STEP_WORK: [f64; 6] = [0.2, 1.0, 2.5, 5.0, 12.0, 30.0];

/// The cells of the board that the figures were fitted on, and the simulated solves of one such board.
const CLASSIC_CELLS: usize = 81;
const SOLVES: usize = 32;

/// seconds = `PER_SCANNING` × scanning ^ `EXPONENT` + `PER_WORK` × work. Fitted by least squares on the logarithm,
/// to players' mean times on 901 classics.
const PER_SCANNING: f64 = 6.4;
const EXPONENT: f64 = 0.68;
const PER_WORK: f64 = 17.0;

/// On a board with clues a person finds ideas where the logic grinds, so time beyond a knee grows only with this power.
const POWER_PAST_THE_KNEE: f64 = 0.02;
/// knee = `LEAST_KNEE` × (1 + hard stalls) ^ `PER_STALL` × (1 + locked digits) ^ `PER_LOCKED`, which is twice the length
/// of an expert's filmed solve. Fitted by least squares on the logarithm, to 524 films.
const LEAST_KNEE: f64 = 44.0 * 60.0;
const PER_STALL: f64 = 0.18;
const PER_LOCKED: f64 = 0.15;

/// Difficulty is this times the square of ln(seconds / `PER_SCANNING`), which puts it on the card's scale.
const SCALE: f64 = 0.29;

/// The 80th percentile of the time over its mean, if times are log-normal with σ = 0.45. That spread is assumed,
/// not measured.
const FOUR_IN_FIVE: f64 = 1.32;

pub(super) struct Effort {
    /// The time for each classic board's worth of cells.
    seconds: f64,
    /// The board's size in classic boards; 1 for smaller ones.
    size: f64,
}

impl Effort {
    pub fn of(&Solved { start, route, solution, .. }: &Solved) -> Self {
        let cells = start.topology.board.cells().count().max(CLASSIC_CELLS);
        let size = cells as f64 / CLASSIC_CELLS as f64;
        let scanning = cells_scanned(start, route, solution, (SOLVES * CLASSIC_CELLS).div_ceil(cells));
        let others = route.steps.iter().filter(|step| !step.technique.is_single());
        let work: f64 = others.map(|step| STEP_WORK[step.technique.band().index()]).sum();
        let mut seconds = PER_SCANNING * (scanning / size).max(1.0).powf(EXPONENT) + PER_WORK * work / size;
        if !start.topology.constrained.is_empty() {
            let knee = knee(route, size);
            seconds = seconds.min(knee * (seconds / knee).powf(POWER_PAST_THE_KNEE));
        }
        Self { seconds, size }
    }

    pub fn difficulty(&self) -> f64 {
        SCALE * (self.seconds / PER_SCANNING).ln().powi(2)
    }

    pub fn minutes(&self) -> f64 {
        self.seconds * self.size / 60.0
    }

    pub fn minutes_for_most(&self) -> f64 {
        self.minutes() * FOUR_IN_FIVE
    }
}

/// A stall is the way from one digit to the next. It is hard if any of its steps is, however many they are.
fn knee(route: &Route, size: f64) -> f64 {
    let stalls = route.steps.split_inclusive(|step| step.placement.is_some());
    let hard = stalls.filter(|stall| stall.iter().any(|step| step.technique.band() >= Band::Hard)).count();
    let locked = route.steps.iter().filter(|step| step.technique == Technique::LOCKED).count();
    LEAST_KNEE * (1.0 + hard as f64 / size).powf(PER_STALL) * (1.0 + locked as f64 / size).powf(PER_LOCKED)
}
