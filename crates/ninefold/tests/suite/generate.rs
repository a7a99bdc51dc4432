//! Generated puzzles are sound and are what was asked for; impossible requests are refused.

use std::collections::{BTreeSet, HashSet};

use ninefold::{AnswerStatus, Band, ErrorKind, Generator, Grade, Limits, Puzzle, Request, Variant};
use serde_json::{Value, json};

fn generator(request: &Value) -> Result<Generator, ninefold::Error> {
    Generator::new(&Request::from_json(&request.to_string())?)
}

/// A puzzle that survives being written and read, passes the checker and has one solution, with its card.
fn made(request: &Value) -> (Puzzle, Grade) {
    let generator = generator(request).unwrap_or_else(|error| panic!("{request}: {error}"));
    let puzzle =
        generator.generate(1, 0, &Limits::new()).unwrap_or_else(|error| panic!("{request}: {error}"));
    let puzzle = Puzzle::from_json(&puzzle.to_json()).unwrap_or_else(|error| panic!("{request}: {error}"));
    let solution = puzzle.stored_solution().unwrap();
    assert_eq!(puzzle.check_answer(solution).status, AnswerStatus::Solved, "{request}");
    assert_eq!(puzzle.solve(&Limits::new()).solution(), Some(solution), "{request}");
    let card = puzzle.grade(generator.grade_options(), &Limits::new()).unwrap();
    assert!(card.contains.iter().all(|usage| usage.technique.code() != "TRL"), "{request}");
    (puzzle, card)
}

fn given_cells(puzzle: &Puzzle) -> Vec<usize> {
    let entries = puzzle.givens().entries();
    (0..entries.len()).filter(|&at| entries[at].is_some_and(|digit| digit != 0)).collect()
}

fn rules_of(puzzle: &Puzzle, name: &str) -> Vec<Value> {
    json!(puzzle)["rules"].as_array().unwrap().iter().filter(|rule| rule["type"] == name).cloned().collect()
}

/// A 6×6 spec with these rules beside its grid, and these further members.
fn mini_spec(rules: &[Value], more: Value) -> Value {
    let rules = [&[json!({"type": "box_grid", "origin": "r1c1", "box": [2, 3]})], rules].concat();
    let mut spec = json!({"format": "sudoku-spec", "format_version": 1, "board": {"rows": 6, "cols": 6}, "digits": 6, "rules": rules});
    spec.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    spec
}

#[test]
fn classics_have_their_band_and_symmetry() {
    for band in Band::ALL {
        let (puzzle, card) = made(&json!({"band": band, "symmetry": "rot180"}));
        let cells = given_cells(&puzzle);
        assert_eq!(card.band, band);
        assert!(cells.iter().all(|cell| cells.contains(&(80 - cell))));
    }
}

#[test]
fn every_size_is_made() {
    for size in [4, 6, 8, 12, 16] {
        let (puzzle, card) = made(&json!({"size": size, "level": "very-easy"}));
        assert_eq!((puzzle.digits(), card.band), (size, Band::VeryEasy));
    }
}

#[test]
fn the_number_of_givens_binds() {
    for (mut request, count) in [
        (json!({}), 20),
        (json!({"level": "hard"}), 34),
        (json!({"variant": "killer"}), 5),
        (json!({"variant": "killer", "size": 4}), 0),
    ] {
        request["givens"] = count.into();
        assert_eq!(given_cells(&made(&request).0).len(), count, "{request}");
    }
}

#[test]
fn no_given_of_a_minimal_puzzle_is_spare() {
    for request in
        [json!({"minimal": true, "level": "medium"}), json!({"minimal": true, "variant": "x", "size": 6})]
    {
        let puzzle = made(&request).0;
        for cell in given_cells(&puzzle) {
            let mut fewer = json!(puzzle);
            fewer["givens"][cell] = 0.into();
            assert_eq!(
                Puzzle::from_json(&fewer.to_string()).unwrap().solve(&Limits::new()).status(),
                "multiple"
            );
        }
    }
}

#[test]
fn a_required_technique_is_on_the_card() {
    for code in ["HPR", "XWG", "SWF"] {
        assert!(
            made(&json!({"technique": code})).1.contains.iter().any(|usage| usage.technique.code() == code)
        );
    }
}

#[test]
fn every_variant_is_fit_to_publish() {
    for variant in Variant::all().skip(1) {
        let band = if ["chaos", "yin-yang"].contains(&variant.name()) { Band::Medium } else { Band::Easy };
        let (puzzle, card) = made(&json!({"variant": variant.name(), "level": band}));
        assert_eq!((card.band, card.reject), (band, false), "{variant}");
        assert_ne!(puzzle.describe().name(), "Sudoku");
    }
}

#[test]
fn a_division_and_its_clues_do_the_work_of_most_givens() {
    for (variant, circles) in [("chaos", "region_sight"), ("yin-yang", "shading_sight")] {
        let (puzzle, _) = made(&json!({"variant": variant, "level": "medium"}));
        let circles = rules_of(&puzzle, circles)[0]["cells"].as_array().unwrap().len();
        let givens = given_cells(&puzzle).len();
        assert!(givens < 20 && circles >= 8, "{variant}: {givens} givens and {circles} circles");
    }
}

#[test]
fn a_killer_has_no_givens_and_each_cell_in_one_cage() {
    let (puzzle, card) = made(&json!({"variant": "killer", "level": "medium"}));
    let cages = rules_of(&puzzle, "cage");
    let cells: Vec<_> = cages.iter().flat_map(|cage| cage["cells"].as_array().unwrap()).collect();
    assert_eq!((card.band, given_cells(&puzzle).len()), (Band::Medium, 0));
    assert_eq!((cells.len(), cells.iter().collect::<HashSet<_>>().len()), (81, 81));
}

#[test]
fn a_hard_killer_samurai_has_no_givens_and_mostly_small_cages() {
    let (puzzle, card) = made(&json!({"variant": "killer,samurai", "level": "hard"}));
    let cages = rules_of(&puzzle, "cage");
    let small = cages.iter().filter(|cage| cage["cells"].as_array().unwrap().len() <= 3).count();
    assert_eq!((card.band, given_cells(&puzzle).len()), (Band::Hard, 0));
    assert!(2 * small > cages.len());
}

#[test]
fn a_classic_cannot_be_asked_for_a_technique_that_needs_clues() {
    for code in ["CGC", "EQD", "CAS", "STR", "NOP", "SET", "COG"] {
        let error = generator(&json!({"technique": code})).err().unwrap();
        assert!(error.to_string().contains("works on variant rules"), "{error}");
    }
}

#[test]
fn a_technique_for_one_kind_of_clue_needs_its_variant() {
    for code in ["RNB", "SWC", "XSC", "SKC", "OCL", "HVR", "CON", "CHA"] {
        let error = generator(&json!({"variant": "thermo", "technique": code})).err().unwrap().to_string();
        let (_, variant) = error.split_once("add the variant ").unwrap();
        assert!(generator(&json!({"variant": variant, "technique": code})).is_ok(), "{error}");
    }
}

#[test]
fn a_variant_has_clues_of_its_own_kind() {
    for (variant, name, kinds) in [
        ("region-sum", "line", &["region_sum"][..]),
        ("greater-than", "edge", &["less"]),
        ("odd-even", "cell", &["even", "odd"]),
    ] {
        let clues = rules_of(&made(&json!({"variant": variant, "size": 6})).0, name);
        assert!(
            !clues.is_empty() && clues.iter().all(|clue| kinds.iter().any(|&kind| clue["kind"] == kind)),
            "{variant}"
        );
    }
}

#[test]
fn locked_rules_values_and_masks_are_kept() {
    let thermo = json!({"type": "line", "kind": "thermo", "cells": ["r3c1", "r3c2", "r4c3"], "id": "mine"});
    let mask: Vec<_> = (0..36).map(|at| (at >= 30).then_some(0)).collect();
    let spec =
        mini_spec(std::slice::from_ref(&thermo), json!({"givens": {"mask": mask, "values": {"r1c2": 6}}}));
    let puzzle = made(&spec).0;
    assert_eq!(rules_of(&puzzle, "line"), [thermo]);
    assert_eq!(puzzle.givens().entries()[1], Some(6));
    assert!(given_cells(&puzzle).iter().all(|&at| at < 30));
}

#[test]
fn the_examples_are_met_and_a_half_built_puzzle_keeps_its_title() {
    let read = |text| serde_json::from_str::<Value>(text).unwrap();
    let arrows =
        rules_of(&made(&read(include_str!("../../../../examples/specs/thermo-arrow.json"))).0, "arrow");
    assert!((2..=4).contains(&arrows.len()));
    let layout = read(include_str!("../../../../examples/specs/half-built.json"));
    let puzzle = made(&layout).0;
    assert_eq!((puzzle.title(), &json!(puzzle)["rules"]), (Some("Four thermometers"), &layout["rules"]));
}

#[test]
fn the_challenge_walks_essentially_different_puzzles_with_17_givens() {
    let (puzzle, card) = made(&json!({"level": "extreme"}));
    assert!(given_cells(&puzzle).len() == 17 && card.band >= Band::Medium);
    let puzzles = generator(&json!({"level": "extreme"})).unwrap().generate_many(5, 0..200, &Limits::new());
    let forms: HashSet<_> =
        puzzles.into_iter().map(|puzzle| puzzle.unwrap().essential_fingerprint().unwrap()).collect();
    assert_eq!(forms.len(), 200);
}

#[test]
fn a_puzzle_does_not_depend_on_its_batch_and_its_meta_and_seed_make_it_again() {
    let batch = generator(&json!({"level": "medium"})).unwrap().generate_many(9, 0..40, &Limits::new());
    for puzzle in batch.into_iter().step_by(13).map(Result::unwrap) {
        let record = &json!(puzzle)["meta"]["generator"];
        let number = record["number"].as_u64().unwrap();
        assert_eq!(generator(&record["request"]).unwrap().generate(9, number, &Limits::new()), Ok(puzzle));
    }
}

#[test]
fn no_document_for_players_holds_a_seed() {
    const SEED: u64 = 918_273_645;
    let spec = json!({
        "format": "sudoku-spec", "format_version": 1, "board": {"rows": 4, "cols": 4}, "digits": 4,
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [2, 2]}], "limits": {"seed": SEED},
    });
    let (generator, limits) = (generator(&spec).unwrap(), Limits::new());
    let daily = generator.daily(SEED, "2028-02-29", &limits).unwrap();
    let mut older = json!(daily);
    older["meta"]["generator"]["seed"] = SEED.to_string().into();
    let older = ninefold::Puzzle::from_json(&older.to_string()).unwrap().without_solution();
    for puzzle in [daily, generator.generate(SEED, 0, &limits).unwrap(), older] {
        assert!(!puzzle.to_json().contains(&SEED.to_string()), "{}", puzzle.to_json());
    }
}

#[test]
fn the_levels_of_one_day_have_different_solutions() {
    let daily = |level, date| generator(&json!({"level": level})).unwrap().daily(0, date, &Limits::new());
    let [easy, medium] = ["easy", "medium"].map(|level| daily(level, "2028-02-29").unwrap());
    assert_ne!(easy.stored_solution(), medium.stored_solution());
    for date in ["2027-02-29", "28-02-29"] {
        assert_eq!(daily("easy", date).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn impossible_requests_are_refused_with_the_nearest_that_works() {
    let cage = |sum| json!({"type": "cage", "sum": sum, "cells": ["r1c1", "r1c2"]});
    for (request, words) in [
        (json!({"givens": 16}), "17 or more"),
        (json!({"size": 4, "level": "hard"}), "very-easy"),
        (json!({"size": 4, "level": "hard", "variant": "x"}), "too small"),
        (json!({"size": 25, "level": "hard"}), "Easy or below"),
        (json!({"variant": "sandwich", "givens": 0}), "renamed"),
        (json!({"variant": "region-sum", "givens": 0, "symmetry": "rot180"}), "mirror image"),
        (json!({"variant": "chaos", "level": "easy"}), "Medium or above"),
        (json!({"variant": "chaos", "level": "hard"}), "ask for Medium, or add a variant"),
        (json!({"variant": "doublers,sandwich"}), "cannot read the cell values"),
        (
            mini_spec(
                &[
                    json!({"type": "custom", "holds": "summ(L) == 7", "draw": "line", "names": ["L"], "count": 2}),
                ],
                json!({}),
            ),
            "summ",
        ),
        (json!({"variant": "kiler"}), "\"killer\""),
        (json!({"variant": "antiking", "size": 4}), "leave out antiking"),
        (json!({"level": "extreme", "symmetry": "rot180"}), "symmetry"),
        (json!({"level": "extreme", "givens": 20}), "exactly 17"),
        (json!({"level": "easy", "technique": "XWG"}), "Medium"),
        (json!({"givens": 26, "symmetry": "rot90"}), "25"),
        (mini_spec(&[cage(3), cage(4)], json!({})), "leave out the 4 cage"),
        (mini_spec(&[], json!({"wher": {}})), "\"where\""),
        (
            mini_spec(&[json!({"type": "line", "kind": "thermo", "count": 1, "length": 7})], json!({})),
            "2 to 6",
        ),
    ] {
        let error = generator(&request).unwrap_err();
        assert!(error.to_string().contains(words) && error.fix().is_some(), "{request}: {error}");
    }
}

#[test]
fn a_request_out_of_reach_says_how_close_it_came() {
    let spec = mini_spec(
        &[],
        json!({"givens": {"count": 34}, "where": {"band": "Hard"}, "limits": {"attempts": 2}}),
    );
    let error = generator(&spec).unwrap().generate(1, 0, &Limits::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
    assert!(error.cause().contains("the closest"), "{error}");
}

#[test]
fn each_level_of_a_classic_takes_longer_than_the_last() {
    let cards = ["very-easy", "easy", "medium", "hard"].map(|level| made(&json!({"level": level})).1);
    assert!(
        cards[1].time <= 8.0 && cards.windows(2).all(|pair| pair[1].time >= 1.4 * pair[0].time),
        "{cards:?}"
    );
    let hard = cards[3].contains.iter().filter(|usage| usage.technique.band() == Band::Hard);
    assert!(hard.map(|usage| usage.uses).sum::<usize>() > 1);
}

#[test]
fn outside_clues_can_be_very_easy() {
    for variant in ["sandwich", "xsum", "skyscraper"] {
        let card = made(&json!({"variant": variant, "level": "very-easy"})).1;
        assert_eq!((card.band, card.reject), (Band::VeryEasy, false), "{variant}");
    }
}

#[test]
fn clues_have_the_symmetry_and_can_do_without_givens() {
    assert_eq!(given_cells(&made(&json!({"variant": "whisper,renban", "size": 6, "givens": 0})).0).len(), 0);
    for variant in ["killer", "thermo,kropki", "whisper,renban"] {
        let puzzle = made(&json!({"variant": variant, "size": 6, "symmetry": "rot180", "givens": 0})).0;
        let shapes = |turned: bool| -> HashSet<BTreeSet<_>> {
            let place = |name: &Value| {
                let cell: ninefold::Cell = name.as_str().unwrap().parse().unwrap();
                if turned { (7 - cell.row(), 7 - cell.col()) } else { (cell.row(), cell.col()) }
            };
            let rules = json!(puzzle)["rules"].as_array().unwrap().clone();
            rules[1..]
                .iter()
                .map(|rule| rule["cells"].as_array().unwrap().iter().map(place).collect())
                .collect()
        };
        assert_eq!((given_cells(&puzzle).len(), shapes(false)), (0, shapes(true)), "{variant}");
    }
}

#[test]
fn hard_lines_and_arrows_can_do_without_givens() {
    for variant in ["arrow", "thermo", "region-sum,arrow"] {
        let (puzzle, card) = made(&json!({"variant": variant, "level": "hard", "givens": 0}));
        assert_eq!((card.band, given_cells(&puzzle).len()), (Band::Hard, 0), "{variant}");
    }
}

#[test]
fn a_definition_can_be_a_template() {
    let spec = serde_json::from_str(include_str!("../../../../examples/specs/prime-lines.json")).unwrap();
    let lines = rules_of(&made(&spec).0, "custom");
    assert!(
        lines.len() >= 4 && lines.iter().all(|line| line["use"] == "prime" && line.get("holds").is_none())
    );
}

#[test]
fn a_half_built_puzzle_with_hidden_values_gains_its_givens() {
    for variant in ["doublers", "chaos", "yin-yang", "fog"] {
        let mut layout = json!(made(&json!({"variant": variant, "size": 6})).0);
        if variant != "fog" {
            layout["givens"] = json!(vec![0; 36]);
        }
        assert_eq!(json!(made(&layout).0)["rules"], layout["rules"], "{variant}");
    }
}

#[test]
fn fog_hides_a_third_of_the_grid_or_more_at_the_start() {
    let fog = rules_of(&made(&json!({"variant": "fog", "level": "easy"})).0, "fog");
    assert!(fog[0]["lit"].as_array().unwrap().len() <= 54);
}
