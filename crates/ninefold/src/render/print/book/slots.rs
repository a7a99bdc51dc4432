//! One puzzle or one solution in its place on a page.

use super::{entry::Entry, page::PageDesign};
use crate::{
    document::Document,
    render::{
        draw::{Drawing, caption},
        scene::{Anchor, Figure, Layer, Measure, Point, Rect, Scene, Text, Weight, point},
    },
    rules::{General, Rule},
};

/// In points. A tiny board does not fill a page.
const LARGEST_CELL: f32 = 64.0;
/// In points. It holds a digit of the least size.
pub(super) const SMALLEST_CELL: f32 = 10.0;

/// The widest number that a label leaves room for.
const WIDE_NUMBER: usize = 888;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Counted from 1.
    pub page: usize,
    /// Within the page's body.
    pub room: Rect,
}

pub(super) struct PlacedPuzzle<'a> {
    pub entry: &'a Entry<'a>,
    /// An index into the book's sections.
    pub section: usize,
    pub puzzle: Slot,
    pub solution: Slot,
}

pub(super) fn label_height(design: &PageDesign) -> f32 {
    design.small() * 2.0
}

fn foot_height(design: &PageDesign) -> f32 {
    design.small() * 1.6
}

/// The sizes at which a puzzle and its captions fit their room.
pub(super) struct Fit {
    /// The side of a cell.
    pub scale: f32,
    caption_size: f32,
    lines: Vec<(Scene, f32)>,
}

pub(super) fn fit(drawing: &Drawing, entry: &Entry, room: Rect, design: &PageDesign) -> Fit {
    let with_captions_in = |caption_size: f32| {
        let lines = caption::lines(entry.captions.clone(), room.width() / caption_size, design.typesetter);
        let text_height = lines.iter().map(|(_, height)| height * caption_size).sum::<f32>();
        let below = text_height + if lines.is_empty() { 0.0 } else { caption_size * 0.4 };
        let space = point(room.width(), room.height() - label_height(design) - foot_height(design) - below);
        let largest = LARGEST_CELL.max(design.least_scale(drawing));
        (Fit { scale: drawing.scale_within(space).min(largest), caption_size, lines }, text_height)
    };
    match with_captions_in(design.small()) {
        (_, text_height) if text_height > design.body.y * 0.5 => with_captions_in(design.least).0,
        (fit, _) => fit,
    }
}

/// The level and time, and where the solution is.
fn foot(entry: &Entry, solution_page: usize, design: &PageDesign) -> [String; 2] {
    let words = design.words;
    [
        entry.level_and_time(words),
        words.phrase("see-solution", &[words.word("solution"), page_name(solution_page, design)]),
    ]
}

fn page_name(page: usize, design: &PageDesign) -> String {
    format!("{} {page}", design.words.word("page"))
}

fn puzzle_name(number: usize, design: &PageDesign) -> String {
    format!("{} {number}", design.words.word("puzzle")).trim().into()
}

pub(super) fn foot_width(entry: &Entry, design: &PageDesign) -> f32 {
    let widths = foot(entry, WIDE_NUMBER, design).map(|text| design.typesetter.width(&text, Weight::Regular));
    (widths[0] + 1.0 + widths[1]) * design.small()
}

pub(super) fn solution_label_width(design: &PageDesign) -> f32 {
    let name = design.typesetter.width(&puzzle_name(WIDE_NUMBER, design), Weight::Bold);
    (name + 1.1 + design.typesetter.width(&page_name(WIDE_NUMBER, design), Weight::Regular)) * design.small()
}

pub(super) fn puzzle(placed: &PlacedPuzzle, number: usize, design: &PageDesign, page: &mut Scene) {
    let (entry, room, size) = (placed.entry, placed.puzzle.room, design.small());
    let document = &entry.proved.document;
    let drawing = Drawing::board(document, &design.draw_options(), design.typesetter);
    let Fit { scale, caption_size, lines } = fit(&drawing, entry, room, design);
    let board = place(drawing, scale, room, design, page);
    let name = match (document.meta_line("title"), document.meta_line("author")) {
        (Some(title), Some(author)) => format!("{title} · {author}"),
        (title, _) => title.unwrap_or_else(|| entry.kind.clone()),
    };
    // Captions take the room's width, and the labels line up with them.
    let span = widened(board, if lines.is_empty() { foot_width(entry, design) } else { room.width() }, room);
    label(number, &name, size * 1.25, span, design, page);
    let ([level, reference], y) =
        (foot(entry, placed.solution.page, design), board.max.y + foot_height(design) * 0.9);
    let texts = [
        Text::new(level, point(span.min.x, y), size),
        Text::new(reference, point(span.max.x, y), size).anchored(Anchor::End),
    ];
    let shrink = (room.width() / foot_width(entry, design)).min(1.0);
    texts.into_iter().for_each(|text| page.push(Layer::Caption, Text { size: size * shrink, ..text }));
    let (mut corner, mut captions) =
        (point(room.min.x, board.max.y + foot_height(design) + caption_size * 0.5), Scene::default());
    for (line, height) in lines {
        captions.place(line, caption_size, corner);
        corner.y += height * caption_size;
    }
    // A sample of a clue keeps its shape, but not its tiny number.
    design.drop_small_text(&mut captions);
    page.items.extend(captions.items);
}

/// The givens with the houses and regions alone.
pub(super) fn bare(document: &Document) -> Document {
    let houses = document.rules.iter().filter(|rule| rule.is_house_or_region()).cloned().collect();
    Document::new(document.givens.clone(), document.board.digits(), houses)
}

/// The solution and its shading, regions or loop, without clues or the letters of regions, which would be too small to read.
pub(super) fn solved(entry: &Entry, design: &PageDesign) -> Drawing {
    let (proved, mut shown) = (entry.proved, bare(&entry.proved.document));
    let is_found = |rule: &&Rule| matches!(rule, Rule::Chaos(_) | Rule::General(General::Connected(_)));
    shown.rules.extend(proved.document.rules.iter().filter(is_found).cloned());
    let options = design.draw_options().entries(proved.solution.clone()).hidden_values(proved.hidden.clone());
    let mut drawing = Drawing::board(&shown, &options, design.typesetter);
    drawing.scene.items.retain(|item| item.layer != Layer::Clues || matches!(item.figure, Figure::Shape(_)));
    drawing
}

pub(super) fn solution(placed: &PlacedPuzzle, number: usize, design: &PageDesign, page: &mut Scene) {
    let (drawing, room) = (solved(placed.entry, design), placed.solution.room);
    let largest = design.least_scale(&drawing).max(LARGEST_CELL / 2.0);
    let scale = drawing.scale_within(point(room.width(), room.height() - label_height(design))).min(largest);
    let span = widened(place(drawing, scale, room, design, page), solution_label_width(design), room);
    label(number, &page_name(placed.puzzle.page, design), design.small(), span, design, page);
}

pub(super) fn is_plain(document: &Document) -> bool {
    document.candidates.is_empty() && document.rules.iter().all(Rule::is_house_or_region)
}

/// Centres a drawing at the top of its room, under the label, and returns where it lies.
fn place(drawing: Drawing, scale: f32, room: Rect, design: &PageDesign, page: &mut Scene) -> Rect {
    let size: Point = (drawing.bounds.max - drawing.bounds.min) * scale;
    let corner = room.min + point((room.width() - size.x) / 2.0, label_height(design));
    page.place(drawing.scene, scale, corner - drawing.bounds.min * scale);
    Rect { min: corner, max: corner + size }
}

/// A board's place, made as wide as the words around it if the room allows.
fn widened(board: Rect, width: f32, room: Rect) -> Rect {
    board.union(Rect::around(board.min.midway(board.max), width.min(room.width()), 0.0))
}

/// The puzzle's number above the left of `span`, and a remark above its right.
fn label(number: usize, remark: &str, size: f32, span: Rect, design: &PageDesign, page: &mut Scene) {
    let (y, typesetter) = (span.min.y - design.small() * 0.75, design.typesetter);
    let number = Text::new(puzzle_name(number, design), point(span.min.x, y), size)
        .bold()
        .within(span.width(), typesetter);
    let room = span.max.x - number.bounds(typesetter).max.x - size;
    page.push(Layer::Caption, number);
    if !remark.is_empty() && room > size {
        let remark = Text::new(remark, point(span.max.x, y), design.small()).anchored(Anchor::End);
        page.push(Layer::Caption, design.shortened(remark, room));
    }
}
