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
        iss::kinds::{edge_of, kind_of},
        patterns,
    },
    grid::{Board, Cell, DigitRange},
    rules::{
        Descriptor, Gesture, LineKind, NamedKind, Side,
        arrow::{ARROW, ISS_PILL},
        cage::CAGE,
        contains::{CONTAINS, ISS_QUAD},
        count::{CIRCLES, ISS_EXACT, LISTED},
        equal_sum::EQUAL_SUM,
        outside::SANDWICH,
        region::{DIAGONAL, DISJOINT, EXTRA, WINDOW},
        relation::RELATION,
        shape::rectangle,
        sum::{GROUP, LITTLE_KILLER},
    },
};

pub(super) fn read(name: &str, arguments: &[&str], layout: &Layout, import: &mut Import) -> Result<()> {
    let (size, side) = (import.size(), import.board.rows() as u8);
    let is_square = import.board.rows() == import.board.cols();
    let is = |kind: &Descriptor| kind.iss.contains(&name);
    if let [first, rest @ ..] = arguments
        && let Some(kind) = kind_of(&format!("{name}~{first}")).and_then(NamedKind::of)
    {
        return named(kind, rest, layout, import);
    } else if let Some(kind) = edge_of(name) {
        return pairs::read_edges(kind, arguments, import);
    } else if let Some(kind) = kind_of(name) {
        if let Some(kind) = LineKind::of(kind) {
            return line(kind, arguments, import);
        } else if let Some(kind) = NamedKind::of(kind) {
            return named(kind, arguments, layout, import);
        }
        match (kind.gesture, arguments) {
            // ISS has the entropy rule for 1 to 9 alone.
            (Gesture::Switch, []) if kind.kind.is_some() || import.board.range() == DigitRange::up_to(9) => {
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
        (_, ["-1"]) if is(&DIAGONAL) && is_square => {
            import.regions("diagonal", &patterns::diagonals(side)[..1])
        }
        (_, ["1"]) if is(&DIAGONAL) && is_square => {
            import.regions("diagonal", &patterns::diagonals(side)[1..])
        }
        (_, []) if is(&WINDOW) && layout.is_plain => import.pattern("window", patterns::windows),
        (_, []) if is(&DISJOINT) && layout.is_plain => import.pattern("disjoint", patterns::disjoint_groups),
        (_, []) if is(&DISJOINT) && !layout.boxes.is_empty() => {
            let group = |place| layout.boxes.iter().map(|cells| cells[place]).collect();
            import.regions("disjoint", &Vec::from_iter((0..layout.boxes[0].len()).map(group)))
        }
        _ if is(&DIAGONAL) || is(&WINDOW) || is(&DISJOINT) => {
            Err(not_read("ISS", &format!("{name} in this form or on this shape")))
        }
        // The layout has taken this setting.
        ("FullRankTies", ["any" | "only-unclued"]) => Ok(()),
        // This only steers the search.
        ("SearchPriority", _) => Ok(()),
        (_, [key, rest @ ..]) if is(&RELATION) => pairs::read_table(name, key, rest, import),
        (ISS_PILL, [length, rest @ ..]) => arrow(number(length)? as usize, rest, import),
        _ if is(&ARROW) => arrow(1, arguments, import),
        (_, [sum, first]) if is(&LITTLE_KILLER) => {
            let ray = little_killer(cell(first, &import.board)?, &import.board);
            let (side, cells) = ray.ok_or_else(|| unexpected("a cell on the rim", first))?;
            import.little_killer(side, &cells, number(sum)?)
        }
        _ => read_set(name, arguments, import),
    }
}

/// The constraints on sets of cells.
fn read_set(name: &str, arguments: &[&str], import: &mut Import) -> Result<()> {
    let board = &import.board;
    let is = |kind: &Descriptor| kind.iss.contains(&name);
    let listed = |list: &str| digits(list, board);
    let rule = match (name, arguments) {
        (_, [sum, rest @ ..]) if is(&CAGE) => {
            return import.cage(&cells(rest, board)?, Some(number(sum)?).filter(|&sum| sum != 0));
        }
        (_, [sum, rest @ ..]) if is(&GROUP) => return import.group(&cells(rest, board)?, number(sum)?),
        _ if is(&EXTRA) => json!({"type": "region", "kind": "extra", "cells": cells(arguments, board)?}),
        _ if is(&CIRCLES) => {
            json!({"type": "count", "kind": "circles", "cells": cells(arguments, board)?})
        }
        (ISS_QUAD, [corner, values @ ..]) => {
            json!({"type": "contains", "digits": listed(&values.join("_"))?, "cells": rectangle(cell(corner, board)?, 2, 2)})
        }
        (_, [values, rest @ ..]) if is(&CONTAINS) => {
            json!({"type": "contains", "digits": listed(values)?, "cells": cells(rest, board)?})
        }
        (ISS_EXACT, [values, rest @ ..]) => {
            let mut counts = BTreeMap::new();
            listed(values)?.into_iter().for_each(|digit| *counts.entry(digit).or_insert(0) += 1);
            json!({"type": "count", "counts": Vec::from_iter(counts), "cells": cells(rest, board)?})
        }
        (_, [clue, rest @ ..]) if is(&LISTED) => {
            let count = |at: usize| {
                let (times, value) = clue.get(at..at + 1).zip(clue.get(at + 1..at + 2)).unwrap_or_default();
                Ok((digit(value, board)?, number(times)?))
            };
            let counts: Vec<_> = (0..clue.len()).step_by(2).map(count).collect::<Result<_>>()?;
            json!({"type": "count", "counts": counts, "cells": cells(rest, board)?})
        }
        _ if is(&EQUAL_SUM) => {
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
    import.line_as_listed(kind, if kind == LineKind::Lockout { value.max(Some(1)) } else { value }, &cells)
}

fn arrow(bulb_length: usize, names: &[&str], import: &mut Import) -> Result<()> {
    let cells = cells(names, &import.board)?;
    let (bulb, shaft) = cells.split_at(bulb_length.min(cells.len()));
    import.arrow(bulb, &[shaft])?;
    // ISS keeps each later place of a pill to one decimal figure.
    if import.board.range().highest() > 9 && bulb.len() > 1 {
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
        (Gesture::Cells, None, _)
            if layout.is_plain
                && import.board.range().is_usual()
                && [NamedKind::RowIndex, NamedKind::ColumnIndex].contains(&kind) =>
        {
            return import.indexers(&cells(arguments, &import.board)?, kind == NamedKind::RowIndex);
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
