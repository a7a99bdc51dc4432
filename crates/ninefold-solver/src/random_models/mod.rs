//! Small seeded random models, for property tests.

mod open;

use std::sync::Arc;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{
    digits::Digits,
    model::{Constraint, Model, PairTable, Pattern, Position, Primitive, Rows, Tally, Term},
    reference::{filling, lunch, prefix, total, variety, visible},
};

/// The primitives that a model draws from. The basic ones have a family to themselves, since the SIMD backtracker and the
/// Boolean learner take no others and would seldom run on a mixture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Domains, all-different, pairs, sums, counts, tables and patterns.
    Basic,
    /// Also automata, linear forms, connectivity and disjunctions.
    Open,
}

impl Family {
    /// So many seeds for each family.
    pub fn seeds(count: u64) -> impl Iterator<Item = (Self, u64)> {
        [Self::Basic, Self::Open]
            .into_iter()
            .flat_map(move |family| (0..count).map(move |seed| (family, seed)))
    }
}

/// Draws models around a planted grid, so that most have solutions.
pub struct Maker {
    random: Pcg32,
    pub model: Model,
    pub planted: Vec<u8>,
    family: Family,
}

impl Maker {
    /// A board without rules, whose planted grid is a Latin rectangle that also fits boxes `box_width` wide.
    pub fn new(seed: u64, rows: u16, cols: u16, digits: u8, box_width: u16) -> Self {
        let model = Model::new(cols, digits, vec![false; usize::from(rows * cols)]);
        let mut maker =
            Self { random: Pcg32::seed_from_u64(seed), model, planted: Vec::new(), family: Family::Open };
        let names = maker.sample((1..=digits).collect(), digits.into());
        let box_height = u16::from(digits) / box_width;
        let name_at =
            |row: u16, col: u16| names[usize::from(row * box_width + row / box_height + col) % names.len()];
        maker.planted = (0..rows * cols).map(|at| name_at(at / cols, at % cols)).collect();
        maker
    }

    /// Confines [`Self::add_any`] to a family.
    pub fn drawing(self, family: Family) -> Self {
        Self { family, ..self }
    }

    /// A square of rows, columns and boxes.
    pub fn sudoku(seed: u64, box_height: u16, box_width: u16) -> Self {
        let size = box_height * box_width;
        let mut maker = Self::new(seed, size, size, size as u8, box_width);
        for house in 0..size {
            let corner = house / box_height * box_height * size + house % box_height * box_width;
            maker.add_distinct((0..size).map(|at| house * size + at).collect());
            maker.add_distinct((0..size).map(|at| at * size + house).collect());
            maker.add_distinct((0..size).map(|at| corner + at / box_width * size + at % box_width).collect());
        }
        maker
    }

    /// A sudoku whose boxes have traded cells so many times, which the planted grid still solves.
    pub fn jigsaw(seed: u64, box_height: u16, box_width: u16, trades: usize) -> Self {
        let mut maker = Self::sudoku(seed, box_height, box_width);
        let size = usize::from(box_height * box_width);
        let mut boxes: Vec<_> = maker
            .model
            .constraints
            .iter()
            .skip(2)
            .step_by(3)
            .map(|house| house.primitive.variables())
            .collect();
        for _ in 0..trades {
            let (one, digit) = (maker.below(size - 1), maker.below(size) as u8 + 1);
            let place =
                |cells: &[Position]| maker.held(cells).iter().position(|&held| held == digit).unwrap();
            let (here, there) = (place(&boxes[one]), place(&boxes[one + 1]));
            (boxes[one][here], boxes[one + 1][there]) = (boxes[one + 1][there], boxes[one][here]);
        }
        for (house, cells) in maker.model.constraints.iter_mut().skip(2).step_by(3).zip(boxes) {
            house.primitive = Primitive::Distinct { cells, house: None };
        }
        maker
    }

    /// Adds a sum and some counts on half the board, which are true of the planted grid.
    pub fn add_long_rules(&mut self) {
        let cells = self.sample((0..self.planted.len() as Position).collect(), self.planted.len() / 2);
        let held = self.held(&cells);
        let sum = self.sum(&cells, &held, 0);
        self.add(sum);
        self.add_counts(&cells, &held);
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn sample<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        (0..count.min(items.len())).map(|_| items.swap_remove(self.below(items.len()))).collect()
    }

    fn some_digits(&mut self) -> Digits {
        Digits(self.random.next_u32()) & Digits::up_to(self.most_values())
    }

    fn most_values(&self) -> u8 {
        self.model.hidden.iter().copied().fold(self.model.digits, u8::max)
    }

    fn held(&self, cells: &[Position]) -> Vec<u8> {
        cells.iter().map(|&cell| self.planted[usize::from(cell)]).collect()
    }

    pub fn add(&mut self, primitive: Primitive) {
        self.model.constraints.push(Constraint {
            rule: self.model.constraints.len(),
            role: crate::model::Role::Plain,
            primitive,
        });
    }

    pub fn add_distinct(&mut self, cells: Vec<Position>) {
        self.add(Primitive::Distinct { cells, house: None });
    }

    /// Leaves each cell its planted digit and up to `extra` more.
    pub fn thin_domains(&mut self, extra: usize) {
        let digits = usize::from(self.model.digits);
        for cell in 0..self.planted.len() {
            let others: Digits = (0..self.below(extra + 1)).map(|_| self.below(digits) as u8 + 1).collect();
            self.model.domains[cell] = others | Digits::only(self.planted[cell]);
        }
    }

    pub fn add_givens(&mut self, count: usize) {
        for cell in self.sample((0..self.planted.len()).collect(), count) {
            self.model.domains[cell] = Digits::only(self.planted[cell]);
        }
    }

    /// Covers most of the board with cages of up to `largest` cells, which are true of the planted grid.
    pub fn add_cages(&mut self, largest: usize) {
        let (cols, cells) = (usize::from(self.model.cols), self.planted.len());
        let mut free = vec![true; cells];
        for start in 0..cells {
            let mut cage: Vec<Position> = Vec::new();
            let mut next = start;
            for _ in 0..2 * largest {
                if next < cells
                    && free[next]
                    && cage.len() < largest
                    && !self.held(&cage).contains(&self.planted[next])
                {
                    free[next] = false;
                    cage.push(next as Position);
                }
                let Some(&from) = cage.get(self.below(cage.len().max(1))) else { break };
                next = usize::from(from) + [1, cols][self.below(2)];
            }
            if !cage.is_empty() && self.below(8) > 0 {
                let terms = cage.iter().map(|&cell| Term { cell, weight: 1 }).collect();
                self.add(Primitive::Sum { terms, total: total(&self.held(&cage)) as i64 });
                self.add_distinct(cage);
            }
        }
    }

    /// Adds a primitive of any kind on up to `longest` cells. Most are true of the planted grid.
    pub fn add_any(&mut self, longest: usize) {
        let pool = if self.below(2) == 0 { self.model.cols } else { self.planted.len() as Position };
        self.add_among((0..pool).collect(), longest);
    }

    fn add_among(&mut self, pool: Vec<Position>, longest: usize) {
        let length = 2 + self.below(longest - 1);
        let cells = self.sample(pool, length);
        let (held, largest) = (self.held(&cells), self.model.digits);
        let slip = u64::from(self.below(12) == 0);
        let sequence = |pattern| Primitive::Sequence { cells: cells.clone(), pattern };
        let has_hidden = cells.iter().any(|&cell| self.model.is_hidden(cell));
        let primitive = match self.below(if self.family == Family::Basic { 14 } else { 19 }) {
            0 => Primitive::Domain { cell: cells[0], digits: self.some_digits() | Digits::only(held[0]) },
            1 => Primitive::Distinct { cells, house: None },
            2 | 3 => self.pair(&cells, &held),
            4..=6 => self.sum(&cells, &held, slip),
            7 => return self.add_counts(&cells, &held),
            8 => self.table(cells, &held),
            14.. => self.open_primitive(cells, slip),
            // Patterns are on cells alone.
            _ if has_hidden => self.open_primitive(cells, slip),
            9 => sequence(Pattern::Sandwich { sum: filling(&held, largest).unwrap_or(0) + slip }),
            10 => sequence(Pattern::PrefixSum { sum: prefix(&held).unwrap_or(3) + slip }),
            11 => sequence(Pattern::Skyline { seen: visible(&held) + slip }),
            12 => sequence(Pattern::Variety { count: variety(&held) as u64 - slip }),
            _ if self.below(2) == 0 => {
                let offset = self.below(2) as i8 - 1;
                let lunchbox = Pattern::Lunchbox { sum: lunch(&held, offset).unwrap_or(0) + slip, offset };
                let primitive = sequence([Pattern::Run, lunchbox][self.below(2)]);
                self.add_distinct(cells);
                primitive
            }
            _ => {
                let sets = 2 + self.below(cells.len().min(3) - 1);
                let pattern = if sets == 2 && self.below(2) == 0 {
                    Pattern::Isomorphic
                } else {
                    Pattern::Same { sets }
                };
                let cells = (0..cells.len() / sets * sets).map(|_| cells[self.below(cells.len())]).collect();
                Primitive::Sequence { cells, pattern }
            }
        };
        self.add(primitive);
    }

    fn pair(&mut self, cells: &[Position], held: &[u8]) -> Primitive {
        let largest = self.most_values();
        let rows: Vec<Digits> = (0..largest).map(|_| self.some_digits()).collect();
        let kind = self.below(5);
        let allows = |a: u8, b: u8| match kind {
            0 => a != b,
            1 => a.cmp(&b) == held[0].cmp(&held[1]),
            2 => a.abs_diff(b) == held[0].abs_diff(held[1]),
            _ => rows[usize::from(a - 1)].contains(b) || (a, b) == (held[0], held[1]),
        };
        Primitive::Pair {
            first: cells[0],
            second: cells[1],
            table: Arc::new(PairTable::new(largest, allows)),
        }
    }

    fn sum(&mut self, cells: &[Position], held: &[u8], slip: u64) -> Primitive {
        let choices: [&[i64]; 6] =
            [&[1], &[-1], &[1, -1], &[1, 1, -1], &[1, -1, 2, -10], &[1, 1 << 50, -(1 << 50)]];
        let weights = choices[self.below(choices.len())];
        let terms: Vec<Term> =
            cells.iter().map(|&cell| Term { cell, weight: weights[self.below(weights.len())] }).collect();
        let total = terms.iter().zip(held).map(|(term, &digit)| term.weight * i64::from(digit)).sum::<i64>();
        Primitive::Sum { terms, total: total + slip as i64 }
    }

    fn add_counts(&mut self, cells: &[Position], held: &[u8]) {
        for &digit in &held[..1 + self.below(held.len())] {
            let digits =
                Digits::only(digit) | if self.below(3) == 0 { self.some_digits() } else { Digits::NONE };
            let times = held.iter().filter(|&&digit| digits.contains(digit)).count();
            let tally = [Tally::Exactly, Tally::AtLeast, Tally::NoneOrExactly][self.below(3)](times);
            self.add(Primitive::Count { cells: cells.to_vec(), digits, tally });
        }
    }

    fn table(&mut self, cells: Vec<Position>, held: &[u8]) -> Primitive {
        let mut sets: Vec<Digits> =
            (0..self.below(150) * cells.len()).map(|_| self.some_digits() & self.some_digits()).collect();
        sets.extend(held.iter().map(|&digit| Digits::only(digit)));
        Primitive::Table { rows: Arc::new(Rows::new(cells.len(), sets)), cells }
    }
}
