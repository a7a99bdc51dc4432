//! What a search found.

use crate::grid::Grid;

/// The answer to "does this puzzle have exactly one solution?".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This is the only solution.
    Unique(Grid),
    /// This is a solution; no second one was looked for.
    Solved(Grid),
    /// Two different solutions.
    Multiple(Grid, Grid),
    /// There is no solution.
    None,
    /// The [`Limits`](crate::Limits) ran out before the answer was known.
    Timeout,
    /// Something is [`unread`](crate::Puzzle::unread), and the rules that were read do not settle the puzzle.
    Unread,
    /// The puzzle has fog, and the clues that are lit settle no further digit. Only a
    /// [`NotUnique`](crate::NotUnique) holds this: solving takes no notice of fog.
    Fog,
}

impl Outcome {
    /// The word for this outcome: `unique`, `solved`, `multiple`, `none`, `timeout`, `unread` or `fog`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Solved(_) => "solved",
            Self::Multiple(..) => "multiple",
            Self::None => "none",
            Self::Timeout => "timeout",
            Self::Unread => "unread",
            Self::Fog => "fog",
        }
    }

    /// The solution of a `Unique` or `Solved` outcome.
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(grid) | Self::Solved(grid) => Some(grid),
            Self::Multiple(..) | Self::None | Self::Timeout | Self::Unread | Self::Fog => None,
        }
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The solutions found. It never exceeds the number asked for.
    pub solutions: u64,
    /// Whether that is all of them. It is false when the count stopped at the number asked for.
    pub exact: bool,
    /// Whether the [`Limits`](crate::Limits) ran out first.
    pub timed_out: bool,
    /// Whether nothing was counted, because something is [`unread`](crate::Puzzle::unread).
    pub unread: bool,
}
