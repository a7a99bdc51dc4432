//! Custom rules, hidden values, chaos and shading, through every verb.

use ninefold::{AnswerStatus, DrawOptions, Limits, Outcome, Puzzle};
use rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::corpus::shared_lines;

fn four_by_four(members: Value) -> Puzzle {
    let mut document = json!({
        "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 4, "cols": 4}, "digits": 4, "givens": vec![0; 16],
    });
    document.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    Puzzle::from_json(&document.to_string()).unwrap()
}

fn boxes() -> Value {
    json!({"type": "box_grid", "origin": "r1c1", "box": [2, 2]})
}

#[test]
fn the_shared_cases_have_their_counts_and_suit_every_verb() {
    let limits = Limits::new();
    for case in shared_lines("conformance/open-rules.jsonl") {
        let (name, puzzle) = (&case["name"], case["puzzle"].to_string().parse::<Puzzle>());
        let puzzle = puzzle.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(puzzle.count(u64::MAX, &limits).solutions, case["count"], "{name}");
        assert_eq!(Puzzle::from_json(&puzzle.to_json()).unwrap().to_json(), puzzle.to_json(), "{name}");
        assert_eq!(
            puzzle.to_pencilmark().unwrap().parse::<Puzzle>().unwrap().fingerprint(),
            puzzle.fingerprint(),
            "{name}"
        );
        for exported in
            [puzzle.to_iss(), puzzle.to_fpuzzles(), puzzle.to_ipuz(), puzzle.to_line()].into_iter().flatten()
        {
            assert_eq!(
                exported.parse::<Puzzle>().unwrap().count(u64::MAX, &limits).solutions,
                case["count"],
                "{name}: {exported}"
            );
        }
        assert!(puzzle.describe().rules().all(|(_, text)| text.ends_with('.')), "{name}");

        // Digits of one solution are given until it is the only one.
        let Outcome::Multiple(solution, _) = puzzle.solve(&limits) else { panic!("{name}") };
        assert_eq!(puzzle.check_answer(&solution).status, AnswerStatus::Solved, "{name}");
        let (mut document, mut proper) = (json!(puzzle), puzzle.clone());
        while let Outcome::Multiple(first, second) = proper.solve(&limits) {
            let at = first.entries().iter().zip(second.entries()).position(|(a, b)| a != b).unwrap();
            document["givens"][at] = json!(solution.entries()[at]);
            proper = Puzzle::from_json(&document.to_string()).unwrap();
        }
        for step in proper.explain(&limits).unwrap() {
            assert!(
                step.placements.iter().all(|mark| solution.digit(mark.cell) == Some(mark.digit)),
                "{name}"
            );
            assert!(
                step.eliminations.iter().all(|mark| solution.digit(mark.cell) != Some(mark.digit)),
                "{name}"
            );
        }
        assert!(
            proper.grade(&Default::default(), &limits).is_ok() && proper.start().hint(&limits).is_ok(),
            "{name}"
        );
    }
}

#[test]
fn a_conflict_and_a_step_quote_the_label_and_the_hint_is_drawn() {
    let rule = json!({"type": "custom", "cells": {"a": ["r1c1"], "b": ["r1c2"]}, "holds": "a - b == 3", "label": "Drops <three>", "draw": "dot"});
    let puzzle = four_by_four(
        json!({"givens": [0, 0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 3, 0], "rules": [boxes(), rule]}),
    );
    let conflicts = puzzle.check_answer(&puzzle.parse_grid("43.. ..1. .2.. ..3.").unwrap()).conflicts;
    assert_eq!(conflicts[0].text, "the rule \"Drops <three>\" must hold, but r1c1 is 4 and r1c2 is 3");
    let svg = puzzle.to_svg(&DrawOptions::new());
    assert!(svg.contains(r#"data-rule="1""#) && svg.contains("Drops &lt;three"), "{svg}");
    let tiny = r#"{"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 1, "cols": 2}, "digits": 4, "givens": [0, 0], "rules": [RULE]}"#;
    let steps =
        Puzzle::from_json(&tiny.replace("RULE", &rule.to_string())).unwrap().explain(&Limits::new()).unwrap();
    assert!(steps[0].text.contains("\"Drops <three>\""), "{}", steps[0].text);
}

#[test]
fn a_rule_that_uses_a_definition_is_the_rule_written_out() {
    let cells = json!({"a": ["r1c1"], "b": ["r1c2"]});
    let used = four_by_four(json!({
        "definitions": {"drop": {"holds": "(a)>b", "label": "Drop", "draw": "dot"}},
        "rules": [boxes(), {"type": "custom", "use": "drop", "cells": cells, "label": "Fall"}],
    }));
    let written_out =
        four_by_four(json!({"rules": [boxes(), {"type": "custom", "holds": "a > b", "cells": cells}]}));
    assert_eq!(used.fingerprint(), written_out.fingerprint());
    assert_eq!(
        json!(used)["rules"][1],
        json!({"type": "custom", "use": "drop", "cells": cells, "label": "Fall"})
    );
    assert_eq!(Puzzle::from_json(&used.to_json()).unwrap(), used);
}

#[test]
fn the_later_keys_enter_the_fingerprint_and_need_version_2() {
    let plain = four_by_four(json!({"rules": [boxes()]}));
    assert_eq!(json!(plain)["format_version"], 1);
    for (key, value) in [
        ("placed", json!({"r1c1": 2})),
        ("unknowns", json!({"T": {"range": [1, 3]}})),
        ("layers", json!({"up": {"values": [0, 5]}})),
    ] {
        let puzzle = four_by_four(json!({"rules": [boxes()], key: value}));
        assert!(puzzle.fingerprint() != plain.fingerprint() && json!(puzzle)[key] == value, "{key}");
        let earlier =
            Puzzle::from_json(&puzzle.to_json_line().replace("\"format_version\":2", "\"format_version\":1"));
        assert!(earlier.unwrap_err().to_string().contains(key));
    }
}

#[test]
fn an_answer_needs_one_choice_of_hidden_values_for_all_rules() {
    let rules = ["r1c1 == T", "r2c3 == T"].map(|holds| json!({"type": "custom", "holds": holds}));
    let puzzle =
        four_by_four(json!({"unknowns": {"T": {"range": [1, 4]}}, "rules": [boxes(), rules[0], rules[1]]}));
    let status = |grid| puzzle.check_answer(&puzzle.parse_grid(grid).unwrap()).status;
    assert_eq!(
        [status("1234 3412 2143 4321"), status("1234 3421 2143 4312")],
        [AnswerStatus::Solved, AnswerStatus::Wrong]
    );
}

#[test]
fn a_solution_comes_with_its_regions_and_shading_which_can_be_drawn() {
    let puzzle = four_by_four(
        json!({"rules": [{"type": "chaos", "no_2x2": true}, {"type": "yin_yang", "shaded": ["r4c4"]}]}),
    );
    let solution = puzzle.solve_first(&Limits::new()).solution().unwrap().clone();
    assert_eq!(puzzle.check_answer(&solution).status, AnswerStatus::Solved);
    let found = puzzle.hidden_values(&solution, &Limits::new()).unwrap();
    assert_eq!((found.regions.as_ref().unwrap()[0], found.shading.as_ref().unwrap()[15]), (Some(1), Some(1)));
    assert!(
        puzzle.to_svg(&DrawOptions::new().hidden_values(found)).len()
            > puzzle.to_svg(&DrawOptions::new()).len()
    );
}

#[test]
fn a_solution_shades_its_marked_cells_unless_it_has_another_shading() {
    let badges = |other: Value| {
        let mark = json!({"type": "custom", "cells": {"L": ["r1c1"]}, "holds": "doubler(L[1]) == 1"});
        let puzzle = four_by_four(json!({"layers": {"doubler": {"values": [0, 1]}}, "rules": [other, mark]}));
        let solution = puzzle.solve_first(&Limits::new()).solution().unwrap().clone();
        let mut found = puzzle.hidden_values(&solution, &Limits::new()).unwrap();
        found.layers.values_mut().for_each(|values| values[1..].fill(Some(0)));
        let svg = puzzle.to_svg(&DrawOptions::new().hidden_values(found));
        (svg.contains("c8c8c8"), svg.contains("ffe066"))
    };
    assert_eq!([badges(boxes()), badges(json!({"type": "yin_yang"}))], [(true, false), (true, true)]);
    assert!(badges(json!({"type": "region", "kind": "extra", "cells": ["r2c2", "r2c3", "r3c2", "r3c3"]})).1);
}

#[test]
fn sight_clues_are_told_by_their_circles_unless_other_clues_have_some() {
    let words = |other: Value| {
        let sight = json!({"type": "region_sight", "cells": ["r1c1", "r2c3"]});
        four_by_four(json!({"rules": [{"type": "chaos"}, sight, other]})).describe().rules_text()
    };
    assert!(
        words(json!({"type": "region_border", "cells": ["r1c1", "r1c2"]})).contains("In a circle, the digit")
    );
    assert!(
        words(json!({"type": "cell", "kind": "odd", "cells": ["r4c4"]}))
            .contains("In r1c1 and r2c3, the digit")
    );
}

#[test]
fn pencilmark_gets_its_own_spellings_and_a_table_as_a_custom_rule() {
    let puzzle = four_by_four(json!({"rules": [
        boxes(),
        {"type": "edge", "kind": "less", "cells": ["r1c1", "r1c2"]},
        {"type": "neighbours", "op": "not_sum", "params": [8], "where": "knight"},
        {"type": "table", "cells": ["r3c1", "r3c2"], "allowed": [[1, 2], [4, 3]]},
    ]}));
    let text = puzzle.to_pencilmark().unwrap();
    let rules = &serde_json::from_str::<Value>(&text).unwrap()["rules"];
    assert_eq!(rules[1], json!({"type": "edge", "kind": "greater", "cells": ["r1c2", "r1c1"]}));
    assert_eq!(rules[2], json!({"type": "neighbors", "op": "not_sum", "sum": 8, "step": "knight"}));
    assert_eq!(
        (&rules[0]["count"], &rules[3]["holds"]),
        (&json!([2, 2]), &json!("c == [1, 2] or c == [4, 3]"))
    );
    assert_eq!(text.parse::<Puzzle>().unwrap().count(999, &Limits::new()), puzzle.count(999, &Limits::new()));
    let nabner =
        four_by_four(json!({"rules": [{"type": "line", "kind": "nabner", "cells": ["r1c1", "r1c2"]}]}));
    assert!(nabner.to_pencilmark().unwrap_err().to_string().contains("nabner"));
}

#[test]
fn fog_changes_no_solution_and_nothing_gives_away_what_it_hides() {
    let fog = json!({"type": "fog", "lit": ["r1c1"], "triggers": [{"when": ["r1c1"], "light": ["r2c2"]}]});
    let cage = json!({"type": "cage", "sum": 7, "cells": ["r4c1", "r4c2"]});
    let puzzle = four_by_four(
        json!({"givens": [0, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 0, 0, 2, 1], "rules": [boxes(), fog, cage]}),
    );
    let limits = Limits::new();
    assert_eq!((puzzle.solve(&limits).status(), &json!(puzzle)["rules"][1]), ("unique", &fog));
    assert_eq!(puzzle.explain(&limits).unwrap_err().outcome(), &Outcome::Fog);
    assert!(puzzle.start().hint(&limits).is_err() && puzzle.grade(&Default::default(), &limits).is_err());
    let svg = puzzle.to_svg(&DrawOptions::new());
    assert!(svg.contains("Fog") && !svg.contains(">7<") && !svg.contains(">3<"), "{svg}");
    for refusal in [puzzle.to_iss(), puzzle.to_fpuzzles(), puzzle.to_pencilmark()] {
        assert!(refusal.unwrap_err().to_string().contains("fog"));
    }
}

#[test]
fn a_timeout_stops_the_compiling_of_an_expression() {
    let limits = ninefold::Limits::new().timeout(std::time::Duration::ZERO);
    let with_rule = |rule: serde_json::Value| {
        serde_json::json!({"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 1, "cols": 9},
            "digits": 9, "givens": vec![0; 9], "rules": [rule]})
    };
    let long = "let f(n) = if n == 0 then 1 else f(n - 1) + f(n - 1); f(12) > r1c1";
    let text = with_rule(serde_json::json!({"type": "custom", "holds": long})).to_string();
    let Some(ninefold::Item::Record(record)) = ninefold::Reader::new(text.as_bytes()).next() else {
        panic!()
    };
    assert_eq!(record.parse_within(&limits).puzzle.unwrap_err().kind(), ninefold::ErrorKind::OutOfReach);
    assert!(text.parse::<ninefold::Puzzle>().is_ok());
}

#[test]
fn the_api_and_a_drawing_give_the_loop_that_was_found() {
    let document = serde_json::json!({
        "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 3, "cols": 3}, "digits": 1,
        "givens": vec![0; 9], "layers": {"on": {"values": [0, 1]}},
        "rules": [{"type": "loop", "layer": "on", "values": [1], "size": 8}],
    });
    for first in [false, true] {
        let reply = ninefold::api::call(
            &serde_json::json!({"op": "solve", "puzzle": document, "first": first}).to_string(),
        );
        assert!(reply.contains(r#""hidden":{"layers":{"on":[1,1,1,1,0,1,1,1,1]}}"#), "{reply}");
    }
    let (puzzle, limits) =
        (document.to_string().parse::<ninefold::Puzzle>().unwrap(), ninefold::Limits::new());
    let hidden = puzzle.hidden_values(puzzle.solve(&limits).solution().unwrap(), &limits).unwrap();
    let paths = |options| puzzle.to_svg(&options).matches("<path").count();
    assert!(paths(ninefold::DrawOptions::new().hidden_values(hidden)) > paths(ninefold::DrawOptions::new()));
}

#[test]
fn a_step_by_an_inequality_removes_no_digit_of_any_solution() {
    let (mut random, limits, mut removed) = (rand_pcg::Pcg32::seed_from_u64(1), Limits::new(), 0);
    let mut below = |bound: u32| random.next_u32() % bound;
    for _ in 0..200 {
        let mut cells =
            |count| Vec::from_iter((0..count).map(|_| format!("r{}c{}", 1 + below(2), 1 + below(4))));
        let cells = json!({"a": cells(4), "b": cells(2)});
        let mut bound = || {
            let term = ["x", "2 * x", "x * x", "x mod 2"][below(4) as usize];
            format!("sum({term} for x in a) {} sum(b) + {}", ["<=", ">="][below(2) as usize], below(12))
        };
        let holds = [bound(), format!("{} or {}", bound(), bound())];
        let rule = json!({"type": "custom", "cells": cells, "holds": holds[below(2) as usize]});
        let puzzle = four_by_four(json!({"rules": [boxes(), rule]}));
        let possible = puzzle.analyze(&limits).candidates;
        for lost in puzzle
            .start()
            .instances("TBL".parse().unwrap(), &limits)
            .iter()
            .flat_map(|step| &step.eliminations)
        {
            let digits = possible[usize::from(lost.cell.row() * 4 + lost.cell.col() - 5)].as_ref().unwrap();
            assert!(!digits.contains(&lost.digit), "{lost} by {rule}");
            removed += 1;
        }
    }
    assert!(removed > 100, "{removed}");
}

#[test]
fn the_order_of_a_comparison_of_regions_does_not_change_the_search() {
    let nodes = |comparison: &str| {
        let holds = format!("(x, N) => x == 1 + count({comparison} for y in N)");
        let suns = json!({"type": "custom", "scope": {"neighbors": "king", "cells": "C"}, "holds": holds,
            "cells": {"C": ["r2c2", "r3c3"]}});
        let puzzle = four_by_four(json!({"rules": [{"type": "chaos", "origin": "r1c1"}, suns]}));
        (1..).find(|&nodes| puzzle.count(u64::MAX, &Limits::new().max_nodes(nodes * 50)).exact)
    };
    assert_eq!(nodes("region(y) == region(x)"), nodes("region(x) == region(y)"));
}
