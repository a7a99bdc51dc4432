//! Gathers rows into grids.
//!
//! A grid with a bad row still takes all its rows, so that the grids after it keep their alignment.

use super::{
    coordinates,
    dashes::{self, DASH, Dashes},
    drafts::{draft_of_rows, is_grid_width, refuse_stray_regions, unknown_width, whole_puzzles},
    fields::is_four_by_four,
    fold, literal,
    regions::Regions,
    row::{Row, is_comment, is_rule},
    table::{self, Header},
};
use crate::{
    error::{Error, Result},
    formats::{
        alphabet::{Symbol, is_puzzle_length},
        draft::Draft,
        stream::{encoding::not_utf8, queue::Queue},
    },
    grid::SAMURAI_SIDE,
};

const WIDEST_ROW: usize = 26;

/// The input after the present line: for an offset, the line there and the offset of the next. Asking may wait.
#[derive(Clone, Copy)]
pub(super) struct Ahead<'a>(pub &'a dyn Fn(usize) -> Option<(String, usize)>);

impl Ahead<'_> {
    pub const NOTHING: Self = Self(&|_| None);

    /// The next lines, less comments and frames. Each is fetched only when it is asked for, and no decision needs many.
    fn lines(self) -> impl Iterator<Item = String> {
        self.framed_lines().filter(|line| !is_rule(line))
    }

    fn framed_lines(self) -> impl Iterator<Item = String> {
        let next_line = move |offset: &mut usize, _| {
            let (line, next) = self.0(*offset)?;
            *offset = next;
            Some(fold(&line).into_owned())
        };
        (0..120).scan(0, next_line).filter(|line| !is_comment(line.trim()))
    }

    /// How many rows of this width follow without a gap.
    fn rows(self, width: usize) -> usize {
        let is_row =
            |line: &String| Row::cells_of(line, Some(width)).is_some_and(|cells| cells.len() == width);
        self.lines().take_while(is_row).count()
    }
}

#[derive(Default)]
pub(super) struct Grids {
    /// The rows of the open grid, each with its line.
    rows: Vec<(u64, Row)>,
    is_table: bool,
    has_row_labels: bool,
    /// The rows still to come of a grid that is drawn with its coordinates.
    labelled_rows: usize,
    /// Lines of bare separators that open the input: gaps, unless the grid cannot do without them.
    leading_rows: usize,
    is_past_start: bool,
    /// The lines to come that were read ahead: a jigsaw's regions, or the rest of a wrapped list.
    known_lines: usize,
    /// A line of dashes in the open grid that may or may not be a row.
    ambiguous_line: Option<u64>,
    /// From the header lines of an `.sdk` file.
    meta: Vec<(&'static str, String)>,
}

impl Grids {
    pub fn is_open(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        !self.is_open() && self.meta.is_empty() && self.known_lines == 0 && self.labelled_rows == 0
    }

    /// Takes the line if it was read ahead.
    pub fn take_known_line(&mut self) -> bool {
        self.known_lines.checked_sub(1).map(|left| self.known_lines = left).is_some()
    }

    /// Whether a line that could be a 4×4 puzzle is rather a row of a 16×16.
    pub fn may_be_row(&self, text: &str, ahead: Ahead) -> bool {
        let is_large_row = |line: &String| !is_four_by_four(line.trim());
        let has_sixteen = |line: &String| line.trim().len() == 16 && Row::parse(line, None).is_some();
        let rows_ahead =
            || ahead.lines().filter(|line| !line.trim().is_empty()).take(15).take_while(has_sixteen);
        self.width() == Some(16) || (is_four_by_four(text) && rows_ahead().any(|line| is_large_row(&line)))
    }

    /// Keeps a comment that is an `.sdk` header: `#`, a letter, and a value that starts like a word or a number.
    pub fn take_header(&mut self, comment: &str) {
        let [b'#', letter, first, ..] = *comment.as_bytes() else { return };
        let key = match letter {
            b'A' => "author",
            b'D' => "title",
            b'C' => "comment",
            b'B' => "date",
            b'S' => "source",
            b'L' => "level",
            b'U' => "url",
            _ => return,
        };
        if first != b' ' && comment.len() <= 1000 && self.meta.iter().all(|&(known, _)| known != key) {
            self.meta.push((key, comment[2..].to_owned()));
        }
    }

    /// Makes way for puzzles that are no grids.
    pub fn make_way(&mut self, queue: &mut Queue) {
        self.close(queue);
        self.meta.clear();
        self.is_past_start = true;
    }

    /// Adds puzzles that took one line.
    pub fn add_puzzles(&mut self, line: u64, puzzles: Vec<Result<Draft>>, queue: &mut Queue) {
        self.make_way(queue);
        puzzles.into_iter().for_each(|puzzle| queue.add(line, puzzle));
    }

    /// Takes the line if it is a row, or has a place in a table.
    pub fn take_row(&mut self, text: &str, line: u64, ahead: Ahead, queue: &mut Queue) -> bool {
        if !literal::may_be_code(text) {
            return self.take_whole_row(text, line, ahead, queue);
        }
        let (text, lines) = literal::unwrapped(text, ahead.lines()).unwrap_or_else(|| (text.to_owned(), 0));
        // A lone list may be part of a sentence.
        let is_followed =
            || ahead.lines().next().is_some_and(|next| literal::width(&next) == literal::width(&text));
        let is_grid = |rows: &Vec<_>| rows.len() > 1 || self.is_open() || is_followed();
        let rows = literal::rows(&text).filter(is_grid).unwrap_or_else(|| vec![text]);
        // The next line is not the next row, unless this one holds just one.
        let ahead = if lines == 0 && rows.len() == 1 { ahead } else { Ahead::NOTHING };
        let taken = rows.iter().filter(|row| self.take_whole_row(row, line, ahead, queue)).count();
        self.known_lines += if taken > 0 { lines } else { 0 };
        taken > 0
    }

    fn take_whole_row(&mut self, text: &str, line: u64, ahead: Ahead, queue: &mut Queue) -> bool {
        if !self.is_open() && self.labelled_rows == 0 && !text.contains('\t') {
            if let Some(size) = coordinates::size_under(text, ahead.lines()) {
                self.labelled_rows = size;
                return true;
            }
            self.labelled_rows = coordinates::size_from(text, ahead.lines()).unwrap_or(0);
        }
        let row = if self.labelled_rows > 0 && !text.trim().is_empty() {
            self.labelled_rows -= 1;
            coordinates::row(text, self.width())
        } else if text.starts_with("sep=")
            || table::split_fields(text).is_some_and(|fields| self.take_fields(&fields, line, ahead, queue))
        {
            return true;
        } else {
            Row::parse(text, self.width())
        };
        row.map(|row| self.add_row(line, row, false, ahead, queue)).is_some()
    }

    /// Takes a line that looks like a part of the frame, if it is rather a row of blanks.
    pub fn take_dashes(&mut self, text: &str, line: u64, ahead: Ahead, queue: &mut Queue) {
        let fits = |width: &usize| self.known_lines == 0 && self.width().is_none_or(|open| open == *width);
        let Some(width) = dashes::width(text).filter(fits) else { return };
        match dashes::judge(width, self.rows.iter().map(|(_, row)| row), ahead.framed_lines()) {
            Dashes::Frame => return,
            Dashes::Row => {}
            Dashes::Ambiguous => self.ambiguous_line = Some(line),
        }
        self.add_row(line, Row { cells: vec![DASH; width], may_be_title: false }, false, ahead, queue);
    }

    /// An empty line means nothing, unless a whole grid follows it: then the open one was short.
    pub fn take_gap(&mut self, ahead: Ahead, queue: &mut Queue) {
        if self.width().is_some_and(|width| ahead.rows(width) == width) {
            self.close(queue);
        }
    }

    pub fn take_prose(&mut self, queue: &mut Queue) {
        self.close(queue);
        self.is_past_start = true;
    }

    /// Ends the open grid, which is too short unless it is a lone title.
    pub fn close(&mut self, queue: &mut Queue) {
        self.labelled_rows = 0;
        let (Some(width), Some(height)) = (self.width(), self.height()) else { return };
        let rows = std::mem::take(&mut self.rows);
        self.ambiguous_line = None;
        if matches!(&rows[..], [(_, row)] if row.may_be_title) {
            return;
        }
        let error = if rows.iter().any(|(_, row)| row.has_undecoded()) {
            not_utf8("grid")
        } else if !is_grid_width(width) {
            unknown_width(width)
        } else {
            let count = if rows.len() == 1 { "1 row".to_owned() } else { format!("{} rows", rows.len()) };
            Error::invalid(format!("this grid has only {count}, where {height} are expected")).with_fix(
                if self.is_table {
                    "add what is missing, and put a 0 in any row that has no given"
                } else {
                    "add what is missing, with . or 0 for each blank"
                },
            )
        };
        self.is_past_start = true;
        queue.refuse(rows[0].0, error);
    }

    pub fn close_at_end(&mut self, queue: &mut Queue) {
        if self.is_table
            && !self.is_past_start
            && self.height() == Some(self.leading_rows + self.rows.len())
            && let Some((line, first)) = self.rows.first()
        {
            let unfilled =
                (*line, Row { cells: vec![Symbol::BLANK; first.cells.len()], may_be_title: false });
            self.rows.splice(..0, vec![unfilled; self.leading_rows]);
            self.finish(Ahead::NOTHING, queue);
        }
        self.close(queue);
    }

    fn take_fields(&mut self, fields: &[&str], line: u64, ahead: Ahead, queue: &mut Queue) -> bool {
        let is_bare = fields.iter().all(|field| field.is_empty());
        if is_bare && !(self.is_open() && self.is_table) {
            self.leading_rows += usize::from(!self.is_past_start);
            return true;
        }
        if is_bare
            && !self.is_past_start
            && self.leading_rows > 0
            && self.height() == Some(self.rows.len() + 1)
        {
            let error =
                Error::invalid("this grid has empty rows above and below, and either may be part of it");
            queue.refuse(self.rows[0].0, error.with_fix("put a 0 in any row of the grid that has no given"));
            self.rows.clear();
            self.is_past_start = true;
            return true;
        }
        let header = table::header(fields).filter(|&header| match header {
            Header::Labelled | Header::Plain => !self.is_open(),
            Header::Numbers => {
                !self.is_open()
                    && matches!(ahead.rows(fields.len()), rows if rows > 0 && rows % fields.len() == 0)
            }
        });
        if let Some(header) = header {
            self.has_row_labels = header == Header::Labelled;
            return true;
        }
        // Only a row with a label is long enough to lose one; an unlabelled table may follow a labelled one.
        let has_label = self.has_row_labels && !fields[0].is_empty();
        let Some(cells) = table::cells(&fields[usize::from(has_label)..], self.is_open()) else {
            return false;
        };
        let may_be_title = !has_label
            && cells[1..].iter().all(|&cell| cell == Symbol::BLANK)
            && matches!(cells[0], Symbol::Number(_));
        self.add_row(line, Row { cells, may_be_title }, true, ahead, queue);
        true
    }

    fn add_row(&mut self, line: u64, row: Row, is_table: bool, ahead: Ahead, queue: &mut Queue) {
        if row.cells.len() > WIDEST_ROW {
            if row.has_undecoded() && is_puzzle_length(row.cells.len()) {
                self.add_puzzles(line, vec![Err(not_utf8("puzzle"))], queue);
            } else if !row.may_be_title || is_puzzle_length(row.cells.len()) {
                self.add_puzzles(line, whole_puzzles(&row.cells), queue);
            }
            return;
        }
        if matches!(&self.rows[..], [(_, first)] if first.may_be_title && first.cells.len() != row.cells.len())
        {
            self.rows.clear();
        }
        if !self.is_open() {
            self.is_table = is_table;
        }
        self.rows.push((line, row));
        if self.height().is_some_and(|height| self.rows.len() >= height) {
            self.finish(ahead, queue);
        }
    }

    /// The width of the open grid. Two of the first three rows outvote a damaged one.
    fn width(&self) -> Option<usize> {
        let width = |row: usize| self.rows.get(row).map(|(_, row)| row.cells.len());
        if width(2).is_some() && width(1) == width(2) { width(1) } else { width(0) }
    }

    fn height(&self) -> Option<usize> {
        self.width().map(|width| match width {
            18 => SAMURAI_SIDE,
            _ if self.is_table && !is_grid_width(width) && is_grid_width(width - 1) => width - 1,
            _ => width.max(4),
        })
    }

    fn finish(&mut self, ahead: Ahead, queue: &mut Queue) {
        let (Some(width), Some(height)) = (self.width(), self.height()) else { return };
        let mut rows = std::mem::take(&mut self.rows);
        let has_spare_column = height + 1 == width && drop_spare_column(&mut rows, width);
        let width = width - usize::from(has_spare_column);
        let regions = (width == height && width != SAMURAI_SIDE).then(|| Regions::read(ahead.lines(), width));
        let draft = match regions.flatten() {
            _ if rows.iter().any(|(_, row)| row.has_undecoded()) => Err(not_utf8("grid")),
            Some(Regions { houses, lines }) => {
                self.known_lines = lines;
                draft_of_rows(&rows, width).and_then(|draft| Ok(Draft { houses: houses?, ..draft }))
            }
            None if is_grid_width(width) => draft_of_rows(&rows, width).and_then(refuse_stray_regions),
            None => Err(unknown_width(width)),
        };
        let draft = self.ambiguous_line.take().map_or(draft, |line| {
            let error = Error::invalid("this line of dashes may be a row of blanks or a part of the frame");
            Err(error.at_line(line).with_fix("write each blank as . or 0"))
        });
        let meta = std::mem::take(&mut self.meta);
        self.is_past_start = true;
        queue.add(rows[0].0, draft.map(|draft| Draft { meta, ..draft }));
    }
}

/// Drops the one empty column that a table has before or after its grid, if it is clear which that is.
fn drop_spare_column(rows: &mut [(u64, Row)], width: usize) -> bool {
    let is_empty =
        |col: usize| rows.iter().all(|(_, row)| row.cells.len() == width && row.cells[col] == Symbol::BLANK);
    let spare = match (is_empty(0), is_empty(width - 1)) {
        (true, false) => 0,
        (false, true) => width - 1,
        _ => return false,
    };
    for (_, row) in rows {
        row.cells.remove(spare);
    }
    true
}
