//! Words for the techniques that rely on the puzzle having one solution.

use super::{Role, StepWriter, writer::number};
use crate::{
    grid::Digits,
    logic::{
        Candidate,
        reason::{Escape, Motion, Rectangle},
    },
    words::series,
};

pub(super) fn rectangle(writer: &mut StepWriter, rectangle: &Rectangle, escape: &Escape) -> String {
    let (Rectangle { mut corners, digits }, roof) = (rectangle.clone(), rectangle.roof(writer.state));
    corners.sort_unstable();
    let extras = writer.state.candidates_in(roof.iter().copied()) - digits;
    writer.mark(corners, digits, Role::Pattern);
    let way_out = match escape {
        Escape::OneCorner => {
            format!("Only {} can hold anything else, so it must: {}", writer.all(roof), writer.conclusion())
        }
        Escape::OneDigit(digit) => {
            writer.mark(corners, extras, Role::Fin);
            let digit = writer.digit(*digit);
            let all = if roof.len() == 2 { "both" } else { "them all" };
            format!(
                "So {} is {digit}, their only other candidate. {}",
                writer.any(roof.iter().copied()),
                writer.because_they_see(all, roof)
            )
        }
        Escape::Subset { house, cells, digits } => {
            writer.mark(corners, extras, Role::Fin);
            writer.mark(cells.iter().copied(), *digits, Role::Fin);
            format!(
                "So {} is {}. With {}, that makes {} cells of {} that use up {}, so {}",
                writer.any(roof),
                writer.any_of(extras),
                writer.all(cells.iter().copied()),
                number(cells.len() + 1),
                writer.house(*house, Role::Cover),
                writer.all_of(*digits),
                writer.conclusion()
            )
        }
        Escape::Confined { digit, houses } => confined(writer, rectangle, *digit, houses),
    };
    let entered = match corners.iter().any(|&cell| writer.state.value(cell) != 0) {
        true => ", none of them a given,",
        false => "",
    };
    format!(
        "If {}{entered} held only {}, the two digits could swap and the puzzle would have two solutions. {way_out}.",
        writer.all(corners),
        writer.all_of(digits)
    )
}

fn confined(writer: &mut StepWriter, rectangle: &Rectangle, digit: u8, houses: &[usize]) -> String {
    let (roof, targets) = (rectangle.roof(writer.state), writer.targets());
    let names: Vec<_> = houses.iter().map(|&house| writer.house(house, Role::Pattern)).collect();
    let bare = rectangle.corners.into_iter().filter(|cell| !roof.contains(cell));
    let at = rectangle.corners.iter().position(|&corner| corner == targets[0]).unwrap_or(0);
    let [_, next, opposite, previous] = [0, 1, 2, 3].map(|turn| rectangle.corners[(at + turn) % 4]);
    let removed = writer.step.eliminations[0].digit;
    let other = writer.all_of(rectangle.digits - Digits::only(removed));
    let (digit, removed) = (writer.digit(digit), writer.digit(removed));
    format!(
        "{} can only be {}, and in {}, the digit {digit} fits only in the corners. If {} were {removed}, then {} would be {other} \
         and {} would be {removed}{}. So {}",
        writer.all(bare),
        writer.any_of(rectangle.digits),
        series(names, "and"),
        writer.cell(targets[0]),
        writer.all([next.min(previous), next.max(previous)]),
        writer.cell(opposite),
        targets.get(1).map_or(String::new(), |&twin| format!("; likewise for {}", writer.cell(twin))),
        writer.conclusion()
    )
}

pub(super) fn symmetry(writer: &mut StepWriter, motion: Motion, partners: &[u8]) -> String {
    let pairs = (1..).zip(partners.iter().copied());
    let swaps = pairs
        .clone()
        .filter(|(digit, to)| digit < to)
        .map(|(digit, to)| format!("{} with {}", writer.digit(digit), writer.digit(to)));
    let unmoved: Digits = pairs.filter(|(digit, to)| digit == to).map(|(digit, _)| digit).collect();
    let name = match motion {
        Motion::HalfTurn => "Turning the grid half round",
        Motion::Diagonal => "Mirroring the grid in the diagonal from the top left",
        Motion::Antidiagonal => "Mirroring the grid in the diagonal from the top right",
    };
    let cell = writer.step.eliminations[0].cell;
    let effect = match motion.image(writer.topology, cell) == cell {
        true => {
            format!(
                "A cell that stays in place must hold a digit that stays the same, {}",
                writer.any_of(unmoved)
            )
        }
        false => {
            format!(
                "A cell that sees its own image cannot be {}, or the image would be too",
                writer.any_of(unmoved)
            )
        }
    };
    format!(
        "{name} and swapping {} gives the same givens, so the only solution has this symmetry too. {effect}: {}.",
        series(swaps, "and"),
        writer.conclusion()
    )
}

pub(super) fn grave(writer: &mut StepWriter) -> String {
    let Candidate { cell, digit } = writer.placed();
    writer.mark([cell], Digits::only(digit), Role::Fin);
    format!(
        "Every empty cell but {cell} has two candidates. Without its {digit}, every candidate would also have exactly two places in \
         each of its houses, and such a grid never has just one solution. So {cell} is {digit}.",
        cell = writer.cell(cell),
        digit = writer.digit(digit)
    )
}
