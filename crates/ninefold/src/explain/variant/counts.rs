//! Words for clues that count digits or different values.

use super::{
    facts::{candidates, is_one_of_many, name, statement},
    house_list, outside,
};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{agree, any_of, number},
    },
    grid::Digits,
    logic::{
        Clue,
        variant::{Fact, counting::skylines_with},
    },
    model::{Primitive, Tally},
};

/// "by the quadruple at r1c1, 7 is in at least one cell."
pub(super) fn demand(sheet: &mut Sheet, clue: &Clue, digits: Digits, tally: Tally) -> String {
    let cells = |count| format!("{} {}", number(count), agree(count, "cell", "cells"));
    let how_many = match tally {
        Tally::AtLeast(count) => format!("at least {}", cells(count)),
        Tally::Exactly(count) => format!("exactly {}", cells(count)),
        Tally::NoneOrExactly(count) => format!("exactly {} or in none", cells(count)),
    };
    let among = match is_one_of_many(sheet, Fact::Clue(clue)) && clue.cells.len() <= 4 {
        true => format!(" among {}", sheet.all(clue.cells.iter().copied())),
        false => String::new(),
    };
    format!("by {}, {} is in {how_many}{among}.", sheet.rule(clue.rule), any_of(digits))
}

pub(super) fn narrowed(sheet: &mut Sheet, fact: Fact) -> String {
    let (cells, lost) = (fact.cells().iter().copied(), sheet.placed());
    if let Some(counts) = fact.clue().and_then(|clue| skylines_with(sheet.state, clue, lost)) {
        return outside::skyscraper(sheet, fact, counts);
    }
    let (statement, state, targets) = (statement(sheet, fact), sheet.state, sheet.targets());
    let because = match fact.clue().map(|clue| &clue.primitive) {
        Some(&Primitive::Count { digits, .. }) => {
            let sure: Vec<_> =
                cells.clone().filter(|&cell| (state.options(cell) - digits).is_empty()).collect();
            let able = cells.filter(|&cell| !(state.options(cell) & digits).is_empty());
            match digits.contains(lost.digit) && !sure.is_empty() {
                true => Some(format!(
                    "{} already {} for that",
                    sheet.all(sure.iter().copied()),
                    agree(sure.len(), "accounts", "account")
                )),
                false => Some(format!("Only {} can take it", sheet.all(able))),
            }
        }
        _ => candidates(sheet, cells.filter(|cell| !targets.contains(cell))),
    };
    match because {
        Some(because) => format!("{statement} {because}, so {}.", sheet.conclusion()),
        None => format!(
            "{statement} Every way to do that with the candidates left shows that {}.",
            sheet.conclusion()
        ),
    }
}

pub(super) fn crowded(sheet: &mut Sheet, fact: Fact, digits: Digits, cells: &[usize]) -> String {
    sheet.mark(cells.iter().copied(), digits, Role::Pattern);
    let among = if is_one_of_many(sheet, fact) {
        format!(" of {}", sheet.all(fact.cells().iter().copied()))
    } else {
        String::new()
    };
    format!(
        "By {}, {} cells{among} hold {}, and only {} can take any of them. So {}.",
        name(sheet, fact),
        number(cells.len()),
        any_of(digits),
        sheet.all(cells.iter().copied()),
        sheet.conclusion(),
    )
}

pub(super) fn spread(sheet: &mut Sheet, fact: Fact, digit: u8, houses: &[usize]) -> String {
    let statement = statement(sheet, fact);
    let placed = fact.cells().iter().filter(|&&cell| sheet.state.value(cell) == digit).count();
    let has = if placed == 0 {
        "Its".to_owned()
    } else {
        format!("It is in {} so far, and its other", number(placed))
    };
    let list = house_list(sheet, houses, Role::Pattern);
    let verdict = match (fact.cells().contains(&sheet.placed().cell), houses.len()) {
        (true, 1) => "which allows just one, too few".to_owned(),
        (true, _) => "which allow one each, too few".to_owned(),
        (false, 1) => format!("so the clue takes the {digit} there"),
        (false, _) => format!("so the clue takes the {digit} of each"),
    };
    format!("{statement} {has} places all lie in {list}, {verdict}. So {}.", sheet.conclusion())
}
