//! Looks up f-puzzles' names for our rule kinds, which the descriptors hold.

use crate::rules::{Descriptor, LineKind, kinds};

pub(super) fn kind_of(key: &str) -> Option<&'static Descriptor> {
    kinds().find(|kind| kind.fpuzzles.contains(&key))
}

pub(super) fn line_of(key: &str) -> Option<LineKind> {
    kind_of(key).and_then(LineKind::of)
}

pub(super) fn key_of(kind: &Descriptor) -> Option<&'static str> {
    kind.fpuzzles.first().copied()
}
