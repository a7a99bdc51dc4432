//! The board and its houses as ISS text.

use super::names::{constraint, figure};
use crate::{
    document::Document,
    error::Result,
    formats::{export::square::Square, iss::read::boxes, patterns},
    model::HouseKind,
    rules::{
        Rule,
        region::{DIAGONAL, DISJOINT, EXTRA, WINDOW},
    },
};

/// The most digits, rows and columns.
const MOST: u8 = 16;

/// The puzzle as ISS sees it, and the text of its shape and its houses.
pub(super) fn of(document: &Document) -> Result<(Square<'_>, String)> {
    let (board, range) = (&document.board, document.board.range());
    let [rows, cols] = [board.rows(), board.cols()].map(|side| side.min(u16::from(MOST) + 1) as u8);
    let (side, geometry) = (rows.max(cols), document.geometry());
    let mut sizes =
        geometry.stated_houses().filter(|house| house.kind == HouseKind::Box).map(|house| house.cells.len());
    let box_size = sizes
        .find(|size| (side.into()..=range.count().into()).contains(size))
        .map_or(side, |size| size as u8);
    let mut square = Square::of_rectangle(document, "ISS text", box_size, boxes(rows, cols, box_size))?;
    let is_raw = square.missing_line.is_some();
    if range.count() > MOST {
        return Err(square.refuse(&format!("more than {MOST} digits")));
    } else if side > MOST || side > range.count() && !is_raw {
        return Err(square.refuse(&format!(
            "this board of {}×{} with {} digits",
            board.rows(),
            board.cols(),
            range.count()
        )));
    } else if range.lowest() > 1 {
        return Err(square.refuse(&format!("the digits {range}")));
    }
    let is_held =
        |rule: &Rule| !rule.goes_beyond_digits() || matches!(rule, Rule::Chaos(_) | Rule::DivisionClue(_));
    if let Some(index) = document.rules.iter().position(|rule| !is_held(rule)) {
        return Err(square.refuse_rule(index));
    }
    let mut text = format!(".Shape~{rows}x{cols}");
    if !range.is_usual() {
        text += &format!("~0-{}", range.highest());
    } else if range.count() != side || is_raw {
        text += &format!("~{}", range.count());
    }
    text += &if is_raw { "~Raw".into() } else { regions(&mut square, side) };
    text.extend(square.groups.iter().map(|cells| constraint(EXTRA.iss[0], cells)));
    Ok((square, text))
}

/// Whether every row and column holds every digit.
pub(super) fn is_plain(square: &Square) -> bool {
    square.missing_line.is_none() && square.document.board.positions() == usize::from(square.size).pow(2)
}

/// The boxes, and the patterns that it takes out of the square's groups.
fn regions(square: &mut Square, longer_side: u8) -> String {
    let (board, mut text) = (&square.document.board, String::new());
    if let Some(size) = square.boxes.first().map(Vec::len).filter(|&size| size != usize::from(longer_side)) {
        text += &format!(".RegionSize~{size}");
    }
    if !square.has_usual_boxes() {
        text += ".NoBoxes";
        if !square.boxes.is_empty() {
            text += ".Jigsaw~";
            text.extend(board.cells().map(|cell| square.box_number(cell).map_or('z', figure)));
        }
    } else if is_plain(square) {
        for (kind, pattern) in
            [(&WINDOW, patterns::windows as fn(_) -> _), (&DISJOINT, patterns::disjoint_groups)]
        {
            text.extend(square.take_groups(&pattern(square.size)).then(|| format!(".{}", kind.iss[0])));
        }
    }
    if board.rows() == board.cols() {
        for (slope, diagonal) in [-1, 1].into_iter().zip(patterns::diagonals(longer_side)) {
            text.extend(square.take_groups(&[diagonal]).then(|| format!(".{}~{slope}", DIAGONAL.iss[0])));
        }
    }
    text
}
