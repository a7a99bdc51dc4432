//! ipuz's sudoku kind, which holds boxes, zones and killer cages.

use serde_json::{Value, json};

use crate::{
    document::Document,
    error::Result,
    formats::{
        export::{refuse_unread, square::Square},
        patterns,
    },
    grid::{Cell, Grid},
    rules::Rule,
};

const CHARSET: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVW";

pub(crate) fn write(document: &Document) -> Result<String> {
    refuse_unread(document, "ipuz")?;
    let square = Square::of(document, "ipuz")?;
    if !document.candidates.is_empty() {
        return Err(square.refuse("candidates"));
    }
    let pieces = if square.has_usual_boxes() { &[][..] } else { &square.boxes };
    let mut zones: Vec<Value> = pieces.iter().map(|cells| group(cells, json!({"border": 2}))).collect();
    zones.extend(square.groups.iter().map(|cells| group(cells, json!({"highlight": true}))));
    let mut cages = Vec::new();
    for (index, rule) in square.clues() {
        let Rule::Cage(cage) = rule else { return Err(square.refuse_rule(index)) };
        let mut entry = json!({"cells": places(&cage.cells)});
        if let Some(sum) = cage.sum {
            (entry["value"], entry["operator"]) = (sum.into(), "+".into());
        }
        cages.push(entry);
    }
    let mut file = json!({"version": "http://ipuz.org/v2", "kind": kinds(&square, !cages.is_empty())});
    for key in ["title", "author"] {
        if let Some(text) = document.meta_text(key) {
            file[key] = quick_xml::escape::partial_escape(text).into();
        }
    }
    file["charset"] = CHARSET[..square.size.into()].into();
    file["boxes"] = square.has_usual_boxes().into();
    file["puzzle"] = rows(&document.givens);
    if let Some(solution) = document.answer_key() {
        file["solution"] = rows(solution);
    }
    if !zones.is_empty() {
        file["zones"] = zones.into();
    }
    if !cages.is_empty() {
        (file["showoperators"], file["cageborder"], file["cages"]) =
            (false.into(), "dashed".into(), cages.into());
    }
    Ok(file.to_string())
}

fn kinds(square: &Square, has_cages: bool) -> Vec<String> {
    let has = |pattern: &[Vec<Cell>]| {
        !pattern.is_empty() && pattern.iter().all(|cells| square.groups.contains(cells))
    };
    let varieties = [
        ("/latinsquare", square.boxes.is_empty()),
        ("/jigsawsudoku", !square.boxes.is_empty() && !square.has_usual_boxes()),
        ("/diagonalsudoku", has(&patterns::diagonals(square.size))),
        ("/hypersudoku", has(&patterns::windows(square.size))),
        ("/killersudoku", has_cages),
    ];
    let mut names: Vec<&str> = varieties.iter().filter(|(_, fits)| *fits).map(|(name, _)| *name).collect();
    names.extend(names.is_empty().then_some(""));
    names.iter().map(|name| format!("http://ipuz.org/sudoku{name}#1")).collect()
}

fn group(cells: &[Cell], style: Value) -> Value {
    json!({"cells": places(cells), "style": style})
}

/// Columns and rows, from 1.
fn places(cells: &[Cell]) -> Vec<[u16; 2]> {
    cells.iter().map(|cell| [cell.col(), cell.row()]).collect()
}

fn rows(grid: &Grid) -> Value {
    let symbol = |entry: &Option<u8>| match usize::from(entry.unwrap_or(0)) {
        digit @ ..=9 => Value::from(digit),
        digit => CHARSET[digit - 1..digit].into(),
    };
    grid.entries().chunks(grid.cols().into()).map(|row| row.iter().map(symbol).collect::<Value>()).collect()
}
