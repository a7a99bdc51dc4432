//! Two strong links on one digit, joined at one end: skyscraper, kite, turbot fish and empty rectangle.

use crate::{
    logic::{
        Flow, Search, State, Topology,
        chain::house_links,
        reason::{Chain, Link, Strength},
    },
    model::HouseKind::{self, Box, Column, Row},
};

pub(crate) fn skyscraper(state: &State, search: &mut Search) -> Flow {
    find(state, search, false, |first, second| {
        let joints = joint_kinds(state.topology, first, second);
        match (kind(state, first), kind(state, second)) {
            (Some(Row), Some(Row)) => joints.contains(&Column),
            (Some(Column), Some(Column)) => joints.contains(&Row),
            _ => false,
        }
    })
}

pub(crate) fn kite(state: &State, search: &mut Search) -> Flow {
    find(state, search, false, |first, second| {
        (kind(state, first), kind(state, second)) == (Some(Row), Some(Column))
            && joint_kinds(state.topology, first, second).contains(&Box)
    })
}

pub(crate) fn turbot_fish(state: &State, search: &mut Search) -> Flow {
    find(state, search, false, |_, _| true)
}

pub(crate) fn empty_rectangle(state: &State, search: &mut Search) -> Flow {
    find(state, search, true, |first, second| {
        !first.is_grouped()
            && matches!(kind(state, first), Some(Row | Column))
            && kind(state, second) == Some(Box)
    })
}

fn find(state: &State, search: &mut Search, grouped: bool, has_shape: impl Fn(&Link, &Link) -> bool) -> Flow {
    for digit in search.loose_digits(state).iter() {
        let mut links = house_links(state, digit, grouped);
        (0..links.len()).for_each(|at| links.push(links[at].reversed()));
        search.spend(links.len().pow(2) / 16)?;
        let loose = search.loose_places(state, digit);
        for first in links.iter().filter(|link| link.from.seen.meets(&loose)) {
            let targets = &first.from.seen & &loose;
            for second in links.iter().filter(|second| second.to.seen.meets(&targets)) {
                let are_apart =
                    !first.from.cells.meets(&second.to.cells) && !first.from.cells.meets(&second.from.cells);
                if are_apart && first.to.excludes(&second.from) && has_shape(first, second) {
                    search.offer(Chain::open(vec![first.clone(), second.clone()]).step(state, search))?;
                }
            }
        }
    }
    Flow::Continue(())
}

fn kind(state: &State, link: &Link) -> Option<HouseKind> {
    match link.strength {
        Strength::House(house) => state.topology.houses[house].kind,
        Strength::Cell(_) | Strength::Set(_) => None,
    }
}

/// The kinds of the houses in which the two links meet.
fn joint_kinds(topology: &Topology, first: &Link, second: &Link) -> Vec<HouseKind> {
    let cells = (&first.to.cells | &second.from.cells).to_vec();
    topology.houses_holding(&cells).filter_map(|house| topology.houses[house].kind).collect()
}
