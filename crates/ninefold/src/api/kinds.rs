//! The table of rule kinds, for an editor to make its tools from.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Context;
use crate::{
    error::{Error, Result},
    grid::{DigitRange, Digits},
    rules::{self, Descriptor, Gesture, Parameter, ParameterType},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct KindsRequest {
    /// The number of digits that the defaults are for. It is 9 if left out.
    digits: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KindsReply {
    kinds: Vec<KindRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct KindRow {
    key: String,
    #[serde(rename = "type")]
    rule_type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    /// What a `negative` rule denies.
    #[serde(skip_serializing_if = "Option::is_none")]
    of: Option<&'static str>,
    /// The first `format_version` that has it.
    version: u32,
    noun: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<&'static str>,
    gesture: Gesture,
    parameters: Vec<ParameterRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct ParameterRow {
    key: &'static str,
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = r#""number" | "digit" | "digits" | "groups" | "choice" | "json""#))]
    value_type: &'static str,
    optional: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "number | number[] | number[][]"))]
    default: Option<Value>,
}

pub(super) fn kinds(request: KindsRequest, _: &mut Context) -> Result<KindsReply> {
    let digits = request.digits.unwrap_or(9);
    if !(1..=Digits::MAX).contains(&digits) {
        return Err(
            Error::invalid(format!("a puzzle has from 1 to {} digits", Digits::MAX)).at_path("digits")
        );
    }
    Ok(KindsReply { kinds: rules::kinds().map(|kind| KindRow::of(kind, digits)).collect() })
}

impl KindRow {
    fn of(kind: &Descriptor, digits: u8) -> Self {
        let under = |key| kind.kind.filter(|_| kind.kind_key == key);
        Self {
            key: kind.key(),
            rule_type: kind.rule_type,
            kind: under("kind"),
            of: under("of"),
            version: kind.version as u32,
            noun: kind.noun,
            heading: Some(kind.heading).filter(|heading| !heading.is_empty()),
            gesture: kind.gesture,
            parameters: kind.parameters.iter().map(|parameter| ParameterRow::of(parameter, digits)).collect(),
        }
    }
}

impl ParameterRow {
    fn of(parameter: &Parameter, digits: u8) -> Self {
        let (value_type, least, choices) = match parameter.value_type {
            ParameterType::Number { least } => ("number", Some(least as u32), None),
            ParameterType::Digit => ("digit", None, None),
            ParameterType::Digits => ("digits", None, None),
            ParameterType::Groups => ("groups", None, None),
            ParameterType::Choice(choices) => ("choice", None, Some(choices.to_vec())),
            ParameterType::Json => ("json", None, None),
        };
        Self {
            key: parameter.key,
            value_type,
            optional: parameter.is_optional,
            least,
            choices,
            default: parameter.default_for(DigitRange::up_to(digits)),
        }
    }
}
