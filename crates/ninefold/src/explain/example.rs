//! A worked example of each technique, which the engine finds afresh in a stored puzzle.

use serde::Serialize;

use super::{Narrator, Step};
use crate::{
    document::Document,
    grid::Grid,
    logic::{Band, Search, State, Technique, Walk},
};

/// A technique's code, a tab, and a puzzle whose solve passes an instance of it. ninefold made them all.
const PUZZLES: &str = include_str!("examples.tsv");

/// A position, and one step in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Example {
    /// The digits placed so far, givens included.
    pub grid: Grid,
    /// For each place of the grid, row after row, the candidates left.
    pub candidates: Vec<Vec<u8>>,
    /// The step.
    pub step: Step,
}

impl Example {
    /// The text of the puzzle that shows a technique.
    pub(crate) fn puzzle_for(technique: Technique) -> Option<&'static str> {
        PUZZLES
            .lines()
            .chain(super::variant::EXAMPLES.lines())
            .find_map(|line| line.strip_prefix(technique.code())?.strip_prefix('\t'))
    }

    /// Whether a classic has no use for the technique.
    pub(crate) fn needs_variant(technique: Technique) -> bool {
        super::variant::EXAMPLES.lines().any(|line| line.starts_with(technique.code()))
    }

    /// The technique's first step in the solve. A solve never reaches some techniques, since easier ones cover
    /// them; for those it is the first instance in a position that the basics cannot move on.
    pub(crate) fn find(
        document: &Document,
        start: State,
        solution: &[u8],
        technique: Technique,
    ) -> Option<Self> {
        let on_route = Self::first(document, start.clone(), solution, |_, step| {
            (step.technique == technique && !step.is_bookkeeping()).then(|| step.clone())
        });
        let when_stuck = |band| {
            Self::first(document, start.clone(), solution, |state, step| {
                (step.technique.band() >= band)
                    .then(|| Search::first(solution).run(technique, state).next())?
            })
        };
        on_route.or_else(|| when_stuck(technique.band())).or_else(|| when_stuck(Band::Medium))
    }

    pub(super) fn at(state: &State, step: Step) -> Self {
        let board = &state.topology.board;
        let candidates = (0..board.positions())
            .map(|cell| board.range().digits_of(state.candidates(cell)).collect())
            .collect();
        Self { grid: board.fill(|cell| state.value(cell)), candidates, step }
    }

    fn first(
        document: &Document,
        start: State,
        solution: &[u8],
        choose: impl Fn(&State, &crate::logic::Step) -> Option<crate::logic::Step>,
    ) -> Option<Self> {
        let mut walk = Walk::new(start, solution);
        loop {
            let state = walk.state.clone();
            if let Some(step) = choose(&state, &walk.advance(Band::Extreme)?) {
                return Some(Self::at(&state, Narrator::new(document, state.clone()).word(&step)));
            }
        }
    }
}
