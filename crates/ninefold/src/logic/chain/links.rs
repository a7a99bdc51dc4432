//! The strong links of a position: in cells, in houses and in almost locked sets.

use super::Graph;
use crate::{
    grid::Digits,
    logic::{
        CellSet, State,
        reason::{Link, Node, Strength},
    },
};

pub(crate) fn cell_links<'a>(state: &'a State) -> impl Iterator<Item = Link> + 'a {
    state.open().iter().filter_map(|cell| Link::in_cell(state, cell, state.candidates(cell).iter().next()?))
}

/// The houses where a digit has two places or, if `grouped`, two clusters that each lie in another house.
pub(crate) fn house_links(state: &State, digit: u8, grouped: bool) -> Vec<Link> {
    let topology = state.topology;
    let (mut links, mut groups) = (Vec::with_capacity(topology.houses.len()), Vec::new());
    for house in 0..topology.houses.len() {
        let count = state.seats(house, digit).count_ones();
        if count < 2 || count > 2 && !grouped {
            continue;
        }
        let places = state.places(digit) & &topology.houses[house].set;
        let link = |one: CellSet| {
            let to = Node::new(state, digit, &places - &one);
            Link { from: Node::new(state, digit, one), to, strength: Strength::House(house) }
        };
        if count == 2 {
            links.push(link(places.iter().take(1).collect()));
            continue;
        }
        let crossing = |cell: Option<usize>| {
            let seats = cell.map_or(&[][..], |cell| topology.seats(cell));
            seats.iter().filter(|seat| seat.house != house).map(|seat| &topology.houses[seat.house].set)
        };
        // Where two clusters cross, as in an empty rectangle, the shared cell may go with either.
        let mut parts: Vec<CellSet> = Vec::new();
        for part in places.iter().flat_map(|cell| crossing(Some(cell))).map(|other| &places & other) {
            let rest = &places - &part;
            let is_cluster = crossing(rest.first()).any(|other| rest.is_within(other));
            if is_cluster && !parts.contains(&part) && !parts.contains(&rest) {
                parts.push(part);
            }
        }
        groups.extend(parts.into_iter().map(link));
    }
    links.append(&mut groups);
    links
}

/// Cells of one house with one more candidate than there are cells: without any one, they hold all the rest.
pub(crate) struct AlmostLocked {
    pub cells: CellSet,
    pub digits: Digits,
    nodes: Vec<Node>,
}

impl AlmostLocked {
    /// Every such set, smallest first. Larger boards get only small sets, as their number explodes.
    pub fn all(state: &State) -> Vec<Self> {
        let topology = state.topology;
        let most_cells = if topology.digits() <= 9 { 8 } else { 3 };
        let mut sets = Vec::new();
        for (index, house) in topology.houses.iter().enumerate() {
            let candidates: Vec<_> = house.cells.iter().map(|&cell| state.candidates(cell)).collect();
            each_small_union(&candidates, most_cells, 1, &mut |seats, digits| {
                let cells: CellSet = house.cells_at(seats).collect();
                let mut houses =
                    cells.first().map_or(&[][..], |cell| topology.seats(cell)).iter().map(|seat| seat.house);
                let first_house = houses.find(|&other| cells.is_within(&topology.houses[other].set));
                if digits.len() == cells.len() + 1 && first_house == Some(index) {
                    let nodes = digits
                        .iter()
                        .map(|digit| Node::new(state, digit, &cells & state.places(digit)))
                        .collect();
                    sets.push(Self { cells, digits, nodes });
                }
            });
        }
        sets.sort_by_key(|set| set.digits.len());
        sets
    }

    /// The node "`digit` is in this set", for one of its digits.
    #[inline]
    pub fn node(&self, digit: u8) -> &Node {
        &self.nodes[(self.digits & Digits::up_to(digit - 1)).len()]
    }

    pub fn link(&self, from: u8, to: u8) -> Link {
        Link { from: self.node(from).clone(), to: self.node(to).clone(), strength: self.strength() }
    }

    pub fn add_to(&self, graph: &mut Graph) {
        let useful = self.nodes.iter().filter(|node| !node.seen.is_empty());
        let nodes: Vec<_> = useful.map(|node| graph.add_node(node)).collect();
        graph.join(&nodes, self.strength());
    }

    fn strength(&self) -> Strength {
        match self.cells.first() {
            Some(cell) if self.digits.len() == 2 => Strength::Cell(cell),
            _ => Strength::Set(self.cells.clone()),
        }
    }
}

/// Visits each choice of up to `most` of the sets, none empty, whose union has at most `slack` more digits
/// than there are sets. `visit` gets the chosen indexes as bits, and the union.
pub(crate) fn each_small_union(
    sets: &[Digits],
    most: usize,
    slack: usize,
    visit: &mut dyn FnMut(u32, Digits),
) {
    let mut stack = vec![(0u32, Digits::NONE)];
    while let Some((chosen, union)) = stack.pop() {
        let size = chosen.count_ones() as usize + 1;
        for (at, &set) in sets.iter().enumerate().skip((u32::BITS - chosen.leading_zeros()) as usize) {
            let (chosen, union) = (chosen | 1 << at, union | set);
            if set.is_empty() || union.len() > most + slack {
                continue;
            }
            if union.len() <= size + slack {
                visit(chosen, union);
            }
            if size < most {
                stack.push((chosen, union));
            }
        }
    }
}
