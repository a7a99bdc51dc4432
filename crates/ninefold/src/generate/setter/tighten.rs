//! Adds to a draft: what the logic needs to finish it, the local search's perturbation, and givens to reach a
//! count.

use ninefold_solver::limits::Stopped;

use super::{
    Setter,
    draft::{Draft, Source},
    oracle::{Oracle, Rating},
};
use crate::{
    generate::{
        gap,
        gap::{Gap, Miss},
    },
    logic::Candidate,
};

/// The marks of an outline that one change brings back, so that others may go. Set by hand.
const FRESH_MARKS: usize = 8;

impl<'a> Setter<'a> {
    /// Makes the draft solvable by logic as far as the request allows, and says whether it is.
    pub(super) fn tighten(&mut self, draft: &mut Draft) -> Result<(Oracle, bool), Stopped> {
        let (mut oracle, techniques) = (self.oracle(draft)?, self.quick_techniques());
        let refuses_givens = self.wants_no_givens() && self.effort.may_refuse_givens();
        if refuses_givens {
            self.plan.givens.orbits.iter().for_each(|orbit| draft.set(orbit, false));
        }
        let is_bound = self.plan.givens.span().most < self.plan.cells() / 8;
        let mut is_solvable = match self.tiler().filter(|_| is_bound || self.wants_no_givens()) {
            Some(index) => self.recut(&mut oracle, draft, index)?,
            None => self.holds(&mut oracle, draft, &[], techniques)?.is_some(),
        };
        if !is_solvable && !refuses_givens {
            is_solvable = self.give_until_solved(&oracle, draft)?;
        }
        // The solve may still be past a cap on its time, its difficulty or the band of an area.
        let mut spare = self.orbits(draft, false).into_iter();
        while self.plan.target.has_caps() && self.holds(&mut oracle, draft, &[], techniques)?.is_none() {
            let Some(orbit) = spare.next() else { return Ok((oracle, false)) };
            draft.set(orbit, true);
        }
        Ok((oracle, is_solvable))
    }

    /// Gives the cell with the most candidates wherever the easy techniques stop.
    fn give_until_solved(&mut self, oracle: &Oracle, draft: &mut Draft) -> Result<bool, Stopped> {
        let (solution, orbits) = (draft.solution.clone(), self.orbits(draft, false));
        let mut solve = oracle.rater.start(&draft.givens, &solution, &[]);
        while !solve.run(self.plan, self.ceiling.min(self.cheap_band()), &[], &mut self.effort)? {
            self.effort.spend(oracle.rater.cost() / 8)?;
            let state = &mut solve.walk.state;
            let breadth = |orbit: &[usize]| orbit.iter().map(|&at| state.candidates(at).len()).sum::<usize>();
            let Some(orbit) =
                orbits.iter().max_by_key(|orbit| breadth(orbit)).filter(|orbit| breadth(orbit) > 0)
            else {
                return Ok(false);
            };
            draft.set(orbit, true);
            orbit.iter().for_each(|&cell| state.place(Candidate { cell, digit: solution[cell] }));
        }
        Ok(true)
    }

    /// The free orbits that are given, or those that are not, in a random order.
    pub(super) fn orbits(&mut self, draft: &Draft, given: bool) -> Vec<&'a [usize]> {
        let orbits = self.plan.givens.orbits.iter().filter(|orbit| (draft.givens[orbit[0]] != 0) == given);
        let mut orbits: Vec<&[usize]> = orbits.map(Vec::as_slice).collect();
        self.random.shuffle(&mut orbits);
        orbits
    }

    /// Changes the draft a little, in a way that may close the gap. Returns the givens that it added.
    pub(super) fn perturb(&mut self, draft: &mut Draft, gap: Gap) -> Result<Vec<usize>, Stopped> {
        if self.has_mask() {
            return self.change_digits(draft).map(|()| Vec::new());
        }
        let wants_clues = matches!(gap.miss, Miss::Unsolved | Miss::Clues | Miss::ManyGivens);
        if let Some(index) = self.tiler().filter(|_| !wants_clues) {
            self.coarsen(draft, index, &self.plan.templates[index].area);
        }
        let plan = self.plan;
        for (index, _) in plan.templates.iter().enumerate().filter(|(_, template)| template.recipe.outlines) {
            self.outline(draft, index, FRESH_MARKS);
        }
        if wants_clues || self.random.below(2) == 0 {
            self.add_clues(draft, if gap.miss == Miss::ManyGivens { 1 + gap.size / 2 } else { 1 })?;
        }
        let wanted = if self.wants_no_givens() || gap.miss == Miss::ManyGivens && !draft.clues.is_empty() {
            self.random.below(2)
        } else {
            1 + self.random.below(3)
        };
        let fresh = self
            .orbits(draft, false)
            .into_iter()
            .take(wanted * self.plan.cells().div_ceil(128))
            .collect::<Vec<_>>()
            .concat();
        draft.set(&fresh, true);
        Ok(fresh)
    }

    /// Adds clues on given cells, which they may replace. Where there is no room, one clue makes way.
    fn add_clues(&mut self, draft: &mut Draft, count: usize) -> Result<(), Stopped> {
        let plan = self.plan;
        let templates: Vec<usize> = (0..plan.templates.len())
            .filter(|&index| plan.templates[index].amount.span().is_some())
            .collect();
        let mut spots = self.orbits(draft, true);
        for _ in 0..count {
            let Some(&index) = self.random.pick(&templates) else { break };
            let near = spots.pop().map(|orbit| plan.base.board.cell_at(orbit[0]));
            if self.place(draft, index, near)? || self.place(draft, index, None)? {
                continue;
            }
            let own: Vec<usize> = (0..draft.clues.len())
                .filter(|&at| draft.clues[at].source == Source::Template(index))
                .collect();
            if let Some(&at) = self.random.pick(&own) {
                let old = draft.clues.remove(at);
                if !self.place(draft, index, near)? && !self.place(draft, index, None)? {
                    draft.clues.push(old);
                }
            }
            break;
        }
        Ok(())
    }

    /// Moves to a solution that keeps all but a few of the mask's digits.
    fn change_digits(&mut self, draft: &mut Draft) -> Result<(), Stopped> {
        let mut kept = self.plan.givens.forced.clone();
        self.random.shuffle(&mut kept);
        kept.truncate(kept.len().saturating_sub(2 + self.random.below(2 + kept.len() / 12)));
        self.fill(draft, &kept, 10)?;
        draft.givens.fill(0);
        draft.set(&self.plan.givens.forced, true);
        Ok(())
    }

    /// Adds givens until there are enough, keeping only those after which the route still meets the target.
    pub(super) fn pad(&mut self, oracle: &mut Oracle, draft: &mut Draft) -> Result<(), Stopped> {
        let span = self.plan.givens.span();
        for orbit in self.orbits(draft, false) {
            let count = draft.given_count();
            if count < span.least && count + orbit.len() <= span.most {
                draft.set(orbit, true);
                let rating = self.rate(oracle, draft, self.quick_techniques())?;
                let is_harmless = matches!(rating, Rating::Solved(route)
                    if gap::of_steps(&self.plan.target, &route.steps).is_none());
                draft.set(orbit, is_harmless);
            }
        }
        Ok(())
    }
}
