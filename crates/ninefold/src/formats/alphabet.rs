//! The ways in which text writes a cell, and the digits above 9 in particular.

use crate::{
    error::Error,
    grid::{DigitRange, Digits, SAMURAI_CELLS, SAMURAI_SIDE, SIZES},
};

/// How text writes the digits of a puzzle that has more than nine. Digits that do not start at 1 are written as
/// numbers, or as digits and then letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// Decimal numbers with spaces between them.
    Numbers,
    /// `1` to `9`, then `A` for 10, `B` for 11 and so on.
    #[default]
    DigitsThenLetters,
    /// `A` for 1, `B` for 2 and so on, up to 26.
    Letters,
    /// `0` for 1 up to `F` for 16.
    Hexadecimal,
}

impl Alphabet {
    /// The characters for 1, 2, 3 and so on. Numbers have one only up to 9.
    pub(crate) fn characters(self) -> &'static [u8] {
        match self {
            Self::Numbers => b"123456789",
            Self::DigitsThenLetters => b"123456789ABCDEFGHIJKLMNOPQRSTUVW",
            Self::Letters => b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::Hexadecimal => b"0123456789ABCDEF",
        }
    }

    /// The alphabet that a whole puzzle of so many digits is written in.
    pub(crate) fn of(symbols: &[Symbol], digits: usize) -> Self {
        let has = |test: fn(char) -> bool| {
            symbols.iter().any(|symbol| matches!(symbol, &Symbol::Character(c) if test(c)))
        };
        let has_letter = || has(|c| c.is_ascii_alphabetic() && !is_blank(c));
        if digits <= 9 || (symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(_))) && !has_letter())
        {
            Self::Numbers
        } else if !has(|c| matches!(c, '1'..='9')) {
            Self::Letters
        } else if digits == 16
            && !has(|c| matches!(c, 'G' | 'g'))
            && has(|c| c == '0')
            && has(|c| c != '0' && is_blank(c))
        {
            Self::Hexadecimal
        } else {
            Self::DigitsThenLetters
        }
    }

    /// The digit that a symbol stands for, 0 for a blank; `None` if it is neither.
    pub(crate) fn digit(self, symbol: Symbol, digits: usize) -> Option<u8> {
        match symbol {
            Symbol::Character(character) => {
                let wanted = character.to_ascii_uppercase();
                let at = self.characters().iter().take(digits).position(|&known| char::from(known) == wanted);
                at.map(|at| at as u8 + 1).or(is_blank(character).then_some(0))
            }
            Symbol::Number(number) => u8::try_from(number).ok().filter(|&digit| usize::from(digit) <= digits),
            Symbol::Marks(_) | Symbol::Entered(_) => None,
        }
    }
}

/// One cell as it is written, before the whole puzzle shows what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Character(char),
    /// A number of more than one character.
    Number(u32),
    /// Several pencil marks.
    Marks(Digits),
    /// A player's digit.
    Entered(u8),
}

impl Symbol {
    pub const BLANK: Self = Self::Character('.');

    /// A field that holds a word where a cell should be.
    pub const TEXT: Self = Self::Character('\u{FFFC}');

    /// A field that holds one cell: nothing, one character, or a number that may be written like `5.00` or `1.2E+01`.
    pub fn of_field(field: &str) -> Option<Self> {
        let number = whole_number(field);
        let mut characters = number.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Some(Self::BLANK),
            (Some(only), None) => Some(Self::Character(only)),
            _ if number.len() == 2 && number.bytes().all(|byte| byte.is_ascii_digit()) => {
                number.parse().ok().map(Self::Number)
            }
            _ => {
                let number: f32 =
                    field.contains(['E', 'e']).then(|| field.replace(',', ".").parse().ok())??;
                (number.fract() == 0.0 && (10.0..100.0).contains(&number))
                    .then_some(Self::Number(number as u32))
            }
        }
    }

    /// Whether it can be a cell without being a letter.
    pub fn is_plain(self) -> bool {
        !matches!(self, Self::Character(character) if !is_plain(character))
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Character(character) if is_blank(character))
    }

    /// Where the digits do not start at 1, each is written as itself, with `A` for 10. Gives its index, or 0 for a blank.
    pub fn index_in(self, range: DigitRange) -> Option<u8> {
        let number = match self {
            Self::Character(character) if character != '0' && is_blank(character) => return Some(0),
            Self::Character(character) => character.to_digit(36)?,
            Self::Number(number) => number,
            Self::Marks(_) | Self::Entered(_) => return None,
        };
        range.index(number.try_into().ok()?).or((number == 0).then_some(0))
    }

    /// Why this is no cell of a puzzle with so many digits. `place` reads like "in r1c2".
    pub fn refusal(self, place: &str, digits: usize) -> Error {
        self.refusal_among(place, DigitRange::up_to(digits as u8))
    }

    pub fn refusal_among(self, place: &str, digits: DigitRange) -> Error {
        let shown = match self {
            Self::TEXT => "the text".into(),
            Self::Character(character) => format!("{character:?}"),
            Self::Number(number) => number.to_string(),
            Self::Marks(marks) => marks.iter().map(|digit| digit.to_string()).collect(),
            Self::Entered(digit) => format!("u{digit}"),
        };
        Error::invalid(format!("{shown} {place} is not a digit from {digits} or a blank")).with_fix(
            match self {
                Self::Character('O' | 'o') => "the letter O may stand for a zero",
                _ => blank_fix(digits),
            },
        )
    }
}

fn blank_fix(digits: DigitRange) -> &'static str {
    if digits.lowest() == 0 { "write a blank as a dot, or in JSON as -1" } else { "write a blank as . or 0" }
}

/// A number without the zeros that a spreadsheet's number format adds, as in `5.00` and `5,0E+00`.
pub(crate) fn whole_number(field: &str) -> &str {
    let plain = field.strip_suffix("E+00").or(field.strip_suffix("e+00")).unwrap_or(field);
    let is_zeros = |fraction: &str| !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
    let whole = plain
        .split_once(['.', ','])
        .filter(|(_, fraction)| is_zeros(fraction))
        .map_or(plain, |(whole, _)| whole);
    if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) { whole } else { field }
}

pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '0' | '_' | '*' | 'x' | 'X' | '-')
}

/// What stands for bytes that are not UTF-8.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// A digit or a blank. An undecoded character may have been a typeset blank, so it counts: its puzzle is then refused,
/// and not skipped as prose.
pub(crate) fn is_plain(character: char) -> bool {
    character.is_ascii_digit() || is_blank(character) || character == UNDECODED
}

/// Whether so many cells, written one after another, are a whole puzzle.
pub(crate) fn is_puzzle_length(cells: usize) -> bool {
    cells == SAMURAI_CELLS || SIZES.iter().chain(&[SAMURAI_SIDE]).any(|side| side * side == cells)
}

/// The cell that a JSON number, string or null stands for.
pub(crate) fn symbol_of(json: &str) -> Option<Symbol> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) => Symbol::of_field(text.trim()),
        None if json == "null" => Some(Symbol::BLANK),
        None => whole_number(json).parse().ok().map(Symbol::Number),
    }
}
