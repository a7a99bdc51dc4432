//! Drawings: every rule shows, a stranger's text stays text, and the geometry is as the root says.

use std::collections::{BTreeMap, BTreeSet};

use ninefold::{Captions, DrawOptions, Limits, Puzzle, Symbols};
use quick_xml::{Reader, escape::unescape, events::Event};
use serde_json::{Value, json};

use crate::conformance::valid_cases;

pub const MARKUP: &str = r#"</text></script><img src=x onerror="f()"> & 'Žofie'"#;

pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
}

/// Panics unless the text is well-formed XML.
pub fn elements(svg: &str) -> Vec<Element> {
    let (mut reader, mut elements) = (Reader::from_str(svg), Vec::new());
    let string = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                let name = string(tag.name().as_ref().as_ref());
                let pairs = tag.attributes().map(Result::unwrap);
                let attributes = pairs
                    .map(|pair| (string(pair.key.as_ref().as_ref()), string(pair.value.as_ref().as_ref())))
                    .collect();
                let rest = &svg[reader.buffer_position() as usize..];
                let text = unescape(rest[..rest.find('<').unwrap()].trim()).unwrap().into_owned();
                elements.push(Element { name, attributes, text });
            }
            Event::Eof => return elements,
            _ => {}
        }
    }
}

/// An empty 4×4 with more rules and other members.
pub fn tiny(rules: Value, members: Value) -> Puzzle {
    let mut all_rules = vec![json!({"type": "box_grid", "origin": "r1c1", "box": [2, 2]})];
    all_rules.extend(rules.as_array().unwrap().iter().cloned());
    let mut document = json!({"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 4, "cols": 4},
        "digits": 4, "givens": vec![0; 16], "rules": all_rules});
    document.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    Puzzle::from_json(&document.to_string()).unwrap()
}

fn texts(puzzle: &Puzzle, options: &DrawOptions) -> Vec<Element> {
    elements(&puzzle.to_svg(options)).into_iter().filter(|element| element.name == "text").collect()
}

fn number(element: &Element, key: &str) -> f32 {
    element.attributes[key].parse().unwrap()
}

#[test]
fn every_rule_is_drawn_or_written() {
    for (case, puzzle) in valid_cases() {
        let elements = elements(&puzzle.to_svg(&DrawOptions::new()));
        let marked = elements.iter().filter_map(|element| element.attributes.get("data-rule")?.parse().ok());
        let marked: BTreeSet<usize> = marked.collect();
        let description = puzzle.describe();
        let is_written = |heading: &str| elements.iter().any(|element| element.text == heading);
        let has_caption = description.rules().any(|(heading, _)| is_written(heading));
        for (index, rule) in case["puzzle"]["rules"].as_array().unwrap().iter().enumerate() {
            let is_shown = match rule["type"].as_str().unwrap() {
                "grid" | "row" | "column" => true,
                "negative" | "neighbours" | "count" | "isomorphic" | "global_entropy" | "table"
                | "region" => marked.contains(&index) || has_caption,
                _ => marked.contains(&index),
            };
            assert!(is_shown, "{}: {rule}", case["name"]);
        }
    }
}

#[test]
fn the_root_tells_where_the_cells_are() {
    let mut givens = vec![0; 16];
    givens[6] = 3;
    let clue =
        json!([{"type": "sandwich", "sum": 5, "side": "left", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]}]);
    let puzzle =
        tiny(clue, json!({"givens": givens, "meta": {"title": "Above"}, "style": {"cell_size": 50}}));
    let elements = elements(&puzzle.to_svg(&DrawOptions::new()));
    let (root, given) = (&elements[0], elements.iter().find(|element| element.text == "3").unwrap());
    let index = |axis| {
        (number(given, axis) - number(root, &format!("data-origin-{axis}"))) / number(root, "data-cell-size")
    };
    assert_eq!((number(root, "data-cell-size"), index("x"), index("y").floor()), (50.0, 2.5, 1.0));
}

#[test]
fn text_and_styles_from_the_file_cannot_become_markup() {
    let style = json!({"color": "url(//elsewhere.invalid/a)", "fill": "#123456\" onload=\"f()", "width": "1\" x=\"", "opacity": 7});
    let puzzle = tiny(
        json!([{"type": "cage", "cells": ["r1c1"], "label": "<b>", "id": MARKUP, "style": style}]),
        json!({"meta": {"title": format!("{MARKUP}\0\u{ffff}")}, "style": {"palette": [MARKUP], "cell_size": 1e300},
            "decorations": [{"kind": "text", "center": [1, 1], "text": MARKUP, "style": {"color": 0}},
                {"kind": "image", "center": [1, 1], "href": "//elsewhere.invalid/a"},
                {"kind": "line", "points": [[0, 0], [1e30, 0]]}, {"kind": "arrow", "points": [[1, 1], [1, 1]]}, 7, null]}),
    );
    let svg = puzzle.to_svg(&DrawOptions::new());
    assert!(!svg.contains("elsewhere") && !svg.contains("onload") && !svg.contains(['\0', '\u{ffff}']));
    let elements = elements(&svg);
    assert!(elements.iter().all(|element| ["svg", "g", "path", "text"].contains(&element.name.as_str())));
    assert!(elements.iter().all(|element| !element.attributes.contains_key("style")));
    assert!([MARKUP, "<b>"].iter().all(|text| elements.iter().any(|element| element.text == *text)));
    assert!(number(&elements[0], "height") < 1000.0);
}

#[test]
fn styles_and_decorations_are_painted() {
    let puzzle = tiny(
        json!([{"type": "line", "kind": "renban", "cells": ["r1c1", "r1c2"], "style": {"color": 1, "width": 0.5}}]),
        json!({"style": {"palette": ["#000000", "#123456"]},
            "decorations": [{"kind": "circle", "center": [2.5, 2.5], "style": {"fill": "#f80"}}]}),
    );
    let svg = puzzle.to_svg(&DrawOptions::new());
    assert!(svg.contains(r##"stroke="#123456" stroke-width="30""##) && svg.contains(r##"fill="#ff8800""##));
    assert!(!puzzle.to_svg(&DrawOptions::new().greyscale(true)).contains("#123456"));
}

#[test]
fn clues_in_one_place_make_room_for_each_other() {
    let row = ["r1c1", "r1c2", "r1c3", "r1c4"];
    let puzzle = tiny(
        json!([{"type": "sandwich", "sum": 5, "side": "left", "cells": row}, {"type": "xsum", "sum": 6, "side": "left", "cells": row},
            {"type": "cage", "sum": 7, "cells": ["r2c1", "r2c2"]}, {"type": "cage", "sum": 3, "cells": ["r2c1", "r3c1"]},
            {"type": "edge", "kind": "xv", "letter": "V", "cells": ["r4c1", "r4c2"]},
            {"type": "edge", "kind": "difference", "value": 1, "cells": ["r4c2", "r4c1"]}]),
        json!({}),
    );
    let clues = texts(&puzzle, &DrawOptions::new().captions(Captions::None));
    assert_eq!(clues.len(), 6);
    for (index, clue) in clues.iter().enumerate() {
        let is_near =
            |other| ["x", "y"].iter().all(|axis| (number(clue, axis) - number(other, axis)).abs() < 10.0);
        assert!(!clues[..index].iter().any(is_near), "{}", clue.text);
    }
}

#[test]
fn a_rule_with_no_picture_is_written_and_a_cage_is_not() {
    let rules = json!([{"type": "neighbours", "kind": "antiknight"}, {"type": "cage", "cells": ["r1c1"]}]);
    let headings = |captions| {
        let texts = texts(&tiny(rules.clone(), json!({})), &DrawOptions::new().captions(captions));
        ["Anti-Knight", "Killer"].map(|heading| texts.iter().any(|text| text.text == heading))
    };
    assert_eq!(
        [Captions::None, Captions::Needed, Captions::All].map(headings),
        [[false; 2], [true, false], [true; 2]]
    );
}

#[test]
fn cells_show_symbols_entries_and_pencil_marks() {
    let puzzle: Puzzle = "1.3..4.22..3.3.1".parse().unwrap();
    let shown =
        |options: DrawOptions| texts(&puzzle, &options).into_iter().map(|text| text.text).collect::<String>();
    let solution = puzzle.solve(&Limits::new()).solution().unwrap().clone();
    assert_eq!(shown(DrawOptions::new().symbols(Symbols::Letters)), "ACDBBCCA");
    assert_eq!(shown(DrawOptions::new().entries(solution)), "1234341221434321");
    assert_eq!(shown(DrawOptions::new().pencil_marks(vec![vec![1], vec![4, 0, 2, 200]])), "1243422331");
    assert_eq!(shown(DrawOptions::new().symbols(Symbols::Colors)), "");
}

#[test]
fn a_step_shows_its_placement_and_spares_another_board() {
    let classic: Puzzle = include_str!("../../../../examples/classic.json").parse().unwrap();
    let (small, bare) =
        (tiny(json!([]), json!({})), DrawOptions::new().digits(false).captions(Captions::None));
    for step in classic.explain(&Limits::new()).unwrap() {
        let options = bare.clone().step(step.clone());
        let shown = texts(&classic, &options);
        let mut concluded = step.placements.iter().chain(&step.eliminations);
        assert!(concluded.all(|each| shown.iter().any(|text| text.text == each.digit.to_string())));
        assert!(texts(&small, &options).iter().all(|text| number(text, "x") < 260.0));
    }
}

#[test]
fn a_double_sudoku_gets_its_boxes_and_one_sentence() {
    let house = |top: u8, left: u8, height: u8, width: u8| {
        let cells =
            (top..top + height).flat_map(|row| (left..left + width).map(move |col| format!("r{row}c{col}")));
        json!({"type": "count", "each": 2, "cells": cells.collect::<Vec<_>>()})
    };
    let houses = (1..=4)
        .flat_map(|n| [house(n, 1, 1, 4), house(1, n, 4, 1), house(1 + n / 3 * 2, 1 + n % 2 * 2, 2, 2)]);
    let svg = tiny(json!([]), json!({"digits": 2, "rules": houses.collect::<Vec<_>>()}))
        .to_svg(&DrawOptions::new());
    assert!(svg.contains("exactly twice") && !svg.contains("r1c1") && svg.contains(r#"data-rule="11""#));
}

fn words(puzzle: &Puzzle, captions: Captions) -> String {
    let texts = texts(puzzle, &DrawOptions::new().captions(captions));
    texts.into_iter().map(|element| element.text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_puzzle_with_unread_rules_has_its_setters_words_in_full() {
    let rules = format!("{}\nThe last word counts.", "Moths fly towards larger digits. ".repeat(20).trim());
    let puzzle = tiny(json!([]), json!({"meta": {"unread": ["a sentence"], "rules_text": rules}}));
    for captions in [Captions::Needed, Captions::All] {
        assert_eq!(words(&puzzle, captions), format!("Setter's rules {}", rules.replace('\n', " ")));
    }
    let houseless = tiny(
        json!([]),
        json!({"rules": [], "meta": {"unread": ["a sentence"], "rules_text": "Find the boxes."}}),
    );
    assert_eq!(words(&houseless, Captions::Needed), "Setter's rules Find the boxes.");
    let labelled = json!([{"type": "custom", "cells": {"L": ["r1c1", "r2c2"]}, "holds": "odd(sum(L))", "label": "Moths: odd",
        "style": {"opacity": 0}}]);
    let labelled =
        tiny(labelled, json!({"format_version": 2, "meta": {"rules_text": "Moths have odd totals."}}));
    assert_eq!(words(&labelled, Captions::Needed), "Setter's rules Moths have odd totals.");
    assert_eq!(words(&labelled, Captions::All), "Setter's rules Moths have odd totals. Custom Moths: odd.");
    let listed = json!([{"type": "relation", "op": "less", "params": [], "pairs": [["r1c1", "r3c3"]], "style": {"opacity": 0}},
        {"type": "region", "kind": "region", "cells": ["r1c1", "r4c4"]}]);
    let listed = tiny(listed, json!({"meta": {"rules_text": "Moths fly up."}}));
    assert_eq!(words(&listed, Captions::Needed), "Setter's rules Moths fly up.");
    let wordless = tiny(json!([]), json!({"meta": {"unread": ["3 lines"]}}));
    assert!(words(&wordless, Captions::Needed).ends_with("3 lines"));
    assert_eq!(words(&tiny(json!([]), json!({"meta": {"rules_text": rules}})), Captions::Needed), "");
}

#[test]
fn a_number_in_the_margin_hides_the_tail_of_its_arrow() {
    let shapes = |row: f32| {
        let decorations = json!([{"kind": "arrow", "points": [[row, 1.5], [0, 1]]},
            {"kind": "text", "center": [row, 1.5], "text": "46"}]);
        elements(&tiny(json!([]), json!({"decorations": decorations})).to_svg(&DrawOptions::new())).len()
    };
    assert_eq!(shapes(-0.5), shapes(0.5) + 1);
}

#[test]
fn a_long_table_is_written_out() {
    let allowed: Vec<_> = (0..40).map(|row| [row / 16 + 1, row / 4 % 4 + 1, row % 4 + 1]).collect();
    let table = json!([{"type": "table", "cells": ["r1c1", "r2c3", "r3c2"], "allowed": allowed}]);
    let puzzle = tiny(table, json!({}));
    for text in [words(&puzzle, Captions::Needed), puzzle.describe().to_string()] {
        let digits = text.replace(|c: char| !c.is_ascii_digit(), "");
        assert!(
            digits.contains(&allowed.concat().iter().map(i32::to_string).collect::<String>()),
            "{digits}"
        );
    }
}

#[test]
fn a_dot_that_reads_cell_values_lies_where_any_dot_does() {
    let dot_path = |on: &str| {
        let rules = json!([
            {"type": "custom", "kind": "values", "cells": {"n": ["r4c4"]}, "value": "2 * n"},
            {"type": "edge", "kind": "kropki", "color": "black", "cells": ["r1c1", "r1c2"], "on": on},
        ]);
        let puzzle = tiny(rules, json!({"format_version": 2}));
        let svg = puzzle.to_svg(&DrawOptions::new().captions(Captions::None));
        let mut shapes = elements(&svg).into_iter();
        shapes.find(|shape| shape.attributes.get("data-rule").is_some_and(|rule| rule == "2")).unwrap();
        shapes.next().unwrap().attributes["d"].clone()
    };
    assert_eq!(dot_path("values"), dot_path("digits"));
}

#[test]
fn overlapping_whispers_look_like_one_line_unless_their_gaps_differ() {
    let rims = |gap: u8| {
        let whisper =
            |value, cells| json!({"type": "line", "kind": "whisper", "value": value, "cells": cells});
        let rules = json!([whisper(2, ["r1c1", "r1c2", "r2c2"]), whisper(gap, ["r1c2", "r2c2", "r1c1"])]);
        tiny(rules, json!({})).to_svg(&DrawOptions::new()).matches("nf-stroke-paper").count()
    };
    assert!(rims(2) < rims(3));
}
