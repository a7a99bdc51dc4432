//! Case splits on one cell, the stem, in which each case locks an almost locked set, its petal.

use crate::{
    grid::Digits,
    logic::{Candidate, CellSet, Flow, Reason, Search, State, chain::AlmostLocked, reason::Petal},
};

/// The most candidates of a stem. By hand: more finds rarer steps, and takes longer.
const MOST_PETALS: usize = 4;

/// Whatever the stem holds, some petal must hold z. Cells that see z in every petal lose it.
pub(crate) fn death_blossom(state: &State, search: &mut Search) -> Flow {
    find(state, search, &AlmostLocked::all(state), false)
}

/// The same with small petals, for a cell that sees the stem, so that the stem may hold z itself.
pub(crate) fn aligned_pair(state: &State, search: &mut Search) -> Flow {
    let mut sets = AlmostLocked::all(state);
    sets.retain(|set| set.cells.len() <= 2);
    find(state, search, &sets, true)
}

fn find(state: &State, search: &mut Search, sets: &[AlmostLocked], aligned: bool) -> Flow {
    for stem in state.open().iter().filter(|&cell| (2..=MOST_PETALS).contains(&state.candidates(cell).len()))
    {
        search.spend(sets.len())?;
        let hangs_on = |digit| {
            move |set: &&AlmostLocked| set.digits.contains(digit) && set.node(digit).seen.contains(stem)
        };
        let cases: Vec<(u8, Vec<_>)> = state
            .candidates(stem)
            .iter()
            .map(|digit| (digit, sets.iter().filter(hangs_on(digit)).collect()))
            .collect();
        let spared = if aligned { Digits::NONE } else { state.candidates(stem) };
        for digit in (state.topology.board.all_digits() - spared).iter() {
            let cases = cases.iter().filter(|(case, _)| *case != digit);
            let mut targets = state.seeing(digit, aligned.then_some(stem));
            for (_, sets) in cases.clone() {
                let holders = sets.iter().filter(|set| set.digits.contains(digit));
                targets &= &holders.fold(CellSet::new(), |seen, set| seen | &set.node(digit).seen);
            }
            while let Some(target) = targets.first() {
                let removes = |set: &&&AlmostLocked| {
                    set.digits.contains(digit) && set.node(digit).seen.contains(target)
                };
                let (mut petals, mut victims) = (Vec::new(), targets.clone());
                for (case, set) in
                    cases.clone().filter_map(|(case, sets)| Some((*case, sets.iter().find(removes)?)))
                {
                    petals.push(Petal { digit: case, cells: set.cells.clone() });
                    victims &= &set.node(digit).seen;
                }
                victims.iter().for_each(|victim| targets.remove(victim));
                let cells = petals.iter().fold(CellSet::new(), |cells, petal| cells | &petal.cells);
                let step = search
                    .step(Reason::Blossom { stem, petals })
                    .removing(victims.iter().map(|cell| Candidate { cell, digit }));
                search.offer(step.given_cells(cells.iter().chain([stem])))?;
            }
        }
    }
    Flow::Continue(())
}
