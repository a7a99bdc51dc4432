//! True candidates: the digits that each cell holds in some solution.
//!
//! Backbone-style probing: each cell is searched for a digit that no solution has shown there yet. A solution found
//! confirms a digit in every cell, and a refutation narrows the domains of later searches. Where solutions are few and hard
//! to find, every such search walks much the same tree, and it is quicker to list them all once.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ninefold_solver::{
    limits::Watch,
    search::{Query, Solver},
};

use super::{images::images, questions::answer_all};
use crate::{
    grid::{Board, Digits},
    model::Model,
};

/// A listing of all solutions gets one node for so many that the cells' own searches have spent in vain.
const WASTED_PER_LISTED: u64 = 2;
/// It gets this many for each if it looks set to finish with them.
const HOPEFUL_LISTING_SHARE: u64 = 100;

/// A solution that took more nodes to find is worth trying the images of, and each of those gets as many.
const IMAGE_NODES: u64 = 200;

/// What all threads know so far, as a set of digits for each position.
struct Knowledge<'a> {
    board: &'a Board,
    seen: Vec<AtomicU32>,
    possible: Vec<AtomicU32>,
}

/// For each position, the digits seen in a solution, and those still undecided when the limits ran out.
pub(super) fn find(
    board: &Board,
    model: &Model,
    solver: &Solver,
    solutions: &[Vec<u8>],
    watch: &Watch,
) -> (Vec<Digits>, Vec<Digits>) {
    let knowledge = Knowledge {
        board,
        seen: model.domains.iter().map(|_| AtomicU32::new(0)).collect(),
        possible: model.domains.iter().map(|digits| AtomicU32::new(digits.0)).collect(),
    };
    solutions.iter().for_each(|solution| knowledge.learn(solution));
    let positions = model.domains.len();
    let ask = |solver: &mut Solver, position, budget| knowledge.settle(position, solver, budget, watch);
    let mut may_be_few = true;
    answer_all(positions, solver, watch, ask, |wasted| {
        may_be_few = may_be_few && knowledge.list_all(&mut solver.clone(), wasted, watch);
    });
    (snapshot(&knowledge.seen), (0..positions).map(|position| knowledge.open(position)).collect())
}

impl Knowledge<'_> {
    fn open(&self, position: usize) -> Digits {
        Digits(self.possible[position].load(Relaxed) & !self.seen[position].load(Relaxed))
    }

    fn learn(&self, solution: &[u8]) {
        for (seen, &digit) in self.seen.iter().zip(solution) {
            seen.fetch_or(Digits::only(digit).0, Relaxed);
        }
    }

    fn learn_images(&self, solution: &[u8], solver: &mut Solver, watch: &Watch) {
        let query = Query { max_nodes: Some(IMAGE_NODES), ..Query::up_to(1) };
        for image in images(self.board, solution) {
            let is_news =
                (0..).zip(&image).any(|(position, &digit)| !(self.open(position) & digit).is_empty());
            let domains =
                snapshot(&self.possible).into_iter().zip(image).map(|(possible, digit)| possible & digit);
            if is_news
                && let Some(image) = solver.search(&Vec::from_iter(domains), &query, watch).solutions.first()
            {
                self.learn(image);
            }
        }
    }

    fn tell(&self, watch: &Watch) {
        watch.tell(|| {
            let seen: usize = snapshot(&self.seen).iter().map(|digits| digits.len()).sum();
            let open: usize = (0..self.seen.len()).map(|position| self.open(position).len()).sum();
            format!("several solutions; {seen} true candidates so far, and {open} to try")
        });
    }

    /// Decides every digit, unless the search runs out. Returns false if there are too many solutions to list.
    fn list_all(&self, solver: &mut Solver, wasted: u64, watch: &Watch) -> bool {
        let query = Query {
            max_nodes: Some(wasted / WASTED_PER_LISTED),
            overtime: HOPEFUL_LISTING_SHARE * wasted,
            ..Query::up_to(Query::MOST_GATHERED)
        };
        let found = solver.search(&snapshot(&self.possible), &query, watch);
        let is_whole = found.is_whole(query.limit);
        for ((seen, possible), digits) in self.seen.iter().zip(&self.possible).zip(&found.digits_seen) {
            seen.fetch_or(digits.0, Relaxed);
            possible.fetch_and(if is_whole { digits.0 } else { u32::MAX }, Relaxed);
        }
        found.count < query.limit
    }

    /// Decides every digit of one cell, unless a search runs out.
    fn settle(
        &self,
        position: usize,
        solver: &mut Solver,
        max_nodes: Option<u64>,
        watch: &Watch,
    ) -> Option<()> {
        loop {
            let open = self.open(position);
            if open.is_empty() {
                return Some(());
            }
            self.tell(watch);
            let mut domains = snapshot(&self.possible);
            domains[position] = open;
            // Random solutions have less in common than first ones, so each shows more new digits.
            let seed = Some((position as u64) << 32 | u64::from(open.0));
            let found = solver.search(&domains, &Query { max_nodes, seed, ..Query::up_to(1) }, watch);
            match found.solutions.first() {
                Some(solution) => {
                    self.learn(solution);
                    if found.nodes > IMAGE_NODES {
                        self.learn_images(solution, solver, watch);
                    }
                }
                None if found.stopped => return None,
                None => drop(self.possible[position].fetch_and(!open.0, Relaxed)),
            }
        }
    }
}

fn snapshot(sets: &[AtomicU32]) -> Vec<Digits> {
    sets.iter().map(|digits| Digits(digits.load(Relaxed))).collect()
}
