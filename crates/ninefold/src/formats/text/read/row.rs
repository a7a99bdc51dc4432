//! One line of a grid that is drawn in text: a row of cells, or part of the frame.

use super::{fields::is_four_by_four, table};
use crate::{
    formats::alphabet::{Symbol, UNDECODED, is_blank, is_plain, is_puzzle_length},
    grid::{Digits, SIZES},
};

/// No row is longer, however it is framed and padded.
const MAX_BYTES: usize = 16 << 10;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub cells: Vec<Symbol>,
    /// Whether it is as likely a title, such as a year, if no row like it follows.
    pub may_be_title: bool,
}

pub(crate) fn is_comment(text: &str) -> bool {
    let starts_with_any = |marks: &[&str]| marks.iter().any(|mark| text.starts_with(mark));
    // A row that starts with a spreadsheet's error is damaged, and must not be skipped.
    starts_with_any(&["#", "//", "%", "```"])
        && !starts_with_any(&["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"])
        && !(text.starts_with('#') && annotated_marks(text).is_some())
}

pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '│' | '┃' | '║' | '¦')
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || is_bar(c)).filter(|token| !token.is_empty())
}

/// Whether the line is a horizontal part of a frame.
pub(crate) fn is_rule(text: &str) -> bool {
    let is_dashed_puzzle = || is_puzzle_length(text.len()) && text.len() > 81 && text.chars().all(is_blank);
    !text.chars().any(char::is_alphanumeric)
        && (text.contains("--")
            || text.contains("==")
            || text.contains(":-:")
            || text.contains(['─', '━', '═']))
        && !is_dashed_puzzle()
}

/// The cells of a row in which each has bars around it, so that a space is a blank.
pub(crate) fn boxed_cells(text: &str) -> Option<Vec<Symbol>> {
    let inner = text.trim().strip_prefix(is_bar)?;
    // LaTeX's sudoku package puts a full stop after each row of nine.
    let in_latex = || inner.strip_suffix("|.").filter(|cells| cells.split('|').count() == 9);
    let inner = inner.strip_suffix(is_bar).or_else(in_latex)?;
    inner.split(is_bar).filter(|cell| !cell.is_empty()).map(|cell| Symbol::of_field(cell.trim())).collect()
}

impl Row {
    pub fn has_undecoded(&self) -> bool {
        self.cells.contains(&Symbol::Character(UNDECODED))
    }

    /// The cells of a row, whether it is drawn or a table's.
    pub fn cells_of(text: &str, width: Option<usize>) -> Option<Vec<Symbol>> {
        let in_table = table::split_fields(text).and_then(|fields| table::cells(&fields, false));
        in_table.or_else(|| Self::parse(text, width).map(|row| row.cells))
    }

    /// Reads a row. Inside an open grid of `width`, more is taken for a row, so that its damage can be named.
    pub fn parse(text: &str, width: Option<usize>) -> Option<Self> {
        if let Some(cells) = annotated_marks(text).filter(|_| width.is_none_or(|width| width == 9)) {
            return Some(Self { cells, may_be_title: false });
        }
        let text = Some(strip_wrapping(text)).filter(|text| text.len() <= MAX_BYTES)?;
        let is_boxed = |cells: &Vec<Symbol>| {
            let is_wide = SIZES.contains(&cells.len()) && cells.len() > 9;
            let has_numbers = cells.iter().any(|cell| matches!(cell, Symbol::Number(_)));
            is_wide
                || (cells.len() >= 4
                    && !has_numbers
                    && (width.is_some() || cells.iter().all(|cell| cell.is_plain())))
        };
        if let Some(cells) = boxed_cells(text).filter(is_boxed) {
            return Some(Self { cells, may_be_title: false });
        }
        let tokens = Vec::from_iter(tokens(text));
        if let Some(cells) =
            marks(&tokens).filter(|_| width.is_none_or(|width| width == 9)).or_else(|| numbers(&tokens))
        {
            return Some(Self { cells, may_be_title: false });
        }
        characters(&tokens, width)
    }
}

pub(super) fn has_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn before_comment(text: &str) -> &str {
    &text[..text.find('#').or_else(|| text.find("//")).unwrap_or(text.len())]
}

/// Drops a trailing comment, and the quotes, brackets and empty fields that code, spreadsheets and mail put around a row.
fn strip_wrapping(text: &str) -> &str {
    before_comment(text)
        .trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | ',' | ';' | '[' | ']' | '>'))
}

/// Nine tokens of pencil marks, givens and a player's digits such as `u5`.
fn marks(tokens: &[&str]) -> Option<Vec<Symbol>> {
    let is_rising = |token: &&str| token.as_bytes().is_sorted();
    let is_full_grid = tokens.iter().all(|token| token.len() == 9) && !tokens.iter().all(is_rising);
    if tokens.len() != 9 || is_full_grid {
        return None;
    }
    let symbol = |token: &&str| match token.as_bytes() {
        &[only] => Some(char::from(only)).filter(|&only| is_plain(only)).map(Symbol::Character),
        [b'u' | b'U', digit @ b'1'..=b'9'] => Some(Symbol::Entered(digit - b'0')),
        bytes => {
            let marks: Option<Digits> =
                bytes.iter().map(|byte| matches!(byte, b'1'..=b'9').then(|| byte - b'0')).collect();
            marks.filter(|marks| marks.len() == bytes.len()).map(Symbol::Marks)
        }
    };
    tokens.iter().map(symbol).collect()
}

/// Nine cells of pencil marks, some with the signs by which forums point at a pattern: `*12`, `a389`, `45-6`. A digit
/// that is marked for removal stays, as that step is still to be taken.
fn annotated_marks(text: &str) -> Option<Vec<Symbol>> {
    let is_sign = |c: char| "*#-+^@%&$~()[]<>{}".contains(c) || matches!(c, 'a'..='h' | 'A'..='H');
    let tokens =
        text.split(|c: char| c.is_whitespace() || is_bar(c) || c == ':').filter(|token| !token.is_empty());
    let tokens: Vec<&str> = text.contains(is_sign).then_some(tokens)?.take(10).collect();
    // Tokens of one length are rather groups of cells, with `-` or `*` for a blank.
    if tokens.len() != 9 || tokens.iter().all(|token| token.len() == tokens[0].len()) {
        return None;
    }
    let bare: Vec<String> = tokens.iter().map(|token| token.replace(is_sign, "")).collect();
    let bare: Vec<&str> = bare.iter().map(String::as_str).collect();
    let cells = marks(&bare).filter(|_| !bare.contains(&""))?;
    // No step removes a cell's only digit, so this is a program's number, and perhaps its blank.
    Some(
        cells
            .into_iter()
            .zip(tokens)
            .map(|(cell, token)| if token == "-1" { Symbol::TEXT } else { cell })
            .collect(),
    )
}

/// A row of a large grid, or a whole large puzzle, with a token for each cell.
fn numbers(tokens: &[&str]) -> Option<Vec<Symbol>> {
    let cells: Vec<Symbol> = tokens.iter().map(|token| Symbol::of_field(token)).collect::<Option<_>>()?;
    let is_number = |cell: &Symbol| matches!(cell, Symbol::Number(10..=25));
    let is_padded = tokens.iter().all(|token| token.len() == 2)
        && cells.iter().all(|cell| matches!(cell, Symbol::Number(_)));
    (cells.len() > 9
        && cells.iter().all(|cell| cell.is_plain())
        && (is_padded || cells.iter().any(is_number)))
    .then_some(cells)
}

/// A row in which each character is a cell.
fn characters(tokens: &[&str], width: Option<usize>) -> Option<Row> {
    let row = tokens.concat();
    let length = row.chars().count();
    let foreign = row.chars().filter(|&character| !is_plain(character)).count();
    let is_even = tokens.iter().all(|token| token.len() == tokens[0].len());
    let has_letters = || {
        let is_spaced = is_even || tokens.iter().all(|token| token.len() <= 2);
        let is_cell = |c: char| c.is_ascii_alphanumeric() || is_blank(c);
        match width {
            Some(width) => {
                matches!(width, 12 | 16 | 25)
                    && length.abs_diff(width) <= 2
                    && row.chars().all(is_cell)
                    && (is_even || foreign < length)
            }
            None => {
                is_spaced
                    && (matches!(length, 12 | 16 | 25) && is_lettered_row(&row)
                        || matches!(length, 144 | 256 | 625) && tokens.len() > 1 && row.chars().all(is_cell))
            }
        }
    };
    let is_row = match foreign {
        0 => length >= if width.is_some() { 1 } else { 4 } && (width.is_some() || !is_date(&row)),
        _ => {
            has_letters() || (foreign == 1 && width.map_or(length == 9, |width| length.abs_diff(width) <= 1))
        }
    };
    let is_number =
        tokens.len() == 1 && length <= 7 && row.trim_end_matches('.').chars().all(|c| c.is_ascii_digit());
    let may_be_title =
        (is_number || !has_number(&row) || foreign > 0 || row.contains(UNDECODED) || states_size(tokens))
            && !is_four_by_four(&row);
    is_row.then(|| Row { cells: row.chars().map(Symbol::Character).collect(), may_be_title })
}

/// Whether it is like `16 16`, `16x16` or, with the shape of a box, `12 3 4`.
fn states_size(tokens: &[&str]) -> bool {
    let numbers =
        tokens.iter().flat_map(|token| token.split_terminator(['x', 'X'])).filter(|part| !part.is_empty());
    match numbers.map(str::parse::<u8>).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[rows, cols]) => rows == cols,
        Ok(&[size, height, width]) => height.checked_mul(width) == Some(size),
        Ok(&[rows, cols, height, width]) => {
            rows == cols && rows > 4 && height.checked_mul(width) == Some(rows)
        }
        _ => false,
    }
}

/// Whether it can start a grid with letters. Words fail by their case, their repeats or their late letters.
fn is_lettered_row(row: &str) -> bool {
    let letters: Vec<u8> = row.bytes().filter(|&byte| !is_plain(char::from(byte))).collect();
    let is_known = |letter: &u8| {
        letter.is_ascii_alphabetic() && usize::from(letter.to_ascii_uppercase() - b'A') < row.len()
    };
    let is_one_case =
        letters.iter().all(u8::is_ascii_uppercase) || letters.iter().all(u8::is_ascii_lowercase);
    let repeats = (1..letters.len()).filter(|&at| letters[..at].contains(&letters[at])).count();
    letters.iter().all(is_known) && is_one_case && repeats <= 1
}

fn is_date(text: &str) -> bool {
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20") && part.parse::<u16>().is_ok();
    let is_day = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok_and(|day| (1..=31).contains(&day));
    matches!(text.split(['-', '.']).collect::<Vec<_>>()[..], [first, month, last]
        if is_day(month) && (is_year(first) && is_day(last) || is_day(first) && is_year(last)))
}
