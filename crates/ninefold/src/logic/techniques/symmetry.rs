//! Gurth's symmetrical placement. If turning or mirroring the grid and renaming digits gives the same givens,
//! it takes the solution to a solution, which in a puzzle with only one is the same.

use crate::{
    grid::Digits,
    logic::{Flow, Layout, Reason, Search, State},
};

/// The motions that undo themselves and that a solution can share. A mirror in a row or column never is one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    HalfTurn,
    Diagonal,
    Antidiagonal,
}

impl Motion {
    /// Where a position of a square board goes.
    pub fn image(self, layout: &Layout, cell: usize) -> usize {
        let (size, last) = (usize::from(layout.board.cols()), layout.board.positions() - 1);
        let mirrored = cell % size * size + cell / size;
        match self {
            Self::HalfTurn => last - cell,
            Self::Diagonal => mirrored,
            Self::Antidiagonal => last - mirrored,
        }
    }
}

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let layout = state.layout;
    let has_only_givens = layout.constrained.is_empty() && !state.pinned.meets(state.open());
    if !has_only_givens || layout.board.rows() != layout.board.cols() {
        return Flow::Continue(());
    }
    for motion in [Motion::HalfTurn, Motion::Diagonal, Motion::Antidiagonal] {
        let Some(partners) = partners(state, motion).filter(|_| keeps_the_houses(layout, motion)) else {
            continue;
        };
        let unmoved: Digits =
            (1..).zip(&partners).filter(|&(digit, &to)| digit == to).map(|(digit, _)| digit).collect();
        for on_the_axis in [true, false] {
            let mut step = search.step(Reason::Symmetry { motion, partners: partners.clone() });
            for cell in state.open().iter() {
                let image = motion.image(layout, cell);
                if on_the_axis && image == cell {
                    step = step.removing_from(cell, state.candidates(cell) - unmoved);
                } else if !on_the_axis && layout.sees(cell, image) {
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
    let mut partners = vec![0; state.layout.digits()];
    for cell in state.pinned.iter() {
        let image = motion.image(state.layout, cell);
        let known = std::mem::replace(&mut partners[usize::from(state.value(cell) - 1)], state.value(image));
        if !state.pinned.contains(image) || known != 0 && known != state.value(image) {
            return None;
        }
    }
    Some((1..).zip(partners).map(|(digit, to)| if to == 0 { digit } else { to }).collect())
}

fn keeps_the_houses(layout: &Layout, motion: Motion) -> bool {
    let keeps_hole = |cell| layout.board.is_hole(cell) == layout.board.is_hole(motion.image(layout, cell));
    (0..layout.board.positions()).all(keeps_hole)
        && layout.houses.iter().all(|house| {
            let image: Vec<_> = house.cells.iter().map(|&cell| motion.image(layout, cell)).collect();
            layout.houses_holding(&image).next().is_some()
        })
}
