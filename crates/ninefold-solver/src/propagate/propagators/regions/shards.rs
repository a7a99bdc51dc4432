//! The regions by their joins. A *shard* is a largest set of cells known to lie together: it holds different digits,
//! cannot merge with a shard that clashes with it, and must grow until it is a region. An *area* is a largest set that
//! no border cuts apart, and so holds whole regions.

use std::{hint::select_unpredictable, sync::Arc};

use fearless_simd::dispatch;

use super::{
    APART, TOGETHER,
    partition::{Edge, Part, Partition},
    widen_to,
};
use crate::{
    model::{Position, Regions},
    propagate::{
        bits::{Mask, is_fixed, lowest},
        domains::{Domains, Propagation, ensure},
        lists::Lists,
        propagators::{Propagate, Scratch, room},
        store::Store,
    },
};

/// Variables, each with the digits that it must stay within.
pub(super) type Reasons = Vec<(Position, Mask)>;

#[derive(Clone)]
pub(crate) struct Shards {
    /// The cells, then the joins.
    pub(super) variables: Vec<Position>,
    pub(super) edges: Arc<Lists<Edge>>,
    /// Each of those edges once.
    joins: Arc<[Edge]>,
    pub(super) size: usize,
}

impl Shards {
    /// Returns `None` unless every pair of neighbours has a join.
    pub fn new(regions: &Regions) -> Option<Self> {
        let mut edges = Vec::new();
        for join in &regions.joins {
            let [a, b] = join.ends;
            let is_side = regions.graph.neighbours(a.into()).contains(&b);
            edges.extend(
                [(a, b), (b, a)].map(|(from, to)| (from, Edge { from, to, join: join.variable, is_side })),
            );
        }
        let joins = regions.joins.iter().map(|join| join.variable);
        (edges.iter().filter(|(_, edge)| edge.is_side).count() == 2 * regions.graph.edges()).then(|| Self {
            variables: regions.cells.iter().copied().chain(joins).collect(),
            edges: Arc::new(Lists::grouped(regions.cells.len(), edges.iter().copied())),
            joins: edges.iter().step_by(2).map(|&(_, edge)| edge).collect(),
            size: regions.size,
        })
    }

    /// The joins that make each row a region, or each column. Those regions ask nothing more of the digits.
    pub fn stripes(&self, are_rows: bool) -> impl Iterator<Item = (Position, Mask)> {
        let is_along = move |edge: &&Edge| edge.is_side && (edge.from.abs_diff(edge.to) == 1) == are_rows;
        self.joins.iter().filter(is_along).map(|edge| (edge.join, TOGETHER))
    }

    /// Returns whether no shard has a digit fixed twice.
    fn split_into_shards(&self, store: &Store, partition: &mut Partition) -> bool {
        partition.split(self.edges.len(), &self.joins, |edge| store.get(edge.join) == TOGETHER);
        self.gather_digits(store, partition)
    }

    /// Splits into the connected pieces of the shards.
    pub(super) fn split_by_sides(&self, store: &Store, partition: &mut Partition) {
        partition
            .split(self.edges.len(), &self.joins, |edge| edge.is_side & (store.get(edge.join) == TOGETHER));
        self.gather_digits(store, partition);
    }

    /// The edges by which a breadth-first search from `root` reaches the rest of its part.
    fn walk(&self, root: usize, store: &Store, partition: &Partition) -> Vec<Edge> {
        let part = partition.part_of[root];
        let size = partition.parts[usize::from(part)].size;
        let (mut taken, mut done) = (Vec::<Edge>::with_capacity(size - 1), 0);
        while taken.len() + 1 < size {
            let from = if done == 0 { root } else { taken[done - 1].to.into() };
            for edge in self.edges[from].iter().filter(|edge| store.get(edge.join) == TOGETHER) {
                let is_new =
                    usize::from(edge.to) != root && taken.iter().all(|earlier| earlier.to != edge.to);
                taken.extend((is_new && partition.part_of[usize::from(edge.to)] == part).then_some(*edge));
            }
            done += 1;
        }
        taken
    }

    /// Joins that hold a part together. Each ties one more vertex to those before it.
    pub(super) fn tree(
        &self,
        part: &Part,
        store: &Store,
        partition: &Partition,
    ) -> impl Iterator<Item = (Position, Mask)> {
        self.walk(partition.first(part), store, partition).into_iter().map(|edge| (edge.join, TOGETHER))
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

    #[inline(always)]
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

    /// `rivals` is room for a matrix of bits: whether a shard has a border with a later one.
    #[inline(always)]
    fn narrow_joins(
        &self,
        store: &mut Store,
        partition: &mut Partition,
        rivals: &mut Vec<u64>,
    ) -> Propagation {
        // The joins that are not fixed, between shards and not vertices.
        let Partition { part_of, parts, edges: open, .. } = partition;
        let words = parts.len().div_ceil(64);
        let (rivals, open) = (room(rivals, parts.len() * words), room(open, self.joins.len()));
        rivals.fill(0);
        let (mut count, mut is_split) = (0, false);
        for &edge in self.joins.iter() {
            let (one, other, values) =
                (part_of[usize::from(edge.from)], part_of[usize::from(edge.to)], store.get(edge.join));
            let (earlier, later) = (one.min(other), one.max(other));
            rivals[usize::from(earlier) * words + usize::from(later / 64)] |=
                u64::from(values == APART) << (later % 64);
            is_split |= (one == other) & (values == APART);
            open[count] = Edge { from: earlier, to: later, ..edge };
            count += usize::from(!is_fixed(values));
        }
        ensure(!is_split)?;
        for &Edge { from, to, join, is_side } in &open[..count] {
            let (from, to) = (usize::from(from), usize::from(to));
            let is_apart =
                (rivals[from * words + to / 64] >> (to % 64) & 1 != 0) | self.clash(&parts[from], &parts[to]);
            let allowed = select_unpredictable(is_apart, APART, APART | TOGETHER);
            store.keep(join, select_unpredictable(from == to, TOGETHER, allowed))?;
            let exits = u16::from(is_side & !is_apart & (from != to));
            for end in [from, to] {
                parts[end].exits += exits;
                parts[end].exit ^= exits * join;
            }
        }
        for shard in parts.iter().filter(|shard| (shard.exits < 2) & (shard.size < self.size)) {
            ensure(shard.exits == 1)?;
            store.keep(shard.exit, TOGETHER)?;
        }
        Ok(())
    }

    /// Whether two shards have too many cells or too few digits to merge.
    #[inline(always)]
    fn clash(&self, one: &Part, other: &Part) -> bool {
        let room = self.size.min((one.anywhere | other.anywhere).count_ones() as usize);
        let is_crowded = (one.anywhere & !other.fixed == 0) | (other.anywhere & !one.fixed == 0);
        (one.size + other.size > room) | (one.fixed & other.fixed != 0) | is_crowded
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
        self.split_into_shards(store, partition);
        if let Some(([root, mut vertex], mut reasons)) = self.find_clash(store, partition) {
            for edge in self.walk(root, store, partition).iter().rev() {
                if usize::from(edge.to) == vertex {
                    reasons.push((edge.join, TOGETHER));
                    vertex = edge.from.into();
                }
            }
            return Some(reasons);
        }
        for shard in &partition.parts {
            if shard.size > self.size {
                return Some(self.tree(shard, store, partition).take(self.size).collect());
            }
            // A cell that holds only digits fixed elsewhere in the shard is part of a smaller set with too few.
            let cells = partition.members(shard).map(|vertex| self.variables[vertex]);
            for digits in [shard.fixed, shard.anywhere] {
                let confined = cells.clone().filter(|&cell| store.get(cell) & !digits == 0);
                if confined.clone().count() > digits.count_ones() as usize {
                    return Some(
                        confined
                            .map(|cell| (cell, digits))
                            .chain(self.tree(shard, store, partition))
                            .collect(),
                    );
                }
            }
        }
        self.find_misfit(store, partition)
    }

    /// The borders round the smallest area that cannot hold whole regions, if there is one.
    pub(super) fn find_misfit(&self, store: &Store, partition: &mut Partition) -> Option<Reasons> {
        partition.split(self.edges.len(), &self.joins, |edge| edge.is_side & (store.get(edge.join) != APART));
        let area =
            partition.parts.iter().filter(|area| area.size % self.size != 0).min_by_key(|area| area.size)?;
        let part = partition.part_of[partition.first(area)];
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
        ensure(self.split_into_shards(store, partition))?;
        dispatch!(scratch.level, _ => {
            for shard in partition.parts.iter().filter(|shard| shard.size > 1) {
                self.narrow_digits(shard, store, partition)?;
            }
            self.narrow_joins(store, partition, &mut scratch.words).map(|()| 0)
        })
    }

    fn widen(&self, store: &mut Store, ceilings: &[Mask], scratch: &mut Scratch) -> bool {
        let reasons = self.find_fault(store, &mut scratch.partition);
        reasons.inspect(|reasons| widen_to(&self.variables, reasons, store, ceilings)).is_some()
    }
}
