//! Restates constraints on the labels of found regions as constraints on joins. A clause that is learned about labels
//! holds for one numbering of the regions, where one about joins holds for them all.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    digits::Digits,
    limits::Stopped,
    model::{Automaton, Constraint, Join, MAX_VARIABLES, Model, Position, Primitive, Regions, Transition},
    propagate::meter::Meter,
};

/// A longer automaton, or one with more states times pairs of labels in all its layers, is left on labels. They bound
/// the depth of recursion and the memory.
const LONGEST_LIST: usize = 128;
const MOST_SITUATIONS: usize = 1 << 22;

/// Which [`Regions`] a label belongs to, and its vertex there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    owner: usize,
    vertex: u16,
}

pub(super) struct Joins {
    positions: usize,
    hidden: Vec<u8>,
    all: Vec<Regions>,
    /// By variable.
    places: Vec<Option<Place>>,
    /// By owner and rising ends.
    known: BTreeMap<(usize, [u16; 2]), Position>,
}

impl Joins {
    pub fn new(model: &Model) -> Self {
        let (positions, hidden) = (model.holes.len(), model.hidden.clone());
        let mut joins = Self {
            places: vec![None; positions + hidden.len()],
            positions,
            hidden,
            all: Vec::new(),
            known: BTreeMap::new(),
        };
        for constraint in &model.constraints {
            let Primitive::Regions(regions) = &constraint.primitive else { continue };
            let owner = joins.all.len();
            for (vertex, &label) in (0..).zip(&regions.labels) {
                joins.places[usize::from(label)].get_or_insert(Place { owner, vertex });
            }
            for &Join { ends: [a, b], variable } in &regions.joins {
                joins.known.insert((owner, [a.min(b), a.max(b)]), variable);
            }
            joins.all.push(Regions::clone(regions));
        }
        joins
    }

    fn place(&self, variable: Position) -> Option<Place> {
        *self.places.get(usize::from(variable))?
    }

    fn count(&self, place: Place) -> u8 {
        (self.all[place.owner].cells.len() / self.all[place.owner].size) as u8
    }

    /// The join of two different labels of one owner, if it exists or there is room for it.
    fn join(&mut self, first: Position, second: Position) -> Option<Position> {
        let (a, b) = (self.place(first)?, self.place(second)?);
        let (ends, variable) =
            ([a.vertex.min(b.vertex), a.vertex.max(b.vertex)], self.positions + self.hidden.len());
        (a.owner == b.owner && a != b).then_some(())?;
        if !self.known.contains_key(&(a.owner, ends)) && variable < MAX_VARIABLES {
            self.hidden.push(2);
            self.known.insert((a.owner, ends), variable as Position);
            self.all[a.owner].joins.push(Join { ends, variable: variable as Position });
        }
        self.known.get(&(a.owner, ends)).copied()
    }

    fn fix(&mut self, first: Position, second: Position, value: u8) -> Option<Primitive> {
        Some(Primitive::Domain { cell: self.join(first, second)?, digits: Digits::only(value) })
    }

    /// Primitives that together say the same, with no label if that can be done.
    pub fn restate(&mut self, primitive: Primitive, meter: &mut Meter) -> Result<Vec<Primitive>, Stopped> {
        let restated = match &primitive {
            _ if self.all.is_empty() => None,
            &Primitive::Pair { first, second, ref table } => self.place(first).and_then(|place| {
                let labels = Digits::up_to(self.count(place));
                let is = |partners: &dyn Fn(Digits) -> Digits| {
                    let supported = |own| table.supported(0, own, false) & labels;
                    labels.iter().map(Digits::only).all(|own| supported(own) == partners(own))
                };
                let value = is(&|own| own)
                    .then_some(Join::TOGETHER)
                    .or(is(&|own| labels - own).then_some(Join::APART));
                Some(vec![self.fix(first, second, value?)?])
            }),
            Primitive::Distinct { cells, .. }
                if cells.len() <= Digits::MAX.into()
                    && cells.iter().all(|&cell| self.place(cell).is_some()) =>
            {
                meter.add_work(20 * cells.len().pow(2))?;
                let pairs = (0..cells.len()).flat_map(|b| (0..b).map(move |a| (cells[a], cells[b])));
                pairs.map(|(a, b)| self.fix(a, b, Join::APART)).collect()
            }
            Primitive::Automaton { cells, automaton }
                if cells.iter().any(|&cell| self.place(cell).is_some()) =>
            {
                meter.add_work(100 * automaton.cost(cells.len()))?;
                [true, false].into_iter().find_map(|is_chain| self.compare(cells, automaton, is_chain))
            }
            _ => None,
        };
        Ok(restated.unwrap_or_else(|| vec![primitive]))
    }

    /// The automaton on joins, if it only asks of each label whether it equals the first. In a chain, it may ask that
    /// of the label before instead, and the two are always neighbours.
    fn compare(
        &mut self,
        cells: &[Position],
        automaton: &Automaton,
        is_chain: bool,
    ) -> Option<Vec<Primitive>> {
        let first = cells.iter().position(|&cell| self.place(cell).is_some())?;
        let anchor = self.place(cells[first])?;
        let (labels, graph) = (self.count(anchor), &self.all[anchor.owner].graph);
        let situations =
            automaton.states * usize::from(labels) * usize::from(if is_chain { labels } else { 1 });
        let is_modest = cells.len() <= LONGEST_LIST && cells.len() * situations <= MOST_SITUATIONS;
        (automaton.is_reduced && automaton.starts.len() == 1 && is_modest).then_some(())?;
        let (mut readings, mut partners, mut previous) = (Vec::new(), Vec::new(), first);
        for (index, &cell) in cells.iter().enumerate() {
            let Some(place) = self.place(cell) else {
                readings.push(Reading::Value);
                partners.push((None, cell));
                continue;
            };
            (place.owner == anchor.owner).then_some(())?;
            let touches = |at: usize| {
                self.place(cells[at])
                    .is_some_and(|other| graph.neighbours(place.vertex.into()).contains(&other.vertex))
            };
            let (reading, partner) = match () {
                () if index == first => (Reading::First, first),
                () if !is_chain || touches(first) => (Reading::LikeFirst, first),
                () => touches(previous).then_some((Reading::LikePrevious, previous))?,
            };
            readings.push(reading);
            partners.extend((index != first).then_some((Some(cells[partner]), cell)));
            previous = index;
        }
        (!partners.is_empty() && is_chain == readings.contains(&Reading::LikePrevious)).then_some(())?;
        let layers =
            cells.iter().map(|_| Layer { classes: vec![None; situations], futures: BTreeMap::new() });
        let mut quotient = Quotient { automaton, readings, labels, is_chain, layers: layers.collect() };
        let start = quotient.class(0, Situation { state: automaton.starts[0], first: 1, previous: 1 })?;
        let automaton = Arc::new(quotient.finish(start));
        let variable =
            |(partner, cell): (Option<Position>, _)| partner.map_or(Some(cell), |it| self.join(it, cell));
        Some(vec![Primitive::Automaton {
            cells: partners.into_iter().map(variable).collect::<Option<_>>()?,
            automaton,
        }])
    }

    /// Hands the new joins to their regions, and takes the labels from those whose labels nothing else reads. Returns
    /// the sizes of the hidden variables.
    pub fn finish(mut self, constraints: &mut [Constraint]) -> (Vec<u8>, Vec<Numbering>) {
        let mut readers = vec![0usize; self.positions + self.hidden.len()];
        for constraint in constraints.iter().filter(|_| !self.all.is_empty()) {
            constraint
                .primitive
                .variables()
                .into_iter()
                .for_each(|variable| readers[usize::from(variable)] += 1);
        }
        let (mut numberings, mut all) = (Vec::new(), std::mem::take(&mut self.all).into_iter());
        for constraint in constraints {
            let Primitive::Regions(regions) = &mut constraint.primitive else { continue };
            regions.joins = all.next().map(|it| it.joins).unwrap_or_default();
            let is_side =
                |join: &&Join| regions.graph.neighbours(join.ends[0].into()).contains(&join.ends[1]);
            let is_spare =
                |&label: &Position| usize::from(label) >= self.positions && readers[usize::from(label)] == 1;
            if regions.joins.iter().filter(is_side).count() == regions.graph.edges()
                && regions.labels.iter().all(is_spare)
            {
                regions.labels.iter().for_each(|&label| self.hidden[usize::from(label) - self.positions] = 1);
                numberings.push(Numbering {
                    labels: std::mem::take(&mut regions.labels),
                    joins: regions.joins.clone(),
                });
            }
        }
        (self.hidden, numberings)
    }
}

/// What a step of an automaton reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// No label.
    Value,
    First,
    LikeFirst,
    LikePrevious,
}

/// A state, with the first label and the latest that were read on the way to it.
#[derive(Clone, Copy)]
struct Situation {
    state: u32,
    first: u8,
    previous: u8,
}

/// A state of the automaton on joins, or `None` for the one that accepts nothing.
type Class = Option<u32>;

struct Layer {
    /// By situation, once worked out.
    classes: Vec<Option<Class>>,
    /// For each class, where each value leads.
    futures: BTreeMap<Vec<Class>, u32>,
}

/// An automaton on labels, with its situations merged where their future in terms of joins is the same.
struct Quotient<'a> {
    automaton: &'a Automaton,
    readings: Vec<Reading>,
    labels: u8,
    is_chain: bool,
    layers: Vec<Layer>,
}

impl Quotient<'_> {
    /// Returns `None` if the future depends on more than the joins, or the automaton is not deterministic.
    fn class(&mut self, index: usize, at: Situation) -> Option<Class> {
        let Some(layer) = self.layers.get(index) else { return Some(Some(0)) };
        let (labels, reading) = (usize::from(self.labels), self.readings[index]);
        let slot = at.state as usize * labels + usize::from(at.first - 1);
        let slot = if self.is_chain { slot * labels + usize::from(at.previous - 1) } else { slot };
        if let Some(class) = layer.classes[slot] {
            return Some(class);
        }
        let mut targets = [None; Digits::MAX as usize];
        for transition in self.automaton.step(index).leaving(at.state as usize) {
            for value in transition
                .values
                .iter()
                .filter(|&value| reading == Reading::Value || usize::from(value) <= labels)
            {
                let (state, first) =
                    (transition.to, if reading == Reading::First { value } else { at.first });
                let previous = if reading == Reading::Value { at.previous } else { value };
                let target = self.class(index + 1, Situation { state, first, previous })?;
                targets[usize::from(value - 1)].replace(target).is_none().then_some(())?;
            }
        }
        let targets = targets.map(Option::flatten);
        let common = |except: u8| {
            let mut others =
                (1..=self.labels).zip(targets).filter(|&(label, _)| label != except).map(|it| it.1);
            let one = others.next().flatten();
            others.all(|other| other == one).then_some(one)
        };
        let like = |label: u8| Some(vec![common(label)?, targets[usize::from(label - 1)]]);
        let future = match reading {
            Reading::Value => targets.to_vec(),
            Reading::First => return common(0),
            Reading::LikeFirst => like(at.first)?,
            Reading::LikePrevious => like(at.previous)?,
        };
        let Layer { classes, futures } = &mut self.layers[index];
        let fresh = futures.len() as u32;
        let class = future.iter().any(Option::is_some).then(|| *futures.entry(future).or_insert(fresh));
        classes[slot] = Some(class);
        Some(class)
    }

    fn finish(self, start: Class) -> Automaton {
        let moves = |(future, from): (Vec<Class>, u32)| {
            let open = future.into_iter().zip(1..);
            open.filter_map(move |(to, value)| {
                Some(Transition { from, to: to?, values: Digits::only(value) })
            })
        };
        let kept =
            self.layers.into_iter().zip(self.readings).filter(|(_, reading)| *reading != Reading::First);
        let steps = kept.map(|(layer, _)| layer.futures.into_iter().flat_map(moves).collect());
        Automaton::layered(start.as_slice(), steps.collect(), &[0])
    }
}

/// Labels that were left out of the search, and the joins that they follow from.
#[derive(Clone)]
pub(crate) struct Numbering {
    labels: Vec<Position>,
    joins: Vec<Join>,
}

impl Numbering {
    /// Fills the labels into a solution, which has a value for every variable.
    pub fn fill(&self, values: &mut [u8]) {
        let mut firsts: Vec<usize> = (0..self.labels.len()).collect();
        let first_of = |firsts: &[usize], mut vertex: usize| {
            while firsts[vertex] != vertex {
                vertex = firsts[vertex];
            }
            vertex
        };
        for join in self.joins.iter().filter(|join| values[usize::from(join.variable)] == Join::TOGETHER) {
            let [a, b] = join.ends.map(|end| first_of(&firsts, end.into()));
            firsts[a.max(b)] = a.min(b);
        }
        let mut count = 0;
        for (vertex, &label) in self.labels.iter().enumerate() {
            let first = first_of(&firsts, vertex);
            count += u8::from(first == vertex);
            values[usize::from(label)] =
                if first == vertex { count } else { values[usize::from(self.labels[first])] };
        }
    }
}
