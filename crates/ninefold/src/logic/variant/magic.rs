//! The 3×3 magic square of nine different digits: the middle digit in its centre, and its corners of the other parity.

use super::conclude::excess;
use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State, constraint::MagicSquare, reason::Argument},
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    for &MagicSquare { ref rules, cells } in state.topology.magic_squares() {
        let (even, middle) = (Digits(0b0_1010_1010), Digits::only(5));
        let sides = Digits::up_to(9) - even - middle;
        let lost = excess(state, &cells, [middle, even, even, even, even, sides, sides, sides, sides]);
        if !lost.is_empty() {
            let step = search.step(Reason::Variant(Argument::Magic { cells })).removing(lost);
            search.offer(rules.iter().fold(step, |step, &rule| step.given_rule(rule)))?;
        }
    }
    Flow::Continue(())
}
