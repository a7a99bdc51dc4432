//! Contradictions by arithmetic, which no single sum shows and a search would take for ever to prove. All the linear
//! constraints and houses are taken together: by elimination in modular arithmetic, and by their linear relaxation.

mod elimination;
mod relaxation;

use self::relaxation::Walk;
use crate::{
    limits::Stopped,
    model::{Position, Term},
    propagate::{
        bits::{Mask, is_fixed, largest, ones, smallest},
        meter::Meter,
        network::Network,
        propagators::{Link, Propagator},
    },
};

/// A sum with a larger weight is left out, so that nothing overflows.
const MOST_WEIGHT: u64 = 10_000;

/// The terms add up to a total from `least` to `most`.
struct Row {
    terms: Vec<Term>,
    least: i64,
    most: i64,
}

/// The attempt on one root, which goes on in turns.
pub(super) struct Arithmetic<'a> {
    domains: &'a [Mask],
    rows: Vec<Row>,
    /// Those whose elimination has not yet run to its end.
    primes: Vec<i64>,
    walk: Option<Walk>,
}

impl<'a> Arithmetic<'a> {
    pub fn new(network: &Network, domains: &'a [Mask], meter: &mut Meter) -> Result<Self, Stopped> {
        let mut rows = Vec::new();
        for propagator in &network.propagators {
            meter.add_work(propagator.cost())?;
            add_rows(propagator, domains, &mut rows);
        }
        if rows.is_empty() {
            return Ok(Self { domains, rows, primes: Vec::new(), walk: None });
        }
        let (walk, total) = (Walk::new(&rows, network, domains), (1..=i64::from(network.digits)).sum());
        rows.extend(network.houses().map(|house| Row {
            terms: house.iter().map(|&cell| Term { cell, weight: 1 }).collect(),
            least: total,
            most: total,
        }));
        Ok(Self { domains, rows, primes: elimination::PRIMES.into(), walk })
    }

    /// Whether it can show, with about so much more work for each method, that no solution lies within the domains.
    pub fn refutes(&mut self, work: u64, meter: &mut Meter) -> Result<bool, Stopped> {
        for prime in std::mem::take(&mut self.primes) {
            match elimination::refutes(&self.rows, self.domains, prime, work / 2, meter)? {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => self.primes.push(prime),
            }
        }
        self.walk.as_mut().map_or(Ok(false), |walk| walk.refutes(work, meter))
    }
}

fn add_rows(propagator: &Propagator, domains: &[Mask], rows: &mut Vec<Row>) {
    match propagator {
        Propagator::WithPointing(inner) => add_rows(&inner.propagator, domains, rows),
        Propagator::Sum(sum) if sum.terms().all(|term| term.weight.unsigned_abs() <= MOST_WEIGHT) => {
            rows.push(Row { terms: sum.terms().collect(), least: sum.total, most: sum.total });
        }
        Propagator::Links(links) => {
            for (target, link) in links.arcs().filter(|&(target, _)| links.source < target) {
                rows.extend(
                    [1, -1]
                        .into_iter()
                        .filter_map(|sign| row_of_pair([links.source, target], link, sign, domains)),
                );
            }
        }
        _ => {}
    }
}

/// The bounds on a pair's sum or difference, if they say more than that its digits differ.
fn row_of_pair([source, target]: [Position; 2], link: &Link, sign: i64, domains: &[Mask]) -> Option<Row> {
    let [firsts, seconds] = [source, target].map(|cell| domains[usize::from(cell)]);
    (!is_fixed(firsts) && !is_fixed(seconds)).then_some(())?;
    let totals = ones(firsts).flat_map(|bit| {
        let partners = link.supports.of(1 << bit) & seconds;
        [smallest(partners), largest(partners)].map(|partner| bit as i64 + 1 + sign * partner)
    });
    let (least, most) = (totals.clone().min()?, totals.max()?);
    let width = largest(firsts) - smallest(firsts) + largest(seconds) - smallest(seconds);
    let terms = vec![Term { cell: source, weight: 1 }, Term { cell: target, weight: sign }];
    (least == most || most - least + 2 < width).then_some(Row { terms, least, most })
}
