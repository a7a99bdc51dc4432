//! The digits of a puzzle, and the indexes that stand for them.

use std::{fmt, ops::RangeInclusive};

use super::Digits;

/// A run of consecutive digits, such as 1 to 9 or 0 to 8.
///
/// A digit's *index* is its place in the run, from 1. Sets of [`Digits`], a grid's entries, the model and the logic
/// hold indexes, which leaves 0 for an empty cell. Rules, files and words hold digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DigitRange {
    lowest: u8,
    count: u8,
}

impl DigitRange {
    /// Cells, keypads and lines of text have room for two figures.
    pub const MAX_DIGIT: u8 = 99;

    /// There is at least one digit, and none is past [`Self::MAX_DIGIT`].
    pub const fn new(lowest: u8, count: u8) -> Self {
        Self { lowest, count }
    }

    pub const fn up_to(highest: u8) -> Self {
        Self::new(1, highest)
    }

    pub fn lowest(self) -> u8 {
        self.lowest
    }

    pub fn highest(self) -> u8 {
        self.digit(self.count)
    }

    pub fn count(self) -> u8 {
        self.count
    }

    /// Whether it starts at 1, so that each digit is its own index.
    pub fn is_usual(self) -> bool {
        self.lowest == 1
    }

    /// A digit less its index.
    pub fn offset(self) -> i64 {
        i64::from(self.lowest) - 1
    }

    pub fn iter(self) -> RangeInclusive<u8> {
        self.lowest..=self.highest()
    }

    pub fn digit(self, index: u8) -> u8 {
        index - 1 + self.lowest
    }

    pub fn index(self, digit: u8) -> Option<u8> {
        self.iter().contains(&digit).then(|| digit - self.lowest + 1)
    }

    /// The digits of a set, rising.
    pub fn digits_of(self, set: Digits) -> impl Iterator<Item = u8> + Clone {
        set.iter().map(move |index| self.digit(index))
    }

    /// The set of those numbers that are digits.
    pub fn set_of(self, numbers: impl IntoIterator<Item = u8>) -> Digits {
        numbers.into_iter().filter_map(|number| self.index(number)).collect()
    }

    /// What a grid in JSON has for an empty cell: 0, unless that is a digit.
    pub fn blank(self) -> i64 {
        -i64::from(self.lowest == 0)
    }
}

impl fmt::Display for DigitRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.lowest, self.highest())
    }
}
