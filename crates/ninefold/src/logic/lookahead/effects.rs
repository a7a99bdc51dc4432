//! What one move removes from a position.

use std::collections::HashMap;

use super::clue::Narrowed;
use crate::{
    grid::Digits,
    logic::{State, constraint::table_of, narrow::cost, reason::Source},
};

/// The most narrowed clues that are remembered. By hand: it is some megabytes.
const MOST_REMEMBERED: usize = 1 << 16;
/// A clue's options make a key if each fits in so many bits.
const KEY_BITS: usize = 9;

/// What each clue came to under the options that it was asked about. Suppositions meet the same ones again and again.
#[derive(Default)]
pub(crate) struct Memory(HashMap<(usize, u128), Option<Narrowed>>);

pub(super) struct Effects<'a> {
    pub state: &'a State<'a>,
    pub memory: &'a mut Memory,
    pub work: usize,
}

impl Effects<'_> {
    /// Adds to `losses` what the source removes from `options`. Returns false if it cannot be met.
    pub fn of(&mut self, source: Source, options: &[Digits], losses: &mut Vec<(usize, Digits)>) -> bool {
        let (state, topology) = (self.state, self.state.topology);
        let mut lose = |cell: usize, digits: Digits| {
            losses.extend(Some((cell, digits & options[cell])).filter(|(_, lost)| !lost.is_empty()));
        };
        self.work += 2;
        match source {
            Source::Supposed => {}
            Source::Digit(cell) => {
                if let Some(digit) = options[cell].single() {
                    state.seeing(digit, [cell]).iter().for_each(|peer| lose(peer, options[cell]));
                }
            }
            Source::Places { house, digit } => {
                let places = state.places_in(house, digit).filter(|&cell| options[cell].contains(digit));
                return somewhere_in(state, digit, places, &mut lose);
            }
            Source::Subset { house, digits } => {
                let cells = topology.houses[house].cells.iter().copied();
                let is_within = |&cell: &usize| (options[cell] - digits).is_empty();
                let count = cells.clone().filter(is_within).count();
                if count == digits.len() {
                    cells.filter(|cell| !is_within(cell)).for_each(|cell| lose(cell, digits));
                }
                return count <= digits.len();
            }
            Source::Around(cell) => {
                for pair in topology.clues().around[cell].iter().map(|&pair| &topology.constraints[pair]) {
                    let end = usize::from(pair.cells[0] != cell);
                    let left = table_of(pair).map(|table| table.supported(end, options[cell], pair.distinct));
                    lose(pair.cells[1 - end], left.map_or(Digits::NONE, |left| Digits(!left.0)));
                }
            }
            Source::Twins(id) => {
                let twins = &topology.constraints[id].cells;
                twins.iter().for_each(|&cell| lose(cell, Digits(!(options[twins[0]] & options[twins[1]]).0)));
            }
            Source::Clue(index) => {
                let cells = &topology.clues().all[index].cells;
                let said = self.narrowed(index, cells.iter().map(|&cell| options[cell]), |narrowed| {
                    cells.iter().zip(&narrowed.options).for_each(|(&cell, left)| lose(cell, Digits(!left.0)));
                    let mut required = narrowed.required.iter();
                    required
                        .all(|(digit, spots)| somewhere_in(state, *digit, spots.iter().copied(), &mut lose))
                });
                return said == Some(true);
            }
            Source::Claim { clue, house, digit } => {
                let cells = &topology.clues().all[clue].cells;
                let places = state.places_in(house, digit).filter(|&cell| options[cell].contains(digit));
                if places.clone().any(|place| !cells.contains(&place)) {
                    return true;
                }
                let mut left = vec![Digits::NONE; cells.len()];
                for place in places {
                    let own = |&cell: &usize| if cell == place { Digits::only(digit) } else { options[cell] };
                    self.narrowed(clue, cells.iter().map(own), |narrowed| {
                        left.iter_mut().zip(&narrowed.options).for_each(|(left, &more)| *left |= more);
                    });
                }
                if left[0].is_empty() {
                    return false;
                }
                cells.iter().zip(left).for_each(|(&cell, left)| lose(cell, Digits(!left.0)));
            }
        }
        true
    }

    /// Reads what a clue comes to with these options in its cells, unless it cannot be met.
    fn narrowed<T>(
        &mut self,
        index: usize,
        own: impl Iterator<Item = Digits> + Clone,
        read: impl FnOnce(&Narrowed) -> T,
    ) -> Option<T> {
        let (topology, work) = (self.state.topology, &mut self.work);
        let clue = &topology.clues().all[index];
        let key = own.clone().try_fold(0u128, |key, set| {
            (key.leading_zeros() as usize >= KEY_BITS && set.0 >> KEY_BITS == 0)
                .then(|| key << KEY_BITS | u128::from(set.0))
        });
        let work_out = || {
            *work += clue.parts.iter().map(|part| 4 + cost(&part.constraint, topology)).sum::<usize>();
            clue.narrowed(topology, own.collect())
        };
        if self.memory.0.len() > MOST_REMEMBERED {
            self.memory.0.clear();
        }
        match key {
            Some(key) => self.memory.0.entry((index, key)).or_insert_with(work_out).as_ref().map(read),
            None => work_out().as_ref().map(read),
        }
    }
}

/// The digit is in one of the places. Returns whether there is one.
fn somewhere_in(
    state: &State,
    digit: u8,
    places: impl Iterator<Item = usize> + Clone,
    lose: &mut impl FnMut(usize, Digits),
) -> bool {
    let mut first_two = places.clone();
    match (first_two.next(), first_two.next()) {
        (None, _) => return false,
        (Some(only), None) => lose(only, Digits(!Digits::only(digit).0)),
        _ => state.seeing(digit, places).iter().for_each(|cell| lose(cell, Digits::only(digit))),
    }
    true
}
