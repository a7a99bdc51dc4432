//! A puzzle in the making. Every given and every clue is true of its solution.

use std::sync::Arc;

use ninefold_solver::model::Position;

use crate::{
    document::{Annotation, Document},
    generate::{clues::Occupancy, plan::Plan},
    grid::{Cell, Witness},
    rules::{Footprint, Rule},
};

#[derive(Clone)]
pub(super) struct Draft {
    /// By position, with 0 at holes.
    pub solution: Vec<u8>,
    pub hidden: Arc<Hidden>,
    pub givens: Vec<u8>,
    pub clues: Vec<Clue>,
}

/// What goes with a solution besides its digits.
#[derive(Default)]
pub(super) struct Hidden {
    pub witness: Witness,
    /// The solver's values for the shading or the regions. They stay while the digits change, which spares the search.
    pub division: Vec<(Position, u8)>,
    /// The solution as clues read it, if cells have values.
    pub readings: Option<Vec<u8>>,
}

/// Rules that come and go together: one, and its images under the symmetry.
#[derive(Clone)]
pub(super) struct Clue {
    pub source: Source,
    pub rules: Vec<Rule>,
    /// The cells of each rule.
    pub cells: Vec<Vec<Cell>>,
}

/// An index into the plan's unlocked rules or its templates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Unlocked(usize),
    Template(usize),
}

impl Draft {
    pub fn given_count(&self) -> usize {
        self.givens.iter().filter(|&&digit| digit != 0).count()
    }

    /// What clues are read off.
    pub fn readings(&self) -> &[u8] {
        self.hidden.readings.as_ref().unwrap_or(&self.solution)
    }

    /// The same with the circles of each template in one rule, which is told in one sentence.
    pub fn gathered(&self, plan: &Plan) -> Self {
        let mut draft = self.clone();
        for (index, template) in plan.templates.iter().enumerate() {
            let (source, is_single) =
                (Source::Template(index), template.recipe.footprint == Footprint::Single);
            let own = self.clues.iter().filter(|clue| clue.source == source);
            let mut cells: Vec<Cell> = own.flat_map(|clue| clue.cells.concat()).collect();
            cells.sort_unstable();
            let prototype =
                template.prototype.as_ref().filter(|prototype| is_single && !prototype.is_custom());
            if let Some(Ok(rule)) = prototype.map(|prototype| prototype.on(&cells, &template.setting)) {
                draft.clues.retain(|clue| clue.source != source);
                draft.clues.push(Clue { source, rules: vec![rule], cells: vec![cells] });
            }
        }
        draft
    }

    pub fn set(&mut self, orbit: &[usize], is_given: bool) {
        orbit.iter().for_each(|&at| self.givens[at] = if is_given { self.solution[at] } else { 0 });
    }

    /// The rules that one template has placed.
    pub fn count(&self, template: usize) -> usize {
        let clues = self.clues.iter().filter(|clue| clue.source == Source::Template(template));
        clues.map(|clue| clue.rules.len()).sum()
    }

    /// The rules that all templates have placed.
    pub fn elements(&self) -> usize {
        let clues = self.clues.iter().filter(|clue| matches!(clue.source, Source::Template(_)));
        clues.map(|clue| clue.cells.len()).sum()
    }

    pub fn occupancy(&self, plan: &Plan) -> Occupancy {
        Occupancy::around(plan.base.rules.iter().chain(self.clues.iter().flat_map(|clue| &clue.rules)))
    }

    /// The locked rules, and then the clues by their source in reading order. Its givens are the plan's.
    pub fn document(&self, plan: &Plan) -> Document {
        let mut placed = Vec::new();
        for clue in &self.clues {
            let first_cell = |index: usize| clue.cells.get(index).and_then(|cells| cells.iter().min());
            let keyed =
                clue.rules.iter().enumerate().map(|(index, rule)| {
                    ((clue.source, first_cell(index).is_none(), first_cell(index)), rule)
                });
            placed.extend(keyed);
        }
        placed.sort_by_key(|&(key, _)| key);
        let mut document = plan.base.clone();
        for ((source, ..), rule) in placed {
            let annotation = match source {
                Source::Unlocked(index) => &plan.unlocked[index].annotation,
                Source::Template(index) => &plan.templates[index].annotation,
            };
            if *annotation != Annotation::default() {
                document.annotations.insert(document.rules.len(), annotation.clone());
            }
            document.rules.push(rule.clone());
        }
        document
    }
}
