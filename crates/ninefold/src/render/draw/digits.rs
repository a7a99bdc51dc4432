//! Givens, entries and pencil marks, as digits, letters or colours.

use super::{Symbols, canvas::Canvas, outline::centre};
use crate::{
    grid::{Cell, DigitRange},
    render::scene::{Color, Layer, Path, Point, Rect, Stroke, Text, point},
};

/// They differ in lightness as well as in hue.
const DISCS: [u32; 9] =
    [0xe03131, 0x1c64d9, 0xffe14d, 0x2f9e44, 0xff9a2e, 0x6a2c9e, 0x8fe0f5, 0xffb3d6, 0x6b4423];

impl Symbols {
    /// The text for a digit. The lowest is A, and past Z the letters are small ones.
    pub(crate) fn name(self, digit: u8, range: DigitRange) -> String {
        match (self, range.index(digit)) {
            (Self::Letters, Some(index @ 1..=26)) => char::from(b'A' + index - 1).into(),
            (Self::Letters, Some(index @ 27..)) => char::from(b'a' + index - 27).into(),
            _ => digit.to_string(),
        }
    }
}

/// Where each pencil mark lies in a cell.
#[derive(Clone, Copy)]
pub(super) struct Keypad {
    /// Relative to the cell's centre.
    area: Rect,
    cols: u8,
    rows: u8,
    lowest: u8,
}

impl Keypad {
    /// It keeps clear of the labels, so the rules must be drawn first.
    pub fn new(canvas: &Canvas) -> Self {
        let digits = canvas.document.board.digits();
        let cols = (digits - 1).isqrt() + 1;
        let area = match canvas.has_labels() {
            true => Rect::new(point(-0.37, -0.22), 0.74, 0.62),
            false => Rect::around(Point::default(), 0.86, 0.86),
        };
        Self { area, cols, rows: digits.div_ceil(cols), lowest: canvas.document.board.range().lowest() }
    }

    pub fn place(self, cell: Cell, digit: u8) -> Point {
        let share = |index: u8, count: u8| (f32::from(index) + 0.5) / f32::from(count);
        let key = digit - self.lowest;
        let (x, y) = (share(key % self.cols, self.cols), share(key / self.cols, self.rows));
        centre(cell) + self.area.min + point(x * self.area.width(), y * self.area.height())
    }

    /// The side of the square that one mark has to itself.
    pub fn pitch(self) -> f32 {
        (self.area.height() / f32::from(self.cols)).min(0.33)
    }

    pub fn mark(self, canvas: &mut Canvas, cell: Cell, digit: u8, color: Color) {
        symbol(canvas, digit, self.place(cell, digit), self.pitch() * 1.25, |text| {
            Text::centred(text.content, self.place(cell, digit), self.pitch() * 0.88).colored(color)
        });
    }
}

/// The digit that a cell shows, and whether it is a given.
pub(super) fn shown_in(canvas: &Canvas, cell: Cell) -> Option<(u8, bool)> {
    let entry = || canvas.options.entries.as_ref()?.digit(cell).filter(|&digit| is_digit(canvas, digit));
    let placed = canvas.document.placed.get(&cell).map(|&index| canvas.document.board.range().digit(index));
    let (given, placed) =
        if canvas.light.shows(cell) { (canvas.document.givens.digit(cell), placed) } else { (None, None) };
    given.map(|given| (given, true)).or_else(|| Some((entry().or(placed)?, false)))
}

pub(super) fn is_digit(canvas: &Canvas, digit: u8) -> bool {
    canvas.document.board.range().index(digit).is_some()
}

pub(super) fn pencil_marks(canvas: &Canvas, cell: Cell) -> Vec<u8> {
    let document = canvas.document;
    match &canvas.options.pencil_marks {
        _ if canvas.options.hides_digits || shown_in(canvas, cell).is_some() => Vec::new(),
        Some(lists) => {
            let list = lists.get(document.board.position(cell));
            document
                .board
                .range()
                .iter()
                .filter(|digit| list.is_some_and(|list| list.contains(digit)))
                .collect()
        }
        None => document
            .candidates
            .get(&cell)
            .filter(|_| canvas.light.shows(cell))
            .map_or_else(Vec::new, |&digits| document.board.range().digits_of(digits).collect()),
    }
}

pub(super) fn draw(canvas: &mut Canvas, keypad: Keypad) {
    let placed = canvas.options.step.iter().flat_map(|step| &step.placements).map(|placed| placed.cell);
    let placed: Vec<_> = placed.collect();
    for cell in canvas.document.board.cells() {
        if let Some((digit, is_given)) = shown_in(canvas, cell) {
            large(canvas, cell, digit, if is_given { Color::Ink } else { Color::Entry });
        } else if !placed.contains(&cell) {
            for digit in pencil_marks(canvas, cell) {
                keypad.mark(canvas, cell, digit, Color::Pencil);
            }
        }
    }
}

/// A cell's own digit. Givens, which are in ink, are bold as well.
pub(super) fn large(canvas: &mut Canvas, cell: Cell, digit: u8, color: Color) {
    let is_wide = canvas.document.board.range().highest() > 9 && canvas.options.symbols != Symbols::Letters;
    let mut size = if canvas.options.is_large { 0.8 } else { 0.64 } * if is_wide { 0.84 } else { 1.0 };
    let mut at = centre(cell);
    if canvas.has_labels() {
        size *= 0.88;
        at.y += 0.04;
    }
    let is_given = color == Color::Ink;
    let room = if canvas.options.symbols == Symbols::Colors && !is_given { size * 0.8 } else { size };
    symbol(canvas, digit, at, room, |text| if is_given { text.bold() } else { text.colored(color) });
}

/// A disc that suits text of this size, or the text with whatever `finish` makes of it.
pub(super) fn symbol(
    canvas: &mut Canvas,
    digit: u8,
    at: Point,
    size: f32,
    finish: impl FnOnce(Text) -> Text,
) {
    let range = canvas.document.board.range();
    let name = canvas.options.symbols.name(digit, range);
    if canvas.options.symbols != Symbols::Colors {
        let width = if size < 0.45 { size * 0.76 } else { 0.86 };
        return canvas
            .add(Layer::Digits, finish(Text::centred(name, at, size)).within(width, canvas.measure));
    }
    let (index, radius) = (usize::from(digit - range.lowest()), size * if size < 0.42 { 0.33 } else { 0.52 });
    let color = Color::Rgb(DISCS[index % DISCS.len()]);
    let rim = Stroke::round(Color::Ink, radius * 0.06);
    canvas.add(Layer::Digits, Path::circle(at, radius).filled(color).edged(rim));
    // Nobody can tell more than nine colours apart, nor nine greys.
    if canvas.options.is_grey || canvas.document.board.digits() > 9 {
        let ink = if color.lightness() > 140 { Color::Black } else { Color::White };
        canvas.add(Layer::Digits, Text::centred(name, at, radius * 1.15).colored(ink));
    }
}
