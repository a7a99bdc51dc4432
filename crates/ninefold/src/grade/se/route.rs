//! The solve that the scale is defined on: always the first technique of a fixed list that applies.

use ninefold_solver::classic::Candidates;

use super::{
    board::{Board, RatedStep, Tenths},
    chains::Level,
    exclusion, grave, locking, loops,
    pattern::first_step,
    singles,
    subsets::{self, SubsetKind},
    wings,
    work::Work,
};

enum Technique {
    Plain(fn(&Board) -> Option<RatedStep>),
    Subset(SubsetKind, u32),
    Chain(Level),
}

const ORDER: [Technique; 30] = {
    use Technique::{Chain, Plain, Subset};
    [
        Plain(singles::last_in_house),
        Plain(singles::hidden),
        Plain(locking::direct),
        Plain(|board| subsets::direct_hidden(board, 2)),
        Plain(singles::naked),
        Plain(|board| subsets::direct_hidden(board, 3)),
        Plain(|board| first_step(locking::patterns(board))),
        Subset(SubsetKind::Naked, 2),
        Subset(SubsetKind::Fish, 2),
        Subset(SubsetKind::Hidden, 2),
        Subset(SubsetKind::Naked, 3),
        Subset(SubsetKind::Fish, 3),
        Subset(SubsetKind::Hidden, 3),
        Plain(|board| wings::find(board, 2)),
        Plain(|board| wings::find(board, 3)),
        Plain(loops::find),
        Subset(SubsetKind::Naked, 4),
        Subset(SubsetKind::Fish, 4),
        Subset(SubsetKind::Hidden, 4),
        Plain(grave::find),
        Plain(exclusion::pair),
        Chain(Level::Linear),
        Plain(exclusion::triple),
        Chain(Level::Nishio),
        Chain(Level::Multiple),
        Chain(Level::Dynamic),
        Chain(Level::WithPatterns),
        Chain(Level::WithLinear),
        Chain(Level::WithMultiple),
        Chain(Level::WithDynamic),
    ]
};

/// The value of a position that no technique of the list can advance.
const TOP_OF_SCALE: Tenths = 119;

/// The steps of the solve. If it cannot be finished, the last step has a value but no literals.
pub(super) struct Route<'a> {
    board: Board,
    solution: &'a [u8; 81],
    work: Work<'a>,
    hardest: Tenths,
    abandoned: bool,
}

impl<'a> Route<'a> {
    pub fn new(candidates: &Candidates, solution: &'a [u8; 81], work: Work<'a>) -> Self {
        Self { board: Board::new(candidates), solution, work, hardest: 0, abandoned: false }
    }

    fn chain(&mut self, level: Level) -> Option<RatedStep> {
        // Chains no harder than an earlier step cannot raise the rating, so they are all taken at once.
        let step = level.step(&self.board, self.solution, self.hardest, &mut self.work);
        if self.work.is_spent() {
            // The search was cut short. All that is sure is that the levels before this one failed.
            return Some(RatedStep { value: level.base(), literals: Vec::new() });
        }
        step
    }
}

impl Iterator for Route<'_> {
    type Item = RatedStep;

    fn next(&mut self) -> Option<RatedStep> {
        if self.abandoned || self.board.empty_cells() == 0 {
            return None;
        }
        let step = ORDER.iter().find_map(|technique| match *technique {
            Technique::Plain(find) => find(&self.board),
            Technique::Subset(shape, size) => first_step(subsets::patterns(&self.board, shape, size)),
            Technique::Chain(level) => self.chain(level),
        });
        let step = step.unwrap_or(RatedStep { value: TOP_OF_SCALE, literals: Vec::new() });
        step.literals.iter().for_each(|&literal| self.board.apply(literal));
        self.hardest = self.hardest.max(step.value);
        self.abandoned = step.literals.is_empty();
        Some(step)
    }
}
