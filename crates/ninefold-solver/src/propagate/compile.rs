//! Turns a model's primitives into kernels.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    bits::up_to,
    kernels::{
        Distinct, House, Isomorphic, Kernel, Link, Links, PrefixSum, Quota, RowIndex, Run, Sandwich, Skyline,
        Sum, Supports, Table, Tallies, Variety, WideSum,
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

pub(crate) fn compile(model: &Model, meter: &mut Meter) -> Result<Network, Stopped> {
    let mut network = Network::new(model);
    add_differences_and_pairs(&mut network, model, meter)?;
    let mut compiler = Compiler { network, sight: None, row_indexes: BTreeMap::new() };
    for constraint in &model.constraints {
        compiler.add(&constraint.primitive, meter)?;
    }
    let mut network = compiler.network;
    network.only_keeps_apart =
        network.kernels.iter().all(|kernel| matches!(kernel, Kernel::House(_) | Kernel::Distinct(_)));
    network.index_kernels();
    Ok(network)
}

/// Adds all that tells which cells see each other, which the other kernels want to know.
fn add_differences_and_pairs(network: &mut Network, model: &Model, meter: &mut Meter) -> Result<(), Stopped> {
    let mut rivals = Vec::new();
    let mut links: Vec<Vec<Link>> = Vec::new();
    let mut tables: BTreeMap<*const PairTable, Option<[Arc<Supports>; 2]>> = BTreeMap::new();
    for rule in model.constraints.chunk_by(|a, b| a.rule == b.rule) {
        for constraint in rule {
            meter.add_work(20)?;
            match constraint.primitive {
                Primitive::Domain { cell, digits } => network.restrict(cell, digits.0),
                Primitive::Distinct { ref cells, .. } => add_distinct(network, cells, rule),
                Primitive::Pair { first, second, ref table } => {
                    let Some(both) = tables.entry(Arc::as_ptr(table)).or_insert_with(|| tabulate(table))
                    else {
                        rivals.extend([(first, second), (second, first)]);
                        continue;
                    };
                    links.resize_with(network.cells(), Vec::new);
                    for (source, target, side) in [(first, second, 0), (second, first, 1)] {
                        let (supports, backward) = (both[side].clone(), both[1 - side].clone());
                        links[usize::from(source)].push(Link { target, supports, backward });
                    }
                }
                _ => {}
            }
        }
    }
    let linked = (0..).zip(links).filter(|(_, links)| !links.is_empty());
    network.kernels.extend(linked.map(|(source, links)| Kernel::Links(Links { source, links })));
    network.rivals = Lists::grouped(network.cells(), &rivals);
    network.index_groups();
    Ok(())
}

/// Both directions of a pair table, or `None` if all it says is that the digits differ.
fn tabulate(table: &PairTable) -> Option<[Arc<Supports>; 2]> {
    let all = up_to(table.seconds.len() as i64);
    if table.seconds.iter().enumerate().all(|(bit, seconds)| seconds.0 == all & !(1 << bit)) {
        return None;
    }
    let forward = Arc::new(Supports::new(&table.seconds));
    let is_symmetric = table.seconds == table.firsts;
    Some([forward.clone(), if is_symmetric { forward } else { Arc::new(Supports::new(&table.firsts)) }])
}

fn add_distinct(network: &mut Network, cells: &[Position], rule: &[Constraint]) {
    let digits = usize::from(network.digits);
    if cells.len() > digits {
        return network.restrict(cells[0], 0);
    }
    network.groups.push(cells.iter().copied());
    // The kernels of a cage and of a run count digits themselves.
    let counts_digits =
        |other: &Constraint| matches!(other.primitive, Primitive::Sum { .. } | Primitive::Sequence { .. });
    let is_covered = rule.len() == 2 && rule.iter().any(counts_digits);
    if cells.len() == digits {
        network
            .kernels
            .push(Kernel::House(House { cells: cells.to_vec(), all_digits: network.all_digits() }));
    } else if cells.len() > 2 && !is_covered {
        network.kernels.push(Kernel::Distinct(Distinct { cells: cells.to_vec() }));
    }
}

struct Compiler {
    network: Network,
    /// Worked out when the first kernel asks for it.
    sight: Option<Sight>,
    row_indexes: BTreeMap<*const Rows, Arc<RowIndex>>,
}

impl Compiler {
    fn sight(&mut self, meter: &mut Meter) -> Result<&Sight, Stopped> {
        let sight = self.sight.take().map_or_else(|| Sight::of(&self.network, meter), Ok)?;
        Ok(self.sight.insert(sight))
    }

    fn add(&mut self, primitive: &Primitive, meter: &mut Meter) -> Result<(), Stopped> {
        let kernel = match primitive {
            Primitive::Domain { .. } | Primitive::Distinct { .. } | Primitive::Pair { .. } => return Ok(()),
            Primitive::Sum { terms, total } => match Sum::new(terms, *total, self.sight(meter)?) {
                Some(sum) => Kernel::Sum(sum),
                None => Kernel::WideSum(WideSum::new(terms, *total)),
            },
            Primitive::Count { cells, digits, tally } => {
                let quota = Quota::new(digits.0, *tally);
                if let Some(Kernel::Tallies(last)) = self.network.kernels.last_mut()
                    && last.absorb(cells, quota)
                {
                    return meter.add_work(cells.len());
                }
                Kernel::Tallies(Tallies::new(cells, quota, self.sight(meter)?))
            }
            Primitive::Table { cells, rows } => {
                let key = Arc::as_ptr(rows);
                if !self.row_indexes.contains_key(&key) {
                    let index = RowIndex::new(rows, cells.len(), self.network.digits, meter)?;
                    self.row_indexes.insert(key, Arc::new(index));
                }
                Kernel::Table(Table::new(cells, self.row_indexes[&key].clone()))
            }
            Primitive::Sequence { cells, pattern } => {
                let distinct = self.sight(meter)?.all_see(cells);
                sequence(cells.clone(), *pattern, self.network.digits, distinct)
            }
        };
        meter.add_work(200 * kernel.cells().len())?;
        self.network.kernels.push(kernel);
        Ok(())
    }
}

fn sequence(cells: Vec<Position>, pattern: Pattern, digits: u8, distinct: bool) -> Kernel {
    // No line has a total or a count near this, and it keeps the kernels' arithmetic in range.
    let capped = |number: u64| number.min(1 << 30) as i64;
    match pattern {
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
    }
}
