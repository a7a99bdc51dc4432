//! What f-puzzles and SudokuPad files say beside their clues: title, words, solution and flags.

use serde_json::{Map, Value};

use super::{builder::Import, fog, lenient, lenient::is_absent, not_read, unread::quote};
use crate::{error::Result, grid::Board};

/// The flags that are `neighbours` rules of that kind.
pub(crate) const NEIGHBOURS: [&str; 3] = ["antiknight", "antiking", "nonconsecutive"];
/// The flag that stops SudokuPad from checking the rows and columns of its whole board.
pub(crate) const NO_LINES: &str = "norowcol";
const TEXTS: [(&str, &str); 4] =
    [("title", "title"), ("author", "author"), ("rules", "rules_text"), ("msgcorrect", "success_message")];
/// Parts of the names of keys that have no bearing on the solution.
#[rustfmt::skip]
const HARMLESS: [&str; 16] = [
    "fog", "msg", "message", "video", "source", "setting", "version", "duration", "cellsize", "opacity", "highlight",
    "disabledlogic", "truecandidates", "difficulty", "tags", "created",
];

/// Whether a key that is no known constraint can be passed over: by its name, or as a mere remark.
pub(crate) fn is_harmless(key: &str, value: &Value) -> bool {
    let key = key.to_lowercase();
    let has_any = |parts: &[&str]| parts.iter().any(|part| key.contains(part));
    is_absent(value)
        || key == "id"
        || has_any(&HARMLESS)
        || value.is_string() && !is_script(&key) && !has_any(&["rule", "constraint", "image"])
}

/// Deals with a key that the reader does not know. One that may be a constraint is refused.
pub(crate) fn read_unknown(format: &str, key: &str, value: &Value, import: &mut Import) -> Result<()> {
    match value {
        _ if is_harmless(key, value) || TEXTS.iter().any(|&(known, _)| known == key) => {}
        Value::Array(triggers) if key == "triggereffect" => {
            triggers
                .iter()
                .filter(|trigger| !fog::is_fog_trigger(trigger))
                .for_each(|_| import.unread.count("script"));
        }
        _ if is_script(key) => import.unread.count("script"),
        _ => return Err(not_read(format, key)),
    }
    Ok(())
}

fn is_script(key: &str) -> bool {
    let key = key.to_lowercase();
    !key.contains("description") && ["script", "code", "plugin"].iter().any(|part| key.contains(part))
}

/// The key and the text of a cage that only carries a fact, as in `title: …`.
fn fact_of(cage: &Value) -> Option<(String, &str)> {
    let (key, text) = cage["value"].as_str()?.split_once(':')?;
    let key = key.trim().to_lowercase();
    let is_known = TEXTS.iter().any(|&(known, _)| known == key)
        || NEIGHBOURS.contains(&key.as_str())
        || key == "solution"
        || is_harmless(&key, &true.into());
    (is_known || is_absent(&cage["cells"])).then_some((key, text.trim()))
}

/// Whether a cage is never shown: it has no cells, carries a fact, or marks where the fog is lifted.
pub(crate) fn is_no_clue(cage: &Value) -> bool {
    is_absent(&cage["cells"]) || fog::is_light(cage) || fact_of(cage).is_some()
}

/// The facts from wherever the file has them: at its top, in the cages under `cage_keys`, or in `metadata`.
pub(crate) fn gather(source: &Value, cage_keys: &[&str]) -> Value {
    let mut facts = Map::new();
    let mut add = |key: &str, value: Value| {
        let key = match key {
            "ruleset" => "rules",
            "successMessage" => "msgcorrect",
            key => key,
        };
        match (facts.get_mut(key), &value) {
            _ if is_absent(&value) => {}
            (Some(Value::String(earlier)), Value::String(more)) if key == "rules" => {
                if earlier != more {
                    earlier.extend(["\n", more]);
                }
            }
            _ => drop(facts.insert(key.to_owned(), value)),
        }
    };
    let top = ["title", "author", "rules", "ruleset", "solution", NO_LINES, "successMessage"]
        .map(|key| (key, &source[key]));
    let metadata = ["metadata", "metaData"].into_iter().filter_map(|key| source[key].as_object()).flatten();
    let cages = cage_keys.iter().filter_map(|&key| source[key].as_array()).flatten();
    for (key, text) in cages.filter_map(fact_of) {
        add(&key, text.parse::<bool>().map_or_else(|_| text.into(), Value::from));
    }
    for (key, value) in top.into_iter().chain(metadata.map(|(key, value)| (key.as_str(), value))) {
        match value {
            Value::Array(lines) if key.starts_with("rule") => {
                lines.iter().for_each(|line| add(key, line.clone()))
            }
            _ => add(key, value.clone()),
        }
    }
    facts.into()
}

/// Takes in the gathered facts. `has_flag` tells the flags that the caller reads from other places.
pub(crate) fn read(facts: &Value, has_flag: impl Fn(&str) -> bool, import: &mut Import) -> Result<()> {
    for (key, value) in facts.as_object().into_iter().flatten() {
        match (key.as_str(), TEXTS.iter().find(|(known, _)| known == key)) {
            (_, Some((_, name))) if !value.is_object() => import.meta(name, value),
            ("solution", _) => import.solution = digits(value, import.board.range().lowest()),
            (flag, _) if NEIGHBOURS.contains(&flag) && !has_flag(flag) => import.at(flag).neighbours(flag)?,
            (flag, _) if NEIGHBOURS.contains(&flag) || flag == NO_LINES || is_harmless(flag, value) => {}
            ("bgimage", _) => import.unread.count("background picture"),
            _ if is_script(key) => import.unread.count("script"),
            _ => import.unread.remark(format!("the setting {}", quote(key))),
        }
    }
    Ok(())
}

/// Has the digits start at 0 if the stored solution shows that they do, as no file can state it. It must come before
/// any digit is read.
pub(crate) fn read_lowest_digit(facts: &Value, import: &mut Import) {
    let (mut written, size) =
        (Vec::from_iter(numbers(&facts["solution"]).into_iter().flatten()), import.size());
    written.sort_unstable();
    let from_zero = (0..size).flat_map(|digit| std::iter::repeat_n(digit, size.into()));
    if written.len() == import.board.cells().count() && written.into_iter().eq(from_zero) {
        import.board = Board::of(&import.board.fill(|_| 0).counting_from(0), size);
    }
}

/// A stored solution as indices of digits that start at `lowest`, with 0 for a gap.
pub(crate) fn digits(solution: &Value, lowest: u8) -> Vec<u8> {
    let index = |number: u8| number.saturating_add(1 - lowest);
    numbers(solution).into_iter().map(|number| number.map_or(0, index)).collect()
}

/// A stored solution in any of its spellings.
fn numbers(solution: &Value) -> Vec<Option<u8>> {
    let number = |text: &str| text.trim().parse().ok();
    match solution {
        Value::Array(rows) if rows.first().is_some_and(Value::is_array) => {
            rows.iter().flat_map(numbers).collect()
        }
        Value::Array(cells) => cells.iter().map(|cell| number(&lenient::text(cell)?)).collect(),
        Value::String(text) if text.contains(',') => text.split(',').map(number).collect(),
        _ => {
            let text = lenient::text(solution).unwrap_or_default();
            text.trim().chars().map(|symbol| Some(symbol.to_digit(10)? as u8)).collect()
        }
    }
}
