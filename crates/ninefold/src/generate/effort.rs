//! The bound on the work for one puzzle. It counts work, not time, so every machine gives up at the same point.

use ninefold_solver::limits::{Stopped, Watch};

use super::{
    gap::{Gap, Miss},
    plan::Plan,
};
use crate::error::Error;

// The values here were set by hand. They trade how soon a request out of reach fails against how many rare
// ones are met.

/// A unit is about what the easy techniques take for one cell.
const UNITS_PER_CELL: u64 = 400_000;
const MOST_UNITS: u64 = 400 * UNITS_PER_CELL;

/// Once `1 / SHARE_FOR_POLISH` of the effort is spent, a puzzle with only a `Miss::Blemish` is accepted.
const SHARE_FOR_POLISH: u64 = 100;

/// The same for a puzzle whose time is outside its level's.
const SHARE_FOR_TIME: u64 = 20;

/// Once `1 / SHARE_FOR_NO_GIVENS` of the effort is spent, a killer may have givens.
const SHARE_FOR_NO_GIVENS: u64 = 25;

/// While less than `1 / share` of the effort is spent, the composer starts another puzzle to compare, and adds no given
/// that it can do without.
const SHARE_FOR_ANOTHER: u64 = 45;
const SHARE_FOR_BARE: u64 = 18;
/// The share for doing without givens, if no layout has come near to one solution.
const SHARE_FOR_HOPE: u64 = 60;
/// A composer that has made nothing with `1 / SHARE_FOR_COMPOSING` of the effort gives way to clues read off a grid.
const SHARE_FOR_COMPOSING: u64 = 6;
/// Refining stops once `1 / SHARE_FOR_REFINING` of the effort has brought no progress.
const SHARE_FOR_REFINING: u64 = 300;

/// A trial run gets `1 / SHARE_FOR_TRIAL` of the effort.
const SHARE_FOR_TRIAL: u64 = 20;

pub(super) struct Effort<'a> {
    pub watch: &'a Watch<'a>,
    pub spent: u64,
    allowed: u64,
    closest: Option<Gap>,
}

impl<'a> Effort<'a> {
    pub fn new(plan: &Plan, watch: &'a Watch<'a>) -> Self {
        let allowed = (UNITS_PER_CELL * plan.base.board.positions() as u64).min(MOST_UNITS);
        Self { watch, spent: 0, allowed, closest: None }
    }

    /// For a trial run, which stops early. What it makes, a whole run is all but sure to.
    pub fn for_trial(self) -> Self {
        Self { allowed: self.allowed / SHARE_FOR_TRIAL, ..self }
    }

    pub fn spend(&mut self, units: usize) -> Result<(), Stopped> {
        self.spent += units as u64;
        if self.spent > self.allowed { Err(Stopped) } else { self.watch.spend(1) }
    }

    pub fn may_polish(&self) -> bool {
        self.spent < self.allowed / SHARE_FOR_POLISH
    }

    pub fn may_seek_time(&self) -> bool {
        self.spent < self.allowed / SHARE_FOR_TIME
    }

    pub fn may_refuse_givens(&self) -> bool {
        self.spent < self.allowed / SHARE_FOR_NO_GIVENS
    }

    pub fn may_compose(&self) -> bool {
        self.spent < self.allowed / SHARE_FOR_COMPOSING
    }

    pub fn may_compose_another(&self) -> bool {
        self.spent < self.allowed / SHARE_FOR_ANOTHER
    }

    pub fn may_compose_bare(&self, has_hope: bool) -> bool {
        self.spent < self.allowed / if has_hope { SHARE_FOR_BARE } else { SHARE_FOR_HOPE }
    }

    /// `improved` is what had been spent at the last progress. A puzzle that is not yet of its level is worth as much
    /// again as a new one takes `to_build`.
    pub fn may_refine(&self, gap: Gap, improved: u64, to_build: u64) -> bool {
        let (idle, patience) = (self.spent - improved, self.allowed / SHARE_FOR_REFINING);
        match gap.miss {
            Miss::Nothing => false,
            Miss::Blemish if !gap.is_long && !gap.is_short => self.may_seek_time() && idle < patience,
            Miss::Blemish => idle < patience + if self.may_seek_time() { to_build } else { 0 },
            _ => idle < 2 * patience + to_build.min(8 * patience),
        }
    }

    /// Records how near a puzzle came, for the message of a failure.
    pub fn note(&mut self, gap: Gap) {
        self.closest = Some(self.closest.map_or(gap, |closest| closest.min(gap)));
    }

    pub fn failure(&self) -> Error {
        let is_cut_short = self.watch.spend(0).is_err();
        let unstarted =
            || ("no grid was filled that suits the rules and the clues".into(), "ask for fewer of them");
        let (closest, fix) = self.closest.map_or_else(unstarted, Gap::words);
        let (bound, fix) = if is_cut_short { ("time", "allow more time") } else { ("effort", fix) };
        Error::out_of_reach(format!("no puzzle met the request within the {bound} allowed: {closest}"))
            .with_fix(fix)
    }
}
