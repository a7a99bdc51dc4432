//! Conflict analysis: resolution to the first UIP (unique implication point), then recursive clause minimisation.

use super::{
    clauses::Clauses,
    trail::{Literal, Reason, Trail, variable},
};

/// Bounds the recursion of minimisation. Set by hand: more may shorten a clause, at more work for each conflict.
const MAX_MINIMISING_DEPTH: usize = 24;

pub(super) enum Conflict {
    /// Two true candidates exclude each other. These are their negations.
    Exclusion([Literal; 2]),
    Clause(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// Its value follows from the clause's literals being false.
    Covered,
    Uncovered,
}

#[derive(Clone)]
pub(super) struct Analysis {
    /// The learned clause, with its asserting literal first.
    pub clause: Vec<Literal>,
    /// The variables that have a mark. The first `involved` had a part in the conflict.
    marked: Vec<usize>,
    involved: usize,
    marks: Vec<Mark>,
    /// For each true candidate, how many literals of the clause it made false by excluding them.
    victims: Vec<u16>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        let (marks, victims) = (vec![Mark::Unseen; variables], vec![0; variables]);
        Self { clause: Vec::new(), marked: Vec::new(), involved: 0, marks, victims }
    }

    /// Analyses a conflict above the root.
    pub fn run(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut Clauses) {
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);
        self.resolve(conflict, trail, clauses);
        self.blame_common_excluders(trail);
        self.involved = self.marked.len();
        let mut clause = std::mem::take(&mut self.clause);
        let depths =
            clause.iter().fold(0, |depths, &literal| depths | 1 << (trail.depths[variable(literal)] % 64));
        let first = clause[0];
        clause.retain(|&literal| {
            literal == first || !self.has_covered_reason(variable(literal), trail, clauses, depths, 0)
        });
        if let Some(deepest) = (1..clause.len()).max_by_key(|&place| trail.depths[variable(clause[place])]) {
            clause.swap(1, deepest);
        }
        self.clause = clause;
    }

    pub fn involved(&self) -> &[usize] {
        &self.marked[..self.involved]
    }

    /// Replaces the literals of the deepest guess by their reasons, the latest first, until one is left.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut Clauses) {
        self.clause.clear();
        self.clause.push(0);
        let mut pending = match conflict {
            Conflict::Exclusion(negations) => self.blame(&negations, trail),
            Conflict::Clause(clause) => self.blame_clause(clause, trail, clauses),
        };
        for &literal in trail.literals().iter().rev() {
            if self.marks[variable(literal)] == Mark::Unseen {
                continue;
            }
            pending -= 1;
            pending += match trail.reasons[variable(literal)] {
                Reason::ExcludedBy(excluder) if pending > 0 => self.blame(&[excluder ^ 1], trail),
                Reason::Clause(clause) if pending > 0 => self.blame_clause(clause, trail, clauses),
                _ => return self.clause[0] = literal ^ 1,
            };
        }
    }

    fn blame_clause(&mut self, clause: u32, trail: &Trail, clauses: &mut Clauses) -> usize {
        clauses.mark_used(clause);
        self.blame(clauses.literals(clause), trail)
    }

    /// Takes in false literals. Returns how many of the new ones are of the deepest guess.
    #[inline(always)]
    fn blame(&mut self, literals: &[Literal], trail: &Trail) -> usize {
        let mut deepest = 0;
        for &literal in literals {
            let (variable, depth) = (variable(literal), trail.depths[variable(literal)]);
            if self.marks[variable] == Mark::Unseen && depth > 0 {
                self.mark(variable, Mark::Covered);
                if depth == trail.depth() { deepest += 1 } else { self.clause.push(literal) }
            }
        }
        deepest
    }

    #[inline(always)]
    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }

    /// Where one true candidate made several literals false, adds its negation, so that minimisation drops them all.
    fn blame_common_excluders(&mut self, trail: &Trail) {
        let length = self.clause.len();
        let excluder = |literal| match trail.reasons[variable(literal)] {
            Reason::ExcludedBy(excluder) => Some(excluder),
            _ => None,
        };
        self.clause[1..]
            .iter()
            .filter_map(|&literal| excluder(literal))
            .for_each(|excluder| self.victims[variable(excluder)] += 1);
        for place in 1..length {
            if let Some(excluder) = excluder(self.clause[place])
                && std::mem::take(&mut self.victims[variable(excluder)]) > 1
            {
                self.blame(&[excluder ^ 1], trail);
            }
        }
    }

    /// `depths` has a bit for each depth of the clause. A value of any other depth rests on a guess that it lacks.
    fn has_covered_reason(
        &mut self,
        of: usize,
        trail: &Trail,
        clauses: &Clauses,
        depths: u64,
        nesting: usize,
    ) -> bool {
        let mut is_covered = |variable: usize| {
            let depth = trail.depths[variable];
            if self.marks[variable] == Mark::Unseen && depth > 0 {
                let is_covered = nesting < MAX_MINIMISING_DEPTH
                    && depths >> (depth % 64) & 1 != 0
                    && self.has_covered_reason(variable, trail, clauses, depths, nesting + 1);
                self.mark(variable, if is_covered { Mark::Covered } else { Mark::Uncovered });
            }
            self.marks[variable] != Mark::Uncovered
        };
        match trail.reasons[of] {
            Reason::Guess => false,
            Reason::ExcludedBy(excluder) => is_covered(variable(excluder)),
            Reason::Clause(clause) => clauses
                .literals(clause)
                .iter()
                .all(|&literal| variable(literal) == of || is_covered(variable(literal))),
        }
    }
}
