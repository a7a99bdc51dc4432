//! Words for singles, locked candidates and subsets.

use std::collections::BTreeSet;

use super::{
    Role, Sheet,
    sheet::{agree, all_of, any_of, clauses, number},
};
use crate::{grid::Digits, logic::Candidate};

pub(super) fn full_house(sheet: &mut Sheet, house: usize) -> String {
    let Candidate { cell, digit } = sheet.placed();
    let house = sheet.house(house, Role::Pattern);
    format!("{} is the last empty cell of {house}, which lacks only {digit}.", sheet.cell(cell))
}

pub(super) fn hidden_single(sheet: &mut Sheet, house: usize) -> String {
    let Candidate { cell, digit } = sheet.placed();
    let others = &sheet.layout.houses[house].set & sheet.state.open();
    let (mut blockers, mut removed) = (BTreeSet::new(), Vec::new());
    for other in others.iter().filter(|&other| other != cell) {
        let is_plain = |&known: &usize| sheet.layout.houses_holding(&[known, other]).next().is_some();
        match blockers
            .iter()
            .copied()
            .find(is_plain)
            .or_else(|| sheet.blocker(Candidate { cell: other, digit }))
        {
            Some(blocker) => {
                blockers.insert(blocker);
                sheet.note_sight([blocker], [other]);
            }
            None => removed.push(Candidate { cell: other, digit }),
        }
    }
    sheet.mark(blockers.iter().copied(), Digits::only(digit), Role::Blocker);
    let mut causes = Vec::new();
    if !removed.is_empty() {
        let cells = sheet.all(removed.iter().map(|candidate| candidate.cell));
        causes.push(format!("{} removed it from {cells}", sheet.removers(removed.iter().copied())));
    }
    if !blockers.is_empty() {
        let (plural, rule) = agree(blockers.len(), ("", "rules"), ("s", "rule"));
        let rest = agree(others.len() - 1 - removed.len(), "cell", "cells");
        causes.push(format!(
            "the {digit}{plural} in {} {rule} out the other empty {rest}",
            sheet.all(blockers)
        ));
    }
    let why = if causes.is_empty() { String::new() } else { format!(": {}", clauses(causes)) };
    format!("In {}, {digit} fits only in {}{why}.", sheet.house(house, Role::Pattern), sheet.cell(cell))
}

pub(super) fn naked_single(sheet: &mut Sheet) -> String {
    let Candidate { cell, digit } = sheet.placed();
    let (mut seen, mut removed) = (Digits::NONE, Digits::NONE);
    for other in (sheet.layout.board.all_digits() - Digits::only(digit)).iter() {
        match sheet.blocker(Candidate { cell, digit: other }) {
            Some(blocker) => {
                seen |= Digits::only(other);
                sheet.mark([blocker], Digits::only(other), Role::Blocker);
                sheet.note_sight([cell], [blocker]);
            }
            None => removed |= Digits::only(other),
        }
    }
    let mut causes = Vec::new();
    if !seen.is_empty() {
        causes.push(format!("it already sees {}", all_of(seen)));
    }
    if !removed.is_empty() {
        let removers = sheet.removers(removed.iter().map(|digit| Candidate { cell, digit }));
        causes.push(format!("{removers} removed {}", all_of(removed)));
    }
    let why = if causes.is_empty() { String::new() } else { format!(": {}", clauses(causes)) };
    format!("{} can only be {digit}{why}.", sheet.cell(cell))
}

pub(super) fn locked(sheet: &mut Sheet, house: usize, digit: u8) -> String {
    let places: Vec<_> = sheet.state.places_in(house, digit).collect();
    sheet.mark(places.iter().copied(), Digits::only(digit), Role::Pattern);
    let fact = format!(
        "In {}, {digit} fits only in {}",
        sheet.house(house, Role::Pattern),
        sheet.all(places.iter().copied())
    );
    let involved = [&places[..], &sheet.targets()].concat();
    let both = if places.len() == 2 { "both" } else { "all" };
    match sheet.layout.houses_holding(&involved).next() {
        Some(cover) => {
            format!("{fact}; {both} are in {}, so {}.", sheet.house(cover, Role::Cover), sheet.conclusion())
        }
        None => format!("{fact}. {}.", sheet.because_they_see(&format!("{both} of them"), places)),
    }
}

pub(super) fn naked_subset(sheet: &mut Sheet, cells: &[usize], digits: Digits) -> String {
    sheet.mark(cells.iter().copied(), digits, Role::Pattern);
    let (targets, layout) = (sheet.targets(), sheet.layout);
    let is_affected = |&house: &usize| targets.iter().any(|&cell| layout.houses[house].set.contains(cell));
    let houses: Vec<_> = layout
        .houses_holding(cells)
        .filter(is_affected)
        .map(|house| sheet.house(house, Role::Cover))
        .collect();
    sheet.note_sight(cells.iter().chain(&targets).copied(), cells.iter().copied());
    let among = if houses.is_empty() { String::new() } else { format!(" in {}", houses.join(" and ")) };
    format!(
        "{} can only be {}. These {count} cells use up those {count} digits{among}, so {} cannot be {}.",
        sheet.all(cells.iter().copied()),
        any_of(digits),
        sheet.all(targets),
        any_of(sheet.step.eliminations.iter().map(|removed| removed.digit).collect()),
        count = number(cells.len()),
    )
}

pub(super) fn clique(sheet: &mut Sheet, cells: &[usize], digits: Digits) -> String {
    sheet.mark(cells.iter().copied(), digits, Role::Pattern);
    sheet.note_sight(cells.iter().copied().chain(sheet.targets()), cells.iter().copied());
    format!(
        "{} see each other and can only be {}, so they hold each of those {} digits. A cell that sees all their \
         places for a digit loses it: {}.",
        sheet.all(cells.iter().copied()),
        any_of(digits),
        number(cells.len()),
        sheet.conclusion(),
    )
}

pub(super) fn hidden_subset(sheet: &mut Sheet, house: usize, cells: &[usize], digits: Digits) -> String {
    sheet.mark(cells.iter().copied(), digits, Role::Pattern);
    format!(
        "In {}, the digits {} fit only in {}. They fill those {count} cells, so {}.",
        sheet.house(house, Role::Pattern),
        all_of(digits),
        sheet.all(cells.iter().copied()),
        sheet.conclusion(),
        count = number(cells.len()),
    )
}
