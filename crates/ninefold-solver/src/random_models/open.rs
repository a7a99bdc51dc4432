//! Random hidden variables, and the primitives that open rules need.

use std::sync::Arc;

use super::Maker;
use crate::{
    digits::Digits,
    model::{Automaton, Graph, Join, MappedTerm, Position, Primitive, Regions, Transition},
};

impl Maker {
    /// Adds a hidden variable, which later primitives may name.
    pub fn add_hidden(&mut self, values: u8) -> Position {
        let value = self.below(values.into()) as u8 + 1;
        self.model.hidden.push(values);
        self.planted.push(value);
        self.planted.len() as Position - 1
    }

    /// Splits the board into regions of `size` cells. Their labels and joins are not planted.
    pub fn add_regions(&mut self, size: usize, has_joins: bool) -> Regions {
        let (count, cols) = (self.model.holes.len(), usize::from(self.model.cols));
        let graph = Arc::new(Graph::grid(count / cols, cols));
        let labels = (0..count).map(|_| self.add_hidden((count / size) as u8)).collect();
        let mut joins = Vec::new();
        for (a, b) in (0..count as u16).flat_map(|b| (0..b).map(move |a| (a, b))).filter(|_| has_joins) {
            if graph.neighbours(a.into()).contains(&b) || self.below(4 * count) == 0 {
                joins.push(Join { ends: [a, b], variable: self.add_hidden(2) });
            }
        }
        let regions = Regions { cells: (0..count as Position).collect(), labels, graph, size, joins };
        self.add(Primitive::Regions(Box::new(regions.clone())));
        regions
    }

    pub(super) fn open_primitive(&mut self, cells: Vec<Position>, slip: u64) -> Primitive {
        match self.below(4) {
            0 => self.automaton(&cells),
            1 => self.linear(&cells, slip),
            2 => self.connected(cells),
            _ => self.any_of(&cells),
        }
    }

    fn automaton(&mut self, cells: &[Position]) -> Primitive {
        let mut cells = cells.to_vec();
        if self.below(3) == 0 {
            cells.push(cells[self.below(cells.len())]);
        }
        let states = [2, 4, 90, 150][self.below(4)];
        let mut steps = vec![Vec::new(); [1, 2, cells.len()][self.below(3)]];
        for step in &mut steps {
            for _ in 0..2 * states {
                let (from, to) = (self.below(states) as u32, self.below(states) as u32);
                step.push(Transition { from, to, values: self.some_digits() });
            }
        }
        let path: Vec<u32> = (0..=cells.len()).map(|_| self.below(states) as u32).collect();
        for (index, digit) in self.held(&cells).into_iter().enumerate() {
            let step = index % steps.len();
            steps[step].push(Transition {
                from: path[index],
                to: path[index + 1],
                values: Digits::only(digit),
            });
        }
        let [starts, accepts] = [0, cells.len()].map(|end| vec![path[end], self.below(states) as u32]);
        Primitive::Automaton { cells, automaton: Arc::new(Automaton::new(starts, steps, accepts)) }
    }

    fn linear(&mut self, cells: &[Position], slip: u64) -> Primitive {
        let (is_even, spread) = (self.below(4) == 0, [3, 20, 200][self.below(3)]);
        let mut terms = Vec::new();
        for &cell in cells {
            let (values, weight) = (1..=i64::from(self.model.values(cell)), self.below(5) as i64 - 2);
            let amount = |value| if is_even { weight * value + 7 } else { self.below(spread) as i64 - 5 };
            terms.push(MappedTerm { cell, amounts: values.map(amount).collect() });
        }
        let held =
            terms.iter().zip(self.held(cells)).map(|(term, digit)| term.amounts[usize::from(digit - 1)]);
        let total = held.sum::<i64>() + slip as i64;
        let totals =
            [total..=total, total..=total, total - 2..=total + 1, i64::MIN..=total, total..=i64::MAX];
        Primitive::Linear { terms, totals: totals[self.below(totals.len())].clone() }
    }

    fn connected(&mut self, cells: Vec<Position>) -> Primitive {
        let pairs = (0..cells.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let graph = Arc::new(Graph::new(cells.len(), pairs.filter(|_| self.below(2) == 0)));
        let digits = self.some_digits();
        let size = self.held(&cells).iter().filter(|&&digit| digits.contains(digit)).count();
        let sizes = [0..=usize::MAX, 1..=usize::MAX, size..=size, size / 2..=size + 1][self.below(4)].clone();
        Primitive::Connected { cells, graph, digits, sizes }
    }

    /// All but one branch are drawn round other grids.
    fn any_of(&mut self, cells: &[Position]) -> Primitive {
        let (planted, start) = (self.planted.clone(), self.model.constraints.len());
        let mut branches = Vec::new();
        for _ in 0..2 + self.below(2) {
            (0..1 + self.below(3)).for_each(|_| self.add_among(cells.to_vec(), 3));
            let branch =
                self.model.constraints.drain(start..).map(|constraint| constraint.primitive).collect();
            branches.insert(self.below(branches.len() + 1), branch);
            for variable in 0..planted.len() {
                self.planted[variable] = self.below(self.model.values(variable as Position).into()) as u8 + 1;
            }
        }
        self.planted = planted;
        Primitive::any_of(branches)
    }
}
