//! The linear relaxation, by the relaxation method of Agmon and Motzkin: a point with a real number for each cell is
//! projected onto each inequality that it breaks. The inequalities are the rows, the cells' bounds, and that any `k`
//! cells of an all-different group add up to at least its `k` smallest digits and at most its `k` largest.
//!
//! Each move adds a whole multiple of an inequality, so the moves together are an inequality that every solution
//! meets. If no point meets them all, the point goes round in a circle while that inequality's bound grows, until it is
//! a Farkas certificate. The arithmetic is exact.

use super::Row;
use crate::{
    limits::Stopped,
    model::{Position, Term},
    propagate::{
        bits::{Mask, is_fixed, largest, ones, smallest},
        lists::Lists,
        meter::Meter,
    },
};

/// Coordinates are fixed-point numbers, and this is their 1. Set by hand, like the tolerance below.
const UNIT: i64 = 1 << 20;
/// A point that moves less than this in a sweep is taken to meet everything.
const AT_REST: i64 = UNIT >> 10;

struct Walk {
    point: Vec<i64>,
    /// In every solution, the digits weighted by `point - start` add up to at least `bound`.
    start: Vec<i64>,
    bound: i128,
    /// The longest move of the present sweep.
    longest: i64,
}

impl Walk {
    /// Projects the point onto `least <= terms <= most`.
    fn project(&mut self, terms: impl Iterator<Item = Term> + Clone, least: i64, most: i64) {
        let (value, norm) = terms.clone().fold((0, 0), |(value, norm), Term { cell, weight }| {
            (value + weight * self.point[usize::from(cell)], norm + weight * weight)
        });
        let step = (value.clamp(least * UNIT, most * UNIT) - value) / norm;
        terms.for_each(|term| self.point[usize::from(term.cell)] += step * term.weight);
        self.bound += i128::from(step) * i128::from(if step > 0 { least } else { most });
        self.longest = self.longest.max(step.abs());
    }

    /// Projects onto the inequality of a group that the point breaks most, from below and then from above.
    fn spread(&mut self, cells: &mut [Position], digits: &mut [i64]) {
        for sign in [1, -1] {
            cells.sort_by_key(|&cell| sign * self.point[usize::from(cell)]);
            let (mut value, mut total, mut worst) = (0, 0, (0, 0, 0));
            for (count, (&cell, digit)) in (1..).zip(cells.iter().zip(&*digits)) {
                (value, total) = (value + sign * self.point[usize::from(cell)], total + sign * digit);
                worst = worst.max(((total * UNIT - value) / count, count as usize, total));
            }
            if let (1.., count, total) = worst {
                self.project(
                    cells[..count].iter().map(|&cell| Term { cell, weight: sign }),
                    total,
                    i32::MAX.into(),
                );
            }
            digits.reverse();
        }
    }

    fn is_certificate(&self, domains: &[Mask]) -> bool {
        let weights = self.point.iter().zip(&self.start).map(|(now, start)| now - start);
        let most = |(weight, &domain): (i64, &Mask)| {
            i128::from(weight) * i128::from(if weight > 0 { largest(domain) } else { smallest(domain) })
        };
        weights.zip(domains).map(most).sum::<i128>() < self.bound
    }
}

pub(super) fn refutes(
    rows: &[Row],
    groups: &Lists<Position>,
    domains: &[Mask],
    work: u64,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let open_part = |group: &[Position]| {
        let cells: Vec<_> =
            group.iter().copied().filter(|&cell| !is_fixed(domains[usize::from(cell)])).collect();
        let digits = cells.iter().fold(0, |digits, &cell| digits | domains[usize::from(cell)]);
        (cells, ones(digits).map(|bit| bit as i64 + 1).collect::<Vec<_>>())
    };
    let mut open: Vec<_> = groups.iter().map(open_part).collect();
    let cost = 12 * domains.len()
        + 24 * groups.total()
        + rows.iter().map(|row| 8 + 3 * row.terms.len()).sum::<usize>();
    let point: Vec<i64> =
        domains.iter().map(|&domain| (smallest(domain) + largest(domain)) * UNIT / 2).collect();
    let mut walk = Walk { start: point.clone(), point, bound: 0, longest: 0 };
    for sweep in 1..=work / cost as u64 {
        meter.add_work(cost)?;
        rows.iter().for_each(|row| walk.project(row.terms.iter().copied(), row.least, row.most));
        open.iter_mut().for_each(|(cells, digits)| walk.spread(cells, digits));
        for (cell, &domain) in (0..).zip(domains) {
            walk.project([Term { cell, weight: 1 }].into_iter(), smallest(domain), largest(domain));
        }
        if walk.is_certificate(domains) {
            return Ok(true);
        }
        if std::mem::take(&mut walk.longest) < AT_REST {
            break;
        }
        // The way to the circle only weakens the certificate.
        if sweep.is_power_of_two() {
            walk.start.clone_from(&walk.point);
            walk.bound = 0;
        }
    }
    Ok(false)
}
