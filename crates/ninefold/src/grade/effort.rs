//! A regression model of a person's solving time, on two measures: the search for singles, and the harder steps.
//! `docs/grading.md` gives the data and the accuracy.

use std::collections::BTreeSet;

use super::Solved;
use crate::{
    document::Document,
    logic::{Band, Route, Technique, cells_scanned},
    rules::Rule,
};

/// The work of a step other than a single, by band. These are estimates: few of the timed puzzles need such steps.
const STEP_WORK: [f64; 6] = [0.2, 1.0, 2.5, 5.0, 12.0, 30.0];

/// The cells of the board that the figures were fitted on, and the simulated solves of one such board.
const CLASSIC_CELLS: usize = 81;
const SOLVES: usize = 32;

/// seconds = `PER_SCANNING` × scanning ^ `EXPONENT` + `PER_WORK` × work. Fitted by least squares on the logarithm,
/// to players' mean times on 901 classics.
const PER_SCANNING: f64 = 6.4;
const EXPONENT: f64 = 0.68;
const PER_WORK: f64 = 17.0;

/// On a board with clues a person finds ideas where the logic grinds, so time beyond a knee grows only with this power.
const POWER_PAST_THE_KNEE: f64 = 0.02;
/// knee = `LEAST_KNEE` × [`drag`], which is the length of an expert's filmed solve times an assumed 1.75. The four
/// constants were fitted by least squares on the logarithm, to 960 films, with a term for each host and year.
const LEAST_KNEE: f64 = 40.0 * 60.0;
const PER_HARD_STALL: f64 = 0.15;
const PER_LOCKED_STALL: f64 = 0.15;
const PER_KIND_OF_LINE: f64 = 0.10;

/// Difficulty is this times the square of ln(seconds / `PER_SCANNING`), which puts it on the card's scale.
const SCALE: f64 = 0.29;

/// The 80th percentile of the time over its mean, if times are log-normal with σ = 0.45. That spread is assumed,
/// not measured.
const FOUR_IN_FIVE: f64 = 1.32;

pub(super) struct Effort {
    /// The time for each classic board's worth of cells.
    seconds: f64,
    /// The board's size in classic boards; 1 for smaller ones.
    size: f64,
}

impl Effort {
    pub fn of(&Solved { document, start, route, solution, .. }: &Solved) -> Self {
        let cells = start.topology.board.cells().count().max(CLASSIC_CELLS);
        let size = cells as f64 / CLASSIC_CELLS as f64;
        let scanning = cells_scanned(start, route, solution, (SOLVES * CLASSIC_CELLS).div_ceil(cells));
        let others = route.steps.iter().filter(|step| !step.technique.is_single());
        let work: f64 = others.map(|step| STEP_WORK[step.technique.band().index()]).sum();
        let mut seconds = PER_SCANNING * (scanning / size).max(1.0).powf(EXPONENT) + PER_WORK * work / size;
        if !start.topology.constrained.is_empty() {
            let knee = LEAST_KNEE * drag(document, route, size);
            seconds = seconds.min(knee * (seconds / knee).powf(POWER_PAST_THE_KNEE));
        }
        Self { seconds, size }
    }

    pub fn difficulty(&self) -> f64 {
        SCALE * (self.seconds / PER_SCANNING).ln().powi(2)
    }

    pub fn minutes(&self) -> f64 {
        self.seconds * self.size / 60.0
    }

    pub fn minutes_for_most(&self) -> f64 {
        self.minutes() * FOUR_IN_FIVE
    }
}

/// How many times as long a long solve takes for its stalls, and for the kinds of line that there are to hold in mind.
///
/// A stall is the way from one digit to the next. It counts as the root of its hard steps, since one idea often does
/// the work of many.
fn drag(document: &Document, route: &Route, size: f64) -> f64 {
    let (mut hard, mut locked) = (0.0, 0.0);
    for stall in route.steps.split_inclusive(|step| step.placement.is_some()) {
        hard += (stall.iter().filter(|step| step.technique.band() >= Band::Hard).count() as f64).sqrt();
        locked += f64::from(stall.iter().any(|step| step.technique == Technique::LOCKED));
    }
    let kind_of_line = |rule: &Rule| if let Rule::Line(line) = rule { Some(line.kind) } else { None };
    let kinds = BTreeSet::from_iter(document.rules.iter().filter_map(kind_of_line)).len();
    (1.0 + hard / size).powf(PER_HARD_STALL)
        * (1.0 + locked / size).powf(PER_LOCKED_STALL)
        * (1.0 + kinds as f64).powf(PER_KIND_OF_LINE)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::logic::{Reason, Search, Step};

    fn drag_of(codes: &[&str], lines: &[&str]) -> f64 {
        let step = |&code: &&str| {
            let technique = Technique::coded(code).unwrap();
            let step = Step { technique, ..Search::first(&[]).step(Reason::NakedSingle) };
            if technique.is_single() { step.placing(0, 1) } else { step }
        };
        let lines = lines.iter().map(|kind| json!({"type": "line", "kind": kind, "cells": ["r1c1", "r1c2"]}));
        let rules = Vec::from_iter(lines.chain([json!({"type": "grid", "origin": "r1c1"})]));
        let document = json!({
            "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 4, "cols": 4}, "digits": 4,
            "givens": vec![0; 16], "rules": rules,
        });
        drag(&Document::read(&document).unwrap(), &Route { steps: codes.iter().map(step).collect() }, 1.0)
    }

    #[test]
    fn steps_drag_less_in_one_stall_than_in_several() {
        let apart = drag_of(&["STR", "NSI", "STR", "NSI"], &[]);
        assert!(drag_of(&["STR", "STR", "NSI"], &[]) < apart);
        assert_eq!(drag_of(&["STR", "STR", "STR", "STR", "NSI"], &[]), apart);
        assert_eq!(drag_of(&["PPR", "PPR", "NSI"], &[]), drag_of(&["PPR", "NSI"], &[]));
    }

    #[test]
    fn lines_drag_by_their_kinds_and_not_by_their_number() {
        assert_eq!(drag_of(&[], &["thermo", "thermo"]), drag_of(&[], &["thermo"]));
        assert!(drag_of(&[], &["thermo", "renban"]) > drag_of(&[], &["thermo"]));
    }
}
