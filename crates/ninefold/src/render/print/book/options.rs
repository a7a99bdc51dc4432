//! The choices for a book.

use std::collections::BTreeMap;

use crate::render::{
    draw::Symbols,
    print::{Gutter, Paper},
    scene::plain,
};

/// The book's own words. The levels, and the names and rules of the variants, can be replaced as well.
pub(super) const WORDS: [&str; 7] =
    ["Contents", "Rules", "Puzzles", "Solutions", "Puzzle", "Solution", "page"];

/// How a [`Book`](super::Book) looks. By default it is on A4 in black and greys, with four puzzles to a page.
///
/// ```
/// let german = ninefold::print::BookOptions::new()
///     .heading("solutions", "Lösungen")
///     .heading("very-easy", "Sehr leicht");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BookOptions {
    pub(super) title: String,
    pub(super) subtitle: Option<String>,
    pub(super) author: Option<String>,
    pub(super) notice: Option<String>,
    pub(super) paper: Paper,
    pub(super) gutter: Option<Gutter>,
    pub(super) per_page: usize,
    pub(super) symbols: Symbols,
    pub(super) is_large: bool,
    pub(super) has_color: bool,
    pub(super) keeps_order: bool,
    /// By key.
    pub(super) headings: BTreeMap<String, String>,
}

impl Default for BookOptions {
    fn default() -> Self {
        Self {
            title: "Sudoku".into(),
            subtitle: None,
            author: None,
            notice: None,
            paper: Paper::default(),
            gutter: None,
            per_page: 4,
            symbols: Symbols::Digits,
            is_large: false,
            has_color: false,
            keeps_order: false,
            headings: BTreeMap::new(),
        }
    }
}

impl BookOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// For the title page and the foot of each page.
    pub fn title(self, title: &str) -> Self {
        Self { title: plain(title, 200), ..self }
    }

    /// A line under the title.
    pub fn subtitle(self, subtitle: &str) -> Self {
        Self { subtitle: Some(plain(subtitle, 300)), ..self }
    }

    /// For the title page.
    pub fn author(self, author: &str) -> Self {
        Self { author: Some(plain(author, 200)), ..self }
    }

    /// Small print for the back of the title page, such as the copyright and the ISBN. It may have several lines.
    pub fn notice(self, notice: &str) -> Self {
        Self { notice: Some(notice.into()), ..self }
    }

    /// The size of a page.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// The extra margin at the binding. By default it grows with the thickness of the book.
    pub fn gutter(self, gutter: Gutter) -> Self {
        Self { gutter: Some(gutter), ..self }
    }

    /// 1, 2, 4 or 6. A puzzle whose cells would be too small to write in gets more room.
    pub fn per_page(self, per_page: usize) -> Self {
        Self { per_page, ..self }
    }

    /// What stands for the digits.
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Sets the text in 16 points or more, and the digits as large as the cells allow.
    pub fn large_print(self, is_large: bool) -> Self {
        Self { is_large, ..self }
    }

    /// Prints in colour.
    pub fn color(self, has_color: bool) -> Self {
        Self { has_color, ..self }
    }

    /// Keeps the puzzles in the order in which they were added, with no sections by level.
    pub fn keep_order(self, keeps_order: bool) -> Self {
        Self { keeps_order, ..self }
    }

    /// Replaces an English word or heading, such as `solutions`, `very-easy` or `killer`. The key is the English in
    /// lower case, with hyphens for spaces. After a variant's key, `.rule` stands for the text of its rule.
    pub fn heading(mut self, key: &str, text: &str) -> Self {
        self.headings.insert(key_of(key), plain(text, 2000));
        self
    }

    pub(super) fn word<'a>(&'a self, english: &'a str) -> &'a str {
        self.headings.get(&key_of(english)).map_or(english, String::as_str)
    }
}

pub(super) fn key_of(english: &str) -> String {
    english.trim().to_lowercase().replace([' ', '_'], "-")
}
