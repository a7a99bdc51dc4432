//! Reads the sudoku in a photo or a screenshot. It touches no file, clock, thread or network.
//!
//! The stages are `decode`, `locate`, `rectified` and `interpret`. Only the network's weights are trained. Every
//! threshold in the code is set by hand, and no search over them is on record; the example `measure` shows what a
//! change does to accuracy.
//!
//! This crate is a part of `ninefold`, which pins its version. Its interface may change in any release.

mod borders;
mod cages;
mod decode;
mod digits;
mod error;
mod glyphs;
mod interpret;
mod json;
mod locate;
mod markings;
mod network;
mod raster;
mod reading;
mod rectified;
mod settle;
mod square;
mod styles;

pub use decode::{SIGNATURE_BYTES, is_image};
pub use error::Error;
/// In pixels from the top left corner, so that the first pixel's centre is (0.5, 0.5). Also a step between two points.
use glam::Vec2 as Point;
pub use json::web_reply;
pub use network::Network;
pub use reading::{Boxes, Cage, Content, Reading, cell_name};
pub use rectified::Patch;
use rectified::RectifiedGrid;

/// The most pixels that an image may have: a phone's 50-megapixel mode fits.
pub const MAX_PIXELS: usize = 52_000_000;
/// The longest that an image's file may be.
pub const MAX_BYTES: usize = 64 << 20;

/// Reads the largest grid in a JPEG, a PNG or a WebP.
pub fn read(image: &[u8]) -> Result<Reading, Error> {
    read_with(image, Network::embedded())
}

/// [`read`] with other weights, for cross-validation.
pub fn read_with(image: &[u8], network: &Network) -> Result<Reading, Error> {
    let (grid, other_grids) = straighten(image)?;
    interpret::interpret(grid, network, other_grids)
}

/// The cells of an upright image as the network is given them, for training.
pub fn patches(image: &[u8]) -> Result<Vec<Patch>, Error> {
    Ok(straighten(image)?.0.patches())
}

/// [`patches`] of an image that is cropped to a 9×9 grid, so that drawn sheets need no search.
pub fn patches_of_cropped(image: &[u8]) -> Result<Vec<Patch>, Error> {
    let picture = decode::decode(image)?;
    Ok(RectifiedGrid::straighten(&picture, &locate::Mesh::filling(&picture, 9)).patches())
}

fn straighten(image: &[u8]) -> Result<(RectifiedGrid, usize), Error> {
    let picture = decode::decode(image)?;
    let located = locate::locate(picture.grey())?;
    Ok((RectifiedGrid::straighten(&picture, &located.mesh), located.others))
}
