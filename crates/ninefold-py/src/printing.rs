//! Pictures, walkthroughs and books as finished files.

use std::{fs, path::PathBuf};

use ninefold::{
    BookRecipe, DrawOptions, Error, Limits, NotUnique, Puzzle,
    print::{Book, BookOptions, Fonts, Format, Printed},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::{
    errors::{Refusal, invalid},
    work::RunOptions,
};

/// A file's content, and the characters that the fonts lack.
type File = (Vec<u8>, String);

fn file(printed: Printed) -> File {
    (printed.bytes, printed.missing.into_iter().collect())
}

fn with_fallbacks(fonts: &[PyBackedBytes]) -> Result<Fonts, Error> {
    fonts.iter().map(|font| font.to_vec()).try_fold(Fonts::new(), Fonts::with_fallback)
}

/// The keywords of `Puzzle.draw`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Picture {
    format: String,
    dpi: u32,
    solution: bool,
    progress: Option<String>,
    hint: Option<u8>,
    symbols: String,
    captions: String,
    coordinates: bool,
    greyscale: bool,
    large_print: bool,
}

impl Picture {
    fn format(&self) -> Result<Format, Refusal> {
        match self.format.as_str() {
            "svg" => Ok(Format::Svg),
            "png" => Ok(Format::Png { dpi: self.dpi }),
            "pdf" => Ok(Format::Pdf),
            "html" => Ok(Format::Html),
            other => Err(Refusal::Invalid(format!("unknown format {other:?}; use svg, png, pdf or html"))),
        }
    }

    fn content(&self, puzzle: &Puzzle, limits: &Limits) -> Result<DrawOptions, Refusal> {
        if self.solution {
            let outcome = puzzle.solve(limits);
            let solution = outcome.solution().ok_or_else(|| Refusal::of(&outcome, puzzle))?;
            let hidden = puzzle.hidden_values(solution, limits).unwrap_or_default();
            return Ok(DrawOptions::new().entries(solution.clone()).hidden_values(hidden));
        }
        let position = self.progress.as_deref().map(|text| puzzle.parse_position(text)).transpose()?;
        Ok(match (self.hint, position) {
            (Some(degree), position) => {
                let progress = position.map_or_else(|| Ok(puzzle.start()), |at| puzzle.progress(at))?;
                progress.picture(&progress.hint(limits).map_err(refused(puzzle))?, degree)
            }
            (None, Some(at)) => {
                DrawOptions::new().entries(at.grid().clone()).pencil_marks(at.notes().to_vec())
            }
            (None, None) => DrawOptions::new(),
        })
    }
}

fn refused(puzzle: &Puzzle) -> impl Fn(NotUnique) -> Refusal {
    move |refusal| Refusal::of(refusal.outcome(), puzzle)
}

#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    puzzle: &str,
    picture: Picture,
    fonts: Vec<PyBackedBytes>,
    run_options: RunOptions,
) -> PyResult<File> {
    run_options.attempt(py, |work| {
        let (puzzle, format) = (Puzzle::from_json(puzzle)?, picture.format()?);
        let mut options = picture.content(&puzzle, &work.limits())?;
        options = options.symbols(picture.symbols.parse()?).captions(picture.captions.parse()?);
        options = options.greyscale(picture.greyscale).large_print(picture.large_print);
        options = options.coordinates(picture.coordinates || picture.hint.is_some());
        Ok(file(puzzle.print(format, &options, &with_fallbacks(&fonts)?)?))
    })
}

/// A PDF on this paper, or without one a web page.
#[pyfunction]
pub(crate) fn walkthrough(
    py: Python<'_>,
    puzzle: &str,
    paper: Option<&str>,
    fonts: Vec<PyBackedBytes>,
    run_options: RunOptions,
) -> PyResult<File> {
    run_options.attempt(py, |work| {
        let (puzzle, fonts) = (Puzzle::from_json(puzzle)?, with_fallbacks(&fonts)?);
        let steps = puzzle.walkthrough(&work.limits()).map_err(refused(&puzzle))?;
        Ok(file(match paper {
            Some(paper) => steps.to_pdf(paper.parse()?, &fonts)?,
            None => steps.to_html(&fonts),
        }))
    })
}

/// The pages, and the cover if `flags` ask for one.
type BoundBook = (File, Option<File>);

fn bind(book: &Book, flags: &[String], fonts: &[PyBackedBytes]) -> Result<BoundBook, Error> {
    let fonts = with_fallbacks(fonts)?;
    if !flags.iter().any(|flag| flag == "--cover") {
        return Ok((file(book.to_pdf(&fonts)?), None));
    }
    let (pages, cover) = book.to_pdf_with_cover(&fonts)?;
    Ok((file(pages), Some(file(cover))))
}

/// Returns no book if a puzzle is not unique, unless `skips_bad`; and in any case the status of each.
#[pyfunction]
pub(crate) fn book_of_puzzles(
    py: Python<'_>,
    puzzles: Vec<String>,
    skips_bad: bool,
    flags: Vec<String>,
    fonts: Vec<PyBackedBytes>,
    run_options: RunOptions,
) -> PyResult<(Option<BoundBook>, Vec<&'static str>)> {
    let options =
        ninefold_cli::book_options(BookOptions::new(), &flags).map_err(|cause| invalid(py, &cause))?;
    let prove = |at: std::ops::Range<usize>, limits: &Limits| {
        Puzzle::from_json(&puzzles[at.start]).map(|puzzle| puzzle.prove(limits))
    };
    let proofs = run_options.run_in_parts(py, puzzles.len(), 1, prove)?;
    run_options.attempt(py, |_| {
        let (mut book, mut statuses) = (Book::new(options), Vec::new());
        for proof in proofs {
            let proof = proof?.map(|proved| book.add(proved));
            statuses.push(proof.map_or_else(|refusal| refusal.outcome().status(), |()| "unique"));
        }
        let is_fit = skips_bad || statuses.iter().all(|&status| status == "unique");
        Ok((is_fit.then(|| bind(&book, &flags, &fonts)).transpose()?, statuses))
    })
}

/// Also returns the documents of the puzzles that it made.
#[pyfunction]
pub(crate) fn book_of_recipe(
    py: Python<'_>,
    path: PathBuf,
    excluded: Vec<String>,
    flags: Vec<String>,
    fonts: Vec<PyBackedBytes>,
    run_options: RunOptions,
) -> PyResult<(BoundBook, Vec<String>)> {
    let text = fs::read_to_string(&path)?;
    run_options.attempt(py, |work| {
        let mut recipe = BookRecipe::read(&text, &|name| fs::read(path.with_file_name(name)))?;
        recipe.options = ninefold_cli::book_options(recipe.options, &flags).map_err(Refusal::Invalid)?;
        excluded.iter().try_for_each(|puzzle| recipe.exclude(puzzle.as_bytes()))?;
        let (book, puzzles) = recipe.make(work.threads(), &work.limits(), &|_, _| {})?;
        Ok((bind(&book, &flags, &fonts)?, puzzles.iter().map(Puzzle::to_json_line).collect()))
    })
}
