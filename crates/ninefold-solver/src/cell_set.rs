//! A bit set of board positions, of any size, that allocates nothing below 128.

use std::{cmp::Ordering, ops};

const WORD: usize = 128;

/// Positions from 128 on live in `high`, whose missing words count as zero.
#[derive(Debug, Default)]
pub struct CellSet {
    low: u128,
    high: Box<[u128]>,
}

impl CellSet {
    /// The empty set.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// The positions below 128, as bits.
    #[inline]
    pub fn first_word(&self) -> u128 {
        self.low
    }

    /// Whether it has the position.
    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        let word = if cell < WORD { self.low } else { self.high_word(cell / WORD - 1) };
        word >> (cell % WORD) & 1 != 0
    }

    /// Adds the position.
    #[inline]
    pub fn insert(&mut self, cell: usize) {
        if cell < WORD {
            self.low |= 1 << cell;
        } else {
            self.grow(cell / WORD);
            self.high[cell / WORD - 1] |= 1 << (cell % WORD);
        }
    }

    /// Takes the position out, if it is there.
    #[inline]
    pub fn remove(&mut self, cell: usize) {
        if cell < WORD {
            self.low &= !(1 << cell);
        } else if let Some(word) = self.high.get_mut(cell / WORD - 1) {
            *word &= !(1 << (cell % WORD));
        }
    }

    /// Whether it has no position.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low == 0 && self.high.iter().all(|&word| word == 0)
    }

    /// The number of positions.
    #[inline]
    pub fn len(&self) -> usize {
        self.high.iter().fold(self.low.count_ones(), |count, word| count + word.count_ones()) as usize
    }

    /// The lowest position.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    /// Whether some position is in both sets.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.low & other.low != 0
            || self.high.iter().zip(&other.high).any(|(ours, theirs)| ours & theirs != 0)
    }

    /// The positions that are in every one of the `others` too.
    #[inline]
    pub fn within_all<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Self {
        if self.high.is_empty() {
            return Self::from(others.fold(self.low, |low, other| low & other.low));
        }
        others.fold(self.clone(), |left, other| left & other)
    }

    /// How many positions are in both sets.
    #[inline]
    pub fn shared_with(&self, other: &Self) -> usize {
        let high = self.high.iter().zip(&other.high).map(|(ours, theirs)| (ours & theirs).count_ones());
        ((self.low & other.low).count_ones() + high.sum::<u32>()) as usize
    }

    /// Whether it is a subset of the other.
    #[inline]
    pub fn is_within(&self, other: &Self) -> bool {
        self.low & !other.low == 0
            && self.high.iter().enumerate().all(|(at, word)| word & !other.high_word(at) == 0)
    }

    /// The positions in rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        let (mut word, mut base, mut rest) = (self.low, 0, self.high.iter());
        std::iter::from_fn(move || {
            while word == 0 {
                word = *rest.next()?;
                base += WORD;
            }
            let cell = base + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(cell)
        })
    }

    /// The positions in rising order, as a list.
    pub fn to_vec(&self) -> Vec<usize> {
        self.iter().collect()
    }

    /// The 64 positions from `64 * at` on, as bits.
    #[inline(always)]
    pub(crate) fn half_word(&self, at: usize) -> u64 {
        let word = if at < 2 { self.low } else { self.high_word(at / 2 - 1) };
        (word >> (at % 2 * 64)) as u64
    }

    #[inline]
    fn high_word(&self, at: usize) -> u128 {
        self.high.get(at).copied().unwrap_or(0)
    }

    #[inline(never)]
    fn grow(&mut self, words: usize) {
        if self.high.len() < words {
            self.high = (0..words).map(|at| self.high_word(at)).collect();
        }
    }

    #[inline(never)]
    fn merge_high(&mut self, other: &Self, merge: impl Fn(u128, u128) -> u128) {
        for (at, word) in self.high.iter_mut().enumerate() {
            *word = merge(*word, other.high_word(at));
        }
    }
}

impl Clone for CellSet {
    #[inline]
    fn clone(&self) -> Self {
        Self { low: self.low, high: if self.high.is_empty() { Box::default() } else { self.high.clone() } }
    }
}

/// Bit n of the word is position n.
impl From<u128> for CellSet {
    #[inline]
    fn from(low: u128) -> Self {
        Self { low, high: Box::default() }
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.is_within(other) && other.is_within(self)
    }
}

impl Eq for CellSet {}

/// As binary numbers.
impl Ord for CellSet {
    fn cmp(&self, other: &Self) -> Ordering {
        let words = (0..self.high.len().max(other.high.len())).rev();
        let high = words.clone().map(|at| self.high_word(at)).cmp(words.map(|at| other.high_word(at)));
        high.then(self.low.cmp(&other.low))
    }
}

impl PartialOrd for CellSet {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromIterator<usize> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::new();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

/// Defines `a op= &b`, `a op &b` and `&a op &b` from the operation on words.
macro_rules! set_operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, grows: $grows:literal, $merge:expr) => {
        impl ops::$Assign<&CellSet> for CellSet {
            #[inline]
            fn $assign(&mut self, other: &CellSet) {
                const MERGE: fn(u128, u128) -> u128 = $merge;
                self.low = MERGE(self.low, other.low);
                if $grows && !other.high.is_empty() {
                    self.grow(other.high.len());
                }
                if !self.high.is_empty() {
                    self.merge_high(other, $merge);
                }
            }
        }

        impl ops::$Op<&CellSet> for CellSet {
            type Output = CellSet;

            #[inline]
            fn $op(mut self, other: &CellSet) -> CellSet {
                ops::$Assign::$assign(&mut self, other);
                self
            }
        }

        impl ops::$Op<&CellSet> for &CellSet {
            type Output = CellSet;

            #[inline]
            fn $op(self, other: &CellSet) -> CellSet {
                ops::$Op::$op(self.clone(), other)
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, grows: false, |ours, theirs| ours & theirs);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, grows: true, |ours, theirs| ours | theirs);
set_operator!(Sub::sub, SubAssign::sub_assign, grows: false, |ours, theirs| ours & !theirs);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_of_different_lengths_combine() {
        let short: CellSet = [3, 127, 130].into_iter().collect();
        let long: CellSet = [3, 128, 130, 700].into_iter().collect();
        assert_eq!((&short & &long).to_vec(), [3, 130]);
        assert_eq!((&short | &long).to_vec(), [3, 127, 128, 130, 700]);
        assert_eq!((&long - &short).to_vec(), [128, 700]);
        assert_eq!(&short & &long, &long & &short);
        assert!(short.meets(&long) && !long.is_within(&short) && (&long & &short).is_within(&short));
        assert!(!short.contains(700) && long.len() == 4);
    }
}
