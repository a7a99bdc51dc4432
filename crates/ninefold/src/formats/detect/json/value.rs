//! What a JSON value holds: a document, a grid of numbers, lines of text, or several of these.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::{
    error::{Error, Result},
    formats::{
        alphabet::{Symbol, is_puzzle_length, symbol_of},
        detect::{dialect, dialect::Dialect},
        draft::{Draft, cell_at, draft_of},
        import::Imported,
        stream::{
            queue::Queue,
            record::{Content, moved_down},
            source::count_lines,
        },
        text::read::TextReader,
    },
    grid::{SAMURAI_SIDE, SIZES},
    json::parse_json,
};

/// The keys that may hold the puzzle, by precedence.
const PUZZLE_KEYS: [&str; 6] = ["puzzles", "puzzle", "board", "grid", "givens", "quiz"];
/// Keys beside bare givens that could not be ignored without changing the puzzle.
const RULE_KEYS: [&str; 7] =
    ["rules", "constraints", "cages", "regions", "thermos", "thermometers", "arrows"];
/// The most records that one value may hold, as they are all in memory at once.
const MAX_RECORDS: usize = 100_000;

type Members<'a> = BTreeMap<String, &'a RawValue>;

/// Puts each puzzle of a value, which starts on `line`, in `queue`. Returns false, with nothing put, if its syntax is wrong.
pub(super) fn split(json: &str, line: u64, text: &mut TextReader, queue: &mut Queue) -> bool {
    // The usual record, a document or its wrapper, is left whole for another thread to parse.
    let mut marks = memchr::memmem::find_iter(json.as_bytes(), "\"sudoku-puzzle\"");
    let is_format = |at: usize| json[..at].trim_end_matches([' ', ':']).ends_with("\"format\"");
    if json.starts_with('{')
        && marks.next().is_some_and(is_format)
        && marks.next().is_none()
        && !json.contains("\"puzzles\"")
        || dialect::is_short_spelling(json)
    {
        queue.defer(line, Content::Json(json.to_owned()));
        return true;
    }
    Splitter { place: LineCounter { json, offset: 0, line }, text, queue }.take(json)
}

/// Parses a record that `split` left whole. The innermost wrapper with a name gives `name`.
pub(crate) fn parse_record(json: &str, line: u64, name: &mut Option<String>) -> Result<Imported> {
    let mut place = LineCounter { json, offset: 0, line };
    let mut part = json;
    let imported = loop {
        // Most documents name their format first, and are then parsed only once.
        if part.strip_prefix('{').is_some_and(|members| members.trim_start().starts_with("\"format\""))
            || dialect::is_short_spelling(part)
        {
            break dialect::read_json(part);
        }
        let Ok(members) = serde_json::from_str::<Members>(part) else { break Err(syntax_error(part)) };
        match inner_puzzle(&members) {
            Some(inner) if !is_document(&members) => part = inner,
            _ => break dialect::read_json(part),
        }
        *name = name_of(&members).or(name.take());
    };
    let start = place.line_of(part);
    imported.map_err(|error| moved_down(error, start))
}

/// Refuses a value whose syntax is wrong.
pub(super) fn refuse_broken(json: &str, line: u64, queue: &mut Queue) {
    if dialect::is_short_spelling(json) {
        return queue.defer(line, Content::Json(json.to_owned()));
    }
    queue.refuse(line, moved_down(syntax_error(json.trim_end()), line));
}

/// Why text that could not be taken apart is no puzzle.
fn syntax_error(json: &str) -> Error {
    match serde_json::from_str::<&RawValue>(json) {
        Ok(_) => not_a_puzzle(),
        Err(error) if error.is_eof() => Error::invalid("the JSON is cut short")
            .at_line(error.line() as u64)
            .with_fix("copy the whole of it again"),
        Err(_) => parse_json(json).err().unwrap_or_else(not_a_puzzle),
    }
}

fn not_a_puzzle() -> Error {
    Error::invalid("this JSON is not a puzzle")
        .with_fix("give a document with \"format\": \"sudoku-puzzle\", a list of rows, or either under the key \"puzzle\"")
}

/// Whether the object is meant as a document. One with rules is never read for its givens alone.
fn is_document(members: &Members) -> bool {
    let has_rules = members.get("rules").is_some_and(|rules| rules.get().starts_with('['));
    let shape =
        |key: &str| Some(members.get(key)?.get().split_whitespace().flat_map(str::chars).take(3).collect());
    Dialect::of(shape).is_some()
        || members.contains_key("format")
        || members.contains_key("format_version")
        || (has_rules && !members.contains_key("puzzle"))
}

fn inner_puzzle<'a>(members: &Members<'a>) -> Option<&'a str> {
    PUZZLE_KEYS.iter().find_map(|&key| members.get(key)).map(|inner| inner.get())
}

fn name_of(members: &Members) -> Option<String> {
    let name = members.get("name")?.get();
    serde_json::from_str(name).ok().or_else(|| name.parse::<f64>().is_ok().then(|| name.to_owned()))
}

/// Tells the line of each part of a value, for parts that are visited in order.
struct LineCounter<'a> {
    json: &'a str,
    offset: usize,
    line: u64,
}

impl LineCounter<'_> {
    fn line_of(&mut self, part: &str) -> u64 {
        let offset = (part.as_ptr().addr() - self.json.as_ptr().addr()).max(self.offset);
        self.line += count_lines(&self.json.as_bytes()[self.offset..offset]);
        self.offset = offset;
        self.line
    }
}

struct Splitter<'a> {
    place: LineCounter<'a>,
    text: &'a mut TextReader,
    queue: &'a mut Queue,
}

impl Splitter<'_> {
    fn value(&mut self, json: &str) {
        if !self.take(json) {
            refuse_broken(json, self.place.line_of(json), self.queue);
        }
    }

    /// Returns false if its syntax is wrong.
    fn take(&mut self, json: &str) -> bool {
        let line = self.place.line_of(json);
        let outcome = match json.as_bytes().first() {
            Some(b'{') => serde_json::from_str(json).map(|members| self.object(json, &members, line)),
            Some(b'[') => {
                serde_json::from_str(json).map(|elements: Vec<&RawValue>| self.list(&elements, line))
            }
            Some(b'"') => serde_json::from_str(json).map(|text: String| self.lines([(line, text)])),
            _ => Ok(Err(not_a_puzzle())),
        };
        let Ok(outcome) = outcome else { return false };
        if let Err(error) = outcome {
            self.queue.refuse(line, moved_down(error, line));
        }
        true
    }

    fn object(&mut self, json: &str, members: &Members, line: u64) -> Result<()> {
        if is_document(members) {
            self.queue.defer(line, Content::Json(json.to_owned()));
            return Ok(());
        }
        let inner = inner_puzzle(members).ok_or_else(not_a_puzzle)?;
        let states_rules = |key: &&str| {
            members
                .get(*key)
                .is_some_and(|value| value.get().len() > 2 && value.get().starts_with(['[', '{']))
        };
        if let Some(key) = RULE_KEYS.into_iter().find(states_rules).filter(|_| !inner.starts_with('{')) {
            return Err(Error::unsupported(format!(
                "the key {key:?} seems to state rules, in a form that is not known"
            ))
            .with_fix(
                "write the puzzle as a sudoku-puzzle document, or remove the key if it has no bearing",
            ));
        }
        let name = name_of(members).filter(|_| !members.contains_key("puzzles"));
        let outer_name = self.queue.name.clone();
        self.queue.name = name.or(outer_name.clone());
        self.queue.remember([]);
        self.value(inner);
        self.queue.name = outer_name;
        Ok(())
    }

    fn list(&mut self, elements: &[&RawValue], line: u64) -> Result<()> {
        let is_text = |element: &&RawValue| element.get().starts_with('"') && element.get().len() > 5;
        let is_scalar = |element: &&RawValue| !element.get().starts_with(['[', '{']) && !is_text(element);
        let rows: Option<Vec<Vec<&RawValue>>> = (elements.len() <= 40)
            .then(|| elements.iter().map(|row| serde_json::from_str(row.get()).ok()).collect())
            .flatten();
        let is_grid = |rows: &Vec<Vec<&RawValue>>| {
            let is_whole = |row: &Vec<_>| {
                is_puzzle_length(row.len()) && (row.len() > 16 || !matches!(rows.len(), 15..=17))
            };
            !rows.iter().all(is_whole) && rows.iter().flatten().all(is_scalar)
        };
        if elements.is_empty() {
            return Err(not_a_puzzle());
        } else if elements.iter().all(is_scalar) {
            self.queue.add(line, flat_grid(elements));
        } else if let Some(rows) = rows.filter(is_grid) {
            self.queue.add(line, nested_grid(&rows));
        } else if elements.iter().all(|element| element.get().starts_with('"'))
            && !elements.iter().any(|element| element.get().len() > 60)
        {
            let lines = elements.iter().map(|text| {
                (self.place.line_of(text.get()), serde_json::from_str(text.get()).unwrap_or_default())
            });
            let lines: Vec<(u64, String)> = lines.collect();
            return self.lines(lines);
        } else {
            for element in elements {
                if self.queue.len() > MAX_RECORDS {
                    let error =
                        Error::unsupported(format!("this JSON value holds more than {MAX_RECORDS} records"));
                    return Err(error
                        .with_fix("make the list the whole file, or put each puzzle on a line of its own"));
                }
                self.value(element.get());
            }
        }
        Ok(())
    }

    /// Reads strings as lines of text, which must hold some puzzle.
    fn lines(&mut self, strings: impl IntoIterator<Item = (u64, String)>) -> Result<()> {
        let before = self.queue.count();
        self.text.follows_json = false;
        for (line, string) in strings {
            string.lines().for_each(|text| self.text.read_embedded(text, line, self.queue));
        }
        self.text.close(self.queue);
        if self.queue.count() == before {
            Err(Error::invalid("no puzzle was found in this JSON string"))
        } else {
            Ok(())
        }
    }
}

fn flat_grid(cells: &[&RawValue]) -> Result<Draft> {
    if !is_puzzle_length(cells.len()) {
        return Err(Error::invalid(format!(
            "this list has {} cells, which is no size of sudoku",
            cells.len()
        ))
        .with_fix("a classic has 81 cells, with 0 or null for a blank"));
    }
    let side = cells.len().isqrt();
    let place = |at: usize| {
        if side * side == cells.len() { format!("in {}", cell_at(at, side)) } else { format!("at [{at}]") }
    };
    let symbol = |(at, cell): (usize, &&RawValue)| {
        symbol_of(cell.get()).ok_or_else(|| {
            let shown: String = cell.get().chars().take(20).collect();
            Error::invalid(format!("{} {} is not a cell", shown.escape_debug(), place(at)))
                .with_fix("write a digit, or 0 or null for a blank")
        })
    };
    let symbols: Vec<Symbol> = cells.iter().enumerate().map(symbol).collect::<Result<_>>()?;
    draft_of(&symbols, |at, digits| symbols[at].refusal(&place(at), digits))
}

fn nested_grid(rows: &[Vec<&RawValue>]) -> Result<Draft> {
    let size = rows.len();
    if !SIZES.contains(&size) && size != SAMURAI_SIDE {
        return Err(Error::invalid(format!("this grid has {size} rows, which is no size of sudoku"))
            .with_fix("a classic has 9 rows of 9"));
    }
    if let Some(index) = rows.iter().position(|row| row.len() != size) {
        let cause =
            format!("row {} has {} cells, but the grid has {size} rows", index + 1, rows[index].len());
        return Err(Error::invalid(cause).with_fix("write each blank as 0 or null"));
    }
    flat_grid(&rows.concat())
}
