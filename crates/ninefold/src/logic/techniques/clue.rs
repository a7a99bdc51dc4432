//! What one clue allows on its own: the catch-all for rules that no more specific technique covers.

use crate::logic::{Flow, Reason, Search, State, narrow::narrow};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let mut options = Vec::new();
    for (index, clue) in state.layout.clues.iter().enumerate() {
        options.clear();
        options.extend(clue.cells.iter().map(|&cell| state.options(cell)));
        if clue.cells.iter().all(|&cell| state.value(cell) != 0) || !narrow(clue, state.layout, &mut options)
        {
            continue;
        }
        let mut step = search.step(Reason::Clue { clue: index });
        for (&cell, &allowed) in clue.cells.iter().zip(&options) {
            step = step.removing_from(cell, state.candidates(cell) - allowed);
        }
        if !step.eliminations.is_empty() {
            search.offer(step.given_clue(clue))?;
        }
    }
    Flow::Continue(())
}
