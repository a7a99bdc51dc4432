//! A nondeterministic finite automaton (NFA), whose transitions may differ from step to step.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::digits::Digits;

/// A move between states, on reading any value of a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    /// The state before the value is read.
    pub from: u32,
    /// The state after it.
    pub to: u32,
    /// The values that allow the move.
    pub values: Digits,
}

/// An NFA with no empty moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Automaton {
    pub(crate) starts: Vec<u32>,
    pub(crate) steps: Vec<Step>,
    pub(crate) accepts: Vec<u32>,
    /// One more than the largest state.
    pub(crate) states: usize,
    /// Whether it has a step for each variable and one accepting state, which every state leads to.
    pub(crate) is_reduced: bool,
}

impl Automaton {
    /// The value at index `i` is read by `steps[i % steps.len()]`. So an ordinary automaton has one step, and an
    /// unrolled one has a step for each variable and may number the states of each layer afresh. Number them densely
    /// from 0. There is at least one step.
    pub fn new(starts: Vec<u32>, steps: Vec<Vec<Transition>>, accepts: Vec<u32>) -> Self {
        let moved = steps.iter().flatten().flat_map(|transition| [&transition.from, &transition.to]);
        let states = moved.chain(&starts).chain(&accepts).max().map_or(0, |&last| last as usize + 1);
        Self { starts, steps: steps.into_iter().map(Step::new).collect(), accepts, states, is_reduced: false }
    }

    /// The smallest layered automaton, or multi-valued decision diagram (MDD), for a rule that reads variables with
    /// these domains one by one. `step` takes the index of a variable, the state before it and its value.
    pub fn unrolled<S: Clone + Eq + Hash>(
        domains: &[Digits],
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(usize, &S, u8) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Self {
        let (mut layer, mut steps) = (Vec::from_iter(starts), Vec::with_capacity(domains.len()));
        let (starts, mut numbers) = (Vec::from_iter(0..layer.len() as u32), FxHashMap::default());
        for (index, domain) in domains.iter().enumerate() {
            let (mut next, mut transitions) =
                (Vec::new(), Vec::<Transition>::with_capacity(layer.len() * domain.len()));
            for (from, state) in (0..).zip(&layer) {
                for value in domain.iter() {
                    let Some(after) = step(index, state, value) else { continue };
                    let to = *numbers.entry(after).or_insert_with_key(|after: &S| {
                        next.push(after.clone());
                        next.len() as u32 - 1
                    });
                    match transitions.last_mut() {
                        Some(last) if (last.from, last.to) == (from, to) => {
                            last.values |= Digits::only(value)
                        }
                        _ => transitions.push(Transition { from, to, values: Digits::only(value) }),
                    }
                }
            }
            numbers.clear();
            steps.push(transitions);
            layer = next;
        }
        let ends: Vec<u32> =
            (0..).zip(&layer).filter(|(_, state)| accepts(state)).map(|(end, _)| end).collect();
        Self::layered(&starts, steps, &ends)
    }

    /// An unrolled automaton, with the states of each layer merged where they have the same future and dropped where
    /// they have none. If it is deterministic and all its states can be reached, the result is the smallest there is.
    ///
    /// The states of each layer are numbered densely, and within a step those transitions that leave one state are
    /// adjacent.
    pub(crate) fn layered(starts: &[u32], steps: Vec<Vec<Transition>>, accepts: &[u32]) -> Self {
        let mut classes = vec![None; accepts.iter().max().map_or(0, |&last| last as usize + 1)];
        accepts.iter().for_each(|&state| classes[state as usize] = Some(0));
        let mut steps: Vec<_> = steps.into_iter().rev().map(|step| merge(step, &mut classes)).collect();
        steps.reverse();
        let mut starts: Vec<u32> = starts.iter().filter_map(|&state| *classes.get(state as usize)?).collect();
        starts.sort_unstable();
        starts.dedup();
        Self::reduced(starts, steps.into_iter().map(Step::new).collect())
    }

    /// Steps that `layered` has made, of which the last leads to the state 0 alone.
    pub(crate) fn reduced(starts: Vec<u32>, steps: Vec<Step>) -> Self {
        let states = steps.iter().map(Step::width).fold(1, usize::max);
        Self { starts, steps, accepts: vec![0], states, is_reduced: true }
    }

    /// Whether it accepts the empty list.
    pub fn accepts_nothing_read(&self) -> bool {
        self.starts.iter().any(|start| self.accepts.contains(start))
    }

    /// Roughly the work of propagating it along so many variables.
    pub(crate) fn cost(&self, length: usize) -> usize {
        (0..length).map(|index| 8 + self.states / 32 + self.step(index).transitions.len()).sum()
    }

    pub(crate) fn step(&self, index: usize) -> &Step {
        &self.steps[index % self.steps.len()]
    }
}

/// Replaces the `classes` of the states after a step by those of the states before it, and returns the transitions
/// between classes. A class's number is the rank of its future, so a step that tells nothing apart keeps the numbers.
fn merge(mut step: Vec<Transition>, classes: &mut Vec<Option<u32>>) -> Vec<Transition> {
    step.retain_mut(|it| classes.get(it.to as usize).copied().flatten().map(|class| it.to = class).is_some());
    step.chunk_by_mut(|a, b| a.from == b.from).for_each(|moves| moves.sort_unstable_by_key(|it| it.to));
    join_parallel(&mut step);
    let future = |it: &Transition| (it.to, it.values);
    let compare = |a: &&[Transition], b: &&[Transition]| a.iter().map(future).cmp(b.iter().map(future));
    let mut states: Vec<&[Transition]> = step.chunk_by(|a, b| a.from == b.from).collect();
    classes.clear();
    classes.resize(states.iter().map(|moves| moves[0].from as usize + 1).max().unwrap_or(0), None);
    states.sort_unstable_by(compare);
    let mut merged = Vec::with_capacity(step.len());
    for (from, alike) in (0..).zip(states.chunk_by(|a, b| compare(a, b).is_eq())) {
        alike.iter().for_each(|moves| classes[moves[0].from as usize] = Some(from));
        merged.extend(alike[0].iter().map(|&transition| Transition { from, ..transition }));
    }
    merged
}

/// Makes one of adjacent transitions between the same two states.
fn join_parallel(transitions: &mut Vec<Transition>) {
    transitions.dedup_by(|later, kept| {
        let is_parallel = (later.from, later.to) == (kept.from, kept.to);
        kept.values |= if is_parallel { later.values } else { Digits::NONE };
        is_parallel
    });
}

/// The transitions that read one value, sorted by the state that they leave.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub transitions: Vec<Transition>,
    /// For each state, where its transitions start.
    firsts: Vec<u32>,
}

impl Step {
    pub fn new(mut transitions: Vec<Transition>) -> Self {
        transitions.sort_unstable_by_key(|it| u64::from(it.from) << 32 | u64::from(it.to));
        join_parallel(&mut transitions);
        transitions.shrink_to_fit();
        let mut firsts = Vec::with_capacity(transitions.last().map_or(1, |last| last.from as usize + 2));
        for (index, transition) in (0..).zip(&transitions) {
            firsts.resize(transition.from as usize + 1, index);
        }
        firsts.push(transitions.len() as u32);
        Self { transitions, firsts }
    }

    /// One more than the largest state that a transition leaves.
    pub fn width(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline(always)]
    pub fn leaving(&self, state: usize) -> &[Transition] {
        match self.firsts.get(state..state + 2) {
            Some(&[first, end]) => &self.transitions[first as usize..end as usize],
            _ => &[],
        }
    }
}
