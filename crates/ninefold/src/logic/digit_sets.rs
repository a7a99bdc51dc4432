//! Small functions on sets of digits.

use crate::grid::Digits;

/// The smallest digit of a set that is not empty.
pub(crate) fn lowest(digits: Digits) -> u8 {
    digits.0.trailing_zeros() as u8 + 1
}

/// The largest digit of a set that is not empty.
pub(crate) fn highest(digits: Digits) -> u8 {
    (u32::BITS - digits.0.leading_zeros()) as u8
}

pub(crate) fn union(sets: impl IntoIterator<Item = Digits>) -> Digits {
    sets.into_iter().fold(Digits::NONE, |all, set| all | set)
}

/// The ways in which people sort digits: by parity, into low and high, into thirds, and by remainder after division by 3.
pub(crate) fn kinds_of_digit(count: u8) -> [Vec<Digits>; 4] {
    let all = Digits::up_to(count);
    let by_size = |small: u8| {
        let (low, high) = (Digits::up_to(small), all - Digits::up_to(count - small));
        vec![low, all - low - high, high]
    };
    let by_remainder = |divisor: u8| {
        (0..divisor)
            .map(|remainder| all.iter().filter(|digit| digit % divisor == remainder).collect())
            .collect()
    };
    [by_remainder(2), by_size(count / 2), by_size(count / 3), by_remainder(3)].map(
        |mut kinds: Vec<Digits>| {
            kinds.retain(|kind| !kind.is_empty());
            kinds
        },
    )
}

/// Those of the digits that are enough, with none to spare. There are none if all of them are not.
pub(crate) fn fewest(digits: Digits, are_enough: impl Fn(Digits) -> bool) -> Option<Digits> {
    let without = |kept: Digits, digit| {
        Some(kept - Digits::only(digit)).filter(|&rest| are_enough(rest)).unwrap_or(kept)
    };
    are_enough(digits).then(|| digits.iter().fold(digits, without))
}
