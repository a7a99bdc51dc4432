//! The format's fingerprint: a hash of what a puzzle demands, however the file spells and orders it.

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Document, FORMAT_NAME, declarations};
use crate::rules::{Form, Rule, house_noun};

impl Document {
    pub fn fingerprint(&self) -> String {
        hash_text(self.hashed_text().as_bytes())
    }

    /// Compact JSON with every object's keys, and the rules, in byte order.
    fn hashed_text(&self) -> String {
        let geometry = self.geometry();
        // Houses are most of a typical puzzle, so they skip the general writer.
        let houses = geometry.distinct_houses().map(|(_, house)| {
            format!(r#"{{"cells":{},"type":"{}"}}"#, text(&house.cells), house_noun(house.kind))
        });
        let others = self
            .rules_members(Form::Fingerprint)
            .filter(|(rule, _)| !matches!(rule, Rule::Grid(_) | Rule::House(_)));
        let others = others.map(|(_, members)| sorted_text(members().into()));
        let mut rules: Vec<String> = houses.chain(others).collect();
        rules.sort();
        let member =
            |key, value: Option<Value>| value.map(|value| format!(r#""{key}":{}"#, sorted_text(value)));
        let before_comma = |key, value| member(key, value).map(|text| text + ",").unwrap_or_default();
        let unknowns = member("unknowns", declarations::write(&self.declared.unknowns));
        [
            format!(r#"{{"board":{{"cols":{},"rows":{}}},"#, self.board.cols(), self.board.rows()),
            before_comma("candidates", self.candidates_value()),
            format!(r#""digits":{},"format":"{FORMAT_NAME}","#, self.board.digits()),
            format!(r#""format_version":{},"givens":{},"#, self.version(), text(&self.givens)),
            before_comma("layers", declarations::write(&self.declared.layers)),
            before_comma("lowest_digit", self.lowest_digit_value()),
            before_comma("placed", self.placed_value()),
            format!(r#""rules":[{}]"#, rules.join(",")),
            unknowns.map_or("}".into(), |unknowns| format!(",{unknowns}}}")),
        ]
        .concat()
    }
}

/// `sha256:` and the hash in hex.
pub(crate) fn hash_text(text: &[u8]) -> String {
    let nibbles = Sha256::digest(text).into_iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    "sha256:".chars().chain(nibbles.filter_map(|nibble| char::from_digit(nibble.into(), 16))).collect()
}

fn sorted_text(mut value: Value) -> String {
    value.sort_all_objects();
    text(&value)
}

fn text(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("cells, grids and JSON values always serialise")
}
