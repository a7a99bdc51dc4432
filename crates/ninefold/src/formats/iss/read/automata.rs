//! Automata for the constraints of ISS that have no kind of their own here, or none that reads hidden numbers.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::{
    grid::DigitRange,
    rules::{Move, Nfa, unroll::number},
};

/// The symbol that stands for a break.
const BREAK: u8 = u8::MAX;

pub(super) fn rule(nfa: &Nfa, along: Value) -> Value {
    let members = [("type", "automaton".into()), ("along", along)].into_iter().chain(nfa.members());
    members.collect()
}

/// The automaton of all the states that `step` reaches on these symbols.
fn explore<S: Ord + Copy>(
    symbols: impl Iterator<Item = u8> + Clone,
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(S, u8) -> Option<S>,
    accepts: impl Fn(S) -> bool,
) -> Nfa {
    let (mut nfa, mut known, mut states) = (Nfa::default(), BTreeMap::new(), Vec::from_iter(starts));
    nfa.starts = states.iter().map(|&state| number(&mut known, state)).collect();
    let mut from = 0;
    while let Some(&state) = states.get(from as usize) {
        nfa.accepts.extend(accepts(state).then_some(from));
        let mut targets = BTreeMap::<u32, Vec<_>>::new();
        for (symbol, next) in symbols.clone().filter_map(|symbol| Some((symbol, step(state, symbol)?))) {
            let to = number(&mut known, next);
            states.extend((to as usize == states.len()).then_some(next));
            targets.entry(to).or_default().push((symbol != BREAK).then_some(symbol.into()));
        }
        nfa.moves.extend(targets.into_iter().map(|(to, symbols)| Move { from, symbols, to }));
        from += 1;
    }
    nfa
}

/// Each item is one of these values.
pub(super) fn one_of(values: impl Iterator<Item = u8> + Clone, items: Vec<String>) -> Value {
    let nfa = explore(values, [()], |(), _| Some(()), |()| true);
    rule(&nfa, items.into_iter().map(|item| json!([item])).collect())
}

/// Each number and the next are an allowed pair.
pub(super) fn steps(digits: DigitRange, allows: impl Fn(u8, u8) -> bool) -> Nfa {
    explore(
        digits.iter(),
        [None],
        |last: Option<u8>, next| last.is_none_or(|last| allows(last, next)).then_some(Some(next)),
        |_| true,
    )
}

/// How often `digit` occurs is allowed. Counts past `most` are asked about as `most + 1`.
pub(super) fn tally(digits: DigitRange, digit: u8, most: usize, allows: impl Fn(usize) -> bool) -> Nfa {
    explore(
        digits.iter(),
        [0],
        |count, next| Some((count + usize::from(next == digit)).min(most + 1)),
        allows,
    )
}

/// The numbers fall into stretches that add up to `sum`. A loop may start within one.
pub(super) fn stretches(digits: DigitRange, sum: u8, is_loop: bool) -> Nfa {
    let add = |(start, total): (u8, u8), next| (total + next <= sum).then_some((start, (total + next) % sum));
    let starts = (0..if is_loop { sum } else { 1 }).map(|start| (start, start));
    explore(digits.iter(), starts, add, |(start, total)| start == total)
}

/// The numbers after the first two lie strictly between those.
pub(super) fn between(digits: DigitRange) -> Nfa {
    let read = |ends: [Option<u8>; 2], next: u8| match ends {
        [None, _] => Some([Some(next), None]),
        [Some(first), None] => Some([first.min(next), first.max(next)].map(Some)),
        [Some(low), Some(high)] => (low < next && next < high).then_some(ends),
    };
    explore(digits.iter(), [[None; 2]], read, |_| true)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seeking {
    Start,
    /// The first number has been read.
    After(u8),
    /// So many more are to come, of or up to this value.
    For {
        value: u8,
        left: u8,
    },
    /// An arm has left the region, and the next may go on counting.
    Paused {
        value: u8,
        left: u8,
    },
    Done,
}

/// The first number recurs at the place that the second gives, counted among those after them.
pub(super) fn value_index(digits: DigitRange) -> Nfa {
    let read = |state, next| match state {
        Seeking::Start => Some(Seeking::After(next)),
        Seeking::After(value) => Some(Seeking::For { value, left: next }),
        Seeking::For { value, left: 1 } => (next == value).then_some(Seeking::Done),
        Seeking::For { value, left } => Some(Seeking::For { value, left: left.checked_sub(1)? }),
        Seeking::Paused { .. } | Seeking::Done => Some(state),
    };
    explore(digits.iter(), [Seeking::Start], read, |state| state == Seeking::Done)
}

/// The first number and `offset` count the labels that equal the second, itself included. With `has_arms`, only
/// those count that come before any other label since the last break.
pub(super) fn like_labels(digits: DigitRange, offset: u8, has_arms: bool) -> Nfa {
    let read = |state, next| match (state, next) {
        (Seeking::For { value, left } | Seeking::Paused { value, left }, BREAK) => {
            Some(Seeking::For { value, left })
        }
        (_, BREAK) => None,
        (Seeking::Start, _) => Some(Seeking::After(next)),
        (Seeking::After(count), _) => {
            Some(Seeking::For { value: next, left: (count + offset).checked_sub(1)? })
        }
        (Seeking::For { value, left }, _) if next == value => {
            Some(Seeking::For { value, left: left.checked_sub(1)? })
        }
        (Seeking::For { value, left }, _) if has_arms => Some(Seeking::Paused { value, left }),
        _ => Some(state),
    };
    let is_counted = |state| matches!(state, Seeking::For { left: 0, .. } | Seeking::Paused { left: 0, .. });
    let symbols =
        BTreeSet::from_iter(digits.iter().chain(1..=digits.count()).chain(has_arms.then_some(BREAK)));
    explore(symbols.iter().copied(), [Seeking::Start], read, is_counted)
}
