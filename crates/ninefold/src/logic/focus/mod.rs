//! Gives a solve its purpose: works back from each digit, and keeps only the eliminations that it needs.
//!
//! [`prune`](super::prune) keeps whatever touched a step's premises. This asks whether the later steps can really do
//! without a step, by finding them again in the position that lacks it. A clue that was visited often is then visited
//! once, since its last step takes over what the others removed. A step that must stay moves up to its first use.
//! Last, a hard step gives way to an easy one that now shows as much, two steps with one reason become one, and each
//! finishes the cells that it touches.

mod complete;
pub(super) mod ease;
mod merge;
mod retell;

use retell::{rests_on, retell, retell_whole};

use super::{Candidate, Premise, Reason, Search, State, Step, reason::Argument};

/// The most steps times variables of a solve that is focused. By hand: a position is kept for each step, and the time
/// is quadratic in the steps.
const MOST_KEPT: usize = 1 << 18;

pub(super) fn focus(start: &State, mut steps: Vec<Step>) -> Vec<Step> {
    if steps.iter().all(|step| step.placement.is_some())
        || steps.len() * start.topology.variables() > MOST_KEPT
    {
        return steps;
    }
    let mut search = Search::for_retelling();
    for trims in [false, true] {
        let mut state = start.clone();
        let mut before = Vec::with_capacity(steps.len());
        for step in &steps {
            before.push(state.clone());
            state.apply(step);
        }
        for (at, state) in before.iter().enumerate().rev() {
            let may_go = !sets_band(&steps, at);
            let mut editor = Editor { steps: &mut steps, search: &mut search, at, state };
            if editor.steps[at].placement.is_none() && !editor.search.is_exhausted() {
                editor.edit(may_go, trims);
            }
        }
    }
    ease::ease(start, &mut steps, &mut Search::for_retelling());
    merge::merge(start, &mut steps, &mut search);
    complete::complete(start, &mut steps, &mut search);
    steps
}

/// Whether it is the only step of the hardest band. The solve was stuck without that band, so the step stays.
fn sets_band(steps: &[Step], at: usize) -> bool {
    steps.iter().filter(|other| other.technique.band() >= steps[at].technique.band()).count() == 1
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
        } else if matches!(
            self.steps[at].reason,
            Reason::Variant(Argument::Barred { .. } | Argument::Magic { .. })
        ) {
            // What is known of a kind of clue at sight is said first, and of them all.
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

    /// Drops the cells whose eliminations nothing needs.
    fn trim(&mut self, eliminations: &[Candidate]) {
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
        retell_whole(self.search, &step, later)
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
