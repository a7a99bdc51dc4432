//! A puzzle as it shows: the rules and givens that are lit, and what can be told from the lit part of a clue.
//!
//! The view is made by editing the document's JSON, so it is a puzzle like any other, and whatever is said of it
//! can name nothing that is hidden.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Light;
use crate::{
    document::Document,
    error::Result,
    grid::Cell,
    rules::{Arrow, Cage, Line, LineKind, Measure, Named, NamedKind, NegativeOf, Rule},
};

/// The most cells of a part of a cage whose combinations are worked out. By hand: they are compiled to a table.
const MOST_COMBINED: usize = 4;

pub(crate) struct View {
    pub document: Document,
    /// For each of its rules, the index of the puzzle's rule that it is, or is part of.
    pub origins: Vec<usize>,
}

impl View {
    pub fn of(whole: &Document, light: &Light) -> Result<Self> {
        let board = &whole.board;
        let givens = board
            .fill(|at| whole.givens.entries()[at].filter(|_| light.shows(board.cell_at(at))).unwrap_or(0));
        let mut lit =
            Document { givens, solution: None, meta: None, decorations: None, ext: None, ..whole.clone() };
        lit.candidates.retain(|&cell, _| light.shows(cell));
        lit.placed.retain(|&cell, _| light.shows(cell));
        let mut value = lit.to_value();
        let (mut origins, mut rules) = (Vec::new(), Vec::new());
        for (index, rule) in whole.rules.iter().enumerate() {
            let parts = Sight { whole, light, entry: value["rules"][index].take() }.parts(rule);
            origins.extend(parts.iter().map(|_| index));
            rules.extend(parts);
        }
        value["rules"] = rules.into();
        Ok(Self { document: Document::read(&value)?, origins })
    }
}

struct Sight<'a> {
    whole: &'a Document,
    light: &'a Light,
    /// The rule as it is written.
    entry: Value,
}

impl Sight<'_> {
    /// The rules that stand for one.
    fn parts(mut self, rule: &Rule) -> Vec<Value> {
        match rule {
            Rule::Fog(_) => Vec::new(),
            Rule::Negative(negative) if negative.of != NegativeOf::Rossini && !self.light.is_whole() => {
                let area = rule.scope(&self.whole.board);
                let rim = negative.absent_edge().map_or_else(Vec::new, |_| self.on_rim(&area));
                [self.on_lit("area", area), rim].concat()
            }
            Rule::YinYang(_) => {
                for key in ["shaded", "unshaded"] {
                    self.keep_lit(key);
                }
                vec![self.entry]
            }
            _ if self.light.shows_rule(rule) => vec![self.entry],
            Rule::Cell(clue) => self.on_lit("cells", clue.cells.clone()),
            Rule::DivisionClue(clue) if !matches!(clue.measure, Measure::Differ | Measure::Same) => {
                self.on_lit("cells", clue.cells.clone())
            }
            Rule::Named(named) => self.of_named(named),
            Rule::Cage(cage) => self.of_cage(cage),
            Rule::Region(region) => {
                self.patches(&region.cells, false).iter().filter_map(|cells| distinct(cells)).collect()
            }
            Rule::Line(line) => self.of_line(line),
            Rule::Arrow(arrow) => self.of_arrow(arrow),
            Rule::Custom(custom) => custom.each.as_ref().map_or_else(Vec::new, |each| self.of_lists(each)),
            _ => Vec::new(),
        }
    }

    fn with(&self, key: &str, value: Value) -> Value {
        let mut entry = self.entry.clone();
        entry[key] = value;
        entry
    }

    /// Whether every cell in a name or a list is lit.
    fn shows(&self, cells: &Value) -> bool {
        match cells {
            Value::Array(list) => list.iter().all(|item| self.shows(item)),
            name => {
                name.as_str().and_then(|name| name.parse().ok()).is_some_and(|cell| self.light.shows(cell))
            }
        }
    }

    fn lit_among(&self, list: &Value) -> Vec<Value> {
        list.as_array().into_iter().flatten().filter(|item| self.shows(item)).cloned().collect()
    }

    fn keep_lit(&mut self, key: &str) {
        let lit = self.lit_among(&self.entry[key]);
        if let Some(members) = self.entry.as_object_mut() {
            members.shift_remove(key);
            members.extend((!lit.is_empty()).then(|| (key.to_owned(), Value::from(lit))));
        }
    }

    fn on_lit(&self, key: &str, mut cells: Vec<Cell>) -> Vec<Value> {
        cells.retain(|&cell| self.light.shows(cell));
        if cells.is_empty() { Vec::new() } else { vec![self.with(key, json!(cells))] }
    }

    /// A negative on the sides between lit and fogged cells, where a mark would show.
    fn on_rim(&self, area: &[Cell]) -> Vec<Value> {
        let around = |&cell: &Cell| {
            let fogged = self.sides(cell).filter(|side| !self.light.shows(*side) && area.contains(side));
            let star = BTreeSet::from_iter(fogged.chain([cell]));
            (star.len() > 1).then(|| self.with("area", json!(star)))
        };
        area.iter().filter(|&&cell| self.light.shows(cell)).filter_map(around).collect()
    }

    /// A `custom` rule that holds for `each` of several lists, on those that are lit.
    fn of_lists(&self, each: &str) -> Vec<Value> {
        let mut cells = self.entry["cells"].clone();
        let lit = self.lit_among(&cells[each]);
        let is_any = !lit.is_empty();
        cells[each] = lit.into();
        let is_lit = cells.as_object().is_some_and(|lists| lists.values().all(|list| self.shows(list)));
        if is_any && is_lit { vec![self.with("cells", cells)] } else { Vec::new() }
    }

    fn sides(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .filter_map(move |step| self.whole.board.step(cell, step))
    }

    /// The side-connected parts of the lit cells, each in reading order. A shape that `is_outlined` is also seen to
    /// enter the fogged cells beside them.
    fn patches(&self, cells: &[Cell], is_outlined: bool) -> Vec<Vec<Cell>> {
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

    /// Marks that each stand alone, and a cage whose ban holds on any part of it.
    fn of_named(&self, named: &Named) -> Vec<Value> {
        match named.kind {
            NamedKind::ColumnIndex | NamedKind::RowIndex | NamedKind::Friendly => {
                self.on_lit("cells", named.cells.clone())
            }
            NamedKind::RellikCage => {
                let label = named.cells.iter().copied().min().filter(|&first| self.light.shows(first));
                let of_patch = |patch: Vec<Cell>| match patch.first() == label.as_ref() {
                    true => Some(self.with("cells", json!(patch))),
                    false => distinct(&patch),
                };
                self.patches(&named.cells, true).into_iter().filter_map(of_patch).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A cage's total is written in its first cell.
    fn of_cage(&self, cage: &Cage) -> Vec<Value> {
        let patches = self.patches(&cage.cells, true);
        let first = cage.cells.iter().copied().min().filter(|&first| self.light.shows(first));
        let labelled = patches.first().filter(|patch| patch.first() == first.as_ref());
        let mut parts: Vec<_> = patches.iter().filter_map(|cells| distinct(cells)).collect();
        let Some((patch, sum)) = labelled.zip(cage.sum) else { return parts };
        let is_unseen = |cell: &Cell| !self.light.shows(*cell);
        let mut beyond = patch.iter().copied().filter(is_unseen).flat_map(|cell| self.sides(cell));
        if patch.len() == cage.cells.len()
            && !beyond.any(|cell| is_unseen(&cell) && cell > patch[0] && !patch.contains(&cell))
        {
            return vec![self.entry.clone()];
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

    /// Each lit stretch, with the fogged cell that the line is seen to enter at either end.
    fn of_line(&self, line: &Line) -> Vec<Value> {
        let (path, mut parts, mut start) = (line.path(), Vec::new(), 0_usize);
        for run in path.chunk_by(|&a, &b| self.light.shows(a) == self.light.shows(b)) {
            let end = start + run.len();
            if self.light.shows(run[0]) {
                let stretch = &path[start.saturating_sub(1)..path.len().min(end + 1)];
                parts.extend(self.of_stretch(line, stretch, [start == 0, end == path.len()]));
            }
            start = end;
        }
        parts
    }

    fn of_stretch(&self, line: &Line, cells: &[Cell], shows_ends: [bool; 2]) -> Option<Value> {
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
            LineKind::Thermo if !shows_an_end => Some(either_way("<", ">")),
            LineKind::SlowThermo if !shows_an_end => Some(either_way("<=", ">=")),
            LineKind::RegionSum if !line.closed => self.of_pieces(cells, shows_ends),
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

    fn of_arrow(&self, arrow: &Arrow) -> Vec<Value> {
        let of_shaft = |shaft: &Vec<Cell>| match shaft.iter().position(|&cell| !self.light.shows(cell)) {
            None => Some(self.with("lines", json!([shaft]))),
            Some(entered) => (arrow.bulb.len() == 1).then(|| {
                let cells = json!({"bulb": arrow.bulb, "part": shaft[..=entered]});
                custom(cells, "sum(part) <= bulb", "arrow in fog: what shows makes no more than the circle")
            }),
        };
        let is_lit = arrow.bulb.iter().all(|&cell| self.light.shows(cell));
        let heads = arrow.shafts.iter().filter(|_| arrow.bulb.len() == 1);
        let heads = heads.filter_map(|shaft| self.of_head(&[&arrow.bulb[..], shaft].concat()));
        arrow.shafts.iter().filter(|_| is_lit).filter_map(of_shaft).chain(heads).collect()
    }

    /// The lit end of the `path` from a circle. It comes out of a fogged cell, which is the circle or more of the arrow.
    fn of_head(&self, path: &[Cell]) -> Option<Value> {
        let entered =
            path.iter().rposition(|&cell| !self.light.shows(cell)).filter(|&at| at + 1 < path.len())?;
        let largest = self.whole.board.range().highest();
        Some(custom(
            json!({"next": [path[entered]], "part": path[entered + 1..]}),
            &format!("sum(part) == next or sum(part) + next <= {largest}"),
            "arrowhead in fog: what shows makes the next cell, or with it one digit",
        ))
    }
}

fn distinct(cells: &[Cell]) -> Option<Value> {
    (cells.len() > 1).then(|| json!({"type": "cage", "cells": cells}))
}

fn custom(cells: Value, holds: &str, label: &str) -> Value {
    json!({"type": "custom", "cells": cells, "holds": holds, "label": label})
}
