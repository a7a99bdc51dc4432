//! Assembles a [`Model`] and keeps its invariants, so that rules may be lowered naively.
//!
//! A path may visit a cell twice and two lists of one rule may overlap. Every method here accepts such
//! repeats and states the same condition without them.
//!
//! Conditions and totals on cells are given in digits, and are stored in the digits' indexes.

pub(super) mod open;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Automaton, Constraint, HouseKind, Model, PairTable, Path, Pattern, Position, Primitive, Role, Rows,
    Tally, Term, Var,
};
use crate::grid::{Board, Cell, DigitRange, Digits};

/// Names a condition and its parameter. Equal keys must stand for equal conditions.
pub(crate) type TableKey = (&'static str, u64);

/// Comparing stops at the first difference, where hashing would read a whole table.
type Shared<T> = BTreeSet<Arc<T>>;

pub(crate) struct Builder {
    board: Board,
    model: Model,
    rule: usize,
    keyed_tables: BTreeMap<TableKey, Arc<PairTable>>,
    keyed_automata: BTreeMap<(TableKey, usize), Arc<Automaton>>,
    automata: Shared<Automaton>,
    pair_tables: BTreeMap<Vec<Digits>, Arc<PairTable>>,
    row_tables: Shared<Rows>,
    /// The variable that tells whether two region labels are equal, by the lower label and the higher.
    joins: BTreeMap<[Position; 2], Var>,
}

impl Builder {
    /// A model in which every cell may hold any digit.
    pub fn new(board: Board) -> Self {
        let holes = (0..board.positions()).map(|position| board.is_hole(position)).collect();
        Self {
            model: Model::new(board.cols(), board.digits(), holes),
            board,
            rule: 0,
            keyed_tables: BTreeMap::new(),
            keyed_automata: BTreeMap::new(),
            automata: Shared::default(),
            pair_tables: BTreeMap::new(),
            row_tables: Shared::default(),
            joins: BTreeMap::new(),
        }
    }

    pub fn finish(mut self) -> Model {
        self.attach_joins();
        self.model
    }

    /// How many digits there are.
    pub fn digits(&self) -> u8 {
        self.board.digits()
    }

    pub fn range(&self) -> DigitRange {
        self.board.range()
    }

    /// The set of one digit, which is empty if the board lacks it.
    pub fn only(&self, digit: u8) -> Digits {
        self.range().set_of([digit])
    }

    pub fn all_digits(&self) -> Digits {
        self.board.all_digits()
    }

    pub fn digits_where(&self, keep: impl Fn(u8) -> bool) -> Digits {
        self.range().set_of(self.range().iter().filter(|&digit| keep(digit)))
    }

    /// Applies a given or a candidate list, which belong to no rule.
    pub fn restrict(&mut self, position: usize, digits: Digits) {
        self.model.domains[position] &= digits;
    }

    /// Credits the constraints that follow to the rule with this index.
    pub fn start_rule(&mut self, rule: usize) {
        self.rule = rule;
    }

    pub fn domain(&mut self, cell: impl Into<Var>, digits: Digits) {
        self.limit(self.position(cell), digits);
    }

    fn limit(&mut self, cell: Position, digits: Digits) {
        let all = Digits::up_to(self.model.values(cell));
        if digits & all != all {
            self.push(Primitive::Domain { cell, digits: digits & all });
        }
    }

    /// Marks the rule as one that cannot be met, at one of its cells.
    pub fn impossible(&mut self, cell: impl Into<Var>) {
        self.domain(cell, Digits::NONE);
    }

    /// A house, which never names a cell twice.
    pub fn house(&mut self, kind: HouseKind, cells: &[Cell]) {
        self.push(Primitive::Distinct { cells: self.positions(cells), house: Some(kind) });
    }

    pub fn distinct(&mut self, cells: &[impl Into<Var> + Copy]) {
        let cells = self.positions(cells);
        if let Some(repeated) = first_repeat(&cells) {
            self.limit(repeated, Digits::NONE);
        } else if cells.len() > 1 {
            self.push(Primitive::Distinct { cells, house: None });
        }
    }

    /// The table of a common condition. It is worked out only the first time that `key` is seen.
    pub fn keyed_table(&mut self, key: TableKey, allows: impl Fn(u8, u8) -> bool) -> Arc<PairTable> {
        if let Some(table) = self.keyed_tables.get(&key) {
            return Arc::clone(table);
        }
        let table = self.pair_table(allows);
        self.keyed_tables.insert(key, Arc::clone(&table));
        table
    }

    /// The table of any condition. Equal tables are one allocation, so solvers may compare pointers.
    pub fn pair_table(&mut self, allows: impl Fn(u8, u8) -> bool) -> Arc<PairTable> {
        let range = self.range();
        self.shared_table(PairTable::rows(range.count(), |a, b| allows(range.digit(a), range.digit(b))))
    }

    /// `seconds` has, for each value of the first variable, what the second may hold.
    pub fn shared_table(&mut self, seconds: Vec<Digits>) -> Arc<PairTable> {
        let make = |seconds: &Vec<Digits>| Arc::new(PairTable::of_rows(seconds.clone()));
        Arc::clone(self.pair_tables.entry(seconds).or_insert_with_key(make))
    }

    /// The table must cover the values of both. [`Self::pair_where`] makes one for any two variables.
    pub fn pair(&mut self, first: impl Into<Var>, second: impl Into<Var>, table: &Arc<PairTable>) {
        self.pair_as(Role::Plain, [self.position(first), self.position(second)], table);
    }

    /// Pairs each cell of a path with the `reach` cells after it. A loop lists its first cell again at the end.
    pub fn pairs_along(&mut self, cells: &[Cell], reach: usize, table: &Arc<PairTable>) {
        let path = Arc::new(Path { cells: self.positions(cells), reach });
        for (index, &cell) in path.cells.iter().enumerate() {
            for &later in path.cells[index + 1..].iter().take(reach) {
                self.pair_as(Role::Along(Arc::clone(&path)), [cell, later], table);
            }
        }
    }

    fn pair_as(&mut self, role: Role, [first, second]: [Position; 2], table: &Arc<PairTable>) {
        if first == second {
            let values = 1..=self.model.values(first);
            self.limit(first, values.filter(|&value| table.allows(value, value)).collect());
        } else {
            self.push_as(role, Primitive::Pair { first, second, table: Arc::clone(table) });
        }
    }

    /// The digits of `cells` all differ, and add up to `total` if there is one.
    pub fn cage(&mut self, cells: &[Cell], total: Option<u64>) {
        self.distinct(cells);
        if let Some(total) = total {
            self.total_as(Role::DistinctTotal, cells, total);
        }
    }

    /// The digits of `cells`, which may repeat, add up to `total`.
    pub fn total(&mut self, cells: &[Cell], total: u64) {
        let is_one_cell = cells.iter().all(|&cell| cell == cells[0]);
        self.total_as(if is_one_cell { Role::DistinctTotal } else { Role::Plain }, cells, total);
    }

    fn total_as(&mut self, role: Role, cells: &[Cell], total: u64) {
        self.sum(role, cells.iter().map(|&cell| (cell, 1)), i64::try_from(total).unwrap_or(i64::MAX));
    }

    /// All the groups have one total. Each is tied to the shortest, whose total has the tightest bounds.
    pub fn equal_totals<G: AsRef<[Cell]>>(&mut self, groups: &[G]) {
        let groups = groups.iter().map(G::as_ref).enumerate();
        let Some((chosen, shortest)) = groups.clone().min_by_key(|(_, group)| group.len()) else { return };
        for (_, group) in groups.filter(|&(index, _)| index != chosen) {
            let added = group.iter().map(|&cell| (cell, 1));
            let unshared = shortest.iter().filter(|cell| !group.contains(cell));
            let role = if unshared.take(2).count() == 1 { Role::TotalInCells } else { Role::Balance };
            self.sum(role, added.chain(shortest.iter().map(|&cell| (cell, -1))), 0);
        }
    }

    /// The digits of `addends` add up to the decimal number that `number` spells.
    pub fn decimal_total(&mut self, number: &[Cell], addends: &[Cell]) {
        // Places beyond the addends' reach hold 0, so the weights cannot overflow.
        let reach = addends.len() as u64 * u64::from(self.range().highest());
        let (zeros, number) =
            number.split_at(number.len().saturating_sub(reach.max(1).ilog10() as usize + 1));
        if !zeros.is_empty() && self.only(0).is_empty() {
            return self.impossible(zeros[0]);
        }
        zeros.iter().for_each(|&cell| self.domain(cell, self.only(0)));
        let places = number.iter().rev().zip(0..).map(|(&cell, place)| (cell, -10i64.pow(place)));
        self.sum(Role::TotalInCells, addends.iter().map(|&cell| (cell, 1)).chain(places), 0);
    }

    /// The digits of cells and the values of hidden variables, times their weights, add up to `total`. There is a term,
    /// and none can come near overflow.
    pub fn sum<V: Into<Var>>(&mut self, role: Role, weighted: impl Iterator<Item = (V, i64)>, total: i64) {
        let mut terms: Vec<_> =
            weighted.map(|(cell, weight)| Term { cell: self.position(cell), weight }).collect();
        let anchor = terms[0].cell;
        terms.sort_by_key(|term| term.cell);
        terms.dedup_by(|later, kept| {
            let same = later.cell == kept.cell;
            kept.weight += if same { later.weight } else { 0 };
            same
        });
        terms.retain(|term| term.weight != 0);
        let of_cells = terms.iter().filter(|term| !self.model.is_hidden(term.cell)).map(|term| term.weight);
        let total = total.saturating_sub(self.range().offset() * of_cells.sum::<i64>());
        let extremes =
            terms.iter().map(|term| (term.weight, term.weight * i64::from(self.model.values(term.cell))));
        let (least, most) =
            extremes.fold((0, 0), |(least, most), (a, b)| (least + a.min(b), most + a.max(b)));
        if !(least..=most).contains(&total) {
            self.limit(anchor, Digits::NONE);
        } else if !terms.is_empty() {
            self.push_as(role, Primitive::Sum { terms, total });
        }
    }

    /// How many of `cells`, which are all different, hold one of `digits`.
    pub fn count(&mut self, cells: &[impl Into<Var> + Copy], digits: Digits, tally: Tally) {
        self.push(Primitive::Count { cells: self.positions(cells), digits, tally });
    }

    /// The table of these rows, less those that allow nothing. Equal tables are one allocation.
    pub fn rows<R: IntoIterator<Item = Digits>>(
        &mut self,
        width: usize,
        rows: impl IntoIterator<Item = R>,
    ) -> Arc<Rows> {
        let rows = rows.into_iter();
        let mut sets = Vec::with_capacity(width * rows.size_hint().0);
        for row in rows {
            let start = sets.len();
            sets.extend(row);
            debug_assert_eq!(sets.len() - start, width);
            if sets[start..].contains(&Digits::NONE) {
                sets.truncate(start);
            }
        }
        share(&mut self.row_tables, Rows::new(width, sets))
    }

    pub fn table(&mut self, cells: &[impl Into<Var> + Copy], rows: &Arc<Rows>) {
        self.table_on(self.positions(cells), rows);
    }

    fn table_on(&mut self, cells: Vec<Position>, rows: &Arc<Rows>) {
        if rows.iter().len() == 0 {
            self.limit(cells[0], Digits::NONE);
        } else if first_repeat(&cells).is_none() {
            self.push(Primitive::Table { cells, rows: Arc::clone(rows) });
        } else {
            self.table_with_repeats(&cells, rows);
        }
    }

    /// A cell that heads several columns holds a digit that all of them allow.
    fn table_with_repeats(&mut self, cells: &[Position], rows: &Rows) {
        let mut merged_cells = cells.to_vec();
        merged_cells.sort_unstable();
        merged_cells.dedup();
        let column_of = |cell| merged_cells.partition_point(|other| other < cell);
        let columns: Vec<usize> = cells.iter().map(column_of).collect();
        let all: Vec<_> = merged_cells.iter().map(|&cell| Digits::up_to(self.model.values(cell))).collect();
        let merge = |row: &[Digits]| {
            let mut merged = all.clone();
            columns.iter().zip(row).for_each(|(&column, &set)| merged[column] &= set);
            merged
        };
        let merged_rows = self.rows(merged_cells.len(), rows.iter().map(merge));
        self.table_on(merged_cells, &merged_rows);
    }

    /// Different consecutive digits in any order.
    pub fn run(&mut self, cells: &[Cell]) {
        self.distinct(cells);
        if Cell::first_repeat(cells).is_none() {
            self.sequence(cells, Pattern::Run);
        }
    }

    /// [`Model`] says which patterns may name a cell twice.
    pub fn sequence(&mut self, cells: &[Cell], pattern: Pattern) {
        self.push(Primitive::Sequence { cells: self.positions(cells), pattern });
    }

    fn position(&self, var: impl Into<Var>) -> Position {
        match var.into() {
            Var::Cell(cell) => self.board.position(cell) as Position,
            Var::Hidden(index) => self.board.positions() as Position + index,
        }
    }

    fn positions(&self, cells: &[impl Into<Var> + Copy]) -> Vec<Position> {
        cells.iter().map(|&cell| self.position(cell)).collect()
    }

    fn push(&mut self, primitive: Primitive) {
        self.push_as(Role::Plain, primitive);
    }

    fn push_as(&mut self, role: Role, primitive: Primitive) {
        self.model.constraints.push(Constraint { rule: self.rule, role, primitive });
    }
}

/// The first variable that has occurred before.
fn first_repeat(cells: &[Position]) -> Option<Position> {
    if cells.len() <= usize::from(Digits::MAX) {
        return (1..cells.len()).find(|&at| cells[..at].contains(&cells[at])).map(|at| cells[at]);
    }
    let mut seen = BTreeSet::new();
    cells.iter().copied().find(|&cell| !seen.insert(cell))
}

fn share<T: Ord>(known: &mut Shared<T>, value: T) -> Arc<T> {
    known.get(&value).cloned().unwrap_or_else(|| {
        let shared = Arc::new(value);
        known.insert(Arc::clone(&shared));
        shared
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    const A: Cell = Cell::new(1, 1);
    const B: Cell = Cell::new(1, 2);

    fn built(build: impl FnOnce(&mut Builder)) -> Vec<Primitive> {
        let mut builder = Builder::new(Board::of(&Grid::new(1, 40, vec![Some(0); 40]), 4));
        build(&mut builder);
        builder.finish().constraints.into_iter().map(|constraint| constraint.primitive).collect()
    }

    fn is_impossible(primitives: &[Primitive]) -> bool {
        matches!(primitives, [Primitive::Domain { digits: Digits::NONE, .. }])
    }

    #[test]
    fn a_cell_paired_with_itself_keeps_the_digits_that_suit_themselves() {
        let primitives = built(|builder| {
            let table = builder.pair_table(|a, b| a + b == 6);
            builder.pair(A, A, &table);
        });
        assert!(
            matches!(primitives[..], [Primitive::Domain { cell: 0, digits }] if digits == Digits::only(3))
        );
    }

    #[test]
    fn sums_merge_repeated_cells_and_drop_those_that_cancel() {
        let primitives = built(|builder| builder.total(&[B, A, B], 7));
        let merged = [Term { cell: 0, weight: 1 }, Term { cell: 1, weight: 2 }];
        assert!(matches!(&primitives[..], [Primitive::Sum { terms, total: 7 }] if *terms == merged));
        assert!(built(|builder| builder.equal_totals(&[[A, B], [B, A]])).is_empty());
    }

    #[test]
    fn a_table_intersects_the_columns_of_a_repeated_cell() {
        let (one, low, high) = (Digits::only(1), Digits(0b0111), Digits(0b1100));
        let primitives = built(|builder| {
            let rows = builder.rows(3, [[low, one, high], [one, one, high]]);
            builder.table(&[A, B, A], &rows);
        });
        let [Primitive::Table { cells, rows }] = &primitives[..] else { panic!("{primitives:?}") };
        assert_eq!((cells.as_slice(), &**rows), (&[0, 1][..], &Rows::new(2, vec![Digits::only(3), one])));
    }

    #[test]
    fn repeats_in_a_run_and_pills_too_long_to_weigh_are_impossible() {
        assert!(is_impossible(&built(|builder| builder.run(&[A, B, A]))));
        let pill: Vec<_> = (2..=40).map(|col| Cell::new(1, col)).collect();
        assert!(is_impossible(&built(|builder| builder.decimal_total(&pill, &[A]))));
    }

    #[test]
    fn each_sum_is_tagged_with_its_role() {
        let (c, d) = (Cell::new(1, 3), Cell::new(1, 4));
        let mut builder = Builder::new(Board::of(&Grid::new(1, 4, vec![Some(0); 4]), 4));
        builder.cage(&[A, B], Some(5));
        builder.total(&[A, B], 5);
        builder.decimal_total(&[c], &[A, B]);
        builder.equal_totals(&[&[A, B][..], &[c]]);
        builder.equal_totals(&[[A, B], [c, d]]);
        let roles: Vec<_> = builder.finish().constraints[1..].iter().map(|sum| sum.role.clone()).collect();
        assert_eq!(
            roles,
            [Role::DistinctTotal, Role::Plain, Role::TotalInCells, Role::TotalInCells, Role::Balance]
        );
    }

    #[test]
    fn each_pair_along_a_path_is_tagged_with_the_path() {
        let mut builder = Builder::new(Board::of(&Grid::new(1, 4, vec![Some(0); 4]), 4));
        let table = builder.pair_table(|a, b| a < b);
        builder.pairs_along(&[4, 3, 2, 1].map(|col| Cell::new(1, col)), 2, &table);
        let constraints = builder.finish().constraints;
        let pairs: Vec<_> = constraints.iter().map(|pair| pair.primitive.variables()).collect();
        assert_eq!(pairs, [[3, 2], [3, 1], [2, 1], [2, 0], [1, 0]]);
        let role = Role::Along(Arc::new(Path { cells: vec![3, 2, 1, 0], reach: 2 }));
        assert!(constraints.iter().all(|pair| pair.role == role));
    }

    #[test]
    fn equal_pair_tables_are_shared() {
        built(|builder| {
            let keyed = builder.keyed_table(("less", 0), |a, b| a < b);
            assert!(Arc::ptr_eq(&keyed, &builder.pair_table(|a, b| b > a)));
        });
    }
}
