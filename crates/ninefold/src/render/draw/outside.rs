//! Outside clues: label placement in the margin, and one painter for each [`MarginStyle`].

use std::collections::BTreeMap;

use super::{canvas::Canvas, outline::centre};
use crate::{
    document::Document,
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Rect, Stroke, Text, point},
    rules::{Appearance, Frame, Inscription, MarginStyle, Rule, Side},
};

const PEN: Stroke = Stroke::round(Color::Ink, 0.028);

struct Clue {
    style: MarginStyle,
    side: Side,
    cells: Vec<Cell>,
}

fn clue(rule: &Rule) -> Option<Clue> {
    let Appearance::Outside(style) = rule.descriptor().look else { return None };
    Some(Clue { style, side: rule.side()?, cells: rule.cells() })
}

pub(super) struct Outside {
    /// Whether the puzzle mixes kinds of number, which then need frames to tell them apart.
    has_frames: bool,
    /// The room that the clues take, by the position that they start from.
    taken: BTreeMap<(i32, i32), Vec<Rect>>,
    /// How many clues with a slanting arrow start from each position.
    slanted: BTreeMap<(i32, i32), usize>,
}

impl Outside {
    pub fn new(document: &Document) -> Self {
        let kinds = document.rules.iter().map(Rule::descriptor);
        let mut numbers =
            kinds.filter(|kind| matches!(kind.look, Appearance::Outside(MarginStyle::Number(_))));
        let has_frames = numbers.next().is_some_and(|first| numbers.any(|other| other != first));
        let mut slanted = BTreeMap::new();
        for clue in document.rules.iter().filter_map(clue).filter(|clue| way(clue).length() > 1.0) {
            *slanted.entry(position(centre(clue.cells[0]) - way(&clue))).or_default() += 1;
        }
        Self { has_frames, slanted, taken: BTreeMap::new() }
    }

    /// Clues with a slanting arrow must be drawn first: the others can move outward and still be in line.
    pub fn is_slanted(rule: &Rule) -> bool {
        clue(rule).is_some_and(|clue| way(&clue).length() > 1.0)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, rule: &Rule) {
        let Some(clue) = clue(rule) else { return };
        let (way, first, outward) = (way(&clue), centre(clue.cells[0]), inward(clue.side) * -1.0);
        let (mut at, size, shrink) = self.usual_place(canvas, &clue);
        let (usual, taken) = (at, self.taken.entry(position(at)).or_default());
        // Past a dozen in one place no arrangement is legible, and the search must stay short.
        while taken.len() < 12 && taken.iter().any(|other| other.overlaps(Rect::around(at, size, size))) {
            at = at + outward * 0.05;
        }
        taken.push(Rect::around(at, size, size));
        if clue.style == MarginStyle::Pointer || way.length() > 1.0 {
            let unit = Point::default().towards(way);
            let reaches_board = at == usual && position(at) == position(first - way);
            let tip = if reaches_board { first - way * 0.56 } else { at + unit * 0.54 };
            let arrow = Path::through([tip - unit * 0.24, tip]).and_arrowhead(tip, unit, 0.1);
            canvas.add(Layer::Clues, arrow.stroked(canvas.look.stroke(PEN)));
        }
        self.draw_at(canvas, &clue, &rule.inscription(), at, shrink);
    }

    /// Where a clue's middle lies if no other is in its way, the side of the square that it takes, and how far it
    /// is shrunk.
    fn usual_place(&self, canvas: &Canvas, clue: &Clue) -> (Point, f32, f32) {
        let (way, first, inward) = (way(clue), centre(clue.cells[0]), inward(clue.side));
        let (start, sideways) = (first - way, way - inward);
        let (col, row) = position(start);
        if sideways == Point::default() {
            (start + way * if clue.style == MarginStyle::Pointer { -0.14 } else { 0.04 }, 0.72, 1.0)
        } else if canvas.document.board.step(Cell::new(1, 1), (row, col)).is_some() {
            // At an inner corner of a board with gaps, the usual place is another cell, so the clue moves aside.
            (first - inward * 0.98 - sideways * 0.15, 0.52, 1.0)
        } else if self.slanted.get(&(col, row)) > Some(&1) {
            (start + sideways * 0.26, 0.46, 0.8)
        } else {
            (start, 0.52, 1.0)
        }
    }

    /// The frame of a rule's kind, for a key.
    pub fn sample(&self, canvas: &mut Canvas, rule: &Rule) {
        if let Some(frame) = clue(rule).and_then(|clue| self.frame(clue.style, Point::default())) {
            canvas.add(Layer::Clues, frame.stroked(canvas.look.stroke(PEN)));
        }
    }

    fn draw_at(&self, canvas: &mut Canvas, clue: &Clue, inscription: &Inscription, at: Point, shrink: f32) {
        let stroke = canvas.look.stroke(PEN);
        if clue.style == MarginStyle::Arrow {
            let way = way(clue) * if *inscription == Inscription::Inverse { -1.0 } else { 1.0 };
            let arrow =
                Path::through([at - way * 0.24, at + way * 0.24]).and_arrowhead(at + way * 0.24, way, 0.17);
            return canvas.add(Layer::Clues, arrow.stroked(Stroke { width: stroke.width * 1.5, ..stroke }));
        }
        let frame = self.frame(clue.style, at);
        let (size, width) = match (&frame, clue.style) {
            (Some(_), MarginStyle::Number(Frame::Diamond)) => (0.36, 0.38),
            (Some(_), _) => (0.36, 0.5),
            (None, MarginStyle::Pointer) => (0.38, 0.56),
            (None, _) => (0.44, 0.84),
        };
        if let Some(frame) = frame {
            canvas.add(Layer::Clues, frame.stroked(Stroke { width: stroke.width * 0.8, ..stroke }));
        }
        let number = canvas.spell(inscription).unwrap_or_default();
        let text =
            Text::centred(number, at, canvas.small(size) * shrink).within(width * shrink, canvas.measure);
        canvas.add(Layer::Clues, text.colored(stroke.color));
    }

    fn frame(&self, style: MarginStyle, at: Point) -> Option<Path> {
        let MarginStyle::Number(frame) = style else { return None };
        let points = |points: &[(f32, f32)]| Vec::from_iter(points.iter().map(|&(x, y)| at + point(x, y)));
        self.has_frames.then(|| match frame {
            Frame::Circle => Path::circle(at, 0.32),
            Frame::Square => Path::rect(Rect::around(at, 0.6, 0.6)),
            Frame::Diamond => Path::diamond(at, 0.35),
            Frame::Polygon(corners) => Path::polygon(points(corners)),
            Frame::Polylines(lines) => {
                lines.iter().fold(Path::default(), |path, line| path.and_through(points(line)))
            }
        })
    }
}

/// The column and row around a point, counted from 0, on or off the board.
fn position(at: Point) -> (i32, i32) {
    (at.x.floor() as i32, at.y.floor() as i32)
}

fn inward(side: Side) -> Point {
    let (down, right) = side.inward();
    point(right as f32, down as f32)
}

/// The step from each of a clue's cells to the next.
fn way(clue: &Clue) -> Point {
    match &clue.cells[..] {
        [first, second, ..] => centre(*second) - centre(*first),
        _ => inward(clue.side),
    }
}
