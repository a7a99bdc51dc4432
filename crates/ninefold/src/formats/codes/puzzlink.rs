//! The sudoku of puzz.link and PUZ-PRE: `?sudoku/COLS/ROWS/CELLS`.
//!
//! A cell is a hexadecimal digit, or `-` and two of them. `g` to `z` are runs of 1 to 20 blanks.

use super::{damaged, link::Link};
use crate::{
    error::{Error, Result},
    formats::draft::{Draft, cell_at},
};

const FORMAT: &str = "puzz.link link";
const HOSTS: [&str; 3] = ["puzz.link", "pzv.jp", "pzprxs.vercel.app"];
const SIDES: [usize; 5] = [4, 6, 9, 16, 25];

/// The puzzle of a link; `None` if the link leads to some other site.
pub(super) fn read_link(link: &Link) -> Option<Result<Draft>> {
    let (_, query) = link.text.split_once('?').filter(|_| HOSTS.iter().any(|host| link.is_at(host)))?;
    Some(match query.trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
        ["sudoku" | "sudoku_edit" | "sudoku_play", cols, rows, cells] if cols == rows => {
            read_cells(cols, cells)
        }
        _ => Err(Error::unsupported("this puzz.link link is not a plain sudoku with its givens")),
    })
}

fn read_cells(side: &str, code: &str) -> Result<Draft> {
    let side = side.parse().ok().filter(|side| SIDES.contains(side));
    let side: usize = side.ok_or_else(|| damaged(FORMAT, "its size is not 4, 6, 9, 16 or 25"))?;
    let (mut givens, mut rest) = (Vec::new(), code);
    while givens.len() < side * side {
        let (start, end) = match rest.as_bytes() {
            [] => {
                return Err(damaged(
                    FORMAT,
                    format_args!("it has {} of {} cells", givens.len(), side * side),
                ));
            }
            &[run @ b'g'..=b'z', ..] => {
                givens.resize(givens.len() + usize::from(run - b'f'), 0);
                rest = &rest[1..];
                continue;
            }
            [b'-', ..] => (1, 3),
            _ => (0, 1),
        };
        let digit = rest.get(start..end).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        let Some(digit) = digit.filter(|&digit| (1..=side).contains(&digit.into())) else {
            return Err(damaged(
                FORMAT,
                format_args!("{} is no digit from 1 to {side}", cell_at(givens.len(), side)),
            ));
        };
        givens.push(digit);
        rest = &rest[end..];
    }
    // A full stop may end the link's sentence.
    if givens.len() > side * side || !matches!(rest, "" | ".") {
        return Err(damaged(FORMAT, format_args!("it has more than {} cells", side * side)));
    }
    Ok(Draft::square(side, givens))
}
