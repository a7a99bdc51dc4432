//! Sizes of paper.

use std::str::FromStr;

use crate::{
    error::Error,
    json::reading::quoted,
    render::scene::{Point, point},
};

pub(super) const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;

const NAMED: [(&str, &str); 15] = [
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("a6", "105x148mm"),
    ("b4", "250x353mm"),
    ("b5", "176x250mm"),
    ("b6", "125x176mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
    ("tabloid", "11x17in"),
    ("executive", "7.25x10.5in"),
    ("half-letter", "5.5x8.5in"),
    ("digest", "5.5x8.5in"),
    ("trade", "6x9in"),
    ("pocket", "4.25x6.87in"),
];

/// The size of a page after trimming. The default is A4.
///
/// It is read from a name (`a3` to `a6`, `b4` to `b6`, `letter`, `legal`, `tabloid`, `executive`, `half-letter`, `digest`,
/// `trade`, `pocket`), or from a width and a height in `in` or `mm`.
///
/// ```
/// use ninefold::print::Paper;
///
/// assert_eq!("trade".parse::<Paper>()?, "6x9in".parse()?);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(pub(super) Point);

impl Default for Paper {
    fn default() -> Self {
        Self(point(210.0, 297.0) * MILLIMETRE)
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.to_lowercase().replace(' ', "");
        let size = NAMED.iter().find(|(name, _)| *name == lower).map_or(lower.as_str(), |(_, size)| size);
        let size = with_unit(size).and_then(|(numbers, unit)| {
            let (width, height) = numbers.split_once(['x', '×'])?;
            Some(point(width.parse().ok()?, height.parse().ok()?) * unit)
        });
        match size {
            Some(size) if [size.x, size.y].iter().all(|side| (3.0 * INCH..=40.0 * INCH).contains(side)) => {
                Ok(Self(size))
            }
            Some(_) => {
                Err(Error::unsupported("each side of the paper must be 3 to 40 inches (77 to 1016 mm)"))
            }
            None => {
                Err(Error::invalid(format!("{} is not a size of paper", quoted(text))).with_fix(format!(
                    "write it like 6x9in or 148x210mm, or use one of {}",
                    NAMED.map(|(name, _)| name).join(", ")
                )))
            }
        }
    }
}

/// The extra margin on the bound side of a page, read from a length such as `0.25in` or `6mm`.
///
/// ```
/// assert!("6mm".parse::<ninefold::print::Gutter>().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gutter(pub(super) f32);

impl FromStr for Gutter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        length(text)
            .or((text == "0").then_some(0.0))
            .filter(|length| (0.0..=INCH).contains(length))
            .map(Self)
            .ok_or_else(|| {
                Error::invalid(format!("{} is not a gutter", quoted(text)))
                    .with_fix("give a length of up to an inch, such as 0.25in or 6mm")
            })
    }
}

/// What decides the width of a cover's spine: the paper inside (`white`, the default, `cream` or `color`), or the width
/// that the printer asks for, such as `0.31in` or `8mm`.
///
/// ```
/// assert_eq!("white".parse::<ninefold::print::Spine>()?, Default::default());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spine {
    fixed: f32,
    per_page: f32,
}

/// The thickness of a page at Amazon's KDP, in inches.
const STOCKS: [(&str, f32); 3] = [("white", 0.002252), ("cream", 0.0025), ("color", 0.002347)];

impl Spine {
    fn of_stock(inches: f32) -> Self {
        Self { fixed: 0.0, per_page: inches * INCH }
    }

    pub(super) fn width(self, pages: usize) -> f32 {
        self.fixed + self.per_page * pages as f32
    }
}

impl Default for Spine {
    fn default() -> Self {
        Self::of_stock(STOCKS[0].1)
    }
}

impl FromStr for Spine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let stock = STOCKS.iter().find(|(name, _)| *name == text).map(|&(_, inches)| Self::of_stock(inches));
        let fixed = length(text).filter(|width| (0.0..=4.0 * INCH).contains(width));
        stock.or(fixed.map(|fixed| Self { fixed, per_page: 0.0 })).ok_or_else(|| {
            Error::invalid(format!("{} is not a spine", quoted(text)))
                .with_fix("name the paper (white, cream or color), or give a width of up to 4 inches, such as 0.31in or 8mm")
        })
    }
}

fn length(text: &str) -> Option<f32> {
    with_unit(text).and_then(|(number, unit)| Some(number.trim().parse::<f32>().ok()? * unit))
}

/// What comes before the unit, and the unit in points.
fn with_unit(text: &str) -> Option<(&str, f32)> {
    [("in", INCH), ("mm", MILLIMETRE)]
        .into_iter()
        .find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))
}
