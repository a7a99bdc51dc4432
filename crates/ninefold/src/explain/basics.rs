//! Words for singles, locked candidates and subsets.

use std::collections::BTreeSet;

use super::{
    Role, StepWriter,
    writer::{agree, capitalised, clauses, number},
};
use crate::{grid::Digits, logic::Candidate};

pub(super) fn full_house(writer: &mut StepWriter, house: usize) -> String {
    let Candidate { cell, digit } = writer.placed();
    let (house, digit) = (writer.house(house, Role::Pattern), writer.digit(digit));
    if writer.is_familiar("full house") {
        return format!("{} completes {house} with {digit}.", writer.cell(cell));
    }
    format!("{} is the last empty cell of {house}, which lacks only {digit}.", writer.cell(cell))
}

pub(super) fn hidden_single(writer: &mut StepWriter, house: usize) -> String {
    let Candidate { cell, digit } = writer.placed();
    let others = &writer.topology.houses[house].set & writer.state.open();
    let (mut blockers, mut removed) = (BTreeSet::new(), Vec::new());
    for other in others.iter().filter(|&other| other != cell) {
        let is_plain = |&known: &usize| writer.topology.houses_holding(&[known, other]).next().is_some();
        match blockers
            .iter()
            .copied()
            .find(is_plain)
            .or_else(|| writer.blocker(Candidate { cell: other, digit }))
        {
            Some(blocker) => {
                blockers.insert(blocker);
                writer.note_sight([blocker], [other]);
            }
            None => removed.push(Candidate { cell: other, digit }),
        }
    }
    writer.mark(blockers.iter().copied(), Digits::only(digit), Role::Blocker);
    if writer.is_familiar("hidden single") {
        let since = since(writer, &removed);
        return capitalised(format!("{} is in {}{since}.", writer.digit_of(house, digit), writer.cell(cell)));
    }
    let (digit, mut causes) = (writer.digit(digit), Vec::new());
    if !removed.is_empty() {
        let cells = writer.all(removed.iter().map(|candidate| candidate.cell));
        causes.push(format!("{} removed it from {cells}", writer.removers(removed.iter().copied())));
    }
    if !blockers.is_empty() {
        let (plural, rule) = agree(blockers.len(), ("", "rules"), ("s", "rule"));
        let rest = agree(others.len() - 1 - removed.len(), "cell", "cells");
        causes.push(format!(
            "the {digit}{plural} in {} {rule} out the other empty {rest}",
            writer.all(blockers)
        ));
    }
    let why = why(causes);
    format!("In {}, {digit} fits only in {}{why}.", writer.house(house, Role::Pattern), writer.cell(cell))
}

/// The most digits that a naked single lists as removed. By hand, for readability.
const MOST_REMOVED: usize = 4;

pub(super) fn naked_single(writer: &mut StepWriter) -> String {
    let Candidate { cell, digit } = writer.placed();
    let (mut seen, mut removed) = (Digits::NONE, Digits::NONE);
    for other in (writer.topology.board.all_digits() - Digits::only(digit)).iter() {
        match writer.blocker(Candidate { cell, digit: other }) {
            Some(blocker) => {
                seen |= Digits::only(other);
                writer.mark([blocker], Digits::only(other), Role::Blocker);
                writer.note_sight([cell], [blocker]);
            }
            None => removed |= Digits::only(other),
        }
    }
    let mut causes = Vec::new();
    if !seen.is_empty() {
        causes.push(format!("it already sees {}", writer.all_of(seen)));
    }
    if !removed.is_empty() {
        let removers = writer.removers(removed.iter().map(|digit| Candidate { cell, digit }));
        let digits =
            if removed.len() > MOST_REMOVED { "the rest".to_owned() } else { writer.all_of(removed) };
        causes.push(format!("{removers} removed {digits}"));
    }
    let removed: Vec<_> = removed.iter().map(|digit| Candidate { cell, digit }).collect();
    let why = if writer.is_familiar("naked single") { since(writer, &removed) } else { why(causes) };
    format!("{} can only be {}{why}.", writer.cell(cell), writer.digit(digit))
}

fn why(causes: Vec<String>) -> String {
    if causes.is_empty() { String::new() } else { format!(": {}", clauses(causes)) }
}

/// A familiar single gives only the last step that it waited for.
fn since(writer: &StepWriter, removed: &[Candidate]) -> String {
    writer.last_remover(removed).map(|step| format!(" (step {step})")).unwrap_or_default()
}

pub(super) fn locked(writer: &mut StepWriter, house: usize, digit: u8) -> String {
    let (places, targets) = (Vec::from_iter(writer.state.places_in(house, digit)), writer.targets());
    writer.mark(places.iter().copied(), Digits::only(digit), Role::Pattern);
    let cover = writer.topology.houses_holding(&[&places[..], &targets].concat()).next();
    if writer.is_familiar(format!("locked {}", cover.is_some())) {
        let subject = capitalised(writer.digit_of(house, digit));
        let place = match cover {
            Some(cover) => writer.house(cover, Role::Cover),
            None => {
                writer.note_sight(targets.iter().copied(), places.iter().copied());
                writer.any(places)
            }
        };
        return format!("{subject} is in {place}, so not in {}.", writer.any(targets));
    }
    let subject = format!(
        "In {}, {} fits only in {}",
        writer.house(house, Role::Pattern),
        writer.digit(digit),
        writer.all(places.iter().copied())
    );
    let both = if places.len() == 2 { "both" } else { "all" };
    match cover.map(|cover| writer.house(cover, Role::Cover)) {
        Some(cover) => format!("{subject}; {both} are in {cover}, so {}.", writer.conclusion()),
        None => format!("{subject}. {}.", writer.because_they_see(&format!("{both} of them"), places)),
    }
}

pub(super) fn naked_subset(writer: &mut StepWriter, cells: &[usize], digits: Digits) -> String {
    writer.mark(cells.iter().copied(), digits, Role::Pattern);
    let (targets, topology) = (writer.targets(), writer.topology);
    let is_affected = |&house: &usize| targets.iter().any(|&cell| topology.houses[house].set.contains(cell));
    let houses: Vec<_> = topology
        .houses_holding(cells)
        .filter(is_affected)
        .map(|house| writer.house(house, Role::Cover))
        .collect();
    writer.note_sight(cells.iter().chain(&targets).copied(), cells.iter().copied());
    let among = if houses.is_empty() { String::new() } else { format!(" in {}", houses.join(" and ")) };
    if writer.is_familiar("naked subset") {
        let cells = writer.all(cells.iter().copied());
        return format!("{cells} use up {}, so {}.", writer.all_of(digits), writer.conclusion());
    }
    format!(
        "{} can only be {}. These {count} cells use up those {count} digits{among}, so {} cannot be {}.",
        writer.all(cells.iter().copied()),
        writer.any_of(digits),
        writer.all(targets),
        writer.any_of(writer.step.eliminations.iter().map(|removed| removed.digit).collect()),
        count = number(cells.len()),
    )
}

pub(super) fn clique(writer: &mut StepWriter, cells: &[usize], digits: Digits) -> String {
    writer.mark(cells.iter().copied(), digits, Role::Pattern);
    writer.note_sight(cells.iter().copied().chain(writer.targets()), cells.iter().copied());
    if writer.is_familiar("clique") {
        let cells = writer.all(cells.iter().copied());
        return format!(
            "{cells} see each other and use up {}, so {}.",
            writer.all_of(digits),
            writer.conclusion()
        );
    }
    format!(
        "{} see each other and can only be {}, so they hold each of those {} digits. A cell that sees all their \
         places for a digit loses it: {}.",
        writer.all(cells.iter().copied()),
        writer.any_of(digits),
        number(cells.len()),
        writer.conclusion(),
    )
}

pub(super) fn hidden_subset(
    writer: &mut StepWriter,
    house: usize,
    cells: &[usize],
    digits: Digits,
) -> String {
    writer.mark(cells.iter().copied(), digits, Role::Pattern);
    let fill = match writer.is_familiar("hidden subset") {
        true => String::new(),
        false => format!(". They fill those {} cells", number(cells.len())),
    };
    format!(
        "In {}, the digits {} fit only in {}{fill}, so {}.",
        writer.house(house, Role::Pattern),
        writer.all_of(digits),
        writer.all(cells.iter().copied()),
        writer.conclusion(),
    )
}
