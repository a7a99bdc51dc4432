//! The choices for a book.

use std::collections::BTreeMap;

use super::{CoverColor, Language, language::key_of};
use crate::{
    error::{Error, Result},
    render::{
        draw::Symbols,
        print::{Gutter, Paper, Spine},
        scene::plain,
    },
};

/// The puzzles to a page, and their columns and rows on upright paper.
pub(super) const LAYOUTS: [(usize, [usize; 2]); 4] = [(6, [2, 3]), (4, [2, 2]), (2, [1, 2]), (1, [1, 1])];

/// Text of the publisher's own, under a heading.
#[derive(Clone, Debug)]
pub(super) struct OwnPage {
    pub title: String,
    pub text: String,
}

/// How a [`Book`](super::Book) looks. By default it is in English, on A4 in black and greys, with four puzzles to a page.
///
/// ```
/// let german = ninefold::print::BookOptions::new().language("de".parse()?).heading("solutions", "Auflösungen");
/// # Ok::<(), ninefold::Error>(())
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
    per_page: Option<usize>,
    pub(super) symbols: Symbols,
    pub(super) is_large: bool,
    pub(super) has_color: Option<bool>,
    pub(super) keeps_order: bool,
    pub(super) has_hints: bool,
    pub(super) language: Language,
    pub(super) front_pages: Vec<OwnPage>,
    pub(super) back_pages: Vec<OwnPage>,
    pub(super) blurb: String,
    pub(super) cover_color: CoverColor,
    pub(super) spine: Spine,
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
            per_page: None,
            symbols: Symbols::Digits,
            is_large: false,
            has_color: None,
            keeps_order: false,
            has_hints: false,
            language: Language::default(),
            front_pages: Vec::new(),
            back_pages: Vec::new(),
            blurb: String::new(),
            cover_color: CoverColor::default(),
            spine: Spine::default(),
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

    /// 1, 2, 4 or 6; by default 4, or 1 in large print. A puzzle whose cells or clues would be too small gets more room.
    pub fn per_page(self, per_page: usize) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// What stands for the digits.
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Sets every digit, clue and word in 16 points or more.
    pub fn large_print(self, is_large: bool) -> Self {
        Self { is_large, ..self }
    }

    /// Prints in colour. By default only a book whose symbols are colours does.
    pub fn color(self, has_color: bool) -> Self {
        Self { has_color: Some(has_color), ..self }
    }

    /// Keeps the puzzles in the order in which they were added, with no sections by level.
    pub fn keep_order(self, keeps_order: bool) -> Self {
        Self { keeps_order, ..self }
    }

    /// Replaces one entry of the [`Language`], such as `solutions`, `very-easy`, `killer` or `killer.rule`.
    pub fn heading(mut self, key: &str, text: &str) -> Self {
        self.headings.insert(key_of(key), plain(text, 2000));
        self
    }

    /// The language of every word that the book adds to the publisher's.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Adds a section with one hint for each puzzle, before the solutions.
    pub fn hints(self, has_hints: bool) -> Self {
        Self { has_hints, ..self }
    }

    /// Adds pages of text between the contents and the rules. Each line of `text` is a paragraph.
    pub fn front_page(mut self, title: &str, text: &str) -> Self {
        self.front_pages.push(OwnPage { title: plain(title, 200), text: text.into() });
        self
    }

    /// The same after the solutions.
    pub fn back_page(mut self, title: &str, text: &str) -> Self {
        self.back_pages.push(OwnPage { title: plain(title, 200), text: text.into() });
        self
    }

    /// The text on the back of the cover. Each line is a paragraph.
    pub fn blurb(self, blurb: &str) -> Self {
        Self { blurb: blurb.into(), ..self }
    }

    /// The cover's background.
    pub fn cover_color(self, cover_color: CoverColor) -> Self {
        Self { cover_color, ..self }
    }

    /// What decides the width of the cover's spine.
    pub fn spine(self, spine: Spine) -> Self {
        Self { spine, ..self }
    }

    pub(crate) fn checked_per_page(&self) -> Result<usize> {
        let per_page = self.per_page.unwrap_or(if self.is_large { 1 } else { 4 });
        if LAYOUTS.iter().all(|&(count, _)| count != per_page) {
            let cause = format!("a page cannot hold {per_page} puzzles");
            return Err(Error::invalid(cause).with_fix("ask for 1, 2, 4 or 6"));
        }
        Ok(per_page)
    }
}
