//! What the search and the checker answer.

use serde_json::{Value, json};

use super::{
    request::{Request, missing},
    with_status,
};
use crate::{error::Result, outcome::Outcome};

pub(super) fn solve(request: &Request) -> Result<Value> {
    let (puzzle, limits) = (request.puzzle()?, &request.limits);
    let outcome = if request.flag("first")? { puzzle.solve_first(limits) } else { puzzle.solve(limits) };
    Ok(outcome_reply(&outcome))
}

pub(super) fn outcome_reply(outcome: &Outcome) -> Value {
    let details = match outcome {
        Outcome::Unique(solution) | Outcome::Solved(solution) => json!({"solution": solution}),
        Outcome::Multiple(first, second) => json!({"solutions": [first, second]}),
        Outcome::None | Outcome::Timeout => Value::Null,
    };
    with_status(outcome.status(), details)
}

pub(super) fn count(request: &Request) -> Result<Value> {
    let count = request.puzzle()?.count(request.optional("limit")?.unwrap_or(u64::MAX), &request.limits);
    Ok(json!({"count": count.solutions, "exact": count.exact, "timed_out": count.timed_out}))
}

pub(super) fn check(request: &Request) -> Result<Value> {
    let puzzle = request.puzzle()?;
    let answer = request.grid("answer", &puzzle)?.ok_or_else(|| missing("answer"))?;
    Ok(json!(puzzle.check_answer(&answer)))
}

pub(super) fn analyze(request: &Request) -> Result<Value> {
    let analysis = request.puzzle()?.analyze(&request.limits);
    Ok(with_status(analysis.outcome.status(), json!(analysis)))
}
