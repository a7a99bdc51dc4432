//! Turns text into glyphs in their places, in any script and direction.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;

use super::{Fonts, Printed};
use crate::render::scene::{Measure, Point, Text, Weight, point};

pub(super) struct Glyph {
    /// An index into the fonts' faces.
    pub face: usize,
    pub id: u16,
    /// In font sizes from the start of the line.
    pub at: Point,
    /// The characters that it shows, unless an earlier glyph has claimed them.
    pub text: String,
}

/// A line's glyphs from left to right.
#[derive(Default)]
pub(super) struct Line {
    pub glyphs: Vec<Glyph>,
    width: f32,
}

/// Serves one output file. It sets each text once, and notes the characters that no font has.
pub(crate) struct Typesetter<'a> {
    pub(super) fonts: &'a Fonts,
    /// For each weight.
    lines: RefCell<[HashMap<String, Rc<Line>>; 2]>,
    missing: RefCell<BTreeSet<char>>,
}

impl<'a> Typesetter<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        Self { fonts, lines: RefCell::default(), missing: RefCell::default() }
    }

    /// The glyphs of text that is to be shown, and where its line starts.
    pub(super) fn set(&self, text: &Text) -> (Rc<Line>, Point) {
        let line = self.line(&text.content, text.weight);
        let lacking = line.glyphs.iter().filter(|glyph| glyph.id == 0).flat_map(|glyph| glyph.text.chars());
        self.missing.borrow_mut().extend(lacking);
        (line, point(text.bounds(self).min.x, text.at.y))
    }

    pub(super) fn finish(self, bytes: Vec<u8>) -> Printed {
        Printed { bytes, missing: self.missing.into_inner().into_iter().collect() }
    }

    fn line(&self, text: &str, weight: Weight) -> Rc<Line> {
        let lines = &mut self.lines.borrow_mut()[Fonts::embedded(weight)];
        if let Some(line) = lines.get(text) {
            return Rc::clone(line);
        }
        let mut line = Line::default();
        if !text.is_empty() {
            let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
            for run in runs {
                let (is_rtl, mut pieces) = (levels[run.start].is_rtl(), self.pieces(&text[run], weight));
                if is_rtl {
                    pieces.reverse();
                }
                pieces.iter().for_each(|(face, piece)| self.shape(*face, piece, is_rtl, &mut line));
            }
        }
        Rc::clone(lines.entry(text.to_owned()).or_insert(Rc::new(line)))
    }

    /// Cuts text where it needs another face. Spaces, marks and joiners stay with what they follow.
    fn pieces(&self, text: &str, weight: Weight) -> Vec<(usize, String)> {
        let mut pieces: Vec<(usize, String)> = Vec::new();
        for character in text.chars() {
            let face = self.fonts.face_for(character, weight);
            match pieces.last_mut() {
                Some((last, piece))
                    if face.is_none_or(|face| face == *last)
                        || !character.is_alphanumeric() && self.fonts.faces[*last].has(character) =>
                {
                    piece.push(character);
                }
                _ => pieces.push((face.unwrap_or(Fonts::embedded(weight)), character.into())),
            }
        }
        pieces
    }

    fn shape(&self, index: usize, text: &str, is_rtl: bool, line: &mut Line) {
        let (face, mut buffer) = (&self.fonts.faces[index], Buffer::new());
        buffer.push_str(text);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&face.font), &mut buffer, ShapeOptions::new()).is_err() {
            return self.missing.borrow_mut().extend(text.chars());
        }
        let starts: BTreeSet<_> = buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        let (mut unclaimed, ems) = (starts.clone(), |units: i32| face.ems(units as f32));
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = info.cluster as usize;
            let end = starts.range(start + 1..).next().copied().unwrap_or(text.len());
            let id = u16::try_from(info.glyph_id).unwrap_or(0);
            let text = if unclaimed.remove(&start) || id == 0 { &text[start..end] } else { "" };
            let at = point(line.width + ems(position.x_offset), -ems(position.y_offset));
            line.glyphs.push(Glyph { face: index, id, at, text: text.to_owned() });
            line.width += ems(position.x_advance);
        }
    }
}

impl Measure for Typesetter<'_> {
    fn width(&self, text: &str, weight: Weight) -> f32 {
        self.line(text, weight).width
    }
}
