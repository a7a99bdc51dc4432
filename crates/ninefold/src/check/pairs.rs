//! Rules on two cells at a time.

use std::collections::BTreeSet;

use super::{
    Checker,
    geometry::{Sets, pairs, steps},
    words::list,
};
use crate::rules::{Dot, Edge, EdgeKind, Letter, Neighbours, PairOp, Reach, Relation, Within};

pub(super) fn is_ratio(a: u64, b: u64, ratio: u64) -> bool {
    b.checked_mul(ratio) == Some(a) || a.checked_mul(ratio) == Some(b)
}

fn holds(op: &PairOp, a: u64, b: u64) -> bool {
    match *op {
        PairOp::Equal => a == b,
        PairOp::Different => a != b,
        PairOp::Less => a < b,
        PairOp::LessEqual => a <= b,
        PairOp::Difference(k) => a.abs_diff(b) == k,
        PairOp::NotDifference(k) => a.abs_diff(b) != k,
        PairOp::DifferenceAtLeast(k) => a.abs_diff(b) >= k,
        PairOp::DifferenceAtMost(k) => a.abs_diff(b) <= k,
        PairOp::NotConsecutive => a.abs_diff(b) != 1,
        PairOp::Ratio(k) => is_ratio(a, b, k),
        PairOp::NotRatio(k) => !is_ratio(a, b, k),
        PairOp::Sum(k) => a + b == k,
        PairOp::NotSum(k) => a + b != k,
        PairOp::ParityDiffers => a % 2 != b % 2,
        PairOp::SameThird => a.div_ceil(3) == b.div_ceil(3),
        PairOp::DifferentThird => a.div_ceil(3) != b.div_ceil(3),
        PairOp::SameMod3 => a % 3 == b % 3,
        PairOp::DifferentMod3 => a % 3 != b % 3,
        PairOp::Allowed(ref allowed) => allowed.contains(&[a as u8, b as u8]),
        PairOp::AnyOf(ref ops) => ops.iter().any(|op| holds(op, a, b)),
    }
}

/// What two digits must do, to follow "must".
fn phrase(op: &PairOp) -> String {
    match op {
        PairOp::Equal => "be equal".to_owned(),
        PairOp::Different => "differ".to_owned(),
        PairOp::Less => "rise from the first to the second".to_owned(),
        PairOp::LessEqual => "not fall from the first to the second".to_owned(),
        PairOp::Difference(k) => format!("differ by {k}"),
        PairOp::NotDifference(k) => format!("not differ by {k}"),
        PairOp::DifferenceAtLeast(k) => format!("differ by at least {k}"),
        PairOp::DifferenceAtMost(k) => format!("differ by at most {k}"),
        PairOp::NotConsecutive => "not be consecutive".to_owned(),
        PairOp::Ratio(k) => format!("be in the ratio 1:{k}"),
        PairOp::NotRatio(k) => format!("not be in the ratio 1:{k}"),
        PairOp::Sum(k) => format!("add up to {k}"),
        PairOp::NotSum(k) => format!("not add up to {k}"),
        PairOp::ParityDiffers => "be one odd and one even".to_owned(),
        PairOp::SameThird => "be from the same run of three (1-3, 4-6, …)".to_owned(),
        PairOp::DifferentThird => "be from different runs of three (1-3, 4-6, …)".to_owned(),
        PairOp::SameMod3 => "differ by a multiple of 3".to_owned(),
        PairOp::DifferentMod3 => "not differ by a multiple of 3".to_owned(),
        PairOp::Allowed(_) => "be one of the listed pairs".to_owned(),
        PairOp::AnyOf(ops) => list(ops.iter().map(phrase), "or"),
    }
}

pub(super) fn edge_holds(kind: &EdgeKind, a: u64, b: u64) -> bool {
    match *kind {
        EdgeKind::Kropki(Dot::White) => a.abs_diff(b) == 1,
        EdgeKind::Kropki(Dot::Black) => is_ratio(a, b, 2),
        EdgeKind::Xv(Letter::X) => a + b == 10,
        EdgeKind::Xv(Letter::V) => a + b == 5,
        EdgeKind::Difference(value) => a.abs_diff(b) == value,
        EdgeKind::Sum(sum) => a + b == sum,
        EdgeKind::Product(value) => a * b == value,
        EdgeKind::Ratio(value) => is_ratio(a, b, value),
        EdgeKind::Less => a < b,
    }
}

/// The name of an edge clue, and what it makes two digits do.
pub(super) fn edge_words(kind: &EdgeKind) -> (&'static str, String) {
    match kind {
        EdgeKind::Kropki(Dot::White) => ("a white dot", "be consecutive".to_owned()),
        EdgeKind::Kropki(Dot::Black) => ("a black dot", "be in the ratio 1:2".to_owned()),
        EdgeKind::Xv(Letter::X) => ("an X", "add up to 10".to_owned()),
        EdgeKind::Xv(Letter::V) => ("a V", "add up to 5".to_owned()),
        EdgeKind::Difference(value) => ("a difference clue", format!("differ by {value}")),
        EdgeKind::Sum(sum) => ("a sum clue", format!("add up to {sum}")),
        EdgeKind::Product(value) => ("a product clue", format!("multiply to {value}")),
        EdgeKind::Ratio(value) => ("a ratio clue", format!("be in the ratio 1:{value}")),
        EdgeKind::Less => ("an inequality sign", "have the smaller at its point".to_owned()),
    }
}

impl Checker<'_> {
    pub(super) fn edge(&mut self, edge: &Edge) {
        let demand = || {
            let (name, action) = edge_words(&edge.kind);
            format!("the digits beside {name} must {action}")
        };
        self.require(&edge.cells, demand, |pair| edge_holds(&edge.kind, pair[0], pair[1]));
    }

    pub(super) fn relation(&mut self, relation: &Relation) {
        for cells in &relation.pairs {
            let demand = || format!("{} and {} must {}", cells[0], cells[1], phrase(&relation.op));
            self.require(cells, demand, |pair| holds(&relation.op, pair[0], pair[1]));
        }
    }

    pub(super) fn neighbours(&mut self, rule: &Neighbours) {
        let subject = match rule.reach {
            Reach::Orthogonal => "cells that share a side",
            Reach::Diagonal => "cells that touch at a corner",
            Reach::King => "cells a king's move apart",
            Reach::Knight => "cells a knight's move apart",
        };
        let scope = rule.within.map(|within| match within {
            Within::Box => Sets::boxes(self.document),
            Within::Region => Sets::regions(self.document),
        });
        let area = Sets::area(&self.document.board, rule.area.as_ref());
        let excepted: BTreeSet<_> = rule.except.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        for cells in pairs(&self.document.board, steps(rule.reach)) {
            let is_in_scope = scope.as_ref().is_none_or(|scope| scope.one_holds_all(&cells));
            if is_in_scope && area.one_holds_all(&cells) && !excepted.contains(&cells[..]) {
                self.require(
                    &cells,
                    || format!("{subject} must {}", phrase(&rule.op)),
                    |pair| holds(&rule.op, pair[0], pair[1]),
                );
            }
        }
    }
}
