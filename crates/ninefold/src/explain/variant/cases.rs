//! Words for the ways in which a fact can be met, and for what they share.

use super::{
    facts::{candidates, is_one_of_many, name, statement},
    joined, likewise, outside, seen_by_targets, sums,
};
use crate::{
    explain::{
        Role, Sheet,
        sheet::{any_of, clauses},
    },
    grid::Digits,
    logic::{
        Candidate,
        variant::{Case, Cases, Fact, Split, Victim, highest, lowest},
    },
    model::{Pattern, Primitive},
    words::series,
};

/// The most cases that a sentence lists.
const MOST_LISTED: usize = 8;
/// The most that an aside lists.
pub(super) const FEW: usize = 4;

/// The pattern of a sequence clue.
fn pattern(fact: Fact) -> Option<Pattern> {
    if let Primitive::Sequence { pattern, .. } = fact.clue()?.primitive { Some(pattern) } else { None }
}

pub(super) fn added(digits: Digits) -> String {
    joined(digits.iter(), "+")
}

/// One case in brief: "1+2+4", "3 to 6" or "(1, 5, 6)".
pub(super) fn label(sheet: &Sheet, fact: Fact, cases: &Cases, case: Case) -> String {
    let spot = |digit| sheet.any(cases.spots(case, digit));
    match cases.split {
        Split::Combination if pattern(fact).is_some() => {
            format!("{} to {}", lowest(case.held), highest(case.held))
        }
        Split::Combination => added(case.held),
        Split::Filling | Split::Row => {
            let written = |&set: &Digits| match set == sheet.layout.board.all_digits() {
                true => "any".to_owned(),
                false => joined(set.iter(), "/"),
            };
            format!("({})", joined(case.options.iter().map(written), ", "))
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
    let ways = match cases.split {
        _ if cases.len() <= MOST_LISTED => format!("only {}", labels(sheet, fact, cases)),
        Split::Combination => format!("{} sets of digits", cases.len()),
        _ => format!("{} ways", cases.len()),
    };
    match cases.split {
        Split::Filling | Split::Row => format!("For {} the candidates allow {ways}", in_order(sheet, cases)),
        Split::Combination | Split::Crusts | Split::Length => format!("The candidates allow {ways}"),
    }
}

fn labels(sheet: &Sheet, fact: Fact, cases: &Cases) -> String {
    series(cases.iter().map(|case| label(sheet, fact, cases, case)), "or")
}

/// "(r1c1, r1c2)".
fn in_order(sheet: &Sheet, cases: &Cases) -> String {
    format!("({})", joined(cases.cells.iter().map(|&cell| sheet.cell(cell)), ", "))
}

pub(super) fn unused(sheet: &mut Sheet, fact: Fact, cases: &Cases) -> String {
    let lost: Digits = sheet.step.eliminations.iter().map(|lost| lost.digit).collect();
    let none =
        if cases.len() > MOST_LISTED { format!(", none with {}", any_of(lost)) } else { String::new() };
    format!("{} {}{none}, so {}.", statement(sheet, fact), listing(sheet, fact, cases), sheet.conclusion())
}

pub(super) fn unplaced(sheet: &mut Sheet, fact: Fact, cases: &Cases) -> String {
    let statement = statement(sheet, fact);
    let example = match cases.split {
        Split::Combination => misfit(sheet, fact, cases),
        Split::Filling if cases.len() > FEW => fact.clue().and_then(|clue| sums::supposing(sheet, clue)),
        _ => None,
    };
    if let Some(example) = example {
        let lost = sheet.placed();
        return format!(
            "{statement} {} in {} would leave {example}, which the candidates do not allow. {}.",
            lost.digit,
            sheet.cell(lost.cell),
            likewise(sheet)
        );
    }
    let all_differ = fact.clue().is_some_and(|clue| clue.distinct);
    let because = match pattern(fact).filter(|_| all_differ) {
        Some(Pattern::Sandwich { sum }) => outside::sandwich(sheet, fact, cases, sum) + ". So",
        Some(Pattern::PrefixSum { sum }) => outside::x_sum(cases, sum) + ". So",
        _ if cases.len() <= MOST_LISTED => listing(sheet, fact, cases) + ". So",
        _ => match candidates(sheet, cases.cells.iter().copied()) {
            Some(known) => format!("{known}. Every way to pick from these shows that"),
            None => listing(sheet, fact, cases) + ", and they all show that",
        },
    };
    format!("{statement} {because} {}.", sheet.conclusion())
}

/// What the first elimination would leave of the combinations: "1+8 or 2+7 for r1c2 and r1c3".
fn misfit(sheet: &Sheet, fact: Fact, cases: &Cases) -> Option<String> {
    let Candidate { cell, digit } = sheet.placed();
    let (others, filled): (Vec<_>, Vec<_>) =
        cases.cells.iter().filter(|&&other| other != cell).partition(|&&other| sheet.state.value(other) == 0);
    let taken: Digits = filled.into_iter().map(|cell| sheet.state.value(cell)).chain([digit]).collect();
    let written =
        |case: Case| joined((case.held - taken).iter(), if pattern(fact).is_some() { "-" } else { "+" });
    let rests: Vec<_> = cases.iter().filter(|case| case.held.contains(digit)).map(written).collect();
    (!others.is_empty() && (1..=MOST_LISTED).contains(&rests.len()))
        .then(|| format!("{} for {}", series(rests, "or"), sheet.all(others)))
}

pub(super) fn held(sheet: &mut Sheet, fact: Fact, digit: u8, cells: &[usize]) -> String {
    sheet.mark(cells.iter().copied(), Digits::only(digit), Role::On);
    let statement = statement(sheet, fact);
    let needed = Cases::of(sheet.state, fact).map_or_else(
        || format!("That {digit}"),
        |cases| format!("{}, so {digit} is always used. It", listing(sheet, fact, &cases)),
    );
    let place = format!("{statement} {needed} fits only in {}.", sheet.any(cells.iter().copied()));
    if cells.len() == 1 { place } else { format!("{place} {}.", seen_by_targets(sheet, cells)) }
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
    format!("{opening} But {fates}. So {}.{asides}", sheet.conclusion())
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
            let ways = Cases::of(sheet.state, fact).filter(|cases| cases.len() <= FEW).map(|cases| {
                let needs = format!(", which needs {}", labels(sheet, fact, &cases));
                match cases.split {
                    Split::Filling | Split::Row => format!("{needs} in {}", in_order(sheet, &cases)),
                    Split::Combination | Split::Crusts | Split::Length => needs,
                }
            });
            let place = match is_one_of_many(sheet, fact) && ways.is_none() {
                true => format!(" in {}", sheet.all(fact.cells().iter().copied())),
                false => String::new(),
            };
            format!("no way to meet {}{place}{}", name(sheet, fact), ways.unwrap_or_default())
        }
    }
}
