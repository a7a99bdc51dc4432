//! Cells that hold a given number of different digits.

use super::distinct::Census;
use crate::{
    model::Position,
    propagate::{
        bits::is_fixed,
        store::{Step, Store, ensure},
    },
};

#[derive(Clone)]
pub(crate) struct Variety {
    pub cells: Vec<Position>,
    pub count: u32,
}

impl Variety {
    pub fn propagate(&self, store: &mut Store) -> Step {
        let census = Census::of(&self.cells, store);
        // Cells whose domains are disjoint hold different digits.
        let (mut claimed, mut least, mut can_add) = (census.fixed, census.fixed.count_ones(), 0);
        for &cell in &self.cells {
            let domain = store.get(cell);
            can_add += u32::from(domain & !census.fixed != 0);
            if domain & claimed == 0 {
                (claimed, least) = (claimed | domain, least + 1);
            }
        }
        let most = census.fixed.count_ones() + can_add;
        ensure((least..=most.min(census.anywhere.count_ones())).contains(&self.count))?;
        if census.anywhere.count_ones() == self.count {
            census.place(census.anywhere, &self.cells, store)?;
        }
        if least == self.count {
            store.keep_in_all(&self.cells, claimed)?;
        }
        if most == self.count {
            for &cell in &self.cells {
                let domain = store.get(cell);
                if !is_fixed(domain) && domain & !census.fixed != 0 {
                    store.keep(cell, !census.fixed)?;
                }
            }
        }
        Ok(())
    }
}
