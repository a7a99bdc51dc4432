//! The environment that expressions are compiled in: the boxes, the shading and the regions to be found.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use super::{Geometry, Rule};
use crate::{
    error::{Error, Result},
    expression::{Builtin, Slot},
    grid::{Board, Declarations, Surroundings, Variable},
    json::{Context, reading::Fields},
    model::HouseKind,
};

/// Reads ahead the rules that others depend on. One with a fault is skipped, and is refused in its turn.
pub(crate) fn read_surroundings(entries: &[Value], board: &Board, declared: Declarations) -> Surroundings {
    let (bare, mut rules) = (Context::default(), Vec::new());
    for entry in entries
        .iter()
        .filter(|entry| matches!(entry["type"].as_str(), Some("box" | "box_grid" | "chaos" | "yin_yang")))
    {
        let Ok(mut fields) = Fields::of(entry, board, &bare) else { continue };
        ["id", "label", "style", "on"].into_iter().for_each(|key| _ = fields.any(key));
        rules.extend(Rule::read(&mut fields));
    }
    let mut found =
        Surroundings { declared, box_rules: count(&rules, states_boxes), ..Surroundings::default() };
    let geometry = Geometry::new(board, &rules);
    let boxes: BTreeSet<_> = geometry
        .stated_houses()
        .filter(|house| house.kind == HouseKind::Box)
        .map(|house| &house.cells)
        .collect();
    for (cells, number) in boxes.into_iter().zip(1..) {
        cells.iter().for_each(|&cell| found.boxes.entry(cell).or_default().push(number));
    }
    for rule in &rules {
        if let Rule::YinYang(rule) = rule {
            found.shading = Some(Arc::clone(&rule.layer));
        } else if let Rule::Chaos(chaos) = rule {
            found.chaos_rules += 1;
            let (_, origins) =
                found.regions.get_or_insert_with(|| (Arc::clone(&chaos.layer), Default::default()));
            origins.extend(chaos.square().into_iter().map(|cell| (cell, chaos.grid.origin)));
        }
    }
    found
}

fn count(rules: &[Rule], is_counted: fn(&Rule) -> bool) -> usize {
    rules.iter().filter(|rule| is_counted(rule)).count()
}

fn states_boxes(rule: &Rule) -> bool {
    matches!(rule.descriptor().rule_type, "box" | "box_grid")
}

impl Rule {
    /// Whether it is of the rules that find shading or regions, give or read cell values, lay fog, or compile to hidden
    /// variables. Writers and the generator, which know only digits, refuse those.
    pub fn goes_beyond_digits(&self) -> bool {
        let is_hidden = |slot: &Slot| !matches!(slot, Slot::Named(Variable::Cell(_)));
        match self {
            Self::Custom(rule) => {
                rule.formula.instances.iter().any(|(_, compiled)| compiled.slots.iter().any(is_hidden))
            }
            Self::Values(_)
            | Self::Restated(_)
            | Self::Chaos(_)
            | Self::YinYang(_)
            | Self::DivisionClue(_)
            | Self::Fog(_) => true,
            Self::Grid(_)
            | Self::House(_)
            | Self::Region(_)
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
            | Self::Vudoku(_)
            | Self::Named(_)
            | Self::General(_)
            | Self::Table(_)
            | Self::Negative(_) => false,
        }
    }

    /// A formula is compiled for the rules around it, so it cannot stand among others. That matters where rules are
    /// taken away, as when looking for spare ones.
    pub(super) fn check_surroundings(&self, rules: &[Rule]) -> Result<()> {
        let (calls, around): (&dyn Fn(Builtin) -> bool, _) = match self {
            Self::Custom(rule) => (&|builtin| rule.calls(builtin), &rule.formula.surroundings),
            Self::Values(rule) => (&|builtin| rule.called.contains(&builtin), &rule.surroundings),
            Self::DivisionClue(clue) => (&|builtin| clue.formula.calls(builtin), &clue.formula.surroundings),
            Self::Restated(rule)
                if rule.values_rules > count(rules, |rule| matches!(rule, Self::Values(_))) =>
            {
                return Err(Error::invalid("a rule for cell values is missing"));
            }
            Self::Restated(rule) => (
                &|builtin| {
                    rule.formula.calls(builtin) || builtin == Builtin::Box && self.descriptor().needs_boxes
                },
                &rule.formula.surroundings,
            ),
            Self::YinYang(_) if count(rules, |rule| matches!(rule, Self::YinYang(_))) > 1 => {
                return Err(Error::invalid("a puzzle may have only one yin_yang rule"));
            }
            Self::Grid(_)
            | Self::House(_)
            | Self::Region(_)
            | Self::Chaos(_)
            | Self::YinYang(_)
            | Self::Fog(_)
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
            | Self::Vudoku(_)
            | Self::Named(_)
            | Self::General(_)
            | Self::Table(_)
            | Self::Negative(_) => return Ok(()),
        };
        let is_changed = calls(Builtin::Box) && count(rules, states_boxes) != around.box_rules
            || calls(Builtin::Region)
                && count(rules, |rule| matches!(rule, Self::Chaos(_))) != around.chaos_rules
            || calls(Builtin::Shaded) && count(rules, |rule| matches!(rule, Self::YinYang(_))) == 0;
        if is_changed { Err(Error::invalid("a rule that it depends on is missing")) } else { Ok(()) }
    }
}
