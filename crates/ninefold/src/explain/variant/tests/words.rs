//! What the variant techniques say in small positions.

use serde_json::{Value, json};

use super::{SIZE, puzzle, variant_techniques};
use crate::{
    Limits, Puzzle,
    explain::Narrator,
    logic::{self, Candidate, Search, State, Topology},
};

fn first_instance(code: &str, rules: &[Value]) -> String {
    puzzle(9, rules).unwrap().start().instances(code.parse().unwrap(), &Limits::new()).remove(0).text
}

fn instance_with(code: &str, rules: &[Value], words: &str) -> String {
    let steps = puzzle(9, rules).unwrap().start().instances(code.parse().unwrap(), &Limits::new());
    let texts = Vec::from_iter(steps.into_iter().map(|step| step.text));
    texts.iter().find(|text| text.contains(words)).unwrap_or_else(|| panic!("{texts:#?}")).clone()
}

fn cage(sum: u8, cells: &[&str]) -> Value {
    json!({"type": "cage", "sum": sum, "cells": cells})
}

#[test]
fn a_cage_gives_its_bounds_before_its_combinations_unless_it_has_just_one() {
    let [one, two] = [7, 8].map(|sum| first_instance("CGC", &[cage(sum, &["r1c1", "r1c2", "r1c3"])]));
    assert!(one.contains("It can be only 1+2+4, so"), "{one}");
    assert!(two.contains("r1c2 + r1c3 is at least 1 + 2 = 3, so r1c1 is at most 5"), "{two}");
}

#[test]
fn an_innie_shows_the_totals_that_it_comes_from() {
    let cages = [cage(10, &["r1c1", "r1c2", "r1c3", "r1c4"]), cage(30, &["r1c5", "r1c6", "r1c7", "r1c8"])];
    let text = first_instance("IOU", &cages);
    assert_eq!(text, "Row 1 adds up to 45. The cages inside it make 10 + 30 = 40, so r1c9 is 5.");
}

#[test]
fn the_ring_gives_the_corner_cell_that_no_cage_has() {
    let cages = [
        cage(10, &["r1c1", "r1c2", "r2c1", "r2c2"]),
        cage(20, &["r1c8", "r1c9", "r2c8", "r2c9"]),
        cage(22, &["r8c1", "r8c2", "r9c1", "r9c2"]),
        cage(15, &["r8c8", "r8c9", "r9c8"]),
        cage(18, &["r3c3", "r3c4", "r3c5", "r3c6"]),
        cage(18, &["r3c7", "r4c7", "r5c7", "r6c7"]),
        cage(18, &["r7c4", "r7c5", "r7c6", "r7c7"]),
        cage(19, &["r4c3", "r5c3", "r6c3", "r7c3"]),
    ];
    let text = first_instance("PHI", &cages);
    assert!(
        text.starts_with("Columns 1, 2, 8 and 9 hold the same digits as boxes 4 and 6, and rows 3 and 7."),
        "{text}"
    );
    assert!(text.contains("= 67.") && text.ends_with("= 73. So r9c9 is 6."), "{text}");
}

#[test]
fn three_rows_against_three_columns_are_found_on_an_empty_grid() {
    let along = |sum, cell: fn(usize) -> String, first: usize| json!({"type": "cage", "sum": sum, "cells": Vec::from_iter((first..first + 4).map(cell))});
    let cages = [
        along(26, |at| format!("r1c{at}"), 2),
        along(26, |at| format!("r8c{at}"), 4),
        along(27, |at| format!("r9c{at}"), 2),
        along(13, |at| format!("r{at}c1"), 2),
        along(12, |at| format!("r{at}c8"), 4),
        along(12, |at| format!("r{at}c9"), 2),
    ];
    let text = first_instance("SET", &cages);
    assert!(text.starts_with("Set rows 1, 8 and 9 against columns 1, 8 and 9"), "{text}");
    assert!(
        text.contains("nothing to spare, so r1c6, r1c7, r8c2, r8c3, r9c6 and r9c7 must be 1 or 2"),
        "{text}"
    );
}

#[test]
fn thermometers_between_two_rows_bound_their_other_cells() {
    let thermo =
        |at| json!({"type": "line", "kind": "thermo", "cells": [format!("r3c{at}"), format!("r4c{at}")]});
    let text = first_instance("TAH", &Vec::from_iter((1..=8).map(thermo)));
    assert!(text.contains("the green cells add up to at least 8 more than the blue"), "{text}");
}

fn circles(rows: std::ops::RangeInclusive<usize>, columns: std::ops::RangeInclusive<usize>) -> Value {
    let cells = rows.flat_map(|row| columns.clone().map(move |column| format!("r{row}c{column}")));
    json!({"type": "count", "kind": "circles", "cells": Vec::from_iter(cells)})
}

#[test]
fn the_digits_in_counting_circles_add_up_to_their_number() {
    let text = instance_with("DGC", &[circles(3..=4, 3..=5)], "add up to their number, 6");
    assert!(
        text.contains("Row 3 has three of them, which all differ. The digits can be only 1+2+3"),
        "{text}"
    );
}

#[test]
fn a_house_of_circles_takes_their_only_1() {
    let mut rule = circles(2..=7, 1..=6);
    rule["cells"].as_array_mut().unwrap().retain(|cell| cell != "r5c5");
    let text = instance_with("DGC", &[rule], "Box 4 has it only in the clue's cells");
    assert!(text.ends_with("none of the clue's cells elsewhere can be 1."), "{text}");
}

#[test]
fn a_nabner_line_of_five_holds_the_odd_digits() {
    let line = json!({"type": "line", "kind": "nabner", "cells": ["r1c1", "r2c2", "r3c3", "r4c4", "r5c5"]});
    let text = first_instance("TBL", &[line]);
    assert!(text.starts_with("Any two digits on") && text.contains("only {1, 3, 5, 7, 9}"), "{text}");
}

#[test]
fn a_sum_line_minds_which_of_its_cells_see_each_other() {
    let cells = ["r2c2", "r1c2", "r1c3", "r1c4", "r1c5", "r2c5"];
    let line = json!({"type": "line", "kind": "sum", "value": 8, "cells": cells});
    let text = instance_with("CPS", &[line], "only by repeating a digit");
    assert!(text.ends_with("r1c2 and r1c5 cannot be 8."), "{text}");
}

#[test]
fn fillings_that_differ_only_in_order_are_named_once() {
    let arrow = json!({"type": "arrow", "bulb": ["r1c1"], "lines": [["r2c2", "r2c3"]]});
    let text = instance_with("CAS", &[arrow, cage(5, &["r3c1", "r3c2"])], "would break the 5 cage");
    assert!(text.contains("3 in r1c1 with 1+2 in r2c2 and r2c3"), "{text}");
}

#[test]
fn a_clue_that_breaks_says_why() {
    let cells = ["r1c1", "r1c2", "r1c3"];
    let line = |kind: &str| json!({"type": "line", "kind": kind, "cells": cells});
    let arrow = json!({"type": "arrow", "bulb": ["r1c1"], "lines": [["r1c2", "r1c3"]]});
    let (middling, ends): (&[u8], &[u8]) = (&[3, 4, 5, 6], &[1, 2, 8, 9]);
    for (rule, candidates, reason) in [
        (
            cage(24, &cells),
            vec![],
            "r1c1 is 1. Then the 24 cage at r1c1 breaks, since it adds up to at most 18.",
        ),
        (cage(24, &cells), vec![], "breaks, since it needs 7 and has no place for it."),
        (arrow, vec![], "breaks, since r1c2 + r1c3 is at least 3 but r1c1 is at most 2."),
        (
            line("renban"),
            vec![("r1c1", middling), ("r1c2", ends)],
            "breaks, since r1c1 is 5, and r1c2 is 1, 2, 8 or 9.",
        ),
    ] {
        let texts = texts_with("STR", rule, &candidates);
        assert!(texts.contains(reason), "{reason}\n{texts}");
    }
}

#[test]
fn so_does_one_that_a_case_would_break() {
    let arrow = json!({"type": "arrow", "bulb": ["r4c1"], "lines": [["r3c1", "r3c2", "r3c3", "r4c4"]]});
    let reason =
        "would break the arrow at r4c1 (then r3c1 + r3c2 + r3c3 + r4c4 is at least 10 but r4c1 is at most 9)";
    instance_with("RUL", &[arrow, cage(7, &["r1c1", "r1c2"])], reason);
}

#[test]
fn a_filling_that_breaks_a_clue_says_what_the_next_cell_would_need() {
    let dot = |cells| json!({"type": "edge", "kind": "kropki", "color": "black", "cells": cells});
    let text =
        instance_with("CAS", &[dot(["r1c1", "r1c2"]), dot(["r1c2", "r1c3"])], "3 in r1c1 with 6 in r1c2");
    assert!(text.contains("(then r1c3 would have to be 3, which it cannot)"), "{text}");
}

#[test]
fn moves_by_like_clues_are_one_unless_one_rests_on_another() {
    let dot = |col| {
        let cells = [col, col + 1].map(|col| format!("r1c{col}"));
        json!({"type": "edge", "kind": "kropki", "color": "black", "cells": cells})
    };
    let chain = [1, 2, 3, 4].map(dot);
    instance_with("STR", &chain, "r1c2 is 1. Then by the black dot, r1c1 and r1c3 must be 2; and");
    instance_with(
        "STR",
        &chain,
        "r1c1 is 2. Then by the black dot, r1c2 must be 1 or 4; likewise r1c2 and r1c3",
    );
}

#[test]
fn a_rest_that_does_not_fit_names_what_is_in_the_way() {
    let outer: &[u8] = &[1, 2, 8, 9];
    for (candidates, reason) in [
        ([&[1, 5], outer, outer], "1 in r1c1 would leave 5+9 for r1c2 and r1c3, but neither can be 5."),
        (
            [&[1, 2, 5], &[1, 2, 8], &[1, 5, 8, 9]],
            "1 in r1c1 would leave 5+9 for r1c2 and r1c3, but r1c2 is 1, 2 or 8, and r1c3 is",
        ),
    ] {
        let cells = ["r1c1", "r1c2", "r1c3"];
        let candidates = Vec::from_iter(cells.into_iter().zip(candidates));
        let texts = ["CGC", "CPS"].map(|code| texts_with(code, cage(15, &cells), &candidates)).concat();
        assert!(texts.contains(reason), "{reason}\n{texts}");
    }
}

/// The words of a technique's instances, on an empty grid in which some cells have only these candidates.
fn texts_with(code: &str, rule: Value, candidates: &[(&str, &[u8])]) -> String {
    let puzzle = puzzle(9, &[rule]).unwrap();
    let (mut model, technique, board) = (puzzle.model(), code.parse().unwrap(), &puzzle.document().board);
    for &(cell, digits) in candidates {
        model.domains[board.position(cell.parse().unwrap())] = digits.iter().copied().collect();
    }
    let topology = Topology::new(board, &model);
    let state = State::new(&topology, &[0; 81]).within(&model.domains);
    let mut narrator = Narrator::new(puzzle.document(), state.clone());
    Vec::from_iter(Search::every(None, false).run(technique, &state).map(|step| narrator.word(&step).text))
        .join("\n")
}

#[test]
fn a_clue_of_two_cells_names_the_partners_that_are_missing() {
    let text = texts_with("CGC", cage(10, &["r1c1", "r1c2"]), &[("r1c2", &[1, 2, 3, 5, 6, 7, 8, 9])]);
    assert!(
        text.contains("r1c2 is not 4, and r1c1 and r1c2 cannot both be 5, so r1c1 cannot be 5 or 6."),
        "{text}"
    );
}

#[test]
fn the_ways_of_an_arrow_are_sums_in_any_order() {
    let arrow = json!({"type": "arrow", "bulb": ["r1c1"], "lines": [["r2c2", "r2c3"]]});
    let text = texts_with("ARW", arrow, &[("r2c2", &[1, 6]), ("r2c3", &[1, 6])]);
    assert!(text.contains("That can be only 1+6=7 (in any order), so r1c1 must be 7."), "{text}");
}

#[test]
fn a_product_cage_lists_its_sets() {
    let product =
        json!({"type": "custom", "cells": {"C": ["r1c1", "r1c2", "r1c3"]}, "holds": "product(C) == 56"});
    let text = texts_with("TBL", product, &[]);
    assert!(text.contains("It can be only {1, 7, 8} or {2, 4, 7}, so"), "{text}");
}

#[test]
fn a_thermometer_says_which_digits_its_bounds_pass_over() {
    let thermo = json!({"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2", "r1c3"]});
    let text = texts_with("LNR", thermo, &[("r1c2", &[1, 4, 5, 6])]);
    assert!(
        text.contains("r1c1 is at least 1, and r1c2 is not 2 or 3, so r1c2 and r1c3 are at least 4 and 5."),
        "{text}"
    );
}

#[test]
fn equal_cells_pass_on_their_losses_in_one_step() {
    let puzzle = Puzzle::example("EQD".parse().unwrap()).unwrap().0;
    let steps = puzzle.explain(&Limits::new()).unwrap();
    let passes_on = |step: &crate::Step| step.technique.code() == "PWC";
    assert!(steps.iter().any(|step| passes_on(step) && step.text.contains("In the same way")));
    assert!(!steps.windows(2).any(|two| two.iter().all(passes_on)));
}

#[test]
fn a_letter_is_followed_through_equal_cells() {
    let clones = json!({"type": "clone", "regions": [["r1c1"], ["r2c4"], ["r4c7"], ["r7c8"]]});
    let odd = ["r1c1", "r2c4", "r4c7", "r7c8"].map(|cell| (cell, &[1, 3, 5, 7, 9][..]));
    let text = texts_with("COG", clones, &odd);
    assert!(
        text.contains("share a letter")
            && text.contains("r1c1 is A.")
            && text.contains("box 3 has A in r3c9."),
        "{text}"
    );
    assert!(text.ends_with("A is 1, 3, 5, 7 or 9. So r3c9 cannot be 2, 4, 6 or 8."), "{text}");
}

#[test]
fn a_second_step_with_the_same_letters_cites_the_first() {
    let clones = ["r1c1", "r2c4", "r4c7", "r7c8"];
    let puzzle = puzzle(9, &[json!({"type": "clone", "regions": clones.map(|cell| [cell])})]).unwrap();
    let (board, technique) = (&puzzle.document().board, "COG".parse().unwrap());
    let topology = Topology::new(board, &puzzle.model());
    let mut state = State::new(&topology, &[0; 81]);
    for (cell, digit) in clones.into_iter().flat_map(|cell| [(cell, 1), (cell, 2)]) {
        state.eliminate(Candidate { cell: board.position(cell.parse().unwrap()), digit });
    }
    let step = Search::every(None, false).run(technique, &state).next().unwrap();
    let halves =
        step.eliminations.iter().map(|&lost| logic::Step { eliminations: vec![lost], ..step.clone() });
    let told = Narrator::new(puzzle.document(), state).tell(&Vec::from_iter(halves));
    assert_eq!(
        told[1].text,
        "Cells with one letter in step 1 are equal, which now leaves 3 to 9 for A. So r3c9 cannot be 2."
    );
    assert_eq!(told[1].letters[&'A'], told[0].letters[&'A']);
}

#[test]
fn whispers_lose_their_5_in_one_step() {
    let whisper = |cells: [&str; 3]| json!({"type": "line", "kind": "whisper", "cells": cells});
    let puzzle = puzzle(9, &[whisper(["r1c1", "r1c2", "r1c3"]), whisper(["r5c5", "r6c6", "r7c7"])]).unwrap();
    let steps = puzzle.start().instances("NOP".parse().unwrap(), &Limits::new());
    assert_eq!((steps.len(), steps[0].eliminations.len()), (1, 6));
    assert!(steps[0].text.ends_with("there is no 5 on any whisper line."), "{}", steps[0].text);
}

#[test]
fn a_magic_square_gives_its_centre_at_once() {
    let (_, example) = Puzzle::example("MSQ".parse().unwrap()).unwrap();
    assert!(
        example.step.text.contains("Only 5 is in four such sums, so it is the centre"),
        "{}",
        example.step.text
    );
}

#[test]
fn arrows_in_one_box_need_different_digits() {
    let arrow = |bulb: &str, line: [&str; 3]| json!({"type": "arrow", "bulb": [bulb], "lines": [line]});
    let pair = json!({"type": "arrow", "bulb": ["r4c2"], "lines": [["r3c2", "r3c3"]]});
    let text = first_instance("TOT", &[arrow("r1c4", ["r1c3", "r1c2", "r1c1"]), pair]);
    assert!(text.contains("Blue is at least 15") && text.contains("Green is at most 18"), "{text}");
}

#[test]
fn given_shading_takes_no_step() {
    let steps = |shaded: &[&str]| {
        let puzzle = puzzle(SIZE, &[json!({"type": "yin_yang", "shaded": shaded})]).unwrap();
        puzzle.start().instances("HVR".parse().unwrap(), &Limits::new())
    };
    assert_eq!(steps(&["r3c3"]), []);
    assert!(steps(&["r3c3", "r3c4", "r4c3"])[0].text.ends_with("r4c4 is unshaded."));
}

#[test]
fn an_explanation_is_brief_about_what_it_has_said() {
    let solves = variant_techniques().map(|technique| Puzzle::example(technique).unwrap().0);
    let solves: Vec<_> = solves.map(|puzzle| puzzle.explain(&Limits::new()).unwrap()).collect();
    let pairs = solves.iter().flat_map(|steps| steps.windows(2));
    let repeats: Vec<_> = pairs.clone().filter(|two| two[1].text.starts_with("In the same way")).collect();
    assert!(!repeats.is_empty());
    assert!(repeats.iter().all(|two| two[0].rules == two[1].rules && !two[1].lemmas.is_empty()));
    assert!(pairs.clone().any(|two| two[1].text.contains("renban at r")));
    assert!(pairs.clone().all(|two| two[0].text != two[1].text));
    assert!(
        pairs
            .clone()
            .any(|two| two[1].text.contains("; and that puts ") && two[1].text.contains(" in both r"))
    );
}
