//! What the lit part of a cage tells.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Sight, custom, distinct};
use crate::{
    grid::Cell,
    rules::{Cage, Rule, shape::sorted},
    words::series,
};

/// The most cells of a part of a cage whose combinations are worked out. By hand: they are compiled to a table.
const MOST_COMBINED: usize = 4;
/// The most shapes of a partly lit cage that a person is asked to go through. By hand.
const MOST_SHAPES: usize = 4;

impl Sight<'_> {
    /// The side-connected parts of the lit cells, each in reading order. A shape that `is_outlined` is also seen to
    /// enter the fogged cells beside them.
    pub(super) fn patches(&self, cells: &[Cell], is_outlined: bool) -> Vec<Vec<Cell>> {
        let shows = |cell: Cell| self.light.shows(cell);
        let mut rest: BTreeSet<_> =
            cells.iter().copied().filter(|&cell| is_outlined || shows(cell)).collect();
        let mut patches = Vec::new();
        while let Some(first) =
            rest.iter().copied().find(|&cell| shows(cell)).and_then(|cell| rest.take(&cell))
        {
            let (mut patch, mut next) = (vec![first], 0);
            while let Some(&cell) = patch.get(next) {
                patch.extend(
                    self.sides(cell).filter(|&side| (shows(cell) || shows(side)) && rest.remove(&side)),
                );
                next += 1;
            }
            patch.sort_unstable();
            patches.push(patch);
        }
        patches
    }

    /// Whether a patch of a cage shows its number, which is written in the first cell.
    pub(super) fn has_label(&self, patch: &[Cell], cells: &[Cell]) -> bool {
        cells.iter().min() == patch.first() && self.light.shows(patch[0])
    }

    pub(super) fn of_cage(&self, cage: &Cage) -> Vec<Value> {
        let patches = self.patches(&cage.cells, true);
        let mut parts: Vec<_> = patches.iter().filter_map(|cells| distinct(cells)).collect();
        let labelled = patches.iter().find(|patch| self.has_label(patch, &cage.cells));
        let Some((patch, sum)) = labelled.zip(cage.sum) else { return parts };
        match self.shapes(patch, cage, sum).as_deref() {
            Some([_]) => return vec![self.entry.clone()],
            Some(shapes) => parts.push(one_of(shapes, patch, sum)),
            None => {}
        }
        // A remainder of 1 to 4 is one more digit, or a 1 and another, and none may repeat.
        let holds = match patch.len() <= MOST_COMBINED && self.whole.board.range().lowest() == 1 {
            true => format!(
                "let rest = {sum} - sum(part); rest == 0 or rest > 4 or rest > 0 and \
                 (rest not in part or rest > 2 and 1 not in part and rest - 1 not in part)"
            ),
            false => format!("sum(part) <= {sum}"),
        };
        let label = format!("{sum} cage in fog: what shows makes {sum}, or leaves the rest to other digits");
        parts.push(custom(json!({"part": patch}), &holds, &label));
        parts
    }

    /// Each shape that the cage could have under the fog, given the `patch` that shows its total. Returns `None` if there
    /// are many, or if it could run into a lit part with no total.
    fn shapes(&self, patch: &[Cell], cage: &Cage, sum: u64) -> Option<Vec<Vec<Cell>>> {
        let (mut taken, mut unlabelled) = (BTreeSet::new(), BTreeSet::new());
        for rule in &self.whole.rules {
            let Rule::Cage(other) = rule else { continue };
            for part in self.patches(&other.cells, true) {
                let has_total = other.sum.is_some() && self.has_label(&part, &other.cells);
                if has_total { taken.extend(part) } else { unlabelled.extend(part) }
            }
        }
        // The outline of a lit cell shows on which sides the cage does not go on.
        let lit = patch.iter().copied().filter(|&cell| self.light.shows(cell));
        taken.extend(lit.flat_map(|cell| self.sides(cell)));
        let is_free = |cell: &Cell| *cell > patch[0] && !self.light.shows(*cell) && !taken.contains(cell);
        let digits = || self.whole.board.range().iter().map(u64::from);
        let (mut shapes, mut of_size) = (Vec::new(), BTreeSet::from([patch.to_vec()]));
        for size in patch.len()..=digits().count() {
            if digits().take(size).sum::<u64>() > sum {
                break;
            }
            if of_size.len() > MOST_SHAPES || of_size.iter().flatten().any(|cell| unlabelled.contains(cell)) {
                return None;
            }
            if digits().rev().take(size).sum::<u64>() >= sum {
                shapes.extend(of_size.iter().cloned());
            }
            let grown = |shape: &Vec<Cell>| {
                let beside = shape.iter().flat_map(|&cell| self.sides(cell));
                let new = beside.filter(|cell| is_free(cell) && !shape.contains(cell));
                Vec::from_iter(new.map(|cell| sorted(&[&shape[..], &[cell]].concat())))
            };
            of_size = of_size.iter().flat_map(grown).collect();
        }
        // A cage that is in pieces, or overlaps another, is none of them.
        (shapes.len() <= MOST_SHAPES && shapes.contains(&sorted(&cage.cells))).then_some(shapes)
    }
}

fn one_of(shapes: &[Vec<Cell>], patch: &[Cell], sum: u64) -> Value {
    let added = |shape: &Vec<Cell>| {
        let cells = shape.iter().filter(|cell| !patch.contains(cell)).map(Cell::to_string);
        Some(Vec::from_iter(cells).join("+")).filter(|cells| !cells.is_empty())
    };
    let goes_on = if shapes[0] == patch { "it ends with what shows, or" } else { "it" };
    let label =
        format!("{sum} cage in fog: {goes_on} takes in {}", series(shapes.iter().filter_map(added), "or"));
    // To ask for different digits too would make it several times as slow to compile.
    let holds = format!("any(sum(shape) == {sum} for shape in shapes)");
    custom(json!({"shapes": shapes}), &holds, &label)
}
