//! Links of Penpa+, a drawing tool for any pencil puzzle. It types no rule, so a link is restated as SudokuPad's
//! object, whose drawings and words are then read.

mod lines;
mod marks;
mod sheet;

use serde_json::{Value, json};

use self::sheet::Sheet;
use super::{
    import::{Imported, lenient::is_absent},
    link::{errors::damaged, payload},
    sudokupad,
};
use crate::{
    error::{Error, Result},
    json::parse_json,
};

/// What follows a `z` in the text, and the key that it stands for.
#[rustfmt::skip]
const SHORT_KEYS: [(char, &str); 28] = [
    ('9', "qa"), ('Q', "pu_q"), ('A', "pu_a"), ('G', "grid"), ('M', "edit_mode"), ('S', "surface"), ('L', "line"),
    ('E', "lineE"), ('W', "wall"), ('C', "cage"), ('N', "number"), ('Y', "symbol"), ('P', "special"), ('B', "board"),
    ('R', "command_redo"), ('U', "command_undo"), ('8', "command_replay"), ('1', "numberS"), ('F', "freeline"),
    ('2', "freelineE"), ('T', "thermo"), ('3', "arrows"), ('D', "direction"), ('0', "squareframe"), ('5', "polygon"),
    ('4', "deletelineE"), ('6', "killercages"), ('7', "nobulbthermo"),
];
/// The lines of the text that hold the clues, the cells, the setter's own colours and the success message.
const CLUES: usize = 3;
const CELLS: usize = 5;
const COLORS: usize = 14;
const MESSAGE: usize = 18;

/// SudokuPad's object under way.
struct Picture<'a> {
    sheet: &'a Sheet,
    clues: &'a Value,
    colors: &'a Value,
    object: Value,
    /// The symbols that have no picture here.
    undrawn: usize,
}

impl Picture<'_> {
    fn add(&mut self, key: &str, entry: Value) {
        match &mut self.object[key] {
            Value::Array(entries) => entries.push(entry),
            other => *other = json!([entry]),
        }
    }

    /// The setter's own colour for a clue, or else the usual one.
    fn color(&self, sort: &str, key: &str, usual: &str) -> Value {
        let own = &self.colors[sort];
        let own = own.get(key).or_else(|| own.get(key.parse::<usize>().ok()?));
        own.filter(|color| color.is_string()).cloned().unwrap_or_else(|| usual.into())
    }
}

pub(super) fn read(payloads: &str) -> Result<Imported> {
    let (puzzle, answer) = payloads.split_once('\n').unwrap_or((payloads, ""));
    let text = spelled_out(&payload::unpack_deflated(puzzle)?);
    let lines: Vec<&str> = text.split('\n').take(MESSAGE + 1).collect();
    let part = |at: usize| parse_json(lines.get(at).ok_or_else(|| damaged("it holds no Penpa+ puzzle"))?);
    let header: Vec<&str> = lines[0].split(',').collect();
    let sheet = Sheet::read(&header, &part(CELLS)?)?;
    let (clues, colors) = (part(CLUES)?, part(COLORS).unwrap_or_default());
    if !clues.is_object() {
        return Err(damaged("it holds no Penpa+ puzzle"));
    }
    let words =
        |text: Option<&&str>, lead: &str| unescaped(text.map_or("", |text| text.trim_start_matches(lead)));
    let metadata = json!({
        "title": words(header.get(15), "Title: "), "author": words(header.get(16), "Author: "), "rules": words(header.get(18), ""),
        "msgcorrect": words(lines.get(MESSAGE).filter(|text| !["true", "false"].contains(text)), ""),
    });
    let cells = vec![vec![json!({}); sheet.size[1]]; sheet.size[0]];
    let object = json!({"cells": cells, "metadata": metadata});
    let mut picture = Picture { sheet: &sheet, clues: &clues, colors: &colors, object, undrawn: 0 };
    lines::read(&mut picture);
    marks::read(&mut picture);
    if !answer.is_empty() {
        picture.object["solution"] = solution(&parse_json(&payload::unpack_deflated(answer)?)?, &picture);
    }
    let mut import = sudokupad::read::gather(&picture.object)?;
    (0..picture.undrawn).for_each(|_| import.unread.count("symbol"));
    if sheet.has_holes() && import.board.cells().count() == import.board.positions() && import.lacks_boxes {
        return Err(Error::unsupported("this Penpa+ board has holes, and no regions that make it a sudoku"));
    }
    import.finish()
}

fn spelled_out(text: &str) -> String {
    let mut pieces = text.split('z');
    let mut spelled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let mut rest = piece.chars();
        let first = rest.next();
        match (first, SHORT_KEYS.iter().find(|&&(short, _)| Some(short) == first)) {
            (_, Some((_, key))) => spelled.extend(["\"", key, "\"", rest.as_str()]),
            (Some('Z'), _) => spelled.extend(["z", rest.as_str()]),
            (Some('O'), _) => spelled.extend(["null", rest.as_str()]),
            (Some('_'), _) => spelled.extend(["\"__a\"", rest.as_str()]),
            _ => spelled.extend(["z", piece]),
        }
    }
    spelled
}

fn unescaped(text: &str) -> String {
    let escapes = [("%2C", ","), ("%2D", "\n"), ("%2E", "&"), ("%2F", "="), ("<br>", "\n")];
    escapes.iter().fold(text.to_owned(), |text, (escape, meaning)| text.replace(escape, meaning))
}

/// The answer has a list for each sort of mark. Its fifth holds the digits, each as "place,digit", but no given.
fn solution(answer: &Value, picture: &Picture) -> Value {
    let mut rows = picture.object["cells"].clone();
    let digits = Some(&answer[4]).filter(|digits| !is_absent(digits));
    for entry in digits.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str) {
        let Some((place, digit)) = entry.split_once(',') else { continue };
        if let Some([row, col]) = picture.sheet.cell(place) {
            rows[row][col]["value"] = digit.into();
        }
    }
    let cells = rows
        .as_array()
        .filter(|_| digits.is_some())
        .into_iter()
        .flatten()
        .filter_map(Value::as_array)
        .flatten();
    cells.map(|cell| cell["value"].clone()).collect()
}
