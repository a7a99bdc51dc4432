//! Lossless round trips: embeds our own document in another program's JSON, for the rules that are only drawn or
//! respelled there.
//!
//! It is `"ninefold": {"checksum": …, "puzzle": …}`. The checksum is of the rest of the file, so a copy that was
//! edited elsewhere is read for what it shows.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    document::Document,
    error::Result,
    formats::import::{Effort, Imported},
    json::parse_json,
};

const KEY: &str = "ninefold";
/// It guards against edits, not forgery, so a few bytes do.
const CHECKSUM_BYTES: usize = 8;
/// The rest of `meta`, such as a generator's seed, is not for players.
const PUBLIC_META: [&str; 5] = ["title", "author", "success_message", "assumed", "unread"];

/// The text of `file`, which is sealed unless its format's reader gives `document` back without that.
pub(crate) fn finish(mut file: Value, document: &Document, read: fn(&Value) -> Result<Imported>) -> String {
    let plain = file.to_string();
    let is_same = |Imported { document: read, .. }| {
        read.unread() == document.unread() && read.fingerprint() == document.fingerprint()
    };
    if parse_json(&plain).and_then(|file| read(&file)?.assuming(&[], Effort::Search)).is_ok_and(is_same) {
        return plain;
    }
    file[KEY] = json!({"checksum": checksum(&file), "puzzle": public(document).to_value()});
    file.to_string()
}

/// Takes the seal out of `file`, and gives its document if the file is as it was written.
pub(crate) fn open(file: &mut Value) -> Option<Document> {
    let mut seal = file.as_object_mut()?.shift_remove(KEY)?;
    if seal["checksum"].as_str()? != checksum(file)? {
        return None;
    }
    let mut puzzle = seal.get_mut("puzzle")?.take();
    puzzle.as_object_mut()?.extend(solution(file).map(|solution| ("solution".to_owned(), solution)));
    Document::read(&puzzle).ok()
}

/// Of the canonical form, which outlasts another layout and order of keys.
fn checksum(file: &Value) -> Option<String> {
    let digest = Sha256::digest(serde_json_canonicalizer::to_vec(file).ok()?);
    Some(digest[..CHECKSUM_BYTES].iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Where f-puzzles or SudokuPad keeps it.
fn solution(file: &Value) -> Option<Value> {
    let digits = |text: &str| text.chars().map(|symbol| symbol.to_digit(10)).collect();
    file.get("solution").cloned().or_else(|| file["metadata"]["solution"].as_str().map(digits))
}

fn public(document: &Document) -> Document {
    let needs_words = document.setters_words().is_some();
    let mut meta = document.meta.clone().unwrap_or_default();
    meta.retain(|key, _| PUBLIC_META.contains(&key.as_str()) || needs_words && key == "rules_text");
    Document {
        meta: Some(meta).filter(|meta| !meta.is_empty()),
        solution: None,
        schema: None,
        ext: None,
        ..document.clone()
    }
}
