//! Turns the sheet upright and classifies its cells.

use crate::{
    network::{HANDWRITTEN, NOTES, Network, Verdict, ZERO},
    sheet::{PATCH, Sheet},
    square::Turn,
    styles,
};

/// This many of the inkiest cells vote on which way is up.
const VOTERS: usize = 16;
/// In log odds: how much likelier a picture is upright than turned, and turned than mirrored.
const PRIOR: f32 = 4.0;

/// Turns the sheet so that its digits stand upright, and returns whether the vote was clear.
pub(crate) fn stand_upright(sheet: &mut Sheet, network: &Network) -> bool {
    let mut patches = sheet.patches();
    let middle = PATCH / 4..PATCH * 3 / 4;
    patches.sort_by_cached_key(|patch| {
        let rows = patch.chunks(PATCH).skip(middle.start).take(middle.len());
        std::cmp::Reverse(rows.flat_map(|row| &row[middle.clone()]).filter(|&&ink| ink > 128).count())
    });
    let mut scores = [0.0; 8];
    for patch in patches.iter().take(VOTERS) {
        let verdicts = Turn::ALL.map(|turn| network.judge(&turn.apply(patch, PATCH)));
        // An empty cell or a thermometer's bulb has no say.
        let say = verdicts.iter().map(|verdict| verdict.printed() + verdict.handwritten()).sum::<f32>() / 8.0;
        for (score, verdict) in scores.iter_mut().zip(verdicts).filter(|_| say > 0.5) {
            *score += verdict.upright.clamp(-5.0, 5.0);
        }
    }
    scores[0] += PRIOR;
    let mut ranked: Vec<_> = Turn::ALL
        .into_iter()
        .zip(scores)
        .map(|(turn, score)| (if turn.is_mirrored() { score - PRIOR } else { score }, turn))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    sheet.turn(ranked[0].1);
    ranked[0].0 - ranked[1].0 >= PRIOR
}

/// A verdict on each cell, in the light of the others: where nobody has written, an odd digit is still print.
pub(crate) fn classify(sheet: &Sheet, network: &Network) -> Vec<Verdict> {
    let mut verdicts: Vec<_> = sheet.patches().iter().map(|patch| consider(patch, network)).collect();
    let weight = |chance: fn(&Verdict) -> f32| {
        let clear = verdicts.iter().filter(|verdict| chance(verdict) > 0.95).count();
        (0.05 + clear as f32 / 8.0).min(1.0)
    };
    let (handwritten, notes) = (weight(Verdict::handwritten), weight(|verdict| verdict.chances[NOTES]));
    for verdict in &mut verdicts {
        verdict.reweigh(|class| match class {
            ZERO => 0.02,
            NOTES => notes,
            _ if class > HANDWRITTEN => handwritten,
            _ => 1.0,
        });
    }
    styles::compare_with_peers(sheet, &mut verdicts);
    verdicts
}

/// A doubtful patch is judged again from a pixel to each side, and the verdicts are averaged.
fn consider(patch: &[u8], network: &Network) -> Verdict {
    let mut verdict = network.judge(patch);
    if verdict.marked.abs() > 3.0 && verdict.chances.iter().any(|&chance| chance > 0.99) {
        return verdict;
    }
    let moved = |at: usize, step: isize| at.saturating_add_signed(step).min(PATCH - 1);
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let pixel = |index: usize| patch[moved(index / PATCH, dy) * PATCH + moved(index % PATCH, dx)];
        let other = network.judge(&(0..patch.len()).map(pixel).collect::<Vec<_>>());
        verdict.chances.iter_mut().zip(other.chances).for_each(|(sum, chance)| *sum += chance);
        verdict.marked += other.marked;
    }
    verdict.marked /= 5.0;
    verdict.reweigh(|_| 1.0);
    verdict
}
