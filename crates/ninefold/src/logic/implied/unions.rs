//! The unions of a topology's houses that totals and overlaps start from.

use ninefold_solver::implied;

use crate::{
    logic::{CellSet, Topology},
    model::HouseKind,
};

pub(super) type Union = implied::Union<CellSet>;

/// The most boxes that are added up together, and the most boxes on a board that gets more than pairs of them. By hand:
/// more finds rarer steps, and takes longer.
const MOST_BOXES: usize = 4;
const FEW_BOXES: usize = 12;

/// Each house alone.
pub(super) fn houses(topology: &Topology, wanted: impl Fn(Option<HouseKind>) -> bool) -> Vec<Union> {
    let houses = topology.houses.iter().enumerate().filter(|(_, house)| wanted(house.kind));
    houses.map(|(number, house)| Union::house(number, house.set.clone())).collect()
}

/// Each band of up to `most` neighbouring rows, or columns.
pub(super) fn bands(topology: &Topology, most: usize) -> Vec<Union> {
    let of = |lines, step| implied::bands(&houses(topology, |kind| kind == Some(lines)), step, |_| most);
    let mut bands = of(HouseKind::Row, topology.board.cols().into());
    bands.extend(of(HouseKind::Column, 1));
    bands
}

/// The sets of boxes that are connected through shared sides, in the order of their numbers.
pub(super) fn clusters(topology: &Topology) -> Vec<Union> {
    let boxes = houses(topology, |kind| kind == Some(HouseKind::Box));
    let largest = if boxes.len() <= FEW_BOXES { MOST_BOXES } else { 2 };
    let mut clusters = implied::clusters(&boxes, topology.board.cols().into(), largest, usize::MAX);
    clusters.sort_by(|one, other| one.houses.iter().cmp(other.houses.iter()));
    clusters
}

/// The houses of a union: lines as they lie on the board, and boxes by number.
pub(super) fn listed(topology: &Topology, union: &Union) -> Vec<usize> {
    let mut houses = union.houses.to_vec();
    if topology.houses[houses[0]].kind != Some(HouseKind::Box) {
        houses.sort_by_key(|&line| topology.houses[line].set.first());
    }
    houses
}
