//! The rules that read hidden values, such as a shading, a loop or doublers, one constraint at a time.

use super::{
    conclude::excess,
    surrounded::{Surrounded, left_by},
};
use crate::{
    grid::Digits,
    logic::{
        Constraint, Flow, Reason, Search, State,
        narrow::{cost, narrow},
        reason::{Argument, Claim},
        union,
    },
    model::Primitive,
};

/// A constraint on more variables comes last: it is costly to read, and nearly every step changes it.
const MOST_AT_A_GLANCE: usize = 64;

pub(crate) fn nearby(state: &State, search: &mut Search) -> Flow {
    for is_long in [false, true] {
        find(state, search, |each| {
            !matches!(each.primitive, Primitive::Connected { .. } | Primitive::Regions(_))
                && (each.cells.len() > MOST_AT_A_GLANCE) == is_long
        })?;
    }
    Flow::Continue(())
}

pub(crate) fn connected(state: &State, search: &mut Search) -> Flow {
    find(state, search, |each| matches!(each.primitive, Primitive::Connected { .. }))
}

fn find(state: &State, search: &mut Search, is_wanted: impl Fn(&Constraint) -> bool) -> Flow {
    let (topology, only) = (state.topology, search.only);
    search.veiled_seen.resize(topology.veiled.len(), 0);
    let wanted = topology
        .veiled
        .iter()
        .enumerate()
        .filter(|&(id, each)| only.is_none_or(|only| only == id) && is_wanted(each));
    for (id, constraint) in wanted {
        let options = constraint.cells.iter().map(|&cell| state.options(cell));
        // Along one solve options only go, so as many as before are the same ones.
        let count = options.clone().map(|set| set.len()).sum();
        if !search.wants_every() && search.veiled_seen[id] == count {
            continue;
        }
        let _ = search.spend(cost(constraint, topology));
        let mut options: Vec<_> = options.collect();
        if narrow(constraint, topology, &mut options) {
            let mut step = search.step(Reason::Variant(Argument::Veiled { id })).given_rule(constraint.rule);
            let mut surrounded = Surrounded::new(topology, constraint);
            if let Some(surrounded) = &mut surrounded {
                if let Some(tally) = surrounded.narrow(&mut options) {
                    step = step.given_rule(tally);
                }
                let _ = search.spend(std::mem::take(&mut surrounded.calls) * cost(constraint, topology));
                if options.contains(&Digits::NONE) {
                    continue;
                }
            }
            let lost = excess(state, &constraint.cells, options.clone());
            search.offer(step.removing(lost).given_cells(constraint.cells.clone()))?;
            if let Some(mut surrounded) = surrounded {
                let claims = surrounded.claims(state, &options);
                let _ = search.spend(surrounded.calls * cost(constraint, topology));
                claims.into_iter().try_for_each(|claim| point(state, search, id, claim))?;
            }
        }
        search.veiled_seen[id] = count;
    }
    Flow::Continue(())
}

/// Wherever in the clue the value goes, the tally bars it from some other variables.
fn point(state: &State, search: &mut Search, id: usize, claim: Claim) -> Flow {
    let topology = state.topology;
    let (clue, tally) = (&topology.veiled[id], &topology.veiled[claim.tally]);
    let with = |&place: &usize| {
        left_by(topology, tally, |variable| (variable == place).then_some(Digits::only(claim.value)))
    };
    let ways = Vec::from_iter(claim.places.iter().filter_map(with));
    let left = (0..tally.cells.len()).map(|seat| union(ways.iter().map(|way| way[seat])));
    let mut lost = excess(state, &tally.cells, left);
    lost.retain(|lost| !clue.cells.contains(&lost.cell));
    let step = search.step(Reason::Variant(Argument::Claimed { id, claim })).removing(lost);
    search.offer(step.given_rule(clue.rule).given_rule(tally.rule).given_cells(clue.cells.clone()))
}
