//! The constraint network: a compiled model's propagators, and for each cell those that a change to it wakes.

use std::sync::{Arc, OnceLock};

use super::{
    bits::{Mask, up_to},
    lists::Lists,
    meter::Meter,
    propagators::Propagator,
    readers::Readers,
    singles::Singles,
};
use crate::{
    digits::Digits,
    limits::Stopped,
    model::{Model, Position, ROOMY},
    peers::Peers,
};

/// A network that costs more than this to run once is not copied for implied constraints or learning. Set by hand, to bound
/// memory and set-up time.
const MODEST_COST: u64 = 1_000_000;

/// A propagator that costs this much waits for the cheaper ones, and so runs less often.
const DEAR_COST: u32 = 200;

#[derive(Clone)]
pub(crate) struct Network {
    pub digits: u8,
    /// The most values that a cell or a hidden variable has.
    pub most_values: u8,
    /// The board's positions. Any further cells are the hidden variables.
    pub positions: usize,
    /// The board's width.
    pub cols: u16,
    /// For each position, what the rules allow whatever the givens. A hole has nothing, and is searched as
    /// a cell that holds a 1 which nothing reads.
    pub allowed: Vec<Option<Mask>>,
    /// The all-different constraints.
    pub groups: Lists<Position>,
    /// For each cell, the indices of its groups.
    pub groups_of: Lists<u32>,
    /// Where there is one, it enforces the groups, and their own propagators never run.
    pub singles: Option<Arc<Singles>>,
    /// For each cell, the cells that a binary not-equal constraint ties it to.
    pub unequal: Lists<Position>,
    /// Worked out on first use. Whoever adds peers keeps it up to date.
    pub peers: OnceLock<Arc<Peers>>,
    /// Whether `groups` and `unequal` are all the constraints there are.
    pub is_all_different: bool,
    pub propagators: Vec<Propagator>,
    /// For each propagator, the work of one call.
    pub costs: Vec<u32>,
    pub readers: Readers,
    /// A bit for each propagator that runs.
    pub active: Vec<u64>,
    /// A bit for each propagator that waits until the cheaper ones have finished.
    pub dear: Vec<u64>,
}

impl Network {
    /// A board with no constraints. Before use, fill `unequal` and index the groups and the propagators.
    pub fn new(model: &Model) -> Self {
        let allowed = |&hole: &bool| (!hole).then_some(Digits::up_to(model.digits).0);
        let hidden = model.hidden.iter().map(|&values| Some(Digits::up_to(values).0));
        Self {
            digits: model.digits,
            most_values: model.hidden.iter().copied().fold(model.digits, u8::max),
            positions: model.holes.len(),
            cols: model.cols,
            allowed: model.holes.iter().map(allowed).chain(hidden).collect(),
            groups: Lists::with_capacity(32, 4 * model.holes.len()),
            groups_of: Lists::default(),
            singles: None,
            unequal: Lists::default(),
            peers: OnceLock::new(),
            is_all_different: false,
            propagators: Vec::with_capacity(model.constraints.len().min(ROOMY)),
            costs: Vec::new(),
            readers: Readers::default(),
            active: Vec::new(),
            dear: Vec::new(),
        }
    }

    pub fn restrict(&mut self, cell: Position, digits: Mask) {
        self.allowed[usize::from(cell)].iter_mut().for_each(|allowed| *allowed &= digits);
    }

    pub fn cells(&self) -> usize {
        self.allowed.len()
    }

    pub fn has_hidden(&self) -> bool {
        self.cells() > self.positions
    }

    /// Whether cells that all differ hold every digit.
    pub fn is_house(&self, group: &[Position]) -> bool {
        group.len() == usize::from(self.digits)
            && (!self.has_hidden() || group.iter().all(|&cell| usize::from(cell) < self.positions))
    }

    pub fn all_digits(&self) -> Mask {
        up_to(self.digits.into())
    }

    /// The groups that hold every digit.
    pub fn houses(&self) -> impl Iterator<Item = &[Position]> + Clone {
        self.groups.iter().filter(|group| self.is_house(group))
    }

    /// Whether it is small enough to copy and add to.
    pub fn is_modest(&self) -> bool {
        let size = |(propagator, &cost): (&Propagator, &u32)| match propagator {
            // Copies share their bulk, and a call seldom visits more than a part of it.
            Propagator::Regular(_) | Propagator::AnyOf(_) => u64::from(cost) / 16,
            _ => u64::from(cost),
        };
        self.propagators.iter().zip(&self.costs).map(size).sum::<u64>() + self.unequal.total() as u64
            <= MODEST_COST
    }

    /// Whether a group or a not-equal constraint has both of two different cells.
    pub fn keeps_apart(&self, cell: Position, other: Position) -> bool {
        let others = &self.groups_of[other.into()];
        self.groups_of[cell.into()].iter().any(|group| others.binary_search(group).is_ok())
            || self.unequal[cell.into()].contains(&other)
    }

    /// Which cells must differ, by a group or by a constraint on the pair.
    pub fn peers(&self, meter: &mut Meter) -> Result<&Arc<Peers>, Stopped> {
        if let Some(peers) = self.peers.get() {
            return Ok(peers);
        }
        let mut peers = Peers::new(self.cells());
        for group in self.groups.iter() {
            meter.add_work(group.len() * self.cells().div_ceil(64))?;
            peers.add_group(&group.iter().map(|&cell| usize::from(cell)).collect());
        }
        for (cell, unequal) in self.unequal.iter().enumerate() {
            unequal
                .iter()
                .filter(|&&other| usize::from(other) < cell)
                .for_each(|&other| peers.add_pair(cell, other));
        }
        for propagator in &self.propagators {
            if let Propagator::Links(links) = propagator {
                let unequal = links.arcs().filter(|(_, link)| link.supports.never_equal);
                unequal.for_each(|(target, _)| peers.add_pair(links.source, target));
            }
        }
        Ok(self.peers.get_or_init(|| Arc::new(peers)))
    }

    pub fn index_groups(&mut self) {
        let groups = (0..).zip(self.groups.iter());
        let memberships = groups.flat_map(|(group, members)| members.iter().map(move |&cell| (cell, group)));
        self.groups_of = Lists::grouped(self.cells(), memberships);
    }

    /// Hands the groups to [`Singles`], if they fit it. A learner cannot use that, since it gives no reasons.
    pub fn gather_groups(&mut self) {
        let mut groups = Vec::with_capacity(self.groups.len());
        groups.extend(self.houses());
        let house_count = groups.len();
        groups.extend(self.groups.iter().filter(|group| !self.is_house(group)));
        self.singles = Singles::new(&groups, house_count, &self.allowed).map(Arc::new);
    }

    /// Works out which cells wake which propagators.
    pub fn index_propagators(&mut self) {
        let is_active = |propagator: &Propagator| {
            self.singles.is_none() || !matches!(propagator, Propagator::House(_) | Propagator::Distinct(_))
        };
        let active = self.propagators.iter().enumerate().filter(|(_, propagator)| is_active(propagator));
        self.readers = Readers::new(self.cells(), active.clone().map(|(index, it)| (index, it.cells())));
        self.active = vec![0; self.propagators.len() / 64 + 1];
        active.for_each(|(index, _)| self.active[index / 64] |= 1 << (index % 64));
        self.costs =
            self.propagators.iter().map(|propagator| propagator.cost().min(1 << 30) as u32).collect();
        self.dear = vec![0; self.costs.len() / 64 + 1];
        for (index, &cost) in self.costs.iter().enumerate() {
            self.dear[index / 64] |= u64::from(cost >= DEAR_COST) << (index % 64);
        }
    }
}
