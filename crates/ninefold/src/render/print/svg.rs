//! An SVG file whose letters are outlines, so that it looks the same in every program.

use std::collections::BTreeSet;

use super::Typesetter;
use crate::{
    document::Document,
    render::{
        draw::Picture,
        scene::{Point, Svg, Text},
    },
};

/// The font size at which the shared outlines are written.
const EM: f32 = 100.0;

pub(super) fn write(picture: &Picture, document: &Document, typesetter: &Typesetter) -> String {
    let mut used = BTreeSet::new();
    let write_text = |svg: &mut Svg, text: &Text| {
        let ((line, start), scale) = (typesetter.set(text), text.size / EM);
        let turn = if text.degrees == 0.0 {
            String::new()
        } else {
            format!("rotate({} {}) ", text.degrees, text.at)
        };
        write!(svg, r#"<g transform="{turn}translate({start}) scale({scale:.4})""#);
        svg.paint(Some(text.color), None);
        write!(svg, ">");
        for glyph in &line.glyphs {
            used.insert((glyph.face, glyph.id));
            write!(svg, r##"<use xlink:href="#nf-{}-{}""##, glyph.face, glyph.id);
            if glyph.at != Point::default() {
                write!(svg, r#" transform="translate({})""#, glyph.at * EM);
            }
            write!(svg, "/>");
        }
        // An invisible copy can still be searched, selected and read aloud.
        write!(svg, r#"</g><g fill-opacity="0">"#);
        svg.text(text);
        write!(svg, "</g>");
    };
    let mut svg = picture.svg(document, write_text);
    writeln!(svg, "<defs>");
    for (face, id) in used {
        let mut outline = typesetter.fonts.faces[face].outline(id);
        outline.transform(EM, Point::default());
        writeln!(svg, r#"<path id="nf-{face}-{id}" d="{outline}"/>"#);
    }
    writeln!(svg, "</defs>");
    // Drawing programs still want the namespace that browsers have dropped.
    svg.finish().replacen("<svg ", r#"<svg xmlns:xlink="http://www.w3.org/1999/xlink" "#, 1)
}
