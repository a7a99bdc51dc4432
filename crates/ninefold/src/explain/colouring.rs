//! Words for simple colouring, multi-colouring and 3D Medusa.

use super::{Role, Sheet};
use crate::{
    logic::{
        Candidate,
        techniques::colouring::{Cluster, Finding},
    },
    rules::words::series,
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
            format!("{} ({colour})", series(members.iter().map(|&held| name(sheet, held)), "and"))
        });
        for &(from, to, house) in &cluster.links {
            sheet.link_candidates(from, to, true);
            if let Some(house) = house {
                sheet.house_name(house);
            }
        }
        lists.push(format!("{one} or else {other}"));
    }
    let start = match is_mixed {
        true => "Following the cells with two candidates and the digits with two places in a house, either all of these hold:".to_owned(),
        false => format!("Following the houses where {digit} has just two places, it is either in all of"),
    };
    let found = match *finding {
        Finding::Trap => "Both colours have the same effect:".to_owned(),
        Finding::Clash(one, other) => {
            sheet.note_sight([one.cell], [other.cell]);
            format!("{} and {} exclude each other, so blue is false:", name(sheet, one), name(sheet, other))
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
    format!("{start} {}. {found} {}.", lists.join("; likewise in "), sheet.conclusion())
}
