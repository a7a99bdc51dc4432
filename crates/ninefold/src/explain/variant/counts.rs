//! Words for constraints that count digits or different values.

use super::{
    cases,
    demands::is_one_of_many,
    grounds, outside,
    phrases::likewise,
    statement::{name, statement},
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, number},
    },
    grid::Digits,
    logic::{Cases, ConstraintRef, variant::counting::skylines_with},
    model::Primitive,
};

pub(super) fn narrowed(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    let (cells, lost) = (subject.cells().iter().copied(), writer.placed());
    if let Some(counts) =
        subject.single().and_then(|constraint| skylines_with(writer.state, constraint, lost))
    {
        return outside::skyscraper(writer, subject, counts);
    }
    let (statement, state) = (statement(writer, subject), writer.state);
    let Some(&Primitive::Count { digits, .. }) = subject.single().map(|constraint| &constraint.primitive)
    else {
        let by_sets = Cases::of(state, subject)
            .and_then(|listed| cases::in_no_set(writer, subject, &listed, &statement));
        return format!("{statement} {}", by_sets.unwrap_or_else(|| grounds::because(writer, subject) + "."));
    };
    let sure: Vec<_> = cells.clone().filter(|&cell| (state.options(cell) - digits).is_empty()).collect();
    let able = cells.filter(|&cell| !(state.options(cell) & digits).is_empty());
    let because = match digits.contains(lost.digit) && !sure.is_empty() {
        true => format!(
            "{} already {} for that",
            writer.all(sure.iter().copied()),
            agree(sure.len(), "accounts", "account")
        ),
        false => format!("Only {} can take it", writer.all(able)),
    };
    format!("{statement} {because}, so {}.", writer.conclusion())
}

pub(super) fn repeats(writer: &mut StepWriter, subject: ConstraintRef) -> String {
    let (statement, lost) = (statement(writer, subject), writer.placed());
    format!(
        "{statement} With {} in {}, it could be met only by repeating a digit in cells that see each other. {}.",
        writer.digit(lost.digit),
        writer.cell(lost.cell),
        likewise(writer)
    )
}

pub(super) fn crowded(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    digits: Digits,
    cells: &[usize],
) -> String {
    writer.mark(cells.iter().copied(), digits, Role::Pattern);
    let among = if is_one_of_many(writer, subject) {
        format!(" of {}", writer.all(subject.cells().iter().copied()))
    } else {
        String::new()
    };
    format!(
        "By {}, {} cells{among} hold {}, and only {} can take any of them. So {}.",
        name(writer, subject),
        number(cells.len()),
        writer.any_of(digits),
        writer.all(cells.iter().copied()),
        writer.conclusion(),
    )
}
