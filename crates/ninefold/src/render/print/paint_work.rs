//! Estimates the work of painting a scene, so that a PNG that would take minutes is refused at once.
//!
//! A unit is one pixel filled. The other weights are measured against that.

use crate::render::scene::{Figure, Point, Rect, Scene, Segment, Shape, Text};

/// An edge is smoothed, which costs far more for each of its pixels.
const PER_EDGE_PIXEL: f32 = 40.0;
/// Setting up one segment, dash or letter.
const PER_PIECE: f32 = 1000.0;
/// The edges of one outline are kept in order, and any two may cross.
const PER_PAIR_OF_SEGMENTS: f32 = 8.0;

/// The work at `scale` pixels to the scene's unit.
pub(super) fn of(scene: &Scene, scale: f32) -> f64 {
    let work = |figure: &Figure| match figure {
        Figure::Shape(shape) => of_shape(shape, scale),
        Figure::Text(text) => of_text(text, scale),
    };
    scene.items.iter().map(|item| f64::from(work(&item.figure))).sum()
}

fn of_text(text: &Text, scale: f32) -> f32 {
    let size = text.size * scale;
    text.content.chars().count() as f32 * (size * size / 2.0 + 4.0 * size * PER_EDGE_PIXEL + 8.0 * PER_PIECE)
}

fn of_shape(shape: &Shape, scale: f32) -> f32 {
    let (length, extent) = measure(&shape.path.0);
    let (length, extent, segments) = (length * scale, extent * scale, shape.path.0.len() as f32);
    let outline = length * PER_EDGE_PIXEL + segments * (PER_PIECE + segments * PER_PAIR_OF_SEGMENTS);
    let fill = shape.fill.map_or(0.0, |_| outline + extent.x * extent.y);
    let stroke = shape.stroke.map_or(0.0, |stroke| {
        let width = stroke.width * scale;
        let dashes = stroke.dash.map_or(0.0, |[dash, gap]| length / ((dash + gap) * scale));
        let area = ((length + width) * width).min((extent.x + width) * (extent.y + width));
        2.0 * outline + area + dashes * (PER_PIECE + dashes) + (dashes + segments) * width * PER_EDGE_PIXEL
    });
    fill + stroke
}

/// A path's length with its curves taken as straight, and its width and height.
fn measure(segments: &[Segment]) -> (f32, Point) {
    let Some(first) = segments.first().and_then(|segment| segment.end()) else { return Default::default() };
    let (mut length, mut start, mut last, mut bounds) = (0.0, first, first, Rect::new(first, 0.0, 0.0));
    for segment in segments {
        let end = segment.end().unwrap_or(start);
        match segment {
            Segment::Move(_) => start = end,
            _ => length += (end - last).length(),
        }
        (last, bounds) = (end, bounds.union(Rect::new(end, 0.0, 0.0)));
    }
    (length, bounds.max - bounds.min)
}
