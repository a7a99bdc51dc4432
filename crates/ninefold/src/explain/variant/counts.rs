//! Words for clues that count: digits, skyscrapers or different values.

use super::{
    facts::{candidates, is_one_of_many, name, statement},
    house_list,
};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{agree, all_of, any_of, capitalised, number},
    },
    grid::Digits,
    logic::{
        Clue,
        variant::{Fact, counting::skylines_with},
    },
    model::{Primitive, Tally},
    rules::words::series,
};

/// "the quadruple at r1c1 needs 7 in at least one cell."
pub(super) fn demand(sheet: &mut Sheet, clue: &Clue, digits: Digits, tally: Tally) -> String {
    let cells = |count| format!("{} {}", number(count), agree(count, "cell", "cells"));
    let how_many = match tally {
        Tally::AtLeast(count) => format!("at least {}", cells(count)),
        Tally::Exactly(count) => format!("exactly {}", cells(count)),
        Tally::NoneOrExactly(count) => format!("exactly {} or in none", cells(count)),
    };
    let among = match is_one_of_many(sheet, Fact::Clue(clue)) && clue.cells.len() <= 4 {
        true => format!("among {}, ", sheet.all(clue.cells.iter().copied())),
        false => String::new(),
    };
    format!("{among}{} needs {} in {how_many}.", sheet.rule(clue.rule), any_of(digits))
}

pub(super) fn narrowed(sheet: &mut Sheet, fact: Fact) -> String {
    let (statement, state, targets) = (statement(sheet, fact), sheet.state, sheet.targets());
    let (cells, lost) = (fact.cells().iter().copied(), sheet.placed());
    if let Some(counts) = fact.clue().and_then(|clue| skylines_with(state, clue, lost)) {
        let counts = series(counts.iter().map(|count| number(count.into())), "or");
        let so = if sheet.step.eliminations.len() == 1 { "So" } else { "Checking each candidate like this," };
        return format!(
            "{statement} With {} in {} it would see {counts}. {so} {}.",
            lost.digit,
            sheet.cell(lost.cell),
            sheet.conclusion()
        );
    }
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
        "{} needs {} cells{among} for its digits from {}, and only {} can take any of them. So {}.",
        capitalised(name(sheet, fact)),
        number(cells.len()),
        all_of(digits),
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
        format!("It has {} so far, and its other", number(placed))
    };
    let list = house_list(sheet, houses, Role::Pattern);
    let verdict = match (fact.cells().contains(&sheet.placed().cell), houses.len()) {
        (true, 1) => "which holds only one. That is too few".to_owned(),
        (true, _) => "which hold one each. That is too few".to_owned(),
        (false, 1) => format!("and it needs the {digit} there"),
        (false, _) => format!("and it needs the {digit} of each"),
    };
    format!("{statement} {has} places for {digit} all lie in {list}, {verdict}, so {}.", sheet.conclusion())
}
