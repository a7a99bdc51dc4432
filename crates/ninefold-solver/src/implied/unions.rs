//! Disjoint unions of houses. A union of n houses holds each digit n times, so its total is known.

use super::bit_set::BitSet;

/// Houses that share no cell.
#[derive(Clone, Debug)]
pub struct Union<S> {
    /// In the caller's numbering.
    pub houses: S,
    /// All their cells.
    pub cells: S,
}

impl<S: BitSet> Union<S> {
    /// One house alone.
    pub fn house(number: usize, cells: S) -> Self {
        let mut houses = S::empty();
        houses.include(number);
        Self { houses, cells }
    }

    /// Both together, unless they share a cell.
    #[inline(always)]
    pub(super) fn joined(&self, other: &Self) -> Option<Self> {
        (!self.cells.intersects(&other.cells))
            .then(|| Self { houses: self.houses.with(&other.houses), cells: self.cells.with(&other.cells) })
    }
}

/// The unions of neighbouring `lines`, by their first cell and then by their height. A line's neighbour starts `step`
/// positions after it. `tallest` is told whether a band starts at the edge of its grid, and bounds its height.
pub fn bands<S: BitSet>(lines: &[Union<S>], step: usize, tallest: impl Fn(bool) -> usize) -> Vec<Union<S>> {
    let mut starts: Vec<_> =
        lines.iter().filter_map(|line| Some((line.cells.members().next()?, line))).collect();
    starts.sort_by_key(|&(start, _)| start);
    let line_at = |start| starts.binary_search_by_key(&start, |&(start, _)| start).ok();
    let next: Vec<_> = starts.iter().map(|&(start, _)| line_at(start + step)).collect();
    let mut bands = Vec::with_capacity(5 * lines.len());
    for (first, &(start, line)) in starts.iter().enumerate() {
        let is_at_edge = start.checked_sub(step).and_then(line_at).is_none();
        let grow = |(last, band): &(usize, Union<S>)| {
            let added = next[*last]?;
            Some((added, band.joined(starts[added].1)?))
        };
        let growing = std::iter::successors(Some((first, line.clone())), grow);
        bands.extend(growing.take(tallest(is_at_edge)).map(|(_, band)| band));
    }
    bands
}

/// The unions of up to `largest` of the `boxes` that are connected through shared sides, the smaller first, on a board
/// `cols` wide. There are no more than `most`, except that each box alone is always among them.
pub fn clusters<S: BitSet>(boxes: &[Union<S>], cols: usize, largest: usize, most: usize) -> Vec<Union<S>> {
    let neighbours = neighbours(boxes, cols);
    // Each cluster of the latest size, with the boxes that touch it.
    let mut level: Vec<(Union<S>, S)> = boxes.iter().cloned().zip(neighbours.iter().cloned()).collect();
    let mut clusters = boxes.to_vec();
    for _ in 1..largest {
        if level.is_empty() || clusters.len() >= most {
            break;
        }
        for (cluster, around) in std::mem::take(&mut level) {
            let grow = |added: usize| Some((cluster.joined(&boxes[added])?, around.with(&neighbours[added])));
            level.extend(around.members().filter_map(grow));
        }
        level.sort_unstable_by(|(one, _), (other, _)| one.houses.cmp(&other.houses));
        level.dedup_by(|(one, _), (other, _)| one.houses == other.houses);
        clusters.extend(level.iter().map(|(cluster, _)| cluster.clone()));
    }
    clusters.truncate(most.max(boxes.len()));
    clusters
}

/// For each box, the indices of the boxes that share a side with it.
fn neighbours<S: BitSet>(boxes: &[Union<S>], cols: usize) -> Vec<S> {
    let ends = |house: &Union<S>| {
        house.cells.members().fold((usize::MAX, 0), |(first, _), cell| (first.min(cell), cell))
    };
    let ends: Vec<(usize, usize)> = boxes.iter().map(ends).collect();
    let last_cell = ends.iter().map(|&(_, last)| last).max().unwrap_or(0);
    let mut neighbours = vec![S::empty(); boxes.len()];
    for (one, house) in boxes.iter().enumerate() {
        let mut right_or_below = S::empty();
        for cell in house.cells.members() {
            if cell < last_cell && (cell + 1) % cols != 0 {
                right_or_below.include(cell + 1);
            }
            if cell + cols <= last_cell {
                right_or_below.include(cell + cols);
            }
        }
        for (other, &(first, last)) in ends.iter().enumerate() {
            let is_near = first <= ends[one].1 + cols && last > ends[one].0;
            if is_near && right_or_below.intersects(&boxes[other].cells) {
                neighbours[one].include(other);
                neighbours[other].include(one);
            }
        }
    }
    neighbours
}
