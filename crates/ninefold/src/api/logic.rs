//! What the logic answers: steps, hints and grades.

use serde::{Deserialize, Serialize};

use super::{
    Context,
    request::{EmptyRequest, PuzzleRequest, Unparsed, grid},
    solving::Verdict,
};
use crate::{
    error::{Error, Result},
    explain::{Example, Hint, Step},
    grade::{Grade, GradeOptions},
    grid::Grid,
    logic::{Technique, Topology},
    puzzle::{NotUnique, Puzzle},
};

/// What a player's interface needs to highlight cells and work out plain candidates by itself.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Peers {
    /// For each position, those that cannot hold the same digit.
    peers: Vec<Vec<usize>>,
    /// For each position, the digits that its given or its list of candidates allows.
    allowed: Vec<Vec<u8>>,
}

pub(super) fn peers(request: PuzzleRequest, context: &mut Context) -> Result<Peers> {
    let puzzle = context.puzzle(&request.puzzle)?;
    let model = puzzle.model();
    let peers: Vec<Vec<usize>> = Topology::new(&puzzle.document().board, &model)
        .peers
        .iter()
        .map(|set| set.iter().collect())
        .collect();
    let allowed: Vec<Vec<u8>> = model.domains.iter().map(|digits| digits.iter().collect()).collect();
    Ok(Peers { peers, allowed })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct HintRequest {
    puzzle: Unparsed<Puzzle>,
    progress: Option<Unparsed<Grid>>,
}

pub(super) fn hint(request: HintRequest, context: &mut Context) -> Result<Verdict<Hint>> {
    let puzzle = context.puzzle(&request.puzzle)?;
    let progress = match grid("progress", request.progress, &puzzle)? {
        Some(grid) => puzzle.progress(&grid)?,
        None => puzzle.start(),
    };
    if_unique(progress.hint(&context.limits))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Explanation {
    steps: Vec<Step>,
}

pub(super) fn explain(request: PuzzleRequest, context: &mut Context) -> Result<Verdict<Explanation>> {
    let steps = context.puzzle(&request.puzzle)?.explain(&context.limits);
    if_unique(steps.map(|steps| Explanation { steps }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct GradeRequest {
    puzzle: Unparsed<Puzzle>,
    fields: Option<Vec<String>>,
}

pub(super) fn grade(request: GradeRequest, context: &mut Context) -> Result<Verdict<Grade>> {
    let names = request.fields.unwrap_or_default();
    let options = GradeOptions::new().fields(names).map_err(|error| error.under("fields"))?;
    if_unique(context.puzzle(&request.puzzle)?.grade(&options, &context.limits))
}

fn if_unique<T>(answer: std::result::Result<T, NotUnique>) -> Result<Verdict<T>> {
    match answer {
        Ok(answer) => Ok(Verdict::Unique(answer)),
        Err(refusal) if *refusal.outcome() == crate::Outcome::Fog => {
            Err(crate::Error::unsupported(refusal.to_string()))
        }
        Err(refusal) => {
            Ok(Verdict::of(refusal.outcome().clone(), |_| unreachable!("a unique puzzle is not refused")))
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TechniquesReply {
    techniques: Vec<TechniqueRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TechniqueRow {
    code: &'static str,
    name: &'static str,
    band: usize,
    description: &'static str,
}

pub(super) fn techniques(_: EmptyRequest, _: &mut Context) -> Result<TechniquesReply> {
    let row = |technique: Technique| TechniqueRow {
        code: technique.code(),
        name: technique.name(),
        band: technique.band().index(),
        description: technique.description(),
    };
    Ok(TechniquesReply { techniques: Technique::all().map(row).collect() })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct ExampleRequest {
    technique: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExampleReply {
    puzzle: Puzzle,
    #[serde(flatten)]
    example: Example,
}

pub(super) fn example(request: ExampleRequest, _: &mut Context) -> Result<ExampleReply> {
    let technique: Technique = request.technique.parse()?;
    let (puzzle, example) = Puzzle::example(technique)
        .ok_or_else(|| Error::unsupported(format!("there is no worked example of {technique}")))?;
    Ok(ExampleReply { puzzle, example })
}
