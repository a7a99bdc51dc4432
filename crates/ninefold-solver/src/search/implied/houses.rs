//! The houses by their shape, and the unions of them that innies, outies and leftovers start from.

use super::equation::{Cells, Equation};
use crate::{
    model::Position,
    propagate::{bits::ones, network::Network},
};

/// No real board has more houses, and it bounds the work on one that does.
const MOST_HOUSES: usize = 256;

pub(super) struct Houses<const WORDS: usize> {
    /// The rows, the columns and the others.
    pub families: [Vec<Equation<WORDS>>; 3],
    /// The longest runs of rows, or of columns, that lie side by side.
    pub stacks: Vec<Vec<Equation<WORDS>>>,
    cols: Position,
}

impl<const WORDS: usize> Houses<WORDS> {
    pub fn of(network: &Network) -> Self {
        let cols = network.cols;
        let (mut lines, mut others) = ([Vec::new(), Vec::new()], Vec::new());
        for cells in network.houses().take(MOST_HOUSES) {
            let house = Equation::house(Cells::of(cells.iter().copied()));
            let first = house.plus.first().unwrap_or_default();
            let (row, col) = (first / cols, first % cols);
            if cells.iter().all(|&cell| cell - first < cols - col) {
                lines[0].push((col, row, house));
            } else if cells.iter().all(|&cell| cell % cols == col) {
                lines[1].push((row, col, house));
            } else {
                others.push(house);
            }
        }
        let mut stacks = Vec::new();
        let [rows, columns] = lines.map(|mut lines| {
            lines.sort();
            let houses =
                |lines: &[(_, _, Equation<WORDS>)]| lines.iter().map(|line| line.2).collect::<Vec<_>>();
            stacks.extend(lines.chunk_by(|line, next| (line.0, line.1 + 1) == (next.0, next.1)).map(houses));
            houses(&lines)
        });
        Self { families: [rows, columns, others], stacks, cols }
    }

    /// The houses that are no lines.
    pub fn others(&self) -> &[Equation<WORDS>] {
        &self.families[2]
    }

    /// The unions of neighbouring lines whose start in their stack, and height, suit `wanted`.
    pub fn bands(&self, wanted: impl Fn(usize, usize) -> bool) -> Vec<Equation<WORDS>> {
        let mut bands = Vec::with_capacity(128);
        for stack in &self.stacks {
            for start in 0..stack.len() {
                let mut band = Equation::TRIVIAL;
                for (line, height) in stack[start..].iter().zip(1..) {
                    band = band.and(line).unwrap_or(band);
                    bands.extend(wanted(start, height).then_some(band));
                }
            }
        }
        bands
    }

    /// Up to `most` connected unions of houses that are no lines and do not overlap, the smaller first.
    pub fn clusters(&self, most: usize) -> Vec<Equation<WORDS>> {
        let others = &self.others()[..self.others().len().min(64)];
        let halo = |house: &Equation<WORDS>| {
            let beyond = house.plus.iter().flat_map(|cell| [cell + 1, cell.saturating_add(self.cols)]);
            Cells::of(beyond.filter(|&cell| usize::from(cell) < 64 * WORDS))
        };
        let halos: Vec<Cells<WORDS>> = others.iter().map(halo).collect();
        let touch =
            |a: usize, b: usize| !((halos[a] & others[b].plus) | (halos[b] & others[a].plus)).is_empty();
        let neighbours = |a| (0..others.len()).filter(|&b| touch(a, b)).map(|b| 1 << b).sum();
        let neighbours: Vec<u64> = (0..others.len()).map(neighbours).collect();
        let mut level: Vec<(u64, Equation<WORDS>)> =
            others.iter().zip(0..).map(|(&house, at)| (1 << at, house)).collect();
        let mut clusters: Vec<_> = others.to_vec();
        while !level.is_empty() && clusters.len() < most {
            for (members, union) in std::mem::take(&mut level) {
                let around = ones(members).fold(0, |around, member| around | neighbours[member]);
                let grow = |house: usize| Some((members | 1 << house, union.and(&others[house])?));
                level.extend(ones(around & !members).filter_map(grow));
            }
            level.sort_unstable_by_key(|&(members, _)| members);
            level.dedup_by_key(|&mut (members, _)| members);
            clusters.extend(level.iter().map(|&(_, union)| union));
        }
        clusters.truncate(most.max(others.len()));
        clusters
    }
}
