//! Words for simple colouring, multi-colouring, 3D Medusa and the colouring of equal digits.

use super::{Role, StepWriter, writer::agree};
use crate::{
    logic::{
        Candidate,
        reason::{Cluster, ColourFinding, Visit},
    },
    words::series,
};

const COLOURS: [[(Role, &str); 2]; 2] =
    [[(Role::Blue, "blue"), (Role::Green, "green")], [(Role::Orange, "orange"), (Role::Purple, "purple")]];

pub(super) fn colouring(writer: &mut StepWriter, clusters: &[Cluster], finding: &ColourFinding) -> String {
    let digit = clusters[0].colours[0][0].digit;
    let is_mixed = clusters[0].colours.iter().flatten().any(|required| required.digit != digit);
    let digit = writer.digit(digit);
    let name = |writer: &StepWriter, required: Candidate| match is_mixed {
        true => format!("{}={}", writer.cell(required.cell), writer.digit(required.digit)),
        false => writer.cell(required.cell).to_string(),
    };
    let mut lists = Vec::new();
    for (cluster, colours) in clusters.iter().zip(COLOURS) {
        let [one, other] = [0, 1].map(|side| {
            let (mut members, (role, colour)) = (cluster.colours[side].clone(), colours[side]);
            members.sort_unstable();
            members.iter().for_each(|&required| writer.mark_one(required, role));
            format!("{} {colour}", series(members.iter().map(|&required| name(writer, required)), "and"))
        });
        for &(from, to, house) in &cluster.links {
            writer.link_candidates(from, to, true);
            if let Some(house) = house {
                writer.house_name(house);
            }
        }
        lists.push(format!("{one}, and {other}"));
    }
    let start = match is_mixed {
        true => "Give opposite colours to the candidates of a cell that has two, and to a digit's only two places in a house".to_owned(),
        false => format!("Wherever {digit} has just two places in a house, give them opposite colours"),
    };
    let found = match *finding {
        ColourFinding::Trap => {
            let target = writer.step.eliminations[0];
            let [blue, green] = clusters[0].colours.each_ref().map(|colour| witness(writer, colour, target));
            let (blue, green, cell) = (name(writer, blue), name(writer, green), writer.cell(target.cell));
            let more = if writer.step.eliminations.len() > 1 { ", and likewise for the rest" } else { "" };
            format!(
                "Blue {blue} and green {green} each rule out {} in {cell}{more}:",
                writer.digit(target.digit)
            )
        }
        ColourFinding::Clash(one, other) => {
            writer.note_sight([one.cell], [other.cell]);
            format!(
                "{} and {} are both blue but exclude each other, so blue is false:",
                name(writer, one),
                name(writer, other)
            )
        }
        ColourFinding::Empties(cell) => {
            format!("Blue would leave {} with no candidate, so it is false:", writer.cell(cell))
        }
        ColourFinding::Bridge(one, other) => {
            writer.note_sight([one.cell], [other.cell]);
            let (one, other) = (name(writer, one), name(writer, other));
            format!(
                "Blue {one} sees orange {other}, so green or purple is true. A cell that sees both of those loses {digit}:"
            )
        }
        ColourFinding::SeesBoth => "Blue sees both orange and purple, so it is false:".to_owned(),
    };
    let truth = agree(
        clusters.len(),
        "One colour is true throughout",
        "In each cluster one colour is true throughout",
    );
    format!("{start}: {}. {truth}. {found} {}.", lists.join("; in a second cluster, "), writer.conclusion())
}

/// A member of the colour that excludes the target.
fn witness(writer: &mut StepWriter, colour: &[Candidate], target: Candidate) -> Candidate {
    let excludes = |required: &Candidate| match required.digit == target.digit {
        true => writer.topology.sees(required.cell, target.cell),
        false => required.cell == target.cell,
    };
    let witness = colour.iter().copied().find(excludes).unwrap_or(colour[0]);
    writer.note_sight([witness.cell], [target.cell]);
    witness
}

pub(super) fn equal_digits(writer: &mut StepWriter, start: usize, visits: &[Visit]) -> String {
    let (digits, mut coloured) = (writer.state.candidates(start), vec![start]);
    let mut text =
        format!("Colour the digit in {} blue: it is {}.", writer.cell(start), writer.any_of(digits));
    for Visit { house, places } in visits {
        let cells = &writer.topology.houses[*house].cells;
        let rivals =
            cells.iter().copied().filter(|&cell| !(writer.state.candidates(cell) & digits).is_empty());
        writer.note_sight(rivals.collect::<Vec<_>>(), coloured.iter().copied());
        if let ([cell], [_, _, ..]) = (&places[..], &coloured[..]) {
            text += &format!(" So is {} in {}.", writer.cell(*cell), writer.house(*house, Role::Cover));
            coloured.push(*cell);
            continue;
        }
        text += &format!(
            " In {}, the only {} for it out of sight of blue {} {}",
            writer.house(*house, Role::Cover),
            agree(places.len(), "place", "places"),
            agree(places.len(), "is", "are"),
            writer.all(places.iter().copied()),
        );
        if let [cell] = places[..] {
            coloured.push(cell);
            text += ", which is then blue too.";
        } else {
            writer.mark(places.iter().copied(), digits, Role::Cover);
            text += &format!(
                ", where it can only be {}.",
                writer.any_of(writer.state.candidates_in(places.iter().copied()) & digits)
            );
        }
    }
    writer.mark(coloured, digits, Role::Blue);
    format!("{text} So {}.", writer.conclusion())
}
