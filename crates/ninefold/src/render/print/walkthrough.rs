//! A solve as pictures with their reasons, on a web page or on paper.

use quick_xml::escape::escape;

use super::{Fonts, Paper, Pdf, Printed, Typesetter, html, paper::INCH};
use crate::{
    document::Document,
    error::Result,
    explain::{Example, Step, Summary},
    grid::Grid,
    logic::Band,
    render::{
        draw::{Captions, DrawOptions, Drawing, Picture, caption},
        scene::{Color, Layer, Path, Point, Rect, Scene, Stroke, Svg, Text, Weight, point, wrap},
    },
    rules::Rule,
};

const KEY: &str = "Green digits are placed, and struck-out candidates are removed. An empty cell among cells \
    with candidates may hold any digit. A solid arrow is a strong link: if its start is false, its end is true. A \
    dashed arrow is a weak link: if its start is true, its end is false.";

/// Boards with more columns than this have their text below them, not beside them.
const WIDEST_BESIDE_TEXT: u16 = 12;

/// The whole solve of a puzzle, with a picture of each position. [`Puzzle::walkthrough`](crate::Puzzle::walkthrough)
/// makes one.
#[derive(Clone, Debug)]
pub struct Walkthrough {
    document: Document,
    frames: Vec<Frame>,
}

/// One picture, and the headings and paragraphs beside it.
#[derive(Clone, Debug)]
struct Frame {
    options: DrawOptions,
    paragraphs: Vec<(String, String)>,
}

impl Walkthrough {
    /// `steps` hold the position before each of them.
    pub(crate) fn new(document: Document, steps: &[Example], solution: Grid) -> Self {
        let board = DrawOptions::new().captions(Captions::None).coordinates(true);
        let description = document.describe();
        let told: Vec<_> = steps.iter().map(|example| example.step.clone()).collect();
        let summary = Summary::of(&document, &told).text;
        let rules = description.rules().chain([("The solve in short", &*summary), ("The pictures", KEY)]);
        let paragraphs = rules.map(|(heading, text)| (heading.to_owned(), text.to_owned())).collect();
        let mut frames = vec![Frame { options: board.clone(), paragraphs }];
        for group in groups(steps, (document.board.positions() / 13).clamp(4, 12)) {
            let step = shown_step(group);
            let options = board
                .clone()
                .entries(group[0].grid.clone())
                .pencil_marks(pencil_marks(group, &step, &document));
            let paragraphs = group
                .iter()
                .map(|Example { step, .. }| (format!("{}. {}", step.n, step.technique), step.text.clone()));
            frames.push(Frame { options: options.step(step), paragraphs: paragraphs.collect() });
        }
        let paragraphs = vec![("Solved".into(), "This is the only solution.".into())];
        frames.push(Frame { options: board.entries(solution), paragraphs });
        Self { document, frames }
    }

    /// A self-contained page with no script.
    pub fn to_html(&self, fonts: &Fonts) -> Printed {
        let (typesetter, title) = (Typesetter::new(fonts), self.title());
        let mut body = format!("<main class=\"walkthrough\">\n<h1>{}</h1>\n", escape(&title));
        for Frame { options, paragraphs } in &self.frames {
            let svg =
                Picture::new(&self.document, options, &typesetter).svg(&self.document, Svg::text).finish();
            let class = if self.is_wide() { r#" class="wide""# } else { "" };
            body += &format!("<section{class}>\n<figure>{svg}</figure>\n<div>\n");
            for (heading, text) in paragraphs {
                body += &format!("<h3>{}</h3>\n<p>{}</p>\n", escape(heading), escape(text));
            }
            body += "</div>\n</section>\n";
        }
        typesetter.finish(html::page(&title, &(body + "</main>"), "", fonts).into_bytes())
    }

    /// Numbered pages of this size.
    ///
    /// # Errors
    ///
    /// A fallback font turns out to be damaged.
    pub fn to_pdf(&self, paper: Paper, fonts: &Fonts) -> Result<Printed> {
        let (typesetter, title) = (Typesetter::new(fonts), self.title());
        let area = Rect { min: Point::default(), max: paper.0 }.grown(-(0.6 * INCH).min(paper.0.x * 0.08));
        let mut pages =
            Pages { pdf: Pdf::new(&typesetter), size: paper.0, area, scene: Scene::default(), y: area.min.y };
        pages.write(&title, Weight::Bold, 16.0, area.min.x, &typesetter);
        for frame in &self.frames {
            self.print(frame, &mut pages, &typesetter);
        }
        pages.turn();
        let bytes = pages.pdf.finish(Some(&title), None)?;
        Ok(typesetter.finish(bytes))
    }

    fn print(&self, frame: &Frame, pages: &mut Pages, typesetter: &Typesetter) {
        const GAP: f32 = 9.0;
        let (area, drawing) = (pages.area, Drawing::board(&self.document, &frame.options, typesetter));
        let is_beside = !self.is_wide() && area.width() > 5.5 * INCH;
        let (width, height) = match is_beside {
            false => (1.0, 0.72),
            // Three pictures to a page, unless clues leave the pencil marks too little room.
            true if area.height() > 8.5 * INCH
                && self.document.rules.iter().all(Rule::is_house_or_region) =>
            {
                (0.5, 0.32)
            }
            true => (0.64, 0.485),
        };
        let scale =
            drawing.scale_within(point(area.width() * width, area.height() * height - 2.0 * GAP)).min(40.0);
        let size = (drawing.bounds.max - drawing.bounds.min) * scale;
        if pages.y + size.y + 2.0 * GAP > area.max.y {
            pages.turn();
        } else {
            let rule = Path::through([area.min.x, area.max.x].map(|x| point(x, pages.y + GAP)));
            pages.scene.push(Layer::Caption, rule.stroked(Stroke::sharp(Color::Solid, 0.5)));
            pages.y += 2.0 * GAP;
        }
        let (page, bottom) = (pages.pdf.page_count(), pages.y + size.y);
        pages.scene.place(drawing.scene, scale, point(area.min.x, pages.y) - drawing.bounds.min * scale);
        let left = if is_beside { area.min.x + size.x + 2.0 * GAP } else { area.min.x };
        pages.y = if is_beside { pages.y } else { bottom + GAP };
        for (heading, text) in &frame.paragraphs {
            pages.write(heading, Weight::Bold, 8.5, left, typesetter);
            pages.write(text, Weight::Regular, 8.5, left, typesetter);
            pages.y += 4.0;
        }
        if pages.pdf.page_count() == page {
            pages.y = pages.y.max(bottom);
        }
    }

    fn title(&self) -> String {
        self.document.meta_line("title").unwrap_or_else(|| self.document.describe().name().into())
    }

    fn is_wide(&self) -> bool {
        self.document.board.cols() > WIDEST_BESIDE_TEXT
    }
}

/// Once an easy technique has had a picture to itself, its steps share pictures. So do all singles, `most` at a time.
fn groups(steps: &[Example], most: usize) -> Vec<&[Example]> {
    let is_routine = |Example { step, .. }: &Example| {
        let first = steps.iter().find(|other| other.step.technique == step.technique);
        step.technique.band() <= Band::Easy && first.is_some_and(|first| first.step.n < step.n)
    };
    let kind = |example: &Example| Some(example.step.technique).filter(|technique| !technique.is_single());
    // Steps on different houses would clutter one picture, but those on single clues do not.
    let can_share = |example: &Example| {
        is_routine(example) && (kind(example).is_none() || example.step.houses.is_empty())
    };
    let runs = steps.chunk_by(|a, b| kind(a) == kind(b) && can_share(a) && can_share(b));
    runs.flat_map(|run| run.chunks(if kind(&run[0]).is_none() { most } else { 5 })).collect()
}

/// A lone step with its evidence, or the conclusions of several.
fn shown_step(group: &[Example]) -> Step {
    let mut shown = group[0].step.clone();
    for Example { step, .. } in &group[1..] {
        shown.placements.extend(&step.placements);
        shown.eliminations.extend(&step.eliminations);
        shown.cells.extend(&step.cells);
        shown.rules.extend(&step.rules);
        (shown.candidates, shown.links, shown.houses) = Default::default();
        if step.technique.is_single() {
            (shown.cells, shown.rules, shown.eliminations) = Default::default();
        }
    }
    shown
}

/// None for singles that can be seen without them, and none in a cell that could hold anything and plays no part.
fn pencil_marks(group: &[Example], shown: &Step, document: &Document) -> Vec<Vec<u8>> {
    if shown.technique.is_single() && (group.len() > 1 || !shown.houses.is_empty()) {
        return Vec::new();
    }
    let (board, mut marks) = (&document.board, group[0].candidates.clone());
    let plays_a_part =
        |cell| shown.cells.contains(&cell) || shown.eliminations.iter().any(|removed| removed.cell == cell);
    for (position, marks) in marks.iter_mut().enumerate() {
        if marks.len() == usize::from(board.digits()) && !plays_a_part(board.cell_at(position)) {
            marks.clear();
        }
    }
    marks
}

/// Pages that fill from the top.
struct Pages<'a> {
    pdf: Pdf<'a>,
    size: Point,
    area: Rect,
    scene: Scene,
    y: f32,
}

impl Pages<'_> {
    fn write(&mut self, text: &str, weight: Weight, size: f32, left: f32, typesetter: &Typesetter) {
        for line in wrap(text, weight, 0.0, (self.area.max.x - left) / size, typesetter) {
            // A heading keeps a line of its paragraph with it.
            if self.y + size * if weight == Weight::Bold { 1.0 + caption::LEADING } else { 1.0 }
                > self.area.max.y
            {
                self.turn();
            }
            self.scene
                .push(Layer::Caption, Text { weight, ..Text::new(line, point(left, self.y + size), size) });
            self.y += size * caption::LEADING;
        }
    }

    fn turn(&mut self) {
        let foot = point(self.size.x / 2.0, (self.area.max.y + self.size.y) / 2.0);
        self.scene.push(Layer::Caption, Text::centred((self.pdf.page_count() + 1).to_string(), foot, 8.5));
        self.pdf.page(&std::mem::take(&mut self.scene), self.size);
        self.y = self.area.min.y;
    }
}
