//! One puzzle or one solution in its place on a page.

use super::{Proved, page::PageDesign};
use crate::{
    document::Document,
    error::{Error, Result},
    render::{
        draw::{Captions, Drawing, caption, caption::Caption},
        scene::{Anchor, Layer, Point, Rect, Scene, Text, plain, point},
    },
    rules::Rule,
};

/// In points. A tiny board does not fill a page.
const LARGEST_CELL: f32 = 64.0;

/// In points. Smaller type is no longer read with ease.
const SMALLEST_CAPTION: f32 = 5.5;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Counted from 1.
    pub page: usize,
    /// Within the page's body.
    pub room: Rect,
}

pub(super) struct PlacedPuzzle<'a> {
    pub proved: &'a Proved,
    pub puzzle: Slot,
    pub solution: Slot,
}

pub(super) fn label_height(design: &PageDesign) -> f32 {
    design.small() * 2.0
}

/// The sizes at which a puzzle and its captions fit their room.
pub(super) struct Fit {
    /// The side of a cell.
    pub scale: f32,
    caption_size: f32,
    lines: Vec<(Scene, f32)>,
}

pub(super) fn fit(drawing: &Drawing, captions: &[Caption], room: Rect, design: &PageDesign) -> Fit {
    let mut caption_size = design.small();
    loop {
        let lines = caption::lines(captions.to_vec(), room.width() / caption_size, design.typesetter);
        let text_height = lines.iter().map(|(_, height)| height * caption_size).sum::<f32>();
        // No rule may be left out, so on a page of its own the type shrinks until they all fit.
        if text_height > design.body.y * 0.5
            && caption_size >= SMALLEST_CAPTION
            && room.height() > design.body.y * 0.99
            && room.width() > design.body.x * 0.99
        {
            caption_size *= 0.85;
            continue;
        }
        let below = text_height + if lines.is_empty() { 0.0 } else { caption_size };
        let space = point(room.width(), room.height() - label_height(design) - foot_height(design) - below);
        return Fit { scale: drawing.scale_within(space).min(LARGEST_CELL), caption_size, lines };
    }
}

/// Refuses a puzzle whose rules do not fit its page in type that can be read.
pub(super) fn check_fit(entry: &PlacedPuzzle, design: &PageDesign) -> Result<()> {
    let document = &entry.proved.document;
    let captions = design.captions(document, Captions::Needed);
    let Some(longest) = captions.iter().max_by_key(|caption| caption.text.len()) else { return Ok(()) };
    let drawing = Drawing::board(document, &design.draw_options(), design.typesetter);
    if fit(&drawing, &captions, entry.puzzle.room, design).caption_size >= SMALLEST_CAPTION {
        return Ok(());
    }
    let name = document.meta_line("title").unwrap_or_else(|| document.describe().name().to_owned());
    let cause = format!(
        "the rules of {name:?} do not fit on a page with its grid: {:?} takes {} characters",
        longest.heading,
        longest.text.chars().count()
    );
    Err(Error::unsupported(cause)
        .with_fix("use larger paper, or leave the puzzle out and draw it on its own"))
}

fn foot_height(design: &PageDesign) -> f32 {
    design.small() * 1.6
}

pub(super) fn puzzle(entry: &PlacedPuzzle, number: usize, design: &PageDesign, page: &mut Scene) {
    let (document, room, options) = (&entry.proved.document, entry.puzzle.room, design.options);
    let drawing = Drawing::board(document, &design.draw_options(), design.typesetter);
    let Fit { scale, caption_size, lines } =
        fit(&drawing, &design.captions(document, Captions::Needed), room, design);
    let board = place(drawing, scale, room, design, page);
    let name = match (document.meta_line("title"), document.meta_line("author")) {
        (Some(title), Some(author)) => format!("{title} · {author}"),
        (title, _) => title.unwrap_or_else(|| options.word(document.describe().name()).to_owned()),
    };
    // Captions take the room's width, and the labels line up with them.
    let span = if lines.is_empty() {
        board
    } else {
        board.union(Rect::new(point(room.min.x, board.min.y), room.width(), 0.0))
    };
    label(
        number,
        if name == options.word("Sudoku") { "" } else { &name },
        design.small() * 1.25,
        span,
        design,
        page,
    );
    let reference = format!("{}: {} {}", options.word("Solution"), options.word("page"), entry.solution.page);
    let foot = point(span.max.x, board.max.y + foot_height(design) * 0.9);
    page.push(
        Layer::Caption,
        Text::new(reference, foot, design.small())
            .anchored(Anchor::End)
            .within(span.width(), design.typesetter),
    );
    let mut corner = point(room.min.x, board.max.y + foot_height(design) + caption_size * 0.7);
    for (line, height) in lines {
        page.place(line, caption_size, corner);
        corner.y += height * caption_size;
    }
}

/// The digits with the houses and regions alone: clues would be too small to read.
pub(super) fn solution(entry: &PlacedPuzzle, number: usize, design: &PageDesign, page: &mut Scene) {
    let (document, room) = (&entry.proved.document, entry.solution.room);
    let houses = document.rules.iter().filter(|rule| rule.is_house_or_region()).cloned().collect();
    let bare = Document::new(document.givens.clone(), document.board.digits(), houses);
    let options = design.draw_options().entries(entry.proved.solution.clone());
    let drawing = Drawing::board(&bare, &options, design.typesetter);
    let scale = drawing
        .scale_within(point(room.width(), room.height() - label_height(design)))
        .min(LARGEST_CELL / 2.0);
    let board = place(drawing, scale, room, design, page);
    let reference = format!("{} {}", design.options.word("page"), entry.puzzle.page);
    label(number, &reference, design.small(), board, design, page);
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

/// The puzzle's number above the left of `span`, and a remark above its right.
fn label(number: usize, remark: &str, size: f32, span: Rect, design: &PageDesign, page: &mut Scene) {
    let (y, typesetter) = (span.min.y - design.small() * 0.75, design.typesetter);
    let number =
        Text::new(format!("{} {number}", design.options.word("Puzzle")).trim(), point(span.min.x, y), size);
    let number = number.bold().within(span.width() * if remark.is_empty() { 1.0 } else { 0.6 }, typesetter);
    let room = span.max.x - number.bounds(typesetter).max.x - size;
    page.push(Layer::Caption, number);
    if !remark.is_empty() {
        // A long title is cut before it is shrunk out of sight.
        let remark = plain(remark, (room / design.small() * 2.4).max(12.0) as usize);
        let remark = Text::new(remark, point(span.max.x, y), design.small()).anchored(Anchor::End);
        page.push(Layer::Caption, remark.within(room.max(size), typesetter));
    }
}
