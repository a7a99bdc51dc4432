//! Our own share links, which hold every puzzle.

use crate::{
    document::Document,
    error::{Error, Result},
    formats::link::payload,
    json::reading::quoted,
};

/// `base` with the document as its parameter `pm`, in place of any that it has.
pub(crate) fn write(document: &Document, base: &str) -> Result<String> {
    let after_scheme = ["http://", "https://"].iter().find_map(|scheme| base.strip_prefix(scheme));
    if after_scheme.is_none_or(str::is_empty) || base.contains(|c: char| c.is_whitespace() || c.is_control())
    {
        return Err(Error::invalid(format!("{} is not a web address", quoted(base)))
            .with_fix("a link's base starts with http:// or https:// and has no spaces"));
    }
    let (base, fragment) = base.split_at(base.find('#').unwrap_or(base.len()));
    let (address, query) = base.split_once('?').unwrap_or((base, ""));
    let own = format!("pm={}", payload::pack(&document.for_players().to_value().to_string())?);
    let others = query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("pm="));
    Ok(format!("{address}?{}{fragment}", others.chain([own.as_str()]).collect::<Vec<_>>().join("&")))
}
