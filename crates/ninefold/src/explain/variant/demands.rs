//! What a pair constraint, a line or a count demands, as a clause.

use crate::{
    explain::{
        StepWriter,
        writer::{agree, number},
    },
    grid::Digits,
    logic::{Constraint, ConstraintRef, Line, variant::pairs::rise_of},
    model::{Primitive, Tally},
    rules::Rule,
};

/// "by the white dot, r1c1 and r1c2 differ by 1".
pub(super) fn of_pair(writer: &mut StepWriter, constraint: &Constraint) -> String {
    let (first, second) = (writer.cell(constraint.cells[0]), writer.cell(constraint.cells[1]));
    let (name, rule) = (writer.rule(constraint.rule), &writer.document.rules[constraint.rule]);
    if let Rule::Negative(negative) = rule
        && let Some(absent) = negative.absent_edge()
    {
        return format!("there is no {absent} between {first} and {second}, so they {}", predicate(rule));
    }
    // An edge is named after its two cells, which the clause is about to give.
    let name = match (rule, name.rsplit_once(" between ")) {
        (Rule::Edge(_), Some((noun, _))) => noun,
        _ => &name,
    };
    let rise = if let Primitive::Pair { table, .. } = &constraint.primitive { rise_of(table) } else { None };
    match rise {
        Some(0) => format!("by {name}, {second} is no smaller than {first}"),
        Some(_) => format!("by {name}, {second} is larger than {first}"),
        None => format!("by {name}, {first} and {second} {}", predicate(rule)),
    }
}

/// "Neighbours on the whisper line from r1c1 to r1c4 differ by at least 5".
pub(super) fn along(writer: &mut StepWriter, line: &Line) -> String {
    let name = writer.rule(line.rule);
    match rise_of(&line.table) {
        Some(0) => format!("Digits never fall along {name}"),
        Some(_) => format!("Digits rise along {name}"),
        None => format!("Neighbours on {name} {}", predicate(&writer.document.rules[line.rule])),
    }
}

pub(super) fn predicate(rule: &Rule) -> String {
    rule.pair_predicate().unwrap_or_else(|| "go together".to_owned())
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
