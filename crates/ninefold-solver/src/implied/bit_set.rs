//! The set operations that the derivations need.

use crate::cell_set::CellSet;

/// A set of cells or of houses. The search uses sets of a fixed width, since it derives thousands of sums in the
/// middle of a solve. The logic uses [`CellSet`], which fits any board.
pub trait BitSet: Clone + Ord {
    /// The set with no member.
    fn empty() -> Self;
    /// Adds a member.
    fn include(&mut self, member: usize);
    /// In rising order.
    fn members(&self) -> impl Iterator<Item = usize>;
    /// The number of members.
    fn size(&self) -> usize;
    /// The number of members that both have.
    fn common(&self, other: &Self) -> usize;
    /// Whether they have a member in common.
    fn intersects(&self, other: &Self) -> bool;
    /// The union.
    fn with(&self, other: &Self) -> Self;
    /// The difference.
    fn without(&self, other: &Self) -> Self;
}

impl BitSet for CellSet {
    #[inline]
    fn empty() -> Self {
        Self::new()
    }

    #[inline]
    fn include(&mut self, member: usize) {
        self.insert(member);
    }

    #[inline]
    fn members(&self) -> impl Iterator<Item = usize> {
        self.iter()
    }

    #[inline]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline]
    fn common(&self, other: &Self) -> usize {
        self.shared_with(other)
    }

    #[inline]
    fn intersects(&self, other: &Self) -> bool {
        self.meets(other)
    }

    #[inline]
    fn with(&self, other: &Self) -> Self {
        self | other
    }

    #[inline]
    fn without(&self, other: &Self) -> Self {
        self - other
    }
}
