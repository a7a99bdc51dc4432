//! Writes the cell patches of images for `training/train.py`.
//!
//! Standard input has a path on each line. For each, standard output gets a byte with the number of cells, 0 if no
//! grid was found, and then the patches.

use std::{
    fs,
    io::{self, Write},
};

fn main() -> io::Result<()> {
    let mut output = io::stdout().lock();
    for path in io::stdin().lines() {
        let patches = ninefold_scan::patches(&fs::read(path?)?).unwrap_or_default();
        output.write_all(&[patches.len() as u8])?;
        output.write_all(patches.as_flattened())?;
    }
    output.flush()
}
