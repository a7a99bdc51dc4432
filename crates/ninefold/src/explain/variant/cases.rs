//! Words for the ways in which a fact can be met, and for what they share.

use super::facts::{candidates, name, statement};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{agree, any_of, clauses},
    },
    grid::Digits,
    logic::{
        Candidate,
        variant::{Case, Cases, Fact, Split, Victim, highest, lowest},
    },
    model::{Pattern, Primitive},
    rules::words::series,
};

/// The most cases that a sentence lists.
const MOST_LISTED: usize = 8;

/// The pattern of a sequence clue.
fn pattern(fact: Fact) -> Option<Pattern> {
    if let Primitive::Sequence { pattern, .. } = fact.clue()?.primitive { Some(pattern) } else { None }
}

fn added(digits: Digits) -> String {
    digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join("+")
}

/// One case in brief: "1+2+4", "3 to 6" or "(1, 5, 6)".
fn label(sheet: &Sheet, fact: Fact, cases: &Cases, case: Case) -> String {
    let spot = |digit| sheet.any(cases.spots(case, digit));
    match cases.split {
        Split::Combination if pattern(fact).is_some() => {
            format!("{} to {}", lowest(case.held), highest(case.held))
        }
        Split::Combination => added(case.held),
        Split::Filling | Split::Row => {
            let written = |&set: &Digits| match set == sheet.layout.board.all_digits() {
                true => "any".to_owned(),
                false => set.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join("/"),
            };
            format!("({})", case.options.iter().map(written).collect::<Vec<_>>().join(", "))
        }
        Split::Crusts => {
            let largest = sheet.layout.board.digits();
            format!("1 in {} with {largest} in {}", spot(1), spot(largest))
        }
        Split::Length => format!("{} in {}", any_of(case.options[0]), sheet.cell(cases.cells[0])),
    }
}

/// "The candidates allow only 1+6 or 2+5", without a full stop.
fn listing(sheet: &Sheet, fact: Fact, cases: &Cases) -> String {
    let is_in_order = matches!(cases.split, Split::Filling | Split::Row);
    if cases.len() > MOST_LISTED {
        let noun = if cases.split == Split::Combination { "sets of digits" } else { "ways to do that" };
        return match candidates(sheet, cases.cells.iter().copied()) {
            Some(known) => format!("{known}. That leaves {} {noun}", cases.len()),
            None => format!("The candidates allow {} {noun}", cases.len()),
        };
    }
    let labels = series(cases.iter().map(|case| label(sheet, fact, cases, case)), "or");
    match is_in_order {
        true => {
            let cells: Vec<_> = cases.cells.iter().map(|&cell| sheet.cell(cell).to_string()).collect();
            format!("For ({}) the candidates allow only {labels}", cells.join(", "))
        }
        false => format!("The candidates allow only {labels}"),
    }
}

pub(super) fn unused(sheet: &mut Sheet, fact: Fact, cases: &Cases) -> String {
    let lost: Digits = sheet.step.eliminations.iter().map(|lost| lost.digit).collect();
    let none =
        if cases.len() > MOST_LISTED { format!(", none with {}", any_of(lost)) } else { String::new() };
    format!("{} {}{none}, so {}.", statement(sheet, fact), listing(sheet, fact, cases), sheet.conclusion())
}

pub(super) fn unplaced(sheet: &mut Sheet, fact: Fact, cases: &Cases) -> String {
    let statement = statement(sheet, fact);
    let may_repeat = fact.clue().is_some_and(|clue| !clue.distinct);
    let because = match (cases.split, pattern(fact).filter(|_| !may_repeat)) {
        (Split::Combination, _) => return format!("{statement} {}", misfit(sheet, fact, cases)),
        (Split::Crusts, Some(Pattern::Sandwich { sum })) => sandwich(sheet, cases, sum),
        (Split::Length, Some(Pattern::PrefixSum { sum })) => x_sum(sheet, cases, sum),
        _ => listing(sheet, fact, cases),
    };
    let is_listed = cases.len() <= MOST_LISTED || !matches!(cases.split, Split::Filling | Split::Row);
    let link = if is_listed { ". So" } else { ", and they all show that" };
    format!("{statement} {because}{link} {}.", sheet.conclusion())
}

/// Shows for the first elimination that the other cells cannot take the rest of any combination.
fn misfit(sheet: &Sheet, fact: Fact, cases: &Cases) -> String {
    let Candidate { cell, digit } = sheet.placed();
    let others: Vec<_> =
        cases.cells.iter().copied().filter(|&other| other != cell && sheet.state.value(other) == 0).collect();
    let placed: Digits = cases
        .cells
        .iter()
        .filter_map(|&cell| Some(sheet.state.value(cell)).filter(|&digit| digit != 0))
        .collect();
    let with_digit = cases.iter().filter(|case| case.held.contains(digit));
    let rests: Vec<_> = with_digit.map(|case| case.held - placed - Digits::only(digit)).collect();
    if others.is_empty() || rests.is_empty() || rests.len() > MOST_LISTED {
        return format!(
            "{}. Laid on the cells, they show that {}.",
            listing(sheet, fact, cases),
            sheet.conclusion()
        );
    }
    let written =
        |&rest: &Digits| if pattern(fact).is_some() { series(rest.iter(), "and") } else { added(rest) };
    let so = if sheet.step.eliminations.len() == 1 { "So" } else { "Checking each candidate like this," };
    format!(
        "{digit} in {} would leave {} for {}, which {} candidates do not allow. {so} {}.",
        sheet.cell(cell),
        series(rests.iter().map(written), "or"),
        sheet.all(others.iter().copied()),
        agree(others.len(), "its", "their"),
        sheet.conclusion(),
    )
}

fn sandwich(sheet: &Sheet, cases: &Cases, sum: u64) -> String {
    let largest = sheet.layout.board.digits();
    let seat = |case: Case, digit| case.options.iter().position(|set| set.contains(digit)).unwrap_or(0);
    let mut spans: Vec<_> = cases
        .iter()
        .map(|case| (seat(case, 1), seat(case, largest)))
        .map(|(low, high)| (low.min(high), low.max(high)))
        .collect();
    spans.sort_unstable();
    spans.dedup();
    let ends = |&(start, end): &(usize, usize)| sheet.all([cases.cells[start], cases.cells[end]]);
    let filling = |&(start, end): &(usize, usize)| {
        let sets = cases.combinations(
            |case| {
                seat(case, 1).min(seat(case, largest)) == start
                    && seat(case, 1).max(seat(case, largest)) == end
            },
            start + 1..end,
            sum,
        );
        sets_in_brackets(&sets)
    };
    let mut lengths: Vec<_> = spans.iter().map(|(start, end)| end - start - 1).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let count = series(lengths.iter().map(|&length| crate::explain::sheet::number(length)), "or");
    let takes = format!(
        "With the candidates left that takes {count} {}",
        if lengths == [1] { "cell" } else { "cells" }
    );
    let is_about_crusts = sheet.step.eliminations.iter().all(|lost| lost.digit == 1 || lost.digit == largest);
    match spans.len() {
        _ if spans.len() > MOST_LISTED / 2 => {
            format!("{takes}, and the 1 and the {largest} can stand in {} ways", cases.len())
        }
        _ if is_about_crusts => format!(
            "{takes}, with the 1 and the {largest} in {}",
            spans.iter().map(ends).collect::<Vec<_>>().join(", or in ")
        ),
        _ => {
            let ways: Vec<_> = spans.iter().map(|span| ends(span) + &filling(span)).collect();
            format!("The 1 and the {largest} are in {}", ways.join(", or in "))
        }
    }
}

fn x_sum(sheet: &Sheet, cases: &Cases, sum: u64) -> String {
    let way = |case: Case| {
        let length = lowest(case.options[0]);
        let sets = cases.combinations(|other| other.options[0] == case.options[0], 0..length.into(), sum);
        format!("{length}{}", sets_in_brackets(&sets))
    };
    format!("With the candidates left it can only be {}", series(cases.iter().map(way), "or"))
}

/// " (with 2+7 or 4+5)", or nothing if there are none or many.
fn sets_in_brackets(sets: &[Digits]) -> String {
    match (1..=MOST_LISTED / 2).contains(&sets.len()) && !sets[0].is_empty() {
        true => format!(" (the sum is {})", series(sets.iter().copied().map(added), "or")),
        false => String::new(),
    }
}

pub(super) fn held(sheet: &mut Sheet, fact: Fact, digit: u8, cells: &[usize]) -> String {
    sheet.mark(cells.iter().copied(), Digits::only(digit), Role::On);
    let statement = statement(sheet, fact);
    let uses = Cases::of(sheet.state, fact).map_or_else(
        || format!("So {digit} is"),
        |cases| {
            format!(
                "{}, and {} a {digit}. It is",
                listing(sheet, fact, &cases),
                agree(cases.len(), "that has", "each has")
            )
        },
    );
    let them = match cells.len() {
        1 => "that cell",
        2 => "both",
        _ => "all of those",
    };
    let uses = uses.replace("a 8.", "an 8.");
    format!(
        "{statement} {uses} in {}. {}.",
        sheet.any(cells.iter().copied()),
        sheet.because_they_see(them, cells.iter().copied())
    )
}

pub(super) fn clash(sheet: &mut Sheet, fact: Fact, cases: &Cases, failures: &[(usize, Victim)]) -> String {
    let opening = format!("{} {}.", statement(sheet, fact), listing(sheet, fact, cases));
    let mut groups: Vec<(Victim, Vec<String>)> = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let Some(&(_, victim)) = failures.iter().find(|&&(failed, _)| failed == at) else { continue };
        let label = label(sheet, fact, cases, case);
        match groups.iter_mut().find(|(known, _)| *known == victim) {
            Some((_, labels)) => labels.push(label),
            None => groups.push((victim, vec![label])),
        }
    }
    let mut asides = String::new();
    let mut fate = |(victim, labels): (Victim, Vec<String>)| {
        let subject = if labels.len() > MOST_LISTED {
            format!("{} of them", labels.len())
        } else {
            series(labels, "or")
        };
        format!("{subject} would leave {}", starved(sheet, victim, &mut asides))
    };
    let fates = clauses(groups.into_iter().map(&mut fate).collect());
    let rest = agree(cases.len() - failures.len(), "the one that is left", "all the others");
    format!("{opening} But {fates}. In {rest}, {}.{asides}", sheet.conclusion())
}

/// What a failing case leaves. A total that it breaks is derived in `asides`.
fn starved(sheet: &mut Sheet, victim: Victim, asides: &mut String) -> String {
    match victim {
        Victim::Cell(cell) => {
            sheet.mark([cell], sheet.layout.board.all_digits(), Role::Cover);
            format!("nothing for {} ({})", sheet.cell(cell), any_of(sheet.state.options(cell)))
        }
        Victim::House { house, digit } => {
            let places = sheet.state.places_in(house, digit);
            sheet.mark(places.clone(), Digits::only(digit), Role::Cover);
            format!(
                "{} no place for {digit} (it fits only in {})",
                sheet.house(house, Role::Cover),
                sheet.any(places)
            )
        }
        Victim::Fact(number) => {
            let fact = sheet.layout.fact(number);
            sheet.mark(fact.cells().iter().copied(), sheet.layout.board.all_digits(), Role::Cover);
            if matches!(fact, Fact::Total(_)) {
                *asides += &format!(" ({})", statement(sheet, fact));
            }
            let ways =
                Cases::of(sheet.state, fact).filter(|cases| cases.len() <= MOST_LISTED / 2).map(|cases| {
                    format!(
                        ", which needs {}",
                        series(cases.iter().map(|case| label(sheet, fact, &cases, case)), "or")
                    )
                });
            let place = match fact.clue().filter(|_| super::facts::is_one_of_many(sheet, fact)) {
                Some(clue) => format!(" in {}", sheet.all(clue.cells.iter().copied())),
                None => String::new(),
            };
            format!("no way to meet {}{place}{}", name(sheet, fact), ways.unwrap_or_default())
        }
    }
}
