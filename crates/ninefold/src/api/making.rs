//! New puzzles.

use serde::{Deserialize, Serialize};

use super::{
    Context,
    request::{EmptyRequest, Unparsed},
};
use crate::{
    error::Result,
    generate::{self, Variant},
    puzzle::{Generator, Puzzle},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct GenerateRequest {
    request: Option<Unparsed<generate::Request>>,
    seed: Option<Unparsed<u64>>,
    number: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct DailyRequest {
    request: Option<Unparsed<generate::Request>>,
    seed: Option<Unparsed<u64>>,
    date: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleReply {
    puzzle: Puzzle,
}

pub(super) fn generate(request: GenerateRequest, context: &mut Context) -> Result<PuzzleReply> {
    let generator = Generator::new(&options(request.request)?)?;
    let puzzle = generator.generate(seed(request.seed)?, request.number.unwrap_or(0), &context.limits)?;
    Ok(PuzzleReply { puzzle })
}

pub(super) fn daily(request: DailyRequest, context: &mut Context) -> Result<PuzzleReply> {
    let generator = Generator::new(&options(request.request)?.or_daily_level())?;
    Ok(PuzzleReply { puzzle: generator.daily(seed(request.seed)?, &request.date, &context.limits)? })
}

fn options(member: Option<Unparsed<generate::Request>>) -> Result<generate::Request> {
    member.map_or(Ok(generate::Request::new()), |json| generate::Request::from_json(&json.text("request")?))
}

/// A string holds a word, or a number that JavaScript would round.
fn seed(member: Option<Unparsed<u64>>) -> Result<u64> {
    match member {
        Some(seed) if seed.is_string() => {
            Generator::parse_seed(&seed.text("seed")?).map_err(|error| error.under("seed"))
        }
        Some(seed) => seed.json("seed"),
        None => Ok(0),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct VariantsReply {
    variants: Vec<VariantRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VariantRow {
    name: &'static str,
    title: &'static str,
}

pub(super) fn variants(_: EmptyRequest, _: &mut Context) -> Result<VariantsReply> {
    let row = |variant: Variant| VariantRow { name: variant.name(), title: variant.title() };
    Ok(VariantsReply { variants: Variant::all().map(row).collect() })
}
