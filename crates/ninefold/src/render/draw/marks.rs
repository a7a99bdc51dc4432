//! Small clues on the sides and corners that cells share, and in single cells.

use std::collections::BTreeMap;

use super::{canvas::Canvas, look::Marker, outline::centre};
use crate::{
    document::Document,
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Rect, Stroke, Text, Weight, point},
    rules::{
        Appearance, CellClue, CellKind, CornerKind, Dot, Edge, EdgeKind, Mathrax, Rule, shape::is_block,
    },
};

const RIM: Stroke = Stroke::round(Color::Ink, 0.022);

/// The first and last of the two or four cells that a clue lies between.
type Spot = [Cell; 2];

fn spot(rule: &Rule) -> Option<Spot> {
    if rule.descriptor().look != Appearance::Between {
        return None;
    }
    let cells = Some(rule.cells()).filter(|cells| matches!(rule, Rule::Edge(_)) || is_block(cells))?;
    Some([*cells.iter().min()?, *cells.iter().max()?])
}

pub(super) struct Marks {
    /// How many clues each spot has, and how many of them are drawn.
    spots: BTreeMap<Spot, (usize, usize)>,
    /// How many shapes each cell holds so far.
    shapes: BTreeMap<Cell, i32>,
    has_differences_and_sums: bool,
    has_quadruples: bool,
}

impl Marks {
    pub fn new(document: &Document) -> Self {
        let mut spots = BTreeMap::<_, (usize, usize)>::new();
        document.rules.iter().filter_map(spot).for_each(|spot| spots.entry(spot).or_default().0 += 1);
        let has = |wanted: fn(&Rule) -> bool| document.rules.iter().any(wanted);
        Self {
            spots,
            shapes: BTreeMap::new(),
            has_differences_and_sums: has(|rule| {
                matches!(rule, Rule::Edge(Edge { kind: EdgeKind::Sum(_), .. }))
            }) && has(|rule| {
                matches!(rule, Rule::Edge(Edge { kind: EdgeKind::Difference(_), .. }))
            }),
            has_quadruples: has(|rule| matches!(rule, Rule::Contains(_))),
        }
    }

    /// Draws a clue that lies on a side or a corner, beside any others there.
    pub fn draw(&mut self, canvas: &mut Canvas, rule: &Rule) {
        let Some(spot) = spot(rule) else { return };
        let [first, last] = spot.map(centre);
        let (count, drawn) = self.spots.entry(spot).or_default();
        let (along, pitch) = match (first.x == last.x, first.y == last.y) {
            (_, true) => (point(0.0, 1.0), 0.36_f32.min(0.9 / *count as f32)),
            (true, _) => (point(1.0, 0.0), 0.38_f32.min(0.9 / *count as f32)),
            _ => (point(1.0, 0.0), 0.52_f32.min(1.5 / *count as f32)),
        };
        let at = first.midway(last) + along * (pitch * (*drawn as f32 - (*count as f32 - 1.0) / 2.0));
        *drawn += 1;
        self.draw_at(canvas, rule, at);
    }

    /// The clue about the origin, for a key.
    pub fn sample(&self, canvas: &mut Canvas, rule: &Rule) {
        let is_letter = matches!(rule, Rule::Edge(Edge { kind: EdgeKind::Xv(_), .. }));
        if spot(rule).is_some() && !is_letter {
            self.draw_at(canvas, rule, Point::default());
        }
    }

    fn draw_at(&self, canvas: &mut Canvas, rule: &Rule, at: Point) {
        if let Rule::Edge(edge) = rule {
            self.edge(canvas, edge, at);
        } else if let Rule::Corner(corner) = rule {
            match corner.kind {
                CornerKind::Battenburg => chequer(canvas, at),
                CornerKind::Mathrax(clue) => disc(canvas, &mathrax(clue), at),
                CornerKind::Exclude(digit) => {
                    disc(canvas, &canvas.options.symbols.name(digit), at);
                    let slash = Path::through([at + point(-0.17, 0.17), at + point(0.17, -0.17)]);
                    canvas.add(Layer::Clues, slash.stroked(Stroke::round(Color::Ink, 0.016)));
                }
            }
        } else if let Rule::Sum(sum) = rule {
            disc(canvas, &format!("{}{}", if self.has_quadruples { "Σ" } else { "" }, sum.sum), at);
        } else if let Rule::Contains(contains) = rule {
            quadruple(canvas, &contains.digits, at);
        }
    }

    fn edge(&self, canvas: &mut Canvas, edge: &Edge, at: Point) {
        let sign = |sign| if self.has_differences_and_sums { sign } else { "" };
        let text = match edge.kind {
            EdgeKind::Kropki(dot) => {
                let fill = if dot == Dot::Black { Color::Black } else { Color::White };
                let dot = canvas.look.shape.unwrap_or(Marker::Circle).path(at, 0.12);
                return canvas.add(Layer::Clues, dot.filled(fill).edged(canvas.look.stroke(RIM)));
            }
            EdgeKind::Xv(letter) => {
                canvas.add(Layer::Clues, Path::circle(at, 0.165).filled(Color::Paper));
                let letter = Text::centred(letter.name(), at, canvas.small(0.32)).bold();
                return canvas.add(Layer::Clues, letter.colored(canvas.look.color.unwrap_or(Color::Ink)));
            }
            EdgeKind::Less => {
                let way = centre(edge.cells[1]).towards(centre(edge.cells[0]));
                let sign = Path::default().and_arrowhead(at + way * 0.085, way, 0.17);
                canvas.add(Layer::Clues, Path::circle(at, 0.17).filled(Color::Paper));
                return canvas
                    .add(Layer::Clues, sign.stroked(canvas.look.stroke(Stroke::round(Color::Ink, 0.038))));
            }
            EdgeKind::Difference(value) => format!("{}{value}", sign("−")),
            EdgeKind::Sum(sum) => format!("{}{sum}", sign("+")),
            EdgeKind::Product(value) => format!("×{value}"),
            EdgeKind::Ratio(value) => format!("{value}:1"),
        };
        let size = canvas.small(0.2);
        let width = (canvas.measure.width(&text, Weight::Regular) * size + 0.1).clamp(size + 0.11, 0.52);
        badge(canvas, Path::pill(Rect::around(at, width, size + 0.11)));
        canvas.write(&text, at, size, width - 0.08);
    }

    pub fn cells(&mut self, canvas: &mut Canvas, clue: &CellClue) {
        for &cell in &clue.cells {
            let (marker, fill, rim) = match &clue.kind {
                CellKind::Odd => (Marker::Circle, Color::Solid, None),
                CellKind::Even => (Marker::Square, Color::Solid, None),
                CellKind::Low(_) => {
                    (Marker::Diamond, Color::Tint(0xf2f2f2), Some(Stroke::round(Color::Wire, 0.02)))
                }
                CellKind::High(_) => (Marker::Diamond, Color::Tint(0xaaaaaa), None),
                CellKind::Set(digits) | CellKind::Exclude(digits) => {
                    small_digits(canvas, cell, digits, matches!(clue.kind, CellKind::Exclude(_)));
                    continue;
                }
            };
            let earlier = *self.shapes.entry(cell).and_modify(|count| *count += 1).or_default();
            let path = canvas.look.shape.unwrap_or(marker).path(centre(cell), 0.37 * 0.72_f32.powi(earlier));
            let mut shape = path.filled(canvas.look.shade(fill));
            shape.stroke = rim.or((earlier > 0).then_some(Stroke::round(Color::Paper, 0.03)));
            canvas.add(Layer::Markers, shape);
        }
    }
}

fn mathrax(clue: Mathrax) -> String {
    match clue {
        Mathrax::Sum(value) => format!("{value}+"),
        Mathrax::Difference(value) => format!("{value}−"),
        Mathrax::Product(value) => format!("{value}×"),
        Mathrax::Quotient(value) => format!("{value}÷"),
        Mathrax::Even => "E".into(),
        Mathrax::Odd => "O".into(),
    }
}

fn badge(canvas: &mut Canvas, path: Path) {
    canvas.add(
        Layer::Clues,
        path.filled(canvas.look.fill.unwrap_or(Color::Paper)).edged(canvas.look.stroke(RIM)),
    );
}

fn disc(canvas: &mut Canvas, text: &str, at: Point) {
    badge(canvas, canvas.look.shape.unwrap_or(Marker::Circle).path(at, 0.24));
    canvas.write(text, at, canvas.small(0.24), 0.39);
}

fn quadruple(canvas: &mut Canvas, digits: &[u8], at: Point) {
    let names: Vec<_> = digits.iter().map(|&digit| canvas.options.symbols.name(digit)).collect();
    if names.len() <= 2 {
        return disc(canvas, &names.join(" "), at);
    }
    badge(canvas, canvas.look.shape.unwrap_or(Marker::Circle).path(at, 0.265));
    let (upper, lower) = names.split_at(names.len().div_ceil(2));
    canvas.write(&upper.join(" "), at - point(0.0, 0.09), 0.195, 0.34);
    canvas.write(&lower.join(" "), at + point(0.0, 0.09), 0.195, 0.34);
}

fn chequer(canvas: &mut Canvas, at: Point) {
    canvas.add(Layer::Clues, Path::rect(Rect::around(at, 0.42, 0.42)).filled(Color::Paper));
    for corner in [at - point(0.16, 0.16), at] {
        canvas.add(
            Layer::Clues,
            Path::rect(Rect::new(corner, 0.16, 0.16)).filled(canvas.look.shade(Color::Pencil)),
        );
    }
    canvas
        .add(Layer::Clues, Path::rect(Rect::around(at, 0.32, 0.32)).stroked(Stroke::sharp(Color::Ink, 0.02)));
}

/// Along the bottom of the cell, which leaves room for the solver's digit.
fn small_digits(canvas: &mut Canvas, cell: Cell, digits: &[u8], are_struck_out: bool) {
    let names: Vec<_> = digits.iter().map(|&digit| canvas.options.symbols.name(digit)).collect();
    let gap = if canvas.document.board.digits() > 9 { " " } else { "" };
    let at = centre(cell) + point(0.0, if are_struck_out { -0.35 } else { 0.35 });
    let text = Text::centred(names.join(gap), at, 0.2).within(0.86, canvas.measure);
    let half = point(text.bounds(canvas.measure).width() / 2.0 + 0.03, 0.0);
    canvas.add(Layer::Clues, text);
    if are_struck_out {
        canvas.add(
            Layer::Clues,
            Path::through([at - half, at + half]).stroked(Stroke::sharp(Color::Ink, 0.014)),
        );
    }
}
