//! The best proofs that a search for chains has found, which bound the rest of that search (branch and bound).

use crate::grade::se::board::{LITERALS, Literal, Tenths};

/// How a proof goes. Of two that are equally long, the earlier kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// The literal follows whether a candidate is true or false.
    EitherWay,
    OneDigit,
    Pairs,
    Mixed,
    Cell,
    House,
    Contradiction,
}

/// Orders proofs: the least is the one to take.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub value: Tenths,
    pub length: u32,
    kind: Kind,
}

impl Rank {
    const WORST: Self = Self { value: Tenths::MAX, length: u32::MAX, kind: Kind::Contradiction };

    /// `base` plus a tenth for each of 4, 6, 8, 12, 16, 24, … that the number of nodes, less two, exceeds.
    pub fn new(base: Tenths, length: u32, kind: Kind) -> Self {
        let extra = match length.saturating_sub(3) {
            ..4 => 0,
            // Two thresholds fall in each doubling, so the two leading bits tell how many are passed.
            nodes => 2 * nodes.ilog2() + (nodes >> (nodes.ilog2() - 1)) - 5,
        };
        Self { value: base + extra as Tenths, length, kind }
    }
}

pub(super) struct Proof {
    pub rank: Rank,
    pub literals: Vec<Literal>,
    /// The groups in which it counts on there being no other candidates.
    pub groups: Vec<usize>,
    /// Tells this chain from others, so that branches which share it count it once.
    pub signature: u64,
}

pub(super) fn extend_signature(signature: u64, literal: Literal) -> u64 {
    (signature.rotate_left(23) ^ (literal.index() as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub(super) struct Findings<'a> {
    /// Prunes the search to true literals. `None` in a nested chain, whose outer assumption may be false.
    solution: Option<&'a [u8; 81]>,
    /// Proofs valued up to this are all kept; above it, only the best.
    allowance: Tenths,
    best: Rank,
    best_by_literal: Vec<Rank>,
    proofs: Vec<Proof>,
}

impl<'a> Findings<'a> {
    /// For a step of the solve.
    pub fn for_step(solution: &'a [u8; 81], allowance: Tenths) -> Self {
        Self { solution: Some(solution), allowance, ..Self::of_every_literal() }
    }

    /// For a search inside a chain, which uses the best proof of each literal.
    pub fn of_every_literal() -> Self {
        let best_by_literal = vec![Rank::WORST; LITERALS];
        Self {
            solution: None,
            allowance: Tenths::MAX,
            best: Rank::WORST,
            best_by_literal,
            proofs: Vec::new(),
        }
    }

    pub fn may_hold(&self, literal: Literal) -> bool {
        self.solution.is_none_or(|solution| literal.holds_in(solution))
    }

    pub fn admits(&self, rank: Rank) -> bool {
        rank.value <= self.allowance || rank < self.best
    }

    pub fn wants(&self, literal: Literal, rank: Rank) -> bool {
        self.admits(rank) && rank < self.best_by_literal[literal.index()]
    }

    /// Whether the solve can go on without raising its rating, so that a shorter proof would change nothing.
    pub fn suffices(&self) -> bool {
        self.solution.is_some() && self.best.value <= self.allowance
    }

    pub fn offer(&mut self, proof: Proof) {
        if proof.literals.iter().any(|&literal| self.wants(literal, proof.rank)) {
            self.best = self.best.min(proof.rank);
            for literal in &proof.literals {
                let best = &mut self.best_by_literal[literal.index()];
                *best = proof.rank.min(*best);
            }
            self.proofs.push(proof);
        }
    }

    /// The proofs within the allowance, best first; if there are none, the best one.
    pub fn into_proofs(mut self) -> Vec<Proof> {
        self.proofs.sort_by_key(|proof| proof.rank);
        let allowed = self.proofs.partition_point(|proof| proof.rank.value <= self.allowance);
        self.proofs.truncate(allowed.max(1));
        self.proofs
    }
}
