//! Breadth-first search of the implication graph for the shortest chain that removes something.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::ByStart;
use crate::{
    grid::Digits,
    logic::{
        Candidate, Flow, Search, State,
        reason::{Chain, Link, Node, Strength, forbidden_by_constraints},
    },
};

/// The work booked for building one node and its links, in units of one link followed. By hand: more makes chains
/// use up the budget sooner.
const BUILDING_A_NODE: usize = 64;

/// Strong links, with the nodes that they share.
#[derive(Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    index: BTreeMap<(u8, Vec<usize>), usize>,
    /// For each node, the nodes that are true if it is false, each with an index into `strengths`.
    strong: Vec<Vec<(usize, usize)>>,
    strengths: Vec<Strength>,
}

/// The chains that a search wants.
pub(crate) struct ChainFilter {
    pub links: RangeInclusive<usize>,
    /// Whether a chain may change digit between two links, within a cell or across a pair constraint.
    pub mixed: bool,
}

impl Graph {
    pub fn add_node(&mut self, node: &Node) -> usize {
        *self.index.entry((node.digit, node.cells.to_vec())).or_insert_with(|| {
            self.nodes.push(node.clone());
            self.strong.push(Vec::new());
            self.nodes.len() - 1
        })
    }

    /// Links every two of the nodes.
    pub fn join(&mut self, nodes: &[usize], strength: Strength) {
        for &from in nodes {
            self.strong[from]
                .extend(nodes.iter().filter(|&&to| to != from).map(|&to| (to, self.strengths.len())));
        }
        self.strengths.push(strength);
    }

    pub fn add(&mut self, links: impl IntoIterator<Item = Link>) {
        for link in links {
            let nodes = [self.add_node(&link.from), self.add_node(&link.to)];
            self.join(&nodes, link.strength);
        }
    }

    /// A shortest chain that passes the filter and removes something or, for a listing, one for each two ends.
    pub fn chains(&self, state: &State, search: &mut Search, filter: &ChainFilter) -> Vec<Chain> {
        let weak = self.weak_links(state, filter.mixed);
        let mut sweep = Sweep::new(self.nodes.len());
        sweep.work = BUILDING_A_NODE * self.nodes.len() + weak.iter().map(Vec::len).sum::<usize>();
        let (mut chains, mut most_links) = (Vec::new(), *filter.links.end());
        for start in 0..self.nodes.len() {
            if most_links < *filter.links.start()
                || search.spend(std::mem::take(&mut sweep.work) / 8).is_break()
            {
                break;
            }
            let _ = sweep.run(self, &weak, start, most_links, |sweep, end, links| {
                let (first, last) = (&self.nodes[start], &self.nodes[end]);
                let may_end = end > start && (filter.mixed || first.digit == last.digit);
                if !may_end || links < *filter.links.start() || !first.has_victims(last, state) {
                    return Flow::Continue(());
                }
                chains.push(Chain::closing(sweep.path(self, start, end)));
                if search.wants_every() {
                    return Flow::Continue(());
                }
                most_links = if search.is_hurried() { 0 } else { links - 1 };
                Flow::Break(())
            });
        }
        let wanted = if search.wants_every() { chains.len() } else { 1 };
        chains.sort_by_key(|chain| chain.links.len());
        chains.truncate(wanted);
        chains
    }

    /// For each node, the nodes that are false if it is true.
    fn weak_links(&self, state: &State, mixed: bool) -> Vec<Vec<usize>> {
        let mut by_start = ByStart::new(state.topology);
        for (index, node) in self.nodes.iter().enumerate() {
            by_start.add(node, index);
        }
        let starting_at = |cell: usize, digit: u8| by_start.at(cell, digit).iter().copied();
        let excluded_by = |node: &Node| {
            let mut excluded: Vec<_> =
                node.seen.iter().flat_map(|cell| starting_at(cell, node.digit)).collect();
            excluded.retain(|&other| node.excludes(&self.nodes[other]));
            if let Some(cell) = node.cell().filter(|_| mixed) {
                let across = forbidden_by_constraints(state.topology, Candidate { cell, digit: node.digit });
                let others = state.candidates(cell) - Digits::only(node.digit);
                for (cell, lost) in across.map(|(_, cell, digits)| (cell, digits)).chain([(cell, others)]) {
                    let nodes = lost.iter().flat_map(|digit| starting_at(cell, digit));
                    excluded.extend(nodes.filter(|&other| self.nodes[other].cell().is_some()));
                }
            }
            excluded
        };
        self.nodes.iter().map(excluded_by).collect()
    }
}

const UNREACHED: usize = usize::MAX;

/// A breadth-first search from "this node is false".
struct Sweep {
    /// For each node found true, the false node before it and the strength between them.
    came_on: Vec<(usize, usize)>,
    /// For each node found false, the true node before it.
    came_off: Vec<usize>,
    /// The nodes found true, and those found false in the order of their distance.
    on: Vec<usize>,
    off: Vec<usize>,
    work: usize,
}

impl Sweep {
    fn new(nodes: usize) -> Self {
        let (came_on, came_off) = (vec![(UNREACHED, 0); nodes], vec![UNREACHED; nodes]);
        Self { came_on, came_off, on: Vec::new(), off: Vec::new(), work: 0 }
    }

    /// Calls `reach` with each node that turns true, and the number of links that lead to it.
    fn run(
        &mut self,
        graph: &Graph,
        weak: &[Vec<usize>],
        start: usize,
        most_links: usize,
        mut reach: impl FnMut(&Self, usize, usize) -> Flow,
    ) -> Flow {
        self.on.drain(..).for_each(|node| self.came_on[node].0 = UNREACHED);
        self.off.drain(..).for_each(|node| self.came_off[node] = UNREACHED);
        self.came_off[start] = start;
        self.off.push(start);
        let mut frontier = 0..1;
        for links in 1..=most_links {
            for at in frontier.clone() {
                let off = self.off[at];
                self.work += graph.strong[off].len();
                for &(on, strength) in &graph.strong[off] {
                    if self.came_on[on].0 != UNREACHED {
                        continue;
                    }
                    self.came_on[on] = (off, strength);
                    self.on.push(on);
                    reach(self, on, links)?;
                    self.work += weak[on].len() + 4;
                    for &excluded in weak[on].iter().filter(|_| links < most_links) {
                        if self.came_off[excluded] == UNREACHED {
                            self.came_off[excluded] = on;
                            self.off.push(excluded);
                        }
                    }
                }
            }
            frontier = frontier.end..self.off.len();
            if frontier.is_empty() {
                break;
            }
        }
        Flow::Continue(())
    }

    fn path(&self, graph: &Graph, start: usize, mut on: usize) -> Vec<Link> {
        let mut links = Vec::new();
        loop {
            let (off, strength) = self.came_on[on];
            let (from, to) = (graph.nodes[off].clone(), graph.nodes[on].clone());
            links.push(Link { from, to, strength: graph.strengths[strength].clone() });
            if off == start {
                links.reverse();
                return links;
            }
            on = self.came_off[off];
        }
    }
}
