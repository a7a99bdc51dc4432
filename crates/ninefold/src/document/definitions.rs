//! The key `definitions`: the parts that several `custom` rules share. A rule that uses one is read as if written out,
//! and is folded back when it is written.

use serde_json::{Map, Value};

use crate::{
    error::{Error, Result},
    expression::Expression,
    json::{
        reading,
        reading::{Members, quoted},
    },
};

type Object = Map<String, Value>;

/// The keys that give a rule its meaning, which a rule with `use` cannot change.
const FIXED: [&str; 3] = ["holds", "scope", "each"];
const OVERRIDABLE: [&str; 3] = ["label", "style", "draw"];

/// Checks what does not depend on a rule's cells, and spells each expression canonically.
pub(super) fn read(value: &Value) -> Result<Object> {
    let read_one = |definition: &Value| {
        let mut members = Members::of(definition)?;
        let holds = members.required("holds", |text| Expression::parse(reading::string(text)?))?;
        FIXED[1..].iter().chain(&OVERRIDABLE).for_each(|key| _ = members.any(key));
        members.finish()?;
        let mut canonical = definition.clone();
        canonical["holds"] = holds.text.into();
        Ok(canonical)
    };
    let entries = reading::object(value)?.iter();
    entries
        .map(|(name, definition)| {
            Ok((name.clone(), read_one(definition).map_err(|error: Error| error.under(&quoted(name)))?))
        })
        .collect()
}

/// For a `custom` rule with `use`, the definition's name and the rule written out.
pub(super) fn expand(entry: &Value, definitions: &Object) -> Result<Option<(String, Value)>> {
    let Some(name) = entry.get("use").filter(|_| entry["type"] == "custom") else { return Ok(None) };
    let name = reading::string(name).map_err(|error| error.under("use"))?;
    let Some(Value::Object(definition)) = definitions.get(name) else {
        let error = Error::invalid(format!("custom rule: there is no definition {}", quoted(name)));
        return Err(error.with_fix("add it under \"definitions\"").under("use"));
    };
    if let Some(key) = FIXED.iter().find(|&&key| entry.get(key).is_some() && definition.contains_key(key)) {
        return Err(Error::invalid(format!("custom rule: \"use\" and \"{key}\" cannot stand together"))
            .with_fix("keep one"));
    }
    let own = reading::object(entry)?.iter().filter(|(key, _)| *key != "use");
    let members = definition.iter().chain(own).map(|(key, value)| (key.clone(), value.clone()));
    Ok(Some((name.to_owned(), Value::Object(members.collect()))))
}

/// Takes from a written rule what its definition says.
pub(super) fn fold(rule: &mut Object, name: &str, definition: &Value) {
    rule.retain(|key, value| {
        definition.get(key).is_none_or(|shared| shared != value && !FIXED.contains(&key.as_str()))
    });
    rule.shift_insert(1, "use".into(), name.into());
}

/// In the order of their first use, and then the unused ones.
pub(super) fn write<'a>(definitions: &'a Object, used: impl Iterator<Item = &'a String>) -> Option<Value> {
    let mut ordered = Object::new();
    for (name, definition) in used.filter_map(|name| definitions.get_key_value(name)).chain(definitions) {
        ordered.entry(name).or_insert_with(|| definition.clone());
    }
    (!ordered.is_empty()).then(|| ordered.into())
}
