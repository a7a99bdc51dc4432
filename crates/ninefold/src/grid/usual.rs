//! The standard boards: plain squares with their default boxes, and the samurai.

/// The sizes that a grid in plain text may have. Any other width is more often a damaged file than a real puzzle.
pub(crate) const SIZES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];
pub(crate) const SAMURAI_SIDE: usize = 21;
pub(crate) const SAMURAI_CELLS: usize = 369;
/// Row and column, from 0: top left, top right, centre, bottom left, bottom right.
pub(crate) const SAMURAI_ORIGINS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The height and width of a box where nothing says otherwise: as square as can be, and never tall.
pub(crate) fn usual_box(size: usize) -> (usize, usize) {
    let height = (1..=size.isqrt()).rev().find(|height| size.is_multiple_of(*height)).unwrap_or(1);
    (height, size / height)
}

/// Whether a position of the 21×21 square is a cell of a samurai.
pub(crate) fn is_samurai_cell(position: usize) -> bool {
    let (row, col) = (position / SAMURAI_SIDE, position % SAMURAI_SIDE);
    SAMURAI_ORIGINS
        .iter()
        .any(|&(top, left)| (top..top + 9).contains(&row) && (left..left + 9).contains(&col))
}
