//! Where lines and regions nearly coincide: the overlaps of the law of leftovers.

use std::{collections::BTreeSet, sync::Arc};

use super::totals::runs_of_lines;
use crate::{
    logic::{CellSet, Overlap, Topology},
    model::HouseKind,
};

/// The most cells on each side. By hand: larger leftovers hold nearly any digit.
const MOST_LEFT_OVER: usize = 6;

/// By hand: it bounds the time on huge boards, which lose the overlaps of the most lines.
const MOST_OVERLAPS: usize = 2_000;

pub(super) fn overlaps(topology: &Topology) -> Vec<Arc<Overlap>> {
    let houses = &topology.houses;
    let of_kind = |kind| (0..houses.len()).filter(|&house| houses[house].kind == kind).collect::<Vec<_>>();
    let (mut boxes, extras) = (of_kind(Some(HouseKind::Box)), of_kind(None));
    boxes.retain(|_| !has_regular_boxes(topology));
    if boxes.is_empty() && extras.is_empty() {
        return Vec::new();
    }
    let mut runs = runs_of_lines(topology, topology.digits() / 2 + 1);
    runs.sort_by_key(Vec::len);
    let mut seen = BTreeSet::new();
    let all =
        runs.iter().flat_map(|lines| [&boxes, &extras].map(|regions| overlap(topology, lines, regions)));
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

fn overlap(topology: &Topology, lines: &[usize], candidates: &[usize]) -> Option<Overlap> {
    let set = |house: usize| &topology.houses[house].set;
    let inside = topology.cells_in(lines);
    let mut shares: Vec<_> =
        candidates.iter().map(|&region| (inside.shared_with(set(region)), region)).collect();
    shares.retain(|&(shared, _)| shared > 1);
    shares.sort_by_key(|&(shared, _)| std::cmp::Reverse(shared));
    let (mut regions, mut covered) = (Vec::new(), CellSet::new());
    for (_, region) in shares {
        let is_implied =
            regions.len() + 1 == lines.len() && !regions.is_empty() && covered.is_within(&inside);
        if regions.len() == lines.len()
            || is_implied && !set(region).is_within(&inside) && topology.houses[region].kind.is_none()
        {
            break;
        } else if !set(region).meets(&covered) {
            covered |= set(region);
            regions.push(region);
        }
    }
    let (innies, outies) = ((&inside - &covered).to_vec(), (covered - &inside).to_vec());
    let is_useful = if outies.is_empty() {
        innies.len() == topology.digits() && !topology.all_differ(&innies)
    } else {
        innies.len() == outies.len() && innies.len() <= MOST_LEFT_OVER
    };
    regions.sort();
    is_useful.then(|| Overlap { lines: lines.to_vec(), regions, innies, outies })
}
