//! A quick look at what a set of clues forces, on a board of up to 128 positions and 9 digits.
//!
//! The composer compares some hundred thousand layouts for one puzzle, and the solver takes longer to compile one than
//! to search it. So here each clue is compiled once, on its own, and a layout is a list of references. Nothing rests on
//! this module being right: the solver and the logic judge every puzzle afterwards.

mod candidates;
mod constraint;
mod survey;
mod table;
#[cfg(test)]
mod tests;

use std::ops::{BitAndAssign, Sub};

use ninefold_solver::limits::{Stopped, Watch};

use self::candidates::{Broken, MOST_DIGITS};
pub(super) use self::{
    candidates::{Candidates, Cells},
    constraint::Constraint,
    survey::{Solution, Survey},
    table::Tables,
};
use crate::model::{Model, Primitive};

/// Information is counted in these parts of a bit, so that no rounding depends on the machine.
pub(super) const BIT: usize = 16;

/// The information in a choice of one from so many.
pub(super) const fn bits(choices: u64) -> usize {
    let whole = (choices | 1).ilog2();
    let leading =
        if whole > 6 { choices >> (whole - 6) } else { (choices | (choices == 0) as u64) << (6 - whole) };
    (leading as u128).pow(BIT as u32).ilog2() as usize + BIT * whole as usize - BIT * 6
}

/// The steps of propagation that make one unit of effort. Set by timing.
const WORK_PER_UNIT: usize = 12;

/// The rules that stay while clues come and go.
pub(super) struct Outlook {
    /// The sets of cells that all differ, and those among them that hold every digit.
    groups: Vec<Cells>,
    houses: Vec<Cells>,
    peers: Vec<Cells>,
    digits: u8,
    tables: Tables,
    /// For each constraint, what its cells' domains added up to when it last ran.
    last_seen: Vec<u32>,
    work: usize,
}

/// The bits of a set of cells or of digits. It is generic so that a narrow set stays in one register.
pub(super) fn members<Set>(mut set: Set) -> impl Iterator<Item = usize>
where
    Set: Copy + From<u8> + Into<Cells> + Sub<Output = Set> + BitAndAssign,
{
    std::iter::from_fn(move || {
        let bits: Cells = set.into();
        (bits != 0).then(|| {
            set &= set - Set::from(1);
            bits.trailing_zeros() as usize
        })
    })
}

fn set_of(cells: &[u16]) -> Cells {
    cells.iter().fold(0, |set, &cell| set | 1 << cell)
}

impl Outlook {
    /// Also returns the constraints of `model` that say more than that cells differ.
    pub fn new(mut model: Model, tables: Tables, watch: &Watch) -> Result<(Self, Vec<Constraint>), Stopped> {
        let (mut groups, mut peers) = (Vec::new(), vec![0; model.domains.len()]);
        let positions = peers.len();
        model.constraints.retain(|constraint| {
            let cells = constraint.primitive.variables();
            let only_differ = match &constraint.primitive {
                Primitive::Distinct { .. } => true,
                Primitive::Pair { table, .. } => table.is_not_equal(),
                _ => false,
            };
            if !only_differ || cells.iter().any(|&cell| usize::from(cell) >= positions) {
                return true;
            }
            let group = set_of(&cells);
            members(group).for_each(|cell| peers[cell] |= group & !(1 << cell));
            groups.extend((cells.len() > 2).then_some(group));
            false
        });
        let houses =
            groups.iter().copied().filter(|group| group.count_ones() == u32::from(model.digits)).collect();
        let mut outlook =
            Self { groups, houses, peers, digits: model.digits, tables, last_seen: Vec::new(), work: 0 };
        let constraints = outlook.compile(&model, watch)?;
        Ok((outlook, constraints))
    }

    pub fn into_tables(self) -> Tables {
        self.tables
    }

    /// The effort spent since the last call.
    pub fn take_effort(&mut self) -> usize {
        let units = self.work / WORK_PER_UNIT;
        self.work %= WORK_PER_UNIT;
        units
    }

    /// Removes what the constraints, singles, locked candidates and naked subsets rule out, and says whether a solution
    /// may be left. The first `settled` constraints are those that `candidates` was last propagated with.
    pub fn propagate(
        &mut self,
        candidates: &mut Candidates,
        constraints: &[&Constraint],
        settled: usize,
    ) -> bool {
        let mut run = || {
            for constraint in &constraints[settled..] {
                self.work += constraint.narrow(candidates)?;
            }
            let mut before = [Cells::MAX; MOST_DIGITS];
            loop {
                self.settle(candidates, constraints)?;
                if before == candidates.places {
                    return Ok::<(), Broken>(());
                }
                before = candidates.places;
                self.use_subsets(candidates)?;
            }
        };
        run().is_ok()
    }

    /// The same without the subsets.
    fn settle(&mut self, candidates: &mut Candidates, constraints: &[&Constraint]) -> Result<(), Broken> {
        self.last_seen.clear();
        self.last_seen.resize(constraints.len(), 0);
        loop {
            while let Some((cell, digit)) = candidates.next_single() {
                self.work += 1;
                candidates.strike(digit, self.peers[cell])?;
            }
            let changed = std::mem::take(&mut candidates.changed);
            if changed == 0 {
                self.use_houses(candidates)?;
                if candidates.changed == 0 {
                    return Ok(());
                }
                continue;
            }
            self.work += constraints.len() / 16;
            for (constraint, last_seen) in constraints.iter().zip(&mut self.last_seen) {
                if constraint.cells & changed != 0 && constraint.signature(candidates) != *last_seen {
                    self.work += constraint.narrow(candidates)?;
                    *last_seen =
                        if constraint.is_idempotent() { constraint.signature(candidates) } else { 0 };
                }
            }
        }
    }

    /// Hidden singles and locked candidates, in the houses where a digit has lost a place.
    fn use_houses(&mut self, candidates: &mut Candidates) -> Result<(), Broken> {
        for digit in 0..usize::from(self.digits) {
            let lost = candidates.take_lost_places(digit);
            if lost == 0 {
                continue;
            }
            self.work += 3;
            for &house in self.houses.iter().filter(|&&house| house & lost != 0) {
                let places = candidates.places[digit] & house;
                let mut rest = members(places);
                let first = rest.next().ok_or(Broken)?;
                if places == 1 << first {
                    candidates.keep(first, 1 << digit)?;
                } else if rest.nth(2).is_none() {
                    candidates.strike(digit, self.seeing(places))?;
                }
            }
        }
        Ok(())
    }

    fn use_subsets(&mut self, candidates: &mut Candidates) -> Result<(), Broken> {
        let mut done = [false; 1 << MOST_DIGITS];
        self.work += 4;
        for cell in members(candidates.open) {
            let digits = candidates.domain(cell);
            let size = Candidates::size(digits);
            if !(2..=4).contains(&size) || std::mem::replace(&mut done[usize::from(digits)], true) {
                continue;
            }
            let others = (0..MOST_DIGITS).filter(|digit| digits >> digit & 1 == 0);
            let within = others.fold(candidates.open, |within, digit| within & !candidates.places[digit]);
            self.work += 1;
            if members(within).nth(size - 1).is_none() {
                continue;
            }
            self.work += 2;
            for subset in self.groups.iter().map(|group| group & within) {
                if subset & subset.wrapping_sub(1) != 0 && subset.count_ones() as usize == size {
                    let seeing = self.seeing(subset);
                    members(digits).try_for_each(|digit| candidates.strike(digit, seeing))?;
                }
            }
        }
        Ok(())
    }

    fn seeing(&self, cells: Cells) -> Cells {
        members(cells).fold(Cells::MAX, |seeing, cell| seeing & self.peers[cell])
    }
}
