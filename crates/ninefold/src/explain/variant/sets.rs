//! The fillings of a clue as sets of digits, for a step in which their order plays no part.

use std::collections::BTreeSet;

use super::{
    demands::is_whole_clue,
    labels::{MOST_DIGITS, heading, open_cells, open_seats, unordered, weight_at},
    sums,
};
use crate::{
    explain::StepWriter,
    grid::Digits,
    logic::{Candidate, Case, Cases, ConstraintRef, Split},
    model::Primitive,
    words::{gather, series},
};

pub(super) struct Sets<'a> {
    subject: ConstraintRef<'a>,
    cases: &'a Cases,
    /// The seats of the empty cells. Those of one side may swap digits: they have the same weight, if any.
    sides: Vec<Vec<usize>>,
    /// Each is a filling with the digits of each side in rising order.
    sets: BTreeSet<Vec<Digits>>,
}

impl<'a> Sets<'a> {
    /// There are none if they are too many to take in.
    pub fn of(writer: &StepWriter, subject: ConstraintRef<'a>, cases: &'a Cases) -> Option<Self> {
        let is_filling = |case: Case| case.options.iter().all(|options| options.len() == 1);
        (matches!(cases.split, Split::Filling | Split::Row) && cases.iter().all(is_filling)).then_some(())?;
        let mut sides = Vec::new();
        open_seats(writer, cases)
            .for_each(|seat| gather(&mut sides, weight_at(subject, cases.cells[seat]), seat));
        let sides = Vec::from_iter(sides.into_iter().map(|(_, seats)| seats));
        let sorted = |case: Case| {
            let mut filling = case.options.to_vec();
            for side in &sides {
                let mut digits = Vec::from_iter(side.iter().map(|&seat| filling[seat]));
                digits.sort_unstable();
                side.iter().zip(digits).for_each(|(&seat, digit)| filling[seat] = digit);
            }
            filling
        };
        let sets = BTreeSet::from_iter(cases.iter().map(sorted));
        (sets.len() * open_seats(writer, cases).count() <= MOST_DIGITS).then_some(Self {
            subject,
            cases,
            sides,
            sets,
        })
    }

    pub fn len(&self) -> usize {
        self.sets.len()
    }

    /// Whether no set has the digit on the side of that cell.
    pub fn rule_out(&self, lost: Candidate) -> bool {
        let side =
            self.sides.iter().filter(|side| side.iter().any(|&seat| self.cases.cells[seat] == lost.cell));
        side.flatten().all(|&seat| self.sets.iter().all(|set| !set[seat].contains(lost.digit)))
    }

    /// Whether the cells have all of a side or none of it.
    pub fn has_whole_sides(&self, cells: &[usize]) -> bool {
        let has = |&seat: &usize| cells.contains(&self.cases.cells[seat]);
        self.sides.iter().all(|side| side.iter().all(has) || !side.iter().any(has))
    }

    /// "It can be only {2, 4} or {4, 8}", without a full stop, to follow the `statement`.
    pub fn listing(&self, writer: &StepWriter, statement: &str) -> String {
        let Self { subject, cases, .. } = *self;
        if let Some(left) = sums::as_equation(writer, subject) {
            let ways = series(self.sets.iter().map(|set| sums::filled(writer, &left, set)), "or");
            let order = if self.sides.iter().any(|side| side.len() > 1) { " (in any order)" } else { "" };
            let heading = heading(writer, subject, cases, statement);
            return format!("{} can be only {ways}{order}", heading.as_deref().unwrap_or("That"));
        }
        let is_whole =
            open_cells(writer, cases).count() == subject.cells().len() && is_whole_clue(writer, subject);
        let cells = match subject.single().map(|clue| &clue.primitive) {
            _ if !is_whole => writer.all(open_cells(writer, cases)),
            // The full statement of a pair is about its two cells.
            Some(Primitive::Pair { .. }) if !statement.ends_with(':') => "They".to_owned(),
            _ => "It".to_owned(),
        };
        let written = |set: &Vec<Digits>| {
            let digits = open_seats(writer, cases).map(|seat| writer.any_of(set[seat]));
            unordered(digits, subject.single().is_some_and(sums::is_plain))
        };
        format!("{cells} can be only {}", series(self.sets.iter().map(written), "or"))
    }
}
