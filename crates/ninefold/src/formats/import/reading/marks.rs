//! Drawings as primitives: strokes, filled shapes (blots) and labels, and where on the grid they lie.

use serde_json::Value;

use crate::{
    formats::import::{
        builder::Drawn,
        drawing::{Point, center, point},
        ink::Ink,
    },
    grid::{Board, Cell},
};

/// How far from its proper place a mark may have been put.
const SLACK: f64 = 0.16;

/// A line or an arrow. Here and below, `part` is the index of the drawing.
pub(super) struct Stroke {
    pub part: usize,
    pub points: Vec<Point>,
    pub ink: Ink,
    pub width: f64,
    pub has_head: bool,
}

/// A circle, a pill or a rectangle.
pub(super) struct Blot {
    pub part: usize,
    pub center: Point,
    pub size: [f64; 2],
    pub is_round: bool,
    pub is_diamond: bool,
    pub fill: Option<Ink>,
    pub rim: Option<Ink>,
    pub has_label: bool,
}

pub(super) struct Label {
    pub part: usize,
    pub center: Point,
    pub text: String,
    /// Clockwise, in degrees.
    angle: f64,
    pub ink: Ink,
}

#[derive(Default)]
pub(super) struct Marks {
    pub strokes: Vec<Stroke>,
    pub blots: Vec<Blot>,
    pub labels: Vec<Label>,
}

impl Marks {
    pub fn of(drawn: &[Drawn]) -> Self {
        let mut marks = Self::default();
        for (part, drawn) in drawn.iter().enumerate() {
            let has_label = drawn.pictures.iter().any(|picture| picture["kind"] == "text");
            let is_cage = drawn.sort.ends_with("cage");
            for picture in drawn.pictures.iter().filter(|_| !is_cage) {
                marks.add(part, picture, has_label);
            }
        }
        marks
    }

    fn add(&mut self, part: usize, picture: &Value, has_label: bool) -> Option<()> {
        let (kind, style) = (picture["kind"].as_str()?, &picture["style"]);
        let (rim, fill) = (Ink::of(style, "color"), Ink::of(style, "fill"));
        let ink = rim.unwrap_or(Ink::BLACK);
        match kind {
            "line" | "arrow" => {
                let points: Vec<Point> = picture["points"].as_array()?.iter().filter_map(point).collect();
                let width = style["width"].as_f64().unwrap_or_default();
                let stroke = Stroke { part, points, ink, width, has_head: kind == "arrow" };
                self.strokes.extend(Some(stroke).filter(|stroke| stroke.points.len() > 1));
            }
            "text" => {
                let text = picture["text"].as_str()?.trim().to_owned();
                self.labels.push(Label {
                    part,
                    center: point(&picture["center"])?,
                    text,
                    angle: picture["angle"].as_f64().unwrap_or(0.0),
                    ink,
                });
            }
            _ => {
                let (center, size) = (point(&picture["center"])?, point(&picture["size"])?);
                self.blots.push(Blot {
                    part,
                    center,
                    size,
                    is_round: kind == "circle",
                    is_diamond: kind == "polygon",
                    fill,
                    rim,
                    has_label,
                });
            }
        }
        Some(())
    }
}

impl Stroke {
    /// Whether it is a dark line that only follows the grid's rim and the borders of these boxes.
    pub fn retraces(&self, boxes: &[Vec<Cell>], board: &Board) -> bool {
        let is_border = |at: Point, way: usize| {
            let side = |by: f64| {
                let cell = cell_at([0, 1].map(|axis| at[axis] + if axis == way { 0.0 } else { by }), board)?;
                Some(boxes.iter().position(|cells| cells.contains(&cell)))
            };
            side(-0.5) != side(0.5)
        };
        let follows = |step: &[Point]| {
            let way = usize::from((step[0][0] - step[1][0]).abs() < 0.01);
            let (line, length) = (step[0][1 - way], step[1][way] - step[0][way]);
            let passed = |count: u8| {
                [0, 1].map(|axis| {
                    if axis == way { step[0][way] + (f64::from(count) + 0.5).copysign(length) } else { line }
                })
            };
            (line - line.round()).abs() < 0.05
                && (line - step[1][1 - way]).abs() < 0.01
                && length.abs() > 0.9
                && (0..length.abs().round() as u8).all(|count| is_border(passed(count), way))
        };
        !self.has_head && self.ink.name() == "black" && self.points.windows(2).all(follows)
    }

    /// The cells that it runs through, if it goes from cell to cell by king's moves.
    pub fn path(&self, board: &Board) -> Option<Vec<Cell>> {
        let last = self.points.len() - 1;
        let is_central = |point: Point| point.iter().all(|at| (at - at.floor() - 0.5).abs() < 0.36);
        let mut path: Vec<Cell> = Vec::new();
        for (index, &point) in self.points.iter().enumerate() {
            // An end is often cut back to the rim of a circle.
            let stop = match index {
                _ if is_central(point) => point,
                0 => beyond(self.points[1], point),
                _ if index == last => beyond(self.points[last - 1], point),
                _ => continue,
            };
            let cell = cell_at(stop, board).filter(|_| is_central(stop))?;
            let from = *path.last().unwrap_or(&cell);
            let (down, across) = from.step_to(cell);
            if down != 0 && across != 0 && down.abs() != across.abs() {
                return None;
            }
            let steps = i32::from(!path.is_empty())..=down.abs().max(across.abs());
            for step in steps {
                path.push(board.step(from, (step * down.signum(), step * across.signum()))?);
            }
        }
        Some(path).filter(|path| path.len() > 1)
    }
}

/// A little past `to`, on the way from `from`.
fn beyond(from: Point, to: Point) -> Point {
    let reach = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(0.01);
    [0, 1].map(|axis| to[axis] + (to[axis] - from[axis]) / reach * 0.25)
}

impl Blot {
    /// The fill, or the rim of what is hollow.
    pub fn ink(&self) -> Ink {
        self.fill.filter(|_| !self.is_hollow()).or(self.rim).unwrap_or(Ink::WHITE)
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let look = |blot: &Self| (blot.size, blot.is_round, blot.is_diamond, blot.fill, blot.rim);
        look(self) == look(other)
    }

    pub fn is_hollow(&self) -> bool {
        self.fill.is_none_or(|fill| fill.name() == "white")
    }

    /// The cells that it is centred on and mostly covers, in reading order.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        let fits = |axis: usize| {
            let start = self.center[axis] - self.size[axis].round().max(1.0) / 2.0;
            self.size[axis] >= 0.4 && (start - start.round()).abs() < SLACK
        };
        let covers = |&cell: &Cell| {
            (0..2).all(|axis| (center(cell)[axis] - self.center[axis]).abs() < self.size[axis] / 2.0)
        };
        if fits(0) && fits(1) { board.cells().filter(covers).collect() } else { Vec::new() }
    }
}

impl Label {
    pub fn number(&self) -> Option<u64> {
        self.text.replace([' ', ',', '\n'], "").parse().ok()
    }

    /// Its text, or for a turned inequality sign the one that it looks like.
    pub fn upright(&self) -> &str {
        const CLOCKWISE: [&str; 4] = ["<", "^", ">", "v"];
        let sign = CLOCKWISE[..3].iter().position(|&sign| self.text == sign);
        sign.map_or(&self.text, |at| {
            CLOCKWISE[(at + (self.angle.rem_euclid(360.0) / 90.0).round() as usize) % 4]
        })
    }
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

pub(super) fn cell_at(point: Point, board: &Board) -> Option<Cell> {
    let [down, across] = point.map(|at| at.floor().clamp(-1.0, 1e4) as i32);
    board.step(Cell::new(1, 1), (down, across))
}

/// The cells that meet at a point, in reading order: one at a centre, two on an edge, four at a corner.
pub(super) fn cells_around(point: Point, board: &Board) -> Option<Vec<Cell>> {
    let sides = |at: f64| match at - at.floor() {
        part if (part - 0.5).abs() < SLACK => Some(vec![at]),
        part if (part - 0.5).abs() > 0.5 - SLACK => Some(vec![at - 0.5, at + 0.5]),
        _ => None,
    };
    let (rows, cols) = (sides(point[0])?, sides(point[1])?);
    rows.iter().flat_map(|&down| cols.iter().map(move |&across| cell_at([down, across], board))).collect()
}
