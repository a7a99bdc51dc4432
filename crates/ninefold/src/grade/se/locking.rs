//! Locked candidates (pointing and claiming): a digit's places in one house all lie in another.

use super::{
    board::{Board, Literal, RatedStep},
    geometry::{ALL_SLOTS, BOXES, COLUMNS, ROWS, cells_of, house_cell, house_group, houses_of, slots_in},
    pattern::{Pattern, Support},
    singles,
};

/// `digit` is confined to `cover` within `base`, and `cover` has it elsewhere too.
struct Lock {
    base: usize,
    cover: usize,
    digit: usize,
}

impl Lock {
    fn is_pointing(&self) -> bool {
        BOXES.contains(&self.base)
    }
}

fn locks(board: &Board) -> impl Iterator<Item = Lock> {
    // The bases, and which of a cell's box, row and column is the cover.
    let searches = [(BOXES, 2), (BOXES, 1), (COLUMNS, 0), (ROWS, 0)];
    let crossings = searches.into_iter().flat_map(|(bases, kind)| {
        let thirds = if kind == 2 { [0, 1, 2] } else { [0, 3, 6] };
        bases.flat_map(move |base| thirds.map(|slot| (base, houses_of(house_cell(base, slot))[kind].0)))
    });
    crossings.flat_map(move |(base, cover)| {
        let (in_base, in_cover) = (cells_of(base), cells_of(cover));
        let is_locked = move |&digit: &usize| {
            let places = board.places(digit);
            places & in_base & !in_cover == 0
                && places & in_cover & !in_base != 0
                && (places & in_base).count_ones() > 1
        };
        (0..9).filter(is_locked).map(move |digit| Lock { base, cover, digit })
    })
}

pub(super) fn patterns(board: &Board) -> impl Iterator<Item = Pattern> {
    locks(board).map(|lock| {
        let Lock { base, cover, digit } = lock;
        let outside = |house, other| ALL_SLOTS & !slots_in(house, cells_of(other));
        Pattern {
            value: if lock.is_pointing() { 26 } else { 28 },
            removals: board
                .members(house_group(cover, digit), outside(cover, base))
                .map(Literal::removed)
                .collect(),
            supports: vec![Support { group: house_group(base, digit), slots: outside(base, cover) }],
        }
    })
}

/// Direct pointing or claiming: it leaves a hidden single in a house parallel to its base. The step places that
/// digit and makes no eliminations.
pub(super) fn direct(board: &Board) -> Option<RatedStep> {
    locks(board).find_map(|lock| {
        let first = lock.base / 9 * 9;
        let single = (first..first + 9).filter(|&house| house != lock.base).find_map(|house| {
            let lost = slots_in(house, cells_of(lock.cover));
            singles::uncovered(board, house_group(house, lock.digit), lost)
        });
        RatedStep::new(if lock.is_pointing() { 17 } else { 19 }, single)
    })
}
