//! The kinds of [`NamedKind`], such as product cages, fortresses and indexers. Some are judged only once all their
//! cells are filled.

use std::collections::BTreeSet;

use super::{
    Checker,
    geometry::{BLOCK, houses, moved, placements},
    repeats::house_name,
};
use crate::{
    grid::Cell,
    model::HouseKind,
    rules::{Named, NamedKind},
};

impl Checker<'_> {
    pub(super) fn named(&mut self, rule: &Named) {
        let (cells, value, smallest, largest) =
            (&rule.cells[..], rule.value, self.smallest(), self.largest());
        let board = &self.document.board;
        match rule.kind {
            NamedKind::ProductCage => {
                if !rule.flag {
                    self.all_differ(cells, "a product cage");
                }
                let digits = self.filled(cells).into_iter().map(|entry| entry.2);
                let product = digits.fold(1, u64::saturating_mul);
                if !value.is_multiple_of(product) || self.blanks(cells) == 0 && product != value {
                    self.broken(cells, &format!("the digits in a cage must multiply to {value}"));
                }
            }
            NamedKind::RellikCage => {
                self.all_differ(cells, "a Rellik cage");
                let mut totals = BTreeSet::from([0]);
                for (_, _, digit) in self.filled(cells) {
                    totals.extend(Vec::from_iter(totals.range(..value).map(|total| total + digit)));
                }
                if totals.contains(&value) {
                    self.broken(cells, &format!("no digits of a Rellik cage may add up to {value}"));
                }
            }
            NamedKind::EqualityCage => {
                self.all_differ(cells, "an equality cage");
                let demand = "an equality cage must be half odd and half even, and half low and half high";
                self.once_filled(cells, demand, |digits| {
                    let is_half = |test: &dyn Fn(u64) -> bool| {
                        2 * digits.iter().filter(|&&digit| test(digit)).count() == digits.len()
                    };
                    is_half(&|digit| digit % 2 == 0)
                        && is_half(&|digit| 2 * digit < smallest + largest)
                        && is_half(&|digit| 2 * digit > smallest + largest)
                });
            }
            NamedKind::Lunchbox => {
                self.all_differ(cells, "a lunchbox");
                let demand =
                    format!("the digits between a lunchbox's smallest and largest must add up to {value}");
                self.once_filled(cells, &demand, |digits| {
                    let mut order: Vec<usize> = (0..digits.len()).collect();
                    order.sort_by_key(|&at| digits[at]);
                    let (a, b) = (order[0], order[digits.len() - 1]);
                    digits[a.min(b) + 1..a.max(b)].iter().sum::<u64>() == value
                });
            }
            NamedKind::MagicSquare => self.magic_square(cells),
            NamedKind::Fortress => self.stands_out(cells, "a fortress cell must be larger", u64::gt),
            NamedKind::Minimum => self.stands_out(cells, "a minimum cell must be smaller", u64::lt),
            NamedKind::ColumnIndex => cells.iter().for_each(|&cell| {
                self.points(cell, cell.col().into(), |digit| Some(Cell::new(cell.row(), digit as u16)));
            }),
            NamedKind::RowIndex => cells.iter().for_each(|&cell| {
                self.points(cell, cell.row().into(), |digit| Some(Cell::new(digit as u16, cell.col())));
            }),
            NamedKind::NumberedRoom => {
                self.points(cells[0], value, |digit| cells.get((digit as usize).checked_sub(1)?).copied())
            }
            NamedKind::HiddenSkyscraper => {
                let digits: Vec<u64> = cells.iter().map_while(|&cell| self.digit(cell)).collect();
                let hidden = digits.windows(2).position(|pair| pair[1] < pair[0]).map(|at| at + 1);
                if hidden.map_or(digits.len() == cells.len(), |at| digits[at] != value) {
                    let seen = &cells[..hidden.map_or(cells.len(), |at| at + 1)];
                    self.broken(seen, &format!("the first hidden skyscraper must be {value}"));
                }
            }
            NamedKind::Friendly => {
                let boxes = BTreeSet::from_iter(
                    houses(self.document, HouseKind::Box).into_iter().map(BTreeSet::from_iter),
                );
                for &cell in cells {
                    let own_box =
                        boxes.iter().position(|members| members.contains(&cell)).map(|at| at as u64 + 1);
                    let numbers = [Some(cell.row().into()), Some(cell.col().into()), own_box];
                    let demand =
                        || "a friendly cell must hold the number of its row, column or box".to_owned();
                    self.require(&[cell], demand, |digit| numbers.contains(&Some(digit[0])));
                }
            }
            NamedKind::AntiQueen => {
                let queens = self.holding(&board.cells().collect::<Vec<_>>(), value);
                for (at, &queen) in queens.iter().enumerate() {
                    let attacks = |other: &&Cell| {
                        let (down, right) = other.step_to(queen);
                        down == 0 || right == 0 || down.abs() == right.abs()
                    };
                    if let Some(&other) = queens[..at].iter().find(attacks) {
                        self.broken(
                            &[other, queen],
                            &format!("two {value}s must not be a queen's move apart"),
                        );
                    }
                }
            }
            NamedKind::Doppelganger => self.doppelganger(),
            NamedKind::FullRank => self.full_rank(rule),
            NamedKind::DistinctRanks => {
                let numbers: Vec<_> =
                    self.numbers().into_iter().filter(|(_, number)| number.is_some()).collect();
                for (at, (cells, number)) in numbers.iter().enumerate() {
                    if let Some((others, _)) = numbers[..at].iter().find(|other| other.1 == *number) {
                        let text =
                            format!("the numbers read from {} and from {} are the same", others[0], cells[0]);
                        self.report(&[&others[..], cells].concat(), text);
                    }
                }
            }
            NamedKind::AntiTaxicab => {
                let filled = self.filled(&board.cells().collect::<Vec<_>>());
                for (at, &(_, cell, digit)) in filled.iter().enumerate() {
                    for &(_, other, _) in filled[..at].iter().filter(|entry| entry.2 == digit) {
                        if u64::from(cell.row().abs_diff(other.row()) + cell.col().abs_diff(other.col()))
                            == digit
                        {
                            self.broken(
                                &[other, cell],
                                &format!("two {digit}s must not be {digit} steps apart"),
                            );
                        }
                    }
                }
            }
            NamedKind::GlobalMod => {
                for block in placements(board, &BLOCK) {
                    self.once_filled(
                        &block,
                        "every 2×2 block must show all three remainders by 3",
                        |digits| (0..3).all(|remainder| digits.iter().any(|digit| digit % 3 == remainder)),
                    );
                }
            }
            NamedKind::DutchFlatmates => {
                let middle = smallest.midpoint(largest);
                for cell in self.holding(&board.cells().collect::<Vec<_>>(), middle) {
                    let may_hold = |down, digit| {
                        moved(board, cell, down, 0)
                            .is_some_and(|mate| self.digit_domain(mate).contains(&digit))
                    };
                    if !may_hold(-1, smallest) && !may_hold(1, largest) {
                        let text = format!(
                            "the {middle} in {cell} needs a {smallest} above it or a {largest} below it"
                        );
                        self.report(&[cell], text);
                    }
                }
            }
        }
    }

    /// Reports cells that are all filled and fail the test.
    pub(super) fn once_filled(&mut self, cells: &[Cell], demand: &str, test: impl FnOnce(&[u64]) -> bool) {
        let digits: Option<Vec<u64>> = cells.iter().map(|&cell| self.digit(cell)).collect();
        if digits.is_some_and(|digits| !test(&digits)) {
            self.broken(cells, demand);
        }
    }

    fn all_differ(&mut self, cells: &[Cell], place: &str) {
        for digit in self.digits() {
            let holders = self.holding(cells, digit);
            if holders.len() > 1 {
                self.broken(&holders, &format!("no digit may repeat in {place}"));
            }
        }
    }

    fn magic_square(&mut self, cells: &[Cell]) {
        self.all_differ(cells, "a magic square");
        let (Some(&first), Some(&last)) = (cells.iter().min(), cells.iter().max()) else { return };
        let (rows, cols) = (first.row()..=last.row(), first.col()..=last.col());
        let mut lines: Vec<Vec<Cell>> = Vec::new();
        lines.extend(rows.clone().map(|row| cols.clone().map(|col| Cell::new(row, col)).collect()));
        lines.extend(cols.clone().map(|col| rows.clone().map(|row| Cell::new(row, col)).collect()));
        lines.push(rows.clone().zip(cols.clone()).map(|(row, col)| Cell::new(row, col)).collect());
        lines.push(rows.zip(cols.rev()).map(|(row, col)| Cell::new(row, col)).collect());
        self.equal_totals(&lines, "the lines of a magic square must have the same total");
    }

    /// Only houses that are filled without a repeat are judged.
    fn doppelganger(&mut self) {
        let mut lacking: Vec<(HouseKind, Vec<Cell>, u64)> = Vec::new();
        for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box] {
            let sorted = houses(self.document, kind).into_iter().map(BTreeSet::from_iter);
            for cells in BTreeSet::from_iter(sorted).into_iter().map(Vec::from_iter) {
                let absent =
                    Vec::from_iter(self.digits().filter(|&digit| self.holding(&cells, digit).is_empty()));
                match absent[..] {
                    _ if cells.len() as u64 != self.largest() => {}
                    [0] => self.report(&cells, format!("every {} must hold a 0", house_name(kind))),
                    [digit] => lacking.push((kind, cells, digit)),
                    _ => {}
                }
            }
        }
        for (at, (kind, cells, digit)) in lacking.iter().enumerate() {
            let mut alike = lacking[..at].iter().filter(|other| other.2 == *digit);
            let zeros = self.holding(cells, 0);
            let clash = alike.find(|other| other.0 == *kind || other.1.contains(&zeros[0]));
            let Some((other_kind, others, _)) = clash else { continue };
            let (name, other_name) = (house_name(*kind), house_name(*other_kind));
            let text = match other_kind == kind {
                true => format!("the {name} at {} lacks {digit}, as does the one at {}", cells[0], others[0]),
                false => {
                    format!("the {other_name} and the {name} of the 0 in {} both lack {digit}", zeros[0])
                }
            };
            self.report(&[&cells[..], others].concat(), text);
        }
    }

    fn stands_out(&mut self, cells: &[Cell], demand: &str, test: fn(&u64, &u64) -> bool) {
        for &cell in cells {
            for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                if let Some(other) =
                    moved(&self.document.board, cell, down, right).filter(|other| !cells.contains(other))
                {
                    let demand = || format!("{demand} than its plain neighbours");
                    self.require(&[cell, other], demand, |pair| test(&pair[0], &pair[1]));
                }
            }
        }
    }

    /// The digit in `pointer` gives a place that must hold `wanted`.
    pub(super) fn points(&mut self, pointer: Cell, wanted: u64, place: impl Fn(u64) -> Option<Cell>) {
        let Some(digit) = self.digit(pointer) else { return };
        let demand = format!("the {digit} in {pointer} must point at the digit {wanted}");
        match place(digit).filter(|&cell| self.document.board.has(cell)) {
            None => self.report(&[pointer], format!("{demand}, but there is no such cell")),
            Some(cell) if !self.digit_domain(cell).contains(&wanted) => self.broken(&[cell], &demand),
            Some(_) => {}
        }
    }

    /// Each row and column in each direction, with its digits if it is full.
    fn numbers(&self) -> Vec<(Vec<Cell>, Option<Vec<u64>>)> {
        let span = 1..=self.digit_count() as u16;
        let mut lines: Vec<Vec<Cell>> = Vec::new();
        for at in span.clone() {
            lines.push(span.clone().map(|col| Cell::new(at, col)).collect());
            lines.push(span.clone().map(|row| Cell::new(row, at)).collect());
        }
        let both_ways = lines.into_iter().flat_map(|line| [line.iter().copied().rev().collect(), line]);
        both_ways
            .map(|line: Vec<Cell>| (line.clone(), line.iter().map(|&cell| self.digit(cell)).collect()))
            .collect()
    }

    fn full_rank(&mut self, clue: &Named) {
        let (cells, rank) = (&clue.cells[..], clue.value);
        let start = self.smallest() + (rank - 1) / 4;
        let demand = || format!("the number of rank {rank} must start with {start}");
        self.require(&cells[..1], demand, |first| first[0] == start);
        let numbers = self.numbers();
        let Some((_, own)) = numbers.iter().find(|(line, _)| line == cells) else { return };
        if numbers.iter().any(|(_, number)| number.is_none()) {
            return;
        }
        let found = 1 + numbers.iter().filter(|(_, number)| number < own).count() as u64;
        let subject = format!("the number read from {}", cells[0]);
        if found != rank {
            self.report(cells, format!("{subject} must have rank {rank}, but it has rank {found}"));
        } else if !clue.flag && numbers.iter().filter(|(_, number)| number == own).count() > 1 {
            self.report(cells, format!("{subject} must not tie with another"));
        }
    }
}
