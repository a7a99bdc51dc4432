//! A scene's figures in the terms that other programs draw in.

use crate::render::scene::{Anchor, Estimate, Path, Point, Segment, Text, point};

/// The straight pieces that stand for a curve.
const CURVE_STEPS: u8 = 4;

pub(crate) fn rounded(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}

pub(crate) fn polylines(path: &Path) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for &segment in &path.0 {
        match (segment, lines.last_mut()) {
            (Segment::Move(start), _) => lines.push(vec![start]),
            (Segment::Line(end), Some(line)) => line.push(end),
            (Segment::Close, Some(line)) => line.push(line[0]),
            (Segment::Curve([b, c, d]), Some(line)) => {
                let a = line[line.len() - 1];
                line.extend((1..=CURVE_STEPS).map(|step| {
                    let t = f32::from(step) / f32::from(CURVE_STEPS);
                    let u = 1.0 - t;
                    a * (u * u * u) + b * (3.0 * u * u * t) + c * (3.0 * u * t * t) + d * (t * t * t)
                }));
            }
            (_, None) => {}
        }
    }
    lines
}

/// Others centre a text on its place, where a scene puts its baseline and one of its ends there.
pub(crate) fn middle(text: &Text) -> Point {
    let bounds = text.bounds(&Estimate);
    let across = if text.anchor == Anchor::Middle { text.at.x } else { bounds.min.midway(bounds.max).x };
    text.at + point(across - text.at.x, -0.35 * text.size).turned(text.degrees)
}
