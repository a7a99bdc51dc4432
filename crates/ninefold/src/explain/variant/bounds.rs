//! Words for the bounds that the cells of a sum put on each other.

use super::{phrases::outcome, statement::statement, sums::times};
use crate::{
    explain::{
        StepWriter,
        writer::{agree, capitalised, clauses},
    },
    logic::{
        ConstraintRef,
        equation::{Addend, Equation, extreme_digits},
    },
    words::series,
};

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
        let limit = match others_least == (term.weight > 0) {
            true => format!("at most {}", writer.total(room.div_euclid(term.weight.abs()), [1])),
            false => format!("at least {}", writer.total(-(-room).div_euclid(term.weight.abs()), [1])),
        };
        match limits.iter_mut().skip(1).find(|(known, _)| *known == limit) {
            Some((_, cells)) => cells.push(term.cell),
            None => limits.push((limit, vec![term.cell])),
        }
    }
    let side = |sign: i64| {
        let groups = equation.groups(&ends).filter(|group| group[0].weight.signum() == sign);
        extreme(writer, groups, targets[0], others_least)
    };
    let because = series([side(1), side(-1)].into_iter().flatten(), "and");
    let limit = |(limit, cells): &(String, Vec<usize>)| {
        format!("{} {} {limit}", writer.all(cells.iter().copied()), agree(cells.len(), "is", "are"))
    };
    let first = if because.is_empty() {
        format!("So {}.", limit(&limits[0]))
    } else {
        format!("{}, so {}.", capitalised(because), limit(&limits[0]))
    };
    match &limits[1..] {
        [] => format!("{statement} {first}"),
        others => {
            format!("{statement} {first} Likewise {}.", clauses(others.iter().map(limit).collect()))
        }
    }
}

/// "r1c2 + r1c3 is at least 1 + 2 = 3", for the cells of one side but `without`.
fn extreme<'a>(
    writer: &StepWriter,
    groups: impl Iterator<Item = &'a [Addend]>,
    without: usize,
    least: bool,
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
    let working = match digits.join(" + ") {
        addition if addition == total.to_string() => addition,
        addition => format!("{addition} = {total}"),
    };
    (!cells.is_empty()).then(|| format!("{} is at {bound} {working}", cells.join(" + ")))
}
