//! The built-in constraints of SudokuMaker, by their numbers.

use serde_json::{Value, json};

use super::{FORMAT, ROWS_AND_COLUMNS, dots, drawings, fog, places};
use crate::{
    error::{Error, Result},
    formats::{
        import::{
            builder::Import,
            lenient::{self, is_absent, member, needed},
            not_read,
            unread::quote,
        },
        patterns,
    },
    grid::{Cell, Digits},
    json::reading,
    rules::{LineKind, shape::sorted},
};

const GIVENS: u64 = 0;
pub(super) const REGIONS: u64 = 1;

pub(super) fn read(entry: &Value, import: &mut Import) -> Result<()> {
    let first = import.rules.len();
    read_rules(entry, import)?;
    if import.rules[first..].iter().all(|rule| rule["type"] == "line" || rule["type"] == "cage") {
        let style = &entry["style"];
        let inks = [&style["color"], &style["lines"]["color"], &style["cage"]["color"]];
        import.color_rules(first, inks.into_iter().find(|ink| ink.is_string()).unwrap_or(&Value::Null));
    }
    Ok(())
}

fn read_rules(entry: &Value, import: &mut Import) -> Result<()> {
    let diagonals = || patterns::diagonals(import.board.rows() as u8);
    match needed(entry, "type", reading::natural)? {
        GIVENS | ROWS_AND_COLUMNS | fog::FOG | fog::CLEARING => Ok(()),
        REGIONS => import.regions("extra", &places::regions(entry, &import.board)?),
        10 | 11 if import.board.rows() != import.board.cols() => {
            Err(not_read(FORMAT, "diagonal of an oblong grid"))
        }
        10 => import.regions("diagonal", &diagonals()[..1]),
        11 => import.regions("diagonal", &diagonals()[1..]),
        12 => import.neighbours("antiking"),
        13 => import.neighbours("antiknight"),
        14 => import.disjoint_groups(),
        15 => import.neighbours("nonconsecutive"),
        16 => global_groups(entry, import),
        100 => marked(entry, import, |cells, import| parity("even", cells, import)),
        101 => marked(entry, import, |cells, import| parity("odd", cells, import)),
        102 => marked(entry, import, |cells, import| import.extremes(cells, true)),
        103 => marked(entry, import, |cells, import| import.extremes(cells, false)),
        dots::DIFFERENCE | dots::RATIO | dots::SUM => {
            each(entry, "clues", import, |clue, import| dots::read(&entry["type"], clue, import))
        }
        300 if is_absent(&entry["slow"]) => lines(LineKind::Thermo, None, entry, "thermometers", import),
        300 => lines(LineKind::SlowThermo, None, entry, "thermometers", import),
        301 => each(entry, "cages", import, cage),
        302 => each(entry, "groups", import, clones),
        304 => each(entry, "cages", import, look_and_say),
        303 => each(entry, "clues", import, quadruple),
        305 => marked(entry, import, |cells, import| import.regions("extra", &[sorted(cells)])),
        400 => lines(LineKind::Renban, None, entry, "lines", import),
        401 => {
            let gap = needed(entry, "minDifference", lenient::number)?;
            lines(LineKind::Whisper, Some(gap), entry, "lines", import)
        }
        402 => lines(LineKind::Palindrome, None, entry, "lines", import),
        403 => lines(LineKind::Between, None, entry, "lines", import),
        404 if is_absent(&entry["singleRegionTotals"]) => {
            lines(LineKind::RegionSum, None, entry, "lines", import)
        }
        404 => each(entry, "lines", import, |line, import| {
            let cells = places::cells(line, &import.board)?;
            import.box_totals(&cells)
        }),
        405 => lines(LineKind::Sequence, None, entry, "lines", import),
        407 => lines(LineKind::Lockout, Some(u64::from(import.size() / 2)), entry, "lines", import),
        406 => group_lines(entry, import),
        408 => each(entry, "bulbsWithArrows", import, arrow),
        409 => lines(LineKind::DoubleArrow, None, entry, "lines", import),
        500 => each(entry, "clues", import, little_killer),
        501 => each(entry, "clues", import, |clue, import| outside("sandwich", clue, import)),
        502 => each(entry, "clues", import, |clue, import| outside("xsum", clue, import)),
        503 => each(entry, "clues", import, |clue, import| outside("skyscraper", clue, import)),
        504 => each(entry, "clues", import, |clue, import| outside("numbered_room", clue, import)),
        600 => marked(entry, import, |cells, import| import.indexers(cells, true)),
        601 => marked(entry, import, |cells, import| import.indexers(cells, false)),
        1000 => {
            let name = [&entry["name"], &entry["definition"]["name"]].into_iter().find_map(Value::as_str);
            import.unread.remark(format!("the script {}", quote(name.unwrap_or_default())));
            Ok(())
        }
        2000 => drawings::lines(entry, import),
        2001 => each(entry, "cages", import, |cage, import| drawings::cage(cage, &entry["style"], import)),
        2002 => drawings::symbols(entry, import),
        other => Err(not_read(FORMAT, &format!("of type {other}"))),
    }
}

fn each(
    entry: &Value,
    key: &str,
    import: &mut Import,
    read: impl Fn(&Value, &mut Import) -> Result<()>,
) -> Result<()> {
    let mut items = member(entry, key, reading::array)?.unwrap_or_default().iter().enumerate();
    items.try_for_each(|(index, item)| read(item, import).map_err(|error| error.under_item(index).under(key)))
}

fn marked(
    entry: &Value,
    import: &mut Import,
    add: impl Fn(&[Cell], &mut Import) -> Result<()>,
) -> Result<()> {
    let cells = member(entry, "cells", |cells| places::cells(cells, &import.board))?;
    cells.map_or(Ok(()), |cells| add(&cells, import))
}

fn parity(kind: &str, cells: &[Cell], import: &mut Import) -> Result<()> {
    import.rule(json!({"type": "cell", "kind": kind, "cells": sorted(cells)}))
}

fn lines(kind: LineKind, value: Option<u64>, entry: &Value, key: &str, import: &mut Import) -> Result<()> {
    each(entry, key, import, |line, import| {
        let cells = places::cells(line, &import.board)?;
        import.line(kind, value, &cells)
    })
}

/// A total of 0 is none.
fn cage(cage: &Value, import: &mut Import) -> Result<()> {
    let sum = member(cage, "value", lenient::number)?.filter(|&sum| sum != 0);
    marked(cage, import, |cells, import| import.cage(cells, sum))
}

/// A group's cells have one digit.
fn clones(group: &Value, import: &mut Import) -> Result<()> {
    let cells = places::cells(group, &import.board)?;
    if cells.len() < 2 {
        return Ok(());
    }
    import.rule(json!({"type": "clone", "regions": Vec::from_iter(cells.chunks(1))}))
}

/// The label is pairs of a count and a digit.
fn look_and_say(cage: &Value, import: &mut Import) -> Result<()> {
    let label = lenient::text(&cage["value"]).unwrap_or_default();
    let figures: Option<Vec<u32>> = label.chars().map(|symbol| symbol.to_digit(10)).collect();
    let Some(figures) = figures.filter(|figures| !figures.is_empty() && figures.len() % 2 == 0) else {
        return drawings::cage(cage, &Value::Null, import);
    };
    let counts = Vec::from_iter(figures.chunks(2).map(|pair| [pair[1], pair[0]]));
    marked(cage, import, |cells, import| {
        import.rule(json!({"type": "count", "counts": counts, "cells": sorted(cells), "label": label}))
    })
}

fn quadruple(clue: &Value, import: &mut Import) -> Result<()> {
    let cells = needed(clue, "corner", |corner| places::corner(corner, &import.board))?;
    let digits = member(clue, "digits", |digits| reading::digits(digits, &import.board))?;
    digits.map_or(Ok(()), |digits| import.rule(json!({"type": "contains", "digits": digits, "cells": cells})))
}

/// Each shaft starts in the bulb.
fn arrow(arrow: &Value, import: &mut Import) -> Result<()> {
    let bulb = needed(arrow, "bulbCells", |cells| places::cells(cells, &import.board))?;
    let lines = member(arrow, "arrows", |lines| places::lines(lines, &import.board))?.unwrap_or_default();
    let shafts: Vec<&[Cell]> =
        lines.iter().filter_map(|line| line.get(1..)).filter(|shaft| !shaft.is_empty()).collect();
    if bulb.is_empty() || shafts.is_empty() {
        import.draw("arrow without a shaft", []);
        return Ok(());
    }
    import.arrow(&bulb, &shafts)
}

fn little_killer(clue: &Value, import: &mut Import) -> Result<()> {
    let Some(sum) = member(clue, "value", lenient::number)? else { return Ok(()) };
    let (side, cells) = places::diagonal(clue, &import.board)?;
    import.little_killer(side, &cells, sum)
}

fn outside(kind: &str, clue: &Value, import: &mut Import) -> Result<()> {
    let Some(value) = member(clue, "value", lenient::number)? else { return Ok(()) };
    let (side, number) = needed(clue, "outerCell", |place| places::beside(place, &import.board))?;
    import.outside(kind, side, number, value)
}

/// Sets of digits that split them all. In each number, bit `d` stands for the digit `d`.
fn groups(entry: &Value, import: &Import) -> Result<Vec<Digits>> {
    let all = import.board.all_digits();
    let group = |mask| Ok(Digits((reading::natural(mask)? >> import.board.range().lowest()) as u32) & all);
    let groups = needed(entry, "groups", |masks| reading::list(masks, 1, group))?;
    let is_split = all.iter().all(|digit| groups.iter().filter(|group| group.contains(digit)).count() == 1);
    if !is_split || groups.contains(&Digits::NONE) {
        return Err(Error::unsupported("these groups do not hold each digit once").under("groups"));
    }
    Ok(groups)
}

/// With n groups, any n cells in a row on the line come from different ones.
fn group_lines(entry: &Value, import: &mut Import) -> Result<()> {
    let groups = groups(entry, import)?;
    let range = import.board.range();
    let listed: Vec<Vec<u8>> = groups.iter().map(|&group| range.digits_of(group).collect()).collect();
    let all = import.board.all_digits();
    let apart = |group: &Digits| {
        let others = all - *group;
        group.iter().flat_map(move |digit| {
            others.iter().map(move |other| [digit, other].map(|index| range.digit(index)))
        })
    };
    let allowed: Vec<[u8; 2]> = groups.iter().flat_map(apart).collect();
    each(entry, "lines", import, |line, import| {
        let cells = places::cells(line, &import.board)?;
        let is_loop = cells.len() > 2 && cells.first() == cells.last();
        if groups.len() == 3 && cells.len() > 1 && !is_loop {
            return import
                .rule(json!({"type": "line", "kind": "entropic", "groups": listed, "cells": cells}));
        }
        let length = cells.len() - usize::from(is_loop);
        let near =
            (0..length).flat_map(|at| (at + 1..at + groups.len().min(length)).map(move |later| (at, later)));
        let pairs = near
            .filter(|&(_, later)| is_loop || later < length)
            .map(|(at, later)| [cells[at], cells[later % length]]);
        import.relation("allowed", json!([allowed]), &pairs.collect::<Vec<_>>())
    })
}

/// Each 2×2 block has a digit of each group, which is a rule here for the low, middle and high thirds.
fn global_groups(entry: &Value, import: &mut Import) -> Result<()> {
    let mut groups = groups(entry, import)?;
    groups.sort();
    let third = import.size() / 3;
    let thirds = [0, 1, 2].map(|at| Digits::up_to((at + 1) * third) - Digits::up_to(at * third));
    if groups != thirds {
        return Err(not_read(FORMAT, "global entropy with other groups"));
    }
    import.rule(json!({"type": "global_entropy"}))
}
