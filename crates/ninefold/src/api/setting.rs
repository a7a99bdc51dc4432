//! Help for a setter, whose puzzle need not be unique yet.

use serde::{Deserialize, Serialize};

use super::{
    Context,
    request::{PuzzleRequest, Unparsed},
};
use crate::{
    document::pattern_regions,
    error::{Error, Result},
    grid::Cell,
    logic::Band,
    outcome::Outcome,
    puzzle::{
        Puzzle,
        setting::{Attempt, Given},
    },
};

/// A puzzle's status, with a `T` if it has a solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum Solvable<T> {
    Unique(T),
    Multiple(T),
    None,
    Timeout,
    Unread,
}

impl<T> Solvable<T> {
    fn refusal(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::None => Self::None,
            Outcome::Timeout => Self::Timeout,
            _ => Self::Unread,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct AttemptRequest {
    puzzle: Unparsed<Puzzle>,
    /// The hardest band that the person knows. It is `hard` if left out.
    level: Option<String>,
}

pub(super) fn attempt(request: AttemptRequest, context: &mut Context) -> Result<Solvable<Attempt>> {
    let level = request.level.map_or(Ok(Band::Hard), |name| name.parse());
    let level = level.map_err(|error: Error| error.under("level"))?;
    let (puzzle, watch) = (context.puzzle(&request.puzzle)?, context.limits.start());
    let reply = match puzzle.solve(&context.limits) {
        Outcome::Unique(only) => puzzle.attempt(level, (&only, true), &watch).map(Solvable::Unique),
        Outcome::Multiple(first, _) => puzzle.attempt(level, (&first, false), &watch).map(Solvable::Multiple),
        other => Ok(Solvable::refusal(&other)),
    };
    Ok(reply.unwrap_or(Solvable::Timeout))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct SuggestRequest {
    puzzle: Unparsed<Puzzle>,
    seed: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Suggestions {
    /// Sets of givens, the smallest first. Each leaves one solution, and has none to spare.
    offers: Vec<Vec<Given>>,
}

pub(super) fn suggest(request: SuggestRequest, context: &mut Context) -> Result<Solvable<Suggestions>> {
    let puzzle = context.puzzle(&request.puzzle)?;
    Ok(match puzzle.solve(&context.limits) {
        Outcome::Unique(_) => Solvable::Unique(Suggestions { offers: Vec::new() }),
        Outcome::Multiple(..) => puzzle
            .givens_for_uniqueness(request.seed.unwrap_or(0), &context.limits)
            .map_or(Solvable::Timeout, |offers| Solvable::Multiple(Suggestions { offers })),
        other => Solvable::refusal(&other),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PatternsReply {
    patterns: Vec<RegionPattern>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RegionPattern {
    name: &'static str,
    /// The `kind` of its `region` rules.
    kind: &'static str,
    regions: Vec<Vec<Cell>>,
}

pub(super) fn patterns(request: PuzzleRequest, context: &mut Context) -> Result<PatternsReply> {
    let puzzle = context.puzzle(&request.puzzle)?;
    let patterns = [("X", "diagonal"), ("Windoku", "window"), ("Disjoint Groups", "disjoint")]
        .into_iter()
        .filter_map(|(name, kind)| {
            Some(RegionPattern { name, kind, regions: pattern_regions(puzzle.document(), name)? })
        });
    Ok(PatternsReply { patterns: patterns.collect() })
}
