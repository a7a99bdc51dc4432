//! One of two candidates is true, and a few moves from each reach the same conclusion.

use std::cmp::Reverse;

use crate::{
    grid::Digits,
    logic::{
        Candidate, Flow, Inference, Reason, Search, State, Step,
        chain::{cell_links, house_links},
        net::{Net, Reach},
        reason::{Link, Strength},
    },
};

/// The most moves in each case. By hand: more moves steps into this band from harder ones.
const MOST_MOVES: usize = 3;

/// The consequences of each case that are compared. By hand: they come breadth first, so short proofs are among the
/// first.
const MOST_CONSEQUENCES: usize = 150;

/// Offers the shortest argument that places a digit, or failing that the shortest that removes one.
pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let mut nets = [Net::new(state, Reach::Short), Net::new(state, Reach::Short)];
    let in_houses =
        state.topology.board.all_digits().iter().flat_map(|digit| house_links(state, digit, false));
    let mut steps = Vec::new();
    for link in cell_links(state).chain(in_houses) {
        for (net, node) in nets.iter_mut().zip([&link.from, &link.to]) {
            net.undo(0);
            // What comes before a dead end follows all the same.
            let _ = node.cell().map(|cell| net.suppose(Candidate { cell, digit: node.digit }));
        }
        steps.extend(agreements(state, search, &link, &nets));
        let work = nets.iter_mut().map(Net::take_work).sum::<usize>() + 2 * MOST_CONSEQUENCES;
        if search.spend(work).is_break() || !steps.is_empty() && search.is_hurried() {
            break;
        }
    }
    steps.sort_by_key(|(moves, step)| (Reverse(step.placement.is_some()), *moves));
    steps.into_iter().try_for_each(|(_, step)| search.offer(step))
}

/// A step for each near consequence that the two nets share, with its number of moves.
fn agreements(state: &State, search: &Search, link: &Link, nets: &[Net; 2]) -> Vec<(usize, Step)> {
    let [first, second] = nets.each_ref().map(|net| &net.log()[..net.len().min(MOST_CONSEQUENCES)]);
    let mut steps = Vec::new();
    for (at, &Inference { candidate, holds, .. }) in first.iter().enumerate() {
        let is_same = |other: &Inference| other.candidate == candidate && other.holds == holds;
        let Some(other) = second.iter().position(is_same) else { continue };
        let one = nets[0].proof_of(at);
        let Some(two) = (one.length() <= MOST_MOVES).then(|| nets[1].proof_of(other)) else { continue };
        if two.length() > MOST_MOVES {
            continue;
        }
        let moves = one.length() + two.length();
        let premises = [&one, &two].map(|case| case.premises(state.topology)).concat();
        let house = if let Strength::House(house) = link.strength { Some(house) } else { None };
        let step = Step { premises, ..search.step(Reason::EitherWay { house, cases: Box::new([one, two]) }) };
        let step = match house {
            Some(house) => step.given_places(house, Digits::only(link.from.digit)),
            None => step.given_cells(link.from.cell()),
        };
        steps.push((
            moves,
            if holds { step.placing(candidate.cell, candidate.digit) } else { step.removing([candidate]) },
        ));
    }
    steps
}
