//! Writes a scene as SVG that a page with a strict content security policy may inline: it has presentation
//! attributes and class names, but no style, script, id or reference.

use std::fmt::{self, Write};

use quick_xml::escape::escape;

use super::{Anchor, Color, Figure, Item, Path, Point, Scene, Segment, Shape, Text, Weight, point};

/// An `svg` element under way.
pub(crate) struct Svg(String);

impl Svg {
    /// Opens an element of this size. `data` become its `data-` attributes.
    pub fn new(size: Point, label: &str, data: &[(&str, f32)]) -> Self {
        let (mut svg, width, height) = (Self(String::with_capacity(8192)), Number(size.x), Number(size.y));
        write!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="ninefold" width="{width}" height="{height}""#
        );
        write!(svg, r#" viewBox="0 0 {width} {height}" role="img" aria-label="{}""#, escape(label));
        for &(key, value) in data {
            write!(svg, r#" data-{key}="{}""#, Number(value));
        }
        writeln!(svg, r#" font-family="Inter, 'Helvetica Neue', Arial, sans-serif">"#);
        svg
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        self.0.write_fmt(arguments).expect("a string takes any text");
    }

    /// Writes a group for each layer, and in it one for each rule. `write_text` is usually [`Self::text`].
    pub fn scene(&mut self, scene: &Scene, mut write_text: impl FnMut(&mut Self, &Text)) {
        for layer in scene.items.chunk_by(|a, b| a.layer == b.layer) {
            writeln!(self, r#"<g class="nf-{}">"#, layer[0].layer.name());
            for group in layer.chunk_by(|a, b| (a.rule, a.opacity) == (b.rule, b.opacity)) {
                let is_open = self.open_group(&group[0]);
                for item in group {
                    match &item.figure {
                        Figure::Shape(shape) => self.shape(shape, item.opacity),
                        Figure::Text(text) => write_text(self, text),
                    }
                }
                self.0 += if is_open { "</g>\n" } else { "" };
            }
            self.0 += "</g>\n";
        }
    }

    fn open_group(&mut self, first: &Item) -> bool {
        let is_needed = first.rule.is_some() || first.opacity < 1.0;
        if is_needed {
            self.0 += "<g";
            if let Some(rule) = first.rule {
                write!(self, r#" data-rule="{rule}""#);
            }
            if first.opacity < 1.0 {
                write!(self, r#" fill-opacity="{}""#, Number(first.opacity));
            }
            self.0 += ">";
        }
        is_needed
    }

    fn shape(&mut self, shape: &Shape, opacity: f32) {
        write!(self, r#"<path d="{}""#, shape.path);
        self.paint(shape.fill, shape.stroke.map(|stroke| stroke.color));
        if let Some(stroke) = shape.stroke {
            write!(self, r#" stroke-width="{}""#, Number(stroke.width));
            if let Some([dash, gap]) = stroke.dash {
                write!(self, r#" stroke-dasharray="{} {}""#, Number(dash), Number(gap));
            }
            if stroke.is_round {
                self.0 += r#" stroke-linecap="round" stroke-linejoin="round""#;
            }
            if opacity < 1.0 {
                write!(self, r#" stroke-opacity="{}""#, Number(opacity));
            }
        }
        self.0 += "/>\n";
    }

    pub fn text(&mut self, text: &Text) {
        write!(
            self,
            r#"<text x="{}" y="{}" font-size="{}""#,
            Number(text.at.x),
            Number(text.at.y),
            Number(text.size)
        );
        if text.degrees != 0.0 {
            write!(self, r#" transform="rotate({} {})""#, Number(text.degrees), text.at);
        }
        self.0 += if text.weight == Weight::Bold { r#" font-weight="600""# } else { "" };
        self.0 += match text.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        self.paint(Some(text.color), None);
        writeln!(self, ">{}</text>", escape(&text.content));
    }

    /// Writes the attributes for these colours.
    pub fn paint(&mut self, fill: Option<Color>, stroke: Option<Color>) {
        match fill {
            Some(fill) => write!(self, r##" fill="#{:06x}""##, fill.hex()),
            None => self.0 += r#" fill="none""#,
        }
        if let Some(stroke) = stroke {
            write!(self, r##" stroke="#{:06x}""##, stroke.hex());
        }
        match (fill.and_then(Color::role), stroke.and_then(Color::role)) {
            (Some(fill), Some(stroke)) => write!(self, r#" class="nf-fill-{fill} nf-stroke-{stroke}""#),
            (Some(fill), None) => write!(self, r#" class="nf-fill-{fill}""#),
            (None, Some(stroke)) => write!(self, r#" class="nf-stroke-{stroke}""#),
            (None, None) => {}
        }
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

/// Shown to a hundredth, without needless zeros.
struct Number(f32);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = (self.0 * 100.0).round() as i64;
        let (sign, whole) = (if hundredths < 0 { "-" } else { "" }, hundredths.unsigned_abs() / 100);
        match hundredths.unsigned_abs() % 100 {
            0 => write!(f, "{sign}{whole}"),
            part if part % 10 == 0 => write!(f, "{sign}{whole}.{}", part / 10),
            part => write!(f, "{sign}{whole}.{part:02}"),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Number(self.x), Number(self.y))
    }
}

/// SVG's path data.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut at = point(f32::NAN, f32::NAN);
        self.0.iter().try_for_each(|segment| match *segment {
            Segment::Move(to) => {
                at = to;
                write!(f, "M{to}")
            }
            Segment::Line(to) => match std::mem::replace(&mut at, to) {
                from if from.y == to.y => write!(f, "H{}", Number(to.x)),
                from if from.x == to.x => write!(f, "V{}", Number(to.y)),
                _ => write!(f, "L{to}"),
            },
            Segment::Curve([first, second, to]) => {
                at = to;
                write!(f, "C{first} {second} {to}")
            }
            Segment::Close => f.write_char('Z'),
        })
    }
}
