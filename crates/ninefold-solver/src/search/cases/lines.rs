//! The totals of an automaton's cells, where they are far apart, as those of a sum line are. As plain sums, such lines
//! have innies and outies.

use super::{Fact, from_the_middle, sum_of};
use crate::{
    limits::Stopped,
    propagate::{
        bits::{Mask, ones},
        meter::Meter,
        network::Network,
        propagators::{Propagator, Regular, Scratch},
        store::Store,
    },
};

/// Totals that lie closer make many cases, which each tell little.
const LEAST_GAP: i64 = 5;

/// For each line, a fact for each total that it may have. There are none unless the lines cover half the board: a few
/// leave no innies, and then one case without a solution may take longer than the whole.
pub(super) fn totals(network: &Network, top: &[Mask], meter: &mut Meter) -> Result<Vec<Vec<Fact>>, Stopped> {
    let mut lines = Vec::new();
    for propagator in &network.propagators {
        let Propagator::Regular(line) = propagator else { continue };
        meter.add_work(propagator.cost())?;
        let is_sparse = |totals: &Vec<i64>| totals.windows(2).all(|two| two[1] - two[0] >= LEAST_GAP);
        lines.extend(reachable(line, network, top).filter(is_sparse).map(|totals| (&line.cells, totals)));
    }
    if 2 * lines.iter().map(|(cells, _)| cells.len()).sum::<usize>() < network.positions {
        return Ok(Vec::new());
    }
    let (mut store, mut scratch) = (Store::new(network.cells(), network.most_values), Scratch::new());
    let peers = network.peers(meter)?;
    let facts = lines.into_iter().map(|(cells, mut totals)| {
        // An automaton does not know which of its cells are peers, and a sum does.
        totals.retain(|&total| {
            store.load(top.iter().copied(), |_| Ok(())).is_ok()
                && sum_of(cells, total, peers).propagate(&mut store, &mut scratch).is_ok()
        });
        from_the_middle(totals).into_iter().map(|total| Fact::Total(cells.clone(), total)).collect()
    });
    Ok(facts.collect())
}

/// The totals of the paths that it accepts, rising, if it reads a few cells of the board once each.
fn reachable(
    Regular { cells, automaton, .. }: &Regular,
    network: &Network,
    top: &[Mask],
) -> Option<Vec<i64>> {
    let is_fresh =
        |at: usize| usize::from(cells[at]) < network.positions && !cells[..at].contains(&cells[at]);
    (cells.len() * usize::from(network.digits) < u128::BITS as usize && (0..cells.len()).all(is_fresh))
        .then_some(())?;
    let mut totals = vec![0u128; automaton.states];
    automaton.starts.iter().for_each(|&start| totals[start as usize] = 1);
    for (at, &cell) in cells.iter().enumerate() {
        let before = std::mem::replace(&mut totals, vec![0; automaton.states]);
        for it in &automaton.step(at).transitions {
            for bit in ones(it.values.0 & top[usize::from(cell)]) {
                totals[it.to as usize] |= before[it.from as usize] << (bit + 1);
            }
        }
    }
    let accepted = automaton.accepts.iter().fold(0, |all, &end| all | totals[end as usize]);
    Some((0..u128::BITS.into()).filter(|total| accepted >> total & 1 != 0).collect())
}
