//! Draws a puzzle in its customary look, as a [`Scene`] in which a cell is 1 wide and the board's top-left corner
//! is the origin. Every shape of a rule carries the rule's index.

mod areas;
mod arrows;
mod canvas;
pub(crate) mod caption;
mod cells;
mod decorations;
mod digits;
mod evidence;
mod fog;
mod found;
mod grid;
mod lines;
mod look;
mod marks;
mod open;
mod options;
mod outline;
mod outside;
mod rules;
mod step;

pub(crate) use evidence::Evidence;
pub use options::{Captions, DrawOptions, Symbols};

#[cfg(feature = "print")]
pub(crate) use self::outline::outline;
use self::{canvas::Canvas, caption::Caption, digits::Keypad, rules::Painter};
use crate::{
    document::Document,
    render::scene::{
        Anchor, Color, Layer, Measure, Path, Point, Rect, Scene, Svg, Text, Weight, plain, point, wrap,
    },
};

/// The side of a cell in CSS pixels, unless the file's style gives another.
const CELL_SIZE: f32 = 60.0;

const MARGIN: f32 = 0.2;

impl Document {
    /// A member of `meta` as one line of a length fit to show, unless it is blank.
    pub(crate) fn meta_line(&self, key: &str) -> Option<String> {
        self.meta_text(key).map(|text| plain(text, 200)).filter(|line| !line.is_empty())
    }
}

pub(crate) struct Drawing {
    pub scene: Scene,
    pub bounds: Rect,
}

impl Drawing {
    /// The board with its clues and digits, but no title or caption.
    pub fn board(document: &Document, options: &DrawOptions, measure: &dyn Measure) -> Self {
        let mut canvas = Canvas::new(document, options, measure);
        found::draw(&mut canvas);
        Painter::new(document).draw_all(&mut canvas);
        decorations::draw(&mut canvas);
        fog::draw(&mut canvas);
        grid::draw(&mut canvas);
        options.step.iter().for_each(|step| step::draw_letters(&mut canvas, step));
        let keypad = Keypad::new(&canvas);
        if !options.hides_digits {
            digits::draw(&mut canvas, keypad);
        }
        if let Some(step) = &options.step {
            step::draw(&mut canvas, keypad, step);
        }
        if options.has_coordinates {
            grid::draw_coordinates(&mut canvas);
        }
        if options.captions != Captions::None {
            caption::draw_symbol_key(&mut canvas);
        }
        Self { bounds: canvas.bounds(), scene: canvas.finish() }
    }

    /// The largest side of a cell at which it fits this width and height.
    #[cfg(feature = "print")]
    pub fn scale_within(&self, room: Point) -> f32 {
        (room.x / self.bounds.width()).min(room.y / self.bounds.height()).max(0.01)
    }

    fn add_words(&mut self, document: &Document, options: &DrawOptions, measure: &dyn Measure) {
        let cols = f32::from(document.board.cols());
        let (width, size) = (cols.max(6.0), cols.max(9.0) * 0.028 * if options.is_large { 1.3 } else { 1.0 });
        let mut top = self.bounds.min.y - size * 1.3;
        let author = document.meta_line("author").map(|author| (author, Weight::Regular, size * 1.1));
        let title = document.meta_line("title").map(|title| (title, Weight::Bold, size * 1.75));
        for (text, weight, size) in author.filter(|_| title.is_some()).into_iter().chain(title) {
            let lines = wrap(&text, weight, 0.0, width / size, measure);
            for line in lines.into_iter().rev() {
                let text =
                    Text { weight, ..Text::new(line, point(cols / 2.0, top), size).anchored(Anchor::Middle) };
                self.bounds = self.bounds.union(text.bounds(measure).grown(size * 0.2));
                self.scene.push(Layer::Caption, text);
                top -= size * 1.45;
            }
        }
        let mut corner = point((cols - width) / 2.0, self.bounds.max.y + size * 1.2);
        let hint = options.hint.iter().map(|words| Caption::plain("Hint", words.clone()));
        let captions = hint.chain(caption::captions(document, options, measure)).collect();
        for (line, height) in caption::lines(captions, width / size, measure) {
            self.scene.place(line, size, corner);
            self.bounds = self.bounds.union(Rect::new(corner, width, size * caption::LEADING));
            corner.y += height * size;
        }
    }
}

/// A whole picture on its paper, in CSS pixels from its top-left corner.
pub(crate) struct Picture {
    pub scene: Scene,
    pub size: Point,
    /// The board's top-left corner.
    pub origin: Point,
    pub cell_size: f32,
}

impl Picture {
    pub fn new(document: &Document, options: &DrawOptions, measure: &dyn Measure) -> Self {
        let mut drawing = Drawing::board(document, options, measure);
        if options.captions != Captions::None {
            drawing.add_words(document, options, measure);
        }
        let cell_size =
            document.style.as_ref().and_then(|style| look::number(style.get("cell_size")?, 8.0, 400.0));
        let (cell_size, bounds) = (cell_size.unwrap_or(CELL_SIZE), drawing.bounds.grown(MARGIN));
        // Whole pixels keep the grid's lines alike on a screen.
        let whole = |at: Point| point((at.x * cell_size - 0.01).ceil(), (at.y * cell_size - 0.01).ceil());
        let origin = whole(bounds.min * -1.0);
        let (size, mut scene) = (origin + whole(bounds.max), Scene::default());
        scene.push(Layer::Paper, Path::rect(Rect { min: Point::default(), max: size }).filled(Color::Paper));
        scene.place(drawing.scene, cell_size, origin);
        Self { scene, size, origin, cell_size }
    }

    /// An open `svg` element with the picture in it.
    pub fn svg(&self, document: &Document, write_text: impl FnMut(&mut Svg, &Text)) -> Svg {
        let data = [
            ("cell-size", self.cell_size),
            ("origin-x", self.origin.x),
            ("origin-y", self.origin.y),
            ("rows", document.board.rows().into()),
            ("cols", document.board.cols().into()),
        ];
        let mut svg = Svg::new(self.size, document.meta_line("title").as_deref().unwrap_or("Sudoku"), &data);
        svg.scene(&self.scene, write_text);
        svg
    }
}
