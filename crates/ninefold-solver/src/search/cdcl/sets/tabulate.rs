//! Restates short constraints as tables for the learner. A table knows which of its cells are peers, and its reasons
//! need no replay.
//!
//! The constants trade the strength of a table against the cost of making and reading it.

use std::sync::Arc;

use crate::{
    digits::Digits,
    model::{Automaton, Position},
    propagate::{
        bits::{Mask, ones},
        domains::Domains,
        network::Network,
        propagators::{Propagator, Regular, Tuple, Tuples},
        store::Store,
    },
};

/// The most sets in one table: its rows times its columns.
const MOST_SETS: usize = 4096;
/// With more rows before peers are considered, listing all but always runs into that bound, and is not tried.
const MOST_ROUGH_ROWS: f32 = 8000.0;
/// The most steps of listing for one network.
const MOST_STEPS: usize = 2_000_000;
/// A count on more cells has too many rows.
const LONGEST_COUNT: usize = 5;

pub(super) struct Tabulator<'a> {
    network: &'a Network,
    root: &'a Store,
    steps_left: usize,
}

impl<'a> Tabulator<'a> {
    pub fn new(network: &'a Network, root: &'a Store) -> Self {
        Self { network, root, steps_left: MOST_STEPS }
    }

    /// A propagator that says the same within the root's domains, and suits the learner better.
    pub fn restate(&mut self, propagator: &Propagator) -> Option<Propagator> {
        let cells = propagator.cells();
        let domains = || Vec::from_iter(cells.iter().map(|&cell| Digits(self.root.get(cell))));
        let automaton = match propagator {
            _ if self.steps_left == 0 => return None,
            Propagator::WithPointing(inner) => return self.restate(&inner.propagator),
            Propagator::Tuples(tuples) => {
                return self.list(cells, 0..tuples.rows(), |column, row| [(tuples.set(row, column), row)]);
            }
            Propagator::Table(table) => {
                let rows = Vec::from_iter(table.rows.iter());
                return self.list(cells, 0..rows.len(), |column, row| [(rows[row][column].0, row)]);
            }
            Propagator::Regular(regular) if regular.automaton.is_reduced => {
                return self.list_paths(cells, &regular.automaton);
            }
            Propagator::Cardinality(counts) if cells.len() <= LONGEST_COUNT => counts.automaton(&domains()),
            Propagator::Linear(linear) => linear.automaton(&domains())?,
            _ => return None,
        };
        self.steps_left = self.steps_left.saturating_sub(10 * automaton.cost(cells.len()));
        let is_linear = matches!(propagator, Propagator::Linear(_));
        self.list_paths(cells, &automaton)
            .or_else(|| is_linear.then(|| Propagator::Regular(Regular::new(cells, &Arc::new(automaton)))))
    }

    fn list_paths(&mut self, cells: &[Position], automaton: &Automaton) -> Option<Propagator> {
        (cells.len() <= Tuples::MOST_COLUMNS && self.rough_rows(cells, automaton) <= MOST_ROUGH_ROWS)
            .then_some(())?;
        self.list(cells, automaton.starts.iter().map(|&start| start as usize), |column, state| {
            automaton.step(column).leaving(state).iter().map(|it| (it.values.0, it.to as usize))
        })
    }

    /// The rows that listing would give if peers could be equal.
    fn rough_rows(&self, cells: &[Position], automaton: &Automaton) -> f32 {
        let mut paths = vec![0.0; automaton.states];
        automaton.starts.iter().for_each(|&start| paths[start as usize] = 1.0);
        for (at, &cell) in cells.iter().enumerate() {
            let is_split = cells[at + 1..].iter().any(|&later| self.network.keeps_apart(cell, later));
            let before = std::mem::replace(&mut paths, vec![0.0; automaton.states]);
            for it in &automaton.step(at).transitions {
                let digits = (it.values.0 & self.root.get(cell)).count_ones();
                let rows = if is_split { digits } else { digits.min(1) };
                paths[it.to as usize] += before[it.from as usize] * rows as f32;
            }
        }
        paths.iter().sum()
    }

    /// Lists the paths from some states. `moves` gives the sets that a state allows in a column, each with the next state.
    fn list<M: IntoIterator<Item = (Mask, usize)>>(
        &mut self,
        cells: &[Position],
        mut starts: impl Iterator<Item = usize>,
        moves: impl Fn(usize, usize) -> M,
    ) -> Option<Propagator> {
        let fits = |(at, cell): (usize, &Position)| {
            self.root.get(*cell) >> Tuples::MOST_VALUES == 0 && !cells[..at].contains(cell)
        };
        (cells.len() <= Tuples::MOST_COLUMNS && cells.iter().enumerate().all(fits)).then_some(())?;
        let column = |(at, &cell): (usize, &Position)| {
            let peers =
                (0..cells.len()).filter(|&other| other != at && self.network.keeps_apart(cell, cells[other]));
            Column { domain: self.root.get(cell), peers: peers.map(|other| 1 << other).sum() }
        };
        let columns = cells.iter().enumerate().map(column).collect();
        let most_rows = MOST_SETS / cells.len();
        let mut listing = Listing { columns, row: Tuple::default(), rows: Vec::new(), most_rows, steps: 0 };
        let is_whole = starts.all(|start| listing.extend(0, start, &moves));
        self.steps_left = self.steps_left.saturating_sub(listing.steps);
        is_whole.then(|| Propagator::Tuples(Tuples::new(cells, &listing.rows)))
    }
}

struct Column {
    domain: Mask,
    /// A bit for each column whose digit must differ.
    peers: u32,
}

struct Listing {
    columns: Vec<Column>,
    row: Tuple,
    rows: Vec<Tuple>,
    most_rows: usize,
    steps: usize,
}

impl Listing {
    /// Adds the rows that start as `row` does before this column. Returns false if there are too many.
    fn extend<M: IntoIterator<Item = (Mask, usize)>>(
        &mut self,
        at: usize,
        state: usize,
        moves: &impl Fn(usize, usize) -> M,
    ) -> bool {
        self.steps += 1;
        let Some(&Column { domain, peers }) = self.columns.get(at) else {
            self.rows.push(self.row);
            return self.rows.len() <= self.most_rows;
        };
        let free =
            ones(peers & ((1 << at) - 1)).fold(domain, |free, peer| free & !Mask::from(self.row[peer]));
        // A digit that a later peer may hold needs a row of its own.
        let shared = ones(peers >> at).fold(0, |shared, offset| shared | self.columns[at + offset].domain);
        for (set, next) in moves(at, state) {
            let singles = ones(set & free & shared).map(|bit| 1 << bit);
            for part in singles.chain(Some(set & free & !shared).filter(|&rest| rest != 0)) {
                self.row[at] = part as u16;
                if !self.extend(at + 1, next, moves) {
                    return false;
                }
            }
        }
        self.steps <= 64 * self.most_rows
    }
}
