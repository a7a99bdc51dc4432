//! The slice entry point against the reference's definitions, on seeded random primitives.

use super::narrow;
use crate::{
    digits::Digits,
    model::{Pattern, Primitive},
    random_models::{Family, Maker},
    reference::{each_pick, holds, variety},
};

/// Checks every way to fill the domains. Returns whether narrowing removed a digit, and whether it failed.
fn assert_sound_and_exact(
    primitive: &Primitive,
    digits: u8,
    distinct: bool,
    domains: &[Digits],
) -> (bool, bool) {
    let mut left = domains.to_vec();
    let is_possible = narrow(primitive, digits, distinct, &mut left);
    assert!(
        !is_possible
            || left
                .iter()
                .zip(domains)
                .all(|(&left, &domain)| !left.is_empty() && (left - domain).is_empty())
    );
    each_pick(domains, &mut Vec::new(), &mut |held| {
        if !distinct || variety(held) == held.len() {
            let is_met = holds(primitive, held, digits);
            let is_kept = is_possible && left.iter().zip(held).all(|(left, &digit)| left.contains(digit));
            assert!(is_kept || !is_met, "{primitive:?} on {domains:?} lost {held:?}");
            let mut fixed: Vec<_> = held.iter().map(|&digit| Digits::only(digit)).collect();
            assert_eq!(narrow(primitive, digits, distinct, &mut fixed), is_met, "{primitive:?} on {held:?}");
        }
    });
    (is_possible && left != domains, !is_possible)
}

#[test]
fn narrowing_keeps_every_solution_and_is_exact_on_fixed_cells() {
    let (mut narrowed, mut refused) = (0, 0);
    for (family, seed) in Family::seeds(6000) {
        let (cols, digits) = [(3, 3), (5, 5), (6, 6), (6, 9), (5, 12), (4, 32)][seed as usize % 6];
        let mut maker = Maker::new(seed, 1, cols, digits, 1).drawing(family);
        maker.thin_domains(5);
        maker.add_any(6);
        let model = maker.model;
        let primitives = model.constraints.iter().map(|constraint| &constraint.primitive);
        for primitive in primitives.filter(|primitive| !matches!(primitive, Primitive::Distinct { .. })) {
            let domains: Vec<_> =
                primitive.variables().iter().map(|&cell| model.domains[usize::from(cell)]).collect();
            for distinct in [false, true] {
                let (has_narrowed, has_failed) =
                    assert_sound_and_exact(primitive, digits, distinct, &domains);
                (narrowed, refused) =
                    (narrowed + usize::from(has_narrowed), refused + usize::from(has_failed));
            }
        }
    }
    assert!(narrowed > 8000 && refused > 800, "{narrowed} narrowed and {refused} refused");
}

#[test]
fn a_rank_keeps_every_solution_and_is_exact_on_fixed_cells() {
    let (mut narrowed, mut refused) = (0, 0);
    for seed in 0..1500 {
        let mut maker = Maker::new(seed, 1, 4, 4, 1);
        let (length, per_side, first) = (1 + maker.below(4), 1 + maker.below(2), 1 + maker.below(4) as u8);
        // A few cells are open, and the numbers often agree for a while.
        let mut domains = Vec::new();
        for number in 0..=3 * per_side {
            let mut digits: Vec<u8> = (0..4).map(|step| (first - 1 + step) % 4 + 1).collect();
            digits.swap(usize::from(number % per_side == 0) + maker.below(3), 1 + maker.below(3));
            domains.extend(digits[..length].iter().copied().map(Digits::only));
        }
        for _ in 0..7 {
            let at = maker.below(domains.len());
            domains[at] |= Digits::only(1 + maker.below(4) as u8);
        }
        let (smaller, may_tie) = (maker.below(4) as u8, seed % 2 == 0);
        let pattern = Pattern::Rank { length: length as u8, first, smaller, may_tie };
        let rank = Primitive::Sequence { cells: (0..domains.len() as u16).collect(), pattern };
        let (has_narrowed, has_failed) = assert_sound_and_exact(&rank, 4, false, &domains);
        (narrowed, refused) = (narrowed + usize::from(has_narrowed), refused + usize::from(has_failed));
    }
    assert!(narrowed > 100 && refused > 100, "{narrowed} narrowed and {refused} refused");
}

#[test]
fn sandwiches_and_x_sums_see_more_than_bounds_above_nine_digits() {
    let set = |digits: &[u8]| digits.iter().copied().collect::<Digits>();
    // Of 2, 4, 5, 10 and 11, only 2 + 5 + 11 makes 18. Bounds keep the 4 and the 10.
    let (open, left) = (set(&[2, 4, 5, 10, 11]), set(&[2, 5, 11]));
    for (pattern, first) in [(Pattern::Sandwich { sum: 18 }, 1), (Pattern::PrefixSum { sum: 22 }, 4)] {
        let line = Primitive::Sequence { cells: (0..5).collect(), pattern };
        let mut domains = [set(&[first]), open, open, open, set(&[12])];
        assert!(narrow(&line, 12, true, &mut domains));
        assert_eq!(domains[1..4], [left; 3], "{pattern:?}");
    }
    // With repeats, even digits still make no odd total.
    let line = Primitive::Sequence { cells: (0..5).collect(), pattern: Pattern::Sandwich { sum: 17 } };
    let even = set(&[2, 6, 10]);
    assert!(!narrow(&line, 12, false, &mut [set(&[1]), even, even, even, set(&[12])]));
}
