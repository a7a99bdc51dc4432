//! A position, and the steps that change it.

use ninefold_solver::classic::Candidates;

use super::geometry::{
    CANDIDATES, Cells, GROUPS, candidate, each_bit, each_cell, groups_of, house_group, member, sole,
};

/// A value on the scale, in tenths.
pub(super) type Tenths = u8;

/// How many literals there are.
pub(super) const LITERALS: usize = 2 * CANDIDATES;

/// The claim that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    pub fn placed(candidate: usize) -> Self {
        Self(candidate as u16 * 2 + 1)
    }

    pub fn removed(candidate: usize) -> Self {
        Self(candidate as u16 * 2)
    }

    pub fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    pub fn is_placement(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Whether a solution (digits 1 to 9) bears the literal out.
    pub fn holds_in(self, solution: &[u8; 81]) -> bool {
        (usize::from(solution[self.candidate() / 9]) == self.candidate() % 9 + 1) == self.is_placement()
    }
}

pub(super) struct RatedStep {
    pub value: Tenths,
    pub literals: Vec<Literal>,
}

impl RatedStep {
    /// A step, unless it would change nothing.
    pub fn new(value: Tenths, literals: impl IntoIterator<Item = Literal>) -> Option<Self> {
        let literals: Vec<_> = literals.into_iter().collect();
        (!literals.is_empty()).then_some(Self { value, literals })
    }
}

/// The candidates of the empty cells. A filled cell has none.
#[derive(Clone)]
pub(super) struct Board {
    slots: [u16; GROUPS],
    places: [Cells; 9],
}

impl Board {
    /// Cells with one candidate count as givens.
    pub fn new(candidates: &Candidates) -> Self {
        let mut board = Self { slots: [0; GROUPS], places: [0; 9] };
        for (cell, &digits) in candidates.iter().enumerate() {
            for digit in each_bit(digits) {
                board.places[digit] |= 1 << cell;
                for (group, slot) in groups_of(candidate(cell, digit)) {
                    board.slots[group] |= slot;
                }
            }
        }
        for (cell, &digits) in candidates.iter().enumerate() {
            if let Some(digit) = sole(digits) {
                board.apply(Literal::placed(candidate(cell, digit)));
            }
        }
        board
    }

    /// The slots of a group that still hold a candidate.
    pub fn slots(&self, group: usize) -> u16 {
        self.slots[group]
    }

    pub fn digits(&self, cell: usize) -> u16 {
        self.slots[cell]
    }

    /// The digits that any of `cells` may hold.
    pub fn digits_in(&self, cells: Cells) -> u16 {
        each_cell(cells).fold(0, |digits, cell| digits | self.digits(cell))
    }

    pub fn places(&self, digit: usize) -> Cells {
        self.places[digit]
    }

    pub fn slots_of_digit(&self, house: usize, digit: usize) -> u16 {
        self.slots[house_group(house, digit)]
    }

    pub fn empty_cells(&self) -> Cells {
        self.places.iter().fold(0, |empty, places| empty | places)
    }

    /// The cells with exactly `count` candidates.
    pub fn cells_with(&self, count: u32) -> Cells {
        (0..81)
            .filter(|&cell| self.digits(cell).count_ones() == count)
            .fold(0, |cells, cell| cells | 1 << cell)
    }

    /// The candidates left in the slots `among` of a group.
    pub fn members(&self, group: usize, among: u16) -> impl Iterator<Item = usize> + Clone + use<> {
        each_bit(self.slots[group] & among).map(move |slot| member(group, slot))
    }

    pub fn candidates(&self) -> impl Iterator<Item = usize> {
        (0..81).flat_map(|cell| self.members(cell, u16::MAX))
    }

    /// The removal of those of `digits` that `cells` still hold.
    pub fn removals(&self, cells: Cells, digits: u16) -> impl Iterator<Item = Literal> {
        each_cell(cells & self.empty_cells())
            .flat_map(move |cell| self.members(cell, digits))
            .map(Literal::removed)
    }

    pub fn remove(&mut self, candidate: usize) {
        self.places[candidate % 9] &= !(1 << (candidate / 9));
        for (group, slot) in groups_of(candidate) {
            self.slots[group] &= !slot;
        }
    }

    pub fn apply(&mut self, literal: Literal) {
        if literal.is_placement() {
            for (group, _) in groups_of(literal.candidate()) {
                self.members(group, u16::MAX).for_each(|rival| self.remove(rival));
            }
        } else {
            self.remove(literal.candidate());
        }
    }
}
