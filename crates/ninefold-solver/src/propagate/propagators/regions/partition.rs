//! The vertices of the regions' graph, split into the parts that some joins hold together.

use std::hint::select_unpredictable;

use crate::{
    model::Position,
    propagate::{bits::Mask, propagators::room},
};

/// A join, seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub from: u16,
    pub to: u16,
    pub join: Position,
    /// Whether its ends are neighbours.
    pub is_side: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    /// Where its vertices start in [`Partition::order`].
    start: u16,
    pub size: usize,
    /// The digits that its cells may hold, that two of them may, and that are fixed.
    pub anywhere: Mask,
    pub repeatedly: Mask,
    pub fixed: Mask,
    /// How many sides it may still grow through, and the exclusive or of their joins.
    pub exits: u16,
    pub exit: Position,
}

#[derive(Clone, Default)]
pub(crate) struct Partition {
    pub(super) part_of: Vec<u16>,
    pub(super) parts: Vec<Part>,
    /// The vertices, part after part.
    order: Vec<u16>,
    /// Room for a list of edges.
    pub(super) edges: Vec<Edge>,
}

impl Partition {
    /// Splits so many vertices by union-find. Only the unions take branches, since none here could be predicted.
    #[inline(always)]
    pub(super) fn split(&mut self, vertices: usize, edges: &[Edge], connects: impl Fn(&Edge) -> bool) {
        let (joined, mut count) = (room(&mut self.edges, edges.len()), 0);
        for edge in edges {
            joined[count] = *edge;
            count += usize::from(connects(edge));
        }
        self.merge(vertices, count);
    }

    /// Merges the ends of the first `count` edges.
    fn merge(&mut self, vertices: usize, count: usize) {
        // Until the parts are numbered, it holds each vertex's parent: an earlier one, or itself at a root.
        self.part_of.clear();
        self.part_of.extend(0..vertices as u16);
        let parents = self.part_of.as_mut_slice();
        for edge in &self.edges[..count] {
            let (mut one, mut other) = (edge.from, edge.to);
            // Rem's algorithm: the later of two paths is spliced into the earlier.
            while one != other {
                let (earlier, later) = (one.min(other), one.max(other));
                let parent = parents[usize::from(later)];
                let lower = parents[usize::from(earlier)];
                parents[usize::from(later)] = parent.min(lower);
                (one, other) = (select_unpredictable(parent == later, lower, parent), lower);
            }
        }
        let mut parts = 0;
        for vertex in 0..vertices {
            let parent = usize::from(parents[vertex]);
            parents[vertex] = select_unpredictable(parent == vertex, parts, parents[parent]);
            parts += u16::from(parent == vertex);
        }
        self.parts.clear();
        self.parts.resize(parts.into(), Part::default());
        self.part_of.iter().for_each(|&part| self.parts[usize::from(part)].size += 1);
        let mut end = 0;
        for part in &mut self.parts {
            end += part.size as u16;
            part.start = end;
        }
        let order = room(&mut self.order, vertices);
        for (vertex, &part) in self.part_of.iter().enumerate().rev() {
            let start = &mut self.parts[usize::from(part)].start;
            *start -= 1;
            order[usize::from(*start)] = vertex as u16;
        }
    }

    pub(super) fn members(&self, part: &Part) -> impl Iterator<Item = usize> + Clone {
        self.order[part.start.into()..][..part.size].iter().map(|&vertex| usize::from(vertex))
    }

    pub(super) fn first(&self, part: &Part) -> usize {
        self.order[usize::from(part.start)].into()
    }
}
