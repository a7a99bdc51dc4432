//! Game IDs of Solo, from Simon Tatham's Portable Puzzle Collection: `parameters:givens,walls,…`.

use super::{damaged, groups, jigsaw};
use crate::{
    error::{Error, Result},
    formats::draft::{Draft, Houses, cell_at},
    grid::Digits,
};

const FORMAT: &str = "Solo game ID";

struct Parameters {
    height: usize,
    /// 1 for a jigsaw.
    width: usize,
    has_diagonals: bool,
    is_killer: bool,
}

pub(super) fn read(code: &str) -> Option<Result<Draft>> {
    let (parameters, description) = code.split_once([':', '#'])?;
    let is_seed = code[parameters.len()..].starts_with('#');
    let is_description = |character: char| matches!(character, 'a'..='z' | '0'..='9' | '_' | ',');
    let parameters = read_parameters(parameters)
        .filter(|_| !description.is_empty() && description.chars().all(is_description))?;
    if is_seed {
        let error = Error::unsupported("this is a random seed, which only Solo can turn into a puzzle");
        return Some(Err(error.with_fix("copy the game ID instead, from Game > Specific")));
    }
    // `9x9:` and a line of digits is a label and a classic.
    description
        .contains(|character: char| !character.is_ascii_digit())
        .then(|| read_description(&parameters, description))
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse::<u16>().ok()?.into(), rest))
}

fn read_parameters(text: &str) -> Option<Parameters> {
    let (first, rest) = split_number(text)?;
    let (second, flags) =
        rest.strip_prefix('x').and_then(split_number).or(rest.starts_with('j').then_some((1, rest)))?;
    let is_jigsaw = flags.contains('j');
    flags.chars().all(|flag| flag.is_ascii_lowercase() || flag.is_ascii_digit()).then_some(Parameters {
        height: if is_jigsaw { first * second } else { first },
        width: if is_jigsaw { 1 } else { second },
        has_diagonals: flags.contains('x'),
        is_killer: flags.contains('k'),
    })
}

fn read_description(parameters: &Parameters, description: &str) -> Result<Draft> {
    let size = parameters.height * parameters.width;
    if !(1..=usize::from(Digits::MAX)).contains(&size) {
        return Err(Error::unsupported(format!(
            "this {FORMAT} has {size} digits, and the limit is {}",
            Digits::MAX
        )));
    }
    let mut parts = description.split(',');
    let mut part =
        |name: &str| parts.next().ok_or_else(|| damaged(FORMAT, format_args!("it ends before its {name}")));
    let digit = |(at, number): (usize, u32)| {
        let digit = u8::try_from(number).ok().filter(|&digit| usize::from(digit) <= size);
        digit.ok_or_else(|| damaged(FORMAT, format_args!("{} holds {number}", cell_at(at, size))))
    };
    let givens =
        read_numbers(part("givens")?, size)?.into_iter().enumerate().map(digit).collect::<Result<_>>()?;
    let mut draft = Draft { has_diagonals: parameters.has_diagonals, ..Draft::square(size, givens) };
    draft.houses = match parameters.width {
        1 => jigsaw(FORMAT, &read_walls(part("regions")?, size)?)?,
        width => Houses::Boxes(parameters.height, width),
    };
    if parameters.is_killer {
        let cages = groups(&read_walls(part("cages")?, size)?);
        let sums = read_numbers(part("sums")?, size)?;
        draft.cages = cages.into_iter().map(|cells| cage(cells, &sums, size)).collect::<Result<_>>()?;
    }
    parts.next().map_or(Ok(draft), |_| Err(damaged(FORMAT, "it has more parts than its parameters call for")))
}

fn cage(cells: Vec<usize>, sums: &[u32], size: usize) -> Result<(u32, Vec<usize>)> {
    match cells.iter().map(|&at| sums[at]).filter(|&sum| sum != 0).collect::<Vec<_>>()[..] {
        [sum] => Ok((sum, cells)),
        _ => Err(damaged(
            FORMAT,
            format_args!("the cage of {} does not have exactly one sum", cell_at(cells[0], size)),
        )),
    }
}

/// A number for each cell, 0 where there is none. A letter is a run of such cells.
fn read_numbers(mut text: &str, size: usize) -> Result<Vec<u32>> {
    let mut numbers = Vec::new();
    while let Some(first) = text.bytes().next().filter(|_| numbers.len() <= size * size) {
        if first.is_ascii_digit() {
            let (number, rest) =
                split_number(text).ok_or_else(|| damaged(FORMAT, "a number is too large"))?;
            numbers.push(number as u32);
            text = rest;
        } else {
            numbers.resize(numbers.len() + run_of(first), 0);
            text = &text[1..];
        }
    }
    let (cells, expected) = (numbers.len(), size * size);
    if cells == expected {
        Ok(numbers)
    } else {
        Err(damaged(FORMAT, format_args!("it has {cells} cells, where {expected} are expected")))
    }
}

/// `a` is 1 and `z` is 26; `_` is 0.
fn run_of(letter: u8) -> usize {
    if letter.is_ascii_lowercase() { usize::from(letter - b'a') + 1 } else { 0 }
}

/// A label for each cell that is the same for cells with no wall between them.
fn read_walls(text: &str, size: usize) -> Result<Vec<usize>> {
    let edges_each_way = size * (size - 1);
    if text.contains(|character: char| character == 'z' || character.is_ascii_digit())
        || text.bytes().map(|letter| run_of(letter) + 1).sum::<usize>() != 2 * edges_each_way + 1
    {
        return Err(damaged(FORMAT, "its walls do not fit the board"));
    }
    let is_open = text.bytes().flat_map(|letter| std::iter::repeat_n(true, run_of(letter)).chain([false]));
    let mut labels: Vec<usize> = (0..size * size).collect();
    for (edge, _) in is_open.enumerate().filter(|&(_, is_open)| is_open) {
        // The edges within rows go row by row, then those within columns column by column.
        let (line, along) = (edge % edges_each_way / (size - 1), edge % (size - 1));
        let (first, step) =
            if edge < edges_each_way { (line * size + along, 1) } else { (along * size + line, size) };
        let (kept, merged) = (labels[first], labels[first + step]);
        labels.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
    }
    Ok(labels)
}
