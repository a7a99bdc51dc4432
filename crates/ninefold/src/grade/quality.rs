//! The settings of the publishing checks.

use std::str::FromStr;

use serde_json::Value;

use crate::{
    error::{Error, Result},
    json::parse_json,
};

/// Each check's code, and its default limit if it has one.
pub(super) const CHECKS: [(&str, Option<f64>); 8] = [
    ("spike", Some(2.0)),
    ("trivial", Some(0.6)),
    ("tedious", Some(60.0)),
    ("uniqueness", None),
    ("trial", None),
    ("decorative", None),
    ("redundant", None),
    ("barely_used", Some(3.0)),
];

/// Which publishing checks run, and with what limits. It is read from a JSON object in which a number
/// replaces a check's limit, `true` keeps its default and `false` turns it off.
///
/// ```
/// let lenient: ninefold::Quality = r#"{"spike": 1, "tedious": false}"#.parse()?;
/// assert!(r#"{"trial": 3}"#.parse::<ninefold::Quality>().is_err());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Quality {
    /// By [`CHECKS`]; `None` for a check that is off.
    limits: [Option<f64>; CHECKS.len()],
}

impl Default for Quality {
    fn default() -> Self {
        Self { limits: CHECKS.map(|(_, limit)| limit.or(Some(0.0))) }
    }
}

impl Quality {
    pub(crate) fn from_value(value: &Value) -> Result<Self> {
        let settings = value.as_object().ok_or_else(|| {
            Error::invalid("the quality settings are not an object")
                .with_fix(r#"write them like {"spike": 1, "tedious": false}"#)
        })?;
        let mut quality = Self::default();
        for (code, setting) in settings {
            let Some(at) = CHECKS.iter().position(|(known, _)| known == code) else {
                let error = Error::invalid(format!(
                    "{:?} is not a publishing check",
                    code.chars().take(40).collect::<String>()
                ));
                return Err(error.with_fix(format!("use one of {}", CHECKS.map(|(code, _)| code).join(", "))));
            };
            match (setting.as_bool(), setting.as_f64(), CHECKS[at].1) {
                (Some(true), ..) => {}
                (Some(false), ..) => quality.limits[at] = None,
                (_, Some(limit), Some(_)) if limit >= 0.0 => quality.limits[at] = Some(limit),
                (.., limit) => {
                    let fix = if limit.is_some() {
                        "give true, false or a number from 0 up"
                    } else {
                        "it has no limit, so give true or false"
                    };
                    return Err(Error::invalid("this check cannot take that setting")
                        .at_path(code)
                        .with_fix(fix));
                }
            }
        }
        Ok(quality)
    }

    /// A check's limit, or 0 if it has none; `None` if the check is off.
    pub(super) fn limit(&self, code: &str) -> Option<f64> {
        self.limits[CHECKS.iter().position(|(known, _)| *known == code)?]
    }
}

impl FromStr for Quality {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_value(&parse_json(text)?)
    }
}
