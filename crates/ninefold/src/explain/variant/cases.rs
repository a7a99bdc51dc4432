//! Words for the ways in which a constraint can be met, and for what they share.

use super::{
    demands::is_one_of_many,
    labels::{FEW, label, pattern},
    outside,
    phrases::{joined, likewise},
    statement::{candidates, name, statement},
    sums,
};
use crate::{
    explain::{Role, StepWriter, writer::clauses},
    grid::Digits,
    logic::{Candidate, Case, Cases, ConstraintRef, Split, reason::Victim},
    model::Pattern,
    words::series,
};

/// The most cases that a sentence lists. By hand, for readability.
const MOST_LISTED: usize = 8;

/// "The candidates allow only 1+6 or 2+5", without a full stop.
fn listing(writer: &StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    let ways = match cases.split {
        _ if cases.len() <= MOST_LISTED => format!("only {}", labels(writer, subject, cases)),
        Split::Combination => format!("one of {} sets of digits", cases.len()),
        _ => format!("filled in {} ways", cases.len()),
    };
    match cases.split {
        Split::Filling | Split::Row => format!("{} can be {ways}", in_order(writer, cases)),
        Split::Combination | Split::Crusts | Split::Length => format!("It can be {ways}"),
    }
}

fn labels(writer: &StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    series(cases.iter().map(|case| label(writer, subject, cases, case)), "or")
}

/// "(r1c1, r1c2)".
fn in_order(writer: &StepWriter, cases: &Cases) -> String {
    format!("({})", joined(cases.cells.iter().map(|&cell| writer.cell(cell)), ", "))
}

pub(super) fn unused(writer: &mut StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    let lost: Digits = writer.step.eliminations.iter().map(|lost| lost.digit).collect();
    let none = if cases.len() > MOST_LISTED {
        format!(", none with {}", writer.any_of(lost))
    } else {
        String::new()
    };
    format!(
        "{} {}{none}, so {}.",
        statement(writer, subject),
        listing(writer, subject, cases),
        writer.conclusion()
    )
}

pub(super) fn unplaced(writer: &mut StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    let statement = statement(writer, subject);
    let example = match cases.split {
        Split::Combination => misfit(writer, subject, cases),
        Split::Filling if cases.len() > FEW => {
            subject.single().and_then(|constraint| sums::supposing(writer, constraint))
        }
        _ => None,
    };
    if let Some(example) = example {
        let lost = writer.placed();
        return format!(
            "{statement} {} in {} would leave {example}, which does not fit. {}.",
            writer.digit(lost.digit),
            writer.cell(lost.cell),
            likewise(writer)
        );
    }
    let all_differ = subject.single().is_some_and(|constraint| constraint.distinct);
    let because = match pattern(subject).filter(|_| all_differ) {
        Some(Pattern::Sandwich { sum }) => outside::sandwich(writer, subject, cases, sum) + ". So",
        Some(Pattern::PrefixSum { sum }) => outside::x_sum(writer, cases, sum) + ". So",
        _ if cases.len() <= MOST_LISTED => listing(writer, subject, cases) + ". So",
        _ => match candidates(writer, cases.cells.iter().copied()) {
            Some(known) => format!("{known}. Every way to pick from these shows that"),
            None => listing(writer, subject, cases) + ", and they all show that",
        },
    };
    format!("{statement} {because} {}.", writer.conclusion())
}

/// What the first elimination would leave of the combinations: "1+8 or 2+7 for r1c2 and r1c3".
fn misfit(writer: &StepWriter, subject: ConstraintRef, cases: &Cases) -> Option<String> {
    let Candidate { cell, digit } = writer.placed();
    let (others, filled): (Vec<_>, Vec<_>) = cases
        .cells
        .iter()
        .filter(|&&other| other != cell)
        .partition(|&&other| writer.state.value(other) == 0);
    let taken: Digits = filled.into_iter().map(|cell| writer.state.value(cell)).chain([digit]).collect();
    let written = |case: Case| {
        joined(writer.digits(case.required - taken), if pattern(subject).is_some() { "-" } else { "+" })
    };
    let rests: Vec<_> = cases.iter().filter(|case| case.required.contains(digit)).map(written).collect();
    (!others.is_empty() && (1..=MOST_LISTED).contains(&rests.len()))
        .then(|| format!("{} for {}", series(rests, "or"), writer.all(others)))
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
    let statement = statement(writer, subject);
    let because = match Cases::of(state, subject) {
        Some(cases) if cases.len() <= FEW => format!("{}, so it", listing(writer, subject, &cases)),
        Some(_) => "However it is filled, it".to_owned(),
        None => "It".to_owned(),
    };
    let place = format!(
        "{statement} {because} has {} in {}",
        writer.all_of(digits),
        match digits.len() {
            1 => writer.any(spots.iter().copied()),
            _ => writer.all(spots.iter().copied()),
        }
    );
    if cells.len() == 1 {
        return place + ".";
    }
    writer.note_sight(writer.targets(), spots);
    format!("{place}. So {}.", writer.conclusion())
}

pub(super) fn clash(
    writer: &mut StepWriter,
    subject: ConstraintRef,
    cases: &Cases,
    failures: &[(usize, Victim)],
) -> String {
    let statement = statement(writer, subject);
    let opening = match cases.split {
        Split::Filling | Split::Row => format!("{statement} In {},", in_order(writer, cases)),
        _ if cases.len() <= FEW => format!("{statement} {}. But", listing(writer, subject, cases)),
        _ => statement,
    };
    let mut groups: Vec<(Victim, Vec<String>)> = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let Some(&(_, victim)) = failures.iter().find(|&&(failed, _)| failed == at) else { continue };
        let label = label(writer, subject, cases, case);
        match groups.iter_mut().find(|(known, _)| *known == victim) {
            Some((_, labels)) => labels.push(label),
            None => groups.push((victim, vec![label])),
        }
    }
    let mut asides = String::new();
    let mut fate = |(victim, labels): (Victim, Vec<String>)| {
        let subject = if labels.len() > MOST_LISTED {
            format!("{} of them", labels.len())
        } else {
            series(labels, "or")
        };
        format!("{subject} would leave {}", starved(writer, victim, &mut asides))
    };
    let fates = clauses(groups.into_iter().map(&mut fate).collect());
    format!("{opening} {fates}. So {}.{asides}", writer.conclusion())
}

/// What a failing case leaves. A total that it breaks is derived in `asides`.
fn starved(writer: &mut StepWriter, victim: Victim, asides: &mut String) -> String {
    match victim {
        Victim::Cell(cell) => {
            writer.mark([cell], writer.topology.board.all_digits(), Role::Cover);
            format!("nothing for {} ({})", writer.cell(cell), writer.any_of(writer.state.options(cell)))
        }
        Victim::House { house, digit } => {
            let places = writer.state.places_in(house, digit);
            writer.mark(places.clone(), Digits::only(digit), Role::Cover);
            let digit = writer.digit(digit);
            format!(
                "{} no place for {digit} (it fits only in {})",
                writer.house(house, Role::Cover),
                writer.any(places)
            )
        }
        Victim::Constraint(number) => {
            let subject = writer.topology.lookup(number);
            writer.mark(subject.cells().iter().copied(), writer.topology.board.all_digits(), Role::Cover);
            if matches!(subject, ConstraintRef::Total(_)) {
                *asides += &format!(" ({})", statement(writer, subject));
            }
            let ways = Cases::of(writer.state, subject).filter(|cases| cases.len() <= FEW).map(|cases| {
                let needs = format!(", which needs {}", labels(writer, subject, &cases));
                match cases.split {
                    Split::Filling | Split::Row => format!("{needs} in {}", in_order(writer, &cases)),
                    Split::Combination | Split::Crusts | Split::Length => needs,
                }
            });
            let place = match is_one_of_many(writer, subject) && ways.is_none() {
                true => format!(" in {}", writer.all(subject.cells().iter().copied())),
                false => String::new(),
            };
            format!("no way to meet {}{place}{}", name(writer, subject), ways.unwrap_or_default())
        }
    }
}
