//! The graph over which connectivity is judged.

/// An undirected graph, whose vertices are the indices into a primitive's cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Graph {
    neighbours: Vec<Vec<u16>>,
    faces: Vec<Vec<u16>>,
}

impl Graph {
    /// Each edge is given once, either way round.
    pub fn new(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut neighbours = vec![Vec::new(); vertices];
        for (a, b) in edges {
            neighbours[a].push(b as u16);
            neighbours[b].push(a as u16);
        }
        Self { neighbours, faces: Vec::new() }
    }

    /// Says that the graph can be drawn with no crossing, so that each of these lists has vertices of one face in their
    /// order round it. Not all faces need be listed.
    #[must_use]
    pub fn with_faces(self, faces: Vec<Vec<u16>>) -> Self {
        Self { faces, ..self }
    }

    pub(crate) fn faces(&self) -> &[Vec<u16>] {
        &self.faces
    }

    /// A rectangle in reading order, with an edge between cells that share a side.
    pub fn grid(rows: usize, cols: usize) -> Self {
        let across = (0..rows * cols).filter(|at| at % cols > 0).map(|at| (at - 1, at));
        Self::new(rows * cols, across.chain((cols..rows * cols).map(|at| (at - cols, at))))
    }

    /// The number of edges.
    pub fn edges(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    /// The vertices that share an edge with this one.
    #[inline]
    pub fn neighbours(&self, vertex: usize) -> &[u16] {
        &self.neighbours[vertex]
    }
}
