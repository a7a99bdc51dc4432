//! Filtering for a sum with all-different: by a table of combinations up to nine digits, and by bounds beyond. Sums,
//! sandwiches and X-sums share it.

use super::subset_sum;
use crate::{
    digits::Digits,
    model::Position,
    propagate::{
        bits::{
            Mask, between, is_fixed, largest, nearest_above, nearest_below, only, shifted, smallest, up_to,
            when,
        },
        domains::{Conflict, Domains, Propagation, ensure},
        store::Store,
    },
};

/// The combinations are tabulated for the digits up to this one.
const TABLE_DIGITS: usize = 9;
const TABLE_TOTALS: usize = TABLE_DIGITS * (TABLE_DIGITS + 1) / 2 + 1;

/// One combination of digits in each lane; there are at most 12, and spare lanes are empty.
type Lanes = [u16; 16];

/// The sets of different digits, by their size and total.
static COMBINATIONS: [[Lanes; TABLE_TOTALS]; TABLE_DIGITS + 1] = {
    let mut table = [[[0; 16]; TABLE_TOTALS]; TABLE_DIGITS + 1];
    let mut set = 1u16;
    while set < 1 << TABLE_DIGITS {
        let (mut total, mut bit) = (0, 0);
        while bit < TABLE_DIGITS {
            total += (set as usize >> bit & 1) * (bit + 1);
            bit += 1;
        }
        let lanes = &mut table[set.count_ones() as usize][total];
        let mut lane = 0;
        while lanes[lane] != 0 {
            lane += 1;
        }
        lanes[lane] = set;
        set += 1;
    }
    table
};

fn sets_of(size: usize, total: i64) -> Option<&'static Lanes> {
    COMBINATIONS.get(size)?.get(usize::try_from(total).ok()?)
}

/// The sets of `size` digits with this total, unless there are too many digits to tabulate.
pub(crate) fn combinations(digits: u8, size: usize, total: i64) -> Option<impl Iterator<Item = Mask>> {
    let sets = sets_of(size, total).into_iter().flatten().map(|&set| Mask::from(set));
    (usize::from(digits) <= TABLE_DIGITS).then(|| sets.filter(move |&set| set != 0 && set >> digits == 0))
}

/// Narrows the domains of cells that hold different digits, which add up to `total` and include `needed`.
/// Returns digits that they are sure to include. No domain comes in empty, but one may go out so.
#[inline(always)]
pub(crate) fn narrow_distinct(domains: &mut [Mask], total: i64, needed: Mask) -> Propagation<Mask> {
    let union = domains.iter().fold(0, |union, domain| union | domain);
    ensure(needed & !union == 0)?;
    match domains {
        [] => ensure(total == 0).map(|()| 0),
        [domain] => {
            *domain &= only(total);
            ensure(*domain != 0 && needed & !*domain == 0).map(|()| *domain)
        }
        _ if union < 1 << TABLE_DIGITS => narrow_by_combinations(domains, total, needed),
        [first, second] => {
            (*first, *second) = pair_with_sum(*first, *second, total, true);
            ensure(*first != 0).map(|()| needed)
        }
        _ => {
            let span = Span::of(domains)?;
            ensure((span.least..=span.most).contains(&total))?;
            domains.iter_mut().for_each(|domain| *domain &= span.allowed(*domain, total, total));
            Ok(needed | if union.count_ones() as usize == domains.len() { union } else { 0 })
        }
    }
}

/// Tries all combinations side by side, with a round of naked and hidden singles inside each.
#[inline(always)]
fn narrow_by_combinations(domains: &mut [Mask], total: i64, needed: Mask) -> Propagation<Mask> {
    let sets = sets_of(domains.len(), total).ok_or(Conflict)?;
    let when = |holds: bool| 0u16.wrapping_sub(holds.into());
    let (mut anywhere, mut repeatedly) = (0, 0);
    let (mut singles, mut broken): (Lanes, Lanes) = ([0; 16], [0; 16]);
    for &domain in &*domains {
        let domain = domain as u16;
        repeatedly |= anywhere & domain;
        anywhere |= domain;
        for lane in 0..16 {
            let here = sets[lane] & domain;
            let single = here & when(here & here.wrapping_sub(1) == 0);
            broken[lane] |= singles[lane] & single;
            singles[lane] |= single;
        }
    }
    let mut options: [Lanes; TABLE_DIGITS] = [[0; 16]; TABLE_DIGITS];
    for (options, &domain) in options.iter_mut().zip(&*domains) {
        for lane in 0..16 {
            let here = sets[lane] & domain as u16;
            let here = here & !(singles[lane] & when(here & here.wrapping_sub(1) != 0));
            let hidden = here & !repeatedly;
            options[lane] = hidden | (here & when(hidden == 0));
            broken[lane] |= when(here == 0) | (hidden & hidden.wrapping_sub(1));
        }
    }
    // Plain loops, since a closure may not be inlined into the caller's instruction set.
    let (mut alive, mut optional): (Lanes, _) = ([0; 16], 0);
    for lane in 0..16 {
        alive[lane] = when(broken[lane] | (sets[lane] & !anywhere) | (needed as u16 & !sets[lane]) == 0);
        optional |= !sets[lane] & alive[lane];
    }
    ensure(optional != 0)?;
    for (options, domain) in options.iter().zip(domains) {
        let mut allowed = 0;
        for lane in 0..16 {
            allowed |= options[lane] & alive[lane];
        }
        *domain = allowed.into();
    }
    Ok(Mask::from(!optional))
}

/// Narrows the domains of cells that may repeat digits and add up to `total`, by their bounds.
pub(crate) fn narrow_repeating(domains: &mut [Mask], total: i64) -> Propagation {
    let rise = total - domains.iter().map(|&domain| smallest(domain)).sum::<i64>();
    let fall = domains.iter().map(|&domain| largest(domain)).sum::<i64>() - total;
    ensure(rise >= 0 && fall >= 0)?;
    domains
        .iter_mut()
        .for_each(|domain| *domain &= between(largest(*domain) - fall, smallest(*domain) + rise));
    Ok(())
}

/// How a stretch is narrowed where the table of combinations does not apply. See [`subset_sum`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// By bounds alone, for the search.
    Bounds,
    /// By enumeration first, for the logic.
    Enumeration,
}

/// Narrows a stretch of a line, and returns the digits that the line's other cells therefore cannot hold.
pub(crate) fn narrow_stretch(
    domains: &mut [Mask],
    total: i64,
    distinct: bool,
    needed: Mask,
    effort: Effort,
) -> Propagation<Mask> {
    ensure(!domains.contains(&0))?;
    if effort == Effort::Enumeration
        && (!distinct || domains.iter().any(|domain| domain >> TABLE_DIGITS != 0))
    {
        let mut options: Vec<Digits> = domains.iter().copied().map(Digits).collect();
        ensure(subset_sum::plain(&mut options, total, distinct) && !options.contains(&Digits::NONE))?;
        domains.iter_mut().zip(options).for_each(|(domain, left)| *domain = left.0);
    }
    let taken = if distinct {
        narrow_distinct(domains, total, needed)?
    } else {
        narrow_repeating(domains, total).map(|()| 0)?
    };
    ensure(!domains.contains(&0)).map(|()| taken)
}

/// The digits of two domains that can add up to `total`.
#[inline(always)]
pub(crate) fn pair_with_sum(first: Mask, second: Mask, total: i64, distinct: bool) -> (Mask, Mask) {
    let half = if distinct && total % 2 == 0 { only(total / 2) } else { 0 };
    let partners = |domain: Mask| shifted(domain.reverse_bits(), total - 33) & !half;
    (first & partners(second), second & partners(first))
}

/// The least and the greatest total of some cells with different digits, going by the bounds of each. `cheapest` and
/// `dearest` are the digits that give them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    available: Mask,
    cheapest: Mask,
    dearest: Mask,
    pub least: i64,
    pub most: i64,
}

impl Span {
    #[inline(always)]
    pub fn of(domains: &[Mask]) -> Propagation<Self> {
        let available = domains.iter().fold(0, |union, domain| union | domain);
        let mut span = Self { available, ..Self::default() };
        // Each cell takes the nearest free digit; the digits taken do not depend on the cells' order.
        for &domain in domains {
            let above = nearest_above(available & !span.cheapest, domain);
            let below = nearest_below(available & !span.dearest, domain);
            ensure(above != 0 && below != 0)?;
            span.cheapest |= above;
            span.dearest |= below;
            span.least += smallest(above);
            span.most += largest(below);
        }
        Ok(span)
    }

    /// The digits that one of the cells may hold if their total lies from `least` to `most`.
    #[inline(always)]
    pub fn allowed(&self, domain: Mask, least: i64, most: i64) -> Mask {
        // Without this cell, the others save at most the last digit of the unbroken stretch that it is in.
        let gap_above = nearest_above(self.available & !self.cheapest, domain);
        let ceiling = largest(self.cheapest & gap_above.wrapping_sub(1)) + (most - self.least);
        let gap_below = largest(self.available & !self.dearest & up_to(largest(domain)));
        let floor = smallest(self.dearest & !up_to(gap_below)) - (self.most - least);
        let forced_low = if most == self.least { self.cheapest } else { Mask::MAX };
        let forced_high = if least == self.most { self.dearest } else { Mask::MAX };
        between(floor, ceiling) & forced_low & forced_high
    }
}

/// Moves the domains that are not fixed to the front of `open`, and returns their number and the others' total.
#[inline(always)]
pub(crate) fn gather_open(
    cells: &[Position],
    store: &Store,
    open_cells: &mut [Position],
    open: &mut [Mask],
) -> (usize, i64) {
    let (mut count, mut fixed_total) = (0, 0);
    for &cell in cells {
        let domain = store.get(cell);
        (open_cells[count], open[count]) = (cell, domain);
        count += usize::from(!is_fixed(domain));
        fixed_total += i64::from(when(is_fixed(domain), smallest(domain) as u32));
    }
    (count, fixed_total)
}
