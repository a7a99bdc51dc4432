//! Tells givens from a player's digits by their look, since all the givens of one grid look alike.

use crate::{
    network::{HANDWRITTEN, NOTES, Prediction},
    raster::{mean, quantile},
    rectified::RectifiedGrid,
    square::CELL,
};

/// The least gaps between an app's two styles: in saturation, in the share of the paper's light absorbed, and in the
/// log of the strokes' width.
const GAPS: [f32; 3] = [0.2, 0.16, 0.17];
/// The least spread assumed for each of [`Style::features`], since resampling alone makes them vary.
const LEAST_SPREADS: [f32; 7] = [0.03, 0.03, 0.05, 0.04, 1.0, 1.0, 1.2];
/// The pixels of a cell, each way, that even blurred lines leave alone.
const MIDDLE: std::ops::Range<usize> = 11..CELL - 11;

/// Reweighs print against handwriting in each cell, by a naive Bayes model fitted to the grid's own clear digits of
/// each kind.
pub(crate) fn compare_with_peers(grid: &RectifiedGrid, predictions: &mut [Prediction]) {
    let members = |chance: fn(&Prediction) -> f32| {
        grid.cells().filter(|&cell| chance(&predictions[cell]) > 0.7).collect::<Vec<_>>()
    };
    let kinds = [members(Prediction::printed), members(Prediction::handwritten)];
    if kinds.iter().any(|cells| cells.len() < 5) {
        return;
    }
    let features: Vec<_> = grid.cells().map(|cell| Style::of(grid, cell).features()).collect();
    let mut log_odds = vec![0.0f32; features.len()];
    for (cells, sign) in kinds.iter().zip([1.0, -1.0]) {
        for (index, least) in LEAST_SPREADS.into_iter().enumerate() {
            let values = cells.iter().map(|&cell| features[cell][index]);
            let median = quantile(values.clone(), 0.5);
            let spread = quantile(values.map(|value| (value - median).abs()), 0.68).max(least);
            for (odds, own) in log_odds.iter_mut().zip(&features) {
                // Student's t with four degrees of freedom, so that one odd feature does not decide.
                let score = (own[index] - median) / spread;
                *odds -= sign * (spread.ln() + 2.5 * (score * score / 4.0).ln_1p());
            }
        }
    }
    for (prediction, odds) in predictions.iter_mut().zip(log_odds) {
        let (printed, handwritten, odds) =
            (prediction.printed(), prediction.handwritten(), odds.clamp(-12.0, 12.0).exp());
        // The chance that the cell holds a digit at all stays as it is.
        let scale = (printed + handwritten) / (printed * odds + handwritten);
        prediction.reweigh(|class| match class {
            1..=HANDWRITTEN => scale * odds,
            _ if (HANDWRITTEN..NOTES).contains(&class) => scale,
            _ => 1.0,
        });
    }
}

/// Those of the printed cells that an app shows as the player's: givens are the plainest in colour, then the darkest,
/// then the boldest. Light and focus vary over a photo, so there only colour counts.
pub(crate) fn entries(grid: &RectifiedGrid, printed: &[usize]) -> Vec<usize> {
    let mut givens: Vec<_> = printed.iter().map(|&cell| (cell, Style::of(grid, cell).ranks())).collect();
    let mut entries = Vec::new();
    for (feature, gap) in GAPS.into_iter().enumerate().take(if grid.is_clean() { GAPS.len() } else { 1 }) {
        givens.sort_by(|a, b| a.1[feature].total_cmp(&b.1[feature]));
        // No puzzle has fewer givens than this, so an earlier gap only marks an outlier.
        let least = grid.size - 1;
        let split = (least..givens.len())
            .find(|&index| givens[index].1[feature] - givens[index - 1].1[feature] > gap);
        entries.extend(givens.drain(split.unwrap_or(givens.len())..).map(|(cell, _)| cell));
    }
    entries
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
        // Against the page as a whole, since apps tint single cells.
        let page = grid.page_colour();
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
