//! Rules on sets of cells: shaded regions, diagonals, and cages with their corner sums.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    canvas::Canvas,
    look::PASTELS,
    outline::{borders, centre, centres, is_scattered, outline},
};
use crate::{
    document::{Document, pattern_regions},
    grid::Cell,
    render::scene::{Color, Layer, Path, Rect, Stroke},
    rules::{Appearance, AreaStyle, Region, RegionStyle, Rule, shape::sorted},
};

/// With these lengths and the first inset, a side of any number of cells starts and ends with a dash.
pub(super) const DASHED: Stroke = Stroke::sharp(Color::Ink, 0.018).dashed(0.07, 0.055);
pub(super) const DOTTED: Stroke = Stroke::round(Color::Ink, 0.032).dashed(0.001, 0.0815);

pub(super) const GREY: Color = Color::Tint(0xdddddd);

/// The insets of outlines that share cells.
const INSETS: [f32; 4] = [0.09, 0.15, 0.21, 0.27];

pub(super) struct Areas {
    /// For each cell, a bit for each inset that an outline around it has.
    outlined: BTreeMap<Cell, u8>,
    shaded: BTreeSet<Cell>,
    pastel_count: usize,
    /// Whether a reader could not tell from grey alone where one region ends and the next begins.
    greys_mingle: bool,
    /// Regions whose kind has no picture, but whose description speaks of one.
    patterned: BTreeSet<Vec<Cell>>,
}

impl Areas {
    pub fn new(document: &Document) -> Self {
        let mut areas = Self {
            outlined: BTreeMap::new(),
            shaded: BTreeSet::new(),
            pastel_count: 0,
            greys_mingle: false,
            patterned: BTreeSet::new(),
        };
        if regions(document).any(|region| is_styled(region, RegionStyle::ByPattern)) {
            let patterns = ["X", "Argyle", "Windoku", "Asterisk", "Centre-dot", "Girandola"];
            areas.patterned =
                patterns.iter().filter_map(|name| pattern_regions(document, name)).flatten().collect();
        }
        let grey: Vec<_> = regions(document).filter(|region| areas.is_grey(region)).collect();
        areas.greys_mingle = grey.len() > 1 && mingle(&grey);
        areas
    }

    fn is_patterned(&self, region: &Region) -> bool {
        is_styled(region, RegionStyle::ByPattern) && self.patterned.contains(&sorted(&region.cells))
    }

    fn is_diagonal(&self, region: &Region) -> bool {
        (is_styled(region, RegionStyle::Diagonal) || self.is_patterned(region))
            && diagonal(&region.cells).is_some()
    }

    fn is_grey(&self, region: &Region) -> bool {
        let is_drawn = is_styled(region, RegionStyle::Grey) || is_styled(region, RegionStyle::Diagonal);
        (is_drawn || self.is_patterned(region)) && !self.is_diagonal(region)
    }

    pub fn region(&mut self, canvas: &mut Canvas, region: &Region) {
        if let Some(line) = diagonal(&region.cells).filter(|_| self.is_diagonal(region)) {
            canvas.add(Layer::Arrows, line.stroked(canvas.look.stroke(Stroke::sharp(Color::Wire, 0.03))));
        } else if is_styled(region, RegionStyle::Pastel) {
            self.pastel(canvas, &region.cells);
        } else if self.is_grey(region) {
            self.shade(canvas, &region.cells, Color::Shade);
            if self.greys_mingle {
                canvas.tag(&region.cells);
            }
        } else if canvas.look.fill.or(canvas.look.color).is_some() {
            self.shade(canvas, &region.cells, Color::Shade);
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, style: AreaStyle, cells: &[Cell], clue: Option<String>) {
        match style {
            AreaStyle::Outline { is_dotted, .. } => {
                self.cage(canvas, cells, clue, if is_dotted { DOTTED } else { DASHED })
            }
            AreaStyle::Strip => {
                let strip = canvas.look.stroke(Stroke::round(GREY, 0.6));
                canvas.add(Layer::Shading, Path::through(centres(cells)).stroked(strip));
                canvas.label(cells[0], &clue.unwrap_or_default());
            }
            AreaStyle::Shade(tint) => self.shade(canvas, cells, Color::Tint(tint)),
            AreaStyle::Pastel => self.pastel(canvas, cells),
        }
    }

    /// Gives the cells a colour and a letter of their own.
    pub fn pastel(&mut self, canvas: &mut Canvas, cells: &[Cell]) {
        self.shade(canvas, cells, Color::Tint(PASTELS[self.pastel_count % PASTELS.len()]));
        self.pastel_count += 1;
        canvas.tag(cells);
    }

    /// Over earlier shading it is inset, so that both colours show.
    pub fn shade(&mut self, canvas: &mut Canvas, cells: &[Cell], color: Color) {
        let inset = if cells.iter().any(|cell| self.shaded.contains(cell)) { 0.12 } else { 0.0 };
        self.shaded.extend(cells);
        canvas.add(Layer::Shading, outline(cells, inset).filled(canvas.look.shade(color)));
    }

    /// An outline inside the cells, with a gap for the clue in its first corner.
    pub fn cage(&mut self, canvas: &mut Canvas, cells: &[Cell], clue: Option<String>, stroke: Stroke) {
        let Some(&first) = cells.iter().min() else { return };
        let taken =
            cells.iter().filter_map(|cell| self.outlined.get(cell)).fold(0, |taken, bits| taken | bits);
        let depth = (taken.trailing_ones() as usize).min(INSETS.len() - 1);
        cells.iter().for_each(|&cell| *self.outlined.entry(cell).or_default() |= 1 << depth);
        if let Some(fill) = canvas.look.fill {
            canvas.add(Layer::Shading, outline(cells, INSETS[depth]).filled(fill));
        }
        let gap = clue.map(|clue| canvas.label(first, &clue).grown(0.035));
        canvas.add(Layer::Cages, sides(cells, INSETS[depth], gap).stroked(canvas.look.stroke(stroke)));
        if is_scattered(cells) {
            canvas.tag(cells);
        }
    }
}

pub(super) fn regions(document: &Document) -> impl Iterator<Item = &Region> {
    document.rules.iter().filter_map(|rule| if let Rule::Region(region) = rule { Some(region) } else { None })
}

pub(super) fn is_styled(region: &Region, style: RegionStyle) -> bool {
    region.kind.descriptor().look == Appearance::Region(style)
}

/// Whether one of the regions is in pieces, or shares a cell or a side with another.
fn mingle(regions: &[&Region]) -> bool {
    let mut earlier = BTreeSet::new();
    regions.iter().any(|region| {
        let around = |cell: &Cell| {
            let (row, col) = (cell.row(), cell.col());
            [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        };
        let touches = region.cells.iter().flat_map(around).any(|place| earlier.contains(&place));
        earlier.extend(region.cells.iter().map(|cell| (cell.row(), cell.col())));
        touches || is_scattered(&region.cells)
    })
}

/// The line from corner to corner, if the cells lie on one.
fn diagonal(cells: &[Cell]) -> Option<Path> {
    let cells = sorted(cells);
    let step = cells.first()?.step_to(*cells.get(1)?);
    let is_diagonal =
        matches!(step, (1, 1 | -1)) && cells.windows(2).all(|pair| pair[0].step_to(pair[1]) == step);
    let (first, last) = (centre(cells[0]), centre(cells[cells.len() - 1]));
    let half = (centre(cells[1]) - first) * 0.5;
    is_diagonal.then(|| Path::through([first - half, last + half]))
}

/// Each side of an outline as a line of its own, so that its dashes start at a corner.
fn sides(cells: &[Cell], inset: f32, mut gap: Option<Rect>) -> Path {
    let mut path = Path::default();
    for corners in borders(cells, inset) {
        let last = corners.len() - 1;
        let (mut top_end, mut left_end) = (corners[last], corners[last]);
        if let Some(gap) = gap.take() {
            top_end.x = gap.max.x.clamp(top_end.x, corners[0].x);
            left_end.y = gap.max.y.max(left_end.y);
        }
        path = path.and_through([corners[0], top_end]).and_through([corners[last - 1], left_end]);
        path = corners[..last].windows(2).fold(path, |path, side| path.and_through(side.iter().copied()));
    }
    path
}
