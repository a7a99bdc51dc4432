//! True candidates: the digits that each cell holds in some solution.
//!
//! Backbone-style probing: each cell is searched for a digit that no solution has shown there yet. A solution found
//! confirms a digit in every cell, and a refutation narrows the domains of later searches. Where solutions are few and hard
//! to find, every such search walks much the same tree, and it is quicker to list them all once.
//!
//! The constants were set by hand, on the grids of the `half_built` benchmark.

use std::sync::Mutex;

use ninefold_solver::{
    limits::Watch,
    search::{Found, Query, Solver},
};

use super::{knowledge::Knowledge, neighbours::Neighbours, questions::answer_all};
use crate::{
    grid::{Board, Digits},
    model::Model,
};

/// A search may take one node for so many that have been spent in vain, so that budgets soon suit a grid whose every
/// solution is hard to find.
const WASTED_PER_NODE: u64 = 6;
/// The nodes of the cells' own searches after which a listing is first tried, and their growth before each next try.
const FIRST_LISTING: u64 = 5_000;
const LISTING_GROWTH: u64 = 3;
/// A listing gets one node for so many of those, to show how large its tree is.
const PROBED_PER_LISTED: u64 = 6;
/// It goes on if it looks set to cost less than so many times the searches that it would save. Those get harder.
const LISTING_OPTIMISM: f64 = 3.0;

/// For each position, the digits seen in a solution, and those still undecided when the limits ran out. `first` is the
/// solver's latest search.
pub(super) fn find(
    board: &Board,
    model: &Model,
    solver: &Solver,
    first: &Found,
    watch: &Watch,
) -> (Vec<Digits>, Vec<Digits>) {
    let knowledge = &Knowledge::new(&model.domains);
    let costs = Mutex::new(Costs { next_listing: FIRST_LISTING, ..Costs::default() });
    let prober = Prober { board, knowledge, costs, watch };
    prober.learn(first, &mut solver.clone());
    answer_all(board.positions(), solver, watch, |solver, position, budget| {
        prober.settle(position, solver, budget)
    });
    (knowledge.seen(), knowledge.open().collect())
}

struct Prober<'a> {
    board: &'a Board,
    knowledge: &'a Knowledge,
    costs: Mutex<Costs>,
    watch: &'a Watch<'a>,
}

/// What the cells' own searches have come to.
#[derive(Clone, Copy, Default)]
struct Costs {
    nodes: u64,
    /// Those of the searches that ran out.
    wasted: u64,
    /// The searches that had to guess, and finished.
    answers: u64,
    next_listing: u64,
}

impl Prober<'_> {
    /// Decides every digit of one cell, unless a search runs out.
    fn settle(&self, position: usize, solver: &mut Solver, budget: Option<u64>) -> Option<()> {
        loop {
            let open = self.knowledge.open_at(position);
            if open.is_empty() {
                return Some(());
            }
            self.knowledge.tell(self.watch);
            let mut domains = self.knowledge.possible();
            domains[position] = open;
            let wasted = self.costs.lock().ok()?.wasted;
            let max_nodes = budget.map(|budget| budget.max(wasted / WASTED_PER_NODE));
            // Random solutions have less in common than first ones, so each shows more new digits.
            let seed = Some((position as u64) << 32 ^ u64::from(open.0) ^ wasted);
            let found = solver.search(&domains, &Query { max_nodes, seed, ..Query::up_to(1) }, self.watch);
            if found.count == 0 && !found.stopped {
                self.knowledge.rule_out(position, open);
            }
            self.learn(&found, solver);
            if let Some(costs) = self.book(&found) {
                self.list_all(costs, &mut solver.clone());
            }
            if found.stopped {
                return None;
            }
        }
    }

    fn learn(&self, found: &Found, solver: &mut Solver) {
        found.solutions.iter().for_each(|solution| self.knowledge.add_solution(solution));
        Neighbours { board: self.board, knowledge: self.knowledge, watch: self.watch }.explore(found, solver);
    }

    /// Adds a search to the costs, and returns them if a listing is due.
    fn book(&self, found: &Found) -> Option<Costs> {
        let mut costs = self.costs.lock().ok()?;
        costs.nodes += found.nodes;
        costs.wasted += if found.stopped { found.nodes } else { 0 };
        costs.answers += u64::from(found.nodes > 0 && !found.stopped);
        (costs.nodes >= costs.next_listing).then(|| {
            costs.next_listing = LISTING_GROWTH * costs.nodes;
            *costs
        })
    }

    /// Decides every digit, unless the listing is given up.
    fn list_all(&self, costs: Costs, solver: &mut Solver) {
        // A solution shows the digit that was asked for, and by chance one in so many of the others.
        let chance = f64::from(self.board.digits());
        let searches = chance * (self.knowledge.open_count() as f64 / chance).ln_1p();
        let query = Query {
            max_nodes: Some(costs.nodes / PROBED_PER_LISTED),
            overtime: (LISTING_OPTIMISM * searches * costs.nodes as f64) as u64 / (costs.answers + 1),
            ..Query::up_to(Query::MOST_GATHERED)
        };
        let found = solver.search(&self.knowledge.possible(), &query, self.watch);
        self.knowledge.confirm(found.digits_seen.iter().copied());
        if found.is_whole(query.limit) {
            for (position, open) in self.knowledge.open().enumerate() {
                self.knowledge.rule_out(position, open);
            }
        } else {
            self.learn(&found, solver);
        }
    }
}
