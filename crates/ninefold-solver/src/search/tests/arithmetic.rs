//! Sums that contradict each other only when taken together.

use super::{search, tiny_model};
use crate::{
    limits::Limits,
    model::{Model, Position, Primitive, Term},
    propagate::{compile::compile, meter::Meter},
    random_models::{Family, Maker},
    search::{Query, arithmetic::Arithmetic, backtrack::Backtracker},
};

/// Returns `None` if propagation alone finds a contradiction.
fn is_refuted(model: &Model) -> Option<bool> {
    let limits = Limits::new();
    let watch = limits.start();
    let meter = &mut Meter::new(&watch, u64::MAX);
    let network = compile(model, meter).unwrap();
    let mut top = Backtracker::new(&network);
    top.start(&network, &model.domains, meter)
        .unwrap()
        .then(|| Arithmetic::new(&network, top.domains(), meter).unwrap().refutes(1_000_000, meter).unwrap())
}

/// An empty 9×9 with sums, each as the cells added, the cells taken away, and the total.
fn with_sums(sums: &[(&[Position], &[Position], i64)]) -> Model {
    let mut maker = Maker::sudoku(0, 3, 3);
    for &(plus, minus, total) in sums {
        let side =
            |cells: &[Position], weight| cells.iter().map(|&cell| Term { cell, weight }).collect::<Vec<_>>();
        maker.add(Primitive::Sum { terms: [side(plus, 1), side(minus, -1)].concat(), total });
    }
    maker.model
}

#[test]
fn two_totals_for_one_diagonal_end_the_search() {
    let diagonal: Vec<Position> = (1..=9).map(|row| 8 * row).collect();
    let model = with_sums(&[(&diagonal, &[], 44), (&diagonal, &[], 47)]);
    let found = search(&model, &Query::up_to(2), &Limits::new().max_nodes(1_000_000));
    assert_eq!((found.count, found.stopped), (0, false));
}

#[test]
fn parity_refutes_a_ring_of_sums_with_an_odd_total() {
    let [a, b, c]: [[Position; 2]; 3] = [[0, 12], [28, 40], [56, 68]];
    let ring = |last| {
        with_sums(&[(&[a, b].concat(), &[], 20), (&[b, c].concat(), &[], 20), (&[c, a].concat(), &[], last)])
    };
    assert_eq!([is_refuted(&ring(21)), is_refuted(&ring(22))], [Some(true), Some(false)]);
}

#[test]
fn bounds_refute_sums_that_need_the_same_large_digits() {
    // The four cells of the top row would have to make 32, where 30 is the most.
    let crowded = |total| with_sums(&[(&[0, 3], &[40], total), (&[1, 6], &[50], total)]);
    assert_eq!([is_refuted(&crowded(15)), is_refuted(&crowded(13))], [Some(true), Some(false)]);
}

#[test]
fn bounds_follow_the_places_of_each_digit() {
    // Three rows have their 5s in so many columns. By its least and greatest digits, no cell has lost anything.
    let fish = |columns: &[usize]| {
        let mut model = with_sums(&[(&[10, 20], &[], 10)]);
        for cell in [0, 27, 54].into_iter().flat_map(|first| first..first + 9) {
            model.domains[cell].0 &= if columns.contains(&(cell % 9)) { u32::MAX } else { !(1 << 4) };
        }
        model
    };
    assert_eq!([is_refuted(&fish(&[0, 3])), is_refuted(&fish(&[0, 3, 6]))], [Some(true), Some(false)]);
}

#[test]
fn nothing_that_has_a_solution_is_refuted() {
    let caged = (0..30).map(|seed| {
        let mut maker = Maker::jigsaw(seed, 2, 3, 4);
        maker.add_cages(4);
        (0..seed % 4).for_each(|_| maker.add_any(5));
        maker.model
    });
    let mut solvable = 0;
    for model in Family::seeds(600).map(|(family, seed)| tiny_model(family, seed)).chain(caged) {
        if search(&model, &Query::up_to(1), &Limits::new()).count == 1 {
            assert_eq!(is_refuted(&model), Some(false), "{model:?}");
            solvable += 1;
        }
    }
    assert!(solvable > 300);
}
