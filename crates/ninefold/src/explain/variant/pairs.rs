//! Words for rules on two cells, and for the lines that they form.

use super::{
    demands::{known_of, pair_in_brief},
    partners::without,
    statement::statement,
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, clauses, number},
    },
    grid::Digits,
    logic::{Candidate, ConstraintRef, union},
    words::{gather, series},
};

pub(super) fn rise(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    bounds: &[Candidate],
    (upward, may_stay): (bool, bool),
) -> String {
    bounds.iter().for_each(|&bound| writer.mark_one(bound, Role::On));
    let statement = statement(writer, subject);
    let (Candidate { cell, digit }, limit) = (bounds[0], if upward { "at least" } else { "at most" });
    let start = if writer.state.value(cell) == 0 { format!("{limit} ") } else { String::new() };
    let targets = writer.targets();
    let last = bounds.iter().rposition(|bound| targets.contains(&bound.cell)).unwrap_or(bounds.len() - 1);
    let told = &bounds[1..=last];
    let mut limits = Vec::from_iter(told.iter().map(|bound| writer.digit(bound.digit)));
    let mut limit = format!("{limit} ");
    if limits.iter().all(|&each| each == limits[0]) {
        limits.truncate(1);
        let range = writer.topology.board.range();
        if limits[0] == if upward { range.highest() } else { range.lowest() } {
            limit.clear();
        }
    }
    let known = format!("{} is {start}{}", writer.cell(cell), writer.digit(digit));
    format!(
        "{statement} {}, so {} {} {limit}{}.",
        clauses([vec![known], leaps(writer, &bounds[..=last], may_stay)].concat()),
        writer.all(told.iter().map(|bound| bound.cell)),
        agree(told.len(), "is", "are"),
        series(limits, "and"),
    )
}

/// Why the bounds move by more than the rule alone demands, as clauses.
fn leaps(writer: &StepWriter, bounds: &[Candidate], may_stay: bool) -> Vec<String> {
    let (mut reasons, mut have_to_differ) = (Vec::new(), false);
    for (before, bound) in bounds.iter().zip(&bounds[1..]) {
        let mut passed = Digits::from_iter(before.digit.min(bound.digit)..=before.digit.max(bound.digit));
        passed -= Digits::only(bound.digit);
        let are_peers = writer.topology.sees(before.cell, bound.cell);
        have_to_differ |= may_stay && are_peers;
        if are_peers || !may_stay {
            passed -= Digits::only(before.digit);
        }
        if !passed.is_empty() {
            reasons.push(format!("{} is not {}", writer.cell(bound.cell), writer.any_of(passed)));
        }
    }
    reasons.extend(have_to_differ.then(|| "cells that see each other differ".to_owned()));
    reasons
}

pub(super) fn alternation(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    anchor: usize,
    classes: [Digits; 2],
) -> String {
    writer.mark(subject.cells().iter().copied(), classes[0], Role::Blue);
    writer.mark(subject.cells().iter().copied(), classes[1], Role::Green);
    let range = writer.topology.board.range();
    let odd = range.set_of(range.iter().filter(|digit| digit % 2 == 1));
    let [own, other] = if classes.contains(&odd) {
        classes.map(|class| if class == odd { "odd" } else { "even" }.to_owned())
    } else {
        let is_low = |class: Digits| class.0 < (classes[0] | classes[1]).0 - class.0;
        classes
            .map(|class| format!("{} ({})", if is_low(class) { "low" } else { "high" }, writer.any_of(class)))
    };
    let (statement, targets) = (statement(writer, subject), writer.targets());
    let names = [&own, &other].map(|name| name.split(' ').next().unwrap_or(name));
    let seat = |cell: usize| subject.cells().iter().position(|&own| own == cell).unwrap_or(0);
    let of_class = |class: usize| {
        let cells: Vec<_> =
            targets.iter().copied().filter(|&cell| (seat(cell) + seat(anchor)) % 2 == class).collect();
        (!cells.is_empty()).then(|| {
            format!(
                "{} {} {}",
                writer.all(cells.iter().copied()),
                agree(cells.len(), "is", "are"),
                names[class]
            )
        })
    };
    let alternate = if statement.ends_with(':') {
        String::new()
    } else {
        format!(" So its digits alternate between {own} and {other}.")
    };
    format!(
        "{statement}{alternate} {} is {}, so {}.",
        writer.cell(anchor),
        names[0],
        clauses([1, 0].into_iter().filter_map(of_class).collect())
    )
}

pub(super) fn no_partner(writer: &mut StepWriter, subject: ConstraintRef, other: usize) -> String {
    let (brief, options) = (pair_in_brief(writer, subject), writer.state.options(other));
    let statement = if brief.is_none() { statement(writer, subject) } else { String::new() };
    let lost: Digits = writer.step.eliminations.iter().map(|lost| lost.digit).collect();
    let target = writer.placed().cell;
    let partners = |digit| {
        subject
            .single()
            .and_then(|constraint| constraint.partners(target, digit))
            .map_or(Digits::NONE, |(_, set)| set)
    };
    let repeats = lost.iter().any(|digit| (partners(digit) & options).contains(digit));
    let absent = match repeats || lost.iter().any(|digit| partners(digit).is_empty()) {
        true => Digits::NONE,
        false => union(lost.iter().map(partners)),
    };
    if let Some(by) = brief {
        let differs = if repeats { " and they differ" } else { "" };
        return format!(
            "{}{differs}, so {by} {}.",
            known_of(writer, subject, other, absent),
            writer.conclusion()
        );
    }
    let apart = if repeats { " They see each other, so they cannot be equal." } else { "" };
    if lost.iter().all(|digit| (partners(digit) - Digits::only(digit)).is_empty())
        && options == writer.topology.board.all_digits()
    {
        return format!(
            "{statement}{apart} No digit goes with {}, so {}.",
            writer.any_of(lost),
            writer.conclusion()
        );
    }
    format!("{statement}{apart} {}, so {}.", without(writer, other, absent), writer.conclusion())
}

/// The first time, it works out the first cell.
pub(super) fn squeeze(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    let (statement, targets) = (statement(writer, subject), writer.targets());
    let around = |cell: usize| {
        subject.cells().windows(3).find(|three| three[1] == cell).map(|three| [three[0], three[2]])
    };
    for [before, after] in targets.iter().filter_map(|&cell| around(cell)) {
        writer.note_sight([before], [after]);
    }
    let example = around(targets[0]).filter(|_| !writer.is_familiar("squeeze"));
    let (Some(neighbours), ConstraintRef::Line(line)) = (example, subject) else {
        return format!("{statement} {}, or the two neighbours would be equal.", writer.conclusion());
    };
    let forced = |&Candidate { cell, digit }: &Candidate| {
        let both = line.table.firsts[usize::from(digit - 1)] & writer.state.options(neighbours[0]);
        format!(
            "{} in {} would make them both {}",
            writer.digit(digit),
            writer.cell(cell),
            writer.any_of(both)
        )
    };
    let cases =
        clauses(writer.step.eliminations.iter().filter(|lost| lost.cell == targets[0]).map(forced).collect());
    let so = agree(targets.len(), "So", "Going along the line like this,");
    format!(
        "{statement} {} see each other, but {cases}. {so} {}.",
        writer.all(neighbours),
        writer.conclusion()
    )
}

pub(super) fn cycle(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    anchor: usize,
    period: usize,
    digits: Digits,
) -> String {
    writer.mark([anchor], digits, Role::Blue);
    writer.mark(subject.cells().iter().copied(), writer.topology.board.all_digits(), Role::Pattern);
    if writer.is_familiar("cycle") {
        let (name, known) =
            (super::statement::name(writer, subject), writer.holding(anchor, writer.state.options(anchor)));
        return format!(
            "Groups repeat every {} cells on {name}. {known}, so {}.",
            number(period),
            writer.conclusion()
        );
    }
    format!(
        "Any {count} cells in a row on {} hold one digit from each group, so the groups repeat every {count} cells. \
         {} is {}, so the cells in step with it hold {}. So {}.",
        super::statement::name(writer, subject),
        writer.cell(anchor),
        writer.any_of(writer.state.options(anchor)),
        writer.any_of(digits),
        writer.conclusion(),
        count = number(period),
    )
}

/// `cells` are those of the house that see neither twin.
pub(super) fn echo(writer: &mut StepWriter, subject: ConstraintRef, house: usize, cells: &[usize]) -> String {
    writer.mark(subject.cells().iter().copied(), writer.topology.board.all_digits(), Role::Blue);
    let (statement, name) = (statement(writer, subject), writer.house(house, Role::Cover));
    let digit = match statement.ends_with(':') {
        true => format!("The digit of {}", writer.all(subject.cells().iter().copied())),
        false => "Their digit".to_owned(),
    };
    writer.mark(
        cells.iter().copied(),
        writer.state.candidates_in(subject.cells().iter().copied()),
        Role::Blue,
    );
    writer.note_cells(cells.iter().copied());
    let options = cells.iter().fold(Digits::NONE, |all, &cell| all | writer.state.options(cell));
    format!(
        "{statement} {digit} is somewhere in {name}, in a cell that sees neither: {}, with {} on offer. So {}.",
        writer.any(cells.iter().copied()),
        writer.any_of(options),
        writer.conclusion(),
    )
}

/// Says what each place for the digit would do to the one cell that loses candidates.
pub(super) fn cornered(writer: &mut StepWriter, house: usize, digit: u8, constraints: &[usize]) -> String {
    let (topology, target) = (writer.topology, writer.placed().cell);
    let places: Vec<_> = writer.state.places_in(house, digit).collect();
    writer.mark(places.iter().copied(), Digits::only(digit), Role::Pattern);
    let mut effect = |place: usize| {
        let there = writer.cell(target);
        let (mut left, mut names) = (writer.state.candidates(target), Vec::new());
        for constraint in constraints
            .iter()
            .map(|&constraint| &topology.constraints[constraint])
            .filter(|constraint| place != target && constraint.cells.contains(&place))
        {
            left &= constraint.partners(place, digit).map_or(left, |(_, allowed)| allowed);
            names.push(writer.rule(constraint.rule));
        }
        if topology.sees(place, target) {
            left -= Digits::only(digit);
        }
        match (place == target, names.is_empty()) {
            (true, _) => "fills that cell".to_owned(),
            (_, true) => format!("sees {there}"),
            _ if left.is_empty() => {
                format!("leaves {there} nothing, by {}", series(names, "and"))
            }
            _ => format!("leaves {there} only {}, by {}", writer.any_of(left), series(names, "and")),
        }
    };
    let mut alike: Vec<(String, Vec<usize>)> = Vec::new();
    for &place in &places {
        gather(&mut alike, effect(place), place);
    }
    let told = |(effect, own): (String, Vec<usize>)| match own == places {
        true => format!("in each it {effect}"),
        false => format!("in {} it {effect}", writer.any(own)),
    };
    let effects = clauses(alike.into_iter().map(told).collect());
    let (house, digit) = (writer.house(house, Role::Pattern), writer.digit(digit));
    format!(
        "In {house}, {digit} fits only in {}: {effects}. In any case, {}.",
        writer.any(places),
        writer.conclusion()
    )
}
