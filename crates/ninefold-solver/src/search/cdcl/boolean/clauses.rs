//! Clauses of two literals or more, packed in one array and propagated by two watched literals.

use super::trail::{Literal, Reason, Trail};

/// Before its literals, a clause has its length, where the last search for a literal to watch ended, and when it
/// last took part in a conflict.
const HEADER: usize = 3;
const CURSOR: usize = 1;
const LAST_USED: usize = 2;
/// Added to a clause's idle ticks when it is rated for deletion. More favours short clauses over recently used ones.
/// Set by hand.
const GRACE: u64 = 6;

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// Another literal of the clause: while it is true, the clause need not be read.
    blocker: Literal,
}

/// A clause is known by its place in `words`. Its first two literals are watched.
#[derive(Clone)]
pub(super) struct Clauses {
    words: Vec<u16>,
    /// The clauses of the model, and the blocking clauses of solutions already counted.
    lasting: Vec<u32>,
    learned: Vec<u32>,
    watchers: Vec<Vec<Watcher>>,
    /// The present tick. It may wrap round.
    pub clock: u16,
    pub work: usize,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        let watchers = vec![Vec::new(); 2 * variables];
        Self { words: Vec::new(), lasting: Vec::new(), learned: Vec::new(), watchers, clock: 0, work: 0 }
    }

    pub fn learned(&self) -> usize {
        self.learned.len()
    }

    pub fn size(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.words[clause as usize + HEADER..][..self.words[clause as usize].into()]
    }

    pub fn mark_used(&mut self, clause: u32) {
        self.words[clause as usize + LAST_USED] = self.clock;
    }

    /// The first literal is not false; the second, if false, became so last.
    pub fn add_lasting(&mut self, literals: &[Literal]) -> u32 {
        let clause = self.add(literals, 0);
        self.lasting.push(clause);
        clause
    }

    /// Like [`Self::add_lasting`], but it may be dropped.
    pub fn add_learned(&mut self, literals: &[Literal]) -> u32 {
        let clause = self.add(literals, self.clock);
        self.learned.push(clause);
        clause
    }

    fn add(&mut self, literals: &[Literal], last_used: u16) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u16, 2, last_used]);
        self.words.extend(literals);
        self.watchers[usize::from(literals[0])].push(Watcher { clause, blocker: literals[1] });
        self.watchers[usize::from(literals[1])].push(Watcher { clause, blocker: literals[0] });
        clause
    }

    /// Drops the worst fifth of the learned clauses. No guess is in force, and propagation has finished.
    pub fn reduce(&mut self, trail: &Trail) {
        let (words, mut learned) = (std::mem::take(&mut self.words), std::mem::take(&mut self.learned));
        learned.sort_by_cached_key(|&clause| {
            let idle = self.clock.wrapping_sub(words[clause as usize + LAST_USED]);
            u64::from(words[clause as usize]).pow(3) * (u64::from(idle) + GRACE)
        });
        learned.truncate(learned.len() * 4 / 5);
        self.watchers.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        [self.lasting, self.learned] = [std::mem::take(&mut self.lasting), learned].map(|mut clauses| {
            clauses.retain_mut(|clause| {
                let (header, rest) = words[*clause as usize..].split_at(HEADER);
                let literals = &rest[..header[0].into()];
                let is_met = literals.iter().any(|&literal| trail.is_true(literal));
                if !is_met {
                    open.clear();
                    open.extend(literals.iter().filter(|&&literal| trail.is_open(literal)));
                    *clause = self.add(&open, header[LAST_USED]);
                }
                !is_met
            });
            clauses
        });
        self.work += 2 * words.len();
    }

    /// Visits the clauses that watch a literal which has become false. Fails with a clause that is false.
    #[inline(always)]
    pub fn falsify(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), u32> {
        let mut watchers = std::mem::take(&mut self.watchers[usize::from(literal)]);
        self.work += 10 + 6 * watchers.len();
        let (mut kept, mut result) = (0, Ok(()));
        for index in 0..watchers.len() {
            let Watcher { clause, mut blocker } = watchers[index];
            if !trail.is_true(blocker) && result.is_ok() {
                let Some(other) = self.rewatch(clause, literal, trail) else { continue };
                blocker = other;
                if trail.is_open(other) {
                    trail.set(other, Reason::Clause(clause));
                } else if trail.is_false(other) {
                    result = Err(clause);
                }
            }
            watchers[kept] = Watcher { clause, blocker };
            kept += 1;
        }
        watchers.truncate(kept);
        self.watchers[usize::from(literal)] = watchers;
        result
    }

    /// Watches another literal instead of a false one, or else returns one that is true or must be.
    #[inline(always)]
    fn rewatch(&mut self, clause: u32, false_one: Literal, trail: &Trail) -> Option<Literal> {
        let length = usize::from(self.words[clause as usize]);
        let (header, literals) = self.words[clause as usize..][..HEADER + length].split_at_mut(HEADER);
        let other = literals[0] ^ literals[1] ^ false_one;
        if trail.is_true(other) {
            return Some(other);
        }
        let first_left = |from: usize, to: usize| {
            literals[from..to]
                .iter()
                .position(|&literal| !trail.is_false(literal))
                .map(|offset| from + offset)
        };
        let cursor = usize::from(header[CURSOR]);
        let Some(place) = first_left(cursor, length).or_else(|| first_left(2, cursor)) else {
            return Some(other);
        };
        header[CURSOR] = place as u16;
        let found = literals[place];
        if trail.is_true(found) {
            return Some(found);
        }
        (literals[0], literals[1], literals[place]) = (other, found, false_one);
        self.watchers[usize::from(found)].push(Watcher { clause, blocker: other });
        None
    }
}
