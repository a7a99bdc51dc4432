//! The sets of different digits that can fill some cells, all at once: one bit stands for each set.

use std::array::from_fn;

use crate::grid::Digits;

/// The most digits for which every set of them has a bit.
pub(super) const TABLED_DIGITS: usize = 9;

/// The lowest six digits of a set choose its bit, and the rest its word.
type Sets = [u64; 8];
const DIGITS_IN_A_WORD: u8 = 6;
/// For each of those six, the bits of the sets that have it.
const HAVING: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

pub(super) struct Fillings {
    options: [Digits; TABLED_DIGITS],
    /// The sets that fill no cell, the first, the first two, and so on.
    filling: [Sets; TABLED_DIGITS + 1],
    cells: usize,
}

impl Fillings {
    /// There are none for more cells than digits.
    pub fn new(options: impl Iterator<Item = Digits>) -> Option<Self> {
        let mut all = Self { options: [Digits::NONE; _], filling: [Sets::default(); _], cells: 0 };
        all.filling[0][0] = 1;
        for (at, options) in options.enumerate() {
            (*all.options.get_mut(at)?, all.cells) = (options, at + 1);
            for digit in options.iter() {
                let longer = with(&all.filling[at], digit);
                all.filling[at + 1] = from_fn(|word| all.filling[at + 1][word] | longer[word]);
            }
        }
        Some(all)
    }

    pub fn sets(&self) -> impl Iterator<Item = Digits> {
        (0..).zip(self.filling[self.cells]).flat_map(|(word, bits)| {
            let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rests
                .take_while(|&bits| bits != 0)
                .map(move |bits| Digits(word * u64::BITS + bits.trailing_zeros()))
        })
    }

    /// For each cell, the digits that it has in a filling whose set `fits`, and the digits that all those sets have.
    /// There is nothing if none fits.
    pub fn used(&self, fits: impl Fn(Digits) -> bool) -> Option<([Digits; TABLED_DIGITS], Digits)> {
        let (mut wanted, mut used, mut always) = (Sets::default(), [Digits::NONE; TABLED_DIGITS], None);
        for set in self.sets().filter(|&set| fits(set)) {
            wanted[(set.0 / u64::BITS) as usize] |= 1 << (set.0 % u64::BITS);
            *always.get_or_insert(set) &= set;
        }
        for at in (0..self.cells).rev() {
            let mut earlier = Sets::default();
            for digit in self.options[at].iter() {
                let shorter = without(&wanted, digit);
                let shorter: Sets = from_fn(|word| shorter[word] & self.filling[at][word]);
                if shorter != Sets::default() {
                    used[at] |= Digits::only(digit);
                    earlier = from_fn(|word| earlier[word] | shorter[word]);
                }
            }
            wanted = earlier;
        }
        Some((used, always?))
    }
}

/// The sets that lack the digit, each with it put in.
fn with(sets: &Sets, digit: u8) -> Sets {
    match (digit - 1).checked_sub(DIGITS_IN_A_WORD).map(|high| 1 << high) {
        None => sets.map(|bits| (bits & !HAVING[usize::from(digit - 1)]) << (1 << (digit - 1))),
        Some(step) => from_fn(|word: usize| if word & step == 0 { 0 } else { sets[word ^ step] }),
    }
}

/// The sets that have the digit, each with it taken out.
fn without(sets: &Sets, digit: u8) -> Sets {
    match (digit - 1).checked_sub(DIGITS_IN_A_WORD).map(|high| 1 << high) {
        None => sets.map(|bits| (bits & HAVING[usize::from(digit - 1)]) >> (1 << (digit - 1))),
        Some(step) => from_fn(|word: usize| if word & step == 0 { sets[word | step] } else { 0 }),
    }
}

#[test]
fn the_used_digits_are_those_of_a_plain_enumeration() {
    let mut random = crate::random::Random::new(0);
    for total in (6..=24).cycle().take(200) {
        let options = [(); 3].map(|()| Digits(random.below(1 << TABLED_DIGITS) as u32));
        let mut expected = [Digits::NONE; TABLED_DIGITS];
        for (a, b) in options[0].iter().flat_map(|a| options[1].iter().map(move |b| (a, b))) {
            for c in options[2].iter().filter(|&c| a != b && a != c && b != c && a + b + c == total) {
                expected.iter_mut().zip([a, b, c]).for_each(|(used, digit)| *used |= Digits::only(digit));
            }
        }
        let fillings = Fillings::new(options.into_iter()).unwrap();
        let (used, _) = fillings.used(|set| set.iter().sum::<u8>() == total).unwrap_or_default();
        assert_eq!(used, expected);
    }
}
