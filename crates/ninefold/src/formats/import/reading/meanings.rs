//! What each shape of drawing can mean, and the rules that it then stands for.

use serde_json::json;

use super::figures::{Figure, Group, Shape};
use crate::{
    error::{Error, Result},
    formats::{import::builder::Import, patterns},
    grid::Cell,
    rules::{LineKind, shape::touch},
};

/// When a drawing has a meaning although no sentence gives it.
#[derive(Clone, Copy)]
pub(super) enum Custom {
    Never,
    /// Players know the rule from the shape.
    Always,
    /// They know it from the shape in this colour.
    Known(&'static str),
    /// Setters mostly use these colours, but say so.
    Usual(&'static [&'static str]),
}

/// Adds the rules of a group, given the number that the words name.
type Build = fn(&mut Import, &Group, Option<u64>) -> Result<()>;

pub(super) struct Meaning {
    /// As it is told to people.
    pub name: &'static str,
    /// The key of the phrases whose cue speaks of it.
    pub subject: &'static str,
    pub shapes: &'static [Shape],
    pub custom: Custom,
    pub build: Build,
    /// Whether its rules look unlike the drawing, which then stays.
    pub keeps_drawing: bool,
}

const fn meaning(
    name: &'static str,
    subject: &'static str,
    shapes: &'static [Shape],
    custom: Custom,
    build: Build,
) -> Meaning {
    Meaning { name, subject, shapes, custom, build, keeps_drawing: false }
}

const fn undrawn(
    name: &'static str,
    subject: &'static str,
    shapes: &'static [Shape],
    build: Build,
) -> Meaning {
    Meaning { keeps_drawing: true, ..meaning(name, subject, shapes, Custom::Never, build) }
}

const fn worded(name: &'static str, subject: &'static str, build: Build) -> Meaning {
    meaning(name, subject, &[Shape::Words], Custom::Never, build)
}

/// A rule that is common enough to be tried on a puzzle without words.
const fn usual(name: &'static str, subject: &'static str, build: Build) -> Meaning {
    Meaning { custom: Custom::Usual(&[]), ..worded(name, subject, build) }
}

const LINES: &[Shape] = &[Shape::Line, Shape::Dumbbell];
const ALL_DOTS: &str = "negative:kropki:white negative:kropki:black";
const MARKERS: &[Shape] = &[Shape::Circle, Shape::Square, Shape::Tint];

/// Of two that fit equally well, the earlier is tried first.
#[rustfmt::skip]
pub(super) static MEANINGS: &[Meaning] = {
    use Custom::{Always, Known, Never, Usual};
    use Shape::{Arrow, BareCage, Bulb, Circle, Corner, Diagonal, Dot, Dumbbell, Letter, NumberedCage, Outside, Sign, Slanted, Square, Tint};
    &[
        meaning("sums whose digits may repeat", "sum:group !cage", &[NumberedCage], Never, |to, group, _| each(group, |cage| to.group(&cage.cells, cage.numbers[0]))),
        meaning("killer cages", "cage", &[NumberedCage], Always, cages),
        meaning("no repeats", "cage !sum:group", &[BareCage], Usual(&[]), cages),
        meaning("thermometers", "line:thermo", &[Bulb], Always, |to, group, _| lines(to, group, LineKind::Thermo, None)),
        meaning("slow thermometers", "line:slow_thermo", &[Bulb], Never, |to, group, _| lines(to, group, LineKind::SlowThermo, None)),
        meaning("sums in the circle", "arrow", &[Arrow], Always, |to, group, _| each(group, |arrow| to.arrow(&arrow.bulb, &[&arrow.cells]))),
        meaning("between lines", "line:between", &[Dumbbell], Usual(&[]), |to, group, _| lines(to, group, LineKind::Between, None)),
        meaning("double arrows", "line:double_arrow", &[Dumbbell], Never, |to, group, _| lines(to, group, LineKind::DoubleArrow, None)),
        meaning("lockout lines", "line:lockout", &[Dumbbell], Never, |to, group, gap| lines(to, group, LineKind::Lockout, gap.or(Some(4)))),
        meaning("whispers", "line:whisper", LINES, Usual(&["green", "orange"]), whispers),
        Meaning { keeps_drawing: true, ..meaning("branching renban lines", "line:renban", &[Shape::Line], Usual(&["purple", "pink"]), branching_renbans) },
        meaning("renban lines", "line:renban", LINES, Usual(&["purple", "pink"]), |to, group, _| lines(to, group, LineKind::Renban, None)),
        meaning("region sum lines", "line:region_sum", LINES, Usual(&["blue"]), region_sums),
        undrawn("box totals over all visits", "line:region_sum", &[Shape::Line], box_totals),
        meaning("palindromes", "line:palindrome", LINES, Usual(&["grey"]), |to, group, _| lines(to, group, LineKind::Palindrome, None)),
        meaning("entropic lines", "line:entropic", LINES, Usual(&["peach"]), |to, group, _| each(group, |line| to.entropic(&wrapped(&line.cells)))),
        meaning("modular lines", "line:modular", LINES, Usual(&["teal"]), |to, group, _| each(group, |line| to.line(LineKind::Modular, Some(3), &wrapped(&line.cells)))),
        meaning("parity lines", "line:parity", LINES, Usual(&["red"]), |to, group, _| lines(to, group, LineKind::Parity, None)),
        meaning("zipper lines", "line:zipper", LINES, Usual(&["lavender"]), |to, group, _| lines(to, group, LineKind::Zipper, None)),
        meaning("nabner lines", "line:nabner", LINES, Usual(&["gold"]), |to, group, _| lines(to, group, LineKind::Nabner, None)),
        meaning("no repeats", "region:diagonal", &[Diagonal], Always, |to, group, _| each(group, |line| to.regions("diagonal", std::slice::from_ref(&line.cells)))),
        meaning("consecutive digits", "edge:kropki:white", &[Dot], Known("white"), |to, group, _| dots(to, group, "white", "difference")),
        meaning("one digit double the other", "edge:kropki:black", &[Dot], Known("black"), |to, group, _| dots(to, group, "black", "ratio")),
        meaning("X sums to 10 and V to 5", "edge:xv", &[Letter], Always, |to, group, _| each(group, |mark| to.edge(pair(mark), "xv", "letter", if mark.numbers == [10] { "X" } else { "V" }))),
        meaning("inequalities", "edge:less", &[Sign], Always, |to, group, _| each(group, |sign| to.less(sign.cells[0], sign.cells[1]))),
        meaning("quadruples", "contains", &[Corner], Known("white"), |to, group, _| each(group, |clue| to.rule(json!({"type": "contains", "digits": clue.numbers, "cells": clue.cells})))),
        meaning("odd digits", "cell:odd", &[Circle], Usual(&["grey"]), |to, group, _| parity(to, group, "odd")),
        meaning("even digits", "cell:even", &[Square], Usual(&["grey"]), |to, group, _| parity(to, group, "even")),
        undrawn("odd digits", "cell:odd", &[Square, Tint], |to, group, _| parity(to, group, "odd")),
        undrawn("even digits", "cell:even", &[Circle, Tint], |to, group, _| parity(to, group, "even")),
        meaning("counting circles", "count:circles", &[Circle], Never, |to, group, _| to.rule(json!({"type": "count", "kind": "circles", "cells": group.cells()}))),
        meaning("extra regions", "region:extra", &[Tint], Usual(&[]), extra_regions),
        meaning("clones", "clone", &[Tint], Never, |to, group, _| to.rule(json!({"type": "clone", "regions": patches(&group.cells())}))),
        undrawn("larger than their neighbours", "maximum", MARKERS, |to, group, _| to.extremes(&group.cells(), true)),
        undrawn("smaller than their neighbours", "minimum", MARKERS, |to, group, _| to.extremes(&group.cells(), false)),
        undrawn("column indexers", "indexers", MARKERS, |to, group, _| to.indexers(&group.cells(), false)),
        undrawn("row indexers", "indexers", MARKERS, |to, group, _| to.indexers(&group.cells(), true)),
        undrawn("magic squares", "equal_sum", &[Tint, BareCage], magic_squares),
        meaning("little killers", "sum:little_killer", &[Slanted], Always, |to, group, _| outside(to, group, json!({"type": "sum", "kind": "little_killer"}), "sum")),
        meaning("sandwich sums", "sandwich", &[Outside], Usual(&[]), |to, group, _| outside(to, group, json!({"type": "sandwich"}), "sum")),
        meaning("X-sums", "xsum", &[Outside], Never, |to, group, _| outside(to, group, json!({"type": "xsum"}), "sum")),
        meaning("skyscrapers", "skyscraper", &[Outside], Never, |to, group, _| outside(to, group, json!({"type": "skyscraper"}), "value")),
        usual("anti-knight", "neighbours:antiknight", |to, _, _| to.neighbours("antiknight")),
        usual("anti-king", "neighbours:antiking", |to, _, _| to.neighbours("antiking")),
        usual("non-consecutive", "neighbours:nonconsecutive", |to, _, _| to.neighbours("nonconsecutive")),
        usual("disjoint groups", "region:disjoint", |to, _, _| to.disjoint_groups()),
        worded("no repeats on both diagonals", "size diagonals", |to, _, _| to.regions("diagonal", &patterns::diagonals(to.size()))),
        worded("all dots are given", ALL_DOTS, |to, _, _| to.rule(json!({"type": "negative", "of": "kropki"}))),
        // Where only one sort of dot is explained, "all dots" are those.
        worded("all white dots are given", ALL_DOTS, |to, _, _| all_dots(to, "white")),
        worded("all black dots are given", ALL_DOTS, |to, _, _| all_dots(to, "black")),
        worded("all white dots are given", "negative:kropki:white", |to, _, _| all_dots(to, "white")),
        worded("all black dots are given", "negative:kropki:black", |to, _, _| all_dots(to, "black")),
        worded("all X and V are given", "negative:xv", |to, _, _| to.rule(json!({"type": "negative", "of": "xv"}))),
        worded("all X are given", "negative:xv:x", |to, _, _| to.rule(json!({"type": "negative", "of": "xv", "letter": "X"}))),
        worded("all V are given", "negative:xv:v", |to, _, _| to.rule(json!({"type": "negative", "of": "xv", "letter": "V"}))),
    ]
};

fn each(group: &Group, build: impl FnMut(&Figure) -> Result<()>) -> Result<()> {
    group.figures.iter().try_for_each(build)
}

fn misfit() -> Error {
    Error::invalid("the drawings do not have the shape of this rule")
}

fn cages(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    each(group, |cage| import.cage(&cage.cells, cage.numbers.first().copied()))
}

fn lines(import: &mut Import, group: &Group, kind: LineKind, value: Option<u64>) -> Result<()> {
    each(group, |line| import.line(kind, value, &line.cells))
}

/// Unless the words name a gap, orange lines are Dutch and the others German.
fn whispers(import: &mut Import, group: &Group, gap: Option<u64>) -> Result<()> {
    let is_dutch = group.ink.is_some_and(|ink| ink.name() == "orange");
    let usual = u64::from(import.size()).div_ceil(2) - u64::from(is_dutch);
    lines(import, group, LineKind::Whisper, gap.or(Some(usual)))
}

/// A loop goes one step further, so that every three of its cells follow each other somewhere.
fn wrapped(cells: &[Cell]) -> Vec<Cell> {
    [cells, if cells.first() == cells.last() { &cells[1..2] } else { &[] }].concat()
}

/// A loop is opened where it leaves a box.
fn region_sums(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    each(group, |line| {
        let mut cells = line.cells.clone();
        if cells.first() == cells.last() {
            let leaves = |step: &[Cell]| {
                import.boxes.iter().any(|cells| cells.contains(&step[0]) && !cells.contains(&step[1]))
            };
            let exit = cells.windows(2).position(leaves).ok_or_else(misfit)?;
            cells.pop();
            cells.rotate_left(exit + 1);
        }
        import.line(LineKind::RegionSum, None, &cells)
    })
}

/// A line that forks or returns to a cell is no `line`, so every pair of its cells is related.
fn branching_renbans(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    let (networks, joined) = (group.networks(), group.joined());
    let lines = &joined.as_ref().unwrap_or(group).figures;
    let is_simple = |line: &Figure| {
        Cell::first_repeat(&line.cells[1..]).is_none()
            && Cell::first_repeat(&line.cells[..line.cells.len() - 1]).is_none()
    };
    if networks.len() == lines.len() && lines.iter().all(is_simple)
        || networks.iter().any(|cells| cells.len() > import.size().into())
    {
        return Err(misfit());
    }
    networks.iter().try_for_each(|cells| {
        let pairs: Vec<[Cell; 2]> =
            cells.iter().flat_map(|&b| cells.range(..b).map(move |&a| [a, b])).collect();
        import.relation("different", json!([]), &pairs)?;
        import.relation("difference_at_most", json!([cells.len() - 1]), &pairs)
    })
}

fn box_totals(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    group.networks().iter().try_for_each(|line| {
        let within =
            |cells: &Vec<Cell>| Vec::from_iter(cells.iter().copied().filter(|cell| line.contains(cell)));
        let segments: Vec<Vec<Cell>> =
            import.boxes.iter().map(within).filter(|cells| !cells.is_empty()).collect();
        import.rule(json!({"type": "equal_sum", "segments": segments}))
    })
}

fn all_dots(import: &mut Import, color: &str) -> Result<()> {
    import.rule(json!({"type": "negative", "of": "kropki", "color": color}))
}

fn pair(figure: &Figure) -> [Cell; 2] {
    [figure.cells[0], figure.cells[1]]
}

/// `numbered` is the kind of a dot that shows a number.
fn dots(import: &mut Import, group: &Group, color: &str, numbered: &str) -> Result<()> {
    each(group, |dot| match dot.numbers.first() {
        Some(&number) => import.edge(pair(dot), numbered, "value", number),
        None => import.edge(pair(dot), "kropki", "color", color),
    })
}

fn parity(import: &mut Import, group: &Group, kind: &str) -> Result<()> {
    import.rule(json!({"type": "cell", "kind": kind, "cells": group.cells()}))
}

fn outside(import: &mut Import, group: &Group, mut rule: serde_json::Value, key: &str) -> Result<()> {
    each(group, |clue| {
        (rule[key], rule["cells"]) = (json!(clue.numbers[0]), json!(clue.cells));
        rule["side"] = json!(clue.side.map(|side| side.name()));
        import.rule(rule.clone())
    })
}

/// The sets of cells that hang together by their sides, each in reading order.
fn patches(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut patches: Vec<Vec<Cell>> = Vec::new();
    for &cell in cells {
        let is_beside =
            |&other: &Cell| touch(cell, other) && (cell.row() == other.row() || cell.col() == other.col());
        let mut patch: Vec<Cell> =
            patches.extract_if(.., |patch| patch.iter().any(is_beside)).flatten().collect();
        patch.push(cell);
        patch.sort();
        patches.push(patch);
    }
    patches
}

fn extra_regions(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    let (cells, size) = (group.cells(), usize::from(import.size()));
    let regions = if cells.len() == size { vec![cells] } else { patches(&cells) };
    if regions.iter().any(|cells| cells.len() != size) {
        return Err(misfit());
    }
    import.regions("extra", &regions)
}

fn magic_squares(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    patches(&group.cells()).iter().try_for_each(|cells| {
        if *cells != crate::rules::shape::rectangle(cells[0], 3, 3) {
            return Err(misfit());
        }
        import.rule(json!({"type": "equal_sum", "segments": LINES.map(|line| line.map(|at| cells[at]))}))
    })
}
