//! `ninefold daily`.

use chrono::{Datelike, Days, Local, NaiveDate};
use clap::Args;
use ninefold::{Generator, Request};

use crate::{
    exit::{Exit, Failure},
    production::{RequestOptions, Run, Series},
};

const EXAMPLES: &str = "\
Examples:
  ninefold daily
  ninefold daily --date 2028-02-29 --variant killer --level hard
  ninefold daily --seed \"$SECRET\" --days 365 --json -o year.jsonl

Without --level the puzzle is medium. A date keeps its puzzle within a release, so export what you publish.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Daily {
    /// The day [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date)]
    date: Option<NaiveDate>,
    /// Make this many days in a row
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    days: u64,
    /// A number or a word that gives a site its own series; whoever guesses it has the series
    #[arg(long, value_name = "SEED", default_value = "0", value_parser = Generator::parse_seed, allow_negative_numbers = true)]
    seed: u64,
    #[command(flatten)]
    options: RequestOptions,
}

impl Daily {
    pub fn run(self) -> Result<Exit, Failure> {
        let first = self.date.unwrap_or_else(|| Local::now().date_naive());
        if first.checked_add_days(Days::new(self.days - 1)).is_none_or(|last| last.year() > 9999) {
            return Err(Failure::at("--days", "the run would end after the year 9999; ask for fewer days"));
        }
        let generator = Generator::new(&self.options.added_to(Request::new()).or_daily_level())?;
        let series = Series::Daily { seed: self.seed, first };
        Run {
            generator: &generator,
            options: &self.options,
            series,
            count: self.days,
            excluded: Vec::new(),
            spec: None,
        }
        .finish()
    }
}

fn date(text: &str) -> Result<NaiveDate, String> {
    let date = text.parse::<NaiveDate>().ok().filter(|date| (1000..=9999).contains(&date.year()));
    date.ok_or_else(|| format!("{text:?} is not a date; write it like 2028-02-29"))
}
