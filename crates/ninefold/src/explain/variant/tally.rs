//! Words for several sums and houses added up into one equation.

use super::{
    demands::nouns,
    phrases::{house_list, seen_by_targets},
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{capitalised, clauses},
    },
    grid::Digits,
    logic::reason::{Bunch, Summand, Tally},
    words::{gather, times},
};

pub(super) fn tally(writer: &mut StepWriter, tally: &Tally) -> String {
    let side = |sign: i64| tally.bunches.iter().filter(|bunch| bunch.sign == sign).collect::<Vec<_>>();
    let (low, high) = (side(1), side(-1));
    let size = |side: &[&Bunch]| side.iter().map(|bunch| bunch.cells.len() as i64).sum::<i64>();
    let rest = writer.total(tally.rest, [size(&low) - size(&high)]);
    let (at_most, at_least) = if tally.is_bound { ("at most ", "at least ") } else { ("", "") };
    let (sign, equation) = match (low.is_empty(), high.is_empty(), rest) {
        (_, true, _) => (1, format!("the blue cells add up to {at_most}{rest}")),
        (true, ..) => (-1, format!("the green cells add up to {at_least}{}", -rest)),
        (.., 0) => (1, format!("the blue cells add up to {at_most}the same as the green")),
        (.., 1..) => (1, format!("the blue cells add up to {at_most}{rest} more than the green")),
        _ => (-1, format!("the green cells add up to {at_least}{} more than the blue", -rest)),
    };
    let mut counted_cells = Vec::from_iter(
        tally.bunches.iter().flat_map(|bunch| bunch.cells.iter().map(|&cell| (bunch.sign, cell))),
    );
    counted_cells.sort_unstable();
    let (sources, reckoning) = (sources(writer, tally), reckoning(writer, tally, rest, sign));
    let mut text = format!("{sources} With shared cells and placed digits left out, {equation}{reckoning}.");
    if writer.is_familiar(format!("{counted_cells:?}: {equation}")) {
        writer.lemmas.push(std::mem::replace(&mut text, format!("As before, {equation}.")));
    }
    let mut limits = String::new();
    for (side, role, opening) in
        [(low, Role::Blue, "Blue is at least"), (high, Role::Green, "Green is at most")]
    {
        if !side.is_empty() {
            limits += &format!(" {opening} {}.", bounds(writer, &side, role));
        }
    }
    if writer.is_familiar(&limits) {
        writer.lemmas.push(limits.trim_start().to_owned());
        text += " Their bounds have not changed.";
    } else {
        text += &limits;
    }
    let spare = match tally.spare {
        0 => "nothing".to_owned(),
        spare => spare.to_string(),
    };
    match &tally.required {
        None => format!("{text} That leaves {spare} to spare, so {}.", writer.conclusion()),
        Some((digit, spots)) => {
            let (digit, places) = (writer.digit(*digit), writer.any(spots.iter().copied()));
            format!(
                "{text} With {spare} to spare, {digit} must be in {places}. {}.",
                seen_by_targets(writer, spots)
            )
        }
    }
}

/// " (45 from the houses, plus 15 from the clues, less 7 placed)", which makes `sign` times the `rest`. It is empty if
/// one of those is the whole.
fn reckoning(writer: &StepWriter, tally: &Tally, rest: i64, sign: i64) -> String {
    let (mut houses, mut clues) = (0, 0);
    for &(summand, times) in &tally.summands {
        let (terms, total) = summand.as_stated(writer.topology).unwrap_or_default();
        *(if summand.constraint().is_some() { &mut clues } else { &mut houses }) +=
            times * writer.total(total, terms.iter().map(|term| term.1));
    }
    let parts = [(houses, "from the houses"), (clues, "from the clues"), (rest - houses - clues, "placed")];
    let mut parts = Vec::from_iter(parts.map(|(amount, source)| (sign * amount, source)));
    parts.retain(|part| part.0 != 0);
    parts.sort_by_key(|part| part.0 < 0);
    let [(first, source), later @ ..] = &parts[..] else { return String::new() };
    let later: String = later
        .iter()
        .map(|(amount, source)| {
            format!(", {} {} {source}", if *amount < 0 { "less" } else { "plus" }, amount.abs())
        })
        .collect();
    if later.is_empty() { later } else { format!(" ({first} {source}{later})") }
}

/// "Set rows 1 and 2 against box 1, and put in the arrows at r1c4 and r2c7."
fn sources(writer: &mut StepWriter, tally: &Tally) -> String {
    let mut houses = |sign: i64, role| {
        let of_side = tally.summands.iter().filter_map(|&(summand, times)| match summand {
            Summand::House(house) if times.signum() == sign => Some((house, times)),
            _ => None,
        });
        by_multiple(of_side, |houses| house_list(writer, &houses, role))
    };
    let (added, taken) = (houses(1, Role::Pattern), houses(-1, Role::Cover));
    let mut rules = Vec::new();
    for &(summand, times) in &tally.summands {
        if let Some(id) = summand.constraint() {
            gather(&mut rules, writer.topology.constraints[id].rule, times);
        }
    }
    let is_one_rule = rules.len() == 1;
    // A line of several stretches has no one multiplier.
    let rules = rules.into_iter().map(|(rule, times)| (rule, if let [only] = times[..] { only } else { 1 }));
    let clues = by_multiple(rules, |rules| nouns(writer, rules));
    let houses = match (added.is_empty(), taken.is_empty()) {
        (true, true) if is_one_rule => return format!("Combine the sums of {clues}."),
        (true, true) => return format!("Take {clues} together."),
        (false, false) => format!("set {added} against {taken}"),
        _ => format!("add up {added}{taken}"),
    };
    capitalised(match clues.is_empty() {
        true => format!("{houses}."),
        false if houses.contains(", and ") => format!("{houses}. Put in {clues}."),
        false => format!("{houses}, and put in {clues}."),
    })
}

/// "rows 1 and 2, and box 5 (counted twice)".
fn by_multiple(
    items: impl Iterator<Item = (usize, i64)>,
    mut name: impl FnMut(Vec<usize>) -> String,
) -> String {
    let mut multiples = Vec::new();
    items.for_each(|(item, multiplier)| gather(&mut multiples, multiplier.unsigned_abs(), item));
    multiples.sort_unstable();
    clauses(multiples.into_iter().map(|(count, items)| name(items) + &counted(count)).collect())
}

fn counted(count: u64) -> String {
    if count == 1 { String::new() } else { format!(" (counted {})", times(count)) }
}

/// "13: 10 from r1c1, r1c2, r2c1 and r2c2, and 3 from r5c5".
fn bounds(writer: &mut StepWriter, side: &[&Bunch], role: Role) -> String {
    side.iter().for_each(|bunch| writer.mark(bunch.cells.iter().copied(), Digits(u32::MAX), role));
    let worth = |bunch: &&Bunch| writer.total(bunch.bound, [bunch.cells.len() as i64]);
    let mut alike = Vec::new();
    side.iter().for_each(|bunch| gather(&mut alike, &bunch.cells, worth(bunch)));
    // Lone cells that count as often are one part.
    let mut parts = Vec::new();
    for (cells, worths) in alike {
        let bunch = Some(cells).filter(|cells| cells.len() > 1);
        gather(&mut parts, (bunch.is_none(), bunch, worths.len()), (cells, worths.iter().sum::<i64>()));
    }
    parts.sort();
    let parts = parts.iter().map(|((.., count), bunches)| {
        let cells = writer.all(bunches.iter().flat_map(|(cells, _)| cells.iter().copied()));
        (bunches.iter().map(|(_, worth)| worth).sum::<i64>(), cells + &counted(*count as u64))
    });
    let total: i64 = side.iter().map(worth).sum();
    match &parts.collect::<Vec<_>>()[..] {
        [(_, cells)] => format!("{total}, from {cells}"),
        parts => {
            let parts = parts.iter().map(|(worth, cells)| format!("{worth} from {cells}"));
            format!("{total}: {}", clauses(parts.collect()))
        }
    }
}
