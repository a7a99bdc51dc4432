//! Words for several sums and houses added up into one equation.

use super::{
    demands::nouns,
    phrases::{house_list, seen_by_targets},
};
use crate::{
    explain::{
        Role, StepWriter,
        writer::{capitalised, clauses, number},
    },
    grid::Digits,
    logic::reason::{Bunch, Summand, Tally},
    words::series,
};

pub(super) fn tally(writer: &mut StepWriter, tally: &Tally) -> String {
    let side = |sign: i64| tally.bunches.iter().filter(|bunch| bunch.sign == sign).collect::<Vec<_>>();
    let (low, high) = (side(1), side(-1));
    let size = |side: &[&Bunch]| side.iter().map(|bunch| bunch.cells.len() as i64).sum::<i64>();
    let rest = writer.total(tally.rest, [size(&low) - size(&high)]);
    let equation = match (low.is_empty(), high.is_empty(), rest) {
        (_, true, _) => format!("the blue cells add up to {rest}"),
        (true, ..) => format!("the green cells add up to {}", -rest),
        (.., 0) => "the blue cells add up to the same as the green".to_owned(),
        (.., 1..) => format!("the blue cells add up to {rest} more than the green"),
        _ => format!("the blue cells add up to {} less than the green", -rest),
    };
    let mut text =
        format!("{} With shared cells and placed digits left out, {equation}.", sources(writer, tally));
    for (side, role, opening) in
        [(low, Role::Blue, "Blue is at least"), (high, Role::Green, "Green is at most")]
    {
        if !side.is_empty() {
            text += &format!(" {opening} {}.", bounds(writer, &side, role));
        }
    }
    let spare = match tally.spare {
        0 => "nothing".to_owned(),
        spare => format!("only {spare}"),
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

/// "Set rows 1 and 2 against box 1, and put in the arrows at r1c4 and r2c7."
fn sources(writer: &mut StepWriter, tally: &Tally) -> String {
    let mut houses = |sign: i64, role| {
        let mut lists = Vec::new();
        for times in 1..=tally.summands.iter().map(|(_, times)| sign * times).max().unwrap_or(0) {
            let house = |&(summand, own): &(Summand, i64)| match summand {
                Summand::House(house) if own == sign * times => Some(house),
                _ => None,
            };
            let houses: Vec<_> = tally.summands.iter().filter_map(house).collect();
            let often =
                if times == 1 { String::new() } else { format!(" {} times over", number(times as usize)) };
            lists.extend((!houses.is_empty()).then(|| house_list(writer, &houses, role) + &often));
        }
        series(lists, "and")
    };
    let (added, taken) = (houses(1, Role::Pattern), houses(-1, Role::Cover));
    let clues = tally.summands.iter().filter_map(|(summand, _)| summand.constraint());
    let rules: Vec<_> = clues.map(|id| writer.topology.constraints[id].rule).collect();
    let clues = nouns(writer, rules);
    let houses = match (added.is_empty(), taken.is_empty()) {
        (true, true) => return format!("Take {clues} together."),
        (false, false) => format!("set {added} against {taken}"),
        _ => format!("add up {added}{taken}"),
    };
    capitalised(if clues.is_empty() {
        format!("{houses}.")
    } else {
        format!("{houses}, and put in {clues}.")
    })
}

/// "13: 10 from r1c1, r1c2, r2c1 and r2c2, which all differ, and 3 from r5c5".
fn bounds(writer: &mut StepWriter, side: &[&Bunch], role: Role) -> String {
    side.iter().for_each(|bunch| writer.mark(bunch.cells.iter().copied(), Digits(u32::MAX), role));
    let worth = |bunch: &&Bunch| writer.total(bunch.bound, [bunch.cells.len() as i64]);
    let (alone, together): (Vec<&Bunch>, Vec<&Bunch>) = side.iter().partition(|bunch| bunch.cells.len() == 1);
    let mut parts: Vec<_> = together.iter().map(|bunch| (worth(bunch), bunch.cells.clone())).collect();
    if !alone.is_empty() {
        parts.push((alone.iter().map(worth).sum(), alone.iter().map(|bunch| bunch.cells[0]).collect()));
    }
    let total: i64 = side.iter().map(worth).sum();
    match &parts[..] {
        [(_, cells)] => format!("{total}, from {}", writer.all(cells.iter().copied())),
        _ => {
            let parts = parts.into_iter().map(|(worth, cells)| format!("{worth} from {}", writer.all(cells)));
            format!("{total}: {}", clauses(parts.collect()))
        }
    }
}
