//! What the lit stretches of a line or an arrow tell.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Sight, custom, distinct};
use crate::{
    grid::Cell,
    rules::{Arrow, Line, LineKind, Rule},
};

/// A part of a path that can be followed, with the fogged cell that it is seen to enter at either end.
struct Stretch {
    cells: Vec<Cell>,
    /// Whether it has the path's first cell, and its last, in the light.
    shows_ends: [bool; 2],
}

impl Sight<'_> {
    /// A path is followed through a fogged cell between two lit ones, unless it is in doubt what joins there. `alike`
    /// has the cells of all paths that look the same, as often as those pass.
    fn stretches(&self, path: &[Cell], alike: &[Cell]) -> Vec<Stretch> {
        let shows = |at: usize| path.get(at).is_some_and(|&cell| self.light.shows(cell));
        let is_alone = |at: usize| alike.iter().filter(|&&cell| cell == path[at]).count() == 1;
        let is_followed = |at: usize| shows(at) || at > 0 && shows(at - 1) && shows(at + 1) && is_alone(at);
        let (mut stretches, mut start) = (Vec::new(), 0_usize);
        for run in Vec::from_iter((0..path.len()).map(is_followed)).chunk_by(bool::eq) {
            let end = start + run.len();
            if run[0] {
                let mut cells = path[start.saturating_sub(1)..path.len().min(end + 1)].to_vec();
                let shows_ends = [start == 0, end == path.len()];
                // Their order must not tell which way the path runs.
                if shows_ends == [false; 2] && cells.first() > cells.last() {
                    cells.reverse();
                }
                stretches.push(Stretch { cells, shows_ends });
            }
            start = end;
        }
        stretches
    }

    pub(super) fn of_line(&self, line: &Line) -> Vec<Value> {
        let is_alike = |rule: &&Rule| matches!(rule, Rule::Line(other) if other.kind == line.kind);
        let alike: Vec<_> = self.whole.rules.iter().filter(is_alike).flat_map(Rule::cells).collect();
        let path = line.path();
        self.stretches(&path, &alike)
            .into_iter()
            .filter_map(|stretch| self.of_stretch(line, stretch))
            .collect()
    }

    fn of_stretch(&self, line: &Line, Stretch { cells, shows_ends }: Stretch) -> Option<Value> {
        let shows_an_end = shows_ends.contains(&true);
        let either_way = |less: &str, more: &str| {
            let chain = |sign| {
                Vec::from_iter((1..cells.len()).map(|at| format!("part[{at}] {sign} part[{}]", at + 1)))
            };
            let holds = format!("{} or {}", chain(less).join(" and "), chain(more).join(" and "));
            custom(json!({"part": cells}), &holds, "thermometer in fog: it rises one way or the other")
        };
        let holds_on_parts = line.kind.step_op(line.value()).is_some()
            || matches!(line.kind, LineKind::Entropic | LineKind::Modular | LineKind::Nabner);
        match line.kind {
            _ if shows_ends == [true; 2] => Some(self.entry.clone()),
            LineKind::Thermo if !shows_an_end => Some(either_way("<", ">")),
            LineKind::SlowThermo if !shows_an_end => Some(either_way("<=", ">=")),
            LineKind::Between if shows_an_end && line.cells.len() > 2 => {
                let (circle, part) = if shows_ends[0] { cells.split_first()? } else { cells.split_last()? };
                Some(custom(
                    json!({"circle": [circle], "part": [part]}),
                    "min(part[1]) > circle or max(part[1]) < circle",
                    "between line in fog: what shows is all above the circle, or all below",
                ))
            }
            LineKind::RegionSum if !line.closed => self.of_pieces(&cells, shows_ends),
            LineKind::Renban => distinct(&Vec::from_iter(BTreeSet::from_iter(cells.iter().copied()))),
            _ => holds_on_parts.then(|| {
                let mut entry = self.with("cells", json!(cells));
                entry["closed"] = false.into();
                entry
            }),
        }
    }

    /// A stretch of a region sum line. A piece that runs into the fog may go on within its box.
    fn of_pieces(&self, cells: &[Cell], [shows_start, shows_end]: [bool; 2]) -> Option<Value> {
        let geometry = self.whole.geometry();
        let pieces: Vec<_> = cells.chunk_by(|&a, &b| geometry.boxes().agree(a, b)).collect();
        let is_whole = |&at: &usize| (at > 0 || shows_start) && (at + 1 < pieces.len() || shows_end);
        let whole = (0..pieces.len()).find(is_whole).filter(|_| pieces.len() > 1)?;
        let demand =
            |at| format!("sum(part{at}) {} sum(part{whole})", if is_whole(&at) { "==" } else { "<=" });
        let holds = Vec::from_iter((0..pieces.len()).filter(|&at| at != whole).map(demand));
        Some(custom(
            pieces.iter().enumerate().map(|(at, piece)| (format!("part{at}"), json!(piece))).collect(),
            &holds.join(" and "),
            "region sum line in fog: whole pieces have one total, and the others make no more",
        ))
    }

    pub(super) fn of_arrow(&self, arrow: &Arrow) -> Vec<Value> {
        let arrows = self.whole.rules.iter().filter(|rule| matches!(rule, Rule::Arrow(_)));
        let alike: Vec<_> = arrows.flat_map(Rule::cells).collect();
        let mut parts = Vec::new();
        for shaft in &arrow.shafts {
            let path = [&arrow.bulb[..], shaft].concat();
            parts.extend(self.stretches(&path, &alike).into_iter().filter_map(|stretch| {
                match stretch.shows_ends {
                    [true, true] => Some(self.with("lines", json!([shaft]))),
                    _ if arrow.bulb.len() == 1 => self.of_shaft(stretch),
                    _ => None,
                }
            }));
        }
        parts
    }

    /// A stretch of the path from a circle to an arrowhead. A fogged cell at its end is the circle, or more of the arrow.
    fn of_shaft(&self, Stretch { cells, shows_ends }: Stretch) -> Option<Value> {
        let (first, rest) = cells.split_first()?;
        let (last, between) = rest.split_last()?;
        let largest = self.whole.board.range().highest();
        Some(match shows_ends {
            [true, _] => custom(
                json!({"bulb": [first], "part": rest}),
                "sum(part) <= bulb",
                "arrow in fog: what shows makes no more than the circle",
            ),
            [_, true] => custom(
                json!({"next": [first], "part": rest}),
                &format!("sum(part) <= {largest} and (sum(part) == next or sum(part) + next <= {largest})"),
                "arrowhead in fog: what shows makes the next cell, or with it one digit",
            ),
            _ => custom(
                json!({"ends": [first, last], "part": between}),
                &format!("sum(part) + min(ends) <= max(ends) or sum(part) + sum(ends) <= {largest}"),
                "arrow in fog: one end is its circle, or all that shows makes no more than one digit",
            ),
        })
    }
}
