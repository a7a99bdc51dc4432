//! Sue de Coq: cells where two houses cross, with a few more from each house, have exactly enough digits.

use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State, chain::each_small_union, reason::Arm},
};

/// The cells in which a line crosses a 3×3 box. Larger boards get no larger core.
const MOST_CORE_CELLS: usize = 3;

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let houses = &state.topology.houses;
    for first in 0..houses.len() {
        search.spend(houses.len() / 8)?;
        for second in first + 1..houses.len() {
            let crossing = &houses[first].set & &houses[second].set & state.open();
            if crossing.len() < 2 {
                continue;
            }
            let crossing = crossing.to_vec();
            let candidates: Vec<_> = crossing.iter().map(|&cell| state.candidates(cell)).collect();
            let mut cores = Vec::new();
            each_small_union(&candidates, MOST_CORE_CELLS, state.topology.digits(), &mut |chosen, digits| {
                let core: Vec<_> = Digits(chosen).iter().map(|at| crossing[usize::from(at - 1)]).collect();
                if core.len() > 1 && digits.len() > core.len() + 1 {
                    cores.push(core);
                }
            });
            cores.iter().try_for_each(|core| around(state, search, core, [first, second]))?;
        }
    }
    Flow::Continue(())
}

fn around(state: &State, search: &mut Search, core: &[usize], houses: [usize; 2]) -> Flow {
    let digits = state.candidates_in(core.iter().copied());
    let [firsts, seconds] = houses.map(|house| arms(state, house, core, digits));
    search.spend(100 + firsts.len() * seconds.len() / 8)?;
    for &(first_seats, first, first_gain) in &firsts {
        for &(second_seats, second, second_gain) in &seconds {
            if core.len() + first_gain + second_gain != digits.len() || !(first & second & digits).is_empty()
            {
                continue;
            }
            let arm = |house: usize, seats, digits| Arm {
                house,
                cells: state.topology.houses[house].cells_at(seats).collect(),
                digits,
            };
            let arms = [arm(houses[0], first_seats, first), arm(houses[1], second_seats, second)];
            if arms[0].cells.iter().any(|cell| arms[1].cells.contains(cell)) {
                continue;
            }
            let mut step = search.step(Reason::SueDeCoq { core: core.to_vec(), arms: arms.clone() });
            for (arm, other) in [(&arms[0], second), (&arms[1], first)] {
                let is_outside = |cell: &usize| !core.contains(cell) && !arm.cells.contains(cell);
                for cell in state.topology.houses[arm.house].cells.iter().copied().filter(is_outside) {
                    step = step.removing_from(cell, state.candidates(cell) & (arm.digits | (digits - other)));
                }
                step = step.given_cells(arm.cells.iter().copied());
            }
            search.offer(step.given_cells(core.iter().copied()))?;
        }
    }
    Flow::Continue(())
}

/// The seats and candidates of each possible arm, and how many of the core's digits it must take.
fn arms(state: &State, house: usize, core: &[usize], core_digits: Digits) -> Vec<(u32, Digits, usize)> {
    let outside = |cell: &usize| if core.contains(cell) { Digits::NONE } else { state.candidates(*cell) };
    let candidates: Vec<_> = state.topology.houses[house].cells.iter().map(outside).collect();
    let most_cells = if state.topology.digits() <= 9 { 5 } else { 2 };
    let mut arms = Vec::new();
    each_small_union(&candidates, most_cells, core.len() - 1, &mut |seats, digits| {
        let gain = (seats.count_ones() as usize).saturating_sub((digits - core_digits).len());
        if gain > 0 && core.len() + gain < core_digits.len() {
            arms.push((seats, digits, gain));
        }
    });
    arms.sort_by_key(|(seats, ..)| seats.count_ones());
    arms
}
