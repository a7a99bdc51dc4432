//! The fast path: lines of 81 cells, taken from the input a run at a time.

use std::io::Read;

use crate::formats::stream::{classics::Cells, queue::Queue, source::Source};

/// Takes the lines at the front of `source` that are a bare puzzle, or a puzzle, a comma and its solution.
/// Any other line, a full grid too, is left to the general reader. Returns whether it took any.
pub(super) fn take_run<R: Read>(source: &mut Source<R>, queue: &mut Queue) -> bool {
    let pending = source.pending();
    if split_line(pending).is_none() {
        return false;
    }
    let Some(run) = queue.open_batch(pending.len() / 82) else { return false };
    let (mut rest, mut line) = (pending, source.line());
    while !run.is_full()
        && let Some((cells, solution, after)) = split_line(rest)
    {
        run.push(line, cells, solution);
        (rest, line) = (after, line + 1);
    }
    if let Some(&last) = run.lines().last() {
        queue.remember(last.iter().map(|cell| cell.saturating_sub(b'0')));
    }
    source.advance(pending.len() - rest.len());
    true
}

#[inline(always)]
fn split_line(bytes: &[u8]) -> Option<(&Cells, Option<&Cells>, &[u8])> {
    let (cells, rest) = bytes.split_first_chunk::<81>()?;
    match rest {
        [b'\n', rest @ ..] => is_puzzle(cells).then_some((cells, None, rest)),
        [b',', rest @ ..] => {
            let (solution, rest) = rest.split_first_chunk::<81>()?;
            let rest = rest.strip_prefix(b"\n")?;
            (is_puzzle(cells) && is_solution_of(solution, cells)).then_some((cells, Some(solution), rest))
        }
        _ => None,
    }
}

/// Whether all cells are digits or dots, with some blank. It has no branch, so that it is vectorised.
#[inline(always)]
fn is_puzzle(cells: &Cells) -> bool {
    let (mut foreign, mut blank) = (false, false);
    for &cell in cells {
        foreign |= (cell.wrapping_sub(b'.') > b'9' - b'.') | (cell == b'/');
        blank |= cell <= b'0';
    }
    blank & !foreign
}

fn is_solution_of(solution: &Cells, puzzle: &Cells) -> bool {
    let fits =
        |(&digit, &given): (&u8, &u8)| (digit.wrapping_sub(b'1') < 9) & ((given <= b'0') | (given == digit));
    solution.iter().zip(puzzle).fold(true, |all, pair| all & fits(pair))
}
