//! A linear equation by enumeration: every combination of a cage, and otherwise every reachable total (the subset-sum
//! dynamic programme).
//!
//! The sum is the one primitive with two forms, because its two users want opposite things. The logic must see all that
//! a person would, or it grades a puzzle too hard. The search runs its sums at every node, where a guess is cheaper than
//! an enumeration, so it looks combinations up for nine digits and otherwise settles for bounds.

use crate::{
    digits::Digits,
    propagate::bits::{nearest_above, nearest_below},
};

/// Past this many digits in play, a cage's combinations are not listed. Set by hand: twelve digits have 4,096 subsets,
/// and each further digit doubles that.
pub const MOST_COMBINED_DIGITS: usize = 12;

/// Narrows cells of weight 1. It may leave a cell empty instead of returning false.
pub(crate) fn plain(options: &mut [Digits], total: i64, distinct: bool) -> bool {
    let digits = options.iter().fold(Digits::NONE, |all, &cell| all | cell);
    if !distinct || digits.len() > MOST_COMBINED_DIGITS || options.len() > MOST_COMBINED_DIGITS {
        return weighted(options, |_| 1, total);
    }
    let decided: Digits = options.iter().filter_map(|cell| cell.single()).collect();
    let mut used = [Digits::NONE; MOST_COMBINED_DIGITS];
    let rest = total.saturating_sub(decided.iter().map(i64::from).sum());
    each_combination(digits - decided, options.len() - decided.len(), rest, decided, &mut |set| {
        let mut cells = [Digits::NONE; MOST_COMBINED_DIGITS];
        cells[..options.len()].copy_from_slice(options);
        if share_out(&mut cells[..options.len()], set) {
            used.iter_mut().zip(cells).for_each(|(used, cell)| *used |= cell);
        }
    });
    options.iter_mut().zip(used).for_each(|(cell, used)| *cell &= used);
    true
}

/// The different digits with which the cells add up to least, or to most, going by the bounds of each. A cell that finds
/// no digit free adds none.
#[inline]
pub fn extreme_digits(cells: impl Iterator<Item = Digits> + Clone, least: bool) -> Digits {
    let available = cells.clone().fold(Digits::NONE, |all, cell| all | cell);
    cells.fold(Digits::NONE, |taken, cell| taken | extreme_digit(available - taken, cell, least))
}

/// The set of the first `free` digit from a cell's lowest candidate up, or from its highest down. It may be empty.
#[inline]
pub fn extreme_digit(free: Digits, cell: Digits, least: bool) -> Digits {
    Digits(if least { nearest_above(free.0, cell.0) } else { nearest_below(free.0, cell.0) })
}

/// Visits `chosen` together with each set of `count` digits from `pool` that adds up to `total`.
pub fn each_combination(
    mut pool: Digits,
    count: usize,
    total: i64,
    chosen: Digits,
    visit: &mut impl FnMut(Digits),
) {
    match count {
        0 if total == 0 => visit(chosen),
        1 if (1..=Digits::MAX.into()).contains(&total) && pool.contains(total as u8) => {
            visit(chosen | Digits::only(total as u8));
        }
        0 | 1 => {}
        _ => {
            for digit in pool.iter().take_while(|&digit| i64::from(digit) * (count as i64) < total) {
                pool -= Digits::only(digit);
                each_combination(
                    pool,
                    count - 1,
                    total - i64::from(digit),
                    chosen | Digits::only(digit),
                    visit,
                );
            }
        }
    }
}

/// Narrows cells that hold each digit of `set` once, judging by singles alone. False if they cannot.
pub fn share_out(cells: &mut [Digits], set: Digits) -> bool {
    cells.iter_mut().for_each(|cell| *cell &= set);
    loop {
        let (mut once, mut twice, mut decided) = (Digits::NONE, Digits::NONE, Digits::NONE);
        for &cell in &*cells {
            if cell.0 & cell.0.wrapping_sub(1) == 0 {
                if (cell - decided).is_empty() {
                    return false;
                }
                decided |= cell;
            }
            twice |= once & cell;
            once |= cell;
        }
        if once != set {
            return false;
        }
        let mut has_changed = false;
        for cell in cells.iter_mut().filter(|cell| cell.single().is_none()) {
            let narrowed = match *cell - twice {
                Digits::NONE => *cell - decided,
                lone if lone.single().is_some() => lone,
                _ => return false,
            };
            has_changed |= std::mem::replace(cell, narrowed) != narrowed;
        }
        if !has_changed {
            return true;
        }
    }
}

/// Narrows by the totals that the other cells can reach, or by their bounds where those span too much.
pub(crate) fn weighted(options: &mut [Digits], weight: impl Fn(usize) -> i64, total: i64) -> bool {
    let value = |at: usize, digit: u8| i128::from(weight(at)) * i128::from(digit);
    let bounds: Vec<_> = (0..options.len())
        .map(|at| {
            let lowest = value(at, options[at].0.trailing_zeros() as u8 + 1);
            let highest = value(at, (u32::BITS - options[at].0.leading_zeros()) as u8);
            (lowest.min(highest), lowest.max(highest))
        })
        .collect();
    let above_least = i128::from(total) - bounds.iter().map(|bound| bound.0).sum::<i128>();
    let below_most = bounds.iter().map(|bound| bound.1).sum::<i128>() - i128::from(total);
    if above_least < 0 || below_most < 0 {
        return false;
    }
    let excess = |at: usize, digit: u8| value(at, digit) - bounds[at].0;
    for (at, cell) in options.iter_mut().enumerate() {
        let fits =
            |&digit: &u8| excess(at, digit) <= above_least && bounds[at].1 - value(at, digit) <= below_most;
        *cell = cell.iter().filter(fits).collect();
    }
    if above_least >= u128::BITS.into() {
        return true;
    }
    // Bit n of `reached[at]` says that the cells before `at` can exceed their least sum by n.
    let mut reached = vec![1u128; options.len() + 1];
    for (at, cell) in options.iter().enumerate() {
        reached[at + 1] = cell.iter().fold(0, |sums, digit| sums | reached[at] << excess(at, digit));
    }
    let mut wanted = 1u128 << above_least;
    for (at, cell) in options.iter_mut().enumerate().rev() {
        *cell = cell.iter().filter(|&digit| wanted >> excess(at, digit) & reached[at] != 0).collect();
        wanted = cell.iter().fold(0, |sums, digit| sums | wanted >> excess(at, digit));
    }
    wanted & 1 != 0
}
