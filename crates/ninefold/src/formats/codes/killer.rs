//! The one-line codes for 9×9 killers and jigsaws that forums use.

use super::{damaged, expect_81, groups, jigsaw};
use crate::{
    error::Result,
    formats::draft::{Draft, cell_at},
};

/// `3x3::k:` or `3x3:d:k:`, then for each cell 256 × its cage's sum + its cage's number.
pub(super) fn read_colon_code(code: &str) -> Option<Result<Draft>> {
    let plain = code.strip_prefix("3x3::k:").map(|numbers| (numbers, false));
    let (numbers, has_diagonals) = plain.or(code.strip_prefix("3x3:d:k:").map(|numbers| (numbers, true)))?;
    Some(colon_cages(numbers).map(|cages| Draft { cages, has_diagonals, ..Draft::square(9, vec![0; 81]) }))
}

fn colon_cages(numbers: &str) -> Result<Vec<(u32, Vec<usize>)>> {
    const FORMAT: &str = "killer code";
    let parse = |(at, number): (usize, &str)| {
        number
            .trim()
            .parse::<u32>()
            .map_err(|_| damaged(FORMAT, format_args!("entry {} is not a number", at + 1)))
    };
    let numbers: Vec<u32> = numbers.split_terminator(':').enumerate().map(parse).collect::<Result<_>>()?;
    expect_81(FORMAT, numbers.len())?;
    let cage_numbers: Vec<Option<u32>> =
        numbers.iter().map(|number| (*number >= 256).then_some(number % 256)).collect();
    let cage = |cells: Vec<usize>| match cells.iter().find(|&&at| numbers[at] != numbers[cells[0]]) {
        Some(&at) => Err(damaged(
            FORMAT,
            format_args!("{} and {} give their cage different sums", cell_at(cells[0], 9), cell_at(at, 9)),
        )),
        None => Ok((numbers[cells[0]] / 256, cells)),
    };
    groups(&cage_numbers).into_iter().filter(|cells| cage_numbers[cells[0]].is_some()).map(cage).collect()
}

const SUMOCUE: &str = "SumoCue code";

/// `SumoCueV1`, then for each cell `=sum` to start a cage or `+cell` to join one, and `Jn` in a jigsaw.
pub(super) fn read_sumocue(code: &str) -> Option<Result<Draft>> {
    let entries = code.strip_prefix("SumoCueV1")?;
    let with_diagonals = entries.strip_prefix('D');
    Some(
        sumocue(with_diagonals.unwrap_or(entries))
            .map(|draft| Draft { has_diagonals: with_diagonals.is_some(), ..draft }),
    )
}

fn sumocue(entries: &str) -> Result<Draft> {
    let (mut sums, mut links, mut regions) = (Vec::new(), Vec::new(), Vec::new());
    let mut bodies = entries.split(['=', '+']);
    if bodies.next() != Some("") {
        return Err(damaged(SUMOCUE, "its first entry starts with neither = nor +"));
    }
    for (at, (sign, body)) in entries.matches(['=', '+']).zip(bodies).enumerate() {
        let unreadable = |_| damaged(SUMOCUE, format_args!("entry {} is not a number", at + 1));
        let (number, region) =
            body.split_once('J').map_or((body, None), |(number, region)| (number, Some(region)));
        let number: u16 = number.parse().map_err(unreadable)?;
        regions.push(region.map(str::parse::<u8>).transpose().map_err(unreadable)?);
        sums.push(if sign == "=" { u32::from(number) } else { 0 });
        links.push(if sign == "=" {
            Some(at)
        } else {
            Some(usize::from(number)).filter(|&to| to < 81 && to != at)
        });
    }
    expect_81(SUMOCUE, links.len())?;
    let mut draft = Draft::square(9, vec![0; 81]);
    if regions.iter().any(Option::is_some) {
        draft.houses = jigsaw(SUMOCUE, &regions)?;
    }
    for (sum, cells) in linked_cages(SUMOCUE, &links, &sums)? {
        match (sum, &cells[..]) {
            (1..=9, &[only]) => draft.givens[only] = sum as u8,
            _ => draft.cages.push((sum, cells)),
        }
    }
    Ok(draft)
}

/// 81 characters: one cell of each cage holds its sum, and the others point the way to it.
pub(super) fn read_arrow_code(code: &str) -> Option<Result<Draft>> {
    const FORMAT: &str = "arrow code for a killer";
    let is_known = |character: char| step_of(character).is_some() || sum_of(character).is_some();
    let is_code = code.len() >= 70
        && code.contains(['<', '>', '^'])
        && code.matches(['<', '>', '^', '`', '\'']).count() >= 5
        && code.contains(|c| sum_of(c).is_some());
    if !is_code || code.chars().filter(|&character| !is_known(character)).count() > 1 {
        return None;
    }
    let link = |(at, character): (usize, char)| {
        let (down, right) = step_of(character).or(sum_of(character).map(|_| (0, 0)))?;
        let within = |from: usize, step| from.checked_add_signed(step).filter(|&to| to < 9);
        Some(within(at / 9, down)? * 9 + within(at % 9, right)?)
    };
    let links: Vec<Option<usize>> = code.chars().enumerate().map(link).collect();
    let sums: Vec<u32> = code.chars().map(|character| sum_of(character).unwrap_or(0)).collect();
    let cages = expect_81(FORMAT, links.len()).and_then(|()| linked_cages(FORMAT, &links, &sums));
    Some(cages.map(|cages| Draft { cages, ..Draft::square(9, vec![0; 81]) }))
}

fn step_of(character: char) -> Option<(isize, isize)> {
    let at = "`^'< >,v.".find(character).filter(|_| character != ' ')? as isize;
    Some((at / 3 - 1, at % 3 - 1))
}

fn sum_of(character: char) -> Option<u32> {
    match character {
        'a'..='j' => character.to_digit(36).map(|value| value + 26),
        '0'..='9' | 'A'..='Z' => character.to_digit(36),
        _ => None,
    }
}

/// The cages that form when each cell follows its links to a cell that links to itself and holds the sum.
/// Under a sum of 0 they are a cage with no total, if there are from two to nine of them.
fn linked_cages(format: &str, links: &[Option<usize>], sums: &[u32]) -> Result<Vec<(u32, Vec<usize>)>> {
    let head_of = |start: usize| {
        let mut path = std::iter::successors(Some(start), |&at| links[at]).take(links.len());
        let head = path.find(|&at| links[at] == Some(at));
        head.ok_or_else(|| {
            damaged(
                format,
                format_args!("{} leads off the board or round a loop, not to a sum", cell_at(start, 9)),
            )
        })
    };
    let heads: Vec<usize> = (0..links.len()).map(head_of).collect::<Result<_>>()?;
    Ok(groups(&heads)
        .into_iter()
        .map(|cells| (sums[heads[cells[0]]], cells))
        .filter(|(sum, cells)| *sum != 0 || (2..=9).contains(&cells.len()))
        .collect())
}
