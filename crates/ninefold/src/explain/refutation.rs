//! Words for case splits, forcing chains, nets and trial: a supposition, what it forces, and the dead end.

use super::{Role, Sheet, sheet::capitalised};
use crate::logic::{Candidate, Cause, DeadEnd, Inference, Proof};

pub(super) fn refutation(sheet: &mut Sheet, proof: &Proof) -> String {
    draw(sheet, proof);
    format!("{}. So {}.", capitalised(story(sheet, proof)), sheet.conclusion())
}

pub(super) fn trial(sheet: &mut Sheet, shortest: Option<&Proof>, branches: Option<usize>) -> String {
    let search = match branches {
        Some(branches @ 2..) => format!("a full search, which meets {branches} dead ends,"),
        _ => "a full search".to_owned(),
    };
    let mut text =
        format!("This is trial and error, the last resort: {search} shows that {}.", sheet.conclusion());
    if let Some(proof) = shortest {
        draw(sheet, proof);
        text += &format!(" The shortest dead end found: {}.", story(sheet, proof));
    }
    text
}

pub(super) fn either_way(sheet: &mut Sheet, house: Option<usize>, cases: &[Proof; 2]) -> String {
    let [first, second] = cases.each_ref().map(|case| case.supposed);
    let split = match house {
        Some(house) => {
            let places = sheet.all([first.cell, second.cell]);
            format!("In {}, {} fits only in {places}", sheet.house(house, Role::Pattern), first.digit)
        }
        None => format!("{} or {}", is(sheet, first), second.digit),
    };
    let [first, second] = cases.each_ref().map(|case| {
        draw(sheet, case);
        let mut moves = moves(sheet, case);
        if let Some(&Inference { candidate, cause: Cause::Excluded(_), .. }) = case.inferences.last() {
            moves.push(sheet.losses(&[candidate], "cannot be"));
        }
        format!("If {}, then {}.", is(sheet, case.supposed), moves.join("; "))
    });
    let end = sheet.step.placement.map_or_else(|| sheet.conclusion(), |placed| is(sheet, placed));
    format!("{split}. {first} {second} Either way, {end}.")
}

fn is(sheet: &Sheet, Candidate { cell, digit }: Candidate) -> String {
    format!("{} is {digit}", sheet.cell(cell))
}

/// A clause for each move after the supposition.
fn moves(sheet: &mut Sheet, proof: &Proof) -> Vec<String> {
    let mut moves = Vec::new();
    for run in proof.moves().skip(1) {
        let Inference { candidate, cause, .. } = run[0];
        let removed = |sheet: &Sheet| {
            sheet.losses(&run.iter().map(|inference| inference.candidate).collect::<Vec<_>>(), "cannot be")
        };
        moves.push(match cause {
            Cause::Supposed => format!("suppose also that {}", is(sheet, candidate)),
            Cause::LastInCell => format!("{} (its last candidate)", is(sheet, candidate)),
            Cause::LastInHouse(house) => {
                format!("{} (the last place in {})", is(sheet, candidate), sheet.house_name(house))
            }
            Cause::Locked(house) => format!("{} (locked in {})", removed(sheet), sheet.house_name(house)),
            Cause::Clue { clue, .. } => format!("{} (by {})", removed(sheet), sheet.clue(clue)),
            Cause::Refuted(nested) => format!("{} [{}]", removed(sheet), story(sheet, &proof.nested[nested])),
            Cause::Excluded(_) => continue,
        });
    }
    moves
}

fn story(sheet: &mut Sheet, proof: &Proof) -> String {
    let moves = moves(sheet, proof);
    let dead_end = proof.dead_end.map_or_else(String::new, |dead_end| match dead_end {
        DeadEnd::Cell(cell) => format!("{} has no candidate left", sheet.cell(cell)),
        DeadEnd::House { house, digit } => format!("{} has no place for {digit}", sheet.house_name(house)),
        DeadEnd::Clue(clue) => format!("{} cannot be met", sheet.clue(clue)),
    });
    match moves.is_empty() {
        true => format!("suppose {}. Then {dead_end}", is(sheet, proof.supposed)),
        false => format!("suppose {}. Then {}. Now {dead_end}", is(sheet, proof.supposed), moves.join("; ")),
    }
}

/// Draws the outer proof only: nested ones would bury it.
fn draw(sheet: &mut Sheet, proof: &Proof) {
    for (at, &Inference { candidate, holds, cause }) in proof.inferences.iter().enumerate() {
        let role = if holds { Role::On } else { Role::Off };
        sheet.mark_one(candidate, if cause == Cause::Supposed { Role::Supposed } else { role });
        let layout = sheet.layout;
        let leads_here = |earlier: &Candidate| match cause {
            Cause::LastInCell => earlier.cell == candidate.cell,
            Cause::LastInHouse(house) => {
                earlier.digit == candidate.digit && layout.houses[house].set.contains(earlier.cell)
            }
            _ => false,
        };
        let removed =
            proof.inferences[..at].iter().filter(|earlier| !earlier.holds).map(|earlier| earlier.candidate);
        removed.filter(leads_here).for_each(|earlier| sheet.link_candidates(earlier, candidate, true));
        if let Cause::Excluded(placed) = cause {
            sheet.link_candidates(placed, candidate, false);
            sheet.note_sight([placed.cell], [candidate.cell]);
        }
    }
    match proof.dead_end {
        Some(DeadEnd::Cell(cell)) => sheet.note_cells([cell]),
        Some(DeadEnd::House { house, .. }) => drop(sheet.house(house, Role::Cover)),
        Some(DeadEnd::Clue(_)) | None => {}
    }
}
