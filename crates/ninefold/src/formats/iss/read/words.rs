//! The arguments of ISS's constraints: numbers, digits and cells.

use percent_encoding::percent_decode_str;

use crate::{
    error::{Error, Result},
    grid::{Board, Cell},
    json::reading::quoted,
};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Bits as ISS writes tables and sets of cells: six to a character, from its lowest.
pub(crate) fn packed(bits: &[bool]) -> String {
    let character = |group: &[bool]| ALPHABET[group.iter().rfold(0, |sum, &bit| sum << 1 | usize::from(bit))];
    bits.chunks(6).map(|group| char::from(character(group))).collect()
}

pub(super) fn unpacked(text: &str) -> Option<Vec<bool>> {
    let groups: Option<Vec<usize>> =
        text.bytes().map(|byte| ALPHABET.iter().position(|&known| known == byte)).collect();
    Some(groups?.iter().flat_map(|group| (0..6).map(move |bit| group >> bit & 1 == 1)).collect())
}

/// The lists of cells that a name or an empty word parts.
pub(super) fn lists<'a, 'b>(words: &'a [&'b str]) -> impl Iterator<Item = &'a [&'b str]> {
    words.split(|word| word.is_empty() || word.starts_with('_')).filter(|list| !list.is_empty())
}

/// The setter's name for those lists, if they have just one.
pub(super) fn name_of_lists(words: &[&str]) -> Option<String> {
    let mut names = words.iter().filter_map(|word| word.strip_prefix('_'));
    let name = names.next().filter(|&first| !first.is_empty() && names.all(|other| other == first))?;
    Some(percent_decode_str(name).decode_utf8_lossy().into_owned())
}

/// A list such as `1_3_5`.
pub(super) fn digits(list: &str, board: &Board) -> Result<Vec<u8>> {
    list.split('_').map(|word| digit(word, board)).collect()
}

pub(super) fn unexpected(wanted: &str, found: &str) -> Error {
    Error::invalid(format!("expected {wanted}, found {}", quoted(found)))
}

pub(super) fn number(word: &str) -> Result<u64> {
    word.parse().map_err(|_| unexpected("a whole number", word))
}

pub(super) fn digit(word: &str, board: &Board) -> Result<u8> {
    let digit = word.parse().ok().filter(|digit| board.range().iter().contains(digit));
    digit.ok_or_else(|| unexpected(&format!("a digit from {}", board.range()), word))
}

/// The row and the column are one base-36 character each.
pub(super) fn cell(name: &str, board: &Board) -> Result<Cell> {
    let coordinate = |character: u8, last: u16| {
        char::from(character)
            .to_digit(36)
            .map(|number| number as u16)
            .filter(|number| (1..=last).contains(number))
    };
    let numbers = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', col] => {
            coordinate(row, board.rows()).zip(coordinate(col, board.cols()))
        }
        _ => None,
    };
    let wanted = || format!("a cell of the {}×{} grid, such as R1C2", board.rows(), board.cols());
    numbers.map(|(row, col)| Cell::new(row, col)).ok_or_else(|| unexpected(&wanted(), name))
}

pub(super) fn no_cell() -> Error {
    Error::invalid("this constraint names no cell").with_fix("check that all of the text was copied")
}

pub(super) fn cells(names: &[&str], board: &Board) -> Result<Vec<Cell>> {
    if names.is_empty() {
        return Err(no_cell());
    }
    names.iter().map(|name| cell(name, board)).collect()
}
