//! Words for a loss by a clue whose ways are too many to list: the cells that it rests on.

use crate::{
    explain::StepWriter,
    logic::{Candidate, ConstraintRef, variant::grounds::grounds},
    words::gather,
};

/// The most cells whose candidates a sentence spells out, and the most such sentences. By hand, for readability.
const MOST_SPELLED: usize = 4;
const MOST_REASONS: usize = 2;

/// "r1c1 is 3, and r1c2 is 4 or 5, so r1c3 cannot be 9", without a full stop.
pub(super) fn because(writer: &StepWriter, subject: ConstraintRef) -> String {
    let (lost, conclusion) = (&writer.step.eliminations, writer.conclusion());
    let of = |lost| grounds(writer.state, subject.single()?, lost);
    let Some(cells) = of(lost) else {
        return match subject {
            ConstraintRef::Line(_) => {
                format!("No digit repeats in those of its cells that see each other, so {conclusion}")
            }
            _ => format!("With the candidates left, {conclusion}"),
        };
    };
    if let Some(whole) = spelled(writer, &cells, lost) {
        return whole;
    }
    let mut reasons = Vec::new();
    lost.chunk_by(|one, other| one.cell == other.cell).for_each(|own| gather(&mut reasons, of(own), own));
    let (mut sentences, mut untold) = (Vec::new(), Vec::new());
    for (cells, lost) in reasons {
        match cells
            .filter(|_| sentences.len() < MOST_REASONS)
            .and_then(|cells| spelled(writer, &cells, &lost.concat()))
        {
            Some(sentence) => sentences.push(sentence),
            None => untold.extend(lost.concat()),
        }
    }
    if sentences.is_empty() {
        return format!("With what {} can hold, {conclusion}", writer.all(cells));
    }
    sentences.extend((!untold.is_empty()).then(|| format!("Likewise {}", writer.conclusion_of(&untold))));
    sentences.join(". ")
}

/// There are no words for many cells, or for one that loses a digit itself: it would seem to be its own reason.
fn spelled(writer: &StepWriter, cells: &[usize], lost: &[Candidate]) -> Option<String> {
    (cells.len() <= MOST_SPELLED && !lost.iter().any(|lost| cells.contains(&lost.cell))).then_some(())?;
    let conclusion = writer.conclusion_of(lost);
    Some(match writer.holdings(cells) {
        None => format!("Whatever its other cells hold, {conclusion}"),
        Some(known) => format!("{known}, so {conclusion}"),
    })
}
