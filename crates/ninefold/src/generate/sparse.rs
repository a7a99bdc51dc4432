//! Classics with 18 or 19 givens. Few solution grids have one, so this is a best-first descent through the miner's
//! {-1,+1} neighbourhoods, which lets the solution change.

use std::collections::{BTreeMap, BTreeSet};

use ninefold_solver::limits::{Stopped, Watch};

use super::{Generated, effort::Effort, gap::Miss, plan::Plan, rating::Rater, seventeen::only_solution};
use crate::{error::Result as Outcome, essential::minimal_form, generate::miner::neighbours, random::Random};

// The values here were set by hand. Looking at more neighbours makes each step of the descent surer but
// slower.

/// Requests for this many givens or fewer are met by descent, since digging hardly ever gets there.
const MOST_GIVENS: usize = 19;
/// What listing one puzzle's neighbours is charged against the bound on effort.
const UNITS_PER_EXPANSION: usize = 20_000;
/// The neighbours of one puzzle that are looked at. Puzzles with many givens have thousands.
const MOST_NEIGHBOURS: usize = 60;

type Givens = [u8; 81];

pub(super) fn suits(plan: &Plan) -> bool {
    plan.is_free_classic() && plan.givens.orbits.len() == 81 && plan.givens.span().most <= MOST_GIVENS
}

pub(super) fn descend(plan: &Plan, random: Random, watch: &Watch) -> Outcome<Generated> {
    let mut effort = Effort::new(plan, watch);
    walk(plan, random, &mut effort).map_err(|Stopped| effort.failure())
}

fn walk(plan: &Plan, mut random: Random, effort: &mut Effort) -> Result<Generated, Stopped> {
    let (rater, count) =
        (Rater::new(plan.base.clone()), |givens: &Givens| neighbours::given_cells(givens).count());
    let (mut met, mut unexpanded) = (BTreeSet::new(), BTreeMap::<usize, Vec<Givens>>::new());
    loop {
        effort.spend(UNITS_PER_EXPANSION)?;
        let mut found = match unexpanded.values_mut().find(|pool| !pool.is_empty()) {
            Some(pool) => {
                let near = neighbours::of(&pool.swap_remove(random.below(pool.len())));
                near.into_iter().filter(|puzzle| puzzle.solutions == 1).map(|puzzle| puzzle.givens).collect()
            }
            None => vec![neighbours::random_grid(&mut random)],
        };
        random.shuffle(&mut found);
        found.sort_by_key(count);
        for puzzle in found.into_iter().take(MOST_NEIGHBOURS) {
            let puzzle = neighbours::without_spare_givens(puzzle, &mut random);
            if count(&puzzle) < plan.givens.span().least || !met.insert(minimal_form(&puzzle)) {
                continue;
            }
            let pool = unexpanded.entry(count(&puzzle)).or_default();
            pool.push(puzzle);
            // Grading the first of each size lets a failure say how close it came.
            let is_worth_grading = pool.len() == 1 || plan.givens.span().contains(count(&puzzle));
            if is_worth_grading && let Some(solution) = only_solution(&puzzle, effort.watch) {
                let gap = rater.judge_unique(plan, (&puzzle, &solution), plan.target.ceiling(), effort)?;
                effort.note(gap);
                if gap.miss <= Miss::Blemish {
                    return Ok(Generated::new(plan.base.clone(), &puzzle, &solution));
                }
            }
        }
    }
}
