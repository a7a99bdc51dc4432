//! A puzzle as a row of CSV, in which a spreadsheet finds nothing but text.

use super::line_text;
use crate::{
    document::Document,
    error::{Error, Result},
    grid::Grid,
};

pub(crate) const CSV_HEADER: &str = "puzzle,solution,title,author";

pub(crate) fn csv_row(document: &Document) -> Result<String> {
    // After pencil marks or a full grid, a reader would take it for a puzzle of its own.
    let is_told_apart = document.candidates.is_empty() && !document.givens.is_full();
    let solution =
        document.valid_solution().filter(|_| is_told_apart).map(Grid::to_string).unwrap_or_default();
    let meta = |key| inert(document.meta_text(key).unwrap_or_default());
    let fields =
        [as_text(line_text(document, "a CSV row")?), as_text(solution), meta("title"), meta("author")];
    let mut row = Vec::new();
    csv::Writer::from_writer(&mut row).write_record(fields).map_err(|error| Error::io(&error.into()))?;
    Ok(String::from_utf8_lossy(row.trim_ascii_end()).into_owned())
}

/// Marks cells that would be read as a number with the apostrophe that spreadsheets know.
fn as_text(cells: String) -> String {
    if cells.parse::<f64>().is_ok() { format!("'{cells}") } else { cells }
}

/// A stranger's text on one line, with an apostrophe wherever a formula, number or date could start.
/// That includes after a semicolon, at which some countries' spreadsheets split.
fn inert(text: &str) -> String {
    let guarded = |part: &str| {
        let is_live = part
            .trim_start_matches([' ', '"'])
            .starts_with(|c: char| "=+-@＝＋－＠".contains(c) || c.is_ascii_digit());
        if is_live { format!("'{part}") } else { part.to_owned() }
    };
    text.replace(char::is_control, " ").split(';').map(guarded).collect::<Vec<_>>().join(";")
}
