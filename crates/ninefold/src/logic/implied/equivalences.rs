//! The overlaps of set equivalence theory (SET): Phistomefel rings, and lines against boxes.

use std::sync::Arc;

use super::{overlaps, totals, unions};
use crate::{
    logic::{
        Overlap, Topology,
        constraint::{Equivalences, SetPattern},
    },
    model::HouseKind,
};

impl Equivalences {
    pub fn new(topology: &Topology) -> Self {
        let (mut found, pieces) = (Self::default(), totals::pieces(topology));
        let mut add = |pattern, overlap: Overlap| {
            let overlap = Arc::new(overlap);
            let total = totals::of_overlap(topology, &overlap, &pieces);
            found.all.push((pattern, overlap, total.is_some().then_some(found.totals.len())));
            found.totals.extend(total);
        };
        let digits = topology.digits();
        for grid in unions::bands(topology, digits).iter().filter(|band| band.houses.len() == digits) {
            rings(topology, &unions::listed(topology, grid))
                .into_iter()
                .flatten()
                .for_each(|(pattern, overlap)| add(pattern, overlap));
        }
        let most = totals::MOST_COMPARISONS.checked_div(pieces.len()).unwrap_or(0);
        crossings(topology).take(most).for_each(|overlap| add(SetPattern::Crossing, overlap));
        found
    }
}

/// The rings of the grid that has these columns. There are none unless it has rectangular boxes.
fn rings(topology: &Topology, columns: &[usize]) -> Option<Vec<(SetPattern, Overlap)>> {
    let size = columns.len();
    let house = |row: usize, column: usize, kind| {
        let cell = topology.houses[columns[column]].set.iter().nth(row)?;
        let mut houses = topology.seats(cell).iter().map(|seat| seat.house);
        houses.find(|&house| topology.houses[house].kind == Some(kind))
    };
    let first = &topology.houses[columns[0]];
    let height = first.set.shared_with(&topology.houses[house(0, 0, HouseKind::Box)?].set);
    let width = size / height;
    if first.kind != Some(HouseKind::Column)
        || height.min(width) < 2
        || !overlaps::has_regular_boxes(topology)
    {
        return None;
    }
    let mut rings = Vec::new();
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let outer = (0..width).filter(|&other| other != column);
        let lines = outer.flat_map(|other| [columns[other], columns[size - 1 - other]]).collect();
        let mut regions = vec![house(row, 0, HouseKind::Row)?, house(size - 1 - row, 0, HouseKind::Row)?];
        for band in 1..width - 1 {
            regions.push(house(band * height, 0, HouseKind::Box)?);
            regions.push(house(band * height, size - 1, HouseKind::Box)?);
        }
        let pattern =
            if (row + 1, column + 1) == (height, width) { SetPattern::Ring } else { SetPattern::WiderRing };
        rings.push((pattern, between(topology, lines, regions)?));
    }
    Some(rings)
}

fn crossings(topology: &Topology) -> impl Iterator<Item = Overlap> {
    let of_kinds = move |kinds: &'static [HouseKind]| {
        let houses = topology.houses.iter().enumerate();
        houses.filter(move |(_, house)| house.kind.is_some_and(|kind| kinds.contains(&kind)))
    };
    of_kinds(&[HouseKind::Row, HouseKind::Column]).flat_map(move |(line, of_line)| {
        let crossed =
            of_kinds(&[HouseKind::Box]).filter(|(_, of_box)| of_box.set.shared_with(&of_line.set) > 1);
        crossed.filter_map(move |(region, _)| between(topology, vec![line], vec![region]))
    })
}

/// There is none if a list has a cell twice.
fn between(topology: &Topology, mut lines: Vec<usize>, mut regions: Vec<usize>) -> Option<Overlap> {
    let [inside, covered] = [&mut lines, &mut regions].map(|houses| {
        houses.sort();
        topology.cells_in(houses)
    });
    let (innies, outies) = ((&inside - &covered).to_vec(), (&covered - &inside).to_vec());
    let is_even =
        inside.len() == lines.len() * topology.digits() && covered.len() == regions.len() * topology.digits();
    (is_even && lines.len() == regions.len()).then_some(Overlap { lines, regions, innies, outies })
}
