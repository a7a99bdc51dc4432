//! What the generator needs to know of a kind: where it can lie, and how it is read off a solution.

use super::{Geometry, Rule, Side};
use crate::{
    grid::{Cell, DigitRange},
    model::{Builder, Model},
    random::Random,
};

type ReadOff = fn(Site) -> Option<Rule>;

/// The counts and sizes in the rows were set by hand. More and longer clues leave fewer givens, but crowd the
/// picture and are harder to fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub footprint: Footprint,
    /// How many the generator starts with on a 9×9.
    pub usual_count: usize,
    /// The least and the most cells of each on a 9×9, where the footprint leaves that open. A 9 stands for as
    /// many as there are digits.
    pub usual_cells: (usize, usize),
    /// The least and the most cells that make sense with so many digits.
    pub possible_cells: fn(usize) -> (usize, usize),
    /// Whether the clue shows nothing but its shape, so that it can be laid before there is a solution.
    pub is_shape_alone: bool,
    /// Whether it marks where a division runs. A few such marks tell nothing, so a draft starts with all that are true.
    pub outlines: bool,
    /// Whether an outside clue says the same from both ends of its line, so that one end is enough.
    pub is_reversible: bool,
    /// Whether a path runs one way, from a bulb in its first cell. Several may share one.
    pub has_bulb: bool,
    /// How long its puzzles tend to take at a band, in per cent of the usual. The times of the levels follow it.
    pub pace: usize,
    /// The renamings of the digits that keep every such clue true.
    pub blind_to: &'static [Relabelling],
    /// The rule on a site, if the solution allows one there. A shape alone comes back whether it is true or
    /// not.
    pub read_off: Option<ReadOff>,
}

impl Recipe {
    pub(super) const fn new(footprint: Footprint, usual_count: usize, read_off: ReadOff) -> Self {
        Self {
            footprint,
            usual_count,
            usual_cells: (1, 1),
            possible_cells: |digits| (1, digits),
            is_shape_alone: matches!(footprint, Footprint::Path | Footprint::Twins | Footprint::Vee),
            outlines: false,
            is_reversible: false,
            has_bulb: false,
            pace: 100,
            blind_to: &[],
            read_off: Some(read_off),
        }
    }

    /// For a clue that is nothing but its cells, and that only the file's reader can build.
    pub const fn stated(footprint: Footprint, usual_count: usize) -> Self {
        Self { is_shape_alone: true, read_off: None, ..Self::new(footprint, usual_count, |_| None) }
    }
}

impl Geometry<'_> {
    /// The constraints that one more clue would add. It names no hidden variable of the other rules.
    pub fn model_of(&self, clue: &Rule) -> Model {
        let mut model = Builder::new(self.board.clone());
        clue.family().lower(self, &mut model);
        model.finish()
    }
}

/// A renaming of the digits. If no clue notices one, only a given can make the solution unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relabelling {
    /// High for low throughout.
    Reversal,
    /// The smallest digit for the largest.
    Ends,
    /// One even digit for another. Clues that miss this need a given for nearly every digit.
    TwoEvens,
}

impl Relabelling {
    pub const ALL: [Self; 3] = [Self::Reversal, Self::Ends, Self::TwoEvens];
}

/// The cells that the generator lays a clue on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footprint {
    /// A jigsaw piece.
    Piece,
    /// A polyomino: cells joined by their sides.
    Blob,
    /// A blob, and then a shifted copy of it.
    Twins,
    Path,
    Single,
    Edge,
    Block,
    /// A cell, and two of its neighbours at a right angle.
    Vee,
    /// A row or column from outside.
    Ray,
    /// The first three cells of a ray.
    Stub,
    Diagonal,
}

impl Footprint {
    pub fn is_outside(self) -> bool {
        matches!(self, Self::Ray | Self::Stub | Self::Diagonal)
    }
}

/// Some cells of a solution, for a clue to be read off.
pub(crate) struct Site<'a> {
    pub cells: Vec<Cell>,
    /// The solution's digit in each cell.
    pub digits: Vec<u64>,
    pub range: DigitRange,
    /// The side from which a clue outside the board would look along the cells.
    pub side: Option<Side>,
    /// The number that the request fixes, or else the kind's default.
    pub value: Option<u64>,
    pub random: &'a mut Random,
}

impl Site<'_> {
    pub(super) fn sum(&self) -> u64 {
        self.digits.iter().sum()
    }

    pub(super) fn distinct_count(&self) -> u64 {
        self.digits.iter().fold(0u128, |seen, digit| seen | 1 << digit).count_ones().into()
    }

    /// The two blobs of [`Footprint::Twins`].
    pub(super) fn halves(&self) -> Vec<Vec<Cell>> {
        self.cells.chunks(self.cells.len() / 2).map(<[Cell]>::to_vec).collect()
    }
}
