//! Plain 9×9 puzzles in bulk, with no document built.

use crate::{document::Document, formats::draft::Draft};

pub(crate) type Cells = [u8; 81];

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

    pub(crate) fn document(&self, index: usize) -> Document {
        let digits = |cells: &Cells| cells.iter().map(|cell| cell.saturating_sub(b'0')).collect();
        let mut draft = Draft::square(9, digits(&self.lines[index]));
        draft.solution = self.stored_solution(index).map(digits);
        draft.build().expect("81 cells of the digits 0 to 9 are a valid classic")
    }

    /// An empty run with room for `puzzles`.
    pub(crate) fn with_room(puzzles: usize) -> Self {
        let room = puzzles.min(Self::MAX);
        Self {
            lines: Vec::with_capacity(room),
            line_numbers: Vec::with_capacity(room),
            solutions: Vec::new(),
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() >= Self::MAX
    }

    pub(crate) fn push(&mut self, line: u64, cells: &Cells, solution: Option<&Cells>) {
        if let Some(solution) = solution {
            self.solutions.push((self.len(), *solution));
        }
        self.lines.push(*cells);
        self.line_numbers.push(line);
    }
}
