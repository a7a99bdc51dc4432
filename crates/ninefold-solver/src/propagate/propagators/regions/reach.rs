//! What a shard can still grow into. Its *reach* is the shards that a path of open sides leads to, if the path fits in
//! one region and avoids the shards that clash with it. The reach must be large enough, and hold each digit that the
//! shard lacks. The size of each area is checked here too, since that also fails seldom.

use super::{
    APART, TOGETHER,
    partition::{Part, Partition},
    shards::{Reasons, Shards},
    widen_to,
};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, lowest, ones},
        domains::{Domains, Propagation, ensure},
        propagators::{Propagate, Scratch},
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct Reach {
    pub shards: Shards,
    /// The digits that each region must hold.
    pub required: Mask,
}

/// Why a shard is out of reach, or that it is not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Standing {
    #[default]
    Unseen,
    /// This join keeps the two apart.
    Rival(Position),
    /// The two have too many cells, or a digit twice.
    Clashing,
    Distant,
    Reached,
}

/// One shard's reach, found by Dijkstra's algorithm: the length of a path is the cells of the shards along it.
#[derive(Clone, Default)]
pub(crate) struct Flood {
    standings: Vec<Standing>,
    /// The shards that are not unseen.
    seen: Vec<u16>,
    /// The reached shards, by the length of the path to them.
    by_length: Vec<Vec<u16>>,
    /// The shards that a join with no side ties to the first, or may.
    targets: Vec<(u16, Position)>,
    cells: usize,
    anywhere: Mask,
    repeatedly: Mask,
}

impl Flood {
    fn mark(&mut self, shard: u16, standing: Standing) {
        self.standings[usize::from(shard)] = standing;
        self.seen.push(shard);
    }

    fn has(&self, shard: u16) -> bool {
        self.standings[usize::from(shard)] == Standing::Reached
    }
}

impl Reach {
    /// A cell alone is all but never short of room, unless it must join a distant one.
    fn is_worth_flooding(&self, shard: &Part, store: &Store, partition: &Partition) -> bool {
        let mut edges = partition.members(shard).flat_map(|vertex| &self.shards.edges[vertex]);
        shard.size < self.shards.size
            && (shard.size > 1 || edges.any(|edge| store.get(edge.join) == TOGETHER))
    }

    /// Returns whether the flood is whole. It stops early once nothing can follow from it.
    fn flood(&self, index: usize, store: &Store, partition: &Partition, flood: &mut Flood) -> bool {
        let (Shards { edges, size, .. }, own) = (&self.shards, partition.parts[index]);
        flood.seen.drain(..).for_each(|shard| flood.standings[usize::from(shard)] = Standing::Unseen);
        flood.standings.resize(edges.len(), Standing::Unseen);
        flood.by_length.resize(size + 1, Vec::new());
        flood.by_length.iter_mut().for_each(Vec::clear);
        flood.targets.clear();
        flood.mark(index as u16, Standing::Reached);
        flood.by_length[own.size].push(index as u16);
        (flood.cells, flood.anywhere, flood.repeatedly) =
            (own.size, own.anywhere, own.repeatedly | own.fixed);
        for edge in partition.members(&own).flat_map(|vertex| &edges[vertex]) {
            let other = partition.part_of[usize::from(edge.to)];
            if store.get(edge.join) == APART && !flood.has(other) {
                flood.mark(other, Standing::Rival(edge.join));
            } else if !edge.is_side && store.get(edge.join) != APART {
                flood.targets.push((other, edge.join));
            }
        }
        for length in own.size..*size {
            while let Some(from) = flood.by_length[length].pop() {
                for edge in partition.members(&partition.parts[usize::from(from)]).flat_map(|it| &edges[it]) {
                    let to = partition.part_of[usize::from(edge.to)];
                    let is_new = flood.standings[usize::from(to)] == Standing::Unseen;
                    if !(is_new & edge.is_side & (store.get(edge.join) != APART)) {
                        continue;
                    }
                    let other = &partition.parts[usize::from(to)];
                    if own.fixed & other.fixed != 0 || other.anywhere & !own.fixed == 0 {
                        flood.mark(to, Standing::Clashing);
                    } else if length + other.size > *size {
                        flood.mark(to, Standing::Distant);
                    } else {
                        flood.mark(to, Standing::Reached);
                        flood.by_length[length + other.size].push(to);
                        flood.cells += other.size;
                        flood.repeatedly |= other.repeatedly | (flood.anywhere & other.anywhere);
                        flood.anywhere |= other.anywhere;
                    }
                }
                let is_ample = flood.cells >= *size && self.required & !flood.repeatedly == 0;
                if is_ample && flood.targets.iter().all(|&(target, _)| flood.has(target)) {
                    return false;
                }
            }
        }
        true
    }

    /// The cells of the reached shards.
    fn reached(&self, partition: &Partition, flood: &Flood) -> impl Iterator<Item = usize> {
        let shards = flood.seen.iter().filter(|&&shard| flood.has(shard));
        shards.flat_map(|&shard| partition.members(&partition.parts[usize::from(shard)]))
    }

    /// The reasons why the reach of a shard is no larger.
    fn blame_walls(
        &self,
        index: usize,
        store: &Store,
        partition: &Partition,
        flood: &Flood,
        reasons: &mut Reasons,
    ) {
        let (Shards { edges, variables, .. }, own) = (&self.shards, &partition.parts[index]);
        let is_distance_used =
            flood.seen.iter().any(|&it| flood.standings[usize::from(it)] == Standing::Distant)
                || flood.by_length.last().is_some_and(|last| !last.is_empty());
        let holder =
            |part, digit| partition.members(part).map(|it| variables[it]).find(|&it| store.get(it) == digit);
        reasons.extend(self.shards.tree(own, store, partition));
        for vertex in self.reached(partition, flood) {
            let from = partition.part_of[vertex];
            let part = &partition.parts[usize::from(from)];
            if is_distance_used && partition.first(part) == vertex {
                reasons.extend(self.shards.tree(part, store, partition));
            }
            let is_last = flood.by_length.last().is_some_and(|last| last.contains(&from));
            for edge in edges[vertex].iter().filter(|edge| edge.is_side && !is_last) {
                let to = partition.part_of[usize::from(edge.to)];
                let (other, standing) = (&partition.parts[usize::from(to)], flood.standings[usize::from(to)]);
                if store.get(edge.join) == APART {
                    // A border within the reach matters only as it lengthens paths.
                    let matters = standing != Standing::Reached || is_distance_used;
                    reasons.extend(matters.then_some((edge.join, APART)));
                    continue;
                }
                match standing {
                    Standing::Rival(join) => reasons.push((join, APART)),
                    Standing::Clashing => {
                        let cell = variables[usize::from(edge.to)];
                        if store.get(cell) & !own.fixed == 0 {
                            let digits = ones(store.get(cell)).map(|bit| 1 << bit);
                            reasons.push((cell, store.get(cell)));
                            reasons.extend(digits.filter_map(|digit| Some((holder(own, digit)?, digit))));
                            continue;
                        }
                        let digit = lowest(own.fixed & other.fixed);
                        reasons.extend(
                            [own, other].into_iter().filter_map(|it| Some((holder(it, digit)?, digit))),
                        );
                    }
                    Standing::Distant => {}
                    Standing::Unseen | Standing::Reached => continue,
                }
                reasons.extend(self.shards.tree(other, store, partition));
            }
        }
    }

    /// The reasons why a shard cannot become a region.
    fn find_fault(
        &self,
        index: usize,
        store: &Store,
        partition: &Partition,
        flood: &mut Flood,
    ) -> Option<Reasons> {
        self.flood(index, store, partition, flood).then_some(())?;
        let stranded =
            flood.targets.iter().find(|&&(target, join)| !flood.has(target) && store.get(join) == TOGETHER);
        let mut reasons = Reasons::new();
        if flood.cells >= self.shards.size {
            if let Some(&(target, join)) = stranded {
                let target = &partition.parts[usize::from(target)];
                reasons.extend(self.shards.tree(target, store, partition).chain([(join, TOGETHER)]));
            } else {
                let digit = Some(lowest(self.required & !flood.anywhere)).filter(|&digit| digit != 0)?;
                reasons.extend(self.reached(partition, flood).map(|it| (self.shards.variables[it], !digit)));
            }
        }
        self.blame_walls(index, store, partition, flood, &mut reasons);
        Some(reasons)
    }
}

impl Propagate for Reach {
    fn cells(&self) -> &[Position] {
        &self.shards.variables
    }

    fn cost(&self) -> usize {
        20 * self.shards.variables.len()
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        let Scratch { partition, flood, .. } = scratch;
        ensure(self.shards.find_misfit(store, partition).is_none())?;
        self.shards.split_by_sides(store, partition);
        for (index, shard) in partition.parts.iter().enumerate() {
            if !self.is_worth_flooding(shard, store, partition) || !self.flood(index, store, partition, flood)
            {
                continue;
            }
            ensure(flood.cells >= self.shards.size && self.required & !flood.anywhere == 0)?;
            for &(_, join) in flood.targets.iter().filter(|&&(target, _)| !flood.has(target)) {
                store.keep(join, APART)?;
            }
            let hidden = self.required & !flood.repeatedly;
            for cell in self.reached(partition, flood).map(|vertex| self.shards.variables[vertex]) {
                let digits = store.get(cell);
                if digits & hidden != 0 && !is_fixed(digits) {
                    store.keep(cell, lowest(digits & hidden))?;
                }
            }
        }
        Ok(0)
    }

    fn widen(&self, store: &mut Store, ceilings: &[Mask], scratch: &mut Scratch) -> bool {
        let Scratch { partition, flood, .. } = scratch;
        let reasons = self.shards.find_misfit(store, partition).or_else(|| {
            self.shards.split_by_sides(store, partition);
            let growing = (0..partition.parts.len())
                .filter(|&index| self.is_worth_flooding(&partition.parts[index], store, partition));
            growing.filter_map(|index| self.find_fault(index, store, partition, flood)).min_by_key(Vec::len)
        });
        reasons.inspect(|reasons| widen_to(&self.shards.variables, reasons, store, ceilings)).is_some()
    }
}
