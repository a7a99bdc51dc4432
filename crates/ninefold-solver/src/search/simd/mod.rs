//! The SIMD backtracker: depth-first search on 32 boards at once, one in each lane of the processor's vectors.
//!
//! Every constraint runs on every board in each *sweep*. That is more propagation than a queue would ask for, but it
//! takes no branches and serves 32 boards, so a node costs a fraction of what it does alone.
//!
//! The constants were set by hand; see "Tuned constants" in `docs/variant-solver.md`.

mod branching;
mod program;
mod scalar;
mod segments;
mod sums;
mod sweep;
mod vectors;

use fearless_simd::Level;

pub(super) use self::program::Program;
use self::{
    branching::Branching,
    scalar::ScalarPass,
    sweep::{Boards, Verdicts},
    vectors::{LANES, LaneSet},
};
use super::{
    Found,
    scores::{Candidate, Guess, Scores},
};
use crate::{
    limits::Stopped,
    model::Position,
    propagate::{
        bits::{Mask, ones},
        meter::Meter,
    },
};

/// Below so many open boards, a cell is split by all its digits at once, which fills the lanes sooner. Above, "not this
/// digit" stays one board, which may then be split at a better cell.
const FEW_BOARDS: usize = 3 * LANES;

/// How a board came about.
#[derive(Clone, Copy, Default)]
struct Origin {
    /// The candidate whose score rises if the board fails.
    suspect: Candidate,
    /// The board's share of the whole tree.
    share: f64,
}

/// Boards that wait for a lane. The last goes first.
#[derive(Default)]
struct Waiting {
    /// One board after another.
    domains: Vec<u16>,
    origins: Vec<Origin>,
}

impl Waiting {
    /// Adds the board with one cell narrowed to `allowed`.
    fn push(&mut self, board: impl Iterator<Item = u16>, cell: Position, allowed: Mask, origin: Origin) {
        let start = self.domains.len();
        self.domains.extend(board);
        self.domains[start + usize::from(cell)] &= allowed as u16;
        self.origins.push(origin);
    }
}

pub(super) struct SimdBacktracker<'a> {
    program: &'a Program,
    level: Level,
    pub scores: Scores,
    boards: Boards,
    scalar: Option<ScalarPass>,
    branching: Branching,
    busy: LaneSet,
    origins: [Origin; LANES],
    waiting: Waiting,
    pub share_done: f64,
}

impl<'a> SimdBacktracker<'a> {
    pub fn new(program: &'a Program, top: &[Mask], scores: Scores) -> Self {
        let mut lanes = Self::idle(program, scores);
        let board = top.iter().map(|&domain| domain as u16);
        lanes.waiting.push(board, 0, Mask::MAX, Origin { share: 1.0, ..Origin::default() });
        lanes
    }

    fn idle(program: &'a Program, scores: Scores) -> Self {
        Self {
            program,
            level: Level::new(),
            scores,
            boards: Boards::new(program),
            scalar: ScalarPass::new(program),
            branching: Branching::default(),
            busy: 0,
            origins: [Origin::default(); LANES],
            waiting: Waiting::default(),
            share_done: 0.0,
        }
    }

    pub fn without_focus(mut self) -> Self {
        self.branching.lacks_focus = true;
        self
    }

    /// Searches until the meter shows this much work. Returns whether it has finished or reached the limit.
    pub fn advance(
        &mut self,
        limit: u64,
        found: &mut Found,
        meter: &mut Meter,
        until: u64,
    ) -> Result<bool, Stopped> {
        while meter.work < until {
            self.fill_idle_lanes();
            if self.busy == 0 {
                return Ok(true);
            }
            meter.add_work(self.program.work())?;
            let mut verdicts = self.boards.sweep(self.level, self.program, self.busy);
            let due = verdicts.solved | self.ripe(&verdicts);
            if let Some(scalar) = &mut self.scalar {
                let rows = &mut self.boards.rows[..self.program.cells];
                scalar.run(&self.program.scalar, rows, due, &mut verdicts, meter)?;
            }
            for lane in ones(verdicts.solved) {
                found.record(
                    self.boards.rows[..self.program.cells].iter().map(|row| row.0[lane].into()),
                    limit,
                );
                if found.count >= limit {
                    return Ok(true);
                }
            }
            ones(verdicts.dead).for_each(|lane| self.scores.blame(self.origins[lane].suspect));
            let finished = verdicts.dead | verdicts.solved;
            self.share_done += ones(finished).map(|lane| self.origins[lane].share).sum::<f64>();
            self.busy &= !finished;
            let to_split = self.ripe(&verdicts);
            if to_split != 0 {
                self.branching.find(self.level, self.program, &self.boards, &self.scores);
            }
            for lane in ones(to_split) {
                meter.add_node()?;
                self.branch(lane % LANES, verdicts.stalled >> lane & 1 == 1, meter)?;
            }
        }
        Ok(false)
    }

    /// Gives every other waiting board to a new backtracker.
    pub fn split(&mut self) -> Option<Self> {
        if self.waiting.origins.is_empty() {
            return None;
        }
        let mut other = Self::idle(self.program, self.scores.clone());
        let Waiting { domains, origins } = std::mem::take(&mut self.waiting);
        for (place, (board, origin)) in domains.chunks(self.program.cells).zip(origins).enumerate() {
            let heir = if place % 2 == 0 { &mut other.waiting } else { &mut self.waiting };
            heir.domains.extend(board);
            heir.origins.push(origin);
        }
        Some(other)
    }

    /// The lanes to split. An idle lane costs as much as a busy one, so while half are idle no board waits for its
    /// fixpoint.
    fn ripe(&self, verdicts: &Verdicts) -> LaneSet {
        if 2 * self.open_boards() <= LANES { verdicts.open } else { verdicts.stalled }
    }

    fn open_boards(&self) -> usize {
        self.busy.count_ones() as usize + self.waiting.origins.len()
    }

    fn fill_idle_lanes(&mut self) {
        for lane in ones(!self.busy) {
            let Some(origin) = self.waiting.origins.pop() else { return };
            let start = self.waiting.domains.len() - self.program.cells;
            for (row, &domain) in self.boards.rows.iter_mut().zip(&self.waiting.domains[start..]) {
                row.0[lane % LANES] = domain;
            }
            self.waiting.domains.truncate(start);
            self.origins[lane] = origin;
            self.busy |= 1 << lane;
        }
    }

    /// Splits the lane's board. One part may stay in the lane; the others wait.
    fn branch(&mut self, lane: usize, has_stalled: bool, meter: &mut Meter) -> Result<(), Stopped> {
        let share = self.origins[lane].share;
        let Guess { candidate, alternative, choices } =
            self.branching.guess(lane, has_stalled, self.program, &self.boards, &mut self.scores);
        let (Candidate { cell, digit }, taken) = (candidate, share / f64::from(choices));
        let board = self.boards.rows[..self.program.cells].iter().map(|row| row.0[lane]);
        if choices > 2 && self.open_boards() < FEW_BOARDS {
            let others = Mask::from(self.boards.rows[usize::from(cell)].0[lane]) & !digit;
            for digit in ones(others).map(|bit| 1 << bit) {
                let origin = Origin { suspect: Candidate { cell, digit }, share: taken };
                self.waiting.push(board.clone(), cell, digit, origin);
            }
        } else {
            self.waiting.push(board, cell, !digit, Origin { suspect: alternative, share: share - taken });
        }
        self.boards.rows[usize::from(cell)].0[lane] = digit as u16;
        self.origins[lane] = Origin { suspect: candidate, share: taken };
        meter.add_work(2 * self.program.cells)
    }
}
