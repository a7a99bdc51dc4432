//! A grid as a program states or prints it, where rows and lines need not agree.

use super::{
    row::{Row, before_comment, has_number},
    table,
};
use crate::{
    formats::alphabet::{Symbol, is_puzzle_length},
    grid::SIZES,
};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty())
}

pub(super) fn may_be_code(text: &str) -> bool {
    text.contains(|c| OPENING.contains(&c) || QUOTES.contains(&c))
}

fn drawn_width(text: &str) -> Option<usize> {
    Row::parse(text, None).map(|row| row.cells.len()).filter(|width| SIZES.contains(width))
}

/// Whether the line is part of a record, whose other members may be rules.
fn has_keys(text: &str) -> bool {
    text.contains("\":") || text.contains("':")
}

/// The rows that a line of code states, each between square brackets.
pub(super) fn rows(text: &str) -> Option<Vec<String>> {
    let text = before_comment(text);
    if !may_be_code(text) || has_keys(text) || drawn_width(text).is_some() {
        return None;
    }
    lists(text).or_else(|| strings(text))
}

/// A row as a string, or all the rows of a grid. A few on one line could be grids side by side.
fn strings(text: &str) -> Option<Vec<String>> {
    let parts = text.split(QUOTES).skip(1);
    let strings = Vec::from_iter(parts.clone().step_by(2).filter(|string| !string.is_empty()));
    let width = drawn_width(strings.first()?)?;
    let is_grid = strings.len() == width && strings.iter().all(|row| Row::parse(row, Some(width)).is_some());
    ((strings.len() == 1 || is_grid) && !parts.skip(1).step_by(2).any(has_number))
        .then(|| strings.iter().map(|row| format!("[{row}]")).collect())
}

/// Lists of cells in any brackets. Semicolons part the rows of a matrix.
fn lists(text: &str) -> Option<Vec<String>> {
    let lists = text.split(OPENING).skip(1).flat_map(|rest| {
        let (list, after) = rest.split_once(CLOSING).unwrap_or((rest, ""));
        let stray = has_number(after).then_some(None);
        list.split(';').filter(|list| fields(list).next().is_some()).map(Some).chain(stray)
    });
    let as_row = |list: &str| {
        Some(format!("[{list}]"))
            .filter(|row| fields(list).nth(3).is_some() && Row::cells_of(row, None).is_some())
    };
    // A declaration may come first, as in `grid[9][9]`. Any other number after a row could be a clue.
    let rows: Vec<_> = lists.map(|list| as_row(list?)).skip_while(Option::is_none).collect::<Option<_>>()?;
    (!rows.is_empty()).then_some(rows)
}

/// The number of cells in the first row of a line, in brackets or not.
pub(super) fn width(text: &str) -> Option<usize> {
    Row::cells_of(rows(text).as_ref().map_or(text, |rows| &rows[0]), None).map(|cells| cells.len())
}

/// The cells of a text that is one array, over any number of lines.
pub(crate) fn cells(text: &str) -> Option<Vec<Symbol>> {
    let rows = rows(&Vec::from_iter(text.lines().map(before_comment)).join(" "))?;
    Some(rows.iter().filter_map(|row| Row::cells_of(row, None)).flatten().collect())
}

/// A row or a whole puzzle that NumPy has wrapped, as one line, and how many more `lines` it takes.
pub(super) fn unwrapped(text: &str, lines: impl Iterator<Item = String>) -> Option<(String, usize)> {
    let is_cell = |field: &str| table::is_missing(field) || field.parse::<f32>().is_ok();
    let count = |text: &str| fields(text).all(is_cell).then(|| fields(text).count());
    let first = count(text.rsplit_once('[')?.1).filter(|&first| first > 0 && !has_keys(text))?;
    let (mut list, mut cells) = (text.trim_end().to_owned(), first);
    for (line, taken) in lines.zip(1..) {
        let end = line.split_once(']');
        cells += count(end.map_or(&line, |(numbers, _)| numbers))?;
        list.extend([" ", line.trim()]);
        if end.is_some() {
            // One pair of brackets may also hold a grid, with a row on each line.
            let is_wrapped = cells != first * first && (SIZES.contains(&cells) || is_puzzle_length(cells));
            return is_wrapped.then_some((list, taken));
        }
    }
    None
}
