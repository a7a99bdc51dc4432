//! Two cells with the same two candidates, which would leave some house no place for one of those digits
//! if both took it. One of them therefore holds the other digit.

use crate::{
    logic::{
        Flow, Search, State,
        reason::{Chain, Link, Node, Strength},
    },
    model::HouseKind,
};

pub(crate) fn w_wing(state: &State, search: &mut Search) -> Flow {
    find(state, search, |house, digit| state.seats(house, digit).count_ones() == 2)
}

/// The house is a box, and the digit may have any number of places in it.
pub(crate) fn chute_remote_pairs(state: &State, search: &mut Search) -> Flow {
    find(state, search, |house, _| state.topology.houses[house].kind == Some(HouseKind::Box))
}

fn find(state: &State, search: &mut Search, may_bridge: impl Fn(usize, u8) -> bool) -> Flow {
    let (topology, pairs) = (state.topology, state.cells_with(2));
    for first in pairs.iter() {
        let digits = state.candidates(first);
        let twins = pairs.iter().filter(|&cell| cell > first && state.candidates(cell) == digits);
        for second in twins.filter(|&cell| !topology.sees(first, cell)) {
            search.spend(topology.houses.len())?;
            let useful = digits.iter().filter(|&digit| !state.seeing(digit, [first, second]).is_empty());
            for start in useful.filter_map(|digit| Link::in_cell(state, first, digit)) {
                let digit = start.to.digit;
                let Some(end) = Link::in_cell(state, second, digit) else { continue };
                for house in (0..topology.houses.len()).filter(|&house| may_bridge(house, digit)) {
                    let places = state.places(digit) & &topology.houses[house].set;
                    let (near, far) = (&places & &start.to.seen, &places - &start.to.seen);
                    if !near.is_empty() && !far.is_empty() && far.is_within(&end.from.seen) {
                        let (from, to) = (Node::new(state, digit, near), Node::new(state, digit, far));
                        let bridge = Link { from, to, strength: Strength::House(house) };
                        search.offer(
                            Chain::open(vec![start.clone(), bridge, end.clone()]).step(state, search),
                        )?;
                    }
                }
            }
        }
    }
    Flow::Continue(())
}
