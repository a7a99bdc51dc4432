//! Small functions on sets of digits.

use crate::grid::Digits;

/// The smallest digit of a set that is not empty.
pub(crate) fn lowest(digits: Digits) -> u8 {
    digits.0.trailing_zeros() as u8 + 1
}

/// The largest digit of a set that is not empty.
pub(crate) fn highest(digits: Digits) -> u8 {
    (u32::BITS - digits.0.leading_zeros()) as u8
}

pub(crate) fn union(sets: impl IntoIterator<Item = Digits>) -> Digits {
    sets.into_iter().fold(Digits::NONE, |all, set| all | set)
}
