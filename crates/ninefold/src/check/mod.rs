//! The plain checker: every rule stated directly on a grid. It shares no code with lowering or the solvers,
//! so that each can be tested against the other.
//!
//! On a full grid it is exact. On a partly filled one it is sound but incomplete: it judges each rule alone, and
//! reports a conflict only where no digits in the blanks could satisfy that rule.

mod counts;
mod divisions;
mod evaluate;
mod formulas;
mod general;
mod geometry;
mod lines;
mod local;
mod named;
mod negative;
mod outside;
mod pairs;
mod repeats;
mod report;
mod scopes;
mod sums;
#[cfg(test)]
pub(crate) mod tests;
mod valued;
mod words;

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    sync::Arc,
};

pub(crate) use evaluate::value_of;
use geometry::Sets;
pub use report::{AnswerCheck, AnswerStatus, Conflict};
use words::list;

use crate::{
    document::Document,
    expression::Valuation,
    grid::{Cell, Grid, Variable, Witness},
    rules::Rule,
};

/// Everything that `grid` breaks. A given that it leaves blank counts as being there.
///
/// Hidden values count as blanks, so where the rules have some, even a full grid is judged by each rule alone.
pub(crate) fn conflicts(document: &Document, grid: &Grid) -> Vec<Conflict> {
    conflicts_with(document, grid, &Witness::new())
}

/// Everything that `grid` breaks with these hidden values.
pub(crate) fn conflicts_with(document: &Document, grid: &Grid, witness: &Witness) -> Vec<Conflict> {
    let mut checker = Checker {
        document,
        grid,
        witness,
        rule: None,
        boxes: OnceCell::new(),
        valuations: OnceCell::new(),
        conflicts: Vec::new(),
    };
    if checker.fits_board() {
        checker.givens_and_candidates();
        for (index, rule) in document.rules.iter().enumerate() {
            checker.rule = Some(index);
            checker.check(rule);
        }
    }
    let mut seen = BTreeSet::new();
    checker.conflicts.retain(|conflict| seen.insert((conflict.cells.clone(), conflict.text.clone())));
    checker.conflicts
}

struct Checker<'a> {
    document: &'a Document,
    grid: &'a Grid,
    witness: &'a Witness,
    /// The index of the rule that is being checked.
    rule: Option<usize>,
    boxes: OnceCell<Sets>,
    valuations: OnceCell<BTreeMap<Cell, Arc<Valuation>>>,
    conflicts: Vec<Conflict>,
}

impl Checker<'_> {
    fn check(&mut self, rule: &Rule) {
        match rule {
            Rule::Grid(grid) => self.house_grid(grid),
            Rule::House(house) => self.house(house),
            Rule::Region(region) => self.region(region),
            Rule::Chaos(chaos) => self.chaos(chaos),
            Rule::YinYang(shading) => self.yin_yang(shading),
            Rule::DivisionClue(clue) => self.division_clue(clue, &rule.name()),
            Rule::Custom(custom) => self.custom(custom),
            Rule::Values(_) | Rule::Fog(_) => {}
            Rule::Restated(restated) => self.restated(restated),
            Rule::Cage(cage) => self.cage(cage),
            Rule::Line(line) => self.line(line),
            Rule::Arrow(arrow) => self.arrow(arrow),
            Rule::Edge(edge) => self.edge(edge),
            Rule::Corner(corner) => self.corner(corner),
            Rule::Sum(sum) => self.sum(sum),
            Rule::Outside(clue) => self.outside(clue),
            Rule::Neighbours(neighbours) => self.neighbours(neighbours),
            Rule::Relation(relation) => self.relation(relation),
            Rule::Cell(clue) => self.cell_clue(clue),
            Rule::Contains(contains) => self.contains(contains),
            Rule::Appears(appears) => self.appears(appears),
            Rule::Clones(clones) => self.clones(clones),
            Rule::Isomorphic(isomorphic) => self.isomorphic(isomorphic),
            Rule::Count(count) => self.count(count),
            Rule::DistinctCount(count) => self.distinct_count(count),
            Rule::GlobalEntropy(_) => self.global_entropy(),
            Rule::EqualSum(equal) => {
                self.equal_totals(&equal.segments, "these groups must have the same total")
            }
            Rule::Named(named) => self.named(named),
            Rule::General(general) => self.general(general),
            Rule::Vudoku(vudoku) => self.vudoku(vudoku),
            Rule::Table(table) => self.table(table),
            Rule::Negative(negative) => self.negative(negative),
        }
    }

    /// Reports a grid that was made for another board.
    fn fits_board(&mut self) -> bool {
        let (board, grid) = (&self.document.board, self.grid);
        let fits = |(at, entry): (usize, &Option<u8>)| {
            entry.map_or(board.is_hole(at), |digit| !board.is_hole(at) && digit <= board.digits())
        };
        let is_fit = (grid.rows(), grid.cols()) == (board.rows(), board.cols())
            && grid.lowest_digit() == board.range().lowest()
            && grid.entries().iter().enumerate().all(fits);
        if !is_fit {
            self.report(&[], "the grid does not have this puzzle's board and digits".to_owned());
        }
        is_fit
    }

    fn givens_and_candidates(&mut self) {
        let document = self.document;
        for cell in document.board.cells() {
            if let (Some(given), Some(digit)) = (document.givens.digit(cell), self.grid.digit(cell))
                && digit != given
            {
                self.report(&[cell], format!("{cell} is given as {given}, but has been changed to {digit}"));
            }
        }
        for (variable, &value) in self.witness {
            if variable.given().is_some_and(|given| given != value) {
                self.report(
                    &Vec::from_iter(variable.cell()),
                    format!("{variable} is given, but has been changed"),
                );
            }
        }
        let range = document.board.range();
        for (&cell, &allowed) in &document.candidates {
            let demand = || match document.placed.get(&cell) {
                Some(&index) if allowed.contains(index) => {
                    format!("the puzzle has {} placed in {cell}", range.digit(index))
                }
                _ => format!("the pencil marks allow {}", list(range.digits_of(allowed), "or")),
            };
            self.require(&[cell], demand, |digits| {
                range.digits_of(allowed).any(|digit| u64::from(digit) == digits[0])
            });
        }
    }

    fn smallest(&self) -> u64 {
        self.document.board.range().lowest().into()
    }

    fn largest(&self) -> u64 {
        self.document.board.range().highest().into()
    }

    fn digits(&self) -> RangeInclusive<u64> {
        self.smallest()..=self.largest()
    }

    fn digit_count(&self) -> u64 {
        self.document.board.digits().into()
    }

    fn digit(&self, cell: Cell) -> Option<u64> {
        self.grid.digit(cell).or(self.document.givens.digit(cell)).map(u64::from)
    }

    /// `None` for a blank, or a hidden value that the witness lacks.
    fn value(&self, variable: &Variable) -> Option<i64> {
        match *variable {
            Variable::Cell(cell) => self.digit(cell).map(|digit| digit as i64),
            _ => self.witness.get(variable).copied().or(variable.given()),
        }
    }

    /// The variable's value if it has one, and otherwise every value that it may take.
    fn domain(&self, variable: &Variable) -> Vec<i64> {
        self.value(variable).map_or_else(|| variable.values(self.document.board.range()), |value| vec![value])
    }

    /// The cell's digit, or every digit if it is blank.
    fn digit_domain(&self, cell: Cell) -> RangeInclusive<u64> {
        self.digit(cell).map_or(self.digits(), |digit| digit..=digit)
    }

    /// The index, cell and digit of each filled cell.
    fn filled(&self, cells: &[Cell]) -> Vec<(usize, Cell, u64)> {
        cells.iter().enumerate().filter_map(|(index, &cell)| Some((index, cell, self.digit(cell)?))).collect()
    }

    fn blanks(&self, cells: &[Cell]) -> u64 {
        cells.iter().filter(|&&cell| self.digit(cell).is_none()).count() as u64
    }

    fn holding(&self, cells: &[Cell], digit: u64) -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| self.digit(cell) == Some(digit)).collect()
    }

    fn boxes(&self) -> &Sets {
        self.boxes.get_or_init(|| Sets::boxes(self.document))
    }

    /// Whether some filling of the blanks passes the test, by brute force. `chosen` holds the digits of the first
    /// cells.
    fn can_pass(&self, cells: &[Cell], chosen: &mut Vec<u64>, test: &impl Fn(&[u64]) -> bool) -> bool {
        let Some(&next) = cells.get(chosen.len()) else { return test(chosen) };
        self.digit_domain(next).any(|digit| {
            chosen.push(digit);
            let passes = self.can_pass(cells, chosen, test);
            chosen.pop();
            passes
        })
    }

    /// Reports a few cells that cannot pass the test, which `demand` puts in words.
    fn require(&mut self, cells: &[Cell], demand: impl FnOnce() -> String, test: impl Fn(&[u64]) -> bool) {
        if !self.can_pass(cells, &mut Vec::new(), &test) {
            self.broken(cells, &demand());
        }
    }

    /// Reports a demand that these cells cannot meet, with the digits that they hold.
    fn broken(&mut self, cells: &[Cell], demand: &str) {
        let filled = self.filled(cells);
        let held = list(filled.iter().map(|(_, cell, digit)| format!("{cell} is {digit}")), "and");
        let blanks = list(cells.iter().filter(|&&cell| self.digit(cell).is_none()), "and");
        let text = match filled.len() {
            0 => format!("{demand}, which no digits in {blanks} can do"),
            count if count == cells.len() => format!("{demand}, but {held}"),
            _ => format!("{demand}, but {held}, which leaves no way to fill {blanks}"),
        };
        self.report(cells, text);
    }

    fn report(&mut self, cells: &[Cell], text: String) {
        let cells = BTreeSet::from_iter(cells).into_iter().copied().collect();
        self.conflicts.push(Conflict { rule: self.rule, cells, text });
    }
}
