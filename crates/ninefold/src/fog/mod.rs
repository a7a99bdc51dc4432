//! Fog: the puzzle as it shows by the light of a position, and the solve that uses nothing else.

mod unveiling;
mod view;

pub(crate) use unveiling::{Stage, Unveiling};
pub(crate) use view::View;
