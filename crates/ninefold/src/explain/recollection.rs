//! What an explanation has said so far, so that it can be brief about it.

use std::collections::BTreeSet;

use super::{Role, Step};

/// The fewest words that are saved by not repeating an argument. By hand, for readability.
const FEWEST_SAVED: usize = 12;

#[derive(Default)]
pub(super) struct Recollection {
    /// The routine reasons that have been given in full.
    pub reasons: BTreeSet<String>,
    /// The names, without their places, of the rules that earlier steps have used.
    pub nouns: BTreeSet<String>,
    /// The short name of every rule, once one is needed.
    pub short_names: Vec<String>,
    /// The rules of the last step, and its words apart from digits.
    last_argument: (Vec<usize>, Vec<String>),
}

impl Recollection {
    /// What still holds once more of the puzzle's rules show.
    pub fn in_general(self) -> Self {
        Self { reasons: self.reasons, nouns: self.nouns, ..Self::default() }
    }

    /// Takes note of a step. One that repeats the last with other digits, or another supposed cell, says so, and keeps its argument as a lemma.
    pub fn note(&mut self, step: &mut Step, conclusion: &str) {
        let mut argument = step.text.replace(conclusion, "");
        if let Some(supposed) = step.candidates.iter().find(|mark| mark.role == Role::Supposed) {
            argument = argument.replacen(&supposed.cell.to_string(), "", 1);
        }
        let wording = argument.split([' ', ',', '.', ';', '(', ')']);
        let is_word =
            |word: &&str| word.contains(char::is_alphabetic) && !matches!(*word, "or" | "and" | "to");
        let shape = (step.rules.clone(), wording.filter(is_word).map(str::to_owned).collect());
        let is_long = argument.split_whitespace().count() >= FEWEST_SAVED;
        if shape == self.last_argument && is_long && step.placements.is_empty() {
            step.lemmas.push(std::mem::replace(&mut step.text, format!("In the same way, {conclusion}.")));
        }
        self.last_argument = shape;
    }
}
