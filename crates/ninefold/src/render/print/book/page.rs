//! What all pages share: margins, sizes of type, heads and feet, and the least that a press prints. Lengths are in points.

use super::{BookOptions, words::Words};
use crate::{
    error::{Error, Result},
    json::reading::quoted,
    render::{
        draw::{DrawOptions, Drawing, Symbols},
        print::{Pdf, Typesetter, paper::INCH},
        scene::{
            Anchor, Color, Figure, Item, Layer, Measure, Path, Point, Rect, Scene, Shape, Stroke, Text,
            plain, point,
        },
    },
};

const LEAST_TYPE: f32 = 7.0;
const LARGE_TYPE: f32 = 16.0;
const LEAST_LINE: f32 = 0.75;
/// Boxes must stand out from cells whose lines are made stronger.
const LEAST_BOX_LINE: f32 = 1.8;
/// Half an inch, and room for the outer half of a grid's border.
const LEAST_MARGIN: f32 = 0.5 * INCH + 2.5;
/// What arithmetic may lose of a size. It is less than a PDF records.
const ROUNDING: f32 = 0.004;

pub(super) struct PageDesign<'a> {
    pub options: &'a BookOptions,
    pub typesetter: &'a Typesetter<'a>,
    pub words: &'a Words<'a>,
    /// The size of running text.
    pub size: f32,
    /// No text may be smaller.
    pub least: f32,
    /// The room between the head and the foot, from its own top-left corner.
    pub body: Point,
    pub gutter: f32,
    margin: f32,
}

impl<'a> PageDesign<'a> {
    pub fn new(options: &'a BookOptions, pages: usize, typesetter: &'a Typesetter, words: &'a Words) -> Self {
        let paper = options.paper.0;
        let short_side = paper.x.min(paper.y);
        let margin = if options.is_large {
            LEAST_MARGIN
        } else {
            (short_side * 0.07).clamp(LEAST_MARGIN, 0.75 * INCH)
        };
        // A thick book opens less flat. This is an eighth of an inch, and as much again for each 150 pages.
        let gutter = options.gutter.map_or((1 + pages / 150).min(5) as f32 * INCH / 8.0, |gutter| gutter.0);
        let (size, least) = match options.is_large {
            true => (LARGE_TYPE, LARGE_TYPE),
            false => ((short_side / 48.0).clamp(8.0, 11.0), LEAST_TYPE),
        };
        let body = paper - point(2.0 * margin + gutter, 2.0 * margin + 5.2 * size);
        Self { options, typesetter, words, size, least, body, gutter, margin }
    }

    pub fn draw_options(&self) -> DrawOptions {
        let options = self.options;
        DrawOptions { has_large_clues: true, ..DrawOptions::new() }
            .symbols(options.symbols)
            .greyscale(!options.has_color.unwrap_or(options.symbols == Symbols::Colors))
            .large_print(options.is_large)
    }

    /// The size of the text around a puzzle.
    pub fn small(&self) -> f32 {
        (self.size * 0.75).max(self.least)
    }

    /// The side of a cell at which the smallest text of a drawing is just large enough.
    pub fn least_scale(&self, drawing: &Drawing) -> f32 {
        drawing.scene.items.iter().filter_map(text_of).map(|text| self.least / text.size).fold(0.0, f32::max)
    }

    /// Removes the text that is too small, from a picture that only decorates.
    pub fn drop_small_text(&self, scene: &mut Scene) {
        scene.items.retain(|item| text_of(item).is_none_or(|text| text.size + ROUNDING >= self.least));
    }

    /// Shrinks a title as far as it may, and then cuts it, until it is no wider than `width`.
    pub fn shortened(&self, mut text: Text, width: f32) -> Text {
        let width_of = |text: &Text| self.typesetter.width(&text.content, text.weight);
        text.size = text.size.min(width / width_of(&text)).max(self.least);
        while width_of(&text) * text.size > width + ROUNDING && text.content.chars().count() > 1 {
            text.content = plain(&text.content, text.content.chars().count() - 1);
        }
        text
    }

    /// The page within its margins. Odd pages lie on the right, and are bound on their left.
    pub fn frame(&self, number: usize) -> Rect {
        let left = self.margin + if number % 2 == 1 { self.gutter } else { 0.0 };
        Rect::new(point(left, self.margin), self.body.x, self.options.paper.0.y - 2.0 * self.margin)
    }

    /// Strengthens thin lines, and refuses small type. All that a book prints passes here.
    pub fn fit_for_press(&self, mut scene: Scene) -> Result<Scene> {
        for item in &mut scene.items {
            let least_line = if item.layer == Layer::Boxes { LEAST_BOX_LINE } else { LEAST_LINE };
            match &mut item.figure {
                // In black, the stronger lines of the cells would vie with cages and boxes.
                Figure::Shape(Shape { stroke: Some(stroke), .. })
                    if item.layer == Layer::Grid && stroke.width < LEAST_LINE && !self.options.is_large =>
                {
                    *stroke = Stroke { width: LEAST_LINE, color: Color::Wire, ..*stroke };
                }
                Figure::Shape(shape) => {
                    shape.stroke.iter_mut().for_each(|stroke| stroke.width = stroke.width.max(least_line))
                }
                Figure::Text(text) if text.size + ROUNDING < self.least => {
                    return Err(self.too_small(&quoted(&text.content), text.size));
                }
                Figure::Text(_) => {}
            }
        }
        Ok(scene)
    }

    pub fn too_small(&self, what: &str, size: f32) -> Error {
        let (size, need) =
            ((size * 10.0).floor() / 10.0, if self.options.is_large { "large print" } else { "print" });
        Error::unsupported(format!(
            "{what} would be set in {size} points on this paper, and {need} needs {}",
            self.least
        ))
    }

    /// Adds a page as it is.
    pub fn bare_page(&self, page: Scene, pdf: &mut Pdf) -> Result<()> {
        pdf.page(&self.fit_for_press(page)?, self.options.paper.0);
        Ok(())
    }

    /// Adds blank pages until the next has this number.
    pub fn skip_to(&self, number: usize, pdf: &mut Pdf) {
        while pdf.page_count() + 1 < number {
            pdf.page(&Scene::default(), self.options.paper.0);
        }
    }

    /// Adds a page with a heading above `body`, and its number and the book's title below.
    pub fn page(&self, heading: &str, body: Scene, pdf: &mut Pdf) -> Result<()> {
        let (number, size, mut page) = (pdf.page_count() + 1, self.size, Scene::default());
        let Rect { min, max } = self.frame(number);
        let mut sides = [(min.x, Anchor::Start), (max.x, Anchor::End)];
        if number % 2 == 1 {
            sides.reverse();
        }
        let [outer, inner] = sides.map(|(x, anchor)| {
            move |text: &str, y, size| Text::new(text, point(x, y), size).anchored(anchor)
        });
        let head = outer(heading, min.y + 1.35 * size, 1.5 * size).bold();
        page.push(Layer::Caption, self.shortened(head, self.body.x));
        let rule = Path::through([min.x, max.x].map(|x| point(x, min.y + 2.0 * size)));
        page.push(Layer::Caption, rule.stroked(Stroke::sharp(Color::Ink, LEAST_LINE)));
        page.place(body, 1.0, min + point(0.0, 3.0 * size));
        let foot = max.y - 0.2 * size;
        page.push(Layer::Caption, outer(&number.to_string(), foot, size).bold());
        let title = inner(&self.options.title, foot, self.small());
        page.push(Layer::Caption, self.shortened(title, self.body.x - 4.0 * size));
        self.bare_page(page, pdf)
    }
}

pub(super) fn text_of(item: &Item) -> Option<&Text> {
    if let Figure::Text(text) = &item.figure { Some(text) } else { None }
}
