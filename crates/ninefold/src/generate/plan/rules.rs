//! Sorts a request's rules into locked ones, unlocked ones that may be dropped, and templates.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Setting, Symmetries, Template, area::area, symmetry::SymmetryEntry};
use crate::{
    document::{Annotation, Document},
    error::{Error, Result},
    grid::Cell,
    json::reading,
    rules::{
        Rule,
        house::{COLUMN, ROW},
        shape::sorted,
    },
};

/// A rule with `"lock": false`.
#[derive(Clone, Debug)]
pub(crate) struct Unlocked {
    pub rule: Rule,
    pub annotation: Annotation,
    /// False under a symmetry, which dropping it without its images would break.
    pub may_go: bool,
}

#[derive(Default)]
pub(super) struct Rules {
    pub unlocked: Vec<Unlocked>,
    pub templates: Vec<Template>,
    pub lays_fog: bool,
}

impl Rules {
    /// An entry without the keys that only a request has. A template becomes a placeholder that is valid on any
    /// board.
    pub fn as_in_a_puzzle(entry: &Value) -> Value {
        if is_template(entry) || is_open_fog(entry) {
            return json!({"type": "neighbours", "kind": "antiking"});
        }
        let mut rule = entry.clone();
        if let Some(members) = rule.as_object_mut() {
            members.shift_remove("lock");
            if !has_own_area(entry) {
                members.shift_remove("area");
            }
        }
        rule
    }

    /// `stated` has the entries [as in a puzzle](Self::as_in_a_puzzle). `base` comes with a rule for each, and keeps the
    /// locked ones.
    pub fn split(
        (entries, stated): (&[Value], &[Value]),
        base: &mut Document,
        demands: &[SymmetryEntry],
    ) -> Result<Self> {
        let whole = base.clone();
        let (mut sorted, setting) = (Self::default(), Arc::new(Setting::of(&whole, stated)?));
        base.rules.clear();
        base.annotations.clear();
        for (index, entry) in entries.iter().enumerate() {
            let symmetries = Symmetries::of_rule(demands, entry);
            if is_open_fog(entry) {
                sorted.lays_fog = true;
                continue;
            }
            if is_template(entry) {
                sorted.templates.push(
                    Template::read(entry, &whole, &setting, symmetries)
                        .map_err(|error| error.under_item(index))?,
                );
                continue;
            }
            let is_locked = check_stated(entry, &whole.rules[index], &whole, &symmetries)
                .map_err(|error| error.under_item(index))?;
            let (rule, annotation) = (whole.rules[index].clone(), whole.annotations.get(&index).cloned());
            if is_locked {
                base.annotations.extend(annotation.map(|annotation| (base.rules.len(), annotation)));
                base.rules.push(rule);
            } else {
                sorted.unlocked.push(Unlocked {
                    rule,
                    annotation: annotation.unwrap_or_default(),
                    may_go: symmetries.is_empty(),
                });
            }
        }
        Ok(sorted)
    }
}

fn is_template(entry: &Value) -> bool {
    let has = |key| entry.get(key).is_some();
    has("count") && !["cells", "bulb", "regions", "origin", "source"].into_iter().any(has)
}

/// Whether it is a `fog` rule that leaves its light to the generator.
fn is_open_fog(entry: &Value) -> bool {
    *entry == json!({"type": "fog"})
}

fn has_own_area(entry: &Value) -> bool {
    entry["type"] == "neighbours" || entry["type"] == "negative"
}

/// Checks a rule against its area and the symmetry, and says whether it is locked.
fn check_stated(entry: &Value, rule: &Rule, whole: &Document, symmetries: &Symmetries) -> Result<bool> {
    let cells = cell_set(rule);
    if let Some(value) = entry.get("area").filter(|_| !has_own_area(entry)) {
        let area = area(value, whole).map_err(|error| error.under("area"))?;
        if let Some(outside) = cells.iter().find(|cell| !area.contains(cell)) {
            return Err(
                Error::invalid(format!("{outside} is outside the rule's area")).with_fix("widen the area")
            );
        }
    }
    for image in symmetries.orbit(&cells, &whole.board).iter().skip(1) {
        let is_image = |other: &Rule| {
            other.descriptor().rule_type == rule.descriptor().rule_type && cell_set(other) == sorted(image)
        };
        if !whole.rules.iter().any(is_image) && ![&ROW, &COLUMN].contains(&rule.descriptor()) {
            return Err(Error::invalid(format!("the symmetry needs a like rule at {}", image[0]))
                .with_fix("add it, or narrow the symmetry's \"of\""));
        }
    }
    let is_locked =
        entry.get("lock").map_or(Ok(true), reading::boolean).map_err(|error| error.under("lock"))?;
    Ok(is_locked || entry.get("origin").is_some())
}

/// The cells that a rule lists, in reading order.
fn cell_set(rule: &Rule) -> Vec<Cell> {
    let mut cells = sorted(&rule.cells());
    cells.dedup();
    cells
}
