//! Fog. What it hides is cut out of the scene, not just covered, so that no file's source shows it.

use super::{canvas::Canvas, outline::outline};
use crate::{
    document::Light,
    grid::{Board, Cell},
    render::scene::{Color, Figure, Item, Layer, Path, Point, Rect, Segment, Shape, point},
    rules::Appearance,
};

/// How near to a lit cell a line or a mark's middle must be to show: one on a grid line shows from either side.
const LINE_REACH: f32 = 0.02;
const MARK_REACH: f32 = 0.06;
/// The straight pieces that stand for a curve that is cut.
const PIECES_OF_A_CURVE: u8 = 8;
/// Beyond anything that is drawn.
const FAR: f32 = 1000.0;

pub(super) fn draw(canvas: &mut Canvas) {
    let document = canvas.document;
    if canvas.options.sees_through_fog && document.has_fog() {
        canvas.look.opacity = Some(0.35);
        canvas.add(Layer::Shading, outline(&Light::at_start(document).fogged(), 0.0).filled(Color::Fog));
        canvas.look.opacity = None;
    }
    let light = canvas.options.light(document);
    if light.is_whole() {
        return;
    }
    let (items, lamp) =
        (std::mem::take(&mut canvas.scene.items), Lamp { board: &document.board, light: &light });
    canvas.add(Layer::Fog, outline(&light.fogged(), 0.0).filled(Color::Fog));
    for item in items {
        let rule = item.rule;
        let look = rule.map(|rule| document.rules[rule].as_shown().descriptor().look);
        let figures = match (look, &item.figure) {
            (Some(Appearance::Outside(_) | Appearance::Between(_)), figure) => {
                Vec::from_iter(rule.filter(|&rule| light.shows_rule(document, rule)).map(|_| figure.clone()))
            }
            (Some(Appearance::Region(_)), Figure::Shape(Shape { fill: None, .. }))
                if rule.is_some_and(|rule| Light::is_never_hidden(document, rule)) =>
            {
                canvas.scene.items.push(Item { layer: item.layer.max(Layer::Fog), ..item });
                continue;
            }
            (_, Figure::Text(text)) => {
                let shows = lamp.reaches(middle(text.bounds(canvas.measure)), MARK_REACH);
                Vec::from_iter(shows.then(|| item.figure.clone()))
            }
            (_, Figure::Shape(shape)) => lamp.cut(shape, item.layer >= Layer::Clues),
        };
        canvas.scene.items.extend(figures.into_iter().map(|figure| Item { figure, ..item }));
    }
    canvas.light = light;
}

struct Lamp<'a> {
    board: &'a Board,
    light: &'a Light,
}

impl Lamp<'_> {
    fn cell_at(&self, at: Point) -> Option<Cell> {
        let cell = Cell::new((at.y + 1.0) as u16, (at.x + 1.0) as u16);
        (at.x >= 0.0 && at.y >= 0.0 && self.board.has(cell)).then_some(cell)
    }

    /// Whether a point is by a lit cell, or clear of the board.
    fn reaches(&self, at: Point, reach: f32) -> bool {
        let around =
            [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(x, y)| at + point(x, y) * reach);
        let cells: Vec<_> = around.into_iter().filter_map(|at| self.cell_at(at)).collect();
        cells.is_empty() || cells.iter().any(|&cell| self.light.shows(cell))
    }

    /// The parts of a shape that show. A small mark above the grid's lines shows whole, if its middle does.
    fn cut(&self, shape: &Shape, is_mark: bool) -> Vec<Figure> {
        let lines = flattened(&shape.path);
        let corners = lines.iter().flatten().map(|&at| Rect { min: at, max: at });
        let Some(bounds) = corners.reduce(Rect::union) else { return Vec::new() };
        let is_small = is_mark && bounds.width().max(bounds.height()) < 0.95;
        let is_under = |cell: &Cell| {
            square(cell.row() - 1, cell.col() - 1..cell.col()).overlaps(bounds.grown(LINE_REACH))
        };
        if is_small && self.reaches(middle(bounds), MARK_REACH) || !self.light.fogged().iter().any(is_under) {
            return vec![shape.clone().into()];
        }
        let fill = shape.fill.map(|color| self.lit_area(&lines).filled(color));
        let stroke = shape.stroke.map(|stroke| self.lit_lines(&lines).stroked(stroke));
        fill.into_iter().chain(stroke).filter(|part| !part.path.0.is_empty()).map(Figure::from).collect()
    }

    fn lit_lines(&self, lines: &[Vec<Point>]) -> Path {
        let mut path = Path::default();
        for line in lines {
            let pieces: Vec<_> = line.windows(2).flat_map(|ends| within_cells(ends[0], ends[1])).collect();
            let is_lit = |&[from, to]: &[Point; 2]| self.reaches(from.midway(to), LINE_REACH);
            for run in pieces.chunk_by(|a, b| is_lit(a) == is_lit(b)).filter(|run| is_lit(&run[0])) {
                path = path.and_through([run[0][0]].into_iter().chain(run.iter().map(|piece| piece[1])));
            }
        }
        path
    }

    /// One path, so that no seam shows between its rows.
    fn lit_area(&self, polygons: &[Vec<Point>]) -> Path {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let mut windows = vec![
            Rect { min: point(-FAR, -FAR), max: point(FAR, 0.0) },
            Rect { min: point(-FAR, rows.into()), max: point(FAR, FAR) },
            Rect { min: point(-FAR, 0.0), max: point(0.0, rows.into()) },
            Rect { min: point(cols.into(), 0.0), max: point(FAR, rows.into()) },
        ];
        for row in 0..rows {
            let lit: Vec<_> =
                (0..cols).filter(|&col| self.light.shows(Cell::new(row + 1, col + 1))).collect();
            windows.extend(
                lit.chunk_by(|a, b| a + 1 == *b).map(|run| square(row, run[0]..run[run.len() - 1] + 1)),
            );
        }
        let parts =
            windows.iter().flat_map(|&window| polygons.iter().map(move |polygon| clipped(polygon, window)));
        parts
            .filter(|part| has_area(part))
            .fold(Path::default(), |path, part| path.and_through(part).closed())
    }
}

fn middle(rect: Rect) -> Point {
    rect.min.midway(rect.max)
}

/// Some cells of one row, counted from 0.
fn square(row: u16, cols: std::ops::Range<u16>) -> Rect {
    Rect::new(point(cols.start.into(), row.into()), (cols.end - cols.start).into(), 1.0)
}

fn flattened(path: &Path) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for &segment in &path.0 {
        match (segment, lines.last_mut()) {
            (Segment::Move(to), _) => lines.push(vec![to]),
            (Segment::Line(to), Some(line)) => line.push(to),
            (Segment::Close, Some(line)) => line.push(line[0]),
            (Segment::Curve([first, second, to]), Some(line)) => {
                let from = line[line.len() - 1];
                line.extend((1..=PIECES_OF_A_CURVE).map(|piece| {
                    let gone = f32::from(piece) / f32::from(PIECES_OF_A_CURVE);
                    let left = 1.0 - gone;
                    from * left.powi(3)
                        + (first * left + second * gone) * (3.0 * left * gone)
                        + to * gone.powi(3)
                }));
            }
            (_, None) => {}
        }
    }
    lines
}

/// A straight line, in pieces that cross no line of the grid.
fn within_cells(from: Point, to: Point) -> Vec<[Point; 2]> {
    let crossings = |from: f32, to: f32| {
        let lines = from.min(to).max(-1.0).floor() as i16 + 1..from.max(to).min(FAR).ceil() as i16;
        lines.map(move |line| (f32::from(line) - from) / (to - from))
    };
    let mut shares: Vec<_> =
        crossings(from.x, to.x).chain(crossings(from.y, to.y)).chain([0.0, 1.0]).collect();
    shares.sort_by(f32::total_cmp);
    shares.dedup_by(|a, b| *a - *b < 1e-4);
    shares.windows(2).map(|ends| [ends[0], ends[1]].map(|share| from + (to - from) * share)).collect()
}

/// Sutherland and Hodgman's clipping.
fn clipped(polygon: &[Point], Rect { min, max }: Rect) -> Vec<Point> {
    let depths: [&dyn Fn(Point) -> f32; 4] =
        [&|at| at.x - min.x, &|at| max.x - at.x, &|at| at.y - min.y, &|at| max.y - at.y];
    depths.iter().fold(polygon.to_vec(), |polygon, depth| {
        let mut inside = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (depth(from), depth(to));
            inside.extend((start >= 0.0).then_some(from));
            inside
                .extend(((start < 0.0) != (end < 0.0)).then(|| from + (to - from) * (start / (start - end))));
        }
        inside
    })
}

fn has_area(polygon: &[Point]) -> bool {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    sides.map(|(from, to)| (from.x - to.x) * (from.y + to.y)).sum::<f32>().abs() > 1e-3
}
