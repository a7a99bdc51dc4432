//! The pictures of the named kinds.

use super::{
    areas::{Areas, DASHED},
    canvas::Canvas,
    outline::{centre, centres},
    outside::Outside,
};
use crate::{
    render::scene::{Color, Layer, Path, Stroke, point},
    rules::{Named, NamedKind, Rule},
};

const GREY: Color = Color::Tint(0xdddddd);

pub(super) fn draw(
    canvas: &mut Canvas,
    areas: &mut Areas,
    outside: &mut Outside,
    rule: &Rule,
    named: &Named,
) {
    let cells = &named.cells;
    match named.kind {
        NamedKind::ProductCage | NamedKind::RellikCage | NamedKind::EqualityCage => {
            areas.cage(canvas, cells, named.clue(), DASHED);
        }
        NamedKind::Lunchbox => {
            let strip = canvas.look.stroke(Stroke::round(GREY, 0.6));
            canvas.add(Layer::Shading, Path::through(centres(cells)).stroked(strip));
            canvas.label(cells[0], &named.clue().unwrap_or_default());
        }
        NamedKind::MagicSquare => areas.shade(canvas, cells, Color::Tint(0xfbe9b0)),
        NamedKind::Fortress | NamedKind::Minimum => {
            areas.shade(canvas, cells, GREY);
            arrowheads(canvas, named);
        }
        NamedKind::ColumnIndex => areas.shade(canvas, cells, Color::Tint(0xf8c4c0)),
        NamedKind::RowIndex => areas.shade(canvas, cells, Color::Tint(0xc3ddf7)),
        NamedKind::NumberedRoom | NamedKind::HiddenSkyscraper | NamedKind::FullRank => {
            outside.draw(canvas, rule)
        }
        NamedKind::DistinctRanks
        | NamedKind::AntiTaxicab
        | NamedKind::GlobalMod
        | NamedKind::DutchFlatmates => {}
    }
}

/// One on each side that faces a plain cell. It points at the smaller digit.
fn arrowheads(canvas: &mut Canvas, rule: &Named) {
    let (tip, back) = if rule.kind == NamedKind::Fortress { (0.45, 0.36) } else { (0.36, 0.45) };
    let mut path = Path::default();
    for &cell in &rule.cells {
        for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
            if canvas
                .document
                .board
                .step(cell, (down, right))
                .is_some_and(|other| !rule.cells.contains(&other))
            {
                let way = point(right as f32, down as f32);
                let (base, wing) = (centre(cell) + way * back, way.right() * 0.11);
                path = path.and_through([base - wing, centre(cell) + way * tip, base + wing]);
            }
        }
    }
    canvas.add(Layer::Markers, path.stroked(canvas.look.stroke(Stroke::round(Color::Ink, 0.025))));
}
