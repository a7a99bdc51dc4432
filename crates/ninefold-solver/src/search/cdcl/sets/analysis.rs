//! Turns a conflict into a clause: losses are replaced by their reasons, the latest first, until one cell
//! alone is to blame at the deepest guess.

use super::{
    clauses::Claim,
    history::Event,
    reasons::{Loss, Past, Replay},
};
use crate::{
    model::Position,
    propagate::{
        bits::Mask,
        store::{Cause, Store},
    },
};

const MAX_MINIMISING_DEPTH: usize = 24;
/// So many claims with one cause make way for it.
const LEAST_MERGED: usize = 3;

/// What is known of whether a loss follows from the clause's other claims.
#[derive(Clone, Copy, Default)]
struct Verdict {
    conflict: u64,
    /// The digits that the cell loses for reasons that the clause covers.
    covered: Mask,
}

#[derive(Clone)]
pub(super) struct Analysis {
    /// The new clause, the claim that became false last first.
    pub clause: Vec<Claim>,
    /// The least depth at which it forces its first claim.
    pub forcing_depth: usize,
    /// Every cell that had a part in the conflict.
    involved: Vec<Position>,
    pub used_clauses: Vec<u32>,
    pub replay: Replay,
    /// For each cell, the digits of its claim so far.
    blamed: Vec<Mask>,
    /// For each cell, all the digits that were blamed at some point.
    ever_blamed: Vec<Mask>,
    /// For each cell, what it lost at the conflict's depth.
    recent: Vec<Mask>,
    /// How many cells are blamed for recent losses.
    pending: usize,
    /// For each blamed cell, the place on the trail where its claim became false.
    falsified: Vec<usize>,
    verdicts: Vec<Verdict>,
    conflict: u64,
    /// The deepest guess that is to blame for it.
    depth: u16,
    claims: Vec<Claim>,
    /// Fixed cells, each with a cell whose claim it made false.
    victims: Vec<(Position, Position)>,
}

impl Analysis {
    pub fn new(root: Store) -> Self {
        let cells = root.domains().len();
        Self {
            clause: Vec::new(),
            forcing_depth: 0,
            involved: Vec::new(),
            used_clauses: Vec::new(),
            replay: Replay::new(root),
            blamed: vec![0; cells],
            ever_blamed: vec![0; cells],
            recent: vec![0; cells],
            pending: 0,
            falsified: vec![0; cells],
            verdicts: Vec::new(),
            conflict: 0,
            depth: 0,
            claims: Vec::new(),
            victims: Vec::new(),
        }
    }

    /// Analyses the conflict that propagation has just met. An empty clause means that no guess is to blame.
    pub fn run(&mut self, past: &Past) {
        let history = &past.clauses.history;
        for cell in self.involved.drain(..) {
            (self.blamed[usize::from(cell)], self.ever_blamed[usize::from(cell)]) = (0, 0);
        }
        self.used_clauses.clear();
        self.conflict += 1;
        let lost = past.store.emptied.map(|cell| Claim { cell, digits: past.store.get(cell) });
        let wanted = lost.map_or(0, |lost| lost.digits);
        let explained = self
            .explain(past, &Loss { cause: history.latest_cause, time: history.events.len(), lost, wanted });
        if let Some(lost) = lost {
            self.blame(past, lost.cell, !explained);
        }
        let latest = self
            .involved
            .iter()
            .filter_map(|&cell| history.last_removal(cell, self.blamed[usize::from(cell)]));
        if let Some((time, event)) = latest.max_by_key(|&(time, _)| time) {
            self.depth = event.depth;
            self.resolve(past, history.guesses[usize::from(event.depth) - 1], time);
        }
        self.merge_peers(past);
        self.finish(past);
    }

    /// The claims that had a part in the latest conflict.
    pub fn involved(&self) -> impl Iterator<Item = Claim> {
        self.involved.iter().map(|&cell| Claim { cell, digits: self.ever_blamed[usize::from(cell)] })
    }

    /// Replaces the losses at these places of the trail, which share a depth, by their reasons.
    fn resolve(&mut self, past: &Past, first: usize, last: usize) {
        let events = &past.clauses.history.events[first..=last];
        events.iter().for_each(|event| self.recent[usize::from(event.cell)] |= event.removed);
        self.pending = self.involved.iter().filter(|&&cell| self.is_pending(cell)).count();
        for (offset, event) in events.iter().enumerate().rev() {
            let wanted = self.blamed[usize::from(event.cell)];
            if wanted & event.removed == 0 {
                continue;
            }
            if self.pending == 1 {
                break;
            }
            let lost = Some(Claim { cell: event.cell, digits: wanted & event.removed });
            let explained =
                self.explain(past, &Loss { cause: event.cause, time: first + offset, lost, wanted });
            self.blamed[usize::from(event.cell)] &= !explained;
            self.pending -= usize::from(!self.is_pending(event.cell));
        }
        events.iter().for_each(|event| self.recent[usize::from(event.cell)] = 0);
    }

    #[inline(always)]
    fn is_pending(&self, cell: Position) -> bool {
        self.blamed[usize::from(cell)] & self.recent[usize::from(cell)] != 0
    }

    #[inline(always)]
    fn blame(&mut self, past: &Past, cell: Position, digits: Mask) {
        let at = usize::from(cell);
        let digits = digits & past.clauses.root[at];
        if digits != 0 {
            self.pending += usize::from(!self.is_pending(cell) & (digits & self.recent[at] != 0));
            self.blamed[at] |= digits;
            if self.ever_blamed[at] == 0 {
                self.involved.push(cell);
            }
            self.ever_blamed[at] |= digits;
        }
    }

    /// Blames the reasons of a loss, and returns the digits that they account for.
    fn explain(&mut self, past: &Past, loss: &Loss) -> Mask {
        if let Cause::Clause(clause) = loss.cause {
            self.used_clauses.push(clause);
        }
        if let Some(explained) = past.simple_reason(loss, |cell, digits| self.blame(past, cell, digits)) {
            return explained;
        }
        let Cause::Kernel(kernel) = loss.cause else { unreachable!("a guess is the last loss of its depth") };
        let kernel = &past.network.kernels[kernel as usize];
        let explained = self.replay.reason(past, loss, kernel, &self.blamed, &mut self.claims);
        while let Some(claim) = self.claims.pop() {
            self.blame(past, claim.cell, claim.digits);
        }
        explained
    }

    /// Where one fixed cell made several claims false before the conflict's depth, blames it instead.
    fn merge_peers(&mut self, past: &Past) {
        let history = &past.clauses.history;
        let culprit = |cell: Position, digits: Mask| match history.last_removal(cell, digits)?.1 {
            &Event { cause: Cause::Peer(source), removed, depth, .. } if removed == digits => {
                Some((source as Position, depth))
            }
            _ => None,
        };
        let mut victims = std::mem::take(&mut self.victims);
        for &cell in &self.involved {
            let found = culprit(cell, self.blamed[usize::from(cell)]);
            victims.extend(found.filter(|&(_, depth)| depth < self.depth).map(|(source, _)| (source, cell)));
        }
        victims.sort_unstable();
        for alike in victims.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() >= LEAST_MERGED) {
            let (source, digit) = (alike[0].0, past.store.get(alike[0].0));
            alike.iter().for_each(|&(_, cell)| self.blamed[usize::from(cell)] &= !digit);
            self.blame(past, source, !digit);
        }
        victims.clear();
        self.victims = victims;
    }

    /// Writes the clause, without the claims that are false whenever the earlier ones are.
    fn finish(&mut self, past: &Past) {
        let history = &past.clauses.history;
        self.clause.clear();
        let mut depths = 0u64;
        for &cell in &self.involved {
            let digits = self.blamed[usize::from(cell)];
            if let Some((time, event)) = history.last_removal(cell, digits) {
                self.falsified[usize::from(cell)] = time;
                self.clause.push(Claim { cell, digits });
                depths |= 1 << (event.depth % 64);
            }
        }
        let mut clause = std::mem::take(&mut self.clause);
        clause.sort_unstable_by_key(|claim| usize::MAX - self.falsified[usize::from(claim.cell)]);
        self.verdicts.resize(self.verdicts.len().max(history.events.len()), Verdict::default());
        let mut is_first = true;
        clause.retain(|&claim| std::mem::take(&mut is_first) || !self.follows(past, claim, depths, 0));
        let depth = |claim: &Claim| history.events[self.falsified[usize::from(claim.cell)]].depth.into();
        self.forcing_depth = clause.get(1).map_or(0, depth);
        self.clause = clause;
    }

    /// Whether the claim is false because claims of the clause that became false before it are.
    fn follows(&mut self, past: &Past, mut claim: Claim, depths: u64, nesting: usize) -> bool {
        while let Some((time, event)) = past.clauses.history.last_removal(claim.cell, claim.digits) {
            if self.verdicts[time].conflict != self.conflict {
                let is_hopeless = nesting == MAX_MINIMISING_DEPTH || depths >> (event.depth % 64) & 1 == 0;
                let covered = if is_hopeless { 0 } else { self.cover(past, time, depths, nesting + 1) };
                self.verdicts[time] = Verdict { conflict: self.conflict, covered };
            }
            if self.verdicts[time].covered == 0 {
                return false;
            }
            claim.digits &= !self.verdicts[time].covered;
        }
        true
    }

    /// The digits that the change at `time` accounts for, if its reasons follow from the clause.
    fn cover(&mut self, past: &Past, time: usize, depths: u64, nesting: usize) -> Mask {
        let event = past.clauses.history.events[time];
        let lost = Some(Claim { cell: event.cell, digits: event.removed });
        let mut holds = true;
        let covered = past.simple_reason(
            &Loss { cause: event.cause, time, lost, wanted: event.removed },
            |cell, digits| {
                let at = usize::from(cell);
                let stated = if self.falsified[at] < time { self.blamed[at] } else { 0 };
                let digits = digits & past.clauses.root[at] & !stated;
                holds = holds && (digits == 0 || self.follows(past, Claim { cell, digits }, depths, nesting));
            },
        );
        covered.filter(|_| holds).unwrap_or(0)
    }
}
