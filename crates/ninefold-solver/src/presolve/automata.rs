//! Unrolls an automaton along its list, into a reduced decision diagram. Most of its states cannot occur at a given
//! place, or cannot be told apart by what is left to read. Where one state is left, the diagram falls into pieces.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    digits::Digits,
    limits::Stopped,
    model::{Automaton, PairTable, Position, Primitive, Transition},
    propagate::meter::Meter,
};

/// The most transitions to unroll for one model, which bounds memory. Further automata stay as they are.
const MOST_TRANSITIONS: usize = 3_000_000;

/// An automaton, and the places of the list that it reads.
type Piece = (Vec<usize>, Arc<Automaton>);

pub(super) struct Unroller {
    allowed: Vec<Digits>,
    /// By the automaton's address and the values that its list allows. Many lists share both.
    known: BTreeMap<(*const Automaton, Vec<Digits>), Option<Vec<Piece>>>,
    transitions_left: usize,
}

impl Unroller {
    pub fn new(allowed: Vec<Digits>) -> Self {
        Self { allowed, known: BTreeMap::new(), transitions_left: MOST_TRANSITIONS }
    }

    /// Primitives that together say the same.
    pub fn pieces(&mut self, primitive: &Primitive, meter: &mut Meter) -> Result<Vec<Primitive>, Stopped> {
        let (cells, automaton) = match primitive {
            Primitive::Automaton { cells, automaton } if !automaton.is_reduced => (cells, automaton),
            _ => return Ok(vec![primitive.clone()]),
        };
        let allowed: Vec<_> = cells.iter().map(|&cell| self.allowed[usize::from(cell)]).collect();
        let key = (Arc::as_ptr(automaton), allowed);
        if !self.known.contains_key(&key) {
            let pieces = self.unroll(automaton, &key.1, meter)?.map(|whole| split(whole, &key.1));
            self.known.insert(key.clone(), pieces);
        }
        let place = |(places, automaton): &Piece| Primitive::Automaton {
            cells: places.iter().map(|&place| cells[place]).collect(),
            automaton: Arc::clone(automaton),
        };
        Ok(self.known[&key]
            .as_ref()
            .map_or_else(|| vec![primitive.clone()], |it| it.iter().map(place).collect()))
    }

    /// Returns `None` once there is no room.
    fn unroll(
        &mut self,
        automaton: &Automaton,
        allowed: &[Digits],
        meter: &mut Meter,
    ) -> Result<Option<Automaton>, Stopped> {
        let mut layer = automaton.starts.clone();
        let starts: Vec<u32> = (0..layer.len() as u32).collect();
        let (mut numbers, mut steps) = (vec![None; automaton.states], Vec::with_capacity(allowed.len()));
        for (index, &allowed) in allowed.iter().enumerate() {
            let (step, most) = (automaton.step(index), layer.len() * allowed.len());
            let (mut next, mut transitions) = (Vec::with_capacity(most), Vec::with_capacity(most));
            for (from, &state) in (0..).zip(&layer) {
                for it in step.leaving(state as usize).iter().filter(|it| !(it.values & allowed).is_empty()) {
                    let to = *numbers[it.to as usize].get_or_insert_with(|| {
                        next.push(it.to);
                        next.len() as u32 - 1
                    });
                    transitions.push(Transition { from, to, values: it.values & allowed });
                }
            }
            meter.add_work(20 * transitions.len())?;
            self.transitions_left = self.transitions_left.saturating_sub(transitions.len() + 8);
            if self.transitions_left == 0 {
                return Ok(None);
            }
            next.iter().for_each(|&state| numbers[state as usize] = None);
            steps.push(transitions);
            layer = next;
        }
        (0..).zip(layer).for_each(|(number, state)| numbers[state as usize] = Some(number));
        let accepts: Vec<u32> =
            automaton.accepts.iter().filter_map(|&state| numbers[state as usize]).collect();
        Ok(Some(Automaton::layered(&starts, steps, &accepts)))
    }
}

/// Cuts it at the layers of one state, and leaves out the steps that tell nothing apart.
fn split(whole: Automaton, allowed: &[Digits]) -> Vec<Piece> {
    if whole.starts.is_empty() {
        return vec![(vec![0], Arc::new(Automaton::layered(&[], vec![Vec::new()], &[])))];
    }
    let (mut pieces, mut places, mut steps, mut starts) = (Vec::new(), Vec::new(), Vec::new(), whole.starts);
    for (place, (step, &allowed)) in whole.steps.into_iter().zip(allowed).enumerate() {
        if step.transitions.iter().all(|it| it.from == it.to && it.values == allowed) {
            continue;
        }
        let is_last = step.transitions.iter().all(|it| it.to == 0);
        places.push(place);
        steps.push(step);
        if is_last {
            let piece =
                Automaton::reduced(std::mem::replace(&mut starts, vec![0]), std::mem::take(&mut steps));
            pieces.push((std::mem::take(&mut places), Arc::new(piece)));
        }
    }
    pieces
}

/// A short automaton as a unary or binary constraint. `values` tells how many a variable has.
pub(super) fn simplest(primitive: Primitive, values: impl Fn(Position) -> u8) -> Primitive {
    let Primitive::Automaton { cells, automaton } = &primitive else { return primitive };
    let opening = || automaton.step(0).transitions.iter().filter(|it| automaton.starts.contains(&it.from));
    let union = |all, it: &Transition| all | it.values;
    match cells[..] {
        [cell] if automaton.is_reduced => {
            Primitive::Domain { cell, digits: opening().fold(Digits::NONE, union) }
        }
        [first, second] if automaton.is_reduced && first != second => {
            let mut seconds = [Digits::NONE; Digits::MAX as usize];
            for it in opening() {
                let partners = automaton.step(1).leaving(it.to as usize).iter().fold(Digits::NONE, union);
                it.values.iter().for_each(|value| seconds[usize::from(value - 1)] |= partners);
            }
            let allows = |a: u8, b: u8| seconds[usize::from(a - 1)].contains(b);
            let table = Arc::new(PairTable::new(values(first).max(values(second)), allows));
            Primitive::Pair { first, second, table }
        }
        _ => primitive,
    }
}
