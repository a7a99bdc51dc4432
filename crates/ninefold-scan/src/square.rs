//! The symmetries and the sides of a square.

/// The side of a cell on the rectified grid, in pixels.
pub(crate) const CELL: usize = 64;

/// One of the eight ways to turn and mirror a square.
#[derive(Clone, Copy)]
pub(crate) struct Turn(u8);

impl Turn {
    /// The first leaves it as it is.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub fn is_mirrored(self) -> bool {
        self.0.count_ones() % 2 == 1
    }

    /// A square of `side` × `side` items, turned.
    pub fn apply<T: Copy>(self, items: &[T], side: usize) -> Vec<T> {
        let flipped = |bit: u8, index: usize| if self.0 & bit == 0 { index } else { side - 1 - index };
        let source = |index: usize| {
            let (x, y) = (flipped(1, index % side), flipped(2, index / side));
            items[if self.0 & 4 == 0 { y * side + x } else { x * side + y }]
        };
        (0..items.len()).map(source).collect()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The pixel of a cell that lies `depth` inside this side, and `along` from the top or the left.
    pub fn pixel(self, along: usize, depth: usize) -> (usize, usize) {
        match self {
            Self::Top => (along, depth),
            Self::Right => (CELL - 1 - depth, along),
            Self::Bottom => (along, CELL - 1 - depth),
            Self::Left => (depth, along),
        }
    }

    /// The same outside the cell.
    pub fn pixel_beyond(self, along: usize, depth: usize) -> (isize, isize) {
        let ((x, y), (dx, dy)) = (self.opposite().pixel(along, depth), self.step());
        (x as isize + dx * CELL as isize, y as isize + dy * CELL as isize)
    }

    pub fn step(self) -> (isize, isize) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

/// The line between two cells.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub cell: usize,
    pub side: Side,
    pub next: usize,
}
