//! A TOML file as a tree in which every setting knows its line, so that a mistake can be named by it.

use serde_json::Value;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::error::{Error, Result};

pub(crate) struct Setting {
    /// An item of a list has the list's key.
    pub key: String,
    pub line: u64,
    pub value: Value,
    /// The members of a table or the items of a list, in the file's order.
    pub children: Vec<Self>,
}

impl Setting {
    /// The settings at the top of a file.
    pub fn parse(text: &str) -> Result<Vec<Self>> {
        let breaks = Vec::from_iter(memchr::memchr_iter(b'\n', text.as_bytes()));
        let line_at = |offset: usize| breaks.partition_point(|&at| at < offset) as u64 + 1;
        let table = DeTable::parse(text).map_err(|error| {
            Error::invalid(format!("this is not TOML: {}", error.message()))
                .at_line(line_at(error.span().map_or(0, |span| span.start)))
        })?;
        Ok(members(table.get_ref(), &line_at))
    }

    /// Reads the value, and puts the line and the key on any error.
    pub fn read<'a, T>(&'a self, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        read(&self.value).map_err(|error| error.at_line(self.line).at_path(&self.key))
    }

    /// The items of a list, or else the setting as a list of one.
    pub fn items(&self) -> &[Self] {
        if self.value.is_array() { &self.children } else { std::slice::from_ref(self) }
    }
}

fn members(table: &DeTable, line_at: &dyn Fn(usize) -> u64) -> Vec<Setting> {
    let mut members = Vec::from_iter(table.iter().map(|(key, value)| setting(key.get_ref(), value, line_at)));
    members.sort_by_key(|member| member.line);
    members
}

fn setting(key: &str, spanned: &Spanned<DeValue>, line_at: &dyn Fn(usize) -> u64) -> Setting {
    let mut children = Vec::new();
    let value = match spanned.get_ref() {
        DeValue::String(text) => Value::from(&**text),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_or(Value::Null, Value::from)
        }
        DeValue::Float(number) => number.as_str().parse::<f64>().map_or(Value::Null, Value::from),
        DeValue::Boolean(truth) => Value::from(*truth),
        DeValue::Datetime(date) => Value::from(date.to_string()),
        DeValue::Array(items) => {
            children.extend(items.iter().map(|item| setting(key, item, line_at)));
            children.iter().map(|item| item.value.clone()).collect()
        }
        DeValue::Table(table) => {
            children = members(table, line_at);
            children.iter().map(|member| (member.key.clone(), member.value.clone())).collect()
        }
    };
    Setting { key: key.into(), line: line_at(spanned.span().start), value, children }
}
