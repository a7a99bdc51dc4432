//! The verdict on one move.

use serde::Deserialize;

use super::{
    Context,
    logic::{if_unique, progress_in},
    request::Unparsed,
    solving::Verdict,
};
use crate::{
    error::{Error, Result},
    puzzle::{Judgement, Position, Puzzle},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct JudgeRequest {
    puzzle: Unparsed<Puzzle>,
    progress: Option<Unparsed<Position>>,
    #[serde(rename = "move")]
    claim: String,
}

pub(super) fn judge(request: JudgeRequest, context: &mut Context) -> Result<Verdict<Judgement>> {
    let puzzle = context.puzzle(&request.puzzle)?;
    let progress = progress_in(&puzzle, request.progress)?;
    let claim = request.claim.parse().map_err(|error: Error| error.under("move"))?;
    if_unique(progress.judge(claim, &context.limits)?)
}
