//! Lists the files under `app/`, so that the library carries every one of them.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=app");
    let mut rows = Vec::new();
    list(&env::current_dir()?.join("app"), "", &mut rows)?;
    rows.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("files.rs"), format!("&[\n{}]\n", rows.concat()))
}

fn list(folder: &Path, url: &str, rows: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, url) = (entry.path(), format!("{url}/{}", entry.file_name().to_string_lossy()));
        if path.is_dir() {
            list(&path, &url, rows)?;
        } else if !url.contains("/.") {
            rows.push(format!("({url:?}, include_bytes!({path:?})),\n"));
        }
    }
    Ok(())
}
