//! The colours and paths of SVG, in which other programs state their artwork.

use kurbo::{BezPath, PathEl};
use svgtypes::{
    PathParser, PathSegment,
    SimplePathSegment::{ClosePath, CurveTo, LineTo, MoveTo, Quadratic},
    SimplifyingPathParser,
};

/// How far a curve's chords may stray from it, in the path's own units.
const TOLERANCE: f64 = 0.4;
/// A path with a point further out is left unread, since its curves would need too many chords.
const MAX_COORDINATE: f64 = 1e4;
const MAX_POINTS: usize = 4096;

/// The red, green and blue of a CSS colour, and its alpha.
pub(super) fn color(text: &str) -> Option<([u8; 3], u8)> {
    let svgtypes::Color { red, green, blue, alpha } = text.parse().ok()?;
    Some(([red, green, blue], alpha))
}

/// The subpaths of a path's data as polylines of `[x, y]`, unless it is malformed or too large.
pub(crate) fn outlines(data: &str) -> Option<Vec<Vec<[f64; 2]>>> {
    let is_near = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= MAX_COORDINATE);
    let is_modest = |segment| match segment {
        Ok(PathSegment::EllipticalArc { rx, ry, x, y, .. }) => is_near(&[rx, ry, x, y]),
        other => other.is_ok(),
    };
    PathParser::from(data).all(is_modest).then_some(())?;
    let mut path = BezPath::new();
    for segment in SimplifyingPathParser::from(data).take(MAX_POINTS + 1) {
        match segment.ok()? {
            MoveTo { x, y } if is_near(&[x, y]) => path.move_to((x, y)),
            LineTo { x, y } if is_near(&[x, y]) => path.line_to((x, y)),
            Quadratic { x1, y1, x, y } if is_near(&[x1, y1, x, y]) => path.quad_to((x1, y1), (x, y)),
            CurveTo { x1, y1, x2, y2, x, y } if is_near(&[x1, y1, x2, y2, x, y]) => {
                path.curve_to((x1, y1), (x2, y2), (x, y));
            }
            ClosePath => path.close_path(),
            _ => return None,
        }
    }
    let mut outlines: Vec<Vec<[f64; 2]>> = Vec::new();
    kurbo::flatten(path, TOLERANCE, |element| match (element, outlines.last_mut()) {
        (PathEl::MoveTo(to), _) => outlines.push(vec![[to.x, to.y]]),
        (PathEl::LineTo(to), Some(points)) => points.push([to.x, to.y]),
        (PathEl::ClosePath, Some(points)) => points.push(points[0]),
        _ => {}
    });
    (outlines.iter().map(Vec::len).sum::<usize>() <= MAX_POINTS).then_some(outlines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_becomes_polylines_or_nothing() {
        assert_eq!(outlines("m1 1h2v2z"), Some(vec![vec![[1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [1.0, 1.0]]]));
        let arc = outlines("M0 0A32 32 0 0 1 64 0").unwrap().remove(0);
        assert!(arc.len() > 4 && arc.iter().all(|[x, y]| ((x - 32.0).hypot(*y) - 32.0).abs() < 1.0));
        let long = format!("M0 0{}", "L1 1".repeat(MAX_POINTS));
        for data in ["<script>", "M0 0L9", "M0 0C1e30 0 0 1e30 1 1", "M0 0A1e300 1e300 0 1 1 1 1", &long] {
            assert_eq!(outlines(data), None, "{data}");
        }
    }
}
