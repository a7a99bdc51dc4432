//! The constraints of ISS on pairs of cells: marks on edges, and tables of the digits that a pair may hold.

use serde_json::{Value, json};

use super::words::{cells, lists, packed, unexpected, unpacked};
use crate::{
    error::{Error, Result},
    formats::import::builder::Import,
    grid::Cell,
    rules::{Edge, EdgeKind, Form, PairOp, Rule, Writer, shape::share_a_side},
};

/// Every pair of digits, in the order of a key's bits.
fn digit_pairs(size: u8) -> impl Iterator<Item = [u8; 2]> {
    (1..=size).flat_map(move |a| (1..=size).map(move |b| [a, b]))
}

/// A table as ISS writes it: a bit for each pair of digits.
pub(crate) fn key(size: u8, allows: impl Fn(u8, u8) -> bool) -> String {
    packed(&Vec::from_iter(digit_pairs(size).map(|[a, b]| allows(a, b))))
}

/// The pairs that the key of the constraint `name` allows. It may leave out its final zeros.
pub(super) fn allowed_by(name: &str, key: &str, size: u8) -> Result<Vec<[u8; 2]>> {
    // The older names swap two characters of the alphabet.
    let swap = |character| match character {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        other => other,
    };
    let bits = unpacked(&key.chars().map(swap).collect::<String>())
        .filter(|_| key.len() <= usize::from(size).pow(2) / 6 + 1);
    let bits = bits.ok_or_else(|| unexpected("the key of a table for this size", key))?;
    Ok(digit_pairs(size).zip(bits).filter(|&(_, is_allowed)| is_allowed).map(|(pair, _)| pair).collect())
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
pub(super) fn read_edges(kind: EdgeKind, names: &[&str], import: &mut Import) -> Result<()> {
    let mut pairs = all_pairs(&cells(names, &import.board)?)?;
    pairs.retain(|&[a, b]| share_a_side(a, b));
    if pairs.is_empty() {
        return Err(Error::invalid("no two of these cells share a side"));
    }
    pairs.into_iter().try_for_each(|[a, b]| {
        let mut out = Writer::new(Form::Canonical, import.size());
        Rule::Edge(Edge { kind, cells: if kind == EdgeKind::Less { [b, a] } else { [a, b] } })
            .write(&mut out);
        import.rule(out.finish().into())
    })
}

/// A table on each step of some lists of cells, or on all their pairs.
pub(super) fn read_table(name: &str, key: &str, words: &[&str], import: &mut Import) -> Result<()> {
    let allowed = allowed_by(name, key, import.size())?;
    let (op, params) = operation(&allowed, import.size());
    let mut pairs = Vec::new();
    for list in lists(words) {
        let cells = cells(list, &import.board)?;
        if name.ends_with('X') {
            import.relation(op, params.clone(), &all_pairs(&cells)?)?;
        } else {
            pairs.extend(cells.windows(2).map(|pair| [pair[0], pair[1]]));
        }
    }
    import.relation(op, params, &pairs)
}
