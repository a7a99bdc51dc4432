//! How long a solve takes a person, from two measures: the search for singles, and the harder steps.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::{
    logic::{Candidate, Route, State},
    model::HouseKind,
};

/// How readily the eye finds a single: hidden in a box, hidden in another house, or naked.
const IN_BOX: u32 = 20;
const IN_LINE: u32 = 6;
const NAKED: u32 = 3;

/// The work of a step other than a single, by band.
const STEP_WORK: [f64; 6] = [0.2, 1.0, 2.5, 5.0, 12.0, 30.0];

/// The cells of the board that the figures were fitted on, and the simulated solves of one such board.
const CLASSIC_CELLS: usize = 81;
const RUNS: usize = 16;

/// ln(seconds) = `BASE` + `PER_SCANNING` ln(scanning) + `PER_WORK` ln(1 + work), fitted by least squares.
const BASE: f64 = 2.45;
const PER_SCANNING: f64 = 0.58;
const PER_WORK: f64 = 0.18;

/// Difficulty is the same sum without its base, stretched to the card's scale.
const SCALE: f64 = 1.6;

/// The time that four players in five need, over the mean, if times are log-normal with a spread of 0.45.
const FOUR_IN_FIVE: f64 = 1.32;

pub(super) struct Effort {
    /// The cells looked at to find all the singles, for each classic board's worth of cells.
    scanning: f64,
    /// The work of the other steps, likewise.
    work: f64,
    /// The board's size in classic boards; 1 for smaller ones.
    size: f64,
}

impl Effort {
    pub fn of(start: &State, route: &Route) -> Self {
        let cells = start.layout.board.cells().count().max(CLASSIC_CELLS);
        let (size, runs) = (cells as f64 / CLASSIC_CELLS as f64, (RUNS * CLASSIC_CELLS).div_ceil(cells));
        let mut player = Player::new(start);
        let scanning = (0..runs).map(|_| player.solve(start.clone(), route)).sum::<f64>() / runs as f64;
        let others = route.steps.iter().filter(|step| !step.technique.is_single());
        let work: f64 = others.map(|step| STEP_WORK[step.technique.band().index()]).sum();
        Self { scanning: (scanning / size).max(1.0), work: work / size, size }
    }

    pub fn difficulty(&self) -> f64 {
        SCALE * self.log_time()
    }

    pub fn minutes(&self) -> f64 {
        (BASE + self.log_time()).exp() * self.size / 60.0
    }

    pub fn minutes_for_most(&self) -> f64 {
        self.minutes() * FOUR_IN_FIVE
    }

    fn log_time(&self) -> f64 {
        PER_SCANNING * self.scanning.ln() + PER_WORK * self.work.ln_1p()
    }
}

/// A simulated player, who comes upon each single with a chance that grows with how plain it is.
struct Player {
    random: Pcg32,
    /// Each single on offer, after the total weight of those before it.
    singles: Vec<(u32, Candidate)>,
    /// For each cell, the last look that found a single there.
    found_in: Vec<u32>,
    looks: u32,
}

impl Player {
    fn new(start: &State) -> Self {
        Self {
            random: Pcg32::new(0, 0),
            singles: Vec::new(),
            found_in: vec![0; start.layout.board.positions()],
            looks: 0,
        }
    }

    /// The cells looked at in one solve. When no single is left, the route's other steps make more.
    fn solve(&mut self, mut state: State, route: &Route) -> f64 {
        let mut others = route.steps.iter().filter(|step| !step.technique.is_single());
        let mut scanning = 0.0;
        while !state.open().is_empty() {
            let weight = self.look(&state);
            if weight == 0 {
                let Some(step) = others.next() else { break };
                state.apply(step);
                continue;
            }
            scanning += state.open().len() as f64 * f64::from(IN_BOX) / f64::from(weight);
            let draw = ((u64::from(self.random.next_u32()) * u64::from(weight)) >> 32) as u32;
            state.place(self.singles[self.singles.partition_point(|&(before, _)| before <= draw) - 1].1);
        }
        scanning
    }

    /// Lists the singles, each cell once and at its plainest, and returns their total weight.
    fn look(&mut self, state: &State) -> u32 {
        self.singles.clear();
        self.looks += 1;
        let mut total = 0;
        let mut add = |cell: usize, digit, weight| {
            if std::mem::replace(&mut self.found_in[cell], self.looks) != self.looks {
                self.singles.push((total, Candidate { cell, digit }));
                total += weight;
            }
        };
        for (index, house) in state.layout.houses.iter().enumerate() {
            for digit in state.lone(index).iter() {
                let weight = if house.kind == Some(HouseKind::Box) { IN_BOX } else { IN_LINE };
                add(house.cells[state.seats(index, digit).trailing_zeros() as usize], digit, weight);
            }
        }
        for cell in state.open().iter() {
            if let Some(digit) = state.candidates(cell).single() {
                add(cell, digit, NAKED);
            }
        }
        total
    }
}
