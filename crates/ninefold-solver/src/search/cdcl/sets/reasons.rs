//! Lazy explanations: works out, only when analysis asks, why a cell lost digits.
//!
//! Simple causes are read off directly. Some propagators work out their own. Any other is *replayed* on a spare store with some of the earlier
//! losses undone, to see which of them it needs.

use super::clauses::{Clauses, Literal};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, largest, lowest, up_to},
        domains::Domains,
        network::Network,
        propagators::{Propagator, Scratch, Tuples},
        store::{Cause, Store},
    },
};

/// A propagator on more cells is taken to need all their losses. Set by hand: a shorter reason costs up to three
/// replays for each cell.
const MAX_RELAXED_CELLS: usize = 40;

/// A loss to account for.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub cause: Cause,
    /// Its place on the trail.
    pub time: usize,
    /// The digits lost, or none if the cause failed outright.
    pub lost: Option<Literal>,
    /// The lost digits and others of that cell which it would be good to account for as well.
    pub wanted: Mask,
}

/// The state that reasons are read from.
#[derive(Clone, Copy)]
pub(super) struct ImplicationGraph<'a> {
    pub network: &'a Network,
    pub clauses: &'a Clauses,
    pub store: &'a Store,
}

impl ImplicationGraph<'_> {
    fn domain(&self, cell: Position, time: usize) -> Mask {
        self.store.get(cell) | self.clauses.history.removed_since(cell, time)
    }

    fn root(&self, cell: Position) -> Mask {
        self.clauses.root[usize::from(cell)]
    }

    /// Tells `emit` the literals whose falsehood led to the loss, and returns all the digits that the cell
    /// loses for that reason. Returns `None` if that takes running the propagator again.
    #[inline(always)]
    pub fn simple_reason(&self, loss: &Loss, mut emit: impl FnMut(Position, Mask)) -> Option<Mask> {
        let Literal { cell, digits } = loss.lost.unwrap_or_default();
        match loss.cause {
            Cause::Guess => None,
            Cause::Peer(source) => {
                emit(source as Position, !digits);
                Some(digits)
            }
            Cause::Clause(clause) => {
                let mut lost = 0;
                for literal in self.clauses.literals(clause) {
                    if literal.cell == cell {
                        lost = !literal.digits
                    } else {
                        emit(literal.cell, literal.digits)
                    }
                }
                Some(lost)
            }
            Cause::Propagator(propagator) => match &self.network.propagators[propagator as usize] {
                Propagator::Links(links) => {
                    let domain = self.domain(links.source, loss.time);
                    let link = links.links.iter().find(|link| {
                        link.targets.contains(&cell) && link.supports.of(domain) & digits == 0
                    })?;
                    let partners = link.backward.of(loss.wanted & !link.supports.of(domain));
                    emit(links.source, partners);
                    Some(!link.supports.of(self.root(links.source) & !partners))
                }
                Propagator::Matching(house) => {
                    let subset = house.subset(|cell| self.domain(cell, loss.time), digits);
                    for &other in
                        house.cells.iter().filter(|&&other| self.domain(other, loss.time) & !subset == 0)
                    {
                        emit(other, !subset);
                    }
                    Some(subset)
                }
                _ => None,
            },
        }
    }
}

/// Reruns propagators.
#[derive(Clone)]
pub(super) struct Replay {
    /// Holds the root domains between uses.
    store: Store,
    scratch: Scratch,
    order: Vec<(usize, Position)>,
    /// For each cell of the propagator at hand, the most that it is worth giving back.
    ceilings: Vec<Mask>,
    pub work: usize,
}

impl Replay {
    pub fn new(root: Store) -> Self {
        Self {
            ceilings: root.domains().to_vec(),
            store: root,
            scratch: Scratch::new(),
            order: Vec::new(),
            work: 0,
        }
    }

    /// Notes a new root domain.
    pub fn settle(&mut self, cell: Position, domain: Mask) {
        self.store.overwrite(cell, domain);
    }

    /// Like [`ImplicationGraph::simple_reason`], for any propagator. The losses in `known` are in the clause already,
    /// so it does not try to do without them.
    pub fn reason(
        &mut self,
        graph: &ImplicationGraph,
        loss: &Loss,
        propagator: &Propagator,
        known: &[Mask],
        literals: &mut Vec<Literal>,
    ) -> Mask {
        self.order.clear();
        for &cell in propagator.cells().iter().filter(|&&cell| loss.lost.is_none_or(|lost| lost.cell != cell))
        {
            let domain = graph.domain(cell, loss.time);
            self.store.overwrite(cell, domain);
            let fresh = graph.root(cell) & !domain & !known[usize::from(cell)];
            self.ceilings[usize::from(cell)] = domain | fresh;
            let time = graph.clauses.history.last_removal(cell, fresh).map_or(0, |(time, _)| time + 1);
            self.order.push((time, cell));
        }
        let mut lost = 0;
        if let Some(Literal { cell, digits }) = loss.lost {
            self.store.overwrite(cell, loss.wanted);
            lost = if loss.wanted != digits && self.fails(propagator) { loss.wanted } else { digits };
            self.store.overwrite(cell, lost);
            self.ceilings[usize::from(cell)] = lost;
        }
        if let Propagator::Tuples(tuples) = propagator {
            self.work += self.order.len() * propagator.cost();
            self.relax_tuples(tuples);
        } else if propagator.widen(&mut self.store, &self.ceilings, &mut self.scratch) {
            self.work += 2 * propagator.cost();
        } else if self.order.len() <= MAX_RELAXED_CELLS {
            self.relax(graph, propagator, known);
        }
        for &(_, cell) in &self.order {
            literals.push(Literal { cell, digits: !self.store.get(cell) });
        }
        for cell in self.order.iter().map(|&(_, cell)| cell).chain(loss.lost.map(|lost| lost.cell)) {
            self.store.overwrite(cell, graph.root(cell));
        }
        lost
    }

    /// Gives back digits for as long as the propagator still fails, the latest losses first.
    fn relax(&mut self, graph: &ImplicationGraph, propagator: &Propagator, known: &[Mask]) {
        self.order.sort_unstable_by(|a, b| b.cmp(a));
        for at in 0..self.order.len() {
            let cell = self.order[at].1;
            let domain = self.store.get(cell);
            let lost = graph.root(cell) & !domain & !known[usize::from(cell)];
            if lost == 0 || self.give_back(propagator, cell, lost) {
                continue;
            }
            let (above, below) = (lost & lowest(domain).wrapping_neg(), lost & up_to(largest(domain)));
            for side in [above, below] {
                if side != 0 && side != lost && self.give_back(propagator, cell, side) {
                    break;
                }
            }
        }
    }

    /// Gives back every digit that completes no row, the latest losses first. Cells that can have all theirs back go
    /// before the others, since they drop out of the clause.
    fn relax_tuples(&mut self, tuples: &Tuples) {
        self.order.sort_unstable_by(|a, b| b.cmp(a));
        for is_partial in [false, true] {
            for &(_, cell) in &self.order {
                let ceiling = self.ceilings[usize::from(cell)];
                if ceiling != self.store.get(cell) {
                    let support = tuples.support(cell, &self.store, self.scratch.level);
                    if is_partial || ceiling & support == 0 {
                        self.store.overwrite(cell, ceiling & !support);
                    }
                }
            }
        }
    }

    fn give_back(&mut self, propagator: &Propagator, cell: Position, digits: Mask) -> bool {
        let domain = self.store.get(cell);
        self.store.overwrite(cell, domain | digits);
        let fails = self.fails(propagator);
        if !fails {
            self.store.overwrite(cell, domain);
        }
        fails
    }

    fn fails(&mut self, propagator: &Propagator) -> bool {
        self.work += propagator.cost();
        let fails = propagator.propagate(&mut self.store, &mut self.scratch).is_err();
        self.store.undo_to(0);
        fails
    }
}
