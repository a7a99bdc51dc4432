//! How a writer refuses what its format cannot hold.

use crate::{
    document::Document,
    error::{Error, Result},
    render::scene::plain,
    rules::{Form, Rule, Writer},
};

pub(crate) const USE_JSON: &str = "write it as JSON, which holds every puzzle";

/// Refuses a puzzle with something unread, for a `form` that would lose it.
pub(crate) fn refuse_unread(document: &Document, form: &str) -> Result<()> {
    let unread = document.unread();
    let Some((first, others)) = unread.split_first() else { return Ok(()) };
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    let cause = format!("{form} cannot hold what is unread in this puzzle: {}{more}", plain(first, 120));
    Err(Error::unsupported(cause).with_fix(USE_JSON))
}

/// Refuses digits that do not start at 1, for a `form` that would shift them.
pub(crate) fn refuse_other_digits(document: &Document, form: &str) -> Result<()> {
    match document.board.range() {
        range if range.is_usual() => Ok(()),
        range => Err(Error::unsupported(format!("{form} cannot hold the digits {range}")).with_fix(USE_JSON)),
    }
}

/// The kind and type that the file gives a rule, such as "thermo line".
pub(crate) fn rule_name(document: &Document, rule: &Rule) -> String {
    let mut writer = Writer::new(Form::Canonical, document.board.range());
    rule.write(&mut writer);
    let members = writer.finish();
    ["kind", "of", "type"].iter().filter_map(|&key| members.get(key)?.as_str()).collect::<Vec<_>>().join(" ")
}
