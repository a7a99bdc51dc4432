//! `any_of` and `all_of`: rules made of rules.

use serde_json::Value;

use super::General;
use crate::{
    error::{Error, Result},
    grid::{Cell, DigitRange},
    json::{reading, reading::Fields},
    model::Builder,
    rules::{
        Appearance, Descriptor, Family, Geometry, Parameter, Rule, Writer,
        words::{Wording, named_at},
    },
};

pub(crate) static ANY_OF: Descriptor = Descriptor {
    version: 2,
    noun: "choice of rules",
    heading: "Alternatives",
    sentence: "At least one of these holds: {rules}.",
    parameters: &[Parameter::json("rules", "[]")],
    iss: &["Or"],
    ..Descriptor::of_type("any_of", |fields| Compound::read(true, fields))
};

pub(crate) static ALL_OF: Descriptor = Descriptor {
    version: 2,
    noun: "group of rules",
    heading: "Rule Groups",
    sentence: "All of these hold: {rules}.",
    parameters: ANY_OF.parameters,
    iss: &["And"],
    ..Descriptor::of_type("all_of", |fields| Compound::read(false, fields))
};

/// These depend on the rules beside them.
const TOP_LEVEL_TYPES: [&str; 2] = ["negative", "custom"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Compound {
    /// Whether one of the rules is enough.
    pub is_choice: bool,
    pub rules: Vec<Rule>,
}

impl Compound {
    fn read(is_choice: bool, fields: &mut Fields) -> Result<Rule> {
        let (board, context) = (fields.board, fields.context);
        let read_member = |value| {
            let rule = Rule::read(&mut Fields::of(value, board, context)?)?;
            let kind = rule.descriptor();
            // Found regions would cut a region sum line, and only a rule of the puzzle's own is restated for them.
            let is_dependent = rule.goes_beyond_digits() || kind.needs_boxes && context.regions.is_some();
            if is_dependent || kind.look == Appearance::Borders || TOP_LEVEL_TYPES.contains(&kind.rule_type) {
                return Err(Error::invalid(format!("a {} rule cannot stand inside another", kind.rule_type))
                    .with_fix("move it to the puzzle's own \"rules\""));
            }
            Ok(rule)
        };
        let rules = fields.required("rules", |list| reading::list(list, 0, read_member))?;
        Ok(Rule::General(General::Compound(Self { is_choice, rules })))
    }
}

impl Family for Compound {
    fn descriptor(&self) -> &'static Descriptor {
        if self.is_choice { &ANY_OF } else { &ALL_OF }
    }

    fn cells(&self) -> Vec<Cell> {
        self.rules.iter().flat_map(Rule::cells).collect()
    }

    fn write(&self, out: &mut Writer) {
        let rules: Value = self.rules.iter().map(|rule| out.nested(|out| rule.write(out))).collect();
        out.put("rules", rules);
    }

    fn lower(&self, geometry: &Geometry, model: &mut Builder) {
        let families = self.rules.iter().map(Rule::family);
        if self.is_choice {
            let branches: Vec<_> =
                families.map(|rule| model.branch(|model| rule.lower(geometry, model))).collect();
            model.any_of(branches);
        } else {
            families.for_each(|rule| rule.lower(geometry, model));
        }
    }

    fn name(&self) -> String {
        named_at(self.descriptor().noun, &self.cells())
    }

    /// The members are not drawn, so each is told with its cells.
    fn wording(&self, digits: DigitRange) -> Option<Wording> {
        let told = |rule: &Rule| {
            let sentence =
                rule.wording(digits).map_or("No digit repeats.".into(), |wording| wording.sentence);
            let (sentence, cells) = (sentence.trim_end_matches('.'), rule.cells());
            match rule {
                Rule::General(_) => format!("[{sentence}]"),
                _ if cells.is_empty() => format!("[{sentence}]"),
                _ => {
                    let cells: Vec<String> = cells.iter().map(Cell::to_string).collect();
                    format!("[{}, on {}: {sentence}]", rule.name(), cells.join(" "))
                }
            }
        };
        let rules: Vec<String> = self.rules.iter().map(told).collect();
        let rules = if rules.is_empty() { "there are none".into() } else { rules.join(", ") };
        Some(self.descriptor().wording(&[("rules", &rules)]))
    }
}
