//! Implied (redundant) constraints. They change no solution, whatever the starting domains, but they let propagation
//! remove more. [`crate::implied`] derives the innies, outies and leftovers; this chooses among them and adds the rest.

mod equation;
mod houses;
mod leftovers;
mod regroup;
mod sums;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use self::houses::Houses;
use crate::{
    limits::Stopped,
    model::{Pattern, Position},
    peers::Peers,
    propagate::{
        lists::Lists,
        meter::Meter,
        network::Network,
        propagators::{CommonPeers, House, Link, PairDigits, Pointing, Propagator, Sequence, WithPointing},
    },
};

/// The most cells that the added constraints of one kind may name. Set by hand, to bound memory.
const MOST_ADDED: usize = 1 << 20;

pub(super) fn has_sums(network: &Network) -> bool {
    network.propagators.iter().any(|propagator| matches!(propagator, Propagator::Sum(_)))
}

/// Adds what follows from combining the rules, after the network's own propagators. If stopped, it changes nothing.
pub(super) fn add_equations(network: &mut Arc<Network>, meter: &mut Meter) -> Result<(), Stopped> {
    if !network.is_modest() {
        return Ok(());
    }
    let mut peers = Arc::clone(network.peers(meter)?);
    let mut unequal = peers_of_equal_cells(network, &mut peers, meter)?;
    let summed = network.propagators.iter().filter(|propagator| matches!(propagator, Propagator::Sum(_)));
    let summed = summed.flat_map(Propagator::cells).map(|&cell| usize::from(cell) + 1);
    let added = match summed.fold(network.positions, usize::max) {
        ..=128 => equations::<2>(network, &peers, meter)?,
        129..=1024 => equations::<16>(network, &peers, meter)?,
        _ => Vec::new(),
    };
    if unequal.is_empty() && added.is_empty() {
        return Ok(());
    }
    let network = Arc::make_mut(network);
    if !unequal.is_empty() {
        let old = (0..).zip(network.unequal.iter());
        unequal.extend(old.flat_map(|(cell, old)| old.iter().map(move |&other| (cell, other))));
        network.unequal = Lists::grouped(network.cells(), unequal.iter().copied());
    }
    let groups = network.groups.len();
    for propagator in &added {
        if let Propagator::House(House { cells, .. }) = propagator {
            network.groups.push(cells.iter().copied());
            Arc::make_mut(&mut peers).add_group(&cells.iter().map(|&cell| usize::from(cell)).collect());
        }
    }
    if network.groups.len() > groups {
        network.index_groups();
        network.gather_groups();
    }
    network.peers = peers.into();
    network.propagators.extend(added);
    network.index_propagators();
    Ok(())
}

/// `WORDS` words hold a set of cells.
fn equations<const WORDS: usize>(
    network: &Network,
    peers: &Peers,
    meter: &mut Meter,
) -> Result<Vec<Propagator>, Stopped> {
    let (houses, mut added) = (Houses::<WORDS>::of(network), Vec::with_capacity(32));
    // Inlined under the dispatch, the set operations compile to the processor's population count.
    dispatch!(Level::new(), _ => {
        sums::add(network, &houses, peers, &mut added, meter)?;
        leftovers::add(network, &houses, &mut added, meter)
    })?;
    added.extend(regroup::find(network, &houses, peers, meter)?);
    Ok(added)
}

/// What one of two equal cells sees, the other sees too. Adds those pairs to `peers`, and returns each both ways round.
fn peers_of_equal_cells(
    network: &Network,
    peers: &mut Arc<Peers>,
    meter: &mut Meter,
) -> Result<Vec<(Position, Position)>, Stopped> {
    let mut unequal: Vec<(Position, Position)> = Vec::new();
    for propagator in &network.propagators {
        let Propagator::Links(links) = propagator else { continue };
        for (target, _) in links.arcs().filter(|(_, link)| link.supports.always_equal) {
            meter.add_work(network.cells())?;
            for peer in peers[usize::from(links.source)].clone().iter().map(|peer| peer as Position) {
                if peer != target && !peers.sees(target, peer) && unequal.len() < MOST_ADDED {
                    Arc::make_mut(peers).add_pair(target, peer);
                    unequal.extend([(target, peer), (peer, target)]);
                }
            }
        }
    }
    Ok(unequal)
}

/// The network in which a digit that some cells must hold is cleared from the cells that see all its places.
pub(super) fn with_pointing(network: &Network, meter: &mut Meter) -> Result<Option<Network>, Stopped> {
    if !network.is_modest() {
        return Ok(None);
    }
    let (peers, mut stronger) = (network.peers(meter)?, network.clone());
    let (mut added, mut size) = (Vec::new(), 0);
    let mut common_peers_of = |cells: &[Position]| {
        meter.add_work(if size < MOST_ADDED { cells.len() * network.cells() } else { 1 })?;
        let common_peers = (size < MOST_ADDED).then(|| CommonPeers::of(cells, peers)).flatten();
        size += common_peers.as_ref().map_or(0, |common_peers| 64 + common_peers.size());
        Ok(common_peers)
    };
    // A pair seldom needs a digit if each digit goes with most others.
    let may_point = |Link { supports, .. }: &Link| {
        let is_choosy = |bit: u8| 2 * supports.of(1 << bit).count_ones() <= network.digits.into();
        !supports.always_equal && (0..network.digits).any(is_choosy)
    };
    let with_pointing = |propagator, common_peers| {
        Propagator::WithPointing(WithPointing { propagator: Box::new(propagator), common_peers })
    };
    for propagator in &mut stronger.propagators {
        match propagator {
            Propagator::House(house) => added.extend(common_peers_of(&house.cells)?.map(|common_peers| {
                Propagator::Pointing(Pointing {
                    cells: house.cells.to_vec(),
                    all_digits: house.all_digits,
                    common_peers,
                })
            })),
            Propagator::Links(links) => {
                for (target, link) in
                    links.arcs().filter(|&(target, link)| links.source < target && may_point(link))
                {
                    let pair = PairDigits { cells: [links.source, target], supports: link.supports.clone() };
                    added.extend(
                        common_peers_of(&pair.cells)?
                            .map(|common_peers| with_pointing(Propagator::PairDigits(pair), common_peers)),
                    );
                }
            }
            Propagator::Sequence(Sequence { pattern: Pattern::Run, .. })
            | Propagator::Cardinality(_)
            | Propagator::Sum(_) => {
                if let Some(common_peers) = common_peers_of(propagator.cells())? {
                    *propagator = with_pointing(propagator.clone(), common_peers);
                }
            }
            _ => {}
        }
    }
    stronger.propagators.extend(added);
    stronger.index_propagators();
    Ok(Some(stronger))
}
