//! `ninefold mine`.

use std::{
    fs::{File, OpenOptions},
    io::{BufRead, BufReader, Read, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Args;
use ninefold::Miner;

use crate::{
    exit::{Exit, Failure},
    interrupt::Interrupt,
    options::seconds,
    progress::Progress,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold mine seventeens.txt --count 100
  ninefold mine seventeens.txt --seconds 3600";

/// A line of the file: 81 cells and a line feed.
const LINE: usize = 82;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Mine {
    /// Each find is added to this file at once. If it exists, the search goes on from the puzzles in it
    file: PathBuf,
    /// Stop once the file holds at least N puzzles
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Draw the search's choices from this seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Mine {
    pub fn run(self) -> Result<Exit, Failure> {
        let failure = |error| Failure::at(self.file.display(), error);
        let mut file =
            OpenOptions::new().read(true).append(true).create(true).open(&self.file).map_err(failure)?;
        // With the seed alone, a resumed search would retrace the last one's steps.
        let mut miner = Miner::new(self.seed ^ file.metadata().map_err(failure)?.len().rotate_left(32));
        let earlier = self.resume(&mut miner, &file)?;
        let (interrupt, start) = (Interrupt::catch(), Instant::now());
        let mut total = earlier;
        Progress::during(true, |progress| {
            while !interrupt.was_pressed()
                && self.count.is_none_or(|count| total < count)
                && self.seconds.is_none_or(|seconds| start.elapsed() < seconds)
            {
                for line in miner.dig() {
                    file.write_all(&[&line[..], b"\n"].concat()).map_err(failure)?;
                    total += 1;
                }
                let share_done = self.count.map(|count| total as f64 / count as f64);
                progress.report(share_done, || terminal::counted(total, "puzzle"));
            }
            Ok::<_, Failure>(())
        })?;
        eprintln!(
            "{} holds {}, {} of them new",
            self.file.display(),
            terminal::counted(total, "puzzle"),
            total - earlier
        );
        Ok(if interrupt.was_pressed() { Exit::Interrupted } else { Exit::Good })
    }

    /// Tells the miner of the puzzles in the file, and returns their number.
    fn resume(&self, miner: &mut Miner, file: &File) -> Result<u64, Failure> {
        let mut reader = BufReader::new(file);
        let mut lines = 0;
        loop {
            let mut line = Vec::new();
            let read = reader.by_ref().take(LINE as u64).read_until(b'\n', &mut line);
            if read.map_err(|error| Failure::at(self.file.display(), error))? == 0 {
                return Ok(lines);
            }
            lines += 1;
            let cells = line.strip_suffix(b"\n").and_then(|cells| cells.try_into().ok());
            if !cells.is_some_and(|cells| miner.resume_with(cells)) {
                return Err(Failure::at(
                    format_args!("{}: line {lines}", self.file.display()),
                    "not 81 cells and a line feed, with 17 givens and one solution; remove the line, or name a new file",
                ));
            }
        }
    }
}
