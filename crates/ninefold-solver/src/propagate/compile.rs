//! Compiles a model's primitives to a network of propagators.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    lists::Lists,
    meter::Meter,
    network::Network,
    propagators::{
        AnyOf, Branch, Cardinality, Connected, Distinct, House, Linear, Links, Propagator, Quota, Regular,
        Sequence, Sum, Table, Tuple, Tuples, as_sum, region_propagators,
    },
};
use crate::{
    digits::Digits,
    limits::Stopped,
    model::{Automaton, Constraint, Model, Position, Primitive, ROOMY, Rows, Term},
};

/// The most times that a branch of a disjunction runs its propagators in one call, and the deepest nesting at which it
/// runs them more than once. Set by hand: more prunes a little more, at a cost of the one to the power of the other.
const BRANCH_ROUNDS: usize = 3;
const DEEPEST_REPEATED_BRANCH: usize = 2;
/// A longer table is quicker with a bit for each row.
const MOST_ROWS_IN_LANES: usize = 1024;
/// An automaton with no more paths is quicker as a table of them.
const MOST_PATHS: usize = 128;
/// The most steps of automata to copy into vectors, which bounds memory.
const MOST_DENSE_STEPS: usize = 10_000;

pub(crate) fn compile(model: &Model, meter: &mut Meter) -> Result<Network, Stopped> {
    let mut network = Network::new(model);
    add_differences_and_pairs(&mut network, model, meter)?;
    let mut compiler = Compiler {
        network,
        tables: BTreeMap::new(),
        automata: BTreeMap::new(),
        paths: BTreeMap::new(),
        dense_steps: 0,
    };
    let mut added = Vec::with_capacity(model.constraints.len().min(ROOMY));
    for constraint in &model.constraints {
        compiler.add(&constraint.primitive, 0, &mut added, meter)?;
    }
    let mut network = compiler.network;
    network.propagators.append(&mut added);
    network.is_all_different = !network.has_hidden()
        && network
            .propagators
            .iter()
            .all(|propagator| matches!(propagator, Propagator::House(_) | Propagator::Distinct(_)));
    network.gather_groups();
    network.index_propagators();
    Ok(network)
}

/// Adds the unary, binary and all-different constraints. They come first because the others read the peer graph.
fn add_differences_and_pairs(network: &mut Network, model: &Model, meter: &mut Meter) -> Result<(), Stopped> {
    let (mut unequal, mut pairs) = (Vec::with_capacity(2 * ROOMY), Vec::with_capacity(ROOMY));
    for rule in model.constraints.chunk_by(|a, b| a.rule == b.rule) {
        for constraint in rule {
            meter.add_work(20)?;
            match constraint.primitive {
                Primitive::Domain { cell, digits } => network.restrict(cell, digits.0),
                Primitive::Distinct { ref cells, .. } => add_distinct(network, cells, rule),
                Primitive::Pair { first, second, ref table } if table.is_not_equal() => {
                    unequal.extend([(first, second), (second, first)]);
                }
                Primitive::Pair { first, second, ref table } => pairs.push((first, second, table)),
                _ => {}
            }
        }
    }
    network.unequal = Lists::grouped(network.cells(), unequal.iter().copied());
    network.index_groups();
    let linked = if pairs.is_empty() { 0 } else { network.cells() as Position };
    let mut links = Vec::from_iter((0..linked).map(Links::new));
    for (first, second, table) in pairs {
        meter.add_work(20 + network.groups_of[first.into()].len() + network.unequal[first.into()].len())?;
        let [forward, backward] = table.supports(network.keeps_apart(first, second));
        links[usize::from(first)].add(second, forward, backward);
        links[usize::from(second)].add(first, backward, forward);
    }
    links.retain(|links| !links.links.is_empty());
    network.propagators.extend(links.into_iter().map(Propagator::Links));
    Ok(())
}

fn add_distinct(network: &mut Network, cells: &[Position], rule: &[Constraint]) {
    if cells.len() > usize::from(network.most_values) {
        return network.restrict(cells[0], 0);
    }
    network.groups.push(cells.iter().copied());
    let group = || cells.try_into().expect("a variable has no more values than a group has room");
    // The propagator of a cage or a run already checks that enough digits are left.
    let counts_digits =
        |other: &Constraint| matches!(other.primitive, Primitive::Sum { .. } | Primitive::Sequence { .. });
    let is_covered = rule.len() == 2 && rule.iter().any(counts_digits);
    if network.is_house(cells) {
        network
            .propagators
            .push(Propagator::House(House { cells: group(), all_digits: network.all_digits() }));
    } else if cells.len() > 2 && !is_covered {
        network.propagators.push(Propagator::Distinct(Distinct { cells: group() }));
    }
}

struct Compiler {
    network: Network,
    /// The first propagator for each table and automaton, by its address. Later ones share its bulk.
    tables: BTreeMap<*const Rows, Tuples>,
    automata: BTreeMap<*const Automaton, Regular>,
    paths: BTreeMap<*const Automaton, Option<Tuples>>,
    dense_steps: usize,
}

impl Compiler {
    /// Adds to `added` the propagators of a primitive that lies within `depth` disjunctions, unless it is unary, binary
    /// or all-different.
    fn add(
        &mut self,
        primitive: &Primitive,
        depth: usize,
        added: &mut Vec<Propagator>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let propagator = match primitive {
            Primitive::Domain { .. } | Primitive::Distinct { .. } | Primitive::Pair { .. } => return Ok(()),
            Primitive::Sum { terms, total } => self.sum(terms, *total, meter)?,
            Primitive::Count { cells, digits, tally } => {
                let quota = Quota::new(digits.0, *tally);
                if let Some(Propagator::Cardinality(last)) = added.last_mut()
                    && last.absorb(cells, quota)
                {
                    return meter.add_work(cells.len());
                }
                Propagator::Cardinality(Box::new(Cardinality::new(
                    cells,
                    quota,
                    &**self.network.peers(meter)?,
                )))
            }
            Primitive::Table { cells, rows } if self.is_short(cells, rows) => {
                let tuple =
                    |row: &[Digits]| std::array::from_fn(|at| row.get(at).map_or(0, |set| set.0 as u16));
                let first = || Tuples::new(cells, &rows.iter().map(tuple).collect::<Vec<Tuple>>());
                Propagator::Tuples(self.tables.entry(Arc::as_ptr(rows)).or_insert_with(first).on(cells))
            }
            Primitive::Table { cells, rows } => {
                Propagator::Table(Table::new(cells, rows, self.network.digits, meter)?)
            }
            Primitive::Sequence { cells, pattern } => {
                let distinct = self.network.peers(meter)?.all_see(cells);
                Propagator::Sequence(Sequence {
                    cells: cells.clone(),
                    pattern: *pattern,
                    digits: self.network.digits,
                    distinct,
                })
            }
            Primitive::Automaton { cells, automaton } => self.automaton(cells, automaton),
            Primitive::Linear { terms, totals } => match as_sum(terms, totals) {
                Some((terms, total)) => self.sum(&terms, total, meter)?,
                None => Propagator::Linear(Linear::new(terms, totals.clone())),
            },
            Primitive::AnyOf { cells, branches } => {
                let branches = branches.iter().map(|branch| self.branch(branch, depth + 1, meter));
                Propagator::AnyOf(AnyOf::new(cells, branches.collect::<Result<_, _>>()?))
            }
            Primitive::Connected { cells, graph, digits, sizes } => Propagator::Connected(Connected {
                cells: cells.clone(),
                graph: Arc::clone(graph),
                digits: digits.0,
                sizes: sizes.clone(),
            }),
            Primitive::Regions(regions) => {
                added.extend(region_propagators(regions, self.network.digits));
                return meter.add_work(2000 * regions.cells.len());
            }
        };
        meter.add_work(200 * propagator.cells().len())?;
        added.push(propagator);
        Ok(())
    }

    fn is_short(&self, cells: &[Position], rows: &Rows) -> bool {
        self.network.most_values <= Tuples::MOST_VALUES
            && cells.len() <= Tuples::MOST_COLUMNS
            && rows.iter().len() <= MOST_ROWS_IN_LANES
    }

    fn automaton(&mut self, cells: &[Position], automaton: &Arc<Automaton>) -> Propagator {
        let has_repeat = || (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
        if automaton.is_reduced && cells.len() <= Tuples::MOST_COLUMNS && !has_repeat() {
            let first = || Tuples::of_paths(cells, automaton, MOST_PATHS);
            if let Some(tuples) = self.paths.entry(Arc::as_ptr(automaton)).or_insert_with(first) {
                return Propagator::Tuples(tuples.on(cells));
            }
        }
        let first = || {
            self.dense_steps += automaton.steps.len();
            let form = if self.dense_steps <= MOST_DENSE_STEPS { Regular::new } else { Regular::sparse };
            form(cells, automaton)
        };
        Propagator::Regular(self.automata.entry(Arc::as_ptr(automaton)).or_insert_with(first).on(cells))
    }

    fn sum(&mut self, terms: &[Term], total: i64, meter: &mut Meter) -> Result<Propagator, Stopped> {
        let sum = Sum::new(terms, total, &**self.network.peers(meter)?);
        Ok(sum.map_or_else(|| Propagator::Linear(Linear::of_sum(terms, total)), Propagator::Sum))
    }

    fn branch(
        &mut self,
        primitives: &[Primitive],
        depth: usize,
        meter: &mut Meter,
    ) -> Result<Branch, Stopped> {
        let mut branch = Branch::default();
        for primitive in primitives {
            meter.add_work(20)?;
            match *primitive {
                Primitive::Domain { cell, digits } => branch.limits.push((cell, digits.0)),
                Primitive::Distinct { ref cells, .. } => branch.groups.push(cells.clone()),
                Primitive::Pair { first, second, ref table } => {
                    let [forward, backward] = table.supports(false);
                    for (source, target, supports, back) in
                        [(first, second, forward, backward), (second, first, backward, forward)]
                    {
                        let mut links = Links::new(source);
                        links.add(target, supports, back);
                        branch.propagators.push(Propagator::Links(links));
                    }
                }
                _ => self.add(primitive, depth, &mut branch.propagators, meter)?,
            }
        }
        let is_one_step = branch.groups.len() + branch.propagators.len() < 2;
        branch.rounds = if is_one_step || depth > DEEPEST_REPEATED_BRANCH { 1 } else { BRANCH_ROUNDS };
        Ok(branch)
    }
}
