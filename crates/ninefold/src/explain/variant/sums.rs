//! Words for a sum, as an equation.

use super::phrases::joined;
use crate::{
    explain::{StepWriter, names::with_verb, writer::agree},
    grid::Digits,
    logic::{Constraint, ConstraintRef, equation::Equation},
    model::Primitive,
    words::series,
};

/// An equation of more cells than this is not written out a second time with its digits in place. By hand, for
/// readability.
const MOST_REPEATED: usize = 5;

pub(super) fn is_plain(constraint: &Constraint) -> bool {
    matches!(&constraint.primitive, Primitive::Sum { terms, .. } if terms.iter().all(|term| term.weight == 1))
}

fn placed_digits(writer: &StepWriter, constraint: &Constraint) -> Vec<u8> {
    constraint
        .cells
        .iter()
        .map(|&cell| writer.state.value(cell))
        .filter(|&index| index != 0)
        .map(|index| writer.digit(index))
        .collect()
}

/// What the empty cells must add up to.
fn rest(writer: &StepWriter, left: &Equation) -> i64 {
    writer.total(left.rest, left.terms.iter().map(|term| term.weight))
}

/// What a sum constraint with this name demands of its empty cells.
pub(super) fn demand(writer: &StepWriter, name: &str, constraint: &Constraint) -> String {
    let Some(left) = Equation::of(writer.state, constraint).filter(|_| is_plain(constraint)) else {
        return format!("by {name}, {}", as_it_stands(writer, constraint));
    };
    let (open, placed) =
        (writer.all(left.terms.iter().map(|term| term.cell)), placed_digits(writer, constraint));
    match placed.is_empty() {
        true => format!("{name} needs {} from {open}", rest(writer, &left)),
        false => {
            format!(
                "{name} already has {}, which leaves {} for {open}",
                series(placed, "and"),
                rest(writer, &left)
            )
        }
    }
}

/// The same for a familiar kind of clue. If the sum `is_whole` clue and has no digit yet, its name says it all.
pub(super) fn in_brief(writer: &StepWriter, name: &str, constraint: &Constraint, is_whole: bool) -> String {
    let is_untouched = placed_digits(writer, constraint).is_empty();
    match Equation::of(writer.state, constraint) {
        Some(left) if !is_whole || !is_untouched || left.terms.len() == 1 => {
            format!(
                "{} {}.",
                with_verb(name, if is_untouched { "give" } else { "leave" }),
                remainder(writer, &left)
            )
        }
        _ => format!("{name}:"),
    }
}

/// A sum, and what it leaves for its empty cells.
pub(super) fn as_it_stands(writer: &StepWriter, constraint: &Constraint) -> String {
    let (whole, placed) = (equation(writer, constraint), placed_digits(writer, constraint));
    match Equation::of(writer.state, constraint).filter(|_| !placed.is_empty()) {
        None => whole,
        Some(left) if is_plain(constraint) => {
            let (rest, there) = (rest(writer, &left), placed.iter().copied().map(i64::from).sum::<i64>());
            let open = writer.all(left.terms.iter().map(|term| term.cell));
            let verb = agree(left.terms.len(), "is", "add up to");
            format!("{open} {verb} {rest} ({} less the {} placed)", rest + there, series(&placed, "and"))
        }
        Some(left) if constraint.cells.len() > MOST_REPEATED => {
            format!("the digits placed leave {}", remainder(writer, &left))
        }
        Some(_) => {
            let filled = stated(writer, constraint, |cell| match writer.state.value(cell) {
                0 => writer.cell(cell).to_string(),
                index => writer.digit(index).to_string(),
            });
            format!("{whole}, which is now {filled}")
        }
    }
}

/// A familiar sum, in its empty cells alone.
pub(super) fn what_is_left(writer: &StepWriter, constraint: &Constraint) -> String {
    match Equation::of(writer.state, constraint).filter(|left| left.terms.len() < constraint.cells.len()) {
        Some(left) => format!("the total leaves {}", remainder(writer, &left)),
        None => equation(writer, constraint),
    }
}

/// "r1c1 and r1c2 add up to 9" or "r1c1 + r1c2 = r2c2 + 3".
pub(super) fn equation(writer: &StepWriter, constraint: &Constraint) -> String {
    match constraint.primitive {
        Primitive::Sum { total, .. } if is_plain(constraint) => {
            let total = writer.total(total, [constraint.cells.len() as i64]);
            format!(
                "{} {} {total}",
                writer.all(constraint.cells.iter().copied()),
                agree(constraint.cells.len(), "is", "add up to")
            )
        }
        _ => stated(writer, constraint, |cell| writer.cell(cell).to_string()),
    }
}

/// What would be left of a sum with the step's first elimination placed.
pub(super) fn supposing(writer: &StepWriter, constraint: &Constraint) -> Option<String> {
    let (mut left, supposed) = (Equation::of(writer.state, constraint)?, writer.placed());
    let term = left.terms.remove(left.terms.iter().position(|term| term.cell == supposed.cell)?);
    left.rest -= term.weight * i64::from(supposed.digit);
    (!left.terms.is_empty()).then(|| remainder(writer, &left))
}

/// "9 for r1c1 and r1c2" or "r1c1 = r2c2 + 3".
pub(super) fn remainder(writer: &StepWriter, left: &Equation) -> String {
    match [1, -1].into_iter().find(|&sign| left.terms.iter().all(|term| term.weight == sign)) {
        Some(sign) => {
            format!(
                "{} for {}",
                sign * rest(writer, left),
                writer.all(left.terms.iter().map(|term| term.cell))
            )
        }
        None => written(
            left.terms.iter().map(|term| (term.weight, writer.cell(term.cell).to_string())).collect(),
            rest(writer, left),
        ),
    }
}

/// What is left of a sum, if it reads better as an equation than as a list: it has two sides or a weight, and says more
/// than that two cells are equal.
pub(super) fn as_equation(writer: &StepWriter, subject: ConstraintRef) -> Option<Equation> {
    let left = Equation::of(writer.state, subject.single()?)?;
    let weights = Vec::from_iter(left.terms.iter().map(|term| term.weight));
    let is_list = [1, -1].iter().any(|sign| weights.iter().all(|weight| weight == sign));
    let is_equality = matches!(weights[..], [1, -1] | [-1, 1]) && left.rest == 0;
    (!is_list && !is_equality).then_some(left)
}

/// "3+4+1=8", given a digit for each empty cell.
pub(super) fn filled(writer: &StepWriter, left: &Equation, digits: &[Digits]) -> String {
    let terms = left.terms.iter().zip(digits).map(|(term, &digit)| (term.weight, writer.any_of(digit)));
    written(terms.collect(), rest(writer, left)).replace(' ', "")
}

fn stated(writer: &StepWriter, constraint: &Constraint, name: impl Fn(usize) -> String) -> String {
    let Primitive::Sum { terms, total } = &constraint.primitive else { return String::new() };
    let total = writer.total(*total, terms.iter().map(|term| term.weight));
    written(terms.iter().map(|term| (term.weight, name(term.cell.into()))).collect(), total)
}

/// Puts each weighted term on the side where it is positive.
fn written(mut terms: Vec<(i64, String)>, total: i64) -> String {
    terms.sort_by_key(|(weight, _)| std::cmp::Reverse(weight.abs()));
    let side = |sign: i64| {
        let cells = terms
            .iter()
            .filter(|(weight, _)| weight.signum() == sign)
            .map(|(weight, name)| times(*weight, name));
        let constant = (total.signum() == -sign).then(|| total.abs().to_string());
        Some(joined(cells.chain(constant), " + "))
            .filter(|side| !side.is_empty())
            .unwrap_or_else(|| "0".to_owned())
    };
    format!("{} = {}", side(1), side(-1))
}

pub(super) fn times(weight: i64, what: &str) -> String {
    if weight.abs() == 1 { what.to_owned() } else { format!("{}×{what}", weight.abs()) }
}
