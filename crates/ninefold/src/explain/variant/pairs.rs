//! Words for rules on two cells, and for the lines that they form.

use super::facts::statement;
use crate::{
    explain::{
        Role, Sheet,
        sheet::{any_of, clauses, number},
    },
    grid::Digits,
    logic::{
        Candidate, Clue,
        variant::{Fact, Line, pairs::rise_of},
    },
    model::Primitive,
    rules::Rule,
    words::series,
};

/// "by the white dot, r1c1 and r1c2 differ by 1".
pub(super) fn demand(sheet: &mut Sheet, clue: &Clue) -> String {
    let (first, second) = (sheet.cell(clue.cells[0]), sheet.cell(clue.cells[1]));
    let (name, rule) = (sheet.rule(clue.rule), &sheet.document.rules[clue.rule]);
    if let Rule::Negative(negative) = rule
        && let Some(absent) = negative.absent_edge()
    {
        return format!("there is no {absent} between {first} and {second}, so they {}", predicate(rule));
    }
    // An edge is named after its two cells, which the clause is about to give.
    let name = match (rule, name.rsplit_once(" between ")) {
        (Rule::Edge(_), Some((noun, _))) => noun,
        _ => &name,
    };
    let rise = if let Primitive::Pair { table, .. } = &clue.primitive { rise_of(table) } else { None };
    match rise {
        Some(0) => format!("by {name}, {second} is no smaller than {first}"),
        Some(_) => format!("by {name}, {second} is larger than {first}"),
        None => format!("by {name}, {first} and {second} {}", predicate(rule)),
    }
}

/// "Neighbours on the whisper line from r1c1 to r1c4 differ by at least 5".
pub(super) fn along(sheet: &mut Sheet, line: &Line) -> String {
    let name = sheet.rule(line.rule);
    match rise_of(&line.table) {
        Some(0) => format!("Digits never fall along {name}"),
        Some(_) => format!("Digits rise along {name}"),
        None => format!("Neighbours on {name} {}", predicate(&sheet.document.rules[line.rule])),
    }
}

fn predicate(rule: &Rule) -> String {
    rule.pair_predicate().unwrap_or_else(|| "go together".to_owned())
}

pub(super) fn rise(sheet: &mut Sheet, fact: Fact, bounds: &[Candidate], upward: bool) -> String {
    let statement = match fact {
        Fact::Line(line) => format!("{}.", along(sheet, line)),
        _ => statement(sheet, fact),
    };
    bounds.iter().for_each(|&bound| sheet.mark_one(bound, Role::Pattern));
    let limit = |&Candidate { cell, digit }: &Candidate| match (sheet.state.value(cell), upward) {
        (0, true) => format!("{} is at least {digit}", sheet.cell(cell)),
        (0, false) => format!("{} is at most {digit}", sheet.cell(cell)),
        _ => format!("{} is {digit}", sheet.cell(cell)),
    };
    let next = |pair: &[Candidate]| {
        let skips = pair[0].digit.abs_diff(pair[1].digit) > 1;
        limit(&pair[1]) + if skips { " (the nearest candidate)" } else { "" }
    };
    format!("{statement} {}, so {}.", limit(&bounds[0]), series(bounds.windows(2).map(next), "and"))
}

pub(super) fn alternation(sheet: &mut Sheet, fact: Fact, anchor: usize, classes: [Digits; 2]) -> String {
    sheet.mark(fact.cells().iter().copied(), classes[0], Role::Blue);
    sheet.mark(fact.cells().iter().copied(), classes[1], Role::Green);
    let odd = sheet.layout.board.all_digits() & Digits(0x5555_5555);
    let [own, other] = if classes.contains(&odd) {
        classes.map(|class| if class == odd { "odd" } else { "even" }.to_owned())
    } else {
        let is_low = |class: Digits| class.0 < (classes[0] | classes[1]).0 - class.0;
        classes.map(|class| format!("{} ({})", if is_low(class) { "low" } else { "high" }, any_of(class)))
    };
    format!(
        "{} So its digits alternate between {own} and {other}. {} is {}, so {}.",
        statement(sheet, fact),
        sheet.cell(anchor),
        own.split(' ').next().unwrap_or(&own),
        sheet.conclusion(),
    )
}

pub(super) fn no_partner(sheet: &mut Sheet, fact: Fact, other: usize) -> String {
    let (statement, options) = (statement(sheet, fact), sheet.state.options(other));
    let lost: Digits = sheet.step.eliminations.iter().map(|lost| lost.digit).collect();
    let target = sheet.placed().cell;
    let partners = |digit| {
        fact.clue().and_then(|clue| clue.partners(target, digit)).map_or(Digits::NONE, |(_, set)| set)
    };
    let repeats = lost.iter().any(|digit| (partners(digit) & options).contains(digit));
    let apart = if repeats { " They see each other, so they cannot be equal." } else { "" };
    if lost.iter().all(|digit| (partners(digit) - Digits::only(digit)).is_empty())
        && options == sheet.layout.board.all_digits()
    {
        return format!("{statement}{apart} No digit goes with {}, so {}.", any_of(lost), sheet.conclusion());
    }
    format!("{statement}{apart} {} is {}, so {}.", sheet.cell(other), any_of(options), sheet.conclusion())
}

pub(super) fn squeeze(sheet: &mut Sheet, fact: Fact, neighbours: [usize; 2]) -> String {
    let statement = statement(sheet, fact);
    sheet.note_sight([neighbours[0]], [neighbours[1]]);
    let forced = |&Candidate { cell, digit }: &Candidate| {
        let allowed = if let Fact::Line(line) = fact {
            line.table.firsts[usize::from(digit - 1)]
        } else {
            Digits::NONE
        };
        format!(
            "{digit} in {} would make them both {}",
            sheet.cell(cell),
            any_of(allowed & sheet.state.options(neighbours[0]))
        )
    };
    let cases = clauses(sheet.step.eliminations.iter().map(forced).collect());
    format!("{statement} {} see each other, but {cases}. So {}.", sheet.all(neighbours), sheet.conclusion())
}

pub(super) fn cycle(sheet: &mut Sheet, fact: Fact, anchor: usize, period: usize, digits: Digits) -> String {
    sheet.mark([anchor], digits, Role::Blue);
    sheet.mark(fact.cells().iter().copied(), sheet.layout.board.all_digits(), Role::Pattern);
    format!(
        "Any {count} cells in a row on {} hold one digit from each group, so the groups repeat every {count} cells. \
         {} is {}, so the cells in step with it hold {}. So {}.",
        super::facts::name(sheet, fact),
        sheet.cell(anchor),
        any_of(sheet.state.options(anchor)),
        any_of(digits),
        sheet.conclusion(),
        count = number(period),
    )
}

/// `cells` are those of the house that see neither twin.
pub(super) fn echo(sheet: &mut Sheet, fact: Fact, house: usize, cells: &[usize]) -> String {
    let (statement, name) = (statement(sheet, fact), sheet.house(house, Role::Cover));
    sheet.mark(cells.iter().copied(), sheet.layout.board.all_digits(), Role::Cover);
    let options = cells.iter().fold(Digits::NONE, |all, &cell| all | sheet.state.options(cell));
    format!(
        "{statement} Their digit is somewhere in {name}, in a cell that sees neither: {}, with {} on offer. So {}.",
        sheet.any(cells.iter().copied()),
        any_of(options),
        sheet.conclusion(),
    )
}

/// Says what each place for the digit would do to the one cell that loses candidates.
pub(super) fn cornered(sheet: &mut Sheet, house: usize, digit: u8, clues: &[usize]) -> String {
    let (layout, target) = (sheet.layout, sheet.placed().cell);
    let places: Vec<_> = sheet.state.places_in(house, digit).collect();
    sheet.mark(places.iter().copied(), Digits::only(digit), Role::Pattern);
    let mut effect = |place: usize| {
        let (here, there) = (sheet.cell(place), sheet.cell(target));
        let (mut left, mut names) = (sheet.state.candidates(target), Vec::new());
        for clue in clues
            .iter()
            .map(|&clue| &layout.clues[clue])
            .filter(|clue| place != target && clue.cells.contains(&place))
        {
            left &= clue.partners(place, digit).map_or(left, |(_, allowed)| allowed);
            names.push(sheet.rule(clue.rule));
        }
        if layout.sees(place, target) {
            left -= Digits::only(digit);
        }
        match (place == target, names.is_empty()) {
            (true, _) => format!("in {here} it fills that cell"),
            (_, true) => format!("in {here} it sees {there}"),
            _ if left.is_empty() => {
                format!("in {here} it leaves {there} nothing, by {}", series(names, "and"))
            }
            _ => format!("in {here} it leaves {there} only {}, by {}", any_of(left), series(names, "and")),
        }
    };
    let effects = clauses(places.iter().map(|&place| effect(place)).collect());
    let house = sheet.house(house, Role::Pattern);
    format!(
        "In {house}, {digit} fits only in {}: {effects}. In any case, {}.",
        sheet.any(places),
        sheet.conclusion()
    )
}
