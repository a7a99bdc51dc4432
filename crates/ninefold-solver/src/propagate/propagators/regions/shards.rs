//! The regions by their joins. A *shard* is a largest set of cells known to lie together: it holds different digits,
//! cannot merge with a shard that clashes with it, and must grow until it is a region. An *area* is a largest set that
//! no border cuts apart, and so holds whole regions.

use std::sync::Arc;

use super::{APART, TOGETHER, widen_to};
use crate::{
    model::{Position, Regions},
    propagate::{
        bits::{Mask, is_fixed, lowest},
        domains::{Domains, Propagation, ensure},
        lists::Lists,
        propagators::{Propagate, Scratch},
        store::Store,
    },
};

const NONE: u16 = u16::MAX;

/// Variables, each with the digits that it must stay within.
pub(super) type Reasons = Vec<(Position, Mask)>;

/// A join, seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) to: u16,
    pub(super) join: Position,
    /// Whether its ends are neighbours.
    pub(super) is_side: bool,
}

#[derive(Clone)]
pub(crate) struct Shards {
    /// The cells, then the joins.
    pub(super) variables: Vec<Position>,
    pub(super) edges: Arc<Lists<Edge>>,
    pub(super) size: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    /// Its vertices, as a range of [`Partition::order`].
    start: usize,
    pub(super) size: usize,
    /// The digits that its cells may hold, that two of them may, and that are fixed.
    pub(super) anywhere: Mask,
    pub(super) repeatedly: Mask,
    pub(super) fixed: Mask,
    /// The last shard that was found to have a border with it.
    rival: u16,
}

/// The vertices split into parts, by breadth-first search.
#[derive(Clone, Default)]
pub(crate) struct Partition {
    pub(super) part_of: Vec<u16>,
    order: Vec<u16>,
    /// For each vertex but the first of its part, the way back to that first.
    parents: Vec<Edge>,
    pub(super) parts: Vec<Part>,
}

impl Partition {
    /// The first part grows from `root`.
    fn split(&mut self, edges: &Lists<Edge>, root: usize, connects: impl Fn(&Edge) -> bool) {
        self.part_of.clear();
        self.part_of.resize(edges.len(), NONE);
        self.parents.resize(edges.len(), Edge::default());
        self.order.clear();
        self.parts.clear();
        for first in (root..edges.len()).chain(0..root) {
            if self.part_of[first] != NONE {
                continue;
            }
            let (part, start) = (self.parts.len() as u16, self.order.len());
            self.part_of[first] = part;
            self.order.push(first as u16);
            let mut done = start;
            while let Some(&at) = self.order.get(done) {
                for edge in &edges[at.into()] {
                    if self.part_of[usize::from(edge.to)] == NONE && connects(edge) {
                        self.part_of[usize::from(edge.to)] = part;
                        self.parents[usize::from(edge.to)] = Edge { to: at, ..*edge };
                        self.order.push(edge.to);
                    }
                }
                done += 1;
            }
            self.parts.push(Part { start, size: done - start, rival: NONE, ..Part::default() });
        }
    }

    pub(super) fn members(&self, part: &Part) -> impl Iterator<Item = usize> + Clone {
        self.order[part.start..][..part.size].iter().map(|&vertex| usize::from(vertex))
    }

    /// The joins that hold the first `count` vertices of a shard together.
    pub(super) fn tree(&self, shard: &Part, count: usize) -> impl Iterator<Item = (Position, Mask)> {
        self.members(shard).take(count).skip(1).map(|vertex| (self.parents[vertex].join, TOGETHER))
    }
}

impl Shards {
    /// Returns `None` unless every pair of neighbours has a join.
    pub fn new(regions: &Regions) -> Option<Self> {
        let mut edges = Vec::new();
        for join in &regions.joins {
            let [a, b] = join.ends;
            let is_side = regions.graph.neighbours(a.into()).contains(&b);
            edges
                .extend([(a, b), (b, a)].map(|(from, to)| (from, Edge { to, join: join.variable, is_side })));
        }
        let joins = regions.joins.iter().map(|join| join.variable);
        (edges.iter().filter(|(_, edge)| edge.is_side).count() == 2 * regions.graph.edges()).then(|| Self {
            variables: regions.cells.iter().copied().chain(joins).collect(),
            edges: Arc::new(Lists::grouped(regions.cells.len(), &edges)),
            size: regions.size,
        })
    }

    /// Returns whether no shard has a digit fixed twice.
    fn split_into_shards(&self, root: usize, store: &Store, partition: &mut Partition) -> bool {
        partition.split(&self.edges, root, |edge| store.get(edge.join) == TOGETHER);
        self.gather_digits(store, partition)
    }

    /// Splits into the connected pieces of the shards.
    pub(super) fn split_by_sides(&self, store: &Store, partition: &mut Partition) {
        partition.split(&self.edges, 0, |edge| edge.is_side && store.get(edge.join) == TOGETHER);
        self.gather_digits(store, partition);
    }

    fn gather_digits(&self, store: &Store, partition: &mut Partition) -> bool {
        let mut repeated = 0;
        for (&cell, &part) in self.variables.iter().zip(&partition.part_of) {
            let (shard, digits) = (&mut partition.parts[usize::from(part)], store.get(cell));
            let fixed = if is_fixed(digits) { digits } else { 0 };
            repeated |= shard.fixed & fixed;
            shard.repeatedly |= shard.anywhere & digits;
            shard.anywhere |= digits;
            shard.fixed |= fixed;
        }
        repeated == 0
    }

    fn narrow_digits(&self, shard: &Part, store: &mut Store, partition: &Partition) -> Propagation {
        let variety = shard.anywhere.count_ones() as usize;
        ensure(shard.size <= self.size.min(variety))?;
        let hidden = if variety == shard.size { shard.anywhere & !shard.repeatedly } else { 0 };
        for cell in partition.members(shard).map(|vertex| self.variables[vertex]) {
            let digits = store.get(cell);
            if !is_fixed(digits) {
                store
                    .keep(cell, if digits & hidden == 0 { !shard.fixed } else { lowest(digits & hidden) })?;
            }
        }
        Ok(())
    }

    fn narrow_joins(&self, index: usize, store: &mut Store, partition: &mut Partition) -> Propagation {
        let Partition { part_of, order, parts, .. } = partition;
        let (shard, own) = (parts[index], index as u16);
        let edges =
            || order[shard.start..][..shard.size].iter().flat_map(|&vertex| &self.edges[vertex.into()]);
        for edge in edges() {
            let other = part_of[usize::from(edge.to)];
            if other == own {
                store.keep(edge.join, TOGETHER)?;
            } else if store.get(edge.join) == APART {
                parts[usize::from(other)].rival = own;
            }
        }
        let (mut exits, mut exit) = (0, 0);
        for edge in edges().filter(|edge| part_of[usize::from(edge.to)] != own) {
            let other = &parts[usize::from(part_of[usize::from(edge.to)])];
            let room = self.size.min((shard.anywhere | other.anywhere).count_ones() as usize);
            let clashes = shard.fixed & other.fixed != 0 || other.anywhere & !shard.fixed == 0;
            if other.rival == own || shard.size + other.size > room || clashes {
                store.keep(edge.join, APART)?;
            } else if edge.is_side {
                (exits, exit) = (exits + 1, edge.join);
            }
        }
        match exits {
            0 => ensure(shard.size == self.size),
            1 => store.keep(exit, TOGETHER),
            _ => Ok(()),
        }
    }

    /// Two cells of one shard that cannot lie together, and the reasons why not.
    fn find_clash(&self, store: &Store, partition: &Partition) -> Option<([usize; 2], Reasons)> {
        partition.parts.iter().filter(|shard| shard.size > 1).find_map(|shard| {
            partition.members(shard).find_map(|vertex| {
                let (cell, part) = (self.variables[vertex], partition.part_of[vertex]);
                let is_border = |edge: &&Edge| {
                    store.get(edge.join) == APART && partition.part_of[usize::from(edge.to)] == part
                };
                if let Some(edge) = self.edges[vertex].iter().find(is_border) {
                    return Some(([vertex, edge.to.into()], vec![(edge.join, APART)]));
                }
                let digit = Some(store.get(cell)).filter(|&digits| is_fixed(digits))?;
                let twin = partition
                    .members(shard)
                    .find(|&other| other != vertex && store.get(self.variables[other]) == digit)?;
                Some(([vertex, twin], vec![(cell, digit), (self.variables[twin], digit)]))
            })
        })
    }

    /// A few domains that leave no solution by themselves.
    fn find_fault(&self, store: &Store, partition: &mut Partition) -> Option<Reasons> {
        self.split_into_shards(0, store, partition);
        if let Some(([root, mut vertex], mut reasons)) = self.find_clash(store, partition) {
            self.split_into_shards(root, store, partition);
            while vertex != root {
                reasons.push((partition.parents[vertex].join, TOGETHER));
                vertex = partition.parents[vertex].to.into();
            }
            return Some(reasons);
        }
        for shard in &partition.parts {
            if shard.size > self.size {
                return Some(partition.tree(shard, self.size + 1).collect());
            }
            // A cell that holds only digits fixed elsewhere in the shard is part of a smaller set with too few.
            let cells = partition.members(shard).map(|vertex| self.variables[vertex]);
            for digits in [shard.fixed, shard.anywhere] {
                let confined = cells.clone().filter(|&cell| store.get(cell) & !digits == 0);
                if confined.clone().count() > digits.count_ones() as usize {
                    return Some(
                        confined
                            .map(|cell| (cell, digits))
                            .chain(partition.tree(shard, shard.size))
                            .collect(),
                    );
                }
            }
        }
        self.find_misfit(store, partition)
    }

    /// The borders round the smallest area that cannot hold whole regions, if there is one.
    pub(super) fn find_misfit(&self, store: &Store, partition: &mut Partition) -> Option<Reasons> {
        partition.split(&self.edges, 0, |edge| edge.is_side && store.get(edge.join) != APART);
        let area =
            partition.parts.iter().filter(|area| area.size % self.size != 0).min_by_key(|area| area.size)?;
        let part = partition.part_of[usize::from(partition.order[area.start])];
        let edges = partition.members(area).flat_map(|vertex| &self.edges[vertex]);
        let rim = edges.filter(|edge| edge.is_side && partition.part_of[usize::from(edge.to)] != part);
        Some(rim.map(|edge| (edge.join, APART)).collect())
    }
}

impl Propagate for Shards {
    fn cells(&self) -> &[Position] {
        &self.variables
    }

    fn cost(&self) -> usize {
        10 * self.variables.len()
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        let partition = &mut scratch.partition;
        ensure(self.split_into_shards(0, store, partition))?;
        for shard in partition.parts.iter().filter(|shard| shard.size > 1) {
            self.narrow_digits(shard, store, partition)?;
        }
        (0..partition.parts.len())
            .try_for_each(|shard| self.narrow_joins(shard, store, partition))
            .map(|()| 0)
    }

    fn widen(&self, store: &mut Store, ceilings: &[Mask], scratch: &mut Scratch) -> bool {
        let reasons = self.find_fault(store, &mut scratch.partition);
        reasons.inspect(|reasons| widen_to(&self.variables, reasons, store, ceilings)).is_some()
    }
}
