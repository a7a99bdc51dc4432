//! A set of digits in one machine word.

use std::{fmt, ops};

/// A set of digits from 1 to [`Digits::MAX`]. Bit `d - 1` stands for the digit `d`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits(pub u32);

impl Digits {
    /// The largest digit that a set can hold.
    pub const MAX: u8 = 32;
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set of one digit, which lies from 1 to [`Self::MAX`].
    #[inline]
    pub const fn only(digit: u8) -> Self {
        Self(1 << (digit - 1))
    }

    /// The digits 1 to `last`.
    #[inline]
    pub const fn up_to(last: u8) -> Self {
        Self(((1u64 << last) - 1) as u32)
    }

    /// Whether the set holds the digit, which lies from 1 to [`Self::MAX`].
    #[inline]
    pub const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    /// Whether it holds no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of digits.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The digit, if the set holds exactly one.
    #[inline]
    pub const fn single(self) -> Option<u8> {
        if self.0.is_power_of_two() { Some(self.0.trailing_zeros() as u8 + 1) } else { None }
    }

    /// The digits in rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let digit = (rest != 0).then(|| rest.trailing_zeros() as u8 + 1);
            rest &= rest.wrapping_sub(1);
            digit
        })
    }
}

impl FromIterator<u8> for Digits {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::only(digit))
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl ops::BitAnd for Digits {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl ops::BitOr for Digits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::Sub for Digits {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl ops::BitAndAssign for Digits {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl ops::BitOrAssign for Digits {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl ops::SubAssign for Digits {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
