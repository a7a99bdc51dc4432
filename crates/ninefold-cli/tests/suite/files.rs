//! `-o`: the file appears whole or not at all, and never in place of an input.

use std::fs;

use crate::program::*;

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(name: &str, text: &str) -> (Self, String) {
        let folder = Self(tempfile::tempdir().unwrap());
        let path = folder.path(name);
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn the_answers_replace_the_file_and_leave_nothing_else() {
    let (folder, path) = Folder::with("out.txt", "old");
    let run = ninefold(&["solve", CLASSIC, &CLASSIC[..70], "-o", &path]);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert_eq!((fs::read_to_string(path).unwrap(), folder.files()), (format!("{SOLUTION}\nerror\n"), 1));
}

#[test]
fn an_input_is_never_overwritten() {
    let (folder, path) = Folder::with("puzzle.txt", CLASSIC);
    let other_name = folder.path("link.txt");
    fs::hard_link(&path, &other_name).unwrap();
    let redirected = command(&["solve", "-o", &path]).stdin(fs::File::open(&path).unwrap()).spawn().unwrap();
    for run in [
        ninefold(&["solve", &path, "-o", &other_name]),
        ninefold(&["check", CLASSIC, "--answer", &path, "-o", &path]),
        finish(redirected),
    ] {
        assert!(run.code == 2 && run.err.contains("also an input"), "{}", run.err);
    }
    assert_eq!(fs::read_to_string(path).unwrap(), CLASSIC);
}

#[test]
fn the_old_file_stays_if_an_input_is_missing_or_nothing_was_answered() {
    let (folder, path) = Folder::with("out.txt", "old");
    assert_eq!(ninefold(&["solve", CLASSIC, "absent.txt", "-o", &path]).code, 2);
    assert_eq!(ninefold(&["convert", "--to", "line", "examples/killer.json", "-o", &path]).code, 2);
    assert_eq!((fs::read_to_string(path).unwrap(), folder.files()), ("old".to_owned(), 1));
}

#[test]
fn a_missing_folder_is_refused_before_any_work() {
    let run = ninefold(&["count", EMPTY, "-o", "absent/out.txt"]);
    assert!(run.code == 2 && run.err.contains("folder does not exist"), "{}", run.err);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_and_the_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path) = Folder::with("out.txt", "old");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, folder.path("link")).unwrap();
    assert_eq!(ninefold(&["solve", CLASSIC, "-o", &folder.path("link")]).code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap().trim(), SOLUTION);
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn text_is_never_written_under_a_pictures_name() {
    let folder = tempfile::tempdir().unwrap();
    for (command, argument, name) in [
        ("hint", CLASSIC, "a.html"),
        ("solve", CLASSIC, "a.PNG"),
        ("explain", CLASSIC, "a.svg"),
        ("grade", CLASSIC, "a.html"),
        ("techniques", "XWG", "a.pdf"),
    ] {
        let path = folder.path().join(name);
        let run = ninefold(&[command, argument, "-o", path.to_str().unwrap()]);
        assert!(run.code == 2 && run.err.contains("writes no") && !path.exists(), "{command}: {}", run.err);
    }
    let path = folder.path().join("a.png");
    let run = ninefold(&["hint", CLASSIC, "--technique", "HSI", "-o", path.to_str().unwrap()]);
    assert!(run.code == 2 && run.err.contains("leave out --technique") && !path.exists(), "{}", run.err);
}
