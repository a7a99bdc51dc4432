//! The 3×3 magic square of nine different digits: the middle digit in its centre, and its corners of the other parity.

use super::conclude::excess;
use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State, reason::Argument},
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    for &(rule, cells) in state.topology.magic_squares() {
        let (even, middle) = (Digits(0b0_1010_1010), Digits::only(5));
        let sides = Digits::up_to(9) - even - middle;
        let lost = excess(state, &cells, [middle, even, even, even, even, sides, sides, sides, sides]);
        if !lost.is_empty() {
            search.offer(
                search.step(Reason::Variant(Argument::Magic { rule, cells })).removing(lost).given_rule(rule),
            )?;
        }
    }
    Flow::Continue(())
}
