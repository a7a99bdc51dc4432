//! Chains, told apart by the links that they may use.

use std::ops::RangeInclusive;

use crate::logic::{
    Flow, Search, State, Step, Technique,
    chain::{AlmostLocked, ChainFilter, Graph, cell_links, house_links},
};

/// The most strong links in a chain that is still of its technique's band. Longer ones count as general chains. By
/// hand.
const X_CHAIN_LINKS: usize = 3;
const XY_CHAIN_LINKS: usize = 8;
const ANY_LENGTH: RangeInclusive<usize> = 2..=usize::MAX;

pub(crate) fn x_chain(state: &State, search: &mut Search) -> Flow {
    let mut graph = Graph::default();
    search
        .loose_digits(state)
        .iter()
        .for_each(|digit| graph.add(house_links(state, digit, search.wants_every())));
    let links = if search.wants_every() { ANY_LENGTH } else { 2..=X_CHAIN_LINKS };
    offer(state, search, &graph, ChainFilter { links, mixed: false })
}

pub(crate) fn remote_pairs(state: &State, search: &mut Search) -> Flow {
    let mut pairs = state.cells_with(2).to_vec();
    pairs.sort_by_key(|&cell| state.candidates(cell));
    for same in pairs
        .chunk_by(|&one, &other| state.candidates(one) == state.candidates(other))
        .filter(|same| same.len() > 3)
    {
        let mut graph = Graph::default();
        graph.add(cell_links(state).filter(|link| link.from.cell().is_some_and(|cell| same.contains(&cell))));
        for mut chain in graph.chains(state, search, &ChainFilter { links: 4..=usize::MAX, mixed: false }) {
            chain.is_loop = false;
            let ends = chain.ends().0.cells.iter().chain(chain.ends().1.cells.iter());
            let other = chain.links[0].to.digit;
            search.offer(chain.step(state, search).removing_digit(other, &state.seeing(other, ends)))?;
        }
    }
    Flow::Continue(())
}

pub(crate) fn xy_chain(state: &State, search: &mut Search) -> Flow {
    let mut graph = Graph::default();
    graph.add(cell_links(state));
    let links = if search.wants_every() { ANY_LENGTH } else { 2..=XY_CHAIN_LINKS };
    offer(state, search, &graph, ChainFilter { links, mixed: false })
}

/// On the route, a chain that closes goes by the name of a loop.
pub(crate) fn alternating(state: &State, search: &mut Search) -> Flow {
    let mut graph = all_links(state);
    let chains = graph.chains(state, search, &ChainFilter { links: ANY_LENGTH, mixed: true });
    search.chainless_at = chains.is_empty().then(|| state.candidate_count());
    for chain in chains {
        let step = chain.step(state, search);
        let renamed = Technique::coded("NLP").filter(|_| chain.is_loop && !search.wants_every());
        search.offer(Step { technique: renamed.unwrap_or(step.technique), ..step })?;
    }
    if !search.wants_every() {
        return Flow::Continue(());
    }
    AlmostLocked::all(state).iter().for_each(|set| set.add_to(&mut graph));
    offer(state, search, &graph, ChainFilter { links: ANY_LENGTH, mixed: true })
}

/// An open chain is a discontinuous loop through the candidate that it removes, so a listing has them all. A route
/// wants the shortest chain, if it closes.
pub(crate) fn nice_loop(state: &State, search: &mut Search) -> Flow {
    if search.wants_every() {
        return alternating(state, search);
    } else if search.chainless_at == Some(state.candidate_count()) {
        return Flow::Continue(());
    }
    let chains = all_links(state).chains(state, search, &ChainFilter { links: ANY_LENGTH, mixed: true });
    chains.iter().filter(|chain| chain.is_loop).try_for_each(|chain| search.offer(chain.step(state, search)))
}

pub(crate) fn als_xy_wing(state: &State, search: &mut Search) -> Flow {
    let mut graph = Graph::default();
    AlmostLocked::all(state).iter().for_each(|set| set.add_to(&mut graph));
    offer(state, search, &graph, ChainFilter { links: 3..=3, mixed: false })
}

pub(crate) fn als_chain(state: &State, search: &mut Search) -> Flow {
    let mut graph = all_links(state);
    AlmostLocked::all(state).iter().filter(|set| set.cells.len() > 1).for_each(|set| set.add_to(&mut graph));
    offer(state, search, &graph, ChainFilter { links: ANY_LENGTH, mixed: true })
}

fn all_links(state: &State) -> Graph {
    let mut graph = Graph::default();
    graph.add(cell_links(state));
    state.topology.board.all_digits().iter().for_each(|digit| graph.add(house_links(state, digit, true)));
    graph
}

fn offer(state: &State, search: &mut Search, graph: &Graph, filter: ChainFilter) -> Flow {
    graph.chains(state, search, &filter).iter().try_for_each(|chain| search.offer(chain.step(state, search)))
}
