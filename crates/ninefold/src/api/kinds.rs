//! The table of rule kinds, for an editor to make its tools from.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Context;
use crate::{
    error::{Error, Result},
    expression::Builtin,
    grid::{DigitRange, Digits},
    rules::{self, Appearance, AreaStyle, Descriptor, Gesture, LineKind, PairOp, Parameter, ParameterType},
};

const CLOSED: Parameter = Parameter {
    key: "closed",
    value_type: ParameterType::Flag,
    is_optional: true,
    default: None,
    start: None,
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct KindsRequest {
    /// The number of digits that the defaults are for. It is 9 if left out.
    digits: Option<u8>,
    /// The first of those digits. It is 1 if left out.
    lowest_digit: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KindsReply {
    kinds: Vec<KindRow>,
    /// The functions of the expression language.
    functions: Vec<&'static str>,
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
    /// The rule in words, with `{name}` where a clue's own values go.
    #[serde(skip_serializing_if = "Option::is_none")]
    sentence: Option<&'static str>,
    gesture: Gesture,
    /// The keys that the gesture fills.
    cell_keys: Vec<&'static str>,
    /// How many cells the gesture takes, if that is fixed or customary. Of groups, the least number.
    #[serde(skip_serializing_if = "Option::is_none")]
    takes: Option<u8>,
    /// The key of a kind without which a puzzle cannot have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<&'static str>,
    /// How it is drawn, where that keeps two of the kind from sharing a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = r#""borders" | "outline" | "marks""#))]
    look: Option<&'static str>,
    parameters: Vec<ParameterRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct ParameterRow {
    key: &'static str,
    #[serde(rename = "type")]
    #[cfg_attr(
        test,
        ts(type = r#""number" | "digit" | "digits" | "groups" | "choice" | "choices" | "flag"
  | "text" | "expression" | "cells" | "shape" | "json""#)
    )]
    value_type: &'static str,
    optional: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "boolean | number | number[] | number[][]"))]
    default: Option<Value>,
    /// What an editor may begin with, where there is no default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "unknown"))]
    start: Option<Value>,
}

pub(super) fn kinds(request: KindsRequest, _: &mut Context) -> Result<KindsReply> {
    let digits = request.digits.unwrap_or(9);
    if !(1..=Digits::MAX).contains(&digits) {
        return Err(
            Error::invalid(format!("a puzzle has from 1 to {} digits", Digits::MAX)).at_path("digits")
        );
    }
    let lowest = request.lowest_digit.unwrap_or(1);
    if lowest.saturating_add(digits - 1) > DigitRange::MAX_DIGIT {
        let cause = format!("no digit may be past {}", DigitRange::MAX_DIGIT);
        return Err(Error::invalid(cause).at_path("lowest_digit"));
    }
    let digits = DigitRange::new(lowest, digits);
    let kinds = rules::kinds().map(|kind| KindRow::of(kind, digits)).collect();
    Ok(KindsReply { kinds, functions: Builtin::NAMES.to_vec() })
}

impl KindRow {
    fn of(kind: &Descriptor, digits: DigitRange) -> Self {
        let under = |key| kind.kind.filter(|_| kind.kind_key == key);
        let closed = LineKind::of(kind).filter(|line| line.row().may_close).map(|_| &CLOSED);
        let parameters = kind.parameters.iter().chain(closed);
        Self {
            key: kind.key(),
            rule_type: kind.rule_type,
            kind: under("kind"),
            of: under("of"),
            version: kind.version as u32,
            noun: kind.noun,
            heading: Some(kind.heading).filter(|heading| !heading.is_empty()),
            sentence: Some(kind.sentence).filter(|sentence| !sentence.is_empty()),
            gesture: kind.gesture,
            cell_keys: if kind.cell_keys.is_empty() { kind.gesture.usual_keys() } else { kind.cell_keys }
                .to_vec(),
            takes: kind.takes,
            needs: kind.needs,
            look: match kind.look {
                Appearance::Borders => Some("borders"),
                Appearance::Area(AreaStyle::Outline { .. }) => Some("outline"),
                Appearance::InCells(_) => Some("marks"),
                _ => None,
            },
            parameters: parameters.map(|parameter| ParameterRow::of(parameter, digits)).collect(),
        }
    }
}

impl ParameterRow {
    fn of(parameter: &Parameter, digits: DigitRange) -> Self {
        let (value_type, least, choices) = match parameter.value_type {
            ParameterType::Number { least } => ("number", Some(least as u32), None),
            ParameterType::Digit => ("digit", None, None),
            ParameterType::Digits => ("digits", None, None),
            ParameterType::Groups => ("groups", None, None),
            ParameterType::Choice(choices) => ("choice", None, Some(choices.to_vec())),
            ParameterType::Choices(choices) => ("choices", None, Some(choices.to_vec())),
            ParameterType::PairOp => ("choice", None, Some(PairOp::blanks().map(|op| op.name()).collect())),
            ParameterType::Flag => ("flag", None, None),
            ParameterType::Text => ("text", None, None),
            ParameterType::Expression => ("expression", None, None),
            ParameterType::Cells => ("cells", None, None),
            ParameterType::Shape => ("shape", None, None),
            ParameterType::Json => ("json", None, None),
        };
        Self {
            key: parameter.key,
            value_type,
            optional: parameter.is_optional,
            least,
            choices,
            default: parameter.default_for(digits),
            start: parameter.start.map(|json| json.parse().expect("a row's starting value is JSON")),
        }
    }
}
