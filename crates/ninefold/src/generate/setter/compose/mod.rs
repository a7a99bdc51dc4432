//! Searches layouts and solutions together, as a setter works: add the clue that forces most, so long as some solution
//! is left, and when nothing more fits take a few away and go on (large neighbourhood search).

mod layout;
mod pool;
mod refine;

use std::rc::Rc;

use ninefold_solver::limits::Stopped;

use self::{
    layout::{Layout, Part, Taste},
    pool::Pool,
    refine::Judged,
};
use super::{
    Setter,
    draft::{Draft, Source},
};
use crate::{
    generate::{
        clues::Occupancy,
        gap::Miss,
        outlook::{BIT, Candidates, Constraint, Outlook},
        plan::Span,
    },
    logic::Band,
    rules::Geometry,
};

// The values here were set by trial.

/// How much worse a rebuilt layout may be, and still be the one to go on from.
const SLACK: usize = 10 * BIT;
/// Rebuilds in a row that bring no progress, before one more given is allowed.
const PATIENCE: usize = 3;
const UNITS_TO_HALVE_PRICES: u64 = 100_000;
/// The cost of a layout that looks solvable, and that the logic does not solve.
const BEYOND_LOGIC: usize = 30 * BIT;

struct Composer<'s, 'a> {
    setter: &'s mut Setter<'a>,
    /// What stays, as a draft and in the forms that the search needs.
    bare: Draft,
    geometry: Geometry<'s>,
    taken: Occupancy,
    start: Candidates,
    fixed: Vec<Constraint>,
    outlook: Outlook,
    /// By template.
    pools: Vec<Pool>,
    /// The part that was just taken away. Putting it back would waste the step.
    barred: Option<Rc<Part>>,
    /// The layouts that the logic has judged.
    tried: Vec<Vec<Rc<Part>>>,
    /// The effort that had been spent when this puzzle was begun.
    began: u64,
}

impl Setter<'_> {
    /// Makes one puzzle from an empty board, and says whether there is one good enough to stop at.
    pub(super) fn compose(&mut self) -> Result<bool, Stopped> {
        let (plan, Some(mut bare)) = (self.plan, self.lay()?) else { return Ok(false) };
        let unlocked =
            Vec::from_iter(bare.clues.extract_if(.., |clue| matches!(clue.source, Source::Unlocked(_))));
        let mut document = bare.document(plan);
        document.givens = document.board.fill(|at| bare.givens[at]);
        let model = document.model();
        let start = Candidates::new(&model.domains);
        let (outlook, fixed) = Outlook::new(model, std::mem::take(&mut self.tables), self.effort.watch)?;
        let solution = std::array::from_fn(|at| bare.solution.get(at).copied().unwrap_or(0));
        let mut composer = Composer {
            began: self.effort.spent,
            barred: None,
            tried: Vec::new(),
            setter: self,
            geometry: document.geometry(),
            taken: bare.occupancy(plan),
            pools: plan.templates.iter().map(|_| Pool::default()).collect(),
            bare,
            start,
            fixed,
            outlook,
        };
        for (index, _) in plan.templates.iter().enumerate().filter(|(_, each)| each.amount.span().is_some()) {
            composer.stock(index)?;
        }
        let mut parts = Vec::new();
        for clue in unlocked {
            parts.extend(composer.compile(clue, BIT)?);
        }
        let empty = composer.layout(parts, &solution)?;
        let Some(first) = composer.build(empty)? else { return Ok(self.fallback.is_some()) };
        let Judged { mut draft, mut oracle, .. } = composer.refine(first)?;
        self.tables = composer.outlook.into_tables();
        let gap = self.fit_givens(&mut oracle, &mut draft, |_| true)?;
        if gap.miss <= Miss::Blemish {
            self.keep(&draft, gap, false)?;
        }
        Ok(self.fallback.is_some() && gap.miss == Miss::Nothing || !self.wants_another())
    }

    fn wants_another(&self) -> bool {
        self.fallback.is_none() || self.effort.may_compose_another() || self.minds_time()
    }

    /// A template that is short of its count, or else the one of two that covers fewer cells.
    fn neediest_template(&mut self, draft: &Draft) -> Option<(usize, Span)> {
        let spans = self.plan.templates.iter().enumerate();
        let spans = spans.filter_map(|(index, template)| Some((index, template.amount.span()?)));
        let mut open: Vec<_> = spans.filter(|&(index, span)| draft.count(index) < span.most).collect();
        self.random.shuffle(&mut open);
        let owed = open.iter().find(|&&(index, span)| draft.count(index) < span.least);
        let covered = |&&(index, _): &&(usize, _)| {
            let own = draft.clues.iter().filter(|clue| clue.source == Source::Template(index));
            own.flat_map(|clue| &clue.cells).flatten().count()
        };
        let compared = 1 + self.random.below(3);
        owed.or(open.iter().take(compared).min_by_key(covered)).copied()
    }
}

impl Composer<'_, '_> {
    /// Changes a layout until the logic solves it. `None` if the effort for that is spent.
    fn build(&mut self, mut current: Layout) -> Result<Option<Judged>, Stopped> {
        let (mut penalty, mut lowest, mut idle) = (usize::MAX / 2, usize::MAX, 0);
        while self.setter.wants_another()
            && (self.setter.effort.may_compose() || self.setter.plan.has_few_givens())
        {
            let count = 1 + self.setter.random.below(3 + current.parts.len() / 5);
            let mut next = self.ruined(&current, count)?;
            self.fill_up(&mut next, Taste::Forcing)?;
            let [cost, next_cost] =
                [&current, &next].map(|each| each.distance() + self.weighed(each.price()));
            let limit = cost + penalty + self.setter.random.below(SLACK);
            let is_new = !next.is_made_of(&current.parts);
            let is_tried = is_new && self.is_promising(&next) && next_cost < limit + BEYOND_LOGIC;
            if is_tried && let Some(judged) = self.judged(next.clone())? {
                return Ok(Some(judged));
            }
            let next_penalty = if is_tried { BEYOND_LOGIC } else { 0 };
            idle = if next.distance() + next_penalty < lowest { 0 } else { idle + 1 };
            lowest = lowest.min(next.distance() + next_penalty);
            self.setter.has_hope |= next.survey.is_complete;
            if is_new && next_cost + next_penalty <= limit {
                (current, penalty) = (next, next_penalty);
            }
            if idle >= PATIENCE && !self.setter.effort.may_compose_bare(self.setter.has_hope) {
                (self.setter.spare_givens, idle) = (self.setter.spare_givens + 1, 0);
            }
        }
        Ok(None)
    }

    /// A price as it counts now. The search starts choosy about the picture, and grows less so.
    fn weighed(&self, price: usize) -> usize {
        let spent = self.setter.effort.spent - self.began;
        let at_first = 2 * price as u64;
        ((at_first * UNITS_TO_HALVE_PRICES / (UNITS_TO_HALVE_PRICES + spent)) as usize).max(price / 2)
    }

    /// Whether it has one solution, and so small a search tree that the logic may solve it.
    fn is_promising(&self, layout: &Layout) -> bool {
        let most = match self.setter.ceiling {
            Band::VeryEasy | Band::Easy => 0,
            Band::Medium => 2,
            Band::Hard => 5,
            Band::VeryHard | Band::Extreme => 7,
        };
        layout.survey.is_unique() && layout.survey.size() <= most * BIT
    }
}
