//! Thermometers, coloured lines, and thin lines with circles at their ends.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    canvas::Canvas,
    outline::{centre, centres},
};
use crate::{
    document::Document,
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Stroke},
    rules::{Appearance, Line, LineKind, LineStyle, Marker, Rule, Spot, Texture},
};

pub(super) const WIRE: Stroke = Stroke::round(Color::Wire, 0.04);

const THERMOMETER_WIDTH: f32 = 0.3;

/// Separate rules that must look like one.
#[derive(Clone, Copy, PartialEq)]
enum Network {
    /// The branches of a forked thermometer.
    Bulb(Cell),
    /// Lines that demand the same of each step, so that it does not matter where one ends.
    Steps(LineKind, u64, Color),
}

impl Network {
    fn of(line: &Line, color: Color) -> Option<Self> {
        if matches!(line.kind.row().style, LineStyle::Thermometer { .. }) {
            return Some(Self::Bulb(line.cells[0]));
        }
        line.kind.step_op(line.value()).map(|_| Self::Steps(line.kind, line.value(), color))
    }
}

pub(super) struct Lines {
    /// Whether the puzzle has several kinds of coloured line.
    has_textures: bool,
    has_plain_circles: bool,
    /// The width of the uppermost line on each step, and its network, if any.
    steps: BTreeMap<[Cell; 2], (f32, Option<Network>)>,
    /// The same networks, for each cell that a line passes.
    passed: BTreeMap<Cell, Option<Network>>,
}

impl Lines {
    pub fn new(document: &Document) -> Self {
        let styles = document.rules.iter().filter_map(|rule| Some((rule.descriptor().kind, style_of(rule)?)));
        let bands: BTreeSet<_> = styles
            .clone()
            .filter(|(_, style)| matches!(style, LineStyle::Band { .. }))
            .map(|(kind, _)| kind)
            .collect();
        Self {
            has_textures: bands.len() > 1,
            has_plain_circles: styles
                .into_iter()
                .any(|(_, style)| style == LineStyle::Circles { is_doubled: false }),
            steps: BTreeMap::new(),
            passed: BTreeMap::new(),
        }
    }

    pub fn is_wide(rule: &Rule) -> bool {
        style_of(rule).and_then(usual_stroke).is_some_and(|stroke| stroke.width >= THERMOMETER_WIDTH)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, line: &Line) {
        let (cells, style) = (line.path(), line.kind.row().style);
        let Some(mut stroke) = thick_stroke(canvas, style) else {
            return self.with_ends(canvas, style, &centres(&cells));
        };
        let network = Network::of(line, stroke.color);
        let is_other = |other: Option<Network>| network.is_none() || other != network;
        let steps = cells.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]);
        let beneath =
            steps.clone().filter_map(|step| self.steps.get(&step)).filter(|&&(_, other)| is_other(other));
        stroke.width = beneath.fold(stroke.width, |width, (under, _)| width.min(under * 0.45)).max(0.03);
        if cells.iter().any(|cell| self.passed.get(cell).is_some_and(|&other| is_other(other))) {
            let rim = Stroke::round(Color::Paper, stroke.width + 0.05);
            canvas.add(Layer::Lines, Path::through(centres(&cells)).stroked(rim));
        }
        self.steps.extend(steps.map(|step| (step, (stroke.width, network))));
        self.passed.extend(cells.iter().map(|&cell| (cell, network)));
        self.thick(canvas, style, &centres(&cells), stroke);
        let LineStyle::Band { spot: Some(spot), .. } = style else { return };
        match spot {
            Spot::Middle => {
                let middle = centre(cells[(cells.len() - 1) / 2]).midway(centre(cells[cells.len() / 2]));
                canvas.add(Layer::Lines, Path::circle(middle, stroke.width * 1.15).filled(stroke.color));
            }
            Spot::Start => {
                canvas.add(Layer::Markers, Marker::Diamond.path(centre(cells[0]), 0.4).filled(stroke.color))
            }
            Spot::Ends => {
                for end in line.ends() {
                    let ring = Path::circle(centre(end), 0.36)
                        .filled(Color::Paper)
                        .edged(Stroke::round(stroke.color, 0.07));
                    canvas.add(Layer::Markers, ring);
                }
            }
        }
    }

    /// A piece of line for a key.
    pub fn sample(&self, canvas: &mut Canvas, style: LineStyle, ends: [Point; 2]) {
        match thick_stroke(canvas, style) {
            Some(stroke) => self.thick(canvas, style, &ends, stroke),
            None => self.with_ends(canvas, style, &ends),
        }
    }

    fn thick(&self, canvas: &mut Canvas, style: LineStyle, points: &[Point], stroke: Stroke) {
        let (path, width) = (Path::through(points.iter().copied()), stroke.width);
        let LineStyle::Band { texture, .. } = style else {
            canvas.add(Layer::Lines, path.stroked(stroke));
            let bulb = |radius| canvas.look.shape.unwrap_or(Marker::Circle).path(points[0], radius);
            let bulb = if style == (LineStyle::Thermometer { is_hollow: true }) {
                bulb(0.33).filled(Color::Paper).edged(Stroke::round(stroke.color, 0.09))
            } else {
                bulb(0.375).filled(canvas.look.fill.unwrap_or(stroke.color))
            };
            return canvas.add(Layer::Markers, bulb);
        };
        let paper = |part: f32| Stroke::round(Color::Paper, width * part);
        let (under, over) = match if self.has_textures && stroke.dash.is_none() {
            texture
        } else {
            Texture::Plain
        } {
            Texture::Plain => (stroke, None),
            Texture::Stripe => (stroke, Some(paper(0.3))),
            Texture::Dots => (stroke, Some(paper(0.48).dashed(0.001, 0.199))),
            Texture::Stitches => (stroke, Some(paper(0.22).dashed(0.13, 0.12))),
            Texture::Blocks => (Stroke { width: width * 0.3, ..stroke }, Some(stroke.dashed(0.2, 0.3))),
            Texture::Beads => (Stroke { width: width * 0.3, ..stroke }, Some(stroke.dashed(0.001, 0.248))),
            Texture::Rungs => (stroke, Some(Stroke::sharp(Color::Paper, width * 0.65).dashed(0.035, 0.09))),
        };
        canvas.add(Layer::Lines, path.clone().stroked(under));
        if let Some(over) = over {
            canvas.add(Layer::Lines, path.stroked(over));
        }
    }

    fn with_ends(&self, canvas: &mut Canvas, style: LineStyle, points: &[Point]) {
        let stroke = canvas.look.stroke(WIRE);
        let usual = if style == LineStyle::Diamonds { Marker::Diamond } else { Marker::Circle };
        let (marker, last) = (canvas.look.shape.unwrap_or(usual), points.len() - 1);
        let mut line = points.to_vec();
        for (end, next) in [(0, 1), (last, last - 1)] {
            let way = points[end].towards(points[next]);
            line[end] = points[end] + way * marker.reach(0.38, way);
            let mut ring = marker.path(points[end], 0.38).stroked(Stroke { dash: None, ..stroke });
            ring.fill = canvas.look.fill;
            canvas.add(Layer::Arrows, ring);
            if self.has_plain_circles && style == (LineStyle::Circles { is_doubled: true }) {
                let inner = marker.path(points[end], 0.31);
                canvas.add(Layer::Arrows, inner.stroked(Stroke::round(stroke.color, 0.025)));
            }
        }
        canvas.add(Layer::Arrows, Path::through(line).stroked(stroke));
    }
}

fn style_of(rule: &Rule) -> Option<LineStyle> {
    if let Appearance::Line(style) = rule.descriptor().look { Some(style) } else { None }
}

/// The customary stroke of a line that is more than a thin wire.
fn usual_stroke(style: LineStyle) -> Option<Stroke> {
    match style {
        LineStyle::Band { color, width, .. } => Some(Stroke::round(Color::Tint(color), width)),
        LineStyle::Thermometer { .. } => Some(Stroke::round(Color::Solid, THERMOMETER_WIDTH)),
        LineStyle::Circles { .. } | LineStyle::Diamonds => None,
    }
}

fn thick_stroke(canvas: &Canvas, style: LineStyle) -> Option<Stroke> {
    usual_stroke(style).map(|usual| canvas.look.stroke(usual))
}
