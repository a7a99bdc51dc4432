//! SudokuPad's short spelling of JSON: bare and shortened keys, single quotes, and empty objects left out.

use serde_json::Value;

#[rustfmt::skip]
const KEYS: [(&str, &str); 25] = [
    ("ce", "cells"), ("re", "regions"), ("ca", "cages"), ("v", "value"), ("l", "lines"), ("a", "arrows"),
    ("o", "overlays"), ("u", "underlays"), ("wp", "wayPoints"), ("c", "color"), ("c1", "borderColor"),
    ("c2", "backgroundColor"), ("ct", "center"), ("w", "width"), ("h", "height"), ("r", "rounded"),
    ("te", "text"), ("th", "thickness"), ("fs", "fontSize"), ("hl", "headLength"), ("cs", "cellSize"),
    ("t", "title"), ("vd", "videos"), ("d", "duration"), ("d2", "d"),
];
const PUNCTUATION: [char; 6] = ['{', '}', '[', ']', ',', ':'];

/// Respells the text. What was not the short spelling comes out as no valid JSON.
pub(crate) fn to_json(mut rest: &str) -> String {
    let (mut json, mut key) = (String::new(), "");
    let mut open = Vec::new();
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return json };
        let length = if PUNCTUATION.contains(&first) {
            let is_left_out =
                (first == ',' && json.ends_with(['[', ','])) || (first == ']' && json.ends_with(','));
            if is_left_out && open.last() == Some(&'[') {
                json += "{}";
            }
            match first {
                '{' | '[' => open.push(first),
                '}' | ']' => open.truncate(open.len().saturating_sub(1)),
                _ => {}
            }
            json.push(first);
            1
        } else if matches!(first, '\'' | '"') {
            write_string(rest, first, &mut json)
        } else {
            let length = rest.find(PUNCTUATION).unwrap_or(rest.len());
            let word = rest[..length].trim_end();
            if rest[length..].starts_with(':') {
                key = KEYS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long);
                json += &Value::from(key).to_string();
            } else {
                json += &value_of(word, key).to_string();
            }
            length
        };
        rest = &rest[length..];
    }
}

/// Copies the string that starts `text`, and gives its length there.
fn write_string(text: &str, quote: char, json: &mut String) -> usize {
    json.push('"');
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            _ if character == quote => {
                json.push('"');
                return at + 1;
            }
            '\\' => match characters.next() {
                Some((_, '\'')) => json.push('\''),
                escaped => json.extend(escaped.into_iter().flat_map(|(_, escaped)| ['\\', escaped])),
            },
            '"' => json.push_str("\\\""),
            '\n' => json.push_str("\\n"),
            _ => json.push(character),
        }
    }
    text.len()
}

fn value_of(word: &str, key: &str) -> Value {
    let is_hex = word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    match word {
        "t" | "true" => true.into(),
        "f" | "false" => false.into(),
        "null" => Value::Null,
        "#0" => "#000000".into(),
        "#F" => "#FFFFFF".into(),
        _ if is_hex && (key.ends_with("olor") || key.ends_with('C')) => format!("#{word}").into(),
        // A solution is a string of digits that has lost its quotes.
        _ if key == "solution" => word.into(),
        _ => word
            .parse::<i64>()
            .map(Value::from)
            .or_else(|_| word.parse::<f64>().map(Value::from))
            .unwrap_or(word.into()),
    }
}
