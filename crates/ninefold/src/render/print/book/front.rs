//! The opening of a book: the title page, its back, and the contents.

use super::{
    flow::{self, Article},
    page::PageDesign,
};
use crate::{
    document::Document,
    error::{Error, Result},
    render::{
        draw::{DrawOptions, Drawing},
        scene::{Anchor, Color, Layer, Measure, Path, Rect, Scene, Stroke, Text, Weight, point, wrap},
    },
};

/// A line of the contents.
pub(super) struct Listing {
    pub heading: String,
    /// Those of its puzzles, if it has any.
    pub numbers: String,
    pub page: usize,
}

/// The title, the subtitle and the author, for the title page or the cover. The middle of `frame` stays free.
pub(super) fn titles(frame: Rect, color: Color, design: &PageDesign) -> Scene {
    let (options, typesetter, mut page) = (design.options, design.typesetter, Scene::default());
    let (middle, width, height) = (frame.min.midway(frame.max).x, frame.width() * 0.94, frame.height());
    let mut write = |text: &str, weight, size: f32, top: f32, most_height: f32| {
        let longest = text
            .split(' ')
            .filter(|word| word.chars().count() <= 24)
            .map(|word| typesetter.width(word, weight));
        let mut size = size.min(width * 0.99 / longest.fold(1.0, f32::max)).max(design.least);
        let lines = |size: f32| wrap(text, weight, 0.0, width / size, typesetter);
        while lines(size).len() as f32 * size * 1.2 > most_height {
            size = if size > design.least { (size * 0.9).max(design.least) } else { size * 0.9 };
        }
        lines(size).into_iter().fold(top, |top, line| {
            let text = Text::new(line, point(middle, top + size), size).anchored(Anchor::Middle);
            page.push(Layer::Caption, Text { weight, color, ..text });
            top + size * 1.2
        })
    };
    let (size, y) = (frame.width().min(height * 0.7) / 9.0, |share: f32| frame.min.y + height * share);
    let below = write(&options.title, Weight::Bold, size, y(0.08), height * 0.22) + height * 0.02;
    if let Some(subtitle) = &options.subtitle {
        write(subtitle, Weight::Regular, size * 0.4, below, y(0.41) - below);
    }
    if let Some(author) = &options.author {
        write(author, Weight::Regular, size * 0.4, y(0.9), height * 0.1);
    }
    page
}

/// A puzzle as an ornament for the room that [`titles`] leaves, and where it lies.
pub(super) fn emblem(
    document: &Document,
    frame: Rect,
    options: &DrawOptions,
    design: &PageDesign,
) -> (Scene, Rect) {
    let (drawing, mut scene) = (Drawing::board(document, options, design.typesetter), Scene::default());
    let scale = drawing.scale_within(point(frame.width() * 0.75, frame.height() * 0.4));
    let (bounds, centre) = (drawing.bounds, frame.min + point(frame.width() / 2.0, frame.height() * 0.65));
    scene.place(drawing.scene, scale, centre - bounds.min.midway(bounds.max) * scale);
    design.drop_small_text(&mut scene);
    (scene, Rect::around(centre, bounds.width() * scale, bounds.height() * scale))
}

pub(super) fn title_page(shown: &Document, design: &PageDesign) -> Scene {
    let mut page = titles(design.frame(1), Color::Ink, design);
    page.items.extend(emblem(shown, design.frame(1), &design.draw_options(), design).0.items);
    page
}

/// The small print, at the foot of the title page's back.
pub(super) fn notice(design: &PageDesign) -> Result<Scene> {
    let (frame, mut page, notice) = (design.frame(2), Scene::default(), design.options.notice.as_deref());
    let (text, height) =
        flow::stacked(flow::prose(notice.unwrap_or(""), design.small(), frame.width(), design.typesetter));
    if height > frame.height() {
        return Err(Error::unsupported(format!(
            "the notice does not fit on one page in {} points",
            design.small()
        )));
    }
    page.place(text, 1.0, point(frame.min.x, frame.max.y - height));
    Ok(page)
}

/// Its length does not depend on the page numbers.
pub(super) fn contents(listings: &[Listing], design: &PageDesign) -> Article {
    let (size, width, typesetter) =
        (design.size * if design.options.is_large { 1.0 } else { 1.1 }, design.body.x, design.typesetter);
    let pitch = (design.body.y / (listings.len() as f32 + 0.1)).clamp(size * 1.6, size * 2.5);
    let row = |Listing { heading, numbers, page }: &Listing| {
        let (y, mut row) = (size * 1.2, Scene::default());
        let room = width - (typesetter.width(numbers, Weight::Regular) + 3.7) * size;
        let heading = design.shortened(Text::new(heading, point(0.0, y), size).bold(), room);
        let numbers = Text::new(numbers, point(heading.bounds(typesetter).max.x + size * 0.7, y), size);
        let number = Text::new(page.to_string(), point(width, y), size).anchored(Anchor::End);
        let ends = [width - 2.4 * size, numbers.bounds(typesetter).max.x + size * 0.5];
        let leader = Stroke::round(Color::Ink, size * 0.08).dashed(0.01, size * 0.4);
        row.push(Layer::Caption, Path::through(ends.map(|x| point(x, y))).stroked(leader));
        [heading, numbers, number].into_iter().for_each(|text| row.push(Layer::Caption, text));
        vec![(row, pitch)]
    };
    Article::new(design.words.word("contents"), listings.iter().map(row), 1, design)
}
