//! What a step concludes, and sets of digits, in as few words as say it.

use super::{
    StepWriter,
    hidden::plural,
    ranges::{SHORTEST_RANGE, cell_series},
    writer::{agree, clauses},
};
use crate::{
    grid::{Cell, Digits},
    logic::{Candidate, kinds_of_digit, union},
    words::{gather, series},
};

/// So many cells can each have a clause of their own. By hand, for readability.
const FEW_CELLS: usize = 3;
/// The most digits that one clause rules out of cells that did not all have them. By hand, likewise.
const FEW_DIGITS: usize = 4;

impl StepWriter<'_> {
    /// "1, 2 and 3".
    pub(super) fn all_of(&self, digits: Digits) -> String {
        series(self.digits(digits), "and")
    }

    /// "1, 2 or 3", or "1 to 4 or 9".
    pub(super) fn any_of(&self, digits: Digits) -> String {
        series(self.in_runs(digits, " to "), "or")
    }

    /// Each digit, but a long run by its ends, with `link` between them.
    pub(super) fn in_runs(&self, digits: Digits, link: &str) -> Vec<String> {
        let digits: Vec<_> = self.digits(digits).collect();
        let written = |run: &[u8]| match run {
            [first, .., last] if run.len() >= SHORTEST_RANGE => vec![format!("{first}{link}{last}")],
            _ => run.iter().map(u8::to_string).collect(),
        };
        digits.chunk_by(|one, next| one + 1 == *next).flat_map(written).collect()
    }

    /// "odd", "low (1 to 4)", or the digits.
    pub(super) fn kind_of(&self, digits: Digits) -> String {
        let [parities, halves, ..] = kinds_of_digit(self.topology.board.digits());
        match digits.iter().next().filter(|_| digits.len() > 2) {
            Some(first) if parities.contains(&digits) => {
                ["even", "odd"][usize::from(self.digit(first) % 2)].to_owned()
            }
            Some(_) if halves.first() == Some(&digits) => format!("low ({})", self.any_of(digits)),
            Some(_) if halves.last() == Some(&digits) => format!("high ({})", self.any_of(digits)),
            _ => self.any_of(digits),
        }
    }

    /// "r1c1 is 4 or 5", "r1c1 is not 5", or "r1c1 is shaded".
    pub(super) fn holding(&self, cell: usize, digits: Digits) -> String {
        let plain = || (self.variable(cell), self.state_of(digits));
        let (subject, state) = self.hidden_state(cell, digits).unwrap_or_else(plain);
        format!("{subject} is {state}")
    }

    /// "r1c1 and r1c2 are not 5, and r1c3 is odd", as the cells stand. There is nothing for no cells.
    pub(super) fn holdings(&self, cells: &[usize]) -> Option<String> {
        self.holdings_of(cells.iter().map(|&cell| (cell, self.state.options(cell))))
    }

    /// The same under a supposition, which leaves each cell these digits.
    pub(super) fn holdings_of(&self, cells: impl Iterator<Item = (usize, Digits)>) -> Option<String> {
        self.clauses_of(cells.map(|(cell, left)| (self.variable(cell), None, self.state_of(left))))
    }

    /// "4 or 5", "odd", or "not 5".
    fn state_of(&self, digits: Digits) -> String {
        let others = self.topology.board.all_digits() - digits;
        if (1..=2).contains(&others.len()) && digits.len() > 5 {
            format!("not {}", self.any_of(others))
        } else {
            self.kind_of(digits)
        }
    }

    /// The step's eliminations as a clause: "r1c1 and r1c2 cannot be 7, and r1c3 must be 2 or 7".
    pub(super) fn conclusion(&self) -> String {
        self.conclusion_of(&self.step.eliminations)
    }

    /// The same for any candidates, which come cell by cell. Some may be gone already.
    pub(super) fn conclusion_of(&self, lost: &[Candidate]) -> String {
        let of_cell = |lost: &[Candidate]| {
            let digits: Digits = lost.iter().map(|lost| lost.digit).collect();
            (lost[0].cell, digits, self.state.options(lost[0].cell) - digits)
        };
        let changes: Vec<_> = lost.chunk_by(|one, other| one.cell == other.cell).map(of_cell).collect();
        self.changes(&changes).unwrap_or_else(|| "the rule has fewer ways left".to_owned())
    }

    /// For variables with what each loses and has left, a clause that names whichever is less. Among many
    /// variables it names what is left if more of them share that. There is none if no variable has a name.
    pub(super) fn changes(&self, changes: &[(usize, Digits, Digits)]) -> Option<String> {
        let sharing = |digits: Digits, part: fn(&(usize, Digits, Digits)) -> Digits| {
            changes.iter().filter(|change| part(change) == digits && changes.len() > FEW_CELLS).count()
        };
        let all_lost = union(changes.iter().map(|change| change.1));
        // Cells that end up without the same few digits share a clause, though some had lost a part of them before.
        let is_without = |&(cell, lost, left): &(usize, Digits, Digits)| {
            !self.topology.is_hidden(cell) && left.len() >= lost.len() && (left & all_lost).is_empty()
        };
        if all_lost.len() <= FEW_DIGITS && changes.iter().all(is_without) {
            let fact =
                |change: &(usize, _, _)| (self.variable(change.0), Some("cannot be"), self.any_of(all_lost));
            return self.clauses_of(changes.iter().map(fact));
        }
        self.clauses_of(changes.iter().filter_map(|&(cell, lost, left)| {
            let has_more_company = sharing(left, |change| change.2) > sharing(lost, |change| change.1);
            if self.topology.is_hidden(cell) {
                let (subject, state) = self.hidden_state(cell, left).filter(|_| !left.is_empty())?;
                Some((subject, None, state))
            } else if !left.is_empty() && (left.len() < lost.len() || has_more_company) {
                Some((self.variable(cell), Some("must be"), self.any_of(left)))
            } else {
                Some((self.variable(cell), Some("cannot be"), self.any_of(lost)))
            }
        }))
    }

    /// "r1c1 and r1c2 are shaded, and r1c3 is 5", for variables that have one value left.
    pub(super) fn values(&self, variables: &[usize]) -> Option<String> {
        self.clauses_of(variables.iter().filter_map(|&cell| {
            let (subject, state) = match self.topology.is_hidden(cell) {
                true => self.hidden_state(cell, self.state.options(cell))?,
                false => (self.variable(cell), self.any_of(self.state.options(cell))),
            };
            Some((subject, None, state))
        }))
    }

    /// Candidates, which come cell by cell, as a clause that rules them out.
    pub(super) fn losses(&self, candidates: &[Candidate]) -> String {
        let of_cell =
            |lost: &[Candidate]| (lost[0].cell, lost.iter().map(|lost| lost.digit).collect(), Digits::NONE);
        let changes: Vec<_> = candidates.chunk_by(|one, other| one.cell == other.cell).map(of_cell).collect();
        self.changes(&changes).unwrap_or_default()
    }

    /// Joins subjects that have the same verb and state. Without a verb, they are or it is.
    fn clauses_of(
        &self,
        facts: impl Iterator<Item = (String, Option<&'static str>, String)>,
    ) -> Option<String> {
        let mut groups = Vec::new();
        facts.for_each(|(subject, verb, state)| gather(&mut groups, (verb, state), subject));
        let clause = |((verb, state), subjects): ((Option<&str>, String), Vec<String>)| {
            let cells: Option<Vec<Cell>> = subjects.iter().map(|subject| subject.parse().ok()).collect();
            format!(
                "{} {} {}",
                cells.map_or_else(|| series(&subjects, "and"), |cells| cell_series(&cells, "and")),
                verb.unwrap_or(agree(subjects.len(), "is", "are")),
                agree(subjects.len(), state.clone(), plural(&state)),
            )
        };
        (!groups.is_empty()).then(|| clauses(groups.into_iter().map(clause).collect()))
    }
}
