//! A quick look at what a layout forces, without the logic and without a solution: the solver's propagation, with
//! locked candidates and naked subsets.

use ninefold_solver::{
    limits::Stopped,
    search::{Query, Solver},
};

use super::{Setter, draft::Draft};
use crate::{
    grid::Digits,
    model::{Model, Primitive},
};

/// Information is counted in these parts of a bit, so that no rounding depends on the machine.
pub(super) const BIT: usize = 16;

/// The search nodes allowed to find a solution, and to show that it is the only one. Set by hand. A layout that needs
/// more is unlikely to yield to logic.
const NODES_TO_FIND: u64 = 100;
const NODES_TO_PROVE: u64 = 300;

pub(super) struct Outlook {
    solver: Solver,
    /// What a search node is charged against the bound on effort.
    node_cost: usize,
    pub domains: Vec<Digits>,
}

impl Outlook {
    /// The information that the cells still lack.
    pub fn doubt(&self) -> usize {
        let bits = |domain: &Digits| (domain.len().max(1) as u128).pow(BIT as u32).ilog2() as usize;
        self.domains.iter().map(bits).sum()
    }
}

impl Setter<'_> {
    /// `None` if the layout contradicts itself. `known` is what some of its clues force.
    pub(super) fn outlook(
        &mut self,
        draft: &Draft,
        known: Option<&[Digits]>,
    ) -> Result<Option<Outlook>, Stopped> {
        let model = draft.document(self.plan).model();
        let node_cost = 4 + model.hidden.len() / 4;
        self.effort.spend(model.constraints.len() + 16 * node_cost)?;
        let mut domains = known.unwrap_or(&model.domains).to_vec();
        for (domain, &given) in domains.iter_mut().zip(&draft.givens).filter(|(_, given)| **given != 0) {
            *domain &= Digits::only(given);
        }
        let (mut solver, groups) = (Solver::new(&model, self.effort.watch)?, Groups::of(&model));
        while solver.propagate(&mut domains, self.effort.watch)? {
            if !groups.narrow(&mut domains) {
                return Ok(Some(Outlook { solver, node_cost, domains }));
            }
        }
        Ok(None)
    }

    /// Whether the layout allows the draft's solution.
    pub(super) fn allows_solution(&mut self, outlook: &mut Outlook, draft: &Draft) -> Result<bool, Stopped> {
        let only = |(&domain, &digit): (&Digits, &u8)| {
            if digit == 0 { domain } else { domain & Digits::only(digit) }
        };
        let domains: Vec<Digits> = outlook.domains.iter().zip(&draft.solution).map(only).collect();
        let is_open =
            domains.iter().zip(&draft.solution).all(|(domain, &digit)| digit == 0 || !domain.is_empty());
        Ok(is_open && self.search(outlook, Some(&domains), 1, NODES_TO_PROVE)?.count == 1)
    }

    /// Keeps the draft's solution if the layout allows it, or else looks for another. Says whether it has one.
    pub(super) fn find_solution(
        &mut self,
        outlook: &mut Outlook,
        draft: &mut Draft,
    ) -> Result<bool, Stopped> {
        if self.allows_solution(outlook, draft)? {
            return Ok(true);
        }
        let found = self.search(outlook, None, 1, NODES_TO_FIND)?;
        let Some(digits) = found.solutions.first() else { return Ok(false) };
        draft
            .solution
            .iter_mut()
            .zip(digits)
            .filter(|(old, _)| **old != 0)
            .for_each(|(old, &new)| *old = new);
        Ok(true)
    }

    pub(super) fn is_plainly_unique(&mut self, outlook: &mut Outlook) -> Result<bool, Stopped> {
        let found = self.search(outlook, None, 2, NODES_TO_PROVE)?;
        Ok(found.count == 1 && !found.stopped)
    }

    fn search(
        &mut self,
        outlook: &mut Outlook,
        domains: Option<&[Digits]>,
        limit: u64,
        nodes: u64,
    ) -> Result<ninefold_solver::search::Found, Stopped> {
        let query =
            Query { limit, max_nodes: Some(nodes), seed: Some(self.random.below(u32::MAX as usize) as u64) };
        let found = outlook.solver.search(domains.unwrap_or(&outlook.domains), &query, self.effort.watch);
        self.effort.spend(2 * outlook.node_cost * (2 + found.nodes as usize)).map(|()| found)
    }
}

/// The sets of cells that all differ, as bits by position.
struct Groups {
    all: Vec<u128>,
    peers: Vec<u128>,
    digits: usize,
}

fn members(mut cells: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

impl Groups {
    fn of(model: &Model) -> Self {
        let mut groups =
            Self { all: Vec::new(), peers: vec![0; model.domains.len()], digits: model.digits.into() };
        for constraint in &model.constraints {
            if let Primitive::Distinct { cells, .. } = &constraint.primitive
                && !cells.iter().any(|&cell| model.is_hidden(cell))
            {
                let group = cells.iter().fold(0u128, |group, &cell| group | 1 << cell);
                members(group).for_each(|cell| groups.peers[cell] |= group & !(1 << cell));
                groups.all.push(group);
            }
        }
        groups
    }

    /// Makes one pass, and says whether it removed a candidate.
    fn narrow(&self, domains: &mut [Digits]) -> bool {
        let (mut places, mut few) = (vec![0u128; self.digits], 0u128);
        for (cell, domain) in domains.iter().enumerate().filter(|(_, domain)| domain.len() > 1) {
            domain.iter().for_each(|digit| places[usize::from(digit - 1)] |= 1 << cell);
            few |= u128::from(domain.len() <= 4) << cell;
        }
        let seeing = |cells: u128| members(cells).fold(u128::MAX, |seeing, cell| seeing & self.peers[cell]);
        let mut lost = vec![0u128; self.digits];
        for &group in &self.all {
            if group.count_ones() as usize == self.digits {
                for (lost, &places) in lost.iter_mut().zip(&places) {
                    if (2..=3).contains(&(places & group).count_ones()) {
                        *lost |= seeing(places & group) & places;
                    }
                }
            }
            for digits in members(group & few).map(|cell| domains[cell]) {
                let within = members(group & few).filter(|&cell| (domains[cell] - digits).is_empty());
                let subset = within.fold(0u128, |subset, cell| subset | 1 << cell);
                if subset.count_ones() as usize == digits.len() {
                    for at in digits.iter().map(|digit| usize::from(digit - 1)) {
                        lost[at] |= seeing(subset) & places[at];
                    }
                }
            }
        }
        for (&lost, digit) in lost.iter().zip(1..) {
            members(lost).for_each(|cell| domains[cell] -= Digits::only(digit));
        }
        lost.iter().any(|&cells| cells != 0)
    }
}
