//! Words for the techniques that rely on the puzzle having one solution.

use super::{
    Role, Sheet,
    sheet::{all_of, any_of, number},
};
use crate::{
    grid::Digits,
    logic::{
        Candidate,
        techniques::rectangle::{Escape, Rectangle},
    },
    rules::words::series,
};

pub(super) fn rectangle(sheet: &mut Sheet, rectangle: &Rectangle, escape: &Escape) -> String {
    let (Rectangle { mut corners, digits }, roof) = (rectangle.clone(), rectangle.roof(sheet.state));
    corners.sort_unstable();
    let extras = sheet.state.candidates_in(roof.iter().copied()) - digits;
    sheet.mark(corners, digits, Role::Pattern);
    let way_out = match escape {
        Escape::OneCorner => {
            format!("Only {} can hold anything else, so {}", sheet.all(roof), sheet.conclusion())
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
        Escape::Confined { digit, houses } => {
            let houses = series(
                houses.iter().map(|&house| sheet.house(house, Role::Pattern)).collect::<Vec<_>>(),
                "and",
            );
            let bare: Vec<_> = corners.into_iter().filter(|cell| !roof.contains(cell)).collect();
            format!(
                "{} can only be {}, and in {houses}, {digit} fits only in the rectangle. Putting {} in {} would then force that pattern, so {}",
                sheet.all(bare),
                any_of(digits),
                sheet.step.eliminations[0].digit,
                sheet.any(sheet.targets()),
                sheet.conclusion()
            )
        }
    };
    format!(
        "If {} held only {}, those could be swapped and the puzzle would have two solutions. {way_out}.",
        sheet.all(corners),
        all_of(digits)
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
