//! The `regular` constraint. An NFA is simulated on sets of states, and a regular expression is matched on its
//! syntax tree.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    check::Checker,
    rules::{Language, Nfa, Regex, Regular},
};

impl Checker<'_> {
    pub(super) fn regular(&mut self, rule: &Regular) {
        for list in &rule.lists {
            let choices = |item| self.domain(item).into_iter().map(Some).collect();
            let word: Vec<Vec<Option<i64>>> =
                list.iter().map(|entry| entry.as_ref().map_or(vec![None], choices)).collect();
            let (can_hold, demand) = match &rule.language {
                Language::Automaton => {
                    (accepts(&rule.nfa, &word), "the automaton must accept the numbers in order")
                }
                Language::Pattern(_, regex) => {
                    let ends =
                        Matcher { word: &word, known: BTreeMap::new() }.ends(regex, &BTreeSet::from([0]));
                    (ends.contains(&word.len()), "the numbers must match the pattern in order")
                }
            };
            if !can_hold {
                self.items_fail(&Vec::from_iter(list.iter().flatten()), demand);
            }
        }
    }
}

fn accepts(nfa: &Nfa, word: &[Vec<Option<i64>>]) -> bool {
    let mut states = nfa.starts.clone();
    for choices in word {
        let open = nfa.moves.iter().filter(|step| states.contains(&step.from));
        states = open
            .filter(|step| choices.iter().any(|symbol| step.symbols.contains(symbol)))
            .map(|step| step.to)
            .collect();
    }
    !states.is_disjoint(&nfa.accepts)
}

struct Matcher<'a> {
    /// What each place may hold.
    word: &'a [Vec<Option<i64>>],
    /// Without this memo, nested repeats take exponential time.
    known: BTreeMap<(*const Regex, usize), BTreeSet<usize>>,
}

impl Matcher<'_> {
    /// The places at which a match from one of `starts` may end.
    fn ends(&mut self, regex: &Regex, starts: &BTreeSet<usize>) -> BTreeSet<usize> {
        match regex {
            Regex::Class { mask, is_negated } => {
                let fits =
                    |&number: &i64| (0..36).any(|bit| bit == number && mask & 1 << bit != 0) != *is_negated;
                let matches = |at: &&usize| {
                    self.word.get(**at).is_some_and(|choices| choices.iter().flatten().any(fits))
                };
                starts.iter().filter(matches).map(|at| at + 1).collect()
            }
            Regex::Sequence(parts) => {
                parts.iter().fold(starts.clone(), |places, part| self.ends(part, &places))
            }
            Regex::Choice(options) => options.iter().flat_map(|option| self.ends(option, starts)).collect(),
            Regex::Repeat { body, least, most } => {
                let mut fresh = (0..*least).fold(starts.clone(), |places, _| self.once_more(body, &places));
                let mut ends = fresh.clone();
                for _ in *least..most.unwrap_or(usize::MAX) {
                    fresh = &self.once_more(body, &fresh) - &ends;
                    if fresh.is_empty() {
                        break;
                    }
                    ends.extend(&fresh);
                }
                ends
            }
        }
    }

    fn once_more(&mut self, body: &Regex, starts: &BTreeSet<usize>) -> BTreeSet<usize> {
        let mut ends = BTreeSet::new();
        for &start in starts {
            let key = (std::ptr::from_ref(body), start);
            if !self.known.contains_key(&key) {
                let found = self.ends(body, &BTreeSet::from([start]));
                self.known.insert(key, found);
            }
            ends.extend(&self.known[&key]);
        }
        ends
    }
}
