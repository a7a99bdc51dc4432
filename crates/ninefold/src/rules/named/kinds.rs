//! The descriptor table of the kinds that [`Named`] holds: cages, marked cells, outside clues and global rules.

use super::{Named, NamedRow, lower};
use crate::{
    error::{Error, Result},
    grid::Board,
    rules::{
        Appearance, AreaStyle, CellStyle, Descriptor, Frame, Gesture, MarginStyle, Parameter, ParameterType,
        shape,
    },
};

/// Declares [`NamedKind`] from its rows, and ties each row's reader to its own variant.
macro_rules! named_kinds {
    ($($name:ident = $row:expr),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum NamedKind {
            $($name),+
        }

        static ROWS: [NamedRow; NamedKind::ALL.len()] = [$({
            let mut row = const { $row };
            row.descriptor.read = |fields| Named::read(NamedKind::$name, fields);
            row
        }),+];

        pub(crate) static KINDS: &[&Descriptor] = &[$(&ROWS[NamedKind::$name as usize].descriptor),+];

        impl NamedKind {
            pub(super) const ALL: &[Self] = &[$(Self::$name),+];

            pub(super) fn row(self) -> &'static NamedRow {
                &ROWS[self as usize]
            }
        }
    };
}

const A_DIGIT: &[Parameter] = &[Parameter::new("value", ParameterType::Digit)];
const A_PRODUCT: &[Parameter] = &[Parameter::number("value", 1), flag("repeats")];
const A_RANK: &[Parameter] = &[Parameter::number("value", 1), flag("ties")];
const A_SUM: &[Parameter] = &[Parameter::number("sum", 0)];
const A_POSITIVE_SUM: &[Parameter] = &[Parameter::number("sum", 1)];

const DOORWAY: Frame = Frame::Polylines(&[&[(-0.27, 0.27), (-0.27, -0.27), (0.27, -0.27), (0.27, 0.27)]]);
const ROOF: Frame = Frame::Polylines(&[&[(-0.27, -0.1), (0.0, -0.34), (0.27, -0.1)]]);
const UNDERLINE: Frame = Frame::Polylines(&[&[(-0.27, 0.25), (0.27, 0.25)]]);

/// The totals that a Rellik cage can make are kept in 128 bits.
const MAX_RELLIK_SUM: u64 = 127;

named_kinds!(
    ProductCage = NamedRow {
        descriptor: Descriptor {
            noun: "product cage",
            heading: "Product Cages",
            sentence: "The digits in a cage marked × multiply to its number, and do not repeat.",
            parameters: A_PRODUCT,
            ..kind("product_cage", Gesture::Cells, Appearance::Area(AreaStyle::DASHED))
        },
        flag: Some(("repeats", "The digits in a cage marked × multiply to its number, and may repeat.")),
        clue: "{value}×",
        states: |cage, digits| smooth_divisors(cage.value, digits.highest().into()),
        ..row(lower::product_cage)
    },
    RellikCage = NamedRow {
        descriptor: Descriptor {
            noun: "Rellik cage",
            heading: "Rellik Cages",
            sentence: "In a cage marked ≠, no digit repeats, and no one or more of the digits add up to its \
                       number.",
            parameters: A_POSITIVE_SUM,
            iss: &["RellikCage"],
            ..kind("rellik_cage", Gesture::Cells, Appearance::Area(AreaStyle::DASHED))
        },
        clue: "≠{value}",
        check: check_rellik_sum,
        states: |cage, digits| {
            let small = digits.iter().filter(|&digit| u64::from(digit) <= cage.value).count() as u64;
            (1 << small).min((small + 1).saturating_pow(cage.cells.len() as u32))
        },
        ..row(lower::rellik_cage)
    },
    EqualityCage = NamedRow {
        descriptor: Descriptor {
            noun: "equality cage",
            heading: "Equality Cages",
            sentence: "In a cage marked ½, no digit repeats. Half of the digits are odd and half are even; \
                       half are {low} or less and half are {high} or more.",
            iss: &["EqualityCage"],
            ..kind("equality_cage", Gesture::Cells, Appearance::Area(AreaStyle::DASHED))
        },
        clue: "½",
        check: |cage, _| require(cage.cells.len() % 2 == 0, "cells", "the number of cells must be even"),
        ..row(lower::equality_cage)
    },
    Lunchbox = NamedRow {
        descriptor: Descriptor {
            noun: "lunchbox",
            heading: "Lunchboxes",
            sentence: "In a lunchbox, a grey strip with a number, no digit repeats, and the digits between the \
                       smallest and the largest add up to the number.",
            parameters: A_SUM,
            iss: &["Lunchbox"],
            ..kind("lunchbox", Gesture::Sequence, Appearance::Area(AreaStyle::Strip))
        },
        clue: "{value}",
        check: |strip, _| require(strip.cells.len() > 1, "cells", "a lunchbox needs two cells or more"),
        ..row(lower::lunchbox)
    },
    MagicSquare = NamedRow {
        descriptor: Descriptor {
            noun: "magic square",
            heading: "Magic Square",
            sentence: "In a shaded magic square no digit repeats, and its rows, its columns and its two \
                       diagonals all have the same total.",
            ..kind("magic_square", Gesture::Cells, Appearance::Area(AreaStyle::Shade(0xfbe9b0)))
        },
        check: |square, _| {
            let (cells, side) = (shape::sorted(&square.cells), square.cells.len().isqrt() as u8);
            require(cells == shape::rectangle(cells[0], side, side), "cells", "the cells must fill a square")
        },
        ..row(lower::magic_square)
    },
    Fortress = NamedRow {
        descriptor: Descriptor {
            noun: "fortress",
            heading: "Fortress",
            sentence: "A grey cell with arrowheads that point outward is larger than each cell that they point at.",
            ..kind(
                "fortress",
                Gesture::Cells,
                Appearance::InCells(CellStyle::Arrowheads { point_outward: true })
            )
        },
        ..row(|rule, geometry, model| lower::against_neighbours(rule, geometry, model, |own, other| own
            > other))
    },
    Minimum = NamedRow {
        descriptor: Descriptor {
            noun: "minimum cell",
            heading: "Minimum Cells",
            sentence: "A grey cell with arrowheads that point inward is smaller than each cell that they come from.",
            ..kind(
                "minimum",
                Gesture::Cells,
                Appearance::InCells(CellStyle::Arrowheads { point_outward: false })
            )
        },
        ..row(|rule, geometry, model| lower::against_neighbours(rule, geometry, model, |own, other| own
            < other))
    },
    ColumnIndex = NamedRow {
        descriptor: Descriptor {
            noun: "column indexer",
            heading: "Column Indexing",
            sentence: "A digit in a red cell tells in which column of its row the number of its own column stands.",
            iss: &["Indexing~C"],
            ..kind("column_index", Gesture::Cells, Appearance::InCells(CellStyle::Shade(0xf8c4c0)))
        },
        ..row(|rule, geometry, model| lower::indexers(rule, geometry, model, false))
    },
    RowIndex = NamedRow {
        descriptor: Descriptor {
            noun: "row indexer",
            heading: "Row Indexing",
            sentence: "A digit in a blue cell tells in which row of its column the number of its own row stands.",
            iss: &["Indexing~R"],
            ..kind("row_index", Gesture::Cells, Appearance::InCells(CellStyle::Shade(0xc3ddf7)))
        },
        ..row(|rule, geometry, model| lower::indexers(rule, geometry, model, true))
    },
    Friendly = NamedRow {
        descriptor: Descriptor {
            noun: "friendly cell",
            heading: "Friendly Cells",
            sentence: "The digit in a green cell is the number of its row, of its column or of its box.",
            needs_boxes: true,
            ..kind("friendly", Gesture::Cells, Appearance::InCells(CellStyle::Shade(0xc9ecc4)))
        },
        // Each rule numbers the boxes, so this keeps the rules few.
        states: |_, digits| 8192 / u64::from(digits.count()),
        ..row(lower::friendly)
    },
    NumberedRoom = NamedRow {
        descriptor: Descriptor {
            noun: "numbered room clue",
            heading: "Numbered Rooms",
            sentence: "A clue outside the grid is the digit in the Nth cell from it, where N is the digit in \
                       the first cell.",
            parameters: A_DIGIT,
            iss: &["NumberedRoom"],
            ..kind("numbered_room", Gesture::Ray, Appearance::Outside(MarginStyle::Number(DOORWAY)))
        },
        ..row(lower::numbered_room)
    },
    HiddenSkyscraper = NamedRow {
        descriptor: Descriptor {
            noun: "hidden skyscraper clue",
            heading: "Hidden Skyscrapers",
            sentence: "A clue outside the grid is the first digit, seen from there, that is smaller than one \
                       before it.",
            parameters: A_DIGIT,
            iss: &["HiddenSkyscraper"],
            ..kind("hidden_skyscraper", Gesture::Ray, Appearance::Outside(MarginStyle::Number(ROOF)))
        },
        ..row(lower::hidden_skyscraper)
    },
    FullRank = NamedRow {
        descriptor: Descriptor {
            noun: "rank clue",
            heading: "Full Rank",
            sentence: "Each row and column, read from each end, is a number. A clue outside the grid gives the \
                       rank of the number read from there, where 1 is the smallest. No other number equals it.",
            parameters: A_RANK,
            iss: &["FullRank"],
            ..kind("full_rank", Gesture::Ray, Appearance::Outside(MarginStyle::Number(UNDERLINE)))
        },
        flag: Some((
            "ties",
            "Each row and column, read from each end, is a number. A clue outside the grid is 1 more than how \
             many of them are smaller than the number read from there.",
        )),
        clue: "{value}",
        needs_grid: true,
        check: |clue, board| {
            is_one_grid(clue, board)?;
            require(clue.cells.len() == usize::from(board.digits()), "cells", "list the whole row or column")
        },
        states: |_, _| 4,
        ..row(lower::full_rank)
    },
    DistinctRanks = NamedRow {
        descriptor: Descriptor {
            noun: "rule against tied ranks",
            heading: "No Tied Ranks",
            sentence: "The rows and columns, each read from both ends, are all different numbers.",
            iss: &["FullRankTies~none"],
            ..kind("distinct_ranks", Gesture::Switch, Appearance::Caption)
        },
        needs_grid: true,
        check: is_one_grid,
        states: |_, _| 16,
        ..row(lower::distinct_ranks)
    },
    AntiTaxicab = NamedRow {
        descriptor: Descriptor {
            noun: "anti-taxicab rule",
            heading: "Anti-Taxicab",
            sentence: "Two cells with the digit N are never exactly N steps apart, counted along rows and columns.",
            iss: &["AntiTaxicab"],
            ..kind("anti_taxicab", Gesture::Switch, Appearance::Caption)
        },
        states: |_, digits| 16 * (u64::from(digits.highest()) + 1),
        ..row(lower::anti_taxicab)
    },
    AntiQueen = NamedRow {
        descriptor: Descriptor {
            noun: "anti-queen rule",
            heading: "Anti-Queen",
            sentence: "No two cells with the digit {value} share a row, a column or a diagonal of any length.",
            parameters: A_DIGIT,
            ..kind("anti_queen", Gesture::Switch, Appearance::Caption)
        },
        ..row(lower::anti_queen)
    },
    GlobalMod = NamedRow {
        descriptor: Descriptor {
            noun: "global modular rule",
            heading: "Global Mod",
            sentence: "The digits of every 2×2 block leave all three remainders when divided by 3.",
            iss: &["GlobalMod"],
            ..kind("global_mod", Gesture::Switch, Appearance::Caption)
        },
        ..row(lower::global_mod)
    },
    DutchFlatmates = NamedRow {
        descriptor: Descriptor {
            noun: "flatmate rule",
            heading: "Dutch Flatmates",
            sentence: "Every {middle} has a {smallest} directly above it, or a {largest} directly below it, or both.",
            iss: &["DutchFlatmates"],
            ..kind("dutch_flatmates", Gesture::Switch, Appearance::Caption)
        },
        ..row(lower::dutch_flatmates)
    },
    Doppelganger = NamedRow {
        descriptor: Descriptor {
            noun: "doppelganger rule",
            heading: "Doppelganger",
            sentence: "Every row, column and box holds a 0, and so lacks one other digit. No two rows lack the same \
                       digit, nor two columns, nor two boxes. The row, column and box of a 0 all lack different digits.",
            needs_boxes: true,
            iss: &["Doppelganger"],
            ..kind("doppelganger", Gesture::Switch, Appearance::Caption)
        },
        check: |_, board| {
            let fits = board.range().lowest() == 0
                && [board.rows(), board.cols()] == [u16::from(board.range().highest()); 2];
            require(fits, "type", "the board must be N×N, with the digits 0 to N")
        },
        // The floor keeps the number of hidden variables low.
        states: |_, digits| (32_768 / u64::from(digits.count()).pow(2)).max(64),
        ..row(lower::doppelganger)
    },
);

const fn kind(rule_type: &'static str, gesture: Gesture, look: Appearance) -> Descriptor {
    let base = Descriptor::of_type(rule_type, |_| unreachable!("named_kinds! gives each row its reader"));
    Descriptor { version: 2, gesture, look, ..base }
}

const fn row(lower: fn(&Named, &crate::rules::Geometry, &mut crate::model::Builder)) -> NamedRow {
    NamedRow {
        descriptor: kind("", Gesture::Switch, Appearance::Caption),
        flag: None,
        clue: "",
        needs_grid: false,
        check: |_, _| Ok(()),
        lower,
        states: |_, digits| digits.count().max(16).into(),
    }
}

const fn flag(key: &'static str) -> Parameter {
    Parameter::new(key, ParameterType::Flag).optional()
}

fn require(holds: bool, key: &str, cause: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(cause).under(key)) }
}

fn check_rellik_sum(cage: &Named, _: &Board) -> Result<()> {
    if cage.value > MAX_RELLIK_SUM {
        return Err(Error::unsupported(format!("the sum is past the limit of {MAX_RELLIK_SUM}")).under("sum"));
    }
    Ok(())
}

fn is_one_grid(_: &Named, board: &Board) -> Result<()> {
    let is_square = [board.rows(), board.cols()] == [u16::from(board.digits()); 2];
    require(is_square, "type", "ranks need a board with as many rows and columns as digits")
}

/// How many divisors of `number` have no prime factor above `largest`.
fn smooth_divisors(mut number: u64, largest: u64) -> u64 {
    let choices = |factor: u64| {
        let mut choices = 1;
        while number.is_multiple_of(factor) {
            (number, choices) = (number / factor, choices + 1);
        }
        choices
    };
    (2..=largest).map(choices).product()
}
