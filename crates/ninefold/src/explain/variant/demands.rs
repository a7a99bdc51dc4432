//! What a pair constraint, a line or a count demands, as a clause.

use super::partners::without;
use crate::{
    document::familiar::{indexed_house, number_in},
    explain::{
        Role, StepWriter,
        names::{by_its_demand, in_plural},
        titles::{title, without_place},
        writer::{agree, capitalised, clauses, number},
    },
    grid::{Cell, Digits},
    logic::{Constraint, ConstraintRef, Line, variant::pairs::rise_of},
    model::{Primitive, Tally},
    rules::{NamedKind, Rule},
    words::series,
};

/// A longer demand is a list of pairs, which would bury the step. By hand, for readability.
const LONGEST_PREDICATE: usize = 90;

/// "by the white dot, r1c1 and r1c2 differ by 1".
pub(super) fn of_pair(writer: &mut StepWriter, constraint: &Constraint) -> String {
    let (first, second) = (writer.cell(constraint.cells[0]), writer.cell(constraint.cells[1]));
    let (name, rule) = (noun(writer, constraint.rule), &writer.document.rules[constraint.rule]);
    if let Rule::Negative(negative) = rule
        && let Some(absent) = negative.absent_edge()
    {
        return format!("there is no {absent} between {first} and {second}, so they {}", predicate(rule));
    }
    if let Some(Index { house, digit, number }) = Index::of(writer, constraint) {
        return format!(
            "by {name}, {} is in {second} just when {first} is {number}",
            writer.digit_of(house, digit)
        );
    }
    let rise = if let Primitive::Pair { table, .. } = &constraint.primitive { rise_of(table) } else { None };
    match rise {
        Some(0) => format!("by {name}, {second} is no smaller than {first}"),
        Some(_) => format!("by {name}, {second} is larger than {first}"),
        None => format!("by {name}, {first} and {second} {}", predicate(rule)),
    }
}

/// What a pair constraint of an indexer or a numbered room is about: the place of a digit in a row or column.
struct Index {
    house: usize,
    digit: u8,
    /// What the first cell holds if the digit is in the second.
    number: usize,
}

impl Index {
    fn of(writer: &StepWriter, pair: &Constraint) -> Option<Self> {
        let (topology, document) = (writer.topology, writer.document);
        let rule = &document.rules[pair.rule];
        let [first, second] = [0, 1].map(|at| writer.cell(pair.cells[at]));
        let (house, wanted, number) = match rule {
            Rule::Named(room) if room.kind == NamedKind::NumberedRoom => {
                let positions = Vec::from_iter(room.cells.iter().map(|&cell| topology.board.position(cell)));
                let house = topology.houses_holding(&positions).next()?;
                (house, room.value, 1 + room.cells.iter().position(|&cell| cell == second)?)
            }
            _ => {
                let kind = indexed_house(document, rule)?;
                let house = topology
                    .houses_holding(&pair.cells)
                    .find(|&house| topology.houses[house].kind == Some(kind))?;
                (house, number_in(kind, first).into(), number_in(kind, second).into())
            }
        };
        Some(Self { house, digit: topology.board.range().index(wanted.try_into().ok()?)?, number })
    }
}

/// What is known of one cell of a pair, to open a sentence, where it matters that some digits are `absent`. An indexer cares
/// only where its digit can go.
pub(super) fn known_of(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    cell: usize,
    absent: Digits,
) -> String {
    let state = writer.state;
    let index =
        subject.single().filter(|pair| pair.cells[0] != cell).and_then(|pair| Index::of(writer, pair));
    let Some(Index { house, digit, .. }) = index.filter(|index| !state.options(cell).contains(index.digit))
    else {
        return without(writer, cell, absent);
    };
    let places =
        state.topology.houses[house].set.iter().filter(|&place| state.options(place).contains(digit));
    capitalised(format!("{} is in {}", writer.digit_of(house, digit), writer.any(places)))
}

/// "by the white dot" or "with no dot between them", once the rule of a pair is familiar.
pub(super) fn pair_in_brief(writer: &mut StepWriter, subject: ConstraintRef) -> Option<String> {
    let constraint = subject.single().filter(|each| matches!(each.primitive, Primitive::Pair { .. }))?;
    let (name, rule) = (noun(writer, constraint.rule), &writer.document.rules[constraint.rule]);
    writer.is_familiar(format!("{name} {}", predicate(rule))).then_some(())?;
    writer.mark(constraint.cells.iter().copied(), writer.topology.board.all_digits(), Role::Pattern);
    let absent = if let Rule::Negative(negative) = rule { negative.absent_edge() } else { None };
    // The name of a cell follows.
    let comma = if name.ends_with(|last: char| last.is_ascii_digit()) { "," } else { "" };
    Some(
        absent.map_or_else(|| format!("by {name}{comma}"), |absent| format!("with no {absent} between them")),
    )
}

/// A rule's name without its place, for a sentence that names its cells: "the white dot".
pub(super) fn noun(writer: &mut StepWriter, rule: usize) -> String {
    writer.note_rule(rule);
    let rule = &writer.document.rules[rule];
    by_its_demand(rule).unwrap_or_else(|| without_place(&title(writer.document, rule)).to_owned())
}

/// Rules by name, those of a kind together: "the arrows at r1c1 and r4c5".
pub(super) fn nouns(writer: &mut StepWriter, mut rules: Vec<usize>) -> String {
    rules.sort_unstable();
    rules.dedup();
    let document = writer.document;
    let kind = |&rule: &usize| document.rules[rule].descriptor().noun;
    rules.sort_by_key(kind);
    let mut named = |alike: &[usize]| {
        let mut names: Vec<_> = alike.iter().map(|&rule| writer.rule(rule)).collect();
        names.dedup();
        let has_plural = !matches!(document.rules[alike[0]], Rule::Relation(_))
            && !names.concat().contains('"')
            && !kind(&alike[0]).contains(" or ");
        let firsts: Option<Vec<_>> =
            alike.iter().map(|&rule| document.rules[rule].cells().first().copied()).collect();
        match firsts.filter(|_| names.len() > 1 && has_plural) {
            Some(mut firsts) => {
                firsts.sort_unstable();
                firsts.dedup();
                format!("the {} at {}", in_plural(kind(&alike[0])), series(firsts, "and"))
            }
            None => series(names, "and"),
        }
    };
    clauses(rules.chunk_by(|one, other| kind(one) == kind(other)).map(&mut named).collect())
}

/// "Neighbours on the whisper line from r1c1 to r1c4 differ by at least 5".
pub(super) fn along(writer: &mut StepWriter, line: &Line) -> String {
    let name = writer.rule(line.rule);
    match rise_of(&line.table) {
        Some(0) => format!("Digits never fall along {name}"),
        Some(_) => format!("Digits rise along {name}"),
        None => {
            let which = if line.pairs_all() { "Any two digits" } else { "Neighbours" };
            format!("{which} on {name} {}", predicate(&writer.document.rules[line.rule]))
        }
    }
}

pub(super) fn predicate(rule: &Rule) -> String {
    let short = rule.pair_predicate().filter(|predicate| predicate.len() <= LONGEST_PREDICATE);
    short.unwrap_or_else(|| "go together".to_owned())
}

/// "by the quadruple at r1c1, 7 is in at least one cell."
pub(super) fn of_count(
    writer: &mut StepWriter,
    constraint: &Constraint,
    digits: Digits,
    tally: Tally,
) -> String {
    let cells = |count| format!("{} {}", number(count), agree(count, "cell", "cells"));
    let how_many = match tally {
        Tally::AtLeast(count) => format!("at least {}", cells(count)),
        Tally::Exactly(count) => format!("exactly {}", cells(count)),
        Tally::NoneOrExactly(count) => format!("exactly {} or in none", cells(count)),
    };
    let among = match is_one_of_many(writer, ConstraintRef::Stated(constraint)) && constraint.cells.len() <= 4
    {
        true => format!(" among {}", writer.all(constraint.cells.iter().copied())),
        false => String::new(),
    };
    format!("by {}, {} is in {how_many}{among}.", writer.rule(constraint.rule), writer.any_of(digits))
}

/// Whether the constraint's rule has other constraints too, so that its name does not say which cells are meant.
pub(super) fn is_one_of_many(writer: &StepWriter, subject: ConstraintRef) -> bool {
    let ConstraintRef::Stated(constraint) = subject else { return false };
    writer.topology.constraints.iter().any(|other| {
        other.rule == constraint.rule
            && other.cells.len() == constraint.cells.len()
            && other.cells != constraint.cells
    })
}

/// Whether the name of the constraint's rule stands for just its cells.
pub(super) fn is_whole_clue(writer: &StepWriter, subject: ConstraintRef) -> bool {
    let ConstraintRef::Stated(constraint) = subject else { return true };
    let is_its = |cell: &Cell| constraint.cells.contains(&writer.topology.board.position(*cell));
    !is_one_of_many(writer, subject) && writer.document.rules[constraint.rule].cells().iter().all(is_its)
}
