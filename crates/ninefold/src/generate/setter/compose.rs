//! Searches layouts and solutions together, as a setter works: add the clue that forces most, so long as some solution
//! is left, and when nothing more fits take a few away and go on (large neighbourhood search).

use ninefold_solver::limits::Stopped;

use super::{
    Setter,
    draft::{Draft, Source},
    oracle::Rating,
    outlook::{BIT, Outlook},
};
use crate::generate::{clues::sites, gap::Miss};

// The values here were set by hand. More proposals give fewer and stronger clues, in fewer tries.

/// The changes that are compared for one step, and the best of them for which a solution is sought.
const PROPOSALS: usize = 24;
const SEARCHES: usize = 5;
/// The shapes drawn for one proposal.
const SKETCHES: usize = 24;
/// Steps in a row that find no change, before a layout counts as full.
const MISSES: usize = 2;
/// How much worse a rebuilt layout may be, and still be the one to go on from.
const SLACK: usize = 6 * BIT;
/// How much a new clue may raise the cost. A dot that forces nothing yet still rules out solutions.
const GRACE: usize = BIT / 2;
/// Rebuilds in a row that bring no progress, before one more given is allowed.
const PATIENCE: usize = 3;
/// The cost of a layout that propagation solves and the logic does not.
const BEYOND_LOGIC: usize = 60 * BIT;

/// A draft with what it forces. The lower its cost, the nearer it is to a puzzle.
struct Layout {
    draft: Draft,
    outlook: Outlook,
    cost: usize,
}

impl Setter<'_> {
    /// Makes one puzzle from an empty board, and says whether it is good enough to stop at.
    pub(super) fn compose(&mut self) -> Result<bool, Stopped> {
        let Some(bare) = self.lay()? else { return Ok(false) };
        let Some(mut draft) = self.build(bare)? else { return Ok(false) };
        let mut oracle = self.refine(&mut draft)?;
        let mut gap = self.judge(&mut oracle, &draft)?;
        if gap.miss == Miss::FewGivens {
            self.pad(&mut oracle, &mut draft)?;
            gap = self.judge(&mut oracle, &draft)?;
        }
        self.effort.note(gap);
        if gap.miss <= Miss::Blemish {
            self.keep(&draft, gap, false)?;
        }
        Ok(self.fallback.is_some() && (gap.miss == Miss::Nothing || !self.effort.may_compose_another()))
    }

    /// Changes a layout until the logic solves it.
    fn build(&mut self, bare: Draft) -> Result<Option<Draft>, Stopped> {
        let Some(mut current) = self.layout(bare, None)? else { return Ok(None) };
        let (mut lowest, mut idle) = (current.cost, 0);
        loop {
            let mut next = current.draft.clone();
            self.ruin(&mut next);
            let Some(mut next) = self.layout(next, None)? else { return Ok(None) };
            self.fill_up(&mut next)?;
            let is_unique = self.is_plainly_unique(&mut next.outlook)?;
            if next.cost != current.cost && self.miscounted_clues(&next.draft) == 0 && is_unique {
                let mut oracle = self.oracle(&next.draft)?;
                if let Rating::Solved(_) = self.rate(&mut oracle, &next.draft, self.quick_techniques())? {
                    return Ok(Some(next.draft));
                }
            }
            if next.outlook.doubt() == 0 {
                next.cost += BEYOND_LOGIC;
            }
            idle = if next.cost < lowest { 0 } else { idle + 1 };
            lowest = lowest.min(next.cost);
            if next.cost <= current.cost + self.random.below(SLACK) {
                current = next;
            }
            if idle >= PATIENCE && !self.effort.may_compose_bare() {
                (self.spare_givens, idle) = (self.spare_givens + 1, 0);
            }
        }
    }

    fn layout(&mut self, draft: Draft, before: Option<&Outlook>) -> Result<Option<Layout>, Stopped> {
        let outlook = self.outlook(&draft, before.map(|before| &before.domains[..]))?;
        Ok(outlook.map(|outlook| Layout { cost: outlook.doubt() + self.clutter(&draft), outlook, draft }))
    }

    /// Takes away a few clues, and sometimes the givens.
    fn ruin(&mut self, draft: &mut Draft) {
        let mut gone = self.loose_clues(draft);
        gone.truncate(1 + self.random.below(2 + gone.len() / 5));
        gone.sort_unstable();
        gone.into_iter().rev().for_each(|at| _ = draft.clues.remove(at));
        for orbit in self.orbits(draft, true) {
            draft.set(orbit, self.random.below(3) > 0);
        }
    }

    /// Adds clues for as long as they help, and then the givens that are allowed.
    fn fill_up(&mut self, layout: &mut Layout) -> Result<(), Stopped> {
        let plan = self.plan;
        if plan.needed_givens() > 0 && layout.draft.given_count() == 0 {
            self.add_given(layout)?;
        }
        let mut misses = 0;
        while misses < MISSES * plan.templates.len()
            && (layout.outlook.doubt() > 0 || self.miscounted_clues(&layout.draft) > 0)
        {
            misses = if self.add_clue(layout)? { 0 } else { misses + 1 };
        }
        let allowed = plan.needed_givens() + self.spare_givens;
        while layout.draft.given_count() < allowed && layout.outlook.doubt() > 0 && self.add_given(layout)? {}
        Ok(())
    }

    fn add_given(&mut self, layout: &mut Layout) -> Result<bool, Stopped> {
        let (domains, mut proposals) = (layout.outlook.domains.clone(), Vec::new());
        let room = self.plan.givens.span().most.saturating_sub(layout.draft.given_count());
        let mut orbits = self.orbits(&layout.draft, false);
        orbits.retain(|orbit| orbit.len() <= room && domains[orbit[0]].len() > 1);
        for (number, orbit) in orbits.into_iter().take(PROPOSALS).enumerate() {
            let mut next = layout.draft.clone();
            let digits = if number % 2 == 0 { next.solution.clone() } else { self.imagine(&domains) };
            orbit.iter().for_each(|&at| next.givens[at] = digits[at]);
            proposals.extend(self.layout(next, Some(&layout.outlook))?);
        }
        self.take_best(layout, proposals, usize::MAX)
    }

    /// Adds a clue, or reshapes one. Half of the proposals are true of the present solution.
    fn add_clue(&mut self, layout: &mut Layout) -> Result<bool, Stopped> {
        let (plan, draft) = (self.plan, &layout.draft);
        let Some(index) = self.neediest_template(draft) else { return Ok(false) };
        let (occupancy, sites) = (draft.occupancy(plan), sites(&plan.templates[index], &plan.base.board));
        let (mut loose, mut is_true) = (self.loose_clues(draft), self.rule_judge(draft));
        loose.retain(|&at| draft.clues[at].source == Source::Template(index));
        let is_shape_alone = plan.templates[index].recipe.is_shape_alone;
        let mut proposals = Vec::new();
        for number in 0..PROPOSALS {
            let must_be_true = number % 2 == 0 && !draft.clues.is_empty();
            let imagined = (!must_be_true && !is_shape_alone).then(|| self.imagine(&layout.outlook.domains));
            let digits = imagined.as_ref().unwrap_or(&draft.solution);
            if number % 3 == 0
                && let Some(at) = loose.pop()
            {
                let shrinks = self.random.below(3) == 0;
                self.effort.spend(30)?;
                if let Some(next) = self.reshaped(draft, at, (true, shrinks), digits) {
                    proposals.extend(self.layout(next, None)?.filter(|next| next.cost < layout.cost));
                }
                continue;
            }
            for _ in 0..SKETCHES {
                self.effort.spend(3)?;
                let clue = self.new_clue(draft, (index, &sites), digits, &occupancy);
                if let Some(clue) = clue
                    .filter(|clue| !must_be_true || !is_shape_alone || clue.rules.iter().all(&mut is_true))
                {
                    let mut next = draft.clone();
                    next.clues.push(clue);
                    proposals.extend(self.layout(next, Some(&layout.outlook))?);
                    break;
                }
            }
        }
        let is_owed = plan.templates[index].amount.span().is_some_and(|span| draft.count(index) < span.least);
        let limit = if is_owed { usize::MAX } else { layout.cost + GRACE };
        self.take_best(layout, proposals, limit)
    }

    /// A template that is short of its count, or else the one of two that covers fewer cells.
    pub(super) fn neediest_template(&mut self, draft: &Draft) -> Option<usize> {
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
        owed.or(open.iter().take(compared).min_by_key(covered)).map(|&(index, _)| index)
    }

    /// Moves to the cheapest proposal below `limit` that has a solution, and says whether there is one.
    fn take_best(
        &mut self,
        layout: &mut Layout,
        mut proposals: Vec<Layout>,
        limit: usize,
    ) -> Result<bool, Stopped> {
        proposals.retain(|proposal| proposal.cost < limit);
        proposals.sort_by_key(|proposal| proposal.cost);
        for (rank, mut proposal) in proposals.into_iter().enumerate() {
            let has_solution = match rank < SEARCHES {
                true => self.find_solution(&mut proposal.outlook, &mut proposal.draft)?,
                false => self.allows_solution(&mut proposal.outlook, &proposal.draft)?,
            };
            if has_solution {
                *layout = proposal;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
