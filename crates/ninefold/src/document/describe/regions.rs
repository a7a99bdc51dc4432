//! Recognises the named patterns that `region` rules form, and words the regions that are left over.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{Document, Grids, Sections};
use crate::{
    grid::Cell,
    rules::{HouseGrid, Region, RegionKind, Rule, shape, words::cell_list},
};

/// A pattern's regions in a grid at r1c1 with these digits and this box shape. None means it does not apply.
type Shapes = fn(u8, Option<(u8, u8)>) -> Option<Vec<Vec<Cell>>>;

/// The heading, the place in which no digit repeats, and the regions.
const PATTERNS: [(&str, &str, Shapes); 7] = [
    ("X", "either long diagonal", |digits, _| {
        let last = u16::from(digits);
        Some(vec![diagonal((1, 1), (last, last)), diagonal((1, last), (last, 1))])
    }),
    ("Windoku", "a shaded window", |digits, shape| windows(digits, shape?)),
    ("Argyle", "any of the eight marked diagonals", |digits, _| {
        (digits == 9).then(|| ARGYLE.iter().map(|&(from, to)| diagonal(from, to)).collect())
    }),
    ("Asterisk", "the nine cells of the asterisk", |digits, _| (digits == 9).then(|| one_region(ASTERISK))),
    ("Centre-dot", "the set of box centres", |_, shape| {
        let (height, width) = shape.filter(|(height, width)| height % 2 == 1 && width % 2 == 1)?;
        Some(vec![same_place_in_boxes((height, width), usize::from(height * width / 2))])
    }),
    ("Girandola", "the nine cells of the girandola", |digits, _| {
        (digits == 9).then(|| one_region(GIRANDOLA))
    }),
    ("Disjoint Groups", SAME_PLACE, |digits, shape| {
        (0..digits.into()).map(|place| Some(same_place_in_boxes(shape?, place))).collect()
    }),
];

const SAME_PLACE: &str = "the cells that have the same place in the boxes";

/// Row and column.
type Place = (u16, u16);

/// The upper and the lower end of each diagonal.
#[rustfmt::skip]
const ARGYLE: [(Place, Place); 8] = [
    ((1, 2), (8, 9)), ((2, 1), (9, 8)), ((1, 8), (8, 1)), ((2, 9), (9, 2)),
    ((1, 5), (5, 1)), ((1, 5), (5, 9)), ((5, 1), (9, 5)), ((5, 9), (9, 5)),
];
const ASTERISK: [Place; 9] = [(2, 5), (3, 3), (3, 7), (5, 2), (5, 5), (5, 8), (7, 3), (7, 7), (8, 5)];
const GIRANDOLA: [Place; 9] = [(1, 1), (1, 9), (2, 5), (5, 2), (5, 5), (5, 8), (8, 5), (9, 1), (9, 9)];

fn diagonal((top, start): Place, (bottom, end): Place) -> Vec<Cell> {
    let column = |steps| if end > start { start + steps } else { start - steps };
    (top..=bottom).map(|row| Cell::new(row, column(row - top))).collect()
}

fn one_region(places: [Place; 9]) -> Vec<Vec<Cell>> {
    vec![places.map(|(row, col)| Cell::new(row, col)).into()]
}

fn windows(digits: u8, (height, width): (u8, u8)) -> Option<Vec<Vec<Cell>>> {
    let starts = |size: u8| {
        (0..digits / size - 1)
            .map(move |index| 2 + index * (size + 1))
            .filter(move |start| start + size <= digits)
    };
    let corners =
        starts(height).flat_map(|row| starts(width).map(move |col| Cell::new(row.into(), col.into())));
    let windows: Vec<_> = corners.map(|corner| shape::rectangle(corner, height, width)).collect();
    (!windows.is_empty()).then_some(windows)
}

fn same_place_in_boxes(box_shape: (u8, u8), place: usize) -> Vec<Cell> {
    HouseGrid::tiles(Cell::new(1, 1), box_shape).map(|tile| tile[place]).collect()
}

/// Adds the patterns that the regions form, and returns the regions that no pattern used, in file order.
pub(super) fn add_patterns<'a>(rules: &'a [Rule], grids: &Grids, sections: &mut Sections) -> Vec<&'a Region> {
    let mut unused: BTreeMap<Vec<Cell>, VecDeque<(usize, &Region)>> = BTreeMap::new();
    for (index, rule) in rules.iter().enumerate() {
        if let Rule::Region(region) = rule {
            unused.entry(shape::sorted(&region.cells)).or_default().push_back((index, region));
        }
    }
    if unused.is_empty() {
        return Vec::new();
    }
    for (heading, place, shapes) in PATTERNS {
        let mut origins = Vec::new();
        for grid in &grids.grids {
            let Some(regions) = shapes(grids.digits, grid.box_shape) else { continue };
            let regions: Vec<_> = regions.iter().map(|cells| moved(cells, grid.origin)).collect();
            if regions.iter().all(|cells| unused.get(cells).is_some_and(|same| !same.is_empty())) {
                for cells in &regions {
                    unused.get_mut(cells).and_then(VecDeque::pop_front);
                }
                origins.push(grid.origin);
            }
        }
        if !origins.is_empty() {
            sections.add(heading, &format!("No digit repeats in {place}{}.", grids.of_grids(&origins)));
        }
    }
    let in_file_order: BTreeMap<_, _> = unused.into_values().flatten().collect();
    in_file_order.into_values().collect()
}

/// The regions that the pattern with this heading has on all the grids, unless it misses one of them.
pub(crate) fn pattern_regions(document: &Document, heading: &str) -> Option<Vec<Vec<Cell>>> {
    let (.., shapes) = PATTERNS.into_iter().find(|&(known, ..)| known == heading)?;
    let Grids { digits, grids, .. } = Grids::find(&document.geometry());
    let mut regions = Vec::new();
    for grid in grids {
        regions.extend(shapes(digits, grid.box_shape)?.iter().map(|cells| moved(cells, grid.origin)));
    }
    (!regions.is_empty()).then_some(regions)
}

/// Whether the disjoint groups are all there. The centre-dot pattern may have used one of them up.
pub(crate) fn has_all_disjoint_groups(document: &Document) -> bool {
    let stated = document.rules.iter().filter_map(|rule| match rule {
        Rule::Region(region) if region.kind == RegionKind::Disjoint => Some(shape::sorted(&region.cells)),
        _ => None,
    });
    let stated = BTreeSet::from_iter(stated);
    !stated.is_empty()
        && pattern_regions(document, "Disjoint Groups")
            .is_some_and(|groups| BTreeSet::from_iter(groups) == stated)
}

fn moved(cells: &[Cell], origin: Cell) -> Vec<Cell> {
    let shifted =
        cells.iter().map(|cell| Cell::new(cell.row() + origin.row() - 1, cell.col() + origin.col() - 1));
    shape::sorted(&shifted.collect::<Vec<_>>())
}

pub(super) fn add_unmatched(
    document: &Document,
    regions: &[&Region],
    grids: &Grids,
    sections: &mut Sections,
) {
    let (mut said, has_all_groups) = (Vec::new(), has_all_disjoint_groups(document));
    for region in regions {
        // Regions of some kinds are not drawn, so the words must give their cells.
        let (heading, drawn_as) = match region.kind {
            RegionKind::Diagonal => ("Diagonals", Some("a marked diagonal")),
            RegionKind::Window => ("Windows", Some("a shaded window")),
            RegionKind::Disjoint => ("Disjoint Groups", has_all_groups.then_some(SAME_PLACE)),
            RegionKind::Colour => ("Colour Groups", Some("the cells of one colour")),
            RegionKind::Extra => ("Extra Regions", Some("a shaded region")),
            RegionKind::Region => ("Extra Regions", None),
        };
        let sentence = match drawn_as {
            Some(place) if said.contains(&place) => continue,
            Some(place) => {
                said.push(place);
                let alike = regions.iter().filter(|other| other.kind == region.kind);
                let origins = alike.flat_map(|other| grids.around(&other.cells)).collect();
                grids.confined(&format!("No digit repeats in {place}."), &origins)
            }
            None => format!("No digit repeats in {}.", cell_list(&shape::sorted(&region.cells))),
        };
        sections.add(heading, &sentence);
    }
}
