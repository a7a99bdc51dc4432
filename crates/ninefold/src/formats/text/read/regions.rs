//! The second grid of a jigsaw, which gives each cell's region as a number or a letter.

use super::row::is_bar;
use crate::{
    error::Result,
    formats::{
        codes::{has_patches, jigsaw},
        draft::Houses,
    },
};

pub(super) struct Regions {
    pub houses: Result<Houses>,
    /// How many lines they take, with the gaps and the heading before them.
    pub lines: usize,
}

impl Regions {
    /// The regions of a grid of this side, if they are what `lines` start with.
    pub fn read(lines: impl Iterator<Item = String>, side: usize) -> Option<Self> {
        let mut labels = Vec::new();
        for (index, line) in lines.enumerate() {
            match row_of_labels(&line, side) {
                _ if line.trim().is_empty() || labels.is_empty() && is_heading(&line) => {}
                row => labels.extend(row?),
            }
            if labels.len() == side * side {
                return has_patches(&labels, side)
                    .then(|| Self { houses: jigsaw("jigsaw", &labels), lines: index + 1 });
            }
        }
        None
    }
}

fn is_heading(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    line.len() <= 30 && ["region", "layout", "area", "box", "shape"].iter().any(|word| line.contains(word))
}

/// A character for each cell, with letters for the numbers from 10.
fn row_of_labels(line: &str, side: usize) -> Option<Vec<u8>> {
    let is_gap = |c: char| c.is_whitespace() || is_bar(c) || matches!(c, ',' | ';' | '"');
    let tokens: Vec<&str> = line.split(is_gap).filter(|token| !token.is_empty()).collect();
    let label = |token: &&str| match token.as_bytes() {
        &[only] => Some(only),
        _ => char::from_digit(token.parse().ok()?, 36).map(|label| label as u8),
    };
    let labels: Vec<u8> = if tokens.len() == side {
        tokens.iter().map(label).collect::<Option<_>>()?
    } else {
        tokens.concat().into()
    };
    (labels.len() == side && labels.iter().all(u8::is_ascii_alphanumeric)).then_some(labels)
}
