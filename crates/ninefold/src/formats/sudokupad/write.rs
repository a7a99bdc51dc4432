//! Links to play in SudokuPad: one that carries f-puzzles JSON, and one that carries only a picture.

use serde_json::{Value, json};

use crate::{
    Limits, Outcome,
    document::Document,
    error::Result,
    formats::{
        export::{
            figures::{middle, polylines, rounded},
            refuse_unread, rules_text, seal,
            square::Square,
        },
        fpuzzles::{write, write::Viewer},
        import::facts::NO_LINES,
        link::{lz_string, payload},
        sudokupad::{
            art::{CELL_UNITS, FONT_BOOST},
            read::PLAY_ONLY_KEY,
        },
    },
    grid::Cell,
    model::HouseKind,
    render::{
        draw::{Captions, DrawOptions, Drawing},
        scene::{Color, Estimate, Figure, Item, Layer, Path, Point, Rect, Shape, Text, point},
    },
    rules::{Fog, PairOp, Reach, Rule},
};

/// How long an export looks for the solution that lifts the fog.
const FOG_NODES: u64 = 2_000_000;

/// The first sort of link if it can hold the puzzle, since SudokuPad then checks the rules, and otherwise the second.
pub(crate) fn write(document: &Document) -> Result<String> {
    write::write(document, Viewer::SudokuPad)
        .map_or_else(|_| write_picture(document), |json| address("fpuzzles", &json))
}

/// Any puzzle as its cells and boxes under a drawing of its rules. Only its seal tells what they are.
pub(crate) fn write_picture(document: &Document) -> Result<String> {
    if document.decorations.is_none() && document.setters_words().is_none() {
        refuse_unread(document, "SudokuPad")?;
    }
    let cell = |entry: &Option<u8>| {
        entry
            .filter(|&given| given != 0)
            .map_or(json!({}), |given| json!({"value": document.board.range().digit(given).to_string()}))
    };
    let rows = document.givens.entries().chunks(document.board.cols().into());
    let cells: Value = rows.map(|row| row.iter().map(cell).collect::<Value>()).collect();
    let (regions, cages) = boxes(document);
    let (mut lines, mut overlays) = (Vec::new(), Vec::new());
    for item in picture(&without_fog(document)?) {
        match &item.figure {
            Figure::Shape(shape) => lines.extend(outlines(shape, &item)),
            Figure::Text(text) => overlays.push(label(text, item.opacity)),
        }
    }
    let mut object = json!({
        "cells": cells, "regions": regions, "cages": cages, "lines": lines, "overlays": overlays,
        "metadata": metadata(document),
    });
    document.fog().into_iter().for_each(|fog| add_fog(fog, &mut object));
    address("scl", &seal::finish(object, document, super::read::read))
}

/// The document as it looks once the fog has lifted.
fn without_fog(document: &Document) -> Result<Document> {
    if !document.has_fog() {
        return Ok(document.clone());
    }
    let mut value = document.to_value();
    value["rules"].as_array_mut().into_iter().for_each(|rules| rules.retain(|rule| rule["type"] != "fog"));
    Document::read(&value)
}

fn add_fog(fog: &Fog, object: &mut Value) {
    object["foglight"] = fog.lit.iter().map(|cell| json!([cell.row() - 1, cell.col() - 1])).collect();
    let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<String>();
    let trigger = |[when, light]: &[Vec<Cell>; 2]| json!({"trigger": {"type": "cellvalue", "cell": names(when)}, "effect": {"type": "foglight", "cells": names(light)}});
    if !fog.triggers.is_empty() {
        object["triggereffect"] = fog.triggers.iter().map(trigger).collect();
    }
}

/// The boxes as regions and cages. SudokuPad takes a region of n cells to add up to 1 + … + n, so any other box
/// is a cage that looks like one.
fn boxes(document: &Document) -> (Vec<Value>, Vec<Value>) {
    let (board, layout) = (&document.board, document.geometry());
    // It also takes the grid to end where the cages do, so an unseen one holds two opposite corners.
    let corners = [[0, 0], [board.rows() - 1, board.cols() - 1]];
    let (mut regions, mut cages) =
        (Vec::new(), vec![json!({"cells": corners, "unique": false, "hidden": true})]);
    for (_, house) in layout.distinct_houses().filter(|(_, house)| house.kind == HouseKind::Box) {
        let cells: Value = house.cells.iter().map(|cell| json!([cell.row() - 1, cell.col() - 1])).collect();
        if house.cells.len() == usize::from(board.digits()) && board.range().is_usual() {
            regions.push(cells);
        } else {
            cages.push(json!({"cells": cells, "unique": true, "style": "box"}));
        }
    }
    (regions, cages)
}

fn address(prefix: &str, json: &str) -> Result<String> {
    payload::check_size(json)?;
    let payload = lz_string::pack(json).replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    Ok(format!("https://sudokupad.app/{prefix}{payload}"))
}

fn metadata(document: &Document) -> Value {
    // Otherwise SudokuPad would mark every repeat along the board's rows and columns.
    let lacks_lines = Square::of(document, "SudokuPad").is_err();
    let rules = rules_text(document, &document.describe().rules_text());
    let mut metadata = json!({"rules": rules, NO_LINES: lacks_lines, PLAY_ONLY_KEY: true});
    // Left to itself, SudokuPad guesses these from the words, and overlooks that a rule is confined.
    for (key, reach) in [("antiknight", Reach::Knight), ("antiking", Reach::King)] {
        let is_it = |rule: &Rule| {
            matches!(rule, Rule::Neighbours(rule)
                if rule.op == PairOp::Different && rule.reach == reach && write::is_everywhere(rule))
        };
        let holds = document.rules.iter().any(is_it);
        if holds || document.unread().is_empty() {
            metadata[key] = holds.into();
        }
    }
    for (key, name) in [("title", "title"), ("author", "author"), ("success_message", "msgcorrect")] {
        document.meta_text(key).into_iter().for_each(|text| metadata[name] = text.into());
    }
    // Without a solution any digit, right or wrong, would lift the fog.
    let solved = (document.has_fog() && document.answer_key().is_none())
        .then(|| document.solve(&Limits::new().max_nodes(FOG_NODES)));
    let found =
        solved.as_ref().and_then(Outcome::solution).filter(|_| matches!(solved, Some(Outcome::Unique(_))));
    if let Some(solution) =
        found.or_else(|| document.answer_key()).filter(|_| document.board.range().highest() <= 9)
    {
        let symbol = |entry: &Option<u8>| {
            entry.map_or('.', |index| char::from(b'0' + document.board.range().digit(index)))
        };
        metadata["solution"] = solution.entries().iter().map(symbol).collect::<String>().into();
    }
    metadata
}

/// All that SudokuPad does not draw by itself. It rules the whole rectangle, so the holes are painted over.
fn picture(document: &Document) -> Vec<Item> {
    let board = &document.board;
    let blank = Document { givens: board.fill(|_| 0), ..document.clone() };
    let mut scene = Drawing::board(&blank, &DrawOptions::new().captions(Captions::None), &Estimate).scene;
    let holes: Vec<Cell> =
        (0..board.positions()).filter(|&at| board.is_hole(at)).map(|at| board.cell_at(at)).collect();
    scene.items.retain(|item| item.opacity > 0.0);
    scene.items.retain(|item| item.layer != Layer::Grid && (item.layer != Layer::Boxes || !holes.is_empty()));
    for hole in holes {
        let corner = point(f32::from(hole.col() - 1), f32::from(hole.row() - 1));
        scene.push(Layer::Grid, Path::rect(Rect::new(corner, 1.0, 1.0).grown(0.03)).filled(Color::Paper));
    }
    scene.items.sort_by_key(|item| item.layer);
    scene.items
}

fn units(cells: f32) -> f64 {
    rounded(cells * CELL_UNITS as f32)
}

fn css(color: Color, opacity: f32) -> String {
    format!("#{:06X}{:02X}", color.hex(), (opacity * 255.0) as u8)
}

/// A shape as SudokuPad's lines, which take SVG's attributes.
fn outlines(shape: &Shape, item: &Item) -> Vec<Value> {
    let mut line = json!({
        "color": shape.stroke.map_or("none".into(), |stroke| css(stroke.color, item.opacity)),
        "thickness": shape.stroke.map_or(0.0, |stroke| units(stroke.width)),
        "fill": shape.fill.map_or("none".into(), |fill| css(fill, item.opacity)),
    });
    if let Some([dash, gap]) = shape.stroke.and_then(|stroke| stroke.dash) {
        line["stroke-dasharray"] = format!("{} {}", units(dash), units(gap)).into();
    }
    if item.layer >= Layer::Grid {
        line["target"] = "overlay".into();
    }
    let with_points = |points: Vec<Point>| {
        let mut line = line.clone();
        line["wayPoints"] = points.iter().map(|at| json!([rounded(at.y), rounded(at.x)])).collect();
        line
    };
    polylines(&shape.path).into_iter().map(with_points).collect()
}

fn label(text: &Text, opacity: f32) -> Value {
    let at = middle(text);
    json!({
        "center": [rounded(at.y), rounded(at.x)], "width": 0, "height": 0,
        "text": text.content, "fontSize": units(text.size) - FONT_BOOST, "color": css(text.color, opacity), "angle": text.degrees,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    fn shown(rules: Value) -> Value {
        let mut document = json!(".".repeat(16).parse::<Puzzle>().unwrap());
        (document["rules"], document["format_version"]) = (rules, 2.into());
        let link = write_picture(Puzzle::from_value(document).unwrap().document()).unwrap();
        let payload = percent_encoding::percent_decode_str(link.split_once("/scl").unwrap().1);
        serde_json::from_str(&payload::unpack(&payload.decode_utf8_lossy()).unwrap()).unwrap()
    }

    #[test]
    fn fog_goes_with_its_triggers_and_over_a_whole_picture() {
        let object = shown(json!([
            {"type": "grid", "origin": "r1c1"},
            {"type": "fog", "lit": ["r2c3"], "triggers": [{"when": ["r1c1", "r1c2"], "light": ["r4c4"]}]},
            {"type": "cage", "sum": 7, "cells": ["r4c3", "r4c4"]},
        ]));
        assert_eq!(object["foglight"], json!([[1, 2]]));
        assert_eq!(object["triggereffect"][0]["trigger"]["cell"], "r1c1r1c2");
        assert_eq!(object["overlays"][0]["text"], "7");
    }

    #[test]
    fn a_picture_gives_sudokupad_nothing_false_to_check() {
        let object = shown(json!([
            {"type": "grid", "origin": "r1c1"},
            {"type": "box", "cells": ["r1c1", "r1c2", "r2c1"]},
            {"type": "neighbours", "kind": "antiking"},
            {"type": "neighbours", "kind": "antiknight", "except": [["r1c1", "r2c3"]]},
        ]));
        assert_eq!(object["regions"], json!([]));
        assert_eq!(object["cages"][0]["cells"], json!([[0, 0], [3, 3]]));
        assert_eq!(object["cages"][1]["style"], "box");
        assert!(object["metadata"]["antiking"] == true && object["metadata"]["antiknight"] == false);
    }
}
