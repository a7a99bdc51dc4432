//! Puzzles from a file, paste or pipe in any format.

use std::io::Read;

use ninefold_solver::limits::Limits;

use super::Puzzle;
use crate::{
    deadline,
    error::Error,
    formats::{
        alphabet::Alphabet,
        detect::{self, Parsed, Records},
        import::{DrawingGroup, Effort, Imported, Source},
        stream::{
            classics::Classics,
            record::{Item, Record},
        },
    },
    grid::Grid,
};

/// Reads every puzzle of a file, paste or pipe, in bounded memory, whatever its format.
///
/// A bad record is an error in its place, and the rest go on. Input without any puzzle gives one error.
/// The reader has its own buffer, and the puzzles do not depend on how the bytes arrive. So it waits for what follows a
/// grid of rows (perhaps a jigsaw's regions) or a line of 16 cells (perhaps a row of a 16×16), unless it is
/// [`interactive`](Self::interactive). Any other complete record comes out at once.
///
/// ```
/// let text = "Monday\n3...2.1.1.2.....\n\nTuesday\n12..\n....\n..3\n....\n";
/// let entries: Vec<_> = ninefold::Reader::new(text.as_bytes()).entries().collect();
/// assert_eq!(entries[0].puzzle.as_ref().map(ninefold::Puzzle::digits), Ok(4));
/// assert_eq!(entries[1].puzzle.as_ref().err().and_then(ninefold::Error::line), Some(7));
/// ```
pub struct Reader<R> {
    records: Records<R>,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`.
    pub fn new(input: R) -> Self {
        Self { records: Records::new(input) }
    }

    /// Tells the reader the file's name. Only the ending `.samurai` matters: it makes five lines of 81
    /// cells one samurai, which the content alone cannot tell from five classics.
    pub fn file_name(mut self, name: &str) -> Self {
        if name.to_ascii_lowercase().ends_with(".samurai") {
            self.records.join_classics_into_samurai();
        }
        self
    }

    /// For input that a person types: a grid comes out with its last row. A jigsaw's regions then count only if they
    /// have arrived with its givens.
    ///
    /// ```
    /// use std::io::{IsTerminal, stdin};
    ///
    /// let reader = ninefold::Reader::new(stdin()).interactive(stdin().is_terminal());
    /// ```
    #[must_use]
    pub fn interactive(mut self, is_interactive: bool) -> Self {
        self.records.set_interactive(is_interactive);
        self
    }

    /// Every record, parsed on this thread. For bulk work, iterate over the reader itself.
    pub fn entries(self) -> impl Iterator<Item = Entry> {
        self.entries_assuming(&[], Effort::Search)
    }

    pub(crate) fn entries_assuming(self, orders: &[String], effort: Effort) -> impl Iterator<Item = Entry> {
        self.flat_map(move |item| {
            let (classics, record) = match item {
                Item::Classics(classics) => (classics, None),
                Item::Record(record) => (Classics::default(), Some(record)),
            };
            let count = classics.len();
            let classic = move |index| {
                let mut entry = classics.entry(index);
                entry.assume(orders);
                entry
            };
            (0..count).map(classic).chain(record.map(|record| record.parse_assuming(orders, effort)))
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.records.next()
    }
}

/// A parsed record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which the record starts, counted from 1.
    pub line: u64,
    /// The `"name"` of a JSON record that wraps its puzzle.
    pub name: Option<String>,
    /// The puzzle, or why it was refused.
    pub puzzle: Result<Puzzle, Error>,
    /// How the input wrote the digits above 9, if it was text that had any.
    pub alphabet: Option<Alphabet>,
    /// The givens and a player's digits together, if the record is a saved game.
    pub progress: Option<Grid>,
    /// What the user should know about the reading, such as a guess at how the file counts its cells.
    pub warnings: Vec<String>,
    source: Option<Source>,
}

impl Entry {
    fn new(line: u64, puzzle: Result<Puzzle, Error>) -> Self {
        Self { line, name: None, puzzle, alphabet: None, progress: None, warnings: Vec::new(), source: None }
    }

    /// Reads the puzzle again, with the given rule for each group of drawings. Each is worded as the entries of
    /// [`Puzzle::assumed`] are, such as "green lines: renban"; the rule "none" leaves the group as drawings.
    ///
    /// The puzzle becomes an error if it has no such group, or if the group cannot have that rule.
    pub fn assume(&mut self, assumptions: &[String]) {
        let (Ok(puzzle), [_, ..]) = (&self.puzzle, assumptions) else { return };
        let imported =
            self.source.as_ref().map_or_else(|| Ok(puzzle.document().clone().into()), Source::uninterpreted);
        match imported.and_then(|imported| imported.assuming(assumptions, Effort::Search)) {
            Ok(Imported { document, source, .. }) => {
                (self.puzzle, self.source) = (Ok(Puzzle::from_document(document)), source);
            }
            Err(error) => self.puzzle = Err(error),
        }
    }

    /// The groups of drawings that [`assume`](Self::assume) can give a rule. Only another program's puzzle has any.
    pub fn drawings(&self) -> Vec<DrawingGroup> {
        self.source.as_ref().map(Source::groups).unwrap_or_default()
    }

    pub(crate) fn is_provisional(&self) -> bool {
        self.source.as_ref().is_some_and(Source::is_provisional)
    }
}

impl Record {
    /// Builds and validates the puzzle.
    pub fn parse(self) -> Entry {
        self.parse_assuming(&[], Effort::Search)
    }

    /// As [`parse`](Self::parse), but compiling the rules gives up when the timeout passes or the cancel flag is set.
    /// The error is then [`OutOfReach`](crate::ErrorKind::OutOfReach).
    pub fn parse_within(self, limits: &Limits) -> Entry {
        let (line, name) = (self.line(), self.name.clone());
        deadline::within(limits, || self.parse())
            .unwrap_or_else(|error| Entry { name, ..Entry::new(line, Err(error)) })
    }

    fn parse_assuming(self, orders: &[String], effort: Effort) -> Entry {
        let line = self.line();
        let Parsed { name, alphabet, imported } = detect::parse(self);
        let interpret =
            |imported: Imported| imported.assuming(orders, effort).map_err(|error| error.at_line(line));
        let entry = match imported.and_then(interpret) {
            Ok(Imported { document, progress, warnings, source }) => {
                Entry { progress, warnings, source, ..Entry::new(line, Ok(Puzzle::from_document(document))) }
            }
            Err(error) => Entry::new(line, Err(error)),
        };
        Entry { name, alphabet, ..entry }
    }
}

impl Classics {
    /// One of the puzzles. Panics if `index` is out of range.
    pub fn puzzle(&self, index: usize) -> Puzzle {
        Puzzle::from_document(self.document(index))
    }

    /// One of the puzzles, as if it had been a record of its own. Panics if `index` is out of range.
    pub fn entry(&self, index: usize) -> Entry {
        Entry::new(self.line_number(index), Ok(self.puzzle(index)))
    }
}
