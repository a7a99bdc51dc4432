//! A rule of a request that leaves its cells to the generator.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use super::{Prototype, Setting, Span, Symmetries, area::area};
use crate::{
    document::{Annotation, Document},
    error::{Error, Result},
    grid::{Cell, DigitRange},
    json::{
        reading,
        reading::{Members, quoted, unknown},
    },
    rules::{CUSTOM, Descriptor, Footprint, Recipe, Rule, cage::CAGE, requestable_kinds},
};

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub kind: &'static Descriptor,
    pub recipe: &'static Recipe,
    pub amount: Amount,
    /// The cells of each cage or line.
    pub size: Span,
    /// The number that each clue must have: the request's, or else the kind's default.
    pub value: Option<u64>,
    /// For a jigsaw: the cells that each box gives up.
    pub displaced: Span,
    /// In reading order.
    pub area: Vec<Cell>,
    pub symmetries: Symmetries,
    pub images: Images,
    pub annotation: Annotation,
    /// For a kind that is not read off a solution.
    pub prototype: Option<Prototype>,
    pub setting: Arc<Setting>,
}

/// What the images of a clue say. If each said the same as its original, every solution would have a mirrored twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Images {
    /// The same, but for any numbers that are read off the solution.
    Alike,
    /// They may run the other way.
    MayTurn,
    /// They may be of this other template's kind.
    MayBeOf(usize),
    /// Not all the same: these are the dots that tell a solution from its twins.
    Unlike,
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
    pub(super) fn read(
        entry: &Value,
        whole: &Document,
        setting: &Arc<Setting>,
        symmetries: Symmetries,
    ) -> Result<Self> {
        let mut members = Members::of(entry)?;
        let (name, kind) = (members.name("type")?, members.optional("kind", reading::string)?);
        let (kind, recipe, prototype, definition) = if name == CUSTOM.rule_type && kind.is_none() {
            let (prototype, recipe, definition) = Prototype::of_custom(&mut members, whole)?;
            (&CUSTOM, recipe, Some(prototype), definition)
        } else {
            let (kind, recipe) = find_kind(name, kind)?;
            (kind, recipe, recipe.read_off.is_none().then(|| Prototype::of_kind(kind.entry())), None)
        };
        let digits = usize::from(whole.board.digits());
        let size = match recipe.footprint {
            Footprint::Path => members.optional("length", |value| read_size(value, recipe, digits))?,
            Footprint::Blob | Footprint::Twins | Footprint::Piece => {
                members.optional("size", |value| read_size(value, recipe, digits))?
            }
            Footprint::Single
            | Footprint::Edge
            | Footprint::Block
            | Footprint::Vee
            | Footprint::Ray
            | Footprint::Stub
            | Footprint::Diagonal => None,
        };
        let is_jigsaw = recipe.footprint == Footprint::Piece;
        let displaced = if is_jigsaw { members.optional("displaced", Span::read)? } else { None };
        let mut area = members
            .optional("area", |value| area(value, whole))?
            .unwrap_or_else(|| whole.board.cells().collect());
        area.sort_unstable();
        let [id, label, style] = ["id", "label", "style"]
            .map(|key| members.any(key).cloned().or_else(|| prototype.as_ref()?.member(key)));
        let size =
            prototype.as_ref().and_then(Prototype::cell_count).map(|count| Span::new(count, count)).or(size);
        let template = Self {
            kind,
            recipe,
            amount: members.required("count", |value| read_amount(value, kind, recipe))?,
            size: size.unwrap_or_else(|| usual_size(recipe, digits)),
            value: if prototype.is_some() {
                None
            } else {
                read_value(&mut members, kind, recipe, whole.board.range())?
            },
            displaced: displaced.unwrap_or(Span::new(1, (digits * 4 / 9).max(1))),
            area,
            symmetries,
            images: Images::Alike,
            annotation: Annotation { id, label, style, definition },
            prototype,
            setting: Arc::clone(setting),
        };
        members.finish()?;
        template.check(whole).map(|()| template)
    }

    fn check(&self, whole: &Document) -> Result<()> {
        let has_bare_grid =
            whole.rules.iter().any(|rule| matches!(rule, Rule::Grid(grid) if grid.box_shape.is_none()));
        if self.recipe.footprint == Footprint::Piece && !has_bare_grid {
            return Err(Error::invalid("jigsaw pieces need a grid without boxes")
                .with_fix("state a \"grid\" rule in place of \"box_grid\""));
        }
        if self.setting.has_values()
            && self.amount.span().is_none()
            && self.recipe.footprint != Footprint::Piece
        {
            return Err(Error::unsupported("clues that read cell values can neither tile nor all be shown")
                .under("count")
                .with_fix("write a number, or \"auto\""));
        }
        if let Some(prototype) = &self.prototype {
            // A mistake in the rule shows on any cells.
            let count = if self.recipe.footprint == Footprint::Edge { 2 } else { self.size.least };
            if prototype
                .cell_count()
                .is_some_and(|named| named != count || self.recipe.footprint == Footprint::Single)
            {
                return Err(Error::invalid("this shape does not have a cell for each name").under("names"));
            }
            prototype.on(&whole.board.cells().take(count).collect::<Vec<_>>(), &self.setting)?;
        }
        let (cells, least) = (self.area.len(), self.amount.span().map_or(0, |span| span.least));
        let room = match self.recipe.footprint {
            Footprint::Path | Footprint::Blob | Footprint::Twins => cells / self.size.least,
            Footprint::Piece
            | Footprint::Single
            | Footprint::Edge
            | Footprint::Block
            | Footprint::Vee
            | Footprint::Ray
            | Footprint::Stub
            | Footprint::Diagonal => 2 * cells,
        };
        if least > room {
            return Err(Error::invalid(format!("{least} of these do not fit in {cells} cells"))
                .under("count")
                .with_fix(format!("ask for fewer than {room}")));
        }
        if self.amount == Amount::Tile
            && cells.div_ceil(self.size.most) > cells / self.size.least
            && self.recipe.footprint == Footprint::Blob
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

    /// Whether a clue and its images can rule out the mirror image of a solution.
    pub fn tells_sides_apart(&self) -> bool {
        self.images != Images::Alike
            || !self.recipe.is_shape_alone && self.recipe.footprint != Footprint::Piece
    }

    pub fn tiles_cages(&self) -> bool {
        self.amount == Amount::Tile && self.recipe.footprint == Footprint::Blob
    }
}

fn find_kind(name: &str, kind: Option<&str>) -> Result<(&'static Descriptor, &'static Recipe)> {
    let placeable = requestable_kinds().filter_map(|row| Some((row, row.recipe.as_ref()?)));
    let of_type: Vec<_> = placeable.clone().filter(|(row, _)| row.rule_type == name).collect();
    let kinds: Vec<&str> = of_type.iter().filter_map(|(row, _)| row.kind).collect();
    of_type.iter().copied().find(|(row, _)| row.kind == kind).ok_or_else(|| match kind {
        _ if of_type.is_empty() => {
            let types =
                BTreeSet::from_iter(placeable.map(|(row, _)| row.rule_type).chain([CUSTOM.rule_type]));
            let types = Vec::from_iter(types).join(", ");
            Error::unsupported(format!("the generator places no rules of the type {}", quoted(name)))
                .under("type")
                .with_fix(format!("state the rule in full and without \"count\", or use one of {types}"))
        }
        Some(_) if kinds.is_empty() => {
            Error::invalid(format!("a {name} template has no kind")).under("kind").with_fix("remove it")
        }
        Some(kind) => unknown("kind", kind, &kinds).under("kind"),
        None => {
            Error::invalid("the key \"kind\" is missing").with_fix(format!("use one of {}", kinds.join(", ")))
        }
    })
}

/// A request may fix the number of a line, an edge or a cell. Totals of more cells are read off the solution.
fn read_value(
    members: &mut Members,
    kind: &Descriptor,
    recipe: &Recipe,
    digits: DigitRange,
) -> Result<Option<u64>> {
    let may_be_fixed = matches!(recipe.footprint, Footprint::Path | Footprint::Edge | Footprint::Single);
    let Some((parameter, least)) = kind.number().filter(|_| may_be_fixed) else { return Ok(None) };
    let value = members.optional("value", |value| reading::at_least(least, value))?;
    Ok(value.or_else(|| parameter.default_for(digits)?.as_u64()))
}

fn possible_size(recipe: &Recipe, digits: usize) -> Span {
    let (least, most) = (recipe.possible_cells)(digits);
    Span::new(least, most)
}

/// The recipe's sizes, which are for 9 digits, shrunk by a twelfth for each digit fewer.
fn usual_size(recipe: &Recipe, digits: usize) -> Span {
    let scaled = |cells: usize| if cells == 9 { digits } else { (cells * (digits.min(9) + 3)).div_ceil(12) };
    let (possible, (least, most)) = (possible_size(recipe, digits), recipe.usual_cells);
    Span::new(possible.nearest(scaled(least)), possible.nearest(scaled(most)))
}

fn read_size(value: &Value, recipe: &Recipe, digits: usize) -> Result<Span> {
    let (size, possible) = (Span::read(value)?, possible_size(recipe, digits));
    let (least, most) = (size.least.max(possible.least), size.most.min(possible.most));
    if least > most {
        return Err(Error::invalid(format!("with {digits} digits, this rule cannot have {size} cells"))
            .with_fix(format!("use {possible}")));
    }
    Ok(Span::new(least, most))
}

fn read_amount(value: &Value, kind: &Descriptor, recipe: &Recipe) -> Result<Amount> {
    let amount = match value.as_str() {
        None => Amount::Some(Span::read(value)?),
        Some("auto") => Amount::Some(Span::ANY),
        Some("min") => Amount::Minimal,
        Some("all") => Amount::All,
        Some("tile") => Amount::Tile,
        Some(other) => return Err(reading::unknown("count", other, &["auto", "min", "all", "tile"])),
    };
    let refuse = |cause: &str, fix: &str| Err(Error::unsupported(cause).with_fix(fix));
    match (amount, recipe.footprint) {
        (Amount::Tile, Footprint::Piece) => Ok(amount),
        (_, Footprint::Piece) => refuse("boxes are placed only as a tiling", "write \"tile\""),
        (Amount::Tile, _) if kind != &CAGE => {
            refuse("only cages and boxes tile", "write a number, or \"auto\"")
        }
        (Amount::All, Footprint::Path | Footprint::Blob | Footprint::Twins) => {
            refuse("a solution has too many of these to show them all", "write a number, or \"auto\"")
        }
        _ => Ok(amount),
    }
}
