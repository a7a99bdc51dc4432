//! The general forms, which read hidden numbers as well as digits.

mod compound;
mod connected;
mod nfa;
mod regex;
mod regular;
mod tuple;

use serde_json::Value;

pub(crate) use self::{
    compound::Compound,
    connected::{CONNECTED, Connected, Figure},
    nfa::{Move, Nfa},
    regex::Regex,
    regular::{AUTOMATON, Language, REGEX, Regular},
    tuple::{ALL_DIFFERENT, DISTINCT_VALUES, SAME_VALUES, Tuple},
};
use super::{Descriptor, Family, Rule, variable::read_variable};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, Variable},
    json::{Context, reading, reading::Fields},
    words::series,
};

pub(super) static KINDS: &[&Descriptor] = &[
    &tuple::ALL_DIFFERENT,
    &tuple::WEIGHTED_SUM,
    &tuple::SAME_VALUES,
    &tuple::DISTINCT_VALUES,
    &regular::REGEX,
    &regular::AUTOMATON,
    &connected::CONNECTED,
    &connected::LOOP,
    &connected::PATH,
    &compound::ANY_OF,
    &compound::ALL_OF,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum General {
    Compound(Compound),
    Connected(Connected),
    Regular(Regular),
    Tuple(Tuple),
}

impl General {
    pub(super) fn family(&self) -> &dyn Family {
        match self {
            Self::Compound(rule) => rule,
            Self::Connected(rule) => rule,
            Self::Regular(rule) => rule,
            Self::Tuple(rule) => rule,
        }
    }

    /// The items that it lists itself.
    fn items(&self) -> Vec<&Variable> {
        match self {
            Self::Regular(rule) => rule.lists.iter().flatten().flatten().collect(),
            Self::Tuple(rule) => rule.items(),
            Self::Compound(_) | Self::Connected(_) => Vec::new(),
        }
    }

    /// Checks that the rules which it and its members depend on are there.
    pub(super) fn check_among(&self, rules: &[Rule]) -> Result<()> {
        if let Self::Compound(compound) = self {
            return compound.rules.iter().try_for_each(|member| member.check_among(rules));
        }
        let items = self.items();
        for (layer, rule_type) in [("region", "chaos"), ("shaded", "yin_yang")] {
            if items.iter().any(|item| matches!(item, Variable::Layer(hidden, _) if hidden.name == layer))
                && !rules.iter().any(|rule| rule.descriptor().rule_type == rule_type)
            {
                return Err(Error::invalid(format!("{layer}() needs a {rule_type} rule")));
            }
        }
        Ok(())
    }

    pub(super) fn model_size(&self, board: &Board) -> u64 {
        match self {
            // Each level of nesting lists the variables of those below it again.
            Self::Compound(rule) => rule.rules.iter().map(|rule| 16 + rule.model_size(board) * 9 / 8).sum(),
            Self::Connected(_) => 128 * board.positions() as u64,
            Self::Regular(rule) => rule.model_size(),
            Self::Tuple(rule) => rule.model_size(board.range()),
        }
    }
}

impl Rule {
    /// Whether it is a general form that lowers to hidden variables.
    pub fn has_hidden_variables(&self) -> bool {
        match self {
            Self::General(General::Compound(group)) => group.rules.iter().any(Self::has_hidden_variables),
            Self::General(General::Connected(rule)) => rule.layer.is_some(),
            Self::General(General::Tuple(Tuple::Variety { .. })) => true,
            Self::General(rule) => rule.items().iter().any(|item| !matches!(item, Variable::Cell(_))),
            Self::Grid(_)
            | Self::House(_)
            | Self::Region(_)
            | Self::Chaos(_)
            | Self::YinYang(_)
            | Self::DivisionClue(_)
            | Self::Fog(_)
            | Self::Custom(_)
            | Self::Values(_)
            | Self::Restated(_)
            | Self::Cage(_)
            | Self::Line(_)
            | Self::Arrow(_)
            | Self::Edge(_)
            | Self::Corner(_)
            | Self::Sum(_)
            | Self::Outside(_)
            | Self::Neighbours(_)
            | Self::Relation(_)
            | Self::Cell(_)
            | Self::Contains(_)
            | Self::Appears(_)
            | Self::Clones(_)
            | Self::Isomorphic(_)
            | Self::Count(_)
            | Self::DistinctCount(_)
            | Self::GlobalEntropy(_)
            | Self::EqualSum(_)
            | Self::Named(_)
            | Self::Vudoku(_)
            | Self::Table(_)
            | Self::Negative(_) => false,
        }
    }
}

/// Reads a cell, an unknown, a layer at a cell, or `region` or `shaded` at a cell.
fn read_item(value: &Value, board: &Board, context: &Context) -> Result<Variable> {
    let call = value.as_str().and_then(|text| text.strip_suffix(')')?.split_once('('));
    match (call, &context.regions, &context.shading) {
        (Some(("region", cell)), Some((layer, _)), _) | (Some(("shaded", cell)), _, Some(layer)) => {
            Ok(Variable::Layer(layer.clone(), reading::cell_named(cell, board)?))
        }
        _ => read_variable(value, board, &context.declared),
    }
}

fn read_items(fields: &mut Fields) -> Result<Vec<Variable>> {
    let (board, context) = (fields.board, fields.context);
    fields.required("items", |list| reading::list(list, 1, |item| read_item(item, board, context)))
}

fn names(items: &[Variable]) -> Value {
    items.iter().map(Variable::to_string).collect()
}

fn cells_of<'a>(items: impl IntoIterator<Item = &'a Variable>) -> Vec<Cell> {
    items.into_iter().filter_map(Variable::cell).collect()
}

/// Some lists, as "(r1c1 r1c2) and (r2c1 r2c2)".
fn in_brackets(lists: impl Iterator<Item = Vec<String>>) -> String {
    series(lists.map(|list| format!("({})", list.join(" "))), "and")
}
