//! The cells and houses of the classic patterns: fish, clusters, rectangles and the like.

use crate::{
    grid::Digits,
    logic::{Candidate, CellSet, Topology},
};

#[derive(Clone, Debug)]
pub(crate) struct Fish {
    pub digit: u8,
    pub bases: Vec<usize>,
    pub covers: Vec<usize>,
    pub fins: CellSet,
}

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub colours: [Vec<Candidate>; 2],
    /// The either-or links that spread the colours, each with its house, or `None` within a cell.
    pub links: Vec<(Candidate, Candidate, Option<usize>)>,
}

/// What the colours show. "First" is the first colour of the first cluster.
#[derive(Clone, Debug)]
pub(crate) enum ColourFinding {
    /// Both colours exclude the eliminations.
    Trap,
    /// These two candidates of the first colour exclude each other.
    Clash(Candidate, Candidate),
    /// The first colour excludes every candidate of this cell.
    Empties(usize),
    /// The first colours of two clusters exclude each other here, so one of the second colours is true.
    Bridge(Candidate, Candidate),
    /// The first colour excludes both colours of the second cluster.
    SeesBoth,
}

/// A house, and its cells that can hold the coloured digit.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub house: usize,
    pub places: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rectangle {
    /// In order round the rectangle.
    pub corners: [usize; 4],
    pub digits: Digits,
}

/// How the corners escape holding only the two digits.
#[derive(Clone, Debug)]
pub(crate) enum Escape {
    /// Type 1: only one corner can hold anything else.
    OneCorner,
    /// Types 2 and 5: the corners have just one other candidate between them.
    OneDigit(u8),
    /// Type 3: the other candidates of two corners form a naked subset with these cells of their house.
    Subset { house: usize, cells: Vec<usize>, digits: Digits },
    /// Types 4 and 6, and the hidden rectangle: in these houses, `digit` has no place outside the corners.
    Confined { digit: u8, houses: Vec<usize> },
}

/// The cells that one house adds to the core, and their candidates.
#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub house: usize,
    pub cells: Vec<usize>,
    pub digits: Digits,
}

/// The set that loses `digit`, and so is locked, if the stem takes that digit.
#[derive(Clone, Debug)]
pub(crate) struct Petal {
    pub digit: u8,
    pub cells: CellSet,
}

/// The motions that undo themselves and that a solution can share. A mirror in a row or column never is one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    HalfTurn,
    Diagonal,
    Antidiagonal,
}

impl Motion {
    /// Where a position of a square board goes.
    pub fn image(self, topology: &Topology, cell: usize) -> usize {
        let (size, last) = (usize::from(topology.board.cols()), topology.board.positions() - 1);
        let mirrored = cell % size * size + cell / size;
        match self {
            Self::HalfTurn => last - cell,
            Self::Diagonal => mirrored,
            Self::Antidiagonal => last - mirrored,
        }
    }
}
