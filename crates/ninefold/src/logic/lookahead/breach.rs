//! Why a clue cannot be met, in a form that a reader can check at a glance.

use crate::{
    grid::Digits,
    logic::{
        Clue, State, Topology,
        equation::{Addend, extreme_sum},
        fewest,
        narrow::needed_cells,
        union,
    },
    model::Primitive,
};

/// The most cells whose candidates are spelled out, and the most digits that a clue is said to need one of. By hand,
/// for readability.
const MOST_CELLS: usize = 4;
const MOST_NEEDED: usize = 2;

/// Cells, and a bound on the total of their digits' indexes.
type Bounded = (Vec<usize>, i64);

pub(crate) enum Breach {
    /// It needs one of these digits, and has no place for any.
    Lacks(Digits),
    /// The cells of a sum add up to at least, or at most, an amount that is past its total.
    Total { is_least: bool, sum: Bounded },
    /// One side of a balance is at least an amount, and the other at most a smaller one.
    Sides { heavy: Bounded, light: Bounded },
    /// What these cells have left does not go together, whatever the others hold.
    Cells(Vec<(usize, Digits)>),
}

impl Breach {
    /// The plainest reason why the clue fails once its cells are down to `options` from those of `state`.
    pub fn of(state: &State, clue: &Clue, options: impl Fn(usize) -> Digits) -> Option<Self> {
        let core = clue.core(state.topology, &options)?;
        if core.len() == 2 {
            return Some(Self::Cells(core));
        }
        let left = Vec::from_iter(clue.cells.iter().map(|&cell| options(cell)));
        let cells = (1..=MOST_CELLS).contains(&core.len()).then_some(Self::Cells(core));
        lacks(state, clue, &left).or_else(|| bound(clue, &left)).or(cells)
    }
}

impl Clue {
    /// Cells whose `options` make it fail whatever the others hold, each with those. None can be left out.
    pub fn core(
        &self,
        topology: &Topology,
        options: impl Fn(usize) -> Digits,
    ) -> Option<Vec<(usize, Digits)>> {
        self.cells.iter().all(|&cell| !topology.is_hidden(cell) && !options(cell).is_empty()).then_some(())?;
        let left = self.cells.iter().map(|&cell| options(cell)).collect();
        let core = needed_cells(topology, &self.cells, left, |options| self.fails(topology, options))?;
        Some(core.into_iter().map(|cell| (cell, options(cell))).collect())
    }

    /// The digits that one cell of a [`core`](Self::core) would need, if the others are as it says.
    pub fn wanted_in(&self, topology: &Topology, cell: usize, core: &[(usize, Digits)]) -> Digits {
        let all = topology.board.all_digits();
        let known = |at: usize| core.iter().find(|(other, _)| *other == at).map_or(all, |&(_, left)| left);
        let fits = |&digit: &u8| {
            let options =
                self.cells.iter().map(|&at| if at == cell { Digits::only(digit) } else { known(at) });
            !self.fails(topology, &Vec::from_iter(options))
        };
        all.iter().filter(fits).collect()
    }

    fn fails(&self, topology: &Topology, options: &[Digits]) -> bool {
        self.narrowed(topology, options.to_vec()).is_none()
    }
}

fn lacks(state: &State, clue: &Clue, left: &[Digits]) -> Option<Breach> {
    let before = Vec::from_iter(clue.cells.iter().map(|&cell| state.options(cell)));
    let fails_without = |digits: Digits| {
        clue.fails(state.topology, &Vec::from_iter(before.iter().map(|&options| options - digits)))
    };
    let gone = union(before.iter().copied()) - union(left.iter().copied());
    let needed = fewest(gone, fails_without)?;
    (1..=MOST_NEEDED).contains(&needed.len()).then_some(Breach::Lacks(needed))
}

fn bound(clue: &Clue, left: &[Digits]) -> Option<Breach> {
    clue.parts.iter().find_map(|part| {
        let Primitive::Sum { total, .. } = part.constraint.primitive else { return None };
        part.groups.iter().all(|(weight, _)| weight.abs() == 1).then_some(())?;
        let side = |sign: i64, least: bool| {
            let (mut cells, mut amount) = (Vec::new(), 0);
            for (_, group) in part.groups.iter().filter(|(weight, _)| *weight == sign) {
                let addend = |&at: &usize| Addend {
                    cell: part.constraint.cells[at],
                    weight: 1,
                    options: left[part.seats[at]],
                };
                let addends = Vec::from_iter(group.iter().map(addend));
                amount += extreme_sum(&addends, None, least);
                cells.extend(addends.iter().map(|addend| addend.cell));
            }
            cells.sort_unstable();
            (cells, amount)
        };
        [true, false].into_iter().find_map(|is_least| {
            let (plus, minus) = (side(1, is_least), side(-1, !is_least));
            let is_past = if is_least { plus.1 - minus.1 > total } else { plus.1 - minus.1 < total };
            match is_past.then_some(minus.0.is_empty())? {
                true => Some(Breach::Total { is_least, sum: plus }),
                false if total != 0 || plus.0.is_empty() => None,
                false if is_least => Some(Breach::Sides { heavy: plus, light: minus }),
                false => Some(Breach::Sides { heavy: minus, light: plus }),
            }
        })
    })
}
