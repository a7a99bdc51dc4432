//! What a picture says.

/// A puzzle and its player's work. Cells are numbered from 0, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// 4, 6 or 9.
    pub size: usize,
    /// The boxes, or a jigsaw's pieces.
    pub boxes: Boxes,
    /// Killer cages.
    pub cages: Vec<Cage>,
    /// What each cell holds.
    pub cells: Vec<Content>,
    /// The cells that a person should check, in order.
    pub unsure: Vec<usize>,
    /// Markings that may be rules and were not read, in words.
    pub unread: Vec<String>,
    /// How many more grids of about this size the picture shows.
    pub other_grids: usize,
    /// The grid, straightened and upright: a square of RGBA pixels, row by row.
    pub picture: Vec<[u8; 4]>,
}

/// The houses besides rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Boxes {
    /// The usual boxes.
    Rectangles {
        /// In cells.
        height: usize,
        /// In cells.
        width: usize,
    },
    /// The cells of each piece.
    Irregular(Vec<Vec<usize>>),
}

/// A killer cage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cage {
    /// In order.
    pub cells: Vec<usize>,
    /// What their digits add up to.
    pub sum: u8,
}

/// What a cell holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing.
    Empty,
    /// A digit of the puzzle.
    Given(u8),
    /// A digit of the player's, right or wrong.
    Entry(u8),
    /// Pencil marks, in order.
    Notes(Vec<u8>),
}

/// Such as `r4c7`, in a grid of `size` × `size`.
pub fn cell_name(cell: usize, size: usize) -> String {
    format!("r{}c{}", cell / size + 1, cell % size + 1)
}

impl Boxes {
    pub(crate) fn cells(&self) -> Vec<Vec<usize>> {
        match *self {
            Self::Irregular(ref pieces) => pieces.clone(),
            Self::Rectangles { height, width } => {
                let size = height * width;
                let cell = |number: usize, index: usize| {
                    (number / height * height + index / width) * size
                        + number % height * width
                        + index % width
                };
                (0..size).map(|number| (0..size).map(|index| cell(number, index)).collect()).collect()
            }
        }
    }
}
