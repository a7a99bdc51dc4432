//! Finds the grid's orientation and classifies its cells.

use crate::{
    network::{EMPTY, HANDWRITTEN, NOTES, Network, Prediction, ZERO},
    raster::mean,
    rectified::{PATCH, RectifiedGrid},
    square::Turn,
    styles,
};

/// The most cells that vote on which way is up, and the lead in log odds that ends the vote sooner.
const VOTERS: usize = 32;
const DECISIVE: f32 = 40.0;
/// The prior, in log odds: how much likelier a picture is upright than turned, and turned than mirrored.
const PRIOR: f32 = 4.0;

/// Turns the rectified grid so that its digits stand upright, and returns whether the vote was clear.
pub(crate) fn stand_upright(grid: &mut RectifiedGrid, network: &Network) -> bool {
    let prior = |turn: Turn| if turn.is_mirrored() { -PRIOR } else { 0.0 };
    let mut ranked = Turn::ALL.map(|turn| (prior(turn), turn));
    ranked[0].0 = PRIOR;
    // In reading order, since the inkiest digits are 6, 8 and 9, which look as well upside down.
    let patches = grid.patches();
    for patch in patches.iter().filter(|patch| network.predict(*patch).chances[EMPTY] < 0.5).take(VOTERS) {
        let predictions = ranked.map(|(_, turn)| network.predict(&turn.apply(patch, PATCH)));
        // Only cells that look like a digit vote, not a thermometer's bulb.
        if mean(predictions.iter().map(|prediction| prediction.printed() + prediction.handwritten())) > 0.5 {
            for ((score, _), prediction) in ranked.iter_mut().zip(predictions) {
                *score += prediction.upright.clamp(-5.0, 5.0);
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        if ranked[0].0 - ranked[1].0 > DECISIVE {
            break;
        }
    }
    grid.turn(ranked[0].1);
    ranked[0].0 - ranked[1].0 >= PRIOR
}

/// A prediction for each cell, with class priors from the whole grid: if no cell is clearly handwritten, a doubtful
/// digit counts as printed.
pub(crate) fn classify(grid: &RectifiedGrid, network: &Network) -> Vec<Prediction> {
    let mut predictions: Vec<_> =
        grid.patches().iter().map(|patch| predict_with_shifts(patch, network)).collect();
    let weight = |chance: fn(&Prediction) -> f32| {
        let clear = predictions.iter().filter(|prediction| chance(prediction) > 0.95).count();
        (0.05 + clear as f32 / 8.0).min(1.0)
    };
    let (handwritten, notes) =
        (weight(Prediction::handwritten), weight(|prediction| prediction.chances[NOTES]));
    for prediction in &mut predictions {
        prediction.reweigh(|class| match class {
            ZERO => 0.02,
            NOTES => notes,
            _ if class > HANDWRITTEN => handwritten,
            _ => 1.0,
        });
    }
    styles::compare_with_peers(grid, &mut predictions);
    predictions
}

/// Test-time augmentation: a doubtful patch is also classified at four one-pixel shifts, and the results are
/// averaged.
fn predict_with_shifts(patch: &[u8], network: &Network) -> Prediction {
    let mut prediction = network.predict(patch);
    if prediction.marked.abs() > 3.0 && prediction.chances.iter().any(|&chance| chance > 0.99) {
        return prediction;
    }
    let moved = |at: usize, step: isize| at.saturating_add_signed(step).min(PATCH - 1);
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let pixel = |index: usize| patch[moved(index / PATCH, dy) * PATCH + moved(index % PATCH, dx)];
        let other = network.predict(&(0..patch.len()).map(pixel).collect::<Vec<_>>());
        prediction.chances.iter_mut().zip(other.chances).for_each(|(sum, chance)| *sum += chance);
        prediction.marked += other.marked;
    }
    prediction.marked /= 5.0;
    prediction.reweigh(|_| 1.0);
    prediction
}
