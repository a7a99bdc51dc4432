//! The embedded font, and the others that make up for what it lacks.

use std::{fmt, sync::LazyLock};

use harfrust::{
    Font, GlyphId,
    font::{
        Blob,
        glyph::outline::{DrawMemory, DrawOptions, PathElement},
    },
};

use crate::{
    error::{Error, Result},
    render::scene::{Path, Point, Segment, Weight, point},
};

static EMBEDDED: LazyLock<[Face; 2]> = LazyLock::new(|| {
    let files: [&'static [u8]; 2] =
        [include_bytes!("font/Inter-Regular.otf"), include_bytes!("font/Inter-SemiBold.otf")];
    files.map(|bytes| Face::new(bytes.into()).expect("the embedded fonts are valid"))
});

/// The fonts that text is set in. The embedded one, Inter, covers Latin, Greek and Cyrillic; no font of the system
/// is ever used, so the result is the same on every machine.
///
/// ```
/// use ninefold::print::Fonts;
///
/// assert!(Fonts::new().with_fallback(b"not a font".to_vec()).is_err());
/// ```
#[derive(Clone)]
pub struct Fonts {
    /// The embedded regular and bold faces, and then the fallbacks.
    pub(super) faces: Vec<Face>,
}

impl Fonts {
    /// The embedded font alone.
    pub fn new() -> Self {
        Self { faces: EMBEDDED.to_vec() }
    }

    /// Adds a font for the characters that the earlier ones lack. Of a collection, the first font is used.
    ///
    /// # Errors
    ///
    /// The file is not a TrueType or OpenType font with outlines that a PDF can hold.
    pub fn with_fallback(mut self, file: Vec<u8>) -> Result<Self> {
        let face = Face::new(file.into()).ok_or_else(|| {
            Error::invalid("this is not a font with TrueType or CFF outlines")
                .with_fix("give a .ttf, .otf or .ttc file; web fonts and colour emoji cannot be used")
        })?;
        self.faces.push(face);
        Ok(self)
    }

    /// The index of the first face that has a character.
    pub(super) fn face_for(&self, character: char, weight: Weight) -> Option<usize> {
        let mut order = [Self::embedded(weight)].into_iter().chain(EMBEDDED.len()..self.faces.len());
        order.find(|&index| self.faces[index].has(character))
    }

    pub(super) fn embedded(weight: Weight) -> usize {
        usize::from(weight == Weight::Bold)
    }
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts").field("fallbacks", &(self.faces.len() - EMBEDDED.len())).finish()
    }
}

#[derive(Clone)]
pub(super) struct Face {
    pub file: Blob,
    pub font: Font,
}

impl Face {
    fn new(file: Blob) -> Option<Self> {
        let font = Font::new(file.clone(), 0)?;
        subsetter::subset(&file, 0, &subsetter::GlyphRemapper::new()).ok()?;
        (font.units_per_em() > 0 && font.charmap().has_unicode()).then_some(Self { file, font })
    }

    pub fn has(&self, character: char) -> bool {
        self.font.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    /// A length in the font's own units, in font sizes.
    pub fn ems(&self, units: f32) -> f32 {
        units / f32::from(self.font.units_per_em())
    }

    pub fn advance(&self, glyph: u16) -> f32 {
        self.ems(self.font.glyph_metrics().h_advance(glyph.into()))
    }

    /// In font sizes from the glyph's origin, with y pointing down. A damaged glyph has none.
    pub fn outline(&self, glyph: u16) -> Path {
        let mut elements: Vec<PathElement> = Vec::new();
        let outline = self.font.outline_glyphs().get(glyph.into());
        if outline.is_none_or(|outline| {
            outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut elements).is_err()
        }) {
            return Path::default();
        }
        let (at, mut last) = (|x: f32, y: f32| point(self.ems(x), -self.ems(y)), Point::default());
        let segment = |element| {
            let segment = match element {
                PathElement::MoveTo { x, y } => Segment::Move(at(x, y)),
                PathElement::LineTo { x, y } => Segment::Line(at(x, y)),
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    let pulled = |end: Point| end + (at(cx0, cy0) - end) * (2.0 / 3.0);
                    Segment::Curve([pulled(last), pulled(at(x, y)), at(x, y)])
                }
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                    Segment::Curve([at(cx0, cy0), at(cx1, cy1), at(x, y)])
                }
                PathElement::Close => Segment::Close,
            };
            last = segment.end().unwrap_or(last);
            segment
        };
        Path(elements.into_iter().map(segment).collect())
    }
}
