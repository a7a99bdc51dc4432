//! Greedy minimisation: removes the givens and clues that the solve can do without.

use ninefold_solver::limits::Stopped;

use super::{
    Setter,
    draft::{Clue, Draft, Source},
    oracle::{Oracle, Techniques},
};
use crate::{generate::plan::Amount, logic::Band};

/// With more steps of the wanted band than this, a solve has no lone difficulty spike. Set by hand: a higher
/// value gives more even puzzles, and takes longer.
const FEW_HARD_STEPS: usize = 2;

impl Setter<'_> {
    /// First removes the givens that easy techniques can do without, since those tests are cheap.
    pub(super) fn loosen(
        &mut self,
        oracle: &mut Oracle,
        draft: &mut Draft,
        fresh: &[usize],
    ) -> Result<(), Stopped> {
        let floor = self.plan.fewest_givens(self.ceiling);
        let mut spare = self.orbits(draft, false);
        while draft.given_count() < floor
            && let Some(orbit) = spare.pop()
        {
            draft.set(orbit, true);
        }
        let techniques = self.quick_techniques();
        // Without its outline nothing can be told of a division, and that takes more than easy techniques.
        let has_easy_pass = fresh.is_empty() && !self.plan.target.has_caps() && !self.plan.has_outline();
        if techniques.ceiling > Band::Easy && has_easy_pass {
            self.drop_givens(oracle, draft, fresh, Techniques { ceiling: Band::Easy, ..techniques })?;
        }
        let hard_steps = self.drop_givens(oracle, draft, fresh, techniques)?;
        self.drop_clues(oracle, draft, hard_steps)
    }

    /// Whether to stop testing removals with the costly techniques: the puzzle is hard enough, and the effort for
    /// polish is spent.
    fn is_lean_enough(&self, draft: &Draft, hard_steps: usize) -> bool {
        // Clues bring easy steps of their own, which is enough to rule a spike out.
        hard_steps > if self.plan.places_clues() { self.plan.target.hard_steps } else { FEW_HARD_STEPS }
            && !self.effort.may_polish()
            && !self.plan.has_outline()
            && !self.plan.wants_minimal()
            && self.plan.target.is_band_alone()
            && draft.given_count() <= self.plan.givens.span().most
    }

    /// Returns the steps of the wanted band that the removals have added to the solve.
    fn drop_givens(
        &mut self,
        oracle: &mut Oracle,
        draft: &mut Draft,
        fresh: &[usize],
        mut techniques: Techniques,
    ) -> Result<usize, Stopped> {
        let (floor, mut hard_steps) = (self.plan.fewest_givens(self.ceiling), 0);
        let mut orbits = self.orbits(draft, true);
        orbits.sort_by_key(|orbit| fresh.contains(&orbit[0]));
        for orbit in orbits {
            if self.is_lean_enough(draft, hard_steps) {
                techniques.ceiling = techniques.ceiling.min(Band::Easy);
            }
            if draft.given_count() >= floor + orbit.len() {
                draft.set(orbit, false);
                let steps = self.holds(oracle, draft, orbit, techniques)?;
                draft.set(orbit, steps.is_none());
                hard_steps += steps.unwrap_or(0);
            }
        }
        Ok(hard_steps)
    }

    fn drop_clues(
        &mut self,
        oracle: &mut Oracle,
        draft: &mut Draft,
        mut hard_steps: usize,
    ) -> Result<(), Stopped> {
        self.random.shuffle(&mut draft.clues);
        for at in (0..draft.clues.len()).rev() {
            if self.ceiling > Band::Easy && self.is_lean_enough(draft, hard_steps) {
                break;
            }
            if !self.may_drop(draft, &draft.clues[at]) {
                continue;
            }
            let clue = draft.clues.remove(at);
            let mut without = self.oracle(draft)?;
            // Once the clue's own cells are filled, it has nothing more to tell, unless of hidden values.
            let own = clue.cells.iter().flatten().filter(|_| !self.plan.has_hidden());
            let goal: Vec<usize> = own.map(|&cell| self.plan.base.board.position(cell)).collect();
            match self.holds(&mut without, draft, &goal, self.quick_techniques())? {
                Some(steps) => (*oracle, hard_steps) = (without, hard_steps.max(steps)),
                None => draft.clues.insert(at, clue),
            }
        }
        Ok(())
    }

    pub(super) fn may_drop(&self, draft: &Draft, clue: &Clue) -> bool {
        match clue.source {
            Source::Unlocked(index) => self.plan.unlocked[index].may_go,
            Source::Template(index) => {
                let span = self.plan.templates[index].amount.span();
                // While there are too many givens, a spare clue may yet replace one.
                span.is_some_and(|span| draft.count(index) >= span.least + clue.rules.len())
                    && draft.given_count() <= self.plan.givens.span().most
            }
        }
    }

    /// Counts the redundant orbits of givens and clues, among those that the request wants minimal.
    pub(super) fn count_spare(&mut self, oracle: &mut Oracle, draft: &Draft) -> Result<usize, Stopped> {
        let mut spare = 0;
        for orbit in if self.plan.minimal { self.orbits(draft, true) } else { Vec::new() } {
            let mut givens = draft.givens.clone();
            orbit.iter().for_each(|&at| givens[at] = 0);
            spare += usize::from(!self.is_ambiguous(oracle, &givens)?);
        }
        for (at, clue) in draft.clues.iter().enumerate() {
            if matches!(clue.source, Source::Template(index) if self.plan.templates[index].amount == Amount::Minimal)
            {
                let mut without = draft.clone();
                without.clues.remove(at);
                let mut oracle = self.oracle(&without)?;
                spare += usize::from(!self.is_ambiguous(&mut oracle, &draft.givens)?);
            }
        }
        Ok(spare)
    }
}
