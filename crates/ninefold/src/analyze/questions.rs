//! Runs many independent solver queries in parallel, in rounds with a growing node budget.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use ninefold_solver::limits::Watch;

/// The node budget of a query in each round. One hard query then cannot use up a time limit before the easy ones
/// are answered, and it profits from their answers. Set by hand.
const BUDGETS: [Option<u64>; 3] = [Some(1_000), Some(20_000), None];

/// Asks each of `count` questions with a growing node budget until `ask` has its answer. Each thread has
/// its own copy of `state`. An answer is missing only if the watch ran out.
pub(super) fn answer_all<S: Clone + Sync, A: Send>(
    count: usize,
    state: &S,
    watch: &Watch,
    ask: impl Fn(&mut S, usize, Option<u64>) -> Option<A> + Sync,
) -> Vec<Option<A>> {
    let mut answers: Vec<Option<A>> = (0..count).map(|_| None).collect();
    let answered = AtomicUsize::new(0);
    for budget in BUDGETS {
        let open: Vec<usize> = (0..count).filter(|&question| answers[question].is_none()).collect();
        // A search with a node budget is single-threaded. So while there are enough queries for all threads, even
        // the last round gets a budget.
        let most_nodes = budget.or((open.len() >= watch.threads()).then_some(u64::MAX));
        let round = on_all_threads(open.len(), state, watch, |state, at| {
            let answer = ask(state, open[at], most_nodes)?;
            watch.report(0, (answered.fetch_add(1, Relaxed) + 1) as f64 / count as f64);
            Some(answer)
        });
        for (at, answer) in round {
            answers[open[at]] = Some(answer);
        }
    }
    answers
}

/// Calls `work` for each number below `count`, or until the limits run out. Returns the results by number.
pub(super) fn on_all_threads<S: Clone + Sync, A: Send>(
    count: usize,
    state: &S,
    watch: &Watch,
    work: impl Fn(&mut S, usize) -> Option<A> + Sync,
) -> Vec<(usize, A)> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut own_state = None;
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        numbers
            .take_while(|&number| number < count && watch.spend(0).is_ok())
            .filter_map(|number| {
                Some((number, work(own_state.get_or_insert_with(|| state.clone()), number)?))
            })
            .collect::<Vec<_>>()
    };
    let helpers = watch.threads().min(count).saturating_sub(1);
    if helpers == 0 {
        return worker();
    }
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> =
            (0..helpers).flat_map(|_| thread::Builder::new().spawn_scoped(scope, worker)).collect();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(number, _)| number);
    results
}
