//! The rules that are stated as formulas.

use std::collections::BTreeSet;

use super::{
    Checker,
    evaluate::{Evaluator, Halt},
    words::list,
};
use crate::{
    expression::{Argument, Formula, Instance},
    grid::{Variable, Witness},
    json::reading::quoted,
    rules::{Custom, Rule},
};

/// The most expressions evaluated in the search over one instance's blanks. Set by hand: more finds more conflicts
/// in a partly filled grid, and takes longer.
const MOST_STEPS: usize = 20_000;

/// The search for values of one instance's blanks that make it hold.
struct Trial<'a> {
    formula: &'a Formula,
    instance: &'a Instance,
    supposed: Witness,
    /// The variables that evaluation has read, from which a conflict takes its cells.
    read: std::cell::RefCell<BTreeSet<Variable>>,
    steps: usize,
}

impl Checker<'_> {
    pub(super) fn custom(&mut self, custom: &Custom) {
        let demand = match &custom.label {
            Some(label) => format!("the rule {} must hold", quoted(label)),
            None => format!("the condition {} must hold", quoted(&custom.formula.expression.text)),
        };
        self.formula(&custom.formula, &demand);
    }

    /// Checks a built-in rule whose meaning is given as a formula.
    pub(super) fn defined_by(&mut self, formula: &Formula, rule: &Rule) {
        let is_valued = matches!(rule, Rule::Restated(restated) if restated.values_rules > 0);
        self.formula(
            formula,
            &format!("{} must hold{}", rule.name(), if is_valued { " for the cells' values" } else { "" }),
        );
    }

    fn formula(&mut self, formula: &Formula, demand: &str) {
        for (instance, _) in &formula.instances {
            let mut trial =
                Trial { formula, instance, supposed: Witness::new(), read: Default::default(), steps: 0 };
            if self.may_hold(&mut trial) {
                continue;
            }
            let read = trial.read.into_inner();
            let digits: Vec<_> = read
                .iter()
                .filter(|read| matches!(read, Variable::Cell(_)))
                .filter_map(Variable::cell)
                .collect();
            if !digits.is_empty() {
                self.broken(&digits, demand);
                continue;
            }
            let named = instance
                .arguments
                .iter()
                .chain(instance.each.iter().map(|each| &each.1))
                .flat_map(Argument::cells);
            let cells: BTreeSet<_> = named.chain(read.iter().filter_map(Variable::cell)).collect();
            let place = if cells.is_empty() { String::new() } else { format!(" at {}", list(&cells, "and")) };
            self.report(&Vec::from_iter(cells), format!("{demand}, but it cannot{place}"));
        }
    }

    /// Backtracks over the blanks that evaluation runs into. Past [`MOST_STEPS`] it answers yes, so a conflict is
    /// never falsely reported.
    fn may_hold(&self, trial: &mut Trial) -> bool {
        let read = |variable: &Variable| {
            trial.read.borrow_mut().insert(variable.clone());
            self.value(variable).or_else(|| trial.supposed.get(variable).copied())
        };
        let mut evaluator = Evaluator { formula: trial.formula, read: &read, steps: 0 };
        let result = evaluator.holds(trial.instance);
        trial.steps += evaluator.steps;
        match result {
            Ok(holds) => holds,
            Err(Halt::Fault) => false,
            Err(Halt::Open(blank)) => {
                let may_hold = self.domain(&blank).into_iter().any(|value| {
                    trial.supposed.insert(blank.clone(), value);
                    trial.steps > MOST_STEPS || self.may_hold(trial)
                });
                trial.supposed.remove(&blank);
                may_hold
            }
        }
    }
}
