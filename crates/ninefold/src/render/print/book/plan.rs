//! Puts the puzzles in order, and gives each of them and each solution its page and place.

use std::cmp::Reverse;

use super::{
    Proved,
    page::{LAYOUTS, PageDesign},
    slots::{self, PlacedPuzzle, Slot},
};
use crate::render::{
    draw::{Captions, Drawing},
    scene::{Point, Rect, point},
};

/// The space between neighbours, in sizes of running text.
const PUZZLE_GAP: f32 = 2.1;
const SOLUTION_GAP: f32 = 1.6;

/// A page cut into so many columns and rows.
type PageGrid = [usize; 2];

pub(super) struct Plan<'a> {
    /// In the order of their numbers.
    pub entries: Vec<PlacedPuzzle<'a>>,
}

impl<'a> Plan<'a> {
    /// Both parts start on page 1 until [`start_after`](Self::start_after) is called.
    pub fn new(puzzles: &'a [Proved], design: &PageDesign) -> Self {
        let layouts = |proved| (proved, puzzle_layout(proved, design), solution_layout(proved, design));
        let mut sized: Vec<_> = puzzles.iter().map(layouts).collect();
        let has_sections = !design.options.keeps_order;
        if has_sections {
            // Puzzles of one size stay together, so that they fill their rows.
            sized.sort_by_key(|&(proved, puzzle, solution)| (proved.band, Reverse((puzzle, solution))));
        }
        let (mut puzzles, mut solutions, mut band) =
            (Shelves::new(design, PUZZLE_GAP), Shelves::new(design, SOLUTION_GAP), None);
        let place = |(proved, puzzle, solution): (&'a Proved, _, _)| {
            if band.replace(proved.band).is_some_and(|last| has_sections && last != proved.band) {
                puzzles.turn();
            }
            PlacedPuzzle { proved, puzzle: puzzles.place(puzzle), solution: solutions.place(solution) }
        };
        Self { entries: sized.into_iter().map(place).collect() }
    }

    /// Makes room for the front matter. Both parts start on a right-hand page.
    pub fn start_after(&mut self, front_pages: usize) {
        let before_puzzles = front_pages.next_multiple_of(2);
        let puzzle_pages = self.entries.last().map_or(0, |entry| entry.puzzle.page);
        for entry in &mut self.entries {
            entry.puzzle.page += before_puzzles;
            entry.solution.page += before_puzzles + puzzle_pages.next_multiple_of(2);
        }
    }
}

/// The densest layout, up to the one asked for, in which the cells are large enough to write in.
fn puzzle_layout(proved: &Proved, design: &PageDesign) -> PageGrid {
    let document = &proved.document;
    let drawing = Drawing::board(document, &design.draw_options(), design.typesetter);
    let captions = design.captions(document, Captions::Needed);
    let has_clues = !slots::is_plain(document);
    let is_intricate = has_clues || document.board.cols() > 12;
    let least_cell = if design.options.is_large { 22.0 } else { 11.5 } * if is_intricate { 1.5 } else { 1.0 };
    let is_upright = design.body.x <= design.body.y * 1.1;
    let mut layouts = LAYOUTS
        .iter()
        .filter(|(count, _)| *count <= design.options.per_page)
        .map(|&(_, [cols, rows])| if is_upright { [cols, rows] } else { [rows, cols] });
    let is_roomy = |&layout: &PageGrid| {
        let room = Shelves::new(design, PUZZLE_GAP).place(layout).room;
        slots::fit(&drawing, &captions, room, design).scale >= least_cell
    };
    layouts.find(is_roomy).unwrap_or([1, 1])
}

/// As many solutions as stay legible, and at most four across.
fn solution_layout(proved: &Proved, design: &PageDesign) -> PageGrid {
    let (board, body, gap) = (&proved.document.board, design.body, Shelves::new(design, SOLUTION_GAP).gap);
    let least_cell = if design.options.is_large { 20.0 } else { 11.0 };
    let width = (f32::from(board.cols()) * least_cell).max(9.0 * design.small());
    let cols = (((body.x + gap) / (width + gap)) as usize).clamp(1, 4);
    let cell = ((body.x + gap) / cols as f32 - gap) / f32::from(board.cols());
    // One more row is worth cells that are a little smaller.
    let height = f32::from(board.rows()) * (cell * 0.88).max(least_cell) + slots::label_height(design);
    [cols, (((body.y + gap) / (height + gap)) as usize).max(1)]
}

/// Fills pages row by row. A row holds things of one layout.
struct Shelves {
    /// The body, with a gap added to the right and below.
    span: Point,
    gap: f32,
    page: usize,
    /// The top of the current row.
    top: f32,
    /// The current row's layout, and how much of it is taken.
    row: Option<(PageGrid, usize)>,
}

impl Shelves {
    fn new(design: &PageDesign, gap: f32) -> Self {
        let gap = design.size.min(12.0) * gap;
        Self { span: design.body + point(gap, gap), gap, page: 1, top: 0.0, row: None }
    }

    fn turn(&mut self) {
        (self.page, self.top, self.row) = (self.page + 1, 0.0, None);
    }

    fn place(&mut self, layout: PageGrid) -> Slot {
        let (width, height) = (self.span.x / layout[0] as f32, self.span.y / layout[1] as f32);
        let column = match self.row {
            Some((current, taken)) if current == layout && taken < layout[0] => taken,
            Some(([_, rows], _)) => {
                self.top += self.span.y / rows as f32;
                if self.top + height > self.span.y + 0.5 {
                    self.turn();
                }
                0
            }
            None => 0,
        };
        self.row = Some((layout, column + 1));
        let room = Rect::new(point(width * column as f32, self.top), width - self.gap, height - self.gap);
        Slot { page: self.page, room }
    }
}
