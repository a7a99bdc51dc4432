//! Words for case splits, forcing chains, nets and trial: a supposition, what it forces, and the dead end.

use super::{Role, StepWriter, lemmas::words, names::with_verb, writer::capitalised};
use crate::{
    logic::{Candidate, Cause, DeadEnd, Inference, Proof},
    words::series,
};

/// The most words of a proof that is told move by move, the moves in each lemma of a longer one, and the most forced
/// digits in its outline. By hand, for readability.
const MOST_WORDS: usize = 130;
const MOVES_IN_A_LEMMA: usize = 6;
const MOST_MILESTONES: usize = 10;

pub(super) fn refutation(writer: &mut StepWriter, proof: &Proof) -> String {
    draw(writer, proof);
    format!("{}. So {}.", capitalised(story(writer, proof, "")), writer.conclusion())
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
        text += &format!(" The shortest dead end found: {}.", story(writer, proof, ""));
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
        let mut moves = moves(writer, case, "");
        if let Some(&Inference { candidate, cause: Cause::Excluded(_), .. }) = case.inferences.last()
            && moves.is_empty()
        {
            moves.push(writer.losses(&[candidate]));
        }
        format!("If {}, then {}.", is(writer, case.supposed), moves.join("; "))
    });
    let end = writer.step.placement.map_or_else(|| writer.conclusion(), |placed| is(writer, placed));
    format!("{split}. {first} {second} Either way, {end}.")
}

fn is(writer: &StepWriter, Candidate { cell, digit }: Candidate) -> String {
    format!("{} is {}", writer.cell(cell), writer.digit(digit))
}

/// A clause for each move after the supposition. A nested proof becomes a lemma, which opens with what is supposed
/// `around` it.
fn moves(writer: &mut StepWriter, proof: &Proof, around: &str) -> Vec<String> {
    let (mut moves, mut runs) = (Vec::new(), proof.moves().skip(1).peekable());
    while let Some(run) = runs.next() {
        let Inference { candidate, cause, .. } = run[0];
        let lost: Vec<_> = run.iter().map(|inference| inference.candidate).collect();
        // A removal that leaves its cell one digit is told as that digit.
        let settles = |next: &&[Inference]| {
            next[0].cause == Cause::LastInCell
                && run.iter().all(|each| !each.holds && each.candidate.cell == next[0].candidate.cell)
        };
        let effect =
            runs.next_if(settles).map_or_else(|| writer.losses(&lost), |next| is(writer, next[0].candidate));
        moves.push(match cause {
            Cause::Supposed => format!("suppose also that {}", is(writer, candidate)),
            Cause::LastInCell => is(writer, candidate),
            Cause::LastInHouse(house) => {
                let (digit, cell) = (writer.digit(candidate.digit), writer.cell(candidate.cell));
                format!("{} has its {digit} in {cell}", writer.house_name(house))
            }
            Cause::Locked(house) => format!("{effect} (locked in {})", writer.house_name(house)),
            Cause::Constraint { constraint, .. } => format!("by {}, {effect}", writer.constraint(constraint)),
            Cause::Refuted(nested) => {
                let around = format!("{around}Given that {}: ", is(writer, proof.supposed));
                let lemma = story(writer, &proof.nested[nested], &around);
                writer.lemmas.push(format!("{around}{lemma}. So {}.", writer.losses(&lost)));
                format!("{effect} (lemma {})", writer.lemmas.len())
            }
            Cause::Excluded(_) => continue,
        });
    }
    moves
}

/// The proof move by move or, if it is long, in outline, with its moves left in lemmas.
fn story(writer: &mut StepWriter, proof: &Proof, around: &str) -> String {
    let (moves, supposed) = (moves(writer, proof, around), is(writer, proof.supposed));
    let dead_end = proof.dead_end.map_or_else(String::new, |dead_end| match dead_end {
        DeadEnd::Cell(cell) => format!("{} has no candidate left", writer.cell(cell)),
        DeadEnd::House { house, digit } => {
            format!("{} has no place for {}", writer.house_name(house), writer.digit(digit))
        }
        DeadEnd::Constraint(constraint) => with_verb(&writer.constraint(constraint), "break"),
    });
    let whole = moves.join("; ");
    if moves.is_empty() {
        return format!("suppose {supposed}. Then {dead_end}");
    } else if proof.nested.is_empty() && words(&whole) <= MOST_WORDS {
        return format!("suppose {supposed}. Then {whole}. Now {dead_end}");
    }
    for (at, part) in moves.chunks(MOVES_IN_A_LEMMA).enumerate() {
        let so_far = if at == 0 { "" } else { " and what the last lemma shows" };
        writer.lemmas.push(format!("{around}Given that {supposed}{so_far}: {}.", part.join("; ")));
    }
    let forced: Vec<_> = proof.inferences.iter().skip(1).filter(|inference| inference.holds).collect();
    let milestone = |each: &&Inference| {
        format!("{} in {}", writer.digit(each.candidate.digit), writer.cell(each.candidate.cell))
    };
    let mut milestones: Vec<_> = forced.iter().take(MOST_MILESTONES).map(milestone).collect();
    milestones.extend((forced.len() > MOST_MILESTONES).then(|| "more".to_owned()));
    let put = if milestones.is_empty() {
        String::new()
    } else {
        format!(", which put {}", series(milestones, "and"))
    };
    let nested = match proof.nested.len() {
        0 => String::new(),
        1 => " One of them needs a supposition of its own.".to_owned(),
        count => format!(" Of those moves, {count} need suppositions of their own."),
    };
    format!("suppose {supposed}. That forces {} moves{put}.{nested} In the end {dead_end}", moves.len())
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
