//! The constraint text of the Interactive Sudoku Solver: `.Name~argument~argument`, over and over.

mod constraints;
pub(crate) mod pairs;

pub(crate) use self::constraints::little_killer;
use crate::{
    error::{Error, Result},
    formats::{
        import::{
            Imported,
            builder::{Import, SourcePlace},
        },
        patterns,
    },
    grid::{Board, Cell, Digits},
    json::reading::quoted,
};

/// The longest text of one puzzle.
pub(crate) const MAX_TEXT: usize = 1 << 20;

struct Constraint<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
    line: u64,
}

impl Constraint<'_> {
    fn place(&self) -> SourcePlace {
        let words = std::iter::once(self.name).chain(self.arguments.iter().copied().take(2));
        let start: String = words.collect::<Vec<_>>().join("~").chars().take(30).collect();
        SourcePlace { path: format!(".{}", start.escape_debug()), line: Some(self.line) }
    }
}

/// Whether the text opens with constraints' names and a `~`, as a line of cells with a comment does not.
pub(crate) fn has_arguments(text: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '.' | ' ');
    text.starts_with('.') && text.trim_start_matches(is_name).starts_with('~')
}

/// Reads text without comments. Errors carry their line in it.
pub(crate) fn read(text: &str) -> Result<Imported> {
    if text.len() > MAX_TEXT {
        return Err(Error::unsupported(format!(
            "this ISS text is longer than the limit of {} MiB",
            MAX_TEXT >> 20
        )));
    }
    let mut line = 1;
    let mut parts: Vec<(u64, String)> = Vec::new();
    for part in text.split('.') {
        parts.extend((!part.trim().is_empty()).then(|| (line, part.replace(char::is_whitespace, ""))));
        line += part.matches('\n').count() as u64;
    }
    let all: Vec<Constraint> = parts.iter().map(|(line, part)| split(*line, part)).collect();
    let mut import = Import::square(size(&all)?)?;
    read_houses(&all, &mut import)?;
    for constraint in &all {
        import.place = constraint.place();
        let outcome = match constraint.name {
            "Shape" | "NoBoxes" | "Jigsaw" => Ok(()),
            "" | "Given" => constraint.arguments.iter().try_for_each(|given| read_given(given, &mut import)),
            name => constraints::read(name, &constraint.arguments, &mut import),
        };
        outcome.map_err(|error| constraint.place().locate(error))?;
    }
    import.finish()
}

fn split(line: u64, text: &str) -> Constraint<'_> {
    let mut words = text.split('~');
    Constraint { name: words.next().unwrap_or_default(), arguments: words.collect(), line }
}

fn size(all: &[Constraint]) -> Result<u64> {
    let mut size = None;
    for shape in all.iter().filter(|constraint| constraint.name == "Shape") {
        let side = shape
            .arguments
            .first()
            .and_then(|sides| sides.split_once('x'))
            .filter(|(rows, cols)| rows == cols);
        let is_usual = |side: &u64| match shape.arguments[1..] {
            [] => true,
            [range] => range.strip_prefix("1-").unwrap_or(range).parse() == Ok(*side),
            _ => false,
        };
        let side = side.and_then(|(rows, _)| rows.parse().ok()).filter(is_usual);
        if side.is_none() {
            let error = Error::unsupported("only a square Shape with the digits from 1 to its size is read");
            return Err(shape.place().locate(error));
        } else if size.is_some() && size != side {
            return Err(shape.place().locate(Error::invalid("this Shape differs from an earlier one")));
        }
        size = side;
    }
    Ok(size.unwrap_or(9))
}

fn read_houses(all: &[Constraint], import: &mut Import) -> Result<()> {
    let has = |name| all.iter().any(|constraint| constraint.name == name);
    let mut pieces = Vec::new();
    for jigsaw in all.iter().filter(|constraint| constraint.name == "Jigsaw") {
        let labels = jigsaw.arguments.last().copied().unwrap_or_default();
        pieces.extend(read_pieces(labels, &import.board).map_err(|error| jigsaw.place().locate(error))?);
    }
    let boxes = if has("NoBoxes") { Vec::new() } else { patterns::boxes(import.size()) };
    if boxes.is_empty() {
        return import.houses(&pieces);
    }
    import.houses(&boxes)?;
    // With boxes present, ISS does not cut a region sum line at the pieces.
    if has("RegionSumLine") {
        return import.regions("extra", &pieces);
    }
    pieces.iter().try_for_each(|cells| import.rule(serde_json::json!({"type": "box", "cells": cells})))
}

/// One label may have another number of cells: those that are in no piece.
fn read_pieces(labels: &str, board: &Board) -> Result<Vec<Vec<Cell>>> {
    if labels.chars().count() != board.positions() {
        let (found, wanted) = (labels.chars().count(), board.positions());
        return Err(Error::invalid(format!("the layout has {found} labels, where {wanted} are expected")));
    }
    let mut pieces = std::collections::BTreeMap::<char, Vec<Cell>>::new();
    labels.chars().zip(board.cells()).for_each(|(label, cell)| pieces.entry(label).or_default().push(cell));
    let (whole, others): (Vec<_>, Vec<_>) =
        pieces.into_values().partition(|cells| cells.len() == usize::from(board.digits()));
    match others.get(1) {
        None => Ok(whole),
        Some(cells) => Err(Error::invalid(format!(
            "the region of {} has {} cells, not {}",
            cells[0],
            cells.len(),
            board.digits()
        ))),
    }
}

fn read_given(given: &str, import: &mut Import) -> Result<()> {
    let (name, values) = given.split_once('_').ok_or_else(|| unexpected("a given such as R4C7_5", given))?;
    let cell = cell(name, &import.board)?;
    let digits: Digits = values.split('_').map(|value| digit(value, &import.board)).collect::<Result<_>>()?;
    let position = import.board.position(cell);
    match (digits.single(), import.givens[position]) {
        (None, _) => import.restrict(cell, digits),
        (Some(digit), earlier) if earlier == 0 || earlier == digit => import.givens[position] = digit,
        (Some(digit), earlier) => {
            return Err(Error::invalid(format!("{cell} is given as both {earlier} and {digit}"))
                .with_fix("if these are several puzzles, start each on a new line with its .Shape"));
        }
    }
    Ok(())
}

fn unexpected(wanted: &str, found: &str) -> Error {
    Error::invalid(format!("expected {wanted}, found {}", quoted(found)))
}

fn number(word: &str) -> Result<u64> {
    word.parse().map_err(|_| unexpected("a whole number", word))
}

fn digit(word: &str, board: &Board) -> Result<u8> {
    let digit = word.parse().ok().filter(|digit| (1..=board.digits()).contains(digit));
    digit.ok_or_else(|| unexpected(&format!("a digit from 1 to {}", board.digits()), word))
}

/// A row or column of the board, from its one base-36 character.
fn coordinate(character: u8, board: &Board) -> Option<u16> {
    char::from(character)
        .to_digit(36)
        .map(|number| number as u16)
        .filter(|number| (1..=board.rows()).contains(number))
}

fn cell(name: &str, board: &Board) -> Result<Cell> {
    let numbers = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', col] => coordinate(row, board).zip(coordinate(col, board)),
        _ => None,
    };
    let wanted = || format!("a cell of the {0}×{0} grid, such as R1C2", board.digits());
    numbers.map(|(row, col)| Cell::new(row, col)).ok_or_else(|| unexpected(&wanted(), name))
}

fn cells(names: &[&str], board: &Board) -> Result<Vec<Cell>> {
    if names.is_empty() {
        return Err(
            Error::invalid("this constraint names no cell").with_fix("check that all of the text was copied")
        );
    }
    names.iter().map(|name| cell(name, board)).collect()
}
