//! What all pages share: their margins, sizes of type, heads and feet. Lengths are in points.

use super::{BookOptions, options::key_of};
use crate::{
    document::Document,
    error::{Error, Result},
    logic::Band,
    render::{
        draw::{Captions, DrawOptions, caption, caption::Caption},
        print::{Pdf, Typesetter, paper::INCH},
        scene::{Anchor, Color, Layer, Path, Point, Rect, Scene, Stroke, Text, point},
    },
};

/// The puzzles to a page, and their columns and rows on upright paper.
pub(super) const LAYOUTS: [(usize, [usize; 2]); 4] = [(6, [2, 3]), (4, [2, 2]), (2, [1, 2]), (1, [1, 1])];

pub(super) struct PageDesign<'a> {
    pub options: &'a BookOptions,
    pub typesetter: &'a Typesetter<'a>,
    /// The size of running text.
    pub size: f32,
    /// The room between the head and the foot, from its own top-left corner.
    pub body: Point,
    margin: f32,
    gutter: f32,
}

impl<'a> PageDesign<'a> {
    pub fn new(options: &'a BookOptions, puzzle_count: usize, typesetter: &'a Typesetter) -> Result<Self> {
        if LAYOUTS.iter().all(|&(count, _)| count != options.per_page) {
            let cause = format!("a page cannot hold {} puzzles", options.per_page);
            return Err(Error::invalid(cause).with_fix("ask for 1, 2, 4 or 6"));
        }
        let paper = options.paper.0;
        let short_side = paper.x.min(paper.y);
        let margin = (short_side * 0.075).clamp(0.3 * INCH, 0.75 * INCH);
        // A thick book opens less flat. This is an eighth of an inch, and as much again for each 150 pages.
        let pages = puzzle_count / options.per_page + puzzle_count / 9;
        let gutter = options.gutter.map_or((1 + pages / 150).min(5) as f32 * INCH / 8.0, |gutter| gutter.0);
        let size = if options.is_large { 16.0 } else { (short_side / 55.0).clamp(8.0, 11.0) };
        let body = paper - point(2.0 * margin + gutter, 2.0 * margin + 5.2 * size);
        Ok(Self { options, typesetter, size, body, margin, gutter })
    }

    pub fn draw_options(&self) -> DrawOptions {
        let options = self.options;
        DrawOptions::new()
            .symbols(options.symbols)
            .greyscale(!options.has_color)
            .large_print(options.is_large)
    }

    /// The size of the text around a puzzle.
    pub fn small(&self) -> f32 {
        if self.options.is_large { self.size } else { (self.size * 0.75).max(7.0) }
    }

    pub fn section(&self, band: Band) -> &'a str {
        self.options.word(if self.options.keeps_order { "Puzzles" } else { band.name() })
    }

    /// A puzzle's rules in the book's language.
    pub fn captions(&self, document: &Document, which: Captions) -> Vec<Caption> {
        let captions = caption::captions(document, &self.draw_options().captions(which), self.typesetter);
        captions.into_iter().map(|caption| self.translated(caption)).collect()
    }

    pub fn translated(&self, mut caption: Caption) -> Caption {
        if let Some(text) = self.options.headings.get(&(key_of(&caption.heading) + ".rule"))
            && caption.heading != caption::SETTERS_RULES
        {
            caption.text.clone_from(text);
        }
        caption.heading = self.options.word(&caption.heading).to_owned();
        caption
    }

    /// The page within its margins. Odd pages lie on the right, and are bound on their left.
    pub fn frame(&self, number: usize) -> Rect {
        let left = self.margin + if number % 2 == 1 { self.gutter } else { 0.0 };
        Rect::new(point(left, self.margin), self.body.x, self.options.paper.0.y - 2.0 * self.margin)
    }

    pub fn blank(&self, pdf: &mut Pdf) {
        pdf.page(&Scene::default(), self.options.paper.0);
    }

    /// Adds a page with a heading above `body`, and its number and the book's title below.
    pub fn page(&self, heading: &str, body: Scene, pdf: &mut Pdf) {
        let (number, size, mut page) = (pdf.page_count() + 1, self.size, Scene::default());
        let Rect { min, max } = self.frame(number);
        let mut sides = [(min.x, Anchor::Start), (max.x, Anchor::End)];
        if number % 2 == 1 {
            sides.reverse();
        }
        let [outer, inner] = sides.map(|(x, anchor)| {
            move |text: &str, y, size| Text::new(text, point(x, y), size).anchored(anchor)
        });
        let head = outer(heading, min.y + 1.15 * size, 1.5 * size).bold();
        page.push(Layer::Caption, head.within(self.body.x, self.typesetter));
        let rule = Path::through([min.x, max.x].map(|x| point(x, min.y + 1.85 * size)));
        page.push(Layer::Caption, rule.stroked(Stroke::sharp(Color::Ink, 0.6)));
        page.place(body, 1.0, min + point(0.0, 3.2 * size));
        page.push(Layer::Caption, outer(&number.to_string(), max.y, size).bold());
        let title = inner(&self.options.title, max.y, self.small());
        page.push(Layer::Caption, title.within(self.body.x - 4.0 * size, self.typesetter));
        pdf.page(&page, self.options.paper.0);
    }
}
