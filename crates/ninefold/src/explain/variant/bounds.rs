//! Words for the bounds that the cells of a sum put on each other.

use super::{phrases::outcome, statement::statement, sums::times};
use crate::{
    explain::{
        StepWriter,
        writer::{agree, capitalised, clauses, number},
    },
    logic::{
        ConstraintRef,
        equation::{Addend, Equation, extreme_digits},
    },
    words::{gather, series},
};

/// The most other cells of a plain sum that are named. By hand, for readability.
const MOST_NAMED: usize = 2;

/// Works one cell's bound out in full, and gives the others.
pub(super) fn bounds(writer: &mut StepWriter, subject: ConstraintRef, others_least: bool) -> String {
    let statement = statement(writer, subject);
    let Some(mut equation) = subject.single().and_then(|constraint| Equation::of(writer.state, constraint))
    else {
        return format!("{statement} So {}.", outcome(writer));
    };
    let ends = equation.group(writer.topology);
    let (targets, mut limits) = (writer.targets(), Vec::<(String, Vec<usize>)>::new());
    for term in targets.iter().filter_map(|&cell| equation.terms.iter().find(|term| term.cell == cell)) {
        let room = equation.room(&ends, term.cell, others_least) * term.weight.signum();
        let (bound, index, last) = match others_least == (term.weight > 0) {
            true => ("at most ", room.div_euclid(term.weight.abs()), 1),
            false => ("at least ", -(-room).div_euclid(term.weight.abs()), writer.topology.digits() as i64),
        };
        let limit = format!("{}{}", if index == last { "" } else { bound }, writer.total(index, [1]));
        gather(&mut limits, limit, term.cell);
    }
    let is_familiar = writer.is_familiar("bounds");
    let side = |sign: i64| {
        let groups = equation.groups(&ends).filter(|group| group[0].weight.signum() == sign);
        extreme(
            writer,
            groups,
            (targets[0], equation.terms.iter().all(|term| term.weight == 1)),
            (others_least, is_familiar),
        )
    };
    let because = series([side(1), side(-1)].into_iter().flatten(), "and");
    let limit = |(limit, cells): &(String, Vec<usize>)| {
        format!("{} {} {limit}", writer.all(cells.iter().copied()), agree(cells.len(), "is", "are"))
    };
    if because.is_empty() {
        let so = if statement.ends_with(':') { "" } else { "So " };
        return format!("{statement} {so}{}.", clauses(limits.iter().map(limit).collect()));
    }
    let (bound, alike) = (&limits[0].0, &limits[0].1[1..]);
    let mut text = format!("{statement} {}, so {} is {bound}", capitalised(because), writer.cell(targets[0]));
    if !alike.is_empty() {
        text += &format!(", as {} {}", agree(alike.len(), "is", "are"), writer.all(alike.iter().copied()));
    }
    if limits.len() > 1 {
        text += &format!(". Likewise {}", clauses(limits[1..].iter().map(limit).collect()));
    }
    text + "."
}

/// "r1c2 + r1c3 is at least 1 + 2 = 3", for the cells of one side but `without`. A familiar bound leaves out a
/// short addition, and that a cell is at least the smallest digit or at most the largest.
fn extreme<'a>(
    writer: &StepWriter,
    groups: impl Iterator<Item = &'a [Addend]>,
    (without, is_whole): (usize, bool),
    (least, is_familiar): (bool, bool),
) -> Option<String> {
    let (mut cells, mut digits, mut total, mut bound) = (Vec::new(), Vec::new(), 0, "");
    for group in groups {
        let weight = group[0].weight;
        let others = group.iter().filter(|term| term.cell != without);
        cells.extend(others.map(|term| times(weight, &writer.cell(term.cell).to_string())));
        for digit in writer.digits(extreme_digits(group, Some(without), least)) {
            digits.push(times(weight, &digit.to_string()));
            total += weight.abs() * i64::from(digit);
        }
        bound = if least == (weight > 0) { "least" } else { "most" };
    }
    let range = writer.topology.board.range();
    let widest = if bound == "least" { range.lowest() } else { range.highest() };
    if cells.is_empty() || is_familiar && digits == [widest.to_string()] {
        return None;
    }
    let working = match digits.join(" + ") {
        addition if addition == total.to_string() || is_familiar && digits.len() <= 2 => total.to_string(),
        addition => format!("{addition} = {total}"),
    };
    Some(match is_whole && cells.len() > MOST_NAMED {
        true => format!("the other {} make at {bound} {working}", number(cells.len())),
        false => format!("{} is at {bound} {working}", cells.join(" + ")),
    })
}
