//! The customary look of a kind, as declarative styles that need no renderer. A kind's [`Appearance`] gives the
//! figure, and a rule's [`Inscription`] what is written in it. Colours are `0xrrggbb`, and lengths are in cell sides.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Appearance {
    /// No picture: a caption gives the rule in words.
    Caption,
    /// The lines of the grid.
    Borders,
    Region(RegionStyle),
    /// An outline or a shade behind its cells.
    Area(AreaStyle),
    Line(LineStyle),
    /// Thin strokes from cell to cell, such as an arrow.
    Link,
    /// A mark in each of its cells.
    InCells(CellStyle),
    /// A mark on the side or the corner that its cells share.
    Between(MarkStyle),
    /// A clue in the margin.
    Outside(MarginStyle),
}

/// What a rule's parameters add to its kind's figure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Inscription {
    Blank,
    Text(String),
    /// Digits of the puzzle, which a drawing may show as letters.
    Digits(Vec<u8>),
    /// The figure's second form: a dot is black, and an arrow in the margin points away from the grid.
    Inverse,
}

impl Inscription {
    pub(super) fn number(number: u64) -> Self {
        Self::Text(number.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Circle,
    Square,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegionStyle {
    /// Left to the caption.
    Unmarked,
    Grey,
    /// A colour and a letter of its own.
    Pastel,
    /// A line through its cells if they lie on a diagonal, and otherwise grey.
    Diagonal,
    /// As `Diagonal` if it is part of a named pattern such as Windoku, and otherwise unmarked.
    ByPattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AreaStyle {
    /// A dashed or dotted cage, with the inscription in its corner. `has_sample` puts one beside its caption.
    Outline {
        is_dotted: bool,
        has_sample: bool,
    },
    /// A wide grey stroke through the cells in order, with the inscription in the first.
    Strip,
    Shade(u32),
    /// A colour and a letter of its own.
    Pastel,
}

impl AreaStyle {
    pub(super) const DASHED: Self = Self::Outline { is_dotted: false, has_sample: false };
    pub(super) const DOTTED: Self = Self::Outline { is_dotted: true, has_sample: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellStyle {
    /// A filled shape, which is the usual grey without a `tint`. Those that share a cell nest.
    Shape {
        marker: Marker,
        tint: Option<u32>,
        has_rim: bool,
    },
    /// The inscription's digits, small, along a side of the cell.
    Digits {
        are_struck_out: bool,
    },
    /// A pale circle with a rim.
    Disc,
    /// A hollow shape, with the inscription in the cell's corner and an arrowhead for each of the rule's directions.
    Ring(Marker),
    Shade(u32),
    /// Grey cells, with an arrowhead on each side that faces a plain cell.
    Arrowheads {
        point_outward: bool,
    },
    /// The same small letter in each cell.
    Tag,
    /// A grey dot between two cells that touch, and otherwise a tag.
    DotOrTag,
    /// A thick line between two cells.
    Border,
}

impl CellStyle {
    pub(super) const fn grey(marker: Marker) -> Self {
        Self::Shape { marker, tint: None, has_rim: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkStyle {
    Dot,
    /// The inscription in bold, with no frame.
    Letter,
    /// An inequality sign that points at the first cell.
    Chevron,
    /// The inscription in a rounded box. A `sign` goes before it where the puzzle has pills of two signs.
    Pill {
        sign: Option<&'static str>,
    },
    /// The inscription in a circle. A `sign` goes before it where it could be taken for a quadruple.
    Disc {
        sign: Option<&'static str>,
    },
    /// The inscription in a circle, struck through.
    StruckDisc,
    /// The inscription's digits in a circle, in one row or two.
    Quadruple,
    Chequer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MarginStyle {
    /// The inscription. It is framed where the puzzle has two or more such kinds.
    Number(Frame),
    /// The inscription, with a small arrow along its cells.
    Pointer,
    /// An arrow alone.
    Arrow,
}

/// What tells kinds of outside number apart. Points are across and down from the number's middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Frame {
    Circle,
    Square,
    Diamond,
    Polygon(&'static [(f32, f32)]),
    Polylines(&'static [&'static [(f32, f32)]]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LineStyle {
    /// A plain coloured line.
    Band {
        color: u32,
        width: f32,
        texture: Texture,
        spot: Option<Spot>,
    },
    Thermometer {
        is_hollow: bool,
    },
    /// A thin line with a circle at each end. `is_doubled` adds an inner ring where plain circles are drawn
    /// too.
    Circles {
        is_doubled: bool,
    },
    Diamonds,
}

/// A mark on a coloured line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Middle,
    /// A diamond on the first cell.
    Start,
    /// A ring on each end.
    Ends,
}

impl LineStyle {
    pub(super) const fn band(color: u32, width: f32, texture: Texture) -> Self {
        Self::Band { color, width, texture, spot: None }
    }
}

/// What tells bands apart where there is no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Texture {
    Plain,
    Stripe,
    Dots,
    Stitches,
    Blocks,
    Beads,
    Rungs,
}
