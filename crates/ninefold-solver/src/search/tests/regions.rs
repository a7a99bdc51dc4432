//! Found regions by their joins against the same by their labels, which shares no reasoning with that.

use std::sync::Arc;

use super::methods::{Coverage, LIMIT, assert_methods_agree};
use crate::{
    digits::Digits,
    limits::Limits,
    model::{Automaton, Model, PairTable, Position, Primitive, Transition},
    presolve::presolve,
    propagate::{compile::compile, meter::Meter},
    random_models::Maker,
    search::{Found, Query, Solver, backtrack::Backtracker},
};

const SIDE: u16 = 5;

/// The first value counts the labels that equal the first label, or with `is_run` those before any other.
fn counting(is_run: bool) -> Arc<Automaton> {
    let state = |label: u8, left: u8, is_over: bool| {
        8 * (8 * u32::from(is_over) + u32::from(label)) + u32::from(left)
    };
    let (values, mut moves, mut accepts) = (1..=SIDE as u8, Vec::new(), Vec::new());
    let mut add = |from, to, value| moves.push(Transition { from, to, values: Digits::only(value) });
    for first in values.clone() {
        add(0, state(0, first, false), first);
        accepts.extend([false, true].map(|is_over| state(first, 0, is_over)));
        for (value, left) in values.clone().flat_map(|value| (0..SIDE as u8).map(move |left| (value, left))) {
            if value == first {
                add(state(0, left + 1, false), state(first, left, false), value);
                add(state(first, left + 1, false), state(first, left, false), value);
            } else {
                add(state(first, left, false), state(first, left, is_run), value);
            }
            add(state(first, left, true), state(first, left, true), value);
        }
    }
    Arc::new(Automaton::new(vec![0], vec![moves], accepts))
}

/// A Latin square with some givens, and clues on the labels of its regions.
fn chaos(seed: u64, has_joins: bool) -> Model {
    let mut maker = Maker::new(seed, SIDE, SIDE, SIDE as u8, 1);
    for line in 0..SIDE {
        maker.add_distinct((0..SIDE).map(|at| line * SIDE + at).collect());
        maker.add_distinct((0..SIDE).map(|at| at * SIDE + line).collect());
    }
    maker.add_givens(6 + seed as usize % 5);
    let places = [0; 3].map(|_| (maker.below(4) as Position, maker.below(4) as Position));
    let labels = maker.add_regions(SIDE.into(), has_joins).labels;
    let label = |row: Position, col: Position| labels[usize::from(row * SIDE + col)];
    let [(row, col), (top, left), (a, b)] = places;
    let run = [row * SIDE + col].into_iter().chain((col..SIDE).map(|at| label(row, at)));
    maker.add(Primitive::Automaton { cells: run.collect(), automaton: counting(true) });
    let block = [(0, 0), (1, 1), (0, 1), (1, 0)].map(|(down, right)| label(top + down, left + right));
    let cells = [&[top * SIDE + left], &block[..]].concat();
    maker.add(Primitive::Automaton { cells, automaton: counting(false) });
    let table = Arc::new(PairTable::new(SIDE as u8, |a, b| (a == b) == seed.is_multiple_of(2)));
    maker.add(Primitive::Pair { first: label(a, b), second: label(a + 1, b + 1), table });
    maker.model
}

#[test]
fn clues_restated_on_joins_allow_the_grids_that_they_do_on_labels() {
    let limits = Limits::new();
    let (watch, mut solvable) = (limits.start(), 0);
    let meter = &mut Meter::new(&watch, u64::MAX);
    for seed in 0..24 {
        let (by_labels, by_joins) = (chaos(seed, false), chaos(seed, true));
        assert_eq!(presolve(&by_joins, meter).unwrap().numberings.len(), 1, "seed {seed} keeps its labels");
        let network = compile(&by_labels, meter).unwrap();
        let (mut tree, mut found) = (Backtracker::new(&network), Found::default());
        if tree.start(&network, &by_labels.domains, meter).unwrap() {
            tree.advance(&network, LIMIT, &mut found, meter, |_, _| true).unwrap();
        }
        assert_eq!(
            assert_methods_agree(&by_joins, seed, &mut Coverage::default()),
            found.count,
            "seed {seed}"
        );
        solvable += usize::from(found.count > 0);
    }
    assert!(solvable > 5, "only {solvable} models have a solution");
}

#[test]
fn regions_under_a_rule_of_the_whole_grid_are_more_often_stripes_unless_a_typical_solution_is_wanted() {
    let mut maker = Maker::new(0, 9, 9, 9, 1);
    let table = Arc::new(PairTable::new(9, |a, b| ![5, 10].contains(&(a + b))));
    for line in 0..9 {
        maker.add_distinct((0..9).map(|at| line * 9 + at).collect());
        maker.add_distinct((0..9).map(|at| at * 9 + line).collect());
        for (first, step) in (0..8).flat_map(|at| [(line * 9 + at, 1), (at * 9 + line, 9)]) {
            maker.add(Primitive::Pair { first, second: first + step, table: Arc::clone(&table) });
        }
    }
    let labels = maker.add_regions(9, true).labels;
    let (model, limits) = (maker.model, Limits::new());
    let finds_stripes = |wants_typical, seed| {
        let (watch, query) = (
            limits.start(),
            Query { max_nodes: Some(5000), seed: Some(seed), wants_typical, ..Query::up_to(1) },
        );
        let found = Solver::new(&model, &watch).unwrap().search(&model.domains, &query, &watch);
        found.witnesses.first().is_some_and(|values| {
            let label = |cell: usize| values[usize::from(labels[cell]) - 81];
            [1, 9].into_iter().any(|step| (0..9).all(|at| label(at * step) == label(0)))
        })
    };
    let [leaning, typical] =
        [false, true].map(|wants_typical| (1..=6).filter(|&seed| finds_stripes(wants_typical, seed)).count());
    assert!(leaning > typical + 1, "{leaning} and {typical}");
}
