//! Innies and outies: when sums are taken from a region of known total, its cells that they miss (innies), less their
//! cells outside it (outies), have a known total too.

use super::bit_set::BitSet;

/// A sum that can be taken from a region.
pub struct Piece<S, T> {
    /// The cells that it adds up, once each.
    pub cells: S,
    /// What they add up to.
    pub total: i64,
    /// Whether other cells count towards that total, as an arrow's circle does. The caller accounts for those.
    pub is_balance: bool,
    /// What the caller knows it by.
    pub source: T,
}

/// Which pieces [`Cover::each`] has just taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Those wholly inside, which leaves innies alone.
    Inside,
    /// Also those mostly inside, which leaves the fewest cells.
    MostlyInside,
    /// Also all that touch the region, which leaves mainly outies.
    Touching,
    /// In place of that last stage, the balances that are mostly inside. No other stage takes any.
    Balances,
}

/// A region, and pieces taken from it greedily in their order. The innies less the outies add up to the region's total
/// less those of the pieces.
pub struct Cover<'a, S, T> {
    /// The cells of the region that no piece has.
    pub innies: S,
    /// The cells that the pieces have once more than the region does.
    pub outies: S,
    /// In the order in which they were taken.
    pub taken: Vec<&'a Piece<S, T>>,
    pieces: &'a [Piece<S, T>],
    may_overlap: bool,
    /// The cells that no further piece may have.
    barred: S,
    /// The pieces that meet the region and are not yet taken.
    touching: Vec<&'a Piece<S, T>>,
}

impl<'a, S: BitSet, T> Cover<'a, S, T> {
    /// With `may_overlap`, two pieces may share a cell of the region, which then counts as an outie. That finds more
    /// sums, but ones that are hard to put into words.
    pub fn new(pieces: &'a [Piece<S, T>], may_overlap: bool) -> Self {
        let (innies, outies, barred) = (S::empty(), S::empty(), S::empty());
        Self { innies, outies, taken: Vec::new(), pieces, may_overlap, barred, touching: Vec::new() }
    }

    /// The totals of the pieces taken, added up.
    #[inline(always)]
    pub fn taken_total(&self) -> i64 {
        self.taken.iter().map(|piece| piece.total).sum()
    }

    /// Visits the region's cover at [`Stage::Inside`], and at each later stage that takes a piece.
    #[inline(always)]
    pub fn each(&mut self, region: &S, mut visit: impl FnMut(&Self, Stage)) {
        self.start(region);
        self.take(Some(false), |inside, size| inside == size);
        visit(self, Stage::Inside);
        if self.take(Some(false), is_most) {
            visit(self, Stage::MostlyInside);
        }
        let (sets, count) = ([&self.innies, &self.outies, &self.barred].map(S::clone), self.taken.len());
        if self.take(Some(false), |_, _| true) {
            visit(self, Stage::Touching);
        }
        [self.innies, self.outies, self.barred] = sets;
        self.taken.truncate(count);
        if self.take(Some(true), is_most) {
            visit(self, Stage::Balances);
        }
    }

    /// Covers the region with the pieces of both kinds that are mostly inside it.
    pub fn mostly_inside(&mut self, region: &S) {
        self.start(region);
        self.take(None, is_most);
    }

    #[inline(always)]
    fn start(&mut self, region: &S) {
        (self.innies, self.outies, self.barred) = (region.clone(), S::empty(), S::empty());
        self.taken.clear();
        self.touching.clear();
        self.touching.extend(self.pieces.iter().filter(|piece| piece.cells.intersects(region)));
    }

    /// Takes the pieces that are `wanted`, given how many of their cells are innies and how many they have. `balances`
    /// confines it to one kind. Returns whether there were any.
    #[inline(always)]
    fn take(&mut self, balances: Option<bool>, wanted: impl Fn(usize, usize) -> bool) -> bool {
        let (before, mut left) = (self.taken.len(), 0);
        for at in 0..self.touching.len() {
            let piece = self.touching[at];
            if balances.is_none_or(|balances| piece.is_balance == balances)
                && !piece.cells.intersects(&self.barred)
                && wanted(piece.cells.common(&self.innies), piece.cells.size())
            {
                let beyond = piece.cells.without(&self.innies);
                self.barred = self.barred.with(if self.may_overlap { &beyond } else { &piece.cells });
                self.outies = self.outies.with(&beyond);
                self.innies = self.innies.without(&piece.cells);
                self.taken.push(piece);
            } else {
                self.touching[left] = piece;
                left += 1;
            }
        }
        self.touching.truncate(left);
        self.taken.len() > before
    }
}

#[inline(always)]
fn is_most(inside: usize, size: usize) -> bool {
    2 * inside > size
}
