//! The families of clue that a template may name. To add one, give it a row here and an arm in `reading`.

use super::Shape::{self, Blob, Block, Diagonal, Edge, Path, Piece, Ray, Single, Stub, Twins, Vee};
use crate::{
    error::{Error, Result},
    generate::plan::Span,
    json::reading::{quoted, unknown},
};

#[derive(Debug)]
pub(crate) struct Family {
    /// The rule's `type`.
    pub name: &'static str,
    pub kind: Option<&'static str>,
    pub shape: Shape,
    /// How many a setter starts with on a 9×9.
    pub usual_count: usize,
    /// The usual cells of each on a 9×9, where the shape leaves that open.
    usual_cells: (usize, usize),
}

const fn row(
    name: &'static str,
    kind: &'static str,
    shape: Shape,
    usual_count: usize,
    usual_cells: (usize, usize),
) -> Family {
    Family { name, kind: if kind.is_empty() { None } else { Some(kind) }, shape, usual_count, usual_cells }
}

const FIXED: (usize, usize) = (1, 1);

static FAMILIES: &[Family] = &[
    row("box", "", Piece, 9, (9, 9)),
    row("cage", "", Blob, 14, (2, 5)),
    row("region", "extra", Blob, 2, (9, 9)),
    row("line", "thermo", Path, 8, (4, 6)),
    row("line", "slow_thermo", Path, 8, (4, 7)),
    row("line", "whisper", Path, 8, (4, 7)),
    row("line", "parity", Path, 8, (4, 7)),
    row("line", "renban", Path, 10, (3, 5)),
    row("line", "palindrome", Path, 6, (4, 7)),
    row("line", "entropic", Path, 8, (4, 7)),
    row("line", "modular", Path, 8, (4, 7)),
    row("line", "zipper", Path, 8, (5, 7)),
    row("line", "between", Path, 8, (4, 6)),
    row("line", "lockout", Path, 8, (4, 6)),
    row("line", "double_arrow", Path, 8, (4, 6)),
    row("line", "region_sum", Path, 8, (4, 7)),
    row("arrow", "", Path, 10, (3, 4)),
    row("edge", "kropki", Edge, 30, FIXED),
    row("edge", "xv", Edge, 24, FIXED),
    row("edge", "difference", Edge, 26, FIXED),
    row("edge", "sum", Edge, 22, FIXED),
    row("edge", "product", Edge, 16, FIXED),
    row("edge", "ratio", Edge, 20, FIXED),
    row("edge", "less", Edge, 60, FIXED),
    row("corner", "battenburg", Block, 10, FIXED),
    row("corner", "mathrax", Block, 12, FIXED),
    row("corner", "exclude", Block, 20, FIXED),
    row("contains", "", Block, 12, FIXED),
    row("sum", "corner", Block, 16, FIXED),
    row("sum", "group", Blob, 14, (2, 4)),
    row("sum", "little_killer", Diagonal, 16, FIXED),
    row("sum", "frame", Stub, 28, FIXED),
    row("rossini", "", Stub, 16, FIXED),
    row("sandwich", "", Ray, 18, FIXED),
    row("xsum", "", Ray, 18, FIXED),
    row("skyscraper", "", Ray, 24, FIXED),
    row("first_seen", "", Ray, 24, FIXED),
    row("distinct_count", "", Diagonal, 14, FIXED),
    row("cell", "parity", Single, 24, FIXED),
    row("cell", "odd", Single, 18, FIXED),
    row("cell", "even", Single, 18, FIXED),
    row("cell", "low", Single, 18, FIXED),
    row("cell", "high", Single, 18, FIXED),
    row("cell", "set", Single, 18, FIXED),
    row("cell", "exclude", Single, 24, FIXED),
    row("vudoku", "", Vee, 10, FIXED),
    row("clone", "", Twins, 3, (3, 6)),
    row("equal_sum", "", Twins, 6, (2, 3)),
];

impl Family {
    pub fn named(name: &str, kind: Option<&str>) -> Result<&'static Self> {
        let of_type: Vec<&Self> = FAMILIES.iter().filter(|family| family.name == name).collect();
        let kinds: Vec<&str> = of_type.iter().filter_map(|family| family.kind).collect();
        of_type.iter().copied().find(|family| family.kind == kind).ok_or_else(|| match kind {
            _ if of_type.is_empty() => {
                let mut names: Vec<_> = FAMILIES.iter().map(|family| family.name).collect();
                names.dedup();
                Error::unsupported(format!("the generator places no rules of the type {}", quoted(name)))
                    .under("type")
                    .with_fix(format!(
                        "state the rule in full and without \"count\", or use one of {}",
                        names.join(", ")
                    ))
            }
            Some(_) if kinds.is_empty() => {
                Error::invalid(format!("a {name} template has no kind")).under("kind").with_fix("remove it")
            }
            Some(kind) => unknown("kind", kind, &kinds).under("kind"),
            None => Error::invalid("the key \"kind\" is missing")
                .with_fix(format!("use one of {}", kinds.join(", "))),
        })
    }

    /// Whether the rule shows nothing but its shape, so that it can be drawn before there is a solution.
    pub fn is_shape_alone(&self) -> bool {
        matches!(self.shape, Path | Twins | Vee) || self.name == "region"
    }

    pub fn takes_value(&self) -> bool {
        let kinds = ["whisper", "modular", "lockout", "difference", "sum", "product", "ratio", "low", "high"];
        self.kind.is_some_and(|kind| kinds.contains(&kind))
    }

    pub fn usual_size(&self, digits: usize) -> Span {
        let scaled =
            |cells: usize| if cells == 9 { digits } else { (cells * (digits.min(9) + 3)).div_ceil(12) };
        let possible = self.possible_size(digits);
        Span::new(possible.nearest(scaled(self.usual_cells.0)), possible.nearest(scaled(self.usual_cells.1)))
    }

    pub fn possible_size(&self, digits: usize) -> Span {
        match (self.shape, self.kind) {
            (Piece, _) => Span::new(digits, digits),
            (Path, Some("thermo" | "renban") | None) => Span::new(2, digits.max(2)),
            (Path, Some("palindrome" | "zipper" | "between" | "lockout" | "double_arrow")) => {
                Span::new(3, 3 * digits)
            }
            (Path, _) => Span::new(2, 3 * digits),
            _ => Span::new(1, digits),
        }
    }
}
