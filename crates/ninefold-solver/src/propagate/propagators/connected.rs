//! Connectivity: the cells that hold a digit of a set form one piece of a graph. A depth-first search from a cell that
//! is surely in the piece drops what it cannot reach, and takes in the cut vertices (Tarjan's low links). A piece of
//! bounded size also drops what lies too far away.

use std::{ops::RangeInclusive, sync::Arc};

use super::{Propagate, Scratch};
use crate::{
    model::{Graph, Position},
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct Connected {
    pub cells: Vec<Position>,
    pub graph: Arc<Graph>,
    pub digits: Mask,
    pub sizes: RangeInclusive<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    #[default]
    Out,
    Open,
    In,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    status: Status,
    /// When the depth-first search came to it, from 1; or 0.
    order: u16,
    /// The least order that an edge from its subtree leads to.
    low: u16,
    /// The vertices of its subtree.
    size: u16,
    /// Whether its subtree has a vertex that is in.
    is_needed: bool,
    /// The vertices that only it joins to the root.
    behind: u16,
    /// Whether one of those is in.
    is_cut: bool,
    /// Whether the latest flood came to it, or to its side.
    is_flooded: bool,
    is_shore: bool,
    /// Whether its status is part of the reason being sought.
    is_blamed: bool,
}

/// A graph's vertices during one call.
#[derive(Clone, Default)]
pub(super) struct Survey {
    vertices: Vec<Vertex>,
    /// The depth-first path, each vertex with the index of its next neighbour.
    path: Vec<(u16, u16)>,
    /// The flooded vertices, in the order of their distance.
    flooded: Vec<u16>,
    frontier: Vec<u16>,
}

impl Survey {
    /// Returns how many vertices are in.
    fn read(&mut self, cells: &[Position], digits: Mask, store: &impl Domains) -> usize {
        let mut inside = 0;
        self.vertices.clear();
        self.vertices.extend(cells.iter().map(|&cell| {
            let domain = store.get(cell);
            let status = match (domain & digits, domain & !digits) {
                (0, _) => Status::Out,
                (_, 0) => Status::In,
                _ => Status::Open,
            };
            inside += usize::from(status == Status::In);
            Vertex { status, ..Vertex::default() }
        }));
        inside
    }

    /// Searches depth first from `root`, and returns how many vertices it reaches.
    fn descend(&mut self, graph: &Graph, root: usize) -> usize {
        let (vertices, mut count) = (&mut self.vertices, 0);
        let mut enter = |vertex: &mut Vertex| {
            count += 1;
            (vertex.order, vertex.low, vertex.size) = (count, count, 1);
            vertex.is_needed = vertex.status == Status::In;
        };
        enter(&mut vertices[root]);
        self.path.clear();
        self.path.push((root as u16, 0));
        while let Some((at, next)) = self.path.last_mut() {
            let at = usize::from(*at);
            if let Some(&neighbour) = graph.neighbours(at).get(usize::from(*next)) {
                *next += 1;
                let seen = vertices[usize::from(neighbour)];
                if seen.order != 0 {
                    vertices[at].low = vertices[at].low.min(seen.order);
                } else if seen.status != Status::Out {
                    enter(&mut vertices[usize::from(neighbour)]);
                    self.path.push((neighbour, 0));
                }
                continue;
            }
            self.path.pop();
            let Some(&(parent, _)) = self.path.last() else { break };
            let child = vertices[at];
            let parent = &mut vertices[usize::from(parent)];
            (parent.low, parent.size) = (parent.low.min(child.low), parent.size + child.size);
            parent.is_needed |= child.is_needed;
            if child.low >= parent.order {
                parent.behind += child.size;
                parent.is_cut |= child.is_needed;
            }
        }
        count.into()
    }

    /// Floods the vertices that a path from `root` reaches with at most `slack` open vertices on it.
    fn flood(&mut self, graph: &Graph, root: usize, mut slack: usize) {
        self.vertices.iter_mut().for_each(|vertex| (vertex.is_flooded, vertex.is_shore) = (false, false));
        self.vertices[root].is_shore = true;
        self.flooded.clear();
        self.frontier.clear();
        self.flooded.push(root as u16);
        let mut done = 0;
        while let Some(&at) = self.flooded.get(done) {
            self.vertices[usize::from(at)].is_flooded = true;
            for &neighbour in graph.neighbours(at.into()) {
                let vertex = &mut self.vertices[usize::from(neighbour)];
                match (std::mem::replace(&mut vertex.is_shore, true), vertex.status) {
                    (false, Status::In) => self.flooded.push(neighbour),
                    (false, Status::Open) => self.frontier.push(neighbour),
                    _ => {}
                }
            }
            done += 1;
            if done == self.flooded.len() && slack > 0 {
                self.flooded.append(&mut self.frontier);
                slack -= 1;
            }
        }
    }

    fn first(&self, wanted: impl Fn(&Vertex) -> bool) -> Option<usize> {
        self.vertices.iter().position(wanted)
    }

    fn blame(&mut self, wanted: impl Fn(&Vertex) -> bool) {
        self.vertices.iter_mut().for_each(|vertex| vertex.is_blamed |= wanted(vertex));
    }

    /// Blames a few vertices whose status leaves no piece, and returns whether it found any. `root` is in.
    fn find_fault(
        &mut self,
        graph: &Graph,
        root: usize,
        inside: usize,
        sizes: &RangeInclusive<usize>,
    ) -> bool {
        let is_stranded = |vertex: &Vertex| vertex.status == Status::In && !vertex.is_flooded;
        let is_wall = |vertex: &Vertex| vertex.status == Status::Out && vertex.is_shore;
        let Some(slack) = sizes.end().checked_sub(inside) else {
            self.blame(|vertex| vertex.status == Status::In);
            return true;
        };
        self.vertices[root].is_blamed = true;
        self.flood(graph, root, usize::MAX);
        if let Some(stranded) = self.first(is_stranded) {
            // A minimal cut: those walls round the root that the other vertex would meet if there were no others.
            for vertex in &mut self.vertices {
                vertex.status = if is_wall(vertex) { Status::Out } else { vertex.status.or_open() };
            }
            self.flood(graph, stranded, usize::MAX);
            self.vertices[stranded].is_blamed = true;
        } else if self.flooded.len() >= *sizes.start() {
            self.flood(graph, root, slack);
            if self.first(is_stranded).is_none() && self.flooded.len() >= *sizes.start() {
                return false;
            }
            self.blame(|vertex| vertex.status == Status::In);
        }
        self.blame(is_wall);
        true
    }
}

impl Status {
    fn or_open(self) -> Self {
        if self == Self::In { self } else { Self::Open }
    }
}

pub(crate) fn narrow_connected(
    cells: &[Position],
    graph: &Graph,
    digits: Mask,
    sizes: &RangeInclusive<usize>,
    store: &mut impl Domains,
    scratch: &mut Scratch,
) -> Propagation {
    let survey = &mut scratch.survey;
    let (inside, least) = (survey.read(cells, digits, store), *sizes.start());
    ensure(inside.max(least) <= *sizes.end())?;
    let Some(root) = survey.first(|vertex| vertex.status == Status::In) else {
        return drop_small_components(cells, graph, digits, least, store, survey);
    };
    let slack = sizes.end() - inside;
    if slack < cells.len() - inside {
        survey.flood(graph, root, slack);
        for vertex in survey.vertices.iter_mut().filter(|vertex| !vertex.is_flooded) {
            vertex.status = Status::Out;
        }
    }
    let reached = survey.descend(graph, root);
    ensure(reached >= least)?;
    for (&cell, vertex) in cells.iter().zip(&survey.vertices) {
        if vertex.order == 0 {
            store.keep(cell, !digits)?;
        } else if vertex.is_cut || reached - usize::from(vertex.behind) <= least {
            store.keep(cell, digits)?;
        }
    }
    Ok(())
}

/// With no vertex in yet, the piece may lie in any component that is large enough.
fn drop_small_components(
    cells: &[Position],
    graph: &Graph,
    digits: Mask,
    least: usize,
    store: &mut impl Domains,
    survey: &mut Survey,
) -> Propagation {
    let mut has_room = least == 0;
    for (at, &cell) in cells.iter().enumerate().filter(|_| least > 0) {
        let vertex = survey.vertices[at];
        if vertex.status == Status::Open && vertex.order == 0 {
            if survey.descend(graph, at) >= least {
                has_room = true;
            } else {
                // The next call finds the rest of the component smaller still.
                store.keep(cell, !digits)?;
            }
        }
    }
    ensure(has_room)
}

impl Propagate for Connected {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        6 * self.cells.len() + 2 * self.graph.edges()
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        narrow_connected(&self.cells, &self.graph, self.digits, &self.sizes, store, scratch).map(|()| 0)
    }

    /// The reason is a cut: the walls round a vertex that is in. Of a cell, only its status matters.
    fn widen(&self, store: &mut Store, ceilings: &[Mask], scratch: &mut Scratch) -> bool {
        let survey = &mut scratch.survey;
        let inside = survey.read(&self.cells, self.digits, store);
        let first = survey.first(|vertex| vertex.status == Status::In);
        // A cell that is in at its ceiling adds nothing to the reason. It may be the one whose loss is asked about.
        let free = self.cells.iter().position(|&cell| ceilings[usize::from(cell)] & !self.digits == 0);
        let roots = [free.filter(|_| free != first), first];
        let is_found = roots.into_iter().flatten().any(|root| {
            survey.read(&self.cells, self.digits, store);
            survey.find_fault(&self.graph, root, inside, &self.sizes)
        });
        for (&cell, vertex) in self.cells.iter().zip(&survey.vertices) {
            let kept = match vertex.status {
                _ if is_found && !vertex.is_blamed => Mask::MAX,
                Status::In => self.digits,
                Status::Out => !self.digits,
                Status::Open => Mask::MAX,
            };
            store.overwrite(cell, ceilings[usize::from(cell)] & kept);
        }
        true
    }
}
