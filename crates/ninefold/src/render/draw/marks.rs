//! Marks on the sides and corners that cells share: one painter for each [`MarkStyle`].

use std::collections::{BTreeMap, BTreeSet};

use super::{canvas::Canvas, outline::centre};
use crate::{
    document::Document,
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Rect, Stroke, Text, Weight, point},
    rules::{Appearance, Gesture, Inscription, MarkStyle, Marker, Rule, shape::is_block},
};

const RIM: Stroke = Stroke::round(Color::Ink, 0.022);

/// The first and last of the two or four cells that a clue lies between.
type Spot = [Cell; 2];

fn style(rule: &Rule) -> Option<MarkStyle> {
    if let Appearance::Between(style) = rule.descriptor().look { Some(style) } else { None }
}

fn spot(rule: &Rule) -> Option<Spot> {
    let cells = style(rule)
        .map(|_| rule.cells())
        .filter(|cells| rule.descriptor().gesture == Gesture::Edge || is_block(cells))?;
    Some([*cells.iter().min()?, *cells.iter().max()?])
}

pub(super) struct Marks {
    /// How many clues each spot has, and how many of them are drawn.
    spots: BTreeMap<Spot, (usize, usize)>,
    pills_need_signs: bool,
    discs_need_signs: bool,
}

impl Marks {
    pub fn new(document: &Document) -> Self {
        let mut spots = BTreeMap::<_, (usize, usize)>::new();
        document.rules.iter().filter_map(spot).for_each(|spot| spots.entry(spot).or_default().0 += 1);
        let styles = || document.rules.iter().filter_map(style);
        let pill_sign = |style| if let MarkStyle::Pill { sign } = style { sign } else { None };
        Self {
            spots,
            pills_need_signs: styles().filter_map(pill_sign).collect::<BTreeSet<_>>().len() > 1,
            discs_need_signs: styles().any(|style| style == MarkStyle::Quadruple),
        }
    }

    /// Draws a clue that lies on a side or a corner, beside any others there.
    pub fn draw(&mut self, canvas: &mut Canvas, style: MarkStyle, rule: &Rule) {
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
        self.draw_at(canvas, style, rule, at);
    }

    /// The clue about the origin, for a key. The caption's words already spell a letter.
    pub fn sample(&self, canvas: &mut Canvas, style: MarkStyle, rule: &Rule) {
        if spot(rule).is_some() && style != MarkStyle::Letter {
            self.draw_at(canvas, style, rule, Point::default());
        }
    }

    fn draw_at(&self, canvas: &mut Canvas, style: MarkStyle, rule: &Rule, at: Point) {
        let inscription = rule.inscription();
        let text = canvas.spell(&inscription).unwrap_or_default();
        let signed = |sign: Option<&str>, is_needed| {
            format!("{}{text}", sign.filter(|_| is_needed).unwrap_or_default())
        };
        match style {
            MarkStyle::Dot => {
                let fill = if inscription == Inscription::Inverse { Color::Black } else { Color::White };
                let dot = canvas.look.shape.unwrap_or(Marker::Circle).path(at, 0.12);
                canvas.add(Layer::Clues, dot.filled(fill).edged(canvas.look.stroke(RIM)));
            }
            MarkStyle::Letter => {
                canvas.add(Layer::Clues, Path::circle(at, 0.165).filled(Color::Paper));
                let letter = Text::centred(text, at, canvas.small(0.32)).bold();
                canvas.add(Layer::Clues, letter.colored(canvas.look.color.unwrap_or(Color::Ink)));
            }
            MarkStyle::Chevron => chevron(canvas, &rule.cells(), at),
            MarkStyle::Pill { sign } => pill(canvas, &signed(sign, self.pills_need_signs), at),
            MarkStyle::Disc { sign } => disc(canvas, &signed(sign, self.discs_need_signs), at),
            MarkStyle::StruckDisc => {
                disc(canvas, &text, at);
                let slash = Path::through([at + point(-0.17, 0.17), at + point(0.17, -0.17)]);
                canvas.add(Layer::Clues, slash.stroked(Stroke::round(Color::Ink, 0.016)));
            }
            MarkStyle::Quadruple => quadruple(canvas, &inscription, at),
            MarkStyle::Chequer => chequer(canvas, at),
        }
    }
}

fn chevron(canvas: &mut Canvas, cells: &[Cell], at: Point) {
    let way = centre(cells[1]).towards(centre(cells[0]));
    let sign = Path::default().and_arrowhead(at + way * 0.085, way, 0.17);
    canvas.add(Layer::Clues, Path::circle(at, 0.17).filled(Color::Paper));
    canvas.add(Layer::Clues, sign.stroked(canvas.look.stroke(Stroke::round(Color::Ink, 0.038))));
}

fn pill(canvas: &mut Canvas, text: &str, at: Point) {
    let size = canvas.small(0.2);
    let width = (canvas.measure.width(text, Weight::Regular) * size + 0.1).clamp(size + 0.11, 0.52);
    badge(canvas, Path::pill(Rect::around(at, width, size + 0.11)));
    canvas.write(text, at, size, width - 0.08);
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

fn quadruple(canvas: &mut Canvas, digits: &Inscription, at: Point) {
    let names = canvas.digit_names(digits);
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
