//! Puts the puzzles in order, and gives each of them and each solution its page and place.

use std::cmp::Reverse;

use super::{
    entry::Entry,
    options::LAYOUTS,
    page::PageDesign,
    slots::{self, PlacedPuzzle, Slot},
};
use crate::{
    error::{Error, Result},
    logic::Band,
    render::{
        draw::Drawing,
        scene::{Point, Rect, point},
    },
};

/// The space between neighbours, in sizes of running text.
const PUZZLE_GAP: f32 = 1.8;
const SOLUTION_GAP: f32 = 1.5;

/// A page cut into so many columns and rows.
type PageGrid = [usize; 2];

/// Puzzles that start on a new page, under one heading.
pub(super) struct Section<'a> {
    pub heading: String,
    entries: Vec<Entry<'a>>,
}

impl<'a> Section<'a> {
    /// Without a title, it is named after most of its puzzles, and after their level if they share it.
    pub fn chapter(title: Option<&str>, entries: Vec<Entry<'a>>, design: &PageDesign) -> Self {
        let count = |kind: &str| entries.iter().filter(|entry| entry.kind == kind).count();
        let name = match entries.iter().find(|entry| 2 * count(&entry.kind) > entries.len()) {
            Some(entry) if entry.kind.is_empty() => design.words.word("sudoku"),
            Some(entry) => entry.kind.clone(),
            None => design.words.word("puzzles"),
        };
        let band = Band::ALL.into_iter().find(|&band| entries.iter().all(|entry| entry.proved.band == band));
        let level = band.map_or_else(String::new, |band| format!(" · {}", design.words.word(band.name())));
        Self { heading: title.map_or(name + &level, String::from), entries }
    }

    /// A section for each level, or a single one if the order is to be kept.
    pub fn by_level(mut entries: Vec<Entry<'a>>, design: &PageDesign) -> Vec<Self> {
        if design.options.keeps_order {
            return vec![Self { heading: design.words.word("puzzles"), entries }];
        }
        let section = |band: Band| {
            let entries = Vec::from_iter(entries.extract_if(.., |entry| entry.proved.band == band));
            (!entries.is_empty()).then(|| Self { heading: design.words.word(band.name()), entries })
        };
        Band::ALL.into_iter().filter_map(section).collect()
    }
}

pub(super) struct Plan<'a> {
    /// In the order of their numbers.
    pub puzzles: Vec<PlacedPuzzle<'a>>,
}

impl<'a> Plan<'a> {
    /// Puzzles and solutions both start on page 1 until [`start_at`](Self::start_at) is called.
    pub fn new(sections: &'a [Section], design: &PageDesign) -> Result<Self> {
        let (mut puzzles, mut solutions) =
            (Shelves::new(design, PUZZLE_GAP), Shelves::new(design, SOLUTION_GAP));
        let mut placed = Vec::new();
        for (section, Section { entries, .. }) in sections.iter().enumerate() {
            let layouts = |entry| Ok((entry, puzzle_layout(entry, design)?, solution_layout(entry, design)));
            let mut sized = entries.iter().map(layouts).collect::<Result<Vec<_>>>()?;
            if !design.options.keeps_order {
                // Puzzles of one size stay together, so that they fill their rows.
                sized.sort_by_key(|&(Entry { proved, .. }, puzzle, solution)| {
                    (proved.band, Reverse((puzzle, solution)), (proved.minutes * 10.0).round() as u64)
                });
            }
            for (entry, puzzle, solution) in sized {
                placed.push(PlacedPuzzle {
                    entry,
                    section,
                    puzzle: puzzles.place(puzzle),
                    solution: solutions.place(solution),
                });
            }
            puzzles.turn();
        }
        Ok(Self { puzzles: placed })
    }

    pub fn solution_pages(&self) -> usize {
        self.puzzles.last().map_or(0, |last| last.solution.page - self.puzzles[0].solution.page + 1)
    }

    pub fn start_at(&mut self, puzzle_page: usize, solution_page: usize) {
        for placed in &mut self.puzzles {
            placed.puzzle.page += puzzle_page - 1;
            placed.solution.page += solution_page - 1;
        }
    }
}

/// The densest layout, up to the one asked for, in which the cells are large enough to write in and the clues to print.
fn puzzle_layout(entry: &Entry, design: &PageDesign) -> Result<PageGrid> {
    let (document, per_page) = (&entry.proved.document, design.options.checked_per_page()?);
    let drawing = Drawing::board(document, &design.draw_options(), design.typesetter);
    let is_intricate = !slots::is_plain(document) || document.board.cols() > 12;
    let to_write_in: f32 =
        if design.options.is_large { 22.0 } else { 11.5 } * if is_intricate { 1.5 } else { 1.0 };
    let (to_print, is_upright) = (design.least_scale(&drawing), design.body.x <= design.body.y * 1.1);
    let mut layouts = LAYOUTS
        .iter()
        .filter(|(count, _)| *count <= per_page)
        .map(|&(_, [cols, rows])| if is_upright { [cols, rows] } else { [rows, cols] });
    let room = |layout| Shelves::new(design, PUZZLE_GAP).place(layout).room;
    let scale = |layout| slots::fit(&drawing, entry, room(layout), design).scale;
    let is_roomy = |&layout: &PageGrid| {
        scale(layout) >= to_write_in.max(to_print) && room(layout).width() >= slots::foot_width(entry, design)
    };
    if let Some(layout) = layouts.find(is_roomy) {
        return Ok(layout);
    }
    let (scale, name) =
        (scale([1, 1]), document.meta_line("title").unwrap_or_else(|| document.describe().name().into()));
    match entry.captions.iter().max_by_key(|caption| caption.text.len()) {
        _ if scale >= to_print.max(slots::SMALLEST_CELL) => Ok([1, 1]),
        Some(longest) if drawing.scale_within(design.body * 0.9) >= to_print => {
            Err(Error::unsupported(format!(
                "the rules of {name:?} do not fit on a page with its grid: {:?} takes {} characters",
                longest.heading,
                longest.text.chars().count()
            )))
        }
        _ => Err(design.too_small(
            &format!("the clues of {name:?}"),
            design.least * scale / to_print.max(slots::SMALLEST_CELL),
        )),
    }
}

/// As many solutions as stay legible, and at most four across.
fn solution_layout(entry: &Entry, design: &PageDesign) -> PageGrid {
    let (drawing, body, gap) =
        (slots::solved(entry, design), design.body, Shelves::new(design, SOLUTION_GAP).gap);
    let (least_cell, bounds) = (design.least_scale(&drawing).max(11.0), drawing.bounds);
    let width = (bounds.width() * least_cell).max(slots::solution_label_width(design));
    let cols = (((body.x + gap) / (width + gap)) as usize).clamp(1, 4);
    let cell = (((body.x + gap) / cols as f32 - gap) / bounds.width()).min(least_cell * 1.6);
    // One more row is worth cells that are a little smaller.
    let height = bounds.height() * (cell * 0.88).max(least_cell) + slots::label_height(design);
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
