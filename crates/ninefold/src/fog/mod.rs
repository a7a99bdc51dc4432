//! Fog: which cells a position has lit, the puzzle as it shows by that light, and the solve that uses nothing else.

mod light;
mod unveiling;
mod view;

pub(crate) use light::Light;
pub(crate) use unveiling::{Stage, Unveiling};
pub(crate) use view::View;
