//! Brings a composed puzzle to its level, by hill climbing on its one solution with the logic as the judge.

use ninefold_solver::limits::Stopped;

use super::{
    Setter,
    draft::Draft,
    oracle::{Oracle, Rating},
};
use crate::generate::{
    clues::sites,
    gap::{Gap, Miss},
};

/// The changes tried after the first pass, and the shapes drawn for each. Set by hand: more give puzzles that suit their
/// level better, and take longer.
const CHANGES: usize = 120;
const SKETCHES: usize = 60;

struct Judged {
    draft: Draft,
    oracle: Oracle,
    gap: Gap,
}

impl Setter<'_> {
    /// `draft` must yield to logic, and still does afterwards.
    pub(super) fn refine(&mut self, draft: &mut Draft) -> Result<Oracle, Stopped> {
        let Some(mut best) = self.judged(draft.clone())? else { return self.oracle(draft) };
        let began = self.effort.spent;
        self.drop_spare(&mut best)?;
        for _ in 0..CHANGES {
            if best.gap.miss == Miss::Nothing || !self.effort.may_refine(began, best.gap.miss) {
                break;
            }
            let Some(mut next) = self.changed(&best)? else { continue };
            let Some(mut outlook) = self.outlook(&next, None)? else { continue };
            if !self.find_solution(&mut outlook, &mut next)? || !self.is_plainly_unique(&mut outlook)? {
                continue;
            }
            self.take_if_no_worse(&mut best, next)?;
        }
        *draft = best.draft;
        Ok(best.oracle)
    }

    /// Removes each given and each clue that the puzzle is no worse without.
    fn drop_spare(&mut self, best: &mut Judged) -> Result<(), Stopped> {
        for orbit in self.orbits(&best.draft, true) {
            let mut next = best.draft.clone();
            next.set(orbit, false);
            self.take_if_no_worse(best, next)?;
        }
        self.random.shuffle(&mut best.draft.clues);
        for at in (0..best.draft.clues.len()).rev() {
            if self.may_drop(&best.draft, &best.draft.clues[at]) {
                let mut next = best.draft.clone();
                next.clues.remove(at);
                self.take_if_no_worse(best, next)?;
            }
        }
        Ok(())
    }

    /// A clue reshaped, moved or dropped; or one more, for a solve that is too long.
    fn changed(&mut self, best: &Judged) -> Result<Option<Draft>, Stopped> {
        let (plan, draft) = (self.plan, &best.draft);
        let Some(at) = self.loose_clues(draft).pop() else { return Ok(None) };
        let (mut next, choice) = (draft.clone(), self.random.below(6));
        self.effort.spend(30)?;
        if choice < 3 {
            let change = if best.gap.is_long { (true, choice == 0) } else { (choice == 0, true) };
            if let Some(next) = self.reshaped(draft, at, change, &draft.solution) {
                return Ok(Some(next));
            }
        }
        if !best.gap.is_long {
            next.clues.remove(at);
            if choice == 3 {
                return Ok(Some(next));
            }
        }
        let Some(index) = self.neediest_template(&next) else { return Ok(None) };
        let (occupancy, sites) = (next.occupancy(plan), sites(&plan.templates[index], &plan.base.board));
        let mut is_true = self.rule_judge(draft);
        for _ in 0..SKETCHES {
            self.effort.spend(3)?;
            let clue = self.new_clue(&next, (index, &sites), &draft.solution, &occupancy);
            if let Some(clue) = clue.filter(|clue| clue.rules.iter().all(&mut is_true)) {
                next.clues.push(clue);
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    fn take_if_no_worse(&mut self, best: &mut Judged, next: Draft) -> Result<(), Stopped> {
        let Some(next) = self.judged(next)? else { return Ok(()) };
        // A puzzle that is too easy needs fewer clues, even where its count of harder steps dips on the way.
        let is_leaner =
            self.clutter(&next.draft) + next.gap.givens < self.clutter(&best.draft) + best.gap.givens;
        let are_too_easy = [next.gap, best.gap].iter().all(|gap| gap.miss == Miss::TooEasy);
        if !best.gap.is_no_worse_than(next.gap)
            || is_leaner && (are_too_easy || next.gap.is_no_worse_than(best.gap))
        {
            *best = next;
        }
        Ok(())
    }

    /// `None` unless the draft has the right number of clues and yields to logic.
    fn judged(&mut self, draft: Draft) -> Result<Option<Judged>, Stopped> {
        if self.miscounted_clues(&draft) > 0 {
            return Ok(None);
        }
        let mut oracle = self.oracle(&draft)?;
        let Rating::Solved(route) = self.rate(&mut oracle, &draft, self.quick_techniques())? else {
            return Ok(None);
        };
        let puzzle = (&draft.givens[..], &draft.solution[..]);
        let gap = oracle.rater.judge_route(self.plan, puzzle, &route, &mut self.effort)?;
        Ok(Some(Judged { gap: self.with_givens_counted(gap), draft, oracle }))
    }
}
