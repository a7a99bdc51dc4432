//! Conflict analysis: losses of digits are replaced by their reasons, the latest first, until one cell alone is to
//! blame at the deepest guess. That is the first UIP (unique implication point). Recursive minimisation follows.

use super::{
    clauses::Literal,
    history::Event,
    reasons::{ImplicationGraph, Loss, Replay},
};
use crate::{
    model::Position,
    propagate::{
        bits::Mask,
        domains::Domains,
        store::{Cause, Store},
    },
};

/// Bounds the recursion of minimisation. Set by hand: more may shorten a clause, at more work for each conflict.
const MAX_MINIMISING_DEPTH: usize = 24;
/// When one fixed peer made this many literals false, one literal on that peer replaces them. Set by hand: the clause
/// gets shorter but less general.
const LEAST_MERGED: usize = 3;

/// What is known of whether a loss follows from the clause's other literals.
#[derive(Clone, Copy, Default)]
struct Verdict {
    conflict: u64,
    /// The digits that the cell loses for reasons that the clause covers.
    covered: Mask,
}

#[derive(Clone)]
pub(super) struct Analysis {
    /// The learned clause, with its asserting literal first.
    pub clause: Vec<Literal>,
    /// The depth to backjump to.
    pub forcing_depth: usize,
    /// The number of depths among its literals, counted modulo 64.
    pub lbd: u8,
    /// Every cell that had a part in the conflict.
    involved: Vec<Position>,
    pub used_clauses: Vec<u32>,
    pub replay: Replay,
    /// For each cell, the digits of its literal so far.
    blamed: Vec<Mask>,
    /// For each cell, all the digits that were blamed at some point.
    ever_blamed: Vec<Mask>,
    /// For each cell, what it lost at the conflict's depth.
    recent: Vec<Mask>,
    /// How many cells are blamed for recent losses.
    pending: usize,
    /// For each blamed cell, the place on the trail where its literal became false.
    falsified: Vec<usize>,
    verdicts: Vec<Verdict>,
    conflict: u64,
    /// The deepest guess that is to blame for it.
    depth: u16,
    literals: Vec<Literal>,
    /// Fixed cells, each with a cell whose literal it made false.
    victims: Vec<(Position, Position)>,
}

impl Analysis {
    pub fn new(root: Store) -> Self {
        let cells = root.domains().len();
        Self {
            clause: Vec::new(),
            forcing_depth: 0,
            lbd: 0,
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
            literals: Vec::new(),
            victims: Vec::new(),
        }
    }

    /// Analyses the conflict that propagation has just met. An empty clause means that no guess is to blame.
    pub fn run(&mut self, graph: &ImplicationGraph) {
        let history = &graph.clauses.history;
        for cell in self.involved.drain(..) {
            (self.blamed[usize::from(cell)], self.ever_blamed[usize::from(cell)]) = (0, 0);
        }
        self.used_clauses.clear();
        self.conflict += 1;
        let lost = graph.store.emptied.map(|cell| Literal { cell, digits: graph.store.get(cell) });
        let wanted = lost.map_or(0, |lost| lost.digits);
        let explained = self
            .explain(graph, &Loss { cause: history.latest_cause, time: history.events.len(), lost, wanted });
        if let Some(lost) = lost {
            self.blame(graph, lost.cell, !explained);
        }
        let latest = self
            .involved
            .iter()
            .filter_map(|&cell| history.last_removal(cell, self.blamed[usize::from(cell)]));
        if let Some((time, event)) = latest.max_by_key(|&(time, _)| time) {
            self.depth = event.depth;
            self.resolve(graph, history.guesses[usize::from(event.depth) - 1], time);
        }
        self.merge_peers(graph);
        self.finish(graph);
    }

    /// The literals that had a part in the latest conflict.
    pub fn involved(&self) -> impl Iterator<Item = Literal> {
        self.involved.iter().map(|&cell| Literal { cell, digits: self.ever_blamed[usize::from(cell)] })
    }

    /// Replaces the losses at these places of the trail, which share a depth, by their reasons.
    fn resolve(&mut self, graph: &ImplicationGraph, first: usize, last: usize) {
        let events = &graph.clauses.history.events[first..=last];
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
            let lost = Some(Literal { cell: event.cell, digits: wanted & event.removed });
            let explained =
                self.explain(graph, &Loss { cause: event.cause, time: first + offset, lost, wanted });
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
    fn blame(&mut self, graph: &ImplicationGraph, cell: Position, digits: Mask) {
        let at = usize::from(cell);
        let digits = digits & graph.clauses.root[at];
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
    fn explain(&mut self, graph: &ImplicationGraph, loss: &Loss) -> Mask {
        if let Cause::Clause(clause) = loss.cause {
            self.used_clauses.push(clause);
        }
        if let Some(explained) = graph.simple_reason(loss, |cell, digits| self.blame(graph, cell, digits)) {
            return explained;
        }
        let Cause::Propagator(propagator) = loss.cause else {
            unreachable!("a guess is the last loss of its depth")
        };
        let propagator = &graph.network.propagators[propagator as usize];
        let explained = self.replay.reason(graph, loss, propagator, &self.blamed, &mut self.literals);
        while let Some(literal) = self.literals.pop() {
            self.blame(graph, literal.cell, literal.digits);
        }
        explained
    }

    /// Where one fixed cell made several literals false before the conflict's depth, blames it instead.
    fn merge_peers(&mut self, graph: &ImplicationGraph) {
        let history = &graph.clauses.history;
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
            let (source, digit) = (alike[0].0, graph.store.get(alike[0].0));
            alike.iter().for_each(|&(_, cell)| self.blamed[usize::from(cell)] &= !digit);
            self.blame(graph, source, !digit);
        }
        victims.clear();
        self.victims = victims;
    }

    /// Writes the clause, without the literals that are false whenever the earlier ones are.
    fn finish(&mut self, graph: &ImplicationGraph) {
        let history = &graph.clauses.history;
        self.clause.clear();
        let mut depths = 0u64;
        for &cell in &self.involved {
            let digits = self.blamed[usize::from(cell)];
            if let Some((time, event)) = history.last_removal(cell, digits) {
                self.falsified[usize::from(cell)] = time;
                self.clause.push(Literal { cell, digits });
                depths |= 1 << (event.depth % 64);
            }
        }
        let mut clause = std::mem::take(&mut self.clause);
        clause.sort_unstable_by_key(|literal| usize::MAX - self.falsified[usize::from(literal.cell)]);
        self.verdicts.resize(self.verdicts.len().max(history.events.len()), Verdict::default());
        let mut is_first = true;
        clause.retain(|&literal| std::mem::take(&mut is_first) || !self.follows(graph, literal, depths, 0));
        let depth =
            |literal: &Literal| usize::from(history.events[self.falsified[usize::from(literal.cell)]].depth);
        self.forcing_depth = clause.get(1).map_or(0, depth);
        self.lbd =
            clause.iter().fold(0u64, |depths, literal| depths | 1 << (depth(literal) % 64)).count_ones()
                as u8;
        self.clause = clause;
    }

    /// Whether the literal is false because literals of the clause that became false before it are.
    fn follows(
        &mut self,
        graph: &ImplicationGraph,
        mut literal: Literal,
        depths: u64,
        nesting: usize,
    ) -> bool {
        while let Some((time, event)) = graph.clauses.history.last_removal(literal.cell, literal.digits) {
            if self.verdicts[time].conflict != self.conflict {
                let is_hopeless = nesting == MAX_MINIMISING_DEPTH || depths >> (event.depth % 64) & 1 == 0;
                let covered = if is_hopeless { 0 } else { self.cover(graph, time, depths, nesting + 1) };
                self.verdicts[time] = Verdict { conflict: self.conflict, covered };
            }
            if self.verdicts[time].covered == 0 {
                return false;
            }
            literal.digits &= !self.verdicts[time].covered;
        }
        true
    }

    /// The digits that the change at `time` accounts for, if its reasons follow from the clause.
    fn cover(&mut self, graph: &ImplicationGraph, time: usize, depths: u64, nesting: usize) -> Mask {
        let event = graph.clauses.history.events[time];
        let lost = Some(Literal { cell: event.cell, digits: event.removed });
        let mut holds = true;
        let covered = graph.simple_reason(
            &Loss { cause: event.cause, time, lost, wanted: event.removed },
            |cell, digits| {
                let at = usize::from(cell);
                let stated = if self.falsified[at] < time { self.blamed[at] } else { 0 };
                let digits = digits & graph.clauses.root[at] & !stated;
                holds =
                    holds && (digits == 0 || self.follows(graph, Literal { cell, digits }, depths, nesting));
            },
        );
        covered.filter(|_| holds).unwrap_or(0)
    }
}
