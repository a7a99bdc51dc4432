//! Custom rules, and the search over blanks that judges a condition on a partly filled grid.

use std::{cell::RefCell, collections::BTreeSet};

use super::{
    Checker,
    evaluate::{Evaluator, Halt},
    words::list,
};
use crate::{
    expression::{Argument, Formula, Instance},
    grid::{Cell, Variable, Witness},
    json::reading::quoted,
    rules::Custom,
};

/// The most expressions evaluated in the search over one instance's blanks. Set by hand: more finds more conflicts
/// in a partly filled grid, and takes longer.
const MOST_STEPS: usize = 20_000;

/// What may hold or fail, by the variables that an evaluator reads for it.
pub(super) trait Condition {
    fn holds<'a>(&'a self, evaluator: &mut Evaluator<'a>) -> Result<bool, Halt>;
}

impl Condition for Instance {
    fn holds<'a>(&'a self, evaluator: &mut Evaluator<'a>) -> Result<bool, Halt> {
        evaluator.holds(self)
    }
}

/// The search for values of a condition's blanks that make it hold.
struct Trial<'a> {
    formula: &'a Formula,
    condition: &'a dyn Condition,
    supposed: Witness,
    /// The variables that evaluation has read, from which a conflict takes its cells.
    read: RefCell<BTreeSet<Variable>>,
    steps: usize,
}

impl Checker<'_> {
    pub(super) fn custom(&mut self, custom: &Custom) {
        let demand = match &custom.label {
            Some(label) => format!("the rule {} must hold", quoted(label)),
            None => format!("the condition {} must hold", quoted(&custom.formula.expression.text)),
        };
        for instance in self.instances(custom) {
            let named = instance.arguments.iter().chain(instance.each.iter().map(|each| &each.1));
            self.require_condition(&custom.formula, &instance, &demand, named.flat_map(Argument::cells));
        }
    }

    /// Reports a condition that no values of its blanks can meet. `named` are its cells, should it read no digit.
    pub(super) fn require_condition(
        &mut self,
        formula: &Formula,
        condition: &dyn Condition,
        demand: &str,
        named: impl Iterator<Item = Cell>,
    ) {
        let mut trial =
            Trial { formula, condition, supposed: Witness::new(), read: RefCell::default(), steps: 0 };
        if self.may_hold(&mut trial) {
            return;
        }
        let read = trial.read.into_inner();
        let digits: Vec<_> =
            read.iter().filter(|read| matches!(read, Variable::Cell(_))).filter_map(Variable::cell).collect();
        if !digits.is_empty() {
            return self.broken(&digits, demand);
        }
        let cells: BTreeSet<_> = named.chain(read.iter().filter_map(Variable::cell)).collect();
        let place = if cells.is_empty() { String::new() } else { format!(" at {}", list(&cells, "and")) };
        self.report(&Vec::from_iter(cells), format!("{demand}, but it cannot{place}"));
    }

    /// Backtracks over the blanks that evaluation runs into. Past [`MOST_STEPS`] it answers yes, so a conflict is
    /// never falsely reported.
    fn may_hold(&self, trial: &mut Trial) -> bool {
        let read = |variable: &Variable| {
            trial.read.borrow_mut().insert(variable.clone());
            self.value(variable).or_else(|| trial.supposed.get(variable).copied())
        };
        let mut evaluator = Evaluator { formula: trial.formula, read: &read, steps: 0 };
        let result = trial.condition.holds(&mut evaluator);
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
