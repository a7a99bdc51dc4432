//! What one clue allows on its own: its bounds first, then its combinations, then where their digits fit.

use super::{Finding, Shape, Split, bounds, excess, offer, open_count, union};
use crate::{
    grid::Digits,
    logic::{
        Candidate, Flow, Search, State,
        narrow::{cost, narrow},
    },
};

/// The most empty cells for which it is easy to see where the digits of a cage's combinations fit.
const EASY_CAGE_CELLS: usize = 2;
/// The same for a sum whose digits may repeat or weigh differently, unless it has few fillings.
const EASY_SUM_CELLS: usize = 3;
const FEW_FILLINGS: usize = 12;

pub(crate) fn cage(state: &State, search: &mut Search) -> Flow {
    sums(state, search, Shape::Cage)
}

pub(crate) fn sum(state: &State, search: &mut Search) -> Flow {
    sums(state, search, Shape::Sum)
}

pub(crate) fn arrow(state: &State, search: &mut Search) -> Flow {
    sums(state, search, Shape::Arrow)
}

pub(crate) fn equal_sums(state: &State, search: &mut Search) -> Flow {
    sums(state, search, Shape::Balance)
}

pub(crate) fn renban(state: &State, search: &mut Search) -> Flow {
    search.each_changed(state, state.layout.shaped(Shape::Run), |search, fact| listed(state, search, fact))
}

pub(crate) fn sandwich(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, Shape::Sandwich)
}

pub(crate) fn x_sum(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, Shape::PrefixSum)
}

pub(crate) fn skyscraper(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, Shape::Skyline)
}

pub(crate) fn other(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, Shape::Other)
}

/// All that is left to say about a clue or a line on its own.
pub(crate) fn positions(state: &State, search: &mut Search) -> Flow {
    search.each_changed(state, state.layout.stated_facts(), |search, fact| {
        search.spend(state.layout.fact(fact).clue().map_or(0, |clue| cost(clue, state.layout)))?;
        placed(state, search, fact)
    })
}

fn sums(state: &State, search: &mut Search, shape: Shape) -> Flow {
    search.each_changed(state, state.layout.shaped(shape), |search, fact| look_at_sum(state, search, fact))
}

fn in_full(state: &State, search: &mut Search, shape: Shape) -> Flow {
    search.each_changed(state, state.layout.shaped(shape), |search, fact| placed(state, search, fact))
}

pub(super) fn look_at_sum(state: &State, search: &mut Search, fact: usize) -> Flow {
    bounds::look(state, search, fact)?;
    listed(state, search, fact)
}

/// Removes the digits that no case uses and, in a small clue, those that no case has in that cell.
fn listed(state: &State, search: &mut Search, fact: usize) -> Flow {
    let Some(cases) = search.cases(state, fact).filter(|cases| cases.len() > 0) else {
        return Flow::Continue(());
    };
    let open = open_count(state, &cases.cells);
    let is_easy = if cases.split == Split::Combination {
        let used = union(cases.iter().map(|case| case.held));
        let lost = excess(state, &cases.cells, std::iter::repeat(used));
        offer(state, search, fact, lost, || Finding::Unused(cases.clone()))?;
        open <= EASY_CAGE_CELLS || cases.len() == 1
    } else {
        open <= EASY_SUM_CELLS || cases.len() <= FEW_FILLINGS
    };
    if is_easy { placed(state, search, fact) } else { Flow::Continue(()) }
}

/// Removes every candidate that the fact cannot be met with.
pub(super) fn placed(state: &State, search: &mut Search, fact: usize) -> Flow {
    if let Some(cases) = search.cases(state, fact) {
        let lost = if cases.len() == 0 { Vec::new() } else { excess(state, &cases.cells, cases.used()) };
        // Where the crusts are, or how long an X-sum is, comes before what lies between.
        let is_outline = |lost: &Candidate| match cases.split {
            Split::Crusts => lost.digit == 1 || lost.digit == state.layout.board.digits(),
            Split::Length => lost.cell == cases.cells[0],
            Split::Combination | Split::Filling | Split::Row => false,
        };
        let (outline, lost) = lost.into_iter().partition(is_outline);
        offer(state, search, fact, outline, || Finding::Unplaced(cases.clone()))?;
        return offer(state, search, fact, lost, || Finding::Unplaced(cases));
    }
    narrowed(state, search, fact)
}

pub(super) fn narrowed(state: &State, search: &mut Search, fact: usize) -> Flow {
    let Some(clue) = state.layout.fact(fact).clue() else { return Flow::Continue(()) };
    let mut options: Vec<Digits> = clue.cells.iter().map(|&cell| state.options(cell)).collect();
    if !narrow(clue, state.layout, &mut options) {
        return Flow::Continue(());
    }
    offer(state, search, fact, excess(state, &clue.cells, options), || Finding::Narrowed)
}
