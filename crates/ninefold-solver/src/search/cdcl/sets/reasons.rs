//! Works out, after the fact, why a cell lost digits.
//!
//! Simple causes are read off directly. Any other kernel is run again on a spare store with some of the
//! earlier losses undone, to see which of them it needs.

use super::clauses::{Claim, Clauses};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, largest, lowest, up_to},
        kernels::{Kernel, Scratch},
        network::Network,
        store::{Cause, Store},
    },
};

/// A kernel on more cells than this is taken to need all their losses.
const MAX_RELAXED_CELLS: usize = 40;

/// A loss to account for.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub cause: Cause,
    /// Its place on the trail.
    pub time: usize,
    /// The digits lost, or none if the cause failed outright.
    pub lost: Option<Claim>,
    /// The lost digits and others of that cell which it would be good to account for as well.
    pub wanted: Mask,
}

/// The state that reasons are read from.
#[derive(Clone, Copy)]
pub(super) struct Past<'a> {
    pub network: &'a Network,
    pub clauses: &'a Clauses,
    pub store: &'a Store,
}

impl Past<'_> {
    fn domain(&self, cell: Position, time: usize) -> Mask {
        self.store.get(cell) | self.clauses.history.removed_since(cell, time)
    }

    fn root(&self, cell: Position) -> Mask {
        self.clauses.root[usize::from(cell)]
    }

    /// Tells `emit` the claims whose falsehood led to the loss, and returns all the digits that the cell
    /// loses for that reason. Returns `None` if that takes running the kernel again.
    #[inline(always)]
    pub fn simple_reason(&self, loss: &Loss, mut emit: impl FnMut(Position, Mask)) -> Option<Mask> {
        let Claim { cell, digits } = loss.lost.unwrap_or_default();
        match loss.cause {
            Cause::Guess => None,
            Cause::Peer(source) => {
                emit(source as Position, !digits);
                Some(digits)
            }
            Cause::Clause(clause) => {
                let mut lost = 0;
                for claim in self.clauses.claims(clause) {
                    if claim.cell == cell { lost = !claim.digits } else { emit(claim.cell, claim.digits) }
                }
                Some(lost)
            }
            Cause::Kernel(kernel) => match &self.network.kernels[kernel as usize] {
                Kernel::Links(links) => {
                    let domain = self.domain(links.source, loss.time);
                    let link = links
                        .links
                        .iter()
                        .find(|link| link.target == cell && link.supports.of(domain) & digits == 0)?;
                    let partners = link.backward.of(loss.wanted & !link.supports.of(domain));
                    emit(links.source, partners);
                    Some(!link.supports.of(self.root(links.source) & !partners))
                }
                Kernel::Matching(house) => {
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

/// Reruns kernels.
#[derive(Clone)]
pub(super) struct Replay {
    /// Holds the root domains between uses.
    store: Store,
    scratch: Scratch,
    order: Vec<(usize, Position)>,
    pub work: usize,
}

impl Replay {
    pub fn new(root: Store) -> Self {
        Self { store: root, scratch: Scratch::new(), order: Vec::new(), work: 0 }
    }

    /// Notes a new root domain.
    pub fn settle(&mut self, cell: Position, domain: Mask) {
        self.store.overwrite(cell, domain);
    }

    /// Like [`Past::simple_reason`], for any kernel. The losses in `known` are blamed already and cost nothing.
    pub fn reason(
        &mut self,
        past: &Past,
        loss: &Loss,
        kernel: &Kernel,
        known: &[Mask],
        claims: &mut Vec<Claim>,
    ) -> Mask {
        self.order.clear();
        for &cell in kernel.cells().iter().filter(|&&cell| loss.lost.is_none_or(|lost| lost.cell != cell)) {
            let domain = past.domain(cell, loss.time);
            self.store.overwrite(cell, domain);
            let fresh = past.root(cell) & !domain & !known[usize::from(cell)];
            let time = past.clauses.history.last_removal(cell, fresh).map_or(0, |(time, _)| time + 1);
            self.order.push((time, cell));
        }
        let mut lost = 0;
        if let Some(Claim { cell, digits }) = loss.lost {
            self.store.overwrite(cell, loss.wanted);
            lost = if loss.wanted != digits && self.fails(kernel) { loss.wanted } else { digits };
            self.store.overwrite(cell, lost);
        }
        if self.order.len() <= MAX_RELAXED_CELLS {
            self.relax(past, kernel, known);
        }
        for &(_, cell) in &self.order {
            claims.push(Claim { cell, digits: !self.store.get(cell) });
        }
        for cell in self.order.iter().map(|&(_, cell)| cell).chain(loss.lost.map(|lost| lost.cell)) {
            self.store.overwrite(cell, past.root(cell));
        }
        lost
    }

    /// Gives back digits for as long as the kernel still fails, the latest losses first.
    fn relax(&mut self, past: &Past, kernel: &Kernel, known: &[Mask]) {
        self.order.sort_unstable_by(|a, b| b.cmp(a));
        for at in 0..self.order.len() {
            let cell = self.order[at].1;
            let domain = self.store.get(cell);
            let lost = past.root(cell) & !domain & !known[usize::from(cell)];
            if lost == 0 || self.give_back(kernel, cell, lost) {
                continue;
            }
            let (above, below) = (lost & lowest(domain).wrapping_neg(), lost & up_to(largest(domain)));
            for side in [above, below] {
                if side != 0 && side != lost && self.give_back(kernel, cell, side) {
                    break;
                }
            }
        }
    }

    fn give_back(&mut self, kernel: &Kernel, cell: Position, digits: Mask) -> bool {
        let domain = self.store.get(cell);
        self.store.overwrite(cell, domain | digits);
        let fails = self.fails(kernel);
        if !fails {
            self.store.overwrite(cell, domain);
        }
        fails
    }

    fn fails(&mut self, kernel: &Kernel) -> bool {
        self.work += kernel.cost();
        let fails = kernel.propagate(&mut self.store, &mut self.scratch).is_err();
        self.store.undo_to(0);
        fails
    }
}
