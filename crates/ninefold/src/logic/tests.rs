//! The logic against the solver and the plain checker, on seeded random puzzles.

use std::collections::BTreeSet;

use ninefold_solver::search::{Query, Solver};
use serde_json::{Value, json};

use super::{
    Band, Needs, Reason, Route, Search, State, Step, Technique, Topology, Walk, cells_scanned,
    reason::{Argument, Finding},
    variant::clash,
};
use crate::{
    Grid, Limits, Puzzle,
    check::tests::{Dice, TEMPLATES, accepted_grids, random_puzzle},
    document::Document,
};

fn digits_of(grid: &Grid) -> Vec<u8> {
    grid.entries().iter().map(|entry| entry.unwrap_or(0)).collect()
}

fn is_true_of(step: &Step, solution: &[u8]) -> bool {
    step.placement.is_none_or(|placed| solution[placed.cell] == placed.digit)
        && step.eliminations.iter().all(|removed| solution.get(removed.cell) != Some(&removed.digit))
}

/// An empty grid with boxes of this shape, and further rules.
fn board(height: usize, width: usize, extra: &[Value]) -> Puzzle {
    let size = height * width;
    let rules = [&[json!({"type": "box_grid", "origin": "r1c1", "box": [height, width]})], extra].concat();
    let document = json!({"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": size, "cols": size},
        "digits": size, "givens": vec![0; size * size], "rules": rules});
    Puzzle::from_value(document).unwrap()
}

fn boards() -> [Puzzle; 4] {
    let diagonal: Vec<_> = (1..=9).map(|at| format!("r{at}c{at}")).collect();
    [
        board(3, 3, &[]),
        board(3, 3, &[json!({"type": "region", "kind": "diagonal", "cells": diagonal})]),
        board(3, 3, &[json!({"type": "neighbours", "kind": "antiking"})]),
        board(2, 4, &[]),
    ]
}

/// Givens of which none is spare, and their solution.
fn minimal_puzzle(board: &Puzzle, seed: u64) -> (Vec<u8>, Vec<u8>) {
    let (model, limits) = (board.model(), Limits::new());
    let watch = limits.start();
    let mut solver = Solver::new(&model, &watch).unwrap();
    let any = Query { seed: Some(seed), ..Query::up_to(1) };
    let solution = solver.search(&model.domains, &any, &watch).solutions.remove(0);
    let mut domains: Vec<_> = solution.iter().map(|&digit| crate::grid::Digits::only(digit)).collect();
    for cell in Dice::new(seed).some(solution.len(), 0..solution.len()) {
        let given = domains[cell];
        domains[cell] = model.domains[cell] - given;
        let is_spare = solver.search(&domains, &Query::up_to(1), &watch).count == 0;
        domains[cell] = if is_spare { model.domains[cell] } else { given };
    }
    (domains.iter().map(|digits| digits.single().unwrap_or(0)).collect(), solution)
}

fn each_minimal_puzzle(seeds: u64, mut test: impl FnMut(&Topology, &[u8], &[u8])) {
    for board in boards() {
        let topology = Topology::new(&board.document().board, &board.model());
        for (givens, solution) in (0..seeds).map(|seed| minimal_puzzle(&board, seed)) {
            test(&topology, &givens, &solution);
        }
    }
}

#[test]
fn every_instance_of_every_technique_is_true_wherever_the_basics_run_out() {
    let mut seen = BTreeSet::new();
    each_minimal_puzzle(10, |topology, givens, solution| {
        let mut walk = Walk::new(State::new(topology, givens), solution);
        while walk.advance(Band::Easy).is_some() {}
        for technique in Technique::all().filter(|technique| !matches!(technique.code(), "NFC" | "NLP")) {
            for step in Search::every(None, true).run(technique, &walk.state) {
                assert!(is_true_of(&step, solution), "{step:?} in {givens:?}");
                seen.insert(technique);
            }
        }
    });
    assert!(seen.len() >= 28, "only {seen:?} had instances");
}

#[test]
fn each_step_that_pruning_keeps_can_still_be_found() {
    let mut pruned = 0;
    each_minimal_puzzle(20, |topology, givens, solution| {
        let Some(route) = Route::find(topology, givens, solution, Band::Hard) else { return };
        let mut walk = Walk::new(State::new(topology, givens), solution);
        pruned += std::iter::from_fn(|| walk.advance(Band::Hard)).count() - route.steps.len();
        let mut state = State::new(topology, givens);
        for step in &route.steps {
            let instances: Vec<_> = Search::every(None, true).run(step.technique, &state).collect();
            let is_found = |removed| instances.iter().any(|instance| instance.eliminations.contains(removed));
            assert!(
                instances.iter().any(|instance| instance.placement == step.placement),
                "{step:?} in {givens:?}"
            );
            assert!(step.eliminations.iter().all(is_found), "{step:?} in {givens:?}");
            state.apply(step);
        }
        assert!(state.open().is_empty());
    });
    assert!(pruned > 50, "only {pruned} steps were pruned");
}

/// Checks that the focused route fills the grid truly, and that each step can be found where it stands. Returns how many
/// eliminations it does without.
fn check_focus(start: &State, route: &Route, solution: &[u8]) -> i64 {
    let (focused, mut state) = (route.focused(start), start.clone());
    assert_eq!(focused.band(), route.band());
    for step in &focused.steps {
        assert!(is_true_of(step, solution), "{step:?}");
        if step.technique.band() <= Band::Medium {
            let mut search = Search::every(None, true);
            let mut instances: Vec<_> = search.run(step.technique, &state).collect();
            // The finder offers one choice of failing cases for each clue, and a focused step may cite another.
            if let Reason::Variant(Argument::OnConstraint { id, finding: Finding::Clash { failures, .. } }) =
                &step.reason
            {
                instances.extend(clash::again(
                    &state,
                    &mut search,
                    (*id, failures.len()),
                    (&step.eliminations, &[]),
                ));
            }
            let is_found = |lost: &super::Candidate| {
                let fills =
                    |instance: &Step| instance.placement.is_some_and(|placed| placed.cell == lost.cell);
                instances.iter().any(|instance| instance.eliminations.contains(lost) || fills(instance))
            };
            assert!(step.eliminations.iter().all(is_found), "{step:?} is not among {instances:?}");
            assert!(
                step.placement.is_none() || instances.iter().any(|each| each.placement == step.placement),
                "{step:?}"
            );
        }
        if let Reason::HiddenSubset { digits, .. } = step.reason {
            let mut after = state.clone();
            after.apply(step);
            let is_done = |lost: &super::Candidate| (after.candidates(lost.cell) - digits).is_empty();
            assert!(step.eliminations.iter().all(is_done), "{step:?} leaves another digit in a cell");
        }
        state.apply(step);
    }
    assert!(state.open().is_empty());
    let removed = |route: &Route| route.steps.iter().map(|step| step.eliminations.len() as i64).sum::<i64>();
    removed(route) - removed(&focused)
}

#[test]
fn a_focused_route_needs_fewer_eliminations_and_each_step_still_stands() {
    let mut spared = 0;
    each_minimal_puzzle(6, |topology, givens, solution| {
        let Some(route) = Route::find(topology, givens, solution, Band::Hard) else { return };
        spared += check_focus(&State::new(topology, givens), &route, solution);
    });
    for code in ["CGC", "ARW", "LNS", "PWC", "RNB", "CBL", "TOT"] {
        let puzzle: Puzzle = crate::Example::puzzle_for(code.parse().unwrap()).unwrap().parse().unwrap();
        let (model, givens) = (puzzle.model(), digits_of(puzzle.givens()));
        let topology = Topology::new(&puzzle.document().board, &model);
        let solution = digits_of(puzzle.solve(&Limits::new()).solution().unwrap());
        let route = Route::find(&topology, &givens, &solution, Band::Extreme).unwrap();
        spared += check_focus(&State::new(&topology, &givens), &route, &solution);
    }
    assert!(spared > 200, "only {spared} eliminations were spared");
}

#[test]
fn a_trial_that_an_easy_technique_covers_is_told_by_that_unless_it_is_the_last() {
    let (trial, mut eased) = ("STR".parse().unwrap(), 0);
    each_minimal_puzzle(8, |topology, givens, solution| {
        let Some(Route { mut steps }) = Route::find(topology, givens, solution, Band::Medium) else { return };
        let eliminating = steps.iter_mut().filter(|step| step.placement.is_none());
        let disguised = eliminating.map(|step| step.technique = trial).count();
        super::focus::ease::ease(&State::new(topology, givens), &mut steps, &mut Search::for_retelling());
        assert_eq!(
            steps.iter().filter(|step| step.technique == trial).count(),
            disguised.min(1),
            "{givens:?}"
        );
        eased += disguised.saturating_sub(1);
    });
    assert!(eased > 20, "only {eased} steps were eased");
}

#[test]
fn a_route_gives_up_exactly_when_its_ceiling_is_too_low() {
    let mut bands = BTreeSet::new();
    each_minimal_puzzle(15, |topology, givens, solution| {
        let route = Route::find(topology, givens, solution, Band::Extreme).unwrap();
        assert!(route.steps.iter().all(|step| is_true_of(step, solution)));
        for ceiling in Band::ALL {
            let band = Needs::find(topology, givens, solution, ceiling).map(Needs::band);
            assert_eq!(band, (ceiling >= route.band()).then_some(route.band()), "{givens:?}");
        }
        bands.insert(route.band());
    });
    assert!(bands.len() >= 4, "only {bands:?} occurred");
}

#[test]
fn the_short_cuts_for_the_plain_grid_change_no_result() {
    let board = board(3, 3, &[]);
    let plain = Topology::new(&board.document().board, &board.model());
    let mut general = plain.clone();
    general.is_plain = false;
    assert!(plain.is_plain);
    for (givens, solution) in (0..60).map(|seed| minimal_puzzle(&board, seed)) {
        let [fast, slow] = [&plain, &general].map(|topology| {
            let route = Route::find(topology, &givens, &solution, Band::Hard)?;
            let scanned = cells_scanned(&State::new(topology, &givens), &route, &solution, 2);
            let effects: Vec<_> =
                route.steps.into_iter().map(|step| (step.placement, step.eliminations)).collect();
            Some((effects, scanned, Needs::find(topology, &givens, &solution, Band::Hard)))
        });
        assert_eq!(fast, slow, "{givens:?}");
    }
}

#[test]
fn symmetry_of_the_givens_removes_only_false_candidates() {
    let (puzzle, _) = Puzzle::example("GSY".parse().unwrap()).unwrap();
    let crate::Outcome::Unique(solution) = puzzle.solve(&Limits::new()) else {
        panic!("it has one solution")
    };
    let (topology, solution) =
        (Topology::new(&puzzle.document().board, &puzzle.model()), digits_of(&solution));
    let steps = |givens: &[u8]| -> Vec<_> {
        Search::every(None, true).run("GSY".parse().unwrap(), &State::new(&topology, givens)).collect()
    };
    let mut givens = digits_of(puzzle.givens());
    assert!(!steps(&givens).is_empty() && steps(&givens).iter().all(|step| is_true_of(step, &solution)));
    let off_the_axis = (0..81).find(|&cell| cell % 10 != 0 && givens[cell] == 0).unwrap();
    givens[off_the_axis] = solution[off_the_axis];
    assert!(steps(&givens).is_empty());
}

#[test]
fn every_worked_example_shows_its_technique_truly() {
    let stored: Vec<_> =
        Technique::all().filter(|&each| crate::Example::puzzle_for(each).is_some()).collect();
    assert!(stored.len() >= 48, "only {stored:?} have examples");
    for technique in stored {
        let (puzzle, example) =
            Puzzle::example(technique).unwrap_or_else(|| panic!("{technique} is not found"));
        let crate::Outcome::Unique(solution) = puzzle.solve(&Limits::new()) else { panic!("{technique}") };
        let mut claims = example.step.placements.iter().chain(&example.step.eliminations);
        assert_eq!(example.step.technique, technique);
        assert!(claims.all(|claim| (solution.digit(claim.cell) == Some(claim.digit)) == claim.holds));
    }
}

#[test]
fn no_step_loses_a_solution_under_any_rule() {
    let mut steps = 0;
    for (template, seed) in TEMPLATES.iter().flat_map(|template| (0..6).map(move |seed| (template, seed))) {
        let puzzle = random_puzzle(template, seed, 260);
        let solutions: Vec<_> = accepted_grids(&puzzle).iter().map(digits_of).collect();
        let model = puzzle.model();
        let topology = Topology::new(&puzzle.document().board, &model);
        let state = State::new(&topology, &digits_of(puzzle.givens())).within(&model.domains);
        for technique in Technique::all() {
            for step in Search::every(None, false).run(technique, &state) {
                let is_sound = solutions.iter().all(|solution| is_true_of(&step, solution));
                assert!(is_sound, "{step:?} in {}", puzzle.to_json_line());
                steps += usize::from(!solutions.is_empty());
            }
        }
    }
    assert!(steps > 1000, "only {steps} steps were tried");
}

#[test]
fn explanations_fill_the_grid_under_any_rule() {
    for (template, seed) in TEMPLATES.iter().flat_map(|template| (0..6).map(move |seed| (template, seed))) {
        let mut puzzle = random_puzzle(template, seed, 260);
        let Some(solution) = accepted_grids(&puzzle).pop() else { continue };
        while let crate::Outcome::Multiple(first, second) = puzzle.solve(&Limits::new()) {
            let (board, cell) = (&puzzle.document().board, first.differences(&second)[0]);
            let source = |at| if at == board.position(cell) { &solution } else { puzzle.givens() };
            let givens = board.fill(|at| source(at).entries()[at].unwrap_or(0));
            puzzle = Puzzle::from_document(Document { givens, ..puzzle.document().clone() });
        }
        let steps = puzzle.explain(&Limits::new()).unwrap();
        assert!(steps.iter().all(|step| step.text.split_whitespace().count() <= 200));
        let claims = || steps.iter().flat_map(|step| step.placements.iter().chain(&step.eliminations));
        assert!(claims().all(|claim| (solution.digit(claim.cell) == Some(claim.digit)) == claim.holds));
        assert_eq!(
            claims().filter(|claim| claim.holds).count(),
            puzzle.givens().differences(&solution).len()
        );
    }
}

#[test]
fn the_table_is_in_band_order_and_its_codes_and_names_read_back() {
    assert!(Technique::all().is_sorted_by_key(Technique::band));
    for technique in Technique::all() {
        assert_eq!((technique.code().parse(), technique.name().parse()), (Ok(technique), Ok(technique)));
    }
}
