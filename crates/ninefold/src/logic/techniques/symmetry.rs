//! Gurth's symmetrical placement. If turning or mirroring the grid and renaming digits gives the same givens,
//! it takes the solution to a solution, which in a puzzle with only one is the same.

use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State, Topology, reason::Motion},
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    let has_only_givens = topology.constrained.is_empty() && !state.pinned.meets(state.open());
    if !has_only_givens || topology.board.rows() != topology.board.cols() {
        return Flow::Continue(());
    }
    for motion in [Motion::HalfTurn, Motion::Diagonal, Motion::Antidiagonal] {
        let Some(partners) = partners(state, motion).filter(|_| keeps_the_houses(topology, motion)) else {
            continue;
        };
        let unmoved: Digits =
            (1..).zip(&partners).filter(|&(digit, &to)| digit == to).map(|(digit, _)| digit).collect();
        for on_the_axis in [true, false] {
            let mut step = search.step(Reason::Symmetry { motion, partners: partners.clone() });
            for cell in state.open().iter() {
                let image = motion.image(topology, cell);
                if on_the_axis && image == cell {
                    step = step.removing_from(cell, state.candidates(cell) - unmoved);
                } else if !on_the_axis && topology.sees(cell, image) {
                    step = step.removing_from(cell, state.candidates(cell) & unmoved);
                }
            }
            search.offer(step)?;
        }
    }
    Flow::Continue(())
}

/// For each digit, the one that the motion exchanges it with in the givens. A digit never given stays itself.
fn partners(state: &State, motion: Motion) -> Option<Vec<u8>> {
    let mut partners = vec![0; state.topology.digits()];
    for cell in state.pinned.iter() {
        let image = motion.image(state.topology, cell);
        let known = std::mem::replace(&mut partners[usize::from(state.value(cell) - 1)], state.value(image));
        if !state.pinned.contains(image) || known != 0 && known != state.value(image) {
            return None;
        }
    }
    Some((1..).zip(partners).map(|(digit, to)| if to == 0 { digit } else { to }).collect())
}

fn keeps_the_houses(topology: &Topology, motion: Motion) -> bool {
    let keeps_hole =
        |cell| topology.board.is_hole(cell) == topology.board.is_hole(motion.image(topology, cell));
    (0..topology.board.positions()).all(keeps_hole)
        && topology.houses.iter().all(|house| {
            let image: Vec<_> = house.cells.iter().map(|&cell| motion.image(topology, cell)).collect();
            topology.houses_holding(&image).next().is_some()
        })
}
