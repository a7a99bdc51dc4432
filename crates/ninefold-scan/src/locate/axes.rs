//! Snaps the mesh of a screenshot to the axes. A cage's outline may be darker than the thin line beside it, and then
//! pulls crossings aside; but only a line of the grid runs unbroken from end to end.

use std::ops::Range;

use super::Mesh;
use crate::{
    Point,
    raster::{Grey, quantile},
};

/// A line is sought this many cells to either side of its crossings.
const SEARCH: f32 = 0.16;
/// The samples along a line. A prime, so that they keep step with neither cells nor dashes.
const SAMPLES: usize = 211;
/// A ruled line is at least this many grey levels darker than the paper on both sides.
const LEAST_DEPTH: f32 = 6.0;

/// Leaves the mesh as it is unless most of its lines, or most of its crossings, are on the axes.
pub(super) fn square_up(mesh: &mut Mesh, grey: &Grey) {
    let (side, pitch) = (mesh.size + 1, mesh.pitch());
    let median = |line: usize| Point {
        x: quantile(mesh.nodes.iter().skip(line).step_by(side).map(|node| node.x), 0.5),
        y: quantile(mesh.nodes[line * side..][..side].iter().map(|node| node.y), 0.5),
    };
    // The x of each upright line, and the y of each level one.
    let mut lines: Vec<_> = (0..side).map(median).collect();
    let crossing =
        |lines: &[Point], index: usize| Point { x: lines[index % side].x, y: lines[index / side].y };
    let errors = mesh.nodes.iter().enumerate().map(|(index, &node)| (node - crossing(&lines, index)).abs());
    let is_square = quantile(errors.flat_map(|error| error.to_array()), 0.7) < 0.02 * pitch;

    let (first, last) = (lines[0], lines[mesh.size]);
    let mut ruled = 0;
    for (across, along) in [(Point::X, Point::Y), (Point::Y, Point::X)] {
        let grey_at =
            |offset: f32, share: f32| grey.sample(across * offset + along * first.lerp(last, share))[0];
        for line in &mut lines {
            let guess = line.dot(across);
            if let Some(offset) = ruled_line(guess - SEARCH * pitch..guess + SEARCH * pitch, grey_at) {
                *line += across * (offset - guess);
                ruled += 1;
            }
        }
    }
    if is_square || ruled > side {
        mesh.nodes = (0..side * side).map(|index| crossing(&lines, index)).collect();
    }
}

/// The middle of a straight line of even grey, if one lies among these offsets. `grey_at` takes an offset and a share
/// of the line's length.
fn ruled_line(offsets: Range<f32>, grey_at: impl Fn(f32, f32) -> f32) -> Option<f32> {
    let offset = |index: usize| offsets.start.floor() + index as f32 + 0.5;
    let shade = |index: usize, share: f32| {
        quantile((0..SAMPLES).map(|step| grey_at(offset(index), step as f32 / SAMPLES as f32)), share)
    };
    // A high quantile sees the gaps of a dashed line, and so takes it for paper.
    let profile: Vec<_> =
        (0..=(offsets.end - offsets.start).ceil() as usize).map(|index| shade(index, 0.85)).collect();
    let darkest = (0..profile.len()).min_by(|&a, &b| profile[a].total_cmp(&profile[b]))?;
    let lightest = |flank: &[f32]| flank.iter().copied().fold(0.0, f32::max);
    let paper = lightest(&profile[..darkest]).min(lightest(&profile[darkest + 1..]));
    let depth = paper - profile[darkest];
    // A photo's line wanders in and out of a column of pixels.
    if depth < LEAST_DEPTH || profile[darkest] - shade(darkest, 0.5) > 0.05 * depth {
        return None;
    }
    let weights = profile.iter().map(|grey| (paper - grey - 0.2 * depth).max(0.0));
    let moment: f32 = weights.clone().enumerate().map(|(index, weight)| weight * offset(index)).sum();
    Some(moment / weights.sum::<f32>())
}
