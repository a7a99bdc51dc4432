//! Implied (redundant) constraints. They change no solution, whatever the starting domains, but they let propagation
//! remove more. [`crate::implied`] derives the innies, outies and leftovers; this chooses among them and adds the rest.

mod equation;
mod houses;
mod leftovers;
mod regroup;
mod sums;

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
        propagators::{CommonPeers, PairDigits, Pointing, Propagator, Sequence, WithPointing},
    },
};

/// The most cells that the added constraints of one kind may name. Set by hand, to bound memory.
const MOST_ADDED: usize = 1 << 20;

pub(super) fn has_sums(network: &Network) -> bool {
    network.propagators.iter().any(|propagator| matches!(propagator, Propagator::Sum(_)))
}

/// The network with what follows from combining its rules, after its own propagators; `None` if nothing does.
pub(super) fn with_equations(network: &Network, meter: &mut Meter) -> Result<Option<Network>, Stopped> {
    if !network.is_modest() {
        return Ok(None);
    }
    let (mut peers, mut stronger) = (network.peers(meter)?, network.clone());
    let has_new_peers = share_peers_of_equal_cells(&mut stronger, &mut peers, meter)?;
    let summed = network.propagators.iter().filter(|propagator| matches!(propagator, Propagator::Sum(_)));
    let summed = summed.flat_map(Propagator::cells).map(|&cell| usize::from(cell) + 1);
    match summed.fold(network.positions, usize::max) {
        ..=128 => add_equations::<2>(&mut stronger, &peers, meter)?,
        129..=1024 => add_equations::<16>(&mut stronger, &peers, meter)?,
        _ => {}
    }
    if !has_new_peers && stronger.propagators.len() == network.propagators.len() {
        return Ok(None);
    }
    stronger.index_groups();
    stronger.index_propagators();
    Ok(Some(stronger))
}

/// `WORDS` words hold a set of cells.
fn add_equations<const WORDS: usize>(
    network: &mut Network,
    peers: &Peers,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let houses = Houses::<WORDS>::of(network);
    let regrouped = regroup::find(network, &houses, peers, meter)?;
    // Inlined under the dispatch, the set operations compile to the processor's population count.
    dispatch!(Level::new(), _ => {
        sums::add(network, &houses, peers, meter)?;
        leftovers::add(network, &houses, meter)
    })?;
    network.propagators.extend(regrouped);
    Ok(())
}

/// What one of two equal cells sees, the other sees too.
fn share_peers_of_equal_cells(
    network: &mut Network,
    peers: &mut Peers,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let mut unequal: Vec<(Position, Position)> = Vec::new();
    for propagator in &network.propagators {
        let Propagator::Links(links) = propagator else { continue };
        for link in links.links.iter().filter(|link| link.supports.always_equal) {
            meter.add_work(network.cells())?;
            for peer in peers[usize::from(links.source)].clone().iter().map(|peer| peer as Position) {
                if peer != link.target && !peers.sees(link.target, peer) && unequal.len() < MOST_ADDED {
                    peers.add_pair(link.target, peer);
                    unequal.extend([(link.target, peer), (peer, link.target)]);
                }
            }
        }
    }
    if !unequal.is_empty() {
        unequal.extend(
            (0..)
                .zip(network.unequal.iter())
                .flat_map(|(cell, old)| old.iter().map(move |&other| (cell, other))),
        );
        network.unequal = Lists::grouped(network.cells(), &unequal);
    }
    Ok(!unequal.is_empty())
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
        let common_peers = (size < MOST_ADDED).then(|| CommonPeers::of(cells, &peers)).flatten();
        size += common_peers.as_ref().map_or(0, |common_peers| 64 + common_peers.size());
        Ok(common_peers)
    };
    let with_pointing = |propagator, common_peers| {
        Propagator::WithPointing(WithPointing { propagator: Box::new(propagator), common_peers })
    };
    for propagator in &mut stronger.propagators {
        match propagator {
            Propagator::House(house) => added.extend(common_peers_of(&house.cells)?.map(|common_peers| {
                Propagator::Pointing(Pointing {
                    cells: house.cells.clone(),
                    all_digits: house.all_digits,
                    common_peers,
                })
            })),
            Propagator::Links(links) => {
                for link in links
                    .links
                    .iter()
                    .filter(|link| links.source < link.target && !link.supports.always_equal)
                {
                    let pair =
                        PairDigits { cells: [links.source, link.target], supports: link.supports.clone() };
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
