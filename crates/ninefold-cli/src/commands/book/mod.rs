//! `ninefold book`.

mod look;
mod proving;

use std::{
    cell::RefCell,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::{Args, ValueHint};
use ninefold::{
    BookRecipe, ErrorKind, Puzzle,
    print::{self, BookOptions, Language},
};

pub use self::look::book_options;
use self::look::{Look, MOST_TOML_MEBIBYTES};
use crate::{
    exit::{Exit, Failure},
    input::Input,
    interrupt::Interrupt,
    options::BatchOptions,
    output::Output,
    printing::{FontOptions, PictureWriter, read_file},
    progress::Progress,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold book examples/*.json --title 'A sampler' -o sampler.pdf
  ninefold book puzzles.txt --paper 6x9in --per-page 2 --language de -o buch.pdf
  ninefold book --recipe examples/books/mixed.toml -o book.pdf --cover cover.pdf

Nothing is written if a puzzle cannot be read, has no solution or several, or repeats.";

/// For a file of earlier volumes that a recipe names.
const MOST_MEBIBYTES: u64 = 256;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Book {
    /// Make the puzzles and the book that this TOML file describes; other flags override it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["inputs", "rules", "skip_bad", "json"])]
    recipe: Option<PathBuf>,
    /// With a recipe: use none of the puzzles in FILE, nor a classic that is one of them in disguise
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "recipe", conflicts_with = "inputs")]
    exclude: Vec<OsString>,
    /// With a recipe: also write the puzzles to FILE, for a later volume to exclude
    #[arg(long, value_name = "FILE", requires = "recipe", conflicts_with = "inputs")]
    save_puzzles: Option<PathBuf>,
    /// Also write a wrap-around cover to FILE
    #[arg(long, value_name = "FILE")]
    cover: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
    /// Print the file of a built-in language, to copy and change
    #[arg(long, value_name = "CODE", exclusive = true, value_parser = Language::source)]
    show_language: Option<&'static str>,
    /// Leave out the puzzles that are not unique or that repeat, instead of stopping
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    fonts: FontOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

/// The book and the puzzles that were made for it, or the code with which the run ends.
type Content = Result<(print::Book, Vec<Puzzle>), Exit>;

impl Book {
    pub fn run(self) -> Result<Exit, Failure> {
        if let Some(source) = self.show_language {
            return Output::Standard.write(source.as_bytes()).map(|()| Exit::Good);
        }
        self.check_names()?;
        let mut writer = PictureWriter::new(&self.batch, &self.fonts)?;
        writer.inputs.extend(self.look.language_file().map(Input::File));
        let recipe =
            self.recipe.as_deref().map(|path| self.read_recipe(path, &mut writer.inputs)).transpose()?;
        let output = writer.open(self.batch.common.output.as_deref())?;
        let cover = self.cover.as_deref().map(|path| writer.open(Some(path))).transpose()?;
        let saved = self
            .save_puzzles
            .as_deref()
            .map(|path| Output::open_for_text(Some(path), &writer.inputs))
            .transpose()?;
        let content = match recipe.zip(self.recipe.as_deref()) {
            Some((recipe, path)) => self.made_from(&recipe, path)?,
            None => self.gathered()?,
        };
        let (book, puzzles) = match content {
            Ok(content) => content,
            Err(exit) => return Ok(exit),
        };
        // Without a handler, Ctrl-C would leave the temporary files behind.
        let interrupt = Interrupt::catch();
        let files = match cover {
            Some(cover) => {
                let (inside, outside) = book.to_pdf_with_cover(&writer.fonts)?;
                vec![(output, inside), (cover, outside)]
            }
            None => vec![(output, book.to_pdf(&writer.fonts)?)],
        };
        if interrupt.was_pressed() {
            return Ok(Exit::Interrupted);
        }
        files.into_iter().try_for_each(|(output, printed)| writer.fill(output, printed))?;
        if let Some(mut saved) = saved {
            saved.write(
                String::from_iter(puzzles.iter().map(|puzzle| puzzle.to_json_line() + "\n")).as_bytes(),
            )?;
            saved.finish()?;
        }
        writer.warn_of_missing_characters();
        Ok(Exit::Good)
    }

    fn check_names(&self) -> Result<(), Failure> {
        let ending = |path: &Path| path.extension().map(|ending| ending.to_ascii_lowercase());
        let output = self.batch.common.output.as_deref().unwrap_or(Path::new("-"));
        for (flag, path) in [("-o", Some(output)), ("--cover", self.cover.as_deref())] {
            if path.and_then(ending).is_some_and(|ending| ending != "pdf") {
                return Err(Failure::at(flag, "a book is a PDF; end the name in .pdf"));
            }
        }
        let outputs = [Some(output), self.cover.as_deref(), self.save_puzzles.as_deref()];
        let outputs = Vec::from_iter(outputs.into_iter().flatten().flat_map(std::path::absolute));
        if let Some(at) = (1..outputs.len()).find(|&at| outputs[..at].contains(&outputs[at])) {
            return Err(Failure::at(outputs[at].display(), "two outputs have this name; give each its own"));
        }
        match self
            .batch
            .inputs
            .iter()
            .map(Path::new)
            .find(|path| ending(path).is_some_and(|ending| ending == "toml"))
        {
            Some(path) => {
                Err(Failure::at(path.display(), "this is no file of puzzles; give a recipe with --recipe"))
            }
            None => Ok(()),
        }
    }

    /// Adds the files that it reads to `inputs`.
    fn read_recipe(&self, path: &Path, inputs: &mut Vec<Input>) -> Result<BookRecipe, Failure> {
        let at_recipe = |cause: String| Failure::at(path.display(), cause);
        let file = read_file(path, MOST_TOML_MEBIBYTES).map_err(|error| at_recipe(error.to_string()))?;
        let text = String::from_utf8(file)
            .map_err(|_| at_recipe("the file is not UTF-8; save it as UTF-8".into()))?;
        let named = RefCell::new(vec![Input::File(path.into())]);
        let open = |name: &str| {
            let beside = path.with_file_name(name);
            named.borrow_mut().push(Input::File(beside.clone()));
            read_file(&beside, MOST_MEBIBYTES)
        };
        let mut recipe = BookRecipe::read(&text, &open).map_err(|error| at_recipe(error.to_string()))?;
        recipe.options = self.look.added_to(recipe.options)?;
        inputs.extend(named.into_inner());
        for input in self.exclude.chunks(1).flat_map(Input::list) {
            let opened = input.open(Arc::default()).map_err(|error| Failure::at(&input, error))?;
            recipe.exclude(opened.bytes).map_err(|error| Failure::at(&input, error))?;
            inputs.push(input);
        }
        Ok(recipe)
    }

    fn made_from(&self, recipe: &BookRecipe, path: &Path) -> Result<Content, Failure> {
        let (common, interrupt) = (&self.batch.common, Interrupt::catch());
        let made = Progress::during(true, |progress| {
            let report = |made: u64, wanted: u64| {
                progress.report(Some(made as f64 / wanted as f64), || format!("{made} of {wanted} made"));
            };
            recipe.make(common.threads(), &common.limits().cancel_flag(interrupt.stop_flag()), &report)
        });
        match made {
            _ if interrupt.was_pressed() => Ok(Err(Exit::Interrupted)),
            Ok(content) => Ok(Ok(content)),
            Err(error) if error.kind() == ErrorKind::OutOfReach => {
                terminal::error(&format!("{}: {error}", path.display()));
                Ok(Err(Exit::BadAnswer))
            }
            Err(error) => Err(Failure::at(path.display(), error)),
        }
    }

    fn gathered(&self) -> Result<Content, Failure> {
        let mut book = print::Book::new(self.look.added_to(BookOptions::new())?);
        Ok(proving::fit_puzzles(&self.batch, self.skip_bad)?.map(|puzzles| {
            puzzles.into_iter().for_each(|puzzle| book.add(puzzle));
            (book, Vec::new())
        }))
    }
}
