//! New puzzles.

use serde_json::{Value, json};

use super::request::Request;
use crate::{
    error::{Error, Result},
    generate::{self, Variant},
    logic::Band,
    puzzle::Generator,
};

pub(super) fn generate(request: &Request) -> Result<Value> {
    let number = request.optional("number")?.unwrap_or(0);
    let generator = Generator::new(&wish(request)?.unwrap_or_default())?;
    Ok(json!({"puzzle": generator.generate(seed(request)?, number, &request.limits)?}))
}

pub(super) fn daily(request: &Request) -> Result<Value> {
    let date: String = request.required("date")?;
    let generator = Generator::new(&wish(request)?.unwrap_or(generate::Request::new().level(Band::Medium)))?;
    Ok(json!({"puzzle": generator.daily(seed(request)?, &date, &request.limits)?}))
}

pub(super) fn variants(_: &Request) -> Result<Value> {
    let row = |variant: Variant| json!({"name": variant.name(), "title": variant.title()});
    Ok(json!({"variants": Variant::all().map(row).collect::<Vec<_>>()}))
}

fn wish(request: &Request) -> Result<Option<generate::Request>> {
    request.text("request")?.map(|text| generate::Request::from_json(&text)).transpose()
}

/// A string will do as well as a number, because JavaScript would round a large one.
fn seed(request: &Request) -> Result<u64> {
    request.text("seed")?.map_or(Ok(0), |text| {
        text.parse().map_err(|_| Error::invalid("a seed is a whole number from 0 to 2⁶⁴ − 1").at_path("seed"))
    })
}
