//! Serialises a puzzle as ISS text. A rule that has no name there is written as the sum, all-different and binary
//! constraints that it lowers to.

mod chaos;
mod general;
mod layout;
mod names;

use std::collections::BTreeMap;

use self::{
    general::Variables,
    layout::is_plain,
    names::{constraint, name, names},
};
use crate::{
    document::Document,
    error::Result,
    formats::{
        export::{refuse_unread, square::Square},
        iss::{
            kinds::{name_of, name_of_edge},
            read::{MAX_TEXT, little_killer, pairs},
        },
    },
    grid::{Cell, DigitRange, Digits},
    model::{Position, Primitive, Term},
    rules::{
        Arrow, Contains, Count, CountKind, Edge, EdgeKind, General, Line, LineKind, Named, NamedKind,
        Negative, NegativeOf, Outside, OutsideKind, Rule, Side, Sum, SumKind,
        arrow::{ARROW, ISS_PILL},
        cage::CAGE,
        contains::{CONTAINS, ISS_QUAD},
        count::{CIRCLES, LISTED},
        equal_sum::EQUAL_SUM,
        region::EXTRA,
        relation::RELATION,
        shape::{rectangle, sorted},
        sum::{GROUP, LITTLE_KILLER},
    },
};

/// One line that starts with `.Shape`, by which a reader tells it from the puzzle before.
pub(crate) fn write(document: &Document) -> Result<String> {
    refuse_unread(document, "ISS text")?;
    let (mut square, mut text) = layout::of(document)?;
    let declarations = variables(&square).declarations();
    text += &declarations
        .ok_or_else(|| square.refuse("so many hidden numbers, or one whose values are not digits"))?;
    for (index, rule) in square.clues() {
        let written = named(rule, &square).or_else(|| {
            let (text, domains) = lowered(square.primitives(index), &square)?;
            domains.into_iter().for_each(|(cell, digits)| square.restrict(cell, digits));
            Some(text)
        });
        text += &written.ok_or_else(|| square.refuse_rule(index))?;
    }
    for cell in document.board.cells() {
        if let Some(digits) = square.marks(cell)? {
            text += &given(cell, digits, document.board.range());
        }
    }
    if text.len() > MAX_TEXT { Err(square.refuse("so many rules")) } else { Ok(text) }
}

fn joined(digits: impl IntoIterator<Item = u8>, separator: &str) -> String {
    digits.into_iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(separator)
}

fn given(cell: Cell, digits: Digits, range: DigitRange) -> String {
    format!(".~{}_{}", name(cell), joined(range.digits_of(digits), "_"))
}

fn variables<'a>(square: &Square<'a>) -> Variables<'a> {
    let Document { declared, board, rules, .. } = square.document;
    Variables { declared, board, has_regions: rules.iter().any(|rule| matches!(rule, Rule::Chaos(_))) }
}

/// The rule under its own name, if ISS has one that means exactly the same.
fn named(rule: &Rule, square: &Square) -> Option<String> {
    let switch = || name_of(rule.descriptor()).map(|name| format!(".{name}"));
    let (board, range) = (&square.document.board, square.document.board.range());
    match rule {
        Rule::Chaos(chaos) if is_plain(square) && square.size > 1 && !chaos.bars_blocks => {
            Some(".ChaosConstruction".into())
        }
        Rule::DivisionClue(clue) => chaos::clue(clue, board),
        Rule::Cage(cage) if cage.sum != Some(0) => {
            Some(constraint(format_args!("{}~{}", CAGE.iss[0], cage.sum.unwrap_or(0)), &cage.cells))
        }
        Rule::Line(rule) if square.is_ordinary(rule) => line(rule, range),
        Rule::Arrow(rule) => arrow(rule, range.highest()),
        Rule::Edge(rule) => edge(rule),
        Rule::Sum(rule) => Some(sum(rule, square)),
        // Where a line lacks some digits, the crusts of its sandwich differ in ISS.
        Rule::Outside(clue)
            if spans(clue.side, &clue.cells, square)
                && (square.is_whole(clue) || !matches!(clue.kind, OutsideKind::Sandwich(_))) =>
        {
            outside(clue, name_of(rule.descriptor())?)
        }
        Rule::Neighbours(rule) if rule.within.is_none() && rule.area.is_none() && rule.except.is_empty() => {
            switch()
        }
        Rule::Negative(Negative { of: NegativeOf::Kropki(None) | NegativeOf::Xv(None), area: None })
            if square.missing_line.is_none() =>
        {
            switch()
        }
        Rule::Contains(rule) => Some(contains(rule)),
        Rule::Count(rule) => count(rule, range),
        Rule::GlobalEntropy(_) if range == DigitRange::up_to(9) => switch(),
        Rule::EqualSum(rule) if Cell::first_repeat(&rule.segments.concat()).is_none() => {
            Some(equal_sum(&rule.segments))
        }
        Rule::Named(rule) => named_kind(rule, square),
        Rule::General(General::Regular(rule)) => variables(square).regular(rule),
        Rule::General(General::Tuple(rule)) => Some(switch()? + &variables(square).tuple(rule)?),
        Rule::General(General::Connected(rule)) => Some(switch()? + &variables(square).connected(rule)?),
        Rule::General(General::Compound(group)) => {
            let members = group.rules.iter().map(|rule| Some(format!(".And{}.End", member(rule, square)?)));
            Some(switch()? + &members.collect::<Option<String>>()? + ".End")
        }
        // ISS has no name for these, or none that fits what the guards above turned down.
        Rule::Grid(_)
        | Rule::House(_)
        | Rule::Region(_)
        | Rule::Chaos(_)
        | Rule::YinYang(_)
        | Rule::Fog(_)
        | Rule::Custom(_)
        | Rule::Values(_)
        | Rule::Restated(_)
        | Rule::Cage(_)
        | Rule::Line(_)
        | Rule::Corner(_)
        | Rule::Outside(_)
        | Rule::Neighbours(_)
        | Rule::Relation(_)
        | Rule::Cell(_)
        | Rule::Appears(_)
        | Rule::Clones(_)
        | Rule::Isomorphic(_)
        | Rule::DistinctCount(_)
        | Rule::GlobalEntropy(_)
        | Rule::EqualSum(_)
        | Rule::Vudoku(_)
        | Rule::Table(_)
        | Rule::Negative(_) => None,
    }
}

/// A member of an `Or` or an `And`. ISS allows no global rule there, and a named dot would exempt its pair from a
/// negative rule, so both are written as their constraints.
fn member(rule: &Rule, square: &Square) -> Option<String> {
    let is_local = matches!(rule, Rule::General(General::Compound(_))) || !rule.cells().is_empty();
    if let Some(text) = named(rule, square).filter(|_| is_local && !matches!(rule, Rule::Edge(_))) {
        return Some(text);
    }
    let mut rules: Vec<Rule> =
        square.document.rules.iter().filter(|rule| rule.is_house_or_region()).cloned().collect();
    let index = rules.len();
    rules.push(rule.clone());
    let model = Document::new(square.document.givens.clone(), square.size, rules).model();
    let own = model.constraints.into_iter().filter(|constraint| constraint.rule == index);
    let (text, domains) = lowered(own.map(|constraint| constraint.primitive).collect(), square)?;
    let limit = |(at, digits): (Position, Digits)| {
        if digits.is_empty() {
            ".Or.End".into()
        } else {
            given(square.cell_at(at), digits, square.document.board.range())
        }
    };
    Some(text + &domains.into_iter().map(limit).collect::<String>())
}

fn named_kind(rule: &Named, square: &Square) -> Option<String> {
    let kind = rule.kind.descriptor();
    let has = |test: &dyn Fn(&Named) -> bool| {
        square.document.rules.iter().any(|rule| matches!(rule, Rule::Named(rule) if test(rule)))
    };
    let name = name_of(kind)?;
    let range = square.document.board.range();
    let fits = if [NamedKind::GlobalMod, NamedKind::DutchFlatmates].contains(&rule.kind) {
        range == DigitRange::up_to(9) && is_plain(square)
    } else if rule.kind == NamedKind::AntiTaxicab {
        range.is_usual()
    } else if rule.kind == NamedKind::Doppelganger {
        let has_only_boxes =
            square.missing_line.is_none() && square.groups.is_empty() && square.has_all_boxes;
        let is_short = |cells: &Vec<Cell>| cells.len() < square.size.into();
        has_only_boxes && square.boxes.iter().all(|cells| square.has_usual_boxes() && is_short(cells))
    } else {
        is_plain(square) || ![NamedKind::RowIndex, NamedKind::ColumnIndex].contains(&rule.kind)
    };
    // ISS has one setting for ties, which holds for every clue.
    let forbids_ties =
        |other: &Named| other.kind == NamedKind::DistinctRanks || other.kind == rule.kind && !other.flag;
    if !fits || rule.kind == NamedKind::FullRank && rule.flag && has(&forbids_ties) {
        None
    } else if let Some(side) = rule.side {
        let ties = if rule.flag { ".FullRankTies~any" } else { "" };
        spans(side, &rule.cells, square).then(|| at_one_end(name, side, rule.cells[0], rule.value) + ties)
    } else if rule.kind.value_key().is_some() {
        Some(constraint(format_args!("{name}~{}", rule.value), &rule.cells))
    } else {
        Some(constraint(name, &rule.cells))
    }
}

/// Whether an outside clue sees a whole row or column, in which no digit repeats.
fn spans(side: Side, cells: &[Cell], square: &Square) -> bool {
    let board = &square.document.board;
    let length = if matches!(side, Side::Left | Side::Right) { board.cols() } else { board.rows() };
    square.missing_line.is_none() && cells.len() == usize::from(length)
}

fn line(line: &Line, range: DigitRange) -> Option<String> {
    let (row, kind) = (line.kind.row(), line.kind.descriptor());
    let name = name_of(kind).filter(|_| {
        (row.fits_iss)(line, range.count()) && (range.is_usual() || line.kind != LineKind::Entropic)
    })?;
    Some(match kind.number() {
        Some(_) if line.kind == LineKind::Sum && line.closed => {
            constraint(format_args!("{name}~{}", line.value()), &line.cells) + "~LOOP"
        }
        Some(_) => constraint(format_args!("{name}~{}", line.value()), &line.path()),
        None => constraint(name, &line.cells),
    })
}

fn arrow(arrow: &Arrow, highest: u8) -> Option<String> {
    // ISS reads a pill rightwards and downwards, and on large boards keeps its places to one figure.
    let is_readable = arrow.bulb.windows(2).all(|pair| matches!(pair[0].step_to(pair[1]), (0, 1) | (1, 0)));
    let start = match arrow.bulb.len() {
        1 => ARROW.iss[0].to_owned(),
        length @ (2 | 3) if is_readable && highest <= 9 => format!("{ISS_PILL}~{length}"),
        _ => return None,
    };
    Some(arrow.shafts.iter().map(|shaft| constraint(&start, &arrow.bulb) + &names(shaft)).collect())
}

fn edge(&Edge { kind, cells: [first, second] }: &Edge) -> Option<String> {
    Some(constraint(
        name_of_edge(kind)?,
        &if kind == EdgeKind::Less { [second, first] } else { [first, second] },
    ))
}

/// ISS names each whole diagonal by one of its ends, and by only one.
fn sum(rule: &Sum, square: &Square) -> String {
    let ends = [rule.cells[0], rule.cells[rule.cells.len() - 1]];
    let names_it = |end: &Cell| {
        little_killer(*end, &square.document.board)
            .is_some_and(|(_, cells)| sorted(&cells) == sorted(&rule.cells))
    };
    let is_slanted = matches!(rule.kind, SumKind::LittleKiller(_)) && rule.cells.len() > 1;
    match ends.into_iter().filter(|end| is_slanted && names_it(end)).min() {
        Some(end) => constraint(format_args!("{}~{}", LITTLE_KILLER.iss[0], rule.sum), &[end]),
        None => constraint(format_args!("{}~{}", GROUP.iss[0], rule.sum), &rule.cells),
    }
}

/// The row or column that a clue looks along. Unlike a cell's, its number is decimal.
fn lane(side: Side, first: Cell) -> String {
    match side {
        Side::Left | Side::Right => format!("R{}", first.row()),
        Side::Top | Side::Bottom => format!("C{}", first.col()),
    }
}

fn at_one_end(name: &str, side: Side, first: Cell, value: u64) -> String {
    let ends = if matches!(side, Side::Left | Side::Top) { format!("{value}~") } else { format!("~{value}") };
    format!(".{name}~{}~{ends}", lane(side, first))
}

fn outside(clue: &Outside, name: &str) -> Option<String> {
    let (side, first) = (clue.side, clue.cells[0]);
    match clue.kind {
        OutsideKind::Sandwich(sum) => Some(format!(".{name}~{sum}~{}", lane(side, first))),
        OutsideKind::XSum(sum @ 1..) => Some(at_one_end(name, side, first, sum)),
        OutsideKind::Skyscraper(seen @ 1..) if seen <= clue.cells.len() as u64 => {
            Some(at_one_end(name, side, first, seen))
        }
        OutsideKind::XSum(_)
        | OutsideKind::Skyscraper(_)
        | OutsideKind::Rossini(_)
        | OutsideKind::FirstSeen { .. } => None,
    }
}

fn contains(Contains { digits, cells }: &Contains) -> String {
    let cells = sorted(cells);
    if cells == rectangle(cells[0], 2, 2) {
        format!(".{ISS_QUAD}~{}~{}", name(cells[0]), joined(digits.iter().copied(), "~"))
    } else {
        constraint(format_args!("{}~{}", CONTAINS.iss[0], joined(digits.iter().copied(), "_")), &cells)
    }
}

fn count(Count { kind, cells }: &Count, range: DigitRange) -> Option<String> {
    let exactly = |(digit, times): (u8, u64)| {
        (digit <= 9 && times <= 9)
            .then(|| constraint(format_args!("{}~{times}{digit}", LISTED.iss[0]), cells))
    };
    match kind {
        CountKind::Circles => Some(constraint(CIRCLES.iss[0], cells)),
        CountKind::Each(times) => range.iter().map(|digit| exactly((digit, *times))).collect(),
        CountKind::Listed(counts) => counts.iter().copied().map(exactly).collect(),
    }
}

fn equal_sum(segments: &[Vec<Cell>]) -> String {
    format!(
        ".{}{}",
        EQUAL_SUM.iss[0],
        segments.iter().map(|cells| names(cells)).collect::<Vec<_>>().join("~-")
    )
}

/// The constraints that a rule comes down to, if ISS has them all, and apart from them its limits on single cells.
fn lowered(primitives: Vec<Primitive>, square: &Square) -> Option<(String, Vec<(Position, Digits)>)> {
    let positions = square.document.board.positions();
    if primitives.iter().flat_map(Primitive::variables).any(|at| usize::from(at) >= positions) {
        return None;
    }
    let (mut text, mut domains) = (String::new(), Vec::new());
    let mut tables = BTreeMap::<String, Vec<String>>::new();
    for primitive in primitives {
        match primitive {
            Primitive::Domain { cell, digits } => domains.push((cell, digits)),
            Primitive::Distinct { cells, .. } => {
                text += &constraint(
                    EXTRA.iss[0],
                    &cells.iter().map(|&at| square.cell_at(at)).collect::<Vec<_>>(),
                );
            }
            Primitive::Pair { first, second, table } => {
                let key = pairs::key(square.size, |a, b| table.allows(a, b));
                tables.entry(key).or_default().push(names(&[first, second].map(|at| square.cell_at(at))));
            }
            Primitive::Sum { terms, total } => text += &weighted_sum(&terms, total, square)?,
            Primitive::Count { .. }
            | Primitive::Table { .. }
            | Primitive::Sequence { .. }
            | Primitive::Automaton { .. }
            | Primitive::Linear { .. }
            | Primitive::AnyOf { .. }
            | Primitive::Connected { .. }
            | Primitive::Regions(_) => return None,
        }
    }
    text.extend(tables.iter().map(|(key, pairs)| format!(".{}~{key}{}", RELATION.iss[0], pairs.join("~"))));
    Some((text, domains))
}

fn weighted_sum(terms: &[Term], total: i64, square: &Square) -> Option<String> {
    let total =
        total + square.document.board.range().offset() * terms.iter().map(|term| term.weight).sum::<i64>();
    let [added, taken] = [1, -1].map(|weight| {
        terms
            .iter()
            .filter(|term| term.weight == weight)
            .map(|term| square.cell_at(term.cell))
            .collect::<Vec<_>>()
    });
    if added.is_empty() || added.len() + taken.len() != terms.len() {
        None
    } else if taken.is_empty() {
        (total >= 0).then(|| constraint(format_args!("{}~{total}", GROUP.iss[0]), &added))
    } else {
        (total == 0).then(|| equal_sum(&[added, taken]))
    }
}
