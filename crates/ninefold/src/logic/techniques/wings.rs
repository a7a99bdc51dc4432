//! XY-, XYZ- and WXYZ-Wings: n cells with n digits, of which only one could appear twice. It must appear.

use crate::{
    grid::Digits,
    logic::{CellSet, Flow, Reason, Search, State},
};

pub(crate) fn xy(state: &State, search: &mut Search) -> Flow {
    with_pincers(state, search, 2)
}

pub(crate) fn xyz(state: &State, search: &mut Search) -> Flow {
    with_pincers(state, search, 3)
}

fn with_pincers(state: &State, search: &mut Search, pivot_size: usize) -> Flow {
    let pairs = state.cells_with(2);
    for pivot in state.cells_with(pivot_size).iter() {
        let (digits, pincers) = (state.candidates(pivot), &pairs & &state.topology.peers[pivot]);
        let pincers =
            pincers.iter().filter(|&cell| (state.candidates(cell) & digits).len() == pivot_size - 1);
        for (at, first) in pincers.clone().enumerate() {
            for second in pincers.clone().skip(at + 1) {
                let shared = (state.candidates(first) & state.candidates(second)).single();
                if let Some(digit) = shared.filter(|&digit| digits.contains(digit) == (pivot_size == 3)) {
                    offer(state, search, &[pivot, first, second], digit)?;
                }
            }
        }
    }
    Flow::Continue(())
}

/// A pivot and three cells that it sees.
pub(crate) fn wxyz(state: &State, search: &mut Search) -> Flow {
    let small: CellSet = state.open().iter().filter(|&cell| state.candidates(cell).len() <= 4).collect();
    for pivot in small.iter() {
        let near = &small & &state.topology.peers[pivot];
        let fits = |cells: &[usize]| state.candidates_in(cells.iter().copied()).len() <= 4;
        let near: Vec<_> = near.iter().filter(|&cell| fits(&[pivot, cell])).collect();
        search.spend(near.len().pow(2))?;
        for (at, &first) in near.iter().enumerate() {
            for (at, &second) in
                near.iter().enumerate().skip(at + 1).filter(|(_, cell)| fits(&[pivot, first, **cell]))
            {
                for cells in near[at + 1..]
                    .iter()
                    .map(|&third| [pivot, first, second, third])
                    .filter(|cells| fits(cells))
                {
                    let digits = state.candidates_in(cells);
                    if let Some(digit) = repeatable(state, &cells).single().filter(|_| digits.len() == 4) {
                        offer(state, search, &cells, digit)?;
                    }
                }
            }
        }
    }
    Flow::Continue(())
}

/// The digits that two of the cells could both hold.
fn repeatable(state: &State, cells: &[usize]) -> Digits {
    let pairs =
        cells.iter().enumerate().flat_map(|(at, &cell)| cells[..at].iter().map(move |&other| (cell, other)));
    let apart = pairs.filter(|&(cell, other)| !state.topology.sees(cell, other));
    apart
        .fold(Digits::NONE, |digits, (cell, other)| digits | state.candidates(cell) & state.candidates(other))
}

fn offer(state: &State, search: &mut Search, cells: &[usize], digit: u8) -> Flow {
    let seeing =
        state.seeing(digit, cells.iter().copied().filter(|&cell| state.candidates(cell).contains(digit)));
    if seeing.is_empty() {
        return Flow::Continue(());
    }
    let step = search.step(Reason::Wing { cells: cells.to_vec(), digit });
    search.offer(step.removing_digit(digit, &seeing).given_cells(cells.iter().copied()))
}
