//! A model's constraints in the form that the outlook propagates.

use std::{cell::RefCell, rc::Rc};

use ninefold_solver::{
    limits::{Limits, Stopped, Watch},
    narrow,
    search::Solver,
};

use super::{
    Candidates, Cells, Outlook,
    candidates::{Broken, MOST_POSITIONS},
    set_of,
    table::{MOST_CELLS, Parts, Table, View},
};
use crate::{
    grid::Digits,
    model::{Model, Primitive},
};

/// Small constraints of one rule, such as the steps of a line, share a table of up to so many cells.
const MOST_CELLS_TO_JOIN: u32 = 4;

pub(crate) struct Constraint {
    pub cells: Cells,
    listed: Vec<u16>,
    method: Method,
    cost: usize,
}

enum Method {
    Table(Rc<Table>, Vec<View>),
    /// The solver's own propagator.
    Primitive {
        primitive: Primitive,
        digits: u8,
        is_distinct: bool,
    },
    /// A whole model, since it has auxiliary variables or reads its cells many times.
    Solver(Box<RefCell<Solver>>),
}

impl Outlook {
    pub fn compile(&mut self, model: &Model, watch: &Watch) -> Result<Vec<Constraint>, Stopped> {
        let is_long = |primitive: &Primitive| primitive.variables().len() > MOST_POSITIONS;
        if !model.hidden.is_empty() || model.constraints.iter().any(|each| is_long(&each.primitive)) {
            let listed = Vec::from_iter(0..model.domains.len() as u16);
            let method = Method::Solver(Box::new(Solver::new(model, watch)?.into()));
            let cost = 8 * (listed.len() + model.constraints.len());
            self.work += 4 * cost;
            return Ok(vec![Constraint { cells: set_of(&listed), listed, method, cost }]);
        }
        let mut compiled = Vec::new();
        for rule in model.constraints.chunk_by(|one, other| one.rule == other.rule) {
            let (mut chunks, mut distinct) = (Vec::<(Cells, Vec<&Primitive>)>::new(), Vec::new());
            for primitive in rule.iter().map(|constraint| &constraint.primitive) {
                let cells = set_of(&primitive.variables());
                distinct.extend(matches!(primitive, Primitive::Distinct { .. }).then_some(cells));
                match chunks.last_mut() {
                    Some((joined, primitives))
                        if *joined & cells != 0
                            && (*joined | cells).count_ones()
                                <= MOST_CELLS_TO_JOIN.max(joined.count_ones()) =>
                    {
                        *joined |= cells;
                        primitives.push(primitive);
                    }
                    _ => chunks.push((cells, vec![primitive])),
                }
            }
            for (cells, primitives) in chunks {
                self.work += 30;
                match self.tabulate(cells, &primitives, &distinct) {
                    Some(table) => compiled.push(table),
                    None => compiled.extend(primitives.iter().map(|each| self.as_it_is(each, &distinct))),
                }
            }
        }
        Ok(compiled)
    }

    /// The cells that a cell differs from, given a rule's own `distinct` sets.
    fn unequal(&self, cell: u16, distinct: &[Cells]) -> Cells {
        let own = distinct.iter().filter(|&&group| group >> cell & 1 == 1);
        own.fold(self.peers[usize::from(cell)], |peers, group| peers | group) & !(1 << cell)
    }

    fn tabulate(
        &mut self,
        cells: Cells,
        primitives: &[&Primitive],
        distinct: &[Cells],
    ) -> Option<Constraint> {
        if cells.count_ones() as usize > MOST_CELLS {
            return None;
        }
        let mut listed = Vec::new();
        let mut index_of = |cell: u16| {
            listed.extend((!listed.contains(&cell)).then_some(cell));
            listed.iter().take_while(|&&known| known != cell).count()
        };
        let primitives = primitives
            .iter()
            .map(|&each| (each, each.variables().into_iter().map(&mut index_of).collect()))
            .collect();
        let indexes =
            |set: Cells| listed.iter().rev().fold(0, |some, &cell| some << 1 | (set >> cell & 1) as u8);
        let unequal = listed.iter().map(|&cell| indexes(self.unequal(cell, distinct))).collect();
        let table = self.tables.of(&Parts { primitives, unequal, digits: self.digits }, &mut self.work)?;
        let view = |seen: u8| {
            let outside = listed.iter().enumerate().fold(!cells, |outside, (index, &cell)| {
                let peers = self.peers[usize::from(cell)];
                outside & if seen >> index & 1 == 1 { peers } else { !peers }
            });
            (outside != 0).then_some((seen, outside))
        };
        let views =
            (3..1u8 << listed.len()).filter(|seen| !seen.is_power_of_two()).filter_map(view).collect();
        Some(Constraint { cells, listed, cost: table.cost(), method: Method::Table(table, views) })
    }

    fn as_it_is(&self, primitive: &Primitive, distinct: &[Cells]) -> Constraint {
        let (listed, digits) = (primitive.variables(), self.digits);
        let cells = set_of(&listed);
        let is_distinct = cells.count_ones() as usize == listed.len()
            && listed.iter().all(|&cell| cells & !self.unequal(cell, distinct) == 1 << cell);
        let cost = 3 + narrow::cost(primitive, digits.into(), is_distinct, listed.len()) / 6;
        Constraint {
            cells,
            listed,
            cost,
            method: Method::Primitive { primitive: primitive.clone(), digits, is_distinct },
        }
    }
}

impl Constraint {
    pub fn given(cell: usize, digit: u8, digits: u8) -> Self {
        let primitive = Primitive::Domain { cell: cell as u16, digits: Digits::only(digit) };
        let method = Method::Primitive { primitive, digits, is_distinct: false };
        Self { cells: 1 << cell, listed: vec![cell as u16], method, cost: 1 }
    }

    /// Whether it holds of a solution of the outlook's own rules.
    pub fn allows(&self, solution: &[u8]) -> bool {
        let digits = self.listed.iter().map(|&cell| solution[usize::from(cell)]);
        if let Method::Table(table, _) = &self.method {
            return table.has(digits);
        }
        let mut domains = [Digits::NONE; MOST_POSITIONS];
        let filled = domains.iter_mut().zip(digits).filter(|&(_, digit)| digit != 0);
        filled.for_each(|(domain, digit)| *domain = Digits::only(digit));
        self.narrow_listed(&mut domains[..self.listed.len()])
    }

    /// A number that changes whenever one of its cells loses a candidate.
    pub(super) fn signature(&self, candidates: &Candidates) -> u32 {
        self.listed.iter().map(|&cell| u32::from(candidates.domain(cell.into()))).sum()
    }

    pub(super) fn is_idempotent(&self) -> bool {
        matches!(self.method, Method::Table(..))
    }

    /// Returns the work that it took.
    pub(super) fn narrow(&self, candidates: &mut Candidates) -> Result<usize, Broken> {
        if let Method::Table(table, views) = &self.method {
            return table.narrow(&self.listed, views, candidates).map(|()| self.cost);
        }
        let domains = &mut [Digits::NONE; MOST_POSITIONS][..self.listed.len()];
        domains
            .iter_mut()
            .zip(&self.listed)
            .for_each(|(domain, &cell)| *domain = candidates.digits(cell.into()));
        if !self.narrow_listed(domains) {
            return Err(Broken);
        }
        let mut left = self.listed.iter().zip(domains);
        left.try_for_each(|(&cell, left)| candidates.keep(cell.into(), left.0 as u16)).map(|()| self.cost)
    }

    fn narrow_listed(&self, domains: &mut [Digits]) -> bool {
        match &self.method {
            Method::Table(..) => true,
            Method::Primitive { primitive: Primitive::Distinct { .. }, .. } => clear_singles(domains),
            Method::Primitive { primitive, digits, is_distinct } => {
                narrow::narrow(primitive, *digits, *is_distinct, domains)
            }
            Method::Solver(solver) => {
                solver.borrow_mut().propagate(domains, &Limits::new().start()) == Ok(true)
            }
        }
    }
}

/// Takes the digits of solved cells from the others, and says whether those digits differ.
fn clear_singles(domains: &mut [Digits]) -> bool {
    let singles = domains.iter().filter(|domain| domain.len() == 1);
    let (count, taken) = singles.fold((0, Digits::NONE), |(count, taken), &digit| (count + 1, taken | digit));
    domains.iter_mut().filter(|domain| domain.len() > 1).for_each(|domain| *domain -= taken);
    taken.len() == count
}
