//! Constraints that follow from the others. They change no solution, whatever the starting domains, but
//! they let propagation see more.

mod equation;
mod houses;
mod leftovers;
mod regroup;
mod sums;

use fearless_simd::{Level, dispatch};

use self::houses::Houses;
use crate::{
    limits::Stopped,
    model::Position,
    propagate::{
        kernels::{Couple, Kernel, Pointing, Shadowed, Shadows},
        lists::Lists,
        meter::Meter,
        network::Network,
        sight::Sight,
    },
};

/// The most cells that the added constraints of one kind may name.
const MOST_ADDED: usize = 1 << 20;

pub(super) fn has_sums(network: &Network) -> bool {
    network.kernels.iter().any(|kernel| matches!(kernel, Kernel::Sum(_)))
}

/// The network with what follows from combining its rules, after its own kernels; `None` if nothing does.
pub(super) fn with_equations(network: &Network, meter: &mut Meter) -> Result<Option<Network>, Stopped> {
    if !network.is_modest() {
        return Ok(None);
    }
    let (mut sight, mut stronger) = (Sight::of(network, meter)?, network.clone());
    let has_new_peers = share_peers_of_equal_cells(&mut stronger, &mut sight, meter)?;
    match network.cells() {
        ..=128 => add_equations::<2>(&mut stronger, &sight, meter)?,
        129..=1024 => add_equations::<16>(&mut stronger, &sight, meter)?,
        _ => {}
    }
    if !has_new_peers && stronger.kernels.len() == network.kernels.len() {
        return Ok(None);
    }
    stronger.index_groups();
    stronger.index_kernels();
    Ok(Some(stronger))
}

/// `WORDS` words hold a set of cells.
fn add_equations<const WORDS: usize>(
    network: &mut Network,
    sight: &Sight,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let houses = Houses::<WORDS>::of(network);
    let regrouped = regroup::find(network, &houses, sight, meter)?;
    // The dispatch is for the instruction that counts bits.
    dispatch!(Level::new(), _ => {
        sums::add(network, &houses, sight, meter)?;
        leftovers::add(network, &houses, meter)
    })?;
    network.kernels.extend(regrouped);
    Ok(())
}

/// What one of two equal cells sees, the other sees too.
fn share_peers_of_equal_cells(
    network: &mut Network,
    sight: &mut Sight,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let mut rivals: Vec<(Position, Position)> = Vec::new();
    for kernel in &network.kernels {
        let Kernel::Links(links) = kernel else { continue };
        for link in links.links.iter().filter(|link| link.supports.always_equal) {
            meter.add_work(network.cells())?;
            for peer in sight.seen_by(links.source).collect::<Vec<_>>() {
                if peer != link.target && !sight.sees(link.target, peer) && rivals.len() < MOST_ADDED {
                    sight.add(link.target, peer);
                    sight.add(peer, link.target);
                    rivals.extend([(link.target, peer), (peer, link.target)]);
                }
            }
        }
    }
    if !rivals.is_empty() {
        rivals.extend(
            (0..)
                .zip(network.rivals.iter())
                .flat_map(|(cell, old)| old.iter().map(move |&rival| (cell, rival))),
        );
        network.rivals = Lists::grouped(network.cells(), &rivals);
    }
    Ok(!rivals.is_empty())
}

/// The network in which a digit that some cells must hold is cleared from the cells that see all its places.
pub(super) fn with_shadows(network: &Network, meter: &mut Meter) -> Result<Option<Network>, Stopped> {
    if !network.is_modest() {
        return Ok(None);
    }
    let (sight, mut stronger) = (Sight::of(network, meter)?, network.clone());
    let (mut added, mut size) = (Vec::new(), 0);
    let mut shadows_of = |cells: &[Position]| {
        meter.add_work(if size < MOST_ADDED { cells.len() * network.cells() } else { 1 })?;
        let shadows = (size < MOST_ADDED).then(|| Shadows::of(cells, &sight)).flatten();
        size += shadows.as_ref().map_or(0, |shadows| 64 + shadows.size());
        Ok(shadows)
    };
    let shadowed = |kernel, shadows| Kernel::Shadowed(Shadowed { kernel: Box::new(kernel), shadows });
    for kernel in &mut stronger.kernels {
        match kernel {
            Kernel::House(house) => added.extend(shadows_of(&house.cells)?.map(|shadows| {
                Kernel::Pointing(Pointing {
                    cells: house.cells.clone(),
                    all_digits: house.all_digits,
                    shadows,
                })
            })),
            Kernel::Links(links) => {
                for link in links
                    .links
                    .iter()
                    .filter(|link| links.source < link.target && !link.supports.always_equal)
                {
                    let couple =
                        Couple { cells: [links.source, link.target], supports: link.supports.clone() };
                    added.extend(
                        shadows_of(&couple.cells)?.map(|shadows| shadowed(Kernel::Couple(couple), shadows)),
                    );
                }
            }
            Kernel::Run(_) | Kernel::Tallies(_) | Kernel::Sum(_) => {
                if let Some(shadows) = shadows_of(kernel.cells())? {
                    *kernel = shadowed(kernel.clone(), shadows);
                }
            }
            _ => {}
        }
    }
    stronger.kernels.extend(added);
    stronger.index_kernels();
    Ok(Some(stronger))
}
