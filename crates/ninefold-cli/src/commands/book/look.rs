//! The flags that decide how a book looks. Those that are given override a recipe.

use std::path::{Path, PathBuf};

use clap::{
    Args, Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use ninefold::{
    Symbols,
    print::{BookOptions, CoverColor, Gutter, Language, Paper, Spine},
};

use crate::{exit::Failure, printing::read_file};

pub(super) const MOST_TOML_MEBIBYTES: u64 = 1;

#[derive(Args)]
pub(super) struct Look {
    /// The book's title [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A line under the title
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The name on the title page
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
    /// Small print for the back of the title page, such as the copyright
    #[arg(long, value_name = "TEXT")]
    notice: Option<String>,
    /// Puzzles to a page; one with small cells or clues gets more room [default: 4, or 1 in large print]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse::<usize>()))]
    per_page: Option<usize>,
    /// a3, a4, a5, a6, b5, letter, digest, trade, pocket, or a size such as 7x10in or 170x240mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Paper>,
    /// The extra margin at the binding, such as 0.25in or 6mm [default: by the book's thickness]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Gutter>,
    /// Set every digit, clue and word in 16 points or more
    #[arg(long)]
    large_print: bool,
    /// Print in colour instead of black and greys
    #[arg(long, alias = "colour")]
    color: bool,
    /// What stands for the digits: digits, letters or colors [default: digits]
    #[arg(long, value_name = "KIND")]
    symbols: Option<Symbols>,
    /// Keep the input's order, with no sections by level
    #[arg(long)]
    keep_order: bool,
    /// Replace an entry of the language, such as solutions, page, very-easy, killer or killer.rule; may be repeated
    #[arg(long = "heading", value_name = "KEY=TEXT", value_parser = key_and_text)]
    headings: Vec<(String, String)>,
    /// en, de, fr, es, it, nl, or a file such as pt.toml [default: en]
    #[arg(long, value_name = "CODE|FILE")]
    language: Option<String>,
    /// Add a section with one hint for each puzzle
    #[arg(long)]
    hints: bool,
    /// The text on the back of the cover
    #[arg(long, value_name = "TEXT", requires = "cover")]
    blurb: Option<String>,
    /// The background of the cover, such as '#1d3f6e'
    #[arg(long, value_name = "COLOR", alias = "cover-colour", requires = "cover")]
    cover_color: Option<CoverColor>,
    /// The paper inside (white, cream or color), or the width of the spine, such as 8mm [default: white]
    #[arg(long, value_name = "PAPER|LENGTH", requires = "cover")]
    spine: Option<Spine>,
}

/// Applies flags of `ninefold book` that decide its look, such as `--paper=a5`.
pub fn book_options(options: BookOptions, flags: &[String]) -> Result<BookOptions, String> {
    #[derive(Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Flags {
        #[command(flatten)]
        look: Look,
        #[arg(long)]
        cover: bool,
    }
    let flags = Flags::try_parse_from(flags).map_err(|error| {
        let text = error.to_string();
        text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ").trim_end().to_owned()
    })?;
    flags.look.added_to(options).map_err(|failure| failure.to_string())
}

fn key_and_text(argument: &str) -> Result<(String, String), &'static str> {
    let (key, text) = argument.split_once('=').ok_or("write it like solutions=Lösungen")?;
    Ok((key.into(), text.into()))
}

impl Look {
    pub fn language_file(&self) -> Option<PathBuf> {
        self.language.as_deref().filter(|name| Language::is_file_name(name)).map(PathBuf::from)
    }

    pub fn added_to(&self, mut options: BookOptions) -> Result<BookOptions, Failure> {
        type Set<T> = fn(BookOptions, T) -> BookOptions;
        let texts: [(_, Set<&str>); 5] = [
            (&self.title, BookOptions::title),
            (&self.subtitle, BookOptions::subtitle),
            (&self.author, BookOptions::author),
            (&self.notice, BookOptions::notice),
            (&self.blurb, BookOptions::blurb),
        ];
        for (text, set) in texts {
            options = text.as_deref().into_iter().fold(options, set);
        }
        let switches: [(_, Set<bool>); 4] = [
            (self.large_print, BookOptions::large_print),
            (self.color, BookOptions::color),
            (self.keep_order, BookOptions::keep_order),
            (self.hints, BookOptions::hints),
        ];
        for (is_on, set) in switches {
            options = is_on.then_some(true).into_iter().fold(options, set);
        }
        options = self.per_page.into_iter().fold(options, BookOptions::per_page);
        options = self.paper.into_iter().fold(options, BookOptions::paper);
        options = self.gutter.into_iter().fold(options, BookOptions::gutter);
        options = self.symbols.into_iter().fold(options, BookOptions::symbols);
        options = self.cover_color.into_iter().fold(options, BookOptions::cover_color);
        options = self.spine.into_iter().fold(options, BookOptions::spine);
        options = self
            .language
            .as_deref()
            .map(language)
            .transpose()?
            .into_iter()
            .fold(options, BookOptions::language);
        Ok(self.headings.iter().fold(options, |options, (key, text)| options.heading(key, text)))
    }
}

fn language(name: &str) -> Result<Language, Failure> {
    if !Language::is_file_name(name) {
        return name.parse().map_err(|error| Failure::at("--language", error));
    }
    let file = read_file(Path::new(name), MOST_TOML_MEBIBYTES).map_err(|error| Failure::at(name, error))?;
    Language::from_toml(&file).map_err(|error| Failure::at(name, error))
}
