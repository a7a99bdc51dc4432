//! The clues that the generator places: where they can lie, what they say, and the parts of the picture that they take.

mod jigsaw;
mod occupancy;
mod placement;
mod reading;
mod tiling;

pub(super) use self::{
    jigsaw::cut_pieces,
    occupancy::Occupancy,
    placement::{bends, form, grown, sites, sketch},
    reading::{negative_of, read_off, rule_on},
    tiling::Tiling,
};
