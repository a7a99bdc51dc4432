//! Finds the techniques that could stand in for one of a route's hardest, by solving again without it.

use super::Solved;
use crate::logic::{Band, Candidate, Route, Technique, Walk};

/// The most solves, each without one more technique. Set by hand: more lists more alternatives, at a solve each.
const MOST_ATTEMPTS: usize = 3;

/// Solving again is quick only for the lower bands and without variant rules, so other routes get no alternatives.
pub(super) fn find(solved: &Solved, technique: Technique) -> Vec<Technique> {
    let (band, topology) = (solved.route.band(), solved.start.topology);
    if technique.band() != band
        || !(Band::Medium..=Band::Hard).contains(&band)
        || !topology.constraints.is_empty()
    {
        return Vec::new();
    }
    let is_new = |other: &Technique| {
        other.band() == band && solved.route.steps.iter().all(|step| step.technique != *other)
    };
    let original = eliminations(solved.route, technique);
    let (mut banned, mut alternatives) = (vec![technique], Vec::new());
    for _ in 0..MOST_ATTEMPTS {
        let Some(route) = Walk::new(solved.start.clone(), solved.solution).without(&banned).finish(band)
        else {
            break;
        };
        let newcomers: Vec<_> =
            route.techniques().into_iter().map(|(other, _)| other).filter(is_new).collect();
        let [other] = newcomers[..] else { break };
        // A more general name for the very same deduction is no alternative.
        if !eliminations(&route, other).iter().any(|candidate| original.contains(candidate)) {
            alternatives.push(other);
        }
        banned.push(other);
    }
    alternatives
}

fn eliminations(route: &Route, technique: Technique) -> Vec<Candidate> {
    let steps = route.steps.iter().filter(|step| step.technique == technique);
    steps.flat_map(|step| &step.eliminations).copied().collect()
}
