//! Detects shading, broad lines and outside clues, which may be rules that the scanner cannot read.

use crate::{
    raster::{luma, quantile},
    rectified::RectifiedGrid,
    square::{CELL, Edge, Side},
};

/// The cells that are darker than a neighbour in their box by a sharp step, which a shadow does not make. Shading of
/// whole boxes is only decoration.
pub(crate) fn shaded(grid: &RectifiedGrid, boxes: &[Vec<usize>]) -> Vec<usize> {
    let paper = |cell: usize, side: Side, along: usize| {
        let greys = (6..14).map(|depth| side.pixel(along, depth));
        quantile(greys.map(|(x, y)| grid.grey(cell, x, y)), 0.7) + 20.0
    };
    let least = if grid.is_clean() { 0.035 } else { 0.13 };
    let darker = |Edge { cell, next, side }: Edge| {
        let step = |along| (paper(cell, side, along) / paper(next, side.opposite(), along)).ln();
        let overall = ((grid.tones[cell].paper + 20.0) / (grid.tones[next].paper + 20.0)).ln();
        let steps = [12, 22, 42, 52].map(step).into_iter().chain([overall]);
        let [lowest, highest] = [0.0, 1.0].map(|end| quantile(steps.clone(), end));
        (lowest > least).then_some(next).or((highest < -least).then_some(cell))
    };
    let shares_box =
        |edge: &Edge| boxes.iter().any(|cells| cells.contains(&edge.cell) && cells.contains(&edge.next));
    let steps: Vec<_> = grid.edges().filter_map(|edge| Some((darker(edge)?, shares_box(&edge)))).collect();
    // A crease that runs along a line darkens a cell on that side alone.
    let least_sides = if grid.is_clean() { 1 } else { 2 };
    let is_shaded = |&cell: &usize| {
        steps.contains(&(cell, true)) && steps.iter().filter(|step| step.0 == cell).count() >= least_sides
    };
    grid.cells().filter(is_shaded).collect()
}

/// The cells that a broad line such as a thermometer's enters, each with how much darker than the paper it is. The
/// network may take its end or its bend for a digit, since it cannot see that the stroke goes on in the next cell.
pub(crate) fn broad_lines(grid: &RectifiedGrid) -> Vec<(usize, f32)> {
    let darkness = |cell: usize, side: Side| {
        let at_depth = |depth: usize| {
            let [before, first, middle, last, after] = [13, 27, 32, 36, 50].map(|along| {
                let (x, y) = side.pixel(along, depth);
                grid.grey(cell, x, y)
            });
            before.min(after) - first.max(middle).max(last)
        };
        // Not the least, since a cage's outline may cross it.
        quantile((4..13).map(at_depth), 0.25)
    };
    let crossing = |Edge { cell, next, side }: Edge| {
        let (near, far) = (darkness(cell, side), darkness(next, side.opposite()));
        // A cage's sum beside the line makes it seem fainter on that side.
        let darkness = near.max(far);
        (near.min(far) > 0.08 * (grid.tones[cell].paper + 20.0))
            .then_some([(cell, darkness), (next, darkness)])
    };
    grid.edges().filter_map(crossing).flatten().collect()
}

/// How many ends of rows and columns have a mark centred beside them. A caption runs across several cells, and does
/// not count.
pub(crate) fn outside_clues(grid: &RectifiedGrid) -> usize {
    let has_clue = |&(cell, side): &(usize, Side)| {
        let greys = |along: usize| {
            (10..CELL - 10).step_by(2).map(move |depth| {
                let (x, y) = side.pixel_beyond(along, depth);
                f32::from(luma(grid.colour(cell, x, y)))
            })
        };
        let paper = quantile((0..CELL).step_by(2).flat_map(greys), 0.5);
        let has_ink = |along: &usize| greys(*along).any(|grey| (paper - grey).abs() > 0.35 * (paper + 20.0));
        let inked: Vec<_> = (0..CELL).filter(has_ink).collect();
        matches!(inked[..], [first, _, .., last] if (5..36).contains(&first) && (28..CELL - 5).contains(&last))
    };
    let sides = grid.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
    sides.filter(|&(cell, side)| grid.beyond(cell, side).is_none()).filter(has_clue).count()
}
