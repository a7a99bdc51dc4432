//! The pipeline under every command that reads puzzles.
//!
//! There is no reading or writing thread. Each worker takes a block from the source, answers it and hands
//! it to the sink, which restores input order. The calling thread is the first worker, and a worker that
//! sees more work starts the next, so one puzzle or `--threads 1` starts no thread at all.

mod lines;
mod render;
mod sink;
mod source;
mod task;

use std::{
    ops::Range,
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, Scope},
    time::{Duration, Instant},
};

use lines::{BlockSize, LineSolver};
use ninefold::{Classics, Entry, ExtraRule, Limits, classic::Status};
use render::{AnswerForm, Render, Renderer, Request};
use sink::{Chunk, MOST_REASONS, Message, Sink};
use source::{BatchPosition, Block, Source, Work};
pub(crate) use task::{Answer, ClassicFastPath, Job, Task};

use crate::{
    exit::{Exit, Failure},
    image::{self, Scanned},
    input::Input,
    interrupt::Interrupt,
    options::BatchOptions,
    output::Output,
    progress::Progress,
    terminal,
};

/// Backpressure: workers pause while this many bytes of answers wait for a slow puzzle before them.
const MOST_BACKLOG: usize = 16 << 20;
/// The classic fast path cannot time out, so it is used only if `--timeout` is at least this, which no classic
/// comes near.
const TIMEOUT_BEYOND_CLASSICS: Duration = Duration::from_millis(100);

/// Answers every puzzle of the inputs.
pub(crate) fn run<T: Task>(options: &BatchOptions, task: &T) -> Result<Exit, Failure> {
    let inputs = Input::list(&options.inputs);
    let all_read: Vec<_> = inputs.iter().cloned().chain(task.other_input()).collect();
    run_into(Output::open_for_text(options.common.output.as_deref(), &all_read)?, &inputs, options, task)
}

/// The same for a task that writes the files of `-o` itself. Its answers are shown only under `--json`.
pub(crate) fn run_for_files<T: Task>(options: &BatchOptions, task: &T) -> Result<Exit, Failure> {
    let output = if options.common.json { Output::Standard } else { Output::Nowhere };
    run_into(output, &Input::list(&options.inputs), options, task)
}

fn run_into<T: Task>(
    mut output: Output,
    inputs: &[Input],
    options: &BatchOptions,
    task: &T,
) -> Result<Exit, Failure> {
    let form = match (options.common.json, output.is_terminal()) {
        (true, _) => AnswerForm::Json,
        (false, true) => AnswerForm::Terminal,
        (false, false) => AnswerForm::Plain,
    };
    if let Some(header) = task.header().filter(|_| form != AnswerForm::Json) {
        output.write(format!("{header}\n").as_bytes())?;
    }
    let has_time = options.common.timeout.is_none_or(|timeout| timeout >= TIMEOUT_BEYOND_CLASSICS);
    let extra_rules = options.extra_rules();
    let plan = BatchPlan {
        extra_rules: &extra_rules,
        assumptions: &options.assume,
        renderer: &Renderer { task, form, as_read: options.as_read },
        fast_path: task.fast_path().filter(|_| {
            form == AnswerForm::Plain && has_time && extra_rules.is_empty() && options.assume.is_empty()
        }),
        waits_for_second: task.writes_data(),
        threads: options.common.threads(),
    };
    plan.run(inputs, output, options.common.limits())
}

#[derive(Clone, Copy)]
struct BatchPlan<'a> {
    extra_rules: &'a [ExtraRule],
    /// The `--assume` arguments.
    assumptions: &'a [String],
    renderer: &'a dyn Render,
    fast_path: Option<ClassicFastPath>,
    waits_for_second: bool,
    threads: usize,
}

impl BatchPlan<'_> {
    fn run(self, inputs: &[Input], output: Output, limits: Limits) -> Result<Exit, Failure> {
        let is_typing = inputs.iter().any(Input::is_keyboard);
        if is_typing {
            terminal::note("type or paste puzzles, and end with Ctrl-D");
        }
        let interrupt = Interrupt::catch();
        let sink = Progress::during(!is_typing, |progress| {
            let mut source = Source::new(inputs, interrupt.stop_flag());
            (source.waits_for_second, source.tracks_share) = (self.waits_for_second, progress.is_shown());
            let pipeline = Pipeline {
                plan: self,
                limits: limits.cancel_flag(interrupt.stop_flag()),
                source: Mutex::new(source),
                sink: Mutex::new(Sink::new(output)),
                backlog_shrank: Condvar::new(),
                wants_reasons: AtomicBool::new(true),
                interrupt: &interrupt,
                progress,
            };
            thread::scope(|scope| pipeline.work(scope, self.threads - 1));
            pipeline.sink.into_inner().unwrap_or_else(PoisonError::into_inner)
        });
        if interrupt.was_pressed() { Ok(sink.abandon()) } else { sink.finish() }
    }
}

struct Pipeline<'a> {
    plan: BatchPlan<'a>,
    limits: Limits,
    source: Mutex<Source<'a>>,
    sink: Mutex<Sink>,
    backlog_shrank: Condvar,
    wants_reasons: AtomicBool,
    interrupt: &'a Interrupt,
    progress: &'a Progress,
}

impl<'a> Pipeline<'a> {
    /// Works until the input ends, and may start a chain of up to `helpers` more workers.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut helpers: usize) {
        let _guard = StopOnPanic(self.interrupt);
        let mut solver = LineSolver::new(self.plan.threads);
        let mut text = Vec::new();
        loop {
            let size = self.plan.fast_path.map_or(BlockSize::SINGLE, |_| solver.block_size());
            let Some((block, is_last)) = self.take(size) else { return };
            if helpers > 0 && !is_last {
                let further = std::mem::take(&mut helpers) - 1;
                // If the system has no thread to give, those that there are do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(scope, further));
            }
            text.clear();
            let mut chunk = Chunk { start: block.place.start, records: 1, text, ..Chunk::default() };
            self.answer(block, &mut solver, &mut chunk);
            text = self.deliver(chunk);
        }
    }

    /// The next block, and whether it is known to be the last.
    fn take(&self, size: BlockSize) -> Option<(Block<'a>, bool)> {
        let mut source = lock(&self.source);
        // A stop may cut a record short, so what was read during one is dropped.
        let block = source.take(size).filter(|_| !self.interrupt.is_stopping())?;
        if block.place.is_alone == Some(false) {
            let puzzle = block.place.start + 1;
            self.progress
                .report(source.share_before(&block), || format!("puzzle {}", terminal::grouped(puzzle)));
        }
        Some((block, source.is_spent()))
    }

    fn answer(&self, Block { place, work }: Block, solver: &mut LineSolver, chunk: &mut Chunk) {
        match (work, self.plan.fast_path) {
            (Work::Classics(run, range), Some(fast_path)) => {
                self.answer_lines(place, (&run, range), fast_path, solver, chunk);
            }
            (Work::Classics(run, range), None) => {
                self.answer_entry(place, run.entry(range.start), None, Duration::ZERO, chunk)
            }
            (Work::Record(record), _) => {
                let start = Instant::now();
                let entry = record.parse_within(&self.limits);
                self.answer_entry(place, entry, None, start.elapsed(), chunk);
            }
            (Work::Image(bytes), _) => match image::scan(&bytes) {
                Ok((entry, scanned)) => {
                    self.answer_entry(place, entry, Some(&scanned), Duration::ZERO, chunk)
                }
                Err(error) => {
                    self.plan.renderer.refuse(place, None, format!("{}: {error}", place.input), chunk)
                }
            },
            (Work::Unopened(error), _) => {
                self.plan.renderer.refuse(place, None, format!("{}: {error}", place.input), chunk);
                chunk.broke_off = true;
            }
        }
    }

    fn answer_entry(
        &self,
        place: BatchPosition,
        mut entry: Entry,
        scanned: Option<&Scanned>,
        reading_time: Duration,
        chunk: &mut Chunk,
    ) {
        entry.assume(self.plan.assumptions);
        for &rule in self.plan.extra_rules {
            entry.puzzle = entry.puzzle.and_then(|puzzle| puzzle.with_rule(rule));
        }
        let limits = if place.is_alone == Some(false) { self.limits.clone() } else { self.lone_limits() };
        let limits = &limits.less(reading_time);
        let wants_reason = self.wants_reason(chunk);
        self.plan.renderer.answer(Request { place, entry, scanned, limits, wants_reason }, chunk);
    }

    /// A lone puzzle has all the threads, and the progress bar, to itself.
    fn lone_limits(&self) -> Limits {
        let (progress, bar) = (self.progress.clone(), self.progress.clone());
        let limits =
            self.limits.clone().threads(self.plan.threads).on_finding(move |finding| bar.tell(finding));
        limits.on_progress(move |solutions, share_done| {
            let found = || format!("{} so far", terminal::counted(solutions, "solution"));
            progress.report(Some(share_done), || if solutions > 1 { found() } else { String::new() });
        })
    }

    fn answer_lines(
        &self,
        place: BatchPosition,
        (run, range): (&Classics, Range<usize>),
        fast_path: ClassicFastPath,
        solver: &mut LineSolver,
        chunk: &mut Chunk,
    ) {
        chunk.records = range.len() as u64;
        chunk.text.reserve_exact(range.len() * 82);
        for (answer, index) in solver.solve(&run.lines()[range.clone()], fast_path.goal).iter().zip(range) {
            let is_good = matches!(answer.status, Status::Unique | Status::Solved);
            if is_good && fast_path.shows_solution {
                chunk.text.extend_from_slice(&answer.solution);
                chunk.text.push(b'\n');
                continue;
            }
            let needs_words = if is_good {
                run.stored_solution(index).is_some_and(|stored| *stored != answer.solution)
            } else {
                self.wants_reason(chunk)
            };
            if needs_words {
                self.answer_entry(place, run.entry(index), None, Duration::ZERO, chunk);
            } else {
                chunk.text.extend_from_slice(answer.status.word().as_bytes());
                chunk.text.push(b'\n');
                chunk.faults.extend((!is_good).then_some(answer.status.word()));
            }
        }
    }

    fn wants_reason(&self, chunk: &Chunk) -> bool {
        chunk.messages.len() < MOST_REASONS && self.wants_reasons.load(Relaxed)
    }

    /// Hands the chunk to the sink, waits while the backlog is large, and returns a buffer to use again.
    fn deliver(&self, chunk: Chunk) -> Vec<u8> {
        let mut sink = lock(&self.sink);
        if self.interrupt.is_stopping() && chunk.faults.contains(&"timeout") {
            // The search was cut short, so this is no answer; but how far it came is worth knowing.
            if let (Some(Message::Reason(reason)), true) = (chunk.messages.first(), sink.is_next(&chunk)) {
                self.progress.suspend(|| terminal::note(reason));
            }
            return chunk.text;
        }
        let was_full = sink.backlog() > MOST_BACKLOG;
        let buffer = if sink.touches_screen(&chunk) {
            self.progress.suspend(|| sink.accept(chunk))
        } else {
            sink.accept(chunk)
        };
        self.wants_reasons.store(sink.wants_reasons(), Relaxed);
        if sink.has_failed() {
            self.interrupt.stop();
        }
        if was_full {
            self.backlog_shrank.notify_all();
        }
        while sink.backlog() > MOST_BACKLOG && !self.interrupt.is_stopping() {
            let woken = self.backlog_shrank.wait_timeout(sink, Duration::from_millis(20));
            sink = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        buffer
    }
}

/// Keeps the other workers from waiting for ever for the block of one that panicked.
struct StopOnPanic<'a>(&'a Interrupt);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
