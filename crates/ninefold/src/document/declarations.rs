//! The keys `unknowns` and `layers`.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    expression::check_declared_name,
    grid::{Board, Cell, Declarations, Digits, Hidden},
    json::{reading, reading::Members},
};

/// The most values of one hidden number: what two variables of the solver can spell.
const MAX_VALUES: usize = (Digits::MAX as usize).pow(2);
/// The most hidden numbers in a puzzle. One with more values than a variable of the solver counts twice.
const MAX_HIDDEN: usize = 4096;

pub(super) fn read(members: &mut Members, board: &Board) -> Result<Declarations> {
    let unknowns = members.optional("unknowns", |value| read_all(value, None))?.unwrap_or_default();
    let layers = members.optional("layers", |value| read_all(value, Some(board)))?.unwrap_or_default();
    match layers.keys().find(|name| unknowns.contains_key(*name)) {
        Some(name) => {
            Err(Error::invalid(format!("{name} is both an unknown and a layer")).with_fix("rename one"))
        }
        None => Ok(Declarations { unknowns, layers }),
    }
}

/// `implied` is the number of layers that rules bring with them.
pub(super) fn check_size(declared: &Declarations, implied: usize, board: &Board) -> Result<()> {
    let size = |all: &BTreeMap<String, Arc<Hidden>>| -> usize {
        all.values().map(|hidden| 1 + usize::from(hidden.values.len() > Digits::MAX.into())).sum()
    };
    match size(&declared.unknowns) + (size(&declared.layers) + implied) * board.cells().count() {
        ..=MAX_HIDDEN => Ok(()),
        count => Err(Error::unsupported(format!(
            "the unknowns and layers are {count} hidden numbers, past the limit of {MAX_HIDDEN}"
        ))),
    }
}

/// Layers come with their board.
fn read_all(value: &Value, board: Option<&Board>) -> Result<BTreeMap<String, Arc<Hidden>>> {
    let entries = reading::object(value)?;
    if entries.len() > MAX_HIDDEN {
        return Err(Error::unsupported(format!(
            "{} names are past the limit of {MAX_HIDDEN}",
            entries.len()
        )));
    }
    let read = |(name, entry): (&String, &Value)| {
        check_declared_name(name)?;
        let hidden = read_one(name, entry, board).map_err(|error| error.under(name))?;
        Ok((name.clone(), Arc::new(hidden)))
    };
    entries.iter().map(read).collect()
}

fn read_one(name: &str, entry: &Value, board: Option<&Board>) -> Result<Hidden> {
    let mut members = Members::of(entry)?;
    let values = match members.one_of(&["range", "values"])? {
        "range" => members.required("range", read_range)?,
        _ => members.required("values", read_values)?,
    };
    let given = board.map(|board| members.optional("given", |given| read_given(given, &values, board)));
    let given = given.transpose()?.flatten().unwrap_or_default();
    members.finish().map(|()| Hidden { name: name.to_owned(), values, given })
}

fn check_count(count: usize) -> Result<()> {
    match count {
        ..=MAX_VALUES => Ok(()),
        _ => Err(Error::unsupported(format!("{count} values are past the limit of {MAX_VALUES}"))),
    }
}

fn read_range(value: &Value) -> Result<Vec<i64>> {
    let [low, high] = reading::tuple(value, reading::integer)?;
    if high < low {
        return Err(Error::invalid(format!("the range from {low} to {high} is empty"))
            .with_fix("write the lower end first"));
    }
    check_count(usize::try_from(high - low + 1).unwrap_or(usize::MAX)).map(|()| (low..=high).collect())
}

fn read_values(value: &Value) -> Result<Vec<i64>> {
    let mut values = reading::list(value, 1, reading::integer)?;
    values.sort_unstable();
    match values.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Error::invalid(format!("{} is listed twice", pair[0])).with_fix("list it once")),
        None => check_count(values.len()).map(|()| values),
    }
}

fn read_given(value: &Value, values: &[i64], board: &Board) -> Result<BTreeMap<Cell, i64>> {
    let read = |(name, number): (&String, &Value)| {
        let cell = reading::cell_named(name, board)?;
        let given = number.as_i64().filter(|given| values.contains(given));
        Ok((cell, given.ok_or_else(|| reading::expected("one of the layer's values", number).under(name))?))
    };
    reading::object(value)?.iter().map(read).collect()
}

/// Three or more consecutive values are written as a range.
pub(super) fn write(all: &BTreeMap<String, Arc<Hidden>>) -> Option<Value> {
    let entry = |hidden: &Arc<Hidden>| {
        let mut entry = match hidden.values[..] {
            [low, _, .., high] if high - low + 1 == hidden.values.len() as i64 => {
                json!({"range": [low, high]})
            }
            _ => json!({"values": hidden.values}),
        };
        if !hidden.given.is_empty() {
            entry["given"] = hidden.given.iter().map(|(cell, &value)| (cell.to_string(), value)).collect();
        }
        (hidden.name.clone(), entry)
    };
    (!all.is_empty()).then(|| all.values().map(entry).collect())
}
