//! Turns a model's primitives into kernels.

use std::{collections::HashMap, sync::Arc};

use super::{
    bits::Mask,
    kernels::{
        Distinct, Isomorphic, Kernel, Link, Links, PrefixSum, Quota, RowIndex, Run, Sandwich, Skyline, Sum,
        Supports, Table, Tallies, Variety, WideSum,
    },
    lists::Lists,
    meter::Meter,
    network::Network,
    sight::Sight,
};
use crate::{
    limits::Stopped,
    model::{Constraint, Model, PairTable, Pattern, Position, Primitive, Rows},
};

pub(super) fn compile(model: &Model, meter: &mut Meter) -> Result<Network, Stopped> {
    let mut compiler = Compiler::new(model);
    for constraint in &model.constraints {
        meter.add_work(200)?;
        compiler.note_differences(&constraint.primitive);
    }
    for rule in model.constraints.chunk_by(|a, b| a.rule == b.rule) {
        for constraint in rule {
            compiler.add(&constraint.primitive, rule, meter)?;
        }
    }
    Ok(compiler.finish())
}

/// What a pair table comes to.
#[derive(Clone)]
enum Relation {
    Different,
    Other { forward: Arc<Supports>, backward: Arc<Supports>, never_equal: bool },
}

struct Compiler {
    digits: u8,
    allowed: Vec<Mask>,
    groups: Lists<Position>,
    rivals: Vec<(Position, Position)>,
    /// Filled only if some primitive asks who sees whom.
    sight: Sight,
    needs_sight: bool,
    links: Vec<Vec<Link>>,
    kernels: Vec<Kernel>,
    relations: HashMap<*const PairTable, Relation>,
    latest_relation: (*const PairTable, Relation),
    row_indexes: HashMap<*const Rows, Arc<RowIndex>>,
}

impl Compiler {
    fn new(model: &Model) -> Self {
        let board = &model.board;
        let allowed =
            (0..board.positions()).map(|at| if board.is_hole(at) { 1 } else { board.all_digits().0 });
        let needs_sight = model.constraints.iter().any(|constraint| {
            matches!(constraint.primitive, Primitive::Sum { .. } | Primitive::Sequence { .. })
        });
        Self {
            digits: board.digits(),
            allowed: allowed.collect(),
            groups: Lists::new(),
            rivals: Vec::new(),
            sight: Sight::new(if needs_sight { board.positions() } else { 0 }),
            needs_sight,
            links: Vec::new(),
            kernels: Vec::with_capacity(model.constraints.len().min(256)),
            relations: HashMap::new(),
            latest_relation: (std::ptr::null(), Relation::Different),
            row_indexes: HashMap::new(),
        }
    }

    fn relation(&mut self, table: &Arc<PairTable>) -> &Relation {
        let key = Arc::as_ptr(table);
        if self.latest_relation.0 != key {
            let all = crate::grid::Digits::up_to(self.digits).0;
            let relation = self.relations.entry(key).or_insert_with(|| {
                let rows = || table.seconds.iter().enumerate().map(|(index, row)| (1 << index, row.0));
                if rows().all(|(digit, row)| row == all & !digit) {
                    return Relation::Different;
                }
                let forward = Arc::new(Supports::new(&table.seconds));
                let is_symmetric = table.seconds == table.firsts;
                let backward =
                    if is_symmetric { forward.clone() } else { Arc::new(Supports::new(&table.firsts)) };
                Relation::Other {
                    forward,
                    backward,
                    never_equal: rows().all(|(digit, row)| row & digit == 0),
                }
            });
            self.latest_relation = (key, relation.clone());
        }
        &self.latest_relation.1
    }

    fn note_differences(&mut self, primitive: &Primitive) {
        if !self.needs_sight {
            return;
        }
        match primitive {
            Primitive::Distinct { cells, .. } if cells.len() <= usize::from(self.digits) => {
                self.sight.join(cells)
            }
            Primitive::Pair { first, second, table } => {
                if matches!(
                    self.relation(table),
                    Relation::Different | Relation::Other { never_equal: true, .. }
                ) {
                    self.sight.join(&[*first, *second]);
                }
            }
            _ => {}
        }
    }

    /// Compiles one of the constraints of `rule`.
    fn add(&mut self, primitive: &Primitive, rule: &[Constraint], meter: &mut Meter) -> Result<(), Stopped> {
        match primitive {
            Primitive::Domain { cell, digits } => self.allowed[usize::from(*cell)] &= digits.0,
            Primitive::Distinct { cells, .. } => self.add_distinct(cells, rule),
            Primitive::Pair { first, second, table } => self.add_pair(*first, *second, table),
            Primitive::Sum { terms, total } => {
                meter.add_work(terms.len() * 500)?;
                self.kernels.push(match Sum::new(terms, *total, &self.sight) {
                    Some(sum) => Kernel::Sum(sum),
                    None => Kernel::WideSum(WideSum::new(terms, *total)),
                });
            }
            Primitive::Count { cells, digits, tally } => {
                meter.add_work(cells.len())?;
                let quota = Quota::new(digits.0, *tally);
                let merged = matches!(self.kernels.last_mut(), Some(Kernel::Tallies(last)) if last.accepts(cells, quota));
                match self.kernels.last_mut() {
                    Some(Kernel::Tallies(last)) if merged => last.add(quota),
                    _ => self.kernels.push(Kernel::Tallies(Tallies::new(cells, quota))),
                }
            }
            Primitive::Table { cells, rows } => {
                let key = Arc::as_ptr(rows);
                if !self.row_indexes.contains_key(&key) {
                    self.row_indexes
                        .insert(key, Arc::new(RowIndex::new(rows, cells.len(), self.digits, meter)?));
                }
                self.kernels.push(Kernel::Table(Table::new(cells, self.row_indexes[&key].clone())));
            }
            Primitive::Sequence { cells, pattern } => self.add_sequence(cells, *pattern),
        }
        meter.add_work(100)
    }

    fn add_distinct(&mut self, cells: &[Position], rule: &[Constraint]) {
        if cells.len() > usize::from(self.digits) {
            self.allowed[usize::from(cells[0])] = 0;
            return;
        }
        self.groups.push(cells);
        // The kernels of a cage and of a run count digits themselves.
        let is_covered = rule.len() == 2
            && rule
                .iter()
                .any(|other| matches!(other.primitive, Primitive::Sum { .. } | Primitive::Sequence { .. }));
        if cells.len() == usize::from(self.digits) || (cells.len() > 2 && !is_covered) {
            self.kernels.push(Kernel::Distinct(Distinct::new(cells)));
        }
    }

    fn add_pair(&mut self, first: Position, second: Position, table: &Arc<PairTable>) {
        match self.relation(table).clone() {
            Relation::Different => self.rivals.extend([(first, second), (second, first)]),
            Relation::Other { forward, backward, .. } => {
                self.links.resize_with(self.allowed.len(), Vec::new);
                self.links[usize::from(first)].push(Link { target: second, supports: forward });
                self.links[usize::from(second)].push(Link { target: first, supports: backward });
            }
        }
    }

    fn add_sequence(&mut self, cells: &[Position], pattern: Pattern) {
        let (digits, distinct) = (self.digits, self.sight.all_see(cells));
        // No line has a total or a count near this, and it keeps the kernels' arithmetic in range.
        let capped = |number: u64| number.min(1 << 30) as i64;
        let cells = cells.to_vec();
        self.kernels.push(match pattern {
            Pattern::Run => Kernel::Run(Run { cells }),
            Pattern::Sandwich { sum } => {
                Kernel::Sandwich(Sandwich { cells, total: capped(sum), digits, distinct })
            }
            Pattern::PrefixSum { sum } => {
                Kernel::PrefixSum(PrefixSum { cells, total: capped(sum), digits, distinct })
            }
            Pattern::Skyline { seen } => {
                Kernel::Skyline(Skyline { cells, seen: capped(seen) as usize, digits, distinct })
            }
            Pattern::Variety { count } => Kernel::Variety(Variety { cells, count: capped(count) as u32 }),
            Pattern::Isomorphic => Kernel::Isomorphic(Isomorphic { cells }),
        });
    }

    fn finish(mut self) -> Network {
        let cells = self.allowed.len();
        let linked = self.links.into_iter().enumerate().filter(|(_, links)| !links.is_empty());
        self.kernels
            .extend(linked.map(|(cell, links)| Kernel::Links(Links { source: cell as Position, links })));
        let mut memberships = Vec::with_capacity(3 * cells);
        for (group, members) in self.groups.iter().enumerate() {
            memberships.extend(members.iter().map(|&cell| (cell, group as u32)));
        }
        let mut network = Network {
            digits: self.digits,
            allowed: self.allowed,
            groups: self.groups,
            groups_of: Lists::grouped(cells, &memberships),
            rivals: Lists::grouped(cells, &self.rivals),
            kernels: Vec::new(),
            costs: Vec::new(),
            readers: Lists::new(),
        };
        network.install(self.kernels);
        network
    }
}
