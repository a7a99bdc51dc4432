//! Pictures.

use serde_json::{Value, json};

use super::request::Request;
use crate::{error::Result, render::draw::DrawOptions, rules::Rule};

/// The names of the rules are the picture's text alternative.
pub(super) fn draw(request: &Request) -> Result<Value> {
    let puzzle = request.puzzle()?;
    let mut options = DrawOptions::new()
        .symbols(request.named("symbols")?.unwrap_or_default())
        .captions(request.named("captions")?.unwrap_or_default())
        .digits(request.optional("digits")?.unwrap_or(true))
        .coordinates(request.flag("coordinates")?);
    if let Some(entries) = request.grid("entries", &puzzle)? {
        options = options.entries(entries);
    }
    let names: Vec<_> = puzzle.document().rules.iter().map(Rule::name).collect();
    Ok(json!({"svg": puzzle.to_svg(&options), "rule_names": names}))
}
