//! What all threads know so far of the true candidates.

use std::sync::{
    Mutex,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use ninefold_solver::limits::Watch;

use crate::{grid::Digits, random::Random};

pub(super) struct Knowledge {
    /// For each position, the digits that a solution has shown, and those that have not been ruled out.
    seen: Vec<AtomicU32>,
    possible: Vec<AtomicU32>,
    solutions: Mutex<Vec<Vec<u8>>>,
}

impl Knowledge {
    pub fn new(domains: &[Digits]) -> Self {
        Self {
            seen: domains.iter().map(|_| AtomicU32::new(0)).collect(),
            possible: domains.iter().map(|digits| AtomicU32::new(digits.0)).collect(),
            solutions: Mutex::default(),
        }
    }

    pub fn seen(&self) -> Vec<Digits> {
        snapshot(&self.seen)
    }

    pub fn possible(&self) -> Vec<Digits> {
        snapshot(&self.possible)
    }

    /// The digits that are still undecided.
    pub fn open_at(&self, position: usize) -> Digits {
        Digits(self.possible[position].load(Relaxed) & !self.seen[position].load(Relaxed))
    }

    pub fn open(&self) -> impl Iterator<Item = Digits> {
        (0..self.seen.len()).map(|position| self.open_at(position))
    }

    pub fn open_count(&self) -> usize {
        self.open().map(Digits::len).sum()
    }

    pub fn any_solution(&self, random: &mut Random) -> Option<Vec<u8>> {
        random.pick(&self.solutions.lock().ok()?).cloned()
    }

    pub fn add_solution(&self, solution: &[u8]) {
        self.confirm(solution.iter().copied().map(Digits::only));
        self.solutions.lock().expect("no thread panics with the lock").push(solution.to_vec());
    }

    pub fn confirm(&self, digits: impl IntoIterator<Item = Digits>) {
        self.seen.iter().zip(digits).for_each(|(seen, digits)| _ = seen.fetch_or(digits.0, Relaxed));
    }

    pub fn rule_out(&self, position: usize, digits: Digits) {
        self.possible[position].fetch_and(!digits.0, Relaxed);
    }

    pub fn tell(&self, watch: &Watch) {
        watch.tell(|| {
            let seen: usize = self.seen().into_iter().map(Digits::len).sum();
            let open = self.open_count();
            format!("several solutions; {seen} true candidates so far, and {open} to try")
        });
    }
}

fn snapshot(sets: &[AtomicU32]) -> Vec<Digits> {
    sets.iter().map(|digits| Digits(digits.load(Relaxed))).collect()
}
