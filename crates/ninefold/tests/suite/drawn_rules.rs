//! Rules that other programs' files only draw and word.

use ninefold::{Limits, Outcome, Puzzle, api};
use serde_json::{Value, json};

use crate::setters::{clues, puzzle, sudokupad};

const SOLUTION: &str = "2143341212344321";
const GREY: &str = "#CFCFCF";

fn line(color: &str, points: Value) -> Value {
    json!({"wayPoints": points, "color": color, "thickness": 12})
}

fn disc(center: [f64; 2], size: f64, fill: &str, text: &str) -> Value {
    json!({"center": center, "width": size, "height": size, "rounded": true, "backgroundColor": fill,
        "borderColor": "#000000", "text": text})
}

/// A box of a 4×4, by its top-left cell.
fn block(row: u8, col: u8) -> Value {
    json!([[row, col], [row, col + 1], [row + 1, col], [row + 1, col + 1]])
}

fn drawn(mut drawings: Value, words: &str, solution: &str) -> String {
    drawings["metadata"] = json!({"rules": words, "solution": solution});
    sudokupad(drawings)
}

#[test]
fn each_shape_becomes_its_rule_and_leaves_the_decorations() {
    let text = |center: [f64; 2], text: &str| json!({"center": center, "text": text});
    for (drawings, words, assumed, rule) in [
        (
            json!({"lines": [line(GREY, json!([[2.5, 2.5], [2.5, 0.5]]))], "underlays": [disc([2.5, 0.5], 0.8, GREY, "")]}),
            "",
            "grey lines with a bulb: thermometers",
            json!({"kind": "thermo", "cells": ["r3c1", "r3c2", "r3c3"], "style": {"color": "#cfcfcf"}}),
        ),
        (
            json!({"arrows": [line(GREY, json!([[2.5, 2.2], [2.5, 0.5]]))], "overlays": [disc([2.5, 2.5], 0.8, "#FFF", "")]}),
            "",
            "grey arrows: sums in the circle",
            json!({"bulb": ["r3c3"], "lines": [["r3c2", "r3c1"]]}),
        ),
        (
            json!({"overlays": [disc([0.5, 1.0], 0.3, "#000000", "")]}),
            "",
            "black dots: one digit double the other",
            json!({"color": "black", "cells": ["r1c1", "r1c2"]}),
        ),
        (
            json!({"overlays": [text([1.0, 0.5], "V")]}),
            "",
            "letters on edges: X sums to 10 and V to 5",
            json!({"letter": "V", "cells": ["r1c1", "r2c1"]}),
        ),
        (
            json!({"overlays": [text([0.5, 1.0], ">")]}),
            "",
            "signs on edges: inequalities",
            json!({"kind": "less", "cells": ["r1c2", "r1c1"]}),
        ),
        (
            json!({"overlays": [disc([1.0, 2.0], 0.6, "#FFFFFF", "4 4")]}),
            "",
            "white circles on corners: quadruples",
            json!({"digits": [4, 4], "cells": ["r1c2", "r1c3", "r2c2", "r2c3"]}),
        ),
        (
            json!({"lines": [line("#F0A020", json!([[0.5, 1.5], [0.5, 2.5]]))]}),
            "Neighbours on a gold line are at least three apart.",
            "orange lines: whispers that differ by at least 3",
            json!({"kind": "whisper", "value": 3}),
        ),
        (
            json!({"lines": [line("#F6F", json!([[0.5, 0.5], [1.5, 0.5]])), line("#F6F", json!([[1.5, 1.5], [1.5, 0.5]]))]}),
            "Pink lines are renbans.",
            "purple lines: renban lines",
            json!({"kind": "renban", "cells": ["r1c1", "r2c1", "r2c2"]}),
        ),
        (
            json!({"overlays": [text([-0.5, 0.5], "8")], "arrows": [line(GREY, json!([[-0.2, 0.8], [0, 1]]))]}),
            "",
            "",
            Value::Null,
        ),
        (
            json!({"overlays": [text([-0.5, 0.5], "6")], "arrows": [line(GREY, json!([[-0.2, 0.8], [0, 1]]))]}),
            "",
            "numbers with a slanted arrow: little killers",
            json!({"sum": 6, "cells": ["r1c2", "r2c3", "r3c4"]}),
        ),
        (
            json!({"overlays": [text([0.5, -0.5], "3")]}),
            "The numbers are X-sums.",
            "black numbers outside: X-sums",
            json!({"type": "xsum", "side": "left"}),
        ),
        (
            json!({"cages": [{"cells": [[0, 1], [0, 2], [1, 2]], "value": 6}]}),
            "A cage shows its total. Digits can repeat in a cage.",
            "numbered cages: sums whose digits may repeat",
            json!({"kind": "group", "sum": 6}),
        ),
    ] {
        let read = puzzle(drawn(drawings, words, SOLUTION));
        let document = json!(read);
        assert_eq!(read.assumed().concat(), assumed);
        // The one clue that the solution breaks stays a drawing.
        assert_eq!(document["decorations"].is_null(), !rule.is_null(), "{assumed}");
        for (key, value) in rule.as_object().into_iter().flatten() {
            assert_eq!(&document["rules"][1][key], value, "{assumed}");
        }
    }
}

#[test]
fn words_add_rules_but_not_when_they_deny_them() {
    let assumed = |words| {
        let dot = json!({"overlays": [disc([0.5, 1.0], 0.3, "#FFFFFF", "")]});
        puzzle(drawn(dot, words, "")).assumed()[1..].concat()
    };
    assert_eq!(assumed("No digit is the same as one a knight's move away."), "the words: anti-knight");
    assert_eq!(assumed("Not all dots are shown."), "");
    assert_eq!(assumed("All V are shown."), "the words: all V are given");
}

#[test]
fn words_that_give_a_clue_another_meaning_keep_out_the_usual_one() {
    let dot = json!({"overlays": [disc([0.5, 1.0], 0.3, "#000000", "")]});
    let sign = json!({"overlays": [{"center": [0.5, 1.0], "text": ">"}]});
    let thermo = json!({"lines": [line(GREY, json!([[2.5, 2.5], [2.5, 0.5]]))], "underlays": [disc([2.5, 0.5], 0.8, GREY, "")]});
    for (drawing, words, assumed) in [
        (&dot, "Digits by a dot have a 1-to-2 ratio.", "black dots: one digit double the other"),
        (&dot, "Digits by a dot have a 1-to-3 ratio.", "black dots: a ratio of one to 3"),
        (&dot, "Rows that a black dot joins have totals in a ratio of 1:2.", ""),
        (&sign, "Each sign points to the smaller digit.", "signs on edges: inequalities"),
        (&sign, "Each sign points to the larger digit.", ""),
        (&thermo, "Digits never decrease from the bulb.", "grey lines with a bulb: slow thermometers"),
        (&thermo, "Digits decrease from the bulb.", ""),
    ] {
        assert_eq!(puzzle(drawn(drawing.clone(), words, "")).assumed().concat(), assumed, "{words}");
    }
}

#[test]
fn a_dot_of_another_colour_keeps_its_drawing_and_the_words_for_it() {
    let words = "Digits joined by a red dot are consecutive.";
    let read = puzzle(drawn(json!({"overlays": [disc([0.5, 1.0], 0.3, "#FF0000", "")]}), words, SOLUTION));
    assert_eq!(json!(read)["rules"][1]["style"], json!({"opacity": 0}));
    assert_eq!((read.describe().setter_rules(), json!(read)["decorations"].is_array()), (Some(words), true));
}

#[test]
fn without_a_solution_the_solver_drops_what_cannot_hold() {
    let in_a_row = json!({"lines": [line(GREY, json!([[0.5, 0.5], [0.5, 2.5]]))]});
    let read = puzzle(drawn(in_a_row.clone(), "", ""));
    assert_eq!((read.assumed(), read.unread()), (vec![], vec!["1 grey line"]));
    let read = puzzle(drawn(in_a_row, "The line is a palindrome or a renban.", ""));
    assert_eq!(read.assumed(), ["grey lines: renban lines"]);
}

#[test]
fn an_assumption_never_ends_in_multiple_and_reaches_the_api() {
    let text = drawn(json!({"overlays": [disc([0.5, 1.0], 0.3, "#FFFFFF", "")]}), "", "");
    let kept = Puzzle::from_json(&puzzle(&text).to_json()).unwrap();
    assert_eq!(kept.solve(&Limits::new()), Outcome::Unread);
    let reply: Value =
        serde_json::from_str(&api::call(&json!({"op": "solve", "puzzle": text}).to_string())).unwrap();
    assert_eq!(reply["ok"]["assumed"], json!(["white dots: consecutive digits"]));
}

#[test]
fn the_grid_is_found_inside_a_margin() {
    let mut cells = vec![vec![json!({}); 6]; 5];
    (cells[1][2], cells[0][2]) = (json!({"value": 2}), json!({"value": 5}));
    let text = json!({"cells": cells, "regions": [block(1, 2), block(1, 4), block(3, 2), block(3, 4)],
        "metadata": {"rules": "X-sums", "solution": "........2143..3412..1234..4321"}});
    let read = puzzle(&text);
    assert_eq!(read.givens().to_string(), "2...............");
    assert_eq!(read.stored_solution().unwrap().to_string(), SOLUTION);
    assert_eq!(clues(&text)[0]["cells"], json!(["r1c1", "r2c1", "r3c1", "r4c1"]));
}

#[test]
fn a_cage_in_a_margin_below_the_grid_is_a_drawing() {
    let text = json!({"cells": vec![vec![json!({}); 4]; 5], "cages": [{"cells": [[4, 0], [4, 1]], "unique": true}],
        "regions": [block(0, 0), block(0, 2), block(2, 0), block(2, 2)]});
    assert_eq!(puzzle(text).unread(), ["1 drawn cage"]);
}

#[test]
fn unchecked_lines_are_houses_only_if_the_link_states_them() {
    let rules = |lines: &[Value]| {
        let cages =
            Vec::from_iter(lines.iter().map(|line| json!({"cells": line, "unique": true, "hidden": true})));
        let text = json!({"cells": vec![vec![json!({}); 5]; 5], "cages": cages, "metadata": {"norowcol": true},
            "regions": [block(1, 1), block(1, 3), block(3, 1), block(3, 3)]});
        json!(puzzle(text))["rules"].take()
    };
    let row_and_column =
        |at: u8| [json!([1, 2, 3, 4].map(|col| [at, col])), json!([1, 2, 3, 4].map(|row| [row, at]))];
    let lines = [1, 2, 3, 4].map(row_and_column).concat();
    assert_eq!(rules(&lines), json!([{"type": "box_grid", "origin": "r1c1", "box": [2, 2]}]));
    assert!(rules(&lines[1..]).as_array().unwrap().iter().all(|rule| rule["type"] == "region"));
}

#[test]
fn a_board_that_is_no_sudoku_grid_opens_without_houses() {
    let read =
        puzzle(json!({"cells": [[{}, {}, {"value": 1}], [{}, {}, {}]], "regions": [[[0, 0], [0, 1]]]}));
    assert_eq!(json!(read)["rules"], json!([]));
    assert_eq!(read.unread()[0], "1 drawn region");
}

fn read_entry(mut request: Value) -> Value {
    request["op"] = "read".into();
    serde_json::from_str::<Value>(&api::call(&request.to_string())).unwrap()["ok"]["entries"][0].take()
}

#[test]
fn the_api_lists_the_groups_and_gives_them_rules() {
    let lines =
        [line("#30A030", json!([[0.5, 0.5], [0.5, 1.5]])), line("#90F090", json!([[2.5, 0.5], [3.5, 0.5]]))];
    let text = drawn(json!({"lines": lines}), "Green lines are renbans.", "");
    let groups = read_entry(json!({"text": text}))["drawings"].take();
    let member = |key| Value::from_iter(groups.as_array().unwrap().iter().map(|group| group[key].clone()));
    assert_eq!(member("name"), json!(["dark green lines", "light green lines", "the words"]));
    assert_eq!(member("figures"), json!([[["r1c1", "r1c2"]], [["r3c1", "r4c1"]], []]));
    assert_eq!(member("assumed"), json!([["renban lines"], ["renban lines"], []]));
    assert!(
        groups[0]["fits"].as_array().unwrap().contains(&json!({"rule": "whispers", "takes_number": true}))
    );
    for group in groups.as_array().unwrap() {
        for fit in group["fits"].as_array().unwrap() {
            let order = format!("{}: {}", group["name"].as_str().unwrap(), fit["rule"].as_str().unwrap());
            let whole = if fit["takes_number"] == true { format!("{order} 2") } else { order.clone() };
            let entry = read_entry(json!({"text": text, "assume": [whole], "search": false}));
            assert!(
                entry["assumed"].as_array().is_some_and(|all| all[0].as_str().unwrap().starts_with(&order)),
                "{order}: {entry}"
            );
        }
    }
    let entry = read_entry(json!({"text": text, "assume": ["dark green lines: none"]}));
    assert_eq!(entry["assumed"], json!(["light green lines: renban lines"]));
    assert!(read_entry(json!({"text": text, "assume": ["red lines: none"]}))["error"].is_object());
}

#[test]
fn a_reading_without_the_search_says_that_it_is_provisional() {
    let text = drawn(json!({"lines": [line(GREY, json!([[0.5, 0.5], [0.5, 2.5]]))]}), "", "");
    let (glance, whole) =
        (read_entry(json!({"text": text, "search": false})), read_entry(json!({"text": text})));
    assert_eq!(json!([glance["provisional"], glance["assumed"]]), json!([true, ["grey lines: palindromes"]]));
    assert!(whole["provisional"].is_null() && whole["assumed"].is_null());
    assert!(read_entry(json!({"text": drawn(json!({}), "", ""), "search": false}))["provisional"].is_null());
}

/// The puzzle with all but these cells of the solution given.
fn nearly_full(open: &[usize], mut drawings: Value, words: &str, solution: &str) -> Puzzle {
    let cell =
        |(at, digit): (usize, char)| if open.contains(&at) { json!({}) } else { json!({"value": digit}) };
    drawings["cells"] = Vec::from_iter(SOLUTION.chars().enumerate().map(cell)).chunks(4).collect();
    puzzle(drawn(drawings, words, solution))
}

/// Left open, r1c1, r1c2, r3c1 and r3c2 can be filled in two ways.
const OPEN: [usize; 4] = [0, 1, 8, 9];

#[test]
fn rarer_rules_are_read_from_their_cues() {
    let grey = |points| json!({"lines": [line(GREY, points)]});
    let cage = |cells: Value, value: &str| json!({"cells": cells, "value": value});
    for (drawings, words, assumed) in [
        (
            grey(json!([[0.5, 0.5], [1.5, 0.5]])),
            "Cut the line into parts that add up to 5.",
            "grey lines: lines that split into sums of 5",
        ),
        (
            json!({"cages": [cage(json!([[0, 0], [1, 0]]), "6")]}),
            "A cage shows its product.",
            "numbered cages: product cages",
        ),
        (
            json!({"overlays": [{"center": [0.5, -0.5], "text": "1"}, {"center": [-0.5, 0.5], "text": "3"}]}),
            "Numbered rooms.",
            "black numbers outside: numbered rooms",
        ),
        (
            json!({"cages": [cage(json!([[0, 0], [1, 0]]), "A"), cage(json!([[3, 0], [3, 3]]), "A")]}),
            "Cages with one letter have one sum.",
            "cages with a label: one total for each label",
        ),
    ] {
        for solution in [SOLUTION, ""] {
            let read = nearly_full(&OPEN, drawings.clone(), words, solution);
            assert!(read.assumed().contains(&assumed), "{words}: {:?}", read.assumed());
            assert_eq!(read.solve(&Limits::new()).solution().unwrap().to_string(), SOLUTION);
            assert!(json!(read)["decorations"].is_array(), "the setter's drawing stays");
        }
    }
}

#[test]
fn doublers_are_hidden_values_that_the_clues_read() {
    let cages = json!({"cages": [{"cells": [[0, 0]], "value": 4}]});
    let read = nearly_full(
        &OPEN,
        cages,
        "A cage shows its sum. Each row, column and box hides a doubler.",
        SOLUTION,
    );
    assert_eq!(read.assumed(), ["the words: doublers", "numbered cages: killer cages"]);
    assert_eq!(read.solve(&Limits::new()).solution().unwrap().to_string(), SOLUTION);
}

#[test]
fn a_line_gets_a_second_meaning_only_where_that_settles_the_puzzle() {
    let lines = json!({"lines": [line(GREY, json!([[0.5, 1.5], [0.5, 2.5]]))]});
    let words = "No digit may repeat on the line. Adjacent digits on the line differ by exactly 3.";
    let assumed = |open: &[usize]| nearly_full(open, lines.clone(), words, SOLUTION).assumed().len();
    assert_eq!((assumed(&[0]), assumed(&OPEN)), (1, 2));
}

#[test]
fn a_sentence_in_ordinary_words_is_accounted_for_once_one_solution_bears_it_out() {
    let dot = json!({"overlays": [disc([1.0, 0.5], 0.3, "#FFFFFF", "")]});
    let plain = "Where a white dot sits, consecutive numbers touch it.";
    let unread = |open: &[usize], words: &str| nearly_full(open, dot.clone(), words, "").unread().len();
    assert_eq!(unread(&OPEN, plain), 0);
    assert_eq!(unread(&Vec::from_iter(0..16), plain), 1);
    assert_eq!(unread(&OPEN, "White dots join consecutive digits, unless one is prime."), 1);
}

#[test]
fn drawings_keep_their_opacity_turn_and_layer() {
    let read = json!(puzzle(sudokupad(json!({
        "overlays": [
            {"center": [1, 1], "width": 1.4, "height": 0.6, "backgroundColor": "#FF0000"},
            {"center": [0.5, 0.5], "text": "→", "angle": 45, "fontSize": 28},
        ],
        "lines": [{"wayPoints": [[0, 2], [4, 2]], "color": "#000000", "thickness": 4, "target": "overlay"}],
    }))));
    let [border, tint, arrow] = [0, 1, 2].map(|at| &read["decorations"][at]);
    assert_eq!(json!([border["layer"], tint["style"]]), json!(["over", {"opacity": 0.5, "fill": "#ff0000"}]));
    assert_eq!(json!([arrow["angle"], arrow["size"][0]]), json!([45.0, 0.5]));
    assert_eq!(read["meta"]["unread"], json!(["1 red rectangle", "1 label"]));
    assert!(puzzle(read).to_svg(&ninefold::DrawOptions::new()).contains("rotate(45 "));
}

#[test]
fn lines_that_share_a_bulb_may_each_draw_it() {
    let bulb = disc([2.5, 0.5], 0.8, GREY, "");
    let lines = [line(GREY, json!([[2.5, 0.5], [2.5, 1.5]])), line(GREY, json!([[2.5, 0.5], [1.5, 0.5]]))];
    let read = puzzle(drawn(json!({"lines": lines, "underlays": [bulb, bulb]}), "", ""));
    assert_eq!(read.assumed(), ["grey lines with a bulb: thermometers"]);
    assert!(json!(read)["decorations"].is_null());
}

#[test]
fn a_drawings_numbers_may_be_text_and_a_damaged_one_is_unread() {
    let dot = json!({"center": ["0.5", "1"], "width": "0.3", "height": "0.3", "rounded": true, "backgroundColor": "#000000"});
    assert_eq!(clues(drawn(json!({"overlays": [dot]}), "", SOLUTION))[0]["color"], "black");
    let damaged = json!({"lines": [line(GREY, json!([[null, 0.5], [0.5, 1.5]]))], "overlays": [{"center": ["n/a", 1], "text": "V"}]});
    assert_eq!(puzzle(drawn(damaged, "", "")).unread(), ["1 damaged line", "1 damaged shape"]);
}

fn rules_in_words(rules: Value) -> String {
    crate::drawing::tiny(rules, json!({"format_version": 2})).describe().rules_text()
}

#[test]
fn line_breaks_that_were_escaped_twice_are_line_breaks() {
    let read = puzzle(drawn(json!({}), r"Normal sudoku rules apply.\n\nNo frogs.", SOLUTION));
    assert_eq!(read.describe().setter_rules(), Some("Normal sudoku rules apply.\n\nNo frogs."));
}

#[test]
fn a_label_lists_its_cells_only_where_nothing_shows_them() {
    let rule = |cells: Value, style: Value| json!({"type": "custom", "each": "L", "cells": {"L": cells}, "holds": "even(sum(L))", "label": "Even totals", "style": style});
    let (one, other) = (json!([["r1c1", "r2c2"]]), json!([["r3c1", "r4c2"]]));
    let rows = json!((1..=4).map(|row| [1, 2, 3, 4].map(|col| format!("r{row}c{col}"))).collect::<Vec<_>>());
    let unseen = [one.clone(), other].map(|cells| rule(cells, json!({"opacity": 0})));
    assert!(rules_in_words(json!(unseen)).ends_with("Custom: Even totals."));
    assert!(rules_in_words(json!([rule(rows, json!({}))])).ends_with("Custom: Even totals."));
    assert!(
        rules_in_words(json!([rule(one, json!({}))])).ends_with("Custom: Even totals ((r1c1 and r2c2)).")
    );
}

#[test]
fn a_known_clue_in_a_general_form_has_its_usual_words() {
    let tie = |col: u8| {
        let allowed =
            (1..=4).flat_map(|a| (1..=4).map(move |b| [a, b])).filter(|&[a, b]| (a == col) == (b == 1));
        let pairs = [1, 3].map(|row| [format!("r{row}c1"), format!("r{row}c{col}")]);
        json!({"type": "relation", "op": "allowed", "params": [Vec::from_iter(allowed)], "pairs": pairs})
    };
    let whole = rules_in_words(json!([tie(2), tie(3), tie(4)]));
    assert!(
        whole.ends_with("Relation: In r1c1 and r3c1, a digit says in which column the 1 of its row is."),
        "{whole}"
    );
    assert!(rules_in_words(json!([tie(2), tie(3)])).contains("Pair r1c1 with r1c2"));

    let pairs = json!([["r1c1", "r2c3"], ["r1c1", "r3c2"], ["r2c3", "r3c2"]]);
    let renban =
        rules_in_words(json!([{"type": "relation", "op": "different", "params": [], "pairs": pairs},
        {"type": "relation", "op": "difference_at_most", "params": [2], "pairs": pairs}]));
    assert!(
        renban.ends_with(
            "Relation: The digits in r1c1, r2c3 and r3c2 are consecutive in any order, with no repeats."
        ),
        "{renban}"
    );
}
