//! The parts of the picture that clues cover, so that none is drawn over or across another.

use std::collections::BTreeMap;

use crate::{
    grid::Cell,
    rules::{Appearance, CellStyle, Descriptor, Footprint, Rule, Sketch},
};

/// Outlines and shading lie behind lines and marks, so each has its own layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Marks,
    Outlines,
}

/// A layer, and a row and a column counted in half cells.
type Spot = (Layer, i32, i32);

/// The kind whose bulb is on a spot, if one is. More of that kind may start there.
type Bulb = Option<&'static Descriptor>;

#[derive(Clone, Default)]
pub(crate) struct Occupancy(BTreeMap<Spot, Bulb>);

impl Occupancy {
    pub fn around<'a>(rules: impl IntoIterator<Item = &'a Rule>) -> Self {
        Self(rules.into_iter().flat_map(claims).collect())
    }

    pub fn has_bulb(&self, cell: Cell, kind: &'static Descriptor) -> bool {
        self.0.get(&between(Layer::Marks, cell, cell)) == Some(&Some(kind))
    }

    pub fn is_free(&self, cell: Cell, shape: Footprint) -> bool {
        let layer = if shape == Footprint::Path { Layer::Marks } else { Layer::Outlines };
        !self.0.contains_key(&between(layer, cell, cell))
    }

    /// How much is drawn on the cells around this one.
    pub fn crowding(&self, cell: Cell) -> usize {
        let (layer, row, col) = between(Layer::Marks, cell, cell);
        (row - 3..=row + 3)
            .map(|row| self.0.range((layer, row, col - 3)..=(layer, row, col + 3)).count())
            .sum()
    }

    /// Whether the rules are clear of what is there, and of each other.
    pub fn fits(&self, rules: &[Rule]) -> bool {
        let mut seen = Self::default();
        rules.iter().flat_map(claims).all(|(spot, bulb)| {
            let fits = self.admits(spot, bulb) && seen.admits(spot, bulb);
            seen.0.insert(spot, bulb);
            fits
        })
    }

    pub fn is_clear_of(&self, other: &Self) -> bool {
        other.0.iter().all(|(&spot, &bulb)| self.admits(spot, bulb))
    }

    fn admits(&self, spot: Spot, bulb: Bulb) -> bool {
        self.0.get(&spot).is_none_or(|&there| there.is_some() && there == bulb)
    }

    pub fn take(&mut self, rules: &[Rule]) {
        self.0.extend(rules.iter().flat_map(claims));
    }
}

fn claims(rule: &Rule) -> impl Iterator<Item = (Spot, Bulb)> {
    let kind = rule.descriptor();
    let is_pill = matches!(rule, Rule::Arrow(arrow) if arrow.bulb.len() > 1);
    let first = kind.recipe.is_some_and(|recipe| recipe.has_bulb && !is_pill).then(|| rule.cells()[0]);
    let bulb = first.map(|cell| between(Layer::Marks, cell, cell));
    spots(rule).into_iter().map(move |spot| (spot, (Some(spot) == bulb).then_some(kind)))
}

fn between(layer: Layer, one: Cell, other: Cell) -> Spot {
    (layer, i32::from(one.row()) + i32::from(other.row()), i32::from(one.col()) + i32::from(other.col()))
}

fn spots(rule: &Rule) -> Vec<Spot> {
    let cells = rule.cells();
    let on = |layer, cells: &[Cell]| cells.iter().map(|&cell| between(layer, cell, cell)).collect::<Vec<_>>();
    let along = |cells: &[Cell]| {
        let joints = cells.windows(2).map(|pair| between(Layer::Marks, pair[0], pair[1]));
        joints.chain(on(Layer::Marks, cells)).collect::<Vec<_>>()
    };
    let middle = |cells: &[Cell]| vec![between(Layer::Marks, cells[0], cells[cells.len() - 1])];
    let before = |cells: &[Cell], inward: (i32, i32)| {
        let (down, right) = cells.get(1).map_or(inward, |&second| cells[0].step_to(second));
        vec![(Layer::Marks, 2 * (i32::from(cells[0].row()) - down), 2 * (i32::from(cells[0].col()) - right))]
    };
    if let Rule::Custom(custom) = rule {
        let spots = |cells: Vec<Cell>| match custom.sketch {
            Some(Sketch::Line) => along(&cells),
            Some(Sketch::Cage | Sketch::Cells) => on(Layer::Outlines, &cells),
            Some(Sketch::Circle) => on(Layer::Marks, &cells),
            Some(Sketch::Dot) => middle(&cells),
            None => Vec::new(),
        };
        return custom.drawn_lists().into_iter().flat_map(spots).collect();
    }
    match rule.descriptor().look {
        Appearance::InCells(CellStyle::Border | CellStyle::DotOrTag) => middle(&cells),
        Appearance::Area(_) => on(Layer::Outlines, &cells),
        // A region of a kind that is placed like a cage takes room like one. Fixed patterns take none.
        Appearance::Region(_) if rule.descriptor().recipe.is_some() => on(Layer::Outlines, &cells),
        Appearance::Line(_) | Appearance::Link => {
            rule.strokes().iter().flat_map(|stroke| along(stroke)).collect()
        }
        Appearance::InCells(_) => on(Layer::Marks, &cells),
        Appearance::Between(_) => middle(&cells),
        Appearance::Outside(_) => rule.side().map(|side| before(&cells, side.inward())).unwrap_or_default(),
        Appearance::Caption | Appearance::Borders | Appearance::Region(_) => Vec::new(),
    }
}
