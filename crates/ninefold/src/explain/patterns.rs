//! Words for fish, wings and the patterns that count cells against digits.

use super::{
    Role, StepWriter,
    writer::{agree, capitalised, number},
};
use crate::{
    grid::Digits,
    logic::{
        Candidate,
        reason::{Arm, Fish, Petal},
    },
    words::series,
};

pub(super) fn fish(writer: &mut StepWriter, Fish { digit, bases, covers, fins }: &Fish) -> String {
    let only = Digits::only(*digit);
    writer.mark(fins.iter(), only, Role::Fin);
    bases.iter().for_each(|&base| writer.mark(writer.state.places_in(base, *digit), only, Role::Pattern));
    let digit = writer.digit(*digit);
    let (size, bases, covers) =
        (number(bases.len()), houses(writer, bases, Role::Pattern), houses(writer, covers, Role::Cover));
    let (subject, used) = (
        format!("In {bases}, the digit {digit} fits only in {covers}"),
        format!("{size} {digit}s that {bases} need are the only ones in {covers}"),
    );
    if fins.is_empty() {
        return format!("{subject}. The {used}, so {}.", writer.conclusion());
    }
    let targets = writer.targets();
    writer.note_sight(targets.iter().copied(), fins.iter());
    let (fin, the_fin) = agree(fins.len(), ("fin", "the fin"), ("fins", "a fin"));
    format!(
        "{subject}, or in the {fin} {}. If {the_fin} is {digit}, {} {} it. If not, the {used}. Either way, {}.",
        writer.all(fins.iter()),
        writer.all(targets.iter().copied()),
        agree(targets.len(), "sees", "see"),
        writer.conclusion(),
    )
}

/// "rows 2 and 7", or "row 2 and box 9".
fn houses(writer: &mut StepWriter, houses: &[usize], role: Role) -> String {
    let mut houses = houses.to_vec();
    houses.sort_unstable();
    let names: Vec<_> = houses.iter().map(|&house| writer.house(house, role)).collect();
    let shortened = [("row ", "rows"), ("column ", "columns"), ("box ", "boxes")].into_iter().find_map(
        |(noun, plural)| {
            let numbers: Option<Vec<_>> = names.iter().map(|name| name.strip_prefix(noun)).collect();
            Some(format!("{plural} {}", series(numbers?, "and")))
        },
    );
    shortened.unwrap_or_else(|| series(&names, "and"))
}

pub(super) fn templates(writer: &mut StepWriter, digit: u8, overlaid: bool) -> String {
    let is_used = |&cell: &usize| !writer.step.eliminations.contains(&Candidate { cell, digit });
    let used: Vec<_> = writer.state.places(digit).iter().filter(is_used).collect();
    writer.mark(used, Digits::only(digit), Role::Pattern);
    let digit = writer.digit(digit);
    let found = match writer.step.placement {
        Some(placed) => format!("All of them use {}, so it is {digit}", writer.cell(placed.cell)),
        None => format!("None of them uses {}, so {digit} is ruled out there", writer.any(writer.targets())),
    };
    let sifted = match overlaid {
        true => {
            " Do the same for the other digits, and keep dropping each way that takes a cell which another digit always needs."
        }
        false => "",
    };
    format!(
        "List the ways to put one {digit} in every house that lacks it, with no two seeing each other.{sifted} {found}."
    )
}

pub(super) fn wing(writer: &mut StepWriter, cells: &[usize], digit: u8) -> String {
    let (state, pivot) = (writer.state, cells[0]);
    let digits = state.candidates_in(cells.iter().copied());
    let holders: Vec<_> =
        cells.iter().copied().filter(|&cell| state.candidates(cell).contains(digit)).collect();
    writer.mark(cells.iter().copied(), Digits::only(digit), Role::Fin);
    writer.mark(cells.iter().copied(), digits, Role::Pattern);
    writer.note_sight([pivot], cells[1..].iter().copied());
    let why = if let [_, first, second] = *cells {
        let mut pincers = [first, second];
        pincers.sort_by_key(|&pincer| state.candidates(pincer) - Digits::only(digit));
        let mut case = |pincer: usize| {
            let shared = state.candidates(pincer) - Digits::only(digit);
            shared.iter().for_each(|digit| writer.link((digit, &[pivot]), (digit, &[pincer]), false));
            format!(
                "{}, then {} ({}) is {}",
                writer.all_of(shared),
                writer.cell(pincer),
                writer.any_of(state.candidates(pincer)),
                writer.digit(digit)
            )
        };
        let [first, second] = pincers.map(&mut case);
        format!(
            "{} is {}. If it is {first}; if it is {second}",
            writer.cell(pivot),
            writer.any_of(state.candidates(pivot))
        )
    } else {
        format!(
            "{} have only the candidates {}. Of these, {} can each be used once at most, since the cells that could hold \
             them see each other, and three digits cannot fill four cells",
            writer.all(cells.iter().copied()),
            writer.all_of(digits),
            writer.all_of(digits - Digits::only(digit)),
        )
    };
    let digit = writer.digit(digit);
    let all = match holders.len() {
        1 => "it",
        2 => "both",
        _ => "them all",
    };
    format!(
        "{why}. So {} is {digit}. {}.",
        writer.any(holders.iter().copied()),
        writer.because_they_see(all, holders)
    )
}

pub(super) fn fireworks(
    writer: &mut StepWriter,
    houses: [usize; 3],
    cells: [usize; 3],
    digits: Digits,
) -> String {
    writer.mark(cells, digits, Role::Pattern);
    let [hub, row, column] = houses.map(|house| writer.house(house, Role::Pattern));
    let [corner, across, down] = cells.map(|cell| writer.cell(cell));
    format!(
        "Outside {hub}, the digits {} fit in {row} only at {across}, and in {column} only at {down}. A digit in neither cell must serve both \
         lines from inside the box, at {corner}. The three digits thus fill these three cells, so {}.",
        writer.all_of(digits),
        writer.conclusion()
    )
}

pub(super) fn sue_de_coq(writer: &mut StepWriter, core: &[usize], arms: &[Arm; 2]) -> String {
    let digits = writer.state.candidates_in(core.iter().copied());
    writer.mark(core.iter().copied(), digits, Role::Pattern);
    let free = digits - arms[0].digits - arms[1].digits;
    let [first, second] = [(&arms[0], Role::Blue), (&arms[1], Role::Green)].map(|(arm, role)| {
        writer.mark(arm.cells.iter().copied(), arm.digits, role);
        let house = writer.house(arm.house, Role::Cover);
        (
            format!("{} in {house}", writer.all(arm.cells.iter().copied())),
            format!("{} in {house}", writer.all_of(arm.digits)),
        )
    });
    let mut supplies = vec![first.1, second.1];
    supplies.extend((!free.is_empty()).then(|| format!("{} where the two cross", writer.all_of(free))));
    format!(
        "Take {}; {}; and {}. These {count} cells can draw on just {count} digits, once each: {}. They use them all up, so {}.",
        writer.all(core.iter().copied()),
        first.0,
        second.0,
        supplies.join("; "),
        writer.conclusion(),
        count = number(core.len() + arms[0].cells.len() + arms[1].cells.len()),
    )
}

pub(super) fn blossom(writer: &mut StepWriter, stem: usize, petals: &[Petal]) -> String {
    let (state, target) = (writer.state, writer.step.eliminations[0]);
    let digit = target.digit;
    writer.mark([stem], state.candidates(stem), Role::Pattern);
    let (mut cases, mut holders) = (Vec::new(), Vec::new());
    for Petal { digit: case, cells } in petals {
        let (lost, kept) = ((cells & state.places(*case)).to_vec(), (cells & state.places(digit)).to_vec());
        let left = state.candidates_in(cells.iter()) - Digits::only(*case);
        writer.mark(lost.iter().copied(), Digits::only(*case), Role::Off);
        writer.mark(kept.iter().copied(), Digits::only(digit), Role::On);
        writer.mark(cells.iter(), left, Role::Pattern);
        writer.link((*case, &[stem]), (*case, &lost), false);
        writer.link((*case, &lost), (digit, &kept), true);
        writer.note_sight([stem], lost);
        let (case, is) = (writer.digit(*case), agree(cells.len(), "is", "are"));
        cases.push(format!(
            "if it is {case}, {} {is} left with {}",
            writer.all(cells.iter()),
            writer.all_of(left)
        ));
        holders.extend(kept);
    }
    holders.extend(state.candidates(stem).contains(digit).then_some(stem));
    holders.sort_unstable();
    holders.dedup();
    let digit = writer.digit(digit);
    format!(
        "{} is {}. {}. In every case {} is {digit}. {}.",
        writer.cell(stem),
        writer.any_of(state.candidates(stem)),
        capitalised(cases.join("; ")),
        writer.any(holders.iter().copied()),
        writer.because_they_see("each of those", holders),
    )
}
