//! Areas, loops and paths, by flood fill.

use std::collections::BTreeSet;

use crate::{
    check::{Checker, geometry::moved, words::list},
    grid::Cell,
    rules::{Connected, Figure},
};

impl Checker<'_> {
    pub(super) fn connected(&mut self, rule: &Connected) {
        let board = &self.document.board;
        let (mut certain, mut possible) = (BTreeSet::new(), BTreeSet::new());
        for cell in board.cells() {
            let choices = self.domain(&rule.item(cell));
            certain.extend(choices.iter().all(|value| rule.values.contains(value)).then_some(cell));
            possible.extend(choices.iter().any(|value| rule.values.contains(value)).then_some(cell));
        }
        let around = |cell: Cell, among: &BTreeSet<Cell>| -> Vec<Cell> {
            let beside =
                [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| moved(board, cell, down, right));
            beside.into_iter().flatten().filter(|other| among.contains(other)).collect()
        };
        let subject = format!(
            "the cells with {}{}",
            rule.layer.as_ref().map_or("", |_| "a hidden "),
            list(&rule.values, "or")
        );
        let (mut reached, mut frontier) = (BTreeSet::new(), Vec::from_iter(certain.first().copied()));
        while let Some(cell) = frontier.pop() {
            if reached.insert(cell) {
                frontier.extend(around(cell, &possible));
            }
        }
        if let (Some(&first), Some(&apart)) = (certain.first(), certain.difference(&reached).next()) {
            self.report(
                &[first, apart],
                format!("{subject} must be connected, but {apart} is cut off from {first}"),
            );
        }
        if possible.is_empty()
            || rule.size.is_some_and(|size| !(certain.len() as u64..=possible.len() as u64).contains(&size))
        {
            let size = rule.size.map_or("1 or more".into(), |size| size.to_string());
            self.report(&Vec::from_iter(certain.iter().copied()), format!("{subject} must number {size}"));
        }
        let ends = match rule.figure {
            Figure::Area => return,
            Figure::Loop => Vec::new(),
            Figure::Path(ends) => ends.to_vec(),
        };
        for &end in ends.iter().filter(|end| !possible.contains(end)) {
            self.report(&[end], format!("{subject} must form a path that ends in {end}"));
        }
        for &cell in &certain {
            let wanted = if ends.contains(&cell) { 1 } else { 2 };
            if !(around(cell, &certain).len()..=around(cell, &possible).len()).contains(&wanted) {
                self.report(&[cell], format!("{cell} must share a side with exactly {wanted} of {subject}"));
            }
        }
    }
}
