//! A nondeterministic finite automaton (NFA), whose transitions may differ from step to step.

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
    steps: Vec<Step>,
    pub(crate) accepts: Vec<u32>,
    /// One more than the largest state.
    pub(crate) states: usize,
}

impl Automaton {
    /// The value at index `i` is read by `steps[i % steps.len()]`. So an ordinary automaton has one step, and an
    /// unrolled one has a step for each variable and may number the states of each layer afresh. Number them densely
    /// from 0. There is at least one step.
    pub fn new(starts: Vec<u32>, steps: Vec<Vec<Transition>>, accepts: Vec<u32>) -> Self {
        let moved = steps.iter().flatten().flat_map(|transition| [&transition.from, &transition.to]);
        let states = moved.chain(&starts).chain(&accepts).max().map_or(0, |&last| last as usize + 1);
        Self { starts, steps: steps.into_iter().map(Step::new).collect(), accepts, states }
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

/// The transitions that read one value, sorted by the state that they leave.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub transitions: Vec<Transition>,
    /// For each state, where its transitions start.
    firsts: Vec<u32>,
}

impl Step {
    fn new(mut transitions: Vec<Transition>) -> Self {
        transitions.sort_unstable();
        transitions.dedup_by(|later, kept| {
            let is_parallel = (later.from, later.to) == (kept.from, kept.to);
            kept.values |= if is_parallel { later.values } else { Digits::NONE };
            is_parallel
        });
        transitions.shrink_to_fit();
        let mut firsts = Vec::new();
        for (index, transition) in (0..).zip(&transitions) {
            firsts.resize(transition.from as usize + 1, index);
        }
        firsts.push(transitions.len() as u32);
        Self { transitions, firsts }
    }

    #[inline(always)]
    pub fn leaving(&self, state: usize) -> &[Transition] {
        match self.firsts.get(state..state + 2) {
            Some(&[first, end]) => &self.transitions[first as usize..end as usize],
            _ => &[],
        }
    }
}
