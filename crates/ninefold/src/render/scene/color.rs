//! Colours, named by their job so that a stylesheet can replace them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Color {
    /// The background, and whatever hides the things behind it.
    Paper,
    /// Givens, grid lines and clues.
    Ink,
    /// Pencil marks and other small print.
    Pencil,
    /// Digits that are not givens.
    Entry,
    /// Thin lines that pass behind digits.
    Wire,
    /// Thermometers, and grey shapes in cells.
    Solid,
    /// Shaded cells.
    Shade,
    /// Cells whose clues are hidden.
    Fog,
    /// Black and white where a rule depends on which is which, so that a dark theme must not swap them.
    Black,
    White,
    /// A pale colour behind digits.
    Tint(u32),
    /// Any other `0xrrggbb`.
    Rgb(u32),
}

impl Color {
    pub fn hex(self) -> u32 {
        match self {
            Self::Paper | Self::White => 0xffffff,
            Self::Ink | Self::Black => 0x000000,
            Self::Pencil => 0x444444,
            Self::Entry => 0x1a56b0,
            Self::Wire => 0x8c8c8c,
            Self::Solid => 0xc8c8c8,
            Self::Shade => 0xe2e2e2,
            Self::Fog => 0xababab,
            Self::Tint(hex) | Self::Rgb(hex) => hex,
        }
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.hex().to_be_bytes();
        [red, green, blue]
    }

    /// How light it looks, from 0 to 255.
    pub fn lightness(self) -> u32 {
        let [red, green, blue] = self.channels().map(u32::from);
        (299 * red + 587 * green + 114 * blue + 500) / 1000
    }

    /// The colour for a printer with black ink alone. Small text turns solid, as a halftone would blur it.
    pub fn grey(self) -> Self {
        match self {
            Self::Entry | Self::Pencil => Self::Ink,
            Self::Tint(_) => Self::Tint(self.lightness() * 0x010101),
            Self::Rgb(_) => Self::Rgb(self.lightness() * 0x010101),
            neutral => neutral,
        }
    }

    pub(super) fn role(self) -> Option<&'static str> {
        Some(match self {
            Self::Paper => "paper",
            Self::Ink => "ink",
            Self::Pencil => "pencil",
            Self::Entry => "entry",
            Self::Wire => "wire",
            Self::Solid => "solid",
            Self::Shade => "shade",
            Self::Fog => "fog",
            Self::Black => "black",
            Self::White => "white",
            Self::Tint(_) => "tint",
            Self::Rgb(_) => return None,
        })
    }
}
