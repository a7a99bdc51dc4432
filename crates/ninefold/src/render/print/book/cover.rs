//! A paperback's cover in one piece: the back, the spine and the front, with bleed.

use super::{flow, front, page::PageDesign};
use crate::{
    document::Document,
    error::{Error, Result},
    render::{
        print::{Pdf, paper::INCH},
        scene::{Color, Figure, Layer, Path, Point, Rect, Scene, Text, point},
    },
};

const BLEED: f32 = INCH / 8.0;
const MARGIN: f32 = 0.6 * INCH;
/// How far a fold may stray from its place.
const FOLD_SHIFT: f32 = INCH / 16.0;
/// Printers refuse text on a thinner book's spine.
const LEAST_PAGES_FOR_SPINE_TEXT: usize = 80;
/// At the foot of the back, where the printer puts the barcode.
const BARCODE_HEIGHT: f32 = 1.2 * INCH;

pub(super) fn print(shown: &Document, pages: usize, design: &PageDesign, pdf: &mut Pdf) -> Result<()> {
    let (options, mut cover) = (design.options, Scene::default());
    let (paper, spine, ground) =
        (options.paper.0, options.spine.width(pages), Color::Rgb(options.cover_color.0));
    let ink = if ground.lightness() > 140 { Color::Black } else { Color::White };
    let size = point(2.0 * (paper.x + BLEED) + spine, paper.y + 2.0 * BLEED);
    let [back, front] =
        [0.0, paper.x + spine].map(|x| Rect::new(point(BLEED + x, BLEED), paper.x, paper.y).grown(-MARGIN));
    cover.push(Layer::Paper, Path::rect(Rect { min: Point::default(), max: size }).filled(ground));
    let (emblem, place) = front::emblem(shown, front, &design.draw_options().greyscale(false), design);
    cover.push(
        Layer::Paper,
        Path::rounded(place.grown(front.height() * 0.02), point(6.0, 6.0)).filled(Color::Paper),
    );
    cover.items.extend(emblem.items);
    cover.items.extend(front::titles(front, ink, design).items);
    cover.place(blurb(back, ink, design)?, 1.0, back.min);
    let mut along_spine = Scene::default();
    let type_size = ((spine - 2.0 * FOLD_SHIFT) / 1.25).min(24.0);
    if pages >= LEAST_PAGES_FOR_SPINE_TEXT && type_size >= design.least {
        let names =
            Vec::from_iter([&options.title].into_iter().chain(&options.author).cloned()).join("  ·  ");
        let Text { content, size, .. } =
            design.shortened(Text::new(names, Point::default(), type_size).bold(), front.height());
        along_spine.push(Layer::Caption, Text::centred(content, Point::default(), size).bold().colored(ink));
    }
    pdf.cover(&design.fit_for_press(cover)?, &design.fit_for_press(along_spine)?, size, BLEED);
    Ok(())
}

/// In the largest type that keeps it clear of the barcode.
fn blurb(frame: Rect, ink: Color, design: &PageDesign) -> Result<Scene> {
    let (room, mut back) = (frame.height() - BARCODE_HEIGHT, Scene::default());
    let set = |share: f32| {
        flow::stacked(flow::prose(
            &design.options.blurb,
            design.size * share,
            frame.width(),
            design.typesetter,
        ))
    };
    let (mut text, height) =
        [1.5, 1.25, 1.0].into_iter().map(set).find(|(_, height)| *height <= room).ok_or_else(|| {
            Error::invalid("the blurb does not fit on the back of the cover, above the barcode")
                .with_fix("shorten it")
        })?;
    for item in &mut text.items {
        if let Figure::Text(line) = &mut item.figure {
            line.color = ink;
        }
    }
    back.place(text, 1.0, point(0.0, (room - height) * 0.3));
    Ok(back)
}
