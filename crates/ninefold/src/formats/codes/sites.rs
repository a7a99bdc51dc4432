//! Links to sites that carry a classic's givens: Sudoku Exchange, SudokuWiki and Solo's web page.

use percent_encoding::percent_decode_str;

use super::{damaged, expect_81, link::Link, solo};
use crate::{
    error::{Error, Result},
    formats::{
        alphabet::Symbol,
        draft::{Draft, cell_at, draft_of},
    },
};

/// The puzzle of a link; `None` if the link leads to some other site. It may end in its sentence's punctuation.
pub(super) fn read_link(link: &Link) -> Option<Result<Draft>> {
    if let Some((_, game)) = link.text.split_once("solo.html#") {
        let game = percent_decode_str(game.trim_end_matches('.')).decode_utf8_lossy();
        return Some(solo::read(&game).unwrap_or_else(|| Err(damaged("Solo link", "it holds no game ID"))));
    }
    let (address, _) = link.text.split_once('?')?;
    let parameter = |name: &str| {
        let value = link.parameter(name)?;
        // Dots are blanks in 81 cells, and a full stop after anything else.
        let end = if value.len() == 82 || !value.trim_end_matches('.').contains('.') && value.len() != 81 {
            value.strip_suffix('.')
        } else {
            None
        };
        Some(percent_decode_str(end.unwrap_or(value)).decode_utf8_lossy())
    };
    let address = address.to_ascii_lowercase();
    if address.contains("sudokuexchange.com") {
        parameter("s").map(|puzzle| read_exchange("Sudoku Exchange link", &puzzle))
    } else if address.contains("sudokuwiki.org") {
        parameter("bd").map(|puzzle| read_packed(&puzzle).unwrap_or_else(|| read_wiki(&address, &puzzle)))
    } else {
        None
    }
}

fn read_cells(format: &str, cells: &str) -> Result<Draft> {
    let symbols: Vec<Symbol> = cells.chars().map(Symbol::Character).collect();
    expect_81(format, symbols.len())?;
    draft_of(&symbols, |at, digits| symbols[at].refusal(&format!("in {}", cell_at(at, 9)), digits))
}

/// Plain cells take their rules from the page, so only the pages whose rules are known are read.
fn read_wiki(address: &str, cells: &str) -> Result<Draft> {
    let page = address.rsplit('/').next().unwrap_or_default();
    let has_diagonals = match page.split('.').next() {
        Some("" | "sudoku" | "www" | "sudokuwiki") => false,
        Some("sudokux") => true,
        _ => return Err(Error::unsupported(format!("links to SudokuWiki's page {page:?} are not read"))),
    };
    read_cells("SudokuWiki link", cells).map(|draft| Draft { has_diagonals, ..draft })
}

/// Each character is a digit and up to five zeros after it; plain digits are thus a case of the same.
pub(super) fn read_exchange(format: &str, puzzle: &str) -> Result<Draft> {
    let mut cells = String::new();
    for character in puzzle.chars() {
        let value = match character {
            'a'..='x' => character.to_digit(36).map(|value| value + 26),
            'y' | 'z' => None,
            '.' => Some(0),
            _ => character.to_digit(36),
        };
        let value = value.ok_or_else(|| damaged(format, format_args!("it holds {character:?}")))?;
        cells.extend(char::from_digit(value % 10, 10));
        cells.push_str(&"0".repeat(value as usize / 10));
    }
    read_cells(format, &cells)
}

/// SudokuWiki's packed form: a header, then two base-36 characters for each cell.
pub(super) fn read_packed(code: &str) -> Option<Result<Draft>> {
    let (header, cells) =
        code.split_at_checked(3).filter(|(_, cells)| cells.len() >= 60 && !cells.contains(' '))?;
    match header {
        "S9B" | "X9B" => Some(unpack(cells).map(|draft| Draft { has_diagonals: header == "X9B", ..draft })),
        "J9B" | "L9B" | "M9B" | "W9B" | "C9B" | "S6B" | "L6C" => {
            let error =
                Error::unsupported(format!("SudokuWiki's codes that start with {header} are not read"));
            Some(Err(error.with_fix("only S9B and X9B are; write this puzzle as a sudoku-puzzle document")))
        }
        _ => None,
    }
}

fn unpack(cells: &str) -> Result<Draft> {
    const FORMAT: &str = "SudokuWiki code";
    let value = |pair: &[u8]| {
        str::from_utf8(pair)
            .ok()
            .and_then(|pair| u16::from_str_radix(pair, 36).ok())
            .filter(|_| pair.len() == 2)
    };
    let values: Option<Vec<u16>> = cells.as_bytes().chunks(2).map(value).collect();
    let values = values.ok_or_else(|| damaged(FORMAT, "it is not all pairs of letters and digits"))?;
    expect_81(FORMAT, values.len())?;
    // Givens are 1 to 9, a player's digits 10 to 18, and notes the rest.
    let digits = |offset: u16| {
        values
            .iter()
            .map(|value| if (offset + 1..=offset + 9).contains(value) { (value - offset) as u8 } else { 0 })
            .collect::<Vec<u8>>()
    };
    Ok(Draft::saved_game(digits(0), &digits(9)))
}
