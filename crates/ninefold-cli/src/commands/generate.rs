//! `ninefold generate`.

use std::{
    ffi::OsString,
    hash::{BuildHasher, RandomState},
    io::{IsTerminal, Read},
    ops::RangeInclusive,
    sync::Arc,
};

use clap::{Args, ValueEnum, ValueHint};
use ninefold::{Band, Generator, Puzzle, Request, Symmetry, Technique};

use crate::{
    exit::{Exit, Failure},
    input::Input,
    production::{RequestOptions, Run, Series},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold generate --level hard --symmetry rot180
  ninefold generate --variant killer,x --level medium -o killer.json
  ninefold generate --count 1000 --seed 7 --exclude published.txt -o new.txt
  ninefold generate --spec examples/specs/thermo-arrow.json";

const MOST_SPEC_BYTES: u64 = 8 << 20;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    #[command(flatten)]
    options: RequestOptions,
    /// As --level, but extreme means the band on the 9×9 too
    #[arg(long, value_name = "BAND", conflicts_with = "level")]
    band: Option<Band>,
    /// How many givens
    #[arg(long, value_name = "N|MIN-MAX", value_parser = range)]
    givens: Option<RangeInclusive<usize>>,
    /// The symmetry of givens and clues [default: none for givens, and from medium up one for clues]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<SymmetryName>,
    /// No given can be removed, or under a symmetry no orbit of givens
    #[arg(long)]
    minimal: bool,
    /// The solve needs this technique; `ninefold techniques` lists them
    #[arg(long, value_name = "CODE")]
    technique: Option<Technique>,
    /// A sudoku-spec request, or a half-built puzzle in any format, to complete
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["variants", "size"])]
    spec: Option<OsString>,
    /// Make none of the puzzles in FILE, nor a classic that is one of them in disguise
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    exclude: Vec<OsString>,
    /// How many puzzles [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    /// A number or a word; the same seed gives the same puzzles within a release [default: random]
    #[arg(long, value_name = "SEED", value_parser = Generator::parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Start at puzzle number K, to split or resume a job
    #[arg(long, value_name = "K", default_value = "0", value_parser = clap::value_parser!(u64).range(..1 << 53))]
    skip: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum SymmetryName {
    None,
    Rot180,
    Rot90,
    Horizontal,
    Vertical,
    Diagonal,
    Antidiagonal,
}

impl Generate {
    pub fn run(self) -> Result<Exit, Failure> {
        let spec = Input::list(self.spec.as_slice()).pop().filter(|_| self.spec.is_some());
        let generator = match &spec {
            Some(input) => request_of(&read_spec(input)?)
                .and_then(|request| Generator::new(&self.with_flags(request)))
                .map_err(|error| Failure::at(input, error))?,
            None => Generator::new(&self.with_flags(Request::new()))?,
        };
        let seed = self.seed.or(generator.spec_seed()).unwrap_or_else(random_seed);
        Run {
            generator: &generator,
            options: &self.options,
            series: Series::Numbered { seed, first: self.skip },
            count: self.count.or(generator.spec_results()).unwrap_or(1),
            excluded: if self.exclude.is_empty() { Vec::new() } else { Input::list(&self.exclude) },
            spec,
        }
        .finish()
    }

    fn with_flags(&self, request: Request) -> Request {
        let request = match self.symmetry {
            None => request,
            Some(SymmetryName::None) => request.without_symmetry(),
            Some(SymmetryName::Rot180) => request.symmetry(Symmetry::Rot180),
            Some(SymmetryName::Rot90) => request.symmetry(Symmetry::Rot90),
            Some(SymmetryName::Horizontal) => request.symmetry(Symmetry::Horizontal),
            Some(SymmetryName::Vertical) => request.symmetry(Symmetry::Vertical),
            Some(SymmetryName::Diagonal) => request.symmetry(Symmetry::Diagonal),
            Some(SymmetryName::Antidiagonal) => request.symmetry(Symmetry::Antidiagonal),
        };
        let request = self.options.added_to(if self.minimal { request.minimal(true) } else { request });
        let request = self.band.into_iter().fold(request, Request::band);
        let request = self.givens.clone().into_iter().fold(request, Request::givens);
        self.technique.into_iter().fold(request, Request::technique)
    }
}

fn read_spec(input: &Input) -> Result<String, Failure> {
    let mut text = String::new();
    let opened = input.open(Arc::default());
    match opened.and_then(|opened| opened.bytes.take(MOST_SPEC_BYTES + 1).read_to_string(&mut text)) {
        Ok(length) if length as u64 > MOST_SPEC_BYTES => {
            Err(Failure::at(input, "a request may have 8 MiB at most"))
        }
        Ok(_) => Ok(text),
        Err(error) => Err(Failure::at(input, error)),
    }
}

/// A puzzle in another format stands for its document.
fn request_of(text: &str) -> Result<Request, ninefold::Error> {
    Request::from_json(text).or_else(|as_request| match text.parse::<Puzzle>() {
        Ok(puzzle) => Request::from_json(&puzzle.to_json_line()),
        Err(_) if text.trim_start_matches('\u{feff}').trim_start().starts_with('{') => Err(as_request),
        Err(as_puzzle) => Err(as_puzzle),
    })
}

/// A seed that is short enough to type again.
fn random_seed() -> u64 {
    let seed = RandomState::new().hash_one(std::process::id()) >> 16;
    if std::io::stderr().is_terminal() {
        terminal::note(&format!("--seed {seed} repeats this run"));
    }
    seed
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("write the smaller number first"),
        _ => Err("give a number such as 24, or a range such as 22-26"),
    }
}
