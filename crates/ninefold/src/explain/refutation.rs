//! Words for case splits, forcing chains, nets and trial: a supposition, what it forces, and the dead end.

use super::{Role, StepWriter, writer::capitalised};
use crate::logic::{Candidate, Cause, DeadEnd, Inference, Proof};

pub(super) fn refutation(writer: &mut StepWriter, proof: &Proof) -> String {
    draw(writer, proof);
    format!("{}. So {}.", capitalised(story(writer, proof)), writer.conclusion())
}

pub(super) fn trial(writer: &mut StepWriter, shortest: Option<&Proof>, branches: Option<usize>) -> String {
    let search = match branches {
        Some(branches @ 2..) => format!("a full search, which meets {branches} dead ends,"),
        _ => "a full search".to_owned(),
    };
    let mut text =
        format!("This is trial and error, the last resort: {search} shows that {}.", writer.conclusion());
    if let Some(proof) = shortest {
        draw(writer, proof);
        text += &format!(" The shortest dead end found: {}.", story(writer, proof));
    }
    text
}

pub(super) fn either_way(writer: &mut StepWriter, house: Option<usize>, cases: &[Proof; 2]) -> String {
    let [first, second] = cases.each_ref().map(|case| case.supposed);
    let split = match house {
        Some(house) => {
            let places = writer.all([first.cell, second.cell]);
            format!(
                "In {}, {} fits only in {places}",
                writer.house(house, Role::Pattern),
                writer.digit(first.digit)
            )
        }
        None => format!("{} or {}", is(writer, first), writer.digit(second.digit)),
    };
    let [first, second] = cases.each_ref().map(|case| {
        draw(writer, case);
        let mut moves = moves(writer, case);
        if let Some(&Inference { candidate, cause: Cause::Excluded(_), .. }) = case.inferences.last() {
            moves.push(writer.losses(&[candidate], "cannot be"));
        }
        format!("If {}, then {}.", is(writer, case.supposed), moves.join("; "))
    });
    let end = writer.step.placement.map_or_else(|| writer.conclusion(), |placed| is(writer, placed));
    format!("{split}. {first} {second} Either way, {end}.")
}

fn is(writer: &StepWriter, Candidate { cell, digit }: Candidate) -> String {
    format!("{} is {}", writer.cell(cell), writer.digit(digit))
}

/// A clause for each move after the supposition.
fn moves(writer: &mut StepWriter, proof: &Proof) -> Vec<String> {
    let mut moves = Vec::new();
    for run in proof.moves().skip(1) {
        let Inference { candidate, cause, .. } = run[0];
        let removed = |writer: &StepWriter| {
            writer.losses(&run.iter().map(|inference| inference.candidate).collect::<Vec<_>>(), "cannot be")
        };
        moves.push(match cause {
            Cause::Supposed => format!("suppose also that {}", is(writer, candidate)),
            Cause::LastInCell => format!("{} (its last candidate)", is(writer, candidate)),
            Cause::LastInHouse(house) => {
                format!("{} (the last place in {})", is(writer, candidate), writer.house_name(house))
            }
            Cause::Locked(house) => format!("{} (locked in {})", removed(writer), writer.house_name(house)),
            Cause::Constraint { constraint, .. } => {
                format!("{} (by {})", removed(writer), writer.constraint(constraint))
            }
            Cause::Refuted(nested) => {
                format!("{} [{}]", removed(writer), story(writer, &proof.nested[nested]))
            }
            Cause::Excluded(_) => continue,
        });
    }
    moves
}

fn story(writer: &mut StepWriter, proof: &Proof) -> String {
    let moves = moves(writer, proof);
    let dead_end = proof.dead_end.map_or_else(String::new, |dead_end| match dead_end {
        DeadEnd::Cell(cell) => format!("{} has no candidate left", writer.cell(cell)),
        DeadEnd::House { house, digit } => {
            format!("{} has no place for {}", writer.house_name(house), writer.digit(digit))
        }
        DeadEnd::Constraint(constraint) => format!("{} cannot be met", writer.constraint(constraint)),
    });
    match moves.is_empty() {
        true => format!("suppose {}. Then {dead_end}", is(writer, proof.supposed)),
        false => format!("suppose {}. Then {}. Now {dead_end}", is(writer, proof.supposed), moves.join("; ")),
    }
}

/// Draws the outer proof only: nested ones would bury it.
fn draw(writer: &mut StepWriter, proof: &Proof) {
    for (at, &Inference { candidate, holds, cause }) in proof.inferences.iter().enumerate() {
        let role = if holds { Role::On } else { Role::Off };
        writer.mark_one(candidate, if cause == Cause::Supposed { Role::Supposed } else { role });
        let topology = writer.topology;
        let leads_here = |earlier: &Candidate| match cause {
            Cause::LastInCell => earlier.cell == candidate.cell,
            Cause::LastInHouse(house) => {
                earlier.digit == candidate.digit && topology.houses[house].set.contains(earlier.cell)
            }
            _ => false,
        };
        let removed =
            proof.inferences[..at].iter().filter(|earlier| !earlier.holds).map(|earlier| earlier.candidate);
        removed.filter(leads_here).for_each(|earlier| writer.link_candidates(earlier, candidate, true));
        if let Cause::Excluded(placed) = cause {
            writer.link_candidates(placed, candidate, false);
            writer.note_sight([placed.cell], [candidate.cell]);
        }
    }
    match proof.dead_end {
        Some(DeadEnd::Cell(cell)) => writer.note_cells([cell]),
        Some(DeadEnd::House { house, .. }) => drop(writer.house(house, Role::Cover)),
        Some(DeadEnd::Constraint(_)) | None => {}
    }
}
