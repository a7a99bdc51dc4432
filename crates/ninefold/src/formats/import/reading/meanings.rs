//! What each shape of drawing can mean, and the rules that it then stands for.

use std::sync::{LazyLock, OnceLock};

use serde_json::json;

use super::{
    group::{Figure, Group, Shape, misfit, patches},
    templates::{TEMPLATES, Template},
};
use crate::{
    error::Result,
    formats::{
        import::{builder::Import, words::Cue},
        patterns,
        patterns::clusters,
    },
    grid::Cell,
    rules::LineKind,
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
type Code = fn(&mut Import, &Group, Option<u64>) -> Result<()>;

#[derive(Clone, Copy)]
pub(super) enum Build {
    Code(Code),
    Template(&'static Template),
}

#[derive(Clone, Copy)]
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
    code: Code,
) -> Meaning {
    Meaning { name, subject, shapes, custom, build: Build::Code(code), keeps_drawing: false }
}

const fn undrawn(
    name: &'static str,
    subject: &'static str,
    shapes: &'static [Shape],
    build: Code,
) -> Meaning {
    Meaning { keeps_drawing: true, ..meaning(name, subject, shapes, Custom::Never, build) }
}

const fn worded(name: &'static str, subject: &'static str, build: Code) -> Meaning {
    meaning(name, subject, &[Shape::Words], Custom::Never, build)
}

/// A rule that is common enough to be tried on a puzzle without words.
const fn usual(name: &'static str, subject: &'static str, build: Code) -> Meaning {
    Meaning { custom: Custom::Usual(&[]), ..worded(name, subject, build) }
}

const LINES: &[Shape] = &[Shape::Line, Shape::Dumbbell, Shape::Headed];
const ALL_DOTS: &str = "negative:kropki:white negative:kropki:black";
const MARKERS: &[Shape] = &[Shape::Circle, Shape::Square, Shape::Tint];

/// Of two that fit equally well, the earlier is tried first.
pub(super) static MEANINGS: LazyLock<Vec<Meaning>> = LazyLock::new(|| {
    let of = |template: &'static Template| Meaning {
        name: &template.name,
        subject: &template.name,
        shapes: &template.on,
        custom: Custom::Never,
        build: Build::Template(template),
        keeps_drawing: true,
    };
    COMMON.iter().copied().chain(TEMPLATES.iter().map(of)).collect()
});

/// The cue of each template, which is compiled when a puzzle first has drawings of its shape.
static CUES: LazyLock<Vec<OnceLock<Cue>>> =
    LazyLock::new(|| TEMPLATES.iter().map(|_| OnceLock::new()).collect());

/// The templates that pass a test, each with its cue.
pub(super) fn cues(is_wanted: impl Fn(&Template) -> bool) -> Vec<(&'static str, &'static Cue)> {
    let wanted = TEMPLATES.iter().zip(CUES.iter()).filter(|(template, _)| is_wanted(template));
    wanted
        .map(|(template, cue)| (template.name.as_str(), cue.get_or_init(|| Cue::new(&template.cue))))
        .collect()
}

impl Meaning {
    pub fn template(&self) -> Option<&'static Template> {
        if let Build::Template(template) = self.build { Some(template) } else { None }
    }

    pub fn is_setting(&self) -> bool {
        self.template().is_some_and(|template| template.setting)
    }
}

#[rustfmt::skip]
static COMMON: &[Meaning] = {
    use Custom::{Always, Known, Never, Usual};
    use Shape::{AllCircles, Arrow, BareCage, Bulb, Circle, Corner, Diagonal, Dot, Dumbbell, Letter, LetteredCage, NumberedCage, Outside, Sign, Slanted, Square, Tint};
    &[
        meaning("sums whose digits may repeat", "sum:group !cage", &[NumberedCage], Never, |to, group, _| each(group, |cage| to.group(&cage.cells, cage.numbers[0]))),
        meaning("killer cages", "cage", &[NumberedCage], Always, cages),
        meaning("no repeats", "cage !sum:group", &[BareCage], Usual(&[]), cages),
        undrawn("no repeats", "cage !sum:group", &[LetteredCage], |to, group, _| each(group, |cage| to.cage(&cage.cells, None))),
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
        undrawn("forked region sum lines", "line:region_sum", &[Shape::Line], forked_region_sums),
        undrawn("box totals over all visits", "line:region_sum", &[Shape::Line], box_totals),
        meaning("palindromes", "line:palindrome", LINES, Usual(&["grey"]), |to, group, _| lines(to, group, LineKind::Palindrome, None)),
        meaning("entropic lines", "line:entropic", LINES, Usual(&["peach"]), |to, group, _| each(group, |line| to.entropic(&wrapped(&line.cells)))),
        meaning("modular lines", "line:modular", LINES, Usual(&["teal"]), |to, group, _| each(group, |line| to.line(LineKind::Modular, Some(3), &wrapped(&line.cells)))),
        meaning("parity lines", "line:parity", LINES, Usual(&["red"]), |to, group, _| lines(to, group, LineKind::Parity, None)),
        meaning("zipper lines", "line:zipper", LINES, Usual(&["lavender"]), |to, group, _| lines(to, group, LineKind::Zipper, None)),
        undrawn("zipper lines", "line:zipper", &[Bulb], zippers_with_a_spot),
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
        undrawn("counting circles", "count:circles", &[AllCircles], |to, group, _| to.rule(json!({"type": "count", "kind": "circles", "cells": group.cells()}))),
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

fn cages(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    each(group, |cage| {
        import.cage(&cage.cells, cage.numbers.first().copied())?;
        import.color_rules(import.rules.len() - 1, &cage.ink.map(|ink| ink.hex()).into());
        Ok(())
    })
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

/// The cells of a network of lines that hang together within one box have one total.
fn forked_region_sums(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    let networks = group.networks();
    if networks.len() == group.joined().as_ref().unwrap_or(group).figures.len() {
        return Err(misfit());
    }
    let steps: Vec<&[Cell]> = group.figures.iter().flat_map(|line| line.cells.windows(2)).collect();
    networks.iter().try_for_each(|cells| {
        let is_joined = |a: Cell, b: Cell| {
            (steps.contains(&&[a, b][..]) || steps.contains(&&[b, a][..]))
                && import.boxes.iter().any(|cells| cells.contains(&a) && cells.contains(&b))
        };
        let segments = clusters(cells.iter().copied(), is_joined);
        import.rule(json!({"type": "equal_sum", "segments": segments}))
    })
}

/// A large spot in the middle of a line makes it look like two thermometers from one bulb.
fn zippers_with_a_spot(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    group.figures.chunks(2).try_for_each(|arms| match arms {
        [one, other] if one.cells[0] == other.cells[0] && one.cells.len() == other.cells.len() => {
            let cells = one.cells.iter().rev().chain(&other.cells[1..]);
            import.line(LineKind::Zipper, None, &Vec::from_iter(cells.copied()))
        }
        _ => Err(misfit()),
    })
}

fn box_totals(import: &mut Import, group: &Group, _: Option<u64>) -> Result<()> {
    group.networks().into_iter().try_for_each(|line| import.box_totals(&Vec::from_iter(line)))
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
