//! Two connected pieces of a plane graph cannot cross. So round each face, the vertices of one do not alternate with
//! those of the other, which a search would otherwise have to learn case by case.

use std::sync::Arc;

use crate::{
    digits::Digits,
    model::{Automaton, Constraint, Model, Primitive, Role, Transition},
};

/// The most pieces to compare with each other, which bounds what is added.
const MOST_PIECES: usize = 4;

pub(super) fn implied(model: &Model) -> Vec<Constraint> {
    let pieces = model.constraints.iter().filter_map(|constraint| match &constraint.primitive {
        Primitive::Connected { cells, graph, digits, .. } => Some((constraint.rule, (cells, graph), *digits)),
        _ => None,
    });
    let (pieces, mut added) = (Vec::from_iter(pieces.take(MOST_PIECES)), Vec::new());
    for (at, &(rule, place @ (cells, graph), digits)) in pieces.iter().enumerate() {
        for other in pieces[..at].iter().filter(|other| other.1 == place && (other.2 & digits).is_empty()) {
            let automaton = Arc::new(few_changes([digits, other.2]));
            added.extend(graph.faces().iter().filter(|face| face.len() > 3).map(|face| {
                let cells = face.iter().map(|&vertex| cells[usize::from(vertex)]).collect();
                let primitive = Primitive::Automaton { cells, automaton: Arc::clone(&automaton) };
                Constraint { rule, role: Role::Plain, primitive }
            }));
        }
    }
    added
}

/// Accepts the lists that pass from one set to the other at most twice. Other values do not count.
fn few_changes(sets: [Digits; 2]) -> Automaton {
    let state = |changes: u32, side: usize| 1 + 2 * changes + side as u32;
    let others = Digits::up_to(Digits::MAX) - sets[0] - sets[1];
    let mut moves =
        Vec::from_iter((0..=state(2, 1)).map(|at| Transition { from: at, to: at, values: others }));
    for (side, values) in sets.into_iter().enumerate() {
        let step = |from, changes| Transition { from, to: state(changes, side), values };
        moves.push(step(0, 0));
        moves.extend((0..=2).map(|changes| step(state(changes, side), changes)));
        moves.extend((0..2).map(|changes| step(state(changes, 1 - side), changes + 1)));
    }
    Automaton::new(vec![0], vec![moves], (0..=state(2, 1)).collect())
}
