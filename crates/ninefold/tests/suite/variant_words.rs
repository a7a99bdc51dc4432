//! The words of steps on variant rules: what things are called, and what is told as one step.

use ninefold::{DrawOptions, Limits, Puzzle, Step};
use serde_json::{Value, json};

/// An empty 9×9 grid with further rules.
fn document(rules: &[Value]) -> Value {
    let rules = [&[json!({"type": "box_grid", "origin": "r1c1", "box": [3, 3]})], rules].concat();
    json!({"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 9, "cols": 9}, "digits": 9,
        "givens": vec![0; 81], "rules": rules})
}

fn instances(code: &str, document: Value) -> Vec<Step> {
    Puzzle::from_json(&document.to_string()).unwrap().start().instances(code.parse().unwrap(), &Limits::new())
}

fn assert_says(steps: &[Step], words: &str) {
    let texts: Vec<_> = steps.iter().map(|step| &step.text).collect();
    assert!(texts.iter().any(|text| text.contains(words)), "{words:?} is not in {texts:#?}");
}

fn with_layer(name: &str, layer: Value, rules: &[Value]) -> Value {
    let mut document = document(rules);
    document["layers"] = json!({name: layer});
    document
}

/// The solve of a technique's example.
fn solve(code: &str) -> Vec<Step> {
    Puzzle::example(code.parse().unwrap()).unwrap().0.explain(&Limits::new()).unwrap()
}

#[test]
fn a_loop_is_told_without_its_layer() {
    let layer = json!({"values": [0, 1], "given": {"r1c1": 1}});
    let steps =
        instances("HVR", with_layer("on", layer, &[json!({"type": "loop", "layer": "on", "values": [1]})]));
    assert_says(
        &steps,
        "exactly two neighbours on it. Here r1c1 is on the loop, so r1c2 and r2c1 are on the loop.",
    );
}

#[test]
fn a_layer_lends_its_name_to_its_cells() {
    let steps = |name: &str, values: [u8; 2], value: u8| {
        let holds = format!("count(x == 3 and {name}(x) == {value} for x in row) == 1");
        let row = Vec::from_iter((1..=9).map(|col| format!("r1c{col}")));
        let rule = json!({"type": "custom", "cells": {"row": row}, "holds": holds, "label": "Just one"});
        let mut document = with_layer(name, json!({"values": values}), &[rule]);
        document["givens"][0] = 3.into();
        instances("HVR", document)
    };
    assert_says(
        &steps("doubler", [0, 1], 1),
        "r1c1 is 3, so by the rule \"Just one\" in row 1, r1c1 is a doubler.",
    );
    assert_says(&steps("marked", [0, 1], 0), "r1c1 is not marked.");
    assert_says(&steps("star", [0, 1], 1), "r1c1 is a star cell.");
    assert_says(&steps("factor", [1, 2], 2), "r1c1's factor is 2.");
}

#[test]
fn cells_in_a_row_are_given_by_their_ends_and_share_a_plural() {
    let row = Vec::from_iter((1..=9).map(|col| format!("r1c{col}")));
    let rule = json!({"type": "custom", "cells": {"row": row}, "holds": "sum(doubler(x) for x in row) == 1"});
    let layer = json!({"values": [0, 1], "given": {"r1c1": 1}});
    assert_says(&instances("HVR", with_layer("doubler", layer, &[rule])), "r1c2 to r1c9 are not doublers.");
}

#[test]
fn a_cage_among_doublers_is_read_with_its_house() {
    let row = Vec::from_iter((1..=9).map(|col| format!("r1c{col}")));
    let steps = |sum: u8, cells: &[&str]| {
        let rules = [
            json!({"type": "custom", "kind": "values", "value": "x * (1 + doubler(x))"}),
            json!({"type": "custom", "cells": {"row": row}, "holds": "sum(doubler(x) for x in row) == 1",
                "label": "One doubler"}),
            json!({"type": "cage", "sum": sum, "cells": cells}),
        ];
        instances("HVR", with_layer("doubler", json!({"values": [0, 1]}), &rules))
    };
    let large = steps(32, &["r1c1", "r1c2", "r1c3"]);
    assert_says(&large, "the rule \"One doubler\"");
    assert_says(&large, "r1c1, r1c2 and r1c3 must be 6 to 9");
    assert_says(&large, "can be met only if r1c1, r1c2 or r1c3 is a doubler. So by the rule \"One doubler\"");
    assert_says(&large, "r1c4 to r1c9 are not doublers.");
    let small = steps(3, &["r1c1", "r1c2"]);
    assert_says(&small, "r1c1 and r1c2 are not doublers");
    assert!(small.iter().all(|step| !step.text.contains("One doubler")));
}

#[test]
fn a_label_lends_its_heading_as_a_name_and_the_rest_is_quoted_once() {
    let demand = "the two digits of each marked pair add up to no more than four";
    let rule = |cells: [&str; 2]| {
        json!({"type": "custom", "cells": {"pair": cells}, "holds": "sum(pair) <= 4",
            "label": format!("Low pairs: {demand}")})
    };
    let document = json!({"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 4, "cols": 4}, "digits": 4,
        "givens": [0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 1],
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [2, 2]},
            rule(["r1c1", "r1c2"]), rule(["r2c3", "r2c4"]), rule(["r3c1", "r3c2"]), rule(["r1c1", "r2c1"])]});
    let steps = Puzzle::from_json(&document.to_string()).unwrap().explain(&Limits::new()).unwrap();
    let text = steps.iter().map(|step| step.text.as_str()).collect::<String>();
    assert_eq!(text.matches(demand).count(), 1, "{text}");
    assert!(text.matches("the \"Low pairs\" rule").count() > 1 && !text.contains('…'), "{text}");
}

#[test]
fn a_bound_on_a_total_knows_which_cells_differ() {
    let steps = |holds: &str| {
        let cells = json!({"part": ["r1c1", "r1c2", "r1c3"], "circle": ["r5c5"]});
        instances("TBL", document(&[json!({"type": "custom", "cells": cells, "holds": holds})]))
    };
    assert_says(&steps("sum(part) <= circle"), "r5c5 must be 6 to 9");
    assert_says(&steps("sum(part) >= 20 + circle"), "r5c5 must be 1 to 4");
    assert_says(&steps("sum(part) <= circle or sum(part) >= 24 + circle"), "r5c5 must be 6 to 9");
}

#[test]
fn anti_knight_keeps_its_name_in_short() {
    let document = document(&[json!({"type": "neighbours", "kind": "antiknight"})]);
    let puzzle = Puzzle::from_json(&document.to_string()).unwrap();
    let mut step = solve("NOP").into_iter().find(|step| step.technique.code() == "NOP").unwrap();
    step.rules = vec![1];
    assert!(puzzle.summarize(&[step]).text.contains("with the anti-knight rule"));
}

#[test]
fn an_indexer_has_its_name_however_it_is_stated() {
    let digits = || (1..=9).flat_map(|a| (1..=9).map(move |b| [a, b]));
    let relations = Vec::from_iter((2..=9).map(|col| {
        let allowed = Vec::from_iter(digits().filter(|&[a, b]| (a == col) == (b == 1)));
        json!({"type": "relation", "op": "allowed", "params": [allowed], "pairs": [["r1c1", format!("r1c{col}")], ["r2c1", format!("r2c{col}")]]})
    }));
    for rules in [relations, vec![json!({"type": "column_index", "cells": ["r1c1", "r2c1"]})]] {
        let mut document = document(&rules);
        document["givens"][0] = 4.into();
        assert_says(
            &instances("LSI", document),
            "By the column indexer, row 1's 1 is in r1c4 just when r1c1 is 4.",
        );
    }
}

#[test]
fn a_relation_is_named_for_what_it_demands() {
    let pairs = json!([["r1c1", "r5c5"], ["r1c1", "r9c9"], ["r5c5", "r9c9"]]);
    let relation =
        |op: &str, params: Value| json!({"type": "relation", "op": op, "params": params, "pairs": pairs});
    let (near, apart) = (relation("difference_at_most", json!([2])), relation("different", json!([])));
    for (rules, name) in
        [(vec![near.clone()], "By the \"differ by at most 2\" rule"), (vec![near, apart], "By the renban")]
    {
        let mut document = document(&rules);
        document["givens"][0] = 4.into();
        assert_says(&instances("LSI", document), name);
    }
}

/// The rows, columns and diagonals of the square with this corner.
fn lines(corner: usize) -> Vec<[String; 3]> {
    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    lines.map(|line| line.map(|at| format!("r{}c{}", corner + at / 3, corner + at % 3))).to_vec()
}

#[test]
fn equal_sums_or_eight_totals_are_a_magic_square() {
    let totals =
        lines(4).into_iter().map(|cells| json!({"type": "cage", "sum": 15, "cells": cells})).collect();
    for rules in [vec![json!({"type": "equal_sum", "segments": lines(4)})], totals] {
        let steps = instances("MSQ", document(&rules));
        assert_says(&steps, "Each line of the magic square at r4c4 makes 15");
        assert_says(&steps, "so it is the centre, r5c5");
    }
}

#[test]
fn a_square_that_lacks_its_diagonals_or_may_repeat_is_not_magic() {
    for segments in [&lines(4)[..6], &lines(4)[..7], &lines(3)] {
        assert_eq!(instances("MSQ", document(&[json!({"type": "equal_sum", "segments": segments})])), []);
    }
}

#[test]
fn neighbouring_steps_with_one_reason_are_one() {
    let steps: Vec<_> =
        ["LNS", "LNC", "KND", "PWC", "ARW", "STR", "CSP"].into_iter().flat_map(solve).collect();
    for two in steps.windows(2).filter(|two| two[1].n > 1) {
        assert_eq!(two[0].n + 1, two[1].n);
        assert!(!two.iter().all(|step| step.text.contains("would be equal")), "{}", two[1].text);
    }
    assert!(steps.iter().any(|step| step.text.contains(". In the same way, ") && !step.lemmas.is_empty()));
}

#[test]
fn a_rule_in_many_parts_goes_by_its_label_and_the_part_in_use() {
    let along = Vec::from_iter((1..=9).map(|row| [1, 2, 3].map(|col| format!("r{row}c{col}"))));
    for (label, noun) in [(None, "pattern"), (Some("No 9 first."), "\"No 9 first\" rule")] {
        let mut rule = json!({"type": "regex", "pattern": "[1-8]..", "along": along});
        label.inspect(|&label| rule["label"] = label.into());
        let steps = instances("TBL", document(&[rule]));
        assert_eq!(steps.len(), 9);
        for (row, step) in (1..).zip(&steps) {
            assert_says(std::slice::from_ref(step), &format!("the {noun} at r{row}c1"));
        }
    }
}

#[test]
fn a_short_trial_takes_each_list_of_a_pattern_as_a_clue() {
    let along = [["r1c1", "r1c2", "r1c3"], ["r5c4", "r5c5", "r5c6"]];
    let rule = json!({"type": "regex", "pattern": "1.1|[2-9].[1-9]", "along": along});
    let steps = instances("STR", document(&[rule]));
    let about_row_5 =
        Vec::from_iter(steps.into_iter().filter(|step| step.text.starts_with("Suppose r5c4 is 1")));
    assert_says(&about_row_5, "the pattern at r5c4");
}

#[test]
fn a_numbered_room_is_about_the_place_of_its_digit() {
    let cells = Vec::from_iter((1..=9).rev().map(|col| format!("r1c{col}")));
    let mut document =
        document(&[json!({"type": "numbered_room", "value": 4, "side": "right", "cells": cells})]);
    assert_says(
        &instances("NOP", document.clone()),
        "in the first cell. By the 4 numbered room clue right of r1c9, r1c6 and r1c9 cannot be 4.",
    );
    document["givens"][27 + 8] = 7.into();
    assert_says(&instances("PWC", document), "row 1's 4 is in r1c3 just when r1c9 is 7");
}

#[test]
fn a_rank_says_where_its_number_stands_among_four() {
    let cells = Vec::from_iter((1..=9).map(|col| format!("r1c{col}")));
    let mut document = document(&[json!({"type": "full_rank", "value": 12, "side": "left", "cells": cells})]);
    // The number of column 1 starts with 3 and 8.
    (document["givens"][0], document["givens"][9]) = (3.into(), 8.into());
    assert_says(&instances("CPS", document.clone()), "the largest of the four that start with 3");
    assert!(instances("TBL", document).is_empty());
}

#[test]
fn all_between_lines_lose_their_extremes_in_one_step() {
    let line = |row| json!({"type": "line", "kind": "between", "cells": ([1, 2, 3].map(|col| format!("r{row}c{col}")))});
    let steps = instances("NOP", document(&[1, 3, 5, 7].map(line)));
    assert_eq!(steps.len(), 1);
    assert_says(&steps, "By the between lines, r1c2, r3c2, r5c2 and r7c2 cannot be 1 or 9.");
}

#[test]
fn a_clue_with_many_ways_names_only_the_cells_that_matter() {
    let cells = ["r1c1", "r2c2", "r3c3", "r4c4", "r5c5"];
    let mut document = document(&[json!({"type": "line", "kind": "between", "cells": cells})]);
    document["candidates"] = json!({"r1c1": [1, 2, 3, 4, 5, 6], "r5c5": [1, 2, 3, 4, 5, 6], "r2c2": [3, 4, 5],
        "r3c3": [3, 4, 5], "r4c4": [3, 4, 5, 7]});
    assert_says(&instances("TBL", document), "r1c1 and r5c5 are 1 to 6, so r4c4 cannot be 7.");
}

#[test]
fn an_equation_shows_where_its_total_comes_from() {
    let cage = |sum, cells| json!({"type": "cage", "sum": sum, "cells": cells});
    let mut document = document(&[cage(14, ["r1c1", "r1c2", "r2c1"]), cage(6, ["r1c5", "r1c6", "r2c6"])]);
    document["givens"][9] = 7.into();
    assert_says(&instances("TOT", document), "add up to 13 (20 from the clues, less 7 placed).");
}

#[test]
fn a_trial_passes_through_several_equal_cells_in_one_move() {
    let equal =
        |one, other| json!({"type": "relation", "op": "equal", "params": [], "pairs": [[one, other]]});
    let mut document = document(&[equal("r1c4", "r5c1"), equal("r1c5", "r5c2")]);
    document["candidates"] =
        Value::from_iter((3..=9).map(|col| (format!("r5c{col}"), json!([2, 3, 4, 5, 6, 7, 8, 9]))));
    assert_says(&instances("STR", document), "r1c4 = r5c1 and r1c5 = r5c2, so ");
}

#[test]
fn a_long_colouring_shows_where_its_letters_end_up() {
    let givens = "000078000000005010000000009001000005000000000000003000400000200000000000090000000";
    let lines = [
        "r3c2 r2c3 r3c4 r4c5",
        "r2c9 r3c8 r4c7 r5c7",
        "r5c8 r6c8 r6c7 r6c6 r5c6 r4c6 r3c6",
        "r5c2 r4c2 r4c3 r4c4 r5c4 r6c4 r7c4",
        "r8c1 r7c2 r6c3 r5c3",
        "r7c8 r8c7 r7c6 r6c5",
    ];
    let line = |cells: &str| json!({"type": "line", "kind": "palindrome", "cells": Vec::from_iter(cells.split(' '))});
    let mut document = document(&lines.map(line));
    document["givens"] = givens.bytes().map(|digit| digit - b'0').collect();
    let puzzle = Puzzle::from_json(&document.to_string()).unwrap();
    let steps = puzzle.explain(&Limits::new()).unwrap();
    let step = steps.iter().find(|step| step.text.contains("singles and pointing put A in")).unwrap();
    assert!(step.lemmas.len() > 10, "{step:?}");
    let (outcome, drawing) =
        (puzzle.solve(&Limits::new()), puzzle.to_svg(&DrawOptions::new().step(step.clone())));
    for (letter, cells) in &step.letters {
        let digits = Vec::from_iter(cells.iter().map(|&cell| outcome.solution().unwrap().digit(cell)));
        assert!(digits.iter().all(|digit| *digit == digits[0]), "{letter} is {digits:?}");
        assert_eq!(drawing.matches(&format!(">{letter}<")).count(), cells.len());
    }
    assert!(step.letters[&'A'].len() > 5);
}
