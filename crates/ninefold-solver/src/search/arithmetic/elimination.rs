//! Gaussian elimination modulo a prime. Equations with no solution there have none in whole numbers.

use super::Row;
use crate::{
    limits::Stopped,
    propagate::{
        bits::{Mask, ones, smallest},
        meter::Meter,
    },
};

/// The large one finds equations that contradict each other outright, and the small ones parity and its like.
pub(super) const PRIMES: [i64; 4] = [(1 << 31) - 1, 2, 3, 5];
/// The most numbers in the matrix, which bounds its memory. Set by hand.
const MOST_ENTRIES: usize = 1 << 20;

/// Whether the equations have no solution modulo the prime. Returns `None` if about so much work does not tell.
pub(super) fn refutes(
    rows: &[Row],
    domains: &[Mask],
    prime: i64,
    work: u64,
    meter: &mut Meter,
) -> Result<Option<bool>, Stopped> {
    let until = meter.work + work;
    // Each with the column that it clears. The last column is the total.
    let mut basis: Vec<(usize, Vec<i64>)> = Vec::new();
    for row in rows.iter().filter(|row| row.least == row.most) {
        if basis.len() * domains.len() > MOST_ENTRIES {
            break;
        } else if meter.work > until {
            return Ok(None);
        }
        let mut equation = residues(row, domains, prime);
        meter.add_work(equation.len() + basis.len())?;
        for (pivot, earlier) in &basis {
            let (own, other) = (equation[*pivot], earlier[*pivot]);
            if own != 0 {
                meter.add_work(4 * equation.len())?;
                equation.iter_mut().zip(earlier).for_each(|(a, b)| *a = (*a * other - b * own) % prime);
            }
        }
        match equation.iter().position(|&entry| entry != 0) {
            Some(pivot) if pivot == domains.len() => return Ok(Some(true)),
            Some(pivot) => basis.push((pivot, equation)),
            None => {}
        }
    }
    Ok(Some(false))
}

/// The weight of each cell, then the total. A cell whose digits all leave one remainder counts as a constant.
fn residues(row: &Row, domains: &[Mask], prime: i64) -> Vec<i64> {
    let (mut equation, mut total) = (vec![0; domains.len()], row.least);
    for term in &row.terms {
        let domain = domains[usize::from(term.cell)];
        if ones(domain).all(|bit| (bit as i64 + 1 - smallest(domain)) % prime == 0) {
            total -= term.weight * smallest(domain);
        } else {
            equation[usize::from(term.cell)] = term.weight % prime;
        }
    }
    equation.push(total % prime);
    equation
}
