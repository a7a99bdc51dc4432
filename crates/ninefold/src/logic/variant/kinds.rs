//! Colouring by kind of digit: odd and even, low and high, thirds or remainders.
//!
//! Lines and dots that pass a kind on join cells into a network, which has few colourings. A house has only so many
//! digits of a kind, which may rule a colouring out, or leave none for its other cells.

use super::conclude::excess;
use crate::{
    grid::Digits,
    logic::{
        CellSet, Constraint, Flow, Reason, Search, State,
        constraint::table_of,
        digit_sets::{kinds_of_digit, union},
        reason::{Argument, Headcount, Share},
    },
    model::Role,
};

/// The most colourings of a network. By hand: two entropic lines that cross have so many.
const MOST_COLOURINGS: usize = 12;
/// By hand: it bounds the time on huge boards.
const MOST_CELLS: usize = 128;

struct Network {
    cells: Vec<usize>,
    links: Vec<usize>,
    /// Each gives the kind of every cell.
    colourings: Vec<Vec<Digits>>,
}

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    let is_open =
        |pair: &Constraint| table_of(pair).is_some() && pair.cells.iter().all(|&cell| state.value(cell) == 0);
    let pairs: Vec<_> =
        (0..topology.constraints.len()).filter(|&id| is_open(&topology.constraints[id])).collect();
    if pairs.len() < 2 {
        return Flow::Continue(());
    }
    for kinds in kinds_of_digit(topology.board.digits()) {
        search.spend(4 * pairs.len())?;
        let links = pairs.iter().copied().filter(|&id| passes_on(state, &topology.constraints[id], &kinds));
        let networks = networks(state, links.collect(), &kinds);
        for house in (0..topology.houses.len()).filter(|_| !networks.is_empty()) {
            kinds
                .iter()
                .filter(|kind| kind.len() > 1)
                .try_for_each(|&kind| count(state, search, &networks, house, kind))?;
        }
    }
    Flow::Continue(())
}

/// The kinds that the other cell of a pair may have if `cell` has this one.
fn beyond(state: &State, pair: &Constraint, cell: usize, kind: Digits, kinds: &[Digits]) -> Digits {
    let end = usize::from(pair.cells[0] != cell);
    let left = table_of(pair)
        .map_or(Digits::NONE, |table| table.supported(end, kind & state.options(cell), pair.distinct));
    union(
        kinds
            .iter()
            .copied()
            .filter(|&other| !(other & left & state.options(pair.cells[1 - end])).is_empty()),
    )
}

/// Whether each cell's kind settles the other's or, on a line that repeats its kinds, at least differs from it.
fn passes_on(state: &State, pair: &Constraint, kinds: &[Digits]) -> bool {
    let repeats = matches!(&pair.role, Role::Along(path) if path.reach > 1);
    let is_undecided = |&cell: &usize| kinds.iter().all(|&kind| !(state.options(cell) - kind).is_empty());
    let settles = |&cell: &usize| {
        kinds.iter().all(|&kind| {
            let other = beyond(state, pair, cell, kind, kinds);
            other.is_empty() || kinds.contains(&other) || repeats && (other & kind).is_empty()
        })
    };
    pair.cells.iter().all(is_undecided) && pair.cells.iter().all(settles)
}

fn networks(state: &State, mut links: Vec<usize>, kinds: &[Digits]) -> Vec<Network> {
    let (constraints, mut networks) = (&state.topology.constraints, Vec::new());
    while let Some(&first) = links.first() {
        let (mut cells, mut own) = (vec![constraints[first].cells[0]], Vec::new());
        let mut colourings = vec![Vec::<Digits>::new()];
        for at in 0..MOST_CELLS {
            let Some(&cell) = cells.get(at) else { break };
            for id in links.extract_if(.., |id| constraints[*id].cells.contains(&cell)) {
                let other = constraints[id].cells[0] + constraints[id].cells[1] - cell;
                cells.extend(Some(other).filter(|other| !cells.contains(other)));
                own.push(id);
            }
            let earlier = |&id: &usize| {
                let pair = Some(&constraints[id]).filter(|pair| pair.cells.contains(&cell))?;
                Some((pair, cells[..at].iter().position(|other| pair.cells.contains(other))?))
            };
            let earlier: Vec<_> = own.iter().filter_map(earlier).collect();
            let extend = |colouring: &Vec<Digits>| {
                let allowed = earlier.iter().fold(state.options(cell), |allowed, &(pair, seat)| {
                    allowed & beyond(state, pair, cells[seat], colouring[seat], kinds)
                });
                let possible = kinds.iter().filter(|&&kind| !(kind & allowed).is_empty());
                possible.map(|&kind| [&colouring[..], &[kind]].concat()).collect::<Vec<_>>()
            };
            colourings = colourings.iter().flat_map(extend).collect();
            if colourings.len() > MOST_COLOURINGS {
                colourings.clear();
            }
        }
        if colourings.first().is_some_and(|colouring| colouring.len() == cells.len())
            && cells.len() < MOST_CELLS
        {
            networks.push(Network { cells, links: own, colourings });
        }
    }
    networks
}

impl Network {
    /// Its cells in the house that have the kind in a colouring.
    fn holders(&self, colouring: &[Digits], house: &CellSet, kind: Digits) -> CellSet {
        let cells = self.cells.iter().zip(colouring);
        cells.filter(|&(&cell, &own)| own == kind && house.contains(cell)).map(|(&cell, _)| cell).collect()
    }

    fn share(&self, cells: &CellSet, least: usize) -> Share {
        Share { links: self.links.clone(), cells: cells.to_vec(), least }
    }
}

fn count(state: &State, search: &mut Search, networks: &[Network], house: usize, kind: Digits) -> Flow {
    let unit = &state.topology.houses[house].set;
    let inside = |network: &Network| {
        network.cells.iter().copied().filter(|&cell| unit.contains(cell)).collect::<CellSet>()
    };
    let least = |network: &Network| {
        network
            .colourings
            .iter()
            .map(|colouring| network.holders(colouring, unit, kind).len())
            .min()
            .unwrap_or(0)
    };
    let present: Vec<_> =
        networks.iter().filter(|network| inside(network).len() > 1).map(|each| (each, least(each))).collect();
    if present.is_empty() {
        return Flow::Continue(());
    }
    let sure: Vec<_> = unit.iter().filter(|&cell| (state.options(cell) - kind).is_empty()).collect();
    let taken = sure.len() + present.iter().map(|(_, least)| least).sum::<usize>();
    let Some(spare) = kind.len().checked_sub(taken) else { return Flow::Continue(()) };
    let mut offer = |too_many: Option<(&Network, Share)>, lost: Vec<_>| {
        let is_struck =
            |network: &Network| too_many.as_ref().is_some_and(|(struck, _)| std::ptr::eq(*struck, network));
        let takers = present.iter().filter(|(network, least)| *least > 0 && !is_struck(network));
        let shares: Vec<_> = takers.map(|(network, least)| network.share(&inside(network), *least)).collect();
        let too_many = too_many.map(|(_, share)| share);
        let links: Vec<_> = shares.iter().chain(&too_many).flat_map(|share| share.links.clone()).collect();
        let headcount = Headcount { house, kind, sure: sure.clone(), shares, too_many };
        let step = search
            .step(Reason::Variant(Argument::Kinds(Box::new(headcount))))
            .given_cells(sure.iter().copied());
        let pairs = links.into_iter().map(|id| &state.topology.constraints[id]);
        search.offer(
            pairs
                .fold(step, |step, pair| step.given_rule(pair.rule).given_cells(pair.cells.clone()))
                .removing(lost),
        )
    };
    for &(network, least) in &present {
        for holders in network.colourings.iter().map(|colouring| network.holders(colouring, unit, kind)) {
            if holders.len() <= least + spare {
                continue;
            }
            let left = network
                .colourings
                .iter()
                .filter(|other| !holders.is_within(&network.holders(other, unit, kind)));
            let allowed =
                (0..network.cells.len()).map(|at| union(left.clone().map(|colouring| colouring[at])));
            offer(
                Some((network, network.share(&holders, holders.len()))),
                excess(state, &network.cells, allowed),
            )?;
        }
    }
    if spare > 0 || taken == sure.len() {
        return Flow::Continue(());
    }
    let takers = present.iter().filter(|(_, least)| *least > 0);
    let mut others = takers.fold(unit.clone(), |others, (network, _)| others - &inside(network)).to_vec();
    others.retain(|cell| !sure.contains(cell));
    offer(None, excess(state, &others, std::iter::repeat(Digits(!kind.0))))
}
