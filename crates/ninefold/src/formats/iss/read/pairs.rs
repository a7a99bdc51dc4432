//! The constraints of ISS on pairs of cells: marks on edges, and tables of the digits that a pair may hold.

use serde_json::{Value, json};

use super::{cells, unexpected};
use crate::{
    error::{Error, Result},
    formats::import::builder::Import,
    grid::Cell,
    rules::{PairOp, shape::share_a_side},
};

const KEY_ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Every pair of digits, in the order of a key's bits.
fn digit_pairs(size: u8) -> impl Iterator<Item = [u8; 2]> {
    (1..=size).flat_map(move |a| (1..=size).map(move |b| [a, b]))
}

/// A table as ISS writes it: a bit for each pair of digits, six to a character from its lowest.
pub(crate) fn key(size: u8, allows: impl Fn(u8, u8) -> bool) -> String {
    let bits: Vec<bool> = digit_pairs(size).map(|[a, b]| allows(a, b)).collect();
    let character =
        |group: &[bool]| KEY_ALPHABET[group.iter().rfold(0, |sum, &bit| sum << 1 | usize::from(bit))];
    bits.chunks(6).map(|group| char::from(character(group))).collect()
}

/// The pairs that a key allows. It may leave out its final zeros.
fn allowed_by(key: &str, size: u8) -> Option<Vec<[u8; 2]>> {
    let groups: Option<Vec<usize>> =
        key.bytes().map(|byte| KEY_ALPHABET.iter().position(|&known| known == byte)).collect();
    let groups = groups.filter(|groups| groups.len() <= usize::from(size).pow(2) / 6 + 1)?;
    let bits = groups.iter().flat_map(|group| (0..6).map(move |bit| group >> bit & 1 == 1));
    Some(digit_pairs(size).zip(bits).filter(|&(_, is_allowed)| is_allowed).map(|(pair, _)| pair).collect())
}

/// The `op` and `params` that allow just these pairs: a named operation if one does.
fn operation(allowed: &[[u8; 2]], size: u8) -> (&'static str, Value) {
    let fits = |op: &PairOp| digit_pairs(size).filter(|&[a, b]| op.allows(a, b)).eq(allowed.iter().copied());
    match PairOp::simple(2 * u64::from(size)).find(fits) {
        Some(op) => (op.name(), op.params()),
        None => ("allowed", json!([allowed])),
    }
}

/// Each two of the cells, in their order.
fn all_pairs(cells: &[Cell]) -> Result<Vec<[Cell; 2]>> {
    if let Some(cell) = Cell::first_repeat(cells) {
        return Err(Error::invalid(format!("{cell} is listed twice")).with_fix("list it once"));
    }
    Ok((0..cells.len()).flat_map(|at| cells[at + 1..].iter().map(move |&later| [cells[at], later])).collect())
}

/// A mark between every two of the cells that share a side.
pub(super) fn read_edges(name: &str, names: &[&str], import: &mut Import) -> Result<()> {
    let mut pairs = all_pairs(&cells(names, &import.board)?)?;
    pairs.retain(|&[a, b]| share_a_side(a, b));
    if pairs.is_empty() {
        return Err(Error::invalid("no two of these cells share a side"));
    }
    pairs.into_iter().try_for_each(|[a, b]| match name {
        "WhiteDot" => import.edge([a, b], "kropki", "color", "white"),
        "BlackDot" => import.edge([a, b], "kropki", "color", "black"),
        "GreaterThan" => import.less(b, a),
        letter => import.edge([a, b], "xv", "letter", letter),
    })
}

/// A table on each step of some lists of cells, or on all their pairs. A name or nothing parts the lists.
pub(super) fn read_table(name: &str, key: &str, words: &[&str], import: &mut Import) -> Result<()> {
    // The older names swap two characters of the alphabet.
    let swap = |character| match character {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        other => other,
    };
    let allowed = allowed_by(&key.chars().map(swap).collect::<String>(), import.size());
    let allowed = allowed.ok_or_else(|| unexpected("the key of a table for this size", key))?;
    let (op, params) = operation(&allowed, import.size());
    let mut pairs = Vec::new();
    for list in words.split(|word| word.is_empty() || word.starts_with('_')).filter(|list| !list.is_empty()) {
        let cells = cells(list, &import.board)?;
        if name.ends_with('X') {
            import.relation(op, params.clone(), &all_pairs(&cells)?)?;
        } else {
            pairs.extend(cells.windows(2).map(|pair| [pair[0], pair[1]]));
        }
    }
    import.relation(op, params, &pairs)
}
