//! A grid as a program states or prints it, where rows and lines need not agree.

use super::{row::Row, table};
use crate::{
    formats::alphabet::{Symbol, is_puzzle_length},
    grid::SIZES,
};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty())
}

pub(super) fn opens_list(text: &str) -> bool {
    text.contains(OPENING)
}

/// Whether the line is part of a record, whose other members may be rules.
fn has_keys(text: &str) -> bool {
    text.contains("\":") || text.contains("':")
}

/// The lists of cells in a line, each between square brackets. Semicolons part the rows of a matrix.
pub(super) fn rows(text: &str) -> Option<Vec<String>> {
    let is_drawn = |text: &str| Row::parse(text, None).is_some_and(|row| SIZES.contains(&row.cells.len()));
    if !opens_list(text) || has_keys(text) || is_drawn(text) {
        return None;
    }
    let lists = text.split(OPENING).skip(1).flat_map(|rest| {
        let (list, after) = rest.split_once(CLOSING).unwrap_or((rest, ""));
        let stray = after.contains(|c: char| c.is_ascii_digit()).then_some(None);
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
    let rows = rows(&text.replace('\n', " "))?;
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
