//! The format's fingerprint: a hash of what a puzzle demands, however the file spells and orders it.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Document, FORMAT_NAME, FORMAT_VERSION};
use crate::rules::{Form, Rule};

impl Document {
    pub fn fingerprint(&self) -> String {
        let hash = Sha256::digest(self.hashed_text());
        hash.iter().fold(String::from("sha256:"), |text, byte| text + &format!("{byte:02x}"))
    }

    /// Compact JSON with every object's keys, and the rules, in byte order.
    fn hashed_text(&self) -> String {
        let layout = self.layout();
        let houses: Vec<Rule> =
            layout.distinct_houses().map(|(_, house)| Rule::House(house.clone())).collect();
        let others = self.rules.iter().filter(|rule| !matches!(rule, Rule::Grid(_) | Rule::House(_)));
        let text_of = |rule| sorted_text(self.rule_members(rule, Form::Fingerprint).into());
        let mut rules: Vec<String> = houses.iter().chain(others).map(text_of).collect();
        rules.sort_unstable();
        let candidates =
            self.candidates_value().map(|lists| format!(r#""candidates":{},"#, sorted_text(lists)));
        format!(
            r#"{{"board":{},{}"digits":{},"format":"{FORMAT_NAME}","format_version":{FORMAT_VERSION},"givens":{},"rules":[{}]}}"#,
            json!({"cols": self.board.cols(), "rows": self.board.rows()}),
            candidates.unwrap_or_default(),
            self.board.digits(),
            json!(self.givens),
            rules.join(","),
        )
    }
}

fn sorted_text(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}
