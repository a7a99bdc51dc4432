//! The operators that paint one page.

use std::collections::BTreeSet;

use pdf_writer::{
    Content, Name, Str,
    types::{LineCapStyle, LineJoinStyle},
};

use super::{
    font_name,
    fonts::{UsedFace, width},
    opacity_name,
};
use crate::render::{
    print::Typesetter,
    scene::{Color, Figure, Point, Scene, Segment, Shape, Stroke, Text},
};

/// In points. A press may lose a thinner line.
const THINNEST: f32 = 0.3;

pub(super) struct Painter<'a> {
    content: Content,
    height: f32,
    typesetter: &'a Typesetter<'a>,
    faces: &'a mut [UsedFace],
    opacities: &'a mut BTreeSet<u8>,
    fill: Option<Color>,
    stroke: Option<Stroke>,
}

impl<'a> Painter<'a> {
    pub fn new(
        height: f32,
        typesetter: &'a Typesetter,
        faces: &'a mut [UsedFace],
        opacities: &'a mut BTreeSet<u8>,
    ) -> Self {
        Self { content: Content::new(), height, typesetter, faces, opacities, fill: None, stroke: None }
    }

    pub fn paint(mut self, scene: &Scene) -> Vec<u8> {
        let mut opacity = 100;
        for item in &scene.items {
            let percent = (item.opacity * 100.0).round() as u8;
            if std::mem::replace(&mut opacity, percent) != percent {
                self.opacities.insert(percent);
                self.content.set_parameters(Name(opacity_name(percent).as_bytes()));
            }
            match &item.figure {
                Figure::Shape(shape) => self.shape(shape),
                Figure::Text(text) => self.text(text),
            }
        }
        self.content.finish().into_vec()
    }

    /// A PDF's y axis points up.
    fn place(&self, at: Point) -> [f32; 2] {
        [rounded(at.x), rounded(self.height - at.y)]
    }

    fn shape(&mut self, shape: &Shape) {
        if shape.path.0.is_empty() {
            return;
        }
        shape.fill.into_iter().for_each(|color| self.use_fill(color));
        shape.stroke.into_iter().for_each(|stroke| self.use_stroke(stroke));
        for segment in &shape.path.0 {
            let [x, y] = self.place(segment.end().unwrap_or_default());
            match *segment {
                Segment::Move(_) => self.content.move_to(x, y),
                Segment::Line(_) => self.content.line_to(x, y),
                Segment::Curve([first, second, _]) => {
                    let ([x1, y1], [x2, y2]) = (self.place(first), self.place(second));
                    self.content.cubic_to(x1, y1, x2, y2, x, y)
                }
                Segment::Close => self.content.close_path(),
            };
        }
        match (shape.fill, shape.stroke) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, Some(_)) => self.content.stroke(),
            (None, None) => self.content.end_path(),
        };
    }

    fn text(&mut self, text: &Text) {
        let (line, start) = self.typesetter.set(text);
        self.use_fill(text.color);
        for run in line.glyphs.chunk_by(|a, b| (a.face, a.at.y) == (b.face, b.at.y)) {
            let at = start + run[0].at * text.size;
            let at = if text.degrees == 0.0 { at } else { text.at + (at - text.at).turned(text.degrees) };
            let (index, [x, y], (sin, cos)) =
                (run[0].face, self.place(at), text.degrees.to_radians().sin_cos());
            self.content.begin_text().set_font(Name(font_name(index).as_bytes()), rounded(text.size));
            if text.degrees == 0.0 {
                self.content.next_line(x, y);
            } else {
                self.content.set_text_matrix([cos, -sin, sin, cos, x, y]);
            }
            let mut show = self.content.show_positioned();
            let (mut items, mut codes, mut pen) = (show.items(), Vec::new(), run[0].at.x * 1000.0);
            for glyph in run {
                let shift = (pen - glyph.at.x * 1000.0).round();
                if shift != 0.0 {
                    items.show(Str(&std::mem::take(&mut codes))).adjust(shift);
                }
                codes.extend(self.faces[index].code(glyph).to_be_bytes());
                pen += width(&self.typesetter.fonts.faces[index], glyph.id) - shift;
            }
            items.show(Str(&codes));
            drop(items);
            drop(show);
            self.content.end_text();
        }
    }

    fn use_fill(&mut self, color: Color) {
        if self.fill.replace(color) != Some(color) {
            match channels(color) {
                [red, green, blue] if red == green && green == blue => self.content.set_fill_gray(red),
                [red, green, blue] => self.content.set_fill_rgb(red, green, blue),
            };
        }
    }

    fn use_stroke(&mut self, stroke: Stroke) {
        if self.stroke.replace(stroke) == Some(stroke) {
            return;
        }
        match channels(stroke.color) {
            [red, green, blue] if red == green && green == blue => self.content.set_stroke_gray(red),
            [red, green, blue] => self.content.set_stroke_rgb(red, green, blue),
        };
        let (cap, join) = match stroke.is_round {
            true => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
            false => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin),
        };
        self.content
            .set_line_width(rounded(stroke.width.max(THINNEST)))
            .set_line_cap(cap)
            .set_line_join(join);
        self.content.set_dash_pattern(stroke.dash.into_iter().flatten(), 0.0);
    }
}

fn channels(color: Color) -> [f32; 3] {
    color.channels().map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
