//! Generalised arc consistency (GAC) for all-different on a house, by bipartite matching as in Régin's algorithm. In
//! sudoku's words, naked and hidden subsets of every size.

use super::{Propagate, Scratch};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, lowest, ones},
        domains::{Conflict, Domains, Propagation},
        store::Store,
    },
};

const MOST: usize = Mask::BITS as usize;

/// The cells of a house, less any that are known to stay fixed.
#[derive(Clone)]
pub(crate) struct Matching {
    pub cells: Vec<Position>,
}

impl Matching {
    /// For clause learning, the Hall set whose digits `lost` were taken from another cell. If nothing was lost, or
    /// there is no matching, digits that too many cells are confined to.
    pub fn subset(&self, domain: impl Fn(Position) -> Mask, lost: Mask) -> Mask {
        Filling::of(&self.cells, domain)
            .map_or_else(|crowded| crowded, |filling| filling.closure(lost, Mask::MAX))
    }
}

impl Propagate for Matching {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        8 + 6 * self.cells.len()
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let (mut open, mut count) = ([0; MOST], 0);
        for &cell in &self.cells {
            open[count % MOST] = cell;
            count += usize::from(!is_fixed(store.get(cell)));
        }
        let filling = Filling::of(&open[..count], |cell| store.get(cell)).map_err(|_| Conflict)?;
        let mut left = filling.digits;
        while left != 0 {
            let subset = filling.least_subset(left);
            left &= !subset;
            for digit in ones(left).filter(|&digit| filling.domains[digit] & subset != 0) {
                store.keep(filling.holders[digit], !subset)?;
            }
        }
        Ok(0)
    }
}

/// A matching of the open cells to digits.
struct Filling {
    digits: Mask,
    /// For each of the digits, the cell that has it, and that cell's domain.
    holders: [Position; MOST],
    domains: [Mask; MOST],
}

impl Filling {
    /// If there is none, returns a Hall violator: digits that too many cells are confined to.
    #[inline(always)]
    fn of(cells: &[Position], domain: impl Fn(Position) -> Mask) -> Result<Self, Mask> {
        let mut filling = Self { digits: 0, holders: [0; MOST], domains: [0; MOST] };
        for &cell in cells {
            let (domain, mut tried) = (domain(cell), 0);
            if domain & !filling.digits != 0 {
                filling.give(lowest(domain & !filling.digits), cell, domain);
            } else if !filling.make_room(cell, domain, &mut tried) {
                return Err(tried);
            }
        }
        Ok(filling)
    }

    #[inline(always)]
    fn give(&mut self, digit: Mask, cell: Position, domain: Mask) {
        let at = digit.trailing_zeros() as usize % MOST;
        (self.holders[at], self.domains[at]) = (cell, domain);
        self.digits |= digit;
    }

    /// Matches the cell along an augmenting path.
    fn make_room(&mut self, cell: Position, domain: Mask, tried: &mut Mask) -> bool {
        let mut digit = lowest(domain & !self.digits);
        if digit == 0 {
            let fresh = domain & !*tried;
            *tried |= fresh;
            let moved = ones(fresh).find(|&at| self.make_room(self.holders[at], self.domains[at], tried));
            digit = moved.map_or(0, |at| 1 << at);
        }
        if digit != 0 {
            self.give(digit, cell, domain);
        }
        digit != 0
    }

    /// These digits, the other candidates of their holders among `within`, and so on.
    #[inline(always)]
    fn closure(&self, mut digits: Mask, within: Mask) -> Mask {
        let mut fresh = digits;
        while fresh != 0 {
            fresh = ones(fresh).fold(0, |next, digit| next | self.domains[digit % MOST]) & within & !digits;
            digits |= fresh;
        }
        digits
    }

    /// A minimal Hall set (a naked subset) among `within`: a strongly connected component with no edge out.
    #[inline(always)]
    fn least_subset(&self, within: Mask) -> Mask {
        let mut start = lowest(within);
        loop {
            let subset = self.closure(start, within);
            let mut leading_back = start;
            loop {
                let before = leading_back;
                for digit in ones(subset & !before) {
                    leading_back |= Mask::from(self.domains[digit % MOST] & leading_back != 0) << digit;
                }
                if leading_back == subset {
                    return subset;
                } else if leading_back == before {
                    break;
                }
            }
            start = lowest(subset & !leading_back);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};

    use super::*;

    /// Adds the digits of every filling that starts with `chosen` to `used`.
    fn mark_fillings(domains: &[Mask], chosen: &mut Vec<Mask>, used: &mut [Mask]) {
        let Some(domain) = domains.get(chosen.len()) else {
            return used.iter_mut().zip(chosen).for_each(|(used, digit)| *used |= *digit);
        };
        for digit in ones(domain & !chosen.iter().sum::<Mask>()) {
            chosen.push(1 << digit);
            mark_fillings(domains, chosen, used);
            chosen.pop();
        }
    }

    #[test]
    fn exactly_the_candidates_of_some_filling_stay() {
        let (mut random, house) = (rand_pcg::Pcg32::seed_from_u64(1), Matching { cells: (0..7).collect() });
        let (mut narrowed, mut refused) = (0, 0);
        for _ in 0..2000 {
            let sets = std::iter::repeat_with(|| random.next_u32() & random.next_u32() & 0x7f);
            let domains: Vec<Mask> = sets.filter(|&set| !is_fixed(set)).take(7).collect();
            let (mut used, mut store) = (vec![0; 7], Store::new(7, 7));
            mark_fillings(&domains, &mut Vec::new(), &mut used);
            store.load(domains.iter().copied(), |_| Ok(())).unwrap();
            let left =
                house.propagate(&mut store, &mut Scratch::new()).map_or(&[0; 7][..], |_| store.domains());
            assert_eq!(left, used, "{domains:?}");
            narrowed += usize::from(used != domains && used[0] != 0);
            refused += usize::from(used[0] == 0);
        }
        assert!(narrowed > 500 && refused > 50, "{narrowed} and {refused}");
    }
}
