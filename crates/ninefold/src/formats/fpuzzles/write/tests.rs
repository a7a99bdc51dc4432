//! What each viewer is given to show.

use serde_json::{Value, json};

use super::{Viewer, write};
use crate::{Puzzle, error::Result};

/// The file for an empty 4×4 sudoku with more rules and these candidates.
fn written(viewer: Viewer, rules: &[Value], candidates: Value) -> Result<Value> {
    let mut document = json!(".".repeat(16).parse::<Puzzle>()?);
    document["rules"].as_array_mut().unwrap().extend_from_slice(rules);
    document["candidates"] = candidates;
    let text = write(Puzzle::from_value(document)?.document(), viewer)?;
    Ok(serde_json::from_str(&text).unwrap())
}

fn for_pad(rules: &[Value]) -> Value {
    written(Viewer::SudokuPad, rules, json!({})).unwrap()
}

#[test]
fn candidates_are_centre_marks_too() {
    for viewer in [Viewer::FPuzzles, Viewer::SudokuPad] {
        let file = written(viewer, &[], json!({"r1c2": [1, 3]})).unwrap();
        assert_eq!(file["grid"][0][1], json!({"givenPencilMarks": [1, 3], "centerPencilMarks": [1, 3]}));
    }
}

#[test]
fn clues_look_as_the_words_say() {
    let rules = [
        json!({"type": "cell", "kind": "low", "split": 2, "cells": ["r4c3"]}),
        json!({"type": "edge", "kind": "less", "cells": ["r2c1", "r1c1"]}),
    ];
    let says = |file: &Value, words| file["ruleset"].as_str().unwrap().contains(words);
    let pad = for_pad(&rules);
    assert!(says(&pad, "diamond") && says(&pad, "sign") && pad["thermometer"].is_null());
    assert_eq!(json!([pad["rectangle"][0]["cells"], pad["rectangle"][0]["angle"]]), json!([["R4C3"], 45]));
    assert_eq!(json!([pad["text"][0]["value"], pad["text"][0]["angle"]]), json!([">", 90]));
    let editor = written(Viewer::FPuzzles, &rules, json!({})).unwrap();
    assert!(says(&editor, "pencil marks") && says(&editor, "thermometer") && !says(&editor, "sign"));
    assert_eq!(editor["thermometer"][0]["lines"], json!([["R2C1", "R1C1"]]));
}

#[test]
fn a_short_region_is_a_cage_without_a_total() {
    let region = |kind| [json!({"type": "region", "kind": kind, "cells": ["r1c2", "r2c3", "r3c4"]})];
    let (shaded, diagonal) = (for_pad(&region("extra")), for_pad(&region("diagonal")));
    assert_eq!(shaded["killercage"], json!([{"cells": ["R1C2", "R2C3", "R3C4"]}]));
    assert!(diagonal["cage"][0]["unique"] == true && diagonal["line"].is_array());
    assert!(shaded["extraregion"].is_null() && diagonal["extraregion"].is_null());
}

#[test]
fn an_unusual_whisper_is_drawn_or_refused() {
    let rules = [json!({"type": "line", "kind": "whisper", "value": 3, "cells": ["r1c1", "r1c2"]})];
    assert_eq!(for_pad(&rules)["line"][0]["lines"], json!([["R1C1", "R1C2"]]));
    assert!(written(Viewer::FPuzzles, &rules, json!({})).unwrap_err().cause().contains("whisper"));
}

#[test]
fn lines_of_several_kinds_get_a_key() {
    let line = |kind| json!({"type": "line", "kind": kind, "cells": ["r1c1", "r2c2", "r3c3"]});
    let words = |rules: &[Value]| for_pad(rules)["ruleset"].to_string();
    assert!(!words(&[line("renban"), line("thermo")]).contains("Key"));
    assert!(words(&[line("renban"), line("palindrome")]).contains("Renban lines are purple"));
}

#[test]
fn no_clue_hides_another() {
    let rules = [
        json!({"type": "edge", "kind": "kropki", "color": "white", "cells": ["r1c1", "r1c2"]}),
        json!({"type": "edge", "kind": "xv", "letter": "V", "cells": ["r1c1", "r1c2"]}),
    ];
    assert_eq!(written(Viewer::SudokuPad, &rules, json!({})).unwrap_err().path(), Some("rules[2]"));
    assert!(written(Viewer::FPuzzles, &rules, json!({})).is_ok());
}
