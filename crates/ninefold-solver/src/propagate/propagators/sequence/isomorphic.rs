//! Two lists of cells whose digits are the same up to a one-to-one renaming.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, ones},
        domains::{Domains, Propagation},
    },
};

/// `cells` is one list, then the other. A cell may be in both.
pub(super) fn propagate(cells: &[Position], store: &mut impl Domains) -> Propagation {
    let (first, second) = cells.split_at(cells.len() / 2);
    let (forward, backward) = (names(first, second, store), names(second, first, store));
    for (&one, &other) in first.iter().zip(second) {
        let (mut kept, mut kept_other) = (0, 0);
        for digit in ones(store.get(one)) {
            let renamed =
                ones(forward[digit] & store.get(other)).filter(|&name| backward[name] >> digit & 1 != 0);
            for name in renamed {
                (kept, kept_other) = (kept | 1 << digit, kept_other | 1 << name);
            }
        }
        store.keep(one, kept)?;
        store.keep(other, kept_other)?;
    }
    Ok(())
}

/// For each digit of `from`, what it can be called in `to`, going by the cells where it is fixed.
fn names(from: &[Position], to: &[Position], store: &impl Domains) -> [Mask; Mask::BITS as usize] {
    let mut names = [Mask::MAX; Mask::BITS as usize];
    for (&source, &image) in from.iter().zip(to) {
        if is_fixed(store.get(source)) {
            names[store.get(source).trailing_zeros() as usize] &= store.get(image);
        }
    }
    names
}
