//! Grows a lattice of line crossings from a seed, by ridge detection. Each crossing is predicted by a local
//! fit, so perspective and bent paper need no global model.

use std::collections::BTreeMap;

use glam::{Mat3, Vec3};

use super::seeds::Seed;
use crate::{
    Point,
    raster::{Grey, quantile},
};

/// A crossing's column and row, counted from the seed's top left corner.
pub(super) type Node = (i32, i32);

/// Growth stops this many cells from the seed, which is enough to tell that a grid is larger than 9×9.
const REACH: i32 = 10;
/// Profiles across a line have this many samples to a cell.
const STEPS: f32 = 40.0;
/// A line is sought this many samples to either side of its prediction, and its paper up to `FLANK` further.
const SEARCH: usize = 8;
const FLANK: usize = 6;
/// A line is at least this many grey levels darker than the paper on both sides.
pub(super) const FAINTEST: f32 = 1.5;
/// The penalty on a prediction's bend, without which it would follow every error in the crossings before it.
const STIFFNESS: f32 = 0.05;
/// A step between two shades of paper counts as a line of this share of its height.
const STEP_WORTH: f32 = 0.3;

type Ridge = [f32; 2 * SEARCH + 1];

struct Crossing {
    point: Point,
    /// Of the fainter line.
    strength: f32,
}

/// A node and its eight neighbours.
pub(super) fn around((x, y): Node) -> impl Iterator<Item = Node> {
    (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| (x + dx, y + dy)))
}

pub(super) struct Lattice<'a> {
    grey: &'a Grey,
    pub nodes: BTreeMap<Node, Point>,
}

impl<'a> Lattice<'a> {
    /// Best first: the clearest and best predicted crossings are taken before any that may be text or grain, which
    /// would lead the rest astray.
    pub fn grow(grey: &'a Grey, seed: Seed) -> Self {
        let mut lattice = Self { grey, nodes: BTreeMap::new() };
        let mut strengths = Vec::new();
        for (node, centre) in [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().zip(seed.corners()) {
            let Some(crossing) = lattice.crossing(Seed { centre, ..seed }) else { return lattice };
            lattice.nodes.insert(node, crossing.point);
            strengths.push(crossing.strength);
        }
        let usual = quantile(strengths, 0.3);
        let mut frontier: BTreeMap<Node, (f32, Point)> = BTreeMap::new();
        let mut added: Vec<Node> = lattice.nodes.keys().copied().collect();
        loop {
            for node in added.drain(..).flat_map(|(x, y)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]) {
                if !lattice.nodes.contains_key(&node) && node.0.abs().max(node.1.abs()) <= REACH {
                    frontier.remove(&node);
                    frontier.extend(lattice.candidate(node, seed.pitch(), usual).map(|found| (node, found)));
                }
            }
            let Some((&node, &(_, point))) = frontier.iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else {
                return lattice;
            };
            frontier.remove(&node);
            lattice.nodes.insert(node, point);
            added.push(node);
        }
    }

    /// A crossing's merit and place, given the seed's pitch and the strength of its crossings.
    fn candidate(&self, node: Node, pitch: f32, usual: f32) -> Option<(f32, Point)> {
        let guess = self.predict(node).filter(|guess| (0.5..2.0).contains(&(guess.pitch() / pitch)))?;
        let Crossing { point, strength } =
            self.crossing(guess).filter(|found| found.strength > 0.1 * usual)?;
        let support = around(node).filter(|other| self.nodes.contains_key(other)).count();
        let surprise = point.distance(guess.centre) / guess.pitch();
        Some(((strength / usual).min(1.0) - 5.0 * surprise + 0.15 * support as f32, point))
    }

    /// Predicts a crossing from those nearby, by a weighted least-squares quadratic whose bend is damped.
    pub fn predict(&self, node: Node) -> Option<Seed> {
        let outer = |a: Vec3, b: Vec3| Mat3::from_cols(a * b.x, a * b.y, a * b.z);
        // The normal equations, in blocks for the terms 1, x, y and the terms x², xy, y².
        let (mut flat, mut mixed, mut bent) = (Mat3::ZERO, Mat3::ZERO, Mat3::IDENTITY * STIFFNESS);
        let (mut by_flat, mut by_bent) = (Mat3::ZERO, Mat3::ZERO);
        let near = self.nodes.range((node.0 - 3, i32::MIN)..(node.0 + 4, i32::MIN));
        let mut near = near.filter(|&(&other, _)| other != node && (other.1 - node.1).abs() <= 3).peekable();
        let origin = *near.peek()?.1;
        for (other, &point) in near {
            let (x, y) = ((other.0 - node.0) as f32, (other.1 - node.1) as f32);
            let (linear, square) = (Vec3::new(1.0, x, y), Vec3::new(x * x, x * y, y * y));
            let (weight, offset) = ((1.0 + x * x + y * y).powi(-2), (point - origin).extend(0.0));
            flat += outer(linear * weight, linear);
            mixed += outer(linear * weight, square);
            bent += outer(square * weight, square);
            by_flat += outer(linear * weight, offset);
            by_bent += outer(square * weight, offset);
        }
        // Crossings that are all in one line say nothing of the other direction.
        (flat.determinant() > 1e-3 * flat.x_axis.x.powi(3)).then(|| {
            let elimination = mixed * bent.inverse();
            let fit = (flat - elimination * mixed.transpose()).inverse() * (by_flat - elimination * by_bent);
            let [centre, right, down] = [0, 1, 2].map(|term| fit.row(term).truncate());
            Seed { centre: origin + centre, right, down }
        })
    }

    /// The crossing, found or predicted.
    pub fn position(&self, node: Node) -> Option<Point> {
        self.nodes.get(&node).copied().or_else(|| Some(self.predict(node)?.centre))
    }

    /// How dark the faintest part is of the line between two neighbouring crossings.
    pub fn line_strength(&self, from: Point, to: Point) -> f32 {
        let along = to - from;
        let across = Point { x: -along.y, y: along.x };
        let parts = [0.08, 0.36, 0.64].map(|start| self.ridge(from + along * start, along * 0.28, across));
        let darkest = |ridge: &Ridge| ridge[SEARCH - 2..=SEARCH + 2].iter().copied().fold(0.0, f32::max);
        parts.iter().map(darkest).fold(f32::MAX, f32::min)
    }

    fn crossing(&self, Seed { centre, right, down }: Seed) -> Option<Crossing> {
        let (row, column) = (self.line_near(centre, right, down)?, self.line_near(centre, down, right)?);
        Some(Crossing { point: centre + down * row.0 + right * column.0, strength: row.1.min(column.1) })
    }

    /// How far across, in cells, lies a line that leaves `centre` forwards or backwards, and how dark it is.
    fn line_near(&self, centre: Point, along: Point, across: Point) -> Option<(f32, f32)> {
        let mut scores = Ridge::default();
        for arm in [along, along * -1.0] {
            let [near, far] = [0.1, 0.45].map(|start| self.ridge(centre + arm * start, arm * 0.35, across));
            for (index, score) in scores.iter_mut().enumerate() {
                let distance = (index as f32 - SEARCH as f32) / SEARCH as f32;
                *score += near[index].min(far[index]).max(0.0) * (1.0 - 0.4 * distance * distance);
            }
        }
        let best = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
        if scores[best] < FAINTEST {
            return None;
        }
        // The centroid of the peak, since a thick line has a flat top.
        let (mut total, mut moment) = (0.0, 0.0);
        for (index, score) in scores.iter().enumerate().filter(|(index, _)| index.abs_diff(best) <= 3) {
            let weight = (score - 0.6 * scores[best]).max(0.0);
            (total, moment) = (total + weight, moment + weight * index as f32);
        }
        Some(((moment / total - SEARCH as f32) / STEPS, scores[best]))
    }

    /// The ridge response at each offset across a segment: how much darker it is than the paper on both its sides.
    /// A hairline is lost at the edge of a highlighted cell or of a shadow, so a sharp step counts too.
    fn ridge(&self, start: Point, stretch: Point, across: Point) -> Ridge {
        let mut profile = [0.0; 2 * (SEARCH + FLANK) + 1];
        for share in [0.125, 0.375, 0.625, 0.875] {
            for (index, sum) in profile.iter_mut().enumerate() {
                let offset = (index as f32 - (SEARCH + FLANK) as f32) / STEPS;
                *sum += self.grey.sample(start + stretch * share + across * offset)[0] / 4.0;
            }
        }
        let lightest = |from: usize| profile[from..from + FLANK].iter().copied().fold(0.0, f32::max);
        std::array::from_fn(|index| {
            let middle = index + FLANK;
            let step = |reach: usize| (profile[middle - reach] - profile[middle + reach]).abs();
            let depth = lightest(index).min(lightest(middle + 1)) - profile[middle];
            depth.max(STEP_WORTH * step(2).min(step(FLANK)))
        })
    }
}
