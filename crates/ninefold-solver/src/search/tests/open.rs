//! Hidden variables, connectivity and found regions, on models large enough for the learner to need their reasons.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    methods::{Coverage, LIMIT, assert_methods_agree},
    search, solver,
};
use crate::{
    digits::Digits,
    limits::Limits,
    model::{Automaton, Graph, Join, Position, Primitive},
    presolve::presolve,
    propagate::meter::Meter,
    random_models::Maker,
    reference::{count_by_sat, is_connected, solutions_by_brute_force, variety},
    search::Query,
};

#[test]
fn idle_hidden_variables_neither_multiply_solutions_nor_slow_the_count() {
    let mut maker = Maker::sudoku(0, 2, 2);
    (0..20).for_each(|_| _ = maker.add_hidden(32));
    let found = search(&maker.model, &Query::up_to(1000), &Limits::new().max_nodes(1_000_000));
    assert_eq!((found.count, found.stopped, found.witnesses[1].len()), (288, false, 20));
}

#[test]
fn a_full_grid_with_no_witness_does_not_pass_propagation() {
    let mut maker = Maker::new(0, 1, 1, 1, 1);
    let ring = [0; 3].map(|_| maker.add_hidden(2));
    (0..3).for_each(|at| maker.add_distinct(vec![ring[at], ring[(at + 1) % 3]]));
    assert_eq!(solver(&maker.model).propagate(&mut [Digits::only(1)], &Limits::new().start()), Ok(false));
}

#[test]
fn all_methods_count_grids_once_under_many_hidden_variables() {
    let mut exact = 0;
    for seed in 0..60 {
        let mut maker = Maker::sudoku(seed, 2, 2);
        (0..10).for_each(|index| _ = maker.add_hidden(2 + index % 4));
        (0..4 + seed % 8).for_each(|_| maker.add_any(4));
        let count = assert_methods_agree(&maker.model, seed, &mut Coverage::default());
        assert_eq!(count, count_by_sat(&maker.model, LIMIT), "seed {seed}");
        exact += usize::from(count > 1);
    }
    assert!(exact > 15, "only {exact} models have several solutions");
}

#[test]
fn connected_pieces_of_a_grid_are_those_of_brute_force() {
    for seed in 0..40 {
        let mut maker = Maker::new(seed, 3, 4, 2, 1);
        let blocks = [0, 1, 2, 4, 5, 6].map(|at| vec![at, at + 1, at + 5, at + 4]);
        let faces = blocks.into_iter().chain([vec![0, 1, 2, 3, 7, 11, 10, 9, 8, 4]]).filter(|_| seed % 3 > 0);
        let (cells, graph) = (Vec::from_iter(0..12), Arc::new(Graph::grid(3, 4).with_faces(faces.collect())));
        let size = 3 + maker.below(7);
        for (digit, sizes) in [(1, size..=size + maker.below(2)), (2, maker.below(2)..=usize::MAX)] {
            let (cells, graph) = (cells.clone(), Arc::clone(&graph));
            maker.add(Primitive::Connected { cells, graph, digits: Digits::only(digit), sizes });
        }
        maker.add_givens(seed as usize % 4);
        let expected = (solutions_by_brute_force(&maker.model).len() as u64).min(LIMIT);
        assert_eq!(
            assert_methods_agree(&maker.model, seed, &mut Coverage::default()),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn a_long_automaton_allows_the_same_grids_when_it_is_cut() {
    for seed in 0..12 {
        let mut maker = Maker::sudoku(seed, 2, 3);
        maker.add_givens(9);
        // The digits fall into stretches that add up to at most 8, and end where they reach 6.
        let add = |_, &total: &u8, digit| {
            (total + digit <= 8).then_some(if total + digit < 6 { total + digit } else { 0 })
        };
        let automaton = Arc::new(Automaton::unrolled(&[Digits::up_to(6); 26], [0, 1], add, |_| true));
        maker.add(Primitive::Automaton { cells: (seed as Position % 9..).take(26).collect(), automaton });
        let limits = Limits::new();
        let watch = limits.start();
        assert!(presolve(&maker.model, &mut Meter::new(&watch, u64::MAX)).unwrap().model.hidden.len() > 3);
        assert_methods_agree(&maker.model, seed, &mut Coverage::default());
    }
}

/// Every way to split the vertices that are `left` into connected regions, each with the first vertex left.
fn partitions(graph: &Graph, left: &[usize], size: usize) -> Vec<Vec<Vec<usize>>> {
    let Some(&first) = left.first() else { return vec![Vec::new()] };
    let mut regions = BTreeSet::from([vec![first]]);
    for _ in 1..size {
        let grown = regions.iter().flat_map(|region| {
            let later = left.iter().filter(|vertex| !region.contains(vertex));
            later.map(|&vertex| {
                BTreeSet::from_iter(region.iter().copied().chain([vertex])).into_iter().collect()
            })
        });
        regions = grown.filter(|region: &Vec<usize>| is_connected(graph, region)).collect();
    }
    let complete = |region: Vec<usize>| {
        let rest: Vec<usize> = left.iter().copied().filter(|vertex| !region.contains(vertex)).collect();
        partitions(graph, &rest, size).into_iter().map(move |others| [vec![region.clone()], others].concat())
    };
    regions.into_iter().flat_map(complete).collect()
}

#[test]
fn found_regions_allow_the_grids_that_some_listed_partition_does() {
    let all = partitions(&Graph::grid(3, 4), &(0..12).collect::<Vec<_>>(), 4);
    assert_eq!(all.len(), 23, "the tilings of a 3×4 rectangle by tetrominoes");
    let mut exact = 0;
    for seed in 0..48 {
        let mut maker = Maker::new(seed, 3, 4, 4 + u8::from(seed % 5 == 0), 1);
        maker.thin_domains(3);
        maker.add_givens(5);
        let mut grids = solutions_by_brute_force(&maker.model);
        let regions = maker.add_regions(4, seed % 4 > 0);
        let mut allowed = all.clone();
        let label_of = |partition: &[Vec<usize>], at: usize| partition.iter().position(|it| it.contains(&at));
        for _ in 0..seed % 3 {
            let (cell, digit): (Position, u8) = if regions.joins.is_empty() || maker.below(3) == 0 {
                let (at, label) = (4 + maker.below(8), maker.below(3));
                allowed.retain(|partition| label_of(partition, at) == Some(label));
                (regions.labels[at], label as u8 + 1)
            } else {
                let (Join { ends: [a, b], variable }, is_joined) =
                    (regions.joins[maker.below(regions.joins.len())], maker.below(2) == 0);
                allowed.retain(|it| (label_of(it, a.into()) == label_of(it, b.into())) == is_joined);
                (variable, if is_joined { Join::TOGETHER } else { Join::APART })
            };
            maker.add(Primitive::Domain { cell, digits: Digits::only(digit) });
        }
        grids.retain(|grid| {
            let is_distinct =
                |region: &Vec<usize>| variety(&region.iter().map(|&at| grid[at]).collect::<Vec<_>>()) == 4;
            allowed.iter().any(|partition| partition.iter().all(is_distinct))
        });
        let count = assert_methods_agree(&maker.model, seed, &mut Coverage::default());
        assert_eq!(count, (grids.len() as u64).min(LIMIT), "seed {seed}");
        exact += usize::from((2..LIMIT).contains(&count));
    }
    assert!(exact > 10, "only {exact} models have several solutions");
}
