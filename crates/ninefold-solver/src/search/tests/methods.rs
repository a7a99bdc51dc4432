//! Every method of search, with and without the implied constraints, against plain backtracking.

use std::sync::Arc;

use super::{search, tiny_model};
use crate::{
    limits::Limits,
    model::Model,
    presolve::presolve,
    propagate::{compile::compile, meter::Meter, network::Network},
    random_models::{Family, Maker},
    reference::is_solution,
    search::{
        Found, Query,
        backtrack::Backtracker,
        cdcl::{boolean::BooleanLearner, sets::SetLearner},
        implied,
        parallel::{Pool, Worker, run_tasks},
        portfolio::Portfolio,
        scout::Scout,
        simd::{Program, SimdBacktracker},
    },
};

pub(super) const LIMIT: u64 = 300;

/// Counts in rounds so short that the workers split even on a tiny tree.
fn count_with(
    mut pool: Pool,
    is_right: impl Fn(&[u8]) -> bool,
    network: &Network,
    threads: usize,
    meter: &mut Meter,
) -> Found {
    while !pool.is_done() {
        pool.grow_to(3);
        let mut tasks: Vec<_> = pool.tasks(3000).collect();
        run_tasks(&mut tasks, network, threads, meter);
        pool.collect(tasks.into_iter()).unwrap();
    }
    assert!(pool.found.solutions.iter().all(|grid| is_right(grid)));
    pool.found
}

/// How often the methods had something to work with.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    implied: usize,
    simd: usize,
    scalar_in_lanes: usize,
    boolean: usize,
    exact: usize,
}

/// Returns the count, up to a limit.
pub(super) fn assert_methods_agree(model: &Model, seed: u64, coverage: &mut Coverage) -> u64 {
    let limits = Limits::new();
    let watch = limits.start();
    let meter = &mut Meter::new(&watch, u64::MAX);
    let plain = compile(model, meter).unwrap();
    let presolved = presolve(model, meter).unwrap();
    let mut stronger = Arc::new(compile(&presolved.model, meter).unwrap());
    let own = stronger.propagators.len() + stronger.unequal.total();
    implied::add_equations(&mut stronger, meter).unwrap();
    coverage.implied += usize::from(stronger.propagators.len() + stronger.unequal.total() > own);
    let portfolio = Portfolio::new(&stronger);
    let pointed = portfolio.pointed(meter).unwrap();
    let program = portfolio.program(meter).unwrap();
    coverage.simd += usize::from(program.is_some_and(|program| program.scalar.is_empty()));
    coverage.scalar_in_lanes += usize::from(program.is_some_and(|program| !program.scalar.is_empty()));
    let is_right = |values: &[u8]| {
        let mut values = values.to_vec();
        if values.len() == portfolio.network.cells() {
            presolved.numberings.iter().for_each(|numbering| numbering.fill(&mut values));
        }
        is_solution(model, &values)
    };
    let mut counts = Vec::new();
    for (network, program) in [(&plain, None), (&**pointed, program)] {
        let mut top = Backtracker::new(network);
        if !top.start(network, &model.domains, meter).unwrap() {
            counts.push(0);
            continue;
        }
        let learner = SetLearner::new(network, &top.engine, top.scores.clone(), false);
        let mut workers = vec![Worker::Scalar(Box::new(top.clone())), Worker::Sets(Box::new(learner))];
        let boolean = BooleanLearner::new(network, top.domains(), &top.scores);
        coverage.boolean += usize::from(boolean.is_some());
        workers.extend(boolean.map(BooleanLearner::forgetful).map(Box::new).map(Worker::Boolean));
        let scouted = program.and_then(|it| Scout::default().catch_up(it, &top, u64::MAX, meter).unwrap());
        assert!(scouted.iter().flat_map(|found| &found.solutions).all(|grid| is_right(grid)), "seed {seed}");
        assert_eq!(scouted.map(|found| found.count), program.map(|_| counts[0].min(1)), "seed {seed}");
        let lanes = program.map(|program| SimdBacktracker::new(program, top.domains(), top.scores.clone()));
        workers.extend(lanes.map(Box::new).map(Worker::Simd));
        counts.extend(
            workers
                .into_iter()
                .map(|worker| count_with(Pool::new(worker, LIMIT), is_right, network, 1, meter).count),
        );
    }
    let whole = search(model, &Query::up_to(LIMIT), &limits).count;
    assert!(counts.iter().all(|&count| count == whole), "seed {seed}: {counts:?}, not {whole}");
    coverage.exact += usize::from((1..LIMIT).contains(&whole));
    whole
}

fn coverage_of_tiny_models(family: Family) -> Coverage {
    let mut coverage = Coverage::default();
    (0..2000).for_each(|seed| _ = assert_methods_agree(&tiny_model(family, seed), seed, &mut coverage));
    coverage
}

#[test]
fn all_methods_agree_on_tiny_basic_models() {
    let coverage = coverage_of_tiny_models(Family::Basic);
    assert!(coverage.exact > 800 && coverage.simd > 400 && coverage.boolean > 100, "{coverage:?}");
    assert!(coverage.scalar_in_lanes > 400, "{coverage:?}");
}

#[test]
fn all_methods_agree_on_tiny_open_models() {
    let coverage = coverage_of_tiny_models(Family::Open);
    assert!(coverage.exact > 600 && coverage.simd > 150 && coverage.boolean > 30, "{coverage:?}");
    assert!(coverage.scalar_in_lanes > 100, "{coverage:?}");
}

#[test]
fn implied_constraints_change_no_count() {
    let mut coverage = Coverage::default();
    for (family, seed) in Family::seeds(150) {
        let (height, width) = [(2, 3), (2, 3), (2, 4), (3, 3), (3, 4)][seed as usize % 5];
        let cells = usize::from(height * width).pow(2);
        let mut maker = Maker::jigsaw(seed, height, width, seed as usize % 4 * 3).drawing(family);
        if seed % 3 > 0 {
            maker.add_cages(4);
        }
        maker.add_givens((cells - 20) * if seed % 3 > 0 { 25 } else { 55 } / 100);
        (0..seed % 4).for_each(|_| maker.add_any(5));
        if seed % 7 == 0 {
            maker.add_long_rules();
        }
        assert_methods_agree(&maker.model, seed, &mut coverage);
    }
    assert!(coverage.exact > 100 && coverage.implied > 200 && coverage.simd > 80, "{coverage:?}");
}

#[test]
fn all_methods_agree_where_all_constraints_are_all_different() {
    let mut coverage = Coverage::default();
    for seed in 0..60 {
        let (height, width) = [(2, 4), (3, 3), (3, 4), (4, 4)][seed as usize % 4];
        let mut maker = Maker::jigsaw(seed, height, width, seed as usize % 3 * 8);
        maker.add_givens(usize::from(height * width).pow(2) * (30 + usize::from(height * width)) / 100);
        assert_methods_agree(&maker.model, seed, &mut coverage);
    }
    assert!(coverage.boolean == 120 && coverage.exact > 15 && coverage.implied > 15);
}

#[test]
fn a_long_count_survives_the_move_to_lanes() {
    let (limits, limit, mut moves) = (Limits::new(), 30_000, 0);
    let watch = limits.start();
    let meter = &mut Meter::new(&watch, u64::MAX);
    for seed in 0..40 {
        let mut maker = Maker::sudoku(seed, 2, 3);
        maker.add_givens(4);
        maker.add_any(4);
        let network = compile(&maker.model, meter).unwrap();
        if Program::covers(&network) || !Program::mostly_covers(&network) {
            continue;
        }
        let (mut plain, mut found) = (Backtracker::new(&network), Found::default());
        plain.start(&network, &maker.model.domains, meter).unwrap();
        plain.advance(&network, limit, &mut found, meter, |_, _| true).unwrap();
        assert_eq!(search(&maker.model, &Query::up_to(limit), &limits).count, found.count, "seed {seed}");
        moves += usize::from((5_000..limit).contains(&found.count));
    }
    assert!(moves >= 3, "{moves}");
}

#[test]
fn threads_change_neither_the_count_nor_the_solutions() {
    let (model, limits) = (Maker::sudoku(1, 3, 3).model, Limits::new());
    let watch = limits.start();
    let meter = &mut Meter::new(&watch, u64::MAX);
    let portfolio = Portfolio::new(&Arc::new(compile(&model, meter).unwrap()));
    let mut top = Backtracker::new(&portfolio.network);
    assert!(top.start(&portfolio.network, &model.domains, meter).unwrap());
    let [alone, together] = [1, 3].map(|threads| {
        let workers = [
            Worker::Scalar(Box::new(top.clone())),
            Worker::Sets(Box::new(SetLearner::new(
                &portfolio.network,
                &top.engine,
                top.scores.clone(),
                false,
            ))),
            Worker::Boolean(Box::new(
                BooleanLearner::new(&portfolio.network, top.domains(), &top.scores).unwrap(),
            )),
            Worker::Simd(Box::new(SimdBacktracker::new(
                portfolio.program(meter).unwrap().unwrap(),
                top.domains(),
                top.scores.clone(),
            ))),
        ];
        workers.map(|worker| {
            count_with(
                Pool::new(worker, 50),
                |grid| is_solution(&model, grid),
                &portfolio.network,
                threads,
                meter,
            )
        })
    });
    assert!(alone.iter().all(|found| found.count == 50));
    assert_eq!(alone, together);
}
