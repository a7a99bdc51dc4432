//! The variant techniques against the plain checker.

mod words;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::EXAMPLES;
use crate::{
    Grid, Limits, Puzzle,
    check::tests::{Dice, TEMPLATES, random_rule},
    explain::Narrator,
    logic::{Candidate, Search, State, Technique, Topology},
};

const SIZE: usize = 6;

fn variant_techniques() -> impl Iterator<Item = Technique> {
    EXAMPLES.lines().map(|line| line[..3].parse().unwrap())
}

/// An empty grid with boxes of two rows or three, and further rules.
fn puzzle(size: usize, rules: &[Value]) -> Option<Puzzle> {
    let grid = json!({"type": "box_grid", "origin": "r1c1", "box": [size / 3, 3]});
    let rules = [&[grid], rules].concat();
    let document = json!({"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": size, "cols": size},
        "digits": size, "givens": vec![0; size * size], "rules": rules});
    Puzzle::from_value(document).ok()
}

/// Several rules from the template, some of other kinds, and a grid that the checker accepts under them all.
fn grown(template: &str, dice: &mut Dice) -> Option<(Puzzle, Grid)> {
    let board = puzzle(SIZE, &[])?.document().board.clone();
    let (mut rules, solution) = (0..30).find_map(|_| {
        let rules = vec![random_rule(template, &board, dice)];
        let solution = any_solution(&puzzle(SIZE, &rules)?)?;
        Some((rules, solution))
    })?;
    for template in [template, "type=cage cells=$path sum=$sum", dice.pick(TEMPLATES)] {
        let is_true = |rule: &Value| {
            puzzle(SIZE, std::slice::from_ref(rule))
                .is_some_and(|alone| alone.check_answer(&solution).conflicts.is_empty())
        };
        rules.extend((0..40).map(|_| random_rule(template, &board, dice)).filter(is_true).take(4));
    }
    puzzle(SIZE, &rules)
        .filter(|all| all.check_answer(&solution).conflicts.is_empty())
        .map(|all| (all, solution))
}

fn any_solution(puzzle: &Puzzle) -> Option<Grid> {
    match puzzle.solve(&Limits::new().max_nodes(200_000)) {
        crate::Outcome::Multiple(first, _) => Some(first),
        other => other.solution().cloned(),
    }
}

/// Checks and words every instance on the way to the solution. Returns the techniques that had some.
fn walk(puzzle: &Puzzle, solution: &Grid, dice: &mut Dice) -> BTreeSet<Technique> {
    let digits = |grid: &Grid| grid.entries().iter().map(|entry| entry.unwrap_or(0)).collect::<Vec<_>>();
    let (model, solution) = (puzzle.model(), digits(solution));
    let topology = Topology::new(&puzzle.document().board, &model);
    let (mut state, mut seen) = (State::new(&topology, &digits(puzzle.givens())), BTreeSet::new());
    while !state.open().is_empty() {
        let mut steps = Vec::new();
        // A listing of these is long, so they get one position in four.
        let is_thorough = dice.pick(&[true, false, false, false]);
        variant_techniques()
            .filter(|technique| is_thorough || !matches!(technique.code(), "STR" | "SET" | "TAH" | "CSP"))
            .for_each(|technique| steps.extend(Search::every(None, false).run(technique, &state)));
        for step in &steps {
            let is_true = |claim: &Candidate| solution.get(claim.cell) == Some(&claim.digit);
            let is_sound = step.placement.iter().all(is_true) && !step.eliminations.iter().any(is_true);
            assert!(is_sound, "{step:?} in {}", puzzle.to_json_line());
            seen.insert(step.technique);
        }
        let mut narrator = Narrator::new(puzzle.document(), state.clone());
        for step in dice.some(12, &steps) {
            let text = narrator.word(step).text;
            assert!(text.ends_with(['.', ')']) && !text.contains("  ") && !text.contains(" ."), "{text}");
            state.apply(step);
        }
        for cell in dice.some(topology.digits() / 2, state.open().to_vec()) {
            state.place(Candidate { cell, digit: solution[cell] });
        }
    }
    seen
}

#[test]
fn every_instance_is_true_and_has_words_under_rules_of_every_kind() {
    let (mut seen, mut puzzles) = (BTreeSet::new(), 0);
    for (seed, template) in (0..).zip(TEMPLATES.iter().chain(TEMPLATES)) {
        let dice = &mut Dice::new(seed);
        if let Some((puzzle, solution)) = grown(template, dice) {
            seen.extend(walk(&puzzle, &solution, dice));
            puzzles += 1;
        }
    }
    assert!(puzzles > TEMPLATES.len() * 3 / 2, "only {puzzles} puzzles had a solution");
    assert!(seen.len() >= 29, "only {seen:?} had instances");
}

#[test]
fn each_variant_technique_has_an_example_whose_instances_are_all_true() {
    for technique in variant_techniques() {
        let (puzzle, example) = Puzzle::example(technique).unwrap_or_else(|| panic!("{technique} has none"));
        assert_eq!(example.step.technique, technique);
        walk(&puzzle, &any_solution(&puzzle).unwrap(), &mut Dice::new(0));
    }
}
