//! How rules read a [`Variable`] from a file, and find it in the model.
//!
//! A family reads with [`read_variable`] or [`read_layer`], writes `to_string()`, and lowers with
//! `Geometry::var`. The checker has `value` and `choices`.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::Value;

use crate::{
    error::{Error, Result},
    grid::{Board, Declarations, DigitRange, Digits, Hidden, Variable, Witness},
    json::{reading, reading::quoted},
    model::{Builder, Var},
};

/// The most values that one variable of the solver has. A hidden number with more takes two.
const NARROW: usize = Digits::MAX as usize;

/// Reads `r4c7`, `T` or `up(r4c7)`, which must fit one variable of the solver.
pub(super) fn read_variable(value: &Value, board: &Board, declared: &Declarations) -> Result<Variable> {
    let text = reading::string(value)?;
    if let Some((name, cell)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) {
        return Ok(Variable::Layer(
            named("layer", name, &declared.layers)?,
            reading::cell_named(cell, board)?,
        ));
    }
    if declared.unknowns.contains_key(text) {
        return named("unknown", text, &declared.unknowns).map(Variable::Unknown);
    }
    reading::cell_named(text, board).map(Variable::Cell)
}

/// Reads the name of a layer, which must fit one variable of the solver in each cell.
pub(super) fn read_layer(value: &Value, declared: &Declarations) -> Result<Arc<Hidden>> {
    named("layer", reading::string(value)?, &declared.layers)
}

fn named(what: &str, name: &str, known: &BTreeMap<String, Arc<Hidden>>) -> Result<Arc<Hidden>> {
    match known.get(name) {
        Some(hidden) if hidden.values.len() <= NARROW => Ok(Arc::clone(hidden)),
        Some(_) => Err(Error::unsupported(format!(
            "only a custom rule can read {name}, which has over {NARROW} values"
        ))),
        None => Err(Error::invalid(format!("there is no {what} {}", quoted(name)))
            .with_fix(format!("declare it under \"{what}s\""))),
    }
}

/// The hidden variables that the rules have named so far.
#[derive(Default)]
pub(super) struct Allotted {
    vars: BTreeMap<Variable, Vec<Var>>,
    /// Layers' givens that are yet to be stated. They wait for the end of the rule, since they hold outside any
    /// branch of it.
    unstated: Vec<(Var, u8)>,
}

impl Allotted {
    /// One variable, or for more than [`NARROW`] values two: the high and the low place of the value's index.
    pub fn vars(&mut self, variable: &Variable, model: &mut Builder) -> Vec<Var> {
        let (Variable::Unknown(hidden) | Variable::Layer(hidden, _)) = variable else {
            return variable.cell().map(Var::Cell).into_iter().collect();
        };
        let Self { vars, unstated } = self;
        let allot = || {
            let count = hidden.values.len();
            let sizes = if count <= NARROW { vec![count] } else { vec![count.div_ceil(NARROW), NARROW] };
            let new = |size| model.hidden(size as u8).expect("reading limits the hidden variables");
            let places: Vec<Var> = sizes.into_iter().map(new).collect();
            if let Some(index) = variable.given().and_then(|given| hidden.values.binary_search(&given).ok()) {
                let values = [index % NARROW, index / NARROW].map(|place| place as u8 + 1);
                unstated.extend(places.iter().rev().copied().zip(values));
            }
            places
        };
        vars.entry(variable.clone()).or_insert_with(allot).clone()
    }

    pub fn narrow_ones(&self) -> Vec<(usize, Variable)> {
        let index =
            |vars: &[Var]| if let [Var::Hidden(index)] = *vars { Some(usize::from(index)) } else { None };
        self.vars.iter().filter_map(|(variable, vars)| Some((index(vars)?, variable.clone()))).collect()
    }

    pub fn state_givens(&mut self, model: &mut Builder) {
        for (var, value) in self.unstated.drain(..) {
            model.domain(var, Digits::only(value));
        }
    }

    pub fn witness(&self, found: &[u8], digits: DigitRange) -> Witness {
        let append = |index: usize, place: &Var| match *place {
            Var::Hidden(at) => index * NARROW + usize::from(found[usize::from(at)] - 1),
            Var::Cell(_) => index,
        };
        let value = |(variable, places): (&Variable, &Vec<Var>)| {
            let values = variable.values(digits);
            // A wide variable that no constraint reads in the end may lie past its last value.
            (variable.clone(), values[places.iter().fold(0, append).min(values.len() - 1)])
        };
        self.vars.iter().map(value).collect()
    }
}
