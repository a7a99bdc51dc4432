//! The search among readings. All of it, for one puzzle, draws on one budget of work.

use std::cell::Cell;

use ninefold_solver::{limits::Limits, search::Query};

use super::{Assumption, Reading};
use crate::{
    deadline,
    document::Document,
    formats::import::{builder::Import, stored::Stored},
};

/// The most combinations of the groups' meanings that are searched.
const MAX_READINGS: usize = 8;
/// The most meanings that are tried, one by one, on top of a reading that lacks something.
const MAX_ADDITIONS: usize = 4;
/// The nodes for all the readings of one puzzle, and for one of them.
const MAX_NODES: u64 = 50_000;
const MAX_NODES_EACH: u64 = 20_000;
/// What a node counts as in a puzzle with later kinds of rule, and with hidden values, where it takes longer.
const NODE_COSTS: [u64; 2] = [3, 10];
/// What it counts as to compile a reading and start on it.
const START_COST: u64 = 500;
/// The steps for compiling the expressions of all the readings, and of one. They take about a second in all.
const MAX_STEPS: i64 = 20_000_000;
const MAX_STEPS_EACH: i64 = 8_000_000;

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    /// No solution, or just one that is not the stored one.
    Impossible,
    Several,
    Unsettled,
    Unique,
}

pub(super) struct Search<'a> {
    import: &'a Import,
    stored: Option<&'a Stored>,
    nodes: u64,
    steps: Cell<i64>,
}

impl<'a> Search<'a> {
    pub fn new(import: &'a Import, stored: Option<&'a Stored>) -> Self {
        Self { import, stored, nodes: MAX_NODES, steps: Cell::new(MAX_STEPS) }
    }

    /// The puzzle under these assumptions, if it is valid and compiles within the budget.
    pub fn document(&self, assumptions: &[&Assumption]) -> Option<Document> {
        let ration = self.steps.get().min(MAX_STEPS_EACH);
        let (document, spent) = deadline::rationed(ration, || self.import.document_with(assumptions));
        self.steps.update(|steps| steps - spent);
        document?.ok()
    }

    /// Whether these assumptions make a valid puzzle, none of whose rules the stored solution breaks.
    pub fn allows(&self, assumptions: &[&Assumption]) -> bool {
        let document = self.document(assumptions);
        document.is_some_and(|document| self.stored.is_none_or(|stored| !stored.breaks(&document)))
    }

    /// Whether some hidden values suit the stored solution, as far as a short search tells.
    pub fn allows_hidden(&self, reading: &Reading) -> bool {
        let Some(grid) = self.stored.and_then(|stored| stored.whole(&self.import.board)) else { return true };
        let limits = Limits::new().max_nodes(MAX_NODES_EACH / NODE_COSTS[1]);
        let document = self.document(&Vec::from_iter(&reading.assumptions));
        document
            .is_some_and(|document| !document.conflicts(grid, &limits).is_ok_and(|found| !found.is_empty()))
    }

    pub fn judge(&mut self, document: &Document) -> Verdict {
        let has_hidden = !document.declared.is_empty()
            || document.rules.iter().any(|rule| matches!(rule.descriptor().rule_type, "chaos" | "yin_yang"));
        let is_later = document
            .rules
            .iter()
            .any(|rule| rule.descriptor().version > 1 && rule.descriptor().rule_type != "fog");
        let cost = if is_later { NODE_COSTS[usize::from(has_hidden)] } else { 1 };
        let allowed = self.nodes.min(MAX_NODES_EACH) / cost;
        let found = document.find(Query::up_to(2), &Limits::new().max_nodes(allowed));
        let spent = if found.stopped { allowed } else { found.nodes.min(allowed) };
        self.nodes = self.nodes.saturating_sub(spent * cost + START_COST);
        match &found.solutions[..] {
            [_, _, ..] => Verdict::Several,
            _ if found.stopped => Verdict::Unsettled,
            [only] if self.stored.is_none_or(|stored| stored.agrees(only)) => Verdict::Unique,
            _ => Verdict::Impossible,
        }
    }

    /// The reading with its verdict, unless the budget is spent.
    fn tried(&mut self, assumptions: Vec<&Assumption>) -> Option<Reading> {
        let document = (self.nodes > 0).then(|| self.document(&assumptions))?;
        let verdict = document.map_or(Verdict::Impossible, |document| self.judge(&document));
        Some(Reading { verdict: Some(verdict), ..Reading::new(assumptions.into_iter().cloned().collect()) })
    }

    /// With one option of each choice: the first reading with one solution, or else the first that may have any.
    pub fn choose(&mut self, fixed: &[Assumption], choices: &[Vec<Assumption>]) -> Option<Reading> {
        let mut readings: Vec<(usize, Vec<&Assumption>)> = vec![(0, fixed.iter().collect())];
        for options in choices {
            let longer = readings.iter().flat_map(|(rank, reading)| {
                options
                    .iter()
                    .enumerate()
                    .map(move |(at, option)| (rank + at, [&reading[..], &[option]].concat()))
            });
            readings = longer.collect();
            readings.sort_by_key(|&(rank, _)| rank);
            readings.truncate(MAX_READINGS);
        }
        let mut best = None;
        for reading in readings.into_iter().map_while(|(_, reading)| self.tried(reading)) {
            match reading.verdict {
                Some(Verdict::Unique) => return Some(reading),
                Some(Verdict::Impossible) => {}
                _ => _ = best.get_or_insert(reading),
            }
        }
        best
    }

    /// The reading with all of `more`, or else with one of them, if that is at least as good as `wanted`.
    pub fn extend(&mut self, reading: &Reading, more: &[Assumption], wanted: Verdict) -> Option<Reading> {
        let with = |more| reading.assumptions.iter().chain(more).collect();
        let all = self.tried(with(Some(more).filter(|more| !more.is_empty())?))?;
        if all.verdict != Some(Verdict::Impossible) || more.len() == 1 {
            return Some(all).filter(|all| all.verdict >= Some(wanted));
        }
        let mut singles = more.chunks(1).take(MAX_ADDITIONS).map_while(|one| self.tried(with(one)));
        singles.find(|reading| reading.verdict == Some(Verdict::Unique))
    }
}
