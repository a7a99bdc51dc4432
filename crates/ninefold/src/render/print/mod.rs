//! Files fit to publish: drawings with an embedded font, illustrated solves and books. It needs the feature `print`.
//!
//! Start from [`Puzzle::print`](crate::Puzzle::print), [`Puzzle::walkthrough`](crate::Puzzle::walkthrough) or [`Book`].

mod book;
mod fonts;
mod html;
mod paint_work;
mod paper;
mod pdf;
mod raster;
mod svg;
mod typesetter;
mod walkthrough;

pub use self::{
    book::{Book, BookOptions, CoverColor, Language, Proved},
    fonts::Fonts,
    paper::{Gutter, Paper, Spine},
    walkthrough::Walkthrough,
};
use self::{pdf::Pdf, typesetter::Typesetter};
use crate::{
    document::Document,
    error::Result,
    render::{
        draw::{DrawOptions, Picture},
        scene::{Layer, Point, Scene},
    },
};

const POINTS_PER_PIXEL: f32 = 0.75;

/// A kind of file for one drawing. A cell is 5/8 of an inch wide in each, unless the puzzle's style says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// SVG with its letters as outlines.
    Svg,
    /// PNG.
    Png {
        /// Pixels to the inch.
        dpi: u32,
    },
    /// One page of the drawing's own size.
    Pdf,
    /// A self-contained page with the drawing beside its JSON.
    Html,
}

/// A finished file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Printed {
    /// Its content.
    pub bytes: Vec<u8>,
    /// The characters that none of the fonts has, and that show as boxes. [`Fonts::with_fallback`] mends that.
    /// HTML has none, since a browser finds fonts of its own for them.
    pub missing: Vec<char>,
}

pub(crate) fn drawing(
    document: &Document,
    format: Format,
    options: &DrawOptions,
    fonts: &Fonts,
) -> Result<Printed> {
    let typesetter = Typesetter::new(fonts);
    let picture = Picture::new(document, options, &typesetter);
    let bytes = match format {
        Format::Svg => svg::write(&picture, document, &typesetter).into_bytes(),
        Format::Png { dpi } => raster::png(&picture, dpi, options.is_grey, &typesetter)?,
        Format::Html => html::inspector(picture, document, fonts).into_bytes(),
        Format::Pdf => {
            let (mut pdf, mut page) = (Pdf::new(&typesetter), Scene::default());
            page.place(picture.scene, POINTS_PER_PIXEL, Point::default());
            page.items.retain(|item| item.layer != Layer::Paper);
            pdf.page(&page, picture.size * POINTS_PER_PIXEL);
            pdf.finish(document.meta_line("title").as_deref(), document.meta_line("author").as_deref())?
        }
    };
    Ok(typesetter.finish(bytes))
}
