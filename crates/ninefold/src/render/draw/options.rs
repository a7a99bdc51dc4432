//! What a drawing shows besides the puzzle.

use std::str::FromStr;

use ninefold_solver::limits::Limits;

use super::evidence::Evidence;
use crate::{
    document::{Document, Light},
    error::Error,
    explain::Step,
    grid::{Grid, HiddenValues},
    json::reading::unknown,
};

/// The node limit of the search for the digits that clear fog, where a file stores none. Set by hand.
const MOST_NODES: u64 = 2_000_000;

/// What stands for the digits in the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbols {
    /// 1, 2, 3 and so on.
    #[default]
    Digits,
    /// A for 1, B for 2 and so on.
    Letters,
    /// A disc of one colour for each digit.
    Colors,
}

/// Reads `digits`, `letters` or `colors`.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "digits" => Ok(Self::Digits),
            "letters" => Ok(Self::Letters),
            "colors" | "colours" => Ok(Self::Colors),
            _ => Err(unknown("kind of symbol", name, &["digits", "letters", "colors"])),
        }
    }
}

/// Which rules are written under the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Captions {
    /// No rules, and no title either.
    None,
    /// Those that have no picture, or one that does not explain itself.
    #[default]
    Needed,
    /// Every rule.
    All,
}

/// Reads `none`, `needed` or `all`.
impl FromStr for Captions {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "none" => Ok(Self::None),
            "needed" => Ok(Self::Needed),
            "all" => Ok(Self::All),
            _ => Err(unknown("choice of captions", name, &["none", "needed", "all"])),
        }
    }
}

/// How to draw a puzzle. By default it has its title, its givens, and the rules that need words.
///
/// ```
/// use ninefold::{Captions, DrawOptions, Puzzle};
///
/// let puzzle: Puzzle = "1.3..4.22..3.3.1".parse()?;
/// let bare_board = DrawOptions::new().digits(false).captions(Captions::None);
/// assert!(!puzzle.to_svg(&bare_board).contains("<text"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DrawOptions {
    pub(crate) entries: Option<Grid>,
    pub(crate) hidden_values: Option<HiddenValues>,
    pub(crate) pencil_marks: Option<Vec<Vec<u8>>>,
    pub(crate) step: Option<Evidence>,
    /// Words to write under the grid, before the rules.
    pub(crate) hint: Option<String>,
    pub(crate) symbols: Symbols,
    pub(crate) captions: Captions,
    pub(crate) hides_digits: bool,
    pub(crate) sees_through_fog: bool,
    pub(crate) has_coordinates: bool,
    pub(crate) is_grey: bool,
    /// Whether digits are as large, and lines as strong, as the cells allow.
    pub(crate) is_large: bool,
    /// Whether the clues alone are so.
    pub(crate) has_large_clues: bool,
}

impl DrawOptions {
    /// What a drawing of the document shows.
    pub(crate) fn light(&self, document: &Document) -> Light {
        match &self.entries {
            _ if self.sees_through_fog => Light::default(),
            Some(entries) => Light::of_grid(document, entries, &Limits::new().max_nodes(MOST_NODES)),
            None => Light::at_start(document),
        }
    }

    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Digits to write in the cells that have no given: a solution, or a player's progress.
    pub fn entries(self, entries: Grid) -> Self {
        Self { entries: Some(entries), ..self }
    }

    /// Shows the shading, regions, loops and other layers of a solution.
    pub fn hidden_values(self, hidden_values: HiddenValues) -> Self {
        Self { hidden_values: Some(hidden_values), ..self }
    }

    /// Small digits for the empty cells, in place of the puzzle's own `candidates`: a list for each place of
    /// the grid, row after row.
    pub fn pencil_marks(self, pencil_marks: Vec<Vec<u8>>) -> Self {
        Self { pencil_marks: Some(pencil_marks), ..self }
    }

    /// Highlights a step: its houses, cells, candidates and links, and what it places or removes.
    pub fn step(self, step: Step) -> Self {
        Self { step: Some(step.into()), ..self }
    }

    /// What stands for the digits.
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Which rules are written under the grid.
    pub fn captions(self, captions: Captions) -> Self {
        Self { captions, ..self }
    }

    /// With `false`, leaves out givens, entries and pencil marks, for a page that lays its own over the board.
    pub fn digits(self, shows_digits: bool) -> Self {
        Self { hides_digits: !shows_digits, ..self }
    }

    /// With `false`, shows what fog hides and only tints its cells, for the puzzle's setter. Otherwise the fog is as
    /// the right [`entries`](Self::entries) leave it.
    pub fn fog(self, hides: bool) -> Self {
        Self { sees_through_fog: !hides, ..self }
    }

    /// Numbers the rows and columns.
    pub fn coordinates(self, has_coordinates: bool) -> Self {
        Self { has_coordinates, ..self }
    }

    /// Uses black, white and greys alone.
    pub fn greyscale(self, is_grey: bool) -> Self {
        Self { is_grey, ..self }
    }

    /// Makes digits and clues as large as the cells allow.
    pub fn large_print(self, is_large: bool) -> Self {
        Self { is_large, ..self }
    }
}
