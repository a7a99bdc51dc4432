//! Refutations: suppose a candidate, follow what it forces, and reach a dead end.

use super::suppositions::{false_candidates, long_trial};
use crate::logic::{
    Flow, Proof, Reason, Search, State,
    net::{Net, Reach},
};

/// The most moves in a refutation that a person can follow without writing it down. By hand: more moves steps into
/// this band from harder ones.
const SHORT_TRIAL_MOVES: usize = 4;

/// A refutation this short is not worth trying to better. By hand: less gives shorter proofs, later.
const SHORT_ENOUGH: usize = 3;

pub(crate) fn what_if(state: &State, search: &mut Search) -> Flow {
    refute(state, search, Reach::Singles, SHORT_TRIAL_MOVES)
}

pub(crate) fn nishio(state: &State, search: &mut Search) -> Flow {
    refute(state, search, Reach::OneDigit, usize::MAX)
}

pub(crate) fn chains(state: &State, search: &mut Search) -> Flow {
    refute(state, search, Reach::Chains, usize::MAX)
}

pub(crate) fn net(state: &State, search: &mut Search) -> Flow {
    let has_backlog = search.backlog.is_some();
    long_trial(state, search)?;
    if has_backlog { Flow::Continue(()) } else { refute(state, search, Reach::Everything, usize::MAX) }
}

/// Offers the shortest refutation of at most `most_moves` moves, or every one.
fn refute(state: &State, search: &mut Search, reach: Reach, mut most_moves: usize) -> Flow {
    let mut net = Net::new(state, reach);
    let mut shortest = None;
    for suspect in false_candidates(state, search) {
        let proof = net.suppose(suspect).err().map(|dead_end| net.proof(0, dead_end));
        net.undo(0);
        match proof.filter(|proof| proof.length() <= most_moves) {
            Some(proof) if search.wants_every() => offer(state, search, proof)?,
            Some(proof) => {
                most_moves = proof.length().saturating_sub(1);
                shortest = Some(proof);
            }
            None => {}
        }
        let is_content = shortest.is_some() && (most_moves < SHORT_ENOUGH || search.is_hurried());
        if search.spend(net.take_work()).is_break() || is_content {
            break;
        }
    }
    shortest.map_or(Flow::Continue(()), |proof| offer(state, search, proof))
}

pub(crate) fn nested(state: &State, search: &mut Search) -> Flow {
    let mut net = Net::new(state, Reach::Everything);
    let mut suspects = false_candidates(state, search);
    // A cell with few candidates soon gives a digit, and the more that one forces, the sooner it breaks.
    suspects.sort_by_cached_key(|&suspect| {
        let _ = net.suppose(suspect);
        let forced = net.len();
        net.undo(0);
        (state.candidates(suspect.cell).len(), std::cmp::Reverse(forced))
    });
    for suspect in suspects {
        let mut outcome = net.suppose(suspect);
        let needs_nesting = outcome.is_ok();
        while outcome.is_ok() {
            let before = net.len();
            outcome = net.refute_within(search);
            search.spend(net.take_work())?;
            if net.len() == before {
                break;
            }
        }
        if let (true, Err(dead_end)) = (needs_nesting, outcome) {
            offer(state, search, net.proof(0, dead_end))?;
        }
        net.undo(0);
    }
    Flow::Continue(())
}

fn offer(state: &State, search: &mut Search, proof: Proof) -> Flow {
    let (supposed, premises) = (proof.supposed, proof.premises(state.topology));
    let mut step = search.step(Reason::Refutation(proof)).removing([supposed]);
    step.premises = premises;
    search.offer(step)
}
