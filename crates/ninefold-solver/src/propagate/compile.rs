//! Turns a model's primitives into propagators.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    bits::up_to,
    lists::Lists,
    meter::Meter,
    network::Network,
    peers::Peers,
    propagators::{
        Cardinality, Distinct, House, Link, Links, Propagator, Quota, Sequence, Sum, Supports, Table, WideSum,
    },
};
use crate::{
    limits::Stopped,
    model::{Constraint, Model, PairTable, Position, Primitive},
};

pub(crate) fn compile(model: &Model, meter: &mut Meter) -> Result<Network, Stopped> {
    let mut network = Network::new(model);
    add_differences_and_pairs(&mut network, model, meter)?;
    let mut compiler = Compiler { network, peers: None };
    for constraint in &model.constraints {
        compiler.add(&constraint.primitive, meter)?;
    }
    let mut network = compiler.network;
    network.is_all_different = network
        .propagators
        .iter()
        .all(|propagator| matches!(propagator, Propagator::House(_) | Propagator::Distinct(_)));
    network.index_propagators();
    Ok(network)
}

/// Adds the unary, binary and all-different constraints. They come first because the others read the peer graph.
fn add_differences_and_pairs(network: &mut Network, model: &Model, meter: &mut Meter) -> Result<(), Stopped> {
    let mut unequal = Vec::new();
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
                        unequal.extend([(first, second), (second, first)]);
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
    network.propagators.extend(linked.map(|(source, links)| Propagator::Links(Links { source, links })));
    network.unequal = Lists::grouped(network.cells(), &unequal);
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
    // The propagator of a cage or a run already checks that enough digits are left.
    let counts_digits =
        |other: &Constraint| matches!(other.primitive, Primitive::Sum { .. } | Primitive::Sequence { .. });
    let is_covered = rule.len() == 2 && rule.iter().any(counts_digits);
    if cells.len() == digits {
        network
            .propagators
            .push(Propagator::House(House { cells: cells.to_vec(), all_digits: network.all_digits() }));
    } else if cells.len() > 2 && !is_covered {
        network.propagators.push(Propagator::Distinct(Distinct { cells: cells.to_vec() }));
    }
}

struct Compiler {
    network: Network,
    /// Worked out when the first propagator asks for it.
    peers: Option<Peers>,
}

impl Compiler {
    fn peers(&mut self, meter: &mut Meter) -> Result<&Peers, Stopped> {
        let peers = self.peers.take().map_or_else(|| self.network.peers(meter), Ok)?;
        Ok(self.peers.insert(peers))
    }

    fn add(&mut self, primitive: &Primitive, meter: &mut Meter) -> Result<(), Stopped> {
        let propagator = match primitive {
            Primitive::Domain { .. } | Primitive::Distinct { .. } | Primitive::Pair { .. } => return Ok(()),
            Primitive::Sum { terms, total } => match Sum::new(terms, *total, self.peers(meter)?) {
                Some(sum) => Propagator::Sum(sum),
                None => Propagator::WideSum(WideSum::new(terms, *total)),
            },
            Primitive::Count { cells, digits, tally } => {
                let quota = Quota::new(digits.0, *tally);
                if let Some(Propagator::Cardinality(last)) = self.network.propagators.last_mut()
                    && last.absorb(cells, quota)
                {
                    return meter.add_work(cells.len());
                }
                Propagator::Cardinality(Cardinality::new(cells, quota, self.peers(meter)?))
            }
            Primitive::Table { cells, rows } => {
                Propagator::Table(Table::new(cells, rows, self.network.digits, meter)?)
            }
            Primitive::Sequence { cells, pattern } => {
                let distinct = self.peers(meter)?.all_see(cells);
                Propagator::Sequence(Sequence {
                    cells: cells.clone(),
                    pattern: *pattern,
                    digits: self.network.digits,
                    distinct,
                })
            }
        };
        meter.add_work(200 * propagator.cells().len())?;
        self.network.propagators.push(propagator);
        Ok(())
    }
}
