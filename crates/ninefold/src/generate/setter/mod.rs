//! Generates a puzzle of any kind by iterated local search: lay out clues on a random solution, add what the logic
//! needs to finish it, remove what is redundant, and then perturb and repeat until its grade card meets the
//! request.

mod cages;
mod compose;
mod draft;
mod fog;
mod lay;
mod loosen;
mod oracle;
mod tighten;

use ninefold_solver::limits::Stopped;

use self::{
    draft::Draft,
    oracle::{Rating, Techniques},
};
use super::{
    Generated,
    effort::Effort,
    gap::{self, Gap, Miss},
    outlook::Tables,
    plan::{Difficulty, Plan},
};
use crate::{
    error::Result as Outcome,
    logic::{Band, Technique},
    random::Random,
};

// The values here were set by hand. They trade time spent improving one solution against fresh starts.

/// Changes in a row that bring no progress, before starting again on a new solution.
const PATIENCE: usize = 12;
/// The same under a mask of givens, where a change is cheap and seldom helps.
const PATIENCE_UNDER_A_MASK: usize = 600;
/// The puzzles compared for the least or the greatest difficulty, unless the request says.
const PUZZLES_TO_COMPARE: u64 = 20;

/// Techniques that take most of the time of a failed solve and seldom rescue one.
const SLOW_AND_RARE: [&str; 11] =
    ["JLF", "FSW", "FJF", "FRK", "MCL", "3DM", "FIR", "APE", "AXY", "DEB", "AAC"];

struct Setter<'a> {
    plan: &'a Plan,
    random: Random,
    effort: Effort<'a>,
    /// The hardest band whose techniques this attempt may use.
    ceiling: Band,
    /// The techniques that quick solves leave out.
    skipped: &'a [Technique],
    /// Whether those include all that assume uniqueness, so that a quick solve proves it. With hidden values, a search
    /// takes far longer.
    proves_by_logic: bool,
    /// The givens that the composer may use beyond those that it must.
    spare_givens: usize,
    /// Whether some layout has come near to one solution.
    has_hope: bool,
    /// The composer's, which serve all its attempts.
    tables: Tables,
    /// Whether the fallback takes as long as its level should.
    has_met_time: bool,
    /// The best puzzle so far that meets the request, with its blemishes or its rank by difficulty.
    fallback: Option<(usize, Generated)>,
}

pub(super) fn set(plan: &Plan, mut random: Random, effort: Effort) -> Outcome<Generated> {
    let watch = effort.watch;
    let symmetric = plan.with_symmetry_drawn(&mut random);
    let plan = symmetric.as_ref().unwrap_or(plan);
    let uncomposed = plan.uncomposed();
    let may_skip = !plan.wants_minimal() && plan.target.is_band_alone();
    let mut skipped: Vec<_> =
        SLOW_AND_RARE.into_iter().filter(|_| may_skip).filter_map(Technique::coded).collect();
    let proves_by_logic = may_skip && plan.has_hidden();
    skipped.extend(Technique::all().filter(|technique| proves_by_logic && technique.assumes_uniqueness()));
    let mut setter = Setter {
        plan,
        skipped: &skipped,
        proves_by_logic,
        random,
        effort,
        ceiling: Band::VeryEasy,
        spare_givens: 0,
        has_hope: false,
        tables: Tables::default(),
        has_met_time: false,
        fallback: None,
    };
    let seeks_extreme = matches!(plan.target.difficulty, Some(Difficulty::Least | Difficulty::Most));
    let mut finished = 0;
    for attempt in 0..plan.bounds.attempts.unwrap_or(u64::MAX) {
        setter.ceiling = setter.choose_ceiling(attempt);
        if let Some(uncomposed) = &uncomposed
            && setter.fallback.is_none()
            && !setter.effort.may_compose()
        {
            setter.plan = uncomposed;
        }
        let outcome = if setter.plan.is_composed { setter.compose() } else { setter.attempt(seeks_extreme) };
        let Ok(is_met) = outcome else { break };
        finished += u64::from(is_met);
        if finished >= if seeks_extreme { plan.bounds.attempts.unwrap_or(PUZZLES_TO_COMPARE) } else { 1 } {
            break;
        }
    }
    // After a timeout the best so far depends on the machine's speed, so it is returned only where the request asks
    // for the least or the greatest difficulty.
    let fallback = setter.fallback.take().filter(|_| seeks_extreme || finished > 0 || watch.spend(0).is_ok());
    fallback.map(|(_, made)| made).ok_or_else(|| setter.effort.failure())
}

impl<'a> Setter<'a> {
    /// The grader's own techniques.
    fn all_techniques(&self) -> Techniques<'a> {
        Techniques { ceiling: self.ceiling, banned: &[] }
    }

    /// The same without the slow and rare ones: enough to show that a draft is solvable.
    fn quick_techniques(&self) -> Techniques<'a> {
        Techniques { ceiling: self.ceiling, banned: self.skipped }
    }

    fn choose_ceiling(&mut self, attempt: u64) -> Band {
        let (plan, target) = (self.plan, &self.plan.target);
        let (floor, ceiling) = (target.floor(), target.ceiling());
        let wants_few = plan.wants_minimal() || plan.givens.span().is_bounded() && attempt > 0;
        match target.difficulty {
            Some(Difficulty::Least) if attempt.is_multiple_of(2) => floor,
            Some(Difficulty::Most | Difficulty::Between(..)) => ceiling,
            // The composer stays with one ceiling, and easy steps alone seldom do without givens.
            _ if plan.is_composed && target.bands.is_empty() => Band::Hard.max(floor).min(ceiling),
            _ if wants_few || target.wanted().next().is_some() && attempt > 2 => ceiling,
            _ => {
                let usual = Band::Easy..=if plan.cells() > 81 { Band::Easy } else { Band::Hard };
                let bands = if target.bands.is_empty() {
                    &Band::ALL[usual.start().index()..=usual.end().index()]
                } else {
                    &target.bands
                };
                self.random.pick(bands).map_or(ceiling, |&band| band.max(floor).min(ceiling))
            }
        }
    }

    /// Hill-climbs from one first draft, and says whether that gave a puzzle good enough to stop at.
    fn attempt(&mut self, seeks_extreme: bool) -> Result<bool, Stopped> {
        let Some(mut best) = self.lay()? else { return Ok(false) };
        let mut best_gap = self.settle(&mut best, &[])?;
        let patience = if self.has_mask() { PATIENCE_UNDER_A_MASK } else { PATIENCE };
        let mut idle = 0;
        while idle < patience {
            if best_gap.miss <= Miss::Blemish {
                self.keep(&best, best_gap, seeks_extreme)?;
            }
            if best_gap.miss == Miss::Nothing
                || self.fallback.is_some()
                    && !seeks_extreme
                    && !self.effort.may_polish()
                    && !self.minds_time()
                || seeks_extreme && best_gap.miss == Miss::Blemish
            {
                return Ok(self.fallback.is_some());
            }
            // Changes to cages only make the solve longer.
            if !self.can_change(&best) || best_gap.is_long && self.tiler().is_some() {
                return Ok(false);
            }
            let mut next = best.clone();
            let fresh = self.perturb(&mut next, best_gap)?;
            let gap = self.settle(&mut next, &fresh)?;
            idle = if best_gap.is_no_worse_than(gap) { idle + 1 } else { 0 };
            if gap.is_no_worse_than(best_gap) {
                (best, best_gap) = (next, gap);
            }
        }
        Ok(false)
    }

    /// Makes the draft solvable, minimises it and judges it. The `fresh` givens are the last to be tried for
    /// removal.
    fn settle(&mut self, draft: &mut Draft, fresh: &[usize]) -> Result<Gap, Stopped> {
        let (mut oracle, is_solvable) = self.tighten(draft)?;
        if is_solvable {
            self.loosen(&mut oracle, draft, fresh)?;
        }
        self.fit_givens(&mut oracle, draft, |setter| !setter.minds_givens() || !setter.effort.may_polish())
    }

    /// Judges a draft, after adding givens if it has too few, or if its solve is too long and `may_shorten` holds.
    fn fit_givens(
        &mut self,
        oracle: &mut oracle::Oracle,
        draft: &mut Draft,
        may_shorten: fn(&Self) -> bool,
    ) -> Result<Gap, Stopped> {
        let mut gap = self.judge(oracle, draft)?;
        if gap.miss == Miss::FewGivens {
            self.pad(oracle, draft)?;
            gap = self.judge(oracle, draft)?;
        } else if gap.is_long && may_shorten(self) {
            self.shorten(oracle, draft, &mut gap)?;
        }
        self.effort.note(gap);
        Ok(gap)
    }

    /// Adds givens to a solve that is too long, if it is the better for them.
    fn shorten(
        &mut self,
        oracle: &mut oracle::Oracle,
        draft: &mut Draft,
        gap: &mut Gap,
    ) -> Result<(), Stopped> {
        let mut shorter = draft.clone();
        let puzzle = (&mut shorter.givens[..], &draft.solution[..]);
        oracle.rater.shorten(self.plan, puzzle, &mut self.random, &mut self.effort)?;
        // More givens can leave the clues with nothing to do.
        let shorter_gap = self.judge(oracle, &shorter)?;
        if shorter_gap.is_no_worse_than(*gap) {
            (*draft, *gap) = (shorter, shorter_gap);
        }
        Ok(())
    }

    /// Whether to go on because no puzzle so far takes as long as its level should. Few small boards can.
    fn minds_time(&self) -> bool {
        !self.has_met_time && self.plan.cells() == 81 && self.effort.may_seek_time()
    }

    fn judge(&mut self, oracle: &mut oracle::Oracle, draft: &Draft) -> Result<Gap, Stopped> {
        let (plan, givens) = (self.plan, draft.given_count());
        let route = match self.rate(oracle, draft, self.all_techniques())? {
            Rating::Stuck(_, left) => return Ok(Gap::new(Some((Miss::Unsolved, left)), None, givens)),
            Rating::Solved(route) => route,
        };
        if let wrong @ 1.. = self.miscounted_clues(draft) {
            return Ok(Gap::new(Some((Miss::Clues, wrong)), Some(route.band()), givens));
        }
        let mut gap = oracle.rater.judge(plan, (&draft.givens, &draft.solution), &route, &mut self.effort)?;
        if gap.miss < Miss::Spare
            && let spare @ 1.. = self.count_spare(oracle, draft)?
        {
            (gap.miss, gap.size) = (Miss::Spare, spare);
        }
        Ok(self.with_givens_counted(gap))
    }

    /// Whether a given that the request does not ask for is a blemish. At an easy level the time matters more.
    fn minds_givens(&self) -> bool {
        let is_easy = self.plan.level.as_ref().is_some_and(|level| level.band <= Band::Easy);
        self.plan.is_composed || self.wants_no_givens() && !is_easy
    }

    fn with_givens_counted(&self, gap: Gap) -> Gap {
        match gap.givens.saturating_sub(self.plan.needed_givens()) {
            extra @ 1.. if self.minds_givens() => {
                gap.blemished(gap::FIRST_GIVEN + gap::PER_GIVEN * (extra - 1))
            }
            _ => gap,
        }
    }

    fn miscounted_clues(&self, draft: &Draft) -> usize {
        let spans = self
            .plan
            .templates
            .iter()
            .enumerate()
            .filter_map(|(index, template)| Some((draft.count(index), template.amount.span()?)));
        let excess = self.plan.target.most_elements.map_or(0, |most| draft.elements().saturating_sub(most));
        spans.map(|(count, span)| span.nearest(count).abs_diff(count)).sum::<usize>() + excess
    }

    fn keep(&mut self, draft: &Draft, gap: Gap, seeks_extreme: bool) -> Result<(), Stopped> {
        let mut rank = gap.size;
        if seeks_extreme {
            let mut oracle = self.oracle(draft)?;
            let Rating::Solved(route) = self.rate(&mut oracle, draft, self.all_techniques())? else {
                return Ok(());
            };
            let card =
                oracle.rater.card(self.plan, &draft.givens, &draft.solution, &route, &mut self.effort)?;
            let hundredths = (100.0 * card.difficulty) as usize;
            rank = if self.plan.target.difficulty == Some(Difficulty::Most) {
                usize::MAX - hundredths
            } else {
                hundredths
            };
        }
        if self.fallback.as_ref().is_some_and(|&(known, _)| known <= rank) {
            return Ok(());
        }
        let document = draft.gathered(self.plan).document(self.plan);
        let mut made = Generated::new(document, &draft.givens, &draft.solution);
        if self.plan.lays_fog || made.0.has_fog() {
            let Some(puzzle) = self.under_fog(made.0, &draft.solution)? else { return Ok(()) };
            made = Generated(puzzle);
        }
        (self.fallback, self.has_met_time) = (Some((rank, made)), !gap.is_long && !gap.is_short);
        Ok(())
    }

    /// Whether a perturbation could lead to another puzzle on this solution.
    fn can_change(&self, draft: &Draft) -> bool {
        let has_free_clues = self
            .plan
            .templates
            .iter()
            .any(|template| template.tiles_cages() || template.amount.span().is_some());
        has_free_clues || self.has_mask() || draft.given_count() > self.plan.givens.forced.len()
    }

    /// Whether a mask fixes most of the pattern of givens but not its digits, so that the search must vary the
    /// solution.
    fn has_mask(&self) -> bool {
        let (givens, base) = (&self.plan.givens, &self.plan.base);
        let is_open = |&at: &usize| base.givens.entries()[at] == Some(0);
        self.plan.templates.is_empty()
            && givens.forced.iter().any(is_open)
            && givens.orbits.len() < givens.forced.len()
    }
}
