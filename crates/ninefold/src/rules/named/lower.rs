//! The constraints that the named kinds lower to.

use std::collections::{BTreeMap, BTreeSet};

use super::Named;
use crate::{
    grid::{Board, Cell, Digits},
    model::{Builder, HouseKind, Pattern, Tally, Var},
    rules::{
        Geometry, Side, shape,
        unroll::{fold_digits, unroll},
    },
};

const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

pub(super) fn product_cage(cage: &Named, _: &Geometry, model: &mut Builder) {
    if !cage.flag {
        model.distinct(&cage.cells);
    }
    let divide =
        |_, &rest: &u64, digit: u8| rest.is_multiple_of(digit.into()).then(|| rest / u64::from(digit));
    fold_digits(model, ("product", cage.value), &cage.cells, [cage.value], divide, |&rest| rest == 1);
}

/// The state is the digits so far that could be part of the sum, and a bit for each total that they make.
pub(super) fn rellik_cage(cage: &Named, _: &Geometry, model: &mut Builder) {
    model.distinct(&cage.cells);
    let add = |_, &(seen, totals): &(u128, u128), digit: u8| {
        if u64::from(digit) > cage.value {
            return Some((seen, totals));
        }
        let (bit, totals) = (1 << digit, totals | totals << digit);
        (seen & bit == 0 && totals >> cage.value & 1 == 0).then_some((seen | bit, totals))
    };
    fold_digits(model, ("Rellik", cage.value), &cage.cells, [(0, 1)], add, |_| true);
}

pub(super) fn equality_cage(cage: &Named, _: &Geometry, model: &mut Builder) {
    model.distinct(&cage.cells);
    let (digits, half) = (model.digits(), Tally::Exactly(cage.cells.len() / 2));
    let odd = model.digits_where(|digit| digit % 2 == 1);
    let high = model.all_digits() - Digits::up_to(digits - digits / 2);
    for class in [odd, Digits::up_to(digits / 2), high] {
        model.count(&cage.cells, class, half);
    }
}

pub(super) fn lunchbox(strip: &Named, _: &Geometry, model: &mut Builder) {
    model.distinct(&strip.cells);
    if Cell::first_repeat(&strip.cells).is_none() {
        let offset = model.range().offset() as i8;
        model.sequence(&strip.cells, Pattern::Lunchbox { sum: strip.value, offset });
    }
}

pub(super) fn magic_square(square: &Named, _: &Geometry, model: &mut Builder) {
    let (cells, side) = (shape::sorted(&square.cells), square.cells.len().isqrt());
    let line = |first: usize, step: usize| Vec::from_iter((0..side).map(|at| cells[first + at * step]));
    let mut lines = vec![line(0, side + 1), line(side - 1, side - 1)];
    lines.extend((0..side).flat_map(|at| [line(at * side, 1), line(at, side)]));
    model.distinct(&cells);
    if cells.len() == usize::from(model.digits()) {
        let total = model.range().iter().map(u64::from).sum::<u64>() / side as u64;
        lines.iter().for_each(|line| model.total(line, total));
    } else {
        model.equal_totals(&lines);
    }
}

/// Each listed cell against each side neighbour that is not listed.
pub(super) fn against_neighbours(
    rule: &Named,
    geometry: &Geometry,
    model: &mut Builder,
    allows: fn(u8, u8) -> bool,
) {
    let (table, listed) = (model.pair_table(allows), shape::sorted(&rule.cells));
    for &cell in &listed {
        let neighbours = SIDES.iter().filter_map(|side| geometry.board.step(cell, side.inward()));
        for other in neighbours.filter(|other| listed.binary_search(other).is_err()) {
            model.pair(cell, other, &table);
        }
    }
}

pub(super) fn indexers(rule: &Named, geometry: &Geometry, model: &mut Builder, is_by_row: bool) {
    for &cell in &rule.cells {
        let place = |at: u16| if is_by_row { Cell::new(at, cell.col()) } else { Cell::new(cell.row(), at) };
        let places = (1..=model.range().highest().into())
            .map(|at| Some(place(at)).filter(|&cell| geometry.board.has(cell)));
        let wanted = if is_by_row { cell.row() } else { cell.col() };
        point_at(cell, &places.collect::<Vec<_>>(), wanted.into(), geometry, model);
    }
}

/// Boxes count from 1 in reading order, and a cell in several has the number of the first.
pub(super) fn friendly(rule: &Named, geometry: &Geometry, model: &mut Builder) {
    let boxes = geometry.stated_houses().filter(|house| house.kind == HouseKind::Box);
    let boxes = BTreeSet::from_iter(boxes.map(|house| &house.cells));
    for &cell in &rule.cells {
        let own_box = boxes.iter().position(|cells| cells.binary_search(&cell).is_ok());
        let numbers = [cell.row().into(), cell.col().into()].into_iter().chain(own_box.map(|at| at + 1));
        model.domain(cell, model.range().set_of(numbers.filter_map(|number: usize| number.try_into().ok())));
    }
}

pub(super) fn numbered_room(clue: &Named, geometry: &Geometry, model: &mut Builder) {
    let places: Vec<_> = clue.cells.iter().copied().map(Some).collect();
    point_at(clue.cells[0], &places, clue.value, geometry, model);
}

/// The digit of `pointer` numbers one of `places`, which holds `wanted`.
fn point_at(pointer: Cell, places: &[Option<Cell>], wanted: u64, geometry: &Geometry, model: &mut Builder) {
    let is_place = |digit: u8| digit > 0 && places.get(usize::from(digit - 1)).is_some_and(Option::is_some);
    model.domain(pointer, model.digits_where(is_place));
    // Within a house the digit occurs once, so its place gives the pointer too.
    let is_once = share_a_house(places.iter().flatten(), geometry);
    for (number, place) in (1..=model.range().highest()).zip(places) {
        let Some(place) = *place else { continue };
        let key =
            (if is_once { "index in a house" } else { "index of" }, wanted.min(256) << 8 | u64::from(number));
        let table =
            model.keyed_table(key, |digit, there| match (digit == number, u64::from(there) == wanted) {
                (true, is_wanted) => is_wanted,
                (false, is_wanted) => !(is_wanted && is_once),
            });
        model.pair(pointer, place, &table);
    }
}

fn share_a_house<'a>(cells: impl Iterator<Item = &'a Cell> + Clone, geometry: &Geometry) -> bool {
    geometry.stated_houses().any(|house| cells.clone().all(|cell| house.cells.binary_search(cell).is_ok()))
}

/// The state is the tallest so far, until one is hidden.
pub(super) fn hidden_skyscraper(clue: &Named, geometry: &Geometry, model: &mut Builder) {
    let all_differ = share_a_house(clue.cells.iter(), geometry);
    let look = |index, &tallest: &Option<u8>, digit: u8| match tallest {
        Some(tallest) if all_differ && index > 0 && digit == tallest => None,
        _ if all_differ && u64::from(digit) == clue.value => tallest.filter(|&it| digit < it).map(|_| None),
        Some(tallest) if digit >= tallest => Some(Some(digit)),
        Some(_) if u64::from(digit) != clue.value => None,
        _ => Some(None),
    };
    let key = (if all_differ { "hidden in a house" } else { "hidden" }, clue.value);
    fold_digits(model, key, &clue.cells, [Some(0)], look, Option::is_none);
}

/// The rows or columns of a square board, as they are read from one side.
fn readings(board: &Board, side: Side) -> impl Iterator<Item = Vec<Cell>> {
    let size = board.cols();
    let cell = move |line, at| match side {
        Side::Left => Cell::new(line, at),
        Side::Right => Cell::new(line, size + 1 - at),
        Side::Top => Cell::new(at, line),
        Side::Bottom => Cell::new(size + 1 - at, line),
    };
    (1..size + 1).map(move |line| (1..size + 1).map(|at| cell(line, at)).collect())
}

fn interleaved<'a>(first: &'a [Cell], second: &'a [Cell]) -> impl Iterator<Item = Var> + 'a {
    first.iter().zip(second).flat_map(|(&a, &b)| [Var::Cell(a), Var::Cell(b)])
}

/// Each side has one number for each first digit, so the rank fixes that digit and says how many of the three
/// rivals are smaller.
pub(super) fn full_rank(clue: &Named, geometry: &Geometry, model: &mut Builder) {
    let first =
        u8::try_from(clue.value.div_ceil(4)).ok().filter(|first| (1..=model.digits()).contains(first));
    let Some(first) = first else { return model.impossible(clue.cells[0]) };
    let sides = SIDES.into_iter().filter(|&side| Some(side) != clue.side);
    let rivals = sides.flat_map(|side| readings(geometry.board, side)).flatten();
    let (length, smaller) = (clue.cells.len() as u8, ((clue.value - 1) % 4) as u8);
    model.domain(clue.cells[0], Digits::only(first));
    model.sequence(
        &Vec::from_iter(clue.cells.iter().copied().chain(rivals)),
        Pattern::Rank { length, first, smaller, may_tie: clue.flag },
    );
}

pub(super) fn distinct_ranks(_: &Named, geometry: &Geometry, model: &mut Builder) {
    // The state is the digit that waits for its partner, or 0, until two partners differ.
    let compare = |_, &waiting: &Option<u8>, digit: u8| {
        Some(
            waiting
                .and_then(|waiting| if waiting == 0 { Some(digit) } else { (waiting == digit).then_some(0) }),
        )
    };
    let sizes = vec![model.digits(); 2 * usize::from(model.digits())];
    let automaton = unroll(&sizes, [Some(0)], compare, Option::is_none);
    // Numbers from one side start differently, and the pairs of sides left out are these read backwards.
    for sides in [
        [Side::Left, Side::Right],
        [Side::Top, Side::Bottom],
        [Side::Left, Side::Top],
        [Side::Left, Side::Bottom],
    ] {
        for first in readings(geometry.board, sides[0]) {
            for second in readings(geometry.board, sides[1]) {
                model.automaton(&interleaved(&first, &second).collect::<Vec<_>>(), &automaton);
            }
        }
    }
}

pub(super) fn anti_taxicab(_: &Named, geometry: &Geometry, model: &mut Builder) {
    for digit in model.range().iter() {
        let (table, reach) = (model.pair_table(|a, b| a != digit || b != digit), i32::from(digit));
        let steps: Vec<_> = (1 - reach..=reach).map(|right| (reach - right.abs(), right)).collect();
        shape::pairs(geometry.board, &steps).for_each(|[a, b]| model.pair(a, b, &table));
    }
}

pub(super) fn anti_queen(rule: &Named, geometry: &Geometry, model: &mut Builder) {
    let mut lines = BTreeMap::<_, Vec<Cell>>::new();
    for cell in geometry.board.cells() {
        let (row, col) = (i32::from(cell.row()), i32::from(cell.col()));
        [row, col, row - col, row + col]
            .into_iter()
            .enumerate()
            .for_each(|line| lines.entry(line).or_default().push(cell));
    }
    for line in lines.values().filter(|line| line.len() > 1) {
        model.count(line, model.only(rule.value as u8), Tally::NoneOrExactly(1));
    }
}

pub(super) fn global_mod(_: &Named, geometry: &Geometry, model: &mut Builder) {
    let classes = [0, 1, 2].map(|remainder| model.digits_where(|digit| digit % 3 == remainder));
    for block in shape::blocks(geometry.board) {
        classes.iter().for_each(|&class| model.count(&block, class, Tally::AtLeast(1)));
    }
}

pub(super) fn dutch_flatmates(_: &Named, geometry: &Geometry, model: &mut Builder) {
    let (all, middle) = (model.all_digits(), Digits::only(model.digits().div_ceil(2)));
    let mates = [(-1, Digits::only(1)), (1, Digits::only(model.digits()))];
    for cell in geometry.board.cells() {
        let present =
            mates.iter().filter_map(|&(down, mate)| Some((geometry.board.step(cell, (down, 0))?, mate)));
        // One of these cells holds a digit that is listed with it.
        let (cells, wanted): (Vec<_>, Vec<_>) = present.chain([(cell, all - middle)]).unzip();
        let row = |at: usize| {
            Vec::from_iter((0..cells.len()).map(|other| if other == at { wanted[at] } else { all }))
        };
        let rows = model.rows(cells.len(), (0..cells.len()).map(row));
        model.table(&cells, &rows);
    }
}

/// A hidden variable for each house that is one cell short holds the digit that the house lacks.
pub(super) fn doppelganger(_: &Named, geometry: &Geometry, model: &mut Builder) {
    let (digits, all, zero) = (model.digits(), model.all_digits(), model.only(0));
    let mut by_kind = BTreeMap::<_, BTreeSet<_>>::new();
    for house in geometry.stated_houses().filter(|house| house.cells.len() + 1 == usize::from(digits)) {
        by_kind.entry(house.kind).or_default().insert(&house.cells);
    }
    if by_kind.values().any(|houses| houses.len() >= digits.into()) {
        return model.contradiction();
    }
    let mut lacking_at = BTreeMap::<Cell, Vec<Var>>::new();
    for houses in by_kind.into_values() {
        let mut of_kind = Vec::new();
        for cells in houses {
            let lacking = model.hidden(digits).expect("the limit on a model's size leaves room");
            model.domain(lacking, all - zero);
            model.distinct(&Vec::from_iter(cells.iter().copied().map(Var::Cell).chain([lacking])));
            cells.iter().for_each(|&cell| lacking_at.entry(cell).or_default().push(lacking));
            of_kind.push(lacking);
        }
        model.distinct(&of_kind);
    }
    let differing = all.iter().map(Digits::only).map(|one| [zero, one, all - one]);
    let rows = model.rows(3, differing.chain([[all - zero, all, all]]));
    for (cell, lacking) in lacking_at {
        for (at, &one) in lacking.iter().enumerate() {
            lacking[..at].iter().for_each(|&other| model.table(&[cell.into(), other, one], &rows));
        }
    }
}
