//! Words for simple colouring, multi-colouring, 3D Medusa and the colouring of equal digits.

use super::{
    Role, Sheet,
    sheet::{agree, any_of},
};
use crate::{
    logic::{
        Candidate,
        techniques::{
            colouring::{Cluster, Finding},
            equal_digits::Visit,
        },
    },
    words::series,
};

const COLOURS: [[(Role, &str); 2]; 2] =
    [[(Role::Blue, "blue"), (Role::Green, "green")], [(Role::Orange, "orange"), (Role::Purple, "purple")]];

pub(super) fn colouring(sheet: &mut Sheet, clusters: &[Cluster], finding: &Finding) -> String {
    let digit = clusters[0].colours[0][0].digit;
    let is_mixed = clusters[0].colours.iter().flatten().any(|held| held.digit != digit);
    let name = |sheet: &Sheet, held: Candidate| match is_mixed {
        true => format!("{}={}", sheet.cell(held.cell), held.digit),
        false => sheet.cell(held.cell).to_string(),
    };
    let mut lists = Vec::new();
    for (cluster, colours) in clusters.iter().zip(COLOURS) {
        let [one, other] = [0, 1].map(|side| {
            let (mut members, (role, colour)) = (cluster.colours[side].clone(), colours[side]);
            members.sort_unstable();
            members.iter().for_each(|&held| sheet.mark_one(held, role));
            format!("{} {colour}", series(members.iter().map(|&held| name(sheet, held)), "and"))
        });
        for &(from, to, house) in &cluster.links {
            sheet.link_candidates(from, to, true);
            if let Some(house) = house {
                sheet.house_name(house);
            }
        }
        lists.push(format!("{one}, and {other}"));
    }
    let start = match is_mixed {
        true => "Give opposite colours to the candidates of a cell that has two, and to a digit's only two places in a house".to_owned(),
        false => format!("Wherever {digit} has just two places in a house, give them opposite colours"),
    };
    let found = match *finding {
        Finding::Trap => {
            let target = sheet.step.eliminations[0];
            let [blue, green] = clusters[0].colours.each_ref().map(|colour| witness(sheet, colour, target));
            let (blue, green, cell) = (name(sheet, blue), name(sheet, green), sheet.cell(target.cell));
            let more = if sheet.step.eliminations.len() > 1 { ", and likewise for the rest" } else { "" };
            format!("Blue {blue} and green {green} each rule out {} in {cell}{more}:", target.digit)
        }
        Finding::Clash(one, other) => {
            sheet.note_sight([one.cell], [other.cell]);
            format!(
                "{} and {} are both blue but exclude each other, so blue is false:",
                name(sheet, one),
                name(sheet, other)
            )
        }
        Finding::Empties(cell) => {
            format!("Blue would leave {} with no candidate, so it is false:", sheet.cell(cell))
        }
        Finding::Bridge(one, other) => {
            sheet.note_sight([one.cell], [other.cell]);
            let (one, other) = (name(sheet, one), name(sheet, other));
            format!(
                "Blue {one} sees orange {other}, so green or purple is true. A cell that sees both of those loses {digit}:"
            )
        }
        Finding::SeesBoth => "Blue sees both orange and purple, so it is false:".to_owned(),
    };
    let truth = agree(
        clusters.len(),
        "One colour is true throughout",
        "In each cluster one colour is true throughout",
    );
    format!("{start}: {}. {truth}. {found} {}.", lists.join("; in a second cluster, "), sheet.conclusion())
}

/// A member of the colour that excludes the target.
fn witness(sheet: &mut Sheet, colour: &[Candidate], target: Candidate) -> Candidate {
    let excludes = |held: &Candidate| match held.digit == target.digit {
        true => sheet.layout.sees(held.cell, target.cell),
        false => held.cell == target.cell,
    };
    let witness = colour.iter().copied().find(excludes).unwrap_or(colour[0]);
    sheet.note_sight([witness.cell], [target.cell]);
    witness
}

pub(super) fn equal_digits(sheet: &mut Sheet, start: usize, visits: &[Visit]) -> String {
    let (digits, mut coloured) = (sheet.state.candidates(start), vec![start]);
    let mut text = format!("Colour the digit in {} blue: it is {}.", sheet.cell(start), any_of(digits));
    for Visit { house, places } in visits {
        let cells = &sheet.layout.houses[*house].cells;
        let rivals =
            cells.iter().copied().filter(|&cell| !(sheet.state.candidates(cell) & digits).is_empty());
        sheet.note_sight(rivals.collect::<Vec<_>>(), coloured.iter().copied());
        text += &format!(
            " In {}, the only {} for it out of sight of blue {} {}",
            sheet.house(*house, Role::Cover),
            agree(places.len(), "place", "places"),
            agree(places.len(), "is", "are"),
            sheet.all(places.iter().copied()),
        );
        if let [cell] = places[..] {
            coloured.push(cell);
            text += ", which is then blue too.";
        } else {
            sheet.mark(places.iter().copied(), digits, Role::Cover);
            text += &format!(
                ", where it can only be {}.",
                any_of(sheet.state.candidates_in(places.iter().copied()) & digits)
            );
        }
    }
    sheet.mark(coloured, digits, Role::Blue);
    format!("{text} So {}.", sheet.conclusion())
}
