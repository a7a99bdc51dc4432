//! Many puzzles at once, from lines of text to lines of text.

use fearless_simd::Level;

use super::{
    driver::{self, Idle, Jobs},
    lanes::{Lanes, Solved},
};

/// How much [`solve_lines`] finds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Some solution.
    First,
    /// A solution, and whether there is another.
    Unique,
}

/// How many solutions a puzzle was found to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one.
    Unique,
    /// At least one; no second was looked for.
    Solved,
    /// More than one.
    Multiple,
    /// None.
    None,
}

impl Status {
    /// The word for this status, as in `Outcome::status`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::None => "none",
        }
    }
}

/// The answer to one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What was found.
    pub status: Status,
    /// The solution as the characters `1` to `9` if the status is `Unique` or `Solved`; otherwise all `0`.
    pub solution: [u8; 81],
}

const UNSOLVED: Answer = Answer { status: Status::None, solution: [b'0'; 81] };

/// Solves classic puzzles and appends their answers to `answers`, in order.
///
/// In a line, the characters `1` to `9` are givens and every other byte is an empty cell. Puzzles are solved
/// 32 at a time, so pass hundreds in one call. An answer does not depend on the other lines.
pub fn solve_lines(lines: &[[u8; 81]], goal: Goal, answers: &mut Vec<Answer>) {
    let start = answers.len();
    answers.resize(start + lines.len(), UNSOLVED);
    let idle = if goal == Goal::First { Idle::Wait } else { Idle::Help };
    driver::run(Level::new(), &mut Batch { lines, goal, answers: &mut answers[start..] }, idle);
}

struct Batch<'a> {
    lines: &'a [[u8; 81]],
    goal: Goal,
    answers: &'a mut [Answer],
}

impl Jobs for Batch<'_> {
    fn len(&self) -> usize {
        self.lines.len()
    }

    fn load(&self, job: usize, lanes: &mut Lanes, lane: usize) {
        lanes.load_line(lane, &self.lines[job]);
    }

    fn accept(&mut self, job: usize, solution: Solved<'_>) -> bool {
        let answer = &mut self.answers[job];
        if answer.status != Status::None {
            *answer = Answer { status: Status::Multiple, ..UNSOLVED };
            return false;
        }
        solution.write(b'1', &mut answer.solution);
        answer.status = if self.goal == Goal::First { Status::Solved } else { Status::Unique };
        answer.status == Status::Unique
    }
}
