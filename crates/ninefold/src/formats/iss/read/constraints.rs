//! The constraints of ISS that have an exact counterpart here.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{
    layout::Layout,
    pairs,
    words::{cell, cells, digit, digits, number, unexpected},
};
use crate::{
    error::{Error, Result},
    formats::{
        import::{builder::Import, not_read},
        patterns,
    },
    grid::{Board, Cell},
    rules::{Gesture, LineKind, NamedKind, Side, kinds, outside::SANDWICH, shape::rectangle},
};

pub(super) fn read(name: &str, arguments: &[&str], layout: &Layout, import: &mut Import) -> Result<()> {
    let (size, side) = (import.size(), import.board.rows() as u8);
    let is_square = import.board.rows() == import.board.cols();
    if let Some(kind) = kinds().find(|kind| kind.iss == Some(name)) {
        if let Some(kind) = LineKind::of(kind) {
            return line(kind, arguments, import);
        } else if let Some(kind) = NamedKind::of(kind) {
            return named(kind, arguments, layout, import);
        }
        match (kind.gesture, arguments) {
            // ISS has the entropy rule for 9 digits alone.
            (Gesture::Switch, []) if kind.kind.is_some() || size == 9 => {
                return import.rule(kind.entry().into());
            }
            (Gesture::Ray, [sum, line]) if kind == &SANDWICH => {
                return outside(line, &[*sum], import, |import, side, cells, sum| {
                    // Where a line lacks some digits, the crusts are its smallest and its largest.
                    import.rule(if cells.len() < usize::from(size) && !layout.is_raw {
                        json!({"type": "lunchbox", "sum": sum, "cells": cells})
                    } else {
                        json!({"type": "sandwich", "sum": sum, "side": side.name(), "cells": cells})
                    })
                });
            }
            (Gesture::Ray, [line, clues @ ..]) if kind != &SANDWICH && clues.len() <= 2 => {
                return outside(line, clues, import, |import, side, cells, clue| {
                    let key = kind.parameters[0].key;
                    import.rule(json!({"type": kind.name(), key: clue, "side": side.name(), "cells": cells}))
                });
            }
            _ => {}
        }
    }
    match (name, arguments) {
        ("Diagonal", ["-1"]) if is_square => import.regions("diagonal", &patterns::diagonals(side)[..1]),
        ("Diagonal", ["1"]) if is_square => import.regions("diagonal", &patterns::diagonals(side)[1..]),
        ("Windoku", []) if layout.is_plain => import.pattern("window", patterns::windows),
        ("DisjointSets", []) if layout.is_plain => import.pattern("disjoint", patterns::disjoint_groups),
        ("DisjointSets", []) if !layout.boxes.is_empty() => {
            let group = |place| layout.boxes.iter().map(|cells| cells[place]).collect();
            import.regions("disjoint", &Vec::from_iter((0..layout.boxes[0].len()).map(group)))
        }
        ("Diagonal" | "Windoku" | "DisjointSets", _) => {
            Err(not_read("ISS", &format!("{name} in this form or on this shape")))
        }
        ("Indexing", [way @ ("R" | "C"), rest @ ..]) => {
            let cells = cells(rest, &import.board)?;
            if layout.is_plain {
                return import.indexers(&cells, *way == "R");
            }
            import
                .rule(json!({"type": if *way == "R" { "row_index" } else { "column_index" }, "cells": cells}))
        }
        ("FullRankTies", ["none"]) => import.rule(json!({"type": "distinct_ranks"})),
        ("FullRankTies", ["any" | "only-unclued"]) => Ok(()),
        // This only steers the search.
        ("SearchPriority", _) => Ok(()),
        ("WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan", _) => {
            pairs::read_edges(name, arguments, import)
        }
        ("Pair" | "PairX" | "Binary" | "BinaryX", [key, rest @ ..]) => {
            pairs::read_table(name, key, rest, import)
        }
        ("Arrow", _) => arrow(1, arguments, import),
        ("PillArrow", [length, rest @ ..]) => arrow(number(length)? as usize, rest, import),
        ("LittleKiller", [sum, first]) => {
            let ray = little_killer(cell(first, &import.board)?, &import.board);
            let (side, cells) = ray.ok_or_else(|| unexpected("a cell on the rim", first))?;
            let sum = number(sum)?;
            import.rule(json!({"type": "sum", "kind": "little_killer", "sum": sum, "side": side.name(), "cells": cells}))
        }
        _ => read_set(name, arguments, import),
    }
}

/// The constraints on sets of cells.
fn read_set(name: &str, arguments: &[&str], import: &mut Import) -> Result<()> {
    let board = &import.board;
    let listed = |list: &str| digits(list, board);
    let rule = match (name, arguments) {
        ("Cage", [sum, rest @ ..]) => {
            return import.cage(&cells(rest, board)?, Some(number(sum)?).filter(|&sum| sum != 0));
        }
        ("Sum", [sum, rest @ ..]) => return import.group(&cells(rest, board)?, number(sum)?),
        ("AllDifferent", _) => json!({"type": "region", "kind": "extra", "cells": cells(arguments, board)?}),
        ("CountingCircles", _) => {
            json!({"type": "count", "kind": "circles", "cells": cells(arguments, board)?})
        }
        ("Quad", [corner, values @ ..]) => {
            json!({"type": "contains", "digits": listed(&values.join("_"))?, "cells": rectangle(cell(corner, board)?, 2, 2)})
        }
        ("ContainAtLeast", [values, rest @ ..]) => {
            json!({"type": "contains", "digits": listed(values)?, "cells": cells(rest, board)?})
        }
        ("ContainExact", [values, rest @ ..]) => {
            let mut counts = BTreeMap::new();
            listed(values)?.into_iter().for_each(|digit| *counts.entry(digit).or_insert(0) += 1);
            json!({"type": "count", "counts": Vec::from_iter(counts), "cells": cells(rest, board)?})
        }
        ("LookAndSay", [clue, rest @ ..]) => {
            let count = |at: usize| {
                let (times, value) = clue.get(at..at + 1).zip(clue.get(at + 1..at + 2)).unwrap_or_default();
                Ok((digit(value, board)?, number(times)?))
            };
            let counts: Vec<_> = (0..clue.len()).step_by(2).map(count).collect::<Result<_>>()?;
            json!({"type": "count", "counts": counts, "cells": cells(rest, board)?})
        }
        ("EqualSum", _) => {
            let segments = arguments.split(|word| *word == "-").map(|names| cells(names, board));
            json!({"type": "equal_sum", "segments": segments.collect::<Result<Vec<_>>>()?})
        }
        _ => return Err(not_read("ISS", name)),
    };
    import.rule(rule)
}

fn line(kind: LineKind, arguments: &[&str], import: &mut Import) -> Result<()> {
    let (value, names) = match (kind, arguments) {
        (LineKind::Whisper, [first, ..]) if first.starts_with(['R', 'r']) => (Some(5), arguments),
        (_, [value, names @ ..]) if kind.descriptor().number().is_some() => (Some(number(value)?), names),
        _ => (None, arguments),
    };
    let cells = match names {
        [names @ .., "LOOP"] if kind == LineKind::Sum => {
            let line = json!({"type": "line", "kind": "sum", "value": value, "closed": true, "cells": cells(names, &import.board)?});
            return import.rule(line);
        }
        _ => cells(names, &import.board)?,
    };
    if kind == LineKind::Renban && cells.len() > 1 && cells.first() == cells.last() {
        return Err(Error::invalid("this line names a cell twice, which leaves ISS no solution")
            .with_fix("name each cell of a renban loop once"));
    }
    // In ISS the ends of a lockout line always differ.
    import.line(kind, if kind == LineKind::Lockout { value.max(Some(1)) } else { value }, &cells)
}

fn arrow(bulb_length: usize, names: &[&str], import: &mut Import) -> Result<()> {
    let cells = cells(names, &import.board)?;
    let (bulb, shaft) = cells.split_at(bulb_length.min(cells.len()));
    import.arrow(bulb, &[shaft])?;
    // ISS keeps each later place of a pill to one decimal figure.
    if import.size() > 9 && bulb.len() > 1 {
        let later = &crate::rules::shape::sorted(bulb)[1..];
        import.rule(json!({"type": "cell", "kind": "low", "split": 9, "cells": later}))?;
    }
    Ok(())
}

fn named(kind: NamedKind, arguments: &[&str], layout: &Layout, import: &mut Import) -> Result<()> {
    let mut rule = Value::from(kind.descriptor().entry());
    match (kind.descriptor().gesture, kind.value_key(), arguments) {
        (Gesture::Switch, _, []) => {}
        (Gesture::Ray, Some(key), [line, clues @ ..]) if clues.len() <= 2 => {
            if kind == NamedKind::FullRank {
                rule["ties"] = layout.ranks_may_tie.into();
            }
            return outside(line, clues, import, |import, side, cells, clue| {
                (rule[key], rule["side"], rule["cells"]) = (clue.into(), side.name().into(), json!(cells));
                import.rule(rule.clone())
            });
        }
        (Gesture::Cells | Gesture::Sequence, Some(key), [value, names @ ..]) => {
            (rule[key], rule["cells"]) = (number(value)?.into(), json!(cells(names, &import.board)?));
        }
        (Gesture::Cells, None, _) => rule["cells"] = json!(cells(arguments, &import.board)?),
        _ => return Err(Error::invalid("this constraint has the wrong number of arguments")),
    }
    import.rule(rule)
}

/// `clues` are the one from the left or the top, and then the one from the other end. Either may be empty.
fn outside(
    line: &str,
    clues: &[&str],
    import: &mut Import,
    mut add: impl FnMut(&mut Import, Side, Vec<Cell>, u64) -> Result<()>,
) -> Result<()> {
    let (sides, index, last) = match line.split_at_checked(1) {
        Some(("R" | "r", index)) => ([Side::Left, Side::Right], index, import.board.rows()),
        Some(("C" | "c", index)) => ([Side::Top, Side::Bottom], index, import.board.cols()),
        _ => ([Side::Top; 2], "", 0),
    };
    // Unlike a cell's, this number is decimal.
    let index = index.parse().ok().filter(|index| (1..=last).contains(index));
    let index = index.ok_or_else(|| unexpected("a row or a column of the grid, such as R3", line))?;
    for (side, clue) in sides.into_iter().zip(clues).filter(|(_, clue)| !clue.is_empty()) {
        let cells = patterns::seen_from(&import.board, side, index);
        add(import, side, cells, number(clue)?)?;
    }
    Ok(())
}

/// The side and the diagonal of the little killer that ISS names by this cell.
pub(crate) fn little_killer(first: Cell, board: &Board) -> Option<(Side, Vec<Cell>)> {
    let ways = [
        (first.col() == 1, Side::Left, (1, 1)),
        (first.row() == 1, Side::Top, (1, -1)),
        (first.col() == board.cols(), Side::Right, (-1, -1)),
        (first.row() == board.rows(), Side::Bottom, (-1, 1)),
    ];
    ways.into_iter().find(|way| way.0).map(|(_, side, step)| (side, patterns::ray(board, first, step)))
}
