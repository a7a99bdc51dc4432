//! What the logic answers: steps, hints and grades.

use serde::{Deserialize, Serialize};

use super::{
    Context,
    request::{EmptyRequest, PuzzleRequest, Unparsed},
    solving::Verdict,
};
use crate::{
    error::{Error, Result},
    explain::{Example, Explanation, Hint},
    grade::{Grade, GradeOptions},
    logic::{Technique, Topology},
    puzzle::{NotUnique, Position, Progress, Puzzle},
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
pub(super) struct LitRequest {
    puzzle: Unparsed<Puzzle>,
    progress: Option<Unparsed<Position>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LitReply {
    puzzle: Puzzle,
}

pub(super) fn lit(request: LitRequest, context: &mut Context) -> Result<LitReply> {
    let puzzle = context.puzzle(&request.puzzle)?;
    Ok(LitReply { puzzle: progress_in(&puzzle, request.progress)?.as_lit(&context.limits)? })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct HintRequest {
    puzzle: Unparsed<Puzzle>,
    progress: Option<Unparsed<Position>>,
    technique: Option<String>,
    assume_unique: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum HintReply {
    /// The instances of a technique, which need no verdict.
    Ok(Hint),
    #[serde(untagged)]
    Next(Verdict<Hint>),
}

pub(super) fn progress_in(puzzle: &Puzzle, member: Option<Unparsed<Position>>) -> Result<Progress<'_>> {
    let Some(position) = member else { return Ok(puzzle.start()) };
    puzzle.progress(
        puzzle.parse_position(&position.text("progress")?).map_err(|error| error.under("progress"))?,
    )
}

pub(super) fn hint(request: HintRequest, context: &mut Context) -> Result<HintReply> {
    let (puzzle, limits) = (context.puzzle(&request.puzzle)?, &context.limits);
    let progress = progress_in(&puzzle, request.progress)?;
    let Some(name) = request.technique else { return if_unique(progress.hint(limits)).map(HintReply::Next) };
    let technique: Technique = name.parse().map_err(|error: Error| error.under("technique"))?;
    let hint = progress.assume_unique(request.assume_unique == Some(true)).hint_by(technique, limits);
    if hint.steps.is_empty() && !puzzle.unread().is_empty() && puzzle.solve(limits).solution().is_none() {
        return Ok(HintReply::Next(Verdict::Unread));
    }
    Ok(HintReply::Ok(hint))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct ExplainRequest {
    puzzle: Unparsed<Puzzle>,
    progress: Option<Unparsed<Position>>,
}

pub(super) fn explain(request: ExplainRequest, context: &mut Context) -> Result<Verdict<Explanation>> {
    let puzzle = context.puzzle(&request.puzzle)?;
    if_unique(progress_in(&puzzle, request.progress)?.explain(&context.limits))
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

pub(super) fn if_unique<T>(answer: std::result::Result<T, NotUnique>) -> Result<Verdict<T>> {
    match answer {
        Ok(answer) => Ok(Verdict::Unique(answer)),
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

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct PracticeRequest {
    puzzle: Option<Unparsed<Puzzle>>,
    technique: String,
}

pub(super) fn practice(request: PracticeRequest, context: &mut Context) -> Result<Verdict<ExampleReply>> {
    let technique: Technique = request.technique.parse().map_err(|error: Error| error.under("technique"))?;
    let found = match &request.puzzle {
        Some(puzzle) => {
            let puzzle = context.puzzle(puzzle)?;
            puzzle.practice(technique, &context.limits).map(|found| found.map(|example| (puzzle, example)))
        }
        None => Puzzle::stored_practice(technique, &context.limits),
    };
    let none = || Error::unsupported(format!("no position was found that stops at {technique}"));
    if_unique(found.transpose().ok_or_else(none)?.map(|(puzzle, example)| ExampleReply { puzzle, example }))
}
