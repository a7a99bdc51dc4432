//! Exact rational numbers of bounded size.

use std::cmp::Ordering;

use crate::error::Error;

/// In lowest terms, with a positive denominator. Both parts are at most [`Number::LIMIT`], so no operation
/// overflows an `i128` on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Number {
    numerator: i64,
    denominator: i64,
}

/// The one error is a result past [`Number::LIMIT`].
type Checked<T = Number> = Result<T, Error>;

impl Number {
    pub const LIMIT: i64 = 10i64.pow(18);
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);

    /// The caller must keep within [`Number::LIMIT`].
    pub const fn whole(numerator: i64) -> Self {
        Self { numerator, denominator: 1 }
    }

    fn ratio(mut numerator: i128, mut denominator: i128) -> Checked {
        if denominator != 1 {
            let divisor = gcd(denominator, numerator.abs());
            (numerator, denominator) = (numerator / divisor, denominator / divisor);
        }
        if numerator.abs().max(denominator) > Self::LIMIT.into() {
            return Err(Error::unsupported("the expression reaches a number past the limit of 10^18"));
        }
        Ok(Self { numerator: numerator as i64, denominator: denominator as i64 })
    }

    fn parts(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    pub fn integer(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// The least common denominator, unless it is past [`Number::LIMIT`].
    pub fn common_denominator(mut numbers: impl Iterator<Item = Self>) -> Option<i64> {
        numbers.try_fold(1, |common: i64, number| {
            let factor = number.denominator / gcd(common.into(), number.denominator.into()) as i64;
            common.checked_mul(factor).filter(|&common| common <= Self::LIMIT)
        })
    }

    pub fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    pub fn ceiling(self) -> i64 {
        -self.negated().floor()
    }

    pub fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    pub fn plus(self, other: Self) -> Checked {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::ratio(a * d + c * b, b * d)
    }

    pub fn times(self, other: Self) -> Checked {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Self::ratio(a * c, b * d)
    }

    /// Zero has none.
    pub fn reciprocal(self) -> Option<Self> {
        let numerator = self.denominator * self.numerator.signum();
        (numerator != 0).then_some(Self { numerator, denominator: self.numerator.abs() })
    }

    /// It has the sign of the divisor, and there is none for zero.
    pub fn modulo(self, divisor: Self) -> Checked<Option<Self>> {
        let ((a, b), (c, d)) = (self.parts(), divisor.parts());
        let sign = c.signum();
        (c != 0).then(|| Self::ratio((sign * a * d).rem_euclid(c.abs() * b) * sign, b * d)).transpose()
    }

    /// There is none for a fractional exponent, or for zero to a negative one.
    pub fn power(self, exponent: Self) -> Checked<Option<Self>> {
        let base = if exponent < Self::ZERO { self.reciprocal() } else { Some(self) };
        let Some((base, exponent)) = base.zip(exponent.integer().map(i64::abs)) else { return Ok(None) };
        // Any base but 0, 1 and -1 overflows within 64 steps, and for those only the exponent's parity matters.
        let steps = exponent.min(64 + exponent % 2);
        (0..steps).try_fold(Self::ONE, |power, _| power.times(base)).map(Some)
    }

    /// The power of ten that makes room for its decimal digits, if it is a whole number from 0.
    pub fn decimal_shift(self) -> Checked<Option<Self>> {
        let places = self.integer().filter(|&whole| whole >= 0).map(|whole| whole.max(1).ilog10() + 1);
        places.map(|places| Self::ratio(10i128.pow(places), 1)).transpose()
    }

    /// The Miller–Rabin test, which with these bases is exact for every 64-bit number.
    pub fn is_prime(self) -> bool {
        const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
        let Some(number) = self.integer().filter(|&whole| whole >= 2).map(|whole| whole as u128) else {
            return false;
        };
        if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
            return factor == number;
        }
        let twos = (number - 1).trailing_zeros();
        let odd = (number - 1) >> twos;
        BASES.iter().all(|&base| {
            let square_and_multiply =
                |power: u128, bit| power * power % number * base.pow((odd >> bit) as u32 & 1) % number;
            let start = (0..=odd.ilog2()).rev().fold(1, square_and_multiply);
            let squares = std::iter::successors(Some(start), |power| Some(power * power % number));
            start == 1 || squares.take(twos as usize).any(|power| power == number - 1)
        })
    }
}

fn gcd(mut divisor: i128, mut rest: i128) -> i128 {
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    divisor
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division() {
        for number in (-3..3000).chain([3_215_031_751, 1_000_000_007]) {
            let is_prime = number >= 2 && (2..).take_while(|at| at * at <= number).all(|at| number % at != 0);
            assert_eq!(Number::whole(number).is_prime(), is_prime, "{number}");
        }
    }
}
