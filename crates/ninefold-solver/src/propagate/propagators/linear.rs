//! A linear form over mapped values, held within a range of totals. It uses bounds, and where the totals in play fit
//! a word, the set of those that can be reached, which is GAC. It also takes the sums that are too large for
//! [`Sum`](super::Sum), such as a very long pill.

use std::{ops::RangeInclusive, sync::Arc};

use super::{Propagate, Scratch, room};
use crate::{
    digits::Digits,
    model::{Automaton, MappedTerm, Position, Term},
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation, ensure},
        lists::Lists,
        store::Store,
    },
};

/// With more totals, an automaton would be too wide to be quick.
const MOST_UNROLLED_TOTALS: i128 = 64;

#[derive(Clone)]
pub(crate) struct Linear {
    cells: Vec<Position>,
    /// For each cell, its digits in classes that add the same, with that amount.
    classes: Arc<Lists<(Mask, i128)>>,
    totals: RangeInclusive<i64>,
}

impl Linear {
    pub fn new(terms: &[MappedTerm], totals: RangeInclusive<i64>) -> Self {
        Self::of_amounts(
            terms.iter().map(|term| (term.cell, term.amounts.iter().map(|&it| it.into()))),
            totals,
        )
    }

    pub fn of_sum(terms: &[Term], total: i64) -> Self {
        let multiples =
            |&Term { cell, weight }| (cell, (1..=32).map(move |digit| i128::from(weight) * digit));
        Self::of_amounts(terms.iter().map(multiples), total..=total)
    }

    fn of_amounts(
        terms: impl Iterator<Item = (Position, impl Iterator<Item = i128>)>,
        totals: RangeInclusive<i64>,
    ) -> Self {
        let (mut cells, mut classes, mut own) = (Vec::new(), Lists::default(), Vec::<(Mask, i128)>::new());
        for (cell, amounts) in terms {
            for (bit, amount) in (0..Mask::BITS).zip(amounts) {
                match own.iter_mut().find(|class| class.1 == amount) {
                    Some((digits, _)) => *digits |= 1 << bit,
                    None => own.push((1 << bit, amount)),
                }
            }
            cells.push(cell);
            classes.push(own.drain(..));
        }
        Self { cells, classes: Arc::new(classes), totals }
    }

    /// The same constraint within these domains, if few totals are in play.
    pub fn automaton(&self, domains: &[Digits]) -> Option<Automaton> {
        let amount = |at: usize, digit: u8| {
            self.classes[at].iter().find(|class| Digits(class.0).contains(digit)).map_or(0, |class| class.1)
        };
        let width = |(at, domain): (usize, &Digits)| {
            let amounts = domain.iter().map(|digit| amount(at, digit));
            amounts.clone().max().unwrap_or(0) - amounts.min().unwrap_or(0)
        };
        let accepts = |&total: &i128| i64::try_from(total).is_ok_and(|total| self.totals.contains(&total));
        (domains.iter().enumerate().map(width).sum::<i128>() < MOST_UNROLLED_TOTALS).then(|| {
            Automaton::unrolled(domains, [0], |at, total, digit| Some(total + amount(at, digit)), accepts)
        })
    }
}

/// The form as a weighted sum, if it has one total and each term rises evenly.
pub(crate) fn as_sum(terms: &[MappedTerm], totals: &RangeInclusive<i64>) -> Option<(Vec<Term>, i64)> {
    let mut total = (totals.start() == totals.end()).then_some(*totals.start())?;
    let mut weighted = Vec::new();
    for MappedTerm { cell, amounts } in terms {
        let weight = amounts.get(1).map_or(Some(0), |second| second.checked_sub(amounts[0]))?;
        amounts.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(weight)).then_some(())?;
        total = total.checked_sub(amounts[0])?.checked_add(weight)?;
        weighted.extend((weight != 0).then_some(Term { cell: *cell, weight }));
    }
    (!weighted.is_empty()).then_some((weighted, total))
}

impl Propagate for Linear {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        8 * self.cells.len() + 3 * self.classes.total()
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        let classes = |index: usize| self.classes[index].iter().copied();
        narrow_linear(&self.cells, classes, &self.totals, store, scratch).map(|()| 0)
    }
}

/// `classes` is given an index into `cells`, and lists sets of digits with the amount that each adds.
pub(crate) fn narrow_linear<C: Iterator<Item = (Mask, i128)>>(
    cells: &[Position],
    classes: impl Fn(usize) -> C,
    totals: &RangeInclusive<i64>,
    store: &mut impl Domains,
    scratch: &mut Scratch,
) -> Propagation {
    let within = |index, domain: Mask| classes(index).filter(move |&(digits, _)| digits & domain != 0);
    let spans = room(&mut scratch.spans, cells.len());
    let (mut lowest, mut highest) = (0, 0);
    for (index, (&cell, span)) in cells.iter().zip(&mut *spans).enumerate() {
        let amounts = within(index, store.get(cell)).map(|(_, amount)| amount);
        *span = amounts.fold((i128::MAX, i128::MIN), |(least, most), it| (least.min(it), most.max(it)));
        (lowest, highest) = (lowest + span.0, highest + span.1);
    }
    let (start, end) = (i128::from(*totals.start()), i128::from(*totals.end()));
    let (rise, fall) = (end - lowest, highest - start);
    ensure(rise >= 0 && fall >= 0 && start <= end)?;
    if start <= lowest || highest <= end || rise.min(fall) >= i128::from(u128::BITS) {
        for (index, (&cell, &(least, most))) in cells.iter().zip(&*spans).enumerate() {
            if most - least > rise.min(fall) {
                let fitting =
                    classes(index).filter(|(_, amount)| (most - fall..=least + rise).contains(amount));
                store.keep(cell, fitting.map(|(digits, _)| digits).sum())?;
            }
        }
        return Ok(());
    }
    // Bit `n` of a set stands for the total that is `n` away from the nearer extreme.
    let distance = |index: usize, amount: i128| {
        let (least, most) = spans[index];
        u32::try_from(if rise <= fall { amount - least } else { most - amount }).unwrap_or(u32::MAX)
    };
    let before = room(&mut scratch.totals, cells.len());
    let mut reached = 1u128;
    for (index, &cell) in cells.iter().enumerate() {
        before[index] = reached;
        reached = within(index, store.get(cell))
            .fold(0, |after, (_, amount)| after | reached.unbounded_shl(distance(index, amount)));
    }
    let farthest = rise.min(fall);
    let mut wanted = (u128::MAX >> (127 - farthest)) & (u128::MAX << (farthest - (end - start)));
    ensure(reached & wanted != 0)?;
    for (index, &cell) in cells.iter().enumerate().rev() {
        let (mut supported, mut earlier) = (0, 0);
        for (digits, amount) in within(index, store.get(cell)) {
            let sources = wanted.unbounded_shr(distance(index, amount));
            supported |= if sources & before[index] != 0 { digits } else { 0 };
            earlier |= sources;
        }
        store.keep(cell, supported)?;
        wanted = earlier;
    }
    Ok(())
}
