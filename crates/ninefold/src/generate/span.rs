//! An inclusive range of counts.

use std::fmt;

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    json::reading,
};

/// Stands for "no upper bound". It is the same on every word size.
const OPEN: usize = u32::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub least: usize,
    pub most: usize,
}

impl Span {
    pub const ANY: Self = Self::new(0, OPEN);

    pub const fn new(least: usize, most: usize) -> Self {
        Self { least, most: if most > OPEN { OPEN } else { most } }
    }

    /// Reads `n`, `[least, most]` or `[least, null]`.
    pub fn read(value: &Value) -> Result<Self> {
        let count = |value| reading::natural(value).map(|count| count.min(OPEN as u64) as usize);
        if !value.is_array() {
            let count = count(value).map_err(|error| error.with_fix("write a number, or [min, max]"))?;
            return Ok(Self::new(count, count));
        }
        let [least, most] = reading::tuple(value, Ok)?;
        let least = count(least).map_err(|error| error.under_item(0))?;
        let most = if most.is_null() { OPEN } else { count(most).map_err(|error| error.under_item(1))? };
        if least > most {
            let error = Error::invalid(format!("no number is from {least} to {most}"));
            return Err(error.with_fix("write the smaller number first"));
        }
        Ok(Self::new(least, most))
    }

    pub fn to_value(self) -> Value {
        if self.least == self.most {
            self.least.into()
        } else {
            json!([self.least, self.is_bounded().then_some(self.most)])
        }
    }

    pub fn is_bounded(self) -> bool {
        self.most != OPEN
    }

    pub fn contains(self, count: usize) -> bool {
        (self.least..=self.most).contains(&count)
    }

    /// The count in the range that is nearest to this one.
    pub fn nearest(self, count: usize) -> usize {
        count.clamp(self.least, self.most)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most: OPEN } => write!(f, "{least} or more"),
            Self { least, most } => write!(f, "{least} to {most}"),
        }
    }
}
