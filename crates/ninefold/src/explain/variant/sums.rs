//! Words for sums: as equations, and for the bounds that their cells put on each other.

use super::{facts::statement, outcome};
use crate::{
    explain::{
        Sheet,
        sheet::{agree, capitalised},
    },
    logic::{
        Clue,
        variant::{
            Equation, Fact,
            bounds::{Addend, extreme_digits},
        },
    },
    model::{Primitive, Term},
    rules::words::series,
};

/// "r1c1 + r1c2 = 9" or "r1c1 + r1c2 = r2c2 + 3".
pub(super) fn equation(sheet: &Sheet, clue: &Clue) -> String {
    written(clue, |cell| sheet.cell(cell).to_string())
}

/// What a sum demands, and what that leaves for its empty cells.
pub(super) fn as_it_stands(sheet: &Sheet, clue: &Clue) -> String {
    let Some(left) = Equation::of(sheet.state, clue) else { return equation(sheet, clue) };
    let open = || sheet.all(left.terms.iter().map(|term| term.cell));
    let placed: Vec<_> =
        clue.cells.iter().map(|&cell| sheet.state.value(cell)).filter(|&digit| digit != 0).collect();
    let is_plain =
        matches!(&clue.primitive, Primitive::Sum { terms, .. } if terms.iter().all(|term| term.weight == 1));
    match (is_plain, placed.is_empty(), left.terms.len()) {
        (true, true, 1) => format!("{} is {}", open(), left.rest),
        (true, true, _) => format!("{} add up to {}", open(), left.rest),
        (false, true, _) => equation(sheet, clue),
        (true, false, _) => format!(
            "{} add up to {}. The {} already there {} {} for {}",
            sheet.all(clue.cells.iter().copied()),
            left.rest + placed.iter().copied().map(i64::from).sum::<i64>(),
            series(&placed, "and"),
            agree(placed.len(), "leaves", "leave"),
            left.rest,
            open(),
        ),
        (false, false, _) => {
            let filled = written(clue, |cell| match sheet.state.value(cell) {
                0 => sheet.cell(cell).to_string(),
                digit => digit.to_string(),
            });
            format!("{}, which is now {filled}", equation(sheet, clue))
        }
    }
}

fn written(clue: &Clue, name: impl Fn(usize) -> String) -> String {
    let Primitive::Sum { terms, total } = &clue.primitive else { return String::new() };
    let side = |sign: i64| {
        let mut terms: Vec<&Term> = terms.iter().filter(|term| term.weight.signum() == sign).collect();
        terms.sort_by_key(|term| std::cmp::Reverse(term.weight.abs()));
        let cells = terms.iter().map(|term| times(term.weight, &name(term.cell.into())));
        let constant = (total.signum() == -sign).then(|| total.abs().to_string());
        let parts: Vec<_> = cells.chain(constant).collect();
        if parts.is_empty() { "0".to_owned() } else { parts.join(" + ") }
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
        others => format!(
            "{statement} {first} In the same way, {}.",
            crate::explain::sheet::clauses(others.iter().map(limit).collect())
        ),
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
