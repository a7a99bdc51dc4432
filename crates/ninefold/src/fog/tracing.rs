//! The way on when the lit clues settle no digit. Setters count on a player to work out where a clue runs under the
//! fog, from its total, the room that other clues leave and the puzzle's words. The logic cannot, so it takes as few
//! clues as it can on trust: they are *traced*.

use ninefold_solver::limits::{Stopped, Watch};

use super::{Light, Stage, View};
use crate::{
    document::Document,
    logic::{Band, Step, Walk},
};

/// A solve that the light takes no further.
pub(super) struct Stall<'a> {
    pub document: &'a Document,
    pub solution: &'a [u8],
    pub light: &'a Light,
    /// The rules that were traced at earlier stalls.
    pub traced: &'a [usize],
    pub steps: &'a [Step],
}

impl Stall<'_> {
    /// Rules that settle a digit once they are traced, and of which none can be spared. Empty if there are none.
    ///
    /// A clue of which nothing shows comes last, and only if the puzzle has unread words, which may tell of it.
    pub fn rules_to_trace(&self, watch: &Watch) -> Result<Vec<usize>, Stopped> {
        let Ok(View { obscured, .. }) = View::of(self.document, self.light, self.traced) else {
            return Ok(Vec::new());
        };
        let is_glimpsed = |&rule: &usize| {
            let cells = self.document.rules[rule].cells();
            cells.is_empty() || cells.iter().any(|&cell| self.light.shows(cell))
        };
        let (glimpsed, unseen): (Vec<_>, Vec<_>) = obscured.into_iter().partition(is_glimpsed);
        let told_of = (!self.document.unread().is_empty()).then(|| [&unseen[..], &glimpsed].concat());
        for rules in [glimpsed].into_iter().chain(told_of) {
            for ceiling in [Band::Hard, Band::Extreme] {
                if self.goes_on(&rules, ceiling, watch)? {
                    return self.without_spare(rules, ceiling, watch);
                }
            }
        }
        Ok(Vec::new())
    }

    fn without_spare(
        &self,
        mut rules: Vec<usize>,
        ceiling: Band,
        watch: &Watch,
    ) -> Result<Vec<usize>, Stopped> {
        for spared in rules.clone() {
            let others: Vec<_> = rules.iter().copied().filter(|&rule| rule != spared).collect();
            if !others.is_empty() && self.goes_on(&others, ceiling, watch)? {
                rules = others;
            }
        }
        rules.sort_unstable();
        Ok(rules)
    }

    /// Whether steps up to the `ceiling` place a digit, with these rules traced too.
    fn goes_on(&self, rules: &[usize], ceiling: Band, watch: &Watch) -> Result<bool, Stopped> {
        let Some(stage) = Stage::of(self.document, self.light, &[self.traced, rules].concat()) else {
            return Ok(false);
        };
        let state = stage.after(self.steps);
        if ceiling == Band::Extreme {
            return Ok(stage.settled_cell(&state, self.solution, watch)?.is_some());
        }
        let route =
            stage.route((Walk::new(state, self.solution), self.solution), ceiling, watch, |_| true)?;
        Ok(!route.steps.is_empty())
    }
}
