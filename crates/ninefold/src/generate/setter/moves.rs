//! Small changes to a layout, in clean shapes. They need not be true of the draft's solution.

use super::{
    Setter,
    draft::{Clue, Draft, Source},
    outlook::BIT,
};
use crate::{
    generate::clues::{Occupancy, bends, grown},
    grid::{Cell, Digits},
    rules::Footprint,
};

// The values here were set by hand. Higher prices give plainer pictures, and more puzzles that need givens.

/// What a covered cell and a bend count for, against the information that a clue gives.
const CELL_PRICE: usize = BIT / 8;
const BEND_PRICE: usize = BIT / 2;
/// A line with more [bends] is no clean shape.
const MOST_BENDS: usize = 3;

impl Setter<'_> {
    /// The price of the picture.
    pub(super) fn clutter(&self, draft: &Draft) -> usize {
        let price = |clue: &Clue| {
            let Source::Template(index) = clue.source else { return 0 };
            let is_path = self.plan.templates[index].recipe.footprint == Footprint::Path;
            let of_shape = |cells: &Vec<Cell>| {
                if is_path { CELL_PRICE * cells.len() + BEND_PRICE * bends(cells) } else { CELL_PRICE }
            };
            clue.cells.iter().map(of_shape).sum()
        };
        draft.clues.iter().map(price).sum()
    }

    /// The indexes of the clues that can be changed one by one, in a random order.
    pub(super) fn loose_clues(&mut self, draft: &Draft) -> Vec<usize> {
        let is_loose = |&at: &usize| matches!(draft.clues[at].source, Source::Template(index) if self.plan.templates[index].amount.span().is_some());
        let mut loose: Vec<usize> = (0..draft.clues.len()).filter(is_loose).collect();
        self.random.shuffle(&mut loose);
        loose
    }

    /// A digit for each cell from among its `domains`, for clues to be read off. Cells that are near in reading order,
    /// or above each other, differ where they can.
    pub(super) fn imagine(&mut self, domains: &[Digits]) -> Vec<u8> {
        let cols = usize::from(self.plan.base.board.cols());
        let (mut in_row, mut in_col) = (vec![Digits::NONE; domains.len() / cols], vec![Digits::NONE; cols]);
        let mut draw = |(at, &domain): (usize, &Digits)| {
            let unused = domain - in_row[at / cols] - in_col[at % cols];
            let choices = if unused.is_empty() { domain } else { unused };
            let Some(digit) = choices.iter().nth(self.random.below(choices.len())) else { return 0 };
            in_row[at / cols] |= Digits::only(digit);
            in_col[at % cols] |= Digits::only(digit);
            digit
        };
        domains.iter().enumerate().map(&mut draw).collect()
    }

    /// A new clue of a template in a clean shape, read off `digits`.
    pub(super) fn new_clue(
        &mut self,
        draft: &Draft,
        (index, sites): (usize, &[Vec<Cell>]),
        digits: &[u8],
        occupancy: &Occupancy,
    ) -> Option<Clue> {
        let shape = self.sketch_shape(index, sites, None, occupancy)?;
        let is_contrary = self.plan.templates[index].may_be_contrary && self.random.below(2) == 0;
        self.is_clean(index, &shape)
            .then(|| self.clue_on(draft, index, (&shape, is_contrary), digits, occupancy))?
    }

    /// The draft with one clue a cell longer, a cell shorter, or both.
    pub(super) fn reshaped(
        &mut self,
        draft: &Draft,
        at: usize,
        (grows, shrinks): (bool, bool),
        digits: &[u8],
    ) -> Option<Draft> {
        let mut next = draft.clone();
        let Clue { source: Source::Template(index), cells, .. } = next.clues.remove(at) else { return None };
        let (template, mut shape) = (&self.plan.templates[index], cells.first()?.clone());
        let is_contrary = cells != template.symmetries.orbit(&shape, &self.plan.base.board);
        let footprint = template.recipe.footprint;
        if shrinks {
            let end = (footprint == Footprint::Path).then(|| self.random.below(2) * (shape.len() - 1))?;
            shape.remove(end);
        }
        if grows && matches!(footprint, Footprint::Path | Footprint::Blob) {
            shape = grown(&shape, footprint, &self.plan.base.board, &mut self.random)?;
        }
        let has_size =
            !matches!(footprint, Footprint::Path | Footprint::Blob) || template.size.contains(shape.len());
        if !has_size || !self.is_clean(index, &shape) {
            return None;
        }
        let clue = self.clue_on(&next, index, (&shape, is_contrary), digits, &next.occupancy(self.plan))?;
        next.clues.insert(at, clue);
        Some(next)
    }

    fn is_clean(&self, index: usize, shape: &[Cell]) -> bool {
        self.plan.templates[index].recipe.footprint != Footprint::Path || bends(shape) <= MOST_BENDS
    }
}
