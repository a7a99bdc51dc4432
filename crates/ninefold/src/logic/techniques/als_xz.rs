//! Two almost locked sets that cannot both hold some digit x. One of them holds all its other digits.

use crate::{
    grid::Digits,
    logic::{
        Flow, Search, State,
        chain::{AlmostLocked, Chain},
    },
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let sets = AlmostLocked::all(state);
    for (at, second) in sets.iter().enumerate() {
        search.spend(at / 2)?;
        for first in &sets[..at] {
            let shared = first.digits & second.digits;
            if shared.0 & shared.0.wrapping_sub(1) == 0 {
                continue;
            }
            let is_restricted = |&digit: &u8| first.node(digit).excludes(second.node(digit));
            let restricted: Digits = shared.iter().filter(is_restricted).collect();
            // With two such digits the sets form a loop, which says all that there is to say.
            let ends = if restricted.len() > 1 { restricted } else { shared };
            let Some(joint) = restricted.iter().next() else { continue };
            for end in (ends - Digits::only(joint)).iter() {
                if restricted.len() > 1 || first.node(end).seen.meets(&second.node(end).seen) {
                    let chain = Chain::closing(vec![first.link(end, joint), second.link(joint, end)]);
                    search.offer(chain.step(state, search))?;
                }
            }
        }
    }
    Flow::Continue(())
}
