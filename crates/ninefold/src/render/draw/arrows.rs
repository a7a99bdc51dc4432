//! Arrows with their circles and pills, and the other thin links between cells.

use super::{
    canvas::Canvas,
    lines::WIRE,
    outline::{centre, centres, outline},
};
use crate::{
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Rect, Stroke},
    rules::{Appears, Arrow, Marker, Relation, Vudoku},
};

const RADIUS: f32 = 0.39;

pub(super) fn arrow(canvas: &mut Canvas, arrow: &Arrow) {
    let stroke = canvas.look.stroke(WIRE);
    let marker = canvas.look.shape.filter(|_| arrow.bulb.len() == 1).unwrap_or(Marker::Circle);
    let mut bulb = bulb(&arrow.bulb, marker).stroked(Stroke { dash: None, ..stroke });
    bulb.fill = canvas.look.fill;
    canvas.add(Layer::Arrows, bulb);
    for shaft in &arrow.shafts {
        let mut points = centres(shaft);
        let distance = |from: &Point| (points[0] - *from).length();
        let Some(from) = centres(&arrow.bulb).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
        else {
            continue;
        };
        let way = from.towards(points[0]);
        points.insert(0, from + way * marker.reach(RADIUS, way));
        let last = points.len() - 1;
        // The head lies past the middle of the last cell, where a digit hides less of it.
        let way = points[last - 1].towards(points[last]);
        let tip = points[last] + way * 0.3;
        points[last] = tip;
        canvas.add(Layer::Arrows, Path::through(points).and_arrowhead(tip, way, 0.17).stroked(stroke));
    }
}

fn bulb(cells: &[Cell], marker: Marker) -> Path {
    let around = |&cell: &Cell| Rect::around(centre(cell), 2.0 * RADIUS, 2.0 * RADIUS);
    match cells.iter().map(around).reduce(Rect::union) {
        _ if cells.len() == 1 => marker.path(centre(cells[0]), RADIUS),
        Some(rect) if rect.width().min(rect.height()) < 1.0 => Path::pill(rect),
        _ => outline(cells, 0.5 - RADIUS),
    }
}

pub(super) fn vudoku(canvas: &mut Canvas, vudoku: &Vudoku) {
    let [point, first, second] = vudoku.cells.map(centre);
    let stroke = canvas.look.stroke(Stroke::round(Color::Tint(0xb4b4b4), 0.1));
    canvas.add(Layer::Arrows, Path::through([first, point, second]).stroked(stroke));
    canvas.add(Layer::Arrows, Path::circle(point, stroke.width * 1.1).filled(stroke.color));
}

/// A small arrow at the rim of the source, which points at the nearest of the other cells.
pub(super) fn appears(canvas: &mut Canvas, appears: &Appears) {
    let from = centre(appears.source);
    let others = appears.cells.iter().filter(|&&cell| cell != appears.source).map(|&cell| centre(cell));
    let Some(to) = others.min_by(|a, b| (*a - from).length().total_cmp(&(*b - from).length())) else {
        return;
    };
    let way = from.towards(to);
    let tip = from + way * Marker::Square.reach(0.45, way);
    let path = Path::through([tip - way * 0.26, tip]).and_arrowhead(tip, way, 0.11);
    canvas.add(Layer::Arrows, path.stroked(canvas.look.stroke(Stroke::round(Color::Pencil, 0.03))));
}

/// A link for each pair, with a head at the second cell if the order matters.
pub(super) fn relation(canvas: &mut Canvas, relation: &Relation) {
    let stroke = canvas.look.stroke(Stroke::round(Color::Wire, 0.028));
    for pair in &relation.pairs {
        let [from, to] = pair.map(centre);
        let way = from.towards(to);
        let (from, to) = (from + way * 0.32, to - way * 0.32);
        let mut path = Path::through([from, to]);
        canvas.add(Layer::Arrows, Path::circle(from, 0.05).filled(stroke.color));
        if relation.op.is_directed() {
            path = path.and_arrowhead(to, way, 0.1);
        } else {
            canvas.add(Layer::Arrows, Path::circle(to, 0.05).filled(stroke.color));
        }
        canvas.add(Layer::Arrows, path.stroked(stroke));
    }
}
