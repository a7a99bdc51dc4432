//! Two slow solvers that share nothing with the real one.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::random::{cells_of, holds};
use crate::{
    grid::Digits,
    model::{Model, Primitive},
};

/// Calls `visit` with every way to pick a digit from each domain.
fn each_pick(domains: &[Digits], picked: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
    let Some(domain) = domains.get(picked.len()) else { return visit(picked) };
    for digit in domain.iter() {
        picked.push(digit);
        each_pick(domains, picked, visit);
        picked.pop();
    }
}

pub fn is_solution(model: &Model, grid: &[u8]) -> bool {
    model.domains.iter().zip(grid).all(|(domain, &digit)| domain.contains(digit))
        && model.constraints.iter().all(|constraint| {
            let held: Vec<u8> =
                cells_of(&constraint.primitive).iter().map(|&cell| grid[usize::from(cell)]).collect();
            holds(&constraint.primitive, &held, model.board.digits())
        })
}

pub fn solutions_by_brute_force(model: &Model) -> Vec<Vec<u8>> {
    let mut solutions = Vec::new();
    each_pick(&model.domains, &mut Vec::new(), &mut |grid| {
        if is_solution(model, grid) {
            solutions.push(grid.to_vec());
        }
    });
    solutions
}

/// Counts up to `limit` solutions with a SAT solver, which gets a clause for each forbidden tuple.
pub fn count_by_sat(model: &Model, limit: u64) -> u64 {
    let mut sat = BasicSolver::default();
    let digits = model.board.digits();
    let literals: Vec<Vec<Lit>> = model
        .domains
        .iter()
        .map(|_| (0..digits).map(|_| Lit::new(sat.new_var_default(), true)).collect())
        .collect();
    let literal = |cell: usize, digit: u8| literals[cell][usize::from(digit - 1)];
    for (cell, domain) in model.domains.iter().enumerate() {
        sat.add_clause_reuse(&mut domain.iter().map(|digit| literal(cell, digit)).collect());
    }
    let mut forbid = |primitive: &Primitive| {
        let cells: Vec<usize> = cells_of(primitive).into_iter().map(usize::from).collect();
        let domains: Vec<Digits> = cells.iter().map(|&cell| model.domains[cell]).collect();
        each_pick(&domains, &mut Vec::new(), &mut |held| {
            if !holds(primitive, held, digits) {
                sat.add_clause_reuse(
                    &mut cells.iter().zip(held).map(|(&cell, &digit)| !literal(cell, digit)).collect(),
                );
            }
        });
    };
    for constraint in &model.constraints {
        let Primitive::Distinct { cells, .. } = &constraint.primitive else {
            forbid(&constraint.primitive);
            continue;
        };
        for (at, &cell) in cells.iter().enumerate() {
            cells[..at]
                .iter()
                .for_each(|&other| forbid(&Primitive::Distinct { cells: vec![cell, other], house: None }));
        }
    }
    let mut count = 0;
    while count < limit && sat.solve_limited(&[]) == lbool::TRUE {
        count += 1;
        let chosen = |(cell, domain): (usize, &Digits)| {
            domain
                .iter()
                .map(|digit| literal(cell, digit))
                .find(|&literal| sat.value_lit(literal) == lbool::TRUE)
        };
        let mut other_grid =
            model.domains.iter().enumerate().filter_map(chosen).map(|literal| !literal).collect();
        sat.add_clause_reuse(&mut other_grid);
    }
    count
}
