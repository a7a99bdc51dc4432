//! NValue, by bounds on the count: the cells hold a given number of different digits.

use crate::{
    model::Position,
    propagate::{
        bits::is_fixed,
        domains::{Domains, Propagation, ensure},
        propagators::distinct::Occurrences,
    },
};

pub(super) fn propagate(cells: &[Position], count: u32, store: &mut impl Domains) -> Propagation {
    let occurrences = Occurrences::of(cells, store);
    // Cells whose domains are disjoint hold different digits.
    let (mut claimed, mut least, mut can_add) = (occurrences.fixed, occurrences.fixed.count_ones(), 0);
    for &cell in cells {
        let domain = store.get(cell);
        can_add += u32::from(domain & !occurrences.fixed != 0);
        if domain & claimed == 0 {
            (claimed, least) = (claimed | domain, least + 1);
        }
    }
    let most = occurrences.fixed.count_ones() + can_add;
    ensure((least..=most.min(occurrences.anywhere.count_ones())).contains(&count))?;
    if occurrences.anywhere.count_ones() == count {
        occurrences.place(occurrences.anywhere, cells, store)?;
    }
    if least == count {
        store.keep_in_all(cells, claimed)?;
    }
    if most == count {
        for &cell in cells {
            let domain = store.get(cell);
            if !is_fixed(domain) && domain & !occurrences.fixed != 0 {
                store.keep(cell, !occurrences.fixed)?;
            }
        }
    }
    Ok(())
}
