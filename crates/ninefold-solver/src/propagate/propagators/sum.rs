//! A linear equation, by bounds consistency that knows of all-different. The cells are split into *parts*: cells of one
//! weight that all see each other, and so reach fewer totals than their bounds suggest.
//!
//! This is the search's form. [`subset_sum`](super::subset_sum) is the logic's, and says why there are two.

use std::borrow::Cow;

use fearless_simd::dispatch;

use super::{
    Propagate, Scratch, room,
    totals::{Span, gather_open, narrow_distinct, pair_with_sum},
};
use crate::{
    model::{Position, Term},
    propagate::{
        bits::{Mask, ones, shifted},
        cliques::Splitter,
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

/// Up to this weight, no total of a whole board overflows.
const MAX_WEIGHT: u64 = 1 << 32;

#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub length: usize,
    pub weight: i64,
}

/// The cells of a part that are not fixed, as a range of the scratch buffers.
#[derive(Clone, Copy, Default)]
pub(crate) struct OpenPart {
    start: usize,
    end: usize,
    weight: i64,
    span: Span,
}

#[derive(Clone)]
pub(crate) struct Sum {
    /// Part after part.
    pub cells: Vec<Position>,
    pub parts: Vec<Part>,
    pub total: i64,
}

impl Sum {
    /// Returns `None` if the numbers are too large for this propagator.
    pub fn new(terms: &[Term], total: i64, peers: &impl Splitter) -> Option<Self> {
        if total.unsigned_abs() > MAX_WEIGHT
            || terms.iter().any(|term| term.weight.unsigned_abs() > MAX_WEIGHT)
        {
            return None;
        }
        let mut sum = Self { cells: Vec::with_capacity(terms.len()), parts: Vec::new(), total };
        let mut terms = Cow::Borrowed(terms);
        if !terms.is_sorted_by_key(|term| term.weight) {
            terms.to_mut().sort_by_key(|term| term.weight);
        }
        let mut cells = Vec::with_capacity(terms.len());
        for alike in terms.chunk_by(|a, b| a.weight == b.weight) {
            cells.clear();
            cells.extend(alike.iter().map(|term| term.cell));
            peers.split(&cells, |part| {
                sum.cells.extend(part);
                sum.parts.push(Part { length: part.len(), weight: alike[0].weight });
            });
        }
        Some(sum)
    }

    /// The weight and the cells of each part.
    pub fn parts(&self) -> impl Iterator<Item = (i64, &[Position])> {
        let mut rest = self.cells.as_slice();
        self.parts.iter().map(move |part| (part.weight, rest.split_off(..part.length).unwrap_or_default()))
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.parts().flat_map(|(weight, cells)| cells.iter().map(move |&cell| Term { cell, weight }))
    }

    /// The total of the digits, if they are all different and of one unit weight.
    pub fn cage_total(&self) -> Option<i64> {
        let &[Part { weight: sign @ (1 | -1), .. }] = self.parts.as_slice() else { return None };
        Some(sign * self.total)
    }

    /// Returns digits that some open cell must hold.
    #[inline(always)]
    fn narrow(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        let cells = room(&mut scratch.cells, self.cells.len());
        let domains = room(&mut scratch.masks, self.cells.len());
        let parts = room(&mut scratch.parts, self.parts.len());
        let (mut total, mut read, mut open, mut open_parts) = (self.total, 0, 0, 0);
        for &Part { length, weight } in &self.parts {
            let (count, fixed) = gather_open(
                &self.cells[read..read + length],
                store,
                &mut cells[open..],
                &mut domains[open..],
            );
            let part = &mut parts[open_parts];
            (part.start, part.end, part.weight) = (open, open + count, weight);
            open_parts += usize::from(count > 0);
            total -= weight * fixed;
            read += length;
            open += count;
        }
        let domains = &mut domains[..open];
        let required = match &mut parts[..open_parts] {
            [] => return ensure(total == 0).map(|()| 0),
            [part] => {
                let share = floor_div(total * part.weight.signum(), part.weight.abs());
                ensure(share * part.weight == total)?;
                narrow_distinct(domains, share, 0)?
            }
            parts if open <= 3 && parts.iter().all(|part| part.weight.abs() == 1) => {
                narrow_few(domains, parts, total);
                0
            }
            parts => narrow_by_spans(domains, parts, total).map(|()| 0)?,
        };
        cells.iter().zip(domains).try_for_each(|(&cell, domain)| store.keep(cell, *domain)).map(|()| required)
    }
}

impl Propagate for Sum {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        8 + 6 * self.cells.len()
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        dispatch!(scratch.level, _ => self.narrow(store, scratch))
    }
}

#[inline(always)]
fn floor_div(number: i64, divisor: i64) -> i64 {
    if divisor == 1 { number } else { number.div_euclid(divisor) }
}

/// Settles two or three cells of weight 1 or -1, in at least two parts, exactly.
#[inline(always)]
fn narrow_few(domains: &mut [Mask], parts: &[OpenPart], total: i64) {
    let (first_part, last_part) = (&parts[0], &parts[parts.len() - 1]);
    // The pair is a part of two cells if there is one.
    let (pair, lone, signs, lone_sign) = match (first_part.end, last_part.start) {
        (2, _) => (0, 2, [first_part.weight; 2], last_part.weight),
        (_, 1) if domains.len() == 3 => (1, 0, [last_part.weight; 2], first_part.weight),
        _ => (0, 2, [first_part.weight, parts[1].weight], last_part.weight),
    };
    let (first, second, distinct) = (domains[pair], domains[pair + 1], parts.len() < domains.len());
    let settle = |total: i64| {
        let total = total * signs[0];
        if signs[0] == signs[1] {
            pair_with_sum(first, second, total, distinct)
        } else {
            (first & shifted(second, total), second & shifted(first, -total))
        }
    };
    let Some(&lone_domain) = domains.get(lone) else {
        (domains[0], domains[1]) = settle(total);
        return;
    };
    let mut kept = [0; 3];
    for bit in ones(lone_domain) {
        let (first, second) = settle(total - lone_sign * (bit as i64 + 1));
        kept = [kept[0] | first, kept[1] | second, kept[2] | Mask::from(first != 0) << bit];
    }
    [domains[pair], domains[pair + 1], domains[lone]] = kept;
}

/// Gives each part the room that the extremes of the others leave.
#[inline(always)]
fn narrow_by_spans(domains: &mut [Mask], parts: &mut [OpenPart], total: i64) -> Propagation {
    let (mut rise, mut fall) = (total, -total);
    for part in &mut *parts {
        part.span = Span::of(&domains[part.start..part.end])?;
        let ends = (part.weight * part.span.least, part.weight * part.span.most);
        rise -= ends.0.min(ends.1);
        fall += ends.0.max(ends.1);
    }
    ensure(rise >= 0 && fall >= 0)?;
    for OpenPart { start, end, weight, span } in parts {
        let (up, down) = if *weight > 0 { (rise, fall) } else { (fall, rise) };
        let least = span.most - floor_div(down, weight.abs());
        let most = span.least + floor_div(up, weight.abs());
        if least > span.least || most < span.most {
            domains[*start..*end].iter_mut().for_each(|domain| *domain &= span.allowed(*domain, least, most));
        }
    }
    Ok(())
}
