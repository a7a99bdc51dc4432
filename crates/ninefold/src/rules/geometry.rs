//! What a rule may need to know about the others: the houses, boxes, regions and grid areas.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Rule, shape, variable::Allotted};
use crate::{
    grid::{Board, Cell, Variable, Witness},
    model::{Builder, HouseKind, Var},
};

/// A row, a column or a box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct House {
    pub kind: HouseKind,
    pub cells: Vec<Cell>,
}

pub(crate) struct Geometry<'a> {
    pub board: &'a Board,
    pub rules: &'a [Rule],
    /// Every statement of a house, with its rule's index. The cells are in reading order.
    houses: Vec<(usize, House)>,
    boxes: OnceCell<Cover<'a>>,
    regions: OnceCell<Cover<'a>>,
    grids: OnceCell<Cover<'a>>,
    /// The hidden variables of the one model that is lowered with this geometry.
    allotted: RefCell<Allotted>,
}

impl<'a> Geometry<'a> {
    pub fn new(board: &'a Board, rules: &'a [Rule]) -> Self {
        let mut houses = Vec::with_capacity(3 * usize::from(board.digits()));
        for (index, rule) in rules.iter().enumerate() {
            if let Some(grid) = rule.house_grid() {
                houses.extend(grid.houses(board.digits()).map(|house| (index, house)));
            } else if let Rule::House(house) = rule {
                houses.push((index, House { kind: house.kind, cells: shape::sorted(&house.cells) }));
            }
        }
        Self {
            board,
            rules,
            houses,
            boxes: OnceCell::new(),
            regions: OnceCell::new(),
            grids: OnceCell::new(),
            allotted: RefCell::default(),
        }
    }

    /// The solver's variable, whose values 1, 2, … stand for [`Variable::values`] in their order.
    pub(super) fn var(&self, variable: &Variable, model: &mut Builder) -> Var {
        if let Variable::Cell(cell) = *variable { cell.into() } else { self.vars(variable, model)[0] }
    }

    /// As [`Self::var`], but two for a variable with more values than one of the solver's.
    pub(super) fn vars(&self, variable: &Variable, model: &mut Builder) -> Vec<Var> {
        self.allotted.borrow_mut().vars(variable, model)
    }

    pub(super) fn state_hidden_givens(&self, model: &mut Builder) {
        self.allotted.borrow_mut().state_givens(model);
    }

    /// The hidden variables that rules name and that fit one of the solver's, each with its index there.
    pub fn hidden_variables(&self) -> Vec<(usize, Variable)> {
        self.allotted.borrow().narrow_ones()
    }

    /// Reads the solver's values for the hidden variables.
    pub fn witness(&self, found: &[u8]) -> Witness {
        self.allotted.borrow().witness(found, self.board.range())
    }

    /// Every statement of a house, repeats included.
    pub fn stated_houses(&self) -> impl Iterator<Item = &House> {
        self.houses.iter().map(|(_, house)| house)
    }

    /// The first statement of each house, in file order, with its rule's index.
    pub fn distinct_houses(&self) -> impl Iterator<Item = (usize, &House)> {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.houses.len(), FxBuildHasher);
        let firsts = self.houses.iter().filter(move |(_, house)| seen.insert(&house.cells));
        firsts.map(|(index, house)| (*index, house))
    }

    pub fn boxes(&self) -> &Cover<'a> {
        let boxes = self.stated_houses().filter(|house| house.kind == HouseKind::Box);
        self.boxes.get_or_init(|| Cover::new(self.board, boxes.map(|house| &house.cells)))
    }

    pub(super) fn regions(&self) -> &Cover<'a> {
        let cells = |rule: &'a Rule| if let Rule::Region(region) = rule { Some(&region.cells) } else { None };
        self.regions.get_or_init(|| Cover::new(self.board, self.rules.iter().filter_map(cells)))
    }

    /// The squares of the `grid` and `box_grid` rules.
    pub(super) fn grids(&self) -> &Cover<'a> {
        let side = self.board.digits();
        let square = |rule: &Rule| rule.house_grid().map(|grid| shape::rectangle(grid.origin, side, side));
        self.grids.get_or_init(|| Cover::new(self.board, self.rules.iter().filter_map(square)))
    }
}

/// Some sets of cells, looked up by cell.
pub(crate) struct Cover<'a> {
    board: &'a Board,
    /// For each position, the numbers of the sets that hold it, as the non-zero words of a bit set with
    /// their indices. Thousands of overlapping sets then cost little in either time or memory.
    sets_at: Vec<Vec<(usize, u64)>>,
    is_empty: bool,
}

impl<'a> Cover<'a> {
    fn new<S: AsRef<[Cell]>>(board: &'a Board, sets: impl Iterator<Item = S>) -> Self {
        let mut sets_at = vec![Vec::<(usize, u64)>::new(); board.positions()];
        for (number, set) in sets.enumerate() {
            let (index, bit) = (number / 64, 1 << (number % 64));
            for &cell in set.as_ref() {
                let words = &mut sets_at[board.position(cell)];
                match words.last_mut() {
                    Some((last, word)) if *last == index => *word |= bit,
                    _ => words.push((index, bit)),
                }
            }
        }
        Self { board, is_empty: sets_at.iter().all(Vec::is_empty), sets_at }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Whether the two cells lie in exactly the same sets.
    pub fn agree(&self, a: Cell, b: Cell) -> bool {
        self.words(a) == self.words(b)
    }

    /// Whether one of the sets holds all these cells.
    pub fn holds(&self, cells: &[Cell]) -> bool {
        let word_of = |cell, index| {
            let words = self.words(cell);
            words.binary_search_by_key(&index, |&(index, _)| index).map_or(0, |found| words[found].1)
        };
        let shared =
            |&(index, word)| cells[1..].iter().fold(word, |word: u64, &cell| word & word_of(cell, index));
        self.words(cells[0]).iter().any(|first| shared(first) != 0)
    }

    fn words(&self, cell: Cell) -> &[(usize, u64)] {
        &self.sets_at[self.board.position(cell)]
    }
}
