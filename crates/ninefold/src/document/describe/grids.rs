//! Finds the grids that a puzzle's houses form, however they are stated, and names their geometry.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    grid::{Cell, DigitRange},
    model::HouseKind,
    rules::{Geometry, HouseGrid, house_noun},
    words::series,
};

/// Height and width.
#[rustfmt::skip]
const USUAL_BOX_SHAPES: [(u8, u8); 11] =
    [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (2, 7), (3, 5), (4, 4), (4, 5), (5, 5)];

/// The origins of each geometry's grids, in reading order.
#[rustfmt::skip]
const LAYOUTS: [(&str, &[(u16, u16)]); 15] = [
    ("Twodoku", &[(1, 1), (7, 7)]),
    ("Doubledoku", &[(1, 1), (4, 4)]),
    ("Sensei", &[(1, 1), (7, 4)]),
    ("Twin", &[(1, 1), (1, 11)]),
    ("Tridoku", &[(1, 4), (4, 7), (7, 1)]),
    ("Gattai-3", &[(1, 1), (1, 13), (7, 7)]),
    ("Butterfly", &[(1, 1), (1, 4), (4, 1), (4, 4)]),
    ("Sohei", &[(1, 7), (7, 1), (7, 13), (13, 7)]),
    ("Flower", &[(1, 4), (4, 1), (4, 4), (4, 7), (7, 4)]),
    ("Samurai", &[(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)]),
    ("Windmill", &[(1, 4), (4, 13), (7, 7), (10, 1), (13, 10)]),
    ("Super Samurai", &[(1, 1), (1, 13), (1, 25), (7, 7), (7, 19), (13, 1), (13, 13), (13, 25)]),
    ("Clueless", &[(1, 1), (1, 10), (1, 19), (10, 1), (10, 10), (10, 19), (19, 1), (19, 10), (19, 19)]),
    ("Shogun", &[
        (1, 1), (1, 13), (1, 25), (1, 37), (7, 7), (7, 19), (7, 31), (13, 1), (13, 13), (13, 25), (13, 37),
    ]),
    ("Sumo", &[
        (1, 1), (1, 13), (1, 25), (7, 7), (7, 19), (13, 1), (13, 13), (13, 25), (19, 7), (19, 19), (25, 1),
        (25, 13), (25, 25),
    ]),
];

pub(super) struct Grids {
    pub digits: u8,
    pub range: DigitRange,
    /// In reading order.
    pub grids: Vec<HouseGrid>,
    /// Whether some box is no tile of any grid.
    pub has_irregular_box: bool,
    /// The kinds of the houses that belong to no grid.
    loose_kinds: BTreeSet<HouseKind>,
}

impl Grids {
    pub fn find(geometry: &Geometry) -> Self {
        let digits = geometry.board.digits();
        let mut houses: BTreeMap<&[Cell], HouseKind> =
            geometry.distinct_houses().map(|(_, house)| (house.cells.as_slice(), house.kind)).collect();
        let is_tiled = |origin, shape, kind| {
            HouseGrid::tiles(origin, shape).all(|tile| houses.get(tile.as_slice()) == Some(&kind))
        };
        let usual = USUAL_BOX_SHAPES.into_iter().filter(|(height, width)| height * width == digits);
        let others = (2..digits)
            .filter(|&height| digits.is_multiple_of(height))
            .map(|height| (height, digits / height));
        let shapes = usual.chain(others);

        let starts: BTreeSet<Cell> = houses.keys().map(|cells| cells[0]).collect();
        let grids: Vec<HouseGrid> = starts
            .into_iter()
            .filter(|&origin| {
                is_tiled(origin, (1, digits), HouseKind::Row)
                    && is_tiled(origin, (digits, 1), HouseKind::Column)
            })
            .map(|origin| HouseGrid {
                origin,
                box_shape: shapes.clone().find(|&shape| is_tiled(origin, shape, HouseKind::Box)),
            })
            .collect();
        for house in grids.iter().flat_map(|grid| grid.houses(digits)) {
            houses.remove(house.cells.as_slice());
        }
        let mut loose_kinds: BTreeSet<HouseKind> = houses.into_values().collect();
        Self {
            digits,
            range: geometry.board.range(),
            grids,
            has_irregular_box: loose_kinds.remove(&HouseKind::Box),
            loose_kinds,
        }
    }

    /// The puzzle's name, given its variant word (which may be empty), and its first heading.
    pub fn name(&self, variant: &str) -> (String, String) {
        let join =
            |words: &[&str]| Vec::from_iter(words.iter().copied().filter(|word| !word.is_empty())).join(" ");
        if self.grids.len() > 1 {
            let geometry = self.layout_name();
            let last_word = if geometry.ends_with("doku") { "" } else { "Sudoku" };
            return (join(&[variant, geometry, last_word]), geometry.to_owned());
        }
        let size = match self.digits {
            4 => "Tiny".into(),
            6 => "Mini".into(),
            9 => String::new(),
            digits => format!("{digits}x{digits}"),
        };
        let is_latin = variant.is_empty() && self.grids.first().is_some_and(|grid| grid.box_shape.is_none());
        (join(&[&size, variant, if is_latin { "Latin Square" } else { "Sudoku" }]), join(&[&size, "Sudoku"]))
    }

    fn layout_name(&self) -> &'static str {
        let origins = self.grids.iter().map(|grid| (grid.origin.row(), grid.origin.col()));
        let (top, left) = origins
            .clone()
            .fold((u16::MAX, u16::MAX), |least, (row, col)| (least.0.min(row), least.1.min(col)));
        let shifted: Vec<_> = origins.map(|(row, col)| (row - top + 1, col - left + 1)).collect();
        LAYOUTS.iter().find(|(_, origins)| *origins == shifted).map_or("Multi-Grid", |(name, _)| name)
    }

    /// What the houses demand, irregular boxes apart.
    pub fn sentence(&self) -> String {
        let range = self.range;
        let mut by_shape: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        for grid in &self.grids {
            by_shape.entry(grid.box_shape).or_default().push(grid.origin);
        }
        let phrases = by_shape.iter().map(|(shape, origins)| {
            let houses = match shape {
                Some((height, width)) => format!("each row, column and {height}×{width} box"),
                None => "each row and column".into(),
            };
            houses + &self.of_grids(origins)
        });
        let mut sentence = match series(phrases, "and") {
            houses if houses.is_empty() => format!("Put a digit from {range} in every cell"),
            houses => format!("Put the digits {range} once in {houses}"),
        };
        if !self.loose_kinds.is_empty() {
            let kinds = series(self.loose_kinds.iter().map(|&kind| house_noun(kind)), "or");
            let other = if self.grids.is_empty() { "" } else { "other " };
            sentence += &format!(", with no repeat in any {other}{kinds} that the puzzle marks");
        }
        sentence + "."
    }

    /// The origins of the grids that hold all these cells or, if none does, any of them.
    pub fn around(&self, cells: &[Cell]) -> Vec<Cell> {
        let side = 0..i32::from(self.digits);
        let holding = |least: usize| -> Vec<Cell> {
            let held = |origin: Cell| {
                cells
                    .iter()
                    .map(|&cell| origin.step_to(cell))
                    .filter(|(down, right)| side.contains(down) && side.contains(right))
                    .count()
            };
            self.grids.iter().map(|grid| grid.origin).filter(|&origin| held(origin) >= least).collect()
        };
        Some(holding(cells.len().max(1))).filter(|whole| !whole.is_empty()).unwrap_or_else(|| holding(1))
    }

    /// The sentence with the grids that it concerns, unless those are all or none.
    pub fn confined(&self, sentence: &str, origins: &BTreeSet<Cell>) -> String {
        if !(1..self.grids.len()).contains(&origins.len()) {
            return sentence.to_owned();
        }
        let plural = if origins.len() == 1 { "" } else { "s" };
        format!("{} (in the grid{plural} at {}).", sentence.trim_end_matches('.'), series(origins, "and"))
    }

    /// " of the grids at …", or nothing on a board with one grid.
    pub fn of_grids(&self, origins: &[Cell]) -> String {
        let (digits, plural) = (self.digits, if origins.len() == 1 { "" } else { "s" });
        match self.grids.len() {
            1 => String::new(),
            _ => format!(" of the {digits}×{digits} grid{plural} at {}", series(origins, "and")),
        }
    }
}
