//! Codes and links that state a whole puzzle on one line.

mod hodoku;
mod jigsaw_line;
mod killer;
mod link;
mod puzzlink;
mod setters;
mod sites;
mod solo;

pub(crate) use jigsaw_line::has_patches;

use super::{
    draft::{Houses, cell_at},
    stream::record::Content,
};
use crate::error::{Error, Result};

/// The puzzles of a line that is a code or holds links; `None` if it is neither.
pub(crate) fn read(text: &str) -> Option<Vec<Content>> {
    let read_link = |link| {
        setters::read_link(link)
            .or_else(|| sites::read_link(link).or_else(|| puzzlink::read_link(link)).map(Content::from))
    };
    let links = if text.contains("://") { link::links(text) } else { Vec::new() };
    let linked: Vec<Content> = links.iter().filter_map(read_link).collect();
    if !linked.is_empty() {
        return Some(linked);
    }
    // A spreadsheet adds quotes and empty fields. An arrow code alone may end in a comma of its own.
    let code = text.trim_end_matches([',', ';', '\t']).trim_matches('"');
    let bare = setters::read_bare(code);
    if !bare.is_empty() {
        return Some(bare);
    }
    let draft = killer::read_colon_code(code)
        .or_else(|| killer::read_sumocue(code))
        .or_else(|| solo::read(code))
        .or_else(|| hodoku::read(code))
        .or_else(|| sites::read_packed(code))
        .or_else(|| killer::read_arrow_code(if text.len() == 81 { text } else { code }))
        .or_else(|| jigsaw_line::read(code))?;
    Some(vec![draft.into()])
}

fn damaged(format: &str, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("this {format} is damaged: {cause}")).with_fix("copy the whole of it again")
}

/// Refuses a code that does not have the 81 cells of its board.
fn expect_81(format: &str, cells: usize) -> Result<()> {
    if cells == 81 {
        Ok(())
    } else {
        Err(damaged(format, format_args!("it has {cells} cells, where 81 are expected")))
    }
}

/// The positions that share each label, in the order of each group's first position.
fn groups<Label: PartialEq>(labels: &[Label]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (position, label) in labels.iter().enumerate() {
        match groups.iter_mut().find(|group| labels[group[0]] == *label) {
            Some(group) => group.push(position),
            None => groups.push(vec![position]),
        }
    }
    groups
}

/// The pieces of a jigsaw whose cells have these labels.
pub(crate) fn jigsaw<Label: PartialEq>(format: &str, labels: &[Label]) -> Result<Houses> {
    let (pieces, size) = (groups(labels), labels.len().isqrt());
    match pieces.iter().find(|piece| piece.len() != size) {
        None => Ok(Houses::Jigsaw(pieces)),
        Some(piece) => {
            let cell = cell_at(piece[0], size);
            Err(damaged(format, format_args!("the region of {cell} has {} cells, not {size}", piece.len())))
        }
    }
}
