//! The constraint graph: houses, peers (cells that see each other), and the remaining constraints.
//!
//! A topology ignores the model's `domains`, so one topology serves any givens. It keeps the constraints on
//! hidden variables apart: a few techniques read them, and the rest stay sound without them.

use std::sync::OnceLock;

use ninefold_solver::peers::Peers;

use super::{
    CellSet, Constraint,
    bitboard::{CELLS, PEERS},
    constraint::ConstraintIndex,
    magic_lines::magic_lines,
};
use crate::{
    grid::{Board, Digits},
    model::{HouseKind, Model, Primitive, Role},
};

/// Cells that all differ. Those in [`Topology::houses`] hold every digit.
#[derive(Clone, Debug)]
pub(crate) struct House {
    pub cells: Vec<usize>,
    pub set: CellSet,
    /// `None` for a diagonal, an extra region or a cage.
    pub kind: Option<HouseKind>,
    pub rule: usize,
}

impl House {
    /// The cells whose seats are set in `seats`.
    #[inline]
    pub fn cells_at(&self, seats: u32) -> impl Iterator<Item = usize> + Clone + '_ {
        Digits(seats).iter().map(|seat| self.cells[usize::from(seat - 1)])
    }
}

/// A cell's index within a house, as a bit: `bit` is `1 << i` for the house's cell number i.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub house: usize,
    pub bit: u32,
}

/// Why two cells cannot hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    House(usize),
    Rule(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Topology {
    pub board: Board,
    /// Boxes first, since that is where people look first; then rows, columns and the rest.
    pub houses: Vec<House>,
    /// Cells that all differ but are too few to be a house.
    pub groups: Vec<House>,
    pub constraints: Vec<Constraint>,
    /// For each hidden variable, how many values it has. They are numbered on from the positions.
    pub hidden: Vec<u8>,
    /// The constraints that name a hidden variable.
    pub veiled: Vec<Constraint>,
    /// Whether this is the 9×9 with its usual houses and no other rule.
    pub is_plain: bool,
    /// For each position, the constraints on it.
    pub constraints_at: Vec<Vec<usize>>,
    /// For each position, the cells that cannot hold the same digit.
    pub peers: Peers,
    /// The cells that something other than a house constrains.
    pub constrained: CellSet,
    pub(super) index: OnceLock<ConstraintIndex>,
    seats: Vec<Seat>,
    seats_start: Vec<usize>,
    /// Two cells and the pair rule that keeps them apart, sorted.
    apart: Vec<(usize, usize, usize)>,
}

impl Topology {
    pub fn new(board: &Board, model: &Model) -> Self {
        let positions = board.positions();
        let mut topology = Self {
            board: board.clone(),
            houses: Vec::new(),
            groups: Vec::new(),
            constraints: Vec::new(),
            hidden: model.hidden.clone(),
            veiled: Vec::new(),
            is_plain: false,
            constraints_at: vec![Vec::new(); positions],
            peers: Peers::new(positions),
            constrained: CellSet::new(),
            index: OnceLock::new(),
            seats: Vec::new(),
            seats_start: Vec::new(),
            apart: Vec::new(),
        };
        let mut constraints = Vec::new();
        for constraint in &model.constraints {
            let variables =
                if model.hidden.is_empty() { Vec::new() } else { constraint.primitive.variables() };
            if variables.iter().any(|&variable| model.is_hidden(variable)) {
                topology.add_veiled(constraint);
            } else if !topology.absorb(constraint.rule, &constraint.primitive) {
                constraints.push(constraint);
            }
        }
        topology.apart.sort_unstable();
        topology.seat_houses();
        for of_rule in constraints.chunk_by(|one, other| one.rule == other.rule) {
            if let Some(lines) = magic_lines(of_rule, topology.digits(), &topology.peers) {
                lines
                    .into_iter()
                    .for_each(|line| topology.add_constraint(of_rule[0].rule, Role::Plain, line));
                continue;
            }
            for constraint in of_rule {
                topology.add_constraint(
                    constraint.rule,
                    constraint.role.clone(),
                    constraint.primitive.clone(),
                );
            }
        }
        topology.is_plain = is_plain(&topology);
        topology
    }

    fn add_constraint(&mut self, rule: usize, role: Role, primitive: Primitive) {
        let cells = cells_of(&primitive);
        for &cell in &cells {
            self.constraints_at[cell].push(self.constraints.len());
            self.constrained.insert(cell);
        }
        self.constraints.push(Constraint { rule, role, primitive, distinct: self.all_differ(&cells), cells });
    }

    fn add_veiled(&mut self, crate::model::Constraint { rule, role, primitive }: &crate::model::Constraint) {
        let (cells, positions) = (cells_of(primitive), self.board.positions());
        // The uniqueness techniques must keep off these cells.
        cells.iter().filter(|&&cell| cell < positions).for_each(|&cell| self.constrained.insert(cell));
        // A disjunction is narrowed on domains no wider than the digits.
        let is_wide =
            |&cell: &usize| cell >= positions && self.hidden[cell - positions] > self.board.digits();
        if !matches!(primitive, Primitive::AnyOf { .. }) || !cells.iter().any(is_wide) {
            let (role, primitive) = (role.clone(), primitive.clone());
            self.veiled.push(Constraint { rule: *rule, role, primitive, cells, distinct: false });
        }
    }

    /// The positions and the hidden variables.
    pub fn variables(&self) -> usize {
        self.board.positions() + self.hidden.len()
    }

    #[inline]
    pub fn is_hidden(&self, variable: usize) -> bool {
        variable >= self.constraints_at.len()
    }

    /// The constraints that count hidden values alone, such as the doublers of a house, with their places in `veiled`.
    pub fn tallies(&self) -> impl Iterator<Item = (usize, &Constraint)> {
        self.veiled.iter().enumerate().filter(|(_, each)| {
            matches!(
                each.primitive,
                Primitive::Linear { .. } | Primitive::Count { .. } | Primitive::Sum { .. }
            ) && each.cells.iter().all(|&variable| self.is_hidden(variable))
        })
    }

    #[inline]
    pub fn digits(&self) -> usize {
        usize::from(self.board.digits())
    }

    /// The houses through a cell, in the order of [`Self::houses`].
    #[inline]
    pub fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[self.seats_start[cell]..self.seats_start[cell + 1]]
    }

    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.peers.sees(cell, other)
    }

    pub fn all_differ(&self, cells: &[usize]) -> bool {
        self.peers.all_see(cells)
    }

    /// The cells that lie in any of the houses.
    pub fn cells_in(&self, houses: &[usize]) -> CellSet {
        houses.iter().fold(CellSet::new(), |cells, &house| cells | &self.houses[house].set)
    }

    /// The houses that hold all of `cells`.
    pub fn houses_holding<'a>(&'a self, cells: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let through_first = cells.first().map_or(&[][..], |&cell| self.seats(cell));
        let houses = through_first.iter().map(|seat| seat.house);
        houses.filter(|&house| cells.iter().all(|&cell| self.houses[house].set.contains(cell)))
    }

    /// The houses with two or more of the cells.
    pub fn houses_sharing(&self, cells: &[usize]) -> Vec<usize> {
        let mut houses: Vec<_> =
            cells.iter().flat_map(|&cell| self.seats(cell)).map(|seat| seat.house).collect();
        houses.sort_unstable();
        houses.chunk_by(|one, other| one == other).filter(|same| same.len() > 1).map(|same| same[0]).collect()
    }

    /// The plainest reason why two cells differ, if they must.
    pub fn sight(&self, cell: usize, other: usize) -> Option<Sight> {
        let house = self.houses_holding(&[cell, other]).next().map(Sight::House);
        house.or_else(|| {
            let group =
                self.groups.iter().find(|group| group.set.contains(cell) && group.set.contains(other));
            let key = (cell.min(other), cell.max(other));
            let pair = self.apart.get(self.apart.partition_point(|&(low, high, _)| (low, high) < key));
            let pair_rule = pair.filter(|&&(low, high, _)| (low, high) == key).map(|&(.., rule)| rule);
            group.map(|group| group.rule).or(pair_rule).map(Sight::Rule)
        })
    }

    /// Records which cells the primitive keeps apart. Returns whether that is all that it says.
    fn absorb(&mut self, rule: usize, primitive: &Primitive) -> bool {
        match primitive {
            Primitive::Distinct { house: kind, .. } => {
                let cells = cells_of(primitive);
                let house = House { set: cells.iter().copied().collect(), cells, kind: *kind, rule };
                self.peers.add_group(&house.set);
                if house.cells.len() == self.digits() {
                    self.houses.push(house);
                } else {
                    self.constrained |= &house.set;
                    self.groups.push(house);
                }
                true
            }
            Primitive::Pair { first, second, table } if table.forbids_equal() => {
                let (first, second) = (usize::from(*first), usize::from(*second));
                self.peers.add_pair(first, second);
                self.constrained.insert(first);
                self.constrained.insert(second);
                self.apart.push((first.min(second), first.max(second), rule));
                table.is_not_equal()
            }
            _ => false,
        }
    }

    /// Orders the houses, drops those that repeat another, and indexes the rest by cell.
    fn seat_houses(&mut self) {
        let mut houses = std::mem::take(&mut self.houses);
        houses.sort_by_key(|house| (house.kind.is_none(), house.kind != Some(HouseKind::Box), house.kind));
        let mut by_first_cell = vec![Vec::new(); self.board.positions()];
        for house in houses {
            let rivals: &mut Vec<usize> = &mut by_first_cell[house.set.first().unwrap_or(0)];
            if rivals.iter().all(|&rival| self.houses[rival].set != house.set) {
                rivals.push(self.houses.len());
                self.houses.push(house);
            }
        }
        self.seats_start = vec![0; self.board.positions() + 1];
        self.houses.iter().flat_map(|house| &house.cells).for_each(|&cell| self.seats_start[cell + 1] += 1);
        for cell in 0..self.board.positions() {
            self.seats_start[cell + 1] += self.seats_start[cell];
        }
        let mut next = self.seats_start.clone();
        self.seats = vec![Seat { house: 0, bit: 0 }; self.houses.len() * self.digits()];
        for (house, House { cells, .. }) in self.houses.iter().enumerate() {
            for (seat, &cell) in cells.iter().enumerate() {
                self.seats[next[cell]] = Seat { house, bit: 1 << seat };
                next[cell] += 1;
            }
        }
    }
}

fn cells_of(primitive: &Primitive) -> Vec<usize> {
    primitive.variables().into_iter().map(usize::from).collect()
}

/// Whether the topology has the 27 usual houses and nothing else.
fn is_plain(topology: &Topology) -> bool {
    (topology.board.positions(), topology.digits(), topology.houses.len()) == (CELLS, 9, 27)
        && topology.constrained.is_empty()
        && topology.hidden.is_empty()
        && topology.peers.iter().zip(PEERS).all(|(peers, usual)| peers.first_word() == usual)
}
