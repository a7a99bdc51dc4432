//! The file's artwork, which carries no meaning. Whatever cannot be used is skipped.

use serde_json::Value;

use super::{
    canvas::Canvas,
    lines::WIRE,
    look::{Look, number, short_text},
};
use crate::render::scene::{Color, Layer, Path, Point, Rect, Shape, Stroke, Text, point};

/// How many cell sides artwork may lie off the board.
const REACH: f32 = 10.0;

pub(super) fn draw(canvas: &mut Canvas) {
    let document = canvas.document;
    for decoration in document.decorations.iter().flatten() {
        canvas.look = Look::read(&decoration["style"], document);
        draw_one(canvas, decoration);
    }
    canvas.look = Look::default();
}

fn draw_one(canvas: &mut Canvas, decoration: &Value) -> Option<()> {
    let (board, look) = (&canvas.document.board, canvas.look);
    let (height, width) = (f32::from(board.rows()) + REACH, f32::from(board.cols()) + REACH);
    let pair = |value: &Value, least| {
        Some(point(number(&value[1], least, width)?, number(&value[0], least, height)?))
    };
    let points = || -> Option<Vec<Point>> {
        let points = decoration["points"].as_array().filter(|points| points.len() > 1)?;
        points.iter().map(|at| pair(at, -REACH)).collect()
    };
    let (centre, size) = (pair(&decoration["center"], -REACH), pair(&decoration["size"], 0.01));
    let area = |usual| Some(Rect::around(centre?, size.unwrap_or(usual).x, size.unwrap_or(usual).y));
    let named_layer = match decoration["layer"].as_str() {
        Some("over") => Some(Layer::Clues),
        Some("under") => Some(Layer::Shading),
        _ => None,
    };
    let (path, text_size) = match decoration["kind"].as_str()? {
        "line" => {
            let stroke = look.stroke(Stroke::round(Color::Wire, 0.06));
            canvas.add(named_layer.unwrap_or(Layer::Decorations), Path::through(points()?).stroked(stroke));
            return Some(());
        }
        "arrow" => {
            let (points, stroke) = (points()?, look.stroke(WIRE));
            let &[from, tip] = points.last_chunk()?;
            let head = Path::default().and_arrowhead(tip, from.towards(tip), 0.12 + stroke.width * 1.5);
            canvas.add(Layer::Decorations, Path::through(points).stroked(stroke));
            canvas.add(Layer::Decorations, head.stroked(Stroke::round(stroke.color, stroke.width)));
            return Some(());
        }
        "polygon" => (Some(Path::polygon(points()?)), 0.4),
        "rect" => area(point(1.0, 1.0)).map(|area| (Some(Path::rect(area)), area.height().min(1.0) * 0.6))?,
        "circle" => {
            let area = area(point(0.8, 0.8))?;
            (Some(Path::rounded(area, (area.max - area.min) * 0.5)), area.height().min(1.0) * 0.6)
        }
        "text" => (None, size.map_or(0.4, |size| size.y.min(3.0))),
        _ => return None,
    };
    let ink = if path.is_some() { Color::Ink } else { look.color.or(look.fill).unwrap_or(Color::Ink) };
    if let Some(path) = path {
        let has_rim = look.color.is_some() || look.fill.is_none();
        let stroke = has_rim.then(|| look.stroke(Stroke::sharp(Color::Wire, 0.03)));
        // A small shape is a clue, often on a grid line; a large one is a background.
        let layer = match size {
            Some(size) if size.x.max(size.y) < 0.6 => Layer::Clues,
            _ if look.fill.is_some() => Layer::Shading,
            _ => Layer::Decorations,
        };
        canvas.add(named_layer.unwrap_or(layer), Shape { path, fill: look.fill, stroke });
    }
    let text = Text::centred(short_text(&decoration["text"], 200)?, centre?, text_size).colored(ink);
    canvas.add(Layer::Clues, text.within(width, canvas.measure));
    Some(())
}
