//! The forms that hold nothing but cells, and so only puzzles whose rules go without saying.

use std::collections::BTreeSet;

use super::Framed;
use crate::{
    document::Document,
    error::{Error, Result},
    formats::{
        alphabet::Alphabet,
        export::{USE_JSON, refuse_other_digits, refuse_unread, rule_name},
    },
    grid::{Cell, Digits, SAMURAI_ORIGINS, SAMURAI_SIDE, SIZES, usual_box},
    rules::{Geometry, HouseGrid, Rule},
};

/// The puzzle on one line. `form` names the target in a refusal.
pub(crate) fn line_text(document: &Document, form: &str) -> Result<String> {
    if let Some(marks) = marks(document, form)? {
        let places = |marks: Digits| {
            (1..=9).map(move |digit| if marks.contains(digit) { char::from(b'0' + digit) } else { '.' })
        };
        return Ok(marks.into_iter().flat_map(places).collect());
    }
    // Letters without any of 1 to 9 are read as counting from A.
    let has_small_digit = document.givens.entries().iter().any(|entry| matches!(entry, Some(1..=9)));
    Ok(document.givens.to_line(if has_small_digit { Alphabet::default() } else { Alphabet::Letters }))
}

/// The puzzle as a grid in an ASCII frame.
pub(crate) fn grid_text(document: &Document) -> Result<String> {
    const FORM: &str = "a text grid";
    let framed = Framed::new(document, &document.givens).ascii(true);
    let Some(marks) = marks(document, FORM)? else { return Ok(framed.to_string()) };
    if let Some(position) = marks.iter().position(|marks| marks.is_empty()) {
        let cause = format!(
            "{FORM} cannot hold the empty list of candidates in {}",
            document.board.cell_at(position)
        );
        return Err(Error::unsupported(cause).with_fix(USE_JSON));
    }
    Ok(framed
        .draw(|cell| marks[document.board.position(cell)].iter().map(|digit| digit.to_string()).collect()))
}

/// Refuses what `form` cannot hold. For a classic with candidates it gives each cell's possible digits.
fn marks(document: &Document, form: &str) -> Result<Option<Vec<Digits>>> {
    refuse_unread(document, form)?;
    refuse_other_digits(document, form)?;
    let refuse = |what: &str| Error::unsupported(format!("{form} cannot hold {what}")).with_fix(USE_JSON);
    let is_house = |rule: &Rule| matches!(rule, Rule::Grid(_) | Rule::House(_));
    if let Some(index) = document.rules.iter().position(|rule| !is_house(rule)) {
        let name = rule_name(document, &document.rules[index]);
        return Err(refuse(&format!("the {name} rule")).at_path(format!("rules[{index}]")));
    }
    let board = &document.board;
    let Some(usual) = usual_rules(document) else {
        return Err(refuse(&format!(
            "this board of {}×{} with {} digits",
            board.rows(),
            board.cols(),
            board.digits()
        )));
    };
    let houses = |rules: &[Rule]| -> BTreeSet<Vec<Cell>> {
        Geometry::new(board, rules).distinct_houses().map(|(_, house)| house.cells.clone()).collect()
    };
    if document.rules != usual && houses(&document.rules) != houses(&usual) {
        return Err(refuse(
            "this puzzle's box, row and column rules, which are not the usual ones for its size",
        ));
    }
    if document.candidates.is_empty() {
        return Ok(None);
    }
    if board.positions() != 81 {
        return Err(refuse("candidates on any board but 9×9"));
    }
    let possible = |cell| {
        let given = document.givens.index(cell).map_or(board.all_digits(), Digits::only);
        document.candidates.get(&cell).map_or(given, |&listed| given & listed)
    };
    Ok(Some(board.cells().map(possible).collect()))
}

/// The rules that a reader supplies for bare cells on this board, if it knows the board.
fn usual_rules(document: &Document) -> Option<Vec<Rule>> {
    let board = &document.board;
    let digits = usize::from(board.digits());
    let (height, width) = usual_box(digits);
    let is_samurai = digits == 9 && usize::from(board.rows()) == SAMURAI_SIDE;
    let (side, origins) =
        if is_samurai { (SAMURAI_SIDE, &SAMURAI_ORIGINS[..]) } else { (digits, &[(0, 0)][..]) };
    let is_covered = |position: usize| {
        let covers = |&(top, left): &(usize, usize)| {
            (top..top + digits).contains(&(position / side))
                && (left..left + digits).contains(&(position % side))
        };
        origins.iter().any(covers)
    };
    let is_usual = SIZES.contains(&digits)
        && [board.rows(), board.cols()] == [side as u16; 2]
        && (0..board.positions()).all(|position| board.is_hole(position) != is_covered(position));
    let grid = |&(top, left): &(usize, usize)| {
        Rule::Grid(HouseGrid {
            origin: Cell::new(top as u16 + 1, left as u16 + 1),
            box_shape: Some((height as u8, width as u8)),
        })
    };
    is_usual.then(|| origins.iter().map(grid).collect())
}
