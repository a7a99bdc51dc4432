//! `Replicate`: its constraints hold once for each target, shifted so that the origin lands on it.

use super::{
    places::{Place, Places},
    syntax::Constraint,
    words::{unexpected, unpacked},
};
use crate::{
    error::{Error, Result},
    formats::iss::kinds::kind_of,
    rules::{general::CONNECTED, sum::LITTLE_KILLER},
};

/// The most bytes that the copies may take, with a charge for each word.
const MAX_BYTES: usize = 32 << 20;

/// Turns each `Replicate` into an `And` of its copies. Those of a table or an automaton become one, with many lists.
pub(super) fn expand(all: &mut [Constraint], places: &Places) -> Result<()> {
    Copier { places, bytes: 0 }.expand(all)
}

struct Copier<'a> {
    places: &'a Places,
    bytes: usize,
}

impl Copier<'_> {
    fn expand(&mut self, all: &mut [Constraint]) -> Result<()> {
        for group in all {
            self.expand(&mut group.children)?;
            if group.name == "Replicate" {
                group.children = self.copies(group).map_err(|error| group.place().locate(error))?;
                (group.name, group.arguments) = ("And".into(), Vec::new());
            }
        }
        Ok(())
    }

    fn copies(&mut self, group: &Constraint) -> Result<Vec<Constraint>> {
        let targets = group.arguments.first().map_or("", String::as_str);
        let origin = group.arguments.get(1).map(String::as_str).filter(|name| !name.is_empty());
        let origin = self.places.find(origin.unwrap_or("R1C1"))?;
        let bits = unpacked(targets).ok_or_else(|| unexpected("a set of target cells", targets))?;
        let mut copies = Vec::<Constraint>::new();
        for child in &group.children {
            let first = copies.len();
            for (offset, _) in bits.iter().enumerate().filter(|&(_, &is_target)| is_target) {
                let copy = self.shifted(child, origin, Place { index: origin.index + offset, ..origin })?;
                match copies.get_mut(first) {
                    Some(gathered) if child.is_keyed() => gathered.take_lists(copy),
                    _ => copies.push(copy),
                }
            }
        }
        Ok(copies)
    }

    fn shifted(&mut self, constraint: &Constraint, origin: Place, target: Place) -> Result<Constraint> {
        self.bytes += 128
            + constraint.name.len()
            + constraint.arguments.iter().map(|word| 48 + word.len()).sum::<usize>();
        if self.bytes > MAX_BYTES {
            return Err(Error::unsupported(format!(
                "the copies are past the limit of {} MiB",
                MAX_BYTES >> 20
            )));
        } else if kind_of(&constraint.name) == Some(&LITTLE_KILLER) || constraint.is_outside_clue() {
            return Err(Error::invalid("an outside clue cannot be replicated"));
        }
        let has_key = constraint.is_keyed() || kind_of(&constraint.name) == Some(&CONNECTED);
        let shift = |(at, word): (usize, &String)| {
            let (name, values) = word.split_at(word.find('_').unwrap_or(word.len()));
            match self.places.find(name) {
                Ok(place) if at > 0 || !has_key => {
                    let moved = self.places.shifted(place, origin, target);
                    let moved = moved.ok_or_else(|| {
                        Error::invalid(format!("a copy of {name} leaves the origin's grid"))
                    })?;
                    Ok(moved + values)
                }
                _ => Ok(word.clone()),
            }
        };
        let arguments = constraint.arguments.iter().enumerate().map(shift).collect::<Result<_>>()?;
        let children = constraint.children.iter().map(|child| self.shifted(child, origin, target));
        Ok(constraint.with(arguments, children.collect::<Result<_>>()?))
    }
}
