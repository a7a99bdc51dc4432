use serde_json::json;

use crate::{
    Limits, Puzzle,
    check::tests::{Dice, TEMPLATES, random_rule},
};

#[test]
fn random_rules_that_are_written_read_back_with_the_same_solutions() {
    let shapes =
        ["4x4.~R1C1_1", "4x4~0-3.~R1C1_1", "2x3~0-3", "2x2~0-2~Raw", "3x3.NoBoxes.ChaosConstruction"];
    let boards = shapes.map(|shape| format!(".Shape~{shape}").parse::<Puzzle>().unwrap());
    let count = |puzzle: &Puzzle| puzzle.count(300, &Limits::new()).solutions;
    let mut written = 0;
    for (seed, template) in (0..).zip(TEMPLATES.iter().cycle().take(10 * TEMPLATES.len())) {
        let empty = &boards[seed as usize / TEMPLATES.len() % boards.len()];
        let mut value = json!(empty);
        value["format_version"] = json!(2);
        value["rules"].as_array_mut().unwrap().push(random_rule(
            template,
            &empty.document().board,
            &mut Dice::new(seed),
        ));
        let Ok(puzzle) = Puzzle::from_value(value) else { continue };
        let Ok(text) = puzzle.to_iss() else { continue };
        let back: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(count(&back), count(&puzzle), "{text} from {}", puzzle.to_json_line());
        written += 1;
    }
    assert!(written > 2 * TEMPLATES.len(), "only {written} were written");
}

#[test]
fn chaos_clues_are_written_with_the_same_solutions() {
    let empty: Puzzle = ".Shape~4x4.NoBoxes.ChaosConstruction.~R1C1_2.~R1C2_1".parse().unwrap();
    for clue in [
        json!({"type": "region_sight", "cells": ["r1c1", "r3c2"]}),
        json!({"type": "region_sight", "cells": ["r2c2"], "directions": ["down", "right"], "self": false}),
        json!({"type": "region_border", "cells": ["r1c1", "r1c2"]}),
        json!({"type": "same_region", "cells": ["r1c1", "r2c2", "r2c3"]}),
    ] {
        let mut value = json!(empty);
        value["rules"].as_array_mut().unwrap().push(clue);
        let puzzle = Puzzle::from_value(value).unwrap();
        let back: Puzzle = puzzle.to_iss().unwrap().parse().unwrap();
        let [before, after] = [&puzzle, &back].map(|puzzle| puzzle.count(u64::MAX, &Limits::new()).solutions);
        assert!(before > 0 && before == after, "{before} and {after} for {}", puzzle.to_json_line());
    }
}
