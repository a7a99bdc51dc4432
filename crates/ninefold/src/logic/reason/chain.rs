//! Alternating inference chains (AICs), and what they remove.
//!
//! A *node* says "this digit is in one of these cells". Of a strong link's two nodes at least one is true.
//! In a chain, the end of each link and the start of the next cannot both be true, so if the chain's first
//! node is false its last is true.

use crate::{
    grid::Digits,
    logic::{Candidate, CellSet, State, Topology},
    model::Primitive,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub digit: u8,
    pub cells: CellSet,
    /// The cells that lose the digit if the node is true.
    pub seen: CellSet,
}

/// Why one of a link's nodes must be true.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Strength {
    /// They are a cell's only candidates.
    Cell(usize),
    /// They are a digit's only places in a house.
    House(usize),
    /// They are two digits of an almost locked set, which can spare only one.
    Set(CellSet),
}

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub from: Node,
    pub to: Node,
    pub strength: Strength,
}

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub links: Vec<Link>,
    /// Whether the two ends exclude each other too, which makes every link exact.
    pub is_loop: bool,
}

impl Node {
    pub fn new(state: &State, digit: u8, cells: CellSet) -> Self {
        Self { digit, seen: state.seeing(digit, cells.iter()), cells }
    }

    pub fn single(state: &State, cell: usize, digit: u8) -> Self {
        Self::new(state, digit, [cell].into_iter().collect())
    }

    /// The cell, if there is just one.
    pub fn cell(&self) -> Option<usize> {
        self.cells.first().filter(|_| self.cells.len() == 1)
    }

    /// Whether the two cannot both be true because they share a cell or see each other.
    #[inline]
    pub fn excludes(&self, other: &Self) -> bool {
        if self.digit == other.digit {
            other.cells.is_within(&self.seen)
        } else {
            self.cell().is_some_and(|cell| other.cell() == Some(cell))
        }
    }

    /// The pair constraint, if any, that forbids both nodes at once.
    pub fn constraint_against(&self, other: &Self, topology: &Topology) -> Option<usize> {
        let (cell, wanted) = (self.cell()?, Candidate { cell: other.cell()?, digit: other.digit });
        let forbids = |&(_, cell, digits): &(usize, usize, Digits)| {
            cell == wanted.cell && digits.contains(wanted.digit)
        };
        forbidden_by_constraints(topology, Candidate { cell, digit: self.digit })
            .find(forbids)
            .map(|(constraint, ..)| constraint)
    }

    /// The candidates that are false if either node is true.
    pub fn victims(&self, other: &Self, state: &State) -> Vec<Candidate> {
        if self.digit == other.digit {
            return (&self.seen & &other.seen)
                .iter()
                .map(|cell| Candidate { cell, digit: self.digit })
                .collect();
        }
        if let Some(cell) = self.cell().filter(|_| self.excludes(other)) {
            let others = state.candidates(cell) - Digits::only(self.digit) - Digits::only(other.digit);
            return others.iter().map(|digit| Candidate { cell, digit }).collect();
        }
        let crossing = |one: &Self, two: &Self| {
            one.cell()
                .filter(|&cell| two.seen.contains(cell))
                .map(|cell| Candidate { cell, digit: two.digit })
        };
        crossing(self, other).into_iter().chain(crossing(other, self)).collect()
    }

    #[inline]
    pub fn has_victims(&self, other: &Self, state: &State) -> bool {
        if self.digit == other.digit {
            return self.seen.meets(&other.seen);
        }
        let are_near =
            self.cells.meets(&other.seen) || other.cells.meets(&self.seen) || self.cells.meets(&other.cells);
        are_near && !self.victims(other, state).is_empty()
    }
}

/// For each pair constraint on the candidate's cell: its id, the other cell, and the digits that this cell loses.
pub(crate) fn forbidden_by_constraints(
    topology: &Topology,
    placed: Candidate,
) -> impl Iterator<Item = (usize, usize, Digits)> + '_ {
    topology.constraints_at[placed.cell].iter().filter_map(move |&index| {
        let constraint = &topology.constraints[index];
        let Primitive::Pair { table, .. } = &constraint.primitive else { return None };
        let (other, allowed) = if constraint.cells[0] == placed.cell {
            (constraint.cells[1], &table.seconds)
        } else {
            (constraint.cells[0], &table.firsts)
        };
        Some((index, other, topology.board.all_digits() - allowed[usize::from(placed.digit - 1)]))
    })
}

impl Link {
    /// The link from `digit` to the other candidate of a cell that has two.
    pub fn in_cell(state: &State, cell: usize, digit: u8) -> Option<Self> {
        let other = (state.candidates(cell) - Digits::only(digit)).single()?;
        let (from, to) = (Node::single(state, cell, digit), Node::single(state, cell, other));
        Some(Self { from, to, strength: Strength::Cell(cell) })
    }

    pub fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone(), strength: self.strength.clone() }
    }

    pub fn is_grouped(&self) -> bool {
        self.from.cell().is_none() || self.to.cell().is_none()
    }
}

impl Chain {
    /// Closes the links into a loop if their ends exclude each other.
    pub fn closing(links: Vec<Link>) -> Self {
        Self { is_loop: links[links.len() - 1].to.excludes(&links[0].from), links }
    }

    pub fn open(links: Vec<Link>) -> Self {
        Self { links, is_loop: false }
    }

    pub fn ends(&self) -> (&Node, &Node) {
        (&self.links[0].from, &self.links[self.links.len() - 1].to)
    }

    /// The pairs of nodes that cannot both be true, in order.
    pub fn joints(&self) -> impl Iterator<Item = (&Node, &Node)> {
        let (first, last) = self.ends();
        self.links
            .windows(2)
            .map(|pair| (&pair[0].to, &pair[1].from))
            .chain(self.is_loop.then_some((last, first)))
    }
}
