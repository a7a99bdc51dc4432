//! A position in which to practise a technique: nothing easier moves it on, and nothing harder is needed after it.

use ninefold_solver::limits::{Stopped, Watch};

use super::{Example, Narrator};
use crate::{
    document::Document,
    logic::{Band, Candidate, Search, State, Step, Technique},
    random::Random,
};

struct Drill<'a> {
    technique: Technique,
    /// The techniques before this one must find nothing in the position.
    floor: Technique,
    solution: &'a [u8],
    watch: &'a Watch<'a>,
}

impl Example {
    /// Easier techniques always do the work of a few others. For those it is enough that the easier bands, or failing
    /// that the basics, are stuck.
    pub(crate) fn for_practice(
        document: &Document,
        start: &State,
        solution: &[u8],
        technique: Technique,
        watch: &Watch,
    ) -> Result<Option<Self>, Stopped> {
        let first_of = |band| Technique::all().find(|other| other.band() >= band).unwrap_or(technique);
        let mut floors =
            vec![technique, first_of(technique.band()), first_of(technique.band().min(Band::Medium))];
        floors.dedup();
        for floor in floors {
            if let Some((state, step)) =
                (Drill { technique, floor, solution, watch }).position(start.clone())?
            {
                return Ok(Some(Self::at(&state, Narrator::new(document, state.clone()).word(&step))));
            }
        }
        Ok(None)
    }
}

impl Drill<'_> {
    /// Follows the solve, and tries each position in which the technique applies.
    fn position<'s>(&self, mut state: State<'s>) -> Result<Option<(State<'s>, Step)>, Stopped> {
        loop {
            if self.stop(&mut state)?.is_some()
                && let Some(mut eased) = self.eased(state.clone())?
            {
                return Ok(self.stop(&mut eased)?.map(|step| (eased, step)));
            }
            if state.open().is_empty() {
                return Ok(None);
            }
            match Search::first(self.solution).easiest(Technique::all(), &state) {
                Some(step) => state.apply(&step),
                None => return Ok(None),
            }
        }
    }

    /// Makes the easier steps, and gives the technique's step if it then has one.
    fn stop(&self, state: &mut State) -> Result<Option<Step>, Stopped> {
        self.advance(state, |other| other < self.floor)?;
        let is_open = !state.open().is_empty();
        let step = is_open.then(|| Search::first(self.solution).run(self.technique, state).next()).flatten();
        Ok(step.filter(|step| step.technique == self.technique))
    }

    fn advance(&self, state: &mut State, is_allowed: impl Fn(Technique) -> bool) -> Result<(), Stopped> {
        let mut search = Search::first(self.solution);
        while !state.open().is_empty()
            && let Some(step) = search.easiest(Technique::all().filter(|&other| is_allowed(other)), state)
        {
            self.watch.spend(0)?;
            state.apply(&step);
        }
        Ok(())
    }

    fn needs_nothing_harder(&self, state: &State) -> Result<bool, Stopped> {
        let mut rest = state.clone();
        self.advance(&mut rest, |other| other <= self.technique)?;
        Ok(rest.open().is_empty())
    }

    /// Gives away true digits, and then false candidates, until nothing harder is needed. A gift that would spoil the
    /// stop is left out.
    fn eased<'s>(&self, mut state: State<'s>) -> Result<Option<State<'s>>, Stopped> {
        if self.needs_nothing_harder(&state)? {
            return Ok(Some(state));
        }
        let is_false = |gift: &Candidate| gift.digit != self.solution[gift.cell];
        let of_cell = |cell| state.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
        let mut gifts: Vec<_> = state.open().iter().flat_map(of_cell).collect();
        Random::new(0).shuffle(&mut gifts);
        gifts.sort_by_key(is_false);
        for gift in gifts {
            if !state.candidates(gift.cell).contains(gift.digit) {
                continue;
            }
            let mut next = state.clone();
            if is_false(&gift) {
                next.eliminate(gift)
            } else {
                next.place(gift)
            }
            if self.stop(&mut next)?.is_some() {
                if self.needs_nothing_harder(&next)? {
                    return Ok(Some(next));
                }
                state = next;
            }
        }
        Ok(None)
    }
}
