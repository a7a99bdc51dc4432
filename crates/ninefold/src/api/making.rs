//! New puzzles.

use serde_json::{Value, json};

use super::request::Request;
use crate::{
    error::Result,
    generate::{self, Variant},
    puzzle::Generator,
};

pub(super) fn generate(request: &Request) -> Result<Value> {
    let number = request.optional("number")?.unwrap_or(0);
    let generator = Generator::new(&wish(request)?)?;
    Ok(json!({"puzzle": generator.generate(seed(request)?, number, &request.limits)?}))
}

pub(super) fn daily(request: &Request) -> Result<Value> {
    let date: String = request.required("date")?;
    let generator = Generator::new(&wish(request)?.or_daily_level())?;
    Ok(json!({"puzzle": generator.daily(seed(request)?, &date, &request.limits)?}))
}

pub(super) fn variants(_: &Request) -> Result<Value> {
    let row = |variant: Variant| json!({"name": variant.name(), "title": variant.title()});
    Ok(json!({"variants": Variant::all().map(row).collect::<Vec<_>>()}))
}

fn wish(request: &Request) -> Result<generate::Request> {
    request.text("request")?.map_or(Ok(generate::Request::new()), |text| generate::Request::from_json(&text))
}

/// A string holds a word, or a number that JavaScript would round.
fn seed(request: &Request) -> Result<u64> {
    match request.optional::<String>("seed") {
        Ok(Some(text)) => Generator::parse_seed(&text).map_err(|error| error.under("seed")),
        _ => Ok(request.optional("seed")?.unwrap_or(0)),
    }
}
