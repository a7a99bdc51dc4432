//! What the logic answers: steps, hints and grades.

use serde_json::{Value, json};

use super::{request::Request, solving::outcome_reply, with_status};
use crate::{
    error::{Error, Result},
    grade::GradeOptions,
    logic::{Technique, Topology},
    puzzle::{NotUnique, Puzzle},
};

/// What a player's interface needs to highlight cells and work out plain candidates by itself.
pub(super) fn peers(request: &Request) -> Result<Value> {
    let puzzle = request.puzzle()?;
    let model = puzzle.model();
    let peers: Vec<Vec<usize>> = Topology::new(&puzzle.document().board, &model)
        .peers
        .iter()
        .map(|set| set.iter().collect())
        .collect();
    let allowed: Vec<Vec<u8>> = model.domains.iter().map(|digits| digits.iter().collect()).collect();
    Ok(json!({"peers": peers, "allowed": allowed}))
}

pub(super) fn hint(request: &Request) -> Result<Value> {
    let puzzle = request.puzzle()?;
    let progress = match request.grid("progress", &puzzle)? {
        Some(grid) => puzzle.progress(&grid)?,
        None => puzzle.start(),
    };
    Ok(if_unique(progress.hint(&request.limits).map(|hint| json!(hint))))
}

pub(super) fn explain(request: &Request) -> Result<Value> {
    Ok(if_unique(request.puzzle()?.explain(&request.limits).map(|steps| json!({"steps": steps}))))
}

pub(super) fn grade(request: &Request) -> Result<Value> {
    let names: Vec<String> = request.optional("fields")?.unwrap_or_default();
    let options = GradeOptions::new().fields(names).map_err(|error| error.under("fields"))?;
    let grade = request.puzzle()?.grade(&options, &request.limits);
    Ok(if_unique(grade.map(|card| json!(card))))
}

fn if_unique(answer: std::result::Result<Value, NotUnique>) -> Value {
    answer.map_or_else(|refusal| outcome_reply(refusal.outcome()), |details| with_status("unique", details))
}

pub(super) fn techniques(_: &Request) -> Result<Value> {
    let row = |technique: Technique| {
        json!({
            "code": technique.code(),
            "name": technique.name(),
            "band": technique.band().index(),
            "description": technique.description(),
        })
    };
    Ok(json!({"techniques": Technique::all().map(row).collect::<Vec<_>>()}))
}

pub(super) fn example(request: &Request) -> Result<Value> {
    let technique: Technique = request.required::<String>("technique")?.parse()?;
    let (puzzle, example) = Puzzle::example(technique)
        .ok_or_else(|| Error::unsupported(format!("there is no worked example of {technique}")))?;
    Ok(
        json!({"puzzle": puzzle, "grid": example.grid, "candidates": example.candidates, "step": example.step}),
    )
}
