//! Set equivalence: two lists of as many houses hold the same digits, and so do the cells that only one list has.

use std::sync::Arc;

use super::{Overlap, Total, innies, leftovers, totals};
use crate::{
    logic::{Flow, Layout, Search, State},
    model::HouseKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    /// Phistomefel's: the corners of a grid against the ring round its middle.
    Ring,
    /// The same with the ring's rows or columns further out.
    WiderRing,
    /// A row or column against a box that it crosses.
    Crossing,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Equivalences {
    /// Each with its place in `totals`, if its clues leave few enough cells.
    all: Vec<(Shape, Arc<Overlap>, Option<usize>)>,
    pub totals: Vec<Total>,
}

pub(crate) fn ring(state: &State, search: &mut Search) -> Flow {
    find(state, search, Shape::Ring)
}

pub(crate) fn wider_ring(state: &State, search: &mut Search) -> Flow {
    find(state, search, Shape::WiderRing)
}

pub(crate) fn crossing(state: &State, search: &mut Search) -> Flow {
    find(state, search, Shape::Crossing)
}

fn find(state: &State, search: &mut Search, shape: Shape) -> Flow {
    let layout = state.layout;
    if layout.clues.is_empty() {
        return Flow::Continue(());
    }
    let shaped = layout.equivalences().all.iter().filter(|(other, ..)| *other == shape);
    // What the digits of a crossing show, locked candidates show too.
    for (_, overlap, _) in shaped.clone().filter(|_| shape != Shape::Crossing) {
        leftovers::match_sides(state, search, overlap)?;
    }
    innies::in_full(
        state,
        search,
        shaped.filter_map(|&(.., total)| Some(layout.totals().end + total?)),
        |_| true,
    )
}

impl Equivalences {
    pub fn new(layout: &Layout) -> Self {
        let (mut found, pieces) = (Self::default(), totals::pieces(layout));
        let mut add = |shape, overlap: Overlap| {
            let overlap = Arc::new(overlap);
            let total = totals::of_overlap(layout, &overlap, &pieces);
            found.all.push((shape, overlap, total.is_some().then_some(found.totals.len())));
            found.totals.extend(total);
        };
        let digits = layout.digits();
        for columns in totals::runs_of_lines(layout, digits).iter().filter(|run| run.len() == digits) {
            rings(layout, columns).into_iter().flatten().for_each(|(shape, overlap)| add(shape, overlap));
        }
        let most = totals::MOST_COMPARISONS.checked_div(pieces.len()).unwrap_or(0);
        crossings(layout).take(most).for_each(|overlap| add(Shape::Crossing, overlap));
        found
    }
}

/// The rings of the grid that has these columns. There are none unless it has rectangular boxes.
fn rings(layout: &Layout, columns: &[usize]) -> Option<Vec<(Shape, Overlap)>> {
    let size = columns.len();
    let house = |row: usize, column: usize, kind| {
        let cell = layout.houses[columns[column]].set.iter().nth(row)?;
        let mut houses = layout.seats(cell).iter().map(|seat| seat.house);
        houses.find(|&house| layout.houses[house].kind == Some(kind))
    };
    let first = &layout.houses[columns[0]];
    let height = first.set.shared_with(&layout.houses[house(0, 0, HouseKind::Box)?].set);
    let width = size / height;
    if first.kind != Some(HouseKind::Column) || height.min(width) < 2 || !leftovers::has_regular_boxes(layout)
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
        let shape = if (row + 1, column + 1) == (height, width) { Shape::Ring } else { Shape::WiderRing };
        rings.push((shape, between(layout, lines, regions)?));
    }
    Some(rings)
}

fn crossings(layout: &Layout) -> impl Iterator<Item = Overlap> {
    let of_kinds = move |kinds: &'static [HouseKind]| {
        let houses = layout.houses.iter().enumerate();
        houses.filter(move |(_, house)| house.kind.is_some_and(|kind| kinds.contains(&kind)))
    };
    of_kinds(&[HouseKind::Row, HouseKind::Column]).flat_map(move |(line, of_line)| {
        let crossed =
            of_kinds(&[HouseKind::Box]).filter(|(_, of_box)| of_box.set.shared_with(&of_line.set) > 1);
        crossed.filter_map(move |(region, _)| between(layout, vec![line], vec![region]))
    })
}

/// There is none if a list has a cell twice.
fn between(layout: &Layout, mut lines: Vec<usize>, mut regions: Vec<usize>) -> Option<Overlap> {
    let [inside, covered] = [&mut lines, &mut regions].map(|houses| {
        houses.sort();
        layout.cells_in(houses)
    });
    let (innies, outies) = ((&inside - &covered).to_vec(), (&covered - &inside).to_vec());
    let is_even =
        inside.len() == lines.len() * layout.digits() && covered.len() == regions.len() * layout.digits();
    (is_even && lines.len() == regions.len()).then_some(Overlap { lines, regions, innies, outies })
}
