//! What a constraint, a line or a total of houses demands, in a sentence.

use super::{demands, demands::along, phrases::outcome, sums, totals};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised, ends_unquoted, number},
    },
    grid::Digits,
    logic::{Clue, Constraint, ConstraintRef},
    model::{self, Pattern, Primitive},
    words::series,
};

/// A rule whose own wording is longer than this lists so much that quoting it would bury the step. By hand, for
/// readability.
const LONGEST_QUOTE: usize = 160;

/// A short name for use inside a sentence.
pub(super) fn name(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    match subject {
        ConstraintRef::Stated(constraint) => writer.rule(constraint.rule),
        ConstraintRef::Line(line) => writer.rule(line.rule),
        ConstraintRef::Total(total) => {
            format!("the total of {}", writer.all(total.sum.cells.iter().copied()))
        }
    }
}

/// One or two sentences. The digits and candidates of the constraint's cells are highlighted.
pub(super) fn statement(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    writer.mark(subject.cells().iter().copied(), writer.topology.board.all_digits(), Role::Pattern);
    if let Some(brief) = in_brief(writer, subject) {
        return brief;
    }
    let constraint = match subject {
        ConstraintRef::Stated(constraint) => constraint,
        ConstraintRef::Line(line) => return format!("{}.", along(writer, line)),
        ConstraintRef::Total(total) => return totals::derivation(writer, total),
    };
    let (name, largest) = (writer.rule(constraint.rule), writer.topology.digits());
    let size = number(constraint.cells.len());
    capitalised(match constraint.primitive {
        Primitive::Domain { cell, digits } => {
            format!("{name} allows only {} in {}.", writer.any_of(digits), writer.cell(cell.into()))
        }
        Primitive::Pair { .. } => format!("{}.", demands::of_pair(writer, constraint)),
        Primitive::Sum { .. } => sums::demand(writer, &name, constraint) + ".",
        Primitive::Count { digits, tally, .. } => demands::of_count(writer, constraint, digits, tally),
        Primitive::Sequence { pattern: Pattern::Run, .. } => {
            format!("{name} holds a run of {size} consecutive digits.")
        }
        Primitive::Sequence { pattern: Pattern::Sandwich { sum }, .. } => {
            format!("by {name}, the digits between the 1 and the {largest} add up to {sum}.")
        }
        Primitive::Sequence { pattern: Pattern::PrefixSum { sum }, .. } => {
            format!(
                "by {name}, {} says how many cells from there on make {sum}.",
                writer.cell(constraint.cells[0])
            )
        }
        Primitive::Sequence { pattern: Pattern::Skyline { seen }, .. } => {
            let seen = seen as usize;
            format!(
                "{name} sees {} {}, where a digit hides the smaller ones behind it.",
                number(seen),
                agree(seen, "digit", "digits")
            )
        }
        Primitive::Sequence { pattern: Pattern::Variety { count }, .. } => {
            format!(
                "by {name}, the cells hold exactly {} different {}.",
                number(count as usize),
                agree(count as usize, "digit", "digits")
            )
        }
        Primitive::Sequence { pattern: Pattern::Rank { first, smaller, may_tie, .. }, .. } => {
            let place = ["smallest", "second smallest", "second largest", "largest"][usize::from(smaller)];
            let (first, ties) = (writer.digit(first), if may_tie { ", or ties for that" } else { "" });
            format!("by {name}, its number is the {place} of the four that start with {first}{ties}.")
        }
        Primitive::Sequence {
            pattern: Pattern::Isomorphic | Pattern::Lunchbox { .. } | Pattern::Same { .. },
            ..
        }
        | Primitive::Table { .. }
        | Primitive::Automaton { .. }
        | Primitive::Linear { .. }
        | Primitive::AnyOf { .. }
        | Primitive::Connected { .. }
        | Primitive::Regions(_)
        | Primitive::Distinct { .. } => quoted_rule(writer, constraint),
    })
}

/// "Look at the table at r1c1.", and what it demands.
fn quoted_rule(writer: &mut StepWriter, constraint: &Constraint) -> String {
    let name = writer.part_of_rule(constraint);
    own_words(writer, constraint.rule)
        .map_or(format!("Look at {name}."), |sentence| format!("Look at {name}. {sentence}"))
}

/// A rule in its own words, the first time that one of its kind comes up. A label is in its name already.
pub(super) fn own_words(writer: &mut StepWriter, rule: usize) -> Option<String> {
    let rule = &writer.document.rules[rule];
    let sentence = rule.wording(writer.topology.board.range())?.sentence;
    (sentence.len() <= LONGEST_QUOTE && rule.label().is_none() && !writer.is_familiar(&sentence))
        .then_some(sentence)
}

/// Once the kind of clue is familiar, its name and no more than a reader cannot see at a glance.
fn in_brief(writer: &mut StepWriter, subject: ConstraintRef) -> Option<String> {
    let (rule, primitive) = match subject {
        ConstraintRef::Stated(constraint) => (constraint.rule, Some(&constraint.primitive)),
        ConstraintRef::Line(line) => (line.rule, None),
        ConstraintRef::Total(total) => {
            let key = format!("total of {:?}", total.sum.cells);
            return writer
                .is_familiar(key)
                .then(|| format!("As before, {}.", sums::what_is_left(writer, &total.sum)));
        }
    };
    let own = &writer.document.rules[rule];
    let is_brief = !matches!(primitive, Some(Primitive::Domain { .. } | Primitive::Count { .. }));
    (is_brief && writer.is_familiar(format!("{} {}", own.descriptor().noun, demands::predicate(own))))
        .then_some(())?;
    let name = capitalised(writer.rule(rule));
    let is_whole = writer.topology.constraints.iter().filter(|other| other.rule == rule).count() == 1;
    match subject.single() {
        Some(sum @ Constraint { primitive: Primitive::Sum { .. }, .. }) => {
            Some(sums::in_brief(writer, &name, sum, is_whole))
        }
        Some(part) if !is_whole && !matches!(part.role, model::Role::Along(_)) => None,
        _ => Some(format!("{name}:")),
    }
}

/// After a brief statement, which ends with a colon, the next sentence goes on in lower case, or as its predicate.
pub(super) fn run_on(mut text: String) -> String {
    let end = text.match_indices(['.', ':']).map(|(at, _)| at).find(|&at| ends_unquoted(&text[..at]));
    if let Some(colon) = end.filter(|&end| text[end..].starts_with(": "))
        && let Some(first) = text.get_mut(colon + 2..colon + 3)
    {
        first.make_ascii_lowercase();
        if text[colon..].starts_with(": it ") {
            text.replace_range(colon..colon + ": it".len(), "");
        }
    }
    text
}

/// What to call a clue, and how it follows from the houses if it is a total.
pub(in crate::explain) fn clue_name(writer: &mut StepWriter, clue: &Clue) -> (String, Option<String>) {
    writer.note_cells(clue.cells.iter().copied());
    match clue.total.map(|id| writer.topology.lookup(id)) {
        Some(total @ ConstraintRef::Total(derived)) => {
            let brief = in_brief(writer, total);
            (name(writer, total), Some(brief.unwrap_or_else(|| totals::derivation(writer, derived))))
        }
        _ if clue.cells.len() == 2 => (demands::noun(writer, clue.rules[0]), None),
        _ => (writer.part_of_rule(&clue.parts[0].constraint), None),
    }
}

pub(super) fn last_cell(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    let target = writer.placed().cell;
    let others = subject.cells().iter().copied().filter(|&cell| cell != target);
    if let Some((by, other)) = demands::pair_in_brief(writer, subject).zip(others.clone().next()) {
        return format!(
            "{}, so {by} {}.",
            demands::known_of(writer, subject, other, Digits::NONE),
            outcome(writer)
        );
    }
    let statement = statement(writer, subject);
    let says_it = statement.ends_with(&format!(
        " {} for {}.",
        writer.digit(writer.placed().digit),
        writer.cell(target)
    ));
    let known = match subject.single() {
        // The statement of a plain sum ends with what is left for its last cell.
        Some(constraint) if writer.step.placement.is_some() && (sums::is_plain(constraint) || says_it) => {
            return statement;
        }
        Some(Constraint { primitive: Primitive::Sum { .. } | Primitive::Domain { .. }, .. }) => {
            "So".to_owned()
        }
        _ => match others.collect::<Vec<_>>()[..] {
            [] => "So".to_owned(),
            [other] => format!("{} is {}, so", writer.cell(other), writer.digit(writer.state.value(other))),
            ref others => format!(
                "The other cells hold {}, so",
                series(others.iter().map(|&cell| writer.digit(writer.state.value(cell))), "and")
            ),
        },
    };
    let known = if known == "So" && statement.ends_with(':') { String::new() } else { known + " " };
    let is_arithmetic = matches!(subject.single(), Some(Constraint { primitive: Primitive::Sum { .. }, .. }));
    let only = if writer.step.placement.is_some() && !is_arithmetic && !statement.ends_with(':') {
        ": no other candidate fits"
    } else {
        ""
    };
    format!("{statement} {known}{}{only}.", outcome(writer))
}
