//! The cells and rules that fog leaves in view.

use std::collections::BTreeSet;

use ninefold_solver::limits::Limits;

use super::Document;
use crate::{
    grid::{Cell, Grid},
    rules::{Appearance, RegionStyle, Rule, Sketch, shape::touch},
};

/// By default everything shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Light {
    fogged: BTreeSet<Cell>,
}

impl Light {
    pub fn at_start(document: &Document) -> Self {
        Self::after(document, &BTreeSet::new())
    }

    /// Once these cells have their true digits entered.
    pub fn after(document: &Document, entered: &BTreeSet<Cell>) -> Self {
        let mut fogged = BTreeSet::new();
        for rule in &document.rules {
            if let Rule::Fog(fog) = rule {
                fogged.extend(
                    document.board.cells().filter(|&cell| !fog.shows(cell, entered, &document.givens)),
                );
            }
        }
        Self { fogged }
    }

    /// By the digits of a grid that the stored solution, or else the only one, bears out. With neither, any digit
    /// counts. A finished grid has no fog.
    pub fn of_grid(document: &Document, grid: &Grid, limits: &Limits) -> Self {
        if !document.has_fog() {
            return Self::default();
        }
        let stored = document.solution.clone().filter(Grid::is_full);
        let solution = stored.or_else(|| document.solve(limits).solution().cloned());
        let is_right = |&cell: &Cell| {
            let digit = grid.digit(cell);
            digit.is_some() && solution.as_ref().is_none_or(|solution| solution.digit(cell) == digit)
        };
        let right: Vec<_> = document.board.cells().filter(is_right).collect();
        if right.len() == document.board.cells().count() {
            Self::default()
        } else {
            Self::of_digits(document, &right)
        }
    }

    /// By the cells that hold their true digits. A grid may repeat the givens that show, so a given's digit counts as
    /// entered only where the other digits leave it hidden.
    pub fn of_digits(document: &Document, right: &[Cell]) -> Self {
        let (givens, mut entered): (BTreeSet<_>, BTreeSet<_>) =
            right.iter().copied().partition(|&cell| document.givens.digit(cell).is_some());
        entered.extend(givens.intersection(&Self::after(document, &entered).fogged));
        Self::after(document, &entered)
    }

    pub fn shows(&self, cell: Cell) -> bool {
        !self.fogged.contains(&cell)
    }

    pub fn is_whole(&self) -> bool {
        self.fogged.is_empty()
    }

    pub fn fogged(&self) -> Vec<Cell> {
        self.fogged.iter().copied().collect()
    }

    /// Whether a player knows the whole of the document's rule at this index.
    pub fn shows_rule(&self, document: &Document, index: usize) -> bool {
        let rule = &document.rules[index];
        let mut cells = rule.cells().into_iter();
        let dotted = match rule {
            Rule::Custom(custom) if custom.sketch == Some(Sketch::Dot) => custom.drawn_lists(),
            _ => Vec::new(),
        };
        match rule.as_shown().descriptor().look {
            _ if Self::is_never_hidden(document, index) => true,
            _ if !dotted.is_empty() => dotted.iter().all(|cells| self.shows_dots(cells)),
            Appearance::Between(_) => cells.any(|cell| self.shows(cell)),
            _ => cells.all(|cell| self.shows(cell)),
        }
    }

    /// Whether a player knows the whole of a list that has a dot between each cell and the next.
    pub fn shows_dots(&self, cells: &[Cell]) -> bool {
        match *cells {
            [first, second] if touch(first, second) => self.shows(first) || self.shows(second),
            _ => cells.iter().all(|&cell| self.shows(cell)),
        }
    }

    /// The houses, the clues outside the grid, the diagonals, and the rules that only words tell.
    pub fn is_never_hidden(document: &Document, index: usize) -> bool {
        let (rule, is_worded) = (document.rules[index].as_shown(), !document.is_left_to_decorations(index));
        match (rule, rule.descriptor().look) {
            (Rule::Custom(custom), _) => custom.sketch.is_none() && is_worded,
            (Rule::Table(table), _) => matches!(table.placement, crate::rules::Placement::Sliding(_)),
            (Rule::YinYang(_) | Rule::Chaos(_) | Rule::Values(_), _) => true,
            (_, Appearance::Region(style)) => !matches!(style, RegionStyle::Grey | RegionStyle::Pastel),
            (_, Appearance::Caption) => is_worded,
            (_, look) => matches!(look, Appearance::Borders | Appearance::Outside(_)),
        }
    }
}
