//! Thermometers, coloured lines, and thin lines with circles at their ends.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    canvas::Canvas,
    look::Marker,
    outline::{centre, centres},
};
use crate::{
    document::Document,
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Stroke},
    rules::{Line, LineKind, Rule},
};

pub(super) const WIRE: Stroke = Stroke::round(Color::Wire, 0.04);

/// What tells the coloured lines apart where there is no colour.
#[derive(Clone, Copy)]
enum Texture {
    Plain,
    Stripe,
    Dots,
    Stitches,
    Blocks,
    Beads,
    Rungs,
}

/// The colour, width and texture of the kinds that are nothing but a coloured line.
fn band(kind: &LineKind) -> Option<(Color, f32, Texture)> {
    Some(match kind {
        LineKind::Whisper(_) => (Color::Tint(0x6fd37f), 0.2, Texture::Plain),
        LineKind::Renban => (Color::Tint(0xe2bcf7), 0.32, Texture::Plain),
        LineKind::RegionSum => (Color::Tint(0x7dbcf5), 0.2, Texture::Stripe),
        LineKind::Palindrome => (Color::Tint(0xb8b8b8), 0.2, Texture::Stitches),
        LineKind::Entropic(_) => (Color::Tint(0xffb066), 0.2, Texture::Blocks),
        LineKind::Modular(_) => (Color::Tint(0x55cbc2), 0.2, Texture::Beads),
        LineKind::Parity => (Color::Tint(0xff928c), 0.2, Texture::Dots),
        LineKind::Zipper => (Color::Tint(0xb9b4f5), 0.2, Texture::Rungs),
        LineKind::Thermo | LineKind::SlowThermo => return None,
        LineKind::Between | LineKind::Lockout(_) | LineKind::DoubleArrow => return None,
    })
}

pub(super) struct Lines {
    /// Whether the puzzle has several kinds of coloured line.
    has_textures: bool,
    has_between: bool,
    /// The width of the uppermost line on each step, and the bulb that it comes from, if any.
    steps: BTreeMap<[Cell; 2], (f32, Option<Cell>)>,
    /// The same bulbs, for each cell that a line passes.
    passed: BTreeMap<Cell, Option<Cell>>,
}

impl Lines {
    pub fn new(document: &Document) -> Self {
        let kinds = document.rules.iter().filter_map(|rule| match rule {
            Rule::Line(line) => Some(&line.kind),
            _ => None,
        });
        let coloured: BTreeSet<_> =
            kinds.clone().filter(|kind| band(kind).is_some()).map(LineKind::name).collect();
        Self {
            has_textures: coloured.len() > 1,
            has_between: kinds.into_iter().any(|kind| *kind == LineKind::Between),
            steps: BTreeMap::new(),
            passed: BTreeMap::new(),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, line: &Line) {
        let mut cells = line.cells.clone();
        cells.extend(line.closed.then_some(line.cells[0]));
        let Some(mut stroke) = thick_stroke(canvas, &line.kind) else {
            return self.with_ends(canvas, &line.kind, &centres(&cells));
        };
        // The branches of a forked thermometer are separate rules that must look like one.
        let bulb = band(&line.kind).is_none().then_some(cells[0]);
        let is_other = |other: Option<Cell>| bulb.is_none() || other != bulb;
        let steps = cells.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]);
        let beneath =
            steps.clone().filter_map(|step| self.steps.get(&step)).filter(|&&(_, other)| is_other(other));
        stroke.width = beneath.fold(stroke.width, |width, (under, _)| width.min(under * 0.45)).max(0.03);
        if cells.iter().any(|cell| self.passed.get(cell).is_some_and(|&other| is_other(other))) {
            let rim = Stroke::round(Color::Paper, stroke.width + 0.05);
            canvas.add(Layer::Lines, Path::through(centres(&cells)).stroked(rim));
        }
        self.steps.extend(steps.map(|step| (step, (stroke.width, bulb))));
        self.passed.extend(cells.iter().map(|&cell| (cell, bulb)));
        self.thick(canvas, &line.kind, &centres(&cells), stroke);
        if line.kind == LineKind::Zipper {
            let middle = centre(cells[(cells.len() - 1) / 2]).midway(centre(cells[cells.len() / 2]));
            canvas.add(Layer::Lines, Path::circle(middle, stroke.width * 1.15).filled(stroke.color));
        }
    }

    /// A piece of line for a key.
    pub fn sample(&self, canvas: &mut Canvas, kind: &LineKind, ends: [Point; 2]) {
        match thick_stroke(canvas, kind) {
            Some(stroke) => self.thick(canvas, kind, &ends, stroke),
            None => self.with_ends(canvas, kind, &ends),
        }
    }

    fn thick(&self, canvas: &mut Canvas, kind: &LineKind, points: &[Point], stroke: Stroke) {
        let (path, width) = (Path::through(points.iter().copied()), stroke.width);
        let Some((.., texture)) = band(kind) else {
            canvas.add(Layer::Lines, path.stroked(stroke));
            let bulb = |radius| canvas.look.shape.unwrap_or(Marker::Circle).path(points[0], radius);
            let bulb = match kind {
                LineKind::SlowThermo => {
                    bulb(0.33).filled(Color::Paper).edged(Stroke::round(stroke.color, 0.09))
                }
                _ => bulb(0.375).filled(canvas.look.fill.unwrap_or(stroke.color)),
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

    fn with_ends(&self, canvas: &mut Canvas, kind: &LineKind, points: &[Point]) {
        let stroke = canvas.look.stroke(WIRE);
        let usual = if matches!(kind, LineKind::Lockout(_)) { Marker::Diamond } else { Marker::Circle };
        let (marker, last) = (canvas.look.shape.unwrap_or(usual), points.len() - 1);
        let mut line = points.to_vec();
        for (end, next) in [(0, 1), (last, last - 1)] {
            let way = points[end].towards(points[next]);
            line[end] = points[end] + way * marker.reach(0.38, way);
            let mut ring = marker.path(points[end], 0.38).stroked(Stroke { dash: None, ..stroke });
            ring.fill = canvas.look.fill;
            canvas.add(Layer::Arrows, ring);
            if *kind == LineKind::DoubleArrow && self.has_between {
                let inner = marker.path(points[end], 0.31);
                canvas.add(Layer::Arrows, inner.stroked(Stroke::round(stroke.color, 0.025)));
            }
        }
        canvas.add(Layer::Arrows, Path::through(line).stroked(stroke));
    }
}

fn thick_stroke(canvas: &Canvas, kind: &LineKind) -> Option<Stroke> {
    let thermometer = matches!(kind, LineKind::Thermo | LineKind::SlowThermo).then_some((Color::Solid, 0.3));
    let (color, width) = band(kind).map(|(color, width, _)| (color, width)).or(thermometer)?;
    Some(canvas.look.stroke(Stroke::round(color, width)))
}
