//! The `where` of a request: what the grade card must say.

use serde_json::Value;

use super::area::area;
use crate::{
    document::Document,
    error::{Error, Result},
    grade::Quality,
    json::{reading, reading::Members},
    logic::{Band, CellSet, Technique},
};

/// The format's codes for techniques that ninefold does not have.
const UNUSED_CODES: &str = "SNY MSI MCH";

#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    /// In rising order. Empty allows any band that needs no trial.
    pub bands: Vec<Band>,
    /// The least number of steps from `Hard` up.
    pub hard_steps: usize,
    pub difficulty: Option<Difficulty>,
    pub minutes: Option<f64>,
    pub codes: Vec<Technique>,
    /// Whether `codes` must be on the route itself, not merely alternatives.
    pub strict: bool,
    pub uses: Vec<(Technique, usize)>,
    /// From `not_contains` and `only`.
    pub banned: Vec<Technique>,
    pub issues: Option<Issues>,
    pub most_elements: Option<usize>,
    pub areas: Vec<(CellSet, Target)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Difficulty {
    Between(f64, f64),
    Least,
    Most,
}

#[derive(Clone, Debug)]
pub(crate) enum Issues {
    NoReject,
    Only(Vec<String>),
}

impl Target {
    pub(super) fn read(value: &Value, base: &Document) -> Result<Self> {
        let mut members = Members::of(value)?;
        let mut target = Self::read_of_steps(&mut members)?;
        target.difficulty = members.optional("difficulty", read_difficulty)?;
        target.minutes = members.optional("time", |value| read_max(value, number))?;
        target.issues = members.optional("issues", read_issues)?;
        let count = |value: &Value| Ok(reading::natural(value)?.min(u32::MAX.into()) as usize);
        target.most_elements = members.optional("elements", |value| read_max(value, count))?;
        let areas =
            members.optional("areas", |value| reading::list(value, 0, |entry| read_area(entry, base)))?;
        target.areas = areas.unwrap_or_default();
        members.finish().map(|()| target)
    }

    /// Reads the keys that any list of steps can be held to.
    fn read_of_steps(members: &mut Members) -> Result<Self> {
        let mut target =
            Self { bands: members.optional("band", read_bands)?.unwrap_or_default(), ..Self::default() };
        target.banned = members.optional("not_contains", read_unwanted)?.unwrap_or_default();
        members.optional("contains", |value| target.read_contains(value))?;
        target.check_techniques().map(|()| target)
    }

    fn read_contains(&mut self, value: &Value) -> Result<()> {
        if value.is_array() {
            self.codes = read_codes(value)?;
            return Ok(());
        }
        for (key, value) in reading::object(value)? {
            self.read_contains_member(key, value).map_err(|error| error.under(key))?;
        }
        Ok(())
    }

    fn read_contains_member(&mut self, key: &str, value: &Value) -> Result<()> {
        match key {
            "codes" => self.codes = read_codes(value)?,
            "strict" => self.strict = reading::boolean(value)?,
            "only" => {
                let only = read_unwanted(value)?;
                self.banned.extend(Technique::all().filter(|technique| !only.contains(technique)));
            }
            code => {
                let technique = Technique::coded(code).ok_or_else(|| {
                    reading::unknown("key", code, &["codes", "strict", "only", "a technique's code"])
                })?;
                let mut members = Members::of(value)?;
                self.uses.push((technique, members.number("uses")?.min(u32::MAX.into()) as usize));
                members.finish()?;
            }
        }
        Ok(())
    }

    fn check_techniques(&self) -> Result<()> {
        for technique in self.wanted() {
            let band = technique.band();
            if technique.code() == "TRL" {
                return Err(Error::invalid(
                    "every generated puzzle yields to logic, so none needs trial and error",
                )
                .with_fix("ask for the band Extreme"));
            }
            if self.banned.contains(&technique) {
                return Err(Error::invalid(format!("{} is both wanted and ruled out", technique.code()))
                    .with_fix("keep one"));
            }
            if self.bands.last().is_some_and(|&highest| highest < band) {
                return Err(Error::invalid(format!(
                    "a puzzle that needs the technique {technique} is at least {band}"
                ))
                .with_fix(format!("ask for the band {band}, or for none")));
            }
        }
        Ok(())
    }

    /// The techniques that the card must name.
    pub fn wanted(&self) -> impl Iterator<Item = Technique> + '_ {
        let counted = self.uses.iter().filter(|&&(_, uses)| uses > 0).map(|&(technique, _)| technique);
        self.codes.iter().copied().chain(counted)
    }

    /// The lowest band that could meet the target.
    pub fn floor(&self) -> Band {
        let of_areas = self.areas.iter().map(|(_, target)| target.floor());
        let floors = self.wanted().map(Technique::band).chain(self.bands.first().copied()).chain(of_areas);
        floors.max().unwrap_or(Band::VeryEasy)
    }

    /// The highest band that could meet it.
    pub fn ceiling(&self) -> Band {
        let asked = self.bands.last().copied().unwrap_or_else(|| Band::VeryHard.max(self.floor()));
        if self.banned.is_empty() {
            return asked;
        }
        let allowed = Technique::all().filter(|technique| !self.banned.contains(technique));
        allowed.last().map_or(Band::VeryEasy, Technique::band).min(asked)
    }

    /// Whether a step of this technique rules a puzzle out.
    pub fn forbids(&self, technique: Technique) -> bool {
        let is_unasked_trial =
            technique.is_trial() && self.bands.is_empty() && self.wanted().all(|wanted| !wanted.is_trial());
        is_unasked_trial || technique.code() == "TRL" || self.banned.contains(&technique)
    }

    /// Whether it has upper limits besides the band: on difficulty, time, techniques or an area.
    pub fn has_caps(&self) -> bool {
        let caps_difficulty = matches!(self.difficulty, Some(Difficulty::Between(..)));
        caps_difficulty || self.minutes.is_some() || !self.banned.is_empty() || !self.areas.is_empty()
    }

    /// Whether the band is all that it asks of the solve.
    pub fn is_band_alone(&self) -> bool {
        !self.has_caps()
            && self.difficulty.is_none()
            && self.issues.is_none()
            && self.codes.is_empty()
            && self.uses.is_empty()
    }
}

fn read_area(value: &Value, base: &Document) -> Result<(CellSet, Target)> {
    let mut members = Members::of(value)?;
    let cells = members.required("area", |value| area(value, base))?;
    let target = members.required("where", |value| {
        let mut members = Members::of(value)?;
        let target = Target::read_of_steps(&mut members)?;
        let whole = ["difficulty", "time", "issues", "elements", "areas"];
        if let Some(key) = whole.into_iter().find(|key| members.has(key)) {
            return Err(Error::unsupported(format!("\"{key}\" can be judged only on the whole board"))
                .with_fix("hold an area to band, contains or not_contains"));
        }
        members.finish().map(|()| Target { strict: true, ..target })
    })?;
    members.finish().map(|()| (cells.into_iter().map(|cell| base.board.position(cell)).collect(), target))
}

fn read_bands(value: &Value) -> Result<Vec<Band>> {
    let band = |value: &Value| reading::string(value)?.parse::<Band>();
    let mut bands = if value.is_array() { reading::list(value, 1, band)? } else { vec![band(value)?] };
    bands.sort();
    Ok(bands)
}

fn read_codes(value: &Value) -> Result<Vec<Technique>> {
    reading::list(value, 0, |code| reading::string(code)?.parse())
}

/// As [`read_codes`], but passes over the format's codes that no route of ours can hold.
fn read_unwanted(value: &Value) -> Result<Vec<Technique>> {
    let codes = reading::list(value, 0, |code| {
        let code = reading::string(code)?;
        code.parse().map(Some).or_else(|error| {
            if UNUSED_CODES.split(' ').any(|known| known == code) { Ok(None) } else { Err(error) }
        })
    })?;
    Ok(codes.into_iter().flatten().collect())
}

pub(super) fn number(value: &Value) -> Result<f64> {
    value
        .as_f64()
        .filter(|&number| number >= 0.0)
        .ok_or_else(|| reading::expected("a number from 0 up", value))
}

fn read_max<T>(value: &Value, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
    let mut members = Members::of(value)?;
    let most = members.required("max", read)?;
    members.finish().map(|()| most)
}

fn read_difficulty(value: &Value) -> Result<Difficulty> {
    match value.as_str() {
        Some("min") => Ok(Difficulty::Least),
        Some("max") => Ok(Difficulty::Most),
        Some(other) => Err(reading::unknown("difficulty", other, &["min", "max", "[low, high]"])),
        None => match reading::tuple(value, number)? {
            [low, high] if low <= high => Ok(Difficulty::Between(low, high)),
            _ => Err(Error::invalid("the range is empty").with_fix("write the smaller number first")),
        },
    }
}

fn read_issues(value: &Value) -> Result<Issues> {
    match value.as_str() {
        Some("none") => Ok(Issues::Only(Vec::new())),
        Some("no_reject") => Ok(Issues::NoReject),
        Some(other) => Err(reading::unknown("choice", other, &["none", "no_reject"])),
        None => reading::list(value, 0, |code| {
            let code = reading::string(code)?;
            Quality::from_value(&serde_json::json!({code: true})).map(|_| code.to_owned())
        })
        .map(Issues::Only),
    }
}
