//! Words for forcing chains, nets and trial: a supposition, what it forces, and the dead end.

use super::{Role, Sheet, sheet::capitalised};
use crate::logic::{Candidate, Cause, DeadEnd, Inference, Proof};

pub(super) fn refutation(sheet: &mut Sheet, proof: &Proof) -> String {
    draw(sheet, proof);
    format!("{}. So {}.", capitalised(story(sheet, proof)), sheet.conclusion())
}

pub(super) fn trial(sheet: &mut Sheet, shortest: Option<&Proof>, branches: Option<usize>) -> String {
    let search = match branches {
        Some(branches) => format!("a full search, which meets {branches} dead ends,"),
        None => "a full search".to_owned(),
    };
    let mut text = format!(
        "No simpler step was found, so this is trial and error: {search} shows that {}.",
        sheet.conclusion()
    );
    if let Some(proof) = shortest {
        draw(sheet, proof);
        text += &format!(" The shortest dead end found: {}.", story(sheet, proof));
    }
    text
}

fn story(sheet: &mut Sheet, proof: &Proof) -> String {
    let is = |sheet: &Sheet, Candidate { cell, digit }| format!("{} is {digit}", sheet.cell(cell));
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
    let dead_end = match proof.dead_end {
        DeadEnd::Cell(cell) => format!("{} has no candidate left", sheet.cell(cell)),
        DeadEnd::House { house, digit } => format!("{} has no place for {digit}", sheet.house_name(house)),
        DeadEnd::Clue(clue) => format!("{} cannot be met", sheet.clue(clue)),
    };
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
        DeadEnd::Cell(cell) => sheet.note_cells([cell]),
        DeadEnd::House { house, .. } => drop(sheet.house(house, Role::Cover)),
        DeadEnd::Clue(_) => {}
    }
}
