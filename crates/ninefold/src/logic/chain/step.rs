//! A chain's eliminations and premises, as a step.

use crate::{
    grid::Digits,
    logic::{
        Reason, Search, State, Step,
        reason::{Chain, Strength},
    },
};

impl Chain {
    pub fn step(&self, state: &State, search: &Search) -> Step {
        let (first, last) = self.ends();
        let mut step = search.step(Reason::Chain(self.clone())).removing(first.victims(last, state));
        for (one, other) in self.joints() {
            if self.is_loop {
                step = step.removing(one.victims(other, state));
            }
            if let Some(constraint) =
                one.constraint_against(other, state.topology).filter(|_| !one.excludes(other))
            {
                step = step.given_rule(state.topology.constraints[constraint].rule);
            }
        }
        for link in &self.links {
            step = match &link.strength {
                Strength::Cell(cell) => step.given_cells([*cell]),
                Strength::House(house) => step.given_places(*house, Digits::only(link.from.digit)),
                Strength::Set(cells) => step.given_cells(cells.iter()),
            };
            // In a loop, a set goes without one of its two linking digits, and so holds all its others.
            if let (true, Strength::Set(cells)) = (self.is_loop, &link.strength) {
                let linking = Digits::only(link.from.digit) | Digits::only(link.to.digit);
                for digit in (state.candidates_in(cells.iter()) - linking).iter() {
                    step = step
                        .removing_digit(digit, &state.seeing(digit, (cells & state.places(digit)).iter()));
                }
            }
        }
        step
    }
}
