//! The builder that foreign readers fill. The strict reader validates its JSON, and a source map turns each refusal
//! into a place in the foreign file.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{drawing, fog::Fog, lenient, lenient::with, unread::Unread};
use crate::{
    document::MAX_RULES,
    error::{Error, Result},
    formats::patterns,
    grid::{Board, Cell, Digits, Grid, usual_box},
    json::MAX_VALUES,
    rules::{
        LineKind, Side,
        shape::{sorted, touch},
    },
};

/// A place in the source: a JSON path or a constraint's name, and a line where that is known.
#[derive(Clone, Default)]
pub(crate) struct SourcePlace {
    pub path: String,
    pub line: Option<u64>,
}

impl SourcePlace {
    pub fn locate(&self, error: Error) -> Error {
        let error = error.at_path(&self.path);
        if let Some(line) = self.line { error.at_line(line) } else { error }
    }
}

/// One thing that the source only draws.
pub(super) struct Drawn {
    /// What it is counted as if it stays unread.
    pub sort: String,
    pub pictures: Vec<Value>,
    /// The cells and the label, if it is a cage that could be a rule.
    pub cage: Option<(Vec<Cell>, String)>,
}

pub(crate) struct Import {
    pub board: Board,
    /// By position, a digit's index or 0 for a blank. So are `entered`, a player's digits, and `solution`.
    pub givens: Vec<u8>,
    pub entered: Vec<u8>,
    pub solution: Vec<u8>,
    pub warnings: Vec<String>,
    /// Where the rules and drawings that are added now come from.
    pub place: SourcePlace,
    pub unread: Unread,
    /// Whether the grid has no boxes, in a format where that does not make it a Latin square.
    pub lacks_boxes: bool,
    pub candidates: BTreeMap<Cell, Digits>,
    pub rules: Vec<Value>,
    pub rule_places: Vec<SourcePlace>,
    pub meta: Map<String, Value>,
    /// Further keys of the document, such as `layers`.
    pub members: Map<String, Value>,
    pub fog: Option<Fog>,
    pub(super) drawn: Vec<Drawn>,
    pictures: usize,
    pub(super) boxes: Vec<Vec<Cell>>,
    values: usize,
}

impl Import {
    /// An empty square of `size` digits.
    pub fn square(size: u64) -> Result<Self> {
        if !(1..=Digits::MAX.into()).contains(&size) {
            return Err(Error::unsupported(format!("the size {size} is not from 1 to {}", Digits::MAX)));
        }
        let empty = Grid::new(size as u16, size as u16, vec![Some(0); (size * size) as usize]);
        Ok(Self::on(Board::of(&empty, size as u8)))
    }

    pub fn on(board: Board) -> Self {
        Self {
            givens: vec![0; board.positions()],
            entered: vec![0; board.positions()],
            solution: Vec::new(),
            warnings: Vec::new(),
            place: SourcePlace::default(),
            candidates: BTreeMap::new(),
            rules: Vec::new(),
            rule_places: Vec::new(),
            values: 0,
            meta: Map::new(),
            members: Map::new(),
            fog: None,
            drawn: Vec::new(),
            pictures: 0,
            unread: Unread::default(),
            lacks_boxes: false,
            boxes: Vec::new(),
            board,
        }
    }

    pub fn size(&self) -> u8 {
        self.board.digits()
    }

    pub fn at(&mut self, path: impl Into<String>) -> &mut Self {
        self.place.path = path.into();
        self
    }

    pub fn meta(&mut self, key: &str, value: &Value) {
        if let Some(text) = lenient::text(value).filter(|text| !text.is_empty()) {
            // Some editors escape the line breaks of the rules twice.
            let text = if key == "rules_text" { text.replace("\\n", "\n") } else { text };
            self.meta.insert(key.into(), text.into());
        }
    }

    pub fn restrict(&mut self, cell: Cell, digits: Digits) {
        *self.candidates.entry(cell).or_insert(digits) &= digits;
    }

    /// Notes a shape and its label under the name of what they look like.
    pub fn draw_shape(&mut self, decorations: impl IntoIterator<Item = Value>) {
        let decorations = Vec::from_iter(decorations);
        if let Some(first) = decorations.first() {
            self.draw(&drawing::name(first), decorations);
        }
    }

    /// Notes one thing of a sort that is only drawn, with its picture if it has one.
    pub fn draw(&mut self, sort: &str, decorations: impl IntoIterator<Item = Value>) {
        self.note(Drawn { sort: sort.into(), pictures: decorations.into_iter().collect(), cage: None });
    }

    /// Notes a cage that the source draws without saying what it means.
    pub fn draw_cage(
        &mut self,
        centers: &[drawing::Point],
        label: &Value,
        ink: &Value,
        cells: Option<Vec<Cell>>,
    ) {
        let total = lenient::number(label).ok().filter(|&total| total != 0);
        let text = lenient::text(label).unwrap_or_default().trim().to_owned();
        self.note(Drawn {
            sort: if total.is_some() { "numbered cage" } else { "drawn cage" }.into(),
            pictures: drawing::cage(centers, label, ink),
            cage: cells.filter(|cells| !cells.is_empty()).map(|cells| (sorted(&cells), text)),
        });
    }

    fn note(&mut self, drawn: Drawn) {
        self.pictures += drawn.pictures.len().max(1);
        if self.pictures > MAX_RULES { self.unread.count(&drawn.sort) } else { self.drawn.push(drawn) }
    }

    /// Gives the rules from this index on the colour that the setter chose, which the words may name.
    pub fn color_rules(&mut self, first: usize, ink: &Value) {
        if let Some(color) = drawing::color(ink).filter(|color| color != "#000000") {
            self.rules[first..].iter_mut().for_each(|rule| rule["style"] = json!({"color": color}));
        }
    }

    /// Adds a rule. A few words of the source can stand for many pairs, so the total is bounded here.
    pub fn rule(&mut self, rule: Value) -> Result<()> {
        self.values += count_values(&rule);
        self.wrap(rule)
    }

    /// Adds a rule made of rules that were added, and so counted, and then taken out again.
    pub fn wrap(&mut self, rule: Value) -> Result<()> {
        self.values += 1;
        if self.values > MAX_VALUES || self.rules.len() == MAX_RULES {
            let cause =
                format!("the rules expand past the limit of {MAX_RULES} rules or {MAX_VALUES} values");
            return Err(Error::unsupported(cause));
        }
        self.rules.push(rule);
        self.rule_places.push(self.place.clone());
        Ok(())
    }

    /// States the rows, the columns and these boxes as briefly as can be.
    pub fn houses(&mut self, boxes: &[Vec<Cell>]) -> Result<()> {
        let mut boxes: Vec<Vec<Cell>> = boxes.iter().map(|cells| sorted(cells)).collect();
        boxes.sort();
        self.boxes.clone_from(&boxes);
        if !boxes.is_empty() && boxes == patterns::boxes(self.size()) {
            return self
                .rule(json!({"type": "box_grid", "origin": "r1c1", "box": usual_box(self.size().into())}));
        }
        self.rule(json!({"type": "grid", "origin": "r1c1"}))?;
        self.boxes(&boxes)
    }

    /// States these boxes, one by one.
    pub fn boxes(&mut self, boxes: &[Vec<Cell>]) -> Result<()> {
        self.boxes = boxes.into();
        boxes.iter().try_for_each(|cells| self.rule(json!({"type": "box", "cells": cells})))
    }

    pub fn regions(&mut self, kind: &str, regions: &[Vec<Cell>]) -> Result<()> {
        regions
            .iter()
            .try_for_each(|cells| self.rule(json!({"type": "region", "kind": kind, "cells": cells})))
    }

    /// Adds regions that follow the usual boxes, which a prime size lacks.
    pub fn pattern(&mut self, kind: &str, pattern: fn(u8) -> Vec<Vec<Cell>>) -> Result<()> {
        if patterns::boxes(self.size()).is_empty() {
            return Err(Error::invalid(format!(
                "this rule needs boxes, and the size {} has none",
                self.size()
            )));
        }
        self.regions(kind, &pattern(self.size()))
    }

    /// Adds a group for each place in a box, counted in reading order, whatever the boxes' shapes.
    pub fn disjoint_groups(&mut self) -> Result<()> {
        if self.boxes.is_empty() {
            return self.pattern("disjoint", patterns::disjoint_groups);
        }
        if self.boxes.iter().any(|cells| cells.len() != usize::from(self.size())) {
            return Err(Error::unsupported("disjoint groups need regions that each hold every digit"));
        }
        let group = |place| self.boxes.iter().map(|cells: &Vec<Cell>| cells[place]).collect::<Vec<Cell>>();
        let groups: Vec<_> = (0..usize::from(self.size())).map(|place| sorted(&group(place))).collect();
        self.regions("disjoint", &groups)
    }

    pub fn neighbours(&mut self, kind: &str) -> Result<()> {
        self.rule(json!({"type": "neighbours", "kind": kind}))
    }

    /// The total of a cage that shows `number`. Some editors write 0 for none, unless its cells could add up to that.
    pub fn total(&self, number: Option<u64>, cells: &[Cell]) -> Option<u64> {
        number.filter(|&sum| sum != 0 || self.board.range().lowest() == 0 && cells.len() == 1)
    }

    pub fn cage(&mut self, cells: &[Cell], sum: Option<u64>) -> Result<()> {
        self.rule(with(json!({"type": "cage", "cells": sorted(cells)}), "sum", sum))
    }

    pub fn group(&mut self, cells: &[Cell], sum: u64) -> Result<()> {
        self.rule(json!({"type": "sum", "kind": "group", "sum": sum, "cells": cells}))
    }

    /// Adds an edge of a kind and its parameter.
    pub fn edge(&mut self, cells: [Cell; 2], kind: &str, key: &str, value: impl Into<Value>) -> Result<()> {
        self.rule(json!({"type": "edge", "kind": kind, key: value.into(), "cells": cells}))
    }

    pub fn less(&mut self, smaller: Cell, larger: Cell) -> Result<()> {
        self.rule(json!({"type": "edge", "kind": "less", "cells": [smaller, larger]}))
    }

    /// Makes each marked cell larger, or smaller, than its unmarked side neighbours.
    pub fn extremes(&mut self, marked: &[Cell], is_maximum: bool) -> Result<()> {
        let marked = sorted(marked);
        for &cell in &marked {
            for step in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                match self.board.step(cell, step).filter(|other| marked.binary_search(other).is_err()) {
                    Some(other) if is_maximum => self.less(other, cell)?,
                    Some(other) => self.less(cell, other)?,
                    None => {}
                }
            }
        }
        Ok(())
    }

    pub fn relation(&mut self, op: &str, params: Value, pairs: &[[Cell; 2]]) -> Result<()> {
        if pairs.is_empty() {
            return Ok(());
        }
        self.rule(json!({"type": "relation", "op": op, "params": params, "pairs": pairs}))
    }

    /// Adds a `sandwich`, `xsum`, `skyscraper` or `numbered_room` clue on the whole row or column with this number.
    pub fn outside(&mut self, kind: &str, side: Side, number: u16, clue: u64) -> Result<()> {
        let key = if matches!(kind, "skyscraper" | "numbered_room") { "value" } else { "sum" };
        let cells = patterns::seen_from(&self.board, side, number);
        self.rule(json!({"type": kind, key: clue, "side": side.name(), "cells": cells}))
    }

    pub fn little_killer(&mut self, side: Side, cells: &[Cell], sum: u64) -> Result<()> {
        self.rule(
            json!({"type": "sum", "kind": "little_killer", "sum": sum, "side": side.name(), "cells": cells}),
        )
    }

    /// Adds a drawn line, which is a loop if it ends where it began.
    pub fn line(&mut self, kind: LineKind, value: Option<u64>, cells: &[Cell]) -> Result<()> {
        if kind == LineKind::RegionSum && cells.len() > 1 && cells.first() == cells.last() {
            return Err(Error::unsupported("a region sum line that is a loop has no exact counterpart here")
                .with_fix("open the loop where it crosses from one region to another"));
        }
        self.line_as_listed(kind, value, cells)
    }

    /// As [`Self::line`], but a region sum line that returns to its first cell counts that cell twice. A line whose
    /// cells do not touch becomes a `relation`, where one says the same.
    pub fn line_as_listed(&mut self, kind: LineKind, value: Option<u64>, cells: &[Cell]) -> Result<()> {
        let (cells, closed) = match cells {
            [] | [_] => return Ok(()),
            [first, _, _, .., last] if first == last && kind.row().may_close => {
                (&cells[..cells.len() - 1], true)
            }
            _ => (cells, false),
        };
        let next = cells.iter().cycle().skip(1);
        let steps = cells.iter().zip(next).map(|(&a, &b)| [a, b]).take(cells.len() - usize::from(!closed));
        let steps: Vec<[Cell; 2]> = steps.collect();
        let jumps = steps.iter().any(|&[a, b]| !touch(a, b));
        match kind.step_op(value.unwrap_or(0)) {
            Some(op) if jumps => self.relation(op.name(), op.params(), &steps),
            None if jumps && kind == LineKind::Palindrome => {
                let mirrored = (0..cells.len() / 2).map(|at| [cells[at], cells[cells.len() - 1 - at]]);
                self.relation("equal", json!([]), &mirrored.filter(|[a, b]| a != b).collect::<Vec<_>>())
            }
            _ => {
                let line = json!({"type": "line", "kind": kind.name(), "closed": closed, "cells": cells});
                self.rule(with(line, "value", value))
            }
        }
    }

    /// Adds an entropic line. There are as many low digits as high, and as nearly a third as can be.
    pub fn entropic(&mut self, cells: &[Cell]) -> Result<()> {
        let size = self.size();
        if size == 9 || cells.len() < 2 {
            return self.line(LineKind::Entropic, None, cells);
        }
        let outer = (size + 1) / 3;
        let groups = [1..=outer, outer + 1..=size - outer, size - outer + 1..=size];
        let groups = groups.map(|group| Vec::from_iter(group.map(|index| self.board.range().digit(index))));
        self.rule(json!({"type": "line", "kind": "entropic", "groups": groups, "cells": cells}))
    }

    /// Adds an arrow whose bulb is read in reading order.
    pub fn arrow(&mut self, bulb: &[Cell], shafts: &[&[Cell]]) -> Result<()> {
        let is_apart = |shaft: &&[Cell]| shaft.first().is_some_and(|&first| !touch(bulb[0], first));
        if bulb.len() == 1 && shafts.iter().any(is_apart) {
            return self.rule(json!({"type": "equal_sum", "segments": ([&[bulb], shafts].concat())}));
        }
        self.rule(json!({"type": "arrow", "bulb": sorted(bulb), "lines": shafts}))
    }

    /// Gives a line one total in each box that it visits, however often.
    pub fn box_totals(&mut self, line: &[Cell]) -> Result<()> {
        let within =
            |cells: &Vec<Cell>| Vec::from_iter(cells.iter().copied().filter(|cell| line.contains(cell)));
        let segments = Vec::from_iter(self.boxes.iter().map(within).filter(|cells| !cells.is_empty()));
        self.rule(json!({"type": "equal_sum", "segments": segments}))
    }

    /// A cell in column c that holds k puts c in column k of its row. `is_by_row` swaps rows and columns.
    pub fn indexers(&mut self, cells: &[Cell], is_by_row: bool) -> Result<()> {
        let turned = |cell: Cell| if is_by_row { Cell::new(cell.col(), cell.row()) } else { cell };
        let numbers = 1..=u16::from(self.size());
        let number_pairs = || numbers.clone().flat_map(|a| numbers.clone().map(move |b| [a, b]));
        for [own, other] in number_pairs().filter(|[own, other]| own != other) {
            let marked = cells.iter().filter(|&&cell| turned(cell).col() == own);
            let pairs: Vec<_> =
                marked.map(|&cell| [cell, turned(Cell::new(turned(cell).row(), other))]).collect();
            if !pairs.is_empty() {
                let allowed: Vec<_> = number_pairs().filter(|&[a, b]| (a == other) == (b == own)).collect();
                self.relation("allowed", json!([allowed]), &pairs)?;
            }
        }
        Ok(())
    }
}

fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(members) => members.values().map(count_values).sum(),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => 0,
    }
}
