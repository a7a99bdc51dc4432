//! Negative constraints: where a kind of clue is not shown, its condition must be false.

use std::{collections::BTreeSet, mem::discriminant};

use super::{
    Checker,
    geometry::{BLOCK, SIDE_STEPS, Sets, houses, pairs, placements},
    local::{cell_holds, cell_words, is_battenburg},
    pairs::{edge_holds, edge_words},
};
use crate::{
    grid::Cell,
    model::HouseKind,
    rules::{CellKind, CornerKind, Dot, EdgeKind, Letter, Negative, NegativeOf, OutsideKind, Rule},
};

impl Checker<'_> {
    pub(super) fn negative(&mut self, negative: &Negative) {
        let area = &Sets::area(&self.document.board, negative.area.as_ref());
        let edges = match negative.of {
            NegativeOf::Kropki(color) => color
                .map_or(vec![Dot::White, Dot::Black], |color| vec![color])
                .into_iter()
                .map(EdgeKind::Kropki)
                .collect(),
            NegativeOf::Xv(letter) => letter
                .map_or(vec![Letter::X, Letter::V], |letter| vec![letter])
                .into_iter()
                .map(EdgeKind::Xv)
                .collect(),
            NegativeOf::Difference(value) => vec![EdgeKind::Difference(value)],
            NegativeOf::Ratio(value) => vec![EdgeKind::Ratio(value)],
            NegativeOf::Product(value) => vec![EdgeKind::Product(value)],
            NegativeOf::Sum(sum) => vec![EdgeKind::Sum(sum)],
            NegativeOf::Battenburg => return self.unmarked_blocks(area),
            NegativeOf::Rossini => return self.unmarked_line_ends(area),
            NegativeOf::Cell(ref kind) => return self.unmarked_cells(area, kind),
        };
        edges.iter().for_each(|kind| self.unmarked_pairs(area, kind));
    }

    /// The places that `place_of` finds among the rules.
    fn marked(&self, place_of: impl Fn(&Rule) -> Option<Vec<Cell>>) -> BTreeSet<Vec<Cell>> {
        self.document.rules.iter().filter_map(place_of).collect()
    }

    fn unmarked_pairs(&mut self, area: &Sets, kind: &EdgeKind) {
        let marked = self.marked(|rule| {
            let Rule::Edge(edge) = rule.as_shown() else { return None };
            let [a, b] = edge.cells;
            (discriminant(&edge.kind) == discriminant(kind)).then(|| vec![a.min(b), a.max(b)])
        });
        let grids = Sets::grid_areas(self.document);
        let (name, action) = edge_words(kind);
        for cells in pairs(&self.document.board, &SIDE_STEPS) {
            if grids.one_holds_all(&cells) && area.one_holds_all(&cells) && !marked.contains(&cells) {
                let demand = || format!("neighbours without {name} must not {action}");
                self.require(&cells, demand, |pair| !edge_holds(kind, pair[0], pair[1]));
            }
        }
    }

    fn unmarked_blocks(&mut self, area: &Sets) {
        let marked = self.marked(|rule| {
            let Rule::Corner(corner) = rule else { return None };
            (corner.kind == CornerKind::Battenburg).then(|| corner.cells.to_vec())
        });
        let grids = Sets::grid_areas(self.document);
        for block in placements(&self.document.board, &BLOCK) {
            if grids.one_holds_all(&block) && area.one_holds_all(&block) && !marked.contains(&block) {
                let demand =
                    || "odd and even must not alternate round a corner without a Battenburg mark".to_owned();
                self.require(&block, demand, |digits| !is_battenburg(digits));
            }
        }
    }

    fn unmarked_line_ends(&mut self, area: &Sets) {
        let marked = self.marked(|rule| {
            let Rule::Outside(clue) = rule else { return None };
            matches!(clue.kind, OutsideKind::Rossini(_)).then(|| clue.cells.clone())
        });
        let digits = usize::from(self.document.board.digits());
        let lines =
            [HouseKind::Row, HouseKind::Column].into_iter().flat_map(|kind| houses(self.document, kind));
        for line in lines.filter(|line| line.len() == digits && digits >= 3) {
            for end in [line[..3].to_vec(), line.iter().rev().take(3).copied().collect()] {
                if area.one_holds_all(&end) && !marked.contains(&end) {
                    let demand =
                        || "three digits at an end without an arrow must neither rise nor fall".to_owned();
                    self.require(&end, demand, |digits| {
                        !digits.is_sorted_by(|a, b| a < b) && !digits.is_sorted_by(|a, b| a > b)
                    });
                }
            }
        }
    }

    fn unmarked_cells(&mut self, area: &Sets, kind: &CellKind) {
        let lists = self.marked(|rule| {
            let Rule::Cell(clue) = rule else { return None };
            (discriminant(&clue.kind) == discriminant(kind)).then(|| clue.cells.clone())
        });
        let marked: BTreeSet<Cell> = lists.into_iter().flatten().collect();
        for cell in
            self.document.board.cells().filter(|cell| area.one_holds_all(&[*cell]) && !marked.contains(cell))
        {
            let demand = || format!("a cell without a mark must not be {}", cell_words(kind));
            self.require(&[cell], demand, |digit| !cell_holds(kind, digit[0]));
        }
    }
}
