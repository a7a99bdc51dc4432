//! Unit propagation from one assumption, breadth first, recorded as an implication graph.

use super::{
    Level, Work,
    findings::{Findings, extend_signature},
};
use crate::grade::se::{
    board::{Board, LITERALS, Literal},
    geometry::{ALL_SLOTS, each_bit, groups_of, member, sole},
    locking,
    pattern::{Pattern, Support},
    subsets,
    subsets::SubsetKind,
};

/// The work of one look for locked candidates, pairs and X-wings. Set by hand: more uses up the budget sooner.
const PATTERN_SEARCH: usize = 200;

const WORDS: usize = LITERALS.div_ceil(64);

#[derive(Clone, Copy)]
pub(super) struct LiteralSet([u64; WORDS]);

impl LiteralSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    fn contains(&self, literal: Literal) -> bool {
        self.0[literal.index() / 64] >> (literal.index() % 64) & 1 == 1
    }

    fn insert(&mut self, literal: Literal) {
        self.0[literal.index() / 64] |= 1 << (literal.index() % 64);
    }

    pub fn keep_common(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }

    pub fn iter(&self) -> impl Iterator<Item = Literal> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(at, &word)| each_bit(word).map(move |bit| Literal::from_index(at * 64 + bit)))
    }
}

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// It shares a group with this placed candidate.
    Rival(Literal),
    /// It is the last candidate of a group.
    Last(u16),
    /// A place in `Trace::lemmas`.
    Lemma(u16),
}

/// A pattern or an inner chain that appeared because of the removals `premises`.
struct Lemma {
    premises: Vec<Literal>,
    /// The nodes of an inner chain; a pattern has none.
    length: u32,
    signature: u64,
}

#[derive(Clone, Copy)]
struct Node {
    literal: Literal,
    cause: Cause,
}

pub(super) struct Trace {
    /// What follows, short of the literal that clashed.
    pub literals: LiteralSet,
    /// A literal that followed after its opposite had.
    pub clash: Option<Literal>,
    nodes: Vec<Node>,
    lemmas: Vec<Lemma>,
}

/// The size of a proof, summed over its branches.
pub(super) struct ProofSize {
    pub length: u32,
    pub groups: Vec<usize>,
    pub signature: u64,
    inner_chains: Vec<u64>,
}

impl ProofSize {
    pub fn new() -> Self {
        Self { length: 0, groups: Vec::new(), signature: 0, inner_chains: Vec::new() }
    }

    /// Adds the literals on which `goal` rests in a trace made on `board`.
    pub fn add(&mut self, board: &Board, trace: &Trace, goal: Literal, work: &mut Work) {
        let mut needed = LiteralSet::EMPTY;
        needed.insert(goal);
        work.spend(trace.nodes.len() / 16 + 4);
        for node in trace.nodes.iter().rev() {
            if !needed.contains(node.literal) {
                continue;
            }
            self.length += 1;
            self.signature = extend_signature(self.signature, node.literal);
            match node.cause {
                Cause::Assumed => {}
                Cause::Rival(placed) => needed.insert(placed),
                Cause::Last(group) => {
                    self.groups.push(group.into());
                    let others = board
                        .members(group.into(), ALL_SLOTS)
                        .filter(|&other| other != node.literal.candidate());
                    others.for_each(|other| needed.insert(Literal::removed(other)));
                }
                Cause::Lemma(lemma) => {
                    let lemma = &trace.lemmas[usize::from(lemma)];
                    lemma.premises.iter().for_each(|&premise| needed.insert(premise));
                    if !self.inner_chains.contains(&lemma.signature) {
                        self.inner_chains.push(lemma.signature);
                        self.length += lemma.length;
                    }
                }
            }
        }
    }
}

impl Trace {
    pub fn follow(start: &Board, level: Level, assumption: Literal, work: &mut Work) -> Self {
        let trace = Self {
            literals: LiteralSet::EMPTY,
            clash: None,
            nodes: Vec::with_capacity(64),
            lemmas: Vec::new(),
        };
        let mut follower = Follower { start, board: start.clone(), level, trace };
        follower.learn(assumption, Cause::Assumed);
        follower.run(work);
        work.spend(follower.trace.nodes.len() + 4);
        follower.trace
    }
}

struct Follower<'a> {
    start: &'a Board,
    /// `start`, less the removals followed so far if the level is dynamic.
    board: Board,
    level: Level,
    trace: Trace,
}

impl Follower<'_> {
    /// Placements are followed before removals, and lemmas are sought only when both have run out.
    fn run(&mut self, work: &mut Work) {
        let (mut placements_done, mut removals_done) = (0, 0);
        while self.trace.clash.is_none() {
            if let Some(literal) = self.next_literal(&mut placements_done, true) {
                self.follow_placement(literal);
            } else if let Some(literal) = self.next_literal(&mut removals_done, false) {
                self.follow_removal(literal);
            } else if !self.learn_lemmas(work) {
                break;
            }
        }
    }

    fn next_literal(&self, done: &mut usize, placement: bool) -> Option<Literal> {
        while let Some(node) = self.trace.nodes.get(*done) {
            *done += 1;
            if node.literal.is_placement() == placement {
                return Some(node.literal);
            }
        }
        None
    }

    fn learn(&mut self, literal: Literal, cause: Cause) {
        let trace = &mut self.trace;
        if !trace.literals.contains(literal) && trace.clash.is_none() {
            trace.nodes.push(Node { literal, cause });
            if trace.literals.contains(literal.opposite()) {
                trace.clash = Some(literal);
            } else {
                trace.literals.insert(literal);
            }
        }
    }

    /// Nishio keeps to one digit, so it passes over a candidate's first group, its cell.
    fn first_group(&self) -> usize {
        usize::from(self.level == Level::Nishio)
    }

    fn follow_placement(&mut self, literal: Literal) {
        for &(group, slot) in &groups_of(literal.candidate())[self.first_group()..] {
            for rival in self.board.members(group, !slot) {
                self.learn(Literal::removed(rival), Cause::Rival(literal));
            }
        }
    }

    fn follow_removal(&mut self, literal: Literal) {
        for &(group, slot) in &groups_of(literal.candidate())[self.first_group()..] {
            if let Some(last) = sole(self.board.slots(group) & !slot) {
                self.learn(Literal::placed(member(group, last)), Cause::Last(group as u16));
            }
        }
        if self.level != Level::Multiple {
            self.board.remove(literal.candidate());
        }
    }

    /// Learns all that the simplest productive kind of pattern or inner chain removes.
    fn learn_lemmas(&mut self, work: &mut Work) -> bool {
        if self.level < Level::WithPatterns || work.is_spent() {
            return false;
        }
        let board = self.board.clone();
        work.spend(PATTERN_SEARCH);
        self.learn_patterns(locking::patterns(&board))
            || [SubsetKind::Hidden, SubsetKind::Naked, SubsetKind::Fish]
                .into_iter()
                .any(|shape| self.learn_patterns(subsets::patterns(&board, shape, 2)))
            || self.level.inner_levels().iter().any(|&inner| self.learn_inner_chains(inner, work))
    }

    fn learn_patterns(&mut self, patterns: impl Iterator<Item = Pattern>) -> bool {
        let known = self.trace.nodes.len();
        for pattern in patterns {
            let premises = self.premises(pattern.supports);
            self.learn_lemma(Lemma { premises, length: 0, signature: 0 }, pattern.removals);
        }
        self.trace.nodes.len() > known
    }

    fn learn_inner_chains(&mut self, inner: Level, work: &mut Work) -> bool {
        let known = self.trace.nodes.len();
        let mut findings = Findings::of_every_literal();
        inner.search(&self.board, &mut findings, work);
        for proof in findings.into_proofs() {
            let mut removals = proof.literals;
            if let [placed] = removals[..]
                && placed.is_placement()
            {
                let (cell, slot) = groups_of(placed.candidate())[0];
                removals = self.board.members(cell, !slot).map(Literal::removed).collect();
            }
            if removals.iter().any(|&literal| !self.trace.literals.contains(literal)) {
                let premises =
                    self.premises(proof.groups.iter().map(|&group| Support { group, slots: ALL_SLOTS }));
                self.learn_lemma(
                    Lemma { premises, length: proof.rank.length, signature: proof.signature },
                    removals,
                );
            }
        }
        self.trace.nodes.len() > known
    }

    /// The removals that emptied the supports.
    fn premises(&self, supports: impl IntoIterator<Item = Support>) -> Vec<Literal> {
        let lost = |Support { group, slots }| self.start.members(group, slots & !self.board.slots(group));
        supports.into_iter().flat_map(lost).map(Literal::removed).collect()
    }

    fn learn_lemma(&mut self, lemma: Lemma, removals: Vec<Literal>) {
        // Without premises it holds whatever is assumed, so it is no link of this chain.
        if !lemma.premises.is_empty() {
            let cause = Cause::Lemma(self.trace.lemmas.len() as u16);
            self.trace.lemmas.push(lemma);
            removals.into_iter().for_each(|literal| self.learn(literal, cause));
        }
    }
}
