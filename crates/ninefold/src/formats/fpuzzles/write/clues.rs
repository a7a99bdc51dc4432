//! The rules that f-puzzles states one by one. Each function gives `None` for a rule that it cannot hold.

use serde_json::{Value, json};

use super::{Keys, Viewer, is_everywhere, name, names};
use crate::{
    formats::{export::square::Square, fpuzzles::names::key_of, patterns},
    grid::Cell,
    model::Primitive,
    rules::{
        Arrow, CellClue, CellKind, Descriptor, Dot, Edge, EdgeKind, Line, LineKind, LineStyle, Negative,
        NegativeOf, Outside, OutsideKind, PairOp, Reach, Rule, Side, Sum, SumKind,
        arrow::ARROW,
        edge::{DIFFERENCE, RATIO, XV},
        neighbours::{ANTI_KING, ANTI_KNIGHT},
        shape::{rectangle, sorted, touch},
        sum::LITTLE_KILLER,
    },
};

pub(super) fn write(index: usize, rule: &Rule, square: &mut Square, keys: &mut Keys) -> Option<()> {
    let kind = rule.descriptor();
    match rule {
        // A total of 0 would be taken for none.
        Rule::Cage(cage) if cage.sum != Some(0) => {
            let mut entry = json!({"cells": names(&cage.cells)});
            cage.sum.into_iter().for_each(|sum| entry["value"] = sum.to_string().into());
            keys.add(key_of(kind)?, entry);
        }
        Rule::Line(rule) if square.is_ordinary(rule) => line(rule, square.size, keys)?,
        Rule::Arrow(rule) => arrow(rule, keys)?,
        Rule::Edge(rule) => edge(rule, keys)?,
        Rule::Sum(rule @ Sum { kind: SumKind::LittleKiller(side), .. }) => {
            little_killer(rule, *side, square, keys)?
        }
        Rule::Outside(clue) if square.is_whole(clue) => outside(clue, kind, keys)?,
        Rule::Neighbours(rule) if is_everywhere(rule) => {
            // Cells that share a side share a house, so a king adds only the diagonal pairs.
            let kind = if rule.reach == Reach::Knight { &ANTI_KNIGHT } else { &ANTI_KING };
            let is_chess_move = [Reach::Knight, Reach::King, Reach::Diagonal].contains(&rule.reach);
            keys.raise(key_of(kind).filter(|_| is_chess_move && rule.op == PairOp::Different)?);
        }
        Rule::Cell(CellClue { kind: CellKind::Odd | CellKind::Even, cells }) => {
            let key = key_of(kind)?;
            cells.iter().for_each(|&cell| keys.add(key, json!({"cell": name(cell)})));
        }
        Rule::Cell(_) | Rule::Negative(Negative { of: NegativeOf::Cell(_), .. }) => {
            for primitive in square.primitives(index) {
                let Primitive::Domain { cell, digits } = primitive else { return None };
                square.restrict(cell, digits);
            }
        }
        Rule::Contains(rule) => {
            let cells = sorted(&rule.cells);
            let fits = cells == rectangle(cells[0], 2, 2) && rule.digits.len() <= 4;
            keys.claim(names(&cells))?;
            keys.add(key_of(kind)?, fits.then(|| json!({"cells": names(&cells), "values": rule.digits}))?);
        }
        Rule::Clones(rule) => {
            for copy in &rule.regions[1..] {
                keys.add(key_of(kind)?, json!({"cells": names(&rule.regions[0]), "cloneCells": names(copy)}));
            }
        }
        // f-puzzles has no key for these, or none that fits what the guards above turned down.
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
        | Rule::Corner(_)
        | Rule::Sum(_)
        | Rule::Outside(_)
        | Rule::Neighbours(_)
        | Rule::Relation(_)
        | Rule::Appears(_)
        | Rule::Isomorphic(_)
        | Rule::Count(_)
        | Rule::DistinctCount(_)
        | Rule::GlobalEntropy(_)
        | Rule::EqualSum(_)
        | Rule::Vudoku(_)
        | Rule::Named(_)
        | Rule::General(_)
        | Rule::Table(_)
        | Rule::Negative(_) => return None,
    }
    Some(())
}

fn line(line: &Line, size: u8, keys: &mut Keys) -> Option<()> {
    let row = line.kind.row();
    let key = key_of(&row.descriptor).filter(|_| (row.fits_fpuzzles)(line, size))?;
    let lines = [names(&line.path())];
    let mut entry = json!({"lines": lines});
    if line.kind == LineKind::Whisper {
        // The extension knows two gaps, and drops a line with any other.
        let (gap, usual) = (line.value(), u64::from(size.div_ceil(2)));
        if keys.viewer == Viewer::FPuzzles && gap != usual && gap != usual - 1 {
            return None;
        }
        entry["value"] = gap.to_string().into();
    }
    keys.add(key, entry);
    keys.legend.note(&row.descriptor);
    if let Some((label, color, width)) = row.fpuzzles_drawing {
        keys.add("line", json!({"lines": lines, "outlineC": color, "width": width, "fromConstraint": label}));
        draw_ends(line, label, color, keys);
    }
    Some(())
}

/// The hollow bulbs and diamonds that tell some lines from the others.
fn draw_ends(line: &Line, label: &str, color: &str, keys: &mut Keys) {
    let ends = line.ends();
    let (key, cells, side, angle) = match line.kind.row().style {
        LineStyle::Thermometer { .. } => ("circle", &ends[..1], 0.8, 0),
        LineStyle::Circles { .. } => ("circle", &ends[..], 0.8, 0),
        LineStyle::Diamonds => ("rectangle", &ends[..], 0.6, 45),
        LineStyle::Band { .. } => return,
    };
    for &cell in cells {
        let shape = json!({
            "cells": [name(cell)], "baseC": "#FFFFFF", "outlineC": color, "width": side, "height": side,
            "angle": angle, "fromConstraint": label,
        });
        keys.add(key, shape);
    }
}

fn arrow(Arrow { bulb, shafts }: &Arrow, keys: &mut Keys) -> Option<()> {
    let line = |shaft: &Vec<Cell>| {
        let start = bulb.iter().find(|&&cell| touch(cell, shaft[0]))?;
        Some(names(&[&[*start], shaft.as_slice()].concat()))
    };
    let lines: Vec<_> = shafts.iter().map(line).collect::<Option<_>>()?;
    let key = key_of(&ARROW)?;
    bulb.is_sorted().then(|| keys.add(key, json!({"cells": names(bulb), "lines": lines})))
}

fn edge(edge: &Edge, keys: &mut Keys) -> Option<()> {
    let cells = names(&edge.cells);
    keys.claim(names(&sorted(&edge.cells)))?;
    let (key, entry) = match edge.kind {
        EdgeKind::Kropki(Dot::White) => (key_of(&DIFFERENCE)?, json!({"cells": cells})),
        EdgeKind::Kropki(Dot::Black) => (key_of(&RATIO)?, json!({"cells": cells})),
        EdgeKind::Difference(value @ 1..) | EdgeKind::Ratio(value @ 1..) => {
            (key_of(edge.kind.descriptor())?, json!({"cells": cells, "value": value.to_string()}))
        }
        EdgeKind::Xv(letter) => (key_of(&XV)?, json!({"cells": cells, "value": letter.name()})),
        EdgeKind::Less if keys.viewer == Viewer::SudokuPad => ("text", inequality_sign(edge.cells)),
        EdgeKind::Less => {
            let thermometer = LineKind::Thermo.descriptor();
            keys.legend.note(thermometer);
            (key_of(thermometer)?, json!({"lines": [cells]}))
        }
        EdgeKind::Difference(_) | EdgeKind::Ratio(_) | EdgeKind::Sum(_) | EdgeKind::Product(_) => {
            return None;
        }
    };
    keys.add(key, entry);
    Some(())
}

fn inequality_sign(cells @ [smaller, larger]: [Cell; 2]) -> Value {
    let (down, right) = smaller.step_to(larger);
    let sign = if down + right > 0 { "<" } else { ">" };
    let angle = if down == 0 { 0 } else { 90 };
    json!({"cells": names(&cells), "value": sign, "fontC": "#000000", "size": 0.9, "angle": angle})
}

/// The place in the margin from which this step leads to `first`.
fn margin(first: Cell, (down, right): (i32, i32)) -> String {
    format!("R{}C{}", i32::from(first.row()) - down, i32::from(first.col()) - right)
}

/// The clue must run diagonally to the far rim, since f-puzzles works its cells out from the direction.
fn little_killer(rule: &Sum, side: Side, square: &Square, keys: &mut Keys) -> Option<()> {
    let (inward, first) = (side.inward(), rule.cells[0]);
    let fits = |&(_, step): &(&str, (i32, i32))| {
        (step.0 == inward.0 || step.1 == inward.1)
            && patterns::ray(&square.document.board, first, step) == rule.cells
    };
    let (direction, step) =
        [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))].into_iter().find(fits)?;
    let (cell, cells, value) = (margin(first, step), names(&rule.cells), rule.sum.to_string());
    keys.claim(vec![cell.clone()])?;
    keys.add(
        key_of(&LITTLE_KILLER)?,
        json!({"cell": cell, "cells": cells, "direction": direction, "value": value}),
    );
    Some(())
}

fn outside(clue: &Outside, kind: &Descriptor, keys: &mut Keys) -> Option<()> {
    let cell = margin(clue.cells[0], clue.side.inward());
    let (value, twin) = match clue.kind {
        OutsideKind::Sandwich(sum) => (sum, None),
        OutsideKind::XSum(sum) => (sum, Some(("X Sum", "#B02020"))),
        OutsideKind::Skyscraper(seen) => (seen, Some(("Skyscraper", "#1A56B0"))),
        OutsideKind::Rossini(_) | OutsideKind::FirstSeen { .. } => return None,
    };
    let value = value.to_string();
    keys.claim(vec![cell.clone()])?;
    keys.legend.note(kind);
    keys.add(key_of(kind)?, json!({"cell": cell, "value": value}));
    if let Some((label, color)) = twin {
        keys.add(
            "text",
            json!({"cells": [cell], "value": value, "fontC": color, "size": 0.7, "fromConstraint": label}),
        );
    }
    Some(())
}
