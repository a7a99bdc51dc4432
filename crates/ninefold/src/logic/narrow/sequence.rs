//! Narrows cells whose digits, read in order, must form a pattern.

use super::{keep, might_hold, sum};
use crate::{grid::Digits, model::Pattern};

pub(super) fn narrow(options: &mut [Digits], pattern: Pattern, digits: u8, distinct: bool) -> bool {
    let signed = |sum: u64| i64::try_from(sum).unwrap_or(i64::MAX);
    match pattern {
        Pattern::Run => run(options, digits),
        Pattern::Sandwich { sum } => sandwich(options, signed(sum), digits, distinct),
        Pattern::PrefixSum { sum } => prefix_sum(options, signed(sum), distinct),
        Pattern::Skyline { seen } => seen <= digits.into() && skyline(options, seen as u32, digits, distinct),
        Pattern::Variety { count } => count <= digits.into() && variety(options, count as usize),
        Pattern::Isomorphic => isomorphic(options),
    }
}

fn run(options: &mut [Digits], digits: u8) -> bool {
    let Some(room) = usize::from(digits).checked_sub(options.len()) else { return false };
    let windows = (0..=room).map(|skipped| Digits((((1u64 << options.len()) - 1) << skipped) as u32));
    let used =
        windows.filter(|&window| might_hold(options, window)).fold(Digits::NONE, |all, window| all | window);
    options.iter_mut().for_each(|cell| *cell &= used);
    true
}

/// Keeps the digits that some case uses. `narrow_case` gets a fresh copy of the options for each.
fn by_cases<Case>(
    options: &mut [Digits],
    cases: impl IntoIterator<Item = Case>,
    narrow_case: impl Fn(Case, &mut [Digits]) -> bool,
) -> bool {
    let (mut used, mut copy) = (vec![Digits::NONE; options.len()], options.to_vec());
    for case in cases {
        copy.copy_from_slice(options);
        if narrow_case(case, &mut copy) && !copy.contains(&Digits::NONE) {
            used.iter_mut().zip(&copy).for_each(|(used, &cell)| *used |= cell);
        }
    }
    keep(options, &used)
}

fn sandwich(options: &mut [Digits], total: i64, largest: u8, distinct: bool) -> bool {
    let crusts = Digits::only(1) | Digits::only(largest);
    let places = |digit| (0..options.len()).filter(|&at| options[at].contains(digit)).collect::<Vec<_>>();
    let (lows, highs) = (places(1), places(largest));
    let cases = lows.iter().flat_map(|&low| highs.iter().map(move |&high| (low, high)));
    by_cases(options, cases.filter(|(low, high)| (low == high) == (largest == 1)), |(low, high), cells| {
        cells.iter_mut().for_each(|cell| *cell -= crusts);
        (cells[low], cells[high]) = (Digits::only(1), Digits::only(largest));
        let filling = low.min(high) + 1..low.max(high).max(low.min(high) + 1);
        !cells.contains(&Digits::NONE) && sum::plain(&mut cells[filling], total, distinct)
    })
}

fn prefix_sum(options: &mut [Digits], total: i64, distinct: bool) -> bool {
    let Some(&first) = options.first() else { return false };
    by_cases(options, first.iter(), |length, cells| {
        cells[0] = Digits::only(length);
        cells.get_mut(..length.into()).is_some_and(|counted| sum::plain(counted, total, distinct))
    })
}

fn skyline(options: &mut [Digits], seen: u32, digits: u8, distinct: bool) -> bool {
    // A layer holds, for each tallest digit so far, the possible counts of digits seen as bits.
    let heights = usize::from(digits) + 1;
    let moves = |cell: Digits| {
        let pairs =
            (0..heights).flat_map(move |tallest| cell.iter().map(move |digit| (tallest, usize::from(digit))));
        pairs.filter(move |(tallest, digit)| !distinct || tallest != digit)
    };
    let mut reached = vec![vec![0u64; heights]; options.len() + 1];
    reached[0][0] = 1;
    for (at, &cell) in options.iter().enumerate() {
        for (tallest, digit) in moves(cell) {
            reached[at + 1][tallest.max(digit)] |= reached[at][tallest] << u32::from(digit > tallest);
        }
    }
    let mut wanted = vec![1u64 << seen; heights];
    for (at, cell) in options.iter_mut().enumerate().rev() {
        let mut before = vec![0; heights];
        for (tallest, digit) in moves(std::mem::take(cell)) {
            let counts = wanted[tallest.max(digit)] >> u32::from(digit > tallest) & reached[at][tallest];
            if counts != 0 {
                before[tallest] |= counts;
                *cell |= Digits::only(digit as u8);
            }
        }
        wanted = before;
    }
    wanted[0] & 1 != 0
}

fn variety(options: &mut [Digits], count: usize) -> bool {
    let decided: Digits = options.iter().filter_map(|cell| cell.single()).collect();
    let may_add = options.iter().filter(|&&cell| !(cell - decided).is_empty()).count();
    for cell in options.iter_mut().filter(|cell| !(**cell - decided).is_empty()) {
        if decided.len() == count {
            *cell &= decided;
        } else if decided.len() + may_add == count {
            *cell -= decided;
        }
    }
    (decided.len()..=decided.len() + may_add).contains(&count)
}

fn isomorphic(options: &mut [Digits]) -> bool {
    let (firsts, seconds) = options.split_at_mut(options.len() / 2);
    let is_decided = |&(first, second): &(Digits, Digits)| first.len() == 1 && second.len() == 1;
    let mut renamed: Vec<_> =
        firsts.iter().copied().zip(seconds.iter().copied()).filter(is_decided).collect();
    renamed.sort();
    renamed.dedup();
    let follow = |cell: Digits, digit: Digits, partner: &mut Digits, image: Digits| {
        if cell == digit {
            *partner &= image;
        } else if (cell & digit).is_empty() {
            *partner -= image;
        }
    };
    for (from, to) in renamed {
        for (first, second) in firsts.iter_mut().zip(seconds.iter_mut()) {
            follow(*first, from, second, to);
            follow(*second, to, first, from);
        }
    }
    true
}
