//! Error correction by the rules: a best-first search for the likeliest reading of the givens that has exactly one
//! solution. A player's digits play no part.

use ninefold_solver::{
    digits::Digits,
    limits::Limits,
    model::{Constraint, Model, Position, Primitive, Role, Term},
    search::{Query, Solver},
};

use crate::{Cage, network::Prediction};

/// A change's cost is the log likelihood ratio of the first reading to it. None that costs more than this is tried.
const MOST_COST: f32 = 9.0;
/// A cell is unsure if a change this cheap gives a proper puzzle too.
const PLAUSIBLE: f32 = 5.0;
/// Bounds on the work: changes considered, sets of them tried, and guesses of the solver.
const MOST_CHANGES: usize = 24;
const MOST_TRIES: usize = 400;
const MOST_NODES: u64 = 100_000;

pub(crate) struct Rules {
    size: usize,
    solver: Solver,
    nodes_left: u64,
}

impl Rules {
    pub fn new(size: usize, boxes: &[Vec<usize>], cages: &[Cage]) -> Self {
        let positions = |cells: &[usize]| cells.iter().map(|&cell| cell as Position).collect::<Vec<_>>();
        let line =
            |start: usize, step: usize| (0..size).map(|index| start + index * step).collect::<Vec<_>>();
        let lines: Vec<_> = (0..size).flat_map(|index| [line(index * size, 1), line(index, size)]).collect();
        let sets = lines.iter().chain(boxes).chain(cages.iter().map(|cage| &cage.cells));
        let distinct = sets.map(|cells| Primitive::Distinct { cells: positions(cells), house: None });
        let sums = cages.iter().map(|cage| Primitive::Sum {
            terms: cage.cells.iter().map(|&cell| Term { cell: cell as Position, weight: 1 }).collect(),
            total: cage.sum.into(),
        });
        let mut model = Model::new(size as u16, size as u8, vec![false; size * size]);
        model.constraints = distinct
            .chain(sums)
            .map(|primitive| Constraint { rule: 0, role: Role::Plain, primitive })
            .collect();
        let solver = Solver::new(&model, &Limits::new().start()).expect("there are no limits to run out");
        Self { size, solver, nodes_left: MOST_NODES }
    }

    /// 0, 1, or 2 for several. `None` once the node budget is spent.
    pub fn solutions(&mut self, givens: &[u8]) -> Option<u64> {
        let domain =
            |&given: &u8| if given == 0 { Digits::up_to(self.size as u8) } else { Digits::only(given) };
        let domains: Vec<_> = givens.iter().map(domain).collect();
        let query = Query { max_nodes: Some(self.nodes_left), ..Query::up_to(2) };
        let found = self.solver.search(&domains, &query, &Limits::new().start());
        self.nodes_left = self.nodes_left.saturating_sub(found.nodes);
        (!found.stopped).then_some(found.count)
    }
}

/// Another reading of one cell: a given, or 0 for none.
#[derive(Clone, Copy)]
struct Change {
    cell: usize,
    given: u8,
    cost: f32,
}

pub(crate) struct Givens {
    /// 0 where there is none.
    pub digits: Vec<u8>,
    pub unsure: Vec<usize>,
    /// The cheapest first.
    changes: Vec<Change>,
}

impl Givens {
    /// The likeliest reading of each cell, taken alone.
    pub fn as_seen(predictions: &[Prediction], size: usize) -> Self {
        let (mut digits, mut changes, mut unsure) = (Vec::new(), Vec::new(), Vec::new());
        for (cell, prediction) in predictions.iter().enumerate() {
            let chance = |given: usize| match given {
                0 => prediction.chances[0] + prediction.chances[10..].iter().sum::<f32>(),
                _ => prediction.chances[given],
            };
            let best = (0..=size).max_by(|&a, &b| chance(a).total_cmp(&chance(b))).unwrap_or(0);
            let change =
                |given| Change { cell, given: given as u8, cost: (chance(best) / chance(given)).ln() };
            changes.extend((0..=size).filter(|&given| given != best).map(change));
            unsure.extend((chance(best) < 0.5).then_some(cell));
            digits.push(best as u8);
        }
        changes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Self { digits, unsure, changes }
    }

    /// For a puzzle whose rules are not all known: every plausible change leaves a doubt.
    pub fn doubt_unaided(&mut self) {
        self.unsure.extend(
            self.changes.iter().take_while(|change| change.cost < PLAUSIBLE).map(|change| change.cell),
        );
    }

    /// Makes the likeliest changes that give one solution, and returns whether there were any such.
    pub fn settle(&mut self, rules: &mut Rules) -> bool {
        let Some(made) = self.likeliest_proper(rules) else {
            self.doubt_unaided();
            // Something is probably misread, however clear it looked.
            self.unsure.extend(self.changes.iter().take(3).map(|change| change.cell));
            return false;
        };
        self.digits = self.changed(&made);
        self.unsure.extend(made.iter().map(|change| change.cell));
        // A correction may have changed the wrong cell, so the costlier it was, the more alternatives are tested.
        let reach = PLAUSIBLE + made.iter().map(|change| change.cost).sum::<f32>() / 2.0;
        for change in self.changes.iter().take_while(|change| change.cost < reach).take(MOST_TRIES) {
            if matches!(rules.solutions(&self.changed(&[*change])), None | Some(1)) {
                self.unsure.push(change.cell);
            }
        }
        true
    }

    /// Visits the sets of changes in order of cost. Each set leads to itself with the next change added, and to
    /// itself with its last change replaced by the next.
    fn likeliest_proper(&self, rules: &mut Rules) -> Option<Vec<Change>> {
        let usable = self.changes.partition_point(|change| change.cost < MOST_COST).min(MOST_CHANGES);
        let cost = |set: &[usize]| set.iter().map(|&index| self.changes[index].cost).sum::<f32>();
        let mut open = vec![Vec::new()];
        for _ in 0..MOST_TRIES {
            let set =
                open.swap_remove((0..open.len()).min_by(|&a, &b| cost(&open[a]).total_cmp(&cost(&open[b])))?);
            if cost(&set) > 1.5 * MOST_COST {
                break;
            }
            let changes: Vec<_> = set.iter().map(|&index| self.changes[index]).collect();
            if rules.solutions(&self.changed(&changes))? == 1 {
                return Some(changes);
            }
            let next = set.last().map_or(0, |last| last + 1);
            if next < usable {
                open.extend(set.split_last().map(|(_, rest)| [rest, &[next]].concat()));
                open.push([&set[..], &[next]].concat());
            }
        }
        None
    }

    fn changed(&self, changes: &[Change]) -> Vec<u8> {
        let mut digits = self.digits.clone();
        for change in changes {
            digits[change.cell] = change.given;
        }
        digits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Boxes;

    /// A proper 4×4 that is read clearly, but for its first cell, which is a 3.
    fn settled(first_cell: &[(usize, f32)]) -> (bool, Givens) {
        let prediction = |classes: &[(usize, f32)]| {
            let mut prediction = Prediction { chances: [1e-9; 21], upright: 0.0, marked: 0.0 };
            classes.iter().for_each(|&(class, chance)| prediction.chances[class] = chance);
            prediction
        };
        let mut predictions =
            [3, 0, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0, 0, 0, 0, 2].map(|given| prediction(&[(given, 1.0)]));
        predictions[0] = prediction(first_cell);
        let mut givens = Givens::as_seen(&predictions, 4);
        let boxes = Boxes::Rectangles { height: 2, width: 2 }.cells();
        (givens.settle(&mut Rules::new(4, &boxes, &[])), givens)
    }

    #[test]
    fn a_doubtful_given_is_mended_and_marked() {
        let (is_proper, givens) = settled(&[(0, 0.8), (3, 0.2)]);
        assert!(is_proper && givens.digits[0] == 3 && givens.unsure.contains(&0));
    }

    #[test]
    fn a_doubt_that_the_rules_remove_is_not_marked() {
        let (is_proper, givens) = settled(&[(3, 0.8), (0, 0.2)]);
        assert!(is_proper && givens.digits[0] == 3 && givens.unsure.is_empty());
    }

    #[test]
    fn a_clear_reading_stands_but_is_never_sure_if_improper() {
        let (is_proper, givens) = settled(&[(0, 1.0)]);
        assert!(!is_proper && givens.digits[0] == 0 && !givens.unsure.is_empty());
    }
}
