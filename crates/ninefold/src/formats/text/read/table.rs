//! One line of a spreadsheet's export that has a cell in each field.

use crate::{
    formats::alphabet::{Symbol, is_puzzle_length, whole_number},
    grid::SIZES,
};

/// More fields than two of the largest puzzles and their labels.
const MAX_FIELDS: usize = 2000;

/// The fields of a line that has at least three of one separator, without their quotes and spaces.
/// No cell holds a separator, so quoted ones need no care.
pub(crate) fn split_fields(text: &str) -> Option<Vec<&str>> {
    // A row from a program's list of lists stands between brackets.
    let bracketed = text.rsplit_once('[').and_then(|(_, rest)| rest.split_once(']')).map(|(row, _)| row);
    let text = bracketed.unwrap_or(text);
    if let Some(fields) = floats(text, bracketed.is_some()) {
        return Some(fields);
    }
    let count = |separator: u8| memchr::memchr_iter(separator, text.as_bytes()).count();
    let (separator, count) = [b',', b';', b'\t']
        .map(|separator| (separator, count(separator)))
        .into_iter()
        .max_by_key(|&(_, count)| count)?;
    let unwrap = |field| str::trim_matches(field, |c: char| c.is_whitespace() || matches!(c, '"' | '\''));
    (3..MAX_FIELDS).contains(&count).then(|| text.split(char::from(separator)).map(unwrap).collect())
}

/// A row of floats with spaces between them, as NumPy writes it. Outside brackets, `5.` is a digit and a blank.
fn floats<'a>(text: &'a str, is_bracketed: bool) -> Option<Vec<&'a str>> {
    let field = |token: &'a str| {
        let token = token.strip_suffix(',').unwrap_or(token);
        match token.strip_suffix('.') {
            Some(whole) => (is_bracketed && whole.parse::<u8>().is_ok()).then_some(whole),
            None => (is_missing(token)
                || token.len() > 2 && token.contains('.') && Symbol::of_field(token).is_some())
            .then_some(token),
        }
    };
    let fields: Vec<_> =
        text.trim_end().split(' ').filter(|token| !token.is_empty()).map(field).collect::<Option<_>>()?;
    (4..MAX_FIELDS).contains(&fields.len()).then_some(fields)
}

/// Whether it is a program's word for a missing value.
pub(super) fn is_missing(field: &str) -> bool {
    ["NaN", "nan", "NA", "<NA>", "null", "nil", "None"].contains(&field)
}

pub(crate) fn cell(field: &str) -> Option<Symbol> {
    if is_missing(field) { Some(Symbol::BLANK) } else { Symbol::of_field(field) }
}

/// The cells of a row. `is_expected` allows a stray character, so that it can be named.
pub(super) fn cells(fields: &[&str], is_expected: bool) -> Option<Vec<Symbol>> {
    let is_label = |field: &&&str| cell(field).is_none_or(|cell| !cell.is_plain() && fields.len() < 144);
    let mut fields = fields;
    if fields.len() > 81 {
        // A whole puzzle in one record may have words before and after it.
        fields = &fields[fields.iter().take_while(is_label).count()..];
        fields = &fields[..fields.len() - fields.iter().rev().take_while(is_label).count()];
        // Where blanks are written out, an empty last field is only a separator that ends the line.
        if let [cells @ .., ""] = fields
            && is_puzzle_length(cells.len())
            && !cells.contains(&"")
        {
            fields = cells;
        }
    }
    let stray = Symbol::TEXT;
    // One word among numbers is a damaged cell. A title has more words, or no numbers beside it.
    let numbers = fields.iter().filter(|field| whole_number(field).parse::<u8>().is_ok()).count();
    let may_have_word = fields.len() > 25 || (SIZES.contains(&fields.len()) && numbers >= 2);
    let cells: Vec<Symbol> =
        fields.iter().map(|field| cell(field).or(may_have_word.then_some(stray))).collect::<Option<_>>()?;
    let foreign = cells.iter().filter(|cell| !cell.is_plain()).count();
    let may_have_letters = matches!(cells.len(), 12 | 16 | 25 | 144 | 256 | 625) && !cells.contains(&stray);
    let has_others = cells.iter().any(|cell| cell.is_plain() && !cell.is_blank());
    (cells.len() >= 4 && (foreign == 0 || may_have_letters || (foreign == 1 && (is_expected || has_others))))
        .then_some(cells)
}

/// What a line of column names says about the rows under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Header {
    /// The first field of each row is its label.
    Labelled,
    Plain,
    /// The names count up from 0 or 1, so this may as well be a row.
    Numbers,
}

/// Recognises names that count the columns: `0`, `1`, … or `c1`, `c2`, … or `A`, `B`, …
pub(super) fn header(fields: &[&str]) -> Option<Header> {
    let named = fields.len() - usize::from(fields.last() == Some(&"") && fields[0].is_empty());
    let fields: Vec<&str> = fields[..named].iter().map(|name| whole_number(name)).collect();
    let fits = |count: usize| SIZES.contains(&count) || (count > 25 && is_puzzle_length(count));
    if fits(fields.len()) && counts_up(&fields) {
        let is_number = fields.len() <= 25 && fields[0].parse::<u8>().is_ok();
        return Some(if is_number { Header::Numbers } else { Header::Plain });
    }
    // A blank and then 1 to 8 is a row of a classic.
    let is_row = fields.len() == 9 && fields[1] == "1";
    (fits(fields.len() - 1) && counts_up(&fields[1..]) && !is_row).then_some(Header::Labelled)
}

pub(super) fn counts_up(names: &[&str]) -> bool {
    // R writes `[1,]` before a row, and `[,1]` above a column.
    let bare = |name| str::trim_end_matches(name, [',', ']']);
    let prefix = bare(names[0]).trim_end_matches(|c: char| c.is_ascii_digit());
    let number = |name| bare(name).strip_prefix(prefix)?.parse::<usize>().ok();
    let from =
        |first: usize| names.iter().zip(first..).all(|(&name, expected)| number(name) == Some(expected));
    let spell = |letters: &[u8]| {
        names.iter().zip(letters).all(|(name, &letter)| name.as_bytes().eq_ignore_ascii_case(&[letter]))
    };
    // Some leave out I, which looks like 1.
    from(0) || from(1) || spell(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ") || spell(b"ABCDEFGHJKLMNOPQRSTUVWXYZ")
}
