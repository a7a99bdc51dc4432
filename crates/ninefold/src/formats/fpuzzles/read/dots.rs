//! Dots, X and V, and their negatives. In f-puzzles any dot exempts its pair from both dot negatives.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{FORMAT, cell, drawings};
use crate::{
    error::Result,
    formats::import::{
        builder::Import,
        lenient,
        lenient::{member, needed, with},
        not_read,
    },
    grid::{Board, Cell},
    json::reading,
};

/// Each sort of dot, its number when it shows none, and its colour then.
const DOTS: [(&str, u64, &str); 2] = [("difference", 1, "white"), ("ratio", 2, "black")];

fn pair(entry: &Value, board: &Board) -> Result<[Cell; 2]> {
    let [a, b] = needed(entry, "cells", |names| reading::tuple(names, |name| cell(name, board)))?;
    Ok([a.min(b), a.max(b)])
}

pub(super) fn read_edge(key: &str, entry: &Value, import: &mut Import) -> Result<()> {
    let cells = pair(entry, &import.board)?;
    let Some(&(_, plain, color)) = DOTS.iter().find(|dot| dot.0 == key) else {
        let letter = member(entry, "value", reading::string)?;
        return letter
            .map_or(Ok(()), |letter| import.edge(cells, "xv", "letter", letter.trim().to_uppercase()));
    };
    let Ok(number) = member(entry, "value", lenient::number) else {
        drawings::read_label(entry, import);
        return Ok(());
    };
    match number.filter(|&value| value != plain) {
        None => import.edge(cells, "kropki", "color", color),
        Some(value) => import.edge(cells, key, "value", value),
    }
}

/// Reads `nonconsecutive` and `negative`, once the dots have been found sound. `has_white` tells of a
/// `nonconsecutive` elsewhere in the file.
pub(super) fn read_negatives(source: &Value, has_white: bool, import: &mut Import) -> Result<()> {
    let name = |name| match reading::string(name)? {
        known @ ("ratio" | "xv" | "foglight") => Ok(known),
        other => Err(not_read(FORMAT, other)),
    };
    let negatives = member(source, "negative", |names| reading::list(names, 0, name))?.unwrap_or_default();
    let has_white = member(source, "nonconsecutive", reading::boolean)?.is_some() || has_white;
    let has_black = negatives.contains(&"ratio");
    if negatives.contains(&"xv") {
        import.at("negative").rule(json!({"type": "negative", "of": "xv"}))?;
    }
    let (mut dotted, mut numbers) = (BTreeSet::new(), [BTreeSet::new(), BTreeSet::new()]);
    let mut has_label = false;
    for ((key, plain, _), numbers) in DOTS.into_iter().zip(&mut numbers) {
        for entry in source[key].as_array().into_iter().flatten() {
            dotted.insert(pair(entry, &import.board)?);
            match member(entry, "value", lenient::number) {
                Ok(number) => _ = numbers.insert(number.unwrap_or(plain)),
                Err(_) => has_label = true,
            }
        }
    }
    let is_numbered = has_label
        || DOTS.iter().zip(&numbers).any(|(dot, numbers)| numbers.iter().any(|&number| number != dot.1));
    let unless_dotted = |op, params| json!({"type": "neighbours", "op": op, "params": params, "where": "orthogonal", "except": dotted});
    let kropki = |color: Option<&str>| with(json!({"type": "negative", "of": "kropki"}), "color", color);
    if !is_numbered {
        return match (has_white, has_black) {
            (true, true) => import.rule(kropki(None)),
            (true, false) if dotted.is_empty() => import.neighbours("nonconsecutive"),
            (true, false) => import.rule(kropki(Some("white"))),
            (false, true) => import.rule(kropki(Some("black"))),
            (false, false) => Ok(()),
        };
    }
    if has_white {
        import.rule(unless_dotted("not_consecutive", json!([])))?;
    }
    let [_, mut ratios] = numbers;
    ratios.extend(ratios.is_empty().then_some(2));
    ratios
        .iter()
        .filter(|_| has_black)
        .try_for_each(|ratio| import.rule(unless_dotted("not_ratio", json!([ratio]))))
}
