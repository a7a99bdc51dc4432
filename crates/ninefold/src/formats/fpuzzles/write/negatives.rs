//! Negative constraints. f-puzzles has a flag each for consecutive digits, ratios and XV. A dot of any sort exempts
//! its pair from both of the first two.

use std::collections::{BTreeMap, BTreeSet};

use super::Keys;
use crate::{
    grid::Cell,
    rules::{Dot, EdgeKind, Letter, Negative, NegativeOf, Neighbours, PairOp, Reach, Rule},
};

type Pairs = BTreeSet<[Cell; 2]>;

/// What the rules forbid, each with the index of a rule that does.
pub(super) struct Negatives {
    /// The pairs with a kropki, a difference and a ratio edge.
    kropki: Pairs,
    differences: Pairs,
    ratios: Pairs,
    /// The ratios that `negative: ["ratio"]` forbids: those of the dots, or else 2.
    shown_ratios: BTreeSet<u64>,
    forbids_consecutive: bool,
    forbidden_ratios: BTreeMap<u64, usize>,
    forbidden_letters: [Option<usize>; 2],
}

fn ordered([a, b]: [Cell; 2]) -> [Cell; 2] {
    [a.min(b), a.max(b)]
}

impl Negatives {
    pub fn new(rules: &[Rule]) -> Self {
        let edges =
            || rules.iter().filter_map(|rule| if let Rule::Edge(edge) = rule { Some(edge) } else { None });
        let pairs =
            |name| edges().filter(|edge| edge.kind.name() == name).map(|edge| ordered(edge.cells)).collect();
        let ratio =
            |kind: EdgeKind| if let Some(PairOp::Ratio(ratio)) = kind.op() { Some(ratio) } else { None };
        let mut shown_ratios: BTreeSet<u64> = edges().filter_map(|edge| ratio(edge.kind)).collect();
        shown_ratios.extend(shown_ratios.is_empty().then_some(2));
        Self {
            kropki: pairs("kropki"),
            differences: pairs("difference"),
            ratios: pairs("ratio"),
            shown_ratios,
            forbids_consecutive: false,
            forbidden_ratios: BTreeMap::new(),
            forbidden_letters: [None; 2],
        }
    }

    /// Takes a rule if a flag may state it: it must exempt the dotted pairs, and no others.
    pub fn take(&mut self, index: usize, rule: &Rule) -> bool {
        let listed;
        let (exempt, forbids_consecutive, ratio) = match rule {
            Rule::Negative(Negative { of, area: None }) => match *of {
                NegativeOf::Xv(letter) => {
                    let letters = self.forbidden_letters.iter_mut().zip([Letter::X, Letter::V]);
                    letters
                        .filter(|(_, own)| letter.is_none_or(|letter| letter == *own))
                        .for_each(|(rule, _)| *rule = Some(index));
                    return true;
                }
                NegativeOf::Kropki(dot) => {
                    (&self.kropki, dot != Some(Dot::Black), (dot != Some(Dot::White)).then_some(2))
                }
                NegativeOf::Difference(1) => (&self.differences, true, None),
                NegativeOf::Ratio(ratio) => (&self.ratios, false, Some(ratio)),
                NegativeOf::Difference(_)
                | NegativeOf::Product(_)
                | NegativeOf::Sum(_)
                | NegativeOf::Battenburg
                | NegativeOf::Rossini
                | NegativeOf::Cell(_) => return false,
            },
            Rule::Neighbours(Neighbours {
                op,
                reach: Reach::Orthogonal,
                within: None,
                area: None,
                except,
                ..
            }) => {
                listed = except.iter().copied().map(ordered).collect();
                if let PairOp::NotRatio(ratio) = *op {
                    (&listed, false, Some(ratio))
                } else if matches!(op, PairOp::NotConsecutive | PairOp::NotDifference(1)) {
                    (&listed, true, None)
                } else {
                    return false;
                }
            }
            Rule::Grid(_)
            | Rule::House(_)
            | Rule::Region(_)
            | Rule::Chaos(_)
            | Rule::YinYang(_)
            | Rule::DivisionClue(_)
            | Rule::Fog(_)
            | Rule::Custom(_)
            | Rule::Values(_)
            | Rule::Restated(_)
            | Rule::Cage(_)
            | Rule::Line(_)
            | Rule::Arrow(_)
            | Rule::Edge(_)
            | Rule::Corner(_)
            | Rule::Sum(_)
            | Rule::Outside(_)
            | Rule::Neighbours(_)
            | Rule::Relation(_)
            | Rule::Cell(_)
            | Rule::Contains(_)
            | Rule::Appears(_)
            | Rule::Clones(_)
            | Rule::Isomorphic(_)
            | Rule::Count(_)
            | Rule::DistinctCount(_)
            | Rule::GlobalEntropy(_)
            | Rule::EqualSum(_)
            | Rule::Vudoku(_)
            | Rule::Named(_)
            | Rule::General(_)
            | Rule::Table(_)
            | Rule::Negative(_) => return false,
        };
        if *exempt != &(&self.kropki | &self.differences) | &self.ratios {
            return false;
        }
        self.forbids_consecutive |= forbids_consecutive;
        self.forbidden_ratios.extend(ratio.map(|ratio| (ratio, index)));
        true
    }

    /// Raises the flags. The error is the index of a rule that is only a part of what its flag would say.
    pub fn write(self, keys: &mut Keys) -> Result<(), usize> {
        if self.forbids_consecutive {
            keys.raise("nonconsecutive");
        }
        if let Some(&index) = self.forbidden_ratios.values().next() {
            if !self.forbidden_ratios.keys().eq(&self.shown_ratios) {
                return Err(index);
            }
            keys.add("negative", "ratio".into());
        }
        match self.forbidden_letters {
            [None, None] => {}
            [Some(_), Some(_)] => keys.add("negative", "xv".into()),
            [Some(index), None] | [None, Some(index)] => return Err(index),
        }
        Ok(())
    }
}
