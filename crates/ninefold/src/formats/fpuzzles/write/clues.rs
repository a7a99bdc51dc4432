//! The rules that f-puzzles states one by one. Each function gives `None` for a rule that it cannot hold.

use serde_json::{Value, json};

use super::{Keys, Viewer, is_everywhere, name, names};
use crate::{
    formats::{
        export::square::{Square, are_usual_thirds, path},
        fpuzzles::names::LINE_KEYS,
        patterns,
    },
    grid::Cell,
    model::Primitive,
    rules::{
        Arrow, CellClue, CellKind, Dot, Edge, EdgeKind, Line, LineKind, Negative, NegativeOf, Outside,
        OutsideKind, PairOp, Reach, Rule, Side, Sum, SumKind,
        shape::{rectangle, sorted, touch},
    },
};

pub(super) fn write(index: usize, rule: &Rule, square: &mut Square, keys: &mut Keys) -> Option<()> {
    match rule {
        // A total of 0 would be taken for none.
        Rule::Cage(cage) if cage.sum != Some(0) => {
            let mut entry = json!({"cells": names(&cage.cells)});
            cage.sum.into_iter().for_each(|sum| entry["value"] = sum.to_string().into());
            keys.add("killercage", entry);
        }
        Rule::Line(rule) if square.is_ordinary(rule) => line(rule, square.size, keys)?,
        Rule::Arrow(rule) => arrow(rule, keys)?,
        Rule::Edge(rule) => edge(rule, keys)?,
        Rule::Sum(rule @ Sum { kind: SumKind::LittleKiller(side), .. }) => {
            little_killer(rule, *side, square, keys)?
        }
        Rule::Outside(clue) if square.is_whole(clue) => outside(clue, keys)?,
        Rule::Neighbours(rule) if is_everywhere(rule) => {
            // Cells that share a side share a house, so a king adds only the diagonal pairs.
            keys.raise(match (&rule.op, rule.reach) {
                (PairOp::Different, Reach::Knight) => "antiknight",
                (PairOp::Different, Reach::King | Reach::Diagonal) => "antiking",
                _ => return None,
            });
        }
        Rule::Cell(CellClue { kind: kind @ (CellKind::Odd | CellKind::Even), cells }) => {
            let key = if *kind == CellKind::Odd { "odd" } else { "even" };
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
            keys.add("quadruple", fits.then(|| json!({"cells": names(&cells), "values": rule.digits}))?);
        }
        Rule::Clones(rule) => {
            for copy in &rule.regions[1..] {
                keys.add("clone", json!({"cells": names(&rule.regions[0]), "cloneCells": names(copy)}));
            }
        }
        _ => return None,
    }
    Some(())
}

fn line(line: &Line, size: u8, keys: &mut Keys) -> Option<()> {
    let &(key, _) = LINE_KEYS.iter().find(|(_, kind)| *kind == line.kind.name())?;
    let lines = [names(&path(line))];
    let mut entry = json!({"lines": lines});
    let twin = match line.kind {
        LineKind::Thermo | LineKind::Palindrome | LineKind::Between => None,
        LineKind::Whisper(gap) => {
            // The extension knows two gaps, and drops a line with any other.
            let usual = u64::from(size.div_ceil(2));
            if keys.viewer == Viewer::FPuzzles && gap != usual && gap != usual - 1 {
                return None;
            }
            entry["value"] = gap.to_string().into();
            Some(("Whispers", "#67F067", 0.3))
        }
        LineKind::Renban => Some(("Renban", "#C060C0", 0.4)),
        LineKind::RegionSum => Some(("Region Sum Line", "#2ECBFF", 0.25)),
        LineKind::Entropic(ref groups) if are_usual_thirds(groups, size) => {
            Some(("Entropic Line", "#FFB066", 0.3))
        }
        LineKind::Modular(3) => Some(("Modular Line", "#33BBAA", 0.3)),
        LineKind::Zipper => Some(("Zipper Line", "#C9B6F2", 0.3)),
        LineKind::SlowThermo => Some(("Slow Thermometer", "#CFCFCF", 0.5)),
        LineKind::DoubleArrow => Some(("Double Arrow", "#B07840", 0.1)),
        LineKind::Lockout(4) if size == 9 => Some(("Lockout", "#A0A0A0", 0.1)),
        LineKind::Entropic(_) | LineKind::Modular(_) | LineKind::Lockout(_) | LineKind::Parity => {
            return None;
        }
    };
    keys.add(key, entry);
    keys.legend.note_line(&line.kind);
    if let Some((label, color, width)) = twin {
        keys.add("line", json!({"lines": lines, "outlineC": color, "width": width, "fromConstraint": label}));
        draw_ends(line, label, color, keys);
    }
    Some(())
}

/// The hollow bulbs and diamonds that tell some lines from the others.
fn draw_ends(line: &Line, label: &str, color: &str, keys: &mut Keys) {
    let ends = [line.cells[0], line.cells[line.cells.len() - 1]];
    let (key, cells, side, angle) = match line.kind {
        LineKind::SlowThermo => ("circle", &ends[..1], 0.8, 0),
        LineKind::DoubleArrow => ("circle", &ends[..], 0.8, 0),
        LineKind::Lockout(_) => ("rectangle", &ends[..], 0.6, 45),
        _ => return,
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
    bulb.is_sorted().then(|| keys.add("arrow", json!({"cells": names(bulb), "lines": lines})))
}

fn edge(edge: &Edge, keys: &mut Keys) -> Option<()> {
    let cells = names(&edge.cells);
    keys.claim(names(&sorted(&edge.cells)))?;
    let (key, entry) = match edge.kind {
        EdgeKind::Kropki(Dot::White) => ("difference", json!({"cells": cells})),
        EdgeKind::Kropki(Dot::Black) => ("ratio", json!({"cells": cells})),
        EdgeKind::Difference(value @ 1..) | EdgeKind::Ratio(value @ 1..) => {
            (edge.kind.name(), json!({"cells": cells, "value": value.to_string()}))
        }
        EdgeKind::Xv(letter) => ("xv", json!({"cells": cells, "value": letter.name()})),
        EdgeKind::Less if keys.viewer == Viewer::SudokuPad => ("text", inequality_sign(edge.cells)),
        EdgeKind::Less => {
            keys.legend.note_line(&LineKind::Thermo);
            ("thermometer", json!({"lines": [cells]}))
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
        "littlekillersum",
        json!({"cell": cell, "cells": cells, "direction": direction, "value": value}),
    );
    Some(())
}

fn outside(clue: &Outside, keys: &mut Keys) -> Option<()> {
    let cell = margin(clue.cells[0], clue.side.inward());
    let (key, value, twin) = match clue.kind {
        OutsideKind::Sandwich(sum) => ("sandwichsum", sum, None),
        OutsideKind::XSum(sum) => ("xsum", sum, Some(("X Sum", "#B02020"))),
        OutsideKind::Skyscraper(seen) => ("skyscraper", seen, Some(("Skyscraper", "#1A56B0"))),
        OutsideKind::Rossini(_) | OutsideKind::FirstSeen { .. } => return None,
    };
    let value = value.to_string();
    keys.claim(vec![cell.clone()])?;
    keys.legend.note_outside(&clue.kind);
    keys.add(key, json!({"cell": cell, "value": value}));
    if let Some((label, color)) = twin {
        keys.add(
            "text",
            json!({"cells": [cell], "value": value, "fontC": color, "size": 0.7, "fromConstraint": label}),
        );
    }
    Some(())
}
