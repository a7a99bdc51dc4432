//! Restates a rule that makes a 3×3 magic square by equal sums as the eight lines of 15 that a person sees in it.

use ninefold_solver::peers::Peers;

use crate::model::{Constraint, Position, Primitive, Term};

/// By place among the nine cells, in reading order.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
/// Every square whose lines make 15 is an affine combination of these.
const SQUARES: [[i64; 9]; 3] = [[5; 9], [2, 7, 6, 9, 5, 1, 4, 3, 8], [6, 7, 2, 1, 5, 9, 8, 3, 4]];
/// Nine cells less the two degrees of freedom of those squares.
const FULL_RANK: usize = 7;
/// Ranks are taken modulo a prime, which cannot overflow and never overstates one.
const PRIME: i64 = 10_007;

/// The lines, if they say just what the constraints of one rule say of nine different digits.
pub(super) fn magic_lines(of_rule: &[&Constraint], digits: usize, peers: &Peers) -> Option<[Primitive; 8]> {
    (digits == 9 && of_rule.len() + 1 >= FULL_RANK).then_some(())?;
    let balances = of_rule.iter().map(|constraint| match &constraint.primitive {
        Primitive::Sum { terms, total: 0 } => Some(terms),
        _ => None,
    });
    let balances: Vec<_> = balances.collect::<Option<_>>()?;
    let mut cells: Vec<_> = balances.iter().copied().flatten().map(|term| term.cell).collect();
    cells.sort_unstable();
    cells.dedup();
    let cells: [Position; 9] = cells.try_into().ok()?;
    let weights = |terms: &Vec<Term>| {
        cells.map(|cell| terms.iter().find(|term| term.cell == cell).map_or(0, |term| term.weight))
    };
    let mut rows: Vec<_> = balances.into_iter().map(weights).collect();
    let holds = |row: &[i64; 9]| {
        let product = |(&weight, digit): (&i64, i64)| i128::from(weight) * i128::from(digit);
        SQUARES.into_iter().all(|square| row.iter().zip(square).map(product).sum::<i128>() == 0)
    };
    (rows.iter().all(holds) && peers.all_see(&cells.map(usize::from))).then_some(())?;
    // Nine different digits have a known total.
    rows.push([1; 9]);
    let line = |line: [usize; 3]| Primitive::Sum {
        terms: line.map(|at| Term { cell: cells[at], weight: 1 }).to_vec(),
        total: 15,
    };
    (rank(rows) == FULL_RANK).then(|| LINES.map(line))
}

fn rank(mut rows: Vec<[i64; 9]>) -> usize {
    rows.iter_mut().flatten().for_each(|entry| *entry %= PRIME);
    let mut rank = 0;
    for column in 0..9 {
        let Some(at) = rows.iter().position(|row| row[column] != 0) else { continue };
        let pivot = rows.swap_remove(at);
        for row in &mut rows {
            *row = std::array::from_fn(|at| (row[at] * pivot[column] - pivot[at] * row[column]) % PRIME);
        }
        rank += 1;
    }
    rank
}
