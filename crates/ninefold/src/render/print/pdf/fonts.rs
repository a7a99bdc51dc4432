//! Embeds the glyphs that a PDF uses, with the characters that they stand for, so that its text can be searched.

use std::collections::BTreeMap;

use harfrust::font::name::NameId;
use pdf_writer::{
    Filter, Finish, Name, Pdf, Rect, Ref, Str,
    types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap},
};
use sha2::{Digest, Sha256};
use subsetter::GlyphRemapper;

use super::deflated;
use crate::{
    error::{Error, Result},
    render::print::{fonts::Face, typesetter::Glyph},
};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub(super) struct UsedFace {
    codes: GlyphRemapper,
    /// By code.
    texts: BTreeMap<u16, String>,
}

impl UsedFace {
    /// The number by which pages refer to a glyph.
    pub fn code(&mut self, glyph: &Glyph) -> u16 {
        let code = self.codes.remap(glyph.id);
        let text = self.texts.entry(code).or_default();
        if text.is_empty() && glyph.id != 0 {
            text.push_str(&glyph.text);
        }
        code
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    pub fn embed(&self, face: &Face, pdf: &mut Pdf, next: &mut Ref) -> Result<Ref> {
        let subset = subsetter::subset(&face.file, 0, &self.codes).map_err(|error| {
            Error::invalid(format!("a font cannot be embedded: {error}")).with_fix("use another font")
        })?;
        let (is_cff, name) = (subset.starts_with(b"OTTO"), subset_name(face, &subset));
        let name = Name(name.as_bytes());
        let [font, descendant, descriptor, file, unicode] = [(); 5].map(|()| next.bump());

        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);

        let mut cid_font = pdf.cid_font(descendant);
        cid_font.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid_font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if !is_cff {
            cid_font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        cid_font.widths().consecutive(0, self.codes.remapped_gids().map(|glyph| width(face, glyph)));
        cid_font.finish();

        let bounds = face.font.metrics().bounds;
        let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max]
            .map(|units| (face.ems(units.to_f32()) * 1000.0).round());
        let mut metrics = pdf.font_descriptor(descriptor);
        metrics.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
        // Required, but they matter only to a viewer that lacks the font.
        metrics.italic_angle(0.0).ascent(900.0).descent(-220.0).cap_height(727.0).stem_v(90.0);
        metrics.pair(Name(if is_cff { b"FontFile3" } else { b"FontFile2" }), file);
        metrics.finish();

        let packed = deflated(&subset);
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        } else {
            stream.pair(Name(b"Length1"), subset.len() as i32);
        }
        stream.finish();

        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (&code, text) in self.texts.iter().filter(|(_, text)| !text.is_empty()) {
            map.pair_with_multiple(code, text.chars());
        }
        pdf.cmap(unicode, &deflated(&map.finish())).filter(Filter::FlateDecode);
        Ok(font)
    }
}

/// How far a viewer moves on after a glyph, in thousandths of the font size.
pub(super) fn width(face: &Face, glyph: u16) -> f32 {
    (face.advance(glyph) * 1000.0).round()
}

/// The font's name after six capitals that tell this subset from others.
fn subset_name(face: &Face, subset: &[u8]) -> String {
    let tag: String = Sha256::digest(subset)[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
    let name = face.font.names().get(NameId::POSTSCRIPT_NAME).and_then(|name| name.english_or_first());
    let name: String = name.map_or_else(|| "Font".into(), |name| name.name().chars().take(63).collect());
    format!("{tag}+{name}")
}
