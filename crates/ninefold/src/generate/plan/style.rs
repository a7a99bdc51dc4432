//! What the named options imply beyond the spec that they stand for: the level's work, and the look of a hand-set
//! puzzle.

use super::{Amount, Images, Level, Plan, Span, Template};
use crate::{
    generate::{Request, variant::Part},
    grade::Symmetry,
    logic::Band,
    random::Random,
    rules::{Footprint, Relabelling, Rule, edge::KROPKI},
};

/// The symmetries that a puzzle's clues are given when the request names none, with their weights.
const USUAL_SYMMETRIES: [(Symmetry, usize); 3] =
    [(Symmetry::Rot180, 5), (Symmetry::Vertical, 3), (Symmetry::Diagonal, 2)];

/// The least number of steps from `Hard` up that make a hard level.
const HARD_STEPS: usize = 2;

/// The pace of cages that cover the grid.
const KILLER_PACE: usize = 125;

impl Request {
    /// Whether it asks for a level from medium up, and for nothing that a hand-set look would stand in the way of.
    pub(super) fn wants_style(&self) -> bool {
        self.band >= Some(Band::Medium) && self.technique.is_none() && !self.minimal
    }
}

impl Plan {
    pub(super) fn apply_style(&mut self, request: &Request) {
        let leaves_work_open = !self.wants_minimal() && self.target.is_band_alone();
        if let Some(band) = request.band.filter(|_| leaves_work_open) {
            if band >= Band::Hard && self.cells() >= 81 {
                self.target.hard_steps = HARD_STEPS;
            }
            // Givens are the means to steer the time, so a request that fixes them has chosen its own.
            if self.givens.count.is_none() && self.givens.forced.is_empty() {
                let has_clues = self.places_clues() || !self.base.rules.iter().all(holds_everywhere);
                self.level = Some(Level::new(band, has_clues.then(|| self.pace()), &self.base.board));
            }
        }
        let is_named = request.spec.is_none();
        match request.symmetry {
            Some(Some(symmetry)) => self.make_symmetric(symmetry),
            None if is_named && self.base.board.digits() <= 9 => {
                self.draws_symmetry = request.wants_style();
                if !self.draws_symmetry && request.givens.is_none() && request.variants.len() == 1 {
                    let has_shape = |template: &&mut Template| {
                        matches!(template.recipe.footprint, Footprint::Path | Footprint::Piece)
                    };
                    for template in self.templates.iter_mut().filter(has_shape) {
                        template.symmetries.add(Symmetry::Rot180);
                    }
                }
            }
            _ => {}
        }
        // Compiling a custom rule costs too much for the composer's many proposals, unless they are needed.
        let is_quick = self.templates.iter().all(|template| template.prototype.is_none());
        self.is_composed = leaves_work_open
            && (self.has_few_givens() || is_quick && request.wants_style())
            && self.can_be_composed();
        for template in self.templates.iter_mut().filter(|_| self.is_composed && is_named) {
            // Short lines fill the last gaps, and long ones break in.
            if template.recipe.footprint == Footprint::Path {
                let (shortest, longest) = (template.recipe.possible_cells)(self.base.board.digits().into());
                template.size = Span::new(
                    template.size.least.min(3).max(shortest),
                    (template.size.most + 1).min(longest),
                );
            }
        }
        if self.is_composed && is_named {
            self.allow_asymmetry(request);
            let is_mirrored = !self.templates.iter().any(Template::tells_sides_apart);
            self.draws_symmetry &= !is_mirrored || self.givens.span().most > 0;
            self.has_mirrored_twins =
                is_mirrored && (self.draws_symmetry || request.symmetry.flatten().is_some());
        }
    }

    /// Lets clues in symmetric places differ in what they say, which one solution without givens needs.
    fn allow_asymmetry(&mut self, request: &Request) {
        let asks_for_dots = request.variants.iter().any(|variant| variant.part() == Part::Some(&KROPKI));
        for template in &mut self.templates {
            if template.recipe.has_bulb {
                template.images = Images::MayTurn;
            } else if template.kind == &KROPKI && !asks_for_dots {
                template.images = Images::Unlike;
            }
        }
        let is_line = |&at: &usize| self.templates[at].recipe.footprint == Footprint::Path;
        let lines = Vec::from_iter((0..self.templates.len()).filter(is_line));
        let has_other_means =
            |template: &Template| template.images != Images::Unlike && template.tells_sides_apart();
        if lines.len() > 1 && !self.templates.iter().any(has_other_means) {
            for (&own, &next) in lines.iter().zip(lines.iter().cycle().skip(1)) {
                self.templates[own].images = Images::MayBeOf(next);
            }
        }
    }

    /// The mean pace of its clues.
    fn pace(&self) -> usize {
        let of =
            |template: &Template| if template.tiles_cages() { KILLER_PACE } else { template.recipe.pace };
        self.templates.iter().map(of).sum::<usize>().checked_div(self.templates.len()).unwrap_or(100)
    }

    pub fn has_few_givens(&self) -> bool {
        self.givens.span().most < self.cells() / 8
    }

    /// The same without the composer, if it has one and may have givens instead.
    pub fn uncomposed(&self) -> Option<Self> {
        (self.is_composed && !self.has_few_givens()).then(|| Self { is_composed: false, ..self.clone() })
    }

    /// The plan with one of the usual symmetries, if the request leaves that to each puzzle.
    pub fn with_symmetry_drawn(&self, random: &mut Random) -> Option<Self> {
        if !self.draws_symmetry {
            return None;
        }
        let is_tiled = self.templates.iter().any(|template| template.amount == Amount::Tile);
        let choices = if is_tiled { 1 } else { 2 + usize::from(self.has_square_boxes()) };
        let mut plan = self.clone();
        plan.make_symmetric(random.weighted(&USUAL_SYMMETRIES[..choices])?);
        // A division has no symmetry, so most of its outline could not be marked.
        for (drawn, own) in
            plan.templates.iter_mut().zip(&self.templates).filter(|(_, own)| own.recipe.outlines)
        {
            drawn.symmetries = own.symmetries.clone();
        }
        Some(plan)
    }

    fn make_symmetric(&mut self, symmetry: Symmetry) {
        // Jigsaw pieces are cut from the regular boxes, so they can have only the symmetries of those.
        let suits_pieces = self.has_square_boxes()
            || matches!(symmetry, Symmetry::Rot180 | Symmetry::Horizontal | Symmetry::Vertical);
        for template in &mut self.templates {
            if suits_pieces || template.recipe.footprint != Footprint::Piece {
                template.symmetries.add(symmetry);
            }
        }
    }

    fn has_square_boxes(&self) -> bool {
        let digits = self.base.board.digits();
        digits.isqrt().pow(2) == digits
    }

    /// Whether the clues can come and go one by one on a small board, and could do nearly all the work.
    fn can_be_composed(&self) -> bool {
        let is_free = |template: &Template| {
            matches!(template.amount, Amount::Some(_)) || template.recipe.footprint == Footprint::Piece
        };
        self.places_clues()
            && !self.has_hidden()
            && self.templates.iter().all(is_free)
            && self.base.board.positions() <= u128::BITS as usize
            && self.base.board.digits() <= 9
            && !self.is_blind_to(Relabelling::TwoEvens)
    }

    /// The givens that no layout of clues can do without.
    pub fn needed_givens(&self) -> usize {
        let is_blind = Relabelling::ALL.into_iter().any(|relabelling| self.is_blind_to(relabelling));
        self.givens
            .forced
            .len()
            .max(self.givens.span().least)
            .max((is_blind || self.has_mirrored_twins).into())
    }

    /// Whether every solution has a twin with its digits so renamed, which only a given can rule out.
    pub fn is_blind_to(&self, relabelling: Relabelling) -> bool {
        let is_blind = |rule: &Rule| {
            rule.is_house_or_region() || relabelling == Relabelling::Reversal && holds_everywhere(rule)
        };
        let mut clues =
            self.templates.iter().filter(|template| template.recipe.footprint != Footprint::Piece);
        self.base.rules.iter().chain(self.unlocked.iter().map(|unlocked| &unlocked.rule)).all(is_blind)
            && self.base.candidates.is_empty()
            && clues.all(|template| template.recipe.blind_to.contains(&relabelling))
    }
}

/// Whether it is a rule of the board, and no clue.
fn holds_everywhere(rule: &Rule) -> bool {
    matches!(rule, Rule::Grid(_) | Rule::House(_) | Rule::Region(_) | Rule::Neighbours(_))
}
