//! A `style` from the file. Only numbers and known names get past here; the rest is skipped.

use serde_json::Value;

use crate::{
    document::Document,
    grid::Cell,
    render::scene::{Color, Path, Point, Rect, Stroke, plain},
    rules::Marker,
};

/// What a colour's index means in a file with no palette, and the shades of coloured regions.
pub(super) const PASTELS: [u32; 9] =
    [0xffd9d4, 0xcfe4ff, 0xfff3b8, 0xcdefcf, 0xe6d6fa, 0xffe0b8, 0xc6f0ee, 0xfbd5ec, 0xe0e0e0];

impl Marker {
    /// A shape that looks as large as a circle of this radius.
    pub fn path(self, centre: Point, radius: f32) -> Path {
        match self {
            Self::Circle => Path::circle(centre, radius),
            Self::Square => Path::rect(Rect::around(centre, radius * 1.85, radius * 1.85)),
            Self::Diamond => Path::diamond(centre, radius * 1.2),
        }
    }

    /// How far its edge is from its centre, going the way of length 1.
    pub fn reach(self, radius: f32, way: Point) -> f32 {
        match self {
            Self::Circle => radius,
            Self::Square => radius * 0.925 / way.x.abs().max(way.y.abs()).max(0.5),
            Self::Diamond => radius * 1.2 / (way.x.abs() + way.y.abs()).max(0.5),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Look {
    pub color: Option<Color>,
    pub fill: Option<Color>,
    pub opacity: Option<f32>,
    pub width: Option<f32>,
    pub shape: Option<Marker>,
    pub dash: Option<bool>,
    pub label_cell: Option<Cell>,
}

impl Look {
    pub fn of_rule(document: &Document, index: usize) -> Self {
        let style = document.annotations.get(&index).and_then(|annotation| annotation.style.as_ref());
        style.map_or_else(Self::default, |style| Self::read(style, document))
    }

    pub fn read(style: &Value, document: &Document) -> Self {
        let label_cell = style["label_cell"].as_str().and_then(|name| name.parse().ok());
        Self {
            color: color(&style["color"], document),
            fill: color(&style["fill"], document),
            opacity: number(&style["opacity"], 0.0, 1.0),
            width: number(&style["width"], 0.005, 2.0),
            shape: match style["shape"].as_str() {
                Some("circle") => Some(Marker::Circle),
                Some("square") => Some(Marker::Square),
                Some("diamond") => Some(Marker::Diamond),
                _ => None,
            },
            dash: style["dash"].as_bool(),
            label_cell: label_cell.filter(|&cell| document.board.has(cell)),
        }
    }

    /// The customary stroke, with whatever the style changes.
    pub fn stroke(&self, usual: Stroke) -> Stroke {
        let width = self.width.unwrap_or(usual.width);
        let stroke = Stroke { color: self.color.unwrap_or(usual.color), width, ..usual };
        match self.dash {
            Some(false) => Stroke { dash: None, ..stroke },
            Some(true) if usual.dash.is_none() => {
                Stroke { is_round: false, ..stroke }.dashed(0.1 + width, 0.06 + width / 3.0)
            }
            _ => stroke,
        }
    }

    /// The colour of something that is all fill, which either key of the style may set.
    pub fn shade(&self, usual: Color) -> Color {
        self.fill.or(self.color).unwrap_or(usual)
    }
}

/// A number in this range.
pub(super) fn number(value: &Value, least: f32, most: f32) -> Option<f32> {
    value.as_f64().map(|number| number as f32).filter(|number| (least..=most).contains(number))
}

fn color(value: &Value, document: &Document) -> Option<Color> {
    let palette = document.style.as_ref().and_then(|style| style.get("palette")?.as_array());
    let hex = match (value.as_u64(), palette) {
        (Some(index), Some(palette)) => hex(palette.get(usize::try_from(index).ok()?)?),
        (Some(index), None) => Some(PASTELS[(index % PASTELS.len() as u64) as usize]),
        (None, _) => hex(value),
    }?;
    Some(match hex {
        0x000000 => Color::Ink,
        0xffffff => Color::Paper,
        _ if Color::Rgb(hex).lightness() > 160 => Color::Tint(hex),
        _ => Color::Rgb(hex),
    })
}

/// Reads `#rrggbb` or `#rgb`.
fn hex(value: &Value) -> Option<u32> {
    let digits = value.as_str()?.strip_prefix('#')?;
    let weight = match digits.len() {
        3 => (0x100, 0x11),
        6 => (0x10, 1),
        _ => return None,
    };
    digits.chars().try_fold(0, |hex, digit| Some(hex * weight.0 + digit.to_digit(16)? * weight.1))
}

/// A string or a number from the file, as one line.
pub(super) fn short_text(value: &Value, most: usize) -> Option<String> {
    let text = match value {
        Value::String(text) => plain(text, most),
        Value::Number(number) => plain(&number.to_string(), most),
        _ => return None,
    };
    (!text.is_empty()).then_some(text)
}
