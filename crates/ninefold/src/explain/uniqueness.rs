//! Words for the techniques that rely on the puzzle having one solution.

use super::{
    Role, Sheet,
    sheet::{all_of, any_of, number},
};
use crate::{
    grid::Digits,
    logic::{
        Candidate,
        techniques::{
            rectangle::{Escape, Rectangle},
            symmetry::Motion,
        },
    },
    words::series,
};

pub(super) fn rectangle(sheet: &mut Sheet, rectangle: &Rectangle, escape: &Escape) -> String {
    let (Rectangle { mut corners, digits }, roof) = (rectangle.clone(), rectangle.roof(sheet.state));
    corners.sort_unstable();
    let extras = sheet.state.candidates_in(roof.iter().copied()) - digits;
    sheet.mark(corners, digits, Role::Pattern);
    let way_out = match escape {
        Escape::OneCorner => {
            format!("Only {} can hold anything else, so it must: {}", sheet.all(roof), sheet.conclusion())
        }
        Escape::OneDigit(digit) => {
            sheet.mark(corners, extras, Role::Fin);
            let all = if roof.len() == 2 { "both" } else { "them all" };
            format!(
                "So {} is {digit}, their only other candidate. {}",
                sheet.any(roof.iter().copied()),
                sheet.because_they_see(all, roof)
            )
        }
        Escape::Subset { house, cells, digits } => {
            sheet.mark(corners, extras, Role::Fin);
            sheet.mark(cells.iter().copied(), *digits, Role::Fin);
            format!(
                "So {} is {}. With {}, that makes {} cells of {} that use up {}, so {}",
                sheet.any(roof),
                any_of(extras),
                sheet.all(cells.iter().copied()),
                number(cells.len() + 1),
                sheet.house(*house, Role::Cover),
                all_of(*digits),
                sheet.conclusion()
            )
        }
        Escape::Confined { digit, houses } => confined(sheet, rectangle, *digit, houses),
    };
    let entered = match corners.iter().any(|&cell| sheet.state.value(cell) != 0) {
        true => ", none of them a given,",
        false => "",
    };
    format!(
        "If {}{entered} held only {}, the two digits could swap and the puzzle would have two solutions. {way_out}.",
        sheet.all(corners),
        all_of(digits)
    )
}

fn confined(sheet: &mut Sheet, rectangle: &Rectangle, digit: u8, houses: &[usize]) -> String {
    let (roof, targets) = (rectangle.roof(sheet.state), sheet.targets());
    let names: Vec<_> = houses.iter().map(|&house| sheet.house(house, Role::Pattern)).collect();
    let bare = rectangle.corners.into_iter().filter(|cell| !roof.contains(cell));
    let at = rectangle.corners.iter().position(|&corner| corner == targets[0]).unwrap_or(0);
    let [_, next, opposite, previous] = [0, 1, 2, 3].map(|turn| rectangle.corners[(at + turn) % 4]);
    let removed = sheet.step.eliminations[0].digit;
    let other = all_of(rectangle.digits - Digits::only(removed));
    format!(
        "{} can only be {}, and in {}, the digit {digit} fits only in the corners. If {} were {removed}, then {} would be {other} \
         and {} would be {removed}{}. So {}",
        sheet.all(bare),
        any_of(rectangle.digits),
        series(names, "and"),
        sheet.cell(targets[0]),
        sheet.all([next.min(previous), next.max(previous)]),
        sheet.cell(opposite),
        targets.get(1).map_or(String::new(), |&twin| format!("; likewise for {}", sheet.cell(twin))),
        sheet.conclusion()
    )
}

pub(super) fn symmetry(sheet: &mut Sheet, motion: Motion, partners: &[u8]) -> String {
    let pairs = (1..).zip(partners.iter().copied());
    let swaps =
        pairs.clone().filter(|(digit, to)| digit < to).map(|(digit, to)| format!("{digit} with {to}"));
    let unmoved: Digits = pairs.filter(|(digit, to)| digit == to).map(|(digit, _)| digit).collect();
    let name = match motion {
        Motion::HalfTurn => "Turning the grid half round",
        Motion::Diagonal => "Mirroring the grid in the diagonal from the top left",
        Motion::Antidiagonal => "Mirroring the grid in the diagonal from the top right",
    };
    let cell = sheet.step.eliminations[0].cell;
    let effect = match motion.image(sheet.layout, cell) == cell {
        true => {
            format!("A cell that stays in place must hold a digit that stays the same, {}", any_of(unmoved))
        }
        false => {
            format!("A cell that sees its own image cannot be {}, or the image would be too", any_of(unmoved))
        }
    };
    format!(
        "{name} and swapping {} gives the same givens, so the only solution has this symmetry too. {effect}: {}.",
        series(swaps, "and"),
        sheet.conclusion()
    )
}

pub(super) fn grave(sheet: &mut Sheet) -> String {
    let Candidate { cell, digit } = sheet.placed();
    sheet.mark([cell], Digits::only(digit), Role::Fin);
    format!(
        "Every empty cell but {cell} has two candidates. Without its {digit}, every candidate would also have exactly two places in \
         each of its houses, and such a grid never has just one solution. So {cell} is {digit}.",
        cell = sheet.cell(cell)
    )
}
