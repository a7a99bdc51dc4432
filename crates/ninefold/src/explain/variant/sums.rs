//! Words for sums: as equations, and for the bounds that their cells put on each other.

use super::{facts::statement, joined, outcome};
use crate::{
    explain::{
        Sheet,
        sheet::{agree, capitalised, clauses},
    },
    logic::{
        Clue,
        variant::{
            Equation, Fact,
            bounds::{Addend, extreme_digits},
        },
    },
    model::Primitive,
    words::series,
};

/// An equation of more cells than this is not written out a second time with its digits in place.
const MOST_REPEATED: usize = 5;

pub(super) fn is_plain(clue: &Clue) -> bool {
    matches!(&clue.primitive, Primitive::Sum { terms, .. } if terms.iter().all(|term| term.weight == 1))
}

fn placed_digits(sheet: &Sheet, clue: &Clue) -> Vec<u8> {
    clue.cells.iter().map(|&cell| sheet.state.value(cell)).filter(|&digit| digit != 0).collect()
}

/// What a sum clue with this name demands of its empty cells.
pub(super) fn demand(sheet: &Sheet, name: &str, clue: &Clue) -> String {
    let Some(left) = Equation::of(sheet.state, clue).filter(|_| is_plain(clue)) else {
        return format!("by {name}, {}", as_it_stands(sheet, clue));
    };
    let (open, placed) = (sheet.all(left.terms.iter().map(|term| term.cell)), placed_digits(sheet, clue));
    match placed.is_empty() {
        true => format!("{name} needs {} from {open}", left.rest),
        false => {
            format!("{name} already has {}, which leaves {} for {open}", series(placed, "and"), left.rest)
        }
    }
}

/// A sum, and what it leaves for its empty cells.
pub(super) fn as_it_stands(sheet: &Sheet, clue: &Clue) -> String {
    let (whole, placed) = (equation(sheet, clue), placed_digits(sheet, clue));
    match Equation::of(sheet.state, clue).filter(|_| !placed.is_empty()) {
        None => whole,
        Some(left) if is_plain(clue) => format!(
            "{whole}. The {} already there {} {}",
            series(&placed, "and"),
            agree(placed.len(), "leaves", "leave"),
            remainder(sheet, &left),
        ),
        Some(left) if clue.cells.len() > MOST_REPEATED => {
            format!("{whole}. The digits already there leave {}", remainder(sheet, &left))
        }
        Some(_) => {
            let filled = stated(clue, |cell| match sheet.state.value(cell) {
                0 => sheet.cell(cell).to_string(),
                digit => digit.to_string(),
            });
            format!("{whole}, which is now {filled}")
        }
    }
}

/// "r1c1 and r1c2 add up to 9" or "r1c1 + r1c2 = r2c2 + 3".
pub(super) fn equation(sheet: &Sheet, clue: &Clue) -> String {
    match clue.primitive {
        Primitive::Sum { total, .. } if is_plain(clue) => {
            format!(
                "{} {} {total}",
                sheet.all(clue.cells.iter().copied()),
                agree(clue.cells.len(), "is", "add up to")
            )
        }
        _ => stated(clue, |cell| sheet.cell(cell).to_string()),
    }
}

/// What would be left of a sum with the step's first elimination placed.
pub(super) fn supposing(sheet: &Sheet, clue: &Clue) -> Option<String> {
    let (mut left, supposed) = (Equation::of(sheet.state, clue)?, sheet.placed());
    let term = left.terms.remove(left.terms.iter().position(|term| term.cell == supposed.cell)?);
    left.rest -= term.weight * i64::from(supposed.digit);
    (!left.terms.is_empty()).then(|| remainder(sheet, &left))
}

/// "9 for r1c1 and r1c2" or "r1c1 = r2c2 + 3".
fn remainder(sheet: &Sheet, left: &Equation) -> String {
    match [1, -1].into_iter().find(|&sign| left.terms.iter().all(|term| term.weight == sign)) {
        Some(sign) => {
            format!("{} for {}", sign * left.rest, sheet.all(left.terms.iter().map(|term| term.cell)))
        }
        None => written(
            left.terms.iter().map(|term| (term.weight, sheet.cell(term.cell).to_string())).collect(),
            left.rest,
        ),
    }
}

fn stated(clue: &Clue, name: impl Fn(usize) -> String) -> String {
    let Primitive::Sum { terms, total } = &clue.primitive else { return String::new() };
    written(terms.iter().map(|term| (term.weight, name(term.cell.into()))).collect(), *total)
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

fn times(weight: i64, what: &str) -> String {
    if weight.abs() == 1 { what.to_owned() } else { format!("{}×{what}", weight.abs()) }
}

/// Works one cell's bound out in full, and gives the others.
pub(super) fn bounds(sheet: &mut Sheet, fact: Fact, others_least: bool) -> String {
    let statement = statement(sheet, fact);
    let Some(mut equation) = fact.clue().and_then(|clue| Equation::of(sheet.state, clue)) else {
        return format!("{statement} So {}.", outcome(sheet));
    };
    let ends = equation.group(sheet.layout);
    let (targets, mut limits) = (sheet.targets(), Vec::<(String, Vec<usize>)>::new());
    for term in targets.iter().filter_map(|&cell| equation.terms.iter().find(|term| term.cell == cell)) {
        let room = equation.room(&ends, term.cell, others_least) * term.weight.signum();
        let limit = match others_least == (term.weight > 0) {
            true => format!("at most {}", room.div_euclid(term.weight.abs())),
            false => format!("at least {}", -(-room).div_euclid(term.weight.abs())),
        };
        match limits.iter_mut().skip(1).find(|(known, _)| *known == limit) {
            Some((_, cells)) => cells.push(term.cell),
            None => limits.push((limit, vec![term.cell])),
        }
    }
    let side = |sign: i64| {
        let groups = equation.groups(&ends).filter(|group| group[0].weight.signum() == sign);
        extreme(sheet, groups, targets[0], others_least)
    };
    let because = series([side(1), side(-1)].into_iter().flatten(), "and");
    let limit = |(limit, cells): &(String, Vec<usize>)| {
        format!("{} {} {limit}", sheet.all(cells.iter().copied()), agree(cells.len(), "is", "are"))
    };
    let first = if because.is_empty() {
        format!("So {}.", limit(&limits[0]))
    } else {
        format!("{}, so {}.", capitalised(because), limit(&limits[0]))
    };
    match &limits[1..] {
        [] => format!("{statement} {first}"),
        others => {
            format!("{statement} {first} In the same way, {}.", clauses(others.iter().map(limit).collect()))
        }
    }
}

/// "r1c2 + r1c3 is at least 1 + 2 = 3", for the cells of one side but `without`.
fn extreme<'a>(
    sheet: &Sheet,
    groups: impl Iterator<Item = &'a [Addend]>,
    without: usize,
    least: bool,
) -> Option<String> {
    let (mut cells, mut digits, mut total, mut bound) = (Vec::new(), Vec::new(), 0, "");
    for group in groups {
        let weight = group[0].weight;
        let others = group.iter().filter(|term| term.cell != without);
        cells.extend(others.map(|term| times(weight, &sheet.cell(term.cell).to_string())));
        for digit in extreme_digits(group, Some(without), least).iter() {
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
