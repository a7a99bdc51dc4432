//! The formats that state rules: f-puzzles, SudokuPad, ISS text, ipuz and later spellings of our own.

use ninefold::{Entry, Limits, Puzzle, Reader};
use serde_json::{Value, json};

use crate::{
    exchange::{assert_alike, tiny},
    read::{PUZZLE, assert_reads},
};

const EMPTY: &str = "................";

fn entry(text: impl ToString) -> Entry {
    Reader::new(text.to_string().as_bytes()).entries().next().unwrap()
}

pub fn puzzle(text: impl ToString) -> Puzzle {
    text.to_string().parse().unwrap()
}

/// The rules after the first, which states the houses.
pub fn clues(text: impl ToString) -> Value {
    json!(puzzle(text))["rules"].as_array().unwrap()[1..].into()
}

pub fn merged(mut object: Value, members: Value) -> String {
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    object.to_string()
}

pub fn fpuzzles(members: Value) -> String {
    merged(json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]}), members)
}

pub fn sudokupad(members: Value) -> String {
    let square = |top, left| json!([[top, left], [top, left + 1], [top + 1, left], [top + 1, left + 1]]);
    let regions = [square(0, 0), square(0, 2), square(2, 0), square(2, 2)];
    merged(json!({"cells": vec![vec![json!({}); 4]; 4], "regions": regions}), members)
}

pub fn ipuz(members: Value) -> String {
    let kind = ["http://ipuz.org/sudoku#1"];
    merged(json!({"version": "http://ipuz.org/v2", "kind": kind, "puzzle": ([[0; 4]; 4])}), members)
}

#[test]
fn a_players_digits_in_fpuzzles_are_progress() {
    let text = fpuzzles(json!({})).replacen("{},{}", r#"{"value":1,"given":true},{"value":"2"}"#, 1);
    assert_reads(&text, &["1..............."]);
    assert_eq!(entry(text).progress.unwrap().to_string(), "12..............");
}

#[test]
fn fpuzzles_constraints_keep_their_fine_print() {
    let dot = json!([{"cells": ["R1C2", "R1C1"], "value": "3"}]);
    let spared = &clues(fpuzzles(json!({"difference": dot, "nonconsecutive": true})))[1];
    assert_eq!((&spared["op"], &spared["except"]), (&json!("not_consecutive"), &json!([["r1c1", "r1c2"]])));
    let maxima = clues(fpuzzles(json!({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]})));
    let pairs: Vec<&Value> = maxima.as_array().unwrap().iter().map(|edge| &edge["cells"]).collect();
    assert_eq!(json!(pairs), json!([["r2c1", "r1c1"], ["r1c3", "r1c2"], ["r2c2", "r1c2"]]));
    let looped =
        clues(fpuzzles(json!({"renban": [{"lines": [["R1C2", "R1C3", "R2C3", "R1C2"], ["R4C4"]]}]})));
    assert_eq!(
        looped,
        json!([{"type": "line", "kind": "renban", "closed": true, "cells": ["r1c2", "r1c3", "r2c3"]}])
    );
    let indexed = json!([{"type": "table", "cells": ["r2c1", "r2c2", "r2c3", "r2c4"], "allowed": [
        [1, 2, 3, 4], [1, 2, 4, 3], [1, 3, 2, 4], [1, 3, 4, 2], [1, 4, 2, 3], [1, 4, 3, 2],
        [2, 1, 3, 4], [2, 1, 4, 3], [3, 2, 1, 4], [3, 4, 1, 2], [4, 2, 3, 1], [4, 3, 2, 1],
    ]}]);
    assert_alike(&puzzle(fpuzzles(json!({"columnindexer": [{"cells": ["R2C1"]}]}))), &tiny(indexed));
}

#[test]
fn fpuzzles_refusals_point_into_the_file() {
    for (members, words) in [
        (json!({"ripple": [{"lines": [["R1C1", "R1C2"]]}]}), "!\"ripple\""),
        (json!({"negative": ["sandwich"]}), "!negative[0]: "),
        (json!({"thermometer": [{"lines": [["R1C1", "R0C1"]]}]}), "!thermometer[0].lines[0][1]: "),
        (json!({"xv": [{"cells": ["R1C1", "R3C3"], "value": "x"}]}), "!xv[0]: "),
        (json!({"size": 1_000_000_000}), "!size"),
        (json!({"size": 4.0}), EMPTY),
        (json!({"nabner": [], "fogofwar": null, "antiking": false}), EMPTY),
    ] {
        assert_reads(fpuzzles(members), &[words]);
    }
    assert_reads(fpuzzles(json!({})).replacen("{}", r#"{"region":1}"#, 1), &["!3 cells, not 4"]);
}

#[test]
fn sudokupad_cages_are_rules_titles_or_drawings() {
    let cells = json!([[0, 1], [0, 2]]);
    let text = sudokupad(json!({"cages": [
        {"cells": cells, "value": "5"}, {"cells": cells, "value": 5, "unique": false}, {"cells": cells},
        {"value": "title: Two: cages"}, {"value": "antiknight: true"},
    ]}));
    let types: Vec<Value> =
        clues(&text).as_array().unwrap().iter().map(|rule| rule["type"].clone()).collect();
    assert_eq!(types, ["sum", "neighbours", "cage", "cage"]);
    assert_eq!(puzzle(&text).title(), Some("Two: cages"));
    assert_eq!(
        puzzle(text).assumed(),
        ["numbered cages: killer cages", "cages without a number: no repeats"]
    );
    assert_reads(sudokupad(json!({"global": ["antiqueen"]})), &["!antiqueen"]);
}

fn count(text: impl ToString) -> u64 {
    puzzle(text).count(1000, &Limits::new()).solutions
}

#[test]
fn keys_with_no_bearing_on_the_rules_are_passed_over() {
    for text in [
        fpuzzles(json!({"fogofwar": [], "foglight": [], "negative": ["foglight"]})),
        fpuzzles(json!({"successMessage": "Bravo", "editor": "mine"})),
        sudokupad(json!({"cages": [{"value": 0}], "metadata": {"msgcorrect": "Bravo"}})),
    ] {
        assert_eq!((clues(&text), puzzle(&text).unread().len()), (json!([]), 0), "{text}");
    }
    assert_reads(sudokupad(json!({"antiqueen": true})), &["!antiqueen"]);
}

#[test]
fn fog_is_read_in_each_of_its_spellings() {
    let lit = json!({"type": "fog", "lit": ["r1c1", "r1c2", "r2c1", "r2c2"]});
    for text in [
        fpuzzles(json!({"fogofwar": ["R1C1"]})),
        fpuzzles(json!({"cage": [{"cells": ["R1C1"], "value": "FOW"}]})),
        fpuzzles(
            json!({"foglight": ["R1C1", "R2C2"], "killercage": [{"cells": ["R1C2", "R2C1"], "value": "FOGLIGHT"}]}),
        ),
        sudokupad(json!({"foglight": [[0, 0], [0, 1], [1, 0], [1, 1], [9, 9]]})),
        sudokupad(json!({"cages": [{"value": "foglight: r1c1-r2c2"}]})),
    ] {
        assert_eq!((clues(&text), puzzle(&text).unread().len()), (json!([lit]), 0), "{text}");
    }
    let trigger = json!({"trigger": {"cell": "r1c1r4c4"}, "effect": {"type": "foglight", "cells": "r2c3"}});
    assert_eq!(
        clues(sudokupad(json!({"triggereffect": [trigger]}))),
        json!([{"type": "fog", "lit": [], "triggers": [{"when": ["r1c1", "r4c4"], "light": ["r2c3"]}]}])
    );
}

#[test]
fn the_success_message_is_kept() {
    for text in [
        fpuzzles(json!({"successMessage": "Bravo"})),
        sudokupad(json!({"cages": [{"value": "msgcorrect: Bravo"}]})),
    ] {
        assert_eq!(json!(puzzle(&text))["meta"]["success_message"], "Bravo");
    }
}

#[test]
fn facts_are_found_wherever_the_file_has_them() {
    let solution = "2143341212344321";
    let cages = json!([
        {"cells": ["R2C2"], "value": "Title: Dusk"}, {"cells": [], "value": format!("solution: {solution}")},
    ]);
    for members in [
        json!({"cage": cages}),
        json!({"title": "Dusk", "solution": solution}),
        json!({"metadata": {"title": "Dusk", "solution": solution}}),
    ] {
        let read = puzzle(fpuzzles(members));
        assert_eq!((read.title(), read.unread().len()), (Some("Dusk"), 0));
        assert_eq!(read.stored_solution().unwrap().to_string(), solution);
    }
    for members in
        [json!({"metadata": {"antiking": true}}), json!({"antiking": true, "metadata": {"antiking": true}})]
    {
        assert_eq!(clues(fpuzzles(members)), json!([{"type": "neighbours", "kind": "antiking"}]));
    }
}

#[test]
fn totals_that_are_no_clues_are_left_out() {
    let zero = fpuzzles(json!({"killercage": [{"cells": ["R1C2", "R1C3"], "value": 0}]}));
    assert_eq!(clues(zero), json!([{"type": "cage", "cells": ["r1c2", "r1c3"]}]));
    let region = json!({"style": "extraregion", "unique": true, "sum": 3, "cells": [[0, 1], [1, 2]]});
    let row =
        json!({"hidden": true, "unique": true, "type": "rowcol", "cells": [[0, 0], [0, 1], [0, 2], [0, 3]]});
    assert_eq!(
        clues(sudokupad(json!({"cages": [region, row]}))),
        json!([{"type": "region", "kind": "extra", "cells": ["r1c2", "r2c3"]}])
    );
}

#[test]
fn disjoint_groups_follow_the_actual_regions() {
    let rows = [[0, 0, 1, 1], [0, 2, 1, 1], [0, 2, 2, 3], [2, 3, 3, 3]];
    let grid = rows.map(|row| row.map(|region| json!({"region": region})));
    let rules = clues(fpuzzles(json!({"grid": grid, "disjointgroups": true})));
    assert_eq!(rules[4]["cells"], json!(["r1c1", "r1c3", "r2c2", "r3c4"]));
    assert_eq!(count(sudokupad(json!({"global": ["disjoint"]}))), count(".Shape~4x4.DisjointSets"));
}

#[test]
fn entropic_groups_suit_the_size() {
    for (size, groups) in [(4, json!([[1], [2, 3], [4]])), (8, json!([[1, 2, 3], [4, 5], [6, 7, 8]]))] {
        let line = json!([{"lines": [["R2C1", "R2C2", "R2C3"]]}]);
        let members = json!({"size": size, "grid": vec![vec![json!({}); size]; size], "entropicline": line});
        assert_eq!(clues(fpuzzles(members))[0]["groups"], groups);
    }
}

#[test]
fn sudokupad_payloads_are_read_packed_bare_and_on_other_sites() {
    // A 7 and five blanks, twelve times six blanks, and three blanks.
    let (id, line) = (format!("scfv{}K", "o".repeat(12)), format!("7{}", ".".repeat(80)));
    assert_reads(format!("https://sudokupad.app/{id}\n{id}"), &[&line, &line]);
    assert_reads("https://sudokupad.app/scf1a2b3c", &["!short link"]);
    let original = puzzle(fpuzzles(json!({"antiking": true})));
    let link = original.to_sudokupad().unwrap();
    for site in ["https://example.org/sudocle/", "https://example.org/?id="] {
        assert_eq!(clues(link.replace("https://sudokupad.app/", site))[0]["kind"], "antiking");
    }
    for title in ["Plain", "A 6\" board"] {
        let text = format!("{{t:'{title}',ce:[[{{v:1}},],[,]],re:[[[0,0],[0,1]],[[1,0],[1,1]]]}}\n");
        assert_eq!(puzzle(text).title(), Some(title));
    }
}

#[test]
fn iss_lines_mean_what_they_do_there() {
    assert_eq!(clues(".Shape~4x4.Lockout~0~R1C1~R2C2~R3C3")[0]["value"], 1);
    assert_reads(".Shape~4x4.Renban~R1C1~R1C2~R2C2~R1C1", &["!a cell twice"]);
}

#[test]
fn pencilmark_spells_colours_and_mathrax_sums_its_own_way() {
    let block = ["r1c2", "r1c3", "r2c2", "r2c3"];
    let ours = tiny(json!([
        {"type": "region", "kind": "colour", "cells": ["r1c1", "r3c3"]},
        {"type": "corner", "kind": "mathrax", "op": "+", "value": 6, "cells": block},
    ]));
    let later = json!(ours).to_string().replace("colour", "color").replace(r#""+""#, r#""sum""#);
    let later = later.replace("sudoku-puzzle", "pencilmark-puzzle");
    assert_eq!(puzzle(later.replace(r#""value":6"#, r#""sum":6"#)), ours);
}

#[test]
fn links_that_hold_no_puzzle_say_so() {
    for link in ["https://sudokupad.app/abc123", "https://f-puzzles.com/?id=y2abc", "https://tinyurl.com/abc"]
    {
        assert_reads(link, &["!short link"]);
    }
    assert_reads(format!("https://beta.sudokupad.app/scf{}", "A".repeat(40)), &["!80 cells"]);
    assert_reads(format!("https://sudokupad.app/\nhttps://notsudokupad.app/abc\n{PUZZLE}"), &[PUZZLE]);
}

#[test]
fn iss_text_may_be_wrapped_commented_and_titled() {
    let whole = puzzle(".Shape~4x4.AntiKing.Cage~5~R1C1~R1C2.~R4C4_2");
    for text in [
        "Monday\n.AntiKing\n# cages\n\n.Cage~5~R1C1~R1\nC2 .~r4c4_2.\n.Shape~4x4\nGood luck",
        "\".Shape~4x4.AntiKing\",,\n.Cage~5~R1C1~R1C2.Given~R4C4_2,,",
        "Monday;.Shape~4x4.AntiKing.Cage~5~R1C1~R1C2.~R4C4_2;easy",
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.AntiKing.Cage~5~R1C1~R1C2.~R4C4_2.",
    ] {
        assert_eq!(puzzle(text), whole, "{text}");
    }
    assert_reads(format!(".{} ~ hard", &PUZZLE[1..]), &[&format!(".{}", &PUZZLE[1..])]);
}

#[test]
fn iss_refusals_name_the_line_and_the_constraint() {
    for (text, words) in [
        (".Shape~4x4\n# note\n.Doppelganger", "!line 3: .Doppelganger"),
        (".Shape~4x4\n.Cage~5~R1C1~R1C5", "!\"R1C5\""),
        (".Shape~4x4\n\n.Modular~2~R1C1~R3C3", "!line 3: .Modular"),
        (".Shape~4x6~5", "!cannot fill"),
        (".Shape~9x9~0-7", "!cannot fill"),
        (".~R1C1_1\n.~R1C1_2", "!both 1 and 2"),
        (".~R1C1_1\nand the cages\n.Cage~3~R2C1~R2C2", "!line 2"),
        (".~R1C1_1\n. . 3 . 2 . 6 . .", "!constraint"),
        (".Cage~5~R1C1,R1C2", "!a comma"),
        (".AntiKing\n.Cage~5~R1C1,R1C2", "!R1C1,R1C2"),
        ("Cage~5~R1C1~R1C2", "!damaged at its start"),
    ] {
        assert_reads(text, &[words]);
    }
}

#[test]
fn an_iss_table_gets_the_name_of_its_operation() {
    let relation = json!({"type": "relation", "op": "less", "params": [], "pairs": [["r1c1", "r3c3"], ["r2c1", "r4c4"]]});
    assert_eq!(clues(".Shape~4x4.Pair~Oj~_rising~R1C1~R3C3~~R2C1~R4C4"), json!([relation]));
    assert_eq!(clues(".Shape~4x4.Thermo~R1C1~R3C3")[0]["op"], "less");
}

#[test]
fn ipuz_has_its_own_symbols_and_counts_from_0_or_1() {
    let lettered = ipuz(json!({"charset": "WORD"})).replacen("0,0", r#""R",{"given":"W"}"#, 1);
    assert_reads(format!("ipuz({lettered})"), &["31.............."]);
    let cage = json!([{"type": "cage", "sum": 7, "cells": ["r1c3", "r1c4"]}]);
    assert_eq!(clues(ipuz(json!({"cages": [{"value": 7, "cells": [[3, 1], [4, 1]]}]}))), cage);
    assert_eq!(clues(ipuz(json!({"cages": [{"value": 7, "rect": [2, 0, 3, 0]}]}))), cage);
    let product = json!({"kind": ["http://ipuz.org/sudoku/calcudoku#1"], "cages": [{"value": 4, "operator": "*", "rect": [0, 0, 1, 0]}]});
    assert_eq!(clues(ipuz(product))[0]["allowed"], json!([[4, 1], [2, 2], [1, 4]]));
    assert_reads(ipuz(json!({"kind": ["http://ipuz.org/crossword#1"]})), &["!crossword"]);
    assert_reads(ipuz(json!({"kind": ["http://ipuz.org/sudoku/diagonalsudoku#1"]})), &["!\"zones\""]);
}

#[test]
fn later_spellings_are_read_where_they_only_rename() {
    let block = ["r2c2", "r2c3", "r3c2", "r3c3"];
    let ours = tiny(json!([
        {"type": "edge", "kind": "less", "cells": ["r1c2", "r1c1"]},
        {"type": "contains", "digits": [1], "cells": block},
        {"type": "corner", "kind": "mathrax", "op": "x", "value": 4, "cells": block},
        {"type": "neighbours", "kind": "antiking"},
        {"type": "neighbours", "op": "not_sum", "params": [7], "where": "knight"},
        {"type": "relation", "op": "any_of", "params": [["ratio", [2]], ["equal", []]], "pairs": [["r1c1", "r4c4"]]},
    ]));
    let later = merged(
        json!(ours),
        json!({"format": "pencilmark-puzzle", "rules": [
            {"type": "box_grid", "box": [2, 2], "count": [2, 2]},
            {"type": "edge", "kind": "greater", "cells": ["r1c1", "r1c2"]},
            {"type": "quadruple", "digits": [1], "cells": block},
            {"type": "corner", "kind": "mathrax", "op": "product", "value": 4, "cells": block},
            {"type": "neighbors", "kind": "antiking"},
            {"type": "neighbors", "op": "not_sum", "sum": 7, "step": "knight"},
            {"type": "relation", "any_of": [{"op": "ratio", "value": 2}, {"op": "equal"}], "pairs": [["r1c1", "r4c4"]]},
        ]}),
    );
    assert_eq!(puzzle(&later), ours);
    assert!(Puzzle::from_json(&later).is_err());
    assert_reads(later.replace("\"count\":[2,2]", "\"count\":[1,2]"), &["!rules[0].count"]);
    assert_eq!(json!(puzzle(later.replacen('{', "{\"placed\":{\"r1c1\":1},", 1)))["placed"]["r1c1"], 1);
    let houseless = later.replace(r#"{"type":"box_grid","box":[2,2],"count":[2,2]},"#, "");
    assert_eq!(json!(puzzle(houseless))["rules"][3]["where"], "diagonal");
}
