//! Blank grids whose rules ignore the names of the digits.

use std::sync::Arc;

use super::search;
use crate::{
    limits::Limits,
    model::{PairTable, Position, Primitive},
    random_models::Maker,
    reference::is_solution,
    search::Query,
};

#[test]
fn a_blank_grid_is_counted_with_one_house_filled() {
    let found =
        search(&Maker::sudoku(0, 2, 3).model, &Query::up_to(u64::MAX), &Limits::new().max_nodes(500_000));
    assert_eq!((found.count, found.stopped), (28_200_960, false));
}

#[test]
fn renamings_give_the_count_of_a_search_without_them() {
    let mut exact = 0;
    for seed in 0..60 {
        let mut maker = Maker::jigsaw(seed, 2, 3, 4);
        for pair in 0..6 {
            // The last pair of every third grid does tell digits apart.
            let table = Arc::new(PairTable::new(6, |a, b| match pair {
                5 if seed % 3 == 0 => a == b && a > 2,
                _ => (a == b) == (pair % 2 == 0),
            }));
            let (row, col) = (maker.below(4) as Position, maker.below(6) as Position);
            let (first, second) = (6 * row + col, 6 * (row + 2) + (col + 1 + maker.below(5) as Position) % 6);
            maker.add(Primitive::Pair { first, second, table });
        }
        for limit in [2, 30_000] {
            let found = search(&maker.model, &Query::up_to(limit), &Limits::new());
            // A seed asks for random digits, so no house is filled.
            let plain = search(&maker.model, &Query { seed: Some(1), ..Query::up_to(limit) }, &Limits::new());
            assert_eq!(
                (found.count, found.solutions.len()),
                (plain.count, plain.solutions.len()),
                "seed {seed}"
            );
            assert!(found.solutions.iter().all(|grid| is_solution(&maker.model, grid)), "seed {seed}");
            assert!(found.solutions.windows(2).all(|two| two[0] != two[1]), "seed {seed}");
            exact += usize::from((3..limit).contains(&found.count));
        }
    }
    assert!(exact > 10, "only {exact} counts are exact and not zero");
}
