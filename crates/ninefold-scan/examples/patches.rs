//! Writes the cell patches of images for `training/train.py`.
//!
//! Standard input has a path on each line. For each, standard output gets a byte with the number of cells, 0 if no
//! grid was found, and then the patches. With `--cropped`, each image is a 9×9 grid from edge to edge.

use std::{
    env, fs,
    io::{self, Write},
};

fn main() -> io::Result<()> {
    let is_cropped = env::args().any(|argument| argument == "--cropped");
    let cut = if is_cropped { ninefold_scan::patches_of_cropped } else { ninefold_scan::patches };
    let mut output = io::stdout().lock();
    for path in io::stdin().lines() {
        let patches = cut(&fs::read(path?)?).unwrap_or_default();
        output.write_all(&[patches.len() as u8])?;
        output.write_all(patches.as_flattened())?;
    }
    output.flush()
}
