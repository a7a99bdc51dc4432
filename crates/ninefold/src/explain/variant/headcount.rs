//! Words for colouring by kind of digit, and counting the kind in a house.

use super::demands::nouns;
use crate::{
    explain::{
        Role, StepWriter,
        writer::{agree, capitalised, clauses, number},
    },
    grid::Digits,
    logic::reason::{Headcount, Share},
};

pub(super) fn headcount(
    writer: &mut StepWriter,
    Headcount { house, kind, sure, shares, too_many }: &Headcount,
) -> String {
    let (name, house) = (writer.kind_of(*kind), capitalised(writer.house(*house, Role::Pattern)));
    let mut takers = Vec::new();
    if !sure.is_empty() {
        writer.mark(sure.iter().copied(), *kind, Role::Pattern);
        let take = agree(sure.len(), "takes", "take");
        takers.push(format!("{} {take} {}", writer.all(sure.iter().copied()), number(sure.len())));
    }
    for Share { links, cells, least } in shares {
        writer.mark(cells.iter().copied(), *kind, Role::Pattern);
        let by = linked_by(writer, links);
        takers.push(format!(
            "by {by}, {} take at least {}",
            writer.all(cells.iter().copied()),
            number(*least)
        ));
    }
    let mut text = format!("{house} has just {} digits that are {name}.", number(kind.len()));
    if !takers.is_empty() {
        text += &format!(" {}.", capitalised(clauses(takers)));
    }
    let Some(Share { links, cells, .. }) = too_many else {
        return format!("{text} That uses them up, so {}.", writer.conclusion());
    };
    writer.mark(cells.iter().copied(), *kind, Role::Blue);
    let (by, all) =
        (linked_by(writer, links), agree(cells.len(), "", if cells.len() == 2 { "both " } else { "all " }));
    writer.mark(writer.targets(), Digits(u32::MAX), Role::Green);
    format!(
        "{text} So {} cannot {all}be {name}. Following the kinds along {by} then shows that {}.",
        writer.all(cells.iter().copied()),
        writer.conclusion()
    )
}

fn linked_by(writer: &mut StepWriter, links: &[usize]) -> String {
    let rules: Vec<_> = links.iter().map(|&id| writer.topology.constraints[id].rule).collect();
    nouns(writer, rules)
}
