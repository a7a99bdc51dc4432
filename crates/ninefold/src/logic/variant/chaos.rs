//! The basics of chaos construction. A *piece* is some cells that are known to share a region.

use super::conclude::excess;
use crate::{
    grid::Digits,
    logic::{
        Candidate, Flow, Reason, Search, State,
        digit_sets::union,
        reason::{Argument, Growth},
    },
    model::{Join, Primitive, Regions},
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    for constraint in &state.topology.veiled {
        let Primitive::Regions(regions) = &constraint.primitive else { continue };
        search.spend(constraint.cells.len())?;
        let map = Map::new(state, regions);
        let mut offer = |piece: usize, growth, lost: Vec<Candidate>| {
            if lost.is_empty() {
                return Flow::Continue(());
            }
            let (rule, piece) = (constraint.rule, map.cells(piece).collect());
            let step = search.step(Reason::Variant(Argument::Chaos { piece, growth })).given_rule(rule);
            search.offer(step.removing(lost).given_cells(constraint.cells.clone()))
        };
        let mut pieces = (0..map.piece_of.len()).filter(|&vertex| map.piece_of[vertex] == vertex);
        pieces.clone().try_for_each(|piece| map.within(piece, &mut offer))?;
        pieces.try_for_each(|piece| map.around(piece, &mut offer))?;
    }
    Flow::Continue(())
}

struct Map<'a> {
    state: &'a State<'a>,
    regions: &'a Regions,
    /// For each vertex, the first of its piece.
    piece_of: Vec<usize>,
    members: Vec<Vec<usize>>,
    /// Whether some rule reads the regions' numbers. Otherwise no person would number them.
    is_numbered: bool,
}

impl<'a> Map<'a> {
    fn new(state: &'a State<'a>, regions: &'a Regions) -> Self {
        let mut piece_of: Vec<_> = (0..regions.cells.len()).collect();
        let label = |vertex: usize| state.options(regions.labels[vertex].into());
        let joined = regions
            .joins
            .iter()
            .filter(|join| is(state, join, Join::TOGETHER))
            .map(|join| join.ends.map(usize::from));
        let numbered = (0..regions.cells.len()).filter(|&vertex| label(vertex).len() == 1);
        let alike = numbered
            .filter_map(|vertex| Some([(0..vertex).find(|&other| label(other) == label(vertex))?, vertex]));
        for ends in joined.chain(alike) {
            let [one, other] = ends.map(|end| piece_of[end]);
            piece_of
                .iter_mut()
                .filter(|piece| **piece == one.max(other))
                .for_each(|piece| *piece = one.min(other));
        }
        let mut members = vec![Vec::new(); piece_of.len()];
        piece_of.iter().enumerate().for_each(|(vertex, &piece)| members[piece].push(vertex));
        let is_label = |variable: &usize| regions.labels.iter().any(|&label| usize::from(label) == *variable);
        let mut others =
            state.topology.veiled.iter().filter(|it| !matches!(it.primitive, Primitive::Regions(_)));
        let is_numbered = others.any(|constraint| constraint.cells.iter().any(is_label));
        Self { state, regions, piece_of, members, is_numbered }
    }

    fn cells(&self, piece: usize) -> impl Iterator<Item = usize> + Clone {
        self.members[piece].iter().map(|&vertex| self.regions.cells[vertex].into())
    }

    fn labels(&self, piece: usize) -> Vec<usize> {
        let numbered = self.members[piece].iter().filter(|_| self.is_numbered);
        numbered.map(|&vertex| self.regions.labels[vertex].into()).collect()
    }

    /// The numbers that the piece's region may have. Regions count in the order of their first cells.
    fn numbers(&self, piece: usize) -> Digits {
        let most = Digits::up_to((piece + 1).min(Digits::MAX.into()) as u8);
        self.labels(piece).into_iter().fold(most, |numbers, label| numbers & self.state.options(label))
    }

    fn placed(&self, piece: usize) -> Digits {
        self.cells(piece).map(|cell| self.state.value(cell)).filter(|&digit| digit != 0).collect()
    }

    /// The joins between two pieces, or within one.
    fn joins(&self, one: usize, other: usize) -> impl Iterator<Item = &Join> {
        let ends = |join: &Join| join.ends.map(|end| self.piece_of[usize::from(end)]);
        self.regions.joins.iter().filter(move |join| ends(join) == [one, other] || ends(join) == [other, one])
    }

    /// What the joins between two pieces lose if they all hold this value.
    fn settling(&self, one: usize, other: usize, value: u8) -> Vec<Candidate> {
        let variables: Vec<_> = self.joins(one, other).map(|join| join.variable.into()).collect();
        excess(self.state, &variables, std::iter::repeat(Digits::only(value)))
    }

    fn within(&self, piece: usize, offer: &mut impl FnMut(usize, Growth, Vec<Candidate>) -> Flow) -> Flow {
        let (state, cells) = (self.state, self.cells(piece).collect::<Vec<_>>());
        let numbered = excess(state, &self.labels(piece), std::iter::repeat(self.numbers(piece)));
        let joined = if cells.len() > 1 { self.settling(piece, piece, Join::TOGETHER) } else { Vec::new() };
        offer(piece, Growth::Whole, [numbered, joined].concat())?;
        offer(
            piece,
            Growth::NoRepeat,
            excess(state, &cells, std::iter::repeat(Digits(!self.placed(piece).0))),
        )?;
        if cells.len() == state.topology.digits() {
            for digit in (union(cells.iter().map(|&cell| state.options(cell))) - self.placed(piece)).iter() {
                let places: Vec<_> =
                    cells.iter().copied().filter(|&cell| state.options(cell).contains(digit)).collect();
                if places.len() == 1 {
                    offer(piece, Growth::OnlyPlace(digit), excess(state, &places, [Digits::only(digit)]))?;
                }
            }
        }
        Flow::Continue(())
    }

    fn around(&self, piece: usize, offer: &mut impl FnMut(usize, Growth, Vec<Candidate>) -> Flow) -> Flow {
        let beside = self.members[piece].iter().flat_map(|&vertex| self.regions.graph.neighbours(vertex));
        let mut beside: Vec<_> = beside
            .map(|&vertex| self.piece_of[usize::from(vertex)])
            .filter(|&other| other != piece)
            .collect();
        beside.sort_unstable();
        beside.dedup();
        let (size, mut exits) = (self.members[piece].len(), Vec::new());
        for other in beside {
            let cell = self.regions.cells[other].into();
            let growth = if self.joins(piece, other).any(|join| is(self.state, join, Join::APART))
                || (self.numbers(piece) & self.numbers(other)).is_empty()
            {
                Growth::Apart(cell)
            } else if size + self.members[other].len() > self.regions.size {
                Growth::TooLarge(cell)
            } else if let Some(digit) = (self.placed(piece) & self.placed(other)).iter().next() {
                Growth::Repeat(cell, digit)
            } else {
                exits.push(other);
                continue;
            };
            let taken = Some(self.numbers(piece)).filter(|numbers| numbers.len() == 1).unwrap_or_default();
            let renumbered = excess(self.state, &self.labels(other), std::iter::repeat(Digits(!taken.0)));
            offer(piece, growth, [self.settling(piece, other, Join::APART), renumbered].concat())?;
        }
        match exits[..] {
            [only] if size < self.regions.size => {
                offer(piece, Growth::OnlyExit, self.settling(piece, only, Join::TOGETHER))
            }
            _ => Flow::Continue(()),
        }
    }
}

fn is(state: &State, join: &Join, value: u8) -> bool {
    state.options(join.variable.into()) == Digits::only(value)
}
