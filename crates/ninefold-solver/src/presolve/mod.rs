//! Restates a model in a form that has the same solutions and is quicker to search. A file may state any rule as one
//! automaton over a long list, or by the numbers of found regions, and neither suits propagation or learning.

mod automata;
mod chains;
mod crossings;
mod joins;

use std::borrow::Cow;

pub(crate) use self::joins::Numbering;
use self::{automata::Unroller, joins::Joins};
use crate::{
    digits::Digits,
    limits::Stopped,
    model::{Constraint, Model, Primitive},
    propagate::meter::Meter,
};

pub(crate) struct Presolved<'a> {
    /// Any hidden variables that it adds come after the model's own.
    pub model: Cow<'a, Model>,
    /// The regions whose labels the search leaves out.
    pub numberings: Vec<Numbering>,
}

pub(crate) fn presolve<'a>(model: &'a Model, meter: &mut Meter) -> Result<Presolved<'a>, Stopped> {
    let may_gain = |constraint: &Constraint| match &constraint.primitive {
        Primitive::Automaton { automaton, .. } => {
            !automaton.is_reduced || chains::is_long(&constraint.primitive)
        }
        primitive => matches!(primitive, Primitive::Regions(_)),
    };
    let implied = crossings::implied(model);
    if implied.is_empty() && !model.constraints.iter().any(may_gain) {
        return Ok(Presolved { model: Cow::Borrowed(model), numberings: Vec::new() });
    }
    let (mut unroller, mut joins) = (Unroller::new(allowed(model)), Joins::new(model));
    let variables = model.holes.len() + model.hidden.len();
    let values = |variable| if usize::from(variable) < variables { model.values(variable) } else { 2 };
    let mut constraints = Vec::with_capacity(model.constraints.len());
    for constraint in model.constraints.iter().chain(&implied) {
        meter.add_work(50)?;
        for piece in unroller.pieces(&constraint.primitive, meter)? {
            let restated = joins.restate(piece, meter)?.into_iter().map(|it| automata::simplest(it, values));
            let (rule, role) = (constraint.rule, &constraint.role);
            constraints.extend(restated.map(|primitive| Constraint { rule, role: role.clone(), primitive }));
        }
    }
    let (mut hidden, numberings) = joins.finish(&mut constraints);
    chains::cut(&mut constraints, model.holes.len(), &mut hidden);
    let (holes, domains) = (model.holes.clone(), model.domains.clone());
    Ok(Presolved { model: Cow::Owned(Model { holes, domains, hidden, constraints, ..*model }), numberings })
}

/// For each variable, the values that its unary constraints leave.
fn allowed(model: &Model) -> Vec<Digits> {
    let values = model.holes.iter().map(|_| model.digits).chain(model.hidden.iter().copied());
    let mut allowed: Vec<Digits> = values.map(Digits::up_to).collect();
    for constraint in &model.constraints {
        if let Primitive::Domain { cell, digits } = constraint.primitive {
            allowed[usize::from(cell)] &= digits;
        }
    }
    allowed
}
