//! Clues beside the board. Where a puzzle mixes sorts of number, each sort gets a frame of its own.

use std::collections::{BTreeMap, BTreeSet};

use super::{canvas::Canvas, outline::centre};
use crate::{
    document::Document,
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Rect, Stroke, Text, point},
    rules::{Direction, NamedKind, OutsideKind, Rule, Side, SumKind},
};

const PEN: Stroke = Stroke::round(Color::Ink, 0.028);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Sandwich,
    XSum,
    Skyscraper,
    Frame,
    FirstSeen,
    Different,
    Room,
    Hidden,
    Rank,
    LittleKiller,
    Rising,
    Falling,
}

struct Clue {
    sort: Sort,
    number: u64,
    side: Side,
    cells: Vec<Cell>,
}

fn clue(rule: &Rule) -> Option<Clue> {
    let side = rule.side()?;
    let (sort, number) = if let Rule::Outside(clue) = rule {
        match clue.kind {
            OutsideKind::Sandwich(sum) => (Sort::Sandwich, sum),
            OutsideKind::XSum(sum) => (Sort::XSum, sum),
            OutsideKind::Skyscraper(value) => (Sort::Skyscraper, value),
            OutsideKind::FirstSeen { value, .. } => (Sort::FirstSeen, value.into()),
            OutsideKind::Rossini(Direction::In) => (Sort::Rising, 0),
            OutsideKind::Rossini(Direction::Out) => (Sort::Falling, 0),
        }
    } else if let Rule::Sum(sum) = rule {
        (if sum.kind == SumKind::Frame(side) { Sort::Frame } else { Sort::LittleKiller }, sum.sum)
    } else if let Rule::DistinctCount(count) = rule {
        (Sort::Different, count.value)
    } else if let Rule::Named(clue) = rule {
        let sort = if clue.kind == NamedKind::NumberedRoom { Sort::Room } else { Sort::Hidden };
        (if clue.kind == NamedKind::FullRank { Sort::Rank } else { sort }, clue.value)
    } else {
        return None;
    };
    Some(Clue { sort, number, side, cells: rule.cells() })
}

pub(super) struct Outside {
    has_frames: bool,
    /// The room that the clues take, by the position that they start from.
    taken: BTreeMap<(i32, i32), Vec<Rect>>,
    /// How many clues with a slanting arrow start from each position.
    slanted: BTreeMap<(i32, i32), usize>,
}

impl Outside {
    pub fn new(document: &Document) -> Self {
        let sorts = document.rules.iter().filter_map(clue).map(|clue| clue.sort);
        let numbers: BTreeSet<_> = sorts.filter(|&sort| sort < Sort::LittleKiller).collect();
        let mut slanted = BTreeMap::new();
        for clue in document.rules.iter().filter_map(clue).filter(|clue| way(clue).length() > 1.0) {
            *slanted.entry(position(centre(clue.cells[0]) - way(&clue))).or_default() += 1;
        }
        Self { has_frames: numbers.len() > 1, slanted, taken: BTreeMap::new() }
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
        if clue.sort == Sort::LittleKiller || way.length() > 1.0 {
            let unit = Point::default().towards(way);
            let reaches_board = at == usual && position(at) == position(first - way);
            let tip = if reaches_board { first - way * 0.56 } else { at + unit * 0.54 };
            let arrow = Path::through([tip - unit * 0.24, tip]).and_arrowhead(tip, unit, 0.1);
            canvas.add(Layer::Clues, arrow.stroked(canvas.look.stroke(PEN)));
        }
        self.draw_at(canvas, &clue, at, shrink);
    }

    /// Where a clue's middle lies if no other is in its way, the side of the square that it takes, and how far it
    /// is shrunk.
    fn usual_place(&self, canvas: &Canvas, clue: &Clue) -> (Point, f32, f32) {
        let (way, first, inward) = (way(clue), centre(clue.cells[0]), inward(clue.side));
        let (start, sideways) = (first - way, way - inward);
        let (col, row) = position(start);
        if sideways == Point::default() {
            (start + way * if clue.sort == Sort::LittleKiller { -0.14 } else { 0.04 }, 0.72, 1.0)
        } else if canvas.document.board.step(Cell::new(1, 1), (row, col)).is_some() {
            // In a corner of a gap, the diagonal comes out of a cell.
            (first - inward * 0.98 - sideways * 0.15, 0.52, 1.0)
        } else if self.slanted.get(&(col, row)) > Some(&1) {
            (start + sideways * 0.26, 0.46, 0.8)
        } else {
            (start, 0.52, 1.0)
        }
    }

    /// The frame of a rule's sort of number, for a key.
    pub fn sample(&self, canvas: &mut Canvas, rule: &Rule) {
        if let Some(frame) = clue(rule).and_then(|clue| self.frame(clue.sort, Point::default())) {
            canvas.add(Layer::Clues, frame.stroked(canvas.look.stroke(PEN)));
        }
    }

    fn draw_at(&self, canvas: &mut Canvas, clue: &Clue, at: Point, shrink: f32) {
        let stroke = canvas.look.stroke(PEN);
        if let Sort::Rising | Sort::Falling = clue.sort {
            let way = way(clue) * if clue.sort == Sort::Rising { 1.0 } else { -1.0 };
            let arrow =
                Path::through([at - way * 0.24, at + way * 0.24]).and_arrowhead(at + way * 0.24, way, 0.17);
            return canvas.add(Layer::Clues, arrow.stroked(Stroke { width: stroke.width * 1.5, ..stroke }));
        }
        let frame = self.frame(clue.sort, at);
        let (size, width) = match (&frame, clue.sort) {
            (Some(_), Sort::FirstSeen) => (0.36, 0.38),
            (Some(_), _) => (0.36, 0.5),
            (None, Sort::LittleKiller) => (0.38, 0.56),
            (None, _) => (0.44, 0.84),
        };
        if let Some(frame) = frame {
            canvas.add(Layer::Clues, frame.stroked(Stroke { width: stroke.width * 0.8, ..stroke }));
        }
        let number = match clue.sort {
            Sort::FirstSeen | Sort::Room | Sort::Hidden => canvas.options.symbols.name(clue.number as u8),
            _ => clue.number.to_string(),
        };
        let text =
            Text::centred(number, at, canvas.small(size) * shrink).within(width * shrink, canvas.measure);
        canvas.add(Layer::Clues, text.colored(stroke.color));
    }

    fn frame(&self, sort: Sort, at: Point) -> Option<Path> {
        let points = |points: &[(f32, f32)]| Vec::from_iter(points.iter().map(|&(x, y)| at + point(x, y)));
        Some(match Some(sort).filter(|_| self.has_frames)? {
            Sort::Sandwich => Path::through(points(&[(-0.27, -0.25), (0.27, -0.25)]))
                .and_through(points(&[(-0.27, 0.25), (0.27, 0.25)])),
            Sort::XSum => Path::circle(at, 0.32),
            Sort::Skyscraper => Path::polygon(points(&[
                (-0.27, 0.27),
                (-0.27, -0.17),
                (0.0, -0.34),
                (0.27, -0.17),
                (0.27, 0.27),
            ])),
            Sort::Frame => Path::rect(Rect::around(at, 0.6, 0.6)),
            Sort::FirstSeen => Path::diamond(at, 0.35),
            Sort::Different => {
                let corners =
                    [(-0.34, 0.0), (-0.17, -0.29), (0.17, -0.29), (0.34, 0.0), (0.17, 0.29), (-0.17, 0.29)];
                Path::polygon(points(&corners))
            }
            Sort::Room => {
                Path::through(points(&[(-0.27, 0.27), (-0.27, -0.27), (0.27, -0.27), (0.27, 0.27)]))
            }
            Sort::Hidden => Path::through(points(&[(-0.27, -0.1), (0.0, -0.34), (0.27, -0.1)])),
            Sort::Rank => Path::through(points(&[(-0.27, 0.25), (0.27, 0.25)])),
            Sort::LittleKiller | Sort::Rising | Sort::Falling => return None,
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
