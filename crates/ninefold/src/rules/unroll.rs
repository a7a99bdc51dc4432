//! Turns a rule that reads its variables one by one into the smallest layered automaton.
//! That is a multi-valued decision diagram (MDD).

use std::{collections::BTreeMap, hash::Hash, sync::Arc};

use crate::{
    deadline,
    grid::{Cell, Digits},
    model::{Automaton, Builder, TableKey, Var},
};

/// States that a reading of `vars` from one of `starts` ends in a state that `accepts`. `step` takes the index of
/// a variable, the state before it and its value.
pub(super) fn fold<S: Clone + Eq + Hash>(
    model: &mut Builder,
    vars: &[impl Into<Var> + Copy],
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(usize, &S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) {
    let sizes: Vec<u8> = vars.iter().map(|&var| model.values(var)).collect();
    model.automaton(vars, &unroll(&sizes, starts, step, accepts));
}

/// As [`fold`], but `step` takes the digits of cells, and not their indexes. Lists of one length and `key` share one
/// automaton.
pub(super) fn fold_digits<S: Clone + Eq + Hash>(
    model: &mut Builder,
    key: TableKey,
    cells: &[Cell],
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(usize, &S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) {
    let range = model.range();
    let step = |at, state: &S, index| step(at, state, range.digit(index));
    let make = || unroll(&vec![range.count(); cells.len()], starts, step, accepts);
    let automaton = model.keyed_automaton(key, cells.len(), make);
    model.automaton(cells, &automaton);
}

/// The automaton of [`fold`], for variables with so many values each.
pub(super) fn unroll<S: Clone + Eq + Hash>(
    sizes: &[u8],
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(usize, &S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) -> Arc<Automaton> {
    let domains: Vec<Digits> = sizes.iter().copied().map(Digits::up_to).collect();
    let step = |index, state: &S, value| deadline::spend(1).ok().and_then(|()| step(index, state, value));
    Arc::new(Automaton::unrolled(&domains, starts, step, accepts))
}

/// Numbers things in the order in which they first turn up.
pub(crate) fn number<T: Ord>(known: &mut BTreeMap<T, u32>, thing: T) -> u32 {
    let next = known.len() as u32;
    *known.entry(thing).or_insert(next)
}
