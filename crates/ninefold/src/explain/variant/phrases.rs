//! Phrases that the words for several variant techniques share.

use crate::{
    explain::{Role, StepWriter, writer::agree},
    words::series,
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

/// Names and highlights houses: "rows 1 and 2", or "row 1 and box 3".
pub(super) fn house_list(writer: &mut StepWriter, houses: &[usize], role: Role) -> String {
    let names: Vec<_> = houses.iter().map(|&house| writer.house(house, role)).collect();
    let plurals =
        [("row ", "rows"), ("column ", "columns"), ("box ", "boxes"), ("the box at ", "the boxes at")];
    let shortened = plurals.into_iter().filter(|_| names.len() > 1).find_map(|(one, several)| {
        let rests: Option<Vec<_>> = names.iter().map(|name| name.strip_prefix(one)).collect();
        Some(format!("{several} {}", series(rests?, "and")))
    });
    shortened.unwrap_or_else(|| series(&names, "and"))
}
