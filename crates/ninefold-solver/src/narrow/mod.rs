//! Propagates one primitive on a slice of domains, with no network or trail. The step-by-step logic calls it in its
//! inner loops. It runs the search's own propagators, but for the sum: [`sum`] says why.

#[cfg(test)]
mod tests;

use std::cell::RefCell;

pub use crate::propagate::propagators::subset_sum as sum;
use crate::{
    digits::Digits,
    model::{Pattern, Position, Primitive},
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation, ensure},
        propagators::{
            Effort, Quota, Scratch, clear_fixed_digits, narrow_any_of, narrow_connected, narrow_linear,
            narrow_regular, narrow_sequence, narrow_table,
        },
        store::Store,
    },
};

/// Domains whose cells are known by their index.
struct Slice<'a>(&'a mut [Digits]);

impl Domains for Slice<'_> {
    #[inline(always)]
    fn get(&self, cell: Position) -> Mask {
        self.0[usize::from(cell)].0
    }

    #[inline(always)]
    fn keep(&mut self, cell: Position, allowed: Mask) -> Propagation {
        let Digits(domain) = &mut self.0[usize::from(cell)];
        ensure(*domain & allowed != 0).map(|()| *domain &= allowed)
    }
}

/// Removes digits that no way of meeting the primitive uses, and returns false if it finds that there is no way, in
/// which case `domains` means nothing. It may leave such digits, but its answer is exact on fixed cells.
///
/// `domains` follows the order of the primitive's cells, and `digits` is the model's largest digit. `distinct` promises
/// that the cells all differ. To enforce that, or a [`Primitive::Distinct`], is the caller's job.
///
/// The primitive names no hidden variable, and so has no [`Primitive::Regions`].
///
/// ```
/// use ninefold_solver::{digits::Digits, model::{Pattern, Primitive}, narrow::narrow};
///
/// let renban = Primitive::Sequence { cells: vec![40, 41], pattern: Pattern::Run };
/// let mut domains = [Digits::only(5), Digits::up_to(9) - Digits::only(5)];
/// assert!(narrow(&renban, 9, true, &mut domains));
/// assert_eq!(domains[1], Digits::only(4) | Digits::only(6));
/// ```
pub fn narrow(primitive: &Primitive, digits: u8, distinct: bool, domains: &mut [Digits]) -> bool {
    if domains.contains(&Digits::NONE) {
        return false;
    }
    match primitive {
        Primitive::Domain { digits, .. } => Slice(domains).keep(0, digits.0).is_ok(),
        Primitive::Distinct { .. } | Primitive::Regions(_) => true,
        Primitive::Pair { table, .. } => [0, 1].into_iter().all(|source| {
            domains[1 - source] &= table.supported(source, domains[source], distinct);
            !domains[1 - source].is_empty()
        }),
        Primitive::Sum { terms, total } => {
            let is_possible = if terms.iter().all(|term| term.weight == 1) {
                sum::plain(domains, *total, distinct)
            } else {
                sum::weighted(domains, |at| terms[at].weight, *total)
            };
            is_possible && !domains.contains(&Digits::NONE)
        }
        Primitive::Count { digits, tally, .. } => run(domains, |cells, slice, _| {
            Quota::new(digits.0, *tally).enforce(cells, cells.chunks(1), std::iter::empty(), slice)
        }),
        Primitive::Table { rows, .. } => {
            run(domains, |cells, slice, scratch| narrow_table(cells, rows, slice, scratch))
        }
        Primitive::Sequence { pattern, .. } => run(domains, |cells, slice, scratch| {
            narrow_sequence(cells, *pattern, digits, distinct, Effort::Enumeration, slice, scratch)
        }),
        Primitive::Automaton { automaton, .. } => {
            run(domains, |cells, slice, scratch| narrow_regular(cells, automaton, slice, scratch))
        }
        Primitive::Linear { terms, totals } => run(domains, |cells, slice, scratch| {
            let classes =
                |index: usize| (0..).zip(&terms[index].amounts).map(|(bit, &it)| (1 << bit, it.into()));
            narrow_linear(cells, classes, totals, slice, scratch)
        }),
        Primitive::AnyOf { cells, branches } => {
            narrow_branches(cells, branches, digits, domains, &|part, own| narrow(part, digits, false, own))
        }
        Primitive::Connected { graph, digits, sizes, .. } => run(domains, |cells, slice, scratch| {
            narrow_connected(cells, graph, digits.0, sizes, slice, scratch)
        }),
    }
}

/// As [`narrow`] for a disjunction, with the caller's way to narrow each primitive of a branch. `cells` is sorted, and
/// `domains` follows it.
pub fn narrow_branches(
    cells: &[Position],
    branches: &[Vec<Primitive>],
    digits: u8,
    domains: &mut [Digits],
    narrow_one: &dyn Fn(&Primitive, &mut [Digits]) -> bool,
) -> bool {
    let narrow_part = |part: &Primitive, store: &mut Store| {
        let mut indices = part.variables();
        indices.iter_mut().for_each(|named| *named = cells.partition_point(|cell| cell < named) as Position);
        if let Primitive::Distinct { .. } = part {
            return clear_fixed_digits(&indices, store);
        }
        let mut own: Vec<Digits> = indices.iter().map(|&index| Digits(store.get(index))).collect();
        ensure(narrow_one(part, &mut own))?;
        indices.iter().zip(own).try_for_each(|(&index, left)| store.keep(index, left.0))
    };
    // Undoing a branch needs the trail of a store.
    let mut store = Store::new(cells.len(), digits);
    let is_possible = store.load(domains.iter().map(|domain| domain.0), |_| Ok(())).is_ok()
        && narrow_any_of(branches, &mut store, &mut Vec::new(), |branch, store| {
            branch.iter().try_for_each(|part| narrow_part(part, store))
        })
        .is_ok();
    domains.iter_mut().zip(store.domains()).for_each(|(domain, &left)| *domain = Digits(left));
    is_possible
}

/// Roughly the work of one call of [`narrow`] on so many cells, in visits to a candidate.
pub fn cost(primitive: &Primitive, digits: usize, distinct: bool, cells: usize) -> usize {
    match primitive {
        Primitive::Domain { .. } | Primitive::Distinct { .. } | Primitive::Pair { .. } => 2,
        Primitive::Count { .. } => cells,
        Primitive::Sum { .. } if distinct => 3 * cells * digits / 2,
        Primitive::Table { rows, .. } => rows.iter().len() / 3 + cells,
        Primitive::Sequence { pattern: Pattern::Sandwich { .. }, .. } => cells * cells * digits / 2,
        Primitive::Sum { .. } | Primitive::Sequence { .. } | Primitive::Linear { .. } => cells * digits,
        Primitive::Automaton { automaton, .. } => automaton.cost(cells) / 4,
        Primitive::Connected { .. } | Primitive::Regions(_) => 3 * cells,
        Primitive::AnyOf { branches, .. } => {
            let of_part = |part: &Primitive| 4 + cost(part, digits, false, part.variables().len());
            branches.iter().flatten().map(of_part).sum()
        }
    }
}

/// Runs a propagator on the cells 0, 1, 2 and so on. Each thread keeps its buffers, so a call allocates nothing.
fn run<T>(
    domains: &mut [Digits],
    propagator: impl FnOnce(&[Position], &mut Slice, &mut Scratch) -> Propagation<T>,
) -> bool {
    thread_local! {
        static BUFFERS: RefCell<(Vec<Position>, Scratch)> = RefCell::new((Vec::new(), Scratch::new()));
    }
    BUFFERS.with_borrow_mut(|(cells, scratch)| {
        cells.extend((cells.len()..domains.len()).map(|cell| cell as Position));
        propagator(&cells[..domains.len()], &mut Slice(domains), scratch).is_ok()
    })
}
