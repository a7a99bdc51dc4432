//! Phrases that the words for several variant techniques share.

use crate::{
    explain::{
        Role, StepWriter,
        names::in_plural,
        writer::{agree, clauses},
    },
    words::{gather, series},
};

pub(super) fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// What the step concludes, as a clause.
pub(super) fn outcome(writer: &StepWriter) -> String {
    match writer.step.placement {
        Some(placed) => format!("{} is {}", writer.cell(placed.cell), writer.digit(placed.digit)),
        None => writer.conclusion(),
    }
}

/// The closing sentence of a step whose first elimination has been shown in full, without its full stop.
pub(super) fn likewise(writer: &StepWriter) -> String {
    let opening = agree(writer.step.eliminations.len(), "So", "In this way");
    format!("{opening} {}", writer.conclusion())
}

/// "r1c1 sees both, so it cannot be 7".
pub(super) fn seen_by_targets(writer: &mut StepWriter, places: &[usize]) -> String {
    writer.because_they_see(if places.len() == 2 { "both" } else { "all of those" }, places.iter().copied())
}

/// Names and highlights houses, those of a kind together: "rows 1 and 2", or "rows 1 and 2, and box 3".
pub(super) fn house_list(writer: &mut StepWriter, houses: &[usize], role: Role) -> String {
    let names: Vec<_> = houses.iter().map(|&house| writer.house(house, role)).collect();
    let mut kinds = Vec::new();
    for name in &names {
        let placed = name.rsplit_once(' ').filter(|(kind, _)| {
            name.ends_with(|last: char| last.is_ascii_digit())
                && (kind.ends_with(" at") || !kind.contains(' '))
        });
        gather(&mut kinds, placed.map_or(name.as_str(), |(kind, _)| kind), name);
    }
    let list = |(kind, names): &(&str, Vec<&String>)| {
        let (noun, at) = kind.strip_suffix(" at").map_or((*kind, ""), |noun| (noun, " at"));
        let places = names.iter().map(|name| name[kind.len()..].trim_start());
        if names.len() == 1 || names[0] == kind {
            series(names, "and")
        } else {
            format!("{}{at} {}", in_plural(noun), series(places, "and"))
        }
    };
    if kinds.len() == names.len() { series(&names, "and") } else { clauses(kinds.iter().map(list).collect()) }
}
