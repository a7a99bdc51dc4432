//! The solver against brute force and a SAT solver, on seeded random models.

mod arithmetic;
mod cases;
mod methods;
mod open;
mod regions;
mod symmetry;

use std::sync::{Arc, atomic::AtomicBool};

use super::{Found, Query, Solver};
use crate::{
    digits::Digits,
    limits::Limits,
    model::Model,
    random_models::{Family, Maker},
    reference::{count_by_sat, is_solution, solutions_by_brute_force},
};

fn solver(model: &Model) -> Solver {
    Solver::new(model, &Limits::new().start()).unwrap()
}

fn search(model: &Model, query: &Query, limits: &Limits) -> Found {
    solver(model).search(&model.domains, query, &limits.start())
}

/// Up to six cells, with few digits or many, and in the open family sometimes hidden variables.
fn tiny_model(family: Family, seed: u64) -> Model {
    let (rows, cols, digits) =
        [(2, 3, 3), (1, 5, 5), (1, 6, 6), (2, 3, 9), (1, 5, 12), (1, 4, 32)][seed as usize % 6];
    let has_hidden = family == Family::Open && seed.is_multiple_of(5);
    let mut maker = Maker::new(seed, rows, cols, digits, 1).drawing(family);
    maker.thin_domains(if has_hidden { 3 } else { 6 });
    for _ in 0..if has_hidden { 1 + maker.below(3) } else { 0 } {
        let values = [1, 2, 2, 3, 5, digits.min(7) + 1][maker.below(6)];
        maker.add_hidden(values);
    }
    if maker.below(2) == 0 {
        maker.add_distinct((0..cols).collect());
    }
    for _ in 0..1 + maker.below(2) + usize::from(has_hidden) {
        maker.add_any(6);
    }
    maker.model
}

#[test]
fn counts_equal_brute_force_and_propagation_keeps_every_solution() {
    let mut solvable = 0;
    for (family, seed) in Family::seeds(6000) {
        let model = tiny_model(family, seed);
        let solutions = solutions_by_brute_force(&model);
        let limit = if solutions.len() < 1000 { Query::MOST_GATHERED } else { u64::MAX };
        let found = search(&model, &Query::up_to(limit), &Limits::new());
        assert_eq!(found.count, solutions.len() as u64, "seed {seed}: {model:?}");
        if (1..1000).contains(&solutions.len()) {
            let held = |position| solutions.iter().map(|grid| grid[position]).collect::<Digits>();
            assert_eq!(found.digits_seen, Vec::from_iter((0..model.domains.len()).map(held)), "seed {seed}");
        }
        assert!(found.solutions.iter().all(|grid| solutions.contains(grid)), "seed {seed}");
        for (grid, witness) in found.solutions.iter().zip(&found.witnesses) {
            assert!(is_solution(&model, &[&grid[..], witness].concat()), "seed {seed}");
        }
        let mut domains = model.domains.clone();
        let consistent = solver(&model).propagate(&mut domains, &Limits::new().start()).unwrap();
        for grid in &solutions {
            assert!(
                consistent && domains.iter().zip(grid).all(|(left, &digit)| left.contains(digit)),
                "seed {seed}"
            );
        }
        solvable += usize::from(!solutions.is_empty());
    }
    assert!(solvable > 6000, "only {solvable} models have solutions");
}

#[test]
fn counts_equal_those_of_a_sat_solver() {
    let mut exact = 0;
    for (family, seed) in Family::seeds(120) {
        let mut maker = Maker::sudoku(seed, 2, 2 + seed as u16 % 2).drawing(family);
        if seed % 3 == 0 {
            maker.add_cages(3);
        } else {
            maker.add_givens(seed as usize % 2 * 10);
        }
        if family == Family::Open && seed % 4 == 3 {
            (0..12).for_each(|_| _ = maker.add_hidden(3));
        }
        (0..3).for_each(|_| maker.add_any(4));
        let count = search(&maker.model, &Query::up_to(100), &Limits::new()).count;
        assert_eq!(count, count_by_sat(&maker.model, 100), "seed {seed}");
        exact += usize::from((1..100).contains(&count));
    }
    assert!(exact > 80, "only {exact} counts are exact and not zero");
}

#[test]
fn one_solver_serves_many_starting_domains() {
    let model = Maker::sudoku(0, 2, 2).model;
    let (mut solver, limits) = (solver(&model), Limits::new());
    let mut domains = model.domains.clone();
    for (allowed, count) in [(0b0001, 72), (0b1111, 288), (0, 0), (0b0111, 216)] {
        domains[5] = Digits(allowed);
        assert_eq!(solver.search(&domains, &Query::up_to(1000), &limits.start()).count, count);
    }
}

#[test]
fn a_seed_draws_its_own_solution_every_time() {
    let model = Maker::sudoku(0, 3, 3).model;
    let draw =
        |seed| search(&model, &Query { seed: Some(seed), ..Query::up_to(1) }, &Limits::new()).solutions;
    assert!(is_solution(&model, &draw(1)[0]));
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}

#[test]
fn running_out_is_reported_as_stopped() {
    let model = Maker::sudoku(0, 3, 3).model;
    let all = Query::up_to(u64::MAX);
    let own_budget = search(&model, &Query { max_nodes: Some(500), ..all }, &Limits::new());
    assert!(own_budget.stopped && own_budget.nodes == 500);
    let budget = Limits::new().max_nodes(5000);
    assert!(search(&model, &all, &budget).stopped);
    assert_eq!(search(&model, &all, &budget), search(&model, &all, &budget));
    let cancelled = Limits::new().cancel_flag(Arc::new(AtomicBool::new(true)));
    assert!(search(&model, &all, &cancelled).stopped);
    assert!(Solver::new(&model, &cancelled.start()).is_err());
}

#[test]
fn overtime_goes_only_to_a_search_that_will_end_within_it() {
    let query = Query { max_nodes: Some(3000), overtime: 300_000, ..Query::up_to(u64::MAX) };
    let endless = search(&Maker::sudoku(0, 3, 3).model, &query, &Limits::new());
    assert!(endless.stopped && endless.nodes == 3000);
    let mut maker = Maker::sudoku(0, 2, 3);
    maker.model.domains.iter_mut().zip(1..=6).for_each(|(domain, digit)| *domain = Digits::only(digit));
    let whole = search(&maker.model, &query, &Limits::new());
    assert!(!whole.stopped && whole.nodes > 3000 && whole.count == 39_168);
}
