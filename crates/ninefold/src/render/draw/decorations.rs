//! The file's artwork, which carries no meaning. Whatever cannot be used is skipped.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    canvas::Canvas,
    lines::WIRE,
    look::{Look, number, short_text},
};
use crate::render::scene::{Anchor, Color, Layer, Path, Point, Rect, Shape, Stroke, Text, plain, point};

/// How many cell sides artwork may lie off the board.
const REACH: f32 = 10.0;
/// The most that one text shows.
const MOST_LINES: usize = 12;
const MOST_CHARACTERS: usize = 200;

pub(super) fn draw(canvas: &mut Canvas) {
    let document = canvas.document;
    let decorations = document.decorations.iter().flatten();
    let arrows = decorations.clone().filter(|decoration| decoration["kind"] == "arrow");
    let tails = HashSet::from_iter(arrows.map(|arrow| &arrow["points"][0]));
    for decoration in decorations {
        canvas.look = Look::read(&decoration["style"], document);
        draw_one(canvas, decoration, &tails);
    }
    canvas.look = Look::default();
}

fn draw_one(canvas: &mut Canvas, decoration: &Value, arrow_tails: &HashSet<&Value>) -> Option<()> {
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
    let degrees = number(&decoration["angle"], -360.0, 360.0).unwrap_or(0.0);
    let (path, text_size) = match decoration["kind"].as_str()? {
        "line" => {
            let stroke = look.stroke(Stroke::round(Color::Wire, 0.06));
            canvas.add(named_layer.unwrap_or(Layer::Decorations), Path::through(points()?).stroked(stroke));
            return Some(());
        }
        "arrow" => {
            let (points, stroke, layer) =
                (points()?, look.stroke(WIRE), named_layer.unwrap_or(Layer::Decorations));
            let &[from, tip] = points.last_chunk()?;
            let size =
                number(&decoration["head"], 0.01, 3.0).map_or(0.12 + stroke.width * 1.5, |barb| barb * 0.75);
            let head = Path::default().and_arrowhead(tip, from.towards(tip), size);
            canvas.add(layer, Path::through(points).stroked(stroke));
            canvas.add(layer, head.stroked(Stroke::round(stroke.color, stroke.width)));
            return Some(());
        }
        "polygon" => (Some(Path::polygon(points()?)), 0.4),
        "rect" => area(point(1.0, 1.0)).map(|area| (Some(Path::rect(area)), area.height().min(1.0) * 0.6))?,
        "circle" => {
            let area = area(point(0.8, 0.8))?;
            let oval = || Path::rounded(area, (area.max - area.min) * 0.5);
            (
                Some(if decoration["rounded"] == true { Path::pill(area) } else { oval() }),
                area.height().min(1.0) * 0.6,
            )
        }
        "text" => (None, size.map_or(0.4, |size| size.y.min(REACH))),
        _ => return None,
    };
    let ink = if path.is_some() { Color::Ink } else { look.color.or(look.fill).unwrap_or(Color::Ink) };
    let text_layer = named_layer.filter(|_| path.is_none()).unwrap_or(Layer::Clues);
    if let Some(mut path) = path {
        if let Some(centre) = centre.filter(|_| degrees != 0.0) {
            path.map_points(|at| centre + (at - centre).turned(degrees));
        }
        let has_rim = look.color.is_some() || look.fill.is_none();
        let stroke = has_rim.then(|| look.stroke(Stroke::sharp(Color::Wire, 0.03)));
        // A small shape is a clue, often on a grid line; a large one is a background.
        let layer = match size {
            Some(size) if size.x.max(size.y) < 0.6 => Layer::Clues,
            None if decoration["kind"] == "polygon" => Layer::Decorations,
            _ if look.fill.is_some() => Layer::Shading,
            _ => Layer::Decorations,
        };
        canvas.add(named_layer.unwrap_or(layer), Shape { path, fill: look.fill, stroke });
    }
    let anchor = match decoration["anchor"].as_str() {
        Some("start") => Anchor::Start,
        Some("end") => Anchor::End,
        _ => Anchor::Middle,
    };
    let lines = lines(&decoration["text"]);
    let grid = Rect::new(Point::default(), width - REACH, height - REACH);
    for (index, line) in lines.iter().enumerate() {
        let down = (index as f32 - (lines.len() - 1) as f32 / 2.0) * text_size * 1.1;
        let text = Text::centred(line, centre? + point(0.0, down), text_size).anchored(anchor).colored(ink);
        let text = text.within(width, canvas.measure).turned(degrees, centre?);
        // An arrow would strike through a clue in the margin that it starts from.
        if arrow_tails.contains(&decoration["center"])
            && let bounds = text.bounds(canvas.measure)
            && !bounds.overlaps(grid)
        {
            canvas.add(text_layer, Path::pill(bounds.grown(0.05)).filled(Color::Paper));
        }
        canvas.add(text_layer, text);
    }
    Some(())
}

fn lines(text: &Value) -> Vec<String> {
    let Some(text) = text.as_str() else { return Vec::from_iter(short_text(text, MOST_CHARACTERS)) };
    text.lines()
        .take(MOST_LINES)
        .map(|line| plain(line, MOST_CHARACTERS))
        .filter(|line| !line.is_empty())
        .collect()
}
