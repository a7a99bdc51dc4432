//! Aligned pair and triple exclusion: a filling of a few cells is ruled out if it empties a cell that sees them all.

use super::{
    board::{Board, Literal, RatedStep, Tenths},
    geometry::{Cells, common_peers, each_bit, each_cell, peers},
};

pub(super) fn pair(board: &Board) -> Option<RatedStep> {
    let small = board.cells_with(2);
    aligned_pairs(board, small).find_map(|[first, second]| exclude(board, &[first, second], small, 62))
}

/// The third cell has two or three candidates, and sees one of the first two.
pub(super) fn triple(board: &Board) -> Option<RatedStep> {
    let small = board.cells_with(2) | board.cells_with(3);
    aligned_pairs(board, small).find_map(|[first, second]| {
        let thirds = small & (peers(first) | peers(second)) & !(1 << first | 1 << second);
        each_cell(thirds).find_map(|third| exclude(board, &[first, second, third], small, 75))
    })
}

/// The pairs of empty cells that both see two or more of the cells `small`.
fn aligned_pairs(board: &Board, small: Cells) -> impl Iterator<Item = [usize; 2]> {
    let empty = board.empty_cells();
    each_cell(empty)
        .flat_map(move |second| each_cell(empty & ((1 << second) - 1)).map(move |first| [first, second]))
        .filter(move |&[first, second]| (small & peers(first) & peers(second)).count_ones() >= 2)
}

fn exclude(board: &Board, cells: &[usize], small: Cells, value: Tenths) -> Option<RatedStep> {
    let aligned = cells.iter().fold(0, |aligned: Cells, cell| aligned | 1 << cell);
    let digits = board.digits_in(aligned);
    let excluders = small & common_peers(aligned);
    if excluders.count_ones() < 2 || each_cell(excluders).all(|cell| board.digits(cell) & !digits != 0) {
        return None;
    }
    let mut fillings = Fillings { board, cells, excluders, chosen: [0; 3], possible: [0; 3] };
    fillings.fill(0);
    let impossible =
        cells.iter().zip(fillings.possible).flat_map(|(&cell, possible)| board.members(cell, !possible));
    RatedStep::new(value, impossible.map(Literal::removed))
}

struct Fillings<'a> {
    board: &'a Board,
    cells: &'a [usize],
    excluders: Cells,
    chosen: [u16; 3],
    /// Each cell's digits in the fillings that survive.
    possible: [u16; 3],
}

impl Fillings<'_> {
    fn fill(&mut self, at: usize) {
        let Some(&cell) = self.cells.get(at) else {
            let used = self.chosen.iter().fold(0, |used, digit| used | digit);
            if each_cell(self.excluders).all(|excluder| self.board.digits(excluder) & !used != 0) {
                self.possible = std::array::from_fn(|at| self.possible[at] | self.chosen[at]);
            }
            return;
        };
        let seen = (0..at).filter(|&earlier| peers(cell) >> self.cells[earlier] & 1 == 1);
        let taken = seen.fold(0, |taken, earlier| taken | self.chosen[earlier]);
        for digit in each_bit(self.board.digits(cell) & !taken) {
            self.chosen[at] = 1 << digit;
            self.fill(at + 1);
        }
    }
}
