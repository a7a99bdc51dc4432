//! What the commands that make pictures share: fonts, the names of their files, and writing them.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use clap::{Args, ValueHint};
use ninefold::print::{Fonts, Printed};
use serde::Serialize;

use crate::{
    batch::{Answer, Job},
    exit::Failure,
    input::Input,
    options::BatchOptions,
    output::Output,
    terminal,
};

/// The largest collections of Chinese, Japanese and Korean fonts are about half of this.
const MOST_FONT_MEBIBYTES: u64 = 256;
const NUMBER: &str = "{n}";

/// Help that shows [`NUMBER`], which clap would take for a line break. An invisible style code hides it from clap.
pub(crate) fn help_with_number(help: &str) -> String {
    help.replace(NUMBER, "{\u{1b}[0mn}")
}

#[derive(Args)]
pub(crate) struct FontOptions {
    /// A TrueType or OpenType font for the characters that the embedded one lacks; may be repeated
    #[arg(long = "font", value_name = "FILE", value_hint = ValueHint::FilePath, display_order = 98)]
    files: Vec<PathBuf>,
}

/// Writes finished files, and gathers the characters that they could not show.
pub(crate) struct PictureWriter {
    pub fonts: Fonts,
    /// Standard output if there is none.
    pattern: Option<PathBuf>,
    /// The files that must not be replaced.
    pub inputs: Vec<Input>,
    missing: Mutex<BTreeSet<char>>,
}

impl PictureWriter {
    pub fn new(batch: &BatchOptions, options: &FontOptions) -> Result<Self, Failure> {
        let pattern = batch.common.output.clone().filter(|path| path.as_os_str() != "-");
        if pattern.is_none() && batch.common.json {
            return Err(Failure::at(
                "--json",
                "the records would be mixed with the picture; name a file with -o",
            ));
        }
        let add = |fonts: Fonts, path: &PathBuf| {
            let font =
                read_file(path, MOST_FONT_MEBIBYTES).map_err(|error| Failure::at(path.display(), error))?;
            fonts.with_fallback(font).map_err(|error| Failure::at(path.display(), error))
        };
        let mut inputs = Input::list(&batch.inputs);
        inputs.extend(options.files.iter().cloned().map(Input::File));
        Ok(Self {
            fonts: options.files.iter().try_fold(Fonts::new(), add)?,
            pattern,
            inputs,
            missing: Mutex::default(),
        })
    }

    /// Where a puzzle's own file goes. `advice` is for someone who has several puzzles and one name.
    pub fn path_for(&self, job: &Job, advice: &str) -> Result<Option<PathBuf>, Failure> {
        match self.pattern.as_deref().and_then(Path::to_str).filter(|pattern| pattern.contains(NUMBER)) {
            Some(pattern) => Ok(Some(pattern.replace(NUMBER, &job.number.to_string()).into())),
            None if job.is_alone => Ok(self.pattern.clone()),
            None => Err(Failure::Fatal(format!("there are several puzzles but one output; {advice}"))),
        }
    }

    pub fn open(&self, path: Option<&Path>) -> Result<Output, Failure> {
        Output::open(path, &self.inputs)
    }

    pub fn write(&self, printed: Printed, path: Option<PathBuf>) -> Result<Written, Failure> {
        // What stops one file would stop them all.
        let fatal =
            |failure| if let Failure::Message(text) = failure { Failure::Fatal(text) } else { failure };
        self.open(path.as_deref()).and_then(|output| self.fill(output, printed)).map_err(fatal)?;
        Ok(Written { file: path.map(|path| path.display().to_string()) })
    }

    pub fn fill(&self, mut output: Output, printed: Printed) -> Result<(), Failure> {
        if output.is_terminal() && std::str::from_utf8(&printed.bytes).is_err() {
            return Err(Failure::at("standard output", "a terminal cannot show this; name a file with -o"));
        }
        self.missing.lock().unwrap_or_else(PoisonError::into_inner).extend(printed.missing);
        output.write(&printed.bytes)?;
        output.finish()
    }

    pub fn warn_of_missing_characters(&self) {
        let missing = self.missing.lock().unwrap_or_else(PoisonError::into_inner);
        let named: Vec<_> =
            missing.iter().map(|&each| format!("{each} (U+{:04X})", u32::from(each))).collect();
        if !named.is_empty() {
            let named = terminal::abridged(&named, 8, ", ");
            terminal::warning(&format!(
                "the font lacks {named}, so boxes stand in; add a font that has them with --font FILE"
            ));
        }
    }
}

pub(crate) fn read_file(path: &Path, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), most_mebibytes << 20);
    if File::open(path)?.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("this file may have {most_mebibytes} MiB at most")));
    }
    Ok(bytes)
}

#[derive(Serialize)]
pub(crate) struct Written {
    file: Option<String>,
}

impl Answer for Written {
    fn plain(&self, _: &Job) -> String {
        self.file.clone().unwrap_or_default()
    }
}
