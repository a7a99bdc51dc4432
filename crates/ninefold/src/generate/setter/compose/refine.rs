//! Brings a composed puzzle to its level, by hill climbing with the logic as the judge.

use std::rc::Rc;

use ninefold_solver::limits::Stopped;

use super::{
    Composer,
    layout::{Layout, Taste},
};
use crate::generate::{
    gap::{Gap, Miss},
    outlook::BIT,
    setter::{
        draft::Draft,
        oracle::{Oracle, Rating},
    },
};

/// How far the search may wander, and the largest search tree that it passes through. Set by trial.
const STEPS_AWAY: usize = 4;
const LARGEST_TREE: usize = 6 * BIT;

/// A layout that the logic solves.
pub(super) struct Judged {
    layout: Layout,
    pub draft: Draft,
    pub oracle: Oracle,
    gap: Gap,
}

impl Composer<'_, '_> {
    /// Few layouts near a puzzle are puzzles too, so the search wanders a few steps from the best before it goes back.
    pub(super) fn refine(&mut self, mut best: Judged) -> Result<Judged, Stopped> {
        let to_build = self.setter.effort.spent - self.began;
        self.drop_spare(&mut best)?;
        let (mut current, mut steps, mut improved) = (best.layout.clone(), 0, self.setter.effort.spent);
        while self.setter.effort.may_refine(best.gap, improved, to_build) {
            let (next, before) = (self.changed(&current, best.gap)?, best.gap);
            steps += 1;
            if self.take_if_no_worse(&mut best, next.clone())? {
                self.drop_spare(&mut best)?;
                steps = usize::MAX;
            } else if next.survey.size() <= LARGEST_TREE {
                current = next;
            }
            if steps >= STEPS_AWAY {
                (current, steps) = (best.layout.clone(), 0);
            }
            if !before.is_no_worse_than(best.gap) {
                improved = self.setter.effort.spent;
            }
        }
        Ok(best)
    }

    /// Removes each given and each clue that the puzzle is no worse without.
    fn drop_spare(&mut self, best: &mut Judged) -> Result<(), Stopped> {
        let mut spare = best.layout.parts.clone();
        self.setter.random.shuffle(&mut spare);
        spare.sort_by_key(|part| part.clue().is_some());
        for part in spare {
            if part.clue().is_none_or(|clue| self.setter.may_drop(&best.draft, clue)) {
                let others = best.layout.parts.iter().filter(|other| !Rc::ptr_eq(other, &part));
                let next = self.layout(others.cloned().collect(), best.layout.solution())?;
                self.take_if_no_worse(best, next)?;
            }
        }
        Ok(())
    }

    /// A few clues dropped or replaced; or one more, for a solve that is too long.
    fn changed(&mut self, layout: &Layout, gap: Gap) -> Result<Layout, Stopped> {
        let is_forcing = gap.is_long || self.setter.random.below(4) == 0;
        let taste = if is_forcing { Taste::Forcing } else { Taste::Subtle };
        let count = self.setter.random.below(2) + usize::from(!gap.is_long);
        let mut next = self.ruined(layout, count)?;
        if gap.is_long {
            self.add_clue(&mut next, taste)?;
        }
        self.fill_up(&mut next, taste).map(|()| next)
    }

    fn take_if_no_worse(&mut self, best: &mut Judged, next: Layout) -> Result<bool, Stopped> {
        let Some(next) = self.judged(next)? else { return Ok(false) };
        // A puzzle that is too easy needs to force less, even where its count of harder steps dips on the way.
        let are_too_easy = [next.gap, best.gap].iter().all(|gap| gap.miss == Miss::TooEasy);
        let is_leaner = next.layout.price() < best.layout.price();
        let is_taken = !best.gap.is_no_worse_than(next.gap)
            || are_too_easy && (is_leaner || next.layout.distance() > best.layout.distance())
            || is_leaner && next.gap.is_no_worse_than(best.gap);
        if is_taken {
            *best = next;
        }
        Ok(is_taken)
    }

    /// `None` unless the layout is new, has the right number of clues and yields to logic.
    pub(super) fn judged(&mut self, layout: Layout) -> Result<Option<Judged>, Stopped> {
        if !self.is_promising(&layout) || self.tried.iter().any(|parts| layout.is_made_of(parts)) {
            return Ok(None);
        }
        self.tried.push(layout.parts.clone());
        let draft = self.draft(&layout);
        if self.setter.miscounted_clues(&draft) > 0 {
            return Ok(None);
        }
        let (mut oracle, setter) = (self.setter.oracle(&draft)?, &mut *self.setter);
        let rating = setter.rate(&mut oracle, &draft, setter.quick_techniques())?;
        let Rating::Solved(route) = rating else {
            return Ok(None);
        };
        let puzzle = (&draft.givens[..], &draft.solution[..]);
        let gap = oracle.rater.judge_route(setter.plan, puzzle, &route, &mut setter.effort)?;
        Ok(Some(Judged { gap: setter.with_givens_counted(gap), layout, draft, oracle }))
    }
}
