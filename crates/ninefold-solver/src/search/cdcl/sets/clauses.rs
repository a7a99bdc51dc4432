//! The clause database, propagated by two watched literals. A watch on a set of digits rests on one of them that the
//! cell still has, and moves when the cell loses it.

use super::history::History;
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, ones},
        domains::{Domains, Propagation},
        engine::Listener,
        store::{Cause, Store},
    },
};

/// Added to a clause's idle conflicts when it is rated for deletion. More favours a low LBD over recent use. Set by
/// hand.
const GRACE: u64 = 500;

/// "This cell holds one of these digits." It is false once the cell has lost them all.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Literal {
    pub cell: Position,
    pub digits: Mask,
}

/// A clause's literals lie in `Clauses::literals`. The first two are watched.
#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    length: u16,
    /// Where the last search for a literal to watch ended. Those before it are likely to be false still.
    cursor: u16,
    /// Its literal block distance (LBD): how many depths its literals had when it was learned. There is none if it must
    /// stay: a clause of the model, or the blocking clause of a solution already counted.
    lbd: Option<u8>,
    /// The conflict in whose analysis it last took part.
    last_used: u64,
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// The watched literal's digits.
    digits: Mask,
    /// Another literal of the clause: while it is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Clone)]
pub(super) struct Clauses {
    pub history: History,
    /// The domains before any guess.
    pub root: Vec<Mask>,
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// For each cell and digit, two lists: the watches to visit when the cell loses the digit, and those of the literal
    /// "not this digit", to visit when the cell is fixed to it.
    watchers: Vec<Vec<Watcher>>,
    digits: usize,
    pub work: usize,
}

impl Clauses {
    pub fn new(root: &[Mask], digits: u8) -> Self {
        Self {
            history: History::new(root.len()),
            root: root.to_vec(),
            literals: Vec::new(),
            clauses: Vec::new(),
            watchers: vec![Vec::new(); 2 * root.len() * usize::from(digits)],
            digits: digits.into(),
            work: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    pub fn literal_count(&self) -> usize {
        self.literals.len()
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        let Clause { start, length, .. } = self.clauses[clause as usize];
        &self.literals[start as usize..][..length.into()]
    }

    pub fn mark_used(&mut self, clause: u32, conflict: u64) {
        self.clauses[clause as usize].last_used = conflict;
    }

    fn list(&self, cell: Position, digit: usize, denies: bool) -> usize {
        (usize::from(cell) * self.digits + digit) * 2 + usize::from(denies)
    }

    /// Watches a literal through one of the digits of `leaning_on`.
    #[inline(always)]
    fn watch(&mut self, clause: u32, literal: Literal, leaning_on: Mask, blocker: Literal) {
        let denied = self.root[usize::from(literal.cell)] & !literal.digits;
        let denies = denied != 0 && is_fixed(denied);
        // Small digits are tried first, so the largest tends to last.
        let digit = if denies { denied } else { leaning_on & literal.digits }.ilog2();
        let list = self.list(literal.cell, digit as usize, denies);
        self.watchers[list].push(Watcher { clause, digits: literal.digits, blocker });
    }

    /// Adds a clause of two or more literals, each on another cell. The first is not false; the second, if false, became
    /// so last.
    pub fn add(&mut self, literals: &[Literal], lbd: Option<u8>, conflict: u64, store: &Store) -> u32 {
        debug_assert!(
            (1..literals.len()).all(|at| literals[..at].iter().all(|it| it.cell != literals[at].cell))
        );
        let clause = self.clauses.len() as u32;
        let start = self.literals.len() as u32;
        self.clauses.push(Clause {
            start,
            length: literals.len() as u16,
            cursor: 2,
            lbd,
            last_used: conflict,
        });
        self.literals.extend(literals);
        for (literal, other) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            let leaning_on = match store.get(literal.cell) & literal.digits {
                0 => self
                    .history
                    .last_removal(literal.cell, literal.digits)
                    .map_or(0, |(_, event)| event.removed),
                left => left,
            };
            self.watch(clause, literal, leaning_on, other);
        }
        clause
    }

    /// Drops the worse half of the clauses. No guess is in force, and propagation has finished.
    pub fn reduce(&mut self, conflict: u64, store: &Store) {
        let (mut old, literals) = (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        let badness = |clause: &Clause| {
            clause.lbd.map(|lbd| u64::from(lbd).pow(2) * (conflict - clause.last_used + GRACE))
        };
        old.sort_by_cached_key(badness);
        let lasting = old.iter().filter(|clause| clause.lbd.is_none()).count();
        let half = (old.len() + lasting) / 2;
        self.watchers.iter_mut().for_each(|list| *list = Vec::new());
        let mut left = Vec::new();
        for clause in &old[..half] {
            let literals = &literals[clause.start as usize..][..clause.length.into()];
            if literals.iter().all(|literal| store.get(literal.cell) & !literal.digits != 0) {
                left.clear();
                left.extend(literals.iter().filter(|literal| store.get(literal.cell) & literal.digits != 0));
                self.add(&left, clause.lbd, clause.last_used, store);
            }
        }
        self.work += literals.len();
    }

    /// Visits the watchers of one list after a change to `cell`.
    #[inline(always)]
    fn visit(&mut self, list: usize, cell: Position, store: &mut Store) -> Propagation {
        if self.watchers[list].is_empty() {
            return Ok(());
        }
        let mut watchers = std::mem::take(&mut self.watchers[list]);
        self.work += 4 * watchers.len();
        let (mut kept, mut result) = (0, Ok(()));
        for index in 0..watchers.len() {
            let mut watcher = watchers[index];
            if result.is_ok() && store.get(watcher.blocker.cell) & !watcher.blocker.digits != 0 {
                let left = store.get(cell) & watcher.digits;
                if left != 0 {
                    let list = self.list(cell, left.ilog2() as usize, false);
                    self.watchers[list].push(watcher);
                    continue;
                }
                let Some(other) = self.rewatch(watcher.clause, cell, store) else { continue };
                watcher.blocker = other;
                result = store.keep(other.cell, other.digits);
                self.history.record(Cause::Clause(watcher.clause), store);
            }
            watchers[kept] = watcher;
            kept += 1;
        }
        watchers.truncate(kept);
        self.watchers[list] = watchers;
        result
    }

    /// The watched literal on `cell` is false. Watches another, or else returns the literal that must hold.
    #[inline(always)]
    fn rewatch(&mut self, clause: u32, cell: Position, store: &Store) -> Option<Literal> {
        let Clause { start, length, cursor, .. } = self.clauses[clause as usize];
        let literals = &mut self.literals[start as usize..][..length.into()];
        let false_one = usize::from(literals[1].cell == cell);
        let other = literals[1 - false_one];
        if store.get(other.cell) & !other.digits == 0 {
            return Some(other);
        }
        self.work += literals.len() / 2;
        let first_open = |from: usize, to: usize| {
            let is_open = |literal: &Literal| store.get(literal.cell) & literal.digits != 0;
            literals[from..to].iter().position(is_open).map(|offset| from + offset)
        };
        let Some(open) = first_open(cursor.into(), literals.len()).or_else(|| first_open(2, cursor.into()))
        else {
            return Some(other);
        };
        self.clauses[clause as usize].cursor = open as u16;
        literals.swap(false_one, open);
        let literal = literals[false_one];
        self.watch(clause, literal, store.get(literal.cell), other);
        None
    }
}

impl Listener for Clauses {
    #[inline(always)]
    fn caused(&mut self, cause: Cause, store: &Store) {
        self.history.record(cause, store);
    }

    #[inline(always)]
    fn changed(&mut self, index: usize, store: &mut Store) -> Propagation {
        let change = store.trail()[index];
        if is_fixed(change.after) {
            self.visit(self.list(change.cell, change.after.ilog2() as usize, true), change.cell, store)?;
        }
        for digit in ones(change.before & !change.after) {
            self.visit(self.list(change.cell, digit, false), change.cell, store)?;
        }
        Ok(())
    }
}
