//! Chaos construction: regions that the solver must find.

use std::sync::Arc;

use super::{Position, graph::Graph};

/// The cells split into connected regions of one size, and no digit repeats in a region.
#[derive(Clone, Debug)]
pub struct Regions {
    /// The cell at each vertex. Their number is a multiple of `size`, and at most 32 times it.
    pub cells: Vec<Position>,
    /// For each cell, the variable that holds its region's number. Regions count from 1, in the order of their first
    /// cells.
    pub labels: Vec<Position>,
    /// Which cells are neighbours.
    pub graph: Arc<Graph>,
    /// The cells in each region.
    pub size: usize,
    /// With one for every pair of neighbours, the solver can reason about a region before it knows its number.
    pub joins: Vec<Join>,
}

/// A variable that tells whether two cells share a region. They need not be neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Join {
    /// The two vertices. No other join has them both.
    pub ends: [u16; 2],
    /// It holds [`Self::APART`] or [`Self::TOGETHER`].
    pub variable: Position,
}

impl Join {
    /// The cells lie in different regions.
    pub const APART: u8 = 1;
    /// The cells lie in one region.
    pub const TOGETHER: u8 = 2;
}
