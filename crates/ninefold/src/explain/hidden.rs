//! What the hidden variables are called: a cell's shading, a loop through it, its region, or an unknown number.

use super::{StepWriter, names::Name, titles::title};
use crate::{
    grid::{Digits, Hidden, Variable},
    model::Join,
    rules::{Figure, General, Rule},
    words::series,
};

impl StepWriter<'_> {
    /// A cell or a hidden variable, as a noun.
    pub(super) fn variable(&self, variable: usize) -> String {
        match self.names.get(&variable) {
            Some(Name::Stated(variable)) => noun(variable),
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
        let as_figure = |rule: &Rule, only_inside: bool| match rule {
            Rule::YinYang(own) if own.layer == *hidden => {
                Some(if values == [0] { "unshaded" } else { "shaded" }.to_owned())
            }
            Rule::Chaos(own) if own.layer == *hidden => Some(format!("in region {}", series(&values, "or"))),
            _ => {
                let inside = rule.figure_on(hidden)?;
                let is_inside = values.iter().eq(inside);
                let sides = match rule {
                    Rule::General(General::Connected(own)) if own.figure == Figure::Area => ["outside", "in"],
                    _ => ["off", "on"],
                };
                (is_inside || !only_inside && values.iter().all(|value| !inside.contains(value)))
                    .then(|| format!("{} {}", sides[usize::from(is_inside)], title(self.document, rule)))
            }
        };
        // Of two areas, a cell is in one rather than outside the other.
        let rules = &self.document.rules;
        let figure =
            [true, false].into_iter().find_map(|only| rules.iter().find_map(|rule| as_figure(rule, only)));
        Some(match stated.cell().zip(figure.or_else(|| as_flag(hidden, &values))) {
            Some((cell, state)) => (cell.to_string(), state),
            None => (noun(stated), series(&values, "or")),
        })
    }
}

/// "r1c1's heat", or an unknown's own name.
fn noun(variable: &Variable) -> String {
    match variable {
        Variable::Layer(layer, cell) => format!("{cell}'s {}", layer.name.replace('_', " ")),
        Variable::Cell(_) | Variable::Unknown(_) => variable.to_string(),
    }
}

/// A layer of 0 and 1 says whether a cell is what it is named for: "marked", "not a doubler" or "a star cell".
fn as_flag(layer: &Hidden, values: &[i64]) -> Option<String> {
    let name = layer.name.replace('_', " ");
    let name = name.strip_prefix("is ").unwrap_or(&name);
    let is_word =
        name.len() > 2 && !name.contains(|letter: char| !letter.is_ascii_lowercase() && letter != ' ');
    (layer.values == [0, 1] && values.len() == 1 && is_word).then_some(())?;
    let article = if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
    let state = if name.ends_with("ed") || name.starts_with("on ") || name.starts_with("in ") {
        name.to_owned()
    } else if name.ends_with("er") || name.ends_with("or") {
        format!("{article} {name}")
    } else {
        format!("{article} {name} cell")
    };
    Some(if values == [0] { format!("not {state}") } else { state })
}

/// A state for several subjects: "not doublers" for "not a doubler".
pub(super) fn plural(state: &str) -> String {
    let (not, rest) = state.strip_prefix("not ").map_or(("", state), |rest| ("not ", rest));
    let noun = rest.strip_prefix("a ").or_else(|| rest.strip_prefix("an "));
    noun.map_or_else(|| state.to_owned(), |noun| format!("{not}{noun}s"))
}
