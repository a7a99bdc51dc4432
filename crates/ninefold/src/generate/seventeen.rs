//! Classics with 17 givens, served from the catalogue that `ninefold mine` found.

use ninefold_solver::{
    classic,
    limits::{Limits, Watch},
};

use super::{Generated, Request, effort::Effort, gap::Miss, plan::Plan, rating::Rater};
use crate::{
    error::{Error, Result},
    logic::Band,
    random::Random,
};

/// A puzzle a line. Each needs an X-Wing or more, and no two are essentially the same.
const ENTRIES: &str = include_str!("seventeen.txt");
const GIVENS: usize = 17;
/// Isomorphic copies of an entry to try, since the order of the cells can move a route from one technique to
/// another. Set by hand: more of them skip fewer entries, at a grading each.
const ISOMORPHS_TO_TRY: usize = 20;

type Digits = [u8; 81];

/// The entries that suit a request.
pub(super) struct Catalogue(Vec<&'static str>);

impl Catalogue {
    /// `None` unless the request is for 17 givens on the plain 9×9. For the level `Extreme`, it widens the plan's
    /// bands to `Medium` and above.
    pub fn for_request(request: &Request, plan: &mut Plan) -> Result<Option<Self>> {
        let is_challenge = request.is_level && request.band == Some(Band::Extreme);
        if !plan.is_free_classic() || !is_challenge && plan.givens.span().most != GIVENS {
            return Ok(None);
        }
        let refuse = |cause: &str, fix: &str| Err(Error::invalid(cause).with_fix(fix));
        if !plan.givens.span().contains(GIVENS) {
            return refuse(
                "the level extreme has exactly 17 givens",
                "leave out the number, or ask for extreme as a band",
            );
        }
        if plan.givens.orbits.len() < 81 {
            return refuse(
                "puzzles with 17 givens are too rare to have a symmetry",
                "leave it out, or ask for extreme as a band and more givens",
            );
        }
        (plan.level, plan.target.hard_steps) = (None, 0);
        if is_challenge {
            plan.target.bands = Band::ALL[Band::Medium.index()..].to_vec();
        }
        let (limits, rater) = (Limits::new(), Rater::new(plan.base.clone()));
        let takes_any = is_challenge && plan.target.is_band_alone();
        let entries: Vec<_> = ENTRIES
            .lines()
            .filter(|line| takes_any || solved(plan, &rater, &digits_of(line), &limits.start()).is_some())
            .collect();
        if entries.is_empty() {
            return refuse(
                "no puzzle with 17 givens in the catalogue meets the request",
                "ask for the level extreme, or for 18 givens or more",
            );
        }
        Ok(Some(Self(entries)))
    }

    pub fn shuffled(&self, mut random: Random) -> Vec<&'static str> {
        let mut entries = self.0.clone();
        random.shuffle(&mut entries);
        entries
    }
}

/// A random isomorph of the entry that meets the request.
pub(super) fn serve(plan: &Plan, entry: &str, mut random: Random, watch: &Watch) -> Result<Generated> {
    let (rater, entry) = (Rater::new(plan.base.clone()), digits_of(entry));
    let mut isomorphs = (0..ISOMORPHS_TO_TRY).map(|_| random_isomorph(&entry, &mut random)).chain([entry]);
    let made = isomorphs.find_map(|givens| {
        Some(Generated::new(plan.base.clone(), &givens, &solved(plan, &rater, &givens, watch)?))
    });
    made.ok_or_else(|| Effort::new(plan, watch).failure())
}

/// The solution, if it is the only one and the solve meets the request.
fn solved(plan: &Plan, rater: &Rater, givens: &Digits, watch: &Watch) -> Option<Digits> {
    let solution = only_solution(givens, watch)?;
    let gap = rater
        .judge_unique(plan, (givens, &solution), plan.target.ceiling(), &mut Effort::new(plan, watch))
        .ok()?;
    (gap.miss <= Miss::Blemish).then_some(solution)
}

pub(super) fn only_solution(givens: &Digits, watch: &Watch) -> Option<Digits> {
    let candidates = givens.map(|digit| if digit == 0 { classic::ALL_DIGITS } else { 1 << (digit - 1) });
    let found = classic::search(&candidates, 2, watch);
    found.solutions.first().copied().filter(|_| found.count == 1 && !found.stopped)
}

fn digits_of(line: &str) -> Digits {
    std::array::from_fn(|cell| line.as_bytes()[cell].saturating_sub(b'0'))
}

fn random_isomorph(givens: &Digits, random: &mut Random) -> Digits {
    let [rows, cols] = [(); 2].map(|()| {
        let mut chutes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        random.shuffle(&mut chutes);
        chutes.iter_mut().for_each(|lines| random.shuffle(lines));
        chutes.concat()
    });
    let mut labels: [u8; 10] = std::array::from_fn(|digit| digit as u8);
    random.shuffle(&mut labels[1..]);
    let (down, across) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
    std::array::from_fn(|cell| labels[usize::from(givens[rows[cell / 9] * down + cols[cell % 9] * across])])
}
