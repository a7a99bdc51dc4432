//! Custom rules, and the clues about found regions and shading.

use super::{
    areas::{Areas, DASHED},
    canvas::Canvas,
    lines::WIRE,
    look::Marker,
    outline::{centre, centres, outline},
};
use crate::{
    grid::Cell,
    render::scene::{Color, Layer, Path, Rect, Stroke, point},
    rules::{Custom, DivisionClue, Measure, Sketch, YinYang, shape::touch},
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

fn ring(canvas: &mut Canvas, cell: Cell, marker: Marker) {
    let mut ring =
        canvas.look.shape.unwrap_or(marker).path(centre(cell), 0.36).stroked(canvas.look.stroke(WIRE));
    ring.fill = canvas.look.fill;
    canvas.add(Layer::Markers, ring);
}

/// It is grey, so that nobody takes it for a Kropki dot.
fn dot(canvas: &mut Canvas, pair: &[Cell]) {
    let dot = canvas.look.shape.unwrap_or(Marker::Circle).path(centre(pair[0]).midway(centre(pair[1])), 0.12);
    canvas.add(
        Layer::Clues,
        dot.filled(canvas.look.shade(Color::Tint(0xb4b4b4))).edged(Stroke::round(Color::Ink, 0.02)),
    );
}

pub(super) fn yin_yang(canvas: &mut Canvas, rule: &YinYang) {
    for (&cell, &colour) in &rule.layer.given {
        let square = Path::rect(Rect::around(centre(cell) + point(-0.35, 0.35), 0.16, 0.16));
        let fill = if colour == 1 { Color::Black } else { Color::White };
        canvas.add(Layer::Clues, square.filled(fill).edged(Stroke::sharp(Color::Pencil, 0.02)));
    }
}

pub(super) fn clue(canvas: &mut Canvas, clue: &DivisionClue) {
    let marker = match (clue.measure, &clue.cells[..]) {
        (Measure::Differ, &[a, b]) if clue.is_of_regions => return border(canvas, a, b),
        (Measure::Differ, &[a, b]) if touch(a, b) => return dot(canvas, &[a, b]),
        (Measure::Differ | Measure::Same, cells) => return canvas.tag(cells),
        (Measure::Sight, _) => Marker::Circle,
        (Measure::Count | Measure::SumOfOthers, _) => Marker::Square,
    };
    for &cell in &clue.cells {
        ring(canvas, cell, marker);
        if let Some(value) = clue.value {
            canvas.label(cell, &value.to_string());
        }
        for (down, right) in clue.ways.iter().map(|way| way.step()) {
            let way = point(right as f32, down as f32);
            canvas.add(
                Layer::Clues,
                Path::default()
                    .and_arrowhead(centre(cell) + way * 0.47, way, 0.1)
                    .stroked(Stroke::round(Color::Ink, 0.025)),
            );
        }
    }
}

/// A thick line on the side that two cells share.
fn border(canvas: &mut Canvas, a: Cell, b: Cell) {
    let (middle, across) = (centre(a).midway(centre(b)), centre(b) - centre(a));
    let half = point(across.y, across.x) * 0.5;
    canvas.add(
        Layer::Clues,
        Path::through([middle - half, middle + half]).stroked(Stroke::round(Color::Ink, 0.065)),
    );
}

/// The shading and the regions of a solution.
pub(super) fn found(canvas: &mut Canvas) {
    let (board, Some(found)) = (&canvas.document.board, &canvas.options.hidden_values) else { return };
    let cells_with = |values: &Option<Vec<Option<i64>>>, wanted: i64| -> Vec<Cell> {
        let value = |cell| *values.as_ref()?.get(board.position(cell))?;
        board.cells().filter(|&cell| value(cell) == Some(wanted)).collect()
    };
    if found.shading.is_some() {
        canvas
            .add(Layer::Shading, outline(&cells_with(&found.shading, 1), 0.0).filled(Color::Tint(0xc8c8c8)));
    }
    for number in (1..=board.digits()).filter(|_| found.regions.is_some()) {
        let region = outline(&cells_with(&found.regions, number.into()), 0.0);
        canvas.add(Layer::Boxes, region.stroked(Stroke::sharp(Color::Ink, 0.055)));
    }
}
