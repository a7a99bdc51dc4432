//! Arithmetic on sets of digits held as bare words.

/// A set of digits, laid out as in [`Digits`](crate::digits::Digits): bit `d - 1` stands for the digit `d`.
pub(crate) type Mask = u32;

/// Whether the set has at most one digit.
#[inline(always)]
pub(crate) fn is_fixed(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The set if the condition holds, and otherwise the empty one. In a loop, an `if` would compile to a branch that cannot
/// be predicted.
#[inline(always)]
pub(crate) fn when(holds: bool, mask: Mask) -> Mask {
    std::hint::select_unpredictable(holds, mask, 0)
}

/// The digit of a fixed domain, and nothing of an open one.
#[inline(always)]
pub(crate) fn placed(domain: Mask) -> Mask {
    when(is_fixed(domain), domain)
}

/// The set of the smallest digit alone.
#[inline(always)]
pub(crate) fn lowest(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}

#[inline(always)]
pub(crate) fn smallest(mask: Mask) -> i64 {
    i64::from(mask.trailing_zeros()) + 1
}

/// The largest digit, or 0 for the empty set.
#[inline(always)]
pub(crate) fn largest(mask: Mask) -> i64 {
    i64::from(Mask::BITS - mask.leading_zeros())
}

/// The digits 1 to `last`, which may be any number.
#[inline(always)]
pub(crate) fn up_to(last: i64) -> Mask {
    ((1u64 << last.clamp(0, 32)) - 1) as Mask
}

/// The digits `first` to `last`, which may be any numbers.
#[inline(always)]
pub(crate) fn between(first: i64, last: i64) -> Mask {
    up_to(last) & !up_to(first - 1)
}

/// The set of one digit, or the empty set if the number is no digit.
#[inline(always)]
pub(crate) fn only(digit: i64) -> Mask {
    shifted(1, digit - 1)
}

/// The set with `step` added to each digit.
#[inline(always)]
pub(crate) fn shifted(mask: Mask, step: i64) -> Mask {
    if step.unsigned_abs() < 32 { (u64::from(mask) << 32 >> (32 - step)) as Mask } else { 0 }
}

/// The set of the first `free` digit from the smallest of `domain` up, or the empty set.
#[inline(always)]
pub(crate) fn nearest_above(free: Mask, domain: Mask) -> Mask {
    lowest(free & lowest(domain).wrapping_neg())
}

/// The set of the first `free` digit from the largest of `domain` down, or the empty set.
#[inline(always)]
pub(crate) fn nearest_below(free: Mask, domain: Mask) -> Mask {
    (free & up_to(largest(domain))).checked_ilog2().map_or(0, |bit| 1 << bit)
}

/// The indices of the set bits, rising.
#[inline(always)]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u64 = word.into();
    std::iter::from_fn(move || {
        let index = (rest != 0).then(|| rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        index
    })
}
