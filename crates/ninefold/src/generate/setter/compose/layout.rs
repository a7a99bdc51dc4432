//! A set of clues that has a solution, and the steps from one to the next.

use std::rc::Rc;

use ninefold_solver::limits::Stopped;

use super::Composer;
use crate::generate::{
    clues::Occupancy,
    outlook::{BIT, Candidates, Cells, Constraint, Solution, Survey, bits},
    setter::draft::{Clue, Draft, Source},
};

// The values here were set by trial, on hard arrows, thermometers, whispers with renbans and region sums with arrows.

/// The clues that are compared for one step, and the best of them for which a solution is sought.
const OFFERS: usize = 200;
const SEARCHES: usize = 20;
/// The most solutions and leaves of a search. A layout that hides its solution deeper is unlikely to yield to logic.
const BOUNDS_TO_FIND: (usize, u64) = (1, 30);
const BOUNDS_TO_SURVEY: (usize, u64) = (24, 50);
/// What halving the search tree counts for, and halving a complete list of solutions, in bits of candidates.
const PER_TREE: usize = 4;
const PER_SOLUTIONS: usize = 16;
/// The price of a form of line, and of a bulb, that is not on the board yet.
const MOTIF_PRICE: usize = 3 * BIT / 2;
const BULB_PRICE: usize = 3 * BIT / 4;
/// How much a new clue may raise the cost. A dot that forces nothing yet still rules out solutions.
const GRACE: usize = BIT / 2;

/// What comes and goes as one.
pub(super) struct Part {
    pub content: Content,
    pub constraints: Vec<Constraint>,
    pub spots: Occupancy,
    pub price: usize,
    /// For a line, its form: the same for all that are shifted, turned or mirrored copies.
    pub motif: Option<u64>,
    pub bulbs: Cells,
}

pub(super) enum Content {
    Clue(Clue),
    /// Positions and their digits.
    Givens(Vec<(usize, u8)>),
}

impl Part {
    pub fn clue(&self) -> Option<&Clue> {
        match &self.content {
            Content::Clue(clue) => Some(clue),
            Content::Givens(_) => None,
        }
    }

    fn cells(&self) -> Cells {
        self.constraints.iter().fold(0, |cells, constraint| cells | constraint.cells)
    }

    /// Setters repeat a few forms, and start several lines from one bulb.
    fn price_beside(&self, others: &[Rc<Self>]) -> usize {
        let is_new = self.motif.is_some() && others.iter().all(|other| other.motif != self.motif);
        let bulbs = others.iter().fold(self.bulbs, |own, other| own & !other.bulbs);
        self.price + MOTIF_PRICE * usize::from(is_new) + BULB_PRICE * bulbs.count_ones() as usize
    }

    fn allows(&self, solution: &Solution) -> bool {
        self.constraints.iter().all(|constraint| constraint.allows(solution))
    }
}

#[derive(Clone)]
pub(super) struct Layout {
    pub parts: Vec<Rc<Part>>,
    /// What they force.
    pub candidates: Candidates,
    /// It has a solution or more.
    pub survey: Survey,
}

impl Layout {
    pub fn solution(&self) -> &Solution {
        &self.survey.solutions[0]
    }

    /// False if the part is known to leave no solution.
    pub fn may_take(&self, part: &Part) -> bool {
        !self.survey.is_complete || self.survey.solutions.iter().any(|solution| part.allows(solution))
    }

    pub fn price(&self) -> usize {
        self.parts.iter().enumerate().map(|(at, part)| part.price_beside(&self.parts[..at])).sum()
    }

    /// How far propagation is from solving it.
    pub fn distance(&self) -> usize {
        self.candidates.doubt() + PER_TREE * self.survey.size()
    }

    pub fn is_made_of(&self, parts: &[Rc<Part>]) -> bool {
        let is_shared = |part| parts.iter().any(|other| Rc::ptr_eq(part, other));
        self.parts.len() == parts.len() && self.parts.iter().all(is_shared)
    }
}

/// Which of the clues that bring a layout nearer to one solution is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Taste {
    /// The one that forces most.
    Forcing,
    /// The one that forces least, for a harder solve.
    Subtle,
}

fn constraints_of<'a>(fixed: &'a [Constraint], parts: &'a [Rc<Part>]) -> Vec<&'a Constraint> {
    fixed.iter().chain(parts.iter().flat_map(|part| &part.constraints)).collect()
}

impl Composer<'_, '_> {
    /// `solution` must be true of the parts.
    pub(super) fn layout(&mut self, parts: Vec<Rc<Part>>, solution: &Solution) -> Result<Layout, Stopped> {
        let mut candidates = self.start.clone();
        self.outlook.propagate(&mut candidates, &constraints_of(&self.fixed, &parts), 0);
        self.surveyed(parts, candidates, solution)
    }

    fn surveyed(
        &mut self,
        parts: Vec<Rc<Part>>,
        candidates: Candidates,
        solution: &Solution,
    ) -> Result<Layout, Stopped> {
        let (constraints, random) = (constraints_of(&self.fixed, &parts), &mut self.setter.random);
        let mut survey = self.outlook.survey(&candidates, &constraints, BOUNDS_TO_SURVEY, random);
        if !survey.solutions.contains(solution) {
            survey.solutions.push(*solution);
        }
        self.setter.effort.spend(self.outlook.take_effort())?;
        Ok(Layout { parts, candidates, survey })
    }

    pub(super) fn draft(&self, layout: &Layout) -> Draft {
        let mut draft = self.bare.clone();
        draft.solution = layout.solution()[..draft.givens.len()].to_vec();
        for part in &layout.parts {
            match &part.content {
                Content::Clue(clue) => draft.clues.push(clue.clone()),
                Content::Givens(givens) => givens.iter().for_each(|&(at, digit)| draft.givens[at] = digit),
            }
        }
        draft
    }

    /// These cells, and about those that share a side with them.
    fn around(&self, cells: Cells) -> Cells {
        let cols = u32::from(self.setter.plan.base.board.cols());
        cells | cells << 1 | cells >> 1 | cells.unbounded_shl(cols) | cells.unbounded_shr(cols)
    }

    /// The layout without `count` of its parts, which mostly lie together. The unlocked rules stay.
    pub(super) fn ruined(&mut self, layout: &Layout, count: usize) -> Result<Layout, Stopped> {
        let mut parts = layout.parts.clone();
        self.setter.random.shuffle(&mut parts);
        let near = parts.first().map_or(0, |first| self.around(first.cells()));
        if self.setter.random.below(8) > 0 {
            parts.sort_by_key(|part| part.cells() & near == 0);
        }
        let is_loose =
            |part: &mut Rc<Part>| part.clue().is_none_or(|clue| matches!(clue.source, Source::Template(_)));
        let gone = Vec::from_iter(parts.extract_if(.., is_loose).take(count));
        gone.iter().filter_map(|part| part.clue()).for_each(|clue| self.vary(clue));
        self.barred = gone.into_iter().next();
        self.layout(parts, layout.solution())
    }

    /// Adds clues until the logic has a chance, or none helps, and then the givens that are allowed.
    pub(super) fn fill_up(&mut self, layout: &mut Layout, taste: Taste) -> Result<(), Stopped> {
        let plan = self.setter.plan;
        if plan.needed_givens() > 0 && self.draft(layout).given_count() == 0 {
            self.add_givens(layout, taste)?;
        }
        let mut misses = 0;
        while misses < plan.templates.len()
            && (!self.is_promising(layout) || self.setter.miscounted_clues(&self.draft(layout)) > 0)
        {
            misses = if self.add_clue(layout, taste)? { 0 } else { misses + 1 };
        }
        let allowed = plan.needed_givens() + self.setter.spare_givens;
        while !self.is_promising(layout)
            && self.draft(layout).given_count() < allowed
            && self.add_givens(layout, taste)?
        {}
        Ok(())
    }

    fn add_givens(&mut self, layout: &mut Layout, taste: Taste) -> Result<bool, Stopped> {
        let offers = self.offers_of_givens(layout, OFFERS / 3);
        self.take_best(layout, offers, (taste, true))
    }

    pub(super) fn add_clue(&mut self, layout: &mut Layout, taste: Taste) -> Result<bool, Stopped> {
        let (plan, draft) = (self.setter.plan, self.draft(layout));
        let Some((index, span)) = self.setter.neediest_template(&draft) else { return Ok(false) };
        let mut offers = self.offers(layout, (index, &draft.occupancy(plan)), OFFERS)?;
        let room = plan.target.most_elements.map_or(usize::MAX, |most| most.saturating_sub(draft.elements()));
        let room = room.min(span.most - draft.count(index));
        offers.retain(|part| self.barred.as_ref().is_none_or(|barred| !Rc::ptr_eq(barred, part)));
        offers.retain(|part| part.clue().is_some_and(|clue| clue.rules.len() <= room));
        // A layout that propagation solves can only be made quicker to solve.
        let is_owed = draft.count(index) < span.least || layout.distance() == 0;
        self.take_best(layout, offers, (taste, is_owed))
    }

    /// Adds the best offer that leaves a solution, and says whether there is one. Unless one is owed, it must help.
    fn take_best(
        &mut self,
        layout: &mut Layout,
        offers: Vec<Rc<Part>>,
        (taste, is_owed): (Taste, bool),
    ) -> Result<bool, Stopped> {
        let (survey, doubt) = (&layout.survey, layout.candidates.doubt());
        // Of an incomplete list, the solutions are much alike.
        let known = &survey.solutions[if survey.is_complete { 0 } else { survey.solutions.len() - 1 }..];
        let mut constraints = constraints_of(&self.fixed, &layout.parts);
        let (settled, mut ranked) = (constraints.len(), Vec::new());
        for part in &offers {
            let mut candidates = layout.candidates.clone();
            constraints.truncate(settled);
            constraints.extend(&part.constraints);
            if !self.outlook.propagate(&mut candidates, &constraints, settled) {
                continue;
            }
            let kept = Vec::from_iter(known.iter().filter(|solution| part.allows(solution)));
            let ruled_out =
                if survey.is_complete { bits(known.len() as u64) - bits(kept.len() as u64) } else { 0 };
            let (forced, ruled_out) = (doubt - candidates.doubt(), PER_SOLUTIONS * ruled_out);
            let gain = match taste {
                Taste::Subtle if survey.is_complete => ruled_out as isize - forced as isize / 16,
                Taste::Subtle | Taste::Forcing => (ruled_out + forced) as isize,
            };
            if is_owed || forced + ruled_out + GRACE > part.price / 2 {
                ranked.push((
                    self.weighed(part.price_beside(&layout.parts)) as isize - gain,
                    part,
                    Box::new(candidates),
                    kept.first().copied(),
                ));
            }
        }
        ranked.sort_by_key(|&(cost, ..)| cost);
        for (rank, (_, part, candidates, kept)) in ranked.into_iter().enumerate() {
            let mut solution = kept.copied();
            if solution.is_none() && !survey.is_complete && rank < SEARCHES {
                constraints.truncate(settled);
                constraints.extend(&part.constraints);
                solution = self
                    .outlook
                    .survey(&candidates, &constraints, BOUNDS_TO_FIND, &mut self.setter.random)
                    .solutions
                    .pop();
            }
            if let Some(solution) = solution {
                let parts = layout.parts.iter().chain([part]).cloned().collect();
                *layout = self.surveyed(parts, *candidates, &solution)?;
                return Ok(true);
            }
        }
        self.setter.effort.spend(self.outlook.take_effort()).map(|()| false)
    }
}
