//! The pipeline of `generate` and `daily`: workers make batches of puzzles, which are written in the order of their
//! numbers, without duplicates.

mod options;
mod render;

use std::{
    collections::VecDeque,
    fmt::Write,
    ops::Range,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Instant,
};

use chrono::{Days, NaiveDate};
use ninefold::{Generator, Limits, Seen};
pub(crate) use options::RequestOptions;

use self::render::{PuzzleForm, Rendered};
use crate::{
    exit::{Exit, Failure},
    input::Input,
    interrupt::Interrupt,
    output::Output,
    progress::Progress,
    terminal,
};

/// Batches in flight for each thread, so that one slow puzzle does not leave the others idle. Set by hand.
const BATCHES_PER_THREAD: usize = 4;

#[derive(Clone, Copy)]
pub(crate) enum Series {
    Numbered { seed: u64, first: u64 },
    Daily { seed: u64, first: NaiveDate },
}

pub(crate) struct Run<'a> {
    pub generator: &'a Generator,
    pub options: &'a RequestOptions,
    pub series: Series,
    pub count: u64,
    pub excluded: Vec<Input>,
    pub spec: Option<Input>,
}

/// For each place of a batch, the puzzle or why there is none.
type Batch = Vec<Result<Rendered, String>>;
/// Places in the run, counted from 0, and where their batch goes.
type Assignment = (Range<u64>, Sender<Batch>);

/// What has been written so far.
struct Tally {
    seen: Seen,
    written: u64,
    /// The next place of the run. It is ahead of `written` by the puzzles dropped.
    place: u64,
    repeats_in_a_row: u64,
}

impl Run<'_> {
    pub fn finish(self) -> Result<Exit, Failure> {
        let inputs: Vec<Input> = self.excluded.iter().chain(&self.spec).cloned().collect();
        let mut output = Output::open_for_text(self.options.common.output.as_deref(), &inputs)?;
        let mut tally = Tally { seen: seen_in(&self.excluded)?, written: 0, place: 0, repeats_in_a_row: 0 };
        let (interrupt, form, started) =
            (Interrupt::catch(), self.form(output.is_terminal()), Instant::now());
        let (assignments, queue) = mpsc::channel();
        let queue = Mutex::new(queue);
        let shortfall = Progress::during(true, |progress| {
            thread::scope(|scope| {
                let work = || self.work(&queue, form, started, &interrupt);
                let wanted = self
                    .options
                    .common
                    .threads()
                    .min(usize::try_from(self.count).unwrap_or(usize::MAX))
                    .max(1);
                let threads =
                    (0..wanted).filter(|_| thread::Builder::new().spawn_scoped(scope, work).is_ok()).count();
                let write = |text: &str| progress.suspend(|| output.write(text.as_bytes()));
                let shortfall = self.collect(assignments, threads, form, &mut tally, progress, write);
                interrupt.stop();
                shortfall
            })
        })?;
        let Some(cause) = shortfall else { return output.finish().map(|()| Exit::Good) };
        if !interrupt.was_pressed() {
            terminal::error(&cause);
        }
        if tally.written > 0 {
            let kept = output.set_aside().map_or(String::new(), |path| format!(" to {}", path.display()));
            let resume = match self.series {
                Series::Numbered { seed, first } => format!("--seed {seed} --skip {}", first + tally.place),
                Series::Daily { first, .. } => format!("--date {}", first + Days::new(tally.place)),
            };
            let written = terminal::counted(tally.written, "puzzle");
            terminal::note(&format!(
                "wrote {written} of {}{kept}, and stopped at {resume}",
                terminal::grouped(self.count)
            ));
        }
        Ok(if interrupt.was_pressed() { Exit::Interrupted } else { Exit::BadAnswer })
    }

    fn work(
        &self,
        queue: &Mutex<Receiver<Assignment>>,
        form: PuzzleForm,
        started: Instant,
        interrupt: &Interrupt,
    ) {
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
        while let Ok((places, reply)) = next() {
            let untimed = Limits::new().cancel_flag(interrupt.stop_flag());
            let of_run = self.generator.spec_time().map(|time| time.saturating_sub(started.elapsed()));
            let of_batch = self
                .options
                .common
                .timeout
                .map(|each| each.saturating_mul((places.end - places.start) as u32));
            let limits =
                of_run.into_iter().chain(of_batch).min().into_iter().fold(untimed.clone(), Limits::timeout);
            let render = |made: Result<_, ninefold::Error>, date| {
                self.render(made.map_err(|error| error.to_string())?, date, form, &untimed)
                    .map_err(|error| error.to_string())
            };
            let batch = match self.series {
                Series::Numbered { seed, first } => {
                    let made =
                        self.generator.generate_many(seed, first + places.start..first + places.end, &limits);
                    made.into_iter().map(|made| render(made, None)).collect()
                }
                Series::Daily { seed, first } => {
                    let dates = places.map(|place| first + Days::new(place));
                    dates
                        .map(|date| {
                            render(self.generator.daily(seed, &date.to_string(), &limits), Some(date))
                        })
                        .collect()
                }
            };
            // Nobody listens once the run has ended.
            let _ = reply.send(batch);
        }
    }

    /// Assigns batches to the workers and writes them in order. Returns why the run fell short, if it did.
    fn collect(
        &self,
        assignments: Sender<Assignment>,
        threads: usize,
        form: PuzzleForm,
        tally: &mut Tally,
        progress: &Progress,
        mut write: impl FnMut(&str) -> Result<(), Failure>,
    ) -> Result<Option<String>, Failure> {
        if threads == 0 {
            return Err(Failure::Message("the system has no thread to give".into()));
        }
        let size = self.generator.batch_size().min(self.count.div_ceil(threads as u64));
        let (mut pending, mut assigned, mut text) = (VecDeque::new(), 0, String::new());
        while tally.written < self.count {
            progress.report((self.count > 1).then(|| tally.written as f64 / self.count as f64), || {
                format!("{} of {} made", terminal::grouped(tally.written), terminal::grouped(self.count))
            });
            let needed = (self.count - tally.written).max(tally.repeats_in_a_row).saturating_add(tally.place);
            while assigned < needed && pending.len() < BATCHES_PER_THREAD * threads {
                let (reply, batch) = mpsc::channel();
                let end = needed.min(assigned + size);
                pending.extend(assignments.send((assigned..end, reply)).map(|()| batch));
                assigned = end;
            }
            let batch: Option<Batch> = pending.pop_front().and_then(|batch| batch.recv().ok());
            let batch = batch.ok_or_else(|| Failure::Message("a thread of the generator failed".into()))?;
            text.clear();
            let shortfall =
                batch.into_iter().find_map(|made| self.accept(made, form, tally, &mut text).err());
            write(&text)?;
            if shortfall.is_some() {
                return Ok(shortfall);
            }
        }
        Ok(None)
    }

    fn accept(
        &self,
        made: Result<Rendered, String>,
        form: PuzzleForm,
        tally: &mut Tally,
        text: &mut String,
    ) -> Result<(), String> {
        if tally.written == self.count {
            return Ok(());
        }
        let made = made?;
        if tally.seen.insert(made.key) {
            (tally.written, tally.repeats_in_a_row) = (tally.written + 1, 0);
            let opening = if form == PuzzleForm::Record {
                format!("{{\"index\":{},", tally.written)
            } else {
                String::new()
            };
            let _ = writeln!(text, "{opening}{}", made.text);
        } else if matches!(self.series, Series::Daily { .. }) {
            return Err("the next day's puzzle repeats an earlier one; ask for fewer days, or for another seed or size".into());
        } else if let Some(cause) = tally.seen.run_dry(tally.repeats_in_a_row) {
            return Err(cause.into());
        } else {
            tally.repeats_in_a_row += 1;
        }
        tally.place += 1;
        Ok(())
    }
}

/// The puzzles of the files that `--exclude` names.
fn seen_in(inputs: &[Input]) -> Result<Seen, Failure> {
    let mut seen = Seen::default();
    for input in inputs {
        for entry in input.entries()? {
            seen.insert(Seen::key(&entry.puzzle.map_err(|error| Failure::at(input, error))?, true));
        }
    }
    Ok(seen)
}
