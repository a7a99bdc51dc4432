//! A validated request: what is fixed, what may be placed, and what the grade card must say.

mod area;
mod context;
mod givens;
mod level;
mod named;
mod read;
mod rules;
mod style;
mod symmetry;
mod target;
mod template;

use std::time::Duration;

pub(super) use self::{
    context::{Prototype, Setting},
    givens::Givens,
    level::Level,
    rules::Unlocked,
    symmetry::Symmetries,
    target::{Difficulty, Issues, Target},
    template::{Amount, Images, Template},
};
use super::Request;
pub(super) use super::span::Span;
use crate::{
    document::{Document, hash_text},
    error::Result,
    grade::GradeOptions,
    logic::Band,
    rules::{HouseGrid, Rule, house::BOX},
};

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The board and the locked rules. Its givens are the digits that the request fixes.
    pub base: Document,
    pub unlocked: Vec<Unlocked>,
    pub templates: Vec<Template>,
    pub givens: Givens,
    pub minimal: bool,
    pub target: Target,
    /// The work that the solve should take, unless the request leaves it free.
    pub level: Option<Level>,
    /// Whether each puzzle's clues get a symmetry of its own.
    pub draws_symmetry: bool,
    /// Whether the mirror image of a solution obeys the clues too.
    pub has_mirrored_twins: bool,
    /// Whether the layout and the solution are searched together, to do with few givens or none.
    pub is_composed: bool,
    /// Whether a `fog` rule is to be made for each puzzle.
    pub lays_fog: bool,
    /// The publishing checks alone.
    pub checks: GradeOptions,
    /// The checks, and the fields that the request wants on each card.
    pub card: GradeOptions,
    pub bounds: Bounds,
}

/// A spec's `limits`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bounds {
    pub results: Option<u64>,
    pub attempts: Option<u64>,
    pub time: Option<Duration>,
    pub seed: Option<u64>,
}

impl Plan {
    /// The plan, and the request's fingerprint.
    pub fn of(request: &Request) -> Result<(Self, String)> {
        let mut spec = named::spec_of(request)?;
        let layout = request.spec.as_ref().filter(|spec| spec["format"] == "sudoku-puzzle");
        let mut plan = Self::read(&spec, layout, request.minimal)?;
        plan.apply_style(request);
        if let Some(members) = spec.as_object_mut() {
            let demands = [
                "board",
                "digits",
                "givens",
                "rules",
                "symmetry",
                "where",
                "quality",
                "lowest_digit",
                "unknowns",
                "layers",
                "definitions",
            ];
            members.retain(|key, _| demands.contains(&key.as_str()));
        }
        Ok((plan, hash_text(&serde_json_canonicalizer::to_vec(&spec).unwrap_or_default())))
    }

    /// Whether the puzzle is one grid with regular boxes, and nothing else.
    pub fn is_plain(&self) -> bool {
        let digits = usize::from(self.base.board.digits());
        matches!(self.base.rules[..], [Rule::Grid(HouseGrid { box_shape: Some(_), .. })])
            && self.base.board.positions() == digits * digits
            && self.base.candidates.is_empty()
            && self.unlocked.is_empty()
            && self.templates.is_empty()
            && !self.lays_fog
    }

    /// Whether it is a plain 9×9 in which any cell may be given.
    pub fn is_free_classic(&self) -> bool {
        self.is_plain()
            && matches!(self.base.rules[0], Rule::Grid(HouseGrid { box_shape: Some((3, 3)), .. }))
            && self.givens.forced.is_empty()
            && self.givens.most_possible() == 81
    }

    /// The number of givens at which removal stops. Above `VeryEasy` it is 0: all that can go is removed, and
    /// givens are then added back to reach the requested count.
    pub fn fewest_givens(&self, ceiling: Band) -> usize {
        let span = self.givens.span();
        if self.minimal || self.target.floor() > Band::VeryEasy {
            return 0;
        }
        // Singles can finish a grid with very few givens, but a beginner does not find that very easy. The
        // percentages are set by hand.
        let percent = match self.places_clues() {
            _ if ceiling > Band::VeryEasy => 0,
            false if self.base.rules.iter().all(|rule| matches!(rule, Rule::Grid(_))) => 42,
            false => 28,
            true => 0,
        };
        span.nearest(self.cells() * percent / 100)
    }

    /// Whether a puzzle of this band must be judged on its whole card, and not on its band alone.
    pub fn needs_card(&self, band: Band) -> bool {
        let may_spike = band >= Band::Hard && !self.target.bands.is_empty();
        may_spike || !self.target.is_band_alone() || !self.is_plain()
    }

    /// Whether some template places more than jigsaw pieces.
    pub fn places_clues(&self) -> bool {
        self.templates.iter().any(|template| template.kind != &BOX)
    }

    /// Whether a solution has more to it than its digits.
    pub fn has_hidden(&self) -> bool {
        let hides = |rule: &Rule| {
            (rule.goes_beyond_digits() || rule.has_hidden_variables()) && !matches!(rule, Rule::Fog(_))
        };
        !self.base.declared.is_empty() || self.base.rules.iter().any(hides)
    }

    /// Whether some template marks where a division runs.
    pub fn has_outline(&self) -> bool {
        self.templates.iter().any(|template| template.recipe.outlines)
    }

    pub fn wants_minimal(&self) -> bool {
        self.minimal || self.templates.iter().any(|template| template.amount == Amount::Minimal)
    }

    pub fn cells(&self) -> usize {
        self.base.board.cells().count()
    }
}
