//! Suppositions on a board with clues: short trials, case splits, and the shorter forcing nets.

use crate::{
    grid::Digits,
    logic::{
        Candidate, Flow, Reason, Search, State, Step,
        digit_sets::kinds_of_digit,
        highest,
        lookahead::{Horizon, Lookahead},
        lowest,
        reason::{Ending, Source, Story},
        search::Backlog,
    },
    model::Primitive,
};

/// The most moves that a person follows in the head: as many as in What If, and with a split as many as in the two
/// cases of Either Way. Beyond those it is a forcing net, whose story is kept to a paragraph.
const SHORT: Horizon = Horizon { moves: 4, cases: 0, rounds_before_a_split: 1, splits: 12 };
const SPLIT: Horizon = Horizon { moves: 6, cases: 3, ..SHORT };
const LONG: Horizon = Horizon { moves: 10, ..SHORT };
/// A longer search for a split of the same size. By hand: it costs about three times as much.
const LATER_SPLIT: Horizon = Horizon { rounds_before_a_split: 2, splits: 24, ..SPLIT };

/// A sweep of the grid stops at so many refutations. By hand: more finds shorter ones, and takes longer.
const ENOUGH: usize = 12;

pub(crate) fn short_trial(state: &State, search: &mut Search) -> Flow {
    find(state, search, &[Horizon { moves: SHORT.moves / 2, ..SHORT }, SHORT])
}

pub(crate) fn case_split(state: &State, search: &mut Search) -> Flow {
    find(state, search, if search.is_thorough { &[SPLIT, LATER_SPLIT] } else { &[SPLIT] })
}

pub(super) fn long_trial(state: &State, search: &mut Search) -> Flow {
    find(state, search, &[LONG])
}

/// The step of a story, told afresh in another position, of all the candidates that are `lost`.
pub(crate) fn again(state: &State, search: &mut Search, story: &Story, lost: &[Candidate]) -> Option<Step> {
    let horizon = match story.ending {
        Ending::Split { .. } => LATER_SPLIT,
        Ending::Empty(_) | Ending::Broken(_) => Horizon { moves: story.length(state.topology), ..SHORT },
    };
    let digits = story.digits | lost.iter().map(|lost| lost.digit).collect();
    let retold = refute_one(state, search, (story.cell, digits), horizon)?;
    (is_bare(story) || !is_bare(&retold)).then(|| step(state, search, retold))
}

/// Whether the supposition breaks a clue outright. The clue's own techniques most often see that too, and say why.
fn is_bare(story: &Story) -> bool {
    story.moves.is_empty() && matches!(story.ending, Ending::Broken(Source::Clue(_)))
}

fn refute_one(
    state: &State,
    search: &mut Search,
    suspect: (usize, Digits),
    horizon: Horizon,
) -> Option<Story> {
    let quick = (horizon.splits > SPLIT.splits).then_some(SPLIT);
    quick.into_iter().chain([horizon]).find_map(|horizon| refute(state, search, &[suspect], horizon).pop())
}

/// One sweep finds several refutations. The first is offered, and the rest wait in the backlog for their turn.
fn find(state: &State, search: &mut Search, horizons: &[Horizon]) -> Flow {
    let topology = state.topology;
    if topology.constrained.is_empty() && topology.houses.iter().all(|house| house.kind.is_some()) {
        return Flow::Continue(());
    }
    let furthest = horizons[horizons.len() - 1];
    if let Some(mut backlog) = search.backlog.take_if(|backlog| backlog.technique == search.technique) {
        while let Some((cell, digits)) = backlog.suspects.pop() {
            if let Some(story) = refute_one(state, search, (cell, digits & state.candidates(cell)), furthest)
                && !is_bare(&story)
            {
                search.backlog = Some(backlog).filter(|backlog| !backlog.suspects.is_empty());
                return search.offer(step(state, search, story));
            }
        }
        // The easier techniques that made way for the backlog come before another sweep.
        return Flow::Continue(());
    }
    let suspects = suspects(state, search);
    if search.wants_every() {
        let stories = refute(state, search, &suspects, furthest);
        return stories.into_iter().try_for_each(|story| search.offer(step(state, search, story)));
    }
    let mut sweeps = horizons.iter().map(|&horizon| refute(state, search, &suspects, horizon));
    let mut stories = sweeps.find(|stories| !stories.is_empty()).unwrap_or_default();
    stories.sort_by_key(|story| story.length(topology) + state.candidates(story.cell).len());
    let suspects: Vec<_> = stories.iter().skip(1).rev().map(|story| (story.cell, story.digits)).collect();
    let Some(story) = stories.into_iter().next() else { return Flow::Continue(()) };
    let backlog = Backlog { technique: search.technique, empty_cells: state.open().len(), suspects };
    search.backlog = Some(backlog).filter(|backlog| !backlog.suspects.is_empty());
    search.offer(step(state, search, story))
}

/// The cells with fewest candidates first, then the shading of cells and their doublers.
fn suspects(state: &State, search: &Search) -> Vec<(usize, Digits)> {
    let of_cells = false_candidates(state, search);
    let shaded =
        state.topology.veiled.iter().filter(|each| matches!(each.primitive, Primitive::Connected { .. }));
    let mut hidden: Vec<_> = shaded.flat_map(|each| each.cells.iter().copied()).collect();
    // A variable that only one tally counts may be a rule's own working, which has no name.
    let mut counted =
        Vec::from_iter(state.topology.tallies().flat_map(|(_, tally)| tally.cells.iter().copied()));
    counted.sort_unstable();
    hidden.extend(counted.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0]));
    hidden.retain(|&variable| state.topology.is_hidden(variable) && state.options(variable).len() > 1);
    hidden.sort_unstable();
    hidden.dedup();
    let of_hidden = hidden
        .into_iter()
        .flat_map(|cell| state.options(cell).iter().map(move |digit| Candidate { cell, digit }));
    of_cells.into_iter().chain(of_hidden).map(|suspect| (suspect.cell, Digits::only(suspect.digit))).collect()
}

/// The stories of the suspects that fail. Unless every one is wanted, each speaks for as many candidates as it can.
fn refute(state: &State, search: &mut Search, suspects: &[(usize, Digits)], horizon: Horizon) -> Vec<Story> {
    let mut memory = std::mem::take(&mut search.memory);
    let (mut lookahead, mut stories) = (Lookahead::new(state, &mut memory), Vec::<Story>::new());
    let enough = if horizon.cases == 0 { ENOUGH } else { ENOUGH / 3 };
    for &(cell, digits) in suspects.iter().filter(|(_, digits)| !digits.is_empty()) {
        if stories.iter().any(|story| story.cell == cell && (digits - story.digits).is_empty()) {
            continue;
        }
        if let Some(story) = lookahead.refute(cell, digits, horizon) {
            let wider = if search.wants_every() { Vec::new() } else { wider(state, search, cell, digits) };
            stories.push(
                wider.into_iter().find_map(|digits| lookahead.refute(cell, digits, horizon)).unwrap_or(story),
            );
        }
        if search.spend(lookahead.take_work()).is_break() || stories.len() == enough && !search.wants_every()
        {
            break;
        }
    }
    search.memory = memory;
    stories
}

/// The larger suppositions that a person would make, largest first: that the cell is low, odd, at least 7, and so on.
fn wider(state: &State, search: &Search, cell: usize, digits: Digits) -> Vec<Digits> {
    let (options, mut sets) = (state.options(cell), kinds_of_digit(state.topology.board.digits()).concat());
    if state.topology.is_hidden(cell) {
        return Vec::new();
    }
    let is_false = |set: Digits| set.iter().all(|digit| search.may_be_false(Candidate { cell, digit }));
    sets.extend((highest(digits)..highest(options)).map(Digits::up_to));
    sets.extend((lowest(options)..lowest(digits)).map(|last| options - Digits::up_to(last)));
    sets.iter_mut().for_each(|set| *set &= options);
    sets.retain(|&set| set != digits && set != options && (digits - set).is_empty() && is_false(set));
    sets.sort_by_key(|&set| (std::cmp::Reverse(set.len()), set));
    sets.dedup();
    sets
}

fn step(state: &State, search: &Search, story: Story) -> Step {
    let (cell, lost, premises) =
        (story.cell, story.digits & state.candidates(story.cell), story.premises(state.topology));
    Step { premises, ..search.step(Reason::Story(Box::new(story))) }.removing_from(cell, lost)
}

/// The candidates worth supposing, those of the cells with fewest first: removing one gains most there.
pub(super) fn false_candidates(state: &State, search: &Search) -> Vec<Candidate> {
    let of_cell = |cell| state.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
    let mut suspects: Vec<_> =
        state.open().iter().flat_map(of_cell).filter(|&candidate| search.may_be_false(candidate)).collect();
    suspects.sort_by_key(|suspect| state.candidates(suspect.cell).len());
    suspects
}
