//! Lowers the clues about found regions that read the borders between cells, from which the solver and the logic learn
//! far more than from the regions' numbers.

use std::sync::Arc;

use crate::{
    expression::{Argument, Formula},
    grid::{Cell, Digits, Variable},
    model::{Builder, Join, Var},
    rules::{Geometry, unroll::fold},
};

/// What a clue counts along its rays.
#[derive(Clone, Copy)]
pub(super) enum Tally {
    Seen { with_itself: bool },
    BordersInAll,
    BordersOnEach,
}

/// The joins between each cell and the next.
fn joins(formula: &Formula, cells: &[Cell], geometry: &Geometry, model: &mut Builder) -> Vec<Var> {
    let (layer, _) = formula.surroundings.regions.as_ref().expect("the clue lies in a chaos construction");
    let join = |pair: &[Cell]| {
        let [a, b] = [0, 1].map(|at| geometry.var(&Variable::Layer(Arc::clone(layer), pair[at]), model));
        model.same_region(a, b).expect("reading limits the hidden variables")
    };
    cells.windows(2).map(join).collect()
}

/// A border, or cells that share a region.
pub(super) fn lower_link(
    formula: &Formula,
    cells: &[Cell],
    is_joined: bool,
    geometry: &Geometry,
    model: &mut Builder,
) {
    let value = if is_joined { Join::TOGETHER } else { Join::APART };
    for join in joins(formula, cells, geometry, model) {
        model.domain(join, Digits::only(value));
    }
}

pub(super) fn lower_rays(
    formula: &Formula,
    tally: Tally,
    stated: Option<u64>,
    geometry: &Geometry,
    model: &mut Builder,
) {
    for (instance, _) in &formula.instances {
        let [Argument::Cell(cell), Argument::List(rays)] = &instance.arguments[..] else { continue };
        let rays = Vec::from_iter(rays.iter().map(|ray| joins(formula, &ray.cells(), geometry, model)));
        // The result that the clue demands for each digit of its cell.
        let stated = stated.map(|value| value.min(u32::MAX.into()) as i64);
        let digits = Variable::Cell(*cell).values(model.range());
        let results: Vec<i64> = digits.into_iter().map(|digit| stated.unwrap_or(digit)).collect();
        match tally {
            Tally::Seen { with_itself } => count_seen(&rays, *cell, &results, with_itself.into(), model),
            Tally::BordersInAll => count_borders(&rays.concat(), *cell, &results, model),
            Tally::BordersOnEach => rays.iter().for_each(|ray| count_borders(ray, *cell, &results, model)),
        }
    }
}

/// The state is the cells seen so far, and whether the present ray is unbroken.
fn count_seen(rays: &[Vec<Var>], cell: Cell, results: &[i64], own: i64, model: &mut Builder) {
    let is_first: Vec<bool> = rays.iter().flat_map(|ray| (0..ray.len()).map(|at| at == 0)).collect();
    let look = |index: usize, &(seen, is_unbroken): &(i64, bool), value: u8| match is_first.get(index) {
        Some(&is_first) => {
            let sees = (is_first || is_unbroken) && value == Join::TOGETHER;
            Some((seen + i64::from(sees), sees))
        }
        None => (results[usize::from(value - 1)] == seen).then_some((0, false)),
    };
    fold(model, &[rays.concat(), vec![cell.into()]].concat(), [(own, false)], look, |_| true);
}

fn count_borders(joins: &[Var], cell: Cell, results: &[i64], model: &mut Builder) {
    let amounts = [1, 2].map(|value| -i64::from(value == Join::APART));
    let borders = joins.iter().map(|&join| (join, amounts.to_vec()));
    model.linear(borders.chain([(cell.into(), results.to_vec())]), 0..=0);
}
