//! What a book says about one puzzle, whatever its layout.

use super::{
    Proved,
    page::PageDesign,
    words::{Words, sentences},
};
use crate::{
    document::Document,
    render::draw::{
        Captions,
        caption::{self, Caption, SETTERS_RULES},
    },
};

pub(super) struct Entry<'a> {
    pub proved: &'a Proved,
    /// Its variants, or nothing for a classic.
    pub kind: String,
    /// The English heading of the rule about its board.
    pub board_heading: String,
    /// Every rule, in English.
    pub rules: Vec<Caption>,
    /// The rules that go under it, translated.
    pub captions: Vec<Caption>,
}

impl<'a> Entry<'a> {
    pub fn new(proved: &'a Proved, design: &PageDesign) -> Self {
        let (document, words) = (&proved.document, design.words);
        let rules =
            caption::of_proved(document, &design.draw_options().captions(Captions::All), design.typesetter);
        let description = document.describe();
        let board_heading = description.rules().next().map_or("", |(heading, _)| heading).to_owned();
        let kind = words
            .optional(description.name())
            .filter(|_| description.name() != "Sudoku")
            .unwrap_or_else(|| {
                let is_variant = |heading: &&str| !heading.ends_with("Sudoku") && *heading != SETTERS_RULES;
                let variants = rules.iter().map(|rule| rule.heading.as_str()).filter(is_variant);
                let mut names = Vec::from_iter(variants.map(|heading| words.word(heading)));
                if description.name().ends_with("Latin Square") {
                    names.push(words.word("latin-square"));
                } else if names.is_empty() && board_heading != "Sudoku" {
                    names.push(heading_in(words, &board_heading, document));
                }
                names.join(" + ")
            });
        let translated = |mut caption: Caption| {
            if caption.heading != SETTERS_RULES {
                caption.text =
                    Vec::from_iter(sentences(&caption.text).map(|each| words.sentence(each))).join(" ");
            }
            caption.heading = heading_in(words, &caption.heading, document);
            caption
        };
        let captions = rules.iter().filter(|rule| rule.is_needed).cloned().map(translated).collect();
        Self { proved, kind, board_heading, rules, captions }
    }

    /// Such as "Easy · 15 min".
    pub fn level_and_time(&self, words: &Words) -> String {
        let minutes = self.proved.minutes.max(1.0);
        let step = if minutes < 10.0 { 1.0 } else { 5.0 };
        format!(
            "{} · {}",
            words.word(self.proved.band.name()),
            words.phrase("minutes", &[(minutes / step).round() * step])
        )
    }
}

/// A rule's heading in the book's language. One grid of any size but nine is named by its size.
pub(super) fn heading_in(words: &Words, heading: &str, document: &Document) -> String {
    if !heading.ends_with(" Sudoku") {
        return words.word(heading);
    }
    words
        .optional(heading)
        .unwrap_or_else(|| words.phrase("sudoku.sized", &[format!("{0}×{0}", document.board.digits())]))
}
