//! Reads small digits, such as pencil marks and a cage's sum: each connected component of ink is cut out, enlarged
//! and classified.

use std::ops::Range;

use crate::{
    Point,
    network::{Network, ZERO},
    raster::{Grey, for_each_component, quantile},
    rectified::{PATCH, RectifiedGrid},
    square::CELL,
};

/// Pieces are traced at this many times the rectified grid's resolution, so that thin strokes hold together.
const ZOOM: usize = 3;
/// On the rectified grid, anything lower is a dash or a speck.
const LEAST_HEIGHT: f32 = 7.0;
/// The height to which a glyph is scaled in its patch.
const PATCH_HEIGHT: f32 = 18.0;

/// A rectangle within a cell.
#[derive(Clone)]
pub(crate) struct Bounds {
    pub x: Range<f32>,
    pub y: Range<f32>,
}

impl Bounds {
    fn size(&self) -> Point {
        Point { x: self.x.end - self.x.start, y: self.y.end - self.y.start }
    }
}

pub(crate) struct Glyph {
    pub digit: u8,
    pub chance: f32,
    pub bounds: Bounds,
}

/// The small digits that lie within this many pixels of a cell's top left corner, from left to right.
pub(crate) fn glyphs(
    grid: &RectifiedGrid,
    cell: usize,
    reach: (usize, usize),
    network: &Network,
) -> Vec<Glyph> {
    let ink = ink_between_lines(grid, cell);
    let (width, height) = (reach.0 * ZOOM, reach.1 * ZOOM);
    let place = |index: usize| {
        Point { x: (index % width) as f32 + 0.5, y: (index / width) as f32 + 0.5 } * (1.0 / ZOOM as f32)
    };
    let levels: Vec<_> = (0..width * height).map(|index| ink.sample(place(index))[0]).collect();
    let full = quantile(levels.iter().copied(), 0.997).max(40.0);
    let mut pieces = Vec::new();
    for_each_component(levels.iter().map(|&level| level > 0.4 * full).collect(), width, |piece| {
        let span = |of: fn(Point) -> f32| {
            let [first, last] =
                [0.0, 1.0].map(|end| quantile(piece.iter().map(|&index| of(place(index))), end));
            first..last
        };
        pieces.push(Bounds { x: span(|point| point.x), y: span(|point| point.y) });
    });
    let tallest = pieces.iter().map(|piece| piece.size().y).fold(0.0, f32::max);
    pieces.retain(|piece| piece.size().y >= LEAST_HEIGHT.max(0.7 * tallest));
    pieces.sort_by(|a, b| a.x.start.total_cmp(&b.x.start));
    pieces.into_iter().flat_map(separated).map(|bounds| read(&ink, full, bounds, network)).collect()
}

/// A cell's ink, less whatever runs right across it.
fn ink_between_lines(grid: &RectifiedGrid, cell: usize) -> Grey {
    let (sign, ruling) = (1f32.copysign(grid.tones[cell].contrast), grid.ruling(cell));
    let ink = |(x, y): (usize, usize)| [(sign * (ruling.grey(x, y) - grid.grey(cell, x, y))) as u8];
    Grey {
        width: CELL,
        height: CELL,
        pixels: (0..CELL * CELL).map(|index| ink((index % CELL, index / CELL))).collect(),
    }
}

/// Digits that touch are cut apart by their usual width.
fn separated(bounds: Bounds) -> impl Iterator<Item = Bounds> {
    let size = bounds.size();
    let count = (size.x / size.y / 0.72).round().max(1.0);
    let cut = move |index: usize| bounds.x.start + size.x * index as f32 / count;
    (0..count as usize).map(move |index| Bounds { x: cut(index)..cut(index + 1), y: bounds.y.clone() })
}

fn read(ink: &Grey, full: f32, bounds: Bounds, network: &Network) -> Glyph {
    let size = bounds.size();
    let centre = Point { x: bounds.x.start, y: bounds.y.start } + size * 0.5;
    let from_middle = |index: usize| index as f32 + 0.5 - PATCH as f32 / 2.0;
    let pixel = |index: usize| {
        let step =
            Point { x: from_middle(index % PATCH), y: from_middle(index / PATCH) } * (size.y / PATCH_HEIGHT);
        let is_inside = step.x.abs() < size.x / 2.0 + 0.7 && step.y.abs() < size.y / 2.0 + 0.7;
        if is_inside { (ink.sample(centre + step)[0] / full * 255.0) as u8 } else { 0 }
    };
    let prediction = network.predict(&(0..PATCH * PATCH).map(pixel).collect::<Vec<_>>());
    let digits = (1..=9).map(|digit| (digit as u8, prediction.digit(digit)));
    let (digit, chance) =
        digits.fold((0, prediction.chances[ZERO]), |best, other| if other.1 > best.1 { other } else { best });
    Glyph { digit, chance, bounds }
}
