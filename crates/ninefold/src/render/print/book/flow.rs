//! Running text and pictures, poured into as many pages as they take.

use super::page::PageDesign;
use crate::{
    error::Result,
    render::{
        draw::caption::LEADING,
        print::{Pdf, Typesetter},
        scene::{Layer, Scene, Text, Weight, plain, point, wrap},
    },
};

/// A strip of a column, with its top at the origin, and its height.
pub(super) type Strip = (Scene, f32);

/// Pages under one heading, with a line in the contents.
pub(super) struct Article {
    pub heading: String,
    pub pages: Vec<Scene>,
}

impl Article {
    /// Fills `columns` columns to a page. A block that fits in one column is not split.
    pub fn new(
        heading: String,
        blocks: impl IntoIterator<Item = Vec<Strip>>,
        columns: usize,
        design: &PageDesign,
    ) -> Self {
        let (mut pages, mut column, mut y, body) = (vec![Scene::default()], 0, 0.0, design.body);
        for block in blocks {
            // The space after a block may hang over the foot.
            let ink = block.iter().rposition(|(strip, _)| !strip.items.is_empty()).map_or(0, |last| last + 1);
            let mut together: f32 = block[..ink].iter().map(|(_, height)| height).sum();
            for (strip, height) in block {
                let needed = Some(std::mem::take(&mut together))
                    .filter(|all| *all <= body.y)
                    .unwrap_or(0.0)
                    .max(height);
                if y > 0.0 && y + needed > body.y && !strip.items.is_empty() {
                    (column, y) = (column + 1, 0.0);
                    pages.resize_with(column / columns + 1, Scene::default);
                }
                pages[column / columns].place(
                    strip,
                    1.0,
                    point(body.x * (column % columns) as f32 / columns as f32, y),
                );
                y += height;
            }
        }
        Self { heading, pages }
    }

    pub fn print(self, design: &PageDesign, pdf: &mut Pdf) -> Result<()> {
        pdf.bookmark(&self.heading);
        self.pages.into_iter().try_for_each(|page| design.page(&self.heading, page, pdf))
    }
}

pub(super) fn gap(height: f32) -> Strip {
    (Scene::default(), height)
}

pub(super) fn paragraph(
    text: &str,
    weight: Weight,
    size: f32,
    width: f32,
    typesetter: &Typesetter,
) -> Vec<Strip> {
    let strip = |line| {
        let mut scene = Scene::default();
        scene.push(Layer::Caption, Text { weight, ..Text::new(line, point(0.0, size), size) });
        (scene, size * LEADING)
    };
    wrap(&plain(text, usize::MAX), weight, 0.0, width / size, typesetter).into_iter().map(strip).collect()
}

/// A publisher's text, in which each line is a paragraph.
pub(super) fn prose(text: &str, size: f32, width: f32, typesetter: &Typesetter) -> Vec<Strip> {
    let set = |line: &str| match line.trim() {
        "" => vec![gap(size * LEADING / 2.0)],
        line => paragraph(line, Weight::Regular, size, width, typesetter),
    };
    text.trim().lines().flat_map(set).collect()
}

/// The strips under each other, and their height.
pub(super) fn stacked(strips: Vec<Strip>) -> Strip {
    strips.into_iter().fold(gap(0.0), |(mut scene, y), (strip, height)| {
        scene.place(strip, 1.0, point(0.0, y));
        (scene, y + height)
    })
}
