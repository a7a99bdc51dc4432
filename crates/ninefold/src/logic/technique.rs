//! What a [`Technique`] is called and how hard it is, read from its row of the table.

use std::{fmt, str::FromStr};

use serde::ser::SerializeStruct;

use super::{
    Band, Technique,
    table::{Row, TABLE},
};
use crate::error::Error;

impl Technique {
    pub(crate) const LOCKED: Self = Self::listed_as(b"PPR");
    pub(super) const LOCKED_IN_A_CLUE: Self = Self::listed_as(b"CBL");
    pub(super) const TRIAL: Self = Self::listed_as(b"TRL");
    pub(super) const READ_OFF: Self = Self::listed_as(b"LSI");
    pub(super) const LAST_CELL: Self = Self::listed_as(b"CSI");
    pub(super) const FIRST_WING: Self = Self::listed_as(b"YWG");
    const LAST_SINGLE: Self = Self::listed_as(b"NSI");

    /// Looks a code up while compiling.
    const fn listed_as(code: &[u8; 3]) -> Self {
        let mut at = 0;
        loop {
            let listed = TABLE[at].code.as_bytes();
            if listed[0] == code[0] && listed[1] == code[1] && listed[2] == code[2] {
                return Self(at as u8);
            }
            at += 1;
        }
    }

    /// Every technique, easiest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.len() as u8).map(Self)
    }

    /// The three-letter code on a grade card, such as `XWG`.
    pub fn code(self) -> &'static str {
        self.row().code
    }

    /// The usual name, such as `X-Wing`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// How hard it is.
    pub fn band(self) -> Band {
        self.row().band
    }

    /// The idea, in a sentence or two.
    pub fn description(self) -> &'static str {
        self.row().description
    }

    /// Whether it holds only in a puzzle that has exactly one solution.
    pub fn assumes_uniqueness(self) -> bool {
        matches!(self.code(), "URC" | "BUG" | "GSY")
    }

    /// The techniques of this band and the easier ones.
    pub(crate) fn up_to(ceiling: Band) -> impl Iterator<Item = Self> + Clone {
        Self::all().take_while(move |technique| technique.band() <= ceiling)
    }

    pub(crate) fn coded(code: &str) -> Option<Self> {
        Self::all().find(|technique| technique.code() == code)
    }

    /// Whether it tries a digit to see what happens.
    pub(crate) fn is_trial(self) -> bool {
        self.band() == Band::Extreme || matches!(self.code(), "EWY" | "WIF" | "STR" | "CSP")
    }

    pub(crate) fn is_single(self) -> bool {
        self <= Self::LAST_SINGLE
    }

    pub(super) fn row(self) -> &'static Row {
        &TABLE[usize::from(self.0)]
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Serialises as `{code, name, band, description}`, with the band as its index.
impl serde::Serialize for Technique {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_struct("Technique", 4)?;
        row.serialize_field("code", self.code())?;
        row.serialize_field("name", self.name())?;
        row.serialize_field("band", &self.band().index())?;
        row.serialize_field("description", self.description())?;
        row.end()
    }
}

/// Reads a code or a name, ignoring case, spaces and hyphens.
impl FromStr for Technique {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        fn letters(text: &str) -> impl Iterator<Item = char> + '_ {
            text.chars().filter(|letter| !" -_'".contains(*letter)).map(|letter| letter.to_ascii_lowercase())
        }
        let is_named = |name| letters(name).eq(letters(text));
        Self::all().find(|technique| is_named(technique.code()) || is_named(technique.name())).ok_or_else(
            || {
                let codes: Vec<_> = Self::all().map(Self::code).collect();
                Error::invalid(format!(
                    "{:?} is not a known technique",
                    text.chars().take(40).collect::<String>()
                ))
                .with_fix(format!("use one of {}", codes.join(", ")))
            },
        )
    }
}
