//! What the search and the checker answer.

use serde_json::{Value, json};

use super::{request::Request, with_status};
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
        Outcome::None | Outcome::Timeout | Outcome::Unread => Value::Null,
    };
    with_status(outcome.status(), details)
}

pub(super) fn count(request: &Request) -> Result<Value> {
    let count = request.puzzle()?.count(request.optional("limit")?.unwrap_or(u64::MAX), &request.limits);
    if count.unread {
        return Ok(outcome_reply(&Outcome::Unread));
    }
    Ok(json!({"count": count.solutions, "exact": count.exact, "timed_out": count.timed_out}))
}

pub(super) fn check(request: &Request) -> Result<Value> {
    let puzzle = request.puzzle()?;
    Ok(match request.grid("answer", &puzzle)? {
        Some(answer) => json!(puzzle.check_answer_within(&answer, &request.limits)),
        None => {
            let checked = puzzle.check(&request.limits);
            with_status(checked.status(), json!(checked))
        }
    })
}

pub(super) fn analyze(request: &Request) -> Result<Value> {
    let analysis = request.puzzle()?.analyze(&request.limits);
    Ok(with_status(analysis.outcome.status(), json!(analysis)))
}
