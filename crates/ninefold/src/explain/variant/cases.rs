//! Words for the ways in which a constraint can be met, and for what they share.

use super::{
    demands::{is_one_of_many, noun},
    grounds,
    labels::{FEW, in_any_order, in_braces, label, pattern},
    outside,
    phrases::{joined, likewise},
    statement::{name, statement},
    sums,
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised, clauses},
    },
    grid::Digits,
    logic::{Candidate, Case, Cases, ConstraintRef, Split, reason::Victim, variant::clash::excludes},
    model::{Pattern, Primitive},
    words::{gather, series},
};

/// The most cases that a sentence lists, and the most digits in a list of fillings. By hand, for readability.
const MOST_LISTED: usize = 8;
const MOST_DIGITS: usize = 18;
/// The most cells of a filling that are each named with their digit. By hand, likewise.
const MOST_SPELLED: usize = 2;

fn open_cells(writer: &StepWriter, cases: &Cases) -> Vec<usize> {
    cases.cells.iter().copied().filter(|&cell| writer.state.value(cell) == 0).collect()
}

/// Whether a list of the cases can be taken in.
fn is_short(writer: &StepWriter, cases: &Cases) -> bool {
    let digits = match cases.split {
        Split::Filling => cases.len() * open_cells(writer, cases).len(),
        Split::Row => cases.iter().flat_map(|case| case.options).map(|set| set.len()).sum(),
        Split::Combination | Split::Crusts | Split::Length => 0,
    };
    cases.len() <= MOST_LISTED && digits <= MOST_DIGITS
}

/// "It can be only 1+6 or 2+5", without a full stop.
fn listing(writer: &StepWriter, subject: ConstraintRef, cases: &Cases) -> String {
    let ways = match cases.len() {
        ..=MOST_LISTED => format!("only {}", labels(writer, subject, cases)),
        count => format!("one of {count} sets of digits"),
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
    format!("({})", joined(open_cells(writer, cases).into_iter().map(|cell| writer.cell(cell)), ", "))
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
        Some(Pattern::Sandwich { sum }) => outside::sandwich(writer, cases, sum) + ". So",
        Some(Pattern::PrefixSum { sum }) => outside::x_sum(writer, cases, sum) + ". So",
        _ if is_short(writer, cases) => listing(writer, subject, cases) + ", so",
        _ => return format!("{statement} {}.", grounds::because(writer, subject)),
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
        let rest = case.required - taken;
        match pattern(subject).is_some() || subject.single().is_none() {
            true if rest.len() > 1 => in_braces(writer, rest),
            _ => joined(writer.digits(rest), "+"),
        }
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
    let (needed, is_everywhere) =
        (writer.all_of(digits), spots.len() == cells.iter().filter(|&&cell| state.value(cell) == 0).count());
    let place = match digits.len() {
        _ if is_everywhere && cells.len() > 1 && !is_one_of_many(writer, subject) => String::new(),
        1 => format!(" in {}", writer.any(spots.iter().copied())),
        _ => format!(" in {}", writer.all(spots.iter().copied())),
    };
    let is_count = matches!(subject.single().map(|each| &each.primitive), Some(Primitive::Count { .. }));
    let held = match Cases::of(state, subject) {
        _ if is_count => {
            writer.mark(cells.iter().copied(), digits, Role::Pattern);
            capitalised(format!("{} must hold {needed}{place}", name(writer, subject)))
        }
        Some(cases) if cases.len() <= FEW && is_short(writer, &cases) => {
            let (statement, always) = (statement(writer, subject), agree(cases.len(), "", "always "));
            let is_plain = cases.len() == 1 && place.is_empty();
            let with = if is_plain { String::new() } else { format!(", {always}with {needed}{place}") };
            format!("{statement} {}{with}", listing(writer, subject, &cases))
        }
        _ => format!("{} It cannot do without {needed}{place}", statement(writer, subject)),
    };
    if cells.len() == 1 {
        return held + ".";
    }
    writer.note_sight(writer.targets(), spots);
    format!("{held}, so {}.", writer.conclusion())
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
    let open = open_cells(writer, cases);
    let is_spelled = cases.split == Split::Filling && failures.len() == 1 && open.len() <= MOST_SPELLED;
    let (mut groups, mut failed) = (Vec::<(Victim, Vec<Case>)>::new(), Vec::new());
    for (at, case) in cases.iter().enumerate() {
        let Some(&(_, victim)) = failures.iter().find(|&&(failed, _)| failed == at) else { continue };
        failed.push(case);
        gather(&mut groups, victim, case);
    }
    let unordered: Option<Vec<_>> =
        groups.iter().map(|(_, own)| in_any_order(writer, subject, cases, own)).collect();
    let opening = match cases.split {
        Split::Filling | Split::Row if !is_spelled && unordered.is_none() => {
            format!("{statement} In {},", in_order(writer, cases))
        }
        _ => statement,
    };
    let labels = unordered.unwrap_or_else(|| {
        let label = |&case: &Case| {
            if is_spelled { spelled(writer, cases, case) } else { label(writer, subject, cases, case) }
        };
        groups.iter().map(|(_, own)| series(own.iter().map(label), "or")).collect()
    });
    let mut asides = String::new();
    let mut fate = |((victim, _), labels): ((Victim, _), String)| {
        format!("{labels} would {}", starved(writer, subject, victim, &mut asides))
    };
    let fates = clauses(groups.into_iter().zip(labels).map(&mut fate).collect());
    let is_direct = |&lost: &Candidate| failed.iter().any(|&case| !excludes(writer.state, cases, case, lost));
    let so = if writer.step.eliminations.iter().all(is_direct) { "So" } else { "In its other cases" };
    format!("{opening} {fates}. {so} {}.{asides}", writer.conclusion())
}

/// "7 in r1c1 with 8 in r1c2".
fn spelled(writer: &StepWriter, cases: &Cases, case: Case) -> String {
    let open = cases.cells.iter().zip(case.options).filter(|(cell, _)| writer.state.value(**cell) == 0);
    joined(open.map(|(&cell, &digit)| format!("{} in {}", writer.any_of(digit), writer.cell(cell))), " with ")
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

/// What a failing case of `own` would do. A total that it breaks is derived in `asides`.
fn starved(writer: &mut StepWriter, own: ConstraintRef, victim: Victim, asides: &mut String) -> String {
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
            let place = match is_one_of_many(writer, subject) && ways.is_none() {
                true => format!(" in {}", writer.all(subject.cells().iter().copied())),
                false => String::new(),
            };
            let name = match (own, subject) {
                (ConstraintRef::Stated(own), ConstraintRef::Stated(other))
                    if own.rule == other.rule && !place.is_empty() =>
                {
                    noun(writer, own.rule)
                }
                _ => name(writer, subject),
            };
            format!("break {name}{place}{}", ways.unwrap_or_default())
        }
    }
}
