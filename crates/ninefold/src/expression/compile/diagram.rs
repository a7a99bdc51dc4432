//! A condition as a multi-valued decision diagram (MDD), built by partial evaluation: a state is the residual
//! condition once the first variables have values, and equal residuals share a state.

use std::collections::{BTreeMap, HashMap};

use super::{
    node::Term,
    terms::{FALSE, TRUE, Terms},
};
use crate::{
    error::Result,
    grid::Digits,
    model::{Automaton, Transition},
};

const NARROW: usize = Digits::MAX as usize;

/// For each state of a layer and each value, the state of the next layer.
type Layer = Vec<Vec<Option<u32>>>;

/// A minimal layered automaton. The first and the last layer have just the state 0.
pub(super) struct Diagram {
    /// The transitions of each layer. A variable with more values than a solver's domain holds takes two layers:
    /// the high digit of its value's index in base `NARROW`, and then the low one.
    steps: Vec<Vec<Transition>>,
    pub is_satisfiable: bool,
}

impl Diagram {
    /// `None` if a layer has more than `most_states`.
    pub fn of(
        terms: &mut Terms,
        condition: Term,
        variables: &[Term],
        most_states: usize,
    ) -> Result<Option<Self>> {
        let unrolled = terms.scratch(|terms| unroll(terms, condition, variables, most_states))?;
        Ok(unrolled.map(|(layers, ends)| Self::minimal(layers, &ends)))
    }

    /// Merges the states that accept the same, from the last layer back, and drops those that accept nothing.
    fn minimal(layers: Vec<Layer>, ends: &[Term]) -> Self {
        let mut merged: Vec<Option<u32>> = ends.iter().map(|&end| (end == TRUE).then_some(0)).collect();
        let mut steps = Vec::new();
        for layer in layers.into_iter().rev().flat_map(narrow_layers) {
            let (mut known, mut transitions) = (HashMap::new(), Vec::new());
            let merge = |targets: Vec<Option<u32>>| {
                let mut moves: BTreeMap<u32, u32> = BTreeMap::new();
                for (bit, target) in targets.into_iter().enumerate() {
                    if let Some(to) = target.and_then(|target| merged[target as usize]) {
                        *moves.entry(to).or_default() |= 1 << bit;
                    }
                }
                let from = known.len() as u32;
                let state = (!moves.is_empty()).then(|| known.entry(moves))?.or_insert_with_key(|moves| {
                    transitions.extend(moves.iter().map(|(&to, &bits)| Transition {
                        from,
                        to,
                        values: Digits(bits),
                    }));
                    from
                });
                Some(*state)
            };
            merged = layer.into_iter().map(merge).collect();
            steps.push(transitions);
        }
        steps.reverse();
        Self { steps, is_satisfiable: merged[0].is_some() }
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    pub fn size(&self) -> usize {
        self.steps.iter().map(Vec::len).sum()
    }

    /// Its paths, as the rows of a table, unless there are more than `most`.
    pub fn rows(&self, most: usize) -> Option<Vec<Vec<Digits>>> {
        let mut paths = vec![(0, Vec::new())];
        for step in &self.steps {
            let longer = paths.iter().flat_map(|(state, row): &(u32, Vec<Digits>)| {
                let leaving = step.iter().filter(move |transition| transition.from == *state);
                leaving.map(move |transition| (transition.to, [&row[..], &[transition.values]].concat()))
            });
            paths = Some(longer.take(most + 1).collect::<Vec<_>>()).filter(|paths| paths.len() <= most)?;
        }
        Some(paths.into_iter().map(|(_, row)| row).collect())
    }

    pub fn into_automaton(self) -> Automaton {
        Automaton::new(vec![0], self.steps, vec![0])
    }
}

/// A layer for each variable, and the terms of the last states.
fn unroll(
    terms: &mut Terms,
    condition: Term,
    variables: &[Term],
    most_states: usize,
) -> Result<Option<(Vec<Layer>, Vec<Term>)>> {
    let (mut states, mut layers) = (vec![condition], Vec::new());
    for &variable in variables {
        let (mut next, mut numbers) = (Vec::new(), HashMap::new());
        let mut layer: Layer = vec![Vec::new(); states.len()];
        for &value in terms.domain(variable).1.iter() {
            let (value, mut done) = (terms.constant(Some(value))?, HashMap::new());
            terms.spend(states.len())?;
            for (&state, targets) in states.iter().zip(&mut layer) {
                let left = terms.substitute(state, variable, value, &mut done)?;
                targets.push((left != FALSE).then(|| {
                    *numbers.entry(left).or_insert_with(|| {
                        next.push(left);
                        next.len() as u32 - 1
                    })
                }));
            }
            if next.len() > most_states {
                return Ok(None);
            }
        }
        if layer.is_empty() {
            break;
        }
        layers.push(layer);
        states = next;
    }
    Ok(Some((layers, states)))
}

/// The layer itself, or for a wide variable the layer of its low digit and then that of its high one.
fn narrow_layers(layer: Layer) -> Vec<Layer> {
    let chunks = layer[0].len().div_ceil(NARROW);
    if chunks == 1 {
        return vec![layer];
    }
    let high = (0..layer.len())
        .map(|state| (0..chunks).map(|chunk| Some((state * chunks + chunk) as u32)).collect());
    vec![layer.iter().flat_map(|targets| targets.chunks(NARROW)).map(<[_]>::to_vec).collect(), high.collect()]
}
