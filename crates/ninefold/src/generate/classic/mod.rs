//! Plain 9×9 puzzles in bulk, by digging (top-down generation): givens are removed from a full grid while the
//! solution stays unique. A puzzle that misses the request gets a few givens back and is dug again, which is an
//! iterated local search. Many are dug side by side, so that their uniqueness tests fill the vector kernel.
//!
//! Which second solution the kernel finds depends on the batch, but it is only used to skip later tests. So a
//! puzzle does not depend on which others share its batch.

mod grid;

use ninefold_solver::{
    classic::{Candidates, search_each},
    limits::{Stopped, Watch},
};

use self::grid::Solution;
use super::{
    Generated,
    effort::Effort,
    gap::{Gap, Miss},
    plan::{Difficulty, Plan},
    rating::Rater,
};
use crate::{error::Result as Outcome, logic::Band, random::Random};

/// A set of cells, one bit each.
type Cells = u128;

// The tuned values here were set by hand. More patience and smaller perturbations stay longer with one solution,
// which reaches hard bands sooner but gives less varied puzzles.

const ALL_CELLS: Cells = (1 << 81) - 1;
/// Digs without progress, before starting again on a new solution.
const PATIENCE: usize = 200;
/// The givens put back before digging again: a few for hill climbing, more for a random walk to unrelated
/// difficulty.
const SMALL_PERTURBATION: usize = 4;
const LARGE_PERTURBATION: usize = 9;
/// Steps of the random walk on one solution, before a new one is drawn.
const WALK_STEPS_PER_GRID: u64 = 24;
/// For a request without a band, the weights by which a ceiling is drawn. High ones are rare, since it takes far
/// longer to find that a puzzle is beyond them.
const CEILINGS: [(Band, usize); 3] = [(Band::Medium, 22), (Band::Hard, 9), (Band::VeryHard, 1)];
/// With more givens than this, several can usually go at once.
const BULK_ABOVE: usize = 33;
/// What one dig is charged against the bound on effort.
const UNITS_PER_DIG: usize = 150;
/// Minimal puzzles seldom have more givens than this, so a request for more needs the general setter.
const MOST_GIVENS_BY_DIGGING: usize = 26;

pub(super) struct Digger {
    rater: Rater,
    orbits: Vec<Cells>,
    /// The number of givens at which digging stops.
    floor: usize,
}

struct Dig<'a> {
    random: Random,
    effort: Effort<'a>,
    ceiling: Band,
    solution: Solution,
    givens: Cells,
    /// The orbits of givens whose removal is yet to be tried, taken from the back.
    queue: Vec<Cells>,
    /// How many of them the present test removes at once. It is halved when the test finds a second solution.
    chunk_len: usize,
    best: Option<(Gap, Cells)>,
    idle: usize,
    attempts: u64,
    result: Option<Outcome<Generated>>,
}

impl Digger {
    /// `None` if the plan asks for more than digging can steer towards.
    pub fn new(plan: &Plan) -> Option<Self> {
        let floor = plan.fewest_givens(plan.target.ceiling());
        let seeks_extreme = matches!(plan.target.difficulty, Some(Difficulty::Least | Difficulty::Most));
        let reaches_count = plan.minimal || plan.givens.span().least <= floor.max(MOST_GIVENS_BY_DIGGING);
        (plan.is_free_classic() && reaches_count && !seeks_extreme && !plan.target.has_caps()).then(|| Self {
            rater: Rater::new(plan.base.clone()),
            orbits: plan
                .givens
                .orbits
                .iter()
                .map(|orbit| orbit.iter().map(|&cell| 1 << cell).sum())
                .collect(),
            floor,
        })
    }

    /// A puzzle for each random stream.
    pub fn dig(
        &self,
        plan: &Plan,
        randoms: impl Iterator<Item = Random>,
        watch: &Watch,
    ) -> Vec<Outcome<Generated>> {
        let mut digs: Vec<Dig> =
            randoms.map(|random| self.begin(plan, random, Effort::new(plan, watch))).collect();
        let mut busy: Vec<&mut Dig> = digs.iter_mut().collect();
        let (mut tests, mut is_ambiguous) = (Vec::new(), Vec::new());
        while !busy.is_empty() {
            tests.clear();
            busy.retain_mut(|dig| self.next_test(plan, dig).map(|test| tests.push(test)).is_some());
            is_ambiguous.clear();
            is_ambiguous.resize(tests.len(), false);
            search_each(&tests, &mut |index, solution| {
                is_ambiguous[index] |= busy[index].solution.learn_from(solution);
                !is_ambiguous[index]
            });
            busy.iter_mut().zip(&is_ambiguous).for_each(|(dig, &is_ambiguous)| dig.learn(is_ambiguous));
        }
        digs.into_iter().filter_map(|dig| dig.result).collect()
    }

    fn begin<'a>(&self, plan: &Plan, mut random: Random, effort: Effort<'a>) -> Dig<'a> {
        let target = &plan.target;
        let is_free =
            target.bands.is_empty() && target.difficulty.is_none() && !plan.givens.span().is_bounded();
        let ceiling = if is_free && target.is_band_alone() {
            random.weighted(&CEILINGS).unwrap_or(target.ceiling())
        } else if is_free && target.wanted().next().is_some() {
            // A technique turns up sooner in many solves that stop at its band than in a few that go on.
            target.floor().max(Band::Medium).min(target.ceiling())
        } else {
            target.ceiling()
        };
        let solution = Solution::random(&mut random);
        let mut dig = Dig {
            random,
            ceiling,
            effort,
            solution,
            givens: 0,
            queue: Vec::new(),
            chunk_len: 0,
            best: None,
            idle: 0,
            attempts: 0,
            result: None,
        };
        self.start_from_full(&mut dig);
        dig
    }

    fn start_afresh(&self, dig: &mut Dig) {
        dig.solution = Solution::random(&mut dig.random);
        self.start_from_full(dig);
    }

    fn start_from_full(&self, dig: &mut Dig) {
        (dig.givens, dig.best, dig.idle) = (ALL_CELLS, None, 0);
        dig.queue.clone_from(&self.orbits);
        dig.random.shuffle(&mut dig.queue);
    }

    /// The perturbation: puts back a few givens, and queues them to be tried last so that they may replace old
    /// ones.
    fn start_from(&self, dig: &mut Dig, givens: Cells, perturbation: usize) {
        dig.givens = givens;
        for _ in 0..(perturbation * self.orbits.len()).div_ceil(81) {
            let orbit = self.orbits[dig.random.below(self.orbits.len())];
            dig.queue.extend((dig.givens & orbit == 0).then_some(orbit));
            dig.givens |= orbit;
        }
        let fresh = dig.queue.len();
        dig.queue.extend(self.orbits.iter().filter(|&orbit| givens & orbit != 0));
        dig.random.shuffle(&mut dig.queue[fresh..]);
    }

    /// The domains for the next uniqueness test. `None` once the dig has its result.
    fn next_test(&self, plan: &Plan, dig: &mut Dig) -> Option<Candidates> {
        loop {
            let count = dig.givens.count_ones() as usize;
            match dig.queue.last() {
                Some(orbit) if count < self.floor + orbit.count_ones() as usize => drop(dig.queue.pop()),
                Some(orbit) => {
                    let most_orbits =
                        count.saturating_sub(self.floor.max(BULK_ABOVE)) / 2 / orbit.count_ones() as usize;
                    dig.choose_chunk(most_orbits, count - self.floor);
                    if !dig.solution.is_ambiguous(dig.givens & !dig.chunk_cells()) {
                        return Some(dig.test());
                    }
                    dig.learn(true);
                }
                None => match self.judge_dig(plan, dig) {
                    Ok(None) => {}
                    Ok(Some(made)) => return dig.finish(Ok(made)),
                    Err(Stopped) => return dig.finish(Err(dig.effort.failure())),
                },
            }
        }
    }

    /// Judges a finished dig, and starts the next one unless this will do.
    fn judge_dig(&self, plan: &Plan, dig: &mut Dig) -> Result<Option<Generated>, Stopped> {
        dig.effort.spend(UNITS_PER_DIG)?;
        let solution = dig.solution.digits.map(|digit| digit.trailing_zeros() as u8 + 1);
        let givens_of = |cells: Cells| {
            std::array::from_fn::<u8, 81, _>(|cell| solution[cell] * (cells >> cell & 1) as u8)
        };
        let mut digits = givens_of(dig.givens);
        let mut gap = self.rater.judge_unique(plan, (&digits, &solution), dig.ceiling, &mut dig.effort)?;
        if gap.is_long {
            self.rater.shorten(plan, (&mut digits, &solution), &mut dig.random, &mut dig.effort)?;
            dig.givens = (0..81).filter(|&cell| digits[cell] != 0).map(|cell| 1 << cell).sum();
            gap = self.rater.judge_unique(plan, (&digits, &solution), dig.ceiling, &mut dig.effort)?;
        }
        dig.effort.note(gap);
        dig.idle =
            if dig.best.is_some_and(|(best, _)| best.is_no_worse_than(gap)) { dig.idle + 1 } else { 0 };
        let (gap, givens) =
            dig.best.filter(|&(best, _)| !gap.is_no_worse_than(best)).unwrap_or((gap, dig.givens));
        dig.best = Some((gap, givens));
        if gap.miss == Miss::Nothing
            || gap.miss == Miss::Blemish && (dig.idle >= PATIENCE || !dig.effort.may_polish())
        {
            return Ok(Some(Generated::new(plan.base.clone(), &givens_of(givens), &solution)));
        }
        dig.attempts += 1;
        if plan.bounds.attempts.is_some_and(|most| dig.attempts >= most) {
            return Err(Stopped);
        }
        // A random walk meets the common bands sooner than hill climbing does.
        let wanders =
            gap.miss == Miss::Unsolved || gap.miss == Miss::TooEasy && plan.target.floor() <= Band::Medium;
        if dig.idle >= PATIENCE || wanders && dig.attempts.is_multiple_of(WALK_STEPS_PER_GRID) {
            self.start_afresh(dig);
        } else if wanders {
            dig.best = None;
            self.start_from(dig, givens, LARGE_PERTURBATION);
        } else {
            self.start_from(dig, givens, SMALL_PERTURBATION);
        }
        Ok(None)
    }
}

impl Dig<'_> {
    /// Chooses to remove up to `most_orbits` orbits at once, and no more than `spare` cells.
    fn choose_chunk(&mut self, most_orbits: usize, spare: usize) {
        self.chunk_len = if self.chunk_len == 0 { most_orbits } else { self.chunk_len.min(most_orbits) }
            .clamp(1, self.queue.len());
        while self.chunk_cells().count_ones() as usize > spare {
            self.chunk_len -= 1;
        }
    }

    fn test(&self) -> Candidates {
        let (removed, left) = (self.chunk_cells(), self.givens & !self.chunk_cells());
        let mut candidates = [0x1ff; 81];
        let mut rest = left;
        while rest != 0 {
            let cell = rest.trailing_zeros() as usize;
            candidates[cell] = self.solution.digits[cell];
            rest &= rest - 1;
        }
        if removed.is_power_of_two() {
            // Any second solution differs in this cell, so excluding its digit saves finding the known solution
            // again.
            let cell = removed.trailing_zeros() as usize;
            candidates[cell] ^= self.solution.digits[cell];
        }
        candidates
    }

    fn chunk_cells(&self) -> Cells {
        self.queue[self.queue.len() - self.chunk_len..].iter().sum()
    }

    fn learn(&mut self, is_ambiguous: bool) {
        if is_ambiguous && self.chunk_len > 1 {
            self.chunk_len /= 2;
            return;
        }
        if !is_ambiguous {
            self.givens &= !self.chunk_cells();
        }
        self.queue.truncate(self.queue.len() - self.chunk_len);
        self.chunk_len = 0;
    }

    fn finish(&mut self, result: Outcome<Generated>) -> Option<Candidates> {
        self.result = Some(result);
        None
    }
}
