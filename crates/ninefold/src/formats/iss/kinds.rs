//! Looks up ISS's names for our rule kinds, which the descriptors hold.

use crate::rules::{
    Descriptor, Dot, EdgeKind, Letter, LineKind,
    edge::{KROPKI, LESS, XV},
    kinds,
};

/// The first row with this name. The general forms come last, so a kind of its own is preferred.
pub(super) fn kind_of(name: &str) -> Option<&'static Descriptor> {
    kinds().find(|kind| kind.iss.contains(&name))
}

pub(super) fn line_of(name: &str) -> Option<LineKind> {
    kind_of(name).and_then(LineKind::of)
}

pub(super) fn name_of(kind: &Descriptor) -> Option<&'static str> {
    kind.iss.first().copied()
}

/// The edge clues that ISS has. Its inequality lists the larger cell first.
fn edges() -> impl Iterator<Item = (EdgeKind, &'static str)> {
    let dots = [Dot::White, Dot::Black].map(EdgeKind::Kropki).into_iter().zip(KROPKI.iss);
    let letters = [Letter::X, Letter::V].map(EdgeKind::Xv).into_iter().zip(XV.iss);
    dots.chain(letters).chain([EdgeKind::Less].into_iter().zip(LESS.iss)).map(|(kind, &name)| (kind, name))
}

pub(super) fn edge_of(name: &str) -> Option<EdgeKind> {
    edges().find(|&(_, known)| known == name).map(|(kind, _)| kind)
}

pub(super) fn name_of_edge(kind: EdgeKind) -> Option<&'static str> {
    edges().find(|&(known, _)| known == kind).map(|(_, name)| name)
}
