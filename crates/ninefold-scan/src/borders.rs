//! Reads the boxes from which lines are heavy.

use crate::{
    Boxes,
    raster::quantile,
    rectified::RectifiedGrid,
    square::{CELL, Edge, Side},
};

/// A heavy line has at least this many times the ink of a light one.
const HEAVIER: f32 = 1.2;

/// The boxes, and whether they account for the heavy lines.
pub(crate) fn boxes(grid: &RectifiedGrid) -> (Boxes, bool) {
    let size = grid.size;
    let mut edges: Vec<_> = grid.edges().map(|edge| (weight(grid, edge), edge)).collect();
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let shapes: &[_] = match size {
        4 => &[(2, 2)],
        6 => &[(2, 3), (3, 2)],
        _ => &[(3, 3)],
    };
    let contrast = |&(height, width): &(usize, usize)| {
        let box_of = |cell: usize| (cell / size / height, cell % size / width);
        let weights = |is_border: bool| {
            let chosen =
                edges.iter().filter(move |(_, edge)| (box_of(edge.cell) != box_of(edge.next)) == is_border);
            chosen.map(|edge| edge.0)
        };
        (quantile(weights(true), 0.1) / quantile(weights(false), 0.9), Boxes::Rectangles { height, width })
    };
    let better =
        |best: (f32, Boxes), other: (f32, Boxes)| if other.0 > HEAVIER * best.0 { other } else { best };
    let (fit, regular) = shapes[1..].iter().map(contrast).fold(contrast(&shapes[0]), better);

    // Single-linkage clustering by line weight: a jigsaw shows as a clear gap in the weights, below which the cells
    // join into pieces of the right size.
    let gaps = (1..edges.len()).filter(|&light| edges[light].0 > HEAVIER * edges[light - 1].0);
    let pieces = gaps
        .map(|light| grid.pieces(edges[..light].iter().map(|edge| edge.1)))
        .find(|pieces| pieces.iter().all(|piece| piece.len() == size));
    match pieces {
        Some(pieces) if pieces != regular.cells() => (Boxes::Irregular(pieces), true),
        Some(_) => (regular, true),
        None => {
            let [light, heavy] = [0.3, 0.85].map(|share| quantile(edges.iter().map(|edge| edge.0), share));
            // If all lines weigh about the same, the usual boxes are assumed.
            (regular, fit > 0.7 || heavy < 1.7 * light)
        }
    }
}

/// A line's weight: a low quantile of the ink in its cross-sections, so that a digit, dot or cage beside it adds
/// nothing.
fn weight(grid: &RectifiedGrid, Edge { cell, next, side }: Edge) -> f32 {
    let ink = |cell: usize, side: Side, along: usize| {
        let grey = |depth: usize| {
            let (x, y) = side.pixel(along, depth);
            grid.grey(cell, x, y)
        };
        // The paper just beside the line, since a shadow may cross the cell.
        let paper = quantile((CELL / 8..CELL / 8 + 5).map(grey), 0.7);
        (0..CELL / 8).map(|depth| (paper - grey(depth)).abs()).sum::<f32>() / (paper + 20.0)
    };
    let sections = (10..CELL - 10).map(|along| ink(cell, side, along) + ink(next, side.opposite(), along));
    quantile(sections, 0.15) + 0.1
}
