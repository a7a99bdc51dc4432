//! The places where a `custom` rule must hold, by its `scope` or its `each`.

use std::collections::BTreeSet;

use super::{
    Checker,
    geometry::{moved, pairs, placements, steps},
};
use crate::{
    expression::{Argument, Instance},
    grid::Cell,
    rules::{Custom, ScopePattern},
};

impl Checker<'_> {
    pub(super) fn instances(&self, custom: &Custom) -> Vec<Instance> {
        let named =
            |name: &String| custom.formula.names.iter().find(|entry| entry.0 == *name).map(|entry| &entry.1);
        if let Some(name) = &custom.each
            && let Some(Argument::List(lists)) = named(name)
        {
            let bound = |list: &Argument| Instance {
                each: Some((name.clone(), list.clone())),
                arguments: Vec::new(),
            };
            return lists.iter().map(bound).collect();
        }
        let Some(scope) = &custom.scope else { return vec![Instance::default()] };
        let board = &self.document.board;
        let all: Vec<Vec<Argument>> = match &scope.pattern {
            ScopePattern::Pairs(reach) => pairs(board, steps(*reach))
                .iter()
                .map(|pair| pair.iter().copied().map(Argument::Cell).collect())
                .collect(),
            &ScopePattern::Windows([height, width]) if height > board.rows() || width > board.cols() => {
                Vec::new()
            }
            &ScopePattern::Windows([height, width]) => {
                let row = |down| (0..i64::from(width)).map(move |right| [down, right]);
                let shape = Vec::from_iter((0..i64::from(height)).flat_map(row));
                placements(board, &shape).map(|window| vec![Argument::list(&window)]).collect()
            }
            ScopePattern::Neighbours { reach, centres, is_within_box } => {
                let with_neighbours = |centre: Cell| {
                    let both_ways =
                        steps(*reach).iter().flat_map(|&[down, right]| [[down, right], [-down, -right]]);
                    let around = both_ways
                        .filter_map(|[down, right]| moved(board, centre, down.into(), right.into()))
                        .filter(|&other| !is_within_box || self.boxes().one_holds_all(&[centre, other]));
                    vec![Argument::Cell(centre), Argument::list(&Vec::from_iter(around))]
                };
                let centres =
                    centres.as_ref().and_then(named).map_or_else(|| board.cells().collect(), Argument::cells);
                centres.into_iter().map(with_neighbours).collect()
            }
        };
        let is_kept = |arguments: &Vec<Argument>| {
            let cells = BTreeSet::from_iter(arguments.iter().flat_map(Argument::cells));
            !scope.except.contains(&Vec::from_iter(cells))
        };
        all.into_iter().filter(is_kept).map(|arguments| Instance { each: None, arguments }).collect()
    }
}
