//! The case splits.

use std::sync::{Arc, Mutex};

use super::search;
use crate::{
    digits::Digits,
    limits::Limits,
    model::{Automaton, Model, Position, Primitive, Tally, Term},
    propagate::{compile::compile, meter::Meter},
    random_models::Maker,
    reference::{count_by_sat, is_solution},
    search::{Found, Query, backtrack::Backtracker, cases::Split},
};

/// Ties each group to an earlier one, drawn at random.
fn with_one_total(mut maker: Maker, groups: &[Vec<Position>]) -> Model {
    for (index, group) in groups.iter().enumerate().skip(1) {
        let sides = [(group, 1), (&groups[maker.below(index)], -1)];
        let terms =
            sides.iter().flat_map(|&(cells, weight)| cells.iter().map(move |&cell| Term { cell, weight }));
        maker.add(Primitive::Sum { terms: terms.collect(), total: 0 });
    }
    maker.model
}

fn take_cells(maker: &mut Maker, free: &mut Vec<Position>, count: usize) -> Vec<Position> {
    Vec::from_iter((0..count).map(|_| free.swap_remove(maker.below(free.len()))))
}

/// So many groups of three cells of a 6×6, no two of which overlap.
fn small_model(seed: u64, groups: usize) -> Model {
    let mut maker = Maker::sudoku(seed, 2, 3);
    maker.add_givens(seed as usize % 8);
    let mut free = Vec::from_iter(0..36);
    let groups = Vec::from_iter((0..groups).map(|_| take_cells(&mut maker, &mut free, 3)));
    with_one_total(maker, &groups)
}

/// Returns `None` if there is nothing to split.
fn by_cases(model: &Model, limit: u64) -> Option<Found> {
    let limits = Limits::new();
    let watch = limits.start();
    let meter = &mut Meter::new(&watch, u64::MAX);
    let network = compile(model, meter).unwrap();
    let (mut top, mut found) = (Backtracker::new(&network), Found::default());
    top.start(&network, &model.domains, meter).unwrap().then_some(())?;
    let split = Split::on_shared_total(&network, top.domains());
    let split = split.or_else(|| Split::on_clues(&network, top.domains(), meter).unwrap())?;
    split.search(&network, top.domains(), &Query::up_to(limit), &mut found, meter).unwrap();
    Some(found)
}

fn assert_counts_add_up(model_of: impl Fn(u64) -> Model) {
    let mut exact = 0;
    for seed in 0..16 {
        let model = model_of(seed);
        let Some(found) = by_cases(&model, 20) else { continue };
        assert_eq!(found.count, count_by_sat(&model, 20), "seed {seed}");
        assert!(found.solutions.iter().all(|grid| is_solution(&model, grid)), "seed {seed}");
        exact += usize::from((1..20).contains(&found.count));
    }
    assert!(exact >= 4, "only {exact} counts are exact and not zero");
}

#[test]
fn the_cases_of_a_shared_total_add_up_to_the_count_of_a_sat_solver() {
    assert_counts_add_up(|seed| small_model(seed, 5 + seed as usize % 3));
}

/// A 6×6 with some givens, and lines of five cells whose totals are multiples of 5.
fn with_lines(seed: u64, lines: usize) -> Model {
    let mut maker = Maker::sudoku(seed, 2, 3);
    maker.add_givens(6);
    let add = |_, total: &u8, digit| Some((total + digit) % 5);
    let automaton = Arc::new(Automaton::unrolled(&[Digits::up_to(6); 5], [0], add, |&total| total == 0));
    let mut free = Vec::from_iter(0..36);
    for _ in 0..lines {
        let cells = take_cells(&mut maker, &mut free, 5);
        maker.add(Primitive::Automaton { cells, automaton: Arc::clone(&automaton) });
    }
    maker.model
}

#[test]
fn so_do_the_totals_of_lines() {
    assert_counts_add_up(|seed| with_lines(seed, 4));
}

#[test]
fn so_do_the_digits_of_counting_circles() {
    assert_counts_add_up(|seed| {
        let mut maker = Maker::sudoku(seed, 2, 3);
        maker.add_givens(8);
        let holders = |digit: u8| {
            let planted = &maker.planted;
            (0..36).filter(move |&cell| planted[usize::from(cell)] == digit).take(digit.into())
        };
        let used: &[u8] = [&[5][..], &[1, 4], &[2, 3]][seed as usize % 3];
        let cells: Vec<Position> = used.iter().copied().flat_map(holders).collect();
        for digit in 1..=6 {
            let (digits, tally) = (Digits::only(digit), Tally::NoneOrExactly(digit.into()));
            maker.add(Primitive::Count { cells: cells.clone(), digits, tally });
        }
        maker.model
    });
}

#[test]
fn lines_on_a_small_part_of_the_board_are_not_split() {
    assert_eq!([3, 4].map(|lines| by_cases(&with_lines(0, lines), 1).is_some()), [false, true]);
}

#[test]
fn a_few_groups_are_not_split() {
    assert_eq!([3, 4].map(|groups| by_cases(&small_model(0, groups), 1).is_some()), [false, true]);
}

#[test]
fn a_board_full_of_equal_totals_takes_few_nodes() {
    for seed in 0..2 {
        let maker = Maker::sudoku(seed, 3, 3);
        let grid = &search(&maker.model, &Query { seed: Some(seed), ..Query::up_to(1) }, &Limits::new())
            .solutions[0];
        let mut groups: Vec<Vec<Position>> = Vec::new();
        for (first, second, third) in (0..81 * 81).map(|at| (at % 81, at / 81 % 9 + 1, at / 81 / 9 + 1)) {
            let group = vec![first, (first + second) % 81, (first + second + third) % 81];
            let total: u8 = group.iter().map(|&cell| grid[usize::from(cell)]).sum();
            if total == 19 && !groups.iter().flatten().any(|cell| group.contains(cell)) {
                groups.push(group);
            }
        }
        let found =
            search(&with_one_total(maker, &groups), &Query::up_to(2), &Limits::new().max_nodes(20_000));
        assert!(found.count > 0 && !found.stopped, "seed {seed}");
    }
}

#[test]
fn progress_runs_on_from_case_to_case() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&reports);
    let limits = Limits::new().on_progress(move |count, share| heard.lock().unwrap().push((count, share)));
    let found = search(&small_model(0, 4), &Query::up_to(u64::MAX), &limits);
    let &(count, share) = reports.lock().unwrap().last().unwrap();
    assert!(10 * count > 9 * found.count && share > 0.3, "{count} of {} at {share}", found.count);
}
