//! Lists that give a long run by its ends.

use crate::{grid::Cell, words::series};

/// The fewest digits or cells in a row that are given by their ends.
pub(super) const SHORTEST_RANGE: usize = 4;

/// "r1c1 and r2c2", or "r1c1 to r1c4 and r2c2" for cells that follow one another along a row or down a column.
pub(super) fn cell_series(mut cells: &[Cell], conjunction: &str) -> String {
    let mut parts = Vec::new();
    while let Some(&first) = cells.first() {
        let run = |(down, right): (i32, i32)| {
            (0..).zip(cells).take_while(|&(at, &cell)| first.step_to(cell) == (at * down, at * right)).count()
        };
        let length = Some(run((0, 1)).max(run((1, 0)))).filter(|&length| length >= SHORTEST_RANGE);
        parts.push(
            length.map_or_else(|| first.to_string(), |length| format!("{first} to {}", cells[length - 1])),
        );
        cells = &cells[length.unwrap_or(1)..];
    }
    series(parts, conjunction)
}
