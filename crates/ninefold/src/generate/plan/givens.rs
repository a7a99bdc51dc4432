//! Which cells must, may and may not be given.

use serde_json::Value;

use super::{Span, Symmetries};
use crate::{
    document::Document,
    error::{Error, Result},
    grid::Board,
    json::{reading, reading::Members},
};

#[derive(Clone, Debug)]
pub(crate) struct Givens {
    /// `None` leaves the number to the generator.
    pub count: Option<Span>,
    /// The positions that are always given.
    pub forced: Vec<usize>,
    /// The other positions that may be, in groups that come and go together.
    pub orbits: Vec<Vec<usize>>,
}

/// For each position, whether it must be given, if that is settled.
type Mask = Vec<Option<bool>>;

impl Givens {
    /// Reads the request's `givens`, and writes the digits that it fixes into `base`.
    pub(super) fn read(value: Option<&Value>, base: &mut Document, symmetries: &Symmetries) -> Result<Self> {
        let mut mask: Mask = vec![None; base.board.positions()];
        let mut count = None;
        match value {
            Some(Value::Array(_)) => {
                mask = base.givens.entries().iter().map(|entry| entry.map(|digit| digit != 0)).collect();
            }
            Some(value) => {
                let mut members = Members::of(value)?;
                count = members.optional("count", Span::read)?;
                mask = members.optional("mask", |value| read_mask(value, &base.board))?.unwrap_or(mask);
                members.optional("values", |value| read_values(value, base, &mut mask))?;
                members.finish()?;
            }
            None => {}
        }
        let givens = Self::group(count, &mask, &base.board, symmetries)?;
        givens.check_count().map(|()| givens)
    }

    fn group(count: Option<Span>, mask: &Mask, board: &Board, symmetries: &Symmetries) -> Result<Self> {
        let mut givens = Self { count, forced: Vec::new(), orbits: Vec::new() };
        for cell in board.cells() {
            let orbit: Vec<usize> =
                symmetries.images(&[cell], board).iter().map(|image| board.position(image[0])).collect();
            if orbit.iter().min() != orbit.first() {
                continue;
            }
            let marked =
                |given| orbit.iter().find(|&&at| mask[at] == Some(given)).map(|&at| board.cell_at(at));
            match (marked(true), marked(false)) {
                (Some(given), Some(empty)) => {
                    let cause =
                        format!("{given} must be given and {empty} empty, but the symmetry pairs them");
                    return Err(Error::invalid(cause).with_fix("free one of them, or drop the symmetry"));
                }
                (Some(_), None) => givens.forced.extend(orbit),
                (None, None) => givens.orbits.push(orbit),
                (None, Some(_)) => {}
            }
        }
        Ok(givens)
    }

    /// Refuses a count that no choice of orbits adds up to.
    fn check_count(&self) -> Result<()> {
        let mut reachable = vec![false; self.most_possible() + 1];
        reachable[self.forced.len()] = true;
        for orbit in &self.orbits {
            (orbit.len()..reachable.len())
                .rev()
                .for_each(|count| reachable[count] |= reachable[count - orbit.len()]);
        }
        let span = self.span();
        let counts = (0..reachable.len()).filter(|&count| reachable[count]);
        match counts.min_by_key(|&count| span.nearest(count).abs_diff(count)) {
            Some(nearest) if !span.contains(nearest) => {
                let cause = format!("the board, its fixed cells and its symmetry do not allow {span} givens");
                Err(Error::invalid(cause)
                    .with_fix(format!("the nearest number that they allow is {nearest}")))
            }
            _ => Ok(()),
        }
    }

    pub fn span(&self) -> Span {
        self.count.unwrap_or(Span::ANY)
    }

    pub fn most_possible(&self) -> usize {
        self.forced.len() + self.orbits.iter().map(Vec::len).sum::<usize>()
    }
}

fn read_mask(value: &Value, board: &Board) -> Result<Mask> {
    let mask = reading::exactly(value, board.positions(), |entry| match entry.as_u64() {
        Some(mark @ (0 | 1)) => Ok(Some(mark == 1)),
        None if entry.is_null() => Ok(None),
        _ => Err(reading::expected("1, 0 or null", entry)),
    })?;
    match (0..mask.len()).find(|&at| board.is_hole(at) && mask[at] == Some(true)) {
        Some(at) => Err(Error::invalid(format!("{} is a hole, so it cannot be given", board.cell_at(at)))
            .under_item(at)
            .with_fix("write null")),
        None => Ok(mask),
    }
}

fn read_values(value: &Value, base: &mut Document, mask: &mut Mask) -> Result<()> {
    let board = &base.board;
    let mut digits = vec![0; board.positions()];
    for (name, digit) in reading::object(value)? {
        let at = board.position(reading::cell_named(name, board)?);
        digits[at] = reading::digit_index(digit, board.range()).map_err(|error| error.under(name))?;
        if mask[at].replace(true) == Some(false) {
            return Err(Error::invalid(format!("the mask keeps {name} empty"))
                .with_fix("drop the value, or free the cell"));
        }
    }
    base.givens = board.fill(|at| digits[at]);
    Ok(())
}
