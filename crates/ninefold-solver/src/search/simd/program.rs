//! A network restated for the lanes.

use super::{segments::Segments, sums::LaneSum, window::SetMap};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, up_to},
        kernels::{Kernel, Shadows, Sum, combinations, pair_with_sum},
        lists::Lists,
        network::Network,
    },
};

/// Past this many operations a sweep, it is cheaper to run only the kernels whose cells have changed.
const MAX_COST: usize = 100_000;
/// The waiting boards of a larger puzzle could fill too much memory.
const MAX_CELLS: usize = 512;
/// A house tells a choice which digits it needs if they share this many cells.
const LEAST_OVERLAP: usize = 3;

/// Cells that hold exactly the digits of one of some sets.
pub(super) struct Choice {
    pub cells: Vec<Position>,
    pub sets: Vec<u16>,
    /// For each house that has several of the cells, its other cells.
    pub rests: Lists<Position>,
    pub shadows: Option<Shadows>,
}

/// The cells that one pair table links to a cell.
pub(super) struct Fan {
    pub source: Position,
    pub map: SetMap,
    pub targets: Vec<Position>,
}

#[derive(Default)]
pub(in crate::search) struct Program {
    pub cells: usize,
    pub digits: u8,
    pub groups: Lists<Position>,
    pub groups_of: Lists<u32>,
    pub(super) segments: Segments,
    pub rivals: Lists<Position>,
    /// The shadows of houses that the segments do not cover.
    pub pointings: Vec<Shadows>,
    /// Each list is two halves that hold the same digits.
    pub same_digits: Lists<Position>,
    pub(super) fans: Vec<Fan>,
    pub(super) choices: Vec<Choice>,
    pub(super) sums: Vec<LaneSum>,
    caged_cells: usize,
    /// Roughly the vector operations of one sweep.
    pub cost: usize,
}

impl Program {
    /// Returns `None` if the network does not suit the lanes.
    pub fn new(network: &Network) -> Option<Self> {
        let rivals = network.rivals.total();
        let cost = 12 * network.cells()
            + rivals
            + network.groups.iter().map(|group| 14 * group.len()).sum::<usize>();
        if network.digits > 16 || network.cells() > MAX_CELLS || cost > MAX_COST {
            return None;
        }
        let segments = Segments::of(network);
        let mut program = Self {
            cells: network.cells(),
            digits: network.digits,
            groups: network.groups.clone(),
            rivals: if rivals == 0 { Lists::default() } else { network.rivals.clone() },
            groups_of: network.groups_of.clone(),
            cost: cost + segments.cost(),
            segments,
            ..Self::default()
        };
        for kernel in &network.kernels {
            program.cost += program.add(kernel, None)?;
            if program.cost > MAX_COST {
                return None;
            }
        }
        Some(program)
    }

    /// Looking ahead cannot see what a guess takes from a cage's combinations, and so misleads in a killer.
    pub fn suits_lookahead(&self) -> bool {
        2 * self.caged_cells < self.cells
    }

    /// The work of one sweep, in the meter's units.
    pub fn work(&self) -> usize {
        self.cost / 2
    }

    /// Returns the cost of what it adds, or `None` if the lanes cannot enforce the kernel.
    fn add(&mut self, kernel: &Kernel, shadows: Option<&Shadows>) -> Option<usize> {
        match kernel {
            // The groups cover the first three, and the last enforces nothing.
            Kernel::House(_) | Kernel::Distinct(_) | Kernel::Matching(_) | Kernel::Couple(_) => Some(0),
            Kernel::Shadowed(shadowed) => self.add(&shadowed.kernel, Some(&shadowed.shadows)),
            Kernel::Pointing(pointing) => {
                let is_house = |group: &&[Position]| group.len() == usize::from(self.digits);
                let shadows = pointing.shadows.filtered(|unseen, cell| {
                    let groups =
                        self.groups_of[cell.into()].iter().map(|&group| &self.groups[group as usize]);
                    let seen = || pointing.cells.iter().filter(|cell| !unseen.contains(cell));
                    !groups.filter(is_house).any(|house| seen().all(|cell| house.contains(cell)))
                });
                self.pointings.extend(shadows.clone());
                Some(shadows.map_or(0, |shadows| 2 * shadows.size()))
            }
            Kernel::SameDigits(same) => {
                self.same_digits.push(same.cells.iter().copied());
                Some(3 * same.cells.len())
            }
            Kernel::Links(links) => {
                for alike in links.links.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.supports, &b.supports)) {
                    let map = SetMap::new(self.digits, |domain| alike[0].supports.of(domain));
                    self.fans.push(Fan {
                        source: links.source,
                        map,
                        targets: alike.iter().map(|link| link.target).collect(),
                    });
                }
                Some(16 * links.links.len())
            }
            Kernel::Run(run) => {
                let length = run.cells.len();
                let runs = (length..=self.digits.into()).map(|last| up_to(length as i64) << (last - length));
                Some(self.add_choice(&run.cells, runs, shadows))
            }
            Kernel::Sum(sum) => self.add_sum(sum, shadows),
            Kernel::Tallies(_)
            | Kernel::WideSum(_)
            | Kernel::Variety(_)
            | Kernel::Isomorphic(_)
            | Kernel::Table(_)
            | Kernel::Skyline(_)
            | Kernel::PrefixSum(_)
            | Kernel::Sandwich(_) => None,
        }
    }

    fn add_sum(&mut self, sum: &Sum, shadows: Option<&Shadows>) -> Option<usize> {
        let sets = sum.cage_total().and_then(|total| combinations(self.digits, sum.cells.len(), total));
        let is_plain = sets.is_some();
        self.caged_cells += if is_plain { sum.cells.len() } else { 0 };
        let cost = sets.map_or(0, |sets| self.add_choice(&sum.cells, sets, shadows));
        if let (&[first, second], Some(total)) = (sum.cells.as_slice(), sum.cage_total()) {
            let all = up_to(self.digits.into());
            let map = SetMap::new(self.digits, |domain| pair_with_sum(all, domain, total, true).0);
            let fan = |(source, target)| Fan { source, map: map.clone(), targets: vec![target] };
            self.fans.extend([(first, second), (second, first)].map(fan));
            return Some(cost + 32);
        }
        if is_plain {
            return Some(cost);
        }
        self.sums.push(LaneSum::new(sum, self.cells, self.digits)?);
        Some(cost + self.sums.last()?.cost())
    }

    fn add_choice(
        &mut self,
        cells: &[Position],
        sets: impl Iterator<Item = Mask>,
        shadows: Option<&Shadows>,
    ) -> usize {
        let sets: Vec<u16> = sets.map(|set| set as u16).collect();
        let cost = (sets.len() + 4) * (2 * cells.len() + 6) + shadows.map_or(0, |shadows| 2 * shadows.size());
        let mut rests = Lists::default();
        for house in
            self.groups.iter().filter(|group| group.len() == usize::from(self.digits) && cells.len() > 2)
        {
            if house.iter().filter(|cell| cells.contains(cell)).count() >= LEAST_OVERLAP {
                rests.push(house.iter().copied().filter(|cell| !cells.contains(cell)));
            }
        }
        let cost = cost + rests.total();
        self.choices.push(Choice { cells: cells.to_vec(), sets, rests, shadows: shadows.cloned() });
        cost
    }
}
