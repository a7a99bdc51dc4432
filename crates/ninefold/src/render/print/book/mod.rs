//! A print-ready book: a title page, the contents and rules, the puzzles by level or chapter, hints and solutions.
//!
//! The pages are planned first, so that puzzles and solutions can refer to each other. Each page is then drawn,
//! compressed and dropped in turn.

mod cover;
mod cover_color;
mod entry;
mod flow;
mod front;
mod hints;
mod interior;
mod language;
mod lessons;
mod options;
mod page;
mod plan;
mod proved;
mod slots;
mod words;

pub use self::{cover_color::CoverColor, language::Language, options::BookOptions, proved::Proved};
use self::{entry::Entry, interior::Interior, page::PageDesign, plan::Section, words::Words};
use super::{Fonts, Paper, Pdf, Printed, Typesetter};
use crate::{
    error::{Error, ErrorKind, Result},
    render::scene::plain,
};

/// What a refusal may offer instead, from small to large.
const LARGER_PAPERS: [&str; 7] = ["a5", "6x9in", "7x10in", "8x10in", "letter", "a4", "a3"];

/// Puzzles to print, with their solutions at the back.
///
/// ```
/// use ninefold::print::{Book, BookOptions, Fonts};
///
/// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
/// let mut book = Book::new(BookOptions::new().title("First steps").paper("a5".parse()?));
/// book.add(puzzle.prove(&ninefold::Limits::new())?);
/// assert!(book.to_pdf(&Fonts::new())?.bytes.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    options: BookOptions,
    /// Those that belong to no chapter.
    puzzles: Vec<Proved>,
    chapters: Vec<(Option<String>, Vec<Proved>)>,
}

/// The pages of a book.
struct Typeset {
    printed: Printed,
    page_count: usize,
}

impl Book {
    /// A book with no puzzles yet.
    pub fn new(options: BookOptions) -> Self {
        Self { options, puzzles: Vec::new(), chapters: Vec::new() }
    }

    /// Adds a puzzle, even one that the book has: compare fingerprints to avoid that.
    pub fn add(&mut self, puzzle: Proved) {
        self.chapters.last_mut().map_or(&mut self.puzzles, |(_, puzzles)| puzzles).push(puzzle);
    }

    /// Puts the puzzles that are added from now on in a chapter of their own, and not in the sections by level. Without a
    /// title it is named after its variant and level.
    pub fn start_chapter(&mut self, title: Option<&str>) {
        self.chapters.push((title.map(|title| plain(title, 200)), Vec::new()));
    }

    /// The book as a PDF with an even number of pages. Its type has 7 points or more (16 in large print), its lines
    /// 0.75 points or more, and its margins half an inch or more.
    ///
    /// # Errors
    ///
    /// It has no puzzles or one with fog, `per_page` is not one of its choices, a heading replaces nothing, or the
    /// language lacks a word. Or something would be too small on this paper; the fix then names a layout that works.
    pub fn to_pdf(&self, fonts: &Fonts) -> Result<Printed> {
        Ok(self.typeset_or_advise(fonts, true)?.printed)
    }

    /// The book, and its wrap-around cover with the spine for its number of pages.
    ///
    /// # Errors
    ///
    /// As for [`to_pdf`](Self::to_pdf), or the blurb is too long.
    pub fn to_pdf_with_cover(&self, fonts: &Fonts) -> Result<(Printed, Printed)> {
        let Typeset { printed, page_count } = self.typeset_or_advise(fonts, true)?;
        let (typesetter, words) = (Typesetter::new(fonts), Words::new(&self.options));
        let (design, mut pdf) =
            (PageDesign::new(&self.options, page_count, &typesetter, &words), Pdf::new(&typesetter));
        cover::print(&self.middle()?.document, page_count, &design, &mut pdf)?;
        let bytes = pdf.finish(Some(&self.options.title), self.options.author.as_deref())?;
        Ok((printed, typesetter.finish(bytes)))
    }

    /// Fails as a larger book with these puzzles in it would.
    pub(crate) fn try_out(&self, fonts: &Fonts) -> Result<()> {
        self.typeset_or_advise(fonts, false).map(drop)
    }

    fn all(&self) -> impl Iterator<Item = &Proved> {
        self.puzzles.iter().chain(self.chapters.iter().flat_map(|(_, puzzles)| puzzles))
    }

    /// The puzzle to show: the first is often a warm-up, and unlike the rest.
    fn middle(&self) -> Result<&Proved> {
        self.all()
            .nth(self.all().count() / 2)
            .ok_or_else(|| Error::invalid("a book needs at least one puzzle"))
    }

    fn typeset_or_advise(&self, fonts: &Fonts, is_whole: bool) -> Result<Typeset> {
        self.all().try_for_each(Proved::check_for_paper)?;
        self.typeset(&self.options, fonts, is_whole).map_err(|error| match error.kind() {
            ErrorKind::Unsupported => error.with_fix(self.layout_that_works(fonts)),
            _ => error,
        })
    }

    fn layout_that_works(&self, fonts: &Fonts) -> String {
        let area = |paper: Paper| paper.0.x * paper.0.y;
        let works = |options: BookOptions| self.typeset(&options, fonts, false).is_ok();
        let larger = |options: &BookOptions| {
            let is_enough = |paper| area(paper) > area(options.paper) && works(options.clone().paper(paper));
            LARGER_PAPERS.into_iter().find(|name| name.parse().is_ok_and(is_enough))
        };
        let usual_print = Some(self.options.clone().large_print(false)).filter(|_| self.options.is_large);
        match (larger(&self.options), usual_print) {
            (Some(paper), _) => format!("use larger paper: it fits on {paper}"),
            (None, Some(options)) if works(options.clone()) => "it fits without large print".into(),
            (None, options) => match options.as_ref().and_then(larger) {
                Some(paper) => format!("it fits on {paper} without large print"),
                None => "it fits on no usual paper, so shorten it or leave it out".into(),
            },
        }
    }

    fn typeset(&self, options: &BookOptions, fonts: &Fonts, is_whole: bool) -> Result<Typeset> {
        let (typesetter, words, count) = (Typesetter::new(fonts), Words::new(options), self.all().count());
        let shown = &self.middle()?.document;
        let mut design = PageDesign::new(options, count / options.checked_per_page()?, &typesetter, &words);
        let sections = self.sections(&design);
        words.check()?;
        // The gutter grows with the number of pages, which grows with the gutter.
        let interior = loop {
            let interior = Interior::new(&sections, &design)?;
            let thicker = PageDesign::new(options, interior.page_count, &typesetter, &words);
            if thicker.gutter <= design.gutter {
                break interior;
            }
            design = thicker;
        };
        let (page_count, mut pdf) = (interior.page_count, Pdf::new(&typesetter));
        interior.print(shown, &design, &mut pdf)?;
        words.check()?;
        if is_whole {
            words.check_headings()?;
        }
        let bytes = pdf.finish(Some(&options.title), options.author.as_deref())?;
        Ok(Typeset { printed: typesetter.finish(bytes), page_count })
    }

    fn sections<'a>(&'a self, design: &PageDesign) -> Vec<Section<'a>> {
        let entries =
            |puzzles: &'a [Proved]| Vec::from_iter(puzzles.iter().map(|proved| Entry::new(proved, design)));
        let mut sections = match self.puzzles.is_empty() {
            true => Vec::new(),
            false => Section::by_level(entries(&self.puzzles), design),
        };
        for (title, puzzles) in self.chapters.iter().filter(|(_, puzzles)| !puzzles.is_empty()) {
            sections.push(Section::chapter(title.as_deref(), entries(puzzles), design));
        }
        sections
    }
}
