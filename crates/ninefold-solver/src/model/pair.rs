//! A binary constraint in extension, with the look-up tables that give arc consistency to the search and the logic.

use std::{fmt, sync::Arc};

use crate::digits::Digits;

/// Nine digits then take two look-ups, in tables of 32 words.
const DIGITS_PER_CHUNK: usize = 5;

/// The pairs of digits that two cells may hold, looked up from either side by `digit - 1`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PairTable {
    /// For each digit of the first cell, what the second may hold.
    pub seconds: Vec<Digits>,
    /// For each digit of the second cell, what the first may hold.
    pub firsts: Vec<Digits>,
    /// From the first cell to the second, and back.
    supports: [Arc<Supports>; 2],
    /// The same without the pairs of equal digits.
    unequal: [Arc<Supports>; 2],
}

impl PairTable {
    /// The pairs of the digits 1 to `digits` that pass the test.
    pub fn new(digits: u8, allows: impl Fn(u8, u8) -> bool) -> Self {
        Self::of_rows(Self::rows(digits, allows))
    }

    /// The [`seconds`](Self::seconds) of that table, which are far quicker to make.
    pub fn rows(digits: u8, allows: impl Fn(u8, u8) -> bool) -> Vec<Digits> {
        let row = |a| (0..digits).fold(0, |row, bit| row | u32::from(allows(a, bit + 1)) << bit);
        (0..digits).map(|bit| Digits(row(bit + 1))).collect()
    }

    /// The table with these [`seconds`](Self::seconds), which name no larger digit than there are rows.
    pub fn of_rows(seconds: Vec<Digits>) -> Self {
        let column = |bit| seconds.iter().rev().fold(0, |column, row| column << 1 | row.0 >> bit & 1);
        let firsts = Vec::from_iter((0..seconds.len()).map(column).map(Digits));
        let both_ways = |keeps_equal| {
            let forward = Arc::new(Supports::new(&seconds, keeps_equal));
            let backward = (seconds != firsts).then(|| Arc::new(Supports::new(&firsts, keeps_equal)));
            [Arc::clone(&forward), backward.unwrap_or(forward)]
        };
        let supports = both_ways(true);
        let unequal = if supports[0].never_equal { supports.clone() } else { both_ways(false) };
        Self { seconds, firsts, supports, unequal }
    }

    /// From the first cell to the second, and back. If the cells are `distinct`, a digit is no support for itself.
    #[inline]
    pub(crate) fn supports(&self, distinct: bool) -> &[Arc<Supports>; 2] {
        if distinct { &self.unequal } else { &self.supports }
    }

    /// Whether the first cell may hold `first` while the second holds `second`.
    pub fn allows(&self, first: u8, second: u8) -> bool {
        self.seconds[usize::from(first - 1)].contains(second)
    }

    /// The digits of one cell that have a support among the `options` of the other, which is the first for a `source`
    /// of 0 and the second for 1. If the cells are `distinct`, a digit is no support for itself.
    #[inline]
    pub fn supported(&self, source: usize, options: Digits, distinct: bool) -> Digits {
        Digits(self.supports(distinct)[source].of(options.0))
    }

    /// Whether it makes the two cells peers.
    #[inline]
    pub fn forbids_equal(&self) -> bool {
        self.supports[0].never_equal
    }

    /// Whether it makes them peers and says no more.
    #[inline]
    pub fn is_not_equal(&self) -> bool {
        self.supports[0].is_not_equal
    }
}

impl fmt::Debug for PairTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PairTable").field(&self.seconds).finish()
    }
}

/// The partners of every subset of a few digits.
type Chunk = [u32; 1 << DIGITS_PER_CHUNK];

/// One direction of a pair table, for whole domains.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Supports {
    chunks: Box<[Chunk]>,
    pub never_equal: bool,
    pub always_equal: bool,
    is_not_equal: bool,
}

impl Supports {
    fn new(partners: &[Digits], keeps_equal: bool) -> Self {
        let digits = || {
            let digits = partners.iter().enumerate().map(|(bit, partners)| (1u32 << bit, partners.0));
            digits.map(|(digit, partners)| (digit, if keeps_equal { partners } else { partners & !digit }))
        };
        let mut chunks = vec![[0; 1 << DIGITS_PER_CHUNK]; partners.len().div_ceil(DIGITS_PER_CHUNK)];
        for (bit, (_, partners)) in digits().enumerate() {
            let (without, with) = chunks[bit / DIGITS_PER_CHUNK].split_at_mut(1 << (bit % DIGITS_PER_CHUNK));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | partners);
        }
        let every_digit = Digits::up_to(partners.len() as u8).0;
        Self {
            chunks: chunks.into(),
            never_equal: digits().all(|(digit, partners)| partners & digit == 0),
            always_equal: digits().all(|(digit, partners)| partners & !digit == 0),
            is_not_equal: digits().all(|(digit, partners)| partners == every_digit & !digit),
        }
    }

    /// The digits that go with some digit of `domain`.
    #[inline(always)]
    pub fn of(&self, mut domain: u32) -> u32 {
        let mut partners = 0;
        for chunk in &self.chunks {
            partners |= chunk[domain as usize % chunk.len()];
            domain >>= DIGITS_PER_CHUNK;
        }
        partners
    }
}
