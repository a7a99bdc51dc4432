//! The solve that the scale is defined on: always the first technique of a fixed list that applies.

use ninefold_solver::classic::Candidates;

use super::{
    board::{Board, Step, Tenths},
    chains::Level,
    exclusion, grave, locking, loops,
    pattern::first_step,
    singles,
    subsets::{self, Shape},
    wings,
    work::Work,
};

enum Technique {
    Plain(fn(&Board) -> Option<Step>),
    Subset(Shape, u32),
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
        Subset(Shape::Naked, 2),
        Subset(Shape::Fish, 2),
        Subset(Shape::Hidden, 2),
        Subset(Shape::Naked, 3),
        Subset(Shape::Fish, 3),
        Subset(Shape::Hidden, 3),
        Plain(|board| wings::find(board, 2)),
        Plain(|board| wings::find(board, 3)),
        Plain(loops::find),
        Subset(Shape::Naked, 4),
        Subset(Shape::Fish, 4),
        Subset(Shape::Hidden, 4),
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

/// The steps of the solve. If it cannot be finished, the last step has a value but no facts.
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

    fn chain(&mut self, level: Level) -> Option<Step> {
        // Chains no harder than an earlier step cannot raise the rating, so they are all taken at once.
        let step = level.step(&self.board, self.solution, self.hardest, &mut self.work);
        if self.work.is_spent() {
            // The search was cut short. All that is sure is that the levels before this one failed.
            return Some(Step { value: level.base(), facts: Vec::new() });
        }
        step
    }
}

impl Iterator for Route<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.abandoned || self.board.empty_cells() == 0 {
            return None;
        }
        let step = ORDER.iter().find_map(|technique| match *technique {
            Technique::Plain(find) => find(&self.board),
            Technique::Subset(shape, size) => first_step(subsets::patterns(&self.board, shape, size)),
            Technique::Chain(level) => self.chain(level),
        });
        let step = step.unwrap_or(Step { value: TOP_OF_SCALE, facts: Vec::new() });
        step.facts.iter().for_each(|&fact| self.board.apply(fact));
        self.hardest = self.hardest.max(step.value);
        self.abandoned = step.facts.is_empty();
        Some(step)
    }
}
