//! Words for the copies of a digit that a clue counts, and for the digits that counting circles hold between them.

use super::{
    labels::{FEW, added},
    phrases::house_list,
    statement::{name, statement},
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised, clauses, number},
    },
    grid::Digits,
    logic::{ConstraintRef, reason::Census},
    words::series,
};

/// The most cells that a conclusion names. By hand, for readability.
const MOST_NAMED: usize = 8;

pub(super) fn spread(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    digit: u8,
    houses: &[usize],
    census: Option<&Census>,
) -> String {
    let is_too_few = subject.cells().contains(&writer.placed().cell);
    let opening = census.map_or(String::new(), |census| {
        format!("{}, always with {}. ", digits_in_use(writer, subject, census), writer.digit(digit))
    });
    let (statement, placed) = (statement(writer, subject), placed(writer, subject, digit));
    let digit = writer.digit(digit);
    let has = placed.map_or("Its".to_owned(), |placed| format!("{placed}, and its other"));
    let list = house_list(writer, houses, Role::Pattern);
    let verdict = match (is_too_few, houses.len()) {
        (true, 1) => "which allows just one, too few".to_owned(),
        (true, _) => "which allow one each, too few".to_owned(),
        (false, 1) => format!("so the clue takes the {digit} there"),
        (false, _) => format!("so the clue takes the {digit} of each"),
    };
    let conclusion =
        conclusion(writer, if is_too_few { "none of the clue's cells" } else { "no other cell there" });
    format!("{opening}{statement} {has} places all lie in {list}, {verdict}. So {conclusion}.")
}

pub(super) fn supplied(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    digit: u8,
    houses: &[usize],
) -> String {
    let (statement, placed) = (statement(writer, subject), placed(writer, subject, digit));
    for &house in houses {
        writer.mark(writer.state.places_in(house, digit), Digits::only(digit), Role::Pattern);
    }
    let list = house_list(writer, houses, Role::Pattern);
    let confined = format!("{list} {} it only in the clue's cells", agree(houses.len(), "has", "have"));
    let reason =
        placed.map_or_else(|| capitalised(confined.clone()), |placed| format!("{placed}, and {confined}"));
    format!(
        "{statement} {reason}. That is all that the clue allows, so {}.",
        conclusion(writer, "none of the clue's cells elsewhere")
    )
}

/// The cells that lose digits by name or, if they are many, as `none_of_them`.
fn conclusion(writer: &StepWriter, none_of_them: &str) -> String {
    let lost: Digits = writer.step.eliminations.iter().map(|lost| lost.digit).collect();
    match writer.targets().len() {
        ..=MOST_NAMED => writer.conclusion(),
        _ => format!("{none_of_them} can be {}", writer.any_of(lost)),
    }
}

/// "It is in two so far", if it is in any.
fn placed(writer: &StepWriter, subject: ConstraintRef, digit: u8) -> Option<String> {
    let count = subject.cells().iter().filter(|&&cell| writer.state.value(cell) == digit).count();
    (count > 0).then(|| format!("It is in {} so far", number(count)))
}

pub(super) fn unused(writer: &mut StepWriter, subject: ConstraintRef, census: &Census) -> String {
    format!("{}, so {}.", digits_in_use(writer, subject, census), conclusion(writer, "none of the circles"))
}

/// Why the circles hold one of few sets of digits, and which, without a full stop.
fn digits_in_use(writer: &mut StepWriter, subject: ConstraintRef, census: &Census) -> String {
    let (circles, count) = (name(writer, subject), subject.cells().len());
    let &Census { known, ref claimed, crowded, ref sets } = census;
    let ways = match sets.len() {
        ..=FEW => format!("only {}", series(sets.iter().map(|&set| added(writer, set)), "or")),
        count => format!("one of {count} sets"),
    };
    let mut facts =
        Vec::from_iter((!known.is_empty()).then(|| format!("they already hold {}", writer.all_of(known))));
    if let Some((house, count)) = crowded {
        facts.push(format!(
            "{} has {} of them, which all differ",
            writer.house(house, Role::Cover),
            number(count)
        ));
    }
    for &(digit, house) in claimed {
        facts.push(format!("{} is in a circle", writer.digit_of(house, digit)));
    }
    if writer.is_familiar(format!("{:?} hold {sets:?}", subject.cells())) {
        return format!("As before, the digits of {circles} can be {ways}");
    }
    let facts =
        if facts.is_empty() { "They".to_owned() } else { capitalised(clauses(facts)) + ". The digits" };
    format!(
        "Each digit in {circles} fills that many of them, so the different digits add up to their number, {count}. {facts} can be {ways}"
    )
}
