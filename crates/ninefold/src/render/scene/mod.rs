//! A picture as a flat list of shapes and text, which SVG, PNG and PDF all paint alike.
//!
//! The y axis points down. Colours are numbers and text is plain, so nothing here can become markup.

mod color;
mod path;
mod svg;
mod text;

pub(crate) use self::{
    color::Color,
    path::{Path, Point, Rect, Segment, point},
    svg::Svg,
    text::{Anchor, Estimate, Measure, Text, Weight, plain, wrap},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    /// From back to front.
    pub items: Vec<Item>,
}

impl Scene {
    pub fn push(&mut self, layer: Layer, figure: impl Into<Figure>) {
        self.items.push(Item { layer, rule: None, opacity: 1.0, figure: figure.into() });
    }

    /// Puts another scene in front, enlarged by `scale` and with its origin moved to `origin`.
    pub fn place(&mut self, other: Scene, scale: f32, origin: Point) {
        self.items.extend(other.items.into_iter().map(|mut item| {
            item.figure.transform(scale, origin);
            item
        }));
    }

    /// The least rectangle around `rect` and all that is drawn.
    pub fn bounds(&self, rect: Rect, measure: &dyn Measure) -> Rect {
        self.items.iter().fold(rect, |bounds, item| match &item.figure {
            Figure::Shape(shape) => shape.path.extend(bounds),
            Figure::Text(text) => bounds.union(text.bounds(measure)),
        })
    }

    pub fn make_grey(&mut self) {
        for item in &mut self.items {
            match &mut item.figure {
                Figure::Shape(shape) => {
                    shape.fill = shape.fill.map(Color::grey);
                    shape.stroke = shape.stroke.map(|stroke| stroke.colored(stroke.color.grey()));
                }
                Figure::Text(text) => text.color = text.color.grey(),
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub layer: Layer,
    /// The index of the rule that it shows.
    pub rule: Option<usize>,
    pub opacity: f32,
    pub figure: Figure,
}

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Paper,
    Shading,
    StepCells,
    Lines,
    Markers,
    Arrows,
    Decorations,
    Fog,
    Cages,
    Grid,
    Boxes,
    Clues,
    StepMarks,
    Digits,
    Caption,
}

impl Layer {
    fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Shading => "shading",
            Self::StepCells => "step-cells",
            Self::Lines => "lines",
            Self::Markers => "markers",
            Self::Arrows => "arrows",
            Self::Decorations => "decorations",
            Self::Fog => "fog",
            Self::Cages => "cages",
            Self::Grid => "grid",
            Self::Boxes => "boxes",
            Self::Clues => "clues",
            Self::StepMarks => "step-marks",
            Self::Digits => "digits",
            Self::Caption => "caption",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Shape(Shape),
    Text(Text),
}

impl Figure {
    fn transform(&mut self, scale: f32, origin: Point) {
        match self {
            Self::Shape(shape) => {
                shape.path.transform(scale, origin);
                if let Some(stroke) = &mut shape.stroke {
                    stroke.width *= scale;
                    stroke.dash = stroke.dash.map(|lengths| lengths.map(|length| length * scale));
                }
            }
            Self::Text(text) => {
                text.at = text.at * scale + origin;
                text.size *= scale;
            }
        }
    }
}

impl From<Shape> for Figure {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl From<Text> for Figure {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub path: Path,
    pub fill: Option<Color>,
    pub stroke: Option<Stroke>,
}

impl Shape {
    pub fn edged(self, stroke: Stroke) -> Self {
        Self { stroke: Some(stroke), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: f32,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f32; 2]>,
    /// Whether ends and bends are round, as opposed to cut off and mitred.
    pub is_round: bool,
}

impl Stroke {
    pub const fn sharp(color: Color, width: f32) -> Self {
        Self { color, width, dash: None, is_round: false }
    }

    pub const fn round(color: Color, width: f32) -> Self {
        Self { color, width, dash: None, is_round: true }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }

    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }
}
