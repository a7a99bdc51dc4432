//! The derivations on a 9×9, against counts and a grid known beforehand.

use super::{Cover, Leftovers, Piece, Stage, Union, bands, clusters};
use crate::cell_set::CellSet;

fn block(top: usize, left: usize, height: usize, width: usize) -> CellSet {
    (0..height * width).map(|at| 9 * (top + at / width) + left + at % width).collect()
}

fn rows() -> Vec<Union<CellSet>> {
    (0..9).map(|row| Union::house(row, block(row, 0, 1, 9))).collect()
}

/// What the cells add up to in one solved grid.
fn total(cells: &CellSet) -> i64 {
    cells.iter().map(|cell| (cell / 9 * 3 + cell / 27 + cell % 9) as i64 % 9 + 1).sum()
}

#[test]
fn bands_and_clusters_join_only_neighbours() {
    assert_eq!(bands(&rows(), 9, |_| usize::MAX).len(), 45);
    assert_eq!(bands(&rows(), 9, |is_at_edge| if is_at_edge { 9 } else { 1 }).len(), 17);
    let boxes: Vec<_> = (0..9).map(|at| Union::house(at, block(at / 3 * 3, at % 3 * 3, 3, 3))).collect();
    assert_eq!([2, 3, 9].map(|largest| clusters(&boxes, 9, largest, usize::MAX).len()), [21, 43, 218]);
}

#[test]
fn every_cover_is_true_of_a_solved_grid() {
    let piece = |at: usize| {
        let cells = block(at * 5 % 7, at * 3 % 8, 1 + at % 3, 2);
        Piece { total: total(&cells), cells, is_balance: at % 4 == 3, source: () }
    };
    let pieces: Vec<_> = (0..16).map(piece).collect();
    for may_overlap in [false, true] {
        let (mut cover, mut stages) = (Cover::new(&pieces, may_overlap), Vec::new());
        for band in bands(&rows(), 9, |_| usize::MAX) {
            cover.each(&band.cells, |cover, stage| {
                let left = 45 * band.houses.len() as i64 - cover.taken_total();
                assert_eq!(total(&cover.innies) - total(&cover.outies), left);
                assert!(may_overlap || !cover.outies.meets(&band.cells));
                stages.push(stage);
            });
        }
        let all = [Stage::Inside, Stage::MostlyInside, Stage::Touching, Stage::Balances];
        assert!(all.iter().all(|stage| stages.contains(stage)));
    }
}

#[test]
fn windows_leave_a_house_in_three_rows_and_equal_sides_in_two() {
    let windows = [Union::house(9, block(1, 1, 3, 3)), Union::house(10, block(1, 5, 3, 3))];
    let of_rows = |count| {
        let band = Union { houses: (1..=count).collect(), cells: block(1, 0, count, 9) };
        Leftovers::of(&band, &windows, 2, true).map(|left| (left.innies.to_vec(), left.outies.to_vec()))
    };
    assert_eq!(of_rows(3), Some((vec![9, 13, 17, 18, 22, 26, 27, 31, 35], vec![])));
    assert_eq!(of_rows(2), Some((vec![9, 13, 17, 18, 22, 26], vec![28, 29, 30, 32, 33, 34])));
    assert_eq!(of_rows(4), None);
}
