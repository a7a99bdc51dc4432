//! Gives a solve its purpose: works back from each digit, and keeps only the eliminations that it needs.
//!
//! [`prune`](super::prune) keeps whatever touched a step's premises. This asks whether the later steps can really do
//! without a step, by finding them again in the position that lacks it. A clue that was visited often is then visited
//! once, since its last step takes over what the others removed. A step that must stay moves up to its first use.

use super::{
    Candidate, Premise, Reason, Search, State, Step, Technique, reason::Argument, techniques::suppositions,
};

/// The most steps times variables of a solve that is focused. By hand: a position is kept for each step, and the time
/// is quadratic in the steps.
const MOST_KEPT: usize = 1 << 18;

pub(super) fn focus(start: &State, mut steps: Vec<Step>) -> Vec<Step> {
    if steps.iter().all(|step| step.placement.is_some())
        || steps.len() * start.topology.variables() > MOST_KEPT
    {
        return steps;
    }
    let (mut search, hardest) =
        (Search::for_retelling(), steps.iter().map(|step| step.technique.band()).max());
    for trims in [false, true] {
        let mut state = start.clone();
        let mut before = Vec::with_capacity(steps.len());
        for step in &steps {
            before.push(state.clone());
            state.apply(step);
        }
        for (at, state) in before.iter().enumerate().rev() {
            // The solve was stuck without its hardest band, so a step of that band stays.
            let is_hardest = |step: &&Step| Some(step.technique.band()) == hardest;
            let may_go = !is_hardest(&&steps[at]) || steps.iter().filter(is_hardest).count() > 1;
            let mut editor = Editor { steps: &mut steps, search: &mut search, at, state };
            if editor.steps[at].placement.is_none() && !editor.search.is_exhausted() {
                editor.edit(may_go, trims);
            }
        }
    }
    steps
}

struct Editor<'a, 'b> {
    steps: &'a mut Vec<Step>,
    search: &'a mut Search<'b>,
    /// The step in question, and the position before it.
    at: usize,
    state: &'a State<'a>,
}

/// The later steps as they are without some eliminations.
struct Replay<'a> {
    /// Those that had to be found again, with their indexes.
    retold: Vec<(usize, Step)>,
    /// The first that concludes less, with the position before it and the candidates that it has to spare.
    first_use: Option<(usize, State<'a>, Vec<Candidate>)>,
    /// Whether every digit is still placed.
    is_whole: bool,
}

impl<'a> Editor<'a, '_> {
    fn edit(&mut self, may_go: bool, trims: bool) {
        let (at, eliminations) = (self.at, self.steps[self.at].eliminations.clone());
        let Replay { retold, first_use, is_whole } = self.without(eliminations.clone());
        if is_whole && may_go {
            self.adopt(retold);
            self.steps.remove(at);
        } else if trims {
            self.trim(&eliminations);
        } else if let Some((user, state, spare)) = first_use.filter(|(user, ..)| *user > at + 1)
            && let Some(step) = self.postponed(&state, spare)
        {
            self.adopt(retold.into_iter().filter(|(index, _)| *index < user).collect());
            self.steps[at] = step;
            self.steps[at..user].rotate_left(1);
        }
    }

    /// Drops the cells whose eliminations nothing needs. What holds for every clue of a kind is said of them all.
    fn trim(&mut self, eliminations: &[Candidate]) {
        if matches!(
            self.steps[self.at].reason,
            Reason::Variant(Argument::Barred { .. } | Argument::Magic { .. })
        ) {
            return;
        }
        for of_cell in eliminations.chunk_by(|one, other| one.cell == other.cell).rev() {
            if of_cell.len() < self.steps[self.at].eliminations.len()
                && let Replay { retold, is_whole: true, .. } = self.without(of_cell.to_vec())
            {
                self.adopt(retold);
                self.steps[self.at].eliminations.retain(|lost| lost.cell != of_cell[0].cell);
            }
        }
    }

    fn adopt(&mut self, retold: Vec<(usize, Step)>) {
        retold.into_iter().for_each(|(index, step)| self.steps[index] = step);
    }

    /// The step in question, made in a later position, where it must remove just the `spare` candidates.
    fn postponed(&mut self, later: &State, mut spare: Vec<Candidate>) -> Option<Step> {
        let step = &self.steps[self.at];
        spare.sort_unstable();
        let is_same = |premise: &Premise| match *premise {
            Premise::Cell(cell) => self.state.candidates(cell) == later.candidates(cell),
            Premise::Places { house, digits } => {
                digits.iter().all(|digit| self.state.seats(house, digit) == later.seats(house, digit))
            }
            Premise::Rule(_) => true,
        };
        let step = Step { eliminations: spare, ..step.clone() };
        if step.premises.iter().all(is_same) {
            return Some(step);
        }
        retell(self.search, &step, later, &[]).filter(|retold| retold.eliminations == step.eliminations)
    }

    /// Replays the later steps with the `spare` candidates left in. No step removes more than was gone by then before.
    fn without(&mut self, mut spare: Vec<Candidate>) -> Replay<'a> {
        let (mut state, mut own) = (self.state.clone(), self.steps[self.at].clone());
        own.eliminations.retain(|lost| !spare.contains(lost));
        state.apply(&own);
        let mut replay = Replay { retold: Vec::new(), first_use: None, is_whole: true };
        for (index, step) in self.steps.iter().enumerate().skip(self.at + 1) {
            spare.retain(|left| state.candidates(left.cell).contains(left.digit));
            let _ = self.search.spend(4 + step.premises.len() * spare.len() / 8);
            if spare.is_empty() {
                break;
            } else if !step.premises.iter().any(|&premise| rests_on(&state, premise, &spare)) {
                state.apply(step);
                continue;
            }
            let retold = retell(self.search, step, &state, &spare);
            let kept = retold.as_ref().map_or(&[][..], |retold| &retold.eliminations);
            let missed: Vec<_> =
                step.eliminations.iter().copied().filter(|lost| !kept.contains(lost)).collect();
            if (retold.is_none() || !missed.is_empty()) && replay.first_use.is_none() {
                replay.first_use = Some((index, state.clone(), spare.clone()));
            }
            let Some(retold) = retold else { return Replay { is_whole: false, ..replay } };
            spare.extend(missed);
            state.apply(&retold);
            replay.retold.push((index, retold));
        }
        replay
    }
}

fn rests_on(state: &State, premise: Premise, candidates: &[Candidate]) -> bool {
    candidates.iter().any(|candidate| match premise {
        Premise::Cell(cell) => cell == candidate.cell,
        Premise::Places { house, digits } => {
            digits.contains(candidate.digit) && state.topology.houses[house].set.contains(candidate.cell)
        }
        Premise::Rule(_) => false,
    })
}

/// The step's placement, or as many of its eliminations as its idea gives in this position, with any `spare` ones.
fn retell(search: &mut Search, step: &Step, state: &State, spare: &[Candidate]) -> Option<Step> {
    let found = match &step.reason {
        Reason::Story(story) => {
            search.technique = step.technique;
            suppositions::again(state, search, story).into_iter().collect()
        }
        Reason::Variant(Argument::OnConstraint { id, .. } | Argument::Veiled { id }) => {
            search.list(step.technique, Some(*id), state)
        }
        Reason::Variant(Argument::Totals(tally)) => {
            search.technique = step.technique;
            tally.again(state, search).into_iter().collect()
        }
        Reason::Locked { .. } | Reason::NakedSubset { .. } | Reason::HiddenSubset { .. } => {
            search.list(step.technique, None, state)
        }
        _ => Vec::new(),
    };
    if let Some(placed) = step.placement {
        let places = |found: &Step| found.placement == Some(placed);
        let singles = Technique::all().take_while(|each| each.is_single()).map(|each| (each, None));
        let clues = state.topology.constraints_at[placed.cell].iter();
        let clues =
            clues.flat_map(|&id| [Technique::READ_OFF, Technique::LAST_CELL].map(|each| (each, Some(id))));
        let mut others =
            singles.chain(clues).flat_map(|(technique, only)| search.list(technique, only, state));
        return found.into_iter().find(places).or_else(|| others.find(places));
    }
    let cut_down = found.into_iter().map(|mut found| {
        if let Some(Candidate { cell, digit }) = found.placement.take() {
            found = found.removing_from(cell, state.candidates(cell) - crate::grid::Digits::only(digit));
        }
        found.eliminations.retain(|lost| step.eliminations.contains(lost) || spare.contains(lost));
        (found.eliminations.iter().filter(|lost| step.eliminations.contains(lost)).count(), found)
    });
    let best = cut_down
        .filter(|(own, _)| *own > 0)
        .rev()
        .max_by_key(|(own, found)| (*own, found.eliminations.len()));
    best.map(|(_, found)| found)
}
