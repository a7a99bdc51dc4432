//! Cuts the inputs into blocks of work, in order.

use std::{
    io::{self, Read},
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use ninefold::{Classics, Item, Reader, Record};

use super::lines::BlockSize;
use crate::{image::Sniffed, input::Input};

pub(super) enum Work {
    Classics(Arc<Classics>, Range<usize>),
    Record(Record),
    Image(Vec<u8>),
    Unopened(io::Error),
}

impl Work {
    fn records(&self) -> usize {
        match self {
            Self::Classics(_, range) => range.len(),
            Self::Record(_) | Self::Image(_) | Self::Unopened(_) => 1,
        }
    }
}

/// Where a block stands in the batch.
#[derive(Clone, Copy)]
pub(super) struct BatchPosition<'a> {
    pub input: &'a Input,
    /// How many records come before it.
    pub start: u64,
    /// Whether the batch is this one record. It is unknown where looking further could mean waiting.
    pub is_alone: Option<bool>,
}

pub(super) struct Block<'a> {
    pub place: BatchPosition<'a>,
    pub work: Work,
}

pub(super) struct Source<'a> {
    inputs: &'a [Input],
    opened: usize,
    current: Option<Current>,
    /// Work that has been read but not handed out, with its input.
    held: Option<(&'a Input, Work)>,
    taken: u64,
    stop: Arc<AtomicBool>,
    /// Whether to wait on a pipe to learn if its first record is its only one.
    pub waits_for_second: bool,
    /// Whether anyone will ask for [`share_before`](Self::share_before).
    pub tracks_share: bool,
}

struct Current {
    reader: Reader<Metered>,
    size: Option<u64>,
    meter: Arc<Meter>,
}

impl<'a> Source<'a> {
    pub fn new(inputs: &'a [Input], stop: Arc<AtomicBool>) -> Self {
        let (waits_for_second, tracks_share) = (false, false);
        Self { inputs, opened: 0, current: None, held: None, taken: 0, stop, waits_for_second, tracks_share }
    }

    /// The next record, or the next `size` lines of a run of classics.
    pub fn take(&mut self, size: BlockSize) -> Option<Block<'a>> {
        let (input, mut work) = self.held.take().or_else(|| self.read())?;
        if let Work::Classics(run, range) = &mut work {
            let end = range.start + size.of(range.len(), self.has_unread_bytes());
            if end < range.end {
                self.held = Some((input, Work::Classics(Arc::clone(run), end..range.end)));
            }
            range.end = end;
        }
        let start = self.taken;
        self.taken += work.records() as u64;
        Some(Block { place: BatchPosition { input, start, is_alone: self.is_alone() }, work })
    }

    /// Whether it is certain that no work is left.
    pub fn is_spent(&self) -> bool {
        self.held.is_none() && self.current.is_none() && self.opened == self.inputs.len()
    }

    /// Roughly how much of the batch lies before this block, from 0 to 1.
    pub fn share_before(&self, block: &Block) -> Option<f64> {
        let Current { size, meter, .. } = self.current.as_ref()?;
        let line = match &block.work {
            Work::Classics(run, range) => run.line_number(range.start),
            Work::Record(record) => record.line(),
            Work::Image(_) | Work::Unopened(_) => 1,
        };
        // The reader runs ahead of the work, so the bytes read alone would overstate it.
        let share_read = meter.bytes.load(Relaxed) as f64 / (*size)?.max(1) as f64;
        let share = share_read * (line - 1) as f64 / meter.lines.load(Relaxed).max(1) as f64;
        Some(((self.opened - 1) as f64 + share.min(1.0)) / self.inputs.len() as f64)
    }

    fn is_alone(&mut self) -> Option<bool> {
        if self.taken > 1 || self.held.is_some() || self.opened < self.inputs.len() {
            return Some(false);
        }
        if !self.waits_for_second && self.current.as_ref().is_some_and(|current| current.size.is_none()) {
            return None;
        }
        self.held = self.read();
        Some(self.held.is_none())
    }

    fn has_unread_bytes(&self) -> bool {
        self.current.as_ref().is_some_and(|current| current.size > Some(current.meter.bytes.load(Relaxed)))
    }

    fn read(&mut self) -> Option<(&'a Input, Work)> {
        loop {
            if let Some(item) = self.current.as_mut().and_then(|current| current.reader.next()) {
                let work = match item {
                    Item::Record(record) => Work::Record(record),
                    Item::Classics(run) => {
                        let whole = 0..run.len();
                        Work::Classics(Arc::new(run), whole)
                    }
                };
                return Some((&self.inputs[self.opened - 1], work));
            }
            self.current = None;
            let input = self.inputs.get(self.opened)?;
            self.opened += 1;
            match self.open(input) {
                Ok(None) => {}
                Ok(Some(image)) => return Some((input, Work::Image(image))),
                Err(error) => return Some((input, Work::Unopened(error))),
            }
        }
    }

    /// Returns an image whole, and makes any other input the current one.
    fn open(&mut self, input: &Input) -> io::Result<Option<Vec<u8>>> {
        let opened = input.open(Arc::clone(&self.stop))?;
        let bytes = match input.sniff(opened.bytes)? {
            Sniffed::Image(image) => return Ok(Some(image)),
            Sniffed::Text(bytes) => bytes,
        };
        let meter = Arc::<Meter>::default();
        let metered = Metered { bytes, meter: Arc::clone(&meter), counts_lines: self.tracks_share };
        let reader = Reader::new(metered).file_name(&input.to_string()).interactive(input.is_keyboard());
        self.current = Some(Current { reader, size: opened.size, meter });
        Ok(None)
    }
}

/// How much the reader has drawn from its input.
#[derive(Default)]
struct Meter {
    bytes: AtomicU64,
    lines: AtomicU64,
}

struct Metered {
    bytes: Box<dyn Read + Send>,
    meter: Arc<Meter>,
    counts_lines: bool,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.meter.bytes.fetch_add(count as u64, Relaxed);
        if self.counts_lines {
            self.meter.lines.fetch_add(memchr::memchr_iter(b'\n', &buffer[..count]).count() as u64, Relaxed);
        }
        Ok(count)
    }
}
