//! The assignment trail: the value, decision level and reason of each variable.

/// Twice a variable's number for "the cell holds the digit", plus one for its negation.
pub(super) type Literal = u16;

#[inline(always)]
pub(super) fn variable(literal: Literal) -> usize {
    usize::from(literal / 2)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Guess,
    /// This candidate, which excludes the variable's, is true.
    ExcludedBy(Literal),
    Clause(u32),
}

#[derive(Clone)]
pub(super) struct Trail {
    /// For each literal: 1 if it is true, −1 if it is false, and 0 if it is open.
    values: Vec<i8>,
    /// For each variable that has a value, the number of guesses then in force.
    pub depths: Vec<u16>,
    pub reasons: Vec<Reason>,
    /// The true literals in order. It has room for one more than there can be, so that recording needs no branch.
    literals: Vec<Literal>,
    length: usize,
    /// How many of them have been propagated.
    announced: usize,
    /// For each guess in force, its place among them.
    guesses: Vec<usize>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![0; 2 * variables],
            depths: vec![0; variables],
            reasons: vec![Reason::Guess; variables],
            literals: vec![0; variables + 1],
            length: 0,
            announced: 0,
            guesses: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[usize::from(literal)] > 0
    }

    #[inline(always)]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[usize::from(literal)] < 0
    }

    #[inline(always)]
    pub fn is_open(&self, literal: Literal) -> bool {
        self.values[usize::from(literal)] == 0
    }

    #[inline(always)]
    pub fn depth(&self) -> u16 {
        self.guesses.len() as u16
    }

    #[inline(always)]
    pub fn literals(&self) -> &[Literal] {
        &self.literals[..self.length]
    }

    /// The guesses in force, the latest first.
    pub fn guesses(&self) -> impl Iterator<Item = Literal> {
        self.guesses.iter().rev().map(|&place| self.literals[place])
    }

    /// Makes an open literal true.
    #[inline(always)]
    pub fn set(&mut self, literal: Literal, reason: Reason) {
        (self.values[usize::from(literal)], self.values[usize::from(literal ^ 1)]) = (1, -1);
        (self.depths[variable(literal)], self.reasons[variable(literal)]) = (self.depth(), reason);
        self.literals[self.length] = literal;
        self.length += 1;
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.length);
        self.set(literal, Reason::Guess);
    }

    /// Makes all the `negations`, which are different, true because `excluder` is. Fails with one that is false.
    #[inline(always)]
    pub fn deny(&mut self, negations: &[Literal], excluder: Literal) -> Result<(), Literal> {
        let (mut end, mut fails) = (self.length, false);
        for &negation in negations {
            self.literals[end] = negation;
            end += usize::from(self.is_open(negation));
            fails |= self.is_false(negation);
        }
        if fails && let Some(&negation) = negations.iter().find(|&&negation| self.is_false(negation)) {
            return Err(negation);
        }
        (self.length..end).for_each(|place| self.set(self.literals[place], Reason::ExcludedBy(excluder)));
        Ok(())
    }

    /// The next true literal to propagate.
    #[inline(always)]
    pub fn announce(&mut self) -> Option<Literal> {
        let literal = *self.literals().get(self.announced)?;
        self.announced += 1;
        Some(literal)
    }

    /// Forgets all but the first `depth` guesses and what followed from them.
    pub fn undo_to(&mut self, depth: u16) {
        let Some(&place) = self.guesses.get(usize::from(depth)) else { return };
        for &literal in &self.literals[place..self.length] {
            (self.values[usize::from(literal)], self.values[usize::from(literal ^ 1)]) = (0, 0);
        }
        (self.length, self.announced) = (place, place);
        self.guesses.truncate(depth.into());
    }
}
