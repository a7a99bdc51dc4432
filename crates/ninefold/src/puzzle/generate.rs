//! Making puzzles.

use std::{fmt, ops::Range, time::Duration};

use chrono::{Datelike, NaiveDate};
use ninefold_solver::limits::Limits;
use serde_json::{Value, json};

use super::Puzzle;
use crate::{
    error::{Error, Result},
    generate::{Generated, PreparedRequest, Request, Series},
    grade::GradeOptions,
    json::reading::quoted,
};

/// Makes the puzzles of one [`Request`]. Threads may share it.
///
/// Each puzzle has exactly one solution, which it stores, and records its request and number in its
/// `meta`. With the seed, those decide it on every machine, within one release. The seed is not recorded, since it
/// would give a player the whole series.
///
/// ```
/// use ninefold::{Band, GradeOptions, Generator, Limits, Request};
///
/// let generator = Generator::new(&Request::new().level(Band::Medium))?;
/// let puzzle = generator.generate(7, 0, &Limits::new())?;
/// assert_eq!(puzzle.grade(&GradeOptions::new(), &Limits::new())?.band, Band::Medium);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Generator {
    prepared: PreparedRequest,
    request: Value,
}

impl Generator {
    /// Checks the request.
    ///
    /// # Errors
    ///
    /// The request is malformed, or known to be impossible, or is a puzzle with something
    /// [`unread`](Puzzle::unread). The error names the nearest thing that works.
    pub fn new(request: &Request) -> Result<Self> {
        Ok(Self { prepared: PreparedRequest::new(request)?, request: request.to_value() })
    }

    /// The seed that a text stands for: a whole number as it is, and a hash of any other.
    ///
    /// ```
    /// assert_eq!(ninefold::Generator::parse_seed("7")?, 7);
    /// assert_ne!(ninefold::Generator::parse_seed("my-site")?, ninefold::Generator::parse_seed("your-site")?);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text is empty.
    pub fn parse_seed(text: &str) -> Result<u64> {
        if text.is_empty() {
            return Err(Error::invalid("the seed is empty").with_fix("give a number or a word"));
        }
        let fnv_1a = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let number = text.parse().or_else(|_| text.parse().map(i64::cast_unsigned));
        Ok(number.unwrap_or_else(|_| text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv_1a)))
    }

    /// The puzzle with this number, from 0, in the series of this seed.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach), with the closest result, once the generator's own bound on
    /// its work or the limits run out.
    pub fn generate(&self, seed: u64, number: u64, limits: &Limits) -> Result<Puzzle> {
        self.one(Series { seed, is_daily: false }, number, limits)
    }

    /// The same puzzles as [`generate`](Self::generate) gives for these numbers, under one set of limits.
    /// Classics come several times faster in runs of [`batch_size`](Self::batch_size).
    ///
    /// ```
    /// use ninefold::{Generator, Limits, Request};
    ///
    /// let generator = Generator::new(&Request::new())?;
    /// let puzzles = generator.generate_many(7, 0..10, &Limits::new());
    /// assert_eq!(puzzles[3], generator.generate(7, 3, &Limits::new()));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn generate_many(&self, seed: u64, numbers: Range<u64>, limits: &Limits) -> Vec<Result<Puzzle>> {
        self.many(Series { seed, is_daily: false }, numbers, limits)
    }

    /// The puzzle of a date written `YYYY-MM-DD`. Seed 0 is the common series; another gives a site its own.
    ///
    /// ```
    /// use ninefold::{Generator, Limits, Request};
    ///
    /// let generator = Generator::new(&Request::new())?;
    /// let leap_day = generator.daily(0, "2028-02-29", &Limits::new())?;
    /// assert_ne!(leap_day.givens(), generator.daily(0, "2028-03-01", &Limits::new())?.givens());
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no such date, or as for [`generate`](Self::generate).
    pub fn daily(&self, seed: u64, date: &str, limits: &Limits) -> Result<Puzzle> {
        let day = date.parse::<NaiveDate>().ok().filter(|day| (1000..=9999).contains(&day.year()));
        let day = day.ok_or_else(|| {
            Error::invalid(format!("{} is not a date", quoted(date))).with_fix("write it like 2028-02-29")
        })?;
        let mut puzzle = self.one(Series { seed, is_daily: true }, day.num_days_from_ce() as u64, limits)?;
        puzzle.document.meta.get_or_insert_default().insert("date".into(), day.to_string().into());
        Ok(puzzle)
    }

    /// How many numbers to give [`generate_many`](Self::generate_many) at a time.
    pub fn batch_size(&self) -> u64 {
        self.prepared.batch_size()
    }

    /// The `quality` and the `fields` of a spec, for grading its puzzles.
    pub fn grade_options(&self) -> &GradeOptions {
        &self.prepared.plan.card
    }

    /// The number of puzzles that a spec's `limits` ask for.
    pub fn spec_results(&self) -> Option<u64> {
        self.prepared.plan.bounds.results
    }

    /// The seed in a spec's `limits`.
    pub fn spec_seed(&self) -> Option<u64> {
        self.prepared.plan.bounds.seed
    }

    /// The time that a spec's `limits` allow for the whole run. Keeping to it is up to the caller's [`Limits`].
    pub fn spec_time(&self) -> Option<Duration> {
        self.prepared.plan.bounds.time
    }

    fn one(&self, series: Series, number: u64, limits: &Limits) -> Result<Puzzle> {
        let puzzle = self.many(series, number..number.saturating_add(1), limits).pop();
        puzzle.unwrap_or_else(|| Err(Error::invalid(format!("a series ends before number {number}"))))
    }

    fn many(&self, series: Series, numbers: Range<u64>, limits: &Limits) -> Vec<Result<Puzzle>> {
        let made = self.prepared.fill(series, numbers.clone(), &limits.start());
        made.into_iter().zip(numbers).map(|(made, number)| Ok(self.with_provenance(made?, number))).collect()
    }

    fn with_provenance(&self, Generated(mut document): Generated, number: u64) -> Puzzle {
        let meta = document.meta.get_or_insert_default();
        meta.insert("generated_from".into(), self.prepared.fingerprint.as_str().into());
        let mut record = json!({
            "name": "ninefold", "version": env!("CARGO_PKG_VERSION"),
            "request": self.request, "number": number,
        });
        drop_secrets(&mut record);
        meta.insert("generator".into(), record);
        Puzzle::from_document(document)
    }
}

/// Removes from a `meta.generator` whatever leads to a solution or to other puzzles of the series.
pub(super) fn drop_secrets(record: &mut Value) {
    let secrets = [
        ("", "seed"),
        ("/request/spec/limits", "seed"),
        ("/request/spec", "solution"),
        ("/request/spec/meta", "generator"),
    ];
    for (parent, key) in secrets {
        if let Some(members) = record.pointer_mut(parent).and_then(Value::as_object_mut) {
            members.shift_remove(key);
        }
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("request", &self.request).finish_non_exhaustive()
    }
}
