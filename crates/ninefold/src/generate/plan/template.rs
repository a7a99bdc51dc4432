//! A rule of a request that leaves its cells to the generator.

use serde_json::Value;

use super::{Mirrors, Span, read::area};
use crate::{
    document::{Annotation, Document},
    error::{Error, Result},
    generate::clues::{Family, Shape},
    grid::Cell,
    json::{reading, reading::Members},
    rules::Rule,
};

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub family: &'static Family,
    pub amount: Amount,
    /// The cells of each cage or line.
    pub size: Span,
    pub value: Option<u64>,
    /// For a jigsaw: the cells that each box gives up.
    pub displaced: Span,
    /// In reading order.
    pub area: Vec<Cell>,
    pub mirrors: Mirrors,
    pub annotation: Annotation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Some(Span),
    /// A set from which none can be removed.
    Minimal,
    All,
    Tile,
}

impl Amount {
    /// How many there may be, if clues can be added and removed one by one.
    pub fn span(self) -> Option<Span> {
        match self {
            Self::Some(span) => Some(span),
            Self::Minimal => Some(Span::ANY),
            Self::All | Self::Tile => None,
        }
    }
}

impl Template {
    pub(super) fn read(entry: &Value, whole: &Document, mirrors: Mirrors) -> Result<Self> {
        let mut members = Members::of(entry)?;
        let family = Family::named(members.name("type")?, members.optional("kind", reading::string)?)?;
        let digits = usize::from(whole.board.digits());
        let size = match family.shape {
            Shape::Path => members.optional("length", |value| read_size(value, family, digits))?,
            Shape::Blob | Shape::Twins | Shape::Piece => {
                members.optional("size", |value| read_size(value, family, digits))?
            }
            _ => None,
        };
        let is_jigsaw = family.shape == Shape::Piece;
        let displaced = if is_jigsaw { members.optional("displaced", Span::read)? } else { None };
        let mut area = members
            .optional("area", |value| area(value, whole))?
            .unwrap_or_else(|| whole.board.cells().collect());
        area.sort_unstable();
        let [id, label, style] = ["id", "label", "style"].map(|key| members.any(key).cloned());
        let template = Self {
            family,
            amount: members.required("count", |value| read_amount(value, family))?,
            size: size.unwrap_or_else(|| family.usual_size(digits)),
            value: if family.takes_value() { members.optional("value", reading::natural)? } else { None },
            displaced: displaced.unwrap_or(Span::new(1, (digits * 4 / 9).max(1))),
            area,
            mirrors,
            annotation: Annotation { id, label, style },
        };
        members.finish()?;
        template.check(whole).map(|()| template)
    }

    fn check(&self, whole: &Document) -> Result<()> {
        let has_bare_grid =
            whole.rules.iter().any(|rule| matches!(rule, Rule::Grid(grid) if grid.box_shape.is_none()));
        if self.family.shape == Shape::Piece && !has_bare_grid {
            return Err(Error::invalid("jigsaw pieces need a grid without boxes")
                .with_fix("state a \"grid\" rule in place of \"box_grid\""));
        }
        if self.family.kind == Some("modular") && self.value.is_some_and(|modulus| modulus < 2) {
            return Err(Error::invalid("a modulus is 2 or more").under("value"));
        }
        let (cells, least) = (self.area.len(), self.amount.span().map_or(0, |span| span.least));
        let room = match self.family.shape {
            Shape::Path | Shape::Blob | Shape::Twins => cells / self.size.least,
            _ => 2 * cells,
        };
        if least > room {
            return Err(Error::invalid(format!("{least} of these do not fit in {cells} cells"))
                .under("count")
                .with_fix(format!("ask for fewer than {room}")));
        }
        if self.amount == Amount::Tile
            && cells.div_ceil(self.size.most) > cells / self.size.least
            && self.family.shape == Shape::Blob
        {
            return Err(Error::invalid(format!("cages of {} cells cannot cover {cells} cells", self.size))
                .under("size")
                .with_fix("allow a second size"));
        }
        Ok(())
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.area.binary_search(&cell).is_ok()
    }

    pub fn tiles_cages(&self) -> bool {
        self.amount == Amount::Tile && self.family.shape == Shape::Blob
    }
}

fn read_size(value: &Value, family: &Family, digits: usize) -> Result<Span> {
    let (size, possible) = (Span::read(value)?, family.possible_size(digits));
    let (least, most) = (size.least.max(possible.least), size.most.min(possible.most));
    if least > most {
        return Err(Error::invalid(format!("with {digits} digits, this rule cannot have {size} cells"))
            .with_fix(format!("use {possible}")));
    }
    Ok(Span::new(least, most))
}

fn read_amount(value: &Value, family: &Family) -> Result<Amount> {
    let amount = match value.as_str() {
        None => Amount::Some(Span::read(value)?),
        Some("auto") => Amount::Some(Span::ANY),
        Some("min") => Amount::Minimal,
        Some("all") => Amount::All,
        Some("tile") => Amount::Tile,
        Some(other) => return Err(reading::unknown("count", other, &["auto", "min", "all", "tile"])),
    };
    let refuse = |cause: &str, fix: &str| Err(Error::unsupported(cause).with_fix(fix));
    match (amount, family.shape) {
        (Amount::Tile, Shape::Piece) => Ok(amount),
        (_, Shape::Piece) => refuse("boxes are placed only as a tiling", "write \"tile\""),
        (Amount::Tile, _) if family.name != "cage" => {
            refuse("only cages and boxes tile", "write a number, or \"auto\"")
        }
        (Amount::All, Shape::Path | Shape::Blob | Shape::Twins) => {
            refuse("a solution has too many of these to show them all", "write a number, or \"auto\"")
        }
        _ => Ok(amount),
    }
}
