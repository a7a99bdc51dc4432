//! What Penpa+ puts on single points: shading, numbers and symbols.

use serde_json::{Value, json};

use super::Picture;
use crate::formats::{
    import::{
        drawing::{Point, pointer},
        lenient,
    },
    sudokupad::art::{CELL_UNITS, FONT_BOOST},
};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
const GREY: &str = "#CFCFCF";
/// By their numbers, from 1.
#[rustfmt::skip]
const SHADES: [&str; 12] = [
    "#444444ff", "#b3ffb3ff", GREY, BLACK, "#c0e0ffff", "#ffa3a3ff", "#ffffa3ff", "#999999ff", "#ffb3ffff", "#ffcc80ff",
    "#cc99ffff", "#eecab1ff",
];
const INKS: [&str; 11] =
    [BLACK, "#4c9900", "#999999", WHITE, BLACK, BLACK, WHITE, "#187bcd", "#0000ff", "#ff0000", WHITE];
/// The way of the arrow that the end `_0` to `_7` puts beside a number, in degrees from the right.
const WAYS: [f64; 8] = [270.0, 180.0, 0.0, 90.0, 225.0, 315.0, 135.0, 45.0];

/// Draws the mark with this key at a point, unless it has no picture here.
type Draw = fn(&mut Picture, &str, Point, &Value) -> Option<()>;

pub(super) fn read(picture: &mut Picture) {
    let sorts: [(&str, Draw); 4] =
        [("surface", shade), ("symbol", symbol), ("number", number), ("numberS", small_number)];
    for (sort, draw) in sorts {
        for (key, mark) in picture.clues[sort].as_object().into_iter().flatten() {
            let drawn = picture.sheet.point(key).and_then(|at| draw(picture, key, at, mark));
            picture.undrawn += usize::from(drawn.is_none());
        }
    }
}

fn numbered<'a>(list: &[&'a str], number: &Value) -> Option<&'a str> {
    list.get(usize::try_from(number.as_u64()?).ok()?.checked_sub(1)?).copied()
}

fn shade(picture: &mut Picture, key: &str, at: Point, mark: &Value) -> Option<()> {
    let fill = picture.color("surface", key, numbered(&SHADES, mark.get(0).unwrap_or(mark))?);
    picture.add("underlays", json!({"center": at, "width": 1, "height": 1, "backgroundColor": fill}));
    Some(())
}

fn write(picture: &mut Picture, at: Point, text: &str, size: f64, color: &Value) {
    picture.add(
        "overlays",
        json!({"center": at, "text": text, "fontSize": size * CELL_UNITS - FONT_BOOST, "color": color}),
    );
}

fn point_at(picture: &mut Picture, at: Point, degrees: f64) {
    picture.add(
        "arrows",
        json!({"wayPoints": pointer(at, 0.6, degrees), "color": BLACK, "thickness": 3, "headLength": 0.2}),
    );
}

/// A mark is its style, its name and its layer.
fn symbol(picture: &mut Picture, key: &str, at: Point, mark: &Value) -> Option<()> {
    let (style, name) = (mark[0].as_u64()?, mark[1].as_str()?);
    let (shape, size) = name.split_once('_').unwrap_or((name, ""));
    let side = [("LL", 1.0), ("L", 0.82), ("M", 0.7), ("S", 0.44), ("SS", 0.26)]
        .into_iter()
        .find(|side| side.0 == size);
    let (fill, rim) = match style {
        2 => (BLACK, BLACK),
        3 => (GREY, GREY),
        4 | 13 => ("none", BLACK),
        5 | 9 => (GREY, BLACK),
        6 => (WHITE, "#999999"),
        _ => (WHITE, BLACK),
    };
    let fill = picture.color("symbol", key, fill);
    let glyphs = [("triup", "▲"), ("tridown", "▼"), ("triright", "▶"), ("trileft", "◀")];
    match (shape, side) {
        ("circle" | "square" | "diamond", Some((_, side))) => {
            let (side, angle) = if shape == "diamond" { (side * 0.7, 45) } else { (side, 0) };
            let rim = if matches!(style, 2 | 3) { &fill } else { &rim.into() };
            let entry = json!({"center": at, "width": side, "height": side, "angle": angle, "rounded": shape == "circle",
                "backgroundColor": fill, "borderColor": rim});
            picture.add(if mark[2] == 1 && side > 0.5 { "underlays" } else { "overlays" }, entry);
        }
        ("inequality", _) => write(picture, at, ["v", "<", "^", ">"][style as usize % 4], 0.4, &BLACK.into()),
        ("arrow", _) if (1..=8).contains(&style) && !size.starts_with("tri") => {
            point_at(picture, at, (style + 3) as f64 * 45.0)
        }
        (_, Some((_, side))) => {
            let (_, glyph) = glyphs.into_iter().find(|glyph| glyph.0 == shape)?;
            write(picture, at, glyph, side, &if fill == WHITE { GREY.into() } else { fill });
        }
        _ => return None,
    }
    Some(())
}

/// A mark is its text, its style and its size.
fn number(picture: &mut Picture, key: &str, at: Point, mark: &Value) -> Option<()> {
    let marked = |flags: &Vec<Value>| {
        (1..=9)
            .zip(flags)
            .filter(|(_, flag)| **flag == 1)
            .map(|(digit, _): (u8, _)| digit.to_string())
            .collect()
    };
    let text: String = lenient::text(&mark[0]).or_else(|| mark[0].as_array().map(marked))?;
    let (style, mode) = (&mark[1], mark[2].as_str().unwrap_or("1"));
    let is_digit = text
        .parse()
        .is_ok_and(|digit: usize| (1..=picture.sheet.size[0].max(picture.sheet.size[1])).contains(&digit));
    if let Some([row, col]) = picture.sheet.cell(key).filter(|_| is_digit && mode == "1") {
        picture.object["cells"][row][col]["value"] = text.into();
        return Some(());
    }
    let (text, way) = text.rsplit_once('_').filter(|_| mode == "2").unwrap_or((&text, ""));
    if let Some(&degrees) = way.parse().ok().and_then(|way: usize| WAYS.get(way)) {
        point_at(picture, pointer(at, 0.5, degrees)[1], degrees);
    }
    let size = match mode {
        "5" | "7" => 0.25,
        "4" => 0.3,
        "6" | "8" => 0.4,
        _ => 0.6,
    };
    let backing = match style.as_u64() {
        Some(5) => Some((WHITE, WHITE)),
        Some(6) => Some((WHITE, BLACK)),
        Some(7) => Some((BLACK, BLACK)),
        Some(11) => Some(("#ff0000ff", "#ff0000ff")),
        _ => None,
    };
    if let Some((fill, rim)) = backing {
        let side = if mode == "4" { 0.7 } else { size * 1.3 };
        picture.add("overlays", json!({"center": at, "width": side, "height": side, "rounded": true, "backgroundColor": fill, "borderColor": rim}));
    }
    let color = picture.color("number", key, numbered(&INKS, style).unwrap_or(BLACK));
    write(picture, at, text, size, &color);
    Some(())
}

/// One in the first quarter of a cage's cell is the cage's label.
fn small_number(picture: &mut Picture, key: &str, at: Point, mark: &Value) -> Option<()> {
    let text = lenient::text(&mark[0])?;
    let cell = picture.sheet.cell_at(at).filter(|_| at.iter().all(|at| at.fract() == 0.25));
    let mut cages = picture.object["cages"].as_array_mut().into_iter().flatten();
    let has_cell = |cage: &&mut Value| {
        cage["value"].is_null() && cage["cells"].as_array().is_some_and(|cells| cells.contains(&json!(cell)))
    };
    if let Some(cage) = cages.find(has_cell) {
        cage["value"] = text.trim().into();
    } else {
        let color = picture.color("numberS", key, numbered(&INKS, &mark[1]).unwrap_or(BLACK));
        write(picture, at, text.trim(), 0.3, &color);
    }
    Some(())
}
