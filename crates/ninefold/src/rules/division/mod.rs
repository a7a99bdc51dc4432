//! Rules that divide the board in a way that the solver must find, into regions or two colours, and their clues.

mod chaos;
mod clue;
mod yin_yang;

pub(crate) use chaos::Chaos;
pub(crate) use clue::{DivisionClue, Measure};
pub(crate) use yin_yang::YinYang;

use super::Descriptor;

pub(super) static KINDS: &[&Descriptor] = &[
    &chaos::CHAOS,
    &clue::REGION_BORDER,
    &clue::SAME_REGION,
    &clue::REGION_SIGHT,
    &clue::BORDER_COUNT,
    &clue::OTHER_REGION_SUM,
    &yin_yang::YIN_YANG,
    &clue::DIFFERENT_SHADING,
    &clue::SAME_SHADING,
    &clue::SHADING_SIGHT,
    &clue::SHADED_COUNT,
];
