//! A reading as JSON: its puzzle document, and the reply that the web app gets from either of its hosts.

use serde_json::{Value, json};

use crate::{Boxes, Content, Reading, cell_name, read};

impl Reading {
    /// The puzzle as a `sudoku-puzzle` document.
    pub fn document(&self) -> Value {
        let Self { size, boxes, cages, cells, unread, .. } = self;
        let names = |cells: &[usize]| cells.iter().map(|&cell| cell_name(cell, *size)).collect::<Vec<_>>();
        let mut rules = match boxes {
            Boxes::Rectangles { height, width } => {
                vec![json!({"type": "box_grid", "origin": "r1c1", "box": [height, width]})]
            }
            Boxes::Irregular(pieces) => {
                let pieces = pieces.iter().map(|cells| json!({"type": "box", "cells": names(cells)}));
                [json!({"type": "grid", "origin": "r1c1"})].into_iter().chain(pieces).collect()
            }
        };
        rules.extend(
            cages.iter().map(|cage| json!({"type": "cage", "sum": cage.sum, "cells": names(&cage.cells)})),
        );
        let givens = cells.iter().map(|content| if let Content::Given(digit) = content { *digit } else { 0 });
        let mut document = json!({
            "format": "sudoku-puzzle",
            "format_version": 1,
            "board": {"rows": size, "cols": size},
            "digits": size,
            "givens": Value::from_iter(givens),
            "rules": rules,
        });
        if !unread.is_empty() {
            document["meta"] = json!({"unread": unread});
        }
        document
    }
}

/// Reads an image for the web app: one line of JSON, with `ok` or `error`, and after it [`Reading::picture`].
pub fn web_reply(image: &[u8]) -> Vec<u8> {
    let reading = match read(image) {
        Ok(reading) => reading,
        Err(error) => return json!({"error": {"message": error.to_string()}}).to_string().into_bytes(),
    };
    let cell = |(cell, content): (usize, &Content)| {
        let (digit, notes) = match content {
            Content::Empty => (0, &[][..]),
            Content::Given(digit) | Content::Entry(digit) => (*digit, &[][..]),
            Content::Notes(notes) => (0, &notes[..]),
        };
        let is_given = matches!(content, Content::Given(_));
        json!({"digit": digit, "isGiven": is_given, "notes": notes, "isUnsure": reading.unsure.contains(&cell)})
    };
    let cells = Value::from_iter(reading.cells.iter().enumerate().map(cell));
    let ok = json!({"puzzle": reading.document(), "cells": cells, "otherGrids": reading.other_grids});
    [json!({"ok": ok}).to_string().as_bytes(), b"\n", reading.picture.as_flattened()].concat()
}
