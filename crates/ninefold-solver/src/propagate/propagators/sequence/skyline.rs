//! Skyscrapers: a given number of digits exceed all before them. It is a forward and backward pass over (count, tallest
//! so far), as for a regular constraint.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, largest, lowest, up_to},
        domains::{Domains, Propagation, ensure},
        propagators::{Scratch, room},
    },
};

pub(super) struct Skyline<'a> {
    pub cells: &'a [Position],
    pub seen: usize,
    pub digits: u8,
    /// Whether all the cells see each other.
    pub distinct: bool,
}

impl Skyline<'_> {
    /// `peaks[at * seen + count]` holds the heights that the tallest digit so far can have, if `count + 1`
    /// digits are seen up to the cell `at`. One sweep fills it, and one back keeps what leads to the clue.
    pub fn propagate(&self, store: &mut impl Domains, scratch: &mut Scratch) -> Propagation {
        let (length, seen) = (self.cells.len(), self.seen);
        ensure((1..=length.min(self.digits.into())).contains(&seen))?;
        let peaks = room(&mut scratch.masks, length * seen);
        peaks[..seen].fill(0);
        peaks[0] = store.get(self.cells[0]);
        for at in 1..length {
            let domain = store.get(self.cells[at]);
            let (hiding, tall_enough) =
                (self.hiding(domain), if self.distinct { !up_to(at as i64) } else { Mask::MAX });
            let (before, here) = peaks[(at - 1) * seen..].split_at_mut(seen);
            let mut lower = 0;
            for (here, &before) in here.iter_mut().zip(&*before) {
                *here = ((before & hiding) | (domain & above(lower))) & tall_enough;
                lower = before;
            }
        }
        peaks[(length - 1) * seen..][..seen - 1].fill(0);
        for at in (1..length).rev() {
            let domain = store.get(self.cells[at]);
            let (before, here) = peaks[(at - 1) * seen..].split_at_mut(seen);
            let (mut kept, mut rising_next, mut hiders) = (0, 0, 0);
            for count in (0..seen).rev() {
                let staying = here[count] & before[count] & self.hiding(domain);
                let rising = if count == 0 { 0 } else { here[count] & domain & above(before[count - 1]) };
                before[count] = staying | (before[count] & up_to(largest(rising_next) - 1));
                (kept, rising_next, hiders) = (kept | rising, rising, hiders | staying);
            }
            store.keep(self.cells[at], kept | up_to(largest(hiders) - i64::from(self.distinct)))?;
        }
        store.keep(self.cells[0], peaks[0])
    }

    /// The heights that can hide some digit of `domain`.
    fn hiding(&self, domain: Mask) -> Mask {
        if self.distinct { above(domain) } else { lowest(domain).wrapping_neg() }
    }
}

/// The digits that exceed some digit of the set.
fn above(mask: Mask) -> Mask {
    lowest(mask).wrapping_neg() << 1
}
