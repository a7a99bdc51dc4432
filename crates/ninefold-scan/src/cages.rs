//! Reads killer cages: dashed outlines just inside the cells, with a sum in the first cell's corner.

use crate::{
    Cage,
    glyphs::{Glyph, glyphs},
    network::Network,
    raster::quantile,
    rectified::RectifiedGrid,
    square::{CELL, Edge, Side},
};

/// How far inside a cell an outline may run.
const INSETS: std::ops::Range<usize> = 2..11;
/// The corner that holds the sum.
const SUM_REACH: (usize, usize) = (32, 24);

/// The cages, and the grid without them. `None` unless there are some, and all are closed and have a clear sum.
pub(crate) fn cages(grid: &RectifiedGrid, network: &Network) -> Option<(Vec<Cage>, RectifiedGrid)> {
    let insets: Vec<_> = grid.cells().map(|cell| Side::ALL.map(|side| dashes(grid, cell, side))).collect();
    let is_dashed = |cell: usize, side: Side| insets[cell][side as usize].is_some();
    let is_open =
        |edge: &Edge| !is_dashed(edge.cell, edge.side) && !is_dashed(edge.next, edge.side.opposite());
    let inset = quantile(insets.iter().flatten().flatten().map(|&inset| inset as f32), 0.5) as usize;
    let (mut cages, mut cleared) = (Vec::new(), grid.clone());
    for cells in grid.pieces(grid.edges().filter(is_open)) {
        let sides = cells.iter().flat_map(|&cell| Side::ALL.map(|side| (cell, side)));
        let (inner, outer): (Vec<_>, Vec<_>) = sides
            .partition(|&(cell, side)| grid.beyond(cell, side).is_some_and(|next| cells.contains(&next)));
        let dashed =
            |sides: &[(usize, Side)]| sides.iter().filter(|&&(cell, side)| is_dashed(cell, side)).count();
        match (dashed(&inner), dashed(&outer)) {
            (0, 0) => continue,
            (0, count) if 4 * count >= 3 * outer.len() && cells.len() <= grid.size => {}
            _ => return None,
        }
        let digits = glyphs(grid, cells[0], SUM_REACH, network);
        cages.push(Cage { sum: sum_of(&digits)?, cells: cells.clone() });
        for Glyph { bounds, .. } in digits {
            let corner = (0..bounds.x.end as usize + 3)
                .flat_map(|x| (0..bounds.y.end as usize + 3).map(move |y| (x, y)));
            cleared.erase(cells[0], corner);
        }
        // Where an outline turns inwards, it clips a cell whose own sides are open.
        let ends = (0..inset + 3).chain(CELL - inset - 3..CELL);
        let stretches = outer.iter().map(|&side| (side, (0..CELL).collect::<Vec<_>>()));
        for ((cell, side), stretch) in
            stretches.chain(inner.iter().map(|&side| (side, ends.clone().collect())))
        {
            let depths = inset.saturating_sub(2)..inset + 3;
            cleared.erase(
                cell,
                depths.flat_map(|depth| stretch.iter().map(move |&along| side.pixel(along, depth))),
            );
        }
    }
    cleared.measure_tones();
    (!cages.is_empty()).then_some((cages, cleared))
}

fn sum_of(digits: &[Glyph]) -> Option<u8> {
    let is_clear = (1..=2).contains(&digits.len()) && digits.iter().all(|glyph| glyph.chance > 0.5);
    is_clear.then(|| digits.iter().fold(0, |sum, glyph| sum * 10 + glyph.digit))
}

/// How far inside this side of the cell a dashed line runs, if one does.
fn dashes(grid: &RectifiedGrid, cell: usize, side: Side) -> Option<usize> {
    let start = if matches!(side, Side::Top | Side::Left) { 26 } else { 12 };
    let swing = |depth: usize| {
        let pixels = (start..CELL - 5).map(|along| side.pixel(along, depth));
        let greys: Vec<_> = pixels.map(|(x, y)| grid.grey(cell, x, y)).collect();
        let [dark, light] = [0.15, 0.85].map(|share| quantile(greys.iter().copied(), share));
        let is_dark: Vec<_> = greys.iter().map(|&grey| grey < (dark + light) / 2.0).collect();
        let runs: Vec<_> = is_dark.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        let is_dashed = runs.len() >= 6 && runs.iter().all(|&run| run <= 12) && light - dark > 35.0;
        is_dashed.then_some((light - dark, depth))
    };
    INSETS.filter_map(swing).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}
