//! What an `INPUT` argument stands for, and its bytes.

use std::{
    ffi::{OsStr, OsString},
    fmt,
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use ninefold::{Entry, Grid, Puzzle, Reader};
use same_file::Handle;

use crate::{
    exit::Failure,
    image::{self, Sniffed},
    terminal,
};

/// A grid for `--answer` and its like is far smaller than this.
const MOST_GRID_BYTES: u64 = 1 << 20;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Input {
    Standard,
    File(PathBuf),
    Typed(String),
}

/// An input that is ready to be read.
pub(crate) struct Opened {
    pub bytes: Box<dyn Read + Send>,
    /// Unknown for a pipe or a terminal.
    pub size: Option<u64>,
}

impl Input {
    /// No arguments stand for standard input.
    pub fn list(arguments: &[OsString]) -> Vec<Self> {
        if arguments.is_empty() {
            return vec![Self::Standard];
        }
        arguments.iter().map(|argument| Self::of(argument)).collect()
    }

    fn of(argument: &OsStr) -> Self {
        match argument.to_str() {
            Some("-") => Self::Standard,
            Some(text) if !Path::new(text).exists() && is_typed(text) => Self::Typed(text.to_owned()),
            _ => Self::File(argument.into()),
        }
    }

    pub fn is_keyboard(&self) -> bool {
        matches!(self, Self::Standard) && io::stdin().is_terminal()
    }

    pub fn is_same_file(&self, other: &Handle) -> bool {
        let handle = match self {
            Self::Standard => Handle::stdin(),
            // Opening a named pipe would wait for its writer.
            Self::File(path) if path.is_file() => Handle::from_path(path),
            Self::File(_) | Self::Typed(_) => return false,
        };
        handle.is_ok_and(|handle| handle == *other)
    }

    /// Opens the input. A read that is waiting fails soon after `stop` is raised.
    pub fn open(&self, stop: Arc<AtomicBool>) -> io::Result<Opened> {
        let file = match self {
            Self::Standard => standard_input()?,
            Self::File(path) => File::open(path).map_err(explain_missing_file)?,
            Self::Typed(text) => {
                let size = Some(text.len() as u64);
                return Ok(Opened { bytes: Box::new(io::Cursor::new(text.clone())), size });
            }
        };
        let metadata = file.metadata().ok();
        if metadata.as_ref().is_some_and(|metadata| metadata.is_dir()) {
            return Err(io::Error::other("this is a folder; name the files in it"));
        }
        let size = metadata.filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        Ok(Opened { bytes: Box::new(Stoppable { file, may_wait: size.is_none(), stop }), size })
    }

    /// Tells an image from text. Nobody types an image, and a look ahead would swallow a Ctrl-D.
    pub fn sniff(&self, bytes: Box<dyn Read + Send>) -> io::Result<Sniffed> {
        if self.is_keyboard() { Ok(Sniffed::Text(bytes)) } else { Sniffed::of(bytes) }
    }

    /// The records of an input that a flag names.
    pub fn entries(&self) -> Result<Box<dyn Iterator<Item = Entry>>, Failure> {
        Ok(match self.content()? {
            Sniffed::Image(image) => Box::new([self.scan(&image)?.0].into_iter()),
            Sniffed::Text(bytes) => Box::new(Reader::new(bytes).entries()),
        })
    }

    fn content(&self) -> Result<Sniffed, Failure> {
        self.open(Arc::default())
            .and_then(|opened| self.sniff(opened.bytes))
            .map_err(|error| Failure::at(self, error))
    }

    fn scan(&self, image: &[u8]) -> Result<(Entry, image::Scanned), Failure> {
        let (entry, scanned) = image::scan(image).map_err(|error| Failure::at(self, error))?;
        entry.warnings.iter().for_each(|warning| terminal::warning(&format!("{self}: {warning}")));
        Ok((entry, scanned))
    }
}

/// The value of a flag such as `--answer`: a grid in a file, in an image or typed in place.
pub(crate) struct GridArgument {
    pub input: Input,
    text: String,
    /// An image's grid with its pencil marks.
    noted: Option<String>,
}

impl GridArgument {
    /// `puzzles` are the command's `INPUT` arguments.
    pub fn read(argument: &OsStr, puzzles: &[OsString]) -> Result<Self, Failure> {
        let input = Input::of(argument);
        if input == Input::Standard && Input::list(puzzles).contains(&input) {
            return Err(Failure::at(input, "it cannot hold both the puzzle and the grid; put one in a file"));
        }
        let source = match input.content()? {
            Sniffed::Text(source) => source,
            Sniffed::Image(image) => {
                let (Entry { puzzle, progress, .. }, scanned) = input.scan(&image)?;
                let text = serde_json::json!(progress.as_ref().unwrap_or(puzzle?.givens())).to_string();
                return Ok(Self { input, text, noted: scanned.noted });
            }
        };
        let mut bytes = Vec::new();
        let read = source.take(MOST_GRID_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Failure::at(&input, error))? as u64 > MOST_GRID_BYTES {
            return Err(Failure::at(input, "a grid may have 1 MiB at most; give a file that holds one grid"));
        }
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self { input, text, noted: None }),
            Err(_) => Err(Failure::at(input, "this is not UTF-8 text; save it as UTF-8")),
        }
    }

    pub fn grid_for(&self, puzzle: &Puzzle) -> Result<Grid, Failure> {
        puzzle.parse_grid(&self.text).map_err(|error| self.fault(error))
    }

    pub fn position_for(&self, puzzle: &Puzzle) -> Result<ninefold::Position, Failure> {
        puzzle.parse_position(self.noted.as_ref().unwrap_or(&self.text)).map_err(|error| self.fault(error))
    }

    fn fault(&self, error: ninefold::Error) -> Failure {
        Failure::at(format!("the grid in {}", self.input), error)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Typed(text) => write!(f, "\"{}\"", terminal::shortened(text, 20)),
        }
    }
}

/// Whether an argument that names no file is a puzzle, perhaps a damaged one, and not a mistyped name.
fn is_typed(text: &str) -> bool {
    let has_extension = Path::new(text).extension().and_then(OsStr::to_str).is_some_and(|extension| {
        (2..=7).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let cells =
        text.chars().filter(|&symbol| symbol.is_ascii_digit() || "._*-xX ,|".contains(symbol)).count();
    text.trim_start().starts_with(['{', '['])
        || text.contains("://")
        || text.contains('\n')
        || !has_extension
            && (cells > 0 && cells * 10 >= text.chars().count() * 9
                || text.len() >= 80 && !text.contains(['/', '\\']))
        || !has_extension && text.parse::<Puzzle>().is_ok()
}

fn explain_missing_file(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => {
            io::Error::other("no such file; check the name, or type a puzzle in its place")
        }
        _ => error,
    }
}

/// Standard input as a file: its size may be known, and no buffer hides bytes from a poll.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

struct Stoppable {
    file: File,
    may_wait: bool,
    stop: Arc<AtomicBool>,
}

impl Read for Stoppable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.stop.load(Relaxed) {
            if !self.may_wait || becomes_ready(&self.file) {
                return self.file.read(buffer);
            }
        }
        Err(io::Error::other("stopped"))
    }
}

/// Waits a moment for input. A plain read would sleep through Ctrl-C.
#[cfg(unix)]
fn becomes_ready(file: &File) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let moment = Timespec { tv_sec: 0, tv_nsec: 40_000_000 };
    !matches!(
        poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&moment)),
        Ok(0) | Err(rustix::io::Errno::INTR)
    )
}

/// Ctrl-C ends a read of the console by itself here.
#[cfg(not(unix))]
fn becomes_ready(_: &File) -> bool {
    true
}
