//! Seeds for a lattice: after adaptive thresholding, the connected components of paper that are shaped like a cell.

use crate::{
    Point,
    raster::{Grey, for_each_component},
};

/// A pixel is compared with the mean of those within this distance.
const RADIUS: usize = 4;
/// A thin line is more than this many grey levels darker than the paper beside it, which grain seldom is.
const HAIRLINE_DEPTH: u8 = 8;
/// The area of a seed in pixels. Larger cells are found in the next level of the pyramid.
const AREAS: std::ops::Range<usize> = 80..4000;

/// A guess at one cell: its centre, and the steps to the next column and the next row.
#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub centre: Point,
    pub right: Point,
    pub down: Point,
}

impl Seed {
    pub fn scaled(self, factor: f32) -> Self {
        Self { centre: self.centre * factor, right: self.right * factor, down: self.down * factor }
    }

    /// In reading order.
    pub fn corners(self) -> [Point; 4] {
        [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)]
            .map(|(x, y)| self.centre + self.right * x + self.down * y)
    }

    pub fn pitch(self) -> f32 {
        self.right.perp_dot(self.down).abs().sqrt()
    }
}

pub(super) fn seeds(grey: &Grey) -> Vec<Seed> {
    let paper = darkness(grey)
        .enumerate()
        .map(|(index, darkness)| darkness < 2.0 && !is_hairline(grey, index))
        .collect();
    let centre =
        |&index: &usize| Point { x: (index % grey.width) as f32 + 0.5, y: (index / grey.width) as f32 + 0.5 };
    let mut seeds = Vec::new();
    for_each_component(paper, grey.width, |piece| {
        if AREAS.contains(&piece.len()) {
            seeds.extend(parallelogram(&piece.iter().map(centre).collect::<Vec<_>>()));
        }
    });
    seeds
}

/// Whether a pixel is darker than even paper on both sides of it. Where a thin line meets a heavy one it is lighter
/// than the local mean, and the cells would run together through the gap. In a 4×4 or a 6×6 they all would.
fn is_hairline(grey: &Grey, index: usize) -> bool {
    let least = grey.pixels[index][0].saturating_add(HAIRLINE_DEPTH);
    let paper = |other: usize| grey.pixels.get(other).map(|pixel| pixel[0]).filter(|&paper| paper > least);
    let sides = |step: usize| Some((paper(index + step)?, paper(index.wrapping_sub(step))?));
    [2, 2 * grey.width].into_iter().filter_map(sides).any(|(a, b)| a.abs_diff(b) <= 1)
}

/// How much darker each pixel is than the local mean, which comes from a summed-area table.
pub(super) fn darkness(grey: &Grey) -> impl Iterator<Item = f32> {
    let Grey { width, height, .. } = *grey;
    let stride = width + 1;
    let mut sums = vec![0u32; stride * (height + 1)];
    for y in 0..height {
        let mut row = 0;
        for x in 0..width {
            row += u32::from(grey.pixels[y * width + x][0]);
            sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + row;
        }
    }
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y))).map(move |(x, y)| {
        let (left, right) = (x.saturating_sub(RADIUS), (x + RADIUS + 1).min(width));
        let (top, bottom) = (y.saturating_sub(RADIUS), (y + RADIUS + 1).min(height));
        let band = |row: usize| sums[row * stride + right] - sums[row * stride + left];
        let around = (band(bottom) - band(top)) as f32 / ((right - left) * (bottom - top)) as f32;
        around - f32::from(grey.pixels[y * width + x][0])
    })
}

fn parallelogram(points: &[Point]) -> Option<Seed> {
    let furthest = |measure: &dyn Fn(Point) -> f32| {
        points
            .iter()
            .map(|&point| (measure(point), point))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    };
    let middle =
        points.iter().fold(Point::default(), |sum, &point| sum + point) * (1.0 / points.len() as f32);
    let first = furthest(&|point| (point - middle).length())?;
    let third = furthest(&|point| (point - first).length())?;
    let second = furthest(&|point| point.perp_dot(third - first))?;
    let fourth = furthest(&|point| -point.perp_dot(third - first))?;
    let (mut right, mut down) =
        ((second - first + third - fourth) * 0.5, (fourth - first + third - second) * 0.5);
    let (area, ratio) = (right.perp_dot(down), right.length() / down.length());
    let is_cell = (first + third - second - fourth).length() < 0.3 * area.sqrt()
        && (0.55..1.8).contains(&ratio)
        && area > 0.8 * right.length() * down.length()
        && (0.6..1.45).contains(&(points.len() as f32 / area));
    if !is_cell {
        return None;
    }
    while right.x < down.x.abs() {
        (right, down) = (down, right * -1.0);
    }
    // The lines take about this many pixels off each side.
    let widened = |side: Point| side * (1.0 + 3.5 / side.length());
    Some(Seed {
        centre: (first + second + third + fourth) * 0.25,
        right: widened(right),
        down: widened(down),
    })
}
