//! Grows a lattice of line crossings from a seed, by ridge detection. Each crossing is predicted by a local affine
//! fit, so perspective and bent paper need no global model.

use std::collections::{BTreeMap, VecDeque};

use super::seeds::Seed;
use crate::{point::Point, raster::Grey};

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

type Ridge = [f32; 2 * SEARCH + 1];

pub(super) struct Lattice<'a> {
    grey: &'a Grey,
    pub nodes: BTreeMap<Node, Point>,
}

impl<'a> Lattice<'a> {
    pub fn grow(grey: &'a Grey, seed: Seed) -> Self {
        let mut lattice = Self { grey, nodes: BTreeMap::new() };
        for node in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let centre = seed.centre + seed.right * (node.0 as f32 - 0.5) + seed.down * (node.1 as f32 - 0.5);
            let Some(crossing) = lattice.crossing(Seed { centre, ..seed }) else { return lattice };
            lattice.nodes.insert(node, crossing);
        }
        let around = |(x, y): Node| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        let mut queue: VecDeque<Node> = lattice.nodes.keys().copied().flat_map(around).collect();
        while let Some(node) = queue.pop_front() {
            if lattice.nodes.contains_key(&node) || node.0.abs().max(node.1.abs()) > REACH {
                continue;
            }
            let is_like_seed = |guess: &Seed| (0.5..2.0).contains(&(guess.pitch() / seed.pitch()));
            let guess = lattice.predict(node).filter(is_like_seed);
            if let Some(crossing) = guess.and_then(|guess| lattice.crossing(guess)) {
                lattice.nodes.insert(node, crossing);
                queue.extend(around(node));
            }
        }
        lattice
    }

    /// Predicts a crossing from those nearby, by a weighted least-squares affine fit.
    pub fn predict(&self, node: Node) -> Option<Seed> {
        let near = self.nodes.range((node.0 - 3, i32::MIN)..(node.0 + 4, i32::MIN));
        let terms: Vec<_> = near
            .filter(|&(&other, _)| other != node && (other.1 - node.1).abs() <= 3)
            .map(|(other, &point)| {
                let step = Point { x: (other.0 - node.0) as f32, y: (other.1 - node.1) as f32 };
                ((1.0 + step.x * step.x + step.y * step.y).powi(-2), step, point)
            })
            .collect();
        let total: f32 = terms.iter().map(|term| term.0).sum();
        let (mut mean_step, mut mean_point) = (Point::default(), Point::default());
        for &(weight, step, point) in &terms {
            mean_step = mean_step + step * (weight / total);
            mean_point = mean_point + point * (weight / total);
        }
        let (mut xx, mut xy, mut yy, mut by_x, mut by_y) =
            (0.0, 0.0, 0.0, Point::default(), Point::default());
        for &(weight, step, point) in &terms {
            let (Point { x, y }, offset) = (step - mean_step, (point - mean_point) * (weight / total));
            let share = weight / total;
            (xx, xy, yy) = (xx + share * x * x, xy + share * x * y, yy + share * y * y);
            (by_x, by_y) = (by_x + offset * x, by_y + offset * y);
        }
        let determinant = xx * yy - xy * xy;
        (determinant > 1e-3).then(|| {
            let right = (by_x * yy - by_y * xy) * determinant.recip();
            let down = (by_y * xx - by_x * xy) * determinant.recip();
            Seed { centre: mean_point - right * mean_step.x - down * mean_step.y, right, down }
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

    fn crossing(&self, Seed { centre, right, down }: Seed) -> Option<Point> {
        Some(
            centre
                + down * self.line_offset(centre, right, down)?
                + right * self.line_offset(centre, down, right)?,
        )
    }

    /// How far across, in cells, lies a line that leaves `centre` forwards or backwards.
    fn line_offset(&self, centre: Point, along: Point, across: Point) -> Option<f32> {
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
        Some((moment / total - SEARCH as f32) / STEPS)
    }

    /// The ridge response at each offset across a segment: how much darker it is than the paper on both its sides.
    fn ridge(&self, start: Point, stretch: Point, across: Point) -> Ridge {
        let mut profile = [0.0; 2 * (SEARCH + FLANK) + 1];
        for share in [0.125, 0.375, 0.625, 0.875] {
            for (index, sum) in profile.iter_mut().enumerate() {
                let offset = (index as f32 - (SEARCH + FLANK) as f32) / STEPS;
                *sum += self.grey.sample(start + stretch * share + across * offset)[0] / 4.0;
            }
        }
        let lightest = |from: usize| profile[from..from + FLANK].iter().copied().fold(0.0, f32::max);
        std::array::from_fn(|index| lightest(index).min(lightest(index + FLANK + 1)) - profile[index + FLANK])
    }
}
