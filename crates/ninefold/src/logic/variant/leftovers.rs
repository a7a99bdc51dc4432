//! The law of leftovers: where some lines and some regions nearly coincide, what sticks out of one holds
//! the same digits as what sticks out of the other.

use std::{collections::BTreeSet, sync::Arc};

use super::{Argument, excess, totals::runs_of_lines, union};
use crate::{
    grid::Digits,
    logic::{CellSet, Flow, Layout, Reason, Search, State, Step},
    model::HouseKind,
};

/// Leftovers of more cells than this hold nearly any digit.
const MOST_LEFT_OVER: usize = 6;
const MOST_OVERLAPS: usize = 2_000;

/// Lines, and regions that lie mostly within them.
#[derive(Debug)]
pub(crate) struct Overlap {
    pub lines: Vec<usize>,
    pub regions: Vec<usize>,
    /// The cells of the lines that no region has.
    pub innies: Vec<usize>,
    /// The cells of the regions beyond the lines. With none, there is one line more than there are regions.
    pub outies: Vec<usize>,
}

pub(super) fn overlaps(layout: &Layout) -> Vec<Arc<Overlap>> {
    let houses = &layout.houses;
    let of_kind = |kind| (0..houses.len()).filter(|&house| houses[house].kind == kind).collect::<Vec<_>>();
    let (mut boxes, extras) = (of_kind(Some(HouseKind::Box)), of_kind(None));
    boxes.retain(|_| !has_regular_boxes(layout));
    if boxes.is_empty() && extras.is_empty() {
        return Vec::new();
    }
    let mut runs = runs_of_lines(layout, layout.digits() / 2 + 1);
    runs.sort_by_key(Vec::len);
    let mut seen = BTreeSet::new();
    let all = runs.iter().flat_map(|lines| [&boxes, &extras].map(|regions| overlap(layout, lines, regions)));
    let new = all.flatten().filter(|overlap| {
        let sides = [overlap.innies.clone(), overlap.outies.clone()];
        !seen.contains(&[sides[1].clone(), sides[0].clone()]) && seen.insert(sides)
    });
    new.take(MOST_OVERLAPS).map(Arc::new).collect()
}

/// Whether every box is a rectangle, which leaves nothing over that locked candidates do not see.
pub(super) fn has_regular_boxes(layout: &Layout) -> bool {
    layout.houses.iter().filter(|house| house.kind == Some(HouseKind::Box)).all(|house| {
        let cells = || house.cells.iter().map(|&cell| layout.board.cell_at(cell));
        let span = |values: &mut dyn Iterator<Item = u16>| {
            let (least, most) =
                values.fold((u16::MAX, 0), |(least, most), value| (least.min(value), most.max(value)));
            usize::from(most - least + 1)
        };
        span(&mut cells().map(|cell| cell.row())) * span(&mut cells().map(|cell| cell.col()))
            == house.cells.len()
    })
}

fn overlap(layout: &Layout, lines: &[usize], candidates: &[usize]) -> Option<Overlap> {
    let set = |house: usize| &layout.houses[house].set;
    let inside = layout.cells_in(lines);
    let mut shares: Vec<_> =
        candidates.iter().map(|&region| (inside.shared_with(set(region)), region)).collect();
    shares.retain(|&(shared, _)| shared > 1);
    shares.sort_by_key(|&(shared, _)| std::cmp::Reverse(shared));
    let (mut regions, mut covered) = (Vec::new(), CellSet::new());
    for (_, region) in shares {
        let is_implied =
            regions.len() + 1 == lines.len() && !regions.is_empty() && covered.is_within(&inside);
        if regions.len() == lines.len()
            || is_implied && !set(region).is_within(&inside) && layout.houses[region].kind.is_none()
        {
            break;
        } else if !set(region).meets(&covered) {
            covered |= set(region);
            regions.push(region);
        }
    }
    let (innies, outies) = ((&inside - &covered).to_vec(), (covered - &inside).to_vec());
    let is_useful = if outies.is_empty() {
        innies.len() == layout.digits() && !layout.all_differ(&innies)
    } else {
        innies.len() == outies.len() && innies.len() <= MOST_LEFT_OVER
    };
    regions.sort();
    is_useful.then(|| Overlap { lines: lines.to_vec(), regions, innies, outies })
}

pub(crate) fn law(state: &State, search: &mut Search) -> Flow {
    let mut two_sided = state.layout.overlaps().iter().filter(|overlap| !overlap.outies.is_empty());
    two_sided.try_for_each(|overlap| match_sides(state, search, overlap))
}

/// Offers what follows from the innies holding the same digits as the outies.
pub(super) fn match_sides(state: &State, search: &mut Search, overlap: &Arc<Overlap>) -> Flow {
    for (one, other) in [(&overlap.innies, &overlap.outies), (&overlap.outies, &overlap.innies)] {
        let lost = excess(state, other, std::iter::repeat(spare_digits(state, one, other)));
        if !lost.is_empty() {
            let digits = lost.iter().map(|lost| lost.digit).collect();
            search.offer(
                step(search, overlap, digits, Vec::new()).removing(lost).given_cells(one.iter().copied()),
            )?;
        }
        let placed: Digits = one.iter().map(|&cell| state.value(cell)).filter(|&digit| digit != 0).collect();
        for digit in placed.iter().filter(|&digit| copies(state, one, digit) > copies(state, other, digit)) {
            somewhere_in(state, search, overlap, other, digit)?;
        }
    }
    Flow::Continue(())
}

fn copies(state: &State, cells: &[usize], digit: u8) -> usize {
    cells.iter().filter(|&&cell| state.value(cell) == digit).count()
}

/// The digits that `one` side can hold more often than the `other` already does.
fn spare_digits(state: &State, one: &[usize], other: &[usize]) -> Digits {
    let placed = union(other.iter().filter(|&&cell| state.value(cell) != 0).map(|&cell| state.options(cell)));
    let has_room = |&digit: &u8| {
        let places = one.iter().filter(|&&cell| state.options(cell).contains(digit));
        !placed.contains(digit) || places.count() > copies(state, other, digit)
    };
    union(one.iter().map(|&cell| state.options(cell))).iter().filter(has_room).collect()
}

pub(crate) fn implied_house(state: &State, search: &mut Search) -> Flow {
    for overlap in state.layout.overlaps().iter().filter(|overlap| overlap.outies.is_empty()) {
        let cells = &overlap.innies;
        let placed: Digits =
            cells.iter().map(|&cell| state.value(cell)).filter(|&digit| digit != 0).collect();
        let lost = excess(state, cells, std::iter::repeat(state.layout.board.all_digits() - placed));
        if !lost.is_empty() {
            let digits = lost.iter().map(|lost| lost.digit).collect();
            search.offer(step(search, overlap, digits, Vec::new()).removing(lost))?;
        }
        for digit in (state.layout.board.all_digits() - placed).iter() {
            somewhere_in(state, search, overlap, cells, digit)?;
        }
    }
    Flow::Continue(())
}

/// Offers what follows from some empty cell of `cells` holding the digit.
fn somewhere_in(
    state: &State,
    search: &mut Search,
    overlap: &Arc<Overlap>,
    cells: &[usize],
    digit: u8,
) -> Flow {
    let mut places = cells.iter().copied().filter(|&cell| state.candidates(cell).contains(digit));
    let seeing = state.seeing(digit, places.clone());
    let all = places.clone();
    let step =
        || step(search, overlap, Digits::only(digit), all.collect()).given_cells(cells.iter().copied());
    match (places.next(), places.next()) {
        (Some(cell), None) => search.offer(step().placing(cell, digit)),
        (Some(_), Some(_)) if !seeing.is_empty() => search.offer(step().removing_digit(digit, &seeing)),
        _ => Flow::Continue(()),
    }
}

fn step(search: &Search, overlap: &Arc<Overlap>, digits: Digits, places: Vec<usize>) -> Step {
    search.step(Reason::Variant(Argument::Leftovers { overlap: Arc::clone(overlap), digits, places }))
}
