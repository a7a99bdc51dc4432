//! Custom rules, and the given colours of a shading.

use super::{
    areas::{Areas, DASHED},
    canvas::Canvas,
    cells::{dot, ring},
    outline::{centre, centres},
};
use crate::{
    render::scene::{Color, Layer, Path, Rect, Stroke, point},
    rules::{Custom, Marker, Sketch, YinYang, shape::touch},
};

pub(super) fn custom(canvas: &mut Canvas, areas: &mut Areas, rule: &Custom) {
    let Some(sketch) = rule.sketch else { return };
    for cells in rule.drawn_lists() {
        match sketch {
            Sketch::Line => {
                let stroke = canvas.look.stroke(Stroke::round(Color::Tint(0x9db8d9), 0.16));
                // A line of one cell is a spot.
                canvas.add(
                    Layer::Lines,
                    Path::circle(centre(cells[0]), stroke.width / 2.0).filled(stroke.color),
                );
                canvas.add(Layer::Lines, Path::through(centres(&cells)).stroked(stroke));
            }
            Sketch::Cage => areas.cage(
                canvas,
                &Vec::from_iter(std::collections::BTreeSet::from_iter(cells)),
                None,
                DASHED,
            ),
            Sketch::Cells => areas.shade(canvas, &cells, Color::Shade),
            Sketch::Circle => cells.iter().for_each(|&cell| ring(canvas, cell, Marker::Circle)),
            Sketch::Dot => {
                cells.windows(2).filter(|pair| touch(pair[0], pair[1])).for_each(|pair| dot(canvas, pair))
            }
        }
    }
}

pub(super) fn yin_yang(canvas: &mut Canvas, rule: &YinYang) {
    for (&cell, &colour) in &rule.layer.given {
        let square = Path::rect(Rect::around(centre(cell) + point(-0.35, 0.35), 0.16, 0.16));
        let fill = if colour == 1 { Color::Black } else { Color::White };
        canvas.add(Layer::Clues, square.filled(fill).edged(Stroke::sharp(Color::Pencil, 0.02)));
    }
}
