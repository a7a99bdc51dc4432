//! Makes the puzzles that a recipe asks for.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use ninefold_solver::limits::Limits;

use super::{BookRecipe, Generator, Puzzle, Seen, book_recipe::Part};
use crate::{
    error::{Error, Result},
    render::print::{Book, Fonts, Proved},
};

struct Made {
    puzzle: Puzzle,
    proved: Proved,
    /// For a [`Seen`].
    key: u64,
}

/// The series of puzzles of one part of a chapter.
struct Source<'a> {
    generator: &'a Generator,
    seed: u64,
    limits: &'a Limits,
}

impl BookRecipe {
    /// The book, and its puzzles for a later volume to [`exclude`](Self::exclude). They do not depend on `threads`.
    /// `report` is told now and then how many are made, of how many.
    ///
    /// # Errors
    ///
    /// With the chapter's line: its puzzles are [`OutOfReach`](crate::ErrorKind::OutOfReach), or cannot be printed on this
    /// paper or in this language. That is tried on one puzzle of each chapter before the others are made.
    pub fn make(
        &self,
        threads: usize,
        limits: &Limits,
        report: &dyn Fn(u64, u64),
    ) -> Result<(Book, Vec<Puzzle>)> {
        for chapter in &self.chapters {
            let trial = || {
                let mut book = Book::new(self.options.clone());
                for made in self.source(&chapter.parts[0], limits)?.batch(0..1) {
                    book.add(made?.proved);
                }
                book.try_out(&Fonts::new())
            };
            trial().map_err(|error| error.at_line(chapter.line))?;
        }
        let (mut book, mut puzzles, mut seen) =
            (Book::new(self.options.clone()), Vec::new(), Seen::default());
        self.excluded.iter().for_each(|&key| _ = seen.insert(key));
        for chapter in &self.chapters {
            book.start_chapter(chapter.title.as_deref());
            for part in &chapter.parts {
                let before = puzzles.len() as u64;
                let report = |made| report(before + made, self.puzzle_count());
                let made = self.source(part, limits)?.fresh(part.count, &mut seen, threads, &report);
                for Made { puzzle, proved, .. } in made.map_err(|error| error.at_line(chapter.line))? {
                    book.add(proved);
                    puzzles.push(puzzle);
                }
            }
        }
        Ok((book, puzzles))
    }

    /// The seed depends on the request and not on its place, so a change to one chapter leaves the others' puzzles.
    fn source<'a>(&self, part: &'a Part, limits: &'a Limits) -> Result<Source<'a>> {
        let seed = Generator::parse_seed(&format!("{} {}", self.seed, part.request.to_value()))?;
        Ok(Source { generator: &part.generator, seed, limits })
    }
}

impl Source<'_> {
    /// The first puzzles of the series that are not yet seen.
    fn fresh(&self, count: u64, seen: &mut Seen, threads: usize, report: &dyn Fn(u64)) -> Result<Vec<Made>> {
        let (mut kept, mut next, mut repeats_in_a_row) = (Vec::new(), 0, 0);
        // A few batches for each thread, so that one slow puzzle does not leave the others idle.
        let most_at_once = 8 * threads.max(1) as u64 * self.generator.batch_size();
        while (kept.len() as u64) < count {
            report(kept.len() as u64);
            let wanted = (count - kept.len() as u64).max(repeats_in_a_row).min(most_at_once);
            for made in self.in_parallel(next..next + wanted, threads.max(1)) {
                if kept.len() as u64 == count {
                    break;
                }
                let made = made?;
                if seen.insert(made.key) {
                    kept.push(made);
                    repeats_in_a_row = 0;
                } else if let Some(cause) = seen.run_dry(repeats_in_a_row) {
                    return Err(Error::out_of_reach(cause));
                } else {
                    repeats_in_a_row += 1;
                }
            }
            next += wanted;
        }
        Ok(kept)
    }

    /// In the order of their numbers, and complete up to the first failure.
    fn in_parallel(&self, numbers: Range<u64>, threads: usize) -> impl Iterator<Item = Result<Made>> {
        let size = self.generator.batch_size().min((numbers.end - numbers.start).div_ceil(threads as u64));
        let (next, has_failed) = (AtomicU64::new(numbers.start), AtomicBool::new(false));
        let work = || {
            let mut batches = BTreeMap::new();
            while !has_failed.load(Relaxed)
                && let start = next.fetch_add(size, Relaxed)
                && start < numbers.end
            {
                let batch = self.batch(start..numbers.end.min(start + size));
                has_failed.fetch_or(batch.iter().any(Result::is_err), Relaxed);
                batches.insert(start, batch);
            }
            batches
        };
        let batches = thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
            let mut batches = work();
            for other in others {
                batches.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            batches
        });
        batches.into_values().flatten()
    }

    fn batch(&self, numbers: Range<u64>) -> Vec<Result<Made>> {
        let finish = |puzzle: Puzzle| {
            let proved =
                puzzle.prove(self.limits).map_err(|refusal| Error::out_of_reach(refusal.to_string()))?;
            Ok(Made { key: Seen::key(&puzzle, true), puzzle, proved })
        };
        self.generator
            .generate_many(self.seed, numbers, self.limits)
            .into_iter()
            .map(|made| finish(made?))
            .collect()
    }
}
