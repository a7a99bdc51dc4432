//! The constraints of ISS on pairs of cells: marks on edges, and tables of the digits that a pair may hold.

use serde_json::{Value, json};

use super::words::{cells, lists, packed, unexpected, unpacked};
use crate::{
    error::{Error, Result},
    formats::import::builder::Import,
    grid::{Cell, DigitRange},
    rules::{Edge, EdgeKind, Form, PairOp, Rule, Writer, shape::share_a_side},
};

/// Every pair of digits, in the order of a key's bits.
fn digit_pairs(range: DigitRange) -> impl Iterator<Item = [u8; 2]> {
    range.iter().flat_map(move |a| range.iter().map(move |b| [a, b]))
}

/// A table as ISS writes it: a bit for each pair of indexes.
pub(crate) fn key(size: u8, allows: impl Fn(u8, u8) -> bool) -> String {
    packed(&Vec::from_iter(digit_pairs(DigitRange::up_to(size)).map(|[a, b]| allows(a, b))))
}

/// The pairs that the key of the constraint `name` allows. It may leave out its final zeros.
pub(super) fn allowed_by(name: &str, key: &str, range: DigitRange) -> Result<Vec<[u8; 2]>> {
    // The older names swap two characters of the alphabet.
    let swap = |character| match character {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        other => other,
    };
    let bits = unpacked(&key.chars().map(swap).collect::<String>())
        .filter(|_| key.len() <= usize::from(range.count()).pow(2) / 6 + 1);
    let bits = bits.ok_or_else(|| unexpected("the key of a table for this size", key))?;
    Ok(digit_pairs(range).zip(bits).filter(|&(_, is_allowed)| is_allowed).map(|(pair, _)| pair).collect())
}

/// The `op` and `params` that allow just these pairs, which are sorted: a named operation if one does.
fn operation(allowed: &[[u8; 2]], range: DigitRange) -> (&'static str, Value) {
    let verdicts =
        Vec::from_iter(digit_pairs(range).map(|pair| (pair, allowed.binary_search(&pair).is_ok())));
    let fits = |op: &PairOp| verdicts.iter().all(|&([a, b], is_allowed)| op.allows(a, b) == is_allowed);
    match PairOp::simple(2 * u64::from(range.highest())).find(fits) {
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
        let mut out = Writer::new(Form::Canonical, import.board.range());
        Rule::Edge(Edge { kind, cells: if kind == EdgeKind::Less { [b, a] } else { [a, b] } })
            .write(&mut out);
        import.rule(out.finish().into())
    })
}

/// A table on each step of some lists of cells, or on all their pairs.
pub(super) fn read_table(name: &str, key: &str, words: &[&str], import: &mut Import) -> Result<()> {
    let allowed = allowed_by(name, key, import.board.range())?;
    let (op, params) = operation(&allowed, import.board.range());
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
