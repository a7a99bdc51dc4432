//! What the hidden variables are called: a cell's shading, a loop through it, its region, or an unknown number.

use super::{StepWriter, names::Name};
use crate::{
    grid::{Digits, Variable},
    model::Join,
    rules::Rule,
    words::series,
};

impl StepWriter<'_> {
    /// A cell or a hidden variable, as a noun.
    pub(super) fn variable(&self, variable: usize) -> String {
        match self.names.get(&variable) {
            Some(Name::Stated(variable)) => variable.to_string(),
            Some(Name::Join([one, other])) => format!("the border of {one} and {other}"),
            None if self.topology.is_hidden(variable) => "the rule".to_owned(),
            None => self.cell(variable).to_string(),
        }
    }

    /// The position that a variable belongs to.
    pub(super) fn position_of(&self, variable: usize) -> Option<usize> {
        match self.names.get(&variable) {
            Some(Name::Stated(variable)) => variable.cell().map(|cell| self.topology.board.position(cell)),
            Some(Name::Join([one, _])) => Some(self.topology.board.position(*one)),
            None => Some(variable).filter(|&cell| !self.topology.is_hidden(cell)),
        }
    }

    /// A subject, and what it is if the hidden variable has one of these values: "r1c1" and "shaded".
    pub(super) fn hidden_state(&self, variable: usize, left: Digits) -> Option<(String, String)> {
        let stated = match self.names.get(&variable)? {
            Name::Join([one, other]) => {
                let state = if left.contains(Join::TOGETHER) { "joined to" } else { "apart from" };
                return Some((one.to_string(), format!("{state} {other}")));
            }
            Name::Stated(stated) => stated,
        };
        let (Variable::Unknown(hidden) | Variable::Layer(hidden, _)) = stated else { return None };
        let values: Vec<_> = left.iter().map(|index| hidden.values[usize::from(index - 1)]).collect();
        let as_figure = |rule: &Rule| match rule {
            Rule::YinYang(own) if own.layer == *hidden => {
                Some(if values == [0] { "unshaded" } else { "shaded" }.to_owned())
            }
            Rule::Chaos(own) if own.layer == *hidden => Some(format!("in region {}", series(&values, "or"))),
            _ => {
                let inside = rule.figure_on(hidden)?;
                let count = values.iter().filter(|value| inside.contains(value)).count();
                let side = if count == 0 { "off" } else { "on" };
                (count == 0 || count == inside.len() && count == values.len())
                    .then(|| format!("{side} {}", rule.name()))
            }
        };
        let figure = stated.cell().zip(self.document.rules.iter().find_map(as_figure));
        Some(figure.map_or_else(
            || (stated.to_string(), series(&values, "or")),
            |(cell, state)| (cell.to_string(), state),
        ))
    }
}
