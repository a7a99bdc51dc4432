//! Penpa+ links. On a 4×4 sheet the cell r1c1 has the number 18, and a row has 8.

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::DeflateEncoder};
use serde_json::json;

use crate::{
    read::assert_reads,
    setters::{clues, puzzle},
};

const BOXES: &str =
    r#"zE:{"75,83":2,"83,91":2,"91,99":2,"99,107":2,"89,90":2,"90,91":2,"91,92":2,"92,93":2}"#;

fn packed(text: &str) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

fn link(grid: &str, words: &str, marks: &str) -> String {
    let header =
        format!("{grid},4,4,38,0,1,1,190,190,27,27,0,0,0,0,Title: PuzZzZle,Author: Me,,{words},OFF,false");
    let text = format!("{header}\n[0,0,0,0]\n{{}}\n{{{marks}}}\n\n[18,1,1,1,5,1,1,1,5,1,1,1,5,1,1,1]");
    format!("https://example.org/penpa-edit/#m=solve&p={}", packed(&text))
}

fn sudoku(words: &str, marks: &str) -> String {
    link("sudoku", words, &format!("{BOXES},{marks}"))
}

#[test]
fn givens_boxes_words_and_the_answer_are_read() {
    let answer = json!([
        [],
        [],
        [],
        [],
        [
            "19,1", "20,4", "21,3", "26,3", "27,4", "28,1", "29,2", "34,1", "35,2", "36,3", "37,4", "42,4",
            "43,3", "44,2", "45,1"
        ]
    ]);
    let text = sudoku("Have fun%2C and good luck.", r#"zN:{"18":["2",1,"1"]}"#);
    let read = puzzle(format!("{text}&a={}", packed(&answer.to_string())));
    assert_eq!(read.givens().to_string(), "2...............");
    assert_eq!(read.stored_solution().unwrap().to_string(), "2143341212344321");
    assert_eq!(
        json!(read)["meta"],
        json!({"title": "Puzzle", "author": "Me", "rules_text": "Have fun, and good luck."})
    );
    assert_eq!(json!(read)["rules"][0]["type"], "box_grid");
}

#[test]
fn its_drawings_are_read_as_any_others() {
    let rim = r#"zC:{"328,329":10,"329,332":10,"332,333":10,"333,335":10,"334,335":10,"331,334":10,"330,331":10,"328,330":10}"#;
    for (words, marks, rule) in [
        ("", "zT:[[18,19,27]]".to_owned(), json!({"kind": "thermo", "cells": ["r1c1", "r1c2", "r2c2"]})),
        ("", "z3:[[18,19,20]]".into(), json!({"bulb": ["r1c1"], "lines": [["r1c2", "r1c3"]]})),
        ("", r#"z6:[[],[18,19]],z1:{"328":[" 3",1]}"#.into(), json!({"sum": 3, "cells": ["r1c1", "r1c2"]})),
        ("", format!(r#"{rim},z1:{{"328":["3",1]}}"#), json!({"sum": 3, "cells": ["r1c1", "r1c2"]})),
        ("", r#"zY:{"210":[2,"circle_SS",2]}"#.into(), json!({"color": "black", "cells": ["r1c1", "r1c2"]})),
        ("", r#"zY:{"146":[6,"inequality",2]}"#.into(), json!({"kind": "less", "cells": ["r1c1", "r2c1"]})),
        ("", r#"zN:{"10":["6_7",1,"2"]}"#.into(), json!({"sum": 6, "cells": ["r1c2", "r2c3", "r3c4"]})),
        (
            "Red lines are renbans.",
            r#"zL:{"19,20":8,"18,19":8}"#.into(),
            json!({"kind": "renban", "cells": ["r1c1", "r1c2", "r1c3"]}),
        ),
    ] {
        let mut found = clues(sudoku(words, &marks))[0].take();
        if found["kind"] == "renban" {
            found["cells"].as_array_mut().unwrap().sort_by_key(ToString::to_string);
        }
        for (key, value) in rule.as_object().unwrap() {
            assert_eq!(&found[key], value, "{marks}");
        }
    }
}

#[test]
fn what_is_not_understood_is_unread_or_refused() {
    assert_eq!(
        puzzle(sudoku("", r#"zY:{"18":[1,"sun_moon",1],"9999":[1,"circle_L",1]}"#)).unread(),
        ["2 symbols"]
    );
    assert!(puzzle(link("square", "", "")).unread()[0].contains("without boxes"));
    assert_reads(link("hex", "", ""), &["!grid of squares"]);
    let whole = sudoku("", "zT:[]");
    assert_reads(&whole[..whole.len() - 40], &["!this link is"]);
}
