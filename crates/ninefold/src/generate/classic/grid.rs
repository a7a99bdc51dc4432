//! Random solution grids and their unavoidable sets: sets of cells of which any unique puzzle must give at least
//! one.

use ninefold_solver::classic::Candidates;

use super::Cells;
use crate::random::Random;

// Both bounds were set by hand. More unavoidable sets spare calls to the solver, but each is scanned at
// every removal.

/// A larger set nearly always holds several givens, so it would settle nothing.
const LARGEST_USEFUL_SET: u32 = 16;
/// The unavoidable sets that are kept for one solution.
const MOST_SETS: usize = 160;

/// A solution, as each cell's only candidate.
pub(super) struct Solution {
    pub digits: Candidates,
    /// Sets of cells whose digits can be rearranged into another solution. Each needs a given.
    unavoidable: Vec<Cells>,
}

fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

impl Solution {
    pub fn random(random: &mut Random) -> Self {
        let mut solution = Self { digits: random_grid(random), unavoidable: Vec::with_capacity(MOST_SETS) };
        solution.add_swaps();
        solution
    }

    /// Whether these givens are already known to allow a second solution.
    pub fn is_ambiguous(&self, givens: Cells) -> bool {
        self.unavoidable.iter().any(|set| set & givens == 0)
    }

    /// Records the cells in which another solution differs as an unavoidable set, and says whether there are any.
    pub fn learn_from(&mut self, other: &Candidates) -> bool {
        let set = self
            .digits
            .iter()
            .zip(other)
            .rev()
            .fold(0, |set: Cells, (ours, theirs)| set << 1 | Cells::from(ours != theirs));
        if set != 0 {
            self.add(set);
        }
        set != 0
    }

    fn add(&mut self, set: Cells) {
        if set.count_ones() <= LARGEST_USEFUL_SET && self.unavoidable.len() < MOST_SETS {
            self.unavoidable.push(set);
        }
    }

    /// Adds the unavoidable sets in which two digits can be swapped, or two rows of a band, or two columns of a
    /// stack.
    fn add_swaps(&mut self) {
        let (mut of_house, mut of_digit) = ([0; 27], [0; 9]);
        let digit_at = self.digits.map(|digit| digit.trailing_zeros() as usize);
        for cell in 0..81 {
            houses_of(cell).into_iter().for_each(|house| of_house[house] |= 1 << cell);
            of_digit[digit_at[cell]] |= 1 << cell;
        }
        let peers: [Cells; 81] = std::array::from_fn(|cell| {
            houses_of(cell).into_iter().fold(0, |peers, house| peers | of_house[house])
        });
        for (one, other) in (0..9).flat_map(|one| (0..one).map(move |other| (one, other))) {
            self.add_parts(of_digit[one] | of_digit[other], |cell| peers[cell]);
            if one / 3 == other / 3 {
                self.add_parts(of_house[one] | of_house[other], |cell| {
                    of_digit[digit_at[cell]] | of_house[9 + cell % 9]
                });
                self.add_parts(of_house[9 + one] | of_house[9 + other], |cell| {
                    of_digit[digit_at[cell]] | of_house[cell / 9]
                });
            }
        }
    }

    /// Adds each connected component of `cells` under `linked`.
    fn add_parts(&mut self, mut cells: Cells, linked: impl Fn(usize) -> Cells) {
        while cells != 0 {
            let (mut part, mut edge) = (0, cells & cells.wrapping_neg());
            while edge != 0 {
                part |= edge & edge.wrapping_neg();
                edge = (edge | linked(edge.trailing_zeros() as usize) & cells) & !part;
            }
            self.add(part);
            cells &= !part;
        }
    }
}

/// Randomised backtracking over the cells in reading order.
fn random_grid(random: &mut Random) -> Candidates {
    let (mut grid, mut untried, mut used) = ([0u16; 81], [0x1ffu16; 81], [0u16; 27]);
    let mut cell = 0;
    while cell < 81 {
        let houses = houses_of(cell);
        houses.iter().for_each(|&house| used[house] &= !grid[cell]);
        let mut options = untried[cell] & !(used[houses[0]] | used[houses[1]] | used[houses[2]]);
        if options == 0 {
            (grid[cell], untried[cell]) = (0, 0x1ff);
            cell -= 1;
            continue;
        }
        if !options.is_power_of_two() {
            (0..random.below(options.count_ones() as usize)).for_each(|_| options &= options - 1);
        }
        grid[cell] = options & options.wrapping_neg();
        untried[cell] &= !grid[cell];
        houses.iter().for_each(|&house| used[house] |= grid[cell]);
        cell += 1;
    }
    grid
}

#[cfg(test)]
mod tests {
    use ninefold_solver::{classic::search, limits::Limits};

    use super::*;

    #[test]
    fn a_grid_with_an_unavoidable_set_left_empty_has_a_second_solution() {
        let solution = Solution::random(&mut Random::new(1));
        assert!(!solution.unavoidable.is_empty());
        for set in &solution.unavoidable {
            let candidates =
                std::array::from_fn(|cell| if set >> cell & 1 == 1 { 0x1ff } else { solution.digits[cell] });
            assert_eq!(search(&candidates, 2, &Limits::new().start()).count, 2);
        }
    }
}
