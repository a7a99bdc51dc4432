//! What each primitive means on a filled grid, and two slow solvers that share nothing with the real ones.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use crate::{
    digits::Digits,
    model::{Automaton, Graph, Join, Model, Pattern, Primitive, Regions, Tally},
};

/// Whether the primitive holds when its cells, in the order of [`Primitive::variables`], hold `held`.
pub(crate) fn holds(primitive: &Primitive, held: &[u8], largest: u8) -> bool {
    match primitive {
        Primitive::Domain { digits, .. } => digits.contains(held[0]),
        Primitive::Distinct { .. } => variety(held) == held.len(),
        Primitive::Pair { table, .. } => table.allows(held[0], held[1]),
        Primitive::Sum { terms, total } => {
            let products =
                terms.iter().zip(held).map(|(term, &digit)| i128::from(term.weight) * i128::from(digit));
            products.sum::<i128>() == i128::from(*total)
        }
        Primitive::Count { digits, tally, .. } => {
            let times = held.iter().filter(|&&digit| digits.contains(digit)).count();
            match *tally {
                Tally::Exactly(wanted) => times == wanted,
                Tally::AtLeast(wanted) => times >= wanted,
                Tally::NoneOrExactly(wanted) => times == wanted || times == 0,
            }
        }
        Primitive::Table { rows, .. } => {
            rows.iter().any(|row| row.iter().zip(held).all(|(set, &digit)| set.contains(digit)))
        }
        Primitive::Sequence { pattern, .. } => forms(*pattern, held, largest),
        Primitive::Automaton { automaton, .. } => accepts(automaton, held),
        Primitive::Linear { terms, totals } => {
            let amounts =
                terms.iter().zip(held).map(|(term, &digit)| i128::from(term.amounts[usize::from(digit - 1)]));
            i64::try_from(amounts.sum::<i128>()).is_ok_and(|total| totals.contains(&total))
        }
        Primitive::AnyOf { cells, branches } => branches.iter().any(|branch| {
            branch.iter().all(|part| {
                let digit_of = |variable| held[cells.iter().position(|&cell| cell == variable).unwrap()];
                holds(part, &part.variables().into_iter().map(digit_of).collect::<Vec<_>>(), largest)
            })
        }),
        Primitive::Connected { graph, digits, sizes, .. } => {
            let piece: Vec<usize> = (0..held.len()).filter(|&at| digits.contains(held[at])).collect();
            sizes.contains(&piece.len()) && is_connected(graph, &piece)
        }
        Primitive::Regions(regions) => splits(regions, held),
    }
}

fn accepts(automaton: &Automaton, held: &[u8]) -> bool {
    let mut states = automaton.starts.clone();
    for (index, &digit) in held.iter().enumerate() {
        let transitions = automaton.step(index).transitions.iter();
        let taken = transitions.filter(|it| states.contains(&it.from) && it.values.contains(digit));
        states = taken.map(|transition| transition.to).collect();
    }
    states.iter().any(|state| automaton.accepts.contains(state))
}

pub(crate) fn is_connected(graph: &Graph, piece: &[usize]) -> bool {
    let mut reached: Vec<usize> = piece.iter().copied().take(1).collect();
    let touches = |reached: &[usize], vertex: usize| {
        graph.neighbours(vertex).iter().any(|&it| reached.contains(&it.into()))
    };
    while let Some(&next) = piece.iter().find(|&&it| !reached.contains(&it) && touches(&reached, it)) {
        reached.push(next);
    }
    reached.len() == piece.len()
}

fn splits(regions: &Regions, held: &[u8]) -> bool {
    let count = regions.cells.len();
    let (digits, labels, joins) = (&held[..count], &held[count..2 * count], &held[2 * count..]);
    let region = |label| (0..count).filter(|&at| usize::from(labels[at]) == label).collect::<Vec<_>>();
    let found: Vec<Vec<usize>> = (1..=count / regions.size).map(region).collect();
    found.is_sorted()
        && found.iter().all(|region| {
            let digits: Vec<u8> = region.iter().map(|&at| digits[at]).collect();
            region.len() == regions.size
                && variety(&digits) == regions.size
                && is_connected(&regions.graph, region)
        })
        && regions.joins.iter().zip(joins).all(|(join, &value)| {
            let [first, second] = join.ends.map(|end| labels[usize::from(end)]);
            value == if first == second { Join::TOGETHER } else { Join::APART }
        })
}

/// The domains of the positions, then of the hidden variables.
fn all_domains(model: &Model) -> Vec<Digits> {
    model.domains.iter().copied().chain(model.hidden.iter().map(|&values| Digits::up_to(values))).collect()
}

/// The total between the smallest digit and the largest.
pub(crate) fn lunch(held: &[u8], offset: i8) -> Option<u64> {
    let place = |digit| held.iter().position(|other| Some(other) == digit);
    let (low, high) = (place(held.iter().min())?, place(held.iter().max())?);
    let inner = held.get(low.min(high) + 1..low.max(high))?;
    inner.iter().map(|&digit| i64::from(digit) + i64::from(offset)).sum::<i64>().try_into().ok()
}

/// How many rivals are smaller than the first number, if each side has one.
pub(crate) fn rank(held: &[u8], length: usize, may_tie: bool) -> Option<u8> {
    let (own, others) = held.split_at(length);
    let is_smaller = |side: &[u8]| match Vec::from_iter(side.chunks(length).filter(|it| it[0] == own[0]))[..]
    {
        [rival] if (may_tie || rival != own) && [own, rival].map(variety) == [length; 2] => {
            Some(u8::from(rival < own))
        }
        _ => None,
    };
    others.chunks(others.len() / 3).map(is_smaller).sum()
}

fn forms(pattern: Pattern, held: &[u8], largest: u8) -> bool {
    match pattern {
        Pattern::Run => {
            let width = held.iter().max().unwrap() - held.iter().min().unwrap() + 1;
            variety(held) == held.len() && usize::from(width) == held.len()
        }
        Pattern::Sandwich { sum } => filling(held, largest) == Some(sum),
        Pattern::PrefixSum { sum } => prefix(held) == Some(sum),
        Pattern::Skyline { seen } => visible(held) == seen,
        Pattern::Variety { count } => variety(held) as u64 == count,
        Pattern::Lunchbox { sum, offset } => variety(held) == held.len() && lunch(held, offset) == Some(sum),
        Pattern::Rank { length, first, smaller, may_tie } => {
            held[0] == first && rank(held, length.into(), may_tie) == Some(smaller)
        }
        Pattern::Same { sets } => {
            let times = |set: &[u8], digit| set.iter().filter(|&&other| other == digit).count();
            let mut sets = held.chunks(held.len() / sets);
            let first = sets.next().unwrap();
            sets.all(|set| set.iter().all(|&digit| times(set, digit) == times(first, digit)))
        }
        Pattern::Isomorphic => {
            let (first, second) = held.split_at(held.len() / 2);
            (0..first.len()).all(|i| (0..i).all(|j| (first[i] == first[j]) == (second[i] == second[j])))
        }
    }
}

pub(crate) fn variety(held: &[u8]) -> usize {
    held.iter().copied().collect::<Digits>().len()
}

pub(crate) fn total(held: &[u8]) -> u64 {
    held.iter().map(|&digit| u64::from(digit)).sum()
}

pub(crate) fn filling(held: &[u8], largest: u8) -> Option<u64> {
    let crusts: Vec<usize> = (0..held.len()).filter(|&at| held[at] == 1 || held[at] == largest).collect();
    let &[left, right] = crusts.as_slice() else { return None };
    (held[left] != held[right]).then(|| total(&held[left + 1..right]))
}

pub(crate) fn prefix(held: &[u8]) -> Option<u64> {
    held.get(..usize::from(held[0])).map(total)
}

pub(crate) fn visible(held: &[u8]) -> u64 {
    (0..held.len()).filter(|&at| held[..at].iter().all(|&earlier| earlier < held[at])).count() as u64
}

/// Calls `visit` with every way to pick a digit from each domain.
pub(crate) fn each_pick(domains: &[Digits], picked: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
    let Some(domain) = domains.get(picked.len()) else { return visit(picked) };
    for digit in domain.iter() {
        picked.push(digit);
        each_pick(domains, picked, visit);
        picked.pop();
    }
}

/// Whether a value for each position and hidden variable meets the domains and every constraint.
pub fn is_solution(model: &Model, grid: &[u8]) -> bool {
    all_domains(model).iter().zip(grid).all(|(domain, &digit)| domain.contains(digit))
        && model.constraints.iter().all(|constraint| {
            let held: Vec<u8> =
                constraint.primitive.variables().iter().map(|&cell| grid[usize::from(cell)]).collect();
            holds(&constraint.primitive, &held, model.digits)
        })
}

/// Every solution, found by trying every grid with every choice of hidden values.
pub fn solutions_by_brute_force(model: &Model) -> Vec<Vec<u8>> {
    let mut solutions = Vec::new();
    each_pick(&all_domains(model), &mut Vec::new(), &mut |grid| {
        if is_solution(model, grid) {
            solutions.push(grid[..model.domains.len()].to_vec());
        }
    });
    solutions.dedup();
    solutions
}

/// Counts up to `limit` solutions with a SAT solver, which gets a clause for each forbidden tuple.
pub fn count_by_sat(model: &Model, limit: u64) -> u64 {
    let mut sat = BasicSolver::default();
    let (digits, domains) = (model.digits, all_domains(model));
    let values = model.hidden.iter().copied().fold(digits, u8::max);
    let literals: Vec<Vec<Lit>> = domains
        .iter()
        .map(|_| (0..values).map(|_| Lit::new(sat.new_var_default(), true)).collect())
        .collect();
    let literal = |cell: usize, digit: u8| literals[cell][usize::from(digit - 1)];
    for (cell, domain) in domains.iter().enumerate() {
        sat.add_clause_reuse(&mut domain.iter().map(|digit| literal(cell, digit)).collect());
    }
    let mut forbid = |primitive: &Primitive| {
        let cells: Vec<usize> = primitive.variables().into_iter().map(usize::from).collect();
        let domains: Vec<Digits> = cells.iter().map(|&cell| domains[cell]).collect();
        each_pick(&domains, &mut Vec::new(), &mut |held| {
            if !holds(primitive, held, digits) {
                sat.add_clause_reuse(
                    &mut cells.iter().zip(held).map(|(&cell, &digit)| !literal(cell, digit)).collect(),
                );
            }
        });
    };
    for constraint in &model.constraints {
        let Primitive::Distinct { cells, .. } = &constraint.primitive else {
            forbid(&constraint.primitive);
            continue;
        };
        for (at, &cell) in cells.iter().enumerate() {
            cells[..at]
                .iter()
                .for_each(|&other| forbid(&Primitive::Distinct { cells: vec![cell, other], house: None }));
        }
    }
    let mut count = 0;
    while count < limit && sat.solve_limited(&[]) == lbool::TRUE {
        count += 1;
        let chosen = |(cell, domain): (usize, &Digits)| {
            domain
                .iter()
                .map(|digit| literal(cell, digit))
                .find(|&literal| sat.value_lit(literal) == lbool::TRUE)
        };
        let mut other_grid =
            model.domains.iter().enumerate().filter_map(chosen).map(|literal| !literal).collect();
        sat.add_clause_reuse(&mut other_grid);
    }
    count
}
