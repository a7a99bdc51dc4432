//! A jigsaw as ISS and the forums write it: the givens, then a label for each cell's region.

use super::{damaged, jigsaw};
use crate::{
    error::{Error, Result},
    formats::{
        alphabet::{Symbol, is_blank},
        draft::{Draft, draft_of, place},
    },
    grid::SAMURAI_SIDE,
};

const FORMAT: &str = "jigsaw";
/// A layout of the wrong length is told from a name or a date only from this length on.
const DAMAGED_LENGTH: usize = 40;

/// The two parts may be one field or two in a row, with other fields as labels.
pub(super) fn read(text: &str) -> Option<Result<Draft>> {
    let fields =
        || text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')).filter(|f| !f.is_empty());
    let joined = fields().filter_map(|field| field.split_at_checked(field.len() / 2));
    let (givens, layout) =
        fields().zip(fields().skip(1)).chain(joined).find(|&(givens, layout)| is_pair(givens, layout))?;
    let others = fields().filter(|field| [1, 2].map(|parts| parts * givens.len()).contains(&field.len()));
    let has_more = others.map(str::len).sum::<usize>() > 2 * givens.len();
    Some(if has_more {
        Err(Error::invalid("this line holds another grid beside a jigsaw's givens and layout")
            .with_fix("give each jigsaw a line of its own, without its solution"))
    } else {
        draft(givens, layout)
    })
}

fn is_pair(givens: &str, layout: &str) -> bool {
    let (cells, side) = (givens.len(), givens.len().isqrt());
    let is_square = side * side == cells && (4..=25).contains(&side) && side != SAMURAI_SIDE;
    let is_cell = |c: char| is_blank(c) || c.to_digit(36).is_some_and(|n| side > 9 || n as usize <= side);
    is_square
        && (layout.len() == cells || (DAMAGED_LENGTH..2 * cells).contains(&layout.len()))
        && has_patches(layout.as_bytes(), side)
        && givens.chars().all(is_cell)
}

/// Neighbours in a layout mostly share their label. In a puzzle or a solution they share only blanks.
pub(crate) fn has_patches(labels: &[u8], side: usize) -> bool {
    let is_label = |label: u8| label.is_ascii_alphanumeric() && !is_blank(label.into());
    let alike = |step| labels.iter().zip(&labels[step..]).filter(|&(&a, &b)| a == b && is_label(a)).count();
    3 * (alike(1) + alike(side)) > labels.len()
}

fn draft(givens: &str, layout: &str) -> Result<Draft> {
    let (labels, cells) = (layout.chars().collect::<Vec<_>>(), givens.len());
    if labels.len() != cells {
        let cause = format_args!("its layout has {} cells, where {cells} are expected", labels.len());
        return Err(damaged(FORMAT, cause));
    }
    let symbols: Vec<Symbol> = givens.chars().map(Symbol::Character).collect();
    let draft = draft_of(&symbols, |at, digits| symbols[at].refusal(&place(at, cells), digits))?;
    Ok(Draft { houses: jigsaw(FORMAT, &labels)?, ..draft })
}
