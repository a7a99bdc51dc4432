//! A compiled model: its kernels, and for each cell whom to tell when it changes.

use super::{
    bits::{Mask, up_to},
    kernels::Kernel,
    lists::Lists,
};
use crate::{
    digits::Digits,
    model::{Model, Position},
};

/// What a modest network may cost to run once.
const MODEST_COST: u64 = 1_000_000;

/// The kernels of one word of the agenda that read a cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Readers {
    pub word: u32,
    pub kernels: u64,
}

#[derive(Clone)]
pub(crate) struct Network {
    pub digits: u8,
    /// The board's width.
    pub cols: u16,
    /// For each position, what the rules allow whatever the givens. A hole has nothing, and is searched as
    /// a cell that holds a 1 which nothing reads.
    pub allowed: Vec<Option<Mask>>,
    /// Sets of cells in which no digit repeats.
    pub groups: Lists<Position>,
    pub groups_of: Lists<u32>,
    /// For each cell, the cells that must differ from it by a rule on the pair.
    pub rivals: Lists<Position>,
    /// Whether the groups and the rivals say all that the rules do.
    pub only_keeps_apart: bool,
    pub kernels: Vec<Kernel>,
    pub costs: Vec<u32>,
    pub readers: Lists<Readers>,
}

impl Network {
    /// A board with no constraints. It is fit for use once its groups, rivals and kernels are indexed.
    pub fn new(model: &Model) -> Self {
        let allowed = |&hole: &bool| (!hole).then_some(Digits::up_to(model.digits).0);
        Self {
            digits: model.digits,
            cols: model.cols,
            allowed: model.holes.iter().map(allowed).collect(),
            groups: Lists::with_capacity(32, 4 * model.holes.len()),
            groups_of: Lists::default(),
            rivals: Lists::default(),
            only_keeps_apart: false,
            kernels: Vec::with_capacity(64),
            costs: Vec::new(),
            readers: Lists::default(),
        }
    }

    pub fn restrict(&mut self, cell: Position, digits: Mask) {
        self.allowed[usize::from(cell)].iter_mut().for_each(|allowed| *allowed &= digits);
    }

    pub fn cells(&self) -> usize {
        self.allowed.len()
    }

    pub fn all_digits(&self) -> Mask {
        up_to(self.digits.into())
    }

    /// The groups that hold every digit.
    pub fn houses(&self) -> impl Iterator<Item = &[Position]> + Clone {
        self.groups.iter().filter(|group| group.len() == usize::from(self.digits))
    }

    /// Whether it is small enough to copy and add to.
    pub fn is_modest(&self) -> bool {
        self.costs.iter().map(|&cost| u64::from(cost)).sum::<u64>() + self.rivals.total() as u64
            <= MODEST_COST
    }

    pub fn index_groups(&mut self) {
        let mut memberships = Vec::with_capacity(4 * self.cells());
        for (group, members) in (0..).zip(self.groups.iter()) {
            memberships.extend(members.iter().map(|&cell| (cell, group)));
        }
        self.groups_of = Lists::grouped(self.cells(), &memberships);
    }

    /// Works out which cells wake which kernels.
    pub fn index_kernels(&mut self) {
        let mut entries: Vec<(Position, Readers)> = Vec::with_capacity(2 * self.cells());
        let mut latest = vec![usize::MAX; self.cells()];
        for (index, kernel) in self.kernels.iter().enumerate() {
            let (word, bit) = ((index / 64) as u32, 1 << (index % 64));
            for &cell in kernel.cells() {
                let latest = &mut latest[usize::from(cell)];
                match entries.get_mut(*latest) {
                    Some((_, readers)) if readers.word == word => readers.kernels |= bit,
                    _ => {
                        *latest = entries.len();
                        entries.push((cell, Readers { word, kernels: bit }));
                    }
                }
            }
        }
        self.readers = Lists::grouped(self.cells(), &entries);
        self.costs = self.kernels.iter().map(|kernel| kernel.cost().min(1 << 30) as u32).collect();
    }
}
