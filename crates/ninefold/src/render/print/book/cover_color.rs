//! The colour of a cover.

use std::str::FromStr;

use crate::{
    error::{Error, Result},
    json::reading::quoted,
};

/// The background of a cover, read from `#rrggbb`. The default is a dark blue.
///
/// ```
/// assert!("#f2c14e".parse::<ninefold::print::CoverColor>().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CoverColor(pub(super) u32);

impl Default for CoverColor {
    fn default() -> Self {
        Self(0x1d3f6e)
    }
}

impl FromStr for CoverColor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(Self).ok_or_else(|| {
            Error::invalid(format!("{} is not a colour", quoted(text))).with_fix("write it like #1d3f6e")
        })
    }
}
