//! What a solver would say first of a solve: the break-in, and the few steps that matter.

use std::{cmp::Reverse, collections::BTreeSet};

use serde::Serialize;

use super::{Hint, Step, names::short_names};
use crate::{document::Document, grid::Cell, logic::Band, words::series};

/// The most steps that a summary names besides the break-in, and the most places that it names for each.
const MOST_KEY_STEPS: usize = 3;
const MOST_PLACES: usize = 3;

/// A solve in a few sentences. [`Puzzle::summarize`](crate::Puzzle::summarize) makes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Summary {
    /// The break-in, the other steps that matter, and where the rest is singles.
    pub text: String,
    /// The number of the hardest step on the way to the first digit that singles do not give. There is none if singles
    /// give them all.
    pub break_in: Option<usize>,
    /// The numbers of the steps that matter, rising. The break-in is among them.
    pub key_steps: Vec<usize>,
}

/// The rest of a solve, from a player's position. [`Progress::explain`](crate::Progress::explain) makes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Explanation {
    /// The solve in short, or what is wrong with the position.
    pub summary: Summary,
    /// The cells whose entry is wrong, or whose notes lack their digit. If there are any, there are no steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Cell>,
    /// The steps that fill the grid.
    pub steps: Vec<Step>,
}

impl Explanation {
    pub(crate) fn of_steps(document: &Document, steps: Vec<Step>) -> Self {
        Self { summary: Summary::of(document, &steps), mistakes: Vec::new(), steps }
    }

    pub(crate) fn of_mistakes(Hint { nudge, mistakes, .. }: Hint) -> Self {
        Self {
            summary: Summary { text: nudge, break_in: None, key_steps: Vec::new() },
            mistakes,
            steps: Vec::new(),
        }
    }
}

impl Summary {
    pub(crate) fn of(document: &Document, steps: &[Step]) -> Self {
        let is_plain = |step: &Step| step.technique.band() == Band::VeryEasy;
        let Some((first, last)) =
            steps.iter().position(|step| !is_plain(step)).zip(steps.iter().rfind(|step| !is_plain(step)))
        else {
            let text = match steps.iter().find_map(|step| step.placements.first()) {
                Some(placed) => {
                    format!("Singles alone solve it, starting with {} in {}.", placed.digit, placed.cell)
                }
                None => "The grid is full.".to_owned(),
            };
            return Self { text, break_in: None, key_steps: Vec::new() };
        };
        // Each stretch of steps ends with a digit. Its hardest step counts for more the more digits follow.
        let stretches: Vec<_> =
            steps[first..].chunk_by(|one, next| one.placements.is_empty() || is_plain(next)).collect();
        let weight =
            |step: &&Step| (step.technique.band(), !step.technique.is_trial(), step.eliminations.len());
        let crux = |stretch: &'_ [Step]| stretch.iter().rev().max_by_key(weight).map_or(0, |step| step.n);
        let numbered = |n: usize| steps.iter().find(|step| step.n == n).unwrap_or(last);
        let break_in = numbered(crux(stretches[0]));
        let digits = |stretch: &[Step]| stretch.iter().map(|step| step.placements.len()).sum::<usize>();
        let mut others: Vec<_> =
            stretches[1..].iter().map(|stretch| (numbered(crux(stretch)), digits(stretch))).collect();
        let hardest =
            others.iter().map(|(step, _)| step.technique.band()).fold(break_in.technique.band(), Band::max);
        others.retain(|(step, _)| step.technique.band().index() + 1 >= hardest.index());
        others.sort_by_key(|&(step, digits)| Reverse((step.technique.band(), digits)));
        others.truncate(MOST_KEY_STEPS);
        others.sort_by_key(|(step, _)| step.n);

        let is_by_rule =
            others.iter().map(|&(step, _)| step).chain([break_in]).any(|step| !step.rules.is_empty());
        let names = if is_by_rule { short_names(document) } else { Vec::new() };
        let opening = digits(&steps[..first]);
        let mut text = match opening {
            0 => format!("The break-in is {}.", gist(&names, break_in)),
            1 => format!("After one digit that comes at once, the break-in is {}.", gist(&names, break_in)),
            _ => format!(
                "After {opening} digits that come at once, the break-in is {}.",
                gist(&names, break_in)
            ),
        };
        if let Some((n, placed)) =
            stretches[0].iter().find_map(|step| Some((step.n, step.placements.first()?)))
        {
            let when = if n == break_in.n { String::new() } else { format!(" by step {n}") };
            text += &format!(" It puts {} in {}{when}.", placed.digit, placed.cell);
        }
        if !others.is_empty() {
            text += &format!(
                " Then it turns on {}.",
                series(others.iter().map(|(step, _)| gist(&names, step)), "and")
            );
        }
        text += &match steps.iter().filter(|step| step.technique.band() == Band::Extreme).count() {
            0 => String::new(),
            1 => " One step rests on a long supposition or on trial, so a person may know a better way."
                .to_owned(),
            count => format!(
                " {count} steps rest on long suppositions or on trial, so a person may know a better way."
            ),
        };
        text += &format!(" After step {} the rest is singles.", last.n);
        let key_steps = [break_in.n].into_iter().chain(others.iter().map(|(step, _)| step.n)).collect();
        Self { text, break_in: Some(break_in.n), key_steps }
    }
}

/// "step 7 (X-Wing, with row 2 and row 7)".
fn gist(rule_names: &[String], step: &Step) -> String {
    let rules = step.rules.iter().filter_map(|&rule| rule_names.get(rule).cloned());
    let mut places: Vec<_> = rules.chain(step.houses.iter().map(|house| house.name.clone())).collect();
    let mut seen = BTreeSet::new();
    places.retain(|place| seen.insert(place.clone()));
    if places.len() > MOST_PLACES {
        places.truncate(MOST_PLACES - 1);
        places.push("more".to_owned());
    }
    let place = if places.is_empty() { String::new() } else { format!(", with {}", series(places, "and")) };
    format!("step {} ({}{place})", step.n, step.technique)
}
