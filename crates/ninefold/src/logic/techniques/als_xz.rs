//! Two almost locked sets that cannot both hold some digit x. One of them holds all its other digits.

use crate::{
    grid::Digits,
    logic::{
        Flow, Search, State,
        chain::{AlmostLocked, ByStart},
        reason::{Chain, Node},
    },
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let sets = AlmostLocked::all(state);
    // The nodes of the sets so far.
    let mut earlier: ByStart<(usize, &Node)> = ByStart::new(state.topology);
    let mut joints = Vec::new();
    for (at, second) in sets.iter().enumerate() {
        joints.clear();
        for node in second.digits.iter().map(|digit| second.node(digit)) {
            let near = node.seen.iter().flat_map(|cell| earlier.at(cell, node.digit));
            joints.extend(
                near.filter(|(_, other)| node.excludes(other)).map(|&(first, _)| (first, node.digit)),
            );
            earlier.add(node, (at, node));
        }
        search.spend(16 + joints.len())?;
        joints.sort_unstable();
        for same in joints.chunk_by(|one, other| one.0 == other.0) {
            offer(state, search, [&sets[same[0].0], second], same.iter().map(|&(_, digit)| digit).collect())?;
        }
    }
    Flow::Continue(())
}

/// The sets cannot both hold any of the `restricted` digits.
fn offer(
    state: &State,
    search: &mut Search,
    [first, second]: [&AlmostLocked; 2],
    restricted: Digits,
) -> Flow {
    let Some(joint) = restricted.iter().next() else { return Flow::Continue(()) };
    // With two such digits the sets form a loop, which says all that there is to say.
    let is_loop = restricted.len() > 1;
    let ends = if is_loop { restricted } else { first.digits & second.digits };
    for end in (ends - Digits::only(joint)).iter() {
        if is_loop || first.node(end).seen.meets(&second.node(end).seen) {
            let chain = Chain::closing(vec![first.link(end, joint), second.link(joint, end)]);
            search.offer(chain.step(state, search))?;
        }
    }
    Flow::Continue(())
}
