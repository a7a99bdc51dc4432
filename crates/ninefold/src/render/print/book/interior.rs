//! The order of a book's parts, and the page on which each starts.

use super::{
    flow::{self, Article},
    front::{self, Listing},
    hints, lessons,
    options::OwnPage,
    page::PageDesign,
    plan::{Plan, Section},
    slots::{self, PlacedPuzzle, Slot},
};
use crate::{
    document::Document,
    error::Result,
    render::{print::Pdf, scene::Scene},
};

/// The title page and its back come first.
const CONTENTS_PAGE: usize = 3;

pub(super) struct Interior<'a> {
    sections: &'a [Section<'a>],
    plan: Plan<'a>,
    /// From the contents to the rules.
    front: Vec<Article>,
    hints: Option<Article>,
    back: Vec<Article>,
    /// It is even.
    pub page_count: usize,
}

impl<'a> Interior<'a> {
    pub fn new(sections: &'a [Section], design: &PageDesign) -> Result<Self> {
        let (options, mut plan) = (design.options, Plan::new(sections, design)?);
        let entries = Vec::from_iter(plan.puzzles.iter().map(|placed| placed.entry));
        let own = |OwnPage { title, text }: &OwnPage| {
            let lines = flow::prose(text, design.size, design.body.x, design.typesetter);
            Article::new(title.clone(), [lines], 1, design)
        };
        let mut front = Vec::from_iter(options.front_pages.iter().map(own));
        front.push(lessons::article(&entries, design));
        let hints = options.has_hints.then(|| hints::article(&entries, design));
        let back = Vec::from_iter(options.back_pages.iter().map(own));

        // Each part's heading, puzzles and length, and whether it starts on a right-hand page.
        let of_article =
            |article: &Article| (article.heading.clone(), String::new(), article.pages.len(), false);
        let (mut parts, mut first) = (Vec::from_iter(front.iter().map(of_article)), 1);
        for run in plan.puzzles.chunk_by(|a, b| a.section == b.section) {
            let (numbers, length) = (
                Vec::from_iter(first..first + run.len()),
                run[run.len() - 1].puzzle.page - run[0].puzzle.page + 1,
            );
            parts.push((
                sections[run[0].section].heading.clone(),
                lessons::ranges(&numbers),
                length,
                first == 1,
            ));
            first += run.len();
        }
        parts.extend(hints.iter().map(of_article));
        let solutions = parts.len();
        parts.push((design.words.word("solutions"), String::new(), plan.solution_pages(), true));
        parts.extend(back.iter().map(of_article));

        let list_from = |mut next: usize| {
            let listing = |(heading, numbers, length, is_on_right): (String, String, usize, bool)| {
                let page = next | usize::from(is_on_right);
                next = page + length;
                Listing { heading, numbers, page }
            };
            (Vec::from_iter(parts.iter().cloned().map(listing)), next)
        };
        let (listings, end) = list_from(CONTENTS_PAGE + front::contents(&list_from(0).0, design).pages.len());
        plan.start_at(listings[front.len()].page, listings[solutions].page);
        front.insert(0, front::contents(&listings, design));
        Ok(Self { sections, plan, front, hints, back, page_count: (end - 1).next_multiple_of(2) })
    }

    /// The title page has a picture of `shown`.
    pub fn print(self, shown: &Document, design: &PageDesign, pdf: &mut Pdf) -> Result<()> {
        let puzzles = &self.plan.puzzles;
        design.bare_page(front::title_page(shown, design), pdf)?;
        design.bare_page(front::notice(design)?, pdf)?;
        self.front.into_iter().try_for_each(|article| article.print(design, pdf))?;
        let section = |placed: &PlacedPuzzle| self.sections[placed.section].heading.clone();
        print_part(puzzles, |placed| placed.puzzle, section, slots::puzzle, design, pdf)?;
        self.hints.into_iter().try_for_each(|article| article.print(design, pdf))?;
        let solutions = |_: &PlacedPuzzle| design.words.word("solutions");
        print_part(puzzles, |placed| placed.solution, solutions, slots::solution, design, pdf)?;
        self.back.into_iter().try_for_each(|article| article.print(design, pdf))?;
        design.skip_to(self.page_count + 1, pdf);
        Ok(())
    }
}

fn print_part(
    puzzles: &[PlacedPuzzle],
    slot: fn(&PlacedPuzzle) -> Slot,
    heading: impl Fn(&PlacedPuzzle) -> String,
    draw: fn(&PlacedPuzzle, usize, &PageDesign, &mut Scene),
    design: &PageDesign,
    pdf: &mut Pdf,
) -> Result<()> {
    let (mut numbers, mut last_heading) = (1.., None);
    for on_page in puzzles.chunk_by(|a, b| slot(a).page == slot(b).page) {
        design.skip_to(slot(&on_page[0]).page, pdf);
        let (heading, mut scene) = (heading(&on_page[0]), Scene::default());
        if last_heading.replace(heading.clone()).as_ref() != Some(&heading) {
            pdf.bookmark(&heading);
        }
        on_page
            .iter()
            .zip(&mut numbers)
            .for_each(|(placed, number)| draw(placed, number, design, &mut scene));
        design.page(&heading, scene, pdf)?;
    }
    Ok(())
}
