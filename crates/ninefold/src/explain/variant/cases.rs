//! Words for the ways in which a constraint can be met, and for what they share.

use super::{
    demands::{is_one_of_many, is_whole_clue, noun},
    grounds,
    labels::{FEW, MOST_DIGITS, MOST_LISTED, heading, in_words, label, open_cells, pattern},
    misfit, outside, partners,
    phrases::likewise,
    sets::Sets,
    statement::{name, statement},
};
use crate::{
    explain::{
        Role, StepWriter, breach,
        writer::{agree, capitalised, clauses},
    },
    grid::Digits,
    logic::{
        Breach, Candidate, Case, Cases, Clue, ConstraintRef, Split, reason::Victim, variant::clash::excludes,
    },
    model::{Pattern, Primitive},
    words::{gather, series},
};

/// Whether a list of the cases can be taken in.
fn is_short(writer: &StepWriter, cases: &Cases) -> bool {
    let digits = match cases.split {
        Split::Filling => cases.len() * open_cells(writer, cases).count(),
        Split::Row => cases.iter().flat_map(|case| case.options).map(|set| set.len()).sum(),
        Split::Combination | Split::Crusts | Split::Length => 0,
    };
    cases.len() <= MOST_LISTED && digits <= MOST_DIGITS
}

/// "It can be only 1+6 or 2+5", without a full stop, to follow the `statement`.
fn listing(writer: &StepWriter, subject: ConstraintRef, cases: &Cases, statement: &str) -> String {
    let ways = match cases.len() {
        ..=MOST_LISTED => format!("only {}", labels(writer, subject, cases)),
        count => format!("one of {count} sets of digits"),
    };
    match cases.split {
        Split::Filling | Split::Row => {
            format!(
                "{} can be {ways}",
                heading(writer, subject, cases, statement).as_deref().unwrap_or("That")
            )
        }
        Split::Combination | Split::Crusts | Split::Length => format!("It can be {ways}"),
    }
}

fn labels(writer: &StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    series(cases.iter().map(|case| label(writer, subject, cases, case)), "or")
}

pub(super) fn unused(writer: &mut StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    let lost: Digits = writer.step.eliminations.iter().map(|lost| lost.digit).collect();
    let none = if cases.len() > MOST_LISTED {
        format!(", none with {}", writer.any_of(lost))
    } else {
        String::new()
    };
    let statement = statement(writer, subject);
    format!("{statement} {}{none}, so {}.", listing(writer, subject, cases, &statement), writer.conclusion())
}

/// "It can be only {1, 7, 8} or {2, 4, 7}, so r1c1 cannot be 5.", if the order of the digits plays no part.
pub(super) fn in_no_set(
    writer: &StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    statement: &str,
) -> Option<String> {
    let sets = Sets::of(writer, subject, cases).filter(|sets| sets.len() < cases.len())?;
    writer.step.eliminations.iter().all(|&lost| sets.rule_out(lost)).then_some(())?;
    Some(format!("{}, so {}.", sets.listing(writer, statement), writer.conclusion()))
}

pub(super) fn unplaced(writer: &mut StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    let statement = statement(writer, subject);
    if let Some(reason) =
        partners::lacking(writer, subject).or_else(|| in_no_set(writer, subject, cases, &statement))
    {
        return format!("{statement} {reason}");
    }
    if let Some(example) = misfit::example(writer, subject, cases) {
        return format!("{statement} {example}. {}.", likewise(writer));
    }
    let all_differ = subject.single().is_some_and(|constraint| constraint.distinct);
    let because = match pattern(subject).filter(|_| all_differ) {
        Some(Pattern::Sandwich { sum }) => outside::sandwich(writer, cases, sum) + ". So",
        Some(Pattern::PrefixSum { sum }) => outside::x_sum(writer, cases, sum) + ". So",
        _ if is_short(writer, cases) => listing(writer, subject, cases, &statement) + ", so",
        _ => return format!("{statement} {}.", grounds::because(writer, subject)),
    };
    format!("{statement} {because} {}.", writer.conclusion())
}

pub(super) fn required(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    digits: Digits,
    cells: &[usize],
) -> String {
    let (state, lost) =
        (writer.state, writer.step.eliminations.iter().map(|lost| lost.digit).collect::<Digits>());
    let digits = if cells.len() == 1 { digits } else { digits & lost };
    let spots: Vec<_> =
        cells.iter().copied().filter(|&cell| !(state.options(cell) & digits).is_empty()).collect();
    writer.mark(spots.iter().copied(), digits, Role::On);
    let (needed, is_everywhere) =
        (writer.all_of(digits), spots.len() == cells.iter().filter(|&&cell| state.value(cell) == 0).count());
    let place = match digits.len() {
        _ if is_everywhere && cells.len() > 1 && is_whole_clue(writer, subject) => String::new(),
        1 => format!(" in {}", writer.any(spots.iter().copied())),
        _ => format!(" in {}", writer.all(spots.iter().copied())),
    };
    let is_count = matches!(subject.single().map(|each| &each.primitive), Some(Primitive::Count { .. }));
    let held = if is_count {
        writer.mark(cells.iter().copied(), digits, Role::Pattern);
        capitalised(format!("{} must hold {needed}{place}", name(writer, subject)))
    } else {
        let statement = statement(writer, subject);
        // A listing names the cells.
        let within = if is_everywhere && cells.len() > 1 { "" } else { &place };
        let ways = match few_ways(writer, subject, &spots, &statement) {
            Some((ways, 1)) if within.is_empty() => ways,
            Some((ways, count)) => format!("{ways}, {}with {needed}{within}", agree(count, "", "always ")),
            None => format!("It cannot do without {needed}{place}"),
        };
        format!("{statement} {ways}")
    };
    if cells.len() == 1 {
        return held + ".";
    }
    writer.note_sight(writer.targets(), spots);
    format!("{held}, so {}.", writer.conclusion())
}

/// A listing of the ways to meet the clue and their number, if they are few, in as much detail as shows what `spots` hold.
fn few_ways(
    writer: &StepWriter,
    subject: ConstraintRef,
    spots: &[usize],
    statement: &str,
) -> Option<(String, usize)> {
    let cases = Cases::of(writer.state, subject)?;
    match Sets::of(writer, subject, &cases).filter(|sets| sets.len() <= FEW && sets.has_whole_sides(spots)) {
        Some(sets) if cases.len() > 1 => Some((sets.listing(writer, statement), sets.len())),
        _ => (cases.len() <= FEW && is_short(writer, &cases))
            .then(|| (listing(writer, subject, &cases, statement), cases.len())),
    }
}

pub(super) fn clash(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    failures: &[(usize, Victim)],
) -> String {
    let statement = statement(writer, subject);
    if let Some(claim) = claim(writer, subject, cases, failures) {
        return format!("{statement} {claim}, so {}.", writer.conclusion());
    }
    let (mut groups, mut failed) = (Vec::<(Victim, Vec<Case>)>::new(), Vec::new());
    for (at, case) in cases.iter().enumerate() {
        let Some(&(_, victim)) = failures.iter().find(|&&(failed, _)| failed == at) else { continue };
        failed.push(case);
        gather(&mut groups, victim, case);
    }
    let worded: Option<Vec<_>> =
        groups.iter().map(|(_, own)| in_words(writer, subject, cases, own)).collect();
    let is_ordered = matches!(cases.split, Split::Filling | Split::Row) && worded.is_none();
    let mut heading = heading(writer, subject, cases, &statement).filter(|_| is_ordered);
    let listed = |own: &[Case]| series(own.iter().map(|&case| label(writer, subject, cases, case)), "or");
    let labels = worded.unwrap_or_else(|| groups.iter().map(|(_, own)| listed(own)).collect());
    let mut asides = String::new();
    let mut fate = |((victim, own), labels): ((Victim, Vec<Case>), String)| {
        let heading = heading.take().map(|heading| format!(" for {heading}")).unwrap_or_default();
        format!("{labels}{heading} would {}", starved(writer, subject, cases, &own, victim, &mut asides))
    };
    let fates = clauses(groups.into_iter().zip(labels).map(&mut fate).collect());
    let is_direct = |&lost: &Candidate| failed.iter().any(|&case| !excludes(writer.state, cases, case, lost));
    let so = if writer.step.eliminations.iter().all(is_direct) { "So" } else { "In its other cases" };
    format!("{statement} {}. {so} {}.{asides}", capitalised(fates), writer.conclusion())
}

/// "Box 3's 3 is in r1c8 or r2c8, which leaves only 3+7+9", if the cases fail for want of a digit that a house has
/// nowhere else.
fn claim(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    failures: &[(usize, Victim)],
) -> Option<String> {
    let &(_, victim @ Victim::House { house, digit }) = failures.first()? else { return None };
    let places: Vec<_> = writer.state.places_in(house, digit).collect();
    let is_claim = failures.iter().all(|failure| failure.1 == victim)
        && places.iter().all(|place| cases.cells.contains(place));
    is_claim.then_some(())?;
    writer.mark(places.iter().copied(), Digits::only(digit), Role::Cover);
    let left = cases.iter().filter(|&case| cases.spots(case, digit).any(|spot| places.contains(&spot)));
    let left: Vec<_> = left.map(|case| label(writer, subject, cases, case)).collect();
    let leaves = match cases.split {
        Split::Combination if (1..=FEW).contains(&left.len()) => {
            format!(", which leaves only {}", series(left, "or"))
        }
        _ => String::new(),
    };
    Some(capitalised(format!("{} must be in {}{leaves}", writer.digit_of(house, digit), writer.any(places))))
}

/// Why each of the `failing` cases breaks a clue, if one reason does for them all.
fn breach_by(writer: &StepWriter, cases: &Cases, failing: &[Case], broken: ConstraintRef) -> Option<String> {
    let (state, clue) = (writer.state, Clue::of(writer.topology, broken));
    let left = |cell: usize| {
        let stays = |&digit: &u8| {
            failing.iter().any(|&case| !excludes(state, cases, case, Candidate { cell, digit }))
        };
        state.options(cell).iter().filter(stays).collect()
    };
    match Breach::of(state, &clue, left)? {
        // The label of a filling has just said what its own cells hold.
        Breach::Cells(core) if cases.split == Split::Filling => {
            let others = Vec::from_iter(core.iter().copied().filter(|(cell, _)| !cases.cells.contains(cell)));
            let &[(cell, _)] = &others[..] else { return writer.holdings_of(others.into_iter()) };
            let wanted =
                Some(clue.wanted_in(writer.topology, cell, &core)).filter(|wanted| !wanted.is_empty())?;
            Some(format!("{} would have to be {}, which it cannot", writer.cell(cell), writer.any_of(wanted)))
        }
        breach => breach::reason(writer, &breach),
    }
}

/// What the `failing` cases of `own` would do. A total that they break is derived in `asides`.
fn starved(
    writer: &mut StepWriter,
    own: ConstraintRef,
    cases: &Cases,
    failing: &[Case],
    victim: Victim,
    asides: &mut String,
) -> String {
    match victim {
        Victim::Cell(cell) => {
            writer.mark([cell], writer.topology.board.all_digits(), Role::Cover);
            format!("leave nothing for {} ({})", writer.cell(cell), writer.any_of(writer.state.options(cell)))
        }
        Victim::House { house, digit } => {
            let places = writer.state.places_in(house, digit);
            writer.mark(places.clone(), Digits::only(digit), Role::Cover);
            format!("leave {} no place for {}", writer.house(house, Role::Cover), writer.digit(digit))
        }
        Victim::Constraint(number) => {
            let subject = writer.topology.lookup(number);
            writer.mark(subject.cells().iter().copied(), writer.topology.board.all_digits(), Role::Cover);
            if matches!(subject, ConstraintRef::Total(_)) {
                *asides += &format!(" ({})", statement(writer, subject));
            }
            let ways = Cases::of(writer.state, subject)
                .filter(|cases| cases.split == Split::Combination && cases.len() <= FEW)
                .map(|cases| format!(" ({})", labels(writer, subject, &cases)));
            let rule = match (own, subject) {
                (ConstraintRef::Stated(own), ConstraintRef::Stated(other)) => {
                    Some(own.rule).filter(|&rule| rule == other.rule)
                }
                _ => None,
            };
            // Two sums of one line are told apart by the cells that they do not share.
            let is_sum =
                subject.single().is_some_and(|other| matches!(other.primitive, Primitive::Sum { .. }));
            let is_shared = |cell: &usize| rule.is_some() && is_sum && own.cells().contains(cell);
            let cells = Vec::from_iter(subject.cells().iter().copied().filter(|cell| !is_shared(cell)));
            let needs_place = rule.is_some() || is_one_of_many(writer, subject) && ways.is_none();
            let place = if needs_place && !cells.is_empty() {
                format!(" in {}", writer.all(cells))
            } else {
                String::new()
            };
            let name = match rule {
                Some(rule) => noun(writer, rule),
                None => name(writer, subject),
            };
            let reason =
                || breach_by(writer, cases, failing, subject).map(|reason| format!(" (then {reason})"));
            format!("break {name}{place}{}", ways.or_else(reason).unwrap_or_default())
        }
    }
}
