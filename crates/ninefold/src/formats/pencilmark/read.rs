//! Respells a document as ours, and reads that.

use serde_json::{Map, Value, json};

use crate::{
    document::{Document, FORMAT_NAME},
    error::{Error, Result},
    json::reading::expected,
    rules::{NeighboursKind, PairOp, Reach, Rule},
};

type Members = Map<String, Value>;

/// Its name for each operation, and ours.
pub(super) const MATHRAX_SIGNS: [(&str, &str); 4] =
    [("sum", "+"), ("difference", "-"), ("product", "x"), ("ratio", "/")];

/// Reads a document that the strict reader has refused; `None` if it shows no later spelling.
pub(crate) fn read(original: Value) -> Option<Result<Document>> {
    let mut value = original.clone();
    let size = value["digits"].as_u64();
    let is_theirs = value["format"] == "pencilmark-puzzle";
    if is_theirs {
        value["format"] = FORMAT_NAME.into();
        // Its version 1 has what is version 2 here.
        match &mut value["format_version"] {
            version if *version == 1 => *version = 2.into(),
            version => {
                return Some(Err(Error::unsupported(
                    expected("version 1 of pencilmark-puzzle", version).cause(),
                )
                .under("format_version")));
            }
        }
    }
    let rules = value.get_mut("rules").and_then(Value::as_array_mut).into_iter().flatten();
    for (index, rule) in rules.enumerate() {
        if let Err(error) = rule.as_object_mut().map_or(Ok(()), |rule| respell(rule, size, is_theirs)) {
            return Some(Err(error.under_item(index).under("rules")));
        }
    }
    (value != original).then(|| Document::read(&value).map(narrow_antiking))
}

fn respell(rule: &mut Members, size: Option<u64>, is_theirs: bool) -> Result<()> {
    let word = |key: &str| rule.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
    match (word("type").as_str(), word("kind").as_str(), word("op").as_str()) {
        ("grid" | "box_grid", ..) => {
            rule.entry("origin").or_insert("r1c1".into());
            return drop_box_count(rule, size);
        }
        ("quadruple", ..) => rule["type"] = "contains".into(),
        ("edge", "greater", _) => {
            rule["kind"] = "less".into();
            rule.get_mut("cells").and_then(Value::as_array_mut).into_iter().for_each(|cells| cells.reverse());
        }
        // Our format's own rules name this spelling as a fault.
        ("region", "color", _) if is_theirs => rule["kind"] = "colour".into(),
        ("corner", "mathrax", op) => {
            if op == "sum"
                && !rule.contains_key("value")
                && let Some(sum) = rule.remove("sum")
            {
                rule.insert("value".into(), sum);
            }
            MATHRAX_SIGNS
                .iter()
                .filter(|(name, _)| *name == op)
                .for_each(|&(_, sign)| rule["op"] = sign.into());
        }
        ("neighbours" | "neighbors", ..) => {
            rule["type"] = "neighbours".into();
            if !rule.contains_key("where")
                && let Some(step) = rule.remove("step")
            {
                rule.insert("where".into(), step);
            }
            gather_params(rule);
        }
        ("relation", ..) => gather_params(rule),
        _ => {}
    }
    Ok(())
}

/// `count`, the boxes down and across, says nothing new if they fill the square. Anything else is another grid.
fn drop_box_count(rule: &mut Members, size: Option<u64>) -> Result<()> {
    let (Some(shape), Some(count)) = (rule.get("box"), rule.get("count")) else { return Ok(()) };
    if [0, 1].iter().any(|&axis| {
        shape[axis].as_u64().zip(count[axis].as_u64()).and_then(|(a, b)| a.checked_mul(b)) != size
    }) {
        return Err(
            Error::unsupported(expected("as many boxes as fill a square grid", count).cause()).under("count")
        );
    }
    rule.remove("count");
    Ok(())
}

/// Moves an operation's argument from `value`, `sum` or `any_of` into `params`.
fn gather_params(operation: &mut Members) {
    if operation.contains_key("params") {
        return;
    }
    if let Some(Value::Array(choices)) = operation.get("any_of") {
        let entries: Value = choices.iter().map(any_of_entry).collect();
        if operation.entry("op").or_insert("any_of".into()) == "any_of" {
            operation.remove("any_of");
            operation.insert("params".into(), entries);
        }
    } else if operation.contains_key("op") {
        let argument = operation.remove("value").or_else(|| operation.remove("sum"));
        operation.insert("params".into(), argument.into_iter().collect());
    }
}

/// A choice with keys left over stays as it is, and is then refused.
fn any_of_entry(choice: &Value) -> Value {
    let mut members = choice.as_object().cloned().unwrap_or_default();
    gather_params(&mut members);
    match (members.get("op"), members.get("params"), members.len()) {
        (Some(op), Some(params), 2) => json!([op, params]),
        _ => choice.clone(),
    }
}

/// Whether every two cells that share a side also share a house.
pub(super) fn houses_side_neighbours(document: &Document) -> bool {
    let layout = document.geometry();
    let housed: std::collections::BTreeSet<_> = layout
        .distinct_houses()
        .flat_map(|(_, house)| house.cells.iter().map(move |&cell| (cell, &house.cells)))
        .flat_map(|(cell, cells)| {
            let others = [(0, 1), (1, 0)].map(|step| document.board.step(cell, step)).into_iter().flatten();
            others.filter(|other| cells.binary_search(other).is_ok()).map(move |other| [cell, other])
        })
        .collect();
    housed.len() == crate::rules::shape::pairs(&document.board, &[(0, 1), (1, 0)]).count()
}

/// The later anti-king rule is about diagonal pairs only. That shows where side neighbours share no house.
fn narrow_antiking(mut document: Document) -> Document {
    if !houses_side_neighbours(&document) {
        for rule in &mut document.rules {
            if let Rule::Neighbours(rule) = rule
                && rule.kind == Some(NeighboursKind::AntiKing)
            {
                (rule.kind, rule.op, rule.reach) = (None, PairOp::Different, Reach::Diagonal);
            }
        }
    }
    document
}
