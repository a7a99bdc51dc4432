//! Sets of cells that hold the same digits equally often, by bounds on how often each digit occurs.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, ones},
        domains::{Domains, Propagation, ensure},
    },
};

/// A number for each digit.
type Counts = [u32; Mask::BITS as usize];

/// How many of the cells are fixed to each digit, and how many may hold it.
#[inline(always)]
fn census(cells: &[Position], store: &impl Domains) -> (Counts, Counts) {
    let (mut sure, mut possible) = (Counts::default(), Counts::default());
    for &cell in cells {
        let domain = store.get(cell);
        for (bit, (sure, possible)) in sure.iter_mut().zip(&mut possible).enumerate() {
            *sure += u32::from(domain == 1 << bit);
            *possible += u32::from(domain & 1 << bit != 0);
        }
    }
    (sure, possible)
}

#[inline(always)]
fn where_equal(first: &Counts, second: &Counts) -> Mask {
    (0..first.len()).fold(0, |digits, bit| digits | Mask::from(first[bit] == second[bit]) << bit)
}

#[inline(always)]
pub(super) fn propagate(cells: &[Position], sets: usize, store: &mut impl Domains) -> Propagation {
    let size = cells.len() / sets;
    let (mut least, mut most) = (Counts::default(), [size as u32; Mask::BITS as usize]);
    for set in cells.chunks(size) {
        let (sure, possible) = census(set, store);
        for bit in 0..least.len() {
            (least[bit], most[bit]) = (least[bit].max(sure[bit]), most[bit].min(possible[bit]));
        }
    }
    // The counts add up to the size of a set.
    let rise = (size as u32).checked_sub(least.iter().sum());
    let fall = most.iter().sum::<u32>().checked_sub(size as u32);
    let (Some(rise), Some(fall)) = (rise, fall) else { return ensure(false) };
    for (least, most) in least.iter_mut().zip(&mut most) {
        (*least, *most) = ((*least).max(most.saturating_sub(fall)), (*most).min(*least + rise));
    }
    ensure(least.iter().zip(&most).all(|(least, most)| least <= most))?;
    for set in cells.chunks(size) {
        let (sure, possible) = census(set, store);
        let (full, scarce) = (where_equal(&sure, &most), where_equal(&possible, &least));
        for &cell in set {
            let domain = store.get(cell);
            if !is_fixed(domain) {
                store.keep(cell, ones(domain & scarce).fold(!full, |allowed, bit| allowed & 1 << bit))?;
            }
        }
    }
    Ok(())
}
