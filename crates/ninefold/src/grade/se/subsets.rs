//! Naked subsets, hidden subsets and fish, which are one pattern: n groups whose members lie in n others.

use super::{
    board::{Board, Literal, RatedStep},
    geometry::{ALL_SLOTS, COLUMNS, HOUSES, ROWS, choices, each_bit, house_cell, house_group},
    pattern::{Pattern, Support},
    singles,
};

#[derive(Clone, Copy)]
pub(super) enum SubsetKind {
    Naked,
    Fish,
    Hidden,
}

/// Nine base groups crossed by nine cover groups: slot `j` of base `i` is slot `i` of cover `j`.
#[derive(Clone, Copy)]
struct Plane {
    kind: SubsetKind,
    /// A house; for fish, a digit with bases in columns (0 to 8) or rows (9 to 17).
    index: usize,
}

impl Plane {
    fn all(kind: SubsetKind) -> impl Iterator<Item = Self> {
        let indexes = match kind {
            SubsetKind::Naked | SubsetKind::Hidden => HOUSES,
            SubsetKind::Fish => 0..18,
        };
        indexes.map(move |index| Self { kind, index })
    }

    fn base(self, at: usize) -> usize {
        match self.kind {
            SubsetKind::Naked => house_cell(self.index, at),
            SubsetKind::Hidden => house_group(self.index, at),
            SubsetKind::Fish => house_group([COLUMNS, ROWS][self.index / 9].start + at, self.index % 9),
        }
    }

    fn cover(self, at: usize) -> usize {
        let transposed = match self.kind {
            SubsetKind::Naked => Self { kind: SubsetKind::Hidden, ..self },
            SubsetKind::Hidden => Self { kind: SubsetKind::Naked, ..self },
            SubsetKind::Fish => Self { index: (self.index + 9) % 18, ..self },
        };
        transposed.base(at)
    }

    /// Each choice of `size` bases that meets just `size` covers, as masks of bases and of covers.
    fn subsets(self, board: &Board, size: u32) -> impl Iterator<Item = (u16, u16)> {
        let slots: [u16; 9] = std::array::from_fn(|at| board.slots(self.base(at)));
        let fits = |&at: &usize| (2..=size).contains(&slots[at].count_ones());
        let small = (0..9).filter(fits).fold(0, |small, at| small | 1 << at);
        choices(small, size)
            .map(move |bases| (bases, each_bit(bases).fold(0, |covers, at| covers | slots[at])))
            .filter(move |(_, covers)| covers.count_ones() == size)
    }

    fn removals(self, board: &Board, bases: u16, covers: u16) -> impl Iterator<Item = Literal> {
        each_bit(covers).flat_map(move |at| board.members(self.cover(at), !bases)).map(Literal::removed)
    }
}

/// The patterns of a shape on 2, 3 or 4 groups that remove something.
pub(super) fn patterns(board: &Board, kind: SubsetKind, size: u32) -> impl Iterator<Item = Pattern> {
    let value = [30, 36, 50][size as usize - 2] + 2 * kind as u8;
    Plane::all(kind).flat_map(move |plane| {
        plane.subsets(board, size).filter_map(move |(bases, covers)| {
            let removals: Vec<_> = plane.removals(board, bases, covers).collect();
            let support = |at| Support { group: plane.base(at), slots: ALL_SLOTS & !covers };
            (!removals.is_empty()).then(|| Pattern {
                value,
                removals,
                supports: each_bit(bases).map(support).collect(),
            })
        })
    })
}

/// A direct hidden pair or triple: it leaves a hidden single in its own house. The step places that digit and makes
/// no eliminations.
pub(super) fn direct_hidden(board: &Board, size: u32) -> Option<RatedStep> {
    Plane::all(SubsetKind::Hidden).find_map(|plane| {
        plane.subsets(board, size).find_map(|(_, cells)| {
            let single = (0..9).find_map(|digit| singles::uncovered(board, plane.base(digit), cells))?;
            RatedStep::new(if size == 2 { 20 } else { 25 }, [single])
        })
    })
}
