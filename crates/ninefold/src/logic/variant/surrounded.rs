//! A short clue, read as a person reads it: its cells in one house hold different digits, and no more
//! doublers than the house may have.

use crate::{
    grid::Digits,
    logic::{Constraint, State, Topology, narrow::narrow, reason::Claim, union},
};

/// Ten cells, or five with a hidden value each. By hand: a person does not go through the ways of a longer clue.
const MOST_VARIABLES: usize = 10;
/// The most ways to choose its hidden values that are tried one by one.
const MOST_CHOICES: usize = 32;
/// The most further digits that are tried to see whether one candidate fits. By hand: a person gives up about there.
const MOST_TRIES: usize = 6;

pub(super) struct Surrounded<'a> {
    topology: &'a Topology,
    clue: &'a Constraint,
    /// The seats in the clue of its hidden variables.
    hidden: Vec<usize>,
    /// The seats of cells that see each other, both ways round.
    peers: Vec<(usize, usize)>,
    /// The tallies that share several variables with the clue.
    tallies: Vec<(usize, &'a Constraint)>,
    /// The calls of `narrow` so far.
    pub calls: usize,
}

impl<'a> Surrounded<'a> {
    /// Returns `None` if the clue is too long, or no two of its cells see each other.
    pub fn new(topology: &'a Topology, clue: &'a Constraint) -> Option<Self> {
        let variables = Some(&clue.cells).filter(|variables| variables.len() <= MOST_VARIABLES)?;
        let (hidden, cells): (Vec<_>, Vec<_>) =
            (0..variables.len()).partition(|&seat| topology.is_hidden(variables[seat]));
        let pairs = cells.iter().flat_map(|&seat| cells.iter().map(move |&other| (seat, other)));
        let peers =
            Vec::from_iter(pairs.filter(|&(seat, other)| topology.sees(variables[seat], variables[other])));
        (!peers.is_empty()).then_some(())?;
        let shares_several = |(_, tally): &(usize, &Constraint)| {
            tally.cells.iter().filter(|variable| variables.contains(variable)).count() > 1
        };
        let tallies = topology.tallies().filter(shares_several).collect();
        Some(Self { topology, clue, hidden, peers, tallies, calls: 0 })
    }

    /// Narrows `options`, which the clue alone leaves as they are. Returns the rule of a tally, if that took one.
    pub fn narrow(&mut self, options: &mut [Digits]) -> Option<usize> {
        let (allowed, barred): (Vec<_>, Vec<_>) =
            self.choices(options).into_iter().partition(|it| self.barrier(it).is_none());
        options.fill(Digits::NONE);
        allowed.into_iter().for_each(|choice| self.gather(choice, options));
        let matters = |choice: &Vec<Digits>| {
            let mut more = options.to_vec();
            self.gather(choice.clone(), &mut more);
            more != options
        };
        let deciding = barred.into_iter().find(matters)?;
        self.barrier(&deciding).map(|tally| tally.rule)
    }

    /// The hidden values that the clue cannot do without, in the part of each tally that it has.
    pub fn claims(&mut self, state: &State, options: &[Digits]) -> Vec<Claim> {
        let is_in_play = |(_, tally): &(usize, &Constraint)| {
            let open = tally.cells.iter().filter(|&&variable| state.options(variable).len() > 1);
            let inside = open.clone().filter(|variable| self.clue.cells.contains(variable)).count();
            inside > 1 && open.count() > inside
        };
        let tallies = Vec::from_iter(self.tallies.iter().copied().filter(is_in_play));
        let mut ways = if tallies.is_empty() { Vec::new() } else { self.choices(options) };
        ways.retain(|way| {
            self.barrier(way).is_none() && self.witness(way.clone(), &mut { MOST_TRIES }).is_some()
        });
        let mut claims = Vec::new();
        for (id, tally) in tallies {
            let shared =
                self.hidden.iter().copied().filter(|&seat| tally.cells.contains(&self.clue.cells[seat]));
            for value in union(shared.clone().map(|seat| options[seat])).iter() {
                let takes = |way: &[Digits], seat: usize| way[seat] == Digits::only(value);
                let seats = shared.clone().filter(|&seat| ways.iter().any(|way| takes(way, seat)));
                let places = Vec::from_iter(seats.map(|seat| self.clue.cells[seat]));
                // One place is simply known to have the value.
                if places.len() > 1 && ways.iter().all(|way| shared.clone().any(|seat| takes(way, seat))) {
                    claims.push(Claim { tally: id, value, places });
                }
            }
        }
        claims
    }

    /// The options with each choice of hidden values, if there are few.
    fn choices(&self, options: &[Digits]) -> Vec<Vec<Digits>> {
        let ways = self.hidden.iter().fold(1, |ways: usize, &seat| ways.saturating_mul(options[seat].len()));
        let mut choices = vec![options.to_vec()];
        for &seat in self.hidden.iter().filter(|_| ways <= MOST_CHOICES) {
            let with = |choice: &Vec<Digits>, value| {
                let mut choice = choice.clone();
                choice[seat] = Digits::only(value);
                choice
            };
            choices =
                choices.iter().flat_map(|it| it[seat].iter().map(move |value| with(it, value))).collect();
        }
        choices
    }

    /// A tally that these options of the clue break, whatever the other cells hold.
    fn barrier(&self, options: &[Digits]) -> Option<&'a Constraint> {
        let known =
            |variable| self.clue.cells.iter().position(|&own| own == variable).map(|seat| options[seat]);
        self.tallies
            .iter()
            .map(|&(_, tally)| tally)
            .find(|tally| left_by(self.topology, tally, known).is_none())
    }

    /// Adds to `found` the options of `choice` that survive being tried, with the digit cleared from its peers.
    fn gather(&mut self, mut choice: Vec<Digits>, found: &mut [Digits]) {
        let is_known = choice.iter().zip(&*found).all(|(&own, &found)| (own - found).is_empty());
        if is_known || !self.holds(&mut choice) {
            return;
        }
        for seat in 0..choice.len() {
            for digit in (choice[seat] - found[seat]).iter().map(Digits::only) {
                let mut trial = choice.clone();
                trial[seat] = digit;
                if let Some(left) = self.witness(trial, &mut { MOST_TRIES }) {
                    let settled = found.iter_mut().zip(left).filter(|(_, left)| left.len() == 1);
                    settled.for_each(|(found, left)| *found |= left);
                }
            }
        }
    }

    /// A way to meet the clue within the options or, once the tries run out, options that may still hold one.
    fn witness(&mut self, mut options: Vec<Digits>, tries: &mut usize) -> Option<Vec<Digits>> {
        self.holds(&mut options).then_some(())?;
        let is_open = |&seat: &usize| options[seat].len() > 1;
        let Some(seat) =
            self.peers.iter().map(|&(seat, _)| seat).filter(is_open).min_by_key(|&seat| options[seat].len())
        else {
            return Some(options);
        };
        options[seat].iter().find_map(|digit| {
            let Some(left) = tries.checked_sub(1) else { return Some(options.clone()) };
            let mut trial = options.clone();
            (*tries, trial[seat]) = (left, Digits::only(digit));
            self.witness(trial, tries)
        })
    }

    /// Narrows by the clue and by the peers of its placed digits, until neither removes more.
    fn holds(&mut self, options: &mut [Digits]) -> bool {
        let mut is_stale = true;
        while std::mem::take(&mut is_stale) {
            self.calls += 1;
            if !narrow(self.clue, self.topology, options) {
                return false;
            }
            for &(seat, other) in &self.peers {
                if options[seat].len() == 1 && !(options[other] & options[seat]).is_empty() {
                    options[other] -= options[seat];
                    is_stale = true;
                }
            }
        }
        true
    }
}

/// What a tally allows if just these of its variables are `known`.
pub(super) fn left_by(
    topology: &Topology,
    tally: &Constraint,
    known: impl Fn(usize) -> Option<Digits>,
) -> Option<Vec<Digits>> {
    let any = |variable: usize| Digits::up_to(topology.hidden[variable - topology.board.positions()]);
    let mut options =
        Vec::from_iter(tally.cells.iter().map(|&variable| known(variable).unwrap_or_else(|| any(variable))));
    narrow(tally, topology, &mut options).then_some(options)
}
