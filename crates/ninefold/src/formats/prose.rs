//! A puzzle as complete plain text, for a reader who sees no picture. It is made from the document's own members, so
//! that no kind of rule can leave a cell or a number out.

use serde_json::Value;

use super::{export::refuse_unread, text::write::Framed};
use crate::{document::Document, error::Result};

/// The members of a document that bear on its solution, besides the givens and the rules, with their headings.
const DECLARATIONS: [(&str, &str); 5] = [
    ("placed", "Digits already placed"),
    ("candidates", "The only digits allowed in these cells"),
    ("unknowns", "Unknown numbers"),
    ("layers", "Hidden values of each cell"),
    ("definitions", "Definitions"),
];
/// The members of a rule that its name already says, or that mean nothing.
const UNSAID: [&str; 4] = ["type", "kind", "id", "style"];
const ORDER: &str =
    "Cells are listed in order: along a line, from its bulb if it has one, and inwards from a clue outside.";

pub(crate) fn write(document: &Document) -> Result<String> {
    refuse_unread(document, "prose")?;
    let (description, members, board) = (document.describe(), document.to_value(), &document.board);
    let mut parts = vec![
        format!(
            "{}\nThe board has {} rows and {} columns, counted from the top left: r2c3 is row 2, column 3.",
            description.name(),
            board.rows(),
            board.cols()
        ),
        format!("Rules\n{}", description.rules_text()),
        format!(
            "Givens, with a dot for an empty cell\n{}",
            Framed::new(document, &document.givens).ascii(true).to_string().trim_end()
        ),
    ];
    for (key, heading) in DECLARATIONS {
        parts.extend(members.get(key).map(|value| format!("{heading}\n{}", spelled(value))));
    }
    let rules = document.rules.iter().zip(members["rules"].as_array().into_iter().flatten());
    let clues = rules.map(|(rule, members)| {
        let mut said = members.as_object().cloned().unwrap_or_default();
        said.retain(|key, _| !UNSAID.contains(&key.as_str()));
        let colon = if said.is_empty() { "" } else { ": " };
        format!("\n- {}{colon}{}", rule.name(), spelled(&said.into()))
    });
    parts.push(format!("Clues\n{ORDER}{}\n", String::from_iter(clues)));
    Ok(parts.join("\n\n"))
}

fn spelled(value: &Value) -> String {
    let item = |item: &Value| match item {
        Value::Array(_) | Value::Object(_) => format!("({})", spelled(item)),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => spelled(item),
    };
    match value {
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => Vec::from_iter(items.iter().map(item)).join(", "),
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| match value {
                Value::Object(_) => format!("{key} {}", item(value)),
                _ => format!("{key} {}", spelled(value)),
            };
            Vec::from_iter(members.iter().map(member)).join("; ")
        }
        Value::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        Value::Null => "any".into(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
