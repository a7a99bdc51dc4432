//! Picks the grid out of a lattice, which may have strayed into text or the next puzzle.

use std::collections::BTreeMap;

use super::{
    Mesh,
    lattice::{FAINTEST, Lattice, Node, around},
};
use crate::raster::{mean, quantile};

const SIZES: [i32; 3] = [9, 6, 4];
/// The most that the median crossing may be out of line, in cells. Lines of text make lattices too, but crooked ones.
const ROUGHEST: f32 = 0.033;
/// A line that is this many grey levels darker than its paper is no grain.
const PLAIN_LINE: f32 = 16.0;

pub(super) struct Window {
    pub mesh: Mesh,
    /// Whether the squares go on beyond it, so that it is part of something else.
    pub is_part: bool,
    /// The share of its lines that lie where the mesh has them, and a little more for a frame.
    pub score: f32,
}

pub(super) fn best_window(mut lattice: Lattice) -> Option<Window> {
    let lines = Lines::measure(&lattice);
    let (size, (score, origin)) = SIZES.into_iter().find_map(|size| {
        let origins = lattice.nodes.keys().map(|&(x, y)| (x - 1, y - 1));
        let scored = origins.filter_map(|origin| Some((lines.score(origin, size)?, origin)));
        Some((size, scored.max_by(|a, b| a.0.total_cmp(&b.0))?))
    })?;
    let squares_beyond = [false, true].into_iter().flat_map(|upright| {
        [(-1, -1), (size, size + 1)].map(|(band, line)| {
            let goes_on = |cell: i32| {
                let rail = |rail: i32| lines.presence(origin, !upright, rail, band);
                lines.presence(origin, upright, line, cell).min(rail(cell)).min(rail(cell + 1)) > 0.7
            };
            (0..size).filter(|&cell| goes_on(cell)).count() as i32
        })
    });
    // The corner grid of a samurai has six squares beyond its sides.
    let is_part = squares_beyond.sum::<i32>() >= size.min(5);

    let inside = |(x, y): Node| (0..=size).contains(&(x - origin.0)) && (0..=size).contains(&(y - origin.1));
    lattice.nodes.retain(|&node, _| inside(node));
    if quantile(errors(&lattice).map(|(error, _)| error), 0.5) > ROUGHEST {
        return None;
    }
    drop_outliers(&mut lattice);
    let nodes = (0..=size).flat_map(|y| (0..=size).map(move |x| (origin.0 + x, origin.1 + y)));
    let nodes = nodes.map(|node| lattice.position(node)).collect::<Option<_>>()?;
    Some(Window { mesh: Mesh { size: size as usize, nodes }, is_part, score })
}

/// How far each crossing lies from where the others predict it, in cells.
fn errors(lattice: &Lattice) -> impl Iterator<Item = (f32, Node)> {
    lattice.nodes.iter().filter_map(|(&node, &point)| {
        let guess = lattice.predict(node)?;
        Some((guess.centre.distance(point) / guess.pitch(), node))
    })
}

/// Forgets crossings that a digit or a frame has pulled out of line, the worst first.
fn drop_outliers(lattice: &mut Lattice) {
    for _ in 0..lattice.nodes.len() / 5 {
        match errors(lattice).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, node)) if error > 0.11 => lattice.nodes.remove(&node),
            _ => return,
        };
    }
}

/// For the side of a cell that starts at a node and is upright or not: how surely it is ruled, from 0 to 1.
struct Lines(BTreeMap<(Node, bool), f32>);

impl Lines {
    fn measure(lattice: &Lattice) -> Self {
        let mut points = BTreeMap::new();
        for node in lattice.nodes.keys().copied().flat_map(around) {
            points.entry(node).or_insert_with(|| lattice.position(node));
        }
        let mut strengths = BTreeMap::new();
        for (&(x, y), &from) in &points {
            for (upright, next) in [(false, (x + 1, y)), (true, (x, y + 1))] {
                if let (Some(from), Some(&Some(to))) = (from, points.get(&next)) {
                    strengths.insert(((x, y), upright), lattice.line_strength(from, to));
                }
            }
        }
        let ruled = strengths.values().copied().filter(|&strength| strength > FAINTEST);
        // In a small grid or a jigsaw the usual line is a heavy one, and the thin ones must count in full too.
        let [thin, usual] = [0.25, 0.5].map(|share| quantile(ruled.clone(), share));
        let full = (0.4 * usual).clamp(2.0 * FAINTEST, thin.max(PLAIN_LINE));
        strengths.values_mut().for_each(|strength| *strength = (*strength / full).min(1.0));
        Self(strengths)
    }

    /// Of one cell's length of a line, both counted from `origin`.
    fn presence(&self, origin: Node, upright: bool, line: i32, cell: i32) -> f32 {
        let (x, y) = if upright { (line, cell) } else { (cell, line) };
        self.0.get(&((origin.0 + x, origin.1 + y), upright)).copied().unwrap_or(0.0)
    }

    /// `None` unless every inner line is there, all along. The frame counts less, since apps leave it out.
    fn score(&self, origin: Node, size: i32) -> Option<f32> {
        let (mut inner, mut frame) = (0.0, 0.0);
        for upright in [false, true] {
            let line = |line| mean((0..size).map(|cell| self.presence(origin, upright, line, cell)));
            let band = |cell| mean((1..size).map(|line| self.presence(origin, upright, line, cell)));
            // The outer bands fix the window's place. Within them, a highlight or a glare may fade one.
            if band(size - 1).min(band(0)) < 0.5 || (1..size).any(|index| line(index).min(band(index)) < 0.3)
            {
                return None;
            }
            inner += mean((1..size).map(line)) / 2.0;
            frame += line(0) + line(size);
        }
        (inner > 0.8).then_some(inner + 0.03 * frame)
    }
}
