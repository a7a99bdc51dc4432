//! The chains of the scale, from 6.5 up. A chain's value is its level's base plus an amount for its length.

mod findings;
mod forcing;
mod linear;
mod trace;

use findings::Findings;

use super::{
    board::{Board, RatedStep, Tenths},
    work::Work,
};

/// The kinds of chain, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// Cycles and forcing chains without branches.
    Linear,
    /// A dynamic contradiction on one digit.
    Nishio,
    /// A linear chain from each alternative of a cell or a house.
    Multiple,
    /// Branches remember what they have removed.
    Dynamic,
    /// Dynamic, and branches use locked candidates, pairs and X-wings.
    WithPatterns,
    WithLinear,
    WithMultiple,
    WithDynamic,
}

impl Level {
    pub fn base(self) -> Tenths {
        match self {
            Self::Linear => 65,
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic => 85,
            Self::WithPatterns => 90,
            Self::WithLinear => 95,
            Self::WithMultiple => 100,
            Self::WithDynamic => 105,
        }
    }

    /// The chains that a branch may use as single links.
    fn inner_levels(self) -> &'static [Self] {
        match self {
            Self::Linear | Self::Nishio | Self::Multiple | Self::Dynamic | Self::WithPatterns => &[],
            Self::WithLinear => &[Self::Linear],
            Self::WithMultiple => &[Self::Linear, Self::Multiple],
            Self::WithDynamic => &[Self::Dynamic],
        }
    }

    fn search(self, board: &Board, findings: &mut Findings, work: &mut Work) {
        if self == Self::Linear {
            linear::search(board, findings, work);
        } else {
            forcing::search(board, self, findings, work);
        }
    }

    /// The shortest chain of this level, together with all others valued at no more than `allowance`.
    pub fn step(
        self,
        board: &Board,
        solution: &[u8; 81],
        allowance: Tenths,
        work: &mut Work,
    ) -> Option<RatedStep> {
        let mut findings = Findings::for_step(solution, allowance);
        self.search(board, &mut findings, work);
        let proofs = findings.into_proofs();
        RatedStep::new(proofs.first()?.rank.value, proofs.into_iter().flat_map(|proof| proof.literals))
    }
}
