//! The digits in use in counting circles. Each comes a fixed number of times or not at all, and those numbers add up to
//! the number of cells.

use super::Fact;
use crate::propagate::{bits::Mask, network::Network, propagators::Propagator};

/// The most all-or-nothing quotas whose subsets are listed.
const MOST_QUOTAS: usize = 12;

/// For the first such rule, a fact for each set of digits that fills its cells exactly. The cells then need every digit
/// of the set, so no grid is in two cases.
pub(super) fn digit_sets(network: &Network, top: &[Mask]) -> Option<Vec<Fact>> {
    let (cells, quotas) = network.propagators.iter().find_map(|propagator| {
        let Propagator::Cardinality(circles) = propagator else { return None };
        let in_play = circles.cells.iter().fold(0, |digits, &cell| digits | top[usize::from(cell)]);
        Some((&circles.cells, circles.all_or_nothing(in_play).filter(|quotas| quotas.len() <= MOST_QUOTAS)?))
    })?;
    let mut sets: Vec<(Mask, usize)> = vec![(0, 0)];
    for (digits, times) in quotas {
        sets.extend(Vec::from_iter(sets.iter().map(|(set, filled)| (set | digits, filled + times))));
    }
    sets.retain(|&(_, filled)| filled == cells.len());
    // More digits leave more ways to place them.
    sets.sort_by_key(|(set, _)| set.count_zeros());
    Some(sets.into_iter().map(|(set, _)| Fact::Within(cells.clone(), set)).collect())
}
