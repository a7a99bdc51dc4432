//! An answer or a player's position for a known board, which may have any shape.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::read::{boxed_cells, cell, coordinates, fold, is_bar, is_comment, is_rule, literal, split_fields};
use crate::{
    error::{Error, Result},
    formats::alphabet::{Alphabet, Symbol, symbol_of},
    grid::{Board, DigitRange, Grid},
};

/// The most empty rows above a board in a sheet, and columns to its left.
const MAX_MARGIN: usize = 8;

/// Reads the entries of `board`, with or without its holes. The `givens` settle a doubt about the alphabet.
pub(crate) fn read_answer(text: &str, board: &Board, givens: &Grid) -> Result<Grid> {
    let text = uncommented(text);
    let (cells, range) = (board.cells().count(), board.range());
    let readings = if text.trim_start().starts_with(['[', '{']) {
        vec![json_symbols(&text, range).or_else(|error| pasted(&text).ok_or(error))?]
    } else {
        text_readings(&text, board, givens)
    };
    let Some(symbols) = readings.iter().find(|symbols| [cells, board.positions()].contains(&symbols.len()))
    else {
        let found = readings.iter().map(Vec::len).min_by_key(|found| found.abs_diff(cells)).unwrap_or(0);
        return Err(Error::invalid(format!("the grid has {found} cells, but the puzzle has {cells}"))
            .with_fix(format!(
                "give every cell, the givens too, with . or {} for a blank",
                if range.lowest() == 0 { "_" } else { "0" }
            )));
    };
    let positions = (0..board.positions()).filter(|&at| symbols.len() > cells || !board.is_hole(at));
    let placed: Vec<(usize, Symbol)> =
        positions.zip(symbols.iter().copied()).filter(|&(at, _)| !board.is_hole(at)).collect();
    let digits = usize::from(board.digits());
    let matches = |alphabet: &Alphabet| {
        let is_given = |&&(at, symbol): &&(usize, Symbol)| {
            alphabet
                .digit(symbol, digits)
                .is_some_and(|digit| digit != 0 && givens.entries()[at] == Some(digit))
        };
        placed.iter().filter(is_given).count()
    };
    // A full hexadecimal grid looks like one whose zeros are blanks. Of equals, the last is chosen.
    let alphabets =
        (digits == 16).then_some(Alphabet::Hexadecimal).into_iter().chain([Alphabet::of(symbols, digits)]);
    let alphabet = alphabets.max_by_key(matches).unwrap_or_default();
    let mut entries = vec![0; board.positions()];
    for (at, symbol) in placed {
        let index = if range.is_usual() { alphabet.digit(symbol, digits) } else { symbol.index_in(range) };
        entries[at] =
            index.ok_or_else(|| symbol.refusal_among(&format!("in {}", board.cell_at(at)), range))?;
    }
    Ok(board.fill(|at| entries[at]))
}

/// The text without its lines of comment, and so without a fence of Markdown.
pub(crate) fn uncommented(text: &str) -> String {
    let text = fold(text);
    // Empty lines keep the numbers that an error gives.
    Vec::from_iter(
        text.lines()
            .flat_map(|line| line.split('\r'))
            .map(|line| if is_comment(line.trim()) { "" } else { line }),
    )
    .join("\n")
}

/// A flat list, a list of rows, or a record that has one of these or a string as its `solution`.
fn json_symbols(json: &str, range: DigitRange) -> Result<Vec<Symbol>> {
    let damaged = |error: serde_json::Error| Error::invalid(format!("the grid's JSON is damaged: {error}"));
    let mut json = json.trim();
    if json.starts_with('{') {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(json).map_err(damaged)?;
        let missing = || {
            Error::invalid("this JSON object has no \"solution\"")
                .with_fix("give the grid as a list of numbers")
        };
        json = members.get("solution").ok_or_else(missing)?.get();
    }
    let elements = |json| {
        serde_json::from_str::<Vec<&RawValue>>(json)
            .map(|list| list.into_iter().map(RawValue::get).collect::<Vec<_>>())
    };
    let rows = if json.starts_with('[') { elements(json).map_err(damaged)? } else { vec![json] };
    let mut symbols = Vec::new();
    for cell in rows.into_iter().flat_map(|row| elements(row).unwrap_or_else(|_| vec![row])) {
        match (symbol_of(cell), serde_json::from_str::<String>(cell)) {
            _ if cell.parse() == Ok(range.blank()) && range.lowest() == 0 => symbols.push(Symbol::BLANK),
            (Some(symbol), _) => symbols.push(symbol),
            (None, Ok(row)) => {
                symbols.extend(row.chars().filter(|&character| !is_filler(character)).map(Symbol::Character))
            }
            (None, Err(_)) => {
                return Err(Error::invalid(format!(
                    "entry {} of the grid is not a digit",
                    symbols.len() + 1
                )));
            }
        }
    }
    Ok(symbols)
}

fn is_filler(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || matches!(character, ',' | ';' | '"' | '/' | '+' | '>')
}

/// The cells of the text under each way of reading it, the likeliest first.
fn text_readings(text: &str, board: &Board, givens: &Grid) -> Vec<Vec<Symbol>> {
    let is_title = |line: &str| {
        let is_word =
            |word: &str| word.chars().filter(|c| c.is_alphabetic() && !matches!(c, 'x' | 'X')).count() >= 3;
        line.split(is_filler).any(|word| {
            is_word(word)
                && cell(word).is_none()
                && (board.range().highest() <= 9
                    || word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase))
        })
    };
    let lines = written(text).filter(|line| !is_title(line));
    let characters = |line: &str| {
        Some(line.chars().filter(|&character| !is_filler(character)).map(Symbol::Character).collect())
    };
    let tokens =
        |line: &str| line.split(is_filler).filter(|token| !token.is_empty()).map(Symbol::of_field).collect();
    let fields = |line: &str| split_fields(line)?.into_iter().map(cell).collect();
    type Splitting<'a> = &'a dyn Fn(&str) -> Option<Vec<Symbol>>;
    let ways: [Splitting; 4] = [&tokens, &fields, &characters, &boxed_cells];
    let rows = |read: Splitting| lines.clone().map(read).collect::<Option<Vec<_>>>();
    let in_margins = rows(&fields).and_then(|sheet| without_margins(&sheet, board, givens));
    ways.into_iter()
        .filter_map(rows)
        .map(|rows| rows.concat())
        .chain(in_margins)
        .chain(pasted(text))
        .collect()
}

fn written(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !line.trim_matches(' ').is_empty() && !is_rule(line))
}

/// The cells of a grid that has its coordinates, or is in source code.
fn pasted(text: &str) -> Option<Vec<Symbol>> {
    literal::cells(text).or_else(|| coordinates::cells(&Vec::from_iter(written(text))))
}

/// The board within a sheet that has empty rows or columns around it, if only one place has a digit on every given.
fn without_margins(sheet: &[Vec<Symbol>], board: &Board, givens: &Grid) -> Option<Vec<Symbol>> {
    let (rows, cols) = (usize::from(board.rows()), usize::from(board.cols()));
    let is_written = |symbol: &&Symbol| **symbol != Symbol::BLANK;
    let written = sheet.iter().flatten().filter(is_written).count();
    let cut = |(top, left): (usize, usize)| {
        let lines = sheet.get(top..top + rows)?.iter().map(|line| line.get(left..left + cols));
        Some(lines.collect::<Option<Vec<_>>>()?.concat())
    };
    let fits = |cells: &Vec<Symbol>| {
        let is_kept = |(cell, given): (&Symbol, &Option<u8>)| is_written(&cell) || given.unwrap_or(0) == 0;
        cells.iter().filter(is_written).count() == written && cells.iter().zip(givens.entries()).all(is_kept)
    };
    let corners = (0..=MAX_MARGIN).flat_map(|top| (0..=MAX_MARGIN).map(move |left| (top, left)));
    let mut places = corners.filter_map(cut).filter(fits);
    places.next().filter(|_| places.next().is_none())
}
