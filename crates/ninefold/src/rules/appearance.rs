//! The customary look of a kind, in terms that need no renderer.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Appearance {
    /// No picture: a caption gives the rule in words.
    Caption,
    /// The lines of the grid.
    Borders,
    /// A region, which is shaded, struck through or left to the caption, by the pattern that it is part of.
    Region,
    /// An outline or a shade behind its cells.
    Area,
    Line(LineStyle),
    /// Thin strokes from cell to cell, such as an arrow.
    Link,
    /// A mark in each of its cells.
    InCells,
    /// A mark on the side or the corner that its cells share.
    Between,
    /// A clue in the margin.
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LineStyle {
    /// A plain coloured line. The colour is `0xrrggbb` and the width is in cell sides.
    Band {
        color: u32,
        width: f32,
        texture: Texture,
        marks_middle: bool,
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

impl LineStyle {
    pub(super) const fn band(color: u32, width: f32, texture: Texture) -> Self {
        Self::Band { color, width, texture, marks_middle: false }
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
