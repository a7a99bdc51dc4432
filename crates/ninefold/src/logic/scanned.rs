//! What the simulated player of `scan` sees of a position: its singles, by kind.

use std::ops::BitOrAssign;

use super::{Candidate, CellSet, State, Step};
use crate::{grid::Digits, model::HouseKind};

/// What the player needs of a position.
pub(super) trait Scanned: Clone {
    type Cells: Clone + Default + Into<CellSet> + for<'a> BitOrAssign<&'a Self::Cells>;

    fn empty_cells(&self) -> usize;

    /// The cells where the digit is a single of each of the first three kinds. They may overlap.
    fn hidden_singles(&self, digit: u8) -> [Self::Cells; 3];

    fn naked_singles(&self) -> Self::Cells;

    /// Places a digit, and returns the digits whose places changed.
    fn enter(&mut self, candidate: Candidate) -> Digits;

    fn take(&mut self, step: &Step);
}

impl Scanned for State<'_> {
    type Cells = CellSet;

    fn empty_cells(&self) -> usize {
        self.open().len()
    }

    fn hidden_singles(&self, digit: u8) -> [CellSet; 3] {
        let [mut in_box, mut pointed, mut in_line] = <[CellSet; 3]>::default();
        let houses =
            self.topology.houses.iter().enumerate().filter(|&(house, _)| self.seats(house, digit) != 0);
        let mut left = self.places(digit).clone();
        for (index, house) in houses.clone() {
            let is_box = house.kind == Some(HouseKind::Box);
            if self.lone(index).contains(digit) {
                let singles = if is_box { &mut in_box } else { &mut in_line };
                self.places_in(index, digit).for_each(|cell| singles.insert(cell));
            }
            if is_box {
                left -= &(self.seeing(digit, self.places_in(index, digit)) - &house.set);
            }
        }
        for (index, _) in houses.take_while(|(_, house)| house.kind == Some(HouseKind::Box)) {
            let mut places = self.places_in(index, digit).filter(|&cell| left.contains(cell));
            if let (Some(cell), None) = (places.next(), places.next()) {
                pointed.insert(cell);
            }
        }
        [in_box, pointed, in_line]
    }

    fn naked_singles(&self) -> CellSet {
        self.open().iter().filter(|&cell| self.candidates(cell).single().is_some()).collect()
    }

    fn enter(&mut self, candidate: Candidate) -> Digits {
        let changed = self.candidates(candidate.cell);
        self.place(candidate);
        changed
    }

    fn take(&mut self, step: &Step) {
        self.apply(step);
    }
}
