//! The builder's general forms, which can state any rule: hidden variables, automata, linear forms, disjunctions,
//! connectivity and found regions.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use super::{Builder, TableKey, share};
use crate::{
    grid::{Cell, Digits},
    model::{
        Automaton, Graph, Join, MAX_VARIABLES, MappedTerm, PairTable, Position, Primitive, Regions, Var,
    },
};

/// Where a branch of a disjunction starts.
#[must_use]
pub(crate) struct BranchStart(usize);

/// Primitives that hold together, as one alternative of [`Builder::any_of`].
#[derive(Clone)]
#[must_use]
pub(crate) struct Branch(Vec<Primitive>);

impl Builder {
    /// A new hidden variable with the values 1 to `values`, which is at most 32. It belongs to the whole model, even
    /// if made within a branch. There is none once cells and hidden variables number [`MAX_VARIABLES`].
    pub fn hidden(&mut self, values: u8) -> Option<Var> {
        debug_assert!((1..=Digits::MAX).contains(&values));
        let index = self.model.hidden.len();
        (self.board.positions() + index < MAX_VARIABLES).then(|| {
            self.model.hidden.push(values);
            Var::Hidden(index as u16)
        })
    }

    /// Whether so many hidden variables may be made that only speed the search up. The limits of reading leave room
    /// for these beside those that rules need.
    pub fn can_spare(&self, count: usize) -> bool {
        self.board.positions() + self.model.hidden.len() + count <= MAX_VARIABLES / 8
    }

    /// The largest value of a variable.
    pub fn values(&self, var: impl Into<Var>) -> u8 {
        self.model.values(self.position(var))
    }

    /// Any condition on two variables. It is asked only about values that they have.
    pub fn pair_where(
        &mut self,
        first: impl Into<Var>,
        second: impl Into<Var>,
        allows: impl Fn(u8, u8) -> bool,
    ) {
        let (first, second) = (first.into(), second.into());
        let (firsts, seconds) = (self.values(first), self.values(second));
        let rows = PairTable::rows(firsts.max(seconds), |a, b| a <= firsts && b <= seconds && allows(a, b));
        let table = self.shared_table(rows);
        self.pair(first, second, &table);
    }

    /// The automaton of a common condition. It is made only the first time that `key` is seen with a list of this length.
    pub fn keyed_automaton(
        &mut self,
        key: TableKey,
        length: usize,
        make: impl FnOnce() -> Arc<Automaton>,
    ) -> Arc<Automaton> {
        Arc::clone(self.keyed_automata.entry((key, length)).or_insert_with(make))
    }

    /// Equal automata are one allocation, which the solver then unrolls once.
    pub fn shared_automaton(&mut self, automaton: Automaton) -> Arc<Automaton> {
        share(&mut self.automata, automaton)
    }

    /// The automaton accepts the values of `vars`, in which a variable may repeat.
    pub fn automaton(&mut self, vars: &[impl Into<Var> + Copy], automaton: &Arc<Automaton>) {
        if !vars.is_empty() {
            self.push(Primitive::Automaton { cells: self.positions(vars), automaton: Arc::clone(automaton) });
        } else if !automaton.accepts_nothing_read() {
            self.contradiction();
        }
    }

    /// The terms add up to one of `totals`. A term is a variable, which may repeat, with an amount for each of its
    /// values from 1 up. The amounts of one variable must add up without overflow.
    pub fn linear<V: Into<Var>>(
        &mut self,
        terms: impl IntoIterator<Item = (V, Vec<i64>)>,
        totals: RangeInclusive<i64>,
    ) {
        let mut merged: BTreeMap<Position, Vec<i64>> = BTreeMap::new();
        for (var, amounts) in terms {
            let cell = self.position(var);
            let sums = merged.entry(cell).or_insert_with(|| vec![0; self.model.values(cell).into()]);
            debug_assert!(amounts.len() >= sums.len());
            sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
        }
        let terms: Vec<_> = merged.into_iter().map(|(cell, amounts)| MappedTerm { cell, amounts }).collect();
        if !terms.is_empty() {
            self.push(Primitive::Linear { terms, totals });
        } else if !totals.contains(&0) {
            self.contradiction();
        }
    }

    /// Sets aside what is stated from here to [`Self::end_branch`]. Branches may nest.
    pub fn start_branch(&self) -> BranchStart {
        BranchStart(self.model.constraints.len())
    }

    pub fn end_branch(&mut self, start: BranchStart) -> Branch {
        Branch(self.model.constraints.drain(start.0..).map(|constraint| constraint.primitive).collect())
    }

    /// What `state` states, set aside.
    pub fn branch(&mut self, state: impl FnOnce(&mut Self)) -> Branch {
        let start = self.start_branch();
        state(self);
        self.end_branch(start)
    }

    /// Some branch holds. An empty branch always does, and with no branch the rule cannot be met.
    pub fn any_of(&mut self, branches: impl IntoIterator<Item = Branch>) {
        let is_impossible =
            |primitive: &Primitive| matches!(primitive, Primitive::Domain { digits: Digits::NONE, .. });
        let mut branches: Vec<_> = branches.into_iter().map(|branch| branch.0).collect();
        branches.retain(|branch| !branch.iter().any(is_impossible));
        match branches.len() {
            0 => self.contradiction(),
            1 => branches.into_iter().flatten().for_each(|primitive| self.push(primitive)),
            _ if branches.iter().any(Vec::is_empty) => {}
            _ => self.push(Primitive::any_of(branches)),
        }
    }

    /// Those of `vars` that hold one of `values` form one connected piece of the graph, whose vertices are the indices
    /// into `vars`. The piece has one of `sizes`: `0..=usize::MAX` allows any, even none. No variable repeats.
    pub fn connected(
        &mut self,
        vars: &[impl Into<Var> + Copy],
        graph: &Arc<Graph>,
        values: Digits,
        sizes: RangeInclusive<usize>,
    ) {
        if !vars.is_empty() {
            let (cells, graph) = (self.positions(vars), Arc::clone(graph));
            self.push(Primitive::Connected { cells, graph, digits: values, sizes });
        } else if !sizes.contains(&0) {
            self.contradiction();
        }
    }

    /// Chaos construction: `cells`, a rectangle `cols` wide in reading order, split into side-connected regions of
    /// `size` cells, with no repeated digit in any. There are at most 32 regions.
    ///
    /// `labels` has a hidden variable for each cell, with a value for each region. Regions are numbered from 1 in the
    /// order of their first cells. It is a rule of the whole puzzle, and cannot stand in a branch.
    pub fn regions(&mut self, cells: &[Cell], labels: &[Var], cols: usize, size: usize) {
        if !cells.len().is_multiple_of(size) {
            return self.impossible(cells[0]);
        }
        let graph = Arc::new(Graph::grid(cells.len() / cols, cols));
        for (vertex, &label) in labels.iter().enumerate() {
            graph
                .neighbours(vertex)
                .iter()
                .for_each(|&other| _ = self.same_region(label, labels[usize::from(other)]));
        }
        let (cells, labels) = (self.positions(cells), self.positions(labels));
        self.push(Primitive::Regions(Box::new(Regions { cells, labels, graph, size, joins: Vec::new() })));
    }

    /// The hidden variable that holds [`Join::TOGETHER`] (2) if two labels of one [`Self::regions`] are equal, and
    /// [`Join::APART`] (1) if not. They are two different variables, and the regions may be stated before or after.
    ///
    /// State clues on these, above all on those of side neighbours, wherever a region's number does not matter: the
    /// solver learns far more from them than from labels.
    pub fn same_region(&mut self, label: Var, other: Var) -> Option<Var> {
        debug_assert_ne!(label, other);
        let key = [label.min(other), label.max(other)].map(|label| self.position(label));
        let join = self.joins.get(&key).copied().or_else(|| self.hidden(2))?;
        self.joins.insert(key, join);
        Some(join)
    }

    /// Hands each variable of [`Self::same_region`] to the regions that define it.
    pub(super) fn attach_joins(&mut self) {
        if self.joins.is_empty() {
            return;
        }
        let joins: Vec<_> = self.joins.iter().map(|(&labels, &join)| (labels, self.position(join))).collect();
        for constraint in &mut self.model.constraints {
            let Primitive::Regions(regions) = &mut constraint.primitive else { continue };
            let vertices: BTreeMap<Position, u16> = regions.labels.iter().copied().zip(0..).collect();
            regions.joins.extend(joins.iter().filter_map(|&([first, second], variable)| {
                Some(Join { ends: [*vertices.get(&first)?, *vertices.get(&second)?], variable })
            }));
        }
    }

    /// Marks a rule that cannot be met and has no cell to blame.
    pub fn contradiction(&mut self) {
        let cell = self.model.holes.iter().position(|&hole| !hole).unwrap_or(0);
        self.limit(cell as Position, Digits::NONE);
    }
}
