//! A print-ready book: a title page, the contents and rules, the puzzles by level, and their solutions.
//!
//! The pages are planned first, so that puzzles and solutions can refer to each other. Each page is then drawn,
//! compressed and dropped in turn.

mod front;
mod options;
mod page;
mod plan;
mod slots;

pub use options::BookOptions;

use self::{front::Front, page::PageDesign, plan::Plan, slots::Slot};
use super::{Fonts, Pdf, Printed, Typesetter};
use crate::{
    document::Document,
    error::{Error, Result},
    grid::Grid,
    logic::Band,
    render::scene::Scene,
};

/// A puzzle that is proved to have exactly one solution. [`Puzzle::prove`](crate::Puzzle::prove) makes one.
#[derive(Clone, Debug)]
pub struct Proved {
    pub(crate) document: Document,
    pub(crate) solution: Grid,
    pub(crate) band: Band,
}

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
    puzzles: Vec<Proved>,
}

impl Book {
    /// A book with no puzzles yet.
    pub fn new(options: BookOptions) -> Self {
        Self { options, puzzles: Vec::new() }
    }

    /// Adds a puzzle, even one that the book has: compare fingerprints to avoid that.
    pub fn add(&mut self, puzzle: Proved) {
        self.puzzles.push(puzzle);
    }

    /// The book as a PDF with an even number of pages.
    ///
    /// # Errors
    ///
    /// It has no puzzles, `per_page` is not one of its choices, a heading replaces nothing, or the rules of a
    /// puzzle do not fit on its page.
    pub fn to_pdf(&self, fonts: &Fonts) -> Result<Printed> {
        if self.puzzles.is_empty() {
            return Err(Error::invalid("a book needs at least one puzzle"));
        }
        let typesetter = Typesetter::new(fonts);
        let design = PageDesign::new(&self.options, self.puzzles.len(), &typesetter)?;
        let mut plan = Plan::new(&self.puzzles, &design);
        plan.entries.iter().try_for_each(|entry| slots::check_fit(entry, &design))?;
        let front = Front::new(&plan, &design)?;
        plan.start_after(front.page_count());
        let mut pdf = Pdf::new(&typesetter);
        front.print(&plan, &design, &mut pdf);
        print_part(&plan, false, &design, &mut pdf);
        print_part(&plan, true, &design, &mut pdf);
        if pdf.page_count() % 2 == 1 {
            design.blank(&mut pdf);
        }
        let bytes = pdf.finish(Some(&self.options.title), self.options.author.as_deref())?;
        Ok(typesetter.finish(bytes))
    }
}

fn print_part(plan: &Plan, are_solutions: bool, design: &PageDesign, pdf: &mut Pdf) {
    let place = |index: usize| -> Slot {
        let entry = &plan.entries[index];
        if are_solutions { entry.solution } else { entry.puzzle }
    };
    let (indexes, mut last_heading) = (Vec::from_iter(0..plan.entries.len()), None);
    for on_page in indexes.chunk_by(|&a, &b| place(a).page == place(b).page) {
        while pdf.page_count() + 1 < place(on_page[0]).page {
            design.blank(pdf);
        }
        let heading = match are_solutions {
            true => design.options.word("Solutions"),
            false => design.section(plan.entries[on_page[0]].proved.band),
        };
        if last_heading.replace(heading) != Some(heading) {
            pdf.bookmark(heading);
        }
        let mut scene = Scene::default();
        for &index in on_page {
            let draw = if are_solutions { slots::solution } else { slots::puzzle };
            draw(&plan.entries[index], index + 1, design, &mut scene);
        }
        design.page(heading, scene, pdf);
    }
}
