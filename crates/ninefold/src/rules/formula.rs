//! Puts a compiled [`Formula`] into the model.

use super::Geometry;
use crate::{
    expression::{Formula, Part, Slot},
    grid::Digits,
    model::{Builder, Role, Var},
};

impl Formula {
    pub(super) fn model_size(&self) -> u64 {
        self.instances.iter().map(|(_, compiled)| compiled.size as u64).sum()
    }

    pub(super) fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        for (_, compiled) in &self.instances {
            // Every slot is allotted, even one that no part reads, since the checker's witness must have it.
            let allot = |slot: &Slot| match slot {
                Slot::Named(variable) => geometry.vars(variable, model),
                Slot::Auxiliary(values) => {
                    vec![model.hidden(*values).expect("reading limits the auxiliary variables")]
                }
            };
            let vars: Vec<Vec<Var>> = compiled.slots.iter().map(allot).collect();
            compiled.parts.iter().for_each(|part| state(part, &vars, model));
        }
    }
}

fn state(part: &Part, vars: &[Vec<Var>], model: &mut Builder) {
    let all = |slots: &[usize]| -> Vec<Var> { slots.iter().flat_map(|&slot| &vars[slot]).copied().collect() };
    match part {
        Part::Impossible => model.contradiction(),
        Part::Distinct(slots) => model.distinct(&all(slots)),
        Part::Sum(terms, total) => {
            model.sum(Role::Plain, terms.iter().map(|&(slot, weight)| (vars[slot][0], weight)), *total)
        }
        Part::Linear(terms, totals) => {
            model.linear(
                terms.iter().map(|(slot, amounts)| (vars[*slot][0], amounts.clone())),
                totals.clone(),
            );
        }
        Part::Automaton(slots, automaton) => model.automaton(&all(slots), automaton),
        Part::Table(slots, rows) => match all(slots)[..] {
            [only] => model.domain(only, rows.iter().fold(Digits::NONE, |allowed, row| allowed | row[0])),
            [first, second] => {
                model.pair_where(first, second, |a, b| {
                    rows.iter().any(|row| row[0].contains(a) && row[1].contains(b))
                });
            }
            ref cells => {
                let rows = model.rows(cells.len(), rows.iter().map(|row| row.iter().copied()));
                model.table(cells, &rows);
            }
        },
    }
}
