//! Taking from a draft the givens and clues that the solve can do without.

use super::{
    Setter,
    bench::Bench,
    draft::{Clue, Draft, Source},
};
use crate::{generate::plan::Amount, limits::Stopped};

impl Setter<'_> {
    pub(super) fn drop_givens(
        &mut self,
        bench: &mut Bench,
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
        let mut orbits = self.orbits(draft, true);
        orbits.sort_by_key(|orbit| fresh.contains(&orbit[0]));
        for orbit in orbits {
            if draft.given_count() >= floor + orbit.len() {
                draft.set(orbit, false);
                let is_needed = !self.holds(bench, draft, orbit)?;
                draft.set(orbit, is_needed);
            }
        }
        Ok(())
    }

    pub(super) fn drop_clues(&mut self, bench: &mut Bench, draft: &mut Draft) -> Result<(), Stopped> {
        self.random.shuffle(&mut draft.clues);
        for at in (0..draft.clues.len()).rev() {
            if !self.may_drop(draft, &draft.clues[at]) {
                continue;
            }
            let clue = draft.clues.remove(at);
            let mut without = self.bench(draft)?;
            if self.holds(&mut without, draft, &[])? {
                *bench = without;
            } else {
                draft.clues.insert(at, clue);
            }
        }
        Ok(())
    }

    fn may_drop(&self, draft: &Draft, clue: &Clue) -> bool {
        match clue.source {
            Source::Start(index) => self.plan.starts[index].may_go,
            Source::Template(index) => {
                let span = self.plan.templates[index].amount.span();
                // While there are too many givens, a spare clue may yet replace one.
                span.is_some_and(|span| draft.count(index) >= span.least + clue.rules.len())
                    && draft.given_count() <= self.plan.givens.span().most
            }
        }
    }

    /// Among what should be minimal, the orbits and clues that uniqueness does not need.
    pub(super) fn count_spare(&mut self, bench: &mut Bench, draft: &Draft) -> Result<usize, Stopped> {
        let mut spare = 0;
        for orbit in if self.plan.minimal { self.orbits(draft, true) } else { Vec::new() } {
            let mut givens = draft.givens.clone();
            orbit.iter().for_each(|&at| givens[at] = 0);
            spare += usize::from(!self.is_ambiguous(bench, &givens)?);
        }
        for (at, clue) in draft.clues.iter().enumerate() {
            if matches!(clue.source, Source::Template(index) if self.plan.templates[index].amount == Amount::Minimal)
            {
                let mut without = draft.clone();
                without.clues.remove(at);
                let mut bench = self.bench(&without)?;
                spare += usize::from(!self.is_ambiguous(&mut bench, &draft.givens)?);
            }
        }
        Ok(spare)
    }
}
