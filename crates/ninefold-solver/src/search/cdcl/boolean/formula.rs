//! The direct encoding of the model, on the candidates that the givens leave open. Its at-most-one clauses are kept as
//! lists of binary implications.

use super::{clauses::Clauses, trail::Literal};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, ones},
        lists::Lists,
        network::Network,
        propagators::Propagator,
    },
};

/// As many as a literal can number.
const MOST_VARIABLES: usize = Literal::MAX as usize / 2;
/// Bounds the memory and the time of set-up. Set by hand.
const MOST_NEGATIONS: usize = 4_000_000;

pub(super) struct Formula {
    pub top: Vec<Mask>,
    /// For each variable, its cell and digit.
    pub candidates: Vec<(Position, Mask)>,
    /// For each variable, the negations of the candidates that it excludes.
    pub negations: Lists<Literal>,
    /// For each open cell, the variable of its smallest digit.
    firsts: Vec<usize>,
}

impl Formula {
    /// Propagation has finished at `top`. There is none for rules of other kinds, or for a huge board.
    pub fn new(network: &Network, top: &[Mask]) -> Option<Self> {
        if !network.is_all_different {
            return None;
        }
        let (mut candidates, mut firsts) = (Vec::new(), Vec::new());
        for (cell, &domain) in (0..).zip(top) {
            firsts.push(candidates.len());
            candidates.extend(ones(domain).filter(|_| !is_fixed(domain)).map(|bit| (cell, 1 << bit)));
        }
        if candidates.len() > MOST_VARIABLES {
            return None;
        }
        let mut formula = Self { top: top.to_vec(), candidates, negations: Lists::default(), firsts };
        let (mut negations, mut peers, mut listed_for) =
            (Lists::default(), Vec::new(), vec![usize::MAX; top.len()]);
        let mut visits = 0;
        for cell in (0..top.len()).filter(|&cell| !is_fixed(top[cell])) {
            let grouped = network.groups_of[cell].iter().flat_map(|&group| &network.groups[group as usize]);
            listed_for[cell] = cell;
            peers.clear();
            peers.extend(
                grouped
                    .chain(&network.unequal[cell])
                    .filter(|&&peer| std::mem::replace(&mut listed_for[usize::from(peer)], cell) != cell),
            );
            for digit in ones(top[cell]).map(|bit| 1 << bit) {
                let others = formula.digits(cell as Position, !digit).chain(formula.places(&peers, digit));
                negations.push(others.map(|other| other ^ 1));
                visits += peers.len() + usize::from(network.digits);
            }
            if visits > MOST_NEGATIONS {
                return None;
            }
        }
        formula.negations = negations;
        Some(formula)
    }

    /// Says that each cell has a digit and each digit a place in a house, and adds the leftovers of a jigsaw.
    pub fn clauses(&self, network: &Network) -> Clauses {
        let mut clauses = Clauses::new(self.candidates.len());
        let mut add = |clause: Vec<Literal>| {
            // Since propagation has finished, a shorter one is met already.
            if clause.len() > 1 {
                clauses.add_lasting(&clause);
            }
        };
        let digits = || ones(network.all_digits()).map(|bit| 1 << bit);
        (0..self.top.len() as Position).for_each(|cell| add(self.digits(cell, Mask::MAX).collect()));
        for house in network.houses() {
            digits().for_each(|digit| add(self.places(house, digit).collect()));
        }
        for propagator in &network.propagators {
            let Propagator::SameDigits(sides) = propagator else { continue };
            let (left, right) = sides.cells.split_at(sides.cells.len() / 2);
            for (one, other) in [(left, right), (right, left)] {
                for digit in
                    digits().filter(|&digit| other.iter().all(|&cell| self.top[usize::from(cell)] != digit))
                {
                    for place in self.places(one, digit) {
                        add(self.places(other, digit).chain([place ^ 1]).collect());
                    }
                }
            }
        }
        clauses
    }

    /// The literals of a cell's open candidates among `digits`.
    fn digits(&self, cell: Position, digits: Mask) -> impl Iterator<Item = Literal> {
        ones(self.top[usize::from(cell)] & digits).filter_map(move |bit| self.literal(cell, 1 << bit))
    }

    fn places(&self, cells: &[Position], digit: Mask) -> impl Iterator<Item = Literal> {
        cells.iter().filter_map(move |&cell| self.literal(cell, digit))
    }

    fn literal(&self, cell: Position, digit: Mask) -> Option<Literal> {
        let (domain, first) = (self.top[usize::from(cell)], self.firsts[usize::from(cell)]);
        let literal = || 2 * (first + (domain & (digit - 1)).count_ones() as usize) as Literal;
        (domain & digit != 0 && domain != digit).then(literal)
    }
}
