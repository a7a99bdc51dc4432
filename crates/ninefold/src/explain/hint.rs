//! A hint in three degrees.

use serde::Serialize;

use super::{Deduction, Role, Step, titles::title, writer::agree};
use crate::{document::Document, grid::Cell, logic::Technique, words::series};

/// Help with one position. Show `look`, then `nudge`, then the `steps`, as the player asks for more.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hint {
    /// The first degree: where to look, or that something is wrong.
    pub look: String,
    /// The cells that `look` speaks of.
    pub area: Vec<Cell>,
    /// The second degree: which technique to use, or which cells are wrong.
    pub nudge: String,
    /// The cells with a wrong entry, or with notes that lack the true digit. If there are any, there are no steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Cell>,
    /// The true digits that notes lack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub struck: Vec<Deduction>,
    /// The third degree: the steps up to the next digit. A finished grid has none.
    pub steps: Vec<Step>,
    /// The index of the hardest step, which `look` and `nudge` speak of.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub obstacle: Option<usize>,
    /// If the way to the next digit is too long for one hint, so that the steps stop short of it: that digit's cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub goal: Option<Cell>,
}

impl Hint {
    pub(crate) fn of_mistakes(wrong: &[Cell], struck: Vec<Deduction>) -> Self {
        let noted: Vec<_> = struck.iter().map(|lacking| lacking.cell).collect();
        let (mut look, mut nudge) = (Vec::new(), Vec::new());
        if !wrong.is_empty() {
            let (count, is) = agree(wrong.len(), ("One".to_owned(), "is"), (wrong.len().to_string(), "are"));
            look.push(format!("{count} of your entries {is} wrong."));
            nudge.push(format!("{} {is} wrong.", series(wrong, "and")));
        }
        if !noted.is_empty() {
            let cells = agree(noted.len(), "one cell".to_owned(), format!("{} cells", noted.len()));
            look.push(format!("Your notes in {cells} leave out the true digit."));
            nudge.push(format!("The notes in {} leave out the true digit.", series(&noted, "and")));
        }
        let mut mistakes = [wrong, &noted].concat();
        mistakes.sort_unstable();
        Self { look: look.join(" "), nudge: nudge.join(" "), mistakes, struck, ..Self::default() }
    }

    /// The way to the next digit, cut to `most` steps.
    pub(crate) fn of_steps(document: &Document, mut steps: Vec<Step>, most: usize) -> Self {
        // Notes hold no shading or regions, so a hint that stopped among those steps would come again and again.
        let changes_digits = |step: &Step| step.placements.len() + step.eliminations.len() > 0;
        let most = most.max(steps.iter().position(changes_digits).map_or(0, |at| at + 1));
        let placed = steps.iter().flat_map(|step| &step.placements).next();
        let goal = placed.filter(|_| steps.len() > most).map(|placed| placed.cell);
        steps.truncate(most);
        // Of equally hard steps the last is the one that opens the way; those before it are groundwork.
        let hardness = |&at: &usize| (steps[at].technique.band(), !steps[at].technique.is_single());
        let Some(obstacle) = (0..steps.len()).max_by_key(hardness) else {
            return Self::saying("The puzzle is solved.".into());
        };
        let before = match obstacle {
            0 => String::new(),
            1 => " It builds on one step that is no harder.".to_owned(),
            more => format!(" It builds on {more} steps that are no harder."),
        };
        let after = match steps.len() - 1 - obstacle {
            _ if goal.is_some() => {
                " A digit is still some way off: note what this rules out, and ask again.".into()
            }
            0 => String::new(),
            1 => " One more step then gives a digit.".to_owned(),
            more => format!(" {more} more steps then give a digit."),
        };
        let hint = Self::about(document, steps, obstacle);
        Self { nudge: format!("{}{before}{after}", hint.nudge), goal, ..hint }
    }

    /// Steps that each stand alone. It points at the first.
    pub(crate) fn of_instances(document: &Document, technique: Technique, steps: Vec<Step>) -> Self {
        if steps.is_empty() {
            return Self::saying(format!("No {technique} was found."));
        }
        Self::about(document, steps, 0)
    }

    fn saying(words: String) -> Self {
        Self { look: words.clone(), nudge: words, ..Self::default() }
    }

    fn about(document: &Document, steps: Vec<Step>, obstacle: usize) -> Self {
        let ((place, area), technique) = (place_of(document, &steps[obstacle]), steps[obstacle].technique);
        let trial =
            if technique.is_trial() { " This rests on trial, since nothing plainer was found." } else { "" };
        Self {
            look: format!("Look at {place}."),
            area,
            nudge: format!("Use this technique: {technique}. {}{trial}", technique.description()),
            steps,
            obstacle: Some(obstacle),
            ..Self::default()
        }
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
        Some(&rule) => (title(document, &document.rules[rule]), step.cells.clone()),
        None => (series(&step.cells, "and"), step.cells.clone()),
    }
}
