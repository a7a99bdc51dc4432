//! A grid drawn with its coordinates, as on forums and in a printed data frame: a label before each row, and perhaps
//! a line of column names above.

use super::{
    row::{Row, tokens},
    table,
};
use crate::{formats::alphabet::Symbol, grid::SIZES};

/// The size of the grid whose column names are `text`, if its labelled rows follow.
pub(super) fn size_under(text: &str, lines: impl Iterator<Item = String>) -> Option<usize> {
    let names = Vec::from_iter(tokens(text));
    let is_header = SIZES.contains(&names.len()) && table::counts_up(&names);
    (is_header && are_labelled(names.len(), lines)).then_some(names.len())
}

/// The size of the grid whose first labelled row is `text`. Nine cells are a row of a classic, not a label and eight.
pub(super) fn size_from(text: &str, lines: impl Iterator<Item = String>) -> Option<usize> {
    split_label(text).filter(|&(label, _)| table::counts_up(&[label]))?;
    let size = row(text, None)?.cells.len();
    let is_whole_row =
        || Row::cells_of(text, None).is_some_and(|cells| cells.len() > size && SIZES.contains(&cells.len()));
    let lines = std::iter::once(text.to_owned()).chain(lines);
    (SIZES.contains(&size) && !is_whole_row() && are_labelled(size, lines)).then_some(size)
}

/// The cells of the one grid among these lines. The others may be words, but not rows.
pub(crate) fn cells(lines: &[&str]) -> Option<Vec<Symbol>> {
    let start = lines.iter().position(|line| row(line, None).is_some())?;
    let after = lines[start + 1..].iter().map(|&line| line.to_owned());
    let first = match size_under(lines[start], after.clone()) {
        Some(_) => start + 1,
        None => size_from(lines[start], after).map(|_| start)?,
    };
    Some(lines[first..].iter().filter_map(|line| row(line, None)).flat_map(|row| row.cells).collect())
}

/// A line's label, such as `A`, `1.` or `Row 1:`, and the rest.
fn split_label(text: &str) -> Option<(&str, &str)> {
    let (label, rest) =
        text.split_once(':').filter(|(label, _)| label.contains(char::is_alphanumeric)).or_else(|| {
            let label = tokens(text).next()?;
            Some((label, text.split_once(label)?.1))
        })?;
    Some((label.trim().trim_end_matches(['.', ')']), rest))
}

/// What follows the label of a row.
pub(super) fn row(text: &str, width: Option<usize>) -> Option<Row> {
    let (_, rest) = split_label(text)?;
    let fields = Vec::from_iter(tokens(rest));
    let has_missing = fields.iter().any(|field| table::is_missing(field));
    let cells = if has_missing { table::cells(&fields, width.is_some()) } else { Row::cells_of(rest, width) };
    cells.map(|cells| Row { cells, may_be_title: false })
}

/// It stops at the first line that does not fit, so that a pipe is not kept waiting.
fn are_labelled(size: usize, lines: impl Iterator<Item = String>) -> bool {
    let mut labels = Vec::new();
    for line in lines.filter(|line| !line.trim().is_empty()).take(size) {
        let is_row = || row(&line, None).is_some_and(|row| row.cells.len() == size);
        labels.extend(split_label(&line).map(|(label, _)| label.to_owned()));
        let names = Vec::from_iter(labels.iter().map(String::as_str));
        if names.is_empty() || !table::counts_up(&names) || names.len() == 1 && !is_row() {
            return false;
        }
    }
    labels.len() == size
}
