//! What the search and the checker answer.

use serde::{Deserialize, Serialize};

use super::{
    Context,
    request::{PuzzleRequest, Unparsed, grid},
};
use crate::{
    analyze::Analysis,
    check::AnswerCheck,
    error::Result,
    grid::{Grid, HiddenValues},
    outcome::Outcome,
    puzzle::{Puzzle, PuzzleCheck},
};

/// A puzzle's status, with a `T` if it has exactly one solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum Verdict<T> {
    Unique(T),
    Solved(Solution),
    Multiple { solutions: [Grid; 2] },
    None,
    Timeout,
    Unread,
    Fog,
}

impl<T> Verdict<T> {
    pub fn of(outcome: Outcome, unique: impl FnOnce(Grid) -> T) -> Self {
        match outcome {
            Outcome::Unique(solution) => Self::Unique(unique(solution)),
            Outcome::Solved(solution) => Self::Solved(Solution { solution, hidden: None }),
            Outcome::Multiple(first, second) => Self::Multiple { solutions: [first, second] },
            Outcome::None => Self::None,
            Outcome::Timeout => Self::Timeout,
            Outcome::Unread => Self::Unread,
            Outcome::Fog => Self::Fog,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Solution {
    solution: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<HiddenValues>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct SolveRequest {
    puzzle: Unparsed<Puzzle>,
    first: Option<bool>,
}

pub(super) fn solve(request: SolveRequest, context: &mut Context) -> Result<Verdict<Solution>> {
    let (puzzle, limits) = (context.puzzle(&request.puzzle)?, &context.limits);
    let (outcome, hidden) = puzzle.solve_with_hidden_values(request.first == Some(true), limits);
    Ok(match outcome {
        Outcome::Solved(solution) => Verdict::Solved(Solution { solution, hidden }),
        other => Verdict::of(other, |solution| Solution { solution, hidden }),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct CountRequest {
    puzzle: Unparsed<Puzzle>,
    limit: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum CountReply {
    Unread,
    #[serde(untagged)]
    Counted(Count),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Count {
    count: u64,
    exact: bool,
    timed_out: bool,
}

pub(super) fn count(request: CountRequest, context: &mut Context) -> Result<CountReply> {
    let count = context.puzzle(&request.puzzle)?.count(request.limit.unwrap_or(u64::MAX), &context.limits);
    if count.unread {
        return Ok(CountReply::Unread);
    }
    Ok(CountReply::Counted(Count { count: count.solutions, exact: count.exact, timed_out: count.timed_out }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct CheckRequest {
    puzzle: Unparsed<Puzzle>,
    answer: Option<Unparsed<Grid>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum CheckReply {
    Answer(AnswerCheck),
    Puzzle {
        #[cfg_attr(test, ts(type = r#"Status | "wrong""#))]
        status: &'static str,
        #[serde(flatten)]
        check: PuzzleCheck,
    },
}

pub(super) fn check(request: CheckRequest, context: &mut Context) -> Result<CheckReply> {
    let puzzle = context.puzzle(&request.puzzle)?;
    Ok(match grid("answer", request.answer, &puzzle)? {
        Some(answer) => CheckReply::Answer(puzzle.check_answer_within(&answer, &context.limits)),
        None => {
            let check = puzzle.check(&context.limits);
            CheckReply::Puzzle { status: check.status(), check }
        }
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AnalyzeReply {
    #[cfg_attr(test, ts(type = "Status"))]
    status: &'static str,
    #[serde(flatten)]
    analysis: Analysis,
}

pub(super) fn analyze(request: PuzzleRequest, context: &mut Context) -> Result<AnalyzeReply> {
    let analysis = context.puzzle(&request.puzzle)?.analyze(&context.limits);
    Ok(AnalyzeReply { status: analysis.outcome.status(), analysis })
}
