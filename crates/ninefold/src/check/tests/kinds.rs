//! Walks the table of descriptors, so that no kind can be added in part.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Dice, FILLINGS, TEMPLATES, accepted_grids, assert_solver_finds, random_puzzle};
use crate::{
    Captions, DrawOptions, Generator, Limits, Puzzle, Request,
    document::Document,
    rules::{Appearance, Descriptor, Footprint, RegionStyle, Rule, kinds},
};

#[test]
fn every_kind_is_solved_as_checked_written_drawn_and_generated() {
    let mut wanted: Vec<_> = kinds().filter(|kind| !super::open::covers(kind)).collect();
    assert_eq!(wanted.iter().map(|kind| kind.key()).collect::<BTreeSet<_>>().len(), wanted.len());
    let instances = (0..400).flat_map(|seed| TEMPLATES.iter().map(move |template| (template, seed)));
    for (template, seed) in instances {
        if !wanted.iter().any(|kind| template.contains(kind.rule_type) || kind.look == Appearance::Borders) {
            continue;
        }
        let puzzle = random_puzzle(template, seed, FILLINGS);
        for rule in &puzzle.document().rules {
            let Some(place) = wanted.iter().position(|&kind| kind == rule.descriptor()) else { continue };
            let accepted = accepted_grids(&puzzle);
            if accepted.is_empty() {
                break;
            }
            let kind = wanted.swap_remove(place);
            assert_solver_finds(&puzzle, &accepted, &mut Dice::new(seed));
            assert_round_trip(&puzzle, rule);
            assert_drawn(&puzzle, rule);
            assert_generated(kind);
        }
    }
    assert!(wanted.is_empty(), "no entry of TEMPLATES gives a solvable {wanted:?}");
}

fn assert_round_trip(puzzle: &Puzzle, rule: &Rule) {
    let kind = rule.descriptor();
    assert_eq!(Puzzle::from_json(&puzzle.to_json()).unwrap().document(), puzzle.document(), "{kind:?}");
    let mut value = with_only(puzzle, rule).document().to_value();
    let version = if puzzle.lowest_digit() == 1 { kind.version } else { 2 };
    assert_eq!(value["format_version"], version, "{kind:?}");
    value["format_version"] = json!(version - 1);
    assert!(Document::read(&value).is_err(), "{kind:?}");
    let sentence =
        rule.wording(puzzle.document().board.range()).map(|wording| wording.sentence).unwrap_or_default();
    // A pattern has braces too, around its counts.
    let has_gap = sentence.split('{').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    assert!(!kind.noun.is_empty() && !has_gap, "{kind:?}: {sentence}");
}

/// The puzzle with this rule first, and otherwise only its grids.
fn with_only(puzzle: &Puzzle, rule: &Rule) -> Puzzle {
    let grids = puzzle.document().rules.iter().filter(|rule| matches!(rule, Rule::Grid(_)));
    let rules = [rule].into_iter().chain(grids).cloned().collect();
    Puzzle::from_document(Document { rules, ..puzzle.document().clone() })
}

fn assert_drawn(puzzle: &Puzzle, rule: &Rule) {
    let (puzzle, kind) = (with_only(puzzle, rule), rule.descriptor());
    let svg = |captions| puzzle.to_svg(&DrawOptions::new().captions(captions));
    let is_shown = match kind.look {
        Appearance::Borders => svg(Captions::None).contains("nf-grid"),
        Appearance::Caption | Appearance::Region(RegionStyle::Unmarked | RegionStyle::ByPattern) => {
            let (svg, description) = (svg(Captions::Needed), puzzle.describe());
            svg.contains(r#"data-rule="0""#)
                || description.rules().skip(1).any(|(heading, _)| svg.contains(heading))
        }
        Appearance::Region(RegionStyle::Grey | RegionStyle::Pastel | RegionStyle::Diagonal)
        | Appearance::Area(_)
        | Appearance::Line(_)
        | Appearance::Link
        | Appearance::InCells(_)
        | Appearance::Between(_)
        | Appearance::Outside(_) => svg(Captions::None).contains(r#"data-rule="0""#),
    };
    assert!(is_shown, "{kind:?} in {}", puzzle.to_json_line());
}

fn assert_generated(kind: &'static Descriptor) {
    let Some(recipe) = &kind.recipe else { return };
    let mut template = Value::from(kind.entry());
    let boxes = json!({"type": "box_grid", "origin": "r1c1", "box": [2, 3]});
    let (mut rules, count, counts) = match kind.needs {
        Some("chaos") => (vec![json!({"type": "chaos"})], json!([4, 20]), 1..=20),
        Some(division) => (vec![boxes, json!({"type": division})], json!([4, 20]), 1..=20),
        None if recipe.footprint == Footprint::Piece => {
            (vec![json!({"type": "grid", "origin": "r1c1"})], json!("tile"), 6..=6)
        }
        None => (vec![boxes], json!([1, 3]), 1..=3),
    };
    let stated = rules.len();
    template["count"] = count;
    rules.push(template);
    let spec = json!({
        "format": "sudoku-spec", "format_version": 1, "board": {"rows": 6, "cols": 6}, "digits": 6,
        "rules": rules,
    });
    let generator = Generator::new(&Request::from_json(&spec.to_string()).unwrap()).unwrap();
    let puzzle = generator.generate(1, 0, &Limits::new()).unwrap_or_else(|error| panic!("{kind:?}: {error}"));
    let clues = &puzzle.document().rules[stated..];
    assert!(counts.contains(&clues.len()) && clues.iter().all(|clue| clue.descriptor() == kind), "{kind:?}");
    let solution = puzzle.stored_solution().unwrap();
    assert_eq!(puzzle.check_answer(solution).conflicts, [], "{kind:?}");
    assert_eq!(puzzle.solve(&Limits::new()).solution(), Some(solution), "{kind:?}");
    assert!(!puzzle.grade(generator.grade_options(), &Limits::new()).unwrap().reject, "{kind:?}");
}
