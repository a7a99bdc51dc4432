//! An analysis drawn as a framed grid of pencil marks.

use super::{Analysis, Clues};
use crate::{
    document::Document,
    formats::{alphabet::Alphabet, text::write::Framed},
    grid::Cell,
};

pub(crate) fn pencil_marks(document: &Document, analysis: &Analysis, has_color: bool) -> String {
    let board = &document.board;
    let listed = |lists: &[Option<Vec<u8>>], cell| {
        lists.get(board.position(cell)).cloned().flatten().unwrap_or_default()
    };
    let digits = |cell| {
        document.givens.digit(cell).map_or_else(|| listed(&analysis.candidates, cell), |given| vec![given])
    };
    let is_undecided =
        |cell| analysis.undecided.as_ref().is_some_and(|lists| !listed(lists, cell).is_empty());
    let names =
        |clues: &Option<Clues>, cell| clues.as_ref().is_some_and(|clues| clues.givens.contains(&cell));
    let has_letters = usize::from(board.range().highest()) <= Alphabet::DigitsThenLetters.characters().len();
    let alphabet = if has_letters { Alphabet::DigitsThenLetters } else { Alphabet::Numbers };
    let text_of = |cell: Cell| {
        let mut text = String::new();
        for digit in digits(cell) {
            text.extend((!has_letters && !text.is_empty()).then_some(','));
            alphabet.write(Some(digit), &mut text);
        }
        match document.givens.digit(cell) {
            Some(_) if names(&analysis.redundant, cell) => format!("({text})"),
            Some(_) if names(&analysis.conflict, cell) => format!("[{text}]"),
            None if is_undecided(cell) => text + "?",
            None if text.is_empty() => ".".to_owned(),
            _ => text,
        }
    };
    // The frame colours a cell by its digit in this grid, which sets the settled cells apart.
    let settled = board.fill(|position| {
        if let [only] = digits(board.cell_at(position))[..] {
            board.range().index(only).unwrap_or(0)
        } else {
            0
        }
    });
    Framed::new(document, &settled).color(has_color).draw(text_of)
}
