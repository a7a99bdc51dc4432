//! Puzzles that are one field of a line, between whatever labels the line has.

use crate::{
    error::{Error, Result},
    formats::{
        alphabet::{Symbol, UNDECODED, is_blank, is_plain, is_puzzle_length},
        draft::{Draft, cell_at, draft_of, place},
        stream::encoding::not_utf8,
    },
    grid::Digits,
};

const MARKS_LENGTH: usize = 729;
/// From this length on, a field of digits and blanks cannot be a label.
const DAMAGED_LENGTH: usize = 40;

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '|' | '"' | '\'' | '#' | ':' | '=' | '(' | ')' | '[' | ']' | '`')
}

/// The puzzles of a line, or one error if any is damaged; `None` if it has none.
/// `may_be_row` says that 16 characters are a row of a large grid and not a 4×4 puzzle.
pub(super) fn read(text: &str, may_be_row: bool) -> Option<Vec<Result<Draft>>> {
    if let Some(cells) = joined_rows(text) {
        return Some(vec![read_field(&cells)]);
    }
    let fields = || text.split(is_separator).filter(|field| !field.is_empty());
    let is_alone = fields().nth(1).is_none();
    let is_small = |field: &&str| match field.len() {
        16 => !may_be_row && is_four_by_four(field),
        36 if field.is_ascii() => field.chars().all(is_plain),
        _ => false,
    };
    let has_given = |field: &&str| is_alone || field.contains(|c| matches!(c, '1'..='9'));
    let mut puzzles: Result<Vec<Draft>> = fields().filter(|field| is_large(field)).map(read_field).collect();
    if puzzles.as_ref().is_ok_and(Vec::is_empty) {
        puzzles = fields().filter(is_small).filter(has_given).map(read_field).collect();
    }
    match puzzles {
        Err(error) => Some(vec![Err(error)]),
        Ok(puzzles) if puzzles.is_empty() => {
            fields().find(|field| is_rounded_number(field)).map(|_| vec![Err(rounded())])
        }
        Ok(puzzles) => Some(pair_with_solutions(puzzles)),
    }
}

/// A classic on one line, with a sign between its rows. Without a blank, those are rather the pencil marks of one row.
fn joined_rows(text: &str) -> Option<String> {
    let rows = || text.split(['/', ',', ';']).map(str::trim);
    let are_rows = rows().all(|row| row.len() == 9 && row.chars().all(is_plain)) && rows().count() == 9;
    (are_rows && text.contains(is_blank)).then(|| rows().collect())
}

pub(super) fn is_four_by_four(field: &str) -> bool {
    field.len() == 16 && field.chars().all(|character| matches!(character, '1'..='4') || is_blank(character))
}

/// Whether a field is a puzzle of 8×8 or more, whole or damaged.
fn is_large(field: &str) -> bool {
    if field.len() < DAMAGED_LENGTH {
        return false;
    }
    let count = |test: fn(char) -> bool| field.chars().filter(|&character| test(character)).count();
    let length = count(|_| true);
    let is_ornament = !is_puzzle_length(length)
        && count(|c| c.is_ascii_digit() || c == '.') == 0
        && count(is_plain) == length;
    let has_odd_blanks = || {
        let mut others = field.chars().filter(|&character| !is_plain(character));
        length == 81
            && count(|c| c.is_ascii_digit()) >= 17
            && others.next().is_some_and(|first| others.all(|other| other == first))
    };
    let has_letters = || {
        let cells = count(|c| c.is_ascii_alphanumeric() || is_blank(c));
        let is_whole = matches!(length, 144 | 256 | 625) && cells == length;
        let is_one_case = count(|c| c.is_ascii_lowercase()) == 0 || count(|c| c.is_ascii_uppercase()) == 0;
        is_whole
            || (length >= 130 && cells * 20 >= length * 19 && is_one_case && count(is_blank) * 5 >= length)
    };
    length >= DAMAGED_LENGTH
        && !is_ornament
        && (count(is_plain) * 10 >= length * 9 || has_odd_blanks() || has_letters())
}

fn read_field(field: &str) -> Result<Draft> {
    if field.contains(UNDECODED) {
        return Err(not_utf8("puzzle"));
    }
    let length = field.chars().count();
    if length == MARKS_LENGTH {
        return read_marks(field);
    }
    // A classic cut short can have the length of a smaller puzzle; its large digits give it away.
    let is_cut_classic = matches!(length, 36 | 64) && field.contains('9');
    if !is_puzzle_length(length) || is_cut_classic {
        let usual = [81, 144, 256, 369, 441, 625, MARKS_LENGTH]
            .into_iter()
            .min_by_key(|usual| usual.abs_diff(length));
        return Err(Error::invalid(format!(
            "this puzzle has {length} cells, where {} are expected",
            usual.unwrap_or(81)
        ))
        .with_fix("look for a lost or doubled character, and write each blank as . or 0"));
    }
    let symbols: Vec<Symbol> = field.chars().map(Symbol::Character).collect();
    draft_of(&symbols, |at, digits| symbols[at].refusal(&place(at, length), digits))
}

/// Nine characters a cell: place k holds the digit k if it is possible.
fn read_marks(field: &str) -> Result<Draft> {
    let mut marks = [Digits::NONE; 81];
    for (at, character) in field.chars().enumerate().filter(|&(_, character)| !is_blank(character)) {
        let digit = (at % 9) as u8 + 1;
        if character.to_digit(10) != Some(digit.into()) {
            let cause =
                format!("{character:?} at position {} ({}) is out of place", at + 1, cell_at(at / 9, 9));
            return Err(Error::invalid(cause)
                .with_fix(format!("in a line of 729 pencil marks this place holds {digit} or a blank")));
        }
        marks[at / 9] |= Digits::only(digit);
    }
    Ok(Draft::of_marks(&marks))
}

/// Stores each full grid that completes the puzzle beside it as that puzzle's solution.
pub(super) fn pair_with_solutions(drafts: Vec<Draft>) -> Vec<Result<Draft>> {
    let mut puzzles: Vec<Result<Draft>> = Vec::new();
    for draft in drafts {
        match puzzles.last_mut() {
            Some(Ok(last)) if last.solution.is_none() && draft.solves(&last.givens) => {
                last.solution = Some(draft.givens)
            }
            Some(Ok(last)) if last.solution.is_none() && last.solves(&draft.givens) => {
                *last = Draft { solution: Some(std::mem::take(&mut last.givens)), ..draft }
            }
            _ => puzzles.push(Ok(draft)),
        }
    }
    puzzles
}

/// Whether it is like `4.30021E+78`, or the part of `4,30021E+78` after the comma.
fn is_rounded_number(field: &str) -> bool {
    field.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        let exponent = exponent.strip_prefix('+').and_then(|exponent| exponent.parse::<u16>().ok());
        mantissa.parse::<f64>().is_ok() && exponent.is_some_and(|exponent| exponent >= 10)
    })
}

fn rounded() -> Error {
    Error::invalid(
        "a spreadsheet has rounded this puzzle to a number in scientific notation, and its digits are lost",
    )
    .with_fix("format the column as text, then paste the puzzles in again")
}
