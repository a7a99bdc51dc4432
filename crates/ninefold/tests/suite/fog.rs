//! Fog: nothing that it hides is used, said or drawn.

use ninefold::{DrawOptions, Limits, Outcome, Puzzle};
use rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

const SOLUTION: &str = "1234341221434321";

fn puzzle(givens: &str, fog: Value, clues: Value) -> Puzzle {
    let mut rules = vec![json!({"type": "box_grid", "origin": "r1c1", "box": [2, 2]}), fog];
    rules.extend(clues.as_array().unwrap().iter().cloned());
    let givens: Vec<_> = givens.chars().map(|digit| digit.to_digit(10).unwrap_or(0)).collect();
    let document = json!({
        "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 4, "cols": 4}, "digits": 4,
        "givens": givens, "rules": rules,
    });
    Puzzle::from_json(&document.to_string()).unwrap()
}

fn lit_corner() -> Value {
    json!({"type": "fog", "lit": ["r1c1", "r1c2", "r2c1", "r2c2"]})
}

fn cages() -> Value {
    json!([
        {"type": "cage", "sum": 7, "cells": ["r3c3", "r3c4"]},
        {"type": "line", "kind": "thermo", "cells": ["r4c4", "r4c3", "r4c2"]},
    ])
}

fn lit_rules(puzzle: &Puzzle, entries: &str) -> Vec<Value> {
    let progress = puzzle.progress(&puzzle.parse_grid(entries).unwrap()).unwrap();
    json!(progress.as_lit(&Limits::new()).unwrap())["rules"].as_array().unwrap()[1..].to_vec()
}

#[test]
fn a_right_digit_lights_its_block_and_a_wrong_one_nothing() {
    let puzzle = puzzle("123.3..2.1......", lit_corner(), cages());
    assert_eq!(puzzle.solve(&Limits::new()).solution(), Some(&puzzle.parse_grid(SOLUTION).unwrap()));
    assert_eq!(lit_rules(&puzzle, ".....1.........."), [] as [Value; 0]);
    let [cage, _, total] = &lit_rules(&puzzle, ".....4..........")[..] else { panic!() };
    assert_eq!((&cage["sum"], &total["cells"]["part"]), (&Value::Null, &json!(["r3c3", "r3c4"])));
    assert_eq!(lit_rules(&puzzle, "......1........."), [cages()[0].clone()]);
    // To refuse a wrong digit on a hidden given would give the given away.
    let wrong = puzzle.progress(&puzzle.parse_grid("..4.............").unwrap()).unwrap();
    assert_eq!(wrong.hint(&Limits::new()).unwrap().mistakes, ["r1c3".parse().unwrap()]);
}

#[test]
fn half_of_a_custom_dot_shows_its_rule() {
    let (half_lit, hidden) = (json!(["r2c2", "r2c3"]), json!(["r4c3", "r4c4"]));
    let lit = |draw: &str, mut rule: Value| {
        (rule["type"], rule["holds"], rule["draw"]) = (json!("custom"), json!("sum(L) == 5"), json!(draw));
        lit_rules(&puzzle("................", lit_corner(), json!([rule])), "................")
    };
    assert_eq!(lit("dot", json!({"cells": {"L": half_lit}})).len(), 1);
    assert_eq!(lit("dot", json!({"cells": {"L": hidden}})).len(), 0);
    assert_eq!(lit("line", json!({"cells": {"L": half_lit}})).len(), 0);
    let both = lit("dot", json!({"cells": {"L": [half_lit, hidden]}, "each": "L"}));
    assert_eq!(both[0]["cells"]["L"], json!([half_lit]));
}

#[test]
fn a_partly_lit_clue_says_only_what_shows() {
    let clues = json!([
        {"type": "line", "kind": "thermo", "cells": ["r4c4", "r4c3", "r4c2", "r4c1"]},
        {"type": "arrow", "bulb": ["r2c2"], "lines": [["r2c3", "r1c3"]]},
        {"type": "negative", "of": "xv", "letter": "X"},
    ]);
    let fog =
        json!({"type": "fog", "lit": ["r2c2", "r4c3"], "triggers": [{"when": ["r1c1"], "light": ["r4c4"]}]});
    let puzzle = puzzle("................", fog, clues);
    let [middle, arrow, negative, rim, _] = &lit_rules(&puzzle, "................")[..] else { panic!() };
    assert!(middle["label"].as_str().unwrap().contains("one way or the other"));
    assert_eq!((&arrow["cells"]["part"], &negative["area"]), (&json!(["r2c3"]), &json!(["r2c2", "r4c3"])));
    assert_eq!(rim["area"], json!(["r1c2", "r2c1", "r2c2", "r2c3", "r3c2"]));
    assert_eq!(lit_rules(&puzzle, "1...............")[0]["cells"], json!(["r4c4", "r4c3", "r4c2"]));
}

#[test]
fn each_lit_mark_of_a_list_counts_and_so_does_the_part_of_a_rellik_cage_with_its_number() {
    let clues = json!([
        {"type": "column_index", "cells": ["r1c1", "r4c1"]},
        {"type": "rellik_cage", "sum": 5, "cells": ["r2c2", "r2c3", "r2c4"]},
        {"type": "rellik_cage", "sum": 5, "cells": ["r3c3", "r3c4"]},
    ]);
    let puzzle = puzzle("................", lit_corner(), clues);
    let [marks, cage] = &lit_rules(&puzzle, "................")[..] else { panic!() };
    assert_eq!(marks["cells"], json!(["r1c1"]));
    assert_eq!((&cage["sum"], &cage["cells"]), (&json!(5), &json!(["r2c2", "r2c3"])));
}

#[test]
fn a_piece_of_a_region_sum_line_that_enters_the_fog_makes_no_more_than_a_whole_one() {
    let line = |cells: Value| {
        let clues = json!([{"type": "line", "kind": "region_sum", "cells": cells}]);
        lit_rules(&puzzle("................", lit_corner(), clues), "................")
    };
    let [stretch] = &line(json!(["r2c1", "r2c2", "r2c3", "r2c4"]))[..] else { panic!() };
    assert_eq!(stretch["cells"], json!({"part0": ["r2c1", "r2c2"], "part1": ["r2c3"]}));
    assert_eq!(stretch["holds"], "sum(part1) <= sum(part0)");
}

#[test]
fn a_cage_is_seen_to_enter_the_fog_and_an_arrowhead_to_leave_it() {
    let clues = json!([
        {"type": "cage", "sum": 7, "cells": ["r1c1", "r1c2"]},
        {"type": "arrow", "bulb": ["r4c1"], "lines": [["r4c2", "r4c3"]]},
    ]);
    let seen = |lit: Value| {
        let puzzle = puzzle("................", json!({"type": "fog", "lit": lit}), clues.clone());
        lit_rules(&puzzle, "................")
    };
    let [_, _, total, head] = &seen(json!(["r1c1", "r4c3"]))[..] else { panic!() };
    assert_eq!(total["cells"], json!({"part": ["r1c1", "r1c2"]}));
    assert_eq!(head["cells"], json!({"next": ["r4c2"], "part": ["r4c3"]}));
    // With light all round its fogged cell, the cage can go no further.
    assert_eq!(seen(json!(["r1c1", "r1c3", "r2c2"])), [clues[0].clone()]);
}

#[test]
fn a_cage_has_one_of_the_shapes_that_its_outline_and_total_leave_room_for() {
    let seen = |sum: u8, cells: Value, lit: Value| {
        let clues = json!([{"type": "cage", "sum": sum, "cells": cells}]);
        lit_rules(&puzzle("................", json!({"type": "fog", "lit": lit}), clues), "................")
    };
    let pair = json!(["r1c1", "r1c2"]);
    let shapes = &seen(7, pair.clone(), json!(["r1c1"]))[1];
    assert_eq!(shapes["label"], "7 cage in fog: it ends with what shows, or takes in r1c3 or r2c2");
    // Three digits make at least 6.
    assert_eq!(seen(5, pair, json!(["r1c1"]))[0]["sum"], 5);
}

#[test]
fn a_line_is_followed_through_one_fogged_cell_unless_another_is_there_too() {
    let line = |cells: Value| json!({"type": "line", "kind": "palindrome", "cells": cells});
    let (own, other) = (line(json!(["r1c2", "r2c2", "r2c3"])), line(json!(["r2c2", "r3c3"])));
    let seen = |clues: Value| {
        let fog = json!({"type": "fog", "lit": ["r1c2", "r2c3"]});
        lit_rules(&puzzle("................", fog, clues), "................")
    };
    assert_eq!(seen(json!([own]))[0]["cells"], own["cells"]);
    assert_eq!(seen(json!([own, other])), [] as [Value; 0]);
}

#[test]
fn the_middle_of_an_arrow_does_not_tell_which_way_it_points() {
    let seen = |bulb: &str, shaft: [&str; 2]| {
        let clues = json!([{"type": "arrow", "bulb": [bulb], "lines": [shaft]}]);
        let fog = json!({"type": "fog", "lit": ["r1c2"]});
        lit_rules(&puzzle("................", fog, clues), "................")
    };
    let forward = seen("r1c1", ["r1c2", "r1c3"]);
    assert_eq!(forward[0]["cells"], json!({"ends": ["r1c1", "r1c3"], "part": ["r1c2"]}));
    assert_eq!(forward, seen("r1c3", ["r1c2", "r1c1"]));
}

#[test]
fn what_shows_of_any_clue_holds_in_the_solution() {
    let line = |kind: &str, cells: Value| json!({"type": "line", "kind": kind, "cells": cells});
    let clues = json!([
        {"type": "cage", "sum": 7, "cells": ["r1c1", "r1c2", "r2c2"]},
        {"type": "cage", "sum": 9, "cells": ["r1c3", "r1c4", "r2c4"]},
        {"type": "cage", "sum": 10, "cells": ["r3c1", "r3c2", "r4c1", "r4c2"]},
        {"type": "arrow", "bulb": ["r2c2"], "lines": [["r3c1", "r3c2", "r2c3"]]},
        line("between", json!(["r1c1", "r1c2", "r1c3", "r1c4"])),
        line("thermo", json!(["r4c4", "r4c3", "r4c2", "r4c1"])),
        line("region_sum", json!(["r2c2", "r1c3", "r2c3"])),
    ]);
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    for _ in 0..200 {
        let cells = (0..16).map(|at| format!("r{}c{}", at / 4 + 1, at % 4 + 1));
        let lit = Vec::from_iter(cells.filter(|_| random.next_u32() % 3 == 0));
        let whole = puzzle("................", json!({"type": "fog", "lit": lit}), clues.clone());
        let view = whole.start().as_lit(&Limits::new()).unwrap();
        assert_eq!(view.check_answer(&view.parse_grid(SOLUTION).unwrap()).conflicts, [], "{lit:?}");
    }
}

#[test]
fn every_step_follows_from_what_is_lit_before_it() {
    let (puzzle, limits) = (puzzle("123.3..2.1......", lit_corner(), cages()), Limits::new());
    let (steps, mut entries) = (puzzle.explain(&limits).unwrap(), vec![0; 16]);
    assert_eq!(steps[0].placements[0].to_string(), "r2c2=4");
    for (step, n) in steps.iter().zip(1..) {
        let progress = puzzle.progress(&puzzle.parse_grid(&json!(entries).to_string()).unwrap()).unwrap();
        let mut view = json!(progress.as_lit(&limits).unwrap());
        (0..16).filter(|&at| entries[at] > 0).for_each(|at| view["givens"][at] = entries[at].into());
        let possible =
            json!(view.to_string().parse::<Puzzle>().unwrap().analyze(&limits))["candidates"].take();
        let hinted = progress.hint(&limits).unwrap().steps;
        for claim in
            hinted.iter().chain([step]).flat_map(|step| step.placements.iter().chain(&step.eliminations))
        {
            let digits =
                possible[usize::from(claim.cell.row() * 4 + claim.cell.col() - 5)].as_array().unwrap();
            assert!(
                if claim.holds { *digits == [claim.digit] } else { !digits.contains(&claim.digit.into()) },
                "{claim}"
            );
        }
        assert_eq!(step.n, n);
        step.placements.iter().for_each(|placed| {
            entries[usize::from(placed.cell.row() * 4 + placed.cell.col() - 5)] = placed.digit
        });
    }
    assert!(puzzle.grade(&Default::default(), &limits).is_ok());
}

#[test]
fn where_the_light_settles_nothing_there_is_no_hint() {
    let puzzle = puzzle("123.3..2.1......", json!({"type": "fog", "lit": ["r1c1"]}), cages());
    assert_eq!(puzzle.start().hint(&Limits::new()).unwrap_err().outcome(), &Outcome::Fog);
    assert_eq!(puzzle.explain(&Limits::new()).unwrap_err().outcome(), &Outcome::Fog);
    assert_eq!(puzzle.start().instances("NSI".parse().unwrap(), &Limits::new()), []);
}

#[test]
fn puzzles_that_differ_only_under_the_fog_are_drawn_and_told_alike() {
    let with = |givens, thermo: Value, cage: Value| {
        let clues = json!([{"type": "line", "kind": "thermo", "cells": thermo}, {"type": "cage", "sum": 7, "cells": cage}]);
        puzzle(givens, lit_corner(), clues)
    };
    let one = with("1..............1", json!(["r1c2", "r1c3", "r1c4"]), json!(["r3c3", "r3c4"]));
    let other = with("1.......2.......", json!(["r1c2", "r1c3", "r2c4"]), json!(["r4c1", "r4c2"]));
    let drawn = |puzzle: &Puzzle| ninefold::api::call(&json!({"op": "draw", "puzzle": puzzle}).to_string());
    assert_eq!(drawn(&one), drawn(&other));
    assert!(drawn(&one).contains("nf-fill-fog") && drawn(&one).contains("part of some thermometer"));
    assert!(one.to_svg(&DrawOptions::new().fog(false)).contains(">7<"));
}

#[test]
fn the_rules_in_words_do_not_say_where_a_hidden_clue_is() {
    let clues = json!([
        {"type": "count", "kind": "circles", "cells": ["r1c1", "r3c4", "r4c2"]},
        {"type": "equal_sum", "segments": [["r3c1", "r3c2"], ["r4c3", "r4c4"]]},
        {"type": "relation", "op": "different", "params": [], "pairs": [["r3c1", "r4c4"], ["r3c2", "r4c3"]]},
        {"type": "custom", "cells": {"L": ["r3c3", "r4c4"]}, "holds": "odd(sum(L))", "draw": "line"},
        {"type": "all_different", "items": ["r3c1", "r4c4"], "style": {"opacity": 0}},
        {"type": "all_different", "items": ["r1c4", "r2c1"]},
    ]);
    let words = puzzle(SOLUTION, lit_corner(), clues).describe().rules_text();
    assert!(!words.contains("r3c") && !words.contains("r4c"), "{words}");
    for said in ["In the marked cells, each digit", "The segments that are marked have", "r1c4 and r2c1"] {
        assert!(words.contains(said), "{words}");
    }
}

#[test]
fn fog_hides_a_rule_that_decorations_draw() {
    let rule = |style: Value| json!([{"type": "custom", "cells": {"L": ["r3c3", "r4c4"]}, "holds": "odd(sum(L))", "style": style}]);
    let known =
        |style| lit_rules(&puzzle("123.3..2.1......", lit_corner(), rule(style)), "................").len();
    assert_eq!([known(json!({})), known(json!({"opacity": 0}))], [1, 0]);
}

#[test]
fn a_rule_on_the_neighbours_of_some_cells_is_known_at_those_that_are_lit() {
    let centres = |holds: &str| {
        let rule = json!({"type": "custom", "cells": {"C": ["r1c1", "r4c4"]}, "scope": {"neighbors": "king", "cells": "C"},
            "holds": holds, "draw": "circle"});
        let known = lit_rules(&puzzle("123.3..2.1......", lit_corner(), json!([rule])), "................");
        known.first().map(|rule| rule["cells"]["C"].clone())
    };
    assert_eq!(centres("(x, N) => x < sum(N)"), Some(json!(["r1c1"])));
    assert_eq!(centres("(x, N) => x < sum(N) + len(C)"), None);
}

#[test]
fn a_hint_does_not_say_where_a_clue_goes_under_the_fog() {
    let line = json!([{"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]}]);
    let puzzle = puzzle("....3..22..3.3.1", lit_corner(), line);
    for technique in [json!(null), json!("LNR")] {
        let request = json!({"op": "hint", "puzzle": puzzle, "technique": technique});
        let hint = ninefold::api::call(&request.to_string());
        assert!(hint.contains(r#""look":"Look at the"#) && !hint.contains("r1c4"), "{hint}");
    }
}

#[test]
fn a_move_is_judged_by_what_is_lit() {
    let judged = |lit: Value, claim: &str| {
        let mut clues = cages();
        clues
            .as_array_mut()
            .unwrap()
            .push(json!({"type": "cell", "kind": "even", "cells": ["r1c2", "r2c2"]}));
        let request = json!({"op": "judge", "puzzle": puzzle("123.3..2.1......", lit, clues), "move": claim});
        ninefold::api::call(&request.to_string()).parse::<Value>().unwrap()["ok"].take()
    };
    // A hidden given fills r1c3, another would clash with 2 in r2c3, and the hidden cage has no room for a 1.
    for (claim, verdict) in [
        ("r2c2=4", "deducible"),
        ("r2c2=3", "breaks_rule"),
        ("r1c3=3", "right"),
        ("r2c3=2", "wrong"),
        ("r3c3#1", "right"),
    ] {
        assert_eq!(judged(lit_corner(), claim)["verdict"], verdict, "{claim}");
    }
    let conflicts = judged(lit_corner(), "r2c2=3")["conflicts"].take();
    assert_eq!(conflicts.as_array().unwrap().last().unwrap()["rule"], 4);
    assert_eq!(judged(json!({"type": "fog", "lit": ["r1c1"]}), "r2c2=4")["verdict"], "right");
}
