//! A hint in three degrees.

use serde::Serialize;

use super::{Role, Step};
use crate::{document::Document, grid::Cell, words::series};

/// Help with one position. Show `look`, then `nudge`, then the `steps`, as the player asks for more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hint {
    /// The first degree: where to look, or that something is wrong.
    pub look: String,
    /// The cells that `look` speaks of.
    pub area: Vec<Cell>,
    /// The second degree: which technique to use, or which entries are wrong.
    pub nudge: String,
    /// The player's wrong entries. If there are any, there are no steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Cell>,
    /// The third degree: the steps up to the next digit. A finished grid has none.
    pub steps: Vec<Step>,
}

impl Hint {
    pub(crate) fn of_mistakes(mistakes: Vec<Cell>) -> Self {
        let (look, is) = match mistakes.len() {
            1 => ("One of your entries is wrong.".to_owned(), "is"),
            count => (format!("{count} of your entries are wrong."), "are"),
        };
        let nudge = format!("{} {is} wrong.", series(&mistakes, "and"));
        Self { look, area: Vec::new(), nudge, mistakes, steps: Vec::new() }
    }

    pub(crate) fn of_steps(document: &Document, steps: Vec<Step>) -> Self {
        let Some(first) = steps.first() else {
            let done = "The puzzle is solved.".to_owned();
            return Self { look: done.clone(), area: Vec::new(), nudge: done, mistakes: Vec::new(), steps };
        };
        let (place, area) = place_of(document, first);
        let rest = match steps.len() - 1 {
            0 => String::new(),
            1 => " One more step then gives a digit.".to_owned(),
            more => format!(" {more} more steps then give a digit."),
        };
        let nudge =
            format!("Use this technique: {}. {}{rest}", first.technique, first.technique.description());
        Self { look: format!("Look at {place}."), area, nudge, mistakes: Vec::new(), steps }
    }
}

/// Where a step starts, without giving away its conclusion.
fn place_of(document: &Document, step: &Step) -> (String, Vec<Cell>) {
    let starts: Vec<_> = step.houses.iter().filter(|house| house.role == Role::Pattern).collect();
    let houses = if starts.is_empty() { step.houses.iter().collect() } else { starts };
    let supposed =
        step.candidates.iter().filter(|mark| mark.role == Role::Supposed).map(|mark| mark.cell).take(1);
    let placed = step.placements.iter().filter(|_| step.technique.is_single()).map(|placed| placed.cell);
    let single: Vec<_> = supposed.chain(placed.filter(|_| houses.is_empty())).collect();
    match step.rules.first() {
        _ if !single.is_empty() => (series(&single, "and"), single),
        _ if (1..=3).contains(&houses.len()) => {
            let mut cells: Vec<_> = houses.iter().flat_map(|house| &house.cells).copied().collect();
            cells.sort_unstable();
            cells.dedup();
            (series(houses.iter().map(|house| &house.name), "and"), cells)
        }
        Some(&rule) => (document.rules[rule].name(), step.cells.clone()),
        None => (series(&step.cells, "and"), step.cells.clone()),
    }
}
