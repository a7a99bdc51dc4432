//! Plain 9×9 puzzles in bulk: taken from the input a run at a time, with no `Puzzle` built.

use std::io::Read;

use super::{Entry, draft::Draft, found::Found, source::Source};
use crate::Puzzle;

pub(super) type Cells = [u8; 81];

/// A run of plain 9×9 puzzles, in the form that the classic solver takes.
///
/// ```
/// use ninefold::{Item, Reader};
///
/// let text = format!("# two puzzles\n1{0}\n2{0}\n", ".".repeat(80));
/// let Some(Item::Classics(run)) = Reader::new(text.as_bytes()).next() else { panic!("no run") };
/// assert_eq!((run.len(), run.lines()[1][0], run.line_number(1)), (2, b'2', 3));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Classics {
    lines: Vec<Cells>,
    line_numbers: Vec<u64>,
    /// By rising index of the puzzle.
    solutions: Vec<(usize, Cells)>,
}

impl Classics {
    /// The most puzzles in one run.
    const MAX: usize = 4096;

    /// How many puzzles there are.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there is no puzzle. A reader never gives such a run.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The puzzles in ASCII: `1` to `9` for a given, `.` or `0` for a blank.
    pub fn lines(&self) -> &[[u8; 81]] {
        &self.lines
    }

    /// The line of the input on which a puzzle starts. Panics if `index` is out of range.
    pub fn line_number(&self, index: usize) -> u64 {
        self.line_numbers[index]
    }

    /// The solution that the input stated beside a puzzle, on the same line, in ASCII.
    pub fn stored_solution(&self, index: usize) -> Option<&[u8; 81]> {
        let at = self.solutions.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(&self.solutions[at].1)
    }

    /// One of the puzzles. Panics if `index` is out of range.
    pub fn puzzle(&self, index: usize) -> Puzzle {
        let digits = |cells: &Cells| cells.iter().map(|cell| cell.saturating_sub(b'0')).collect();
        let mut draft = Draft::square(9, digits(&self.lines[index]));
        draft.solution = self.stored_solution(index).map(digits);
        draft.build().expect("81 cells of the digits 0 to 9 are a valid classic")
    }

    /// One of the puzzles, as if it had been a record of its own. Panics if `index` is out of range.
    pub fn entry(&self, index: usize) -> Entry {
        Entry::new(self.line_number(index), Ok(self.puzzle(index)))
    }

    /// An empty run with room for `puzzles`.
    pub(super) fn with_room(puzzles: usize) -> Self {
        let room = puzzles.min(Self::MAX);
        Self {
            lines: Vec::with_capacity(room),
            line_numbers: Vec::with_capacity(room),
            solutions: Vec::new(),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.len() >= Self::MAX
    }

    pub(super) fn push(&mut self, line: u64, cells: &Cells, solution: Option<&Cells>) {
        if let Some(solution) = solution {
            self.solutions.push((self.len(), *solution));
        }
        self.lines.push(*cells);
        self.line_numbers.push(line);
    }
}

/// Takes the lines at the front of `source` that are a bare puzzle, or a puzzle, a comma and its solution.
/// Any other line, a full grid too, is left to the general reader. Returns whether it took any.
pub(super) fn take_run<R: Read>(source: &mut Source<R>, found: &mut Found) -> bool {
    let pending = source.pending();
    if split_line(pending).is_none() {
        return false;
    }
    let Some(run) = found.open_batch(pending.len() / 82) else { return false };
    let (mut rest, mut line) = (pending, source.line());
    while !run.is_full()
        && let Some((cells, solution, after)) = split_line(rest)
    {
        run.push(line, cells, solution);
        (rest, line) = (after, line + 1);
    }
    if let Some(&last) = run.lines.last() {
        found.remember(last.iter().map(|cell| cell.saturating_sub(b'0')));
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
