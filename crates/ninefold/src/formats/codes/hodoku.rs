//! HoDoKu's library lines: `:technique:digits:grid:…`, where `+3` in the grid is a digit placed while solving.
//! Forums give such a grid without the fields before it.

use super::{damaged, expect_81};
use crate::{error::Result, formats::draft::Draft};

const FORMAT: &str = "HoDoKu line";

pub(super) fn read(code: &str) -> Option<Result<Draft>> {
    read_library_line(code).or_else(|| {
        let mut fields = code.contains('+').then_some(code)?.split([':', ',', ';', '"', '#', ' ', '\t']);
        fields.find(|field| has_placed_digits(field)).map(read_grid)
    })
}

/// At 81 characters or fewer, a `+` is more likely a blank.
fn has_placed_digits(field: &str) -> bool {
    field.len() > 81
        && field.contains('+')
        && field.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'+'))
        && field.split('+').skip(1).all(|rest| rest.starts_with(|c| matches!(c, '1'..='9')))
}

fn read_library_line(code: &str) -> Option<Result<Draft>> {
    let mut fields = code.strip_prefix(':')?.split(':');
    let technique = fields.next()?.split('-').next()?;
    (technique.len() == 4 && technique.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| read_grid(fields.nth(1).unwrap_or_default()))
}

fn read_grid(grid: &str) -> Result<Draft> {
    let (mut givens, mut placed) = (Vec::new(), Vec::new());
    let mut characters = grid.chars();
    while let Some(first) = characters.next() {
        let is_placed = first == '+';
        let character = if is_placed { characters.next().unwrap_or(first) } else { first };
        let digit = character.to_digit(10).or((character == '.').then_some(0));
        let digit = digit
            .ok_or_else(|| damaged(FORMAT, format_args!("cell {} is {character:?}", givens.len() + 1)))?
            as u8;
        givens.push(if is_placed { 0 } else { digit });
        placed.push(digit);
    }
    expect_81(FORMAT, givens.len())?;
    Ok(Draft::saved_game(givens, &placed))
}
