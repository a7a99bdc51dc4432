//! The rank of a number among its *rivals*, the three other numbers that start with its digit. Each *side* has several
//! numbers, of which one is a rival.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, largest, only, smallest, up_to},
        domains::{Domains, Propagation, ensure},
    },
};

const SIDES: usize = 3;

pub(super) struct Rank<'a> {
    own: &'a [Position],
    others: &'a [Position],
    first: Mask,
    smaller: usize,
    may_tie: bool,
}

/// The second digits of the ranked number with which a side's rival may be smaller, and those with which it may not be.
#[derive(Clone, Copy, Default)]
struct Outlook {
    smaller: Mask,
    not_smaller: Mask,
}

impl<'a> Rank<'a> {
    pub fn new(cells: &'a [Position], length: u8, first: u8, smaller: u8, may_tie: bool) -> Self {
        let (own, others) = cells.split_at(length.into());
        Self { own, others, first: 1 << (first - 1), smaller: smaller.into(), may_tie }
    }

    fn sides(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = &'a [Position]> + Clone + use<'a>> + use<'a> {
        let length = self.own.len();
        self.others.chunks(self.others.len() / SIDES).map(move |side| side.chunks(length))
    }

    /// For each side, the digit that starts its rival and the cells of which one holds it.
    pub fn starts(&self) -> impl Iterator<Item = (Mask, Vec<Position>)> {
        self.sides().map(|side| (self.first, side.map(|number| number[0]).collect()))
    }

    pub fn propagate(&self, store: &mut impl Domains) -> Propagation {
        store.keep(self.own[0], self.first)?;
        ensure_different(self.own, store)?;
        let mut outlooks = [Outlook::default(); SIDES];
        for (outlook, side) in outlooks.iter_mut().zip(self.sides()) {
            for number in side.filter(|number| store.get(number[0]) & self.first != 0) {
                let Outlook { smaller, not_smaller } = self.outlook(number, store);
                outlook.smaller |= smaller;
                outlook.not_smaller |= not_smaller;
            }
        }
        // Each choice of the sides that are smaller leaves some second digits.
        let mut allowed = [Outlook::default(); SIDES];
        for choice in (0..1usize << SIDES).filter(|choice| choice.count_ones() as usize == self.smaller) {
            let seconds = |at: usize| {
                if choice >> at & 1 == 1 { outlooks[at].smaller } else { outlooks[at].not_smaller }
            };
            let seconds = (0..SIDES).fold(Mask::MAX, |all, at| all & seconds(at));
            for (at, allowed) in allowed.iter_mut().enumerate() {
                *if choice >> at & 1 == 1 { &mut allowed.smaller } else { &mut allowed.not_smaller } |=
                    seconds;
            }
        }
        store.keep(self.second(), allowed[0].smaller | allowed[0].not_smaller)?;
        self.sides().zip(allowed).try_for_each(|(side, allowed)| self.narrow_side(side, allowed, store))
    }

    /// A number of one digit has that one for its second.
    fn second(&self) -> Position {
        self.own[self.own.len().min(2) - 1]
    }

    fn outlook(&self, number: &[Position], store: &impl Domains) -> Outlook {
        let at = number.len().min(2) - 1;
        let free = if at == 0 { self.first } else { !self.first };
        let (own, theirs) = (store.get(self.second()) & free, store.get(number[at]) & free);
        let (own_rest, rest) = (&self.own[at + 1..], &number[at + 1..]);
        let (above, below) = match number[at] == self.second() {
            true => (0, 0),
            false => (!up_to(smallest(theirs)), up_to(largest(theirs) - 1)),
        };
        let with_tie = |strict: Mask, low, high, may_tie| {
            let ties = own & theirs & !strict;
            let used = self.first | if is_fixed(ties) { ties } else { 0 };
            own & strict | if ties != 0 && may_precede(low, high, used, may_tie, store) { ties } else { 0 }
        };
        Outlook {
            smaller: with_tie(above, rest, own_rest, false),
            not_smaller: with_tie(below, own_rest, rest, self.may_tie),
        }
    }

    fn narrow_side(
        &self,
        side: impl Iterator<Item = &'a [Position]> + Clone,
        allowed: Outlook,
        store: &mut impl Domains,
    ) -> Propagation {
        let known = side.clone().position(|number| store.get(number[0]) == self.first);
        let (mut count, mut rival) = (0, self.own);
        for (at, number) in side.enumerate() {
            if store.get(number[0]) & self.first == 0 {
                continue;
            }
            let Outlook { smaller, not_smaller } = self.outlook(number, store);
            if known.is_none_or(|known| known == at)
                && smaller & allowed.smaller | not_smaller & allowed.not_smaller != 0
            {
                (count, rival) = (count + 1, number);
            } else {
                store.keep(number[0], !self.first)?;
            }
        }
        if count != 1 {
            return ensure(count > 1);
        }
        store.keep(rival[0], self.first)?;
        ensure_different(rival, store)?;
        match allowed {
            Outlook { smaller: 0, .. } => put_in_order(self.own, rival, self.may_tie, store),
            Outlook { not_smaller: 0, .. } => put_in_order(rival, self.own, false, store),
            _ => Ok(()),
        }
    }
}

fn ensure_different(number: &[Position], store: &impl Domains) -> Propagation {
    ensure(store.union(number).count_ones() as usize >= number.len())
}

/// Whether one number may be less than another, if neither has a `used` digit.
fn may_precede(
    low: &[Position],
    high: &[Position],
    mut used: Mask,
    may_tie: bool,
    store: &impl Domains,
) -> bool {
    for (&low, &high) in low.iter().zip(high).filter(|(low, high)| low != high) {
        let (least, most) = (smallest(store.get(low) & !used), largest(store.get(high) & !used));
        if least != most {
            return least < most;
        }
        used |= only(least);
    }
    may_tie
}

/// Narrows two numbers of which the first is less, up to the first place where they may differ.
fn put_in_order(low: &[Position], high: &[Position], may_tie: bool, store: &mut impl Domains) -> Propagation {
    for at in (0..low.len()).filter(|&at| low[at] != high[at]) {
        let gap = i64::from(!may_precede(&low[at + 1..], &high[at + 1..], 0, may_tie, store));
        store.keep(low[at], up_to(largest(store.get(high[at])) - gap))?;
        store.keep(high[at], !up_to(smallest(store.get(low[at])) + gap - 1))?;
        if !is_fixed(store.get(low[at]) | store.get(high[at])) {
            break;
        }
    }
    Ok(())
}
