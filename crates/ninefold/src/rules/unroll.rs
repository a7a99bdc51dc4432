//! Turns a rule that reads its variables one by one into the smallest layered automaton.
//! That is a multi-valued decision diagram (MDD).

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    deadline,
    grid::{Cell, Digits},
    model::{Automaton, Builder, Transition, Var},
};

/// States that a reading of `vars` from one of `starts` ends in a state that `accepts`. `step` takes the index of
/// a variable, the state before it and its value.
pub(super) fn fold<S: Ord>(
    model: &mut Builder,
    vars: &[impl Into<Var> + Copy],
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(usize, &S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) {
    let sizes: Vec<u8> = vars.iter().map(|&var| model.values(var)).collect();
    model.automaton(vars, &unroll(&sizes, starts, step, accepts));
}

/// As [`fold`], but `step` takes the digits of cells, and not their indexes.
pub(super) fn fold_digits<S: Ord>(
    model: &mut Builder,
    cells: &[Cell],
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(usize, &S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) {
    let range = model.range();
    fold(model, cells, starts, |at, state, index| step(at, state, range.digit(index)), accepts);
}

/// The automaton of [`fold`], for variables with so many values each.
pub(super) fn unroll<S: Ord>(
    sizes: &[u8],
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(usize, &S, u8) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) -> Arc<Automaton> {
    let mut layer = BTreeMap::new();
    for start in starts {
        number(&mut layer, start);
    }
    let mut successors = Vec::new();
    for (index, &size) in sizes.iter().enumerate() {
        if deadline::spend(layer.len() as u64 * u64::from(size)).is_err() {
            return Arc::new(Automaton::new(Vec::new(), vec![Vec::new()], Vec::new()));
        }
        let (mut next, mut rows) = (BTreeMap::new(), vec![Vec::new(); layer.len()]);
        for (state, &from) in &layer {
            let targets = (1..=size).map(|value| step(index, state, value).map(|to| number(&mut next, to)));
            rows[from as usize] = targets.collect();
        }
        successors.push(rows);
        layer = next;
    }
    // Backwards, states with the same future merge and those with none drop out.
    let mut classes = vec![None; layer.len()];
    layer.iter().filter(|(state, _)| accepts(state)).for_each(|(_, &at)| classes[at as usize] = Some(0));
    let mut steps = Vec::new();
    for rows in successors.into_iter().rev() {
        let mut futures = BTreeMap::new();
        let class_of = |row: Vec<Option<u32>>| {
            let future: Vec<_> = row.into_iter().map(|to| classes[to? as usize]).collect();
            future.iter().any(Option::is_some).then(|| number(&mut futures, future))
        };
        classes = rows.into_iter().map(class_of).collect();
        let transitions = futures.into_iter().flat_map(|(future, from)| {
            (1..).zip(future).filter_map(move |(value, to)| {
                Some(Transition { from, to: to?, values: Digits::only(value) })
            })
        });
        steps.push(transitions.collect());
    }
    steps.reverse();
    Arc::new(Automaton::new(classes.into_iter().flatten().collect(), steps, vec![0]))
}

/// Numbers things in the order in which they first turn up.
pub(crate) fn number<T: Ord>(known: &mut BTreeMap<T, u32>, thing: T) -> u32 {
    let next = known.len() as u32;
    *known.entry(thing).or_insert(next)
}
