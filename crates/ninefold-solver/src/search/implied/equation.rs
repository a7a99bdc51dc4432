//! Linear equations with coefficients of 1 and -1, on bit sets of a fixed width so that combining two allocates nothing.

use std::{
    array::from_fn,
    hint::select_unpredictable,
    ops::{BitAnd, BitOr, Sub},
};

use crate::{cell_set::CellSet, implied::BitSet, model::Position, propagate::bits::ones};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn of(cells: impl IntoIterator<Item = Position>) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.0[usize::from(cell / 64)] |= 1 << (cell % 64));
        set
    }

    #[inline(always)]
    pub fn of_set(set: &CellSet) -> Self {
        Self(from_fn(|at| set.half_word(at)))
    }

    #[inline(always)]
    pub fn len(self) -> i32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones() as i32;
        }
        count
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn has(self, cell: Position) -> bool {
        self.0.get(usize::from(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn first(self) -> Option<Position> {
        let mut first = 0;
        for word in (0..WORDS).rev() {
            let here = word as u32 * 64 + self.0[word].trailing_zeros();
            first = select_unpredictable(self.0[word] != 0, here, first);
        }
        (!self.is_empty()).then_some(first as Position)
    }

    #[inline(always)]
    pub fn only(cell: Position) -> Self {
        let mut set = Self::NONE;
        for word in 0..WORDS {
            set.0[word] = u64::from(usize::from(cell / 64) == word) << (cell % 64);
        }
        set
    }

    pub fn iter(self) -> impl Iterator<Item = Position> + Clone {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| (word * 64 + bit) as Position))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const WORDS: usize> BitSet for Cells<WORDS> {
    #[inline(always)]
    fn empty() -> Self {
        Self::NONE
    }

    #[inline(always)]
    fn include(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    fn members(&self) -> impl Iterator<Item = usize> {
        self.iter().map(usize::from)
    }

    #[inline(always)]
    fn size(&self) -> usize {
        self.len() as usize
    }

    #[inline(always)]
    fn common(&self, other: &Self) -> usize {
        (*self & *other).size()
    }

    #[inline(always)]
    fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline(always)]
    fn with(&self, other: &Self) -> Self {
        *self | *other
    }

    #[inline(always)]
    fn without(&self, other: &Self) -> Self {
        *self - *other
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> Sub for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// sum(`plus`) − sum(`minus`) = `total` + `houses` × the sum of a full house.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation<const WORDS: usize> {
    pub plus: Cells<WORDS>,
    pub minus: Cells<WORDS>,
    pub total: i32,
    pub houses: i32,
}

impl<const WORDS: usize> Equation<WORDS> {
    pub fn house(cells: Cells<WORDS>) -> Self {
        Self { plus: cells, minus: Cells::NONE, total: 0, houses: 1 }
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells<WORDS> {
        self.plus | self.minus
    }

    #[inline(always)]
    pub fn negated(&self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total, houses: -self.houses }
    }

    /// The canonical sign: an equation and its negation give the same result.
    #[inline(always)]
    pub fn normal(&self) -> Self {
        if self.plus < self.minus { self.negated() } else { *self }
    }

    /// The sum of the two, unless a cell would count twice.
    #[inline(always)]
    pub fn and(&self, other: &Self) -> Option<Self> {
        let (plus, minus) = (self.plus | other.plus, self.minus | other.minus);
        let (total, houses) = (self.total + other.total, self.houses + other.houses);
        let doubled = (self.plus & other.plus) | (self.minus & other.minus);
        doubled.is_empty().then_some(Self { plus: plus - minus, minus: minus - plus, total, houses })
    }

    /// Adds or subtracts each of the `others` that makes the equation shorter. Returns whether any did.
    #[inline(always)]
    pub fn shorten(&mut self, others: &[Self]) -> bool {
        let mut is_shorter = false;
        for other in others {
            if 2 * (self.cells() & other.cells()).len() > other.cells().len()
                && let Some(shorter) = self.and(&other.negated()).or_else(|| self.and(other))
            {
                (*self, is_shorter) = (shorter, true);
            }
        }
        is_shorter
    }
}
