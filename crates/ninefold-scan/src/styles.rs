//! Tells givens from a player's digits by their look, since all the givens of one grid look alike.

use crate::{
    network::Prediction,
    raster::{mean, quantile},
    rectified::RectifiedGrid,
    square::CELL,
};

/// The least gaps between an app's two styles: in saturation, in the share of the paper's light absorbed, and in the
/// log of the strokes' width.
const GAPS: [f32; 3] = [0.2, 0.16, 0.17];
/// Papers that differ by fewer grey levels are one shade.
const SAME_SHADE: f32 = 4.0;
/// The least spread assumed for each of [`Style::features`], since resampling alone makes them vary.
const LEAST_SPREADS: [f32; 7] = [0.03, 0.03, 0.05, 0.04, 1.0, 1.0, 1.2];
/// The most that the network's own log odds of print count for against a digit's style.
const MOST_ODDS: f32 = 8.0;
/// How often the model of styles is fitted, and the fewest digits of each kind that it needs.
const ROUNDS: usize = 3;
const LEAST_PEERS: usize = 5;
/// The pixels of a cell, each way, that even blurred lines leave alone.
const MIDDLE: std::ops::Range<usize> = 11..CELL - 11;

/// Reweighs print against handwriting in each cell, by a naive Bayes model fitted to the grid's own digits of each
/// kind. It is refitted to its own verdicts, since the network takes some of a neat hand for print.
pub(crate) fn compare_with_peers(grid: &RectifiedGrid, predictions: &mut [Prediction]) {
    let digits: Vec<_> = grid
        .cells()
        .filter(|&cell| predictions[cell].printed() + predictions[cell].handwritten() > 0.7)
        .collect();
    let seen: Vec<_> = predictions.iter().map(|own| (own.printed() / own.handwritten()).ln()).collect();
    let features: Vec<_> = grid.cells().map(|cell| Style::of(grid, cell).features()).collect();
    let mut log_odds = seen.clone();
    for _ in 0..ROUNDS {
        let kinds = [1.0, -1.0].map(|sign| {
            let members = digits.iter().filter(|&&cell| sign * log_odds[cell] > 0.85);
            Kind::fit(&members.map(|&cell| features[cell]).collect::<Vec<_>>())
        });
        let [Some(print), Some(hand)] = kinds else { break };
        for (cell, own) in features.iter().enumerate() {
            let by_style = print.log_likelihood(own) - hand.log_likelihood(own);
            log_odds[cell] = seen[cell].clamp(-MOST_ODDS, MOST_ODDS) + by_style.clamp(-12.0, 12.0);
        }
    }
    for (prediction, odds) in predictions.iter_mut().zip(log_odds) {
        prediction.share_handwritten(1.0 / (1.0 + odds.exp()));
    }
}

/// The median and the spread of each of [`Style::features`] among the digits of one kind.
struct Kind([(f32, f32); 7]);

impl Kind {
    fn fit(members: &[[f32; 7]]) -> Option<Self> {
        let feature = |index: usize| {
            let values = members.iter().map(|features| features[index]);
            let median = quantile(values.clone(), 0.5);
            (median, quantile(values.map(|value| (value - median).abs()), 0.68).max(LEAST_SPREADS[index]))
        };
        (members.len() >= LEAST_PEERS).then(|| Self(std::array::from_fn(feature)))
    }

    /// By Student's t with four degrees of freedom, so that one odd feature does not decide.
    fn log_likelihood(&self, features: &[f32; 7]) -> f32 {
        let term = |(&(median, spread), own): (&(f32, f32), &f32)| {
            spread.ln() + 2.5 * (((own - median) / spread).powi(2) / 4.0).ln_1p()
        };
        -self.0.iter().zip(features).map(term).sum::<f32>()
    }
}

/// Those of the printed cells that an app shows as the player's: givens are the plainest in colour, then the darkest,
/// then the boldest. Light and focus vary over a photo, so there only colour counts.
pub(crate) fn entries(grid: &RectifiedGrid, printed: &[usize]) -> Vec<usize> {
    let is_clean = grid.is_clean();
    let mut givens: Vec<_> = printed.iter().map(|&cell| (cell, Style::of(grid, cell).ranks())).collect();
    let mut entries = Vec::new();
    for (feature, gap) in GAPS.into_iter().enumerate().take(if is_clean { GAPS.len() } else { 1 }) {
        givens.sort_by(|a, b| a.1[feature].total_cmp(&b.1[feature]));
        // No puzzle has fewer givens than this, so an earlier gap only marks an outlier.
        let least = grid.size - 1;
        let rank = |index: usize| givens[index].1[feature];
        // The digits' own shapes blur a gap, so half of one will do between groups whose medians are far apart.
        let split = (least..givens.len()).find(|&index| {
            let (step, apart) =
                (rank(index) - rank(index - 1), rank(index.midpoint(givens.len())) - rank(index / 2));
            step > gap || is_clean && step > gap / 2.0 && apart > 1.5 * gap
        });
        entries.extend(givens.drain(split.unwrap_or(givens.len())..).map(|(cell, _)| cell));
    }
    entries
}

/// For an app that shades the cells of its givens and writes all digits alike: the printed cells on the page's own
/// paper, and those on a third shade, which hides what they are.
pub(crate) fn entries_by_shade(grid: &RectifiedGrid, printed: &[usize]) -> Option<(Vec<usize>, Vec<usize>)> {
    let is_alike = |a: usize, b: usize| (grid.tones[a].paper - grid.tones[b].paper).abs() < SAME_SHADE;
    let count_alike = |&cell: &usize| grid.cells().filter(|&other| is_alike(cell, other)).count();
    let (open, full): (Vec<_>, Vec<_>) = grid.cells().partition(|cell| !printed.contains(cell));
    let page = open.iter().copied().max_by_key(count_alike)?;
    // A highlight on a row or a box takes in open cells too, and one on a digit has too few cells for a puzzle.
    let shaded = full.iter().copied().filter(|&cell| !open.iter().any(|&other| is_alike(cell, other)));
    let given = shaded.max_by_key(count_alike).filter(|cell| count_alike(cell) > grid.size + 1)?;
    Some(full.into_iter().filter(|&cell| !is_alike(cell, given)).partition(|&cell| is_alike(cell, page)))
}

struct Style {
    /// The share of red, green and blue that the ink takes from the page.
    absorbed: [f32; 3],
    /// The log of how dark the ink is against its own cell's paper.
    depth: f32,
    /// The log of the strokes' outline over their area.
    fineness: f32,
    /// The digit's top, bottom and middle column.
    place: [f32; 3],
}

impl Style {
    fn of(grid: &RectifiedGrid, cell: usize) -> Self {
        let tone = grid.tones[cell];
        let contrast = tone.contrast.abs().max(1.0);
        let ink =
            |x, y| ((tone.paper - grid.grey(cell, x, y)) / contrast.copysign(tone.contrast)).clamp(0.0, 1.0);
        let (mut area, mut outline, mut core) = (1.0, 1.0, Vec::new());
        for y in MIDDLE {
            for x in MIDDLE {
                let here = ink(x, y);
                area += here;
                outline += (ink(x + 1, y) - here).hypot(ink(x, y + 1) - here);
                core.extend((here > 0.6).then_some((x, y, here)));
            }
        }
        let darkest = core.iter().filter(|pixel| pixel.2 > 0.8);
        let colours: Vec<_> = darkest.map(|&(x, y, _)| grid.colour(cell, x as isize, y as isize)).collect();
        // Apps tint single cells, so there ink is set against the whole page. In a photo the light varies instead.
        let page = grid.paper_colour(if grid.is_clean() { grid.cells() } else { cell..cell + 1 });
        let absorbed = std::array::from_fn(|channel| {
            1.0 - mean(colours.iter().map(|colour| f32::from(colour[channel]))) / page[channel].max(1.0)
        });
        let [top, bottom] =
            [0.02, 0.98].map(|share| quantile(core.iter().map(|pixel| pixel.1 as f32), share));
        let middle = mean(core.iter().map(|pixel| pixel.0 as f32));
        let (depth, fineness) = ((contrast / (tone.paper + 20.0)).ln(), f32::ln(outline / area));
        Self { absorbed, depth, fineness, place: [top, bottom, middle] }
    }

    fn features(&self) -> [f32; 7] {
        let ([red, green, blue], [top, bottom, middle]) = (self.absorbed, self.place);
        [red - green, blue - green, self.depth, self.fineness, top, bottom, middle]
    }

    /// The measures of [`GAPS`], each lower for a given.
    fn ranks(&self) -> [f32; 3] {
        let [least, most] = [0.0, 1.0].map(|end| quantile(self.absorbed, end));
        [(most - least) / most.max(0.1), -mean(self.absorbed), self.fineness]
    }
}
