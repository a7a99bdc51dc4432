//! Learned clauses, each a list of claims of which one must hold, propagated by two watched claims.

use super::history::History;
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, ones},
        engine::Listener,
        store::{Cause, Step, Store},
    },
};

/// When clauses are weighed by how long they have been idle, each counts as idle for this many conflicts more.
const GRACE: u64 = 500;

/// "This cell holds one of these digits." It is false once the cell has lost them all.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Claim {
    pub cell: Position,
    pub digits: Mask,
}

/// A clause's claims lie in `Clauses::claims`. The first two are watched.
#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    length: u16,
    /// Where the last search for a claim to watch ended. Those before it are likely to be false still.
    cursor: u16,
    /// Whether it must stay, as a rule does or the ban on a solution already counted.
    is_lasting: bool,
    /// The conflict in whose analysis it last took part.
    last_used: u64,
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// The watched claim's digits.
    digits: Mask,
    /// Another claim of the clause: while it is true, the clause need not be read.
    blocker: Claim,
}

#[derive(Clone)]
pub(super) struct Clauses {
    pub history: History,
    /// The domains before any guess.
    pub root: Vec<Mask>,
    claims: Vec<Claim>,
    clauses: Vec<Clause>,
    /// For each cell and digit, two lists: claims that lean on the digit, and claims that only deny it.
    watchers: Vec<Vec<Watcher>>,
    digits: usize,
    pub work: usize,
}

impl Clauses {
    pub fn new(root: &[Mask], digits: u8) -> Self {
        Self {
            history: History::new(root.len()),
            root: root.to_vec(),
            claims: Vec::new(),
            clauses: Vec::new(),
            watchers: vec![Vec::new(); 2 * root.len() * usize::from(digits)],
            digits: digits.into(),
            work: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    pub fn claim_count(&self) -> usize {
        self.claims.len()
    }

    pub fn claims(&self, clause: u32) -> &[Claim] {
        let Clause { start, length, .. } = self.clauses[clause as usize];
        &self.claims[start as usize..][..length.into()]
    }

    pub fn mark_used(&mut self, clause: u32, conflict: u64) {
        self.clauses[clause as usize].last_used = conflict;
    }

    fn list(&self, cell: Position, digit: usize, denies: bool) -> usize {
        (usize::from(cell) * self.digits + digit) * 2 + usize::from(denies)
    }

    /// Watches a claim by way of one of the digits of `leaning_on`.
    #[inline(always)]
    fn watch(&mut self, clause: u32, claim: Claim, leaning_on: Mask, blocker: Claim) {
        let denied = self.root[usize::from(claim.cell)] & !claim.digits;
        let denies = denied != 0 && is_fixed(denied);
        // Small digits are tried first, so the largest tends to last.
        let digit = if denies { denied } else { leaning_on & claim.digits }.ilog2();
        let list = self.list(claim.cell, digit as usize, denies);
        self.watchers[list].push(Watcher { clause, digits: claim.digits, blocker });
    }

    /// Adds a clause of two or more claims. The first is not false; the second, if false, became so last.
    pub fn add(&mut self, claims: &[Claim], is_lasting: bool, conflict: u64, store: &Store) -> u32 {
        let clause = self.clauses.len() as u32;
        let start = self.claims.len() as u32;
        self.clauses.push(Clause {
            start,
            length: claims.len() as u16,
            cursor: 2,
            is_lasting,
            last_used: conflict,
        });
        self.claims.extend(claims);
        for (claim, other) in [(claims[0], claims[1]), (claims[1], claims[0])] {
            let leaning_on = match store.get(claim.cell) & claim.digits {
                0 => {
                    self.history.last_removal(claim.cell, claim.digits).map_or(0, |(_, event)| event.removed)
                }
                left => left,
            };
            self.watch(clause, claim, leaning_on, other);
        }
        clause
    }

    /// Drops the worse half of the clauses. No guess is in force, and propagation has finished.
    pub fn reduce(&mut self, conflict: u64, store: &Store) {
        let (mut old, claims) = (std::mem::take(&mut self.clauses), std::mem::take(&mut self.claims));
        let badness = |clause: &Clause| {
            (!clause.is_lasting)
                .then(|| u64::from(clause.length).pow(2) * (conflict - clause.last_used + GRACE))
        };
        old.sort_by_cached_key(badness);
        let lasting = old.iter().filter(|clause| clause.is_lasting).count();
        let half = (old.len() + lasting) / 2;
        self.watchers.iter_mut().for_each(|list| *list = Vec::new());
        let mut left = Vec::new();
        for clause in &old[..half] {
            let claims = &claims[clause.start as usize..][..clause.length.into()];
            if claims.iter().all(|claim| store.get(claim.cell) & !claim.digits != 0) {
                left.clear();
                left.extend(claims.iter().filter(|claim| store.get(claim.cell) & claim.digits != 0));
                self.add(&left, clause.is_lasting, clause.last_used, store);
            }
        }
        self.work += claims.len();
    }

    /// Visits the watchers of one list after a change to `cell`.
    #[inline(always)]
    fn visit(&mut self, list: usize, cell: Position, store: &mut Store) -> Step {
        if self.watchers[list].is_empty() {
            return Ok(());
        }
        let mut watchers = std::mem::take(&mut self.watchers[list]);
        self.work += 4 * watchers.len();
        let (mut kept, mut step) = (0, Ok(()));
        for index in 0..watchers.len() {
            let mut watcher = watchers[index];
            if step.is_ok() && store.get(watcher.blocker.cell) & !watcher.blocker.digits != 0 {
                let left = store.get(cell) & watcher.digits;
                if left != 0 {
                    let list = self.list(cell, left.ilog2() as usize, false);
                    self.watchers[list].push(watcher);
                    continue;
                }
                let Some(other) = self.rewatch(watcher.clause, cell, store) else { continue };
                watcher.blocker = other;
                step = store.keep(other.cell, other.digits);
                self.history.record(Cause::Clause(watcher.clause), store);
            }
            watchers[kept] = watcher;
            kept += 1;
        }
        watchers.truncate(kept);
        self.watchers[list] = watchers;
        step
    }

    /// The watched claim on `cell` is false. Watches another, or else returns the claim that must hold.
    #[inline(always)]
    fn rewatch(&mut self, clause: u32, cell: Position, store: &Store) -> Option<Claim> {
        let Clause { start, length, cursor, .. } = self.clauses[clause as usize];
        let claims = &mut self.claims[start as usize..][..length.into()];
        let false_one = usize::from(claims[1].cell == cell);
        let other = claims[1 - false_one];
        if store.get(other.cell) & !other.digits == 0 {
            return Some(other);
        }
        self.work += claims.len() / 2;
        let first_open = |from: usize, to: usize| {
            let is_open = |claim: &Claim| store.get(claim.cell) & claim.digits != 0;
            claims[from..to].iter().position(is_open).map(|offset| from + offset)
        };
        let Some(open) = first_open(cursor.into(), claims.len()).or_else(|| first_open(2, cursor.into()))
        else {
            return Some(other);
        };
        self.clauses[clause as usize].cursor = open as u16;
        claims.swap(false_one, open);
        let claim = claims[false_one];
        self.watch(clause, claim, store.get(claim.cell), other);
        None
    }
}

impl Listener for Clauses {
    #[inline(always)]
    fn caused(&mut self, cause: Cause, store: &Store) {
        self.history.record(cause, store);
    }

    #[inline(always)]
    fn changed(&mut self, index: usize, store: &mut Store) -> Step {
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
