//! The clues that the generator places: their families, their shapes, and the room that they take.

mod family;
mod jigsaw;
mod reading;
mod room;
mod shape;
mod tiling;

pub(super) use self::{
    family::Family,
    jigsaw::cut_pieces,
    reading::{negative_of, rule_on},
    room::Room,
    shape::{Shape, sites, sketch},
    tiling::Tiling,
};
