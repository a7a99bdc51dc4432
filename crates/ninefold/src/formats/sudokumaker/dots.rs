//! Clues on edges, and their negatives: the values that no unmarked pair may have.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::places;
use crate::{
    error::Result,
    formats::import::{
        builder::Import,
        lenient::{self, is_absent, member, needed},
    },
    grid::{Board, Cell},
    json::reading,
};

pub(super) const DIFFERENCE: u64 = 200;
pub(super) const RATIO: u64 = 201;
pub(super) const SUM: u64 = 202;

fn pair(clue: &Value, board: &Board) -> Result<[Cell; 2]> {
    needed(clue, "edge", |edge| places::edge(edge, board))
}

pub(super) fn read(sort: &Value, clue: &Value, import: &mut Import) -> Result<()> {
    let cells = pair(clue, &import.board)?;
    match (reading::natural(sort)?, needed(clue, "value", lenient::number)?) {
        (DIFFERENCE, 1) => import.edge(cells, "kropki", "color", "white"),
        (DIFFERENCE, value) => import.edge(cells, "difference", "value", value),
        (RATIO, 2) => import.edge(cells, "kropki", "color", "black"),
        (RATIO, value) => import.edge(cells, "ratio", "value", value),
        (_, 5) => import.edge(cells, "xv", "letter", "V"),
        (_, 10) => import.edge(cells, "xv", "letter", "X"),
        (_, sum) => import.relation("sum", json!([sum]), &[cells]),
    }
}

/// A clue exempts its pair from its own sort's negative and, where its constraint says so, from the other dot's.
pub(super) fn read_negatives<'a>(
    entries: impl Iterator<Item = &'a Value>,
    import: &mut Import,
) -> Result<()> {
    let entries: Vec<&Value> = entries.collect();
    let sorts = [
        (DIFFERENCE, "not_difference", Some("overrideNegativeDifferences")),
        (RATIO, "not_ratio", Some("overrideNegativeRatios")),
        (SUM, "not_sum", None),
    ];
    for (sort, op, override_key) in sorts {
        let (mut values, mut exempt) = (BTreeSet::new(), BTreeSet::new());
        for entry in &entries {
            if entry["type"] == sort {
                values.extend(
                    member(entry, "negative", |list| reading::list(list, 0, reading::natural))?
                        .unwrap_or_default(),
                );
            } else if override_key.is_none_or(|key| is_absent(&entry[key])) {
                continue;
            }
            for clue in entry["clues"].as_array().into_iter().flatten() {
                exempt.insert(pair(clue, &import.board)?);
            }
        }
        for value in values {
            import.rule(json!({"type": "neighbours", "op": op, "params": [value], "where": "orthogonal", "except": exempt}))?;
        }
    }
    Ok(())
}
