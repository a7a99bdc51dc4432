//! Words for the clues outside the grid: sandwiches, X-sums and skyscrapers.

use super::{
    labels::{FEW, added},
    phrases::{joined, likewise},
    statement::{name, statement},
};
use crate::{
    explain::{
        StepWriter,
        writer::{agree, number},
    },
    grid::Digits,
    logic::{Case, Cases, ConstraintRef, lowest},
    words::{gather, series},
};

/// Where the crusts can be, and what lies between them if the step is about that.
pub(super) fn sandwich(writer: &StepWriter, cases: &Cases, sum: u64) -> String {
    let largest = writer.topology.board.digits();
    let span = |case: Case| {
        let [low, high] =
            [1, largest].map(|crust| case.options.iter().position(|set| set.contains(crust)).unwrap_or(0));
        (low.min(high), low.max(high))
    };
    let mut spans: Vec<_> = cases.iter().map(span).collect();
    spans.sort();
    spans.dedup();
    let is_about_crusts =
        writer.step.eliminations.iter().all(|lost| lost.digit == 1 || lost.digit == largest);
    if is_about_crusts && cases.len() <= FEW {
        return format!("{}, which leaves only {}", room(&spans), crusts(writer, cases));
    }
    if spans.len() > FEW {
        return format!("{}, and the 1 and the {largest} can stand in {} ways", room(&spans), cases.len());
    }
    let way = |&(start, end): &(usize, usize)| {
        let sets = cases.combinations(|case| span(case) == (start, end), start + 1..end, sum);
        let filling = few(writer, &sets).filter(|_| !is_about_crusts).map(|sets| format!(" around {sets}"));
        writer.all([cases.cells[start], cases.cells[end]]) + &filling.unwrap_or_default()
    };
    format!("{}, with the 1 and the {largest} in {}", room(&spans), joined(spans.iter().map(way), ", or in "))
}

/// "1 in r1c9 with 9 in r1c4 or r1c5", led by the crust that has fewer places.
fn crusts(writer: &StepWriter, cases: &Cases) -> String {
    let led_by = |first: u8, second: u8| {
        let mut ways = Vec::new();
        for case in cases.iter() {
            cases
                .spots(case, second)
                .for_each(|spot| gather(&mut ways, writer.any(cases.spots(case, first)), spot));
        }
        let way = |(place, spots): (_, Vec<_>)| {
            format!("{first} in {place} with {second} in {}", writer.any(spots))
        };
        Vec::from_iter(ways.into_iter().map(way))
    };
    let largest = writer.topology.board.digits();
    std::cmp::min_by_key(led_by(1, largest), led_by(largest, 1), Vec::len).join(", or ")
}

/// How many cells lie between the crusts.
fn room(spans: &[(usize, usize)]) -> String {
    let lengths: Digits = spans.iter().map(|(start, end)| (end - start) as u8).collect();
    let counts = series(lengths.iter().map(|length| number(usize::from(length) - 1)), "or");
    match lengths.single() {
        Some(1) => "The crusts are side by side".to_owned(),
        only => format!(
            "The filling takes {counts} {}",
            agree(only.map_or(2, |length| usize::from(length) - 1), "cell", "cells")
        ),
    }
}

pub(super) fn x_sum(writer: &StepWriter, cases: &Cases, sum: u64) -> String {
    let sets = |case: Case| {
        let is_as_long = |other: Case| other.options[0] == case.options[0];
        few(writer, &cases.combinations(is_as_long, 0..lowest(case.options[0]).into(), sum))
    };
    if writer.state.value(cases.cells[0]) != 0
        && let Some(sets) = cases.iter().next().and_then(sets)
    {
        return format!("It can be only {sets}");
    }
    let way = |case: Case| {
        let length = lowest(case.options[0]);
        sets(case).map_or_else(|| length.to_string(), |sets| format!("{length} (for {sets})"))
    };
    format!("Its length can only be {}", series(cases.iter().map(way), "or"))
}

/// "2+7 or 4+5", unless there are no digits to add or too many sets to list.
fn few(writer: &StepWriter, sets: &[Digits]) -> Option<String> {
    ((1..=FEW).contains(&sets.len()) && !sets[0].is_empty())
        .then(|| series(sets.iter().map(|&set| added(writer, set)), "or"))
}

/// `counts` are the numbers of digits that the constraint would see with the step's first elimination placed.
pub(super) fn skyscraper(writer: &mut StepWriter, subject: ConstraintRef, counts: Digits) -> String {
    let (statement, lost) = (statement(writer, subject), writer.placed());
    let counts = series(counts.iter().map(|count| number(count.into())), "or");
    format!(
        "{statement} With {} in {} it would see {counts}. {}.",
        writer.digit(lost.digit),
        writer.cell(lost.cell),
        likewise(writer)
    )
}

pub(super) fn together(writer: &mut StepWriter, subject: ConstraintRef, other: ConstraintRef) -> String {
    let (first, second, lost) = (statement(writer, subject), name(writer, other), writer.placed());
    format!(
        "{first} With {} in {}, no order of the line's digits suits both that and {second}. {}.",
        writer.digit(lost.digit),
        writer.cell(lost.cell),
        likewise(writer)
    )
}
