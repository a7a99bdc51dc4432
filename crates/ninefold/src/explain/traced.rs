//! Owns up to what a solve takes from under the fog.

use super::titles::title;
use crate::{document::Document, grid::Cell, words::series};

/// The most clues that are named, and the most fogged cells that are listed for one. By hand, for readability.
const MOST_NAMED: usize = 4;
const MOST_LISTED: usize = 8;

/// The words that open the first step to rely on these `rules` in whole.
pub(crate) fn tracing(document: &Document, rules: &[usize], is_lit: impl Fn(Cell) -> bool) -> String {
    let named = |&rule: &usize| {
        let (rule, mut fogged) = (&document.rules[rule], Vec::new());
        let name = title(document, rule);
        for cell in rule.cells() {
            let is_named = name.split(' ').any(|word| word.parse::<Cell>().is_ok_and(|named| named == cell));
            if !is_lit(cell) && !is_named && !fogged.contains(&cell) {
                fogged.push(cell);
            }
        }
        match fogged.len() {
            1..=MOST_LISTED => format!("{name} (through {})", series(fogged, "and")),
            _ => name,
        }
    };
    let mut names: Vec<_> = rules.iter().take(MOST_NAMED).map(named).collect();
    if rules.len() > MOST_NAMED {
        names.push(format!("{} more", rules.len() - MOST_NAMED));
    }
    format!(
        "What is lit settles no further digit, so a player must work out what the fog hides of {}. That is taken on \
         trust from here on. ",
        series(names, "and")
    )
}
