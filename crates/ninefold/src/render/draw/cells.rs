//! Marks in cells: one painter for each [`CellStyle`].

use std::collections::BTreeMap;

use super::{
    areas::{Areas, GREY},
    canvas::Canvas,
    lines::WIRE,
    outline::centre,
};
use crate::{
    grid::Cell,
    render::scene::{Color, Layer, Path, Stroke, Text, point},
    rules::{CellStyle, Marker, Rule, shape::touch},
};

#[derive(Default)]
pub(super) struct Cells {
    /// For each cell that holds shapes, how many lie under its latest.
    depths: BTreeMap<Cell, i32>,
}

impl Cells {
    pub fn draw(&mut self, canvas: &mut Canvas, areas: &mut Areas, style: CellStyle, rule: &Rule) {
        let cells = rule.cells();
        match style {
            CellStyle::Shape { marker, tint, has_rim } => {
                let fill = tint.map_or(Color::Solid, Color::Tint);
                cells.iter().for_each(|&cell| self.shape(canvas, cell, marker, fill, has_rim));
            }
            CellStyle::Digits { are_struck_out } => {
                let names = canvas.digit_names(&rule.inscription());
                cells.iter().for_each(|&cell| small_digits(canvas, cell, &names, are_struck_out));
            }
            CellStyle::Disc => cells.iter().for_each(|&cell| disc(canvas, cell)),
            CellStyle::Ring(marker) => cells.iter().for_each(|&cell| ringed_clue(canvas, cell, marker, rule)),
            CellStyle::Shade(tint) => areas.shade(canvas, &cells, Color::Tint(tint)),
            CellStyle::Arrowheads { point_outward } => {
                areas.shade(canvas, &cells, GREY);
                arrowheads(canvas, &cells, point_outward);
            }
            CellStyle::DotOrTag if touch(cells[0], cells[1]) => dot(canvas, &cells),
            CellStyle::DotOrTag | CellStyle::Tag => canvas.tag(&cells),
            CellStyle::Border => border(canvas, cells[0], cells[1]),
        }
    }

    fn shape(&mut self, canvas: &mut Canvas, cell: Cell, marker: Marker, fill: Color, has_rim: bool) {
        let depth = *self.depths.entry(cell).and_modify(|depth| *depth += 1).or_default();
        let path = canvas.look.shape.unwrap_or(marker).path(centre(cell), 0.37 * 0.72_f32.powi(depth));
        let mut shape = path.filled(canvas.look.shade(fill));
        let rim = has_rim.then_some(Stroke::round(Color::Wire, 0.02));
        shape.stroke = rim.or((depth > 0).then_some(Stroke::round(Color::Paper, 0.03)));
        canvas.add(Layer::Markers, shape);
    }
}

/// Along the bottom of the cell, or the top if struck out, which leaves room for the player's digit.
fn small_digits(canvas: &mut Canvas, cell: Cell, names: &[String], are_struck_out: bool) {
    let gap = if canvas.document.board.range().highest() > 9 { " " } else { "" };
    let at = centre(cell) + point(0.0, if are_struck_out { -0.35 } else { 0.35 });
    let text = Text::centred(names.join(gap), at, 0.2).within(0.86, canvas.measure);
    let half = point(text.bounds(canvas.measure).width() / 2.0 + 0.03, 0.0);
    canvas.add(Layer::Clues, text);
    if are_struck_out {
        canvas.add(
            Layer::Clues,
            Path::through([at - half, at + half]).stroked(Stroke::sharp(Color::Ink, 0.014)),
        );
    }
}

fn disc(canvas: &mut Canvas, cell: Cell) {
    let stroke = canvas.look.stroke(Stroke { width: 0.03, ..WIRE });
    let circle = canvas.look.shape.unwrap_or(Marker::Circle).path(centre(cell), 0.36);
    canvas.add(Layer::Markers, circle.filled(canvas.look.shade(Color::Tint(0xf0f0f0))).edged(stroke));
}

pub(super) fn ring(canvas: &mut Canvas, cell: Cell, marker: Marker) {
    let mut ring =
        canvas.look.shape.unwrap_or(marker).path(centre(cell), 0.36).stroked(canvas.look.stroke(WIRE));
    ring.fill = canvas.look.fill;
    canvas.add(Layer::Markers, ring);
}

fn ringed_clue(canvas: &mut Canvas, cell: Cell, marker: Marker, rule: &Rule) {
    ring(canvas, cell, marker);
    if let Some(clue) = canvas.spell(&rule.inscription()) {
        canvas.label(cell, &clue);
    }
    for (down, right) in rule.directions() {
        let way = point(right as f32, down as f32);
        let head = Path::default().and_arrowhead(centre(cell) + way * 0.47, way, 0.1);
        canvas.add(Layer::Clues, head.stroked(Stroke::round(Color::Ink, 0.025)));
    }
}

fn arrowheads(canvas: &mut Canvas, cells: &[Cell], point_outward: bool) {
    let (tip, back) = if point_outward { (0.45, 0.36) } else { (0.36, 0.45) };
    let mut path = Path::default();
    for &cell in cells {
        for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
            if canvas.document.board.step(cell, (down, right)).is_some_and(|other| !cells.contains(&other)) {
                let way = point(right as f32, down as f32);
                let (base, wing) = (centre(cell) + way * back, way.right() * 0.11);
                path = path.and_through([base - wing, centre(cell) + way * tip, base + wing]);
            }
        }
    }
    canvas.add(Layer::Markers, path.stroked(canvas.look.stroke(Stroke::round(Color::Ink, 0.025))));
}

/// It is grey, so that nobody takes it for a Kropki dot.
pub(super) fn dot(canvas: &mut Canvas, pair: &[Cell]) {
    let dot = canvas.look.shape.unwrap_or(Marker::Circle).path(centre(pair[0]).midway(centre(pair[1])), 0.12);
    canvas.add(
        Layer::Clues,
        dot.filled(canvas.look.shade(Color::Tint(0xb4b4b4))).edged(Stroke::round(Color::Ink, 0.02)),
    );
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
