//! Where lines and regions nearly coincide: the overlaps of the law of leftovers.

use std::{collections::BTreeSet, sync::Arc};

use ninefold_solver::implied::Leftovers;

use super::unions::{self, Union};
use crate::{
    logic::{Overlap, Topology},
    model::HouseKind,
};

/// The most cells on each side. By hand: larger leftovers hold nearly any digit.
const MOST_LEFT_OVER: usize = 6;

/// By hand: it bounds the time on huge boards, which lose the overlaps of the most lines.
const MOST_OVERLAPS: usize = 2_000;

pub(super) fn overlaps(topology: &Topology) -> Vec<Arc<Overlap>> {
    let of_kind = |wanted| unions::houses(topology, |kind| kind == wanted);
    let (mut boxes, extras) = (of_kind(Some(HouseKind::Box)), of_kind(None));
    boxes.retain(|_| !has_regular_boxes(topology));
    if boxes.is_empty() && extras.is_empty() {
        return Vec::new();
    }
    let mut bands = unions::bands(topology, topology.digits() / 2 + 1);
    bands.sort_by_key(|band| band.houses.len());
    let mut seen = BTreeSet::new();
    let all = bands
        .iter()
        .flat_map(|band| [overlap(topology, band, &boxes, false), overlap(topology, band, &extras, true)]);
    let new = all.flatten().filter(|overlap| {
        let sides = [overlap.innies.clone(), overlap.outies.clone()];
        !seen.contains(&[sides[1].clone(), sides[0].clone()]) && seen.insert(sides)
    });
    new.take(MOST_OVERLAPS).map(Arc::new).collect()
}

/// Whether every box is a rectangle, which leaves nothing over that locked candidates do not see.
pub(super) fn has_regular_boxes(topology: &Topology) -> bool {
    topology.houses.iter().filter(|house| house.kind == Some(HouseKind::Box)).all(|house| {
        let cells = || house.cells.iter().map(|&cell| topology.board.cell_at(cell));
        let span = |values: &mut dyn Iterator<Item = u16>| {
            let (least, most) =
                values.fold((u16::MAX, 0), |(least, most), value| (least.min(value), most.max(value)));
            usize::from(most - least + 1)
        };
        span(&mut cells().map(|cell| cell.row())) * span(&mut cells().map(|cell| cell.col()))
            == house.cells.len()
    })
}

fn overlap(topology: &Topology, band: &Union, regions: &[Union], prefers_house: bool) -> Option<Overlap> {
    let left = Leftovers::of(band, regions, 2, prefers_house)?;
    let (innies, outies) = (left.innies.to_vec(), left.outies.to_vec());
    let is_useful =
        if outies.is_empty() { !topology.all_differ(&innies) } else { innies.len() <= MOST_LEFT_OVER };
    is_useful.then(|| Overlap {
        lines: unions::listed(topology, band),
        regions: left.regions.to_vec(),
        innies,
        outies,
    })
}
