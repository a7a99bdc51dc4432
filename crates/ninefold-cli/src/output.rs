//! Where answers go: standard output, or a file that is written atomically, by renaming a temporary one.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;
use tempfile::NamedTempFile;

#[cfg(unix)]
use crate::termination::create_new;
use crate::{exit::Failure, input::Input};

const PICTURE_ENDINGS: [&str; 9] = ["pdf", "png", "svg", "html", "htm", "jpg", "jpeg", "gif", "webp"];

/// Dropping it without [`finish`](Self::finish) leaves the target file as it was.
pub(crate) enum Output {
    Standard,
    /// Discards the answers, for commands whose real output is their files.
    Nowhere,
    /// A device or a named pipe, which cannot be replaced.
    Direct {
        file: File,
        path: PathBuf,
    },
    /// A temporary file beside `path`, renamed to it at the end.
    Staged {
        file: NamedTempFile,
        path: PathBuf,
    },
}

impl Output {
    /// Opens the target of `-o`, which must not be one of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Input]) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path.as_os_str() != "-") else {
            return Ok(Self::Standard);
        };
        Self::open_file(path, inputs).map_err(|error| Failure::at(path.display(), error))
    }

    /// The same for a command that writes text, which must not pass for a picture or a page.
    pub fn open_for_text(path: Option<&Path>, inputs: &[Input]) -> Result<Self, Failure> {
        let ending = path.and_then(Path::extension).unwrap_or_default();
        match PICTURE_ENDINGS.iter().find(|picture| ending.eq_ignore_ascii_case(picture)) {
            Some(picture) => Err(Failure::at(
                "-o",
                format!(
                    "this command writes no {picture}; name a text file, or give the puzzle to `draw` or `book`"
                ),
            )),
            None => Self::open(path, inputs),
        }
    }

    fn open_file(path: &Path, inputs: &[Input]) -> io::Result<Self> {
        let Ok(existing) = fs::metadata(path) else {
            return Ok(Self::Staged { file: stage_beside(path)?, path: path.to_owned() });
        };
        if existing.is_dir() {
            return Err(io::Error::other("this is a folder; give -o the name of a file"));
        }
        // Opening for writing also refuses a file that is read-only, which a rename would not.
        let file = File::options().write(true).open(path)?;
        if !existing.is_file() {
            return Ok(Self::Direct { file, path: path.to_owned() });
        }
        let handle = Handle::from_file(file)?;
        if inputs.iter().any(|input| input.is_same_file(&handle)) {
            return Err(io::Error::other(
                "this file is also an input, and would be lost; give -o another name",
            ));
        }
        if Handle::stdout().is_ok_and(|standard| standard == handle) {
            return Ok(Self::Standard);
        }
        // Write through a symbolic link instead of replacing it.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let file = stage_beside(&path)?;
        file.as_file().set_permissions(existing.permissions())?;
        Ok(Self::Staged { file, path })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Standard) && io::stdout().is_terminal()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let written = match self {
            Self::Standard => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Nowhere => Ok(()),
            Self::Direct { file, .. } => file.write_all(bytes),
            Self::Staged { file, .. } => file.as_file().write_all(bytes),
        };
        written.map_err(|error| match self {
            _ if error.kind() == io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            Self::Standard | Self::Nowhere => Failure::at("standard output", error),
            Self::Direct { path, .. } | Self::Staged { path, .. } => Failure::at(path.display(), error),
        })
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Failure> {
        let Self::Staged { file, path } = self else {
            return Ok(());
        };
        let placed = file.as_file().sync_data().and_then(|()| Ok(file.persist(&path).map(drop)?));
        placed.map_err(|error| Failure::at(path.display(), error))
    }

    /// Leaves the target as it was, and returns the file that holds whatever was written.
    pub fn set_aside(self) -> Option<PathBuf> {
        match self {
            Self::Staged { file, .. } => file.keep().ok().map(|(_, path)| path),
            Self::Standard | Self::Nowhere | Self::Direct { .. } => None,
        }
    }
}

fn stage_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other("its folder does not exist; create the folder first"));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!("{}.", name.chars().take(50).collect::<String>());
    // `create_new` gives the permissions of an ordinary new file, unlike a private temporary one.
    tempfile::Builder::new().prefix(&prefix).suffix(".partial").make_in(folder, create_new)
}

#[cfg(not(unix))]
fn create_new(path: &Path) -> io::Result<File> {
    File::create_new(path)
}
