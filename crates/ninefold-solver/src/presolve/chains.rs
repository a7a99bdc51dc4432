//! Cuts a long automaton into a chain of short ones, with a hidden variable for the state between each two. A change
//! then wakes one link, and a reason names one state where it would name all the cells that led to it.

use std::sync::Arc;

use crate::{
    digits::Digits,
    model::{Automaton, Constraint, MAX_VARIABLES, Position, Primitive, Step, Transition},
};

/// In steps.
const SHORTEST_CUT: usize = 24;
const SHORTEST_LINK: usize = 3;
/// The most automata to cut in one model. Many long ones are each too seldom in play to gain.
const MOST_CUT: usize = 16;

pub(super) fn is_long(primitive: &Primitive) -> bool {
    matches!(primitive, Primitive::Automaton { cells, automaton } if automaton.is_reduced && cells.len() >= SHORTEST_CUT)
}

/// Adds the new variables to `hidden`, which follow so many `positions`.
pub(super) fn cut(constraints: &mut Vec<Constraint>, positions: usize, hidden: &mut Vec<u8>) {
    if constraints.iter().filter(|constraint| is_long(&constraint.primitive)).count() > MOST_CUT {
        return;
    }
    let long: Vec<Constraint> =
        constraints.extract_if(.., |constraint| is_long(&constraint.primitive)).collect();
    for Constraint { rule, role, primitive } in long {
        let Primitive::Automaton { cells, automaton } = primitive else { continue };
        let (mut starts, mut variables, mut steps) = (automaton.starts.clone(), Vec::new(), Vec::new());
        let mut add = |starts, cells, steps| {
            let primitive =
                Primitive::Automaton { cells, automaton: Arc::new(Automaton::reduced(starts, steps)) };
            constraints.push(Constraint { rule, role: role.clone(), primitive });
        };
        for (index, (&cell, step)) in cells.iter().zip(&automaton.steps).enumerate() {
            let (width, state) = (step.width(), positions + hidden.len());
            let is_due = steps.len() > SHORTEST_LINK && cells.len() - index >= SHORTEST_LINK;
            if is_due && (1..=usize::from(Digits::MAX)).contains(&width) && state < MAX_VARIABLES {
                hidden.push(width as u8);
                let moves = |ends: fn(u32) -> (u32, u32)| {
                    let transition =
                        |at| Transition { from: ends(at).0, to: ends(at).1, values: Digits(1 << at) };
                    Step::new((0..width as u32).map(transition).collect())
                };
                variables.push(state as Position);
                steps.push(moves(|at| (at, 0)));
                add(starts, variables, steps);
                (starts, variables, steps) = (vec![0], vec![state as Position], vec![moves(|at| (0, at))]);
            }
            variables.push(cell);
            steps.push(step.clone());
        }
        add(starts, variables, steps);
    }
}
