//! Points, rectangles and outlines.

use std::ops::{Add, Mul, Sub};

use super::{Color, Shape, Stroke};

/// A place, or the way from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The way of length 1 to another point, or no way if the two are equal.
    pub fn towards(self, other: Self) -> Self {
        let way = other - self;
        way * (1.0 / way.length().max(1e-6))
    }

    /// Turned clockwise by a right angle.
    pub fn right(self) -> Self {
        point(-self.y, self.x)
    }

    /// Turned clockwise.
    pub fn turned(self, degrees: f32) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        self * cos + self.right() * sin
    }

    pub fn midway(self, other: Self) -> Self {
        (self + other) * 0.5
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn new(min: Point, width: f32, height: f32) -> Self {
        Self { min, max: min + point(width, height) }
    }

    pub fn around(centre: Point, width: f32, height: f32) -> Self {
        Self::new(centre - point(width, height) * 0.5, width, height)
    }

    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - point(margin, margin), max: self.max + point(margin, margin) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: point(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: two control points and the end.
    Curve([Point; 3]),
    Close,
}

impl Segment {
    pub fn end(self) -> Option<Point> {
        match self {
            Self::Move(end) | Self::Line(end) | Self::Curve([_, _, end]) => Some(end),
            Self::Close => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Path(pub Vec<Segment>);

impl Path {
    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        Self::default().and_through(points)
    }

    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        Self::through(points).closed()
    }

    pub fn rect(Rect { min, max }: Rect) -> Self {
        Self::polygon([min, point(max.x, min.y), max, point(min.x, max.y)])
    }

    pub fn circle(centre: Point, radius: f32) -> Self {
        Self::rounded(Rect::around(centre, 2.0 * radius, 2.0 * radius), point(radius, radius))
    }

    /// A rectangle whose shorter sides are half circles.
    pub fn pill(rect: Rect) -> Self {
        let radius = rect.width().min(rect.height()) / 2.0;
        Self::rounded(rect, point(radius, radius))
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    pub fn rounded(Rect { min, max }: Rect, radii: Point) -> Self {
        // Control points this far along the tangents make a cubic curve follow a quarter circle.
        const PULL: f32 = 0.552_284_8;
        let (across, down) = (point(radii.x, 0.0), point(0.0, radii.y));
        let corners = [
            (point(max.x, min.y), across, down),
            (max, down, across * -1.0),
            (point(min.x, max.y), across * -1.0, down * -1.0),
            (min, down * -1.0, across),
        ];
        let mut at = min + across;
        let mut segments = vec![Segment::Move(at)];
        for (corner, way_in, way_out) in corners {
            let start = corner - way_in;
            if (start - at).length() > 1e-4 {
                segments.push(Segment::Line(start));
            }
            at = corner + way_out;
            segments.push(Segment::Curve([start + way_in * PULL, at - way_out * PULL, at]));
        }
        Self(segments).closed()
    }

    pub fn diamond(centre: Point, radius: f32) -> Self {
        Self::polygon(
            [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y)| centre + point(x, y) * radius),
        )
    }

    /// Adds a separate line through these points.
    pub fn and_through(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        self.0.extend(points.next().map(Segment::Move));
        self.0.extend(points.map(Segment::Line));
        self
    }

    /// Adds the two barbs of an arrow that arrives at `tip`, going the way of length 1.
    pub fn and_arrowhead(self, tip: Point, way: Point, size: f32) -> Self {
        let (back, aside) = (tip - way * size, way.right() * (size * 0.7));
        self.and_through([back + aside, tip, back - aside])
    }

    pub fn closed(mut self) -> Self {
        self.0.push(Segment::Close);
        self
    }

    pub fn filled(self, color: Color) -> Shape {
        Shape { path: self, fill: Some(color), stroke: None }
    }

    pub fn stroked(self, stroke: Stroke) -> Shape {
        Shape { path: self, fill: None, stroke: Some(stroke) }
    }

    pub fn transform(&mut self, scale: f32, origin: Point) {
        self.map_points(|at| at * scale + origin);
    }

    pub fn map_points(&mut self, moved: impl Fn(Point) -> Point) {
        for segment in &mut self.0 {
            match segment {
                Segment::Move(to) | Segment::Line(to) => *to = moved(*to),
                Segment::Curve(points) => *points = points.map(&moved),
                Segment::Close => {}
            }
        }
    }

    pub(super) fn extend(&self, bounds: Rect) -> Rect {
        let ends = self.0.iter().filter_map(|segment| segment.end());
        ends.fold(bounds, |bounds, at| bounds.union(Rect { min: at, max: at }))
    }
}
