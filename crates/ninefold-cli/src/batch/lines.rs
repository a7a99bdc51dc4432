//! Solves runs of classic lines a block at a time, and adapts the block size to how long the last block took.

use std::time::{Duration, Instant};

use ninefold::classic::{self, Answer, Goal};

/// The kernel has this many lanes, and a smaller block leaves some idle.
const FEWEST_LINES: usize = 32;
/// Larger blocks fall out of the cache, and delay Ctrl-C where hard puzzles follow easy ones. This, the first size
/// and the time below are set by hand.
const MOST_LINES: usize = 1024;
const FIRST_LINES: usize = 128;
/// Short enough for Ctrl-C, and long beside the cost of taking a block.
const BLOCK_TIME: Duration = Duration::from_millis(10);

/// How many lines of a run to take at once.
#[derive(Clone, Copy)]
pub(super) struct BlockSize {
    lines: usize,
    threads: usize,
}

impl BlockSize {
    pub const SINGLE: Self = Self { lines: 1, threads: 1 };

    /// The lines to take of `available`. Blocks shrink towards the end (guided self-scheduling), so that the
    /// threads end together.
    pub fn of(self, available: usize, more_will_come: bool) -> usize {
        if self.threads == 1 || more_will_come {
            return self.lines.min(available);
        }
        (available / (2 * self.threads)).max(self.lines / 8).max(FEWEST_LINES).min(self.lines).min(available)
    }
}

/// One thread's classic solver.
pub(super) struct LineSolver {
    answers: Vec<Answer>,
    size: BlockSize,
}

impl LineSolver {
    pub fn new(threads: usize) -> Self {
        Self { answers: Vec::new(), size: BlockSize { lines: FIRST_LINES, threads } }
    }

    /// The size of the next block, going by how long the last one took.
    pub fn block_size(&self) -> BlockSize {
        self.size
    }

    pub fn solve(&mut self, lines: &[[u8; 81]], goal: Goal) -> &[Answer] {
        let start = Instant::now();
        self.answers.clear();
        classic::solve_lines(lines, goal, &mut self.answers);
        let fitting = BLOCK_TIME.as_nanos() * lines.len() as u128 / start.elapsed().as_nanos().max(1);
        self.size.lines = fitting.clamp(FEWEST_LINES as u128, MOST_LINES as u128) as usize;
        &self.answers
    }
}
