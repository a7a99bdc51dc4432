//! The constraints that the kinds of line lower to.

use super::Line;
use crate::{
    grid::{Cell, Digits},
    model::Builder,
    rules::{
        Geometry, PairOp,
        unroll::{fold, fold_digits},
    },
};

fn inner(line: &Line) -> &[Cell] {
    &line.cells[1..line.cells.len() - 1]
}

/// The pairs of cells that are equally far from the two ends.
fn mirrored(Line { cells, .. }: &Line) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(|(&a, &b)| [a, b])
}

/// One table row for each pair of ends at least `gap` apart; `allowed` gets the smaller and the larger.
fn by_ends(line: &Line, gap: u64, allowed: impl Fn(u8, u8) -> Digits, model: &mut Builder) {
    let digits = model.all_digits().iter();
    let ends = digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b)));
    let rows = ends.filter(|&(a, b)| u64::from(a.abs_diff(b)) >= gap).map(|(a, b)| {
        let inside = std::iter::repeat_n(allowed(a.min(b), a.max(b)), inner(line).len());
        [Digits::only(a)].into_iter().chain(inside).chain([Digits::only(b)])
    });
    let rows = model.rows(line.cells.len(), rows);
    model.table(&line.cells, &rows);
}

pub(super) fn region_sum(line: &Line, geometry: &Geometry, model: &mut Builder) {
    let boxes = geometry.boxes();
    let pieces = line.cells.chunk_by(|&a, &b| boxes.agree(a, b));
    model.equal_totals(&pieces.collect::<Vec<_>>());
}

pub(super) fn palindrome(line: &Line, _: &Geometry, model: &mut Builder) {
    let equal = PairOp::Equal.table(model);
    mirrored(line).for_each(|[a, b]| model.pair(a, b, &equal));
}

pub(super) fn entropic(line: &Line, _: &Geometry, model: &mut Builder) {
    let group_of = |digit| line.groups().iter().position(|group| group.contains(&digit));
    let table = model.pair_table(|a, b| group_of(a).zip(group_of(b)).is_some_and(|(a, b)| a != b));
    model.pairs_along(&line.cells, 2, &table);
}

pub(super) fn modular(line: &Line, _: &Geometry, model: &mut Builder) {
    let modulus = line.value();
    let window = modulus.min(line.cells.len() as u64);
    if window > model.digits().into() {
        return model.impossible(line.cells[0]);
    }
    let differ = |a, b| u64::from(a) % modulus != u64::from(b) % modulus;
    let table = model.keyed_table(("modular", modulus), differ);
    model.pairs_along(&line.cells, window as usize - 1, &table);
}

pub(super) fn zipper(line: &Line, _: &Geometry, model: &mut Builder) {
    let mut groups: Vec<_> = mirrored(line).map(Vec::from).collect();
    if line.cells.len() % 2 == 1 {
        groups.push(vec![line.cells[line.cells.len() / 2]]);
    }
    model.equal_totals(&groups);
}

pub(super) fn between(line: &Line, _: &Geometry, model: &mut Builder) {
    if !inner(line).is_empty() {
        by_ends(line, 2, |low, high| Digits::up_to(high - 1) - Digits::up_to(low), model);
    }
}

pub(super) fn double_arrow(line: &Line, _: &Geometry, model: &mut Builder) {
    model.equal_totals(&[&line.ends()[..], inner(line)]);
}

pub(super) fn lockout(line: &Line, _: &Geometry, model: &mut Builder) {
    let (all, up_to) = (model.all_digits(), Digits::up_to);
    by_ends(line, line.value(), |low, high| up_to(low - 1) | (all - up_to(high)), model);
}

pub(super) fn nabner(line: &Line, _: &Geometry, model: &mut Builder) {
    if line.cells.len() > model.digits().div_ceil(2).into() {
        return model.impossible(line.cells[0]);
    }
    model.distinct(&line.cells);
    let table = PairOp::DifferenceAtLeast(2).table(model);
    model.pairs_along(&line.cells, line.cells.len(), &table);
}

/// The state is the total of the open stretch, at the start and now. Only a loop may start within a stretch.
pub(super) fn sum(line: &Line, _: &Geometry, model: &mut Builder) {
    let sum = line.value();
    if sum > line.cells.len() as u64 * u64::from(model.range().highest()) {
        // Only zeros, which make no stretch at all, can still fill the line.
        return line.cells.iter().for_each(|&cell| model.domain(cell, model.only(0)));
    }
    let add = |_, &(start, total): &(u64, u64), digit: u8| {
        Some(total + u64::from(digit)).filter(|&total| total <= sum).map(|total| (start, total % sum))
    };
    let starts = (0..if line.closed { sum } else { 1 }).map(|start| (start, start));
    let key = (if line.closed { "sum loop" } else { "sum line" }, sum);
    fold_digits(model, key, &line.cells, starts, add, |&(start, total)| start == total);
}

/// Every step has the same `measure`. The state is the last digit and that measure.
pub(super) fn even_steps(line: &Line, model: &mut Builder, measure: fn(i16) -> i16) {
    let step = |_, &(last, wanted): &(Option<u8>, Option<i16>), digit: u8| {
        let found = last.map(|last| measure(i16::from(digit) - i16::from(last)));
        (wanted.is_none() || wanted == found).then_some((Some(digit), found))
    };
    fold(model, &line.path(), [(None, None)], step, |_| true);
}

/// Two places either hold each other's numbers, or neither holds the other's.
pub(super) fn index(line: &Line, _: &Geometry, model: &mut Builder) {
    let Some(length) =
        u8::try_from(line.cells.len()).ok().filter(|&length| length <= model.range().highest())
    else {
        return model.impossible(line.cells[0]);
    };
    for (place, &cell) in (1..).zip(&line.cells) {
        model.domain(cell, model.range().set_of(1..=length));
        for (earlier, &other) in (1..place).zip(&line.cells) {
            let key = ("index", u64::from(earlier) << 8 | u64::from(place));
            let table = model.keyed_table(key, |a, b| (a == place) == (b == earlier));
            model.pair(other, cell, &table);
        }
    }
}

pub(super) fn split_pea(line: &Line, _: &Geometry, model: &mut Builder) {
    let [first, last] = line.ends();
    let orders = [[first, last], [last, first]]
        .map(|number| model.branch(|model| model.decimal_total(&number, inner(line))));
    model.any_of(orders);
}
