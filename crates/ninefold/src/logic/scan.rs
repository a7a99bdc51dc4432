//! A simulated player, who looks the grid over and comes upon each single with a chance that grows with how
//! plain it is. The fewer and the less plain the singles, the longer the search.

use super::{Candidate, CellSet, Reason, Route, State, plain::Plain, scanned::Scanned};
use crate::{grid::Digits, random::Random};

/// How readily the eye finds a single: hidden in a box; the same, once other boxes have pointed the digit out of
/// some cells; hidden in another house; naked. Chosen on 901 timed classics, as docs/grading.md describes.
const WEIGHTS: [usize; 4] = [20, 5, 3, 1];

/// Added to the weight on offer, which caps the cost of finding a lone single. Chosen with [`WEIGHTS`].
const EXTRA_WEIGHT: usize = 6;

/// The player takes one single for each so much weight on offer before the singles are listed again. By hand: less
/// is quicker to simulate, and coarser.
const WEIGHT_PER_DRAW: usize = 80;

/// The cells looked at to find all the singles: the mean of some solves.
pub(crate) fn cells_scanned(start: &State, route: &Route, solution: &[u8], solves: usize) -> f64 {
    let mut player =
        Player { random: Random::new(0), digits: start.topology.board.all_digits(), route, solution };
    let plain = start.topology.is_plain.then(|| Plain::of(start));
    let solve = |_| match &plain {
        Some(plain) => player.solve(plain.clone()),
        None => player.solve(start.clone()),
    };
    (0..solves).map(solve).sum::<f64>() / solves as f64
}

struct Player<'a> {
    random: Random,
    digits: Digits,
    route: &'a Route,
    solution: &'a [u8],
}

impl Player<'_> {
    /// When no single is left, the route's other steps make more.
    fn solve<P: Scanned>(&mut self, mut position: P) -> f64 {
        let mut others = self.route.steps.iter().filter(|step| !step.technique.is_single());
        let mut hidden = vec![<[P::Cells; 3]>::default(); self.digits.len()];
        let (mut changed, mut scanned) = (self.digits, 0.0);
        let mut marked = CellSet::new();
        while position.empty_cells() > 0 {
            for digit in std::mem::take(&mut changed).iter() {
                hidden[usize::from(digit - 1)] = position.hidden_singles(digit);
            }
            let mut singles = each_at_its_plainest(&hidden, &position, &marked);
            let cells_per_find = (position.empty_cells() * WEIGHTS[0]) as f64;
            let mut counts = [singles[0].len(), singles[1].len(), singles[2].len(), singles[3].len()];
            let weight = weight_of(&counts);
            for _ in 0..weight.div_ceil(WEIGHT_PER_DRAW) {
                let Some(cell) = self.draw(&mut singles, &mut counts) else { break };
                scanned += cells_per_find / (weight + EXTRA_WEIGHT) as f64;
                changed |= position.enter(Candidate { cell, digit: self.solution[cell] });
            }
            if changed.is_empty() {
                let Some(step) = others.next() else { break };
                position.take(step);
                if matches!(step.reason, Reason::Variant(_)) {
                    step.eliminations.iter().for_each(|lost| marked.insert(lost.cell));
                }
                changed = self.digits;
            }
        }
        scanned
    }

    /// Takes out one single. `counts` holds the sizes of the sets.
    #[inline]
    fn draw(&mut self, singles: &mut [CellSet; 4], counts: &mut [usize; 4]) -> Option<usize> {
        let mut drawn = self.random.below(weight_of(counts));
        for kind in 0..WEIGHTS.len() {
            let share = counts[kind] * WEIGHTS[kind];
            if drawn < share {
                let cell = singles[kind].iter().nth(drawn / WEIGHTS[kind])?;
                singles[kind].remove(cell);
                counts[kind] -= 1;
                return Some(cell);
            }
            drawn -= share;
        }
        None
    }
}

#[inline]
fn weight_of(counts: &[usize; 4]) -> usize {
    (0..WEIGHTS.len()).map(|kind| counts[kind] * WEIGHTS[kind]).sum()
}

/// Sorts each single into its plainest kind. A naked single counts as plainest in a `marked` cell, where a variant
/// step has left pencil marks.
#[inline]
fn each_at_its_plainest<P: Scanned>(
    hidden: &[[P::Cells; 3]],
    position: &P,
    marked: &CellSet,
) -> [CellSet; 4] {
    let (mut in_box, mut pointed, mut in_line): (P::Cells, P::Cells, P::Cells) = Default::default();
    for of_digit in hidden {
        in_box |= &of_digit[0];
        pointed |= &of_digit[1];
        in_line |= &of_digit[2];
    }
    let [in_box, pointed, in_line, naked]: [CellSet; 4] =
        [in_box.into(), pointed.into(), in_line.into(), position.naked_singles().into()];
    let plainest = in_box | &(&naked & marked);
    let naked = naked - &plainest - &pointed - &in_line;
    let (in_line, pointed) = (in_line - &plainest - &pointed, pointed - &plainest);
    [plainest, pointed, in_line, naked]
}
